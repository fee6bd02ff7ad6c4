//! A square of 16x16 lanes in vectors.
//!
//! The square is *folded*: each vector holds part of a line in one half, and the same part of the
//! line as far from the other side in the other. So one instruction works on both sides at once.
//!
//! ```text
//!   pair 0:   line 0 | line 15
//!   pair 1:   line 1 | line 14
//!    ...
//!   pair 7:   line 7 | line 8
//! ```

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::{Half, Lane, Vector};

/// A pair of lines of 16 lanes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Lines<V: Vector, L: Lane>(L::Vectors<V>);

// SAFETY: it is nothing but its vectors, which are `Pod`.
unsafe impl<V: Vector, L: Lane> Zeroable for Lines<V, L> {}
// SAFETY: as above.
unsafe impl<V: Vector, L: Lane> Pod for Lines<V, L> {}

pub(crate) type Square<V, L> = [Lines<V, L>; 8];

/// Builds lines from an expression for their `i`th vector. A loop here would be copied into each
/// caller before it is unrolled, which takes long to compile.
macro_rules! each {
    ($i:ident => $vector:expr) => {
        Lines::<V, L>(L::vectors(
            #[inline(always)]
            |#[allow(unused_variables)] $i: usize| $vector,
        ))
    };
}

/// Repeats a block for each `i` below `len`, which is a constant of at most 8. A loop that is not
/// unrolled keeps its vectors in memory, and the compiler for WebAssembly leaves many so.
macro_rules! unrolled {
    ($i:ident in ..$len:expr, $body:block) => {
        unrolled!($i, $len, $body, 0 1 2 3 4 5 6 7)
    };
    ($i:ident, $len:expr, $body:block, $($place:literal)*) => {$(
        if const { $place < $len } {
            let $i: usize = $place;
            $body
        }
    )*};
}

pub(crate) use unrolled;

/// Defines methods that combine two pairs of lines, lane by lane.
macro_rules! operations {
    ($($name:ident: $operation:path,)*) => {$(
        #[inline(always)]
        pub(crate) fn $name(self, other: Self) -> Self {
            each!(i => $operation(self.nth(i), other.nth(i)))
        }
    )*};
}

impl<V: Vector, L: Lane> Lines<V, L> {
    operations! {
        add: L::add,
        sub: L::sub,
        min: L::min,
        equal: L::equal,
        and: V::and,
        or: V::or,
        xor: V::xor,
        and_not: V::and_not,
    }

    #[inline(always)]
    fn nth(&self, place: usize) -> V {
        L::nth(&self.0, place)
    }

    #[inline(always)]
    pub(crate) fn splat(lane: L) -> Self {
        Self::repeating(V::splat(lane.repeated()))
    }

    #[inline(always)]
    pub(crate) fn repeating(vector: V) -> Self {
        each!(i => vector)
    }

    #[inline(always)]
    fn new([first, second]: [&[Half]; 2]) -> Self {
        each!(i => V::from_halves(&first[i], &second[i]))
    }

    /// [`Lane::narrow`] for two lines of distances. No lane above the base passes the largest distance.
    #[inline(always)]
    pub(crate) fn narrow([first, second]: [&[L::Distance; 16]; 2], base: u32) -> Self {
        let halves = [cast_slice(first), cast_slice(second)];
        if size_of::<L>() == 8 {
            return Self::new(halves);
        }
        let mut wide = Lines::<V, u32>::new(halves).0;
        let (base, full) = (V::splat(base.repeated()), V::splat(full::<L>().repeated()));
        for wide in &mut wide {
            *wide = wide.sub_32(wide.min_unsigned_32(base)).min_unsigned_32(full);
        }
        let [a, b, c, d] = wide;
        match size_of::<L>() {
            1 => Self::repeating(a.pack_32(b).pack_16(c.pack_32(d))),
            2 => each!(i => wide[2 * i].pack_32(wide[2 * i + 1])),
            _ => each!(i => wide[i]),
        }
    }

