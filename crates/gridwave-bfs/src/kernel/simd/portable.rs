//! A window as a plain array, for the compiler to vectorise with whatever every processor of the
//! target has: SSE2, NEON, or nothing.

use gridwave_grid::raw::{HALO, TILE, WINDOW};

use super::{Bits, Rows, Task, Window, bit_operators};

pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Portable>()
}

#[derive(Clone, Copy)]
struct Portable(Rows);

/// Builds a window from an expression for its `i`th row.
macro_rules! each {
    ($i:ident => $row:expr) => {{
        let mut rows = [0; WINDOW];
        for ($i, row) in rows.iter_mut().enumerate() {
            *row = $row;
        }
        Portable(rows)
    }};
}

bit_operators!(
    Portable,
    std::ops::BitAnd::bitand,
    std::ops::BitOr::bitor,
    std::ops::BitXor::bitxor
);

impl Bits for Portable {
    #[inline(always)]
    fn stripes(even: u32, odd: u32) -> Self {
        each!(i => if i % 2 == 0 { even } else { odd })
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => self.0[i] << cols)
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => self.0[i] >> cols)
    }

    #[inline(always)]
    fn down(self) -> Self {
        self.down_by(1)
    }

    #[inline(always)]
    fn up(self) -> Self {
        self.up_by(1)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, row| all | row) == 0
    }
}

impl Window for Portable {
    const VISIT_COST: usize = 30;

    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        Self(*rows)
    }

    #[inline(always)]
    fn store(self, rows: &mut Rows) {
        *rows = self.0;
    }

    #[inline(always)]
    fn store_tile(self, rows: &mut Rows) {
        rows[HALO..][..TILE].copy_from_slice(&self.0[HALO..][..TILE]);
    }

    #[inline(always)]
    fn down_from(self, above: Self) -> Self {
        let mut moved = self.down();
        moved.0[0] = above.0[WINDOW - 1];
        moved
    }

    #[inline(always)]
    fn up_from(self, below: Self) -> Self {
        let mut moved = self.up();
        moved.0[WINDOW - 1] = below.0[0];
        moved
    }

    #[inline(always)]
    fn down_by(self, rows: usize) -> Self {
        each!(i => if i < rows { 0 } else { self.0[i - rows] })
    }

    #[inline(always)]
    fn up_by(self, rows: usize) -> Self {
        each!(i => if i + rows < WINDOW { self.0[i + rows] } else { 0 })
    }
}
