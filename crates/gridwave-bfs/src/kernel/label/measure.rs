//! Measures regions from their labels. The region with label `n` has index `n - 1`.

use std::ops::Range;

use gridwave_grid::raw::{WORD, memory};
use gridwave_grid::{Cell, Error, Grid, Moves};

use super::classes::{Classes, Values};
use crate::base::{Bounds, Regions};

/// Calls `visit` with the region's index, the first cell and the length of each run, in row-major
/// order. The regions therefore first appear in the order of their indices.
#[inline(always)]
fn for_each_run(regions: &Regions, mut visit: impl FnMut(usize, Cell, usize)) {
    let labels = Values { values: &regions.labels, background: Some(0) };
    let cols = regions.shape.cols();
    for (line, row) in regions.labels.chunks_exact(cols.max(1)).enumerate() {
        let first = regions.shape.cell_in_line(line, 0);
        let mut start = 0;
        for col in (0..cols).step_by(WORD) {
            let index = line * cols + col;
            let mut ends = !labels.alike(index, index + 1);
            if let Some(last) = 1_usize.checked_shl((cols - 1 - col) as u32) {
                ends = ends & (last - 1) | last;
            }
            while ends != 0 {
                let end = col + ends.trailing_zeros() as usize + 1;
                ends &= ends - 1;
                if let Some(region) = row[start].checked_sub(1) {
                    visit(region as usize, Cell { col: start, ..first }, end - start);
                }
                start = end;
            }
        }
    }
}

pub(crate) fn areas(regions: &Regions, areas: &mut Vec<usize>) {
    areas.resize(regions.count, 0);
    for_each_run(regions, |region, _, len| areas[region] += len);
}

pub(crate) fn boxes(regions: &Regions, boxes: &mut Vec<Bounds>) {
    for_each_run(regions, |region, first, len| {
        let last = Cell { col: first.col + len - 1, ..first };
        let Some(Bounds { min, max }) = boxes.get_mut(region) else {
            return boxes.push(Bounds { min: first, max: last });
        };
        *min = Cell::new_3d(min.layer, min.row.min(first.row), min.col.min(first.col));
        *max = Cell::new_3d(last.layer, max.row.max(last.row), max.col.max(last.col));
    });
}

/// The row-major index of each region's first cell.
pub(crate) fn firsts(regions: &Regions) -> Result<Vec<u32>, Error> {
    // The next region's entry is overwritten until that region appears, which saves a branch.
    let mut firsts = memory::zeroed(regions.count + 1)?;
    let mut found = 0;
    for_each_run(regions, |region, first, _| {
        firsts[found] = regions.shape.index(first) as u32;
        found += usize::from(region == found);
    });
    firsts.pop();
    Ok(firsts)
}

pub(crate) fn centroids(regions: &Regions, areas: &[usize]) -> Result<Vec<[f64; 3]>, Error> {
    // No sum passes 2^31 cells times a coordinate of 2^31.
    let mut sums = memory::zeroed::<[u64; 3]>(regions.count)?;
    for_each_run(regions, |region, first, len| {
        let len = len as u64;
        let [layers, rows, cols] = &mut sums[region];
        *layers += len * first.layer as u64;
        *rows += len * first.row as u64;
        *cols += len * first.col as u64 + len * (len - 1) / 2;
    });
    let mean = |(sums, &area): (&[u64; 3], &usize)| sums.map(|sum| sum as f64 / area as f64);
    memory::collect(sums.iter().zip(areas).map(mean))
}

/// Counts the sides of a region's cells, less two for each side that two of them share.
pub(crate) fn perimeters(regions: &Regions, areas: &[usize]) -> Result<Vec<u64>, Error> {
    let shape = regions.shape;
    if areas.is_empty() {
        return Ok(Vec::new());
    }
    let mut tiling = Grid::open(shape)?;
    if regions.is_hex {
        tiling = tiling.with_moves(Moves::HEX)?;
    }
    let tiling = tiling.with_wrap(regions.wrap)?;
    let sides = tiling.moves().as_slice();
    let mut perimeters =
        memory::collect(areas.iter().map(|&area| area as u64 * sides.len() as u64))?;
    let stretch =
        |first: Cell, cols: &Range<usize>| &regions.labels[shape.index(first)..][..cols.len()];
    for line in 0..shape.lines() {
        let first = shape.cell_in_line(line, 0);
        for &side in sides.iter().filter(|side| [side.layers(), side.rows(), side.cols()] > [0; 3])
        {
            for (cols, landing) in tiling.stretches(first, side) {
                let mut across = stretch(landing, &cols).iter();
                for run in stretch(Cell { col: cols.start, ..first }, &cols).chunk_by(u32::eq) {
                    let shared =
                        across.by_ref().take(run.len()).filter(|&&label| label == run[0]).count();
                    if let Some(region) = run[0].checked_sub(1) {
                        perimeters[region as usize] -= 2 * shared as u64;
                    }
                }
            }
        }
    }
    Ok(perimeters)
}
