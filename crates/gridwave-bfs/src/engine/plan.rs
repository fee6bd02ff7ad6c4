//! The choice of kernel: the first, in order of speed, that can do the job and pays. If it may give
//! up, the next such kernel is its fallback.

use gridwave_grid::raw::{Family, Features};
use gridwave_grid::{Corners, Error, Grid, Move, Wrap};

use crate::base::{Budget, Distance, Gate, Lengths, Query, Ruled, Source, Targets};
use crate::kernel::graph::Graph;
use crate::kernel::jump::MAX_SIDE;
use crate::kernel::layers::states::DEAREST;
use crate::kernel::sweep::{Width, narrowest_lane};

/// Whoever runs one of the kernels in `layers` asks this too, so that the compiler can drop them.
pub(super) const HAS_LAYERS: bool = cfg!(feature = "layers");

/// A search loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "_force"), allow(unreachable_pub))]
pub enum Kernel {
    /// Regions, from runs of bits.
    Label,
    /// One path, by jump point search.
    Jump,
    /// Flood fill, on tiles of bits.
    Fill,
    /// Distances with any costs, on tiles of vectors.
    Sweep,
    /// Distances in a volume, on bricks of bits.
    Volume,
    /// The search among moving obstacles, on rows of bits.
    Time,
    /// The search under a table of rules, on tiles of bits for each state.
    States,
    /// A queue for unit steps.
    UnitQueue,
    /// A queue for any costs.
    BucketQueue,
    /// A queue over cells and states.
    StateQueue,
    /// The queue that defines every result.
    Reference,
}

impl Kernel {
    /// The fastest first.
    pub(crate) const ALL: [Self; 11] = [
        Self::Label,
        Self::Jump,
        Self::Fill,
        Self::Sweep,
        Self::Volume,
        Self::Time,
        Self::States,
        Self::UnitQueue,
        Self::BucketQueue,
        Self::StateQueue,
        Self::Reference,
    ];

    /// Whether it is slow on some maps, which it only finds out as it runs.
    fn may_give_up(self, facts: Facts) -> bool {
        // A queue prices irregular steps one at a time, which is slower than any sweep.
        matches!(self, Self::Jump | Self::Sweep | Self::Volume | Self::Time | Self::States)
            && !facts.is_irregular
    }
}

/// What is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    /// Distances, up to the nearest goal if there are goals.
    Map,
    /// Any shortest path to a goal.
    Path,
    /// The cells that can be reached.
    Fill,
    Regions,
    /// A search among moving obstacles.
    Timed,
    /// A search under a table of rules.
    Ruled {
        /// Whether every step costs from 1 to [`DEAREST`].
        has_small_costs: bool,
        /// Whether a queue would come to a cell in only a few of many states.
        has_many_needless_states: bool,
        /// Whether some cells shut corners as walls do.
        has_shut_corners: bool,
    },
}

