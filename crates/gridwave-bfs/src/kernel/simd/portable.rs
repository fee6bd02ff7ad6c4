//! A window as a plain array, for the compiler to vectorise with whatever every processor of the
//! target has: SSE2, NEON, or nothing.

use gridwave_grid::raw::{HALO, TILE, WINDOW};

use super::{Rows, Task, Window, bit_operators};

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

impl Window for Portable {
    #[inline(always)]
    fn splat(row: u32) -> Self {
        Self([row; WINDOW])
    }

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
    fn and_not(self, other: Self) -> Self {
        each!(i => self.0[i] & !other.0[i])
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
        each!(i => if i == 0 { 0 } else { self.0[i - 1] })
    }

    #[inline(always)]
    fn up(self) -> Self {
        each!(i => if i + 1 == WINDOW { 0 } else { self.0[i + 1] })
    }

    #[inline(always)]
    fn rows_with(self, cols: u32) -> u32 {
        let mut rows = 0;
        for (i, row) in self.0.iter().enumerate() {
            rows |= u32::from(row & cols != 0) << i;
        }
        rows
    }

    #[inline(always)]
    fn any(self, cols: u32) -> bool {
        self.0.iter().fold(0, |all, row| all | row) & cols != 0
    }
}
