//! Signed coordinates.

use crate::{Cell, Error, MAX_CELLS, Shape};

/// Where a 2-D grid lies in a world whose positions are signed `x` and `y`.
///
/// A position is anything that converts to and from `[i32; 2]`: a tuple, or the `IVec2` of any
/// version of glam, or a point of mint or nalgebra.
///
/// ```
/// use gridwave_grid::{Grid, Origin};
///
/// let grid = Grid::open((5, 9))?;
/// let origin = Origin::new(grid.shape(), (-4, -2))?;
/// assert_eq!(origin.cell((0, 0))?, (2, 4));
/// assert_eq!(origin.position((0, 8)), Ok([4, -2]));
/// assert_eq!(origin.y_up().position((0, 8)), Ok([4, 2]));
/// # Ok::<(), gridwave_grid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    shape: Shape,
    least: [i32; 2],
    is_y_up: bool,
}

impl Origin {
    /// For a grid whose least `x` and least `y` are `least`. `y` grows downwards, with the rows.
    ///
    /// Fails if the shape is 3-D, or a position would not fit.
    pub fn new(shape: impl Into<Shape>, least: impl Into<[i32; 2]>) -> Result<Self, Error> {
        let (shape, least) = (shape.into().within_limit(MAX_CELLS)?, least.into());
        let fits = |least: i32, len: usize| least.checked_add_unsigned(len as u32 - 1).is_some();
        if shape.is_3d() {
            Err(Error::unsupported("an origin needs a 2-D grid"))
        } else if !(fits(least[0], shape.cols()) && fits(least[1], shape.rows())) {
            Err(Error::unsupported("from this origin, the grid's far corner does not fit an i32"))
        } else {
            Ok(Self { shape, least, is_y_up: false })
        }
    }

    /// The same range of positions, with `y` growing upwards: the last row has the least.
    #[must_use]
    pub fn y_up(self) -> Self {
        Self { is_y_up: true, ..self }
    }

    /// The cell at a position. Fails if that lies outside the grid.
    pub fn cell(self, position: impl Into<[i32; 2]>) -> Result<Cell, Error> {
        let position = position.into();
        let lens = [self.shape.cols(), self.shape.rows()];
        let [col, row] = [0, 1].map(|axis| {
            let at = usize::try_from(i64::from(position[axis]) - i64::from(self.least[axis]));
            at.ok().filter(|&at| at < lens[axis])
        });
        let (least, most) = (self.least, self.moved(lens[0] - 1, lens[1] - 1));
        let cell = row.zip(col).map(|(row, col)| Cell::new(self.turned(row), col));
        cell.ok_or(Error::OutsideRange { position, least, most })
    }

    /// The position of a cell. Fails if that lies outside the grid.
    pub fn position<P: From<[i32; 2]>>(self, cell: impl Into<Cell>) -> Result<P, Error> {
        let cell = self.shape.require(cell.into())?;
        Ok(self.moved(cell.col, self.turned(cell.row)).into())
    }

    fn turned(self, row: usize) -> usize {
        if self.is_y_up { self.shape.rows() - 1 - row } else { row }
    }

    fn moved(self, x: usize, y: usize) -> [i32; 2] {
        [self.least[0] + x as i32, self.least[1] + y as i32]
    }
}
