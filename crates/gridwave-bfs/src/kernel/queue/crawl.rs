//! Levels of one or two cells, as in a long corridor. There a processor predicts the branches, and
//! the work between two levels would outweigh that on their cells.

use crate::layout::ways::Ways;

/// The most cells in such a level.
const NARROW: usize = 2;
/// The most levels in one crawl, so that a search can still be stopped.
const LONGEST: u32 = 1 << 12;

/// The level at which a crawl has ended. Its values are written.
pub(super) struct Reach {
    cells: [u32; 8 * NARROW],
    len: usize,
    pub(super) distance: u32,
}

impl Reach {
    pub(super) fn cells(&self) -> &[u32] {
        &self.cells[..self.len]
    }
}

/// Goes on from `level` while the levels are narrow, and shows `enter` each new cell. Gives `None`
/// if this one is not, or if the grid has more steps than eight hops.
#[inline(always)]
pub(super) fn crawl(
    ways: &Ways,
    values: &mut [u32],
    (level, distance): (&[u32], u32),
    max: u32,
    enter: impl FnMut(usize),
) -> Option<Reach> {
    if level.len() > NARROW || ways.hops().len() > 8 || ways.linked().is_some() {
        return None;
    }
    let mut reach = Reach { cells: [0; _], len: level.len(), distance };
    for (cell, &index) in reach.cells.iter_mut().zip(level) {
        *cell = index;
        values[index as usize] = distance;
    }
    let last = max.min(distance.saturating_add(LONGEST));
    if ways.hops().len() <= 4 {
        follow::<4>(ways, values, &mut reach, last, enter);
    } else {
        follow::<8>(ways, values, &mut reach, last, enter);
    }
    Some(reach)
}

#[inline(never)]
fn follow<const HOPS: usize>(
    ways: &Ways,
    values: &mut [u32],
    reach: &mut Reach,
    last: u32,
    mut enter: impl FnMut(usize),
) {
    let mut offsets = [0; HOPS];
    offsets.iter_mut().zip(ways.hops()).for_each(|(offset, hop)| *offset = hop.offset);
    let masks = ways.bytes(0);
    let Reach { mut cells, mut len, mut distance } = *reach;
    // The latest two cells stay in registers, so that no level waits for memory.
    let mut latest = [cells[0] as usize, cells[1] as usize];
    while (1..=NARROW).contains(&len) && distance < last {
        distance += 1;
        for from in latest.into_iter().take(std::mem::take(&mut len)) {
            let mask = masks[from];
            for (hop, offset) in offsets.into_iter().enumerate() {
                let to = from.wrapping_add_signed(offset);
                if mask >> hop & 1 != 0 && distance < values[to] {
                    values[to] = distance;
                    enter(to);
                    latest = [to, latest[0]];
                    cells[len] = to as u32;
                    len += 1;
                }
            }
        }
    }
    *reach = Reach { cells, len, distance };
}
