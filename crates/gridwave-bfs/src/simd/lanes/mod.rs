//! A line of 16 distances in vector registers.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512;

use crate::base::Distance;

pub(crate) const LANES: usize = 16;

/// A line in memory.
pub(crate) type Line<D> = [D; LANES];

/// 16x16 distances, on cache lines of their own.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Square<D>(pub(crate) [Line<D>; LANES]);

/// Its arithmetic may wrap, so callers keep it in range in the lanes that they use.
pub(crate) trait Lanes<D>: Copy {
    fn splat(value: D) -> Self;
    fn load(line: &Line<D>) -> Self;
    fn line(self) -> Line<D>;
    fn plus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    /// Keeps the lanes of `mask`, and makes the others `far` or more.
    fn only(self, mask: u16, far: Self) -> Self;
    fn widen(bytes: &Line<u8>) -> Self;
    /// Makes the lanes that are not below `limit` unreached.
    fn kept_below(self, limit: Self) -> Self;
    /// Each lane takes the value of the one before it. The first is left with any value.
    fn shifted_on(self) -> Self;
    fn shifted_back(self) -> Self;
    /// Stops being zero if two others differ.
    fn with_changes(self, old: Self, new: Self) -> Self;
    fn is_zero(self) -> bool;
    fn transpose(from: &Square<D>, to: &mut Square<D>);
}

/// Any distances on any processor, in loops that the compiler turns into what vectors it has.
#[derive(Clone, Copy)]
pub(crate) struct Array<D>(Line<D>);

impl<D: Distance> Array<D> {
    #[inline(always)]
    fn each(mut self, other: Self, new: impl Fn(usize, D, D) -> D) -> Self {
        for lane in 0..LANES {
            self.0[lane] = new(lane, self.0[lane], other.0[lane]);
        }
        self
    }
}

impl<D: Distance> Lanes<D> for Array<D> {
    #[inline(always)]
    fn splat(value: D) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(line: &Line<D>) -> Self {
        Self(*line)
    }

    #[inline(always)]
    fn line(self) -> Line<D> {
        self.0
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.each(other, |_, a, b| a.wrapping_plus(b))
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.each(other, |_, a, b| a.wrapping_times(b))
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.each(other, |_, a, b| a.least(b))
    }

    #[inline(always)]
    fn most(self, other: Self) -> Self {
        self.each(other, |_, a, b| if b > a { b } else { a })
    }

    #[inline(always)]
    fn only(self, mask: u16, far: Self) -> Self {
        self.each(far, |lane, own, far| if u32::from(mask) & 1 << lane != 0 { own } else { far })
    }

    #[inline(always)]
    fn widen(bytes: &Line<u8>) -> Self {
        let zeros = Self::splat(D::default());
        zeros.each(zeros, |lane, _, _| u32::from(bytes[lane]).into())
    }

    #[inline(always)]
    fn kept_below(self, limit: Self) -> Self {
        self.each(limit, |_, a, b| if a < b { a } else { D::UNREACHED })
    }

    #[inline(always)]
    fn shifted_on(self) -> Self {
        self.each(self, |lane, _, _| self.0[(lane + LANES - 1) % LANES])
    }

    #[inline(always)]
    fn shifted_back(self) -> Self {
        self.each(self, |lane, _, _| self.0[(lane + 1) % LANES])
    }

    #[inline(always)]
    fn with_changes(self, old: Self, new: Self) -> Self {
        self.each(new, |lane, marks, new| {
            D::from_rank(marks.rank() | old.0[lane].rank() ^ new.rank())
        })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.iter().fold(0, |bits, value| bits | value.rank()) == 0
    }

    #[inline(always)]
    fn transpose(from: &Square<D>, to: &mut Square<D>) {
        for (place, line) in to.0.iter_mut().enumerate() {
            *line = Self(*line).each(Self(*line), |lane, _, _| from.0[lane][place]).0;
        }
    }
}
