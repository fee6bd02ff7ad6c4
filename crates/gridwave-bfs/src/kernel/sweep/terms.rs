//! What all visits of a search share, and the choice of lane.

use gridwave_grid::{Corners, Error};

use super::Setting;
use super::heuristic::{self, Heuristic};
use super::steps::Form;
use crate::base::{Distance, Gate};
use crate::kernel::graph::{Charge, Graph};
use crate::layout::Prepared;
use crate::layout::tiles::{TILE, TileCosts, TileMasks, Tiling};
use crate::simd::{Backend, Lane};

/// A bucket of the open list spans about so many of the cheapest steps. Wider ones would take
/// tiles out of order, and narrower ones would mostly be empty.
const BUCKET: f64 = 8.0;

/// A base is a multiple of this part of its lane's range, so that few differences of two occur.
pub(super) const PARTS: u32 = 8;

/// The type of a lane, as a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "_force"), allow(unreachable_pub))]
pub enum Width {
    /// 8 bits.
    #[default]
    U8,
    /// 16 bits.
    U16,
    /// 32 bits.
    U32,
    /// A real number.
    F64,
}

impl Width {
    pub(super) fn bytes(self) -> usize {
        1 << self as usize
    }

    /// [`Lane::repeated`], for a lane with these bits.
    pub(super) fn repeated(self, bits: u64) -> u64 {
        bits.wrapping_mul(
            [0x0101_0101_0101_0101, 0x1_0001_0001_0001, 0x1_0000_0001, 1][self as usize],
        )
    }

    /// [`Lane::FULL`], for whole numbers.
    pub(super) fn full(self) -> u32 {
        match self {
            Self::U8 => u8::FULL.into(),
            Self::U16 => u16::FULL.into(),
            Self::U32 | Self::F64 => u32::FULL,
        }
    }
}

/// The narrowest lane that holds the graph's steps, if any does. The moves are planar.
#[inline]
pub(crate) fn narrowest_lane<D: Distance>(graph: &Graph<'_, D>) -> Option<Width> {
    if D::IS_REAL {
        return Some(Width::F64);
    }
    let Scale { dearest, margin, bucket } = Scale::of(graph);
    // A floor lifts a cell by any amount at once, so the lane must hold the whole search.
    let reach = if matches!(graph.gate, Gate::NotBefore(_)) { graph.max.into() } else { 0.0 };
    [Width::U8, Width::U16, Width::U32].into_iter().find(|lane| {
        let range = f64::from(lane.full()) + 1.0;
        let holds_tile = |cost: f64| cost * TILE as f64 <= range;
        // A tile that comes back for what it could not hold must get a higher base.
        let holds_rise = margin + bucket + dearest < range / 2.0;
        holds_tile(dearest) && holds_tile(graph.most_cost) && holds_rise && reach < range / 2.0
    })
}

/// The sizes that follow from the costs of a graph's moves.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) dearest: f64,
    /// How far a base lies below what is due.
    pub(super) margin: f64,
    /// The widest that a bucket may be.
    pub(super) bucket: f64,
}

impl Scale {
    #[inline]
    fn of<D: Distance>(graph: &Graph<'_, D>) -> Self {
        let ([down, across], diagonal) = graph.planar_weights();
        let (low, high) = if down < across { (down, across) } else { (across, down) };
        let diagonal = diagonal.unwrap_or(down);
        let cheapest = if graph.is_irregular {
            graph.step_bounds.0
        } else {
            low.least(diagonal).into() * graph.least_cost
        };
        let dearest = if high < diagonal { diagonal } else { high }.into() * graph.most_cost;
        let finest = if D::IS_REAL { f64::MIN_POSITIVE } else { 1.0 };
        // The open list rounds its width down to a power of two.
        let bucket = f64::from_bits((BUCKET * cheapest).clamp(finest, 1e300).to_bits() >> 52 << 52);
        Self { dearest, margin: dearest + heuristic::slack(graph), bucket }
    }
}

