//! From planes of bits to distances.

use std::array::from_fn;

use gridwave_grid::raw::WORD;
use gridwave_grid::{Cell, Shape};

use super::{Planes, Volume};
use crate::base::Output;
use crate::layout::bricks::{Bricks, SIDE};
use crate::simd::{Task, Vector};

/// Writes `base` plus its level for each cell in the planes, and empties them.
pub(super) struct Decode<'a, 'c> {
    pub(super) volume: &'a mut Volume,
    pub(super) bricks: &'a Bricks,
    pub(super) shape: Shape,
    pub(super) output: &'a mut Output<'c>,
    pub(super) base: u32,
}

impl Task for Decode<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { volume, bricks, shape, output, base } = self;
        output.touch_all();
        for (touched, undecoded) in volume.touched.iter_mut().zip(&volume.undecoded) {
            *touched |= undecoded;
        }
        for layer in (0..shape.layers()).step_by(SIDE) {
            for row in (0..shape.rows()).step_by(SIDE) {
                // A whole row of bricks at once, so that the output is written in long runs.
                let place = |col| bricks.place(Cell::new_3d(layer, row, col));
                let is_undecoded = |&col: &usize| {
                    volume.undecoded[place(col) / WORD] >> (place(col) % WORD) & 1 != 0
                };
                let mut cols = (0..shape.cols()).step_by(SIDE).filter(is_undecoded);
                let Some(first) = cols.next() else { continue };
                let last = cols.next_back().unwrap_or(first);
                let row_of_bytes = &mut volume.bytes[..=(last - first) / SIDE];
                for (bytes, planes) in row_of_bytes
                    .iter_mut()
                    .zip(volume.planes[place(first)..].iter_mut().step_by(bricks.col_step))
                {
                    *bytes = to_rows(std::mem::take(planes));
                }
                decode(row_of_bytes, shape, Cell::new_3d(layer, row, first), base, output.values);
            }
        }
        volume.undecoded.fill(0);
    }
}

/// Swaps bits between the planes until each holds whole bytes: those of one row in every layer.
#[inline(always)]
fn to_rows(mut planes: Planes) -> Planes {
    for (gap, mask) in [(4, 0x0f), (2, 0x33), (1, 0x55)] {
        let mask = u64::from_ne_bytes([mask; 8]);
        for low in 0..8 {
            if low & gap == 0 {
                let (a, b) = (planes[low].0, planes[low + gap].0);
                planes[low].0 = from_fn(|z| a[z] & mask | b[z] << gap & !mask);
                planes[low + gap].0 = from_fn(|z| a[z] >> gap & mask | b[z] & !mask);
            }
        }
    }
    planes
}

/// Writes a row of bricks, of which the first begins at `corner`.
#[inline(always)]
fn decode(bricks: &[Planes], shape: Shape, corner: Cell, base: u32, values: &mut [u32]) {
    let new =
        |value: u32, level: u8| if level == 0 { value } else { base.wrapping_add(level.into()) };
    let len = (bricks.len() * SIDE).min(shape.cols() - corner.col);
    for z in 0..SIDE.min(shape.layers() - corner.layer) {
        for y in 0..SIDE.min(shape.rows() - corner.row) {
            let first = shape.index(Cell::new_3d(corner.layer + z, corner.row + y, corner.col));
            let (eights, rest) = values[first..][..len].as_chunks_mut::<SIDE>();
            let levels = |brick: usize| bricks[brick][y].0[z].to_le_bytes();
            for (brick, values) in eights.iter_mut().enumerate() {
                let levels = levels(brick);
                *values = from_fn(|x| new(values[x], levels[x]));
            }
            for (value, level) in rest.iter_mut().zip(levels(bricks.len() - 1)) {
                *value = new(*value, level);
            }
        }
    }
}
