//! The distance to the goals from every cell and state: Dijkstra's search against the steps.
//!
//! A rule leads to one state, but many states may lead to the same one. So the table of rules is
//! first turned round.

use std::collections::BTreeMap;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Grid, UNREACHED};

use crate::base::{Cancellation, Ruled, Rules};

/// For each entry of a table of rules, the states that lead to it, and what the step adds.
struct Inverse {
    moves: usize,
    kinds: usize,
    /// Where each entry's list begins.
    firsts: Vec<u32>,
    lists: Vec<(u32, u32)>,
}

impl Inverse {
    fn new(rules: &Rules) -> Result<Self, Error> {
        let (moves, kinds) = (rules.move_count().unwrap_or(1), rules.kind_count());
        let entries = rules.state_count() * moves * kinds;
        let steps = (0..entries).filter_map(|entry| {
            let (state, rest) = (entry / (moves * kinds), entry % (moves * kinds));
            let outcome = rules.row(state, rest / kinds)[rest % kinds];
            let turned = || outcome.after as usize * moves * kinds + rest;
            outcome.is_allowed().then(|| (turned(), (state as u32, outcome.cost)))
        });
        // A counting sort, which fills each list from its end.
        let mut firsts = memory::zeroed::<u32>(entries + 1)?;
        steps.clone().for_each(|(entry, _)| firsts[entry] += 1);
        (1..=entries).for_each(|entry| firsts[entry] += firsts[entry - 1]);
        let mut lists = memory::filled(firsts[entries] as usize, (0, 0))?;
        for (entry, step) in steps {
            firsts[entry] -= 1;
            lists[firsts[entry] as usize] = step;
        }
        Ok(Self { moves, kinds, firsts, lists })
    }

    #[inline]
    fn before(&self, after: usize, number: usize, kind: usize) -> &[(u32, u32)] {
        let entry = (after * self.moves + number.min(self.moves - 1)) * self.kinds + kind;
        &self.lists[self.firsts[entry] as usize..self.firsts[entry + 1] as usize]
    }
}

/// A row-major map for each state. The goals must be open, and cells times states within the limit.
pub(crate) fn distances_to(
    grid: &Grid,
    ruled: Ruled<'_>,
    goals: &[Cell],
) -> Result<Vec<u32>, Error> {
    let (shape, states) = (grid.shape(), ruled.rules.state_count());
    let (cells, inverse) = (shape.cell_count(), Inverse::new(ruled.rules)?);
    let mut distances = memory::filled(states * cells, UNREACHED)?;
    let mut first = Vec::new();
    for state in (0..states).filter(|&state| ruled.may_end_in(state)) {
        for goal in goals.iter().map(|&goal| shape.index(goal)) {
            distances[state * cells + goal] = 0;
            memory::push(&mut first, (state as u32, goal as u32))?;
        }
    }

    let (mut buckets, mut cancellation) =
        (BTreeMap::from([(0_u64, first)]), Cancellation::default());
    while let Some((distance, bucket)) = buckets.pop_first() {
        for (after, to) in bucket.into_iter().map(|(state, cell)| (state as usize, cell as usize)) {
            match distances[after * cells + to] {
                UNREACHED => return Err(Error::Overflow),
                known if u64::from(known) < distance => continue,
                _ => cancellation.check(8)?,
            }
            for step in grid.steps_into(shape.cell(to)) {
                let from = shape.index(step.cell);
                for &(state, added) in inverse.before(after, step.number, ruled.kind(to)) {
                    let offer = step.cost.saturating_add(distance + u64::from(added));
                    let known = &mut distances[state as usize * cells + from];
                    // A distance that does not fit is queued too: it is an error unless it is beaten.
                    if (offer < u64::from(*known) || *known == UNREACHED)
                        && clears_corner(grid, ruled, step.cell, step.number, state as usize)
                    {
                        *known = offer.try_into().unwrap_or(UNREACHED);
                        memory::push(buckets.entry(offer).or_default(), (state, from as u32))?;
                    }
                }
            }
        }
    }
    Ok(distances)
}

/// Whether a step that the grid allows also gets past the cells that the rules shut.
#[inline]
fn clears_corner(grid: &Grid, ruled: Ruled<'_>, from: Cell, number: usize, state: usize) -> bool {
    ruled.shut.zip(grid.moves().as_slice().get(number)).is_none_or(|(shut, &step)| {
        let shut = &shut[state * ruled.rules.kind_count()..];
        grid.clears_corner(from, step, &|side| shut[ruled.kind(grid.shape().index(side))])
    })
}