/// These were measured against the queue that would take over.
#[inline]
fn pass_cost<D: Distance>(graph: &Graph<'_, D>, setting: Setting) -> usize {
    let has_unit_queue = !D::IS_REAL && graph.grid.has_unit_steps();
    let cost = if has_unit_queue { [5, 8, 16, 0] } else { [3, 4, 5, 7] }[setting.lane as usize];
    // A heuristic spares the sweep many cells that the queue would take.
    let share = if heuristic::is_used(graph) { 3 } else { 2 };
    (cost * (1 + setting.backend.registers() as usize)).div_ceil(share)
}

pub(super) struct Terms<'a, D> {
    pub(super) graph: &'a Graph<'a, D>,
    pub(super) backend: Backend,
    pub(super) lane: Width,
    pub(super) tiling: Tiling,
    pub(super) masks: &'a TileMasks,
    /// The graph's costs, if it has any and each fits a byte.
    pub(super) byte_costs: Option<&'a TileCosts>,
    /// The weights of a step to the next row, to the next column, and of a diagonal.
    pub(super) weights: [D; 3],
    /// The same, in lanes that fill a word.
    pub(super) repeated_weights: [u64; 3],
    /// No diagonal costs less.
    pub(super) least_diagonal: D,
    pub(super) form: Form,
    /// The passes in a row that must change nothing. After a diagonal, a pass may leave a straight
    /// step of its own axis still to take. That cannot help if one straight step is as good as both.
    pub(super) quiet_passes: u16,
    /// In the same way, the largest lane that is not nearly full.
    pub(super) repeated_limit: u64,
    /// What a pass takes, in the unit of a [`Budget`](crate::base::Budget). The rest of a visit takes four.
    pub(super) pass_cost: usize,
    pub(super) scale: Scale,
    pub(super) heuristic: Option<Heuristic>,
}

impl<'a, D: Distance> Terms<'a, D> {
    pub(super) fn new(graph: &'a Graph<'a, D>, setting: Setting) -> Result<Self, Error> {
        let grid = graph.grid;
        let ([down, across], diagonal) = graph.planar_weights();
        let is_even = down == across && !grid.features().has_step_masks;
        let has_byte_costs =
            !D::IS_REAL && graph.costs.is_some() && graph.most_cost <= u8::MAX.into();
        let masks = grid.tile_masks(graph.is_backward)?;
        let charge = if graph.costs.is_some() { graph.charge } else { Charge::Entered };
        let has_masks = masks.kinds() > 0;
        let corners = grid.moves().corners().filter(|_| !has_masks).unwrap_or(Corners::Any);
        let form = Form {
            corners: diagonal.and(Some(corners)),
            has_lengths: diagonal.is_some_and(|weight| weight != down || weight != across),
            has_masks,
            charge,
        };
        let (weights, scale) = ([down, across, diagonal.unwrap_or_default()], Scale::of(graph));
        let limit = (setting.lane.full() - 1).saturating_sub(scale.dearest as u32);
        Ok(Self {
            graph,
            backend: setting.backend,
            lane: setting.lane,
            tiling: Tiling::new(grid.shape()),
            masks,
            byte_costs: has_byte_costs.then(|| grid.tile_costs()).transpose()?,
            weights,
            repeated_weights: weights.map(|weight| setting.lane.repeated(weight.rank())),
            least_diagonal: D::from_real(weights[2].into() * graph.least_cost),
            form,
            quiet_passes: 2 - u16::from(diagonal.is_none_or(|weight| is_even && weight >= down)),
            repeated_limit: setting.lane.repeated(limit.into()),
            pass_cost: pass_cost(graph, setting),
            scale,
            heuristic: Heuristic::new(graph),
        })
    }

    /// The highest base for distances that are `due`. No lane above it passes the largest distance.
    #[inline(always)]
    pub(super) fn base_for(&self, due: f64) -> u32 {
        let full = self.lane.full();
        let base = ((due - self.scale.margin) as i64).clamp(0, (!full).into()) as u32;
        if D::IS_REAL { 0 } else { base & !(full / PARTS) }
    }
}
