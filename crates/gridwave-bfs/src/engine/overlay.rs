use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, Wrap};

use crate::base::{Source, sort_by_key};

/// A private copy of a shared grid, in which one query's blocked cells are walls. It is copied
/// again only when the grid has changed, so a query pays for its blocked cells alone.
#[derive(Default)]
pub(crate) struct Overlay {
    /// The revision of the original, and the copy.
    copy: Option<(u64, Grid)>,
    closed: Vec<Cell>,
    wanted: Vec<Cell>,
}

impl Overlay {
    /// Blocks cells of the map, for a search that goes as far as `max`. Those on which a source
    /// stands stay open.
    pub(crate) fn apply(
        &mut self,
        grid: &Grid,
        blocked: &[Cell],
        sources: &[Source],
        max: Option<u32>,
    ) -> Result<&Grid, Error> {
        if grid.agent() == 1 {
            let range = Range::new(grid, sources, max);
            let matters = |cell: &Cell| range.contains(*cell) || !grid.shape().contains(*cell);
            return self.close(grid, blocked.iter().copied().filter(matters), sources);
        }
        sources.iter().try_for_each(|source| grid.require_open(source.cell))?;
        let mut own =
            memory::collect(sources.iter().flat_map(|source| grid.cells_at(source.cell)))?;
        sort_by_key(&mut own, |&cell| cell);
        let others = blocked.iter().copied().filter(|cell| own.binary_search(cell).is_err());
        self.close(grid, Self::places_over(grid, others)?, &[])
    }

    /// The places at which the grid's unit would stand on one of `cells`.
    pub(crate) fn places_over(
        grid: &Grid,
        cells: impl Iterator<Item = Cell>,
    ) -> Result<Vec<Cell>, Error> {
        let mut places = Vec::new();
        for cell in cells {
            memory::extend(&mut places, grid.places_over(grid.shape().require(cell)?))?;
        }
        Ok(places)
    }

    /// Closes places, other than those of the sources.
    pub(crate) fn close(
        &mut self,
        grid: &Grid,
        blocked: impl IntoIterator<Item = Cell>,
        sources: &[Source],
    ) -> Result<&Grid, Error> {
        if self.copy.take_if(|(revision, _)| *revision != grid.revision()).is_some() {
            self.closed.clear();
        }
        let (_, copy) = match &mut self.copy {
            Some(copy) => copy,
            none => none.insert((grid.revision(), grid.places_alone()?)),
        };
        self.wanted.clear();
        for cell in blocked {
            if grid.is_open(grid.shape().require(cell)?) {
                memory::push(&mut self.wanted, cell)?;
            }
        }
        // From one query to the next, most cells keep their places in the list, and stay closed.
        for (place, &cell) in self.closed.iter().enumerate() {
            if self.wanted.get(place) != Some(&cell) {
                copy.set_open(cell, true)?;
            }
        }
        std::mem::swap(&mut self.closed, &mut self.wanted);
        self.closed.iter().try_for_each(|&cell| copy.set_open(cell, false))?;
        for source in sources {
            grid.require_open(source.cell)?;
            copy.set_open(source.cell, true)?;
        }
        Ok(copy)
    }
}

/// A box outside which no cell bears on a search.
struct Range {
    first: Cell,
    last: Cell,
}

impl Range {
    fn new(grid: &Grid, sources: &[Source], max: Option<u32>) -> Self {
        let is_local = grid.wrap() == Wrap::None && grid.portals().is_empty();
        let steps = max
            .filter(|_| is_local)
            .and_then(|max| u64::from(max).checked_div(grid.step_cost_bounds().0));
        let changes = grid
            .moves()
            .as_slice()
            .iter()
            .flat_map(|step| [step.layers(), step.rows(), step.cols()]);
        let longest = changes.map(i32::unsigned_abs).max().unwrap_or(0);
        let reach = steps
            .and_then(|steps| usize::try_from((steps + 1) * u64::from(longest)).ok())
            .unwrap_or(usize::MAX);
        let span = |axis: fn(&Source) -> usize| {
            let (least, most) = (sources.iter().map(axis).min(), sources.iter().map(axis).max());
            (least.unwrap_or(0).saturating_sub(reach), most.unwrap_or(0).saturating_add(reach))
        };
        let (rows, cols) = (span(|source| source.cell.row), span(|source| source.cell.col));
        Self { first: Cell::new(rows.0, cols.0), last: Cell::new(rows.1, cols.1) }
    }

    #[inline]
    fn contains(&self, Cell { row, col, .. }: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&row)
            & (self.first.col..=self.last.col).contains(&col)
    }
}
