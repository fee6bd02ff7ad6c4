use std::fmt;

use gridwave_bfs::Cell;

/// Why a fleet could not be made, changed or planned for. Units are numbered from 0.
///
/// ```
/// use gridwave_fleet::{Error, Fleet};
///
/// let error = Fleet::new(&".#.".parse()?, (0, 0), (0, 2)).unwrap_err();
/// assert!(matches!(error, Error::OutOfReach { unit: 0, .. }));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The grid does not suit, memory ran out, or a search was cancelled.
    Search(gridwave_bfs::Error),

    /// There is not exactly one goal for each start.
    #[non_exhaustive]
    WrongLength {
        /// The number of starts.
        starts: usize,
        /// The number of goals.
        goals: usize,
    },

    /// A start is a wall, or lies outside the grid.
    #[non_exhaustive]
    BadStart {
        /// The unit.
        unit: usize,
        /// What is wrong with the cell.
        cause: gridwave_bfs::Error,
    },

    /// A goal is a wall, or lies outside the grid.
    #[non_exhaustive]
    BadGoal {
        /// The unit.
        unit: usize,
        /// What is wrong with the cell.
        cause: gridwave_bfs::Error,
    },

    /// Two units would start on one cell.
    #[non_exhaustive]
    SharedStart {
        /// The units.
        units: [usize; 2],
        /// The cell.
        cell: Cell,
    },

    /// Two units of a plan have one goal.
    #[non_exhaustive]
    SharedGoal {
        /// The units.
        units: [usize; 2],
        /// The cell.
        cell: Cell,
    },

    /// A unit could not reach its goal even if it were alone.
    #[non_exhaustive]
    OutOfReach {
        /// The unit.
        unit: usize,
        /// Where it stands.
        cell: Cell,
        /// Its goal.
        goal: Cell,
    },

    /// A cell cannot be shut, because a unit stands on it or has it as its goal.
    #[non_exhaustive]
    InUse {
        /// The unit.
        unit: usize,
        /// The cell.
        cell: Cell,
    },

    /// No unit has this number.
    #[non_exhaustive]
    NoSuchUnit {
        /// The number given.
        unit: usize,
        /// How many units there are.
        count: usize,
    },

    /// Time ran out before a plan was found, or proved not to exist.
    TimedOut,
}

impl From<gridwave_bfs::Error> for Error {
    fn from(error: gridwave_bfs::Error) -> Self {
        Self::Search(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(error) => error.fmt(f),
            Self::WrongLength { starts, goals } => write!(
                f,
                "each unit needs one start and one goal, but the starts number {starts} and the goals {goals}"
            ),
            Self::BadStart { unit, cause } => write!(f, "the start of unit {unit}: {cause}"),
            Self::BadGoal { unit, cause } => write!(f, "the goal of unit {unit}: {cause}"),
            Self::SharedStart { units: [a, b], cell } => {
                write!(f, "unit {a} and unit {b} both start on cell {cell}")
            }
            Self::SharedGoal { units: [a, b], cell } => {
                write!(f, "unit {a} and unit {b} both have cell {cell} as their goal")
            }
            Self::OutOfReach { unit, cell, goal } => {
                write!(f, "unit {unit} cannot reach its goal {goal} from cell {cell}")
            }
            Self::InUse { unit, cell } => {
                write!(f, "cell {cell} cannot be shut while unit {unit} is on it or heads for it")
            }
            Self::NoSuchUnit { unit, count } => write!(f, "there is no unit {unit} among {count}"),
            Self::TimedOut => {
                write!(f, "time ran out before a plan was found, or proved not to exist")
            }
        }
    }
}

impl std::error::Error for Error {}
