//! Between a folded tile and row-major values.

use crate::base::Distance;
use crate::layout::tiles::{TILE, Tiling};
use crate::simd::{Lane, Lines, Square, Vector};

/// Reads a tile. Outside the grid, the lanes are full.
#[cfg_attr(optimised, inline(always))]
pub(super) fn load<V: Vector, L: Lane>(
    tiling: Tiling,
    values: &[L::Distance],
    tile: usize,
    base: u32,
    square: &mut Square<V, L>,
) {
    let place = Place::new(tiling, tile);
    let padded;
    let (values, stride) = if place.is_whole() {
        (&values[place.first..], place.stride)
    } else {
        padded = place.padded(values);
        (padded.as_flattened(), TILE)
    };
    let row = |row: usize| values[row * stride..].first_chunk().expect("the tile is whole");
    for (pair, lines) in square.iter_mut().enumerate() {
        *lines = Lines::narrow([row(pair), row(TILE - 1 - pair)], base);
    }
}

/// Lowers the values to those of a tile's lanes that are less than `cap`.
#[cfg_attr(optimised, inline(always))]
pub(super) fn merge<V: Vector, L: Lane>(
    tiling: Tiling,
    values: &mut [L::Distance],
    tile: usize,
    (base, cap): (u32, L),
    square: &Square<V, L>,
) {
    let place = Place::new(tiling, tile);
    let mut padded = (!place.is_whole()).then(|| place.padded(values));
    let (rows, stride) = match &mut padded {
        None => (&mut values[place.first..], place.stride),
        Some(padded) => (padded.as_flattened_mut(), TILE),
    };
    let (upper, lower) = rows.split_at_mut(8 * stride);
    for (pair, &lines) in square.iter().enumerate() {
        let first = upper[pair * stride..].first_chunk_mut().expect("the tile is whole");
        let second = lower[(7 - pair) * stride..].first_chunk_mut().expect("the tile is whole");
        lines.filled(lines.at_least(Lines::splat(cap))).merge([first, second], base);
    }
    if let Some(padded) = &padded {
        place.put(padded, values);
    }
}

/// Reads the lines just outside a tile: the rows, and the columns. No step leads outside the grid,
/// so any value may stand in there.
#[inline(always)]
pub(super) fn load_beyond<V: Vector, L: Lane>(
    tiling: Tiling,
    values: &[L::Distance],
    tile: usize,
) -> [Lines<V, L>; 2] {
    let [above, below, left, right] = &Place::new(tiling, tile).beyond(values);
    [Lines::narrow([above, below], 0), Lines::narrow([left, right], 0)]
}

/// Where a tile lies among row-major values.
#[derive(Clone, Copy)]
struct Place {
    first: usize,
    stride: usize,
    /// The part that is inside the grid.
    rows: usize,
    cols: usize,
}

impl Place {
    #[inline(always)]
    fn new(tiling: Tiling, tile: usize) -> Self {
        let corner = tiling.corner_of(tile);
        let ((rows, cols), stride) = (tiling.size_at(corner), tiling.shape.cols());
        Self { first: corner.row * stride + corner.col, stride, rows, cols }
    }

    #[inline(always)]
    fn is_whole(self) -> bool {
        self.rows.min(self.cols) == TILE
    }

    #[inline(never)]
    fn padded<D: Distance>(self, values: &[D]) -> [[D; TILE]; TILE] {
        let mut padded = [[D::UNREACHED; TILE]; TILE];
        for (line, row) in
            padded[..self.rows].iter_mut().zip(values[self.first..].chunks(self.stride))
        {
            line[..self.cols].copy_from_slice(&row[..self.cols]);
        }
        padded
    }

    #[inline(never)]
    fn put<D: Distance>(self, padded: &[[D; TILE]; TILE], values: &mut [D]) {
        for (line, row) in
            padded[..self.rows].iter().zip(values[self.first..].chunks_mut(self.stride))
        {
            row[..self.cols].copy_from_slice(&line[..self.cols]);
        }
    }

    #[inline(never)]
    fn beyond<D: Distance>(self, values: &[D]) -> [[D; TILE]; 4] {
        let Self { first, stride, .. } = self;
        let mut lines = [[D::UNREACHED; TILE]; 4];
        for (line, start) in
            lines.iter_mut().zip([first.wrapping_sub(stride), first + TILE * stride])
        {
            let row = values.get(start..).unwrap_or_default();
            match row.first_chunk() {
                Some(whole) => *line = *whole,
                None => line[..row.len()].copy_from_slice(row),
            }
        }
        let at = |index: usize| values[index.min(values.len() - 1)];
        let [.., left, right] = &mut lines;
        for (row, (left, right)) in left.iter_mut().zip(right).enumerate() {
            *left = at((first + row * stride).wrapping_sub(1));
            *right = at(first + row * stride + TILE);
        }
        lines
    }
}
