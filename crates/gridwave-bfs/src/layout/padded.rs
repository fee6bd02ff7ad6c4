//! The prepared form of a grid for queues: a byte for each cell, and a margin of walls as wide as
//! the moves reach. A step is then one addition, with no bounds to check.
//!
//! ```text
//!   . #        0 0 0
//!   . .        0 1 0      Rows share their margin: a step to the right of
//!              0 1 1      the last column lands before the next row.
//!              0 0 0 0
//! ```

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid, Move, Shape};

/// A cell as a queue holds it. Adding a [`Hop`]'s offset updates all three parts at once:
/// its place among the padded bytes, its row-major index, and whether its row is odd.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node(u64);

impl Node {
    /// The place among the padded bytes.
    #[inline(always)]
    pub(crate) fn place(self) -> usize {
        self.0 as u32 as usize
    }

    /// The row-major index.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        (self.0 << 1 >> 33) as usize
    }

    /// 1 in an odd row, else 0.
    #[inline(always)]
    pub(crate) fn parity(self) -> usize {
        (self.0 >> 63) as usize
    }

    /// Where a hop lands. Only its place means anything unless that is open.
    #[inline(always)]
    pub(crate) fn plus(self, offset: u64) -> Self {
        Self(self.0.wrapping_add(offset))
    }
}

/// A move among the padded bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    /// What it adds to a node.
    pub(crate) offset: u64,
    /// The move's own cost.
    pub(crate) cost: u32,
    /// The places of the two cells beside a diagonal, from where it starts.
    sides: [i32; 2],
    /// How many of those must be open.
    needs: u8,
}

impl Hop {
    /// Whether the corner rule lets it leave `from`.
    #[inline(always)]
    pub(crate) fn has_room(&self, bytes: &[u8], from: Node) -> bool {
        let is_open = |side| bytes[from.place().wrapping_add_signed(side as isize)];
        self.needs == 0 || is_open(self.sides[0]) + is_open(self.sides[1]) >= self.needs
    }
}

/// A grid's open cells as bytes, and its moves as offsets.
#[derive(Clone, Debug)]
pub(crate) struct Padded {
    bytes: Vec<u8>,
    origin: usize,
    /// From a layer, and from a row, to the next.
    strides: [usize; 2],
    /// From even rows, and from odd rows.
    hops: [Vec<Hop>; 2],
    /// Cells this close to the top or bottom, or to the sides, may step across a joined edge, so
    /// hops do not serve them. If the margins would be too wide, every cell is on the rim.
    rim: [usize; 2],
}

impl Padded {
    pub(crate) fn new(grid: &Grid) -> Result<Self, Error> {
        let (shape, moves) = (grid.shape(), grid.moves().as_slice());
        let reach = [Move::layers, Move::rows, Move::cols].map(|axis| {
            moves.iter().map(|&step| axis(step).unsigned_abs() as usize).max().unwrap_or(0)
        });
        let most = shape.cell_count().saturating_mul(9).saturating_add(1 << 12).min(1 << 31);
        let roomy = layout(shape, reach).filter(|&(.., len)| len <= most);
        let (origin, strides, len) =
            roomy.unwrap_or((0, [shape.rows() * shape.cols(), shape.cols()], shape.cell_count()));
        let joined = [grid.wrap().joins_rows(), grid.wrap().joins_cols()];
        let is_regular = !grid.features().has_step_masks && !grid.wrap().joins_layers();
        let mut padded = Self {
            bytes: memory::zeroed(len)?,
            origin,
            strides,
            hops: [0, 1]
                .map(|row| moves.iter().map(|&step| hop(grid, strides, row, step)).collect()),
            rim: roomy.filter(|_| is_regular).map_or([usize::MAX; 2], |_| {
                [0, 1].map(|axis| if joined[axis] { reach[axis + 1] } else { 0 })
            }),
        };
        for (line, words) in grid.words().chunks(grid.stride()).enumerate() {
            let start = padded.place(shape.cell_in_line(line, 0));
            unpack(words.iter().copied(), &mut padded.bytes[start..][..shape.cols()]);
        }
        Ok(padded)
    }

