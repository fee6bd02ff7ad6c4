//! Ready-made rules.

use gridwave_grid::{Error, Moves};

use crate::Rules;

impl Rules {
    /// Keys that open doors. Kind 0 is floor, kind `1 + i` holds key `i`, and kind `1 + keys + i`
    /// is a door that only its holder may enter. A key is picked up by stepping on it, and kept.
    /// The state has bit `i` set while key `i` is held.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Layered, Rules};
    ///
    /// let hall = Layered::new(Grid::open((1, 5))?, Rules::keys_and_doors(1)?, Some(&[1, 0, 0, 2, 0]))?;
    /// assert_eq!(hall.distance((0, 2), (0, 4))?, Some(6));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn keys_and_doors(keys: usize) -> Result<Self, Error> {
        // So many states are refused, whatever the number of keys beyond.
        let keys = keys.min(31);
        Self::from_fn(1 << keys, None, 1 + 2 * keys, |held, _, kind| match kind {
            0 => Some((held, 0)),
            key if key <= keys => Some((held | 1 << (key - 1), 0)),
            door => (held >> (door - 1 - keys) & 1 == 1).then_some((held, 0)),
        })
    }

    /// Walls of which `most` may be broken. Kind 0 is floor and kind 1 a wall that can be broken,
    /// which must be an open cell of the grid. The state counts the walls entered. To the grid's
    /// corner rule, such a wall is always a wall.
    ///
    /// [`Layered::through_walls`](crate::Layered::through_walls) does this to a grid's own walls.
    pub fn breaking_walls(most: usize) -> Result<Self, Error> {
        Self::from_fn(most.saturating_add(1), None, 2, |broken, _, wall| {
            (broken + wall <= most).then_some((broken + wall, 0))
        })
    }

    /// Every change of direction adds `cost`, however sharp it is. In state 0 the walker faces no
    /// way yet, so its first step is free; in state `1 + m` it faces the way of move `m`.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Layered, Moves, Rules};
    ///
    /// let floor = Layered::new(Grid::open((9, 9))?, Rules::turning(&Moves::FOUR, 10)?, None)?;
    /// assert_eq!(floor.distance((0, 0), (8, 8))?, Some(16 + 10));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn turning(moves: &Moves, cost: u32) -> Result<Self, Error> {
        let count = moves.as_slice().len();
        Self::from_fn(1 + count, Some(count), 1, |facing, number, _| {
            let is_turn = facing != 0 && facing != 1 + number;
            Some((1 + number, if is_turn { cost } else { 0 }))
        })
    }

    /// The walker goes straight for `least` to `most` steps, then turns; it never turns back.
    ///
    /// It starts in state 0. With `n` moves, a run of `length` steps by move `m` is state
    /// `1 + (length - 1) * n + m`. So for a last run that is long enough too, the goal states are
    /// those from `1 + (least - 1) * n` on.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Layered, Moves, Rules};
    ///
    /// let yard = Layered::new(Grid::open((2, 5))?, Rules::straight_runs(&Moves::FOUR, 1, 2)?, None)?;
    /// assert_eq!(yard.distance((0, 0), (0, 4))?, Some(6));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn straight_runs(moves: &Moves, least: usize, most: usize) -> Result<Self, Error> {
        if most < least.max(1) {
            return Err(Error::bad_rules(format!(
                "no straight run has at least {} steps and at most {most}",
                least.max(1)
            )));
        }
        let count = moves.as_slice().len();
        let states = most.saturating_mul(count).saturating_add(1);
        Self::from_fn(states, Some(count), 1, |state, number, _| {
            let Some(run) = state.checked_sub(1) else { return Some((1 + number, 0)) };
            let (length, heading) = (run / count + 1, run % count);
            if number == heading {
                (length < most).then_some((state + count, 0))
            } else {
                let list = moves.as_slice();
                let is_back = moves.undoing(list[heading]).any(|back| *back == list[number]);
                (length >= least && !is_back).then_some((1 + number, 0))
            }
        })
    }
}
