use std::fmt;

use crate::{Cell, Shape};

/// Why a grid could not be built, or a search could not be run.
///
/// ```
/// use gridwave_grid::{Error, Grid};
///
/// let error = "...\n..".parse::<Grid>().unwrap_err();
/// assert!(matches!(error, Error::Ragged { line: 2, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A grid needs at least one cell.
    Empty,

    /// A grid would hold too many cells.
    #[non_exhaustive]
    TooLarge {
        /// The size asked for.
        shape: Shape,
        /// The most cells allowed.
        limit: usize,
    },

    /// A cell lies outside the grid.
    #[non_exhaustive]
    Outside {
        /// The cell.
        cell: Cell,
        /// The grid's size.
        shape: Shape,
    },

    /// A signed position lies outside the grid.
    #[non_exhaustive]
    OutsideXy {
        /// The column.
        x: i64,
        /// The row.
        y: i64,
        /// The grid's size.
        shape: Shape,
    },

    /// A position lies outside the range that an [`Origin`](crate::Origin) gives a grid.
    #[non_exhaustive]
    OutsideRange {
        /// Its `x` and `y`.
        position: [i32; 2],
        /// The least on the grid.
        least: [i32; 2],
        /// The greatest on the grid.
        most: [i32; 2],
    },

    /// No step leads from a cell of a path to the next.
    #[non_exhaustive]
    IllegalStep {
        /// The place of `from` in the path, counted from 0.
        index: usize,
        /// Where the step starts.
        from: Cell,
        /// Where it ends.
        to: Cell,
        /// The grid's size.
        shape: Shape,
    },

    /// A source, goal or hazard lies on a wall.
    #[non_exhaustive]
    OnWall {
        /// The cell.
        cell: Cell,
        /// The grid's size.
        shape: Shape,
        /// The option that allows it, if there is one. The words may change.
        advice: Option<&'static str>,
    },

    /// A thin wall or a step is named by two cells that no move joins.
    #[non_exhaustive]
    NotNeighbours {
        /// The two cells.
        cells: [Cell; 2],
        /// The grid's size.
        shape: Shape,
    },

    /// Regions were asked of a grid on which a step has no step back.
    #[non_exhaustive]
    OneWay {
        /// The start and the end of the first such step.
        cells: [Cell; 2],
        /// The grid's size.
        shape: Shape,
    },

    /// A slice does not hold one value for each cell.
    #[non_exhaustive]
    WrongLength {
        /// The slice's length.
        len: usize,
        /// The grid's size.
        shape: Shape,
    },

    /// Two grids, or a grid and a result, differ in size.
    #[non_exhaustive]
    WrongShape {
        /// The size given.
        found: Shape,
        /// The size needed.
        expected: Shape,
    },

    /// The rows of a text differ in length.
    #[non_exhaustive]
    Ragged {
        /// Counted from 1.
        line: usize,
        /// The cells on that line.
        found: usize,
        /// The cells in the first row.
        expected: usize,
    },

    /// A text holds a character that stands for no cell.
    #[non_exhaustive]
    UnknownCharacter {
        /// Counted from 1.
        line: usize,
        /// Counted from 1.
        column: usize,
        /// The character.
        character: char,
    },

    /// A name that is none of the choices.
    #[non_exhaustive]
    UnknownName {
        /// The name given.
        name: String,
        /// The names allowed, separated by commas.
        choices: String,
    },

    /// A cost cannot be counted in whole hundredths.
    #[non_exhaustive]
    InexactCost {
        /// The cell.
        cell: Cell,
        /// Its cost, as it prints.
        cost: String,
        /// The grid's size.
        shape: Shape,
    },

    /// A distance or tick would not fit.
    Overflow,

    /// An edit would leave a source on a wall.
    #[non_exhaustive]
    SourceOnWall {
        /// The cell.
        cell: Cell,
        /// The grid's size.
        shape: Shape,
    },

    /// Two units of a crowd are on one cell.
    #[non_exhaustive]
    Shared {
        /// The cell.
        cell: Cell,
        /// The grid's size.
        shape: Shape,
    },

    /// The system has no room for a result.
    #[non_exhaustive]
    OutOfMemory {
        /// What was asked for.
        bytes: usize,
    },

    /// A progress callback asked to stop.
    Cancelled,

    /// A table of rules is wrong, or does not fit its grid.
    #[non_exhaustive]
    BadRules {
        /// What is wrong, and where. The words may change.
        reason: String,
    },

    /// A tile's id or cost is wrong, or rows of tiles differ in length.
    #[non_exhaustive]
    BadTiles {
        /// What is wrong, and where. The words may change.
        reason: String,
    },

    /// What was saved is damaged, or comes from a later version.
    #[non_exhaustive]
    BadSave {
        /// What is wrong, and where. The words may change.
        reason: String,
    },

    /// Options that cannot work together.
    #[non_exhaustive]
    Unsupported {
        /// What clashes, and why. The words may change.
        reason: &'static str,
    },
}

