//! A grid's bits, once for each straight move, so that every such move runs towards higher bits.
//!
//! A *line* is a row or a column, read in one direction. All lines lie end to end in one string of
//! bits, with walls between them: the columns downwards, the rows rightwards, and then all of that
//! backwards, which gives the lines upwards and leftwards.
//!
//! A *jump point* is a cell at which a shortest path may have to leave a line, since a wall beside
//! the line ends there. A second string, the *jump bits*, tells which cells have one ahead of them.
//!
//! ```text
//!   beside      . . # # . . . . . .
//!   line        . . . . J . . # . .      rightwards, with no corner cut
//!   jump bits   1 1 1 1 0 0 0 0 0 0
//! ```

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Corners, Error, Grid, Shape};

/// The cells that one read covers: what is left of a word that may start anywhere in a byte, and
/// whose last bit is needed as a neighbour.
pub(crate) const SPAN: usize = 56;
pub(crate) const SPAN_BITS: u64 = (1 << SPAN) - 1;

/// A *place* is the number of a bit. Before and after the lines of each direction lie two lines
/// of wall and 32 bytes more, so a word can be read anywhere near a cell.
pub(crate) struct JumpTable {
    shape: Shape,
    /// The places of the top left cell in its column and in its row.
    origins: [usize; 2],
    /// The bytes of a column and of a row, with at least one wall at the end.
    pitches: [usize; 2],
    /// The last place, which mirrors the first.
    last: usize,
    early: usize,
    open: Vec<u8>,
    /// Kept mirrored, so that the carry of an addition runs against the line's direction.
    jump_bits: Vec<u8>,
}

