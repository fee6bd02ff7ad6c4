//! The choice of kernel: the first, in order of speed, that can do the job and pays.

use gridwave_grid::raw::{Family, Features};
use gridwave_grid::{Corners, Error, Grid, Move, Wrap};

use crate::base::{Gate, Lengths, Query, Ruled, Targets};
use crate::kernel::jump::MAX_SIDE;
use crate::kernel::layers::states::DEAREST;
use crate::kernel::queue::breaks::MOST_STATES;
use crate::layout::panes::PANE;
use crate::layout::strips::HALO;

/// A search loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "_force"), allow(unreachable_pub))]
pub enum Kernel {
    /// Regions from runs of bits.
    Runs,
    /// One path, from the end of one wall to the next.
    Jump,
    /// Breadth-first search on tiles of bits.
    Wave,
    /// Distances with any costs, on panes of vectors.
    Sweep,
    /// Distances in a volume, on bricks of bits.
    Bricks,
    /// The search among moving obstacles, on rows of bits.
    Ticks,
    /// The search under a table of rules, on tiles of bits for each state.
    Tiles,
    /// A queue for unit steps.
    Flat,
    /// A queue for small costs and four moves.
    Dial,
    /// A queue for any costs.
    Buckets,
    /// A queue for a distance through a few walls.
    Breaks,
    /// A queue over cells and states.
    States,
    /// The queue that defines every result.
    Plain,
}

impl Kernel {
    /// The fastest first.
    pub(crate) const ALL: &[Self] = &[
        Self::Runs,
        Self::Jump,
        Self::Wave,
        Self::Sweep,
        Self::Bricks,
        Self::Ticks,
        Self::Tiles,
        Self::Flat,
        Self::Dial,
        Self::Buckets,
        Self::Breaks,
        Self::States,
        Self::Plain,
    ];
}

/// What is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    /// Distances, up to the nearest goal if there are goals.
    Map,
    /// The same, with each source's number in the distances' lowest bits.
    Nearest,
    /// Real distances.
    Surface,
    /// Any shortest path to a goal.
    Path,
    /// The cells that can be reached.
    Fill,
    /// A way out ahead of a hazard that starts and moves as the walker does.
    Escape,
    Regions,
    /// A table's row.
    Survey,
    /// A search among moving obstacles.
    Timed,
    /// A search under a table of rules.
    Ruled {
        /// Whether every step costs from 1 to [`DEAREST`].
        has_small_costs: bool,
        /// Whether a queue would come to a cell in only a few of many states.
        has_many_needless_states: bool,
        /// Whether it asks for a distance alone, with a budget of walls that fits a byte.
        is_count_of_walls: bool,
        /// Whether some cells shut corners as walls do.
        has_shut_corners: bool,
    },
}

