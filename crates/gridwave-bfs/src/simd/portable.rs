//! A window as eight vectors of 4 rows, in whatever every processor of the target has: SSE2, NEON,
//! WebAssembly's vectors, or plain words.

use super::native::Native;
use super::{Bits, Block, PLANES, Patch, Rows, Task, Window, bit_operators, paint, quarter};
use crate::simd::{HALO, TILE};

/// Like the other back ends, it is compiled once for a task, however many callers that has.
#[inline(never)]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    task.run::<Portable>()
}

#[derive(Clone, Copy)]
struct Portable([Native; 8]);

/// Builds a window from an expression for its `i`th vector.
macro_rules! each {
    ($i:ident => $vector:expr) => {
        each!($i => $vector; 0 1 2 3 4 5 6 7)
    };
    ($i:ident => $vector:expr; $($index:literal)*) => {
        Portable([$({ let $i: usize = $index; $vector }),*])
    };
}

bit_operators!(impl[] Portable, Native::and, Native::or, Native::xor);

/// Four of the rows of `low` and then `high`, from `FIRST` on.
#[inline(always)]
fn rows_from<const FIRST: usize>(low: Native, high: Native) -> Native {
    let [_, b, c, d] = low.words();
    let [e, f, g, _] = high.words();
    Native::from_words(match FIRST {
        1 => [b, c, d, e],
        2 => [c, d, e, f],
        _ => [d, e, f, g],
    })
}

impl Bits for Portable {
    #[inline(always)]
    fn stripes(even: u32, odd: u32) -> Self {
        Self([Native::from_words([even, odd, even, odd]); 8])
    }

    #[inline(always)]
    fn right(self, cols: u32) -> Self {
        each!(i => self.0[i].shl_32(cols))
    }

    #[inline(always)]
    fn left(self, cols: u32) -> Self {
        each!(i => self.0[i].shr_32(cols))
    }

    #[inline(always)]
    fn down(self) -> Self {
        self.down_from(Self::splat(0))
    }

    #[inline(always)]
    fn up(self) -> Self {
        self.up_from(Self::splat(0))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        let [a, b, c, d, e, f, g, h] = self.0;
        a.or(b).or(c.or(d)).or(e.or(f).or(g.or(h))).is_zero()
    }
}

impl Block for Portable {
    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        Self(bytemuck::must_cast(*rows))
    }

    #[inline(always)]
    fn store(self, rows: &mut Rows) {
        *rows = bytemuck::must_cast(self.0);
    }
}

impl Window for Portable {
    type Whole = super::lanes::Array<u32>;
    type Real = super::lanes::Array<f64>;
    type Quarter = quarter::portable::Portable;

    /// SSE2's is measured. NEON's is estimated: it needs half the instructions.
    const VISIT_COST: usize = if cfg!(target_arch = "aarch64") { 22 } else { 44 };

    #[inline(always)]
    fn store_tile(self, rows: &mut Rows) {
        rows[HALO..][..TILE].copy_from_slice(&self.rows()[HALO..][..TILE]);
    }

    #[inline(always)]
    fn occupied_rows(self) -> u32 {
        self.rows().iter().rev().fold(0, |rows, &row| rows << 1 | u32::from(row != 0))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        each!(i => self.0[i].add_32(other.0[i]))
    }

    #[inline(always)]
    fn down_from(self, above: Self) -> Self {
        let [a, b, c, d, e, f, g, _] = self.0;
        let higher = [above.0[7], a, b, c, d, e, f, g];
        each!(i => rows_from::<3>(higher[i], self.0[i]))
    }

    #[inline(always)]
    fn up_from(self, below: Self) -> Self {
        let [_, b, c, d, e, f, g, h] = self.0;
        let lower = [b, c, d, e, f, g, h, below.0[0]];
        each!(i => rows_from::<1>(self.0[i], lower[i]))
    }

    #[inline(always)]
    fn down_by<const ROWS: usize>(self) -> Self {
        let [a, b, c, d, e, f, g, _] = self.0;
        let z = Native::from_words([0; 4]);
        let higher = [z, a, b, c, d, e, f, g];
        match ROWS {
            1 => self.down(),
            2 => each!(i => rows_from::<2>(higher[i], self.0[i])),
            4 => Self(higher),
            8 => Self([z, z, a, b, c, d, e, f]),
            _ => Self([z, z, z, z, a, b, c, d]),
        }
    }

    #[inline(always)]
    fn up_by<const ROWS: usize>(self) -> Self {
        let [_, b, c, d, e, f, g, h] = self.0;
        let z = Native::from_words([0; 4]);
        let lower = [b, c, d, e, f, g, h, z];
        match ROWS {
            1 => self.up(),
            2 => each!(i => rows_from::<2>(self.0[i], lower[i])),
            4 => Self(lower),
            8 => Self([c, d, e, f, g, h, z, z]),
            _ => Self([e, f, g, h, z, z, z, z]),
        }
    }

    #[inline(never)]
    fn paint<const COLS: usize>(planes: &[Self; PLANES], cells: Self, patch: Patch<'_>) {
        let [a, b, c, d, e, f] = planes;
        let planes_of = |i: usize| {
            let skipped = cells.0[i].xor(Native::from_words([!0; 4]));
            [a.0[i], b.0[i], c.0[i], d.0[i], e.0[i], f.0[i], skipped, skipped]
        };
        paint::by_transposing::<COLS>(planes_of, patch);
    }
}
