//! Rules as a table: which state a step leads to, and what it adds to the cost.

use std::fmt;
use std::sync::Arc;

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

/// The most entries in a table.
const MAX_ENTRIES: usize = 1 << 26;

/// One entry of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) after: u32,
    pub(crate) cost: u32,
}

impl Outcome {
    pub(crate) const FORBIDDEN: Self = Self { after: u32::MAX, cost: 0 };

    #[inline(always)]
    pub(crate) fn is_allowed(self) -> bool {
        self.after != Self::FORBIDDEN.after
    }
}

/// What a step does to a walker's state: a table by state, move and the kind of the cell entered.
///
/// A step leads to another state or the same one, or is forbidden. It may also cost more than the
/// grid asks. A [`Layered`](crate::Layered) puts rules on a grid.
///
/// To the grid's corner rule, a cell that no move may enter in the walker's state is a wall.
///
/// ```
/// use gridwave_bfs::Rules;
///
/// // Kind 1 is a switch, and kind 2 a gate that is open while the switch is on.
/// let rules = Rules::new(2, None, 3, &[0, 1, -1, 1, 0, 1])?;
/// assert_eq!(rules.after(0, 0, 1), Some(1));
/// assert_eq!(rules.after(0, 0, 2), None);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rules {
    states: usize,
    moves: Option<usize>,
    kinds: usize,
    table: Arc<Vec<Outcome>>,
}

impl Rules {
    /// Rules from a row-major table of `[state, move, kind]`, which holds the state after each
    /// step. A negative number forbids the step.
    ///
    /// Moves are numbered in the grid's order. If `moves` is `None`, the table is `[state, kind]`
    /// and serves every move of any grid.
    ///
    /// Fails if the table has another length, or names a state that is not below `states`. There
    /// may be 256 kinds, and 2²⁶ entries.
    pub fn new(
        states: usize,
        moves: Option<usize>,
        kinds: usize,
        after: &[i32],
    ) -> Result<Self, Error> {
        require_len("states", after.len(), entries(states, moves, kinds)?)?;
        Self::from_fn(states, moves, kinds, |state, number, kind| {
            let entry = after[(state * moves.unwrap_or(1) + number) * kinds + kind];
            Some((usize::try_from(entry).ok()?, 0))
        })
    }

