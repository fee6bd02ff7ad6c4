//! Which source each cell's distance comes from.

use gridwave_grid::raw::memory;
use gridwave_grid::{Error, UNREACHED};

use crate::base::{Cancellation, Distance, STRETCH, Source, stretch_at};
use crate::kernel::edges::Edges;
use crate::kernel::graph::Charge;
use crate::layout::successors::Fan;
use crate::simd::{Backend, Task, Vector};

/// The working memory for sharing out a map.
#[derive(Default)]
pub(crate) struct Claims {
    /// For each cell, the offsets of its steps that lie on shortest paths.
    tight: Vec<u8>,
    levels: [Vec<u32>; 2],
}

impl Claims {
    /// Each source in turn takes the cells that its shortest paths lead to.
    pub(crate) fn run<D: Distance>(
        &mut self,
        backend: Backend,
        edges: &Edges<'_, D>,
        sources: &[Source<D>],
        values: &[D],
        owners: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let Self { tight, levels: [level, next] } = self;
        let (successors, fans) = (edges.successors, edges.successors.fans());
        let has_masks = fans.len() <= 2 && successors.linked().is_none() && edges.has_plain_costs();
        if has_masks {
            memory::grow(tight, values.len(), 0)?;
            backend.run(FindTight { edges, values, tight });
        }
        owners.clear();
        memory::resize(owners, values.len(), UNREACHED)?;
        let (owners, mut cancellation) = (&mut owners[..], Cancellation::default());
        memory::grow(level, 1, 0)?;
        for (number, source) in (0..).zip(sources) {
            let first = edges.graph.grid.shape().index(source.cell);
            let mut len = usize::from(values[first] == source.start);
            level[0] = first as u32;
            while len > 0 {
                cancellation.check(len)?;
                memory::grow(next, 8 * len, 0)?;
                for &cell in &level[..std::mem::take(&mut len)] {
                    let from = cell as usize;
                    if owners[from] != UNREACHED {
                        continue;
                    }
                    owners[from] = number;
                    if !has_masks {
                        len = ask_edges(edges, values, owners, from, next, len)?;
                        continue;
                    }
                    for (fans, mask) in fans.iter().zip([tight[from] % 16, tight[from] / 16]) {
                        let Fan { deltas, len: count, .. } = fans[usize::from(mask)];
                        next[len..len + 4]
                            .copy_from_slice(&deltas.map(|delta| cell.wrapping_add(delta)));
                        len += usize::from(count);
                    }
                }
                std::mem::swap(level, next);
            }
        }
        Ok(())
    }
}

/// Lists the ends of a cell's tight steps after the first `len` of `next`, and returns where they end.
#[inline(never)]
fn ask_edges<D: Distance>(
    edges: &Edges<'_, D>,
    values: &[D],
    owners: &[u32],
    from: usize,
    next: &mut Vec<u32>,
    mut len: usize,
) -> Result<usize, Error> {
    let mut result = Ok(());
    let is_wanted = |to: usize| (owners[to] == UNREACHED) & (values[to] >= values[from]);
    edges.for_some_steps(from, values[from], is_wanted, |to, offer| {
        if offer == values[to] && offer < D::UNREACHED && result.is_ok() {
            result = memory::grow(next, len + 1, 0).map(|()| next[len] = to as u32);
            len += 1;
        }
    });
    result.map(|()| len)
}

/// Compares each stretch of cells with the one at each offset, which the compiler does with vectors.
struct FindTight<'a, D> {
    edges: &'a Edges<'a, D>,
    values: &'a [D],
    tight: &'a mut [u8],
}

impl<D: Distance> Task for FindTight<'_, D> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { edges, values, tight } = self;
        let (graph, ones) = (&edges.graph, [D::from(1); STRETCH]);
        let [for_values, for_costs] = &mut [[D::default(); STRETCH]; 2];
        for (first, here) in (0..).step_by(STRETCH).zip(values.chunks(STRETCH)) {
            let len = here.len();
            let left = &graph.costs.map_or(&ones[..], |costs| &costs[first..])[..len];
            let masks = &mut [0_u32; STRETCH][..len];
            for (bit, offset) in edges.successors.offsets().iter().enumerate() {
                let (start, weight) = (first.wrapping_add_signed(offset.delta), edges.weights[bit]);
                let there = &stretch_at(values, start, &mut for_values[..len])[..len];
                let entered = &graph
                    .costs
                    .filter(|_| graph.charge != Charge::Left)
                    .map_or(left, |costs| stretch_at(costs, start, &mut for_costs[..len]))[..len];
                for i in 0..len {
                    let pays_left = D::IS_REAL && graph.charge == Charge::Both;
                    let halfway = if pays_left {
                        here[i].wrapping_plus(weight.wrapping_times(left[i]))
                    } else {
                        here[i]
                    };
                    let offer = halfway.wrapping_plus(weight.wrapping_times(entered[i]));
                    // A whole offer may have wrapped round.
                    let is_tight = (offer == there[i])
                        & (offer < D::UNREACHED)
                        & (D::IS_REAL | (offer >= here[i]));
                    masks[i] |= u32::from(is_tight) << bit;
                }
            }
            let legal = &edges.successors.bytes(0)[first..];
            for ((tight, &mask), legal) in tight[first..].iter_mut().zip(&*masks).zip(legal) {
                *tight = mask as u8 & legal;
            }
        }
    }
}

/// Takes apart distances that carry their source's number in the lowest bits. Gives the largest
/// value that there was.
pub(crate) struct Split<'a> {
    pub(crate) bits: u32,
    pub(crate) values: &'a mut [u32],
    /// Empty, with room for a number for each value.
    pub(crate) owners: &'a mut Vec<u32>,
}

impl Task for Split<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Vector>(self) -> u32 {
        let mut most = 0;
        let mut stretch = [0; 1024];
        for values in self.values.chunks_mut(stretch.len()) {
            for (value, owner) in values.iter_mut().zip(&mut stretch) {
                let unreached = if *value == UNREACHED { UNREACHED } else { 0 };
                most = most.max(*value ^ unreached);
                *owner = *value & ((1 << self.bits) - 1) | unreached;
                *value = *value >> self.bits | unreached;
            }
            self.owners.extend_from_slice(&stretch[..values.len()]);
        }
        most
    }
}
