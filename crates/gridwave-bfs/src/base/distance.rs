use bytemuck::Pod;
use gridwave_grid::UNREACHED;
use gridwave_grid::raw::memory;

/// The whole distances of a grid, or the real ones of a surface. Only real ones with floors are
/// ever negative.
pub(crate) trait Distance: Pod + PartialOrd + Default + From<u32> + Into<f64> {
    const UNREACHED: Self;
    const IS_REAL: bool;

    /// Makes every value unreached.
    fn clear(values: &mut [Self]);
    /// Rounds down, and saturates.
    fn from_real(real: f64) -> Self;
    /// Adds `weight` times `cost`, and saturates.
    fn plus(self, weight: Self, cost: Self) -> Self;
    fn wrapping_plus(self, other: Self) -> Self;
    fn wrapping_times(self, other: Self) -> Self;
    /// The next larger distance.
    fn next(self) -> Self;
    /// A number that sorts as the distances do.
    fn rank(self) -> u64;
    fn from_rank(rank: u64) -> Self;
    /// A shorter number that never sorts otherwise, though it may tie.
    fn key(self) -> u32;

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

impl Distance for u32 {
    const UNREACHED: Self = UNREACHED;
    const IS_REAL: bool = false;

    #[inline]
    fn clear(values: &mut [Self]) {
        memory::set_all_bits(values);
    }

    #[inline(always)]
    fn from_rank(rank: u64) -> Self {
        rank as Self
    }

    #[inline(always)]
    fn wrapping_plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn wrapping_times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    #[inline(always)]
    fn from_real(real: f64) -> Self {
        real as Self
    }

    #[inline(always)]
    fn plus(self, weight: Self, cost: Self) -> Self {
        (u64::from(self) + u64::from(weight) * u64::from(cost)).min(UNREACHED.into()) as Self
    }

    #[inline(always)]
    fn next(self) -> Self {
        self.saturating_add(1)
    }

    #[inline(always)]
    fn rank(self) -> u64 {
        self.into()
    }

    #[inline(always)]
    fn key(self) -> u32 {
        self
    }
}

impl Distance for f64 {
    const UNREACHED: Self = Self::INFINITY;
    const IS_REAL: bool = true;

    #[inline]
    fn clear(values: &mut [Self]) {
        values.fill(Self::INFINITY);
    }

    #[inline(always)]
    fn from_rank(rank: u64) -> Self {
        Self::from_bits(rank)
    }

    #[inline(always)]
    fn wrapping_plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn wrapping_times(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn from_real(real: f64) -> Self {
        real
    }

    #[inline(always)]
    fn plus(self, weight: Self, cost: Self) -> Self {
        self + weight * cost
    }

    #[inline(always)]
    fn next(self) -> Self {
        self.next_up()
    }

    #[inline(always)]
    fn rank(self) -> u64 {
        self.to_bits()
    }

    #[inline(always)]
    fn key(self) -> u32 {
        (self.to_bits() >> 32) as u32
    }
}