// By hand, since a derive macro would add its parser to every build that depends on this crate.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the grid is empty"),
            Self::TooLarge { shape, limit } => {
                write!(f, "a {shape} grid is over the limit of {limit} cells")
            }
            Self::Outside { cell, shape } => {
                write!(f, "cell {} is outside the {shape} grid", name(cell, shape))
            }
            Self::OutsideXy { x, y, shape } => write!(
                f,
                "x = {x}, y = {y} is outside the grid, which is {} wide and {} high",
                shape.cols(),
                shape.rows()
            ),
            Self::IllegalStep { index, from, to, shape } => write!(
                f,
                "step {} of the path, from {} to {}, is not legal",
                index + 1,
                name(from, shape),
                name(to, shape)
            ),
            Self::OutsideRange { position: [x, y], least, most } => write!(
                f,
                "x = {x}, y = {y} is outside the grid, where x is from {} to {} and y from {} to {}",
                least[0], most[0], least[1], most[1]
            ),
            Self::OnWall { cell, shape, advice } => {
                write!(f, "cell {} is a wall", name(cell, shape))?;
                advice.iter().try_for_each(|advice| write!(f, "; {advice}"))
            }
            Self::NotNeighbours { cells, shape } => write!(
                f,
                "cells {} and {} are not neighbours",
                name(&cells[0], shape),
                name(&cells[1], shape)
            ),
            Self::OneWay { cells, shape } => write!(
                f,
                "regions need steps that can be undone, but the step from {} to {} goes one way only",
                name(&cells[0], shape),
                name(&cells[1], shape)
            ),
            Self::WrongLength { len, shape } => {
                write!(f, "a {shape} grid needs {} values, not {len}", shape.cell_count())
            }
            Self::WrongShape { found, expected } => {
                write!(f, "expected a size of {expected}, found {found}")
            }
            Self::Ragged { line, found, expected } => {
                write!(f, "line {line} has {found} cells, but the first row has {expected}")
            }
            Self::UnknownCharacter { line, column, character } => {
                write!(f, "line {line}, column {column}: unknown character {character:?}")
            }
            Self::UnknownName { name, choices } => {
                write!(f, "unknown name {name:?}; the choices are {choices}")
            }
            Self::InexactCost { cell, cost, shape } => write!(
                f,
                "cell {} costs {cost}, but a race takes costs below 40 million, with at most two decimals",
                name(cell, shape)
            ),
            Self::Overflow => {
                let limit = u32::MAX - 1;
                write!(
                    f,
                    "overflow: a distance would pass the limit of {limit}; a Surface has no such limit"
                )
            }
            Self::SourceOnWall { cell, shape } => {
                write!(f, "cell {} cannot be both a source and a wall", name(cell, shape))
            }
            Self::Shared { cell, shape } => {
                write!(f, "two units stand on cell {}", name(cell, shape))
            }
            Self::OutOfMemory { bytes } => {
                write!(f, "{bytes} bytes are over the limit of this system's memory")
            }
            Self::Cancelled => write!(f, "stopped on request"),
            Self::BadRules { reason } | Self::BadTiles { reason } | Self::BadSave { reason } => {
                f.write_str(reason)
            }
            Self::Unsupported { reason } => write!(f, "{reason}"),
        }
    }
}

impl std::error::Error for Error {}

/// A place in the upper half of `usize` was a negative number before a cast, and is shown as one.
fn name(cell: &Cell, shape: &Shape) -> String {
    let [layer, row, col] = [cell.layer, cell.row, cell.col].map(usize::cast_signed);
    if shape.is_3d() || layer != 0 {
        format!("{layer},{row},{col}")
    } else {
        format!("{row},{col}")
    }
}

/// Finds `name` in a table of choices.
pub fn look_up<T: Clone>(name: &str, table: &[(&str, T)]) -> Result<T, Error> {
    let found = table.iter().find(|(known, _)| *known == name);
    found.map(|(_, value)| value.clone()).ok_or_else(|| Error::UnknownName {
        name: name.to_owned(),
        choices: table.iter().map(|(known, _)| *known).collect::<Vec<_>>().join(", "),
    })
}
