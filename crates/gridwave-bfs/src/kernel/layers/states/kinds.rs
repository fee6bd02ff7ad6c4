//! A flat grid as tiles of 32x32 cells, with its open cells sorted by kind.

use std::ops::Range;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid};

use crate::layout::Prepared;
use crate::simd::Plane;

/// The cells along a tile's edge.
pub(crate) const SIDE: usize = 32;

/// The steps of one move that have one offset, which is at most one cell each way.
pub(crate) struct TileShift {
    /// The move's place in the grid's list.
    pub(crate) number: usize,
    pub(crate) rows: i64,
    pub(crate) cols: i64,
    /// For each tile, the cells that these steps enter.
    pub(crate) entered: Vec<Plane>,
}

/// Tiles follow each other along the rows, and each has all 8 neighbours, empty ones if need be.
pub(crate) struct Tiles {
    /// From a tile to the one below it.
    pub(crate) stride: usize,
    /// Each tile's part of `kinds` and `masks`.
    pub(crate) patches: Vec<Range<u32>>,
    pub(crate) kinds: Vec<u8>,
    /// The open cells of one kind in one tile.
    pub(crate) masks: Vec<Plane>,
    pub(crate) shifts: Vec<TileShift>,
    /// Whether the steps are exactly those between open cells that share a side.
    pub(crate) is_cross: bool,
}

impl Tiles {
    /// The grid is flat, and its steps are those of 4, 8 or hex moves within its edges.
    pub(crate) fn new(grid: &Grid, kinds: Option<&[u8]>) -> Result<Self, Error> {
        let shape = grid.shape();
        let shifts = grid.shifts()?;
        let stride = shape.cols().div_ceil(SIDE) + 1;
        let len = (shape.rows().div_ceil(SIDE) + 2) * stride + 2;
        let mut tiles = Self {
            stride,
            patches: memory::filled(len, 0..0)?,
            kinds: Vec::new(),
            masks: Vec::new(),
            shifts: Vec::new(),
            is_cross: shifts.is_cross,
        };
        for corner in corners(grid) {
            tiles.add_patches(grid, kinds, corner)?;
        }
        for shift in &shifts.shifts {
            let mut entered = memory::filled(len, Plane::default())?;
            corners(grid).for_each(|corner| {
                entered[tiles.place(corner)] = cut(grid, &shift.entered, corner)
            });
            let [_, rows, cols] = shift.offset;
            tiles.shifts.push(TileShift { number: shift.number, rows, cols, entered });
        }
        Ok(tiles)
    }

    fn add_patches(
        &mut self,
        grid: &Grid,
        kinds: Option<&[u8]>,
        corner: Cell,
    ) -> Result<(), Error> {
        let first = self.kinds.len();
        for (row, mut unsorted) in cut(grid, grid.words(), corner).0.into_iter().enumerate() {
            if unsorted == 0 {
                continue;
            }
            let mut line = [0; SIDE];
            if let Some(kinds) = kinds {
                let kinds = &kinds[grid.shape().index(Cell::new(corner.row + row, corner.col))..];
                let len = kinds.len().min(SIDE);
                line[..len].copy_from_slice(&kinds[..len]);
            }
            while unsorted != 0 {
                let kind = line[unsorted.trailing_zeros() as usize];
                let patch = self.kinds[first..].iter().position(|&known| known == kind);
                let patch = patch.map_or(self.kinds.len(), |patch| first + patch);
                if patch == self.kinds.len() {
                    memory::push(&mut self.kinds, kind)?;
                    memory::push(&mut self.masks, Plane::default())?;
                }
                let cells = unsorted & bits_where(&line, kind);
                self.masks[patch].0[row] = cells;
                unsorted ^= cells;
            }
        }
        let place = self.place(corner);
        self.patches[place] = first as u32..self.kinds.len() as u32;
        Ok(())
    }

    /// The number of tiles, with the empty ones round the grid.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.patches.len()
    }

    /// The tile that holds `cell`.
    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> usize {
        (cell.row / SIDE + 1) * self.stride + cell.col / SIDE + 1
    }
}

/// The first cell of each tile.
fn corners(grid: &Grid) -> impl Iterator<Item = Cell> {
    let shape = grid.shape();
    let band = move |row| (0..shape.cols()).step_by(SIDE).map(move |col| Cell::new(row, col));
    (0..shape.rows()).step_by(SIDE).flat_map(band)
}

/// One tile of bits that are laid out as the grid's.
fn cut(grid: &Grid, words: &[usize], corner: Cell) -> Plane {
    let mut tile = Plane::default();
    let lines = words[corner.row * grid.stride()..].chunks(grid.stride());
    for (row, line) in tile.0.iter_mut().zip(lines) {
        *row = (line[corner.col / WORD] >> (corner.col % WORD)) as u32;
    }
    tile
}

/// A bit for each byte that equals `kind`.
fn bits_where(line: &[u8; SIDE], kind: u8) -> u32 {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = line.map(|found| u8::from(found == kind));
    let eights = flags.as_chunks::<8>().0;
    u32::from_le_bytes(std::array::from_fn(|i| {
        (u64::from_le_bytes(eights[i]).wrapping_mul(GATHER) >> 56) as u8
    }))
}