    pub(crate) fn set(&mut self, cell: Cell, open: bool) {
        let place = self.place(cell);
        self.bytes[place] = open.into();
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> usize {
        self.origin + cell.layer * self.strides[0] + cell.row * self.strides[1] + cell.col
    }

    /// The node of a cell inside the grid.
    #[inline(always)]
    pub(crate) fn node(&self, shape: Shape, cell: Cell) -> Node {
        Node(self.place(cell) as u64 | (shape.index(cell) as u64) << 32 | (cell.row as u64) << 63)
    }

    /// 1 for each open cell, and 0 for the walls and the margin.
    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The hops from even rows and from odd rows, if they are all the steps there are. From any
    /// cell of the grid, they land inside the bytes.
    #[inline]
    pub(crate) fn hops(&self) -> Option<&[Vec<Hop>; 2]> {
        (self.rim == [0, 0]).then_some(&self.hops)
    }

    /// Calls `step` with the end, the move's own cost and the move's number of each step that
    /// leaves `from`, as [`Grid::steps_from`] has them.
    #[inline(always)]
    pub(crate) fn for_each_step(
        &self,
        grid: &Grid,
        from: Node,
        mut step: impl FnMut(Node, u32, usize),
    ) {
        self.for_each_move(grid, from, |to, is_legal, cost, number| {
            if is_legal {
                step(to, cost, number);
            }
        });
    }

    /// The same with no branch on the walls: `step` sees every move, and whether it is legal. One
    /// that is not ends at `from`.
    #[inline(always)]
    pub(crate) fn for_each_move(
        &self,
        grid: &Grid,
        from: Node,
        mut step: impl FnMut(Node, bool, u32, usize),
    ) {
        let is_inner = self.rim == [0, 0] || !self.is_on_rim(grid.shape(), from);
        let (bytes, hops) = (&self.bytes[..], &self.hops[from.parity()][..]);
        // One loop with one call, so that `step` is inlined.
        for (number, hop) in hops.iter().enumerate() {
            let to = from.plus(hop.offset);
            let (to, is_legal) = if is_inner {
                (to, (bytes[to.place()] != 0) & hop.has_room(bytes, from))
            } else {
                self.rim_step(grid, from, number).map_or((from, false), |to| (to, true))
            };
            step(std::hint::select_unpredictable(is_legal, to, from), is_legal, hop.cost, number);
        }
    }

    #[cold]
    fn rim_step(&self, grid: &Grid, from: Node, number: usize) -> Option<Node> {
        Some(self.node(grid.shape(), grid.step_from(grid.shape().cell(from.index()), number)?.cell))
    }

    #[inline]
    fn is_on_rim(&self, shape: Shape, node: Node) -> bool {
        let Cell { row, col, .. } = shape.cell(node.index());
        row.min(shape.rows() - 1 - row) < self.rim[0]
            || col.min(shape.cols() - 1 - col) < self.rim[1]
    }
}

/// The first cell's place, the strides, and the number of bytes.
fn layout(shape: Shape, [layers, rows, cols]: [usize; 3]) -> Option<(usize, [usize; 2], usize)> {
    let row = shape.cols().checked_add(cols)?;
    let layer = shape.rows().checked_add(rows)?.checked_mul(row)?;
    let origin = layers.checked_mul(layer)?.checked_add(rows * row + cols)?;
    let end = (shape.layers() - 1).checked_mul(layer)?.checked_add(shape.rows() * row)?;
    Some((origin, [layer, row], origin.checked_mul(2)?.checked_add(end)?))
}

fn hop(grid: &Grid, strides: [usize; 2], row: usize, step: Move) -> Hop {
    let (shape, [layers, rows, cols]) = (grid.shape(), grid.offset_from(row, step));
    let along = |[layer, row]: [usize; 2]| {
        (layers * layer as i64).wrapping_add(rows * row as i64).wrapping_add(cols)
    };
    let (place, index) = (along(strides), along([shape.rows() * shape.cols(), shape.cols()]));
    Hop {
        offset: place.wrapping_add(index << 32).wrapping_add(rows << 63) as u64,
        cost: step.cost(),
        sides: [place.wrapping_sub(cols) as i32, cols as i32],
        needs: grid.sides_needed(step),
    }
}

/// Writes a byte for each bit, eight at a time.
#[inline]
fn unpack(words: impl Iterator<Item = usize>, bytes: &mut [u8]) {
    const ONES: u64 = 0x0101_0101_0101_0101;
    for (word, bytes) in words.zip(bytes.chunks_mut(WORD)) {
        let spread = word.to_le_bytes().map(|eight| {
            let kept = (u64::from(eight) * ONES) & 0x8040_2010_0804_0201;
            ((kept + 0x7f * ONES) >> 7 & ONES).to_le_bytes()
        });
        bytes.copy_from_slice(&spread.as_flattened()[..bytes.len()]);
    }
}
