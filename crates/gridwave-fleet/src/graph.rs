//! The grid as the planners see it.

use gridwave_bfs::{Cell, Grid, Shape, Wrap};
use gridwave_grid::raw::{Family, WORD, memory};

use crate::Error;

/// A cell of a 2-D grid, in a third of the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Vertex {
    pub(crate) row: u32,
    pub(crate) col: u32,
}

impl Vertex {
    /// The vertex of a cell that lies inside the grid.
    #[inline]
    pub(crate) fn of(cell: Cell) -> Self {
        Self { row: cell.row as u32, col: cell.col as u32 }
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

/// A grid with each vertex's legal moves at hand, which the planners ask for again and again.
#[derive(Clone)]
pub(crate) struct Graph {
    grid: Grid,
    /// A bit for each legal move.
    successors: Vec<u8>,
    /// Each move's change of row and column, from an even row and from an odd one.
    offsets: [[[i32; 2]; 8]; 2],
    move_costs: [u32; 8],
    has_diagonals: bool,
}

impl Graph {
    /// The grid must have passed [`check_grid`].
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let (shape, moves) = (grid.shape(), grid.moves().as_slice());
        let mut graph = Self {
            grid: grid.try_clone()?,
            successors: memory::zeroed(shape.cell_count())?,
            offsets: Default::default(),
            move_costs: Default::default(),
            has_diagonals: moves.len() == 8,
        };
        for (number, &step) in moves.iter().enumerate() {
            graph.move_costs[number] = step.cost();
            for (row, offsets) in graph.offsets.iter_mut().enumerate() {
                let [_, rows, cols] = grid.offset_from(row, step);
                offsets[number] = [rows as i32, cols as i32];
            }
            let legal = grid.legal_steps(number)?;
            let runs =
                graph.successors.chunks_mut(shape.cols()).flat_map(|row| row.chunks_mut(WORD));
            for (masks, word) in runs.zip(legal) {
                for (bit, mask) in masks.iter_mut().enumerate() {
                    *mask |= ((word >> bit & 1) as u8) << number;
                }
            }
        }
        Ok(graph)
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline(always)]
    fn index(&self, vertex: Vertex) -> usize {
        vertex.row as usize * self.grid.shape().cols() + vertex.col as usize
    }

    /// The legal steps from a vertex, each with its cost.
    #[inline(always)]
    pub(crate) fn steps(&self, from: Vertex) -> impl Iterator<Item = (Vertex, u64)> {
        let mut moves = self.successors[self.index(from)];
        let portals = self.grid.portals();
        let mut portals = portals[portals.partition_point(|it| it.from() < from.cell())..].iter();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if moves == 0 {
                    let mut here = portals.by_ref().take_while(|it| it.from() == from.cell());
                    let portal = here.find(|it| self.grid.is_open(it.to()))?;
                    return Some((Vertex::of(portal.to()), portal.cost().into()));
                }
                let number = moves.trailing_zeros() as usize;
                moves &= moves - 1;
                let [rows, cols] = self.offsets[from.row as usize % 2][number];
                let to = Vertex {
                    row: from.row.wrapping_add_signed(rows),
                    col: from.col.wrapping_add_signed(cols),
                };
                Some((to, self.grid.step_costs().step(self.move_costs[number], self.index(to))))
            },
        )
    }

    #[inline(always)]
    pub(crate) fn neighbours(&self, from: Vertex) -> impl Iterator<Item = Vertex> {
        self.steps(from).map(|(to, _)| to)
    }

    /// The two ends of the diagonal that a step crosses, if it is a diagonal itself.
    #[inline]
    pub(crate) fn crossed(&self, from: Vertex, to: Vertex) -> Option<[Vertex; 2]> {
        (self.has_diagonals && from.row.abs_diff(to.row) == 1 && from.col.abs_diff(to.col) == 1)
            .then_some([Vertex { col: to.col, ..from }, Vertex { col: from.col, ..to }])
    }
}

pub(crate) const FREE_STEPS: &str =
    "a fleet needs steps that cost more than 0, so that every step gets nearer";

/// Fails unless fleets can move on this kind of grid.
pub(crate) fn check_grid(grid: &Grid) -> Result<(), Error> {
    let is_planar = matches!(grid.features().family, Family::Four | Family::Eight(_) | Family::Hex);
    let reason = if !is_planar || grid.shape().is_3d() || grid.wrap() != Wrap::None {
        "a fleet needs a 2-D grid with 4, 8 or hex moves and no wrapping"
    } else if grid.agent() > 1 {
        "a fleet needs units of one cell, since wider ones would overlap"
    } else if grid.step_cost_bounds().0 == 0 {
        FREE_STEPS
    } else {
        return Ok(());
    };
    Err(gridwave_bfs::Error::unsupported(reason).into())
}

/// A bit for each vertex.
#[derive(Clone)]
pub(crate) struct VertexSet {
    cols: usize,
    words: Vec<u64>,
}

impl VertexSet {
    pub(crate) fn new(shape: Shape) -> Result<Self, Error> {
        Ok(Self { cols: shape.cols(), words: memory::zeroed(shape.cell_count().div_ceil(64))? })
    }

    #[inline]
    fn index(&self, vertex: Vertex) -> usize {
        vertex.row as usize * self.cols + vertex.col as usize
    }

    #[inline]
    pub(crate) fn contains(&self, vertex: Vertex) -> bool {
        let index = self.index(vertex);
        self.words[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, vertex: Vertex) {
        let index = self.index(vertex);
        self.words[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, vertex: Vertex) {
        let index = self.index(vertex);
        self.words[index / 64] &= !(1 << (index % 64));
    }
}

/// A number, or none, for each vertex. Most have none, which a bit in the cache tells.
#[derive(Clone)]
pub(crate) struct VertexMap {
    keys: VertexSet,
    values: Vec<u32>,
}

impl VertexMap {
    pub(crate) fn new(shape: Shape) -> Result<Self, Error> {
        Ok(Self { keys: VertexSet::new(shape)?, values: memory::zeroed(shape.cell_count())? })
    }

    #[inline]
    pub(crate) fn contains(&self, vertex: Vertex) -> bool {
        self.keys.contains(vertex)
    }

    #[inline]
    pub(crate) fn get(&self, vertex: Vertex) -> Option<usize> {
        self.contains(vertex).then(|| self.values[self.keys.index(vertex)] as usize)
    }

    #[inline]
    pub(crate) fn insert(&mut self, vertex: Vertex, value: usize) {
        self.keys.insert(vertex);
        self.values[self.keys.index(vertex)] = value as u32;
    }

    #[inline]
    pub(crate) fn remove(&mut self, vertex: Vertex) {
        self.keys.remove(vertex);
    }
}