    /// Lowers two lines of distances to these.
    #[inline(always)]
    pub(crate) fn merge(self, [first, second]: [&mut [L::Distance; 16]; 2], base: u32) {
        let (first, second): (&mut [Half], &mut [Half]) =
            (cast_slice_mut(first), cast_slice_mut(second));
        let (base, full) = (V::splat(base.repeated()), V::splat(full::<L>().repeated()));
        unrolled!(i in ..size_of::<L::Distance>(), {
            let old = V::from_halves(&first[i], &second[i]);
            let wide = match size_of::<L>() {
                1 => u16::zip(u8::zip(self.nth(0), V::zeroed())[i / 2 % 2], V::zeroed())[i % 2],
                2 => u16::zip(self.nth(i / 2), V::zeroed())[i % 2],
                _ => self.nth(i),
            };
            let new = match size_of::<L>() {
                8 => old.min_64(wide),
                _ => old.min_unsigned_32(wide.add_32(base).or(wide.eq_32(full))),
            };
            (first[i], second[i]) = (new.half::<0>(), new.half::<1>());
        });
    }

    /// Widens each byte to a lane, by repeating it.
    #[inline(always)]
    pub(crate) fn from_bytes(bytes: V) -> Self {
        let mut lines = Self::repeating(bytes);
        let mut len = 1;
        while len < size_of::<L>() {
            for i in (0..len).rev() {
                [lines.0[2 * i], lines.0[2 * i + 1]] = u8::zip(lines.0[i], lines.0[i]);
            }
            len *= 2;
        }
        lines
    }

    /// Sets all bits of each byte that has none of those of `bits`.
    #[inline(always)]
    pub(crate) fn lacks(self, bits: V) -> Self {
        each!(i => self.nth(i).and(bits).eq_8(V::zeroed()))
    }

    /// Line `OWN` of this pair, and line `OTHER` of the other.
    #[inline(always)]
    pub(crate) fn join<const OWN: usize, const OTHER: usize>(self, other: Self) -> Self {
        each!(i => self.nth(i).join::<OWN, OTHER>(other.nth(i)))
    }

    /// Moves every lane one place up its line. [`Lane::FULL`] comes in.
    #[inline(always)]
    pub(crate) fn shifted_up(self) -> Self {
        let full = V::splat(L::FULL.repeated());
        each!(i => L::shift_up(if i == 0 { full } else { self.nth(i - 1) }, self.nth(i)))
    }

    #[inline(always)]
    pub(crate) fn least_beside(self) -> Self {
        self.shifted_up().min(self.shifted_down())
    }

    #[inline(always)]
    pub(crate) fn shifted_down(self) -> Self {
        let (full, last) = (V::splat(L::FULL.repeated()), size_of::<L>() - 1);
        each!(i => L::shift_down(self.nth(i), if i == last { full } else { self.nth(i + 1) }))
    }

    /// Makes [`Lane::FULL`] of the lanes that are set in `mask`.
    #[inline(always)]
    pub(crate) fn filled(self, mask: Self) -> Self {
        match size_of::<L>() {
            1 | 2 => self.or(mask),
            4 => self.or(mask).and(Self::splat(L::FULL)),
            _ => self.and_not(mask).or(Self::splat(L::FULL).and(mask)),
        }
    }

    /// Multiplies real lanes by a weight.
    #[inline(always)]
    pub(crate) fn scaled(self, weight: V) -> Self {
        each!(i => self.nth(i).mul_64(weight))
    }

    /// Multiplies by a weight, and makes full the lanes that are set in `mask`. In those, the
    /// factor may be anything. In the others, the product fits.
    #[inline(always)]
    pub(crate) fn times(self, weight: V, mask: Self) -> Self {
        let product = each!(i => match size_of::<L>() {
            // No back end multiplies bytes, but two that do not overflow are one wider lane.
            1 => self.nth(i).and_not(mask.nth(i)).mul_16(weight.and(V::splat(0xff_u16.repeated()))),
            2 => self.nth(i).mul_16(weight),
            4 => self.nth(i).mul_32(weight),
            _ => self.nth(i).mul_64(weight),
        });
        product.filled(mask)
    }

    /// [`Lane::FULL`] in the lanes that are set in `mask`, and 0 in the others.
    #[inline(always)]
    pub(crate) fn full_where(mask: Self) -> Self {
        mask.and(Self::splat(L::FULL))
    }

    /// Puts a lane out of range where `walls` is full. Its other lanes are 0.
    #[inline(always)]
    pub(crate) fn blocked(self, walls: Self) -> Self {
        if size_of::<L>() == 8 { self.add(walls) } else { self.or(walls) }
    }

    /// Sets the lanes that are at least as large as the other's.
    #[inline(always)]
    pub(crate) fn at_least(self, other: Self) -> Self {
        self.min(other).equal(other)
    }

