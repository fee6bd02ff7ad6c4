//! One tick for a crowd that follows a flow.

use std::collections::HashMap;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use crate::base::Cancellation;
use crate::{Flow, SurfaceMap};

/// A look into the table of places takes about as long as a search takes for so many cells.
const LOOKUP: usize = 32;

/// Who stands on a cell, and who is to step onto it.
#[derive(Default)]
struct Place {
    is_taken: bool,
    /// The rank of the unit's distance and its number, so that the least has the right of way.
    claim: Option<(u64, usize)>,
}

impl Flow {
    /// Moves a crowd by one tick: each unit takes its [`next_step`](Self::next_step) if that cell
    /// is free, or is left in the same tick, and otherwise waits. No two units share a cell
    /// afterwards. Of several that want the same cell, the nearest to the end of its walk gets it,
    /// and of those the first in the list.
    ///
    /// A unit with no next step stays where it is and holds up those behind it. So to keep monsters
    /// off the player, list the player too; to let a crowd leave, drop those who have arrived.
    ///
    /// Fails, and moves nobody, if a unit lies outside the grid or two start on one cell.
    ///
    /// ```
    /// use gridwave_bfs::{Cell, Grid, Search};
    ///
    /// let flow = Search::new((0, 0)).flow(&Grid::open((1, 5))?)?;
    /// let mut units = [Cell::new(0, 4), Cell::new(0, 3), Cell::new(0, 0)];
    /// flow.advance(&mut units)?;
    /// assert_eq!(units, [(0, 3), (0, 2), (0, 0)]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn advance(&self, units: &mut [Cell]) -> Result<(), Error> {
        self.advance_by(units, |index| self.distances.as_slice()[index].into())
    }
}

impl Flow<SurfaceMap> {
    /// Moves a crowd by one tick, by the same rules as on a grid.
    pub fn advance(&self, units: &mut [Cell]) -> Result<(), Error> {
        // The bits of numbers that are not negative rise with them.
        self.advance_by(units, |index| self.distances.as_slice()[index].to_bits())
    }
}

impl<M> Flow<M> {
    fn advance_by(&self, units: &mut [Cell], rank: impl Fn(usize) -> u64) -> Result<(), Error> {
        let shape = self.shape;
        let mut places = HashMap::<usize, Place>::new();
        let most = 2 * units.len();
        let no_room = |_| Error::out_of_memory(most.saturating_mul(size_of::<(usize, Place)>()));
        places.try_reserve(most).map_err(no_room)?;

        let mut cancellation = Cancellation::default();
        for (number, &cell) in units.iter().enumerate() {
            cancellation.check(2 * LOOKUP)?;
            let here = places.entry(shape.index(shape.require(cell)?)).or_default();
            if std::mem::replace(&mut here.is_taken, true) {
                return Err(Error::shared(cell, shape));
            }
            if let Some(next) = self.next_step(cell) {
                let ours = (rank(shape.index(cell)), number);
                let claim = &mut places.entry(shape.index(next)).or_default().claim;
                *claim = Some(claim.map_or(ours, |theirs| ours.min(theirs)));
            }
        }

        // Each free cell heads a queue, in which everyone steps onto the cell that was just left.
        // The steps are only listed at first, so that nobody has moved if the tick is cancelled.
        let mut steps = Vec::new();
        for (&index, _) in places.iter().filter(|(_, place)| !place.is_taken) {
            let mut free = index;
            while let Some((_, number)) = places[&free].claim {
                cancellation.check(LOOKUP)?;
                memory::push(&mut steps, (number, free))?;
                free = shape.index(units[number]);
            }
        }
        steps.into_iter().for_each(|(number, index)| units[number] = shape.cell(index));
        Ok(())
    }
}