    /// Rules from `rule(state, move, kind)`, which gives the state after the step and the cost
    /// that it adds, or `None` to forbid it. It is asked once for each entry; if `moves` is
    /// `None`, with move 0 alone.
    ///
    /// ```
    /// use gridwave_bfs::Rules;
    ///
    /// // Kind 1 is water. Getting into the boat, or out of it, takes 5.
    /// let ferry = Rules::from_fn(2, None, 2, |afloat, _, water| {
    ///     Some((water, if afloat == water { 0 } else { 5 }))
    /// })?;
    /// assert_eq!(ferry.cost(0, 0, 1), Some(5));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn from_fn(
        states: usize,
        moves: Option<usize>,
        kinds: usize,
        mut rule: impl FnMut(usize, usize, usize) -> Option<(usize, u32)>,
    ) -> Result<Self, Error> {
        let mut table = memory::filled(entries(states, moves, kinds)?, Outcome::FORBIDDEN)?;
        let columns = moves.unwrap_or(1);
        for (row, outcomes) in table.chunks_mut(kinds).enumerate() {
            let (state, number) = (row / columns, row % columns);
            for (kind, outcome) in outcomes.iter_mut().enumerate() {
                let Some((after, cost)) = rule(state, number, kind) else { continue };
                if after >= states {
                    return Err(Error::bad_rules(format!(
                        "the rule for state {state}, move {number} and kind {kind} leads to state \
                         {after}, but the last state is {}",
                        states - 1
                    )));
                }
                *outcome = Outcome { after: after as u32, cost };
            }
        }
        Ok(Self { states, moves, kinds, table: Arc::new(table) })
    }

    /// Sets what each step adds to the grid's cost, from a table laid out as in [`new`](Self::new).
    pub fn with_costs(self, costs: &[u32]) -> Result<Self, Error> {
        require_len("costs", costs.len(), self.table.len())?;
        let priced = self.table.iter().zip(costs).map(|(&outcome, &cost)| {
            if outcome.is_allowed() { Outcome { cost, ..outcome } } else { outcome }
        });
        Ok(Self { table: Arc::new(memory::collect(priced)?), ..self })
    }

    /// The number of states.
    pub fn state_count(&self) -> usize {
        self.states
    }

    /// The number of moves, or `None` if the rules serve any moves.
    pub fn move_count(&self) -> Option<usize> {
        self.moves
    }

    /// The number of kinds of cell.
    pub fn kind_count(&self) -> usize {
        self.kinds
    }

    /// The state after a step; `None` if the step is forbidden or is not in the table.
    pub fn after(&self, state: usize, move_number: usize, kind: usize) -> Option<usize> {
        self.get(state, move_number, kind).map(|outcome| outcome.after as usize)
    }

    /// What a step adds to the grid's cost; `None` if it is forbidden or is not in the table.
    pub fn cost(&self, state: usize, move_number: usize, kind: usize) -> Option<u32> {
        self.get(state, move_number, kind).map(|outcome| outcome.cost)
    }

    fn get(&self, state: usize, number: usize, kind: usize) -> Option<Outcome> {
        let is_inside = state < self.states && self.moves.is_none_or(|moves| number < moves);
        let outcome = *is_inside.then(|| self.row(state, number))?.get(kind)?;
        outcome.is_allowed().then_some(outcome)
    }

    /// The outcome for each kind.
    #[inline(always)]
    pub(crate) fn row(&self, state: usize, number: usize) -> &[Outcome] {
        let row = self.moves.map_or(state, |moves| state * moves + number);
        &self.table[row * self.kinds..][..self.kinds]
    }

    /// The most that a step adds to the grid's cost.
    pub(crate) fn dearest(&self) -> u32 {
        self.table.iter().map(|outcome| outcome.cost).max().unwrap_or(0)
    }

    /// Whether these are the rules for [breaking walls](Self::breaking_walls).
    pub(crate) fn count_walls(&self) -> bool {
        let is_count = |(place, outcome): (usize, &Outcome)| match place / 2 + place % 2 {
            after if after < self.states => *outcome == Outcome { after: after as u32, cost: 0 },
            _ => !outcome.is_allowed(),
        };
        self.moves.is_none() && self.kinds == 2 && self.table.iter().enumerate().all(is_count)
    }

    /// For each state and kind, whether such a cell shuts a corner as a wall does: no move may
    /// enter it, or it is a wall that can be broken. `None` if there is no such cell.
    pub(crate) fn shut_corners(&self) -> Result<Option<Vec<bool>>, Error> {
        let counts_walls = self.count_walls();
        let is_shut = |place: usize| {
            let (state, kind) = (place / self.kinds, place % self.kinds);
            let mut moves = 0..self.moves.unwrap_or(1);
            counts_walls && kind == 1
                || moves.all(|number| !self.row(state, number)[kind].is_allowed())
        };
        let shut = memory::collect((0..self.states * self.kinds).map(is_shut))?;
        Ok(shut.contains(&true).then_some(shut))
    }

    /// Whether each state can take every step of the next one, as cheaply and to no higher state.
    pub(crate) fn is_lower_better(&self) -> bool {
        let higher = &self.table[self.table.len() / self.states..];
        self.table.iter().zip(higher).all(|(low, high)| {
            !high.is_allowed() || (low.after <= high.after && low.cost <= high.cost)
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { states, moves, kinds, .. } = self;
        let mut fields = f.debug_struct("Rules");
        fields.field("states", states).field("moves", moves).field("kinds", kinds);
        fields.finish_non_exhaustive()
    }
}

/// The size of a table, if it is allowed.
fn entries(states: usize, moves: Option<usize>, kinds: usize) -> Result<usize, Error> {
    let entries = states.saturating_mul(moves.unwrap_or(1)).saturating_mul(kinds);
    let reason = if entries == 0 {
        "rules need at least one state, one move and one kind".to_owned()
    } else if entries > MAX_ENTRIES {
        format!("the table of rules is over the limit of {MAX_ENTRIES} entries")
    } else if kinds > 256 {
        format!("{kinds} kinds of cell are over the limit of 256")
    } else {
        return Ok(entries);
    };
    Err(Error::bad_rules(reason))
}

fn require_len(what: &str, found: usize, expected: usize) -> Result<(), Error> {
    if found == expected {
        return Ok(());
    }
    Err(Error::bad_rules(format!(
        "the table of {what} needs {expected} entries, one for each state, move and kind, not {found}"
    )))
}
