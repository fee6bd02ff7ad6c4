//! A distance map in a few bits for each cell.
//!
//! Where every step can be undone, neighbours' distances differ by no more than the dearest step.
//! So the low bits of each, its *residue*, tell which neighbour is nearer and by how much.
//!
//! ```text
//!   distances   3 4 5 6 7
//!   modulo 4    3 0 1 2 3     From a cell that has 0, the way down is a cell that has 3.
//! ```
//!
//! With 4 moves that cost 1, a cell's colour on a chequerboard gives the lowest bit, which is then
//! left out. One cell in each square of the map is an *anchor*, whose distance is kept whole.

use gridwave_grid::raw::{Family, memory};
use gridwave_grid::{Cell, Error, Grid, Shape, UNREACHED};

use crate::base::ones;
use crate::kernel::sweep::Pages;
use crate::layout::tiles::TILE;
use crate::simd::{Backend, Task, Vector};

/// The side of a square that has one anchor.
const SQUARE: usize = 24;

/// How a grid's distances are packed.
#[derive(Clone)]
pub(crate) struct Code {
    shape: Shape,
    /// The bits for each cell: a power of two, up to all 32.
    bits: u32,
    is_chequered: bool,
    /// Whether the steps are just the four moves between open cells.
    is_plain: bool,
    /// The bytes in a line.
    stride: usize,
    /// For each square, the index of its anchor, or [`UNREACHED`].
    anchors: Vec<u32>,
}

/// One map's distances.
#[derive(Clone)]
pub(crate) struct Residues {
    /// Lines of a byte for each column. A line holds the bits of one or more rows, or one byte of a
    /// row's. Unreached cells have all bits set.
    bytes: Box<[u8]>,
    anchors: Box<[u32]>,
    /// The colour of the sources.
    colour: u32,
}

#[inline]
fn colour(cell: Cell) -> u32 {
    (cell.row ^ cell.col) as u32 & 1
}

impl Code {
    /// The grid has 4, 8 or hex moves and no joined edges.
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let (shape, features) = (grid.shape(), grid.features());
        let is_two_way = !features.has_one_way_steps && !features.has_portals;
        let is_chequered = is_two_way && features.family == Family::Four && grid.has_unit_steps();
        let dearest = grid.step_cost_bounds().1;
        let fits = |bits: &u32| is_chequered || is_two_way && dearest < 1 << bits >> 1;
        let bits = [1, 2, 4, 8, 16].into_iter().find(fits).unwrap_or(32);

