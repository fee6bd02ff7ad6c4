use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, Moves, Shape, Wrap};

use crate::kernel::label::classes::{Classes, Single, Values};
use crate::kernel::label::measure;
use crate::{Bounds, Regions, Scratch};

/// The connected regions of the open cells.
///
/// Fails if some move or step cannot be undone, since "connected" then has no one meaning.
///
/// ```
/// let grid = "..#.\n###.".parse()?;
/// let regions = gridwave_bfs::regions(&grid)?;
/// assert_eq!(regions.areas(), [2, 2]);
/// assert_eq!(regions.label((1, 3)), Some(2));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn regions(grid: &Grid) -> Result<Regions, Error> {
    let mut regions = Regions::default();
    regions.relabel(grid, &mut Scratch::new())?;
    Ok(regions)
}

/// The connected regions of equal value in a row-major image or volume. Cells that hold the
/// `background` belong to none.
///
/// To a region, every other value is a wall. So moves that may not cut corners, or squeeze
/// between them, give the regions of 4 moves.
///
/// ```
/// use gridwave_bfs::{Moves, label};
///
/// let crops = [7, 7, 0, 7, 3, 3];
/// let fields = label((2, 3), &crops, &Moves::FOUR, Some(0))?;
/// assert_eq!(fields.labels(), [1, 1, 0, 1, 2, 2]);
/// assert_eq!(fields.values(&crops)?, [7, 3]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn label<T: Copy + PartialEq>(
    shape: impl Into<Shape>,
    values: &[T],
    moves: &Moves,
    background: Option<T>,
) -> Result<Regions, Error> {
    let shape = shape.into();
    shape.require_len(values.len())?;
    let grid = Grid::open(shape)?.with_moves(moves.clone())?;
    let mut regions = Regions::default();
    regions.relabel_by_value(&grid, values, background, &mut Scratch::new())?;
    Ok(regions)
}

/// [`label`] on a grid, whose walls, thin walls, wrapping and portals count too. There is a value
/// for each cell, in row-major order.
///
/// ```
/// use gridwave_bfs::{Grid, Wrap, regions_by_value};
///
/// let globe = Grid::open((1, 4))?.with_wrap(Wrap::Horizontal)?;
/// assert_eq!(regions_by_value(&globe, b"~..~")?.labels(), [1, 2, 2, 1]);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
pub fn regions_by_value<T: Copy + PartialEq>(grid: &Grid, values: &[T]) -> Result<Regions, Error> {
    let mut regions = Regions::default();
    regions.relabel_by_value(grid, values, None, &mut Scratch::new())?;
    Ok(regions)
}

impl Regions {
    /// Finds the [`regions`] of `grid`, using this value's memory again.
    pub fn relabel(&mut self, grid: &Grid, scratch: &mut Scratch) -> Result<(), Error> {
        self.find(grid, Single, scratch)
    }

    /// Finds the [`regions_by_value`] of `grid`, using this value's memory again. Cells that hold
    /// the `background` count as walls.
    pub fn relabel_by_value<T: Copy + PartialEq>(
        &mut self,
        grid: &Grid,
        values: &[T],
        background: Option<T>,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        grid.shape().require_len(values.len())?;
        self.find(grid, Values { values, background }, scratch)
    }

    fn find(
        &mut self,
        grid: &Grid,
        classes: impl Classes,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        grid.require_two_way()?;
        self.shape = grid.shape();
        self.wrap = grid.wrap();
        self.is_hex = grid.moves().is_hex();
        let count = scratch.engine.regions(grid, classes, &mut self.labels);
        count.and_then(|count| self.set_count(count)).inspect_err(|_| *self = Self::default())
    }

    /// The number of cells in each region.
    pub fn areas(&self) -> &[usize] {
        self.areas.get(|areas| measure::areas(self, areas))
    }

    /// The area of the largest region, or 0 if there is none.
    pub fn largest(&self) -> usize {
        self.areas().iter().copied().max().unwrap_or(0)
    }

    /// The box round each region.
    pub fn boxes(&self) -> &[Bounds] {
        self.boxes.get(|boxes| measure::boxes(self, boxes))
    }

    /// Each region's first cell in row-major order.
    pub fn first_cells(&self) -> Result<Vec<Cell>, Error> {
        memory::collect(measure::firsts(self)?.iter().map(|&index| self.shape.cell(index as usize)))
    }

    /// What a row-major slice holds at each region's first cell. Given the values that were
    /// [`label`]led, that is each region's value.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, regions_by_value};
    ///
    /// let land = b"ff~f";
    /// let patches = regions_by_value(&Grid::open((1, 4))?, land)?;
    /// assert_eq!(patches.values(land)?, b"f~f");
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn values<T: Clone>(&self, values: &[T]) -> Result<Vec<T>, Error> {
        self.shape.require_len(values.len())?;
        memory::collect(measure::firsts(self)?.iter().map(|&index| values[index as usize].clone()))
    }

    /// The mean layer, row and column of each region's cells. Wrapping does not bear on it.
    ///
    /// ```
    /// let regions = gridwave_bfs::regions(&"#..\n#..".parse()?)?;
    /// assert_eq!(regions.centroids()?, [[0.0, 0.5, 1.5]]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn centroids(&self) -> Result<Vec<[f64; 3]>, Error> {
        measure::centroids(self, self.areas())
    }

    /// For each region, the number of its cells' sides that face another region, a wall or the
    /// edge. A hexagon has 6 sides, and so has a cell in 3-D. A side between two cells of one
    /// region never counts, even at a joined edge or a thin wall.
    ///
    /// ```
    /// let ring = gridwave_bfs::regions(&"...\n.#.\n...".parse()?)?;
    /// assert_eq!(ring.perimeters()?, [12 + 4]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn perimeters(&self) -> Result<Vec<u64>, Error> {
        measure::perimeters(self, self.areas())
    }

    /// Restores regions that were saved with their [`edges`](Self::edges).
    #[doc(hidden)]
    pub fn from_labels(
        shape: Shape,
        labels: Vec<u32>,
        wrap: Wrap,
        is_hex: bool,
    ) -> Result<Self, Error> {
        shape.require_len(labels.len())?;
        let count = labels
            .iter()
            .try_fold(0, |count, &label| (label <= count + 1).then_some(label.max(count)));
        let count =
            count.ok_or(Error::unsupported("labels must count up from 1 in row-major order"))?;
        let mut regions = Self { shape, wrap, is_hex, labels, ..Self::default() };
        regions.set_count(count as usize).map(|()| regions)
    }

    /// The wrapping, and whether the cells are hexagons.
    #[doc(hidden)]
    pub fn edges(&self) -> (Wrap, bool) {
        (self.wrap, self.is_hex)
    }
}
