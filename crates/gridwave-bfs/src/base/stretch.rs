//! A map is compared with itself at some offset, a stretch of cells at a time.

use super::Distance;

/// The cells of a stretch stay in cache from one pass to the next.
pub(crate) const STRETCH: usize = 256;

/// As many values from `start` on as `padded` is long. Outside the grid, they may be anything.
#[inline(always)]
pub(crate) fn stretch_at<'a, D: Distance>(
    values: &'a [D],
    start: usize,
    padded: &'a mut [D],
) -> &'a [D] {
    #[inline(never)]
    fn pad<D: Distance>(values: &[D], start: usize, padded: &mut [D]) {
        let skipped = start.cast_signed().min(0).unsigned_abs().min(padded.len());
        let inside = values.get(start.wrapping_add(skipped)..).unwrap_or_default();
        padded[skipped..].iter_mut().zip(inside).for_each(|(own, &value)| *own = value);
    }
    let len = padded.len();
    values.get(start..).and_then(|rest| rest.get(..len)).unwrap_or_else(|| {
        pad(values, start, padded);
        padded
    })
}
