//! Goals and starts that are not open: flows that end within reach, and the way out of a wall.

use gridwave_grid::raw::{Reach, memory};
use gridwave_grid::{Cell, Error, Grid};

use crate::base::{FARTHEST, Query, Source, sort_by_key};
use crate::engine::Overlay;
use crate::{Flow, Path, Scratch, Search};

pub(crate) const BESIDE: &str = "to stop beside a goal, use within";
pub(crate) const WAY_OUT: &str = "to leave it, use way_out";

/// The way from `cell` to an open one, for a unit inside a wall or a clearance; `None` if there is
/// none. From an open cell it is that cell alone.
///
/// It crosses as few walls as it can, and is then the shortest. So it leaves a clearance on its own
/// side of the wall. Thin walls and removed steps hold. Its distance counts every cell at a cost of 1.
///
/// Fails if `cell` lies outside the grid.
///
/// ```
/// let grid = ".####.".parse()?;
/// assert_eq!(gridwave_bfs::way_out(&grid, (0, 2))?.unwrap().cells(), [(0, 2), (0, 1), (0, 0)]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn way_out(grid: &Grid, cell: impl Into<Cell>) -> Result<Option<Path>, Error> {
    let Some((cells, length)) = grid.cells_out(cell.into())? else { return Ok(None) };
    let distance = u32::try_from(length.saturating_mul(grid.parts().into())).ok();
    let distance = distance.filter(|&distance| distance <= FARTHEST).ok_or(Error::Overflow)?;
    Ok(Some(Path { cells, distance }))
}

impl Search {
    /// The [`flow`](Self::flow) that leads every cell to the nearest one
    /// [`within`](crate::Goals::within) so many moves of a source. A source may be a wall, or blocked.
    ///
    /// No walk ends on a blocked cell, but a unit that stands on one within reach stays there.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let siege = Search::new((0, 4)).flow_within(&"....#".parse::<Grid>()?, 2)?;
    /// assert!(siege.walk((0, 0)).eq([(0, 0), (0, 1), (0, 2)]));
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn flow_within(&self, grid: &Grid, moves: u32) -> Result<Flow, Error> {
        let mut flow = Flow::default();
        self.flow_within_into(grid, moves, &mut Scratch::new(), &mut flow)?;
        Ok(flow)
    }

    /// [`flow_within`](Self::flow_within) into one that is used again. A failure leaves it empty.
    pub fn flow_within_into(
        &self,
        grid: &Grid,
        moves: u32,
        scratch: &mut Scratch,
        flow: &mut Flow,
    ) -> Result<(), Error> {
        let mut new = std::mem::take(flow);
        let Scratch { engine, overlay, reach, sources, ends, .. } = scratch;
        self.find_ends(grid, moves, reach, sources, ends)?;
        let mut occupied = Overlay::places_over(grid, self.blocked.iter().copied())?;
        occupied.retain(|&place| grid.is_open(place));
        let free = match occupied.is_empty() {
            true => grid,
            false => overlay.close(grid, occupied.iter().copied(), &[])?,
        };
        sources.clear();
        memory::extend(sources, ends.iter().copied().filter(|end| free.is_open(end.cell)))?;
        let query = Query::new(free, sources, grid.require_limit(self.max)?)?;
        new.follow(query, engine)?;
        let stay = |cell| Some(ends[ends.binary_search_by_key(&cell, |end| end.cell).ok()?].start);
        new.step_off(query, occupied.iter().map(|&cell| (cell, stay(cell))))?;
        *flow = new;
        Ok(())
    }

    /// Lists in `ends` the open places within reach in row-major order, each with the least start of
    /// its sources. `sorted` is working memory.
    fn find_ends(
        &self,
        grid: &Grid,
        moves: u32,
        reach: &mut Reach,
        sorted: &mut Vec<Source>,
        ends: &mut Vec<Source>,
    ) -> Result<(), Error> {
        sorted.clear();
        ends.clear();
        memory::extend(sorted, self.sources.iter().copied())?;
        sort_by_key(sorted, |source| source.start);
        for alike in sorted.chunk_by(|a, b| a.start == b.start) {
            let places = reach.find(grid, &mut alike.iter().map(|source| source.cell), moves)?;
            memory::extend(ends, places.iter().map(|&cell| Source { cell, ..alike[0] }))?;
        }
        sort_by_key(ends, |end| (end.cell, end.start));
        ends.dedup_by_key(|end| end.cell);
        Ok(())
    }
}
