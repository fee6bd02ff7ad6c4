//! The wave's jobs that pass to a queue in corridors.

use gridwave_grid::{Cell, Error};

use super::plan::{self, Choice, Facts, Job, Kernel};
use super::{Buffers, Engine};
use crate::base::{Canvas, Path, Query, Source};
use crate::kernel::Attempt;
use crate::kernel::queue::doors;
use crate::kernel::wave::Exits;

impl Engine {
    #[inline]
    pub(super) fn wave_distances(
        &mut self,
        query: Query<'_>,
        canvas: &mut Canvas<'_>,
    ) -> Result<(), Error> {
        let Buffers { wave, corridors, unfinished, .. } = &mut self.buffers;
        // What the wave can do, so can the queues.
        let may_give_up = self.choice == Choice::Auto;
        wave.distances(self.backend, query, canvas, may_give_up.then_some(&mut *unfinished))?;
        if unfinished.is_empty() {
            return Ok(());
        } else if !doors::fit(query.grid) {
            return self.finish(query, canvas).map(drop);
        }
        self.ran |= 1 << Kernel::Flat as u32;
        canvas.touch_all();
        corridors.distances(query, unfinished, canvas.values)?;
        unfinished.clear();
        Ok(())
    }

    /// Whether [`escape`](Self::escape) is to run this race. If not, it needs deadlines.
    pub(crate) fn races_abreast(&self, query: Query<'_>) -> Result<bool, Error> {
        Ok(plan::plan(Facts::new(Job::Escape, query), self.choice)? == Kernel::Wave)
    }

    /// A quickest way to an exit, in a race against `hazards` that start when the sources do.
    pub(crate) fn escape(
        &mut self,
        query: Query<'_>,
        exits: Exits<'_>,
        hazards: &[Source],
    ) -> Result<Option<Path>, Error> {
        self.ran |= 1 << Kernel::Wave as u32;
        let may_give_up = self.choice == Choice::Auto && doors::suffice(query.grid);
        let attempt = self.buffers.wave.escape(self.backend, query, exits, hazards, may_give_up);
        if let Attempt::Done(path) = self.guard(attempt)? {
            return Ok(path);
        }
        self.ran |= 1 << Kernel::Flat as u32;
        let shape = query.grid.shape();
        let sides = (0..shape.rows()).flat_map(|row| [(row, 0), (row, shape.cols() - 1)]);
        let ends = (0..shape.cols()).flat_map(|col| [(0, col), (shape.rows() - 1, col)]);
        let exits: &mut dyn Iterator<Item = Cell> = match exits {
            Exits::Cells(cells) => &mut cells.iter().copied(),
            Exits::Edge => &mut sides.chain(ends).map(Cell::from),
        };
        self.buffers.corridors.escape(query, exits, hazards)
    }
}
