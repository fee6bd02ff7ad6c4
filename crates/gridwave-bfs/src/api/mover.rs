//! A kind of unit, and what the tiles mean to it.

use gridwave_grid::raw::{in_parts, least_parts, memory};
use gridwave_grid::{Error, Grid, IntoCells, Moves, Shape, Wrap};

use crate::{Edit, TileMap};

/// A kind of unit on a [`TileMap`]: what each tile costs it, how it moves, and how wide it is.
///
/// ```
/// use gridwave_bfs::{Mover, Moves, TileMap};
///
/// let tank = Mover::new([(0, 1), (2, 5)])?.with_moves(Moves::EIGHT_NO_CUT).with_size(2);
/// let grid = tank.grid(&TileMap::from_rows(&[[0, 0, 1], [0, 2, 0]])?)?;
/// assert_eq!((grid.cost((0, 0)), grid.is_open((0, 1))), (Some(5), false));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Mover {
    /// By tile, in parts. The last is not a wall.
    costs: Vec<Option<u32>>,
    /// The cost that stands for 1.
    parts: u32,
    pub(super) moves: Option<Moves>,
    pub(super) wrap: Wrap,
    pub(super) size: usize,
}

impl Mover {
    /// Takes the cost of entering each tile. One that is not listed, or costs infinity, is a wall.
    ///
    /// A cost may have two decimals. The grid's [`unit`](Grid::unit) then grows so that distances
    /// stay whole, and [`Grid::to_cells`] converts them.
    ///
    /// Fails if a tile is listed twice, or a cost is negative or has more decimals.
    pub fn new(costs: impl IntoIterator<Item = (u16, impl Into<f64>)>) -> Result<Self, Error> {
        let (tiles, costs): (Vec<u16>, Vec<f64>) =
            costs.into_iter().map(|(tile, cost)| (tile, cost.into())).unzip();
        Self::from_lists(&tiles, &costs)
    }

    fn from_lists(tiles: &[u16], listed: &[f64]) -> Result<Self, Error> {
        let parts =
            least_parts(listed, &|index| listed[index] != f64::INFINITY).map_err(|index| {
                Error::bad_tiles(format!(
                    "the cost of tile {} must be from 0 to 40 million, with at most two decimals",
                    tiles[index]
                ))
            })?;
        let mut costs = Vec::new();
        for (&tile, &cost) in tiles.iter().zip(listed) {
            memory::grow(&mut costs, usize::from(tile) + 1, None)?;
            if costs[usize::from(tile)].replace(in_parts(cost, parts)).is_some() {
                return Err(Error::bad_tiles(format!("tile {tile} is given two costs")));
            }
        }
        let mut costs: Vec<_> = costs.into_iter().map(Option::flatten).collect();
        while costs.pop_if(|cost| cost.is_none()).is_some() {}
        Ok(Self { costs, parts, moves: None, wrap: Wrap::None, size: 1 })
    }

    /// As [`Grid::with_moves`].
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// As [`Grid::with_wrap`].
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Makes the unit a square, `size` cells wide, as [`Grid::with_agent`] does.
    pub fn with_size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// The tiles that are not walls, in order, with their costs.
    pub fn costs(&self) -> impl Iterator<Item = (u16, f64)> {
        let whole = (0..=u16::MAX).zip(&self.costs).filter_map(|(tile, &cost)| Some((tile, cost?)));
        whole.map(|(tile, cost)| (tile, f64::from(cost) / f64::from(self.parts)))
    }

    /// The grid for the tiles as they are now. [`TileMap::add_mover`] keeps one that follows them.
    ///
    /// Fails if the moves, the wrapping or the size do not fit the map or each other.
    pub fn grid(&self, tiles: &TileMap) -> Result<Grid, Error> {
        let (shape, tiles) = (tiles.shape(), tiles.as_slice());
        let grid = Grid::from_slice(shape, tiles, |&tile| self.cost(tile).is_some())?;
        let grid = grid.with_chosen_moves(self.moves.clone(), false)?.with_wrap(self.wrap)?;
        if self.is_even() {
            return grid.with_agent(self.size);
        }
        let costs = tiles.iter().map(|&tile| self.cost(tile).unwrap_or(self.parts));
        let grid = grid.with_parts(self.parts)?.with_costs(memory::collect(costs)?)?;
        let mut grid = grid.with_agent(self.size)?;
        grid.reserve_costs()?;
        Ok(grid)
    }

    /// What a [`LiveMap`](crate::LiveMap) of this unit must apply when `cells` become `tile`.
    ///
    /// ```
    /// use gridwave_bfs::{LiveMap, Mover, TileMap};
    ///
    /// let mut tiles = TileMap::from_rows(&[[0, 0, 0]])?;
    /// let scout = tiles.add_mover(Mover::new([(0, 1), (2, 5)])?)?;
    /// let mut live = LiveMap::new(tiles[scout].clone(), (0, 0))?;
    ///
    /// live.apply(tiles.mover(scout).edits((0, 1), 2))?;
    /// tiles.set_tile((0, 1), 2)?;
    /// assert_eq!(live.distances().as_slice(), [0, 5, 6]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn edits(&self, cells: impl IntoCells, tile: u16) -> impl Iterator<Item = Edit> {
        let cost = self.cost(tile);
        cells.into_cells().flat_map(move |cell| {
            // A wall is closed first and opened last, so that its cost never counts.
            let edits = [Edit::Close(cell), Edit::SetCost(cell, cost.unwrap_or(self.parts))];
            match cost {
                Some(_) => [edits[1], Edit::Open(cell)],
                None => edits,
            }
        })
    }

    fn cost(&self, tile: u16) -> Option<u32> {
        *self.costs.get(usize::from(tile))?
    }

    fn is_even(&self) -> bool {
        self.parts == 1 && self.costs.iter().flatten().all(|&cost| cost == 1)
    }
}

#[doc(hidden)]
impl Mover {
    /// As [`Grid::with_chosen_moves`], for a map of this shape.
    pub fn with_chosen_moves(
        self,
        moves: Option<Moves>,
        is_octile: bool,
        shape: Shape,
    ) -> Result<Self, Error> {
        Ok(Self { moves: Moves::chosen(moves, is_octile, shape)?, ..self })
    }

    /// Edits this unit's grid, as `cells` become `tile`.
    pub fn follow(&self, grid: &mut Grid, cells: impl IntoCells, tile: u16) -> Result<(), Error> {
        self.edits(cells, tile).try_for_each(|edit| match edit {
            Edit::SetCost(cell, cost) => grid.set_cost(cell, cost),
            Edit::Open(cell) => grid.set_open(cell, true),
            Edit::Close(cell) => grid.set_open(cell, false),
            _ => unreachable!("a tile has only a cost"),
        })
    }

    /// Does now all that [`follow`](Self::follow) could fail at, for cells that lie inside `shape`.
    pub fn prepare(&self, grid: &mut Grid, shape: Shape) -> Result<(), Error> {
        shape.require_same(grid.shape())?;
        if self.is_even() && grid.costs().is_none() { Ok(()) } else { grid.reserve_costs() }
    }
}