impl Job {
    pub(crate) fn ruled(grid: &Grid, ruled: Ruled<'_>) -> Self {
        let (cheapest, dearest) = grid.step_cost_bounds();
        Self::Ruled {
            has_small_costs: cheapest > 0
                && dearest.saturating_add(ruled.dearest.into()) <= DEAREST.into(),
            has_many_needless_states: ruled.is_lower_better && ruled.rules.state_count() > 24,
            has_shut_corners: ruled.shut.is_some(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Goals {
    None,
    Listed(usize),
    Border,
    Matching,
}

/// All that the choice depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    job: Job,
    grid: Features,
    /// Whether distances are whole, and have no tags.
    is_plain: bool,
    is_irregular: bool,
    is_any_angle: bool,
    /// Whether every step costs 1, and all sources have one start value that is far from an overflow.
    goes_by_levels: bool,
    /// The narrowest that the sweep can use, if the moves are such as it takes.
    lane: Option<Width>,
    /// Whether it is a path whose moves cost what [`Lengths`] asks.
    has_lengths: bool,
    sources: usize,
    goals: Goals,
    has_deadlines: bool,
    has_floors: bool,
    portals: usize,
    /// Whether the vector code is compiled to be fast. Tests count as so, since they assert what ran.
    pub(super) is_optimised: bool,
}

impl Facts {
    #[inline(always)]
    pub(crate) fn new<D: Distance>(job: Job, graph: &Graph<'_, D>, sources: &[Source<D>]) -> Self {
        let grid = graph.grid;
        let untagged = |value: D| value.rank() >> graph.tag_bits;
        let starts_together = sources.first().is_some_and(|first| {
            first.start <= graph.max
                && first.start.rank() <= 1 << 30
                && sources.iter().all(|source| untagged(source.start) == untagged(first.start))
        });
        let family = grid.moves().family();
        let is_swept = (is_planar(family) || D::IS_REAL && family == Family::Sixteen)
            && has_even_moves(grid)
            && !(D::IS_REAL && graph.gates_passed_cells);
        Self {
            job,
            grid: grid.features(),
            is_plain: !D::IS_REAL && graph.tag_bits == 0,
            is_irregular: graph.is_irregular,
            is_any_angle: graph.is_any_angle(),
            goes_by_levels: !D::IS_REAL && grid.has_unit_steps() && starts_together,
            lane: if is_swept { narrowest_lane(graph) } else { None },
            has_lengths: job == Job::Path && Lengths::of(grid.moves()).is_some(),
            sources: sources.len(),
            goals: match graph.goals {
                Targets::None => Goals::None,
                Targets::Listed(cells) => Goals::Listed(cells.len()),
                Targets::Border(_) => Goals::Border,
                Targets::Matching(_) => Goals::Matching,
            },
            has_deadlines: matches!(graph.gate, Gate::Before(_)),
            has_floors: matches!(graph.gate, Gate::NotBefore(_)),
            portals: grid.portals().len(),
            is_optimised: cfg!(any(optimised, feature = "_force")),
        }
    }

    pub(crate) fn of_query(job: Job, query: Query<'_>) -> Self {
        Self::new(job, &Graph::new(query), query.sources)
    }

    /// Whether `kernel` gives the right answer.
    #[inline(always)]
    fn allow(self, kernel: Kernel) -> bool {
        // With no `..`, a new feature does not compile until each kernel is allowed or refused.
        let Self {
            job,
            grid,
            is_plain,
            is_irregular: _,
            is_any_angle,
            goes_by_levels,
            lane,
            has_lengths,
            sources: _,
            goals,
            has_deadlines,
            has_floors,
            portals: _,
            is_optimised: _,
        } = self;
        let Features {
            shape,
            family,
            wrap,
            has_move_costs: _,
            has_cell_costs,
            has_step_masks,
            has_one_way_steps: _,
            has_portals,
        } = grid;
        let has_moves_alone = !has_step_masks && !has_portals;
        let is_bounded = wrap == Wrap::None;
        let has_gates = has_deadlines || has_floors;
        let is_for_distances = matches!(job, Job::Map | Job::Path);
        let is_for_cells = is_for_distances || job == Job::Fill;
        match kernel {
            Kernel::Volume | Kernel::Time | Kernel::States if !HAS_LAYERS => false,
            Kernel::Label => {
                let is_solid =
                    matches!(family, Family::Six | Family::Eighteen(_) | Family::TwentySix(_));
                job == Job::Regions && !has_step_masks && (is_planar(family) || is_solid)
            }
            Kernel::Jump => {
                has_lengths
                    && !has_cell_costs
                    && has_moves_alone
                    && is_bounded
                    && !has_gates
                    && matches!(goals, Goals::Listed(_))
                    && shape.rows().max(shape.cols()) <= MAX_SIDE
            }
            Kernel::Fill => job == Job::Fill && is_planar(family) && !has_gates,
            Kernel::Sweep => is_for_distances && lane.is_some() && goals != Goals::Matching,
            Kernel::Volume => {
                let cuts_corners = matches!(
                    family,
                    Family::Six | Family::Eighteen(Corners::Any) | Family::TwentySix(Corners::Any)
                );
                is_for_cells
                    && is_plain
                    && cuts_corners
                    && matches!(goals, Goals::None | Goals::Listed(..=64))
                    && goes_by_levels
                    && has_moves_alone
                    && !has_gates
            }
            Kernel::Time => job == Job::Timed,
            Kernel::States => {
                matches!(job, Job::Ruled { has_small_costs: true, has_shut_corners: false, .. })
                    && matches!(goals, Goals::Listed(_))
                    && is_planar(family)
                    && is_bounded
                    && !(has_cell_costs || has_portals)
            }
            Kernel::UnitQueue => is_for_cells && goes_by_levels && !has_floors,
            Kernel::BucketQueue => is_for_distances && !is_any_angle,
            Kernel::StateQueue => matches!(job, Job::Timed | Job::Ruled { .. }),
            Kernel::Reference => is_plain && (is_for_cells || job == Job::Regions),
        }
    }

    /// Whether `kernel` is likely to beat those after it.
    #[inline(always)]
    fn favour(self, kernel: Kernel) -> bool {
        let Features { shape, wrap, .. } = self.grid;
        let side = shape.rows().min(shape.cols());
        match kernel {
            // It searches once for each cell at the end that has fewer, from all those at the other.
            Kernel::Jump => {
                let Goals::Listed(goals) = self.goals else { return false };
                goals.min(self.sources) <= 8 && goals.max(self.sources) <= 256
            }
            Kernel::Sweep if self.is_any_angle => true,
            Kernel::Fill | Kernel::Sweep => {
                let links = self.portals
                    + usize::from(wrap.joins_rows()) * 2 * shape.cols()
                    + usize::from(wrap.joins_cols()) * 2 * shape.rows();
                // Unoptimised vector code is slower than a queue. So is a tile that is mostly
                // padding, or one with many links, which are taken one at a time.
                self.is_optimised && side >= 4 && links <= shape.cell_count() / 16
            }
            Kernel::Volume => side.min(shape.layers()) >= 4,
            Kernel::States => {
                matches!(self.job, Job::Ruled { has_many_needless_states: false, .. }) && side >= 8
            }
            _ => true,
        }
    }
}

#[inline(always)]
fn is_planar(family: Family) -> bool {
    matches!(family, Family::Four | Family::Eight(_) | Family::Hex)
}

/// Whether all straight moves cost the same, and all diagonals.
#[inline(always)]
fn has_even_moves(grid: &Grid) -> bool {
    let moves = grid.moves();
    let is_like_first = |step: &Move| {
        let first = if moves.is_hex() || !step.is_diagonal() { 0 } else { 4 };
        moves.as_slice().get(first).is_some_and(|first| first.cost() == step.cost())
    };
    moves.has_unit_costs() || moves.as_slice().iter().all(is_like_first)
}

/// How far the plan is left to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "_force"), allow(dead_code))]
pub(crate) enum Choice {
    #[default]
    Auto,
    /// This kernel, with no fallback, wherever it can do the job.
    Prefer(Kernel),
    /// This kernel, or an error.
    Force(Kernel),
}

#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) kernel: Kernel,
    pub(crate) fallback: Option<Kernel>,
    /// For the sweep.
    pub(crate) lane: Width,
}

impl Plan {
    pub(crate) fn budget(self) -> Budget {
        if self.fallback.is_some() { Budget::LIMITED } else { Budget::UNLIMITED }
    }
}

#[inline(always)]
pub(crate) fn plan(facts: Facts, choice: Choice) -> Result<Plan, Error> {
    let lane = facts.lane.unwrap_or_default();
    match choice {
        Choice::Prefer(kernel) | Choice::Force(kernel) if facts.allow(kernel) => {
            Ok(Plan { kernel, fallback: None, lane })
        }
        Choice::Force(_) => Err(Error::unsupported("the forced kernel cannot run this query")),
        _ => {
            let mut fitting = 0_u32;
            for kernel in Kernel::ALL {
                fitting |= u32::from(facts.allow(kernel) && facts.favour(kernel)) << kernel as u32;
            }
            let mut best = crate::base::ones(fitting).map(|place| Kernel::ALL[place]);
            let kernel = best.next().ok_or(Error::unsupported("no kernel can run this query"))?;
            Ok(Plan { kernel, fallback: best.next().filter(|_| kernel.may_give_up(facts)), lane })
        }
    }
}
