//! The visit for terrain, where a step's cost does not follow from its two cells alone.
//!
//! A *block* is a tile with a halo of two cells, which holds the end of every step that leaves the
//! tile. A visit settles the tile, and lowers the halo too. So a neighbour needs a visit just if one
//! of its cells has fallen.
//!
//! The loops go over whole lines of a fixed length, which the compiler does with vectors.

mod eikonal;
mod steps;

use std::ops::Range;

use bytemuck::must_cast;
use gridwave_grid::Cell;

pub(super) use self::eikonal::start_exactly;
use crate::base::Distance;
use crate::kernel::graph::Graph;
use crate::layout::successors::Successors;
use crate::layout::tiles::TILE;
use crate::simd::{Task, Vector};

const HALO: usize = 2;
const SIDE: usize = TILE + 2 * HALO;
const FAR: f64 = f64::INFINITY;

/// A value for each cell of a block's row or column.
type Lanes = [f64; SIDE];

/// Lanes for each row of a tile.
pub(super) type Tile = [Lanes; TILE];

/// [`Lanes`] with room at both ends, so that a line can be read from up to two places aside.
#[derive(Clone, Copy)]
struct Line([f64; SIDE + 2 * HALO]);

type Block = [Line; SIDE];

impl Line {
    /// The lanes, each from `by` places further on.
    #[inline(always)]
    fn aside(&self, by: isize) -> &Lanes {
        self.0[HALO.wrapping_add_signed(by)..]
            .first_chunk()
            .expect("no step is longer than the halo")
    }

    #[inline(always)]
    fn lanes(&mut self) -> &mut Lanes {
        self.0[HALO..].first_chunk_mut().expect("a line holds its lanes")
    }

    #[inline(always)]
    fn vectors<V: Vector>(&self) -> [V; SIDE / 4] {
        must_cast(*self.aside(0))
    }

    /// The lanes after some offers, if any falls. An offer that is NaN is refused.
    #[inline(always)]
    fn lowered<V: Vector>(&self, offers: &Lanes) -> Option<Lanes> {
        let mut lanes = *self.aside(0);
        for i in 0..SIDE {
            lanes[i] = lanes[i].least(offers[i]);
        }
        // The compiler's own way to compare them is slow.
        let (new, old): ([V; 5], [V; 5]) = (must_cast(lanes), self.vectors());
        let mut changes = V::zeroed();
        for i in 0..5 {
            changes = changes.or(new[i].xor(old[i]));
        }
        (!changes.is_zero()).then_some(lanes)
    }
}

/// One visit. For the tile and the eight round it, it gives the least distance of a cell that fell.
pub(super) struct Visit<'a> {
    pub(super) graph: &'a Graph<'a, f64>,
    /// `None` at any angle.
    pub(super) successors: Option<&'a Successors>,
    /// The tile's top left cell.
    pub(super) corner: Cell,
    pub(super) values: &'a mut [f64],
    /// For each offset, room for a tile.
    pub(super) prices: &'a mut [Tile],
}

impl Task for Visit<'_> {
    type Output = [[f64; 3]; 3];

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { graph, successors, corner, values, prices } = self;
        let place = Place::new(graph, corner);
        let mut block = place.load(values);
        let fallen = match successors {
            Some(successors) => steps::settle::<V>(graph, successors, &place, prices, &mut block),
            None => eikonal::settle::<V>(graph, &place, &mut block),
        };
        place.merge(&block, fallen, graph.max, values)
    }
}

/// Where a block lies among row-major values.
struct Place {
    corner: Cell,
    stride: usize,
    /// The block's lines and lanes that lie inside the grid.
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Place {
    #[inline(always)]
    fn new(graph: &Graph<'_, f64>, corner: Cell) -> Self {
        let shape = graph.grid.shape();
        let inside =
            |first: usize, len: usize| HALO.saturating_sub(first)..SIDE.min(len + HALO - first);
        let (rows, cols) = (inside(corner.row, shape.rows()), inside(corner.col, shape.cols()));
        Self { corner, stride: shape.cols(), rows, cols }
    }

    /// The index of the first cell of a line that lies inside the grid.
    #[inline(always)]
    fn start(&self, line: usize) -> usize {
        (self.corner.row + line - HALO) * self.stride + self.corner.col + self.cols.start - HALO
    }

    #[inline(always)]
    fn read(&self, values: &[f64], line: usize, lanes: &mut Lanes) {
        let row = &values[self.start(line)..];
        match row.first_chunk().filter(|_| self.cols.len() == SIDE) {
            Some(whole) => *lanes = *whole,
            None => lanes[self.cols.clone()].copy_from_slice(&row[..self.cols.len()]),
        }
    }

    /// Outside the grid, the lanes are infinite.
    #[inline(always)]
    fn load(&self, values: &[f64]) -> Block {
        let mut block = [Line([FAR; _]); SIDE];
        for line in self.rows.clone() {
            self.read(values, line, block[line].lanes());
        }
        block
    }

    /// Writes the lanes that have fallen to `max` or less. `fallen` has a bit for each line with any.
    #[inline(always)]
    fn merge(&self, block: &Block, fallen: u32, max: f64, values: &mut [f64]) -> [[f64; 3]; 3] {
        let mut least = [[FAR; SIDE]; 3];
        for line in self.rows.clone().filter(|line| fallen >> line & 1 != 0) {
            let mut known = [FAR; SIDE];
            self.read(values, line, &mut known);
            let least = &mut least[band(line)];
            for (i, &lane) in block[line].aside(0).iter().enumerate() {
                let news = if (lane < known[i]) & (lane <= max) { lane } else { FAR };
                (known[i], least[i]) = (known[i].least(news), least[i].least(news));
            }
            let row = &mut values[self.start(line)..];
            match row.first_chunk_mut().filter(|_| self.cols.len() == SIDE) {
                Some(whole) => *whole = known,
                None => row[..self.cols.len()].copy_from_slice(&known[self.cols.clone()]),
            }
        }
        let mut by_tile = [[FAR; 3]; 3];
        for i in 0..SIDE {
            for (tiles, lanes) in by_tile.iter_mut().zip(&least) {
                tiles[band(i)] = tiles[band(i)].least(lanes[i]);
            }
        }
        by_tile
    }
}

/// Whether a line or a lane lies before the tile, in it or after it.
#[inline(always)]
fn band(place: usize) -> usize {
    usize::from(place >= HALO) + usize::from(place >= HALO + TILE)
}
