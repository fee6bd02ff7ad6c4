//! The bit layout shared by grids and cell sets: each row starts on a new word, lowest bit first,
//! and the bits past a row's end are 0.

use crate::{Cell, Shape};

/// Cells per word.
pub const WORD: usize = usize::BITS as usize;

/// Words per row.
#[inline]
pub(crate) fn stride(shape: Shape) -> usize {
    shape.cols().div_ceil(WORD)
}

/// The word that holds `cell`, and its bit in that word.
#[inline]
pub(crate) fn locate(shape: Shape, cell: Cell) -> (usize, usize) {
    (shape.line(cell) * stride(shape) + cell.col / WORD, cell.col % WORD)
}

/// Appends one row's words.
#[inline]
pub(crate) fn pack_row<T>(row: &[T], is_set: &mut impl FnMut(&T) -> bool, words: &mut Vec<usize>) {
    let (whole, rest) = row.as_chunks::<WORD>();
    words.extend(whole.iter().map(|values| pack_word(values, is_set)));
    if !rest.is_empty() {
        words.push(pack_word(rest, is_set));
    }
}

/// Tests into bytes first, which the compiler vectorises, then squeezes eight bytes at a time.
#[inline(always)]
fn pack_word<T>(values: &[T], is_set: &mut impl FnMut(&T) -> bool) -> usize {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; WORD];
    for (flag, value) in flags.iter_mut().zip(values) {
        *flag = u8::from(is_set(value));
    }
    let eights = flags.as_chunks::<8>().0.iter().enumerate();
    eights.fold(0, |word, (i, eight)| {
        word | ((u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56) as usize) << (8 * i)
    })
}

/// The cells whose bits are set, in row-major order.
pub(crate) fn cells(shape: Shape, words: &[usize]) -> impl Iterator<Item = Cell> {
    words.chunks(stride(shape).max(1)).enumerate().flat_map(move |(line, words)| {
        let first = shape.cell_in_line(line, 0);
        words.iter().enumerate().flat_map(move |(i, &word)| {
            ones(word).map(move |bit| Cell { col: i * WORD + bit, ..first })
        })
    })
}

/// The bits of a word that are set, lowest first.
#[inline]
pub(crate) fn ones(word: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// Sets to 1 the flags whose bits are set, eight at a time.
#[inline]
pub(crate) fn unpack_word(word: usize, flags: &mut [u8]) {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let (eights, rest) = flags.as_chunks_mut::<8>();
    for (eight, byte) in eights.iter_mut().zip(word.to_le_bytes()) {
        // Each byte keeps its own bit, which the sum then carries to its top.
        let own = (u64::from(byte) * ONES) & 0x8040_2010_0804_0201;
        *eight = (u64::from_le_bytes(*eight) | (own + 0x7f * ONES) >> 7 & ONES).to_le_bytes();
    }
    for (bit, flag) in (8 * eights.len()..).zip(rest) {
        *flag |= (word >> bit & 1) as u8;
    }
}