impl JumpTable {
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let (rows, cols) = (grid.shape().rows(), grid.shape().cols());
        let pitches = [rows / 8 + 1, cols / 8 + 1];
        let margin = 2 * pitches[0].max(pitches[1]) + 32;
        let rows_start = margin + pitches[0] * cols + margin;
        let half = (rows_start + pitches[1] * rows + margin).next_multiple_of(8);
        let places = half.checked_mul(16).ok_or(Error::out_of_memory(half))?;
        let mut table = Self {
            shape: grid.shape(),
            origins: [8 * margin, 8 * rows_start],
            pitches,
            last: places - 1,
            early: usize::from(grid.moves().corners() != Some(Corners::NoCut)),
            open: memory::zeroed(2 * half)?,
            jump_bits: memory::zeroed(2 * half)?,
        };
        table.copy_cells(grid);
        let corners = table.places(0, 0).into_iter().zip(table.places(rows - 1, cols - 1));
        for (direction, (first, last)) in corners.enumerate() {
            table.refresh(table.pitch(direction), first.min(last), first.max(last));
        }
        Ok(table)
    }

    fn copy_cells(&mut self, grid: &Grid) {
        let cols = grid.shape().cols();
        for (band, words) in grid.words().chunks(WORD * grid.stride()).enumerate() {
            let top = band * WORD;
            for left in (0..cols).step_by(WORD) {
                let mut block = [0; WORD];
                for (nth, row) in words.chunks(grid.stride()).enumerate() {
                    block[nth] = row[left / WORD];
                    let [_, right, ..] = self.places(top + nth, left);
                    add(&mut self.open, right / 8, block[nth] as u64);
                }
                transpose(&mut block);
                for (col, word) in (left..cols).zip(block) {
                    let [down, ..] = self.places(top, col);
                    add(&mut self.open, down / 8, word as u64);
                }
            }
        }
        let (words, _) = self.open.as_chunks_mut::<8>();
        let (forwards, backwards) = words.split_at_mut(words.len() / 2);
        for (word, mirror) in forwards.iter().zip(backwards.iter_mut().rev()) {
            *mirror = u64::from_le_bytes(*word).reverse_bits().to_le_bytes();
        }
    }

    /// Follows a cell that was opened or closed.
    pub(crate) fn flip(&mut self, cell: Cell) {
        let places = self.places(cell.row, cell.col);
        places.iter().for_each(|place| self.open[place / 8] ^= 1 << (place % 8));
        for (direction, place) in places.into_iter().enumerate() {
            let pitch = self.pitch(direction);
            for near in [place - 8 * pitch, place, place + 8 * pitch] {
                self.refresh(pitch, near - 2, near + 2);
            }
        }
    }

    /// Works out the jump bits for the places from `first` to `last`, and further back for as long as
    /// that changes anything.
    fn refresh(&mut self, pitch: usize, first: usize, last: usize) {
        let mut byte = self.mirror(last) / 8;
        let mut carry = u64::from(self.jump_bits[byte - 1] >> 7);
        loop {
            // In the mirror, the cell ahead of each is the next lower bit.
            let jumps_ahead = |byte: usize| {
                let from = 8 * byte - 1 - self.early;
                let beside = read(&self.open, from / 8);
                (beside & !(beside >> 1)) >> (from % 8)
            };
            let open_ahead = read(&self.open, byte - 1) >> 7;
            let open = open_ahead >> 1 & SPAN_BITS;
            let jump_points = jumps_ahead(byte - pitch) | jumps_ahead(byte + pitch);
            let seeds = (carry | jump_points & open_ahead) & open;
            let jump_bits = ((open + seeds) ^ open | seeds) & open;
            let changed = read(&self.jump_bits, byte) & SPAN_BITS ^ jump_bits;
            self.jump_bits[byte..byte + SPAN / 8]
                .copy_from_slice(&jump_bits.to_le_bytes()[..SPAN / 8]);
            carry = jump_bits >> (SPAN - 1);
            byte += SPAN / 8;
            if 8 * byte > self.mirror(first) && changed >> (SPAN - 1) == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// A bit for each place, set if its cell is open.
    #[inline(always)]
    pub(crate) fn open(&self) -> &[u8] {
        &self.open
    }

    /// A bit for the [mirror](Self::mirror) of each place, set if its cell is open and has a jump
    /// point ahead of it, before the next wall.
    #[inline(always)]
    pub(crate) fn jump_bits(&self) -> &[u8] {
        &self.jump_bits
    }

    /// The place of the same cell in the opposite direction.
    #[inline(always)]
    pub(crate) fn mirror(&self, place: usize) -> usize {
        self.last - place
    }

    /// The places of a cell in its lines down, right, up and left.
    #[inline(always)]
    pub(crate) fn places(&self, row: usize, col: usize) -> [usize; 4] {
        let down = self.origins[0] + 8 * self.pitches[0] * col + row;
        let right = self.origins[1] + 8 * self.pitches[1] * row + col;
        [down, right, self.mirror(down), self.mirror(right)]
    }

    /// The bytes from a line in a straight `direction` to the one beside it.
    #[inline(always)]
    pub(crate) fn pitch(&self, direction: usize) -> usize {
        self.pitches[direction % 2]
    }

    /// 1 if diagonals may cut corners, or else 0. A jump point lies beside a wall's last cell if
    /// they may, and one cell later if not.
    #[inline(always)]
    pub(crate) fn early(&self) -> usize {
        self.early
    }
}

#[inline]
fn read(bits: &[u8], byte: usize) -> u64 {
    u64::from_le_bytes(bits[byte..byte + 8].try_into().expect("eight bytes"))
}

fn add(bits: &mut [u8], byte: usize, more: u64) {
    let word = read(bits, byte) | more;
    bits[byte..byte + 8].copy_from_slice(&word.to_le_bytes());
}

/// Swaps the two quarters off the diagonal, then does the same within each quarter.
fn transpose(block: &mut [usize; WORD]) {
    let mut half = WORD / 2;
    let mut low = usize::MAX >> half;
    while half > 0 {
        for pair in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper >> half ^ *lower) & low;
                *upper ^= differ << half;
                *lower ^= differ;
            }
        }
        half /= 2;
        low ^= low << half;
    }
}