        // Each square is searched from its middle outwards.
        let outwards = |first: usize| {
            (0..SQUARE).map(move |nth| {
                first + if nth % 2 == 0 { SQUARE / 2 + nth / 2 } else { SQUARE / 2 - 1 - nth / 2 }
            })
        };
        let anchor = |(top, left)| {
            let mut cells =
                outwards(top).flat_map(|row| outwards(left).map(move |col| Cell::new(row, col)));
            let found =
                cells.find(|&cell| grid.is_open(cell) && !(is_chequered && colour(cell) == 1));
            found.map_or(UNREACHED, |cell| shape.index(cell) as u32)
        };
        let tops = (0..if bits < 32 { shape.rows() } else { 0 }).step_by(SQUARE);
        let corners =
            tops.flat_map(|top| (0..shape.cols()).step_by(SQUARE).map(move |left| (top, left)));
        Ok(Self {
            shape,
            bits,
            is_chequered,
            is_plain: is_chequered && !features.has_step_masks,
            stride: shape.cols().next_multiple_of(TILE),
            anchors: memory::collect(corners.map(anchor))?,
        })
    }

    /// Whether the residues are whole distances, which need no anchors.
    #[inline]
    pub(crate) fn is_whole(&self) -> bool {
        self.bits == 32
    }

    pub(crate) fn fits_byte(&self) -> bool {
        self.bits <= 8
    }

    /// The anchors' cells, which are all of one colour if that matters.
    pub(crate) fn anchors(&self) -> impl Iterator<Item = Cell> {
        self.anchors.iter().filter_map(|&index| self.shape.cell_at(index as usize))
    }

    /// The memory of the code itself.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.anchors[..])
    }

    /// The memory of one map.
    pub(crate) fn bytes_each(&self) -> usize {
        size_of::<Residues>() + self.len() + self.bytes()
    }

    fn len(&self) -> usize {
        (self.shape.rows() as u64 * u64::from(self.bits))
            .div_ceil(8)
            .saturating_mul(self.stride as u64)
            .try_into()
            .unwrap_or(usize::MAX)
    }

    /// Packs the distances to `source`, and to any others of its colour. They are in `pages` if
    /// there are any, which needs residues that [fit a byte](Self::fits_byte).
    pub(crate) fn pack(
        &self,
        backend: Backend,
        pages: Option<Pages<'_>>,
        values: &[u32],
        source: Cell,
    ) -> Result<Residues, Error> {
        let mut bytes = memory::filled(self.len(), u8::MAX)?.into_boxed_slice();
        backend.run(Pack { code: self, pages, values, bytes: &mut bytes });
        let distance = |&index: &u32| match (self.shape.cell_at(index as usize), pages) {
            (None, _) => UNREACHED,
            (Some(cell), Some(pages)) => pages.get(cell),
            (Some(_), None) => values[index as usize],
        };
        let anchors = memory::collect(self.anchors.iter().map(distance))?.into_boxed_slice();
        Ok(Residues { bytes, anchors, colour: colour(source) })
    }

    /// A cell's distance modulo 4, or modulo a higher power of two. The cell lies inside the grid.
    #[inline(always)]
    fn residue(&self, map: &Residues, cell: Cell) -> u32 {
        if self.is_chequered {
            return 2 * self.high_bit(map, cell.row, cell.col) + (colour(cell) ^ map.colour);
        }
        let bit = cell.row as u64 * u64::from(self.bits);
        let byte =
            |nth: usize| u32::from(map.bytes[((bit / 8) as usize + nth) * self.stride + cell.col]);
        match self.bits {
            32 => byte(0) | byte(1) << 8 | byte(2) << 16 | byte(3) << 24,
            16 => byte(0) | byte(1) << 8,
            bits => byte(0) >> (bit % 8) & ((1 << bits) - 1),
        }
    }

    /// On a chequerboard, the one bit that a cell keeps. Outside the grid it may be anything.
    #[inline(always)]
    fn high_bit(&self, map: &Residues, row: usize, col: usize) -> u32 {
        let place = (row / 8).wrapping_mul(self.stride).wrapping_add(col);
        map.bytes.get(place).map_or(0, |&byte| u32::from(byte) >> (row % 8) & 1)
    }

    /// How much farther a neighbour is than a cell. It is `None` if either is known to be
    /// unreached, which only whole distances show.
    #[inline(always)]
    pub(crate) fn rise(&self, map: &Residues, cell: Cell, neighbour: Cell) -> Option<i64> {
        let (here, there) = (self.residue(map, cell), self.residue(map, neighbour));
        if self.is_whole() {
            return (here.max(there) != UNREACHED).then(|| i64::from(there) - i64::from(here));
        }
        Some(self.difference(here, there))
    }

    #[inline(always)]
    fn difference(&self, here: u32, there: u32) -> i64 {
        let spare = 32 - self.bits.max(2);
        ((there.wrapping_sub(here) << spare).cast_signed() >> spare).into()
    }

    /// The first step from an open cell that leads down as far as it costs.
    #[inline]
    pub(crate) fn next_step(&self, map: &Residues, grid: &Grid, cell: Cell) -> Option<Cell> {
        let next = self.descend(map, grid, cell)?;
        // By their colours alone, unreached cells seem to lead from a residue of 3 to one of 2.
        let is_doubtful = self.is_chequered && self.residue(map, cell) == 3;
        (!is_doubtful || self.descend(map, grid, next).is_some()).then_some(next)
    }

    /// [`next_step`](Self::next_step), for a cell that was reached.
    #[inline(always)]
    fn descend(
        &self,
        map: &Residues,
        grid: &Grid,
        cell @ Cell { row, col, .. }: Cell,
    ) -> Option<Cell> {
        if !self.is_plain {
            return self.ask_grid(map, grid, cell);
        }
        let bit = |row, col| self.high_bit(map, row, col);
        let around = bit(row + 1, col)
            | bit(row, col + 1) << 1
            | bit(row.wrapping_sub(1), col) << 2
            | bit(row, col.wrapping_sub(1)) << 3;
        // A step down from an odd distance keeps the high bit, and one from an even distance flips it.
        let is_clear_wanted = bit(row, col) ^ colour(cell) ^ map.colour;
        for number in ones(around ^ (15 * is_clear_wanted)) {
            let (rows, cols) = [(1, 0), (0, 1), (-1, 0), (0, -1)][number % 4];
            let near = Cell::new(row.wrapping_add_signed(rows), col.wrapping_add_signed(cols));
            if grid.is_open(near) {
                return Some(near);
            }
        }
        None
    }

    fn ask_grid(&self, map: &Residues, grid: &Grid, cell: Cell) -> Option<Cell> {
        grid.step_numbers(cell, false).find_map(|number| {
            let step = grid.step_from(cell, number)?;
            (self.rise(map, cell, step.cell)? == -step.cost.cast_signed()).then_some(step.cell)
        })
    }

    /// Whether an open cell was reached. A source has a residue of 0, and any other a step down.
    pub(crate) fn reaches(&self, map: &Residues, grid: &Grid, cell: Cell) -> bool {
        let unreached = (u32::MAX >> (32 - self.bits)) << u32::from(self.is_chequered);
        self.residue(map, cell) < unreached || self.next_step(map, grid, cell).is_some()
    }

    /// The distance of an open cell. `guide` is the map of all anchors.
    pub(crate) fn distance(
        &self,
        map: &Residues,
        guide: Option<&Residues>,
        grid: &Grid,
        mut cell: Cell,
    ) -> Option<u32> {
        if self.is_whole() {
            return Some(self.residue(map, cell)).filter(|&distance| distance != UNREACHED);
        } else if !self.reaches(map, grid, cell) {
            return None;
        }
        // In a region with no anchor, the walk goes to the source itself.
        let to_anchor = guide.filter(|guide| self.reaches(guide, grid, cell));
        let (mut risen, mut here) = (0, self.residue(map, cell));
        while let Some(next) = self.descend(to_anchor.unwrap_or(map), grid, cell) {
            let there = self.residue(map, next);
            risen += self.difference(here, there);
            (cell, here) = (next, there);
        }
        let square = cell.row / SQUARE * self.shape.cols().div_ceil(SQUARE) + cell.col / SQUARE;
        Some((to_anchor.map_or(0, |_| i64::from(map.anchors[square])) - risen) as u32)
    }
}