impl Job {
    pub(crate) fn ruled(grid: &Grid, ruled: Ruled<'_>, keeps_route: bool) -> Self {
        let (cheapest, dearest) = grid.step_cost_bounds();
        Self::Ruled {
            has_small_costs: cheapest > 0
                && dearest.saturating_add(ruled.dearest.into()) <= DEAREST.into(),
            has_many_needless_states: ruled.is_lower_better && ruled.rules.state_count() > 24,
            is_count_of_walls: !keeps_route
                && ruled.goal_states.is_none()
                && ruled.rules.state_count() <= MOST_STATES
                && ruled.rules.count_walls(),
            has_shut_corners: ruled.shut.is_some(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goals {
    None,
    Listed(usize),
    Matching,
}

/// All that the choice depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    job: Job,
    grid: Features,
    /// Whether all sources have one start value, far from an overflow.
    starts_together: bool,
    /// Whether all straight moves cost the same, and all diagonals.
    has_even_moves: bool,
    /// Portals count too.
    has_unit_steps: bool,
    /// Whether all moves cost the same, and the cells from 1 to 255.
    has_byte_costs: bool,
    is_limited: bool,
    /// Whether it is a path whose moves cost what [`Lengths`] asks.
    has_lengths: bool,
    sources: usize,
    goals: Goals,
    has_deadlines: bool,
    has_floors: bool,
    portals: usize,
    /// Whether it is a surface on which a portal's cost is not its distance.
    has_scaled_portals: bool,
    /// Whether the vector code is compiled to be fast. Tests count as so, since they assert what ran.
    pub(super) is_optimised: bool,
}

impl Facts {
    #[inline(always)]
    pub(crate) fn new(job: Job, query: Query<'_>) -> Self {
        let Query { grid, sources, max: _, is_limited, is_backward: _, goals, gate } = query;
        Self {
            job,
            grid: grid.features(),
            starts_together: query.starts_together(),
            has_even_moves: has_even_moves(grid),
            has_unit_steps: grid.has_unit_steps(),
            has_byte_costs: has_byte_costs(grid),
            is_limited,
            has_lengths: job == Job::Path && Lengths::of(grid.moves()).is_some(),
            sources: sources.len(),
            goals: match goals {
                Targets::None => Goals::None,
                Targets::Listed(cells) => Goals::Listed(cells.len()),
                Targets::Matching(_) => Goals::Matching,
            },
            has_deadlines: matches!(gate, Gate::Before(_)),
            has_floors: matches!(gate, Gate::NotBefore(_)),
            portals: grid.portals().len(),
            has_scaled_portals: job == Job::Surface
                && grid.unit() > 1
                && !grid.portals().is_empty(),
            is_optimised: cfg!(any(optimised, feature = "_force")),
        }
    }

    /// For a job that has no sources yet.
    pub(crate) fn of_grid(job: Job, grid: &Grid) -> Result<Self, Error> {
        Ok(Self { starts_together: true, ..Self::new(job, Query::new(grid, &[], None)?) })
    }

    /// Whether `kernel` gives the right answer.
    #[inline(always)]
    pub(super) fn allow(self, kernel: Kernel) -> bool {
        // With no `..`, a new feature does not compile until each kernel is allowed or refused.
        let Self {
            job,
            grid,
            starts_together,
            has_even_moves,
            has_unit_steps,
            has_byte_costs,
            is_limited: _,
            has_lengths,
            sources: _,
            goals,
            has_deadlines,
            has_floors,
            portals: _,
            has_scaled_portals,
            is_optimised: _,
        } = self;
        let Features {
            shape,
            family,
            wrap,
            has_move_costs: _,
            has_cell_costs,
            has_step_masks,
            has_one_way_steps,
            has_portals,
        } = grid;
        let has_moves_alone = !has_step_masks && !has_portals;

        let is_planar = matches!(family, Family::Four | Family::Eight(_) | Family::Hex);
        let is_bounded = wrap == Wrap::None;
        let has_gates = has_deadlines || has_floors;
        let is_queue_job = matches!(job, Job::Map | Job::Path | Job::Fill | Job::Escape);
        let is_weighted_job =
            is_queue_job && job != Job::Fill || matches!(job, Job::Nearest | Job::Surface);
        match kernel {
            Kernel::Runs => {
                let is_solid =
                    matches!(family, Family::Six | Family::Eighteen(_) | Family::TwentySix(_));
                job == Job::Regions && !has_step_masks && (is_planar || is_solid)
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
            Kernel::Wave => {
                let is_level = has_unit_steps && starts_together && !has_gates;
                // A route is read back from distances modulo 4, by the moves.
                let has_routes = is_level && !has_one_way_steps && !has_portals;
                let can_do = match job {
                    Job::Fill => !has_gates,
                    Job::Map => is_level && goals == Goals::None,
                    Job::Path => has_routes && matches!(goals, Goals::Listed(_)),
                    Job::Escape | Job::Survey => has_routes && is_bounded,
                    Job::Nearest | Job::Surface | Job::Regions | Job::Timed | Job::Ruled { .. } => {
                        false
                    }
                };
                can_do && is_planar
            }
            Kernel::Bricks => {
                matches!(job, Job::Map | Job::Path | Job::Fill)
                    && matches!(
                        family,
                        Family::Six
                            | Family::Eighteen(Corners::Any)
                            | Family::TwentySix(Corners::Any)
                    )
                    && matches!(goals, Goals::None | Goals::Listed(..=64))
                    && has_unit_steps
                    && starts_together
                    && has_moves_alone
                    && !has_gates
            }
            Kernel::Ticks => job == Job::Timed,
            Kernel::Tiles => {
                matches!(job, Job::Ruled { has_small_costs: true, has_shut_corners: false, .. })
                    && matches!(goals, Goals::Listed(_))
                    && is_planar
                    && is_bounded
                    && !(has_cell_costs || has_portals)
            }
            Kernel::Sweep => {
                is_weighted_job
                    && is_planar
                    && has_even_moves
                    && !has_scaled_portals
                    && goals != Goals::Matching
                    && shape.rows().min(shape.cols()) >= PANE
            }
            Kernel::Flat => is_queue_job && has_unit_steps && starts_together && !has_floors,
            Kernel::Dial => {
                let is_whole_map = job == Job::Map && goals == Goals::None && !has_gates;
                let is_plain = family == Family::Four && has_moves_alone && is_bounded;
                // Its places have 32 bits, and there may be three for each cell.
                let fits = !shape.is_3d() && shape.cell_count() < 1 << 30;
                is_whole_map && is_plain && fits && has_byte_costs && starts_together
            }
            Kernel::Buckets => is_weighted_job,
            Kernel::Breaks => {
                matches!(job, Job::Ruled { is_count_of_walls: true, has_shut_corners: false, .. })
                    && goals == Goals::Listed(1)
                    && matches!(family, Family::Four | Family::Eight(_) | Family::Six)
                    && has_unit_steps
                    && starts_together
                    && is_bounded
                    && !has_portals
            }
            Kernel::States => matches!(job, Job::Timed | Job::Ruled { .. }),
            Kernel::Plain => is_queue_job || matches!(job, Job::Nearest | Job::Regions),
        }
    }

    /// Whether `kernel` is likely to beat those after it.
    #[inline(always)]
    pub(super) fn favour(self, kernel: Kernel) -> bool {
        let shape = self.grid.shape;
        match kernel {
            // It hunts once for each cell at the end that has fewer, from all at the other.
            Kernel::Jump => {
                let Goals::Listed(goals) = self.goals else { return false };
                goals.min(self.sources) <= 8 && goals.max(self.sources) <= 256
            }
            Kernel::Wave if self.job == Job::Survey => true,
            // Unoptimised vector code crawls. Routes stay, so that they are the same in every build.
            Kernel::Wave if matches!(self.job, Job::Map | Job::Fill) && !self.is_optimised => false,
            Kernel::Sweep => self.is_optimised,
            Kernel::Wave => {
                let wrap = self.grid.wrap;
                let links = self.portals
                    + usize::from(wrap.joins_rows()) * 2 * shape.cols()
                    + usize::from(wrap.joins_cols()) * 2 * shape.rows();
                // A thinner grid would be mostly padding, and links are followed by hand.
                shape.rows().min(shape.cols()) >= HALO && links <= shape.cell_count() / 16
            }
            Kernel::Bricks => shape.layers().min(shape.rows()).min(shape.cols()) >= 4,
            Kernel::Tiles => {
                matches!(self.job, Job::Ruled { has_many_needless_states: false, .. })
                    && shape.rows().min(shape.cols()) >= 8
            }
            // It starts with a pass over the whole grid.
            Kernel::Dial => !self.is_limited,
            _ => true,
        }
    }
}

#[inline(always)]
fn has_even_moves(grid: &Grid) -> bool {
    let moves = grid.moves();
    let is_like_first = |step: &Move| {
        let first = if moves.is_hex() || !step.is_diagonal() { 0 } else { 4 };
        moves.as_slice().get(first).is_some_and(|first| first.cost() == step.cost())
    };
    moves.has_unit_costs() || moves.as_slice().iter().all(is_like_first)
}

#[inline(always)]
fn has_byte_costs(grid: &Grid) -> bool {
    let moves = grid.moves().as_slice();
    let (least, most) = grid.entry_cost_bounds();
    grid.entry_costs().is_some()
        && least > 0
        && most <= u8::MAX.into()
        && moves.iter().all(|step| step.cost() > 0 && step.cost() == moves[0].cost())
}

/// How far the plan is left to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "_force"), allow(dead_code))]
pub(crate) enum Choice {
    #[default]
    Auto,
    /// This kernel wherever it can do the job.
    Prefer(Kernel),
    /// This kernel, or an error.
    Force(Kernel),
}

#[inline(always)]
pub(crate) fn plan(facts: Facts, choice: Choice) -> Result<Kernel, Error> {
    match choice {
        Choice::Prefer(kernel) | Choice::Force(kernel) if facts.allow(kernel) => Ok(kernel),
        Choice::Force(_) => Err(Error::unsupported("the forced kernel cannot run this query")),
        _ => {
            let best =
                Kernel::ALL.iter().find(|&&kernel| facts.allow(kernel) && facts.favour(kernel));
            best.copied().ok_or(Error::unsupported("no kernel can run this query"))
        }
    }
}
