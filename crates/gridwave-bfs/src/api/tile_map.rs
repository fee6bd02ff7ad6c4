//! One map of tiles under the grids of many kinds of unit.

use std::fmt::{self, Display};
use std::ops::Index;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, IntoCells, MAX_CELLS, Shape};

use crate::Mover;

/// A tile id for each cell, and a grid for each kind of unit, which follows the tiles.
///
/// ```
/// use gridwave_bfs::{Mover, TileMap, path};
///
/// let (grass, water) = (0, 1);
/// let mut tiles = TileMap::from_rows(&[[0, 0, 0]])?;
/// let soldier = tiles.add_mover(Mover::new([(grass, 1)])?)?;
/// let duck = tiles.add_mover(Mover::new([(grass, 2), (water, 1)])?)?;
///
/// tiles.set_tile((0, 1), water)?;
/// assert_eq!(path(&tiles[soldier], (0, 0), (0, 2))?, None);
/// assert_eq!(path(&tiles[duck], (0, 0), (0, 2))?.unwrap().distance(), 3);
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct TileMap {
    shape: Shape,
    tiles: Vec<u16>,
    pub(super) movers: Vec<(Mover, Grid)>,
}

/// Names a mover of a [`TileMap`], and of its clones and saves. They are numbered as they are added.
///
/// A map's methods panic on an id that it does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct MoverId(usize);

impl TileMap {
    /// Takes an id from 0 to 65535 for each cell, in row-major order.
    pub fn from_slice<T: Copy + TryInto<u16> + Display>(
        shape: impl Into<Shape>,
        ids: &[T],
    ) -> Result<Self, Error> {
        let shape = shape.into().within_limit(MAX_CELLS)?;
        shape.require_len(ids.len())?;
        if let Some(index) = ids.iter().position(|&id| id.try_into().is_err()) {
            return Err(Self::bad_id(shape, index, &ids[index]));
        }
        let tiles = memory::collect(ids.iter().map(|&id| id.try_into().unwrap_or(0)))?;
        Ok(Self { shape, tiles, movers: Vec::new() })
    }

    /// Takes rows of ids from 0 to 65535, from the top. Fails if they differ in length.
    pub fn from_rows<T: Copy + TryInto<u16> + Display>(
        rows: &[impl AsRef<[T]>],
    ) -> Result<Self, Error> {
        let (cols, mut ids) = (rows.first().map_or(0, |row| row.as_ref().len()), Vec::new());
        for (number, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != cols {
                return Err(Self::ragged(number, row.len(), cols));
            }
            memory::extend(&mut ids, row.iter().copied())?;
        }
        Self::from_slice((rows.len(), cols), &ids)
    }

    /// The map's size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The tile of `cell`, or `None` outside the map.
    pub fn tile(&self, cell: impl Into<Cell>) -> Option<u16> {
        Some(self.tiles[self.shape.index_of(cell)?])
    }

    /// Every cell's tile, in row-major order.
    pub fn as_slice(&self) -> &[u16] {
        &self.tiles
    }

    /// The cells that have this tile, in row-major order.
    pub fn cells_of(&self, tile: u16) -> impl Iterator<Item = Cell> {
        let cells = self.shape.cells().zip(&self.tiles);
        cells.filter(move |&(_, &own)| own == tile).map(|(cell, _)| cell)
    }

    /// Changes the tile of one cell or many. Every mover's grid follows, in a time that does not
    /// depend on the size of the map. [`Mover::edits`] lets a live map follow too.
    ///
    /// Fails, and changes nothing, if a cell lies outside the map.
    pub fn set_tile(&mut self, cells: impl IntoCells, tile: u16) -> Result<(), Error> {
        let (shape, cells) = (self.shape, memory::collect(cells.into_cells())?);
        cells.iter().try_for_each(|&cell| shape.require(cell).map(drop))?;
        self.movers.iter_mut().try_for_each(|(mover, grid)| mover.prepare(grid, shape))?;
        cells.iter().for_each(|&cell| self.tiles[shape.index(cell)] = tile);
        self.movers.iter_mut().try_for_each(|(mover, grid)| mover.follow(grid, &cells, tile))
    }

    /// Adds a kind of unit. Its grid is `tiles[id]`.
    ///
    /// Fails if its moves, wrapping or size do not fit the map or each other.
    pub fn add_mover(&mut self, mover: Mover) -> Result<MoverId, Error> {
        let grid = mover.grid(self)?;
        self.movers.push((mover, grid));
        Ok(MoverId(self.movers.len() - 1))
    }

    /// The movers, in the order in which they were added.
    pub fn movers(&self) -> impl ExactSizeIterator<Item = MoverId> + use<> {
        (0..self.movers.len()).map(MoverId)
    }

    /// A mover as it was added.
    pub fn mover(&self, id: MoverId) -> &Mover {
        &self.movers[id.0].0
    }

    /// A mover's grid, to give it what tiles cannot say: a portal or a door, say. A cell that is
    /// opened, closed or given a cost here stays so until its tile is next set.
    pub fn grid_mut(&mut self, id: MoverId) -> &mut Grid {
        &mut self.movers[id.0].1
    }
}

#[doc(hidden)]
impl TileMap {
    pub fn bad_id(shape: Shape, index: usize, id: &dyn Display) -> Error {
        let cell = shape.cell(index);
        let cell = if shape.is_3d() { format!("{cell:#}") } else { cell.to_string() };
        Error::bad_tiles(format!(
            "cell {cell} has the tile {id}, but an id is a whole number from 0 to {}",
            u16::MAX
        ))
    }

    pub fn ragged(row: usize, found: usize, expected: usize) -> Error {
        Error::bad_tiles(format!("row {row} has {found} tiles, but row 0 has {expected}"))
    }
}

/// A mover's grid.
impl Index<MoverId> for TileMap {
    type Output = Grid;

    fn index(&self, id: MoverId) -> &Grid {
        &self.movers[id.0].1
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TileMap({}, {} movers)", self.shape, self.movers.len())
    }
}