    /// Folds the vectors into one.
    #[inline(always)]
    pub(crate) fn fold(self, combine: impl Fn(V, V) -> V) -> V {
        L::fold(self.0, combine)
    }

    /// The least lane of the first line of both pairs, and then of the second.
    #[inline(always)]
    pub(crate) fn least_of_each(self, other: Self) -> [L; 4] {
        let (own, other) = (self.fold(L::min), other.fold(L::min));
        let mut least = L::min(own.zip_low_64(other), own.zip_high_64(other));
        if size_of::<L>() <= 4 {
            least = L::min(least, least.slide::<4, 12>(V::zeroed()));
        }
        if size_of::<L>() <= 2 {
            least = L::min(least, least.slide::<2, 14>(V::zeroed()));
        }
        if size_of::<L>() <= 1 {
            least = L::min(least, least.slide::<1, 15>(V::zeroed()));
        }
        let words: [u64; 4] = bytemuck::must_cast(least);
        let (lanes, step): (&[L], _) = (cast_slice(&words), 8 / size_of::<L>());
        [lanes[0], lanes[step], lanes[2 * step], lanes[3 * step]]
    }
}

impl<V: Vector> Lines<V, u8> {
    #[inline(always)]
    pub(crate) fn of_halves(first: &Half, second: &Half) -> Self {
        Self([V::from_halves(first, second)])
    }

    /// The same numbers, in whole lanes of any width.
    #[inline(always)]
    pub(crate) fn widened<L: Lane>(self) -> Lines<V, L> {
        let ones = u64::MAX / (u64::MAX >> (64 - 8 * size_of::<L>()));
        Lines::from_bytes(self.0[0]).and(Lines::repeating(V::splat(0xff * ones)))
    }
}

/// [`Lane::FULL`] in 32 bits.
const fn full<L: Lane>() -> u32 {
    if size_of::<L>() < 4 { (1 << (8 * size_of::<L>())) - 1 } else { u32::FULL }
}

/// Swaps the rows and the columns of a square.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn transpose<V: Vector, L: Lane>(from: &Square<V, L>, to: &mut Square<V, L>) {
    let vectors = size_of::<L>();
    if vectors == 1 {
        // Each vector of the block holds half of two columns.
        let block = transpose_block::<V, L>(from, 0, 0);
        unrolled!(i in ..4, {
            let upper = block[i].join::<0, 0>(block[7 - i]);
            let lower = block[i].join::<1, 1>(block[7 - i]);
            let (even, odd) = (upper.zip_low_64(lower), upper.zip_high_64(lower));
            to[2 * i % 8].0[0] = even.join::<0, 1>(odd);
            to[(2 * i + 1) % 8].0[0] = odd.join::<0, 1>(even);
        });
        return;
    }
    let side = side::<L>();
    for down in 0..vectors / 2 {
        for across in 0..vectors / 2 {
            let left = transpose_block::<V, L>(from, down * side, across);
            let right = transpose_block::<V, L>(from, down * side, vectors - 1 - across);
            unrolled!(i in ..self::side::<L>(), {
                let pair = &mut to[across * side + i].0;
                pair[down] = left[i].join::<0, 0>(right[side - 1 - i]);
                pair[vectors / 2 + down] = left[i].join::<1, 1>(right[side - 1 - i]);
            });
        }
    }
}

/// The rows of a block that is transposed at once.
const fn side<L>() -> usize {
    if size_of::<L>() == 1 { 8 } else { 16 / size_of::<L>() }
}

/// Transposes one vector of some rows from `first` on, and in the other half of those 8 rows lower.
#[inline(always)]
fn transpose_block<V: Vector, L: Lane>(from: &Square<V, L>, first: usize, vector: usize) -> [V; 8] {
    let mut block = [V::zeroed(); 8];
    unrolled!(i in ..side::<L>(), {
        block[i] = from[first + i].0[vector].join::<0, 1>(from[7 - first - i].0[vector]);
    });
    // Each perfect shuffle moves one bit of a lane's row into its column.
    unrolled!(_round in ..side::<L>().ilog2(), {
        block = shuffle::<V, L>(block);
    });
    block
}

#[inline(always)]
fn shuffle<V: Vector, L: Lane>(block: [V; 8]) -> [V; 8] {
    let mut pairs = [[V::zeroed(); 2]; 4];
    unrolled!(i in ..side::<L>() / 2, {
        pairs[i % 4] = L::zip(block[i], block[(i + side::<L>() / 2) % 8]);
    });
    bytemuck::must_cast(pairs)
}
