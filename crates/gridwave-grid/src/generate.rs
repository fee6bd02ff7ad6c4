//! Seeded 2-D maps. The same arguments give the same map on every platform.
//!
//! ```
//! let maze = gridwave_grid::generate::maze((21, 41), 1, 7)?;
//! assert_eq!(maze, gridwave_grid::generate::maze((21, 41), 1, 7)?);
//! # Ok::<(), gridwave_grid::Error>(())
//! ```

use oorandom::Rand32;

use crate::raw::memory;
use crate::{Cell, Error, Grid, MAX_CELLS, Shape};

/// Makes each cell a wall with a chance of `percent` in 100.
pub fn random(shape: impl Into<Shape>, percent: u32, seed: u64) -> Result<Grid, Error> {
    let mut random = Rand32::new(seed);
    Grid::from_fn(shape, |_| random.rand_range(0..100) >= percent)
}

/// A maze with one route between any two places, and corridors `width` cells wide.
pub fn maze(shape: impl Into<Shape>, width: usize, seed: u64) -> Result<Grid, Error> {
    let mut plan = Plan::new(shape.into(), width)?;
    let mut random = Rand32::new(seed);
    let mut unseen = Grid::open((plan.rows, plan.cols))?;
    let lattice = unseen.try_clone()?;
    let mut trail = vec![Cell::new(0, 0)];
    while let Some(&room) = trail.last() {
        unseen.set_open(room, false)?;
        let choices: Vec<Cell> =
            lattice.neighbours(room).filter(|&next| unseen.is_open(next)).collect();
        if choices.is_empty() {
            trail.pop();
        } else {
            let next = choices[below(&mut random, choices.len())];
            plan.door(room, next, 0..plan.side);
            memory::push(&mut trail, next)?;
        }
    }
    Ok(plan.grid)
}

/// Square rooms `side` cells across, with a one-cell door in most walls.
pub fn rooms(shape: impl Into<Shape>, side: usize, seed: u64) -> Result<Grid, Error> {
    let mut plan = Plan::new(shape.into(), side)?;
    let mut random = Rand32::new(seed);
    for room in Shape::new(plan.rows, plan.cols).cells() {
        // Each room keeps a door up or to the left, so that all of them stay connected.
        let up = room.row.checked_sub(1).map(|row| Cell { row, ..room });
        let left = room.col.checked_sub(1).map(|col| Cell { col, ..room });
        let shut = if up.is_some() && left.is_some() { below(&mut random, 5) } else { usize::MAX };
        for (which, next) in [up, left].into_iter().enumerate() {
            if let Some(next) = next.filter(|_| which != shut) {
                let at = below(&mut random, plan.wall_length(room, next));
                plan.door(room, next, at..at + 1);
            }
        }
    }
    Ok(plan.grid)
}

/// Rounded caverns: noise, smoothed by letting each cell follow most of the nine around it.
pub fn caves(shape: impl Into<Shape>, seed: u64) -> Result<Grid, Error> {
    let shape = flat(shape.into())?;
    let mut grid = random(shape, 43, seed)?;
    for _ in 0..4 {
        grid = Grid::from_fn(shape, |cell| {
            let block = Shape::new(3, 3).cells().map(|near| {
                Cell::new(
                    (cell.row + near.row).wrapping_sub(1),
                    (cell.col + near.col).wrapping_sub(1),
                )
            });
            block.filter(|&near| grid.is_open(near)).count() >= 5
        })?;
    }
    Ok(grid)
}

/// One corridor, a cell wide, that winds from the top left corner to the middle.
pub fn spiral(shape: impl Into<Shape>) -> Result<Grid, Error> {
    let shape = flat(shape.into())?;
    Grid::from_fn(shape, |Cell { row, col, .. }| {
        let (below, right) = (shape.rows() - 1 - row, shape.cols() - 1 - col);
        let ring = row.min(col).min(below).min(right);
        // Flipping one cell of each ring cuts it open and joins it to the next.
        (ring % 2 == 0) != (ring == col && row == col + 1)
    })
}

/// The map of the kind with this name, with the usual width or percentage unless one is given.
#[doc(hidden)]
pub fn named(
    kind: &str,
    shape: Shape,
    width: Option<usize>,
    walls: Option<u32>,
    seed: u64,
) -> Result<Grid, Error> {
    match (kind, width, walls) {
        ("caves", None, None) => caves(shape, seed),
        ("maze", None | Some(1..), None) => maze(shape, width.unwrap_or(1), seed),
        ("random", None, None | Some(..=100)) => random(shape, walls.unwrap_or(25), seed),
        ("rooms", None | Some(1..), None) => rooms(shape, width.unwrap_or(7), seed),
        ("spiral", None, None) => spiral(shape),
        _ => Err(Error::unsupported(
            "cannot generate such a map; the kinds of map are caves, spiral, \
             maze and rooms (with a width from 1), and random (with walls up to 100)",
        )),
    }
}

fn flat(shape: Shape) -> Result<Shape, Error> {
    if shape.is_3d() {
        return Err(Error::Unsupported { reason: "this kind of map is 2-D only" });
    }
    shape.within_limit(MAX_CELLS)
}

fn below(random: &mut Rand32, bound: usize) -> usize {
    random.rand_range(0..bound as u32) as usize
}

/// Square rooms with one-cell walls between them. The last row and column may be cut short.
struct Plan {
    grid: Grid,
    side: usize,
    rows: usize,
    cols: usize,
}

impl Plan {
    fn new(shape: Shape, side: usize) -> Result<Self, Error> {
        let (shape, side) = (flat(shape)?, side.clamp(1, MAX_CELLS));
        let pitch = side + 1;
        let grid = Grid::from_fn(shape, |cell| cell.row % pitch < side && cell.col % pitch < side)?;
        Ok(Self {
            grid,
            side,
            rows: shape.rows().div_ceil(pitch),
            cols: shape.cols().div_ceil(pitch),
        })
    }

    fn wall_length(&self, a: Cell, b: Cell) -> usize {
        let shape = self.grid.shape();
        let (len, room) =
            if a.row == b.row { (shape.rows(), a.row) } else { (shape.cols(), a.col) };
        self.side.min(len - room * (self.side + 1))
    }

    /// Opens part of the wall between two rooms side by side.
    fn door(&mut self, a: Cell, b: Cell, span: std::ops::Range<usize>) {
        let (first, pitch) = (a.min(b), self.side + 1);
        for along in span.start..span.end.min(self.wall_length(a, b)) {
            let (down, right) =
                if a.row == b.row { (along, self.side) } else { (self.side, along) };
            let cell = Cell::new(first.row * pitch + down, first.col * pitch + right);
            self.grid.set_open(cell, true).expect("a wall between two rooms lies inside the grid");
        }
    }
}