/// Clears the bits of bytes that start with all set. The compiler makes vector code of it.
struct Pack<'a> {
    code: &'a Code,
    pages: Option<Pages<'a>>,
    values: &'a [u32],
    bytes: &'a mut [u8],
}

impl Task for Pack<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { code, pages, values, bytes } = self;
        let (shape, bits, skipped) = (code.shape, code.bits as usize, u32::from(code.is_chequered));
        let mask = u8::MAX >> (8 - bits.min(8));
        let Some(pages) = pages else {
            for (row, values) in values.chunks(shape.cols()).enumerate() {
                let (line, shift) = (row * bits / 8, row * bits % 8);
                for (nth, line) in (0..bits.div_ceil(8) as u32)
                    .zip(bytes[line * code.stride..].chunks_mut(code.stride))
                {
                    for (byte, value) in line.iter_mut().zip(values) {
                        *byte ^= ((!value >> (8 * nth + skipped) & u32::from(mask)) << shift) as u8;
                    }
                }
            }
            return;
        };
        let mask = V::splat(u64::from_ne_bytes([mask << skipped; 8]));
        for (top, band) in (0..).step_by(TILE).zip(bytes.chunks_mut(2 * bits * code.stride)) {
            for left in (0..shape.cols()).step_by(TILE) {
                let Some(pairs) = pages.low_bytes::<V>(Cell::new(top, left)) else { continue };
                // The upper and the lower half of the tile are packed at once.
                let (mut packed, mut line, mut shift) = (V::zeroed(), 0, 0);
                for row in 0..8 {
                    let kept = pairs[row].join::<0, 1>(pairs[7 - row]).and(mask);
                    packed = packed.or(kept.shr_32(skipped).shl_32(shift));
                    shift += code.bits;
                    if shift < 8 {
                        continue;
                    }
                    for (line, half) in
                        [(line, packed.half::<0>()), (line + bits, packed.half::<1>())]
                    {
                        if let Some(bytes) = band
                            .get_mut(line * code.stride + left..)
                            .and_then(<[u8]>::first_chunk_mut)
                        {
                            *bytes = half;
                        }
                    }
                    (packed, line, shift) = (V::zeroed(), line + 1, 0);
                }
            }
        }
    }
}
