use super::aim::Aim;
use crate::base::{Distance, Gate};
use crate::kernel::graph::{Charge, Graph};

/// What all visits of a search share.
pub(super) struct Terms<'a, D> {
    /// The length of the grid's rows.
    pub(super) stride: usize,
    pub(super) costs: Option<&'a [D]>,
    pub(super) charge: Charge,
    /// The weights of a step to the next row, to the next column, and of a diagonal.
    pub(super) weights: [D; 3],
    pub(super) has_diagonals: bool,
    /// Whether a pass can leave a straight step of its own still to take, which is not so when a
    /// diagonal and a step back never beat the one straight step.
    pub(super) must_repeat: bool,
    /// Stands for every distance from it on, and leaves room to add any step.
    pub(super) cap: D,
    /// From here on, a step may reach the cap. `None` if it is the user's, or no walk is so long.
    pub(super) brink: Option<D>,
    pub(super) gate: Gate<'a, D>,
    pub(super) aim: Option<Aim<D>>,
}

impl<'a, D: Distance> Terms<'a, D> {
    /// `latest` is the largest distance so far.
    pub(super) fn new(graph: &Graph<'a, D>, latest: f64) -> Self {
        let weight = |is_kind: fn(i64, i64) -> bool| {
            let hop =
                graph.ways.hops().iter().position(|hop| is_kind(hop.change[1], hop.change[2]));
            hop.map(|hop| graph.weights[hop])
        };
        let straight = [weight(|_, cols| cols == 0), weight(|rows, _| rows == 0)]
            .map(Option::unwrap_or_default);
        let diagonal = weight(|rows, cols| rows != 0 && cols != 0);
        let is_even = straight[0] == straight[1] && !graph.grid.features().has_step_masks;
        let below = |limit: D| D::from_real((limit.into() - graph.step_bounds.1).max(0.0));
        let longest = match graph.gate {
            Gate::NotBefore(_) => f64::INFINITY,
            _ => latest + graph.step_bounds.1 * graph.grid.shape().cell_count() as f64,
        };
        let cap = graph.max.next().least(below(D::UNREACHED));
        Self {
            stride: graph.grid.shape().cols(),
            costs: graph.costs,
            charge: graph.charge,
            weights: [straight[0], straight[1], diagonal.unwrap_or_default()],
            has_diagonals: diagonal.is_some(),
            must_repeat: diagonal.is_some_and(|diagonal| !is_even || diagonal < straight[0]),
            cap,
            brink: (cap <= graph.max && longest >= below(cap).into()).then(|| below(cap)),
            gate: graph.gate,
            aim: Aim::new(graph, straight, diagonal),
        }
    }
}
