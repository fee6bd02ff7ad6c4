//! Runs the searches through time, states and volumes: on bits, or else on a queue.

use gridwave_grid::{Cell, Error};

use super::Engine;
use super::plan::{Facts, HAS_LAYERS, Job, Kernel};
use crate::base::{Node, Output, Phases, Query, Ruled, Targets};
use crate::kernel::Attempt;
use crate::kernel::layers::states::Problem;
use crate::kernel::layers::states::Tiles;
use crate::kernel::layers::time::Wanted;
use crate::kernel::queue::clock::Clock;
use crate::kernel::queue::states::{Rule, States};
use crate::layout::Lazy;

/// A walker's stands from a source to a goal, if there is a way.
type Route = Option<Vec<Node>>;

impl Engine {
    /// Begins a search on the queue over states.
    pub(crate) fn states<'a, R: Rule>(
        &'a mut self,
        query: Query<'a>,
        rule: R,
        keeps_route: bool,
    ) -> Result<States<'a, R>, Error> {
        self.ran |= 1 << Kernel::StateQueue as u32;
        States::new(query, rule, keeps_route, &mut self.buffers.state_queue)
    }

    /// A quickest route to one of `exits`, which are sorted, among moving obstacles.
    pub(crate) fn timed_route(
        &mut self,
        query: Query<'_>,
        phases: &dyn Phases,
        exits: &[Cell],
    ) -> Result<Route, Error> {
        if let Attempt::Done(route) = self.try_ticks(query, phases, Wanted::Route(exits))? {
            return Ok(route);
        }
        let shape = query.grid.shape();
        let is_exit = |cell, _| Targets::Listed(exits).contains(shape.cell(cell));
        self.states(query, Clock::new(query, phases), true)?.route(is_exit)
    }

    /// Writes the first tick on each cell, among moving obstacles.
    pub(crate) fn first_ticks(
        &mut self,
        query: Query<'_>,
        phases: &dyn Phases,
        mut output: Output<'_>,
    ) -> Result<(), Error> {
        output.clear();
        match self.try_ticks(query, phases, Wanted::FirstTicks(&mut output))? {
            Attempt::Done(_) => Ok(()),
            Attempt::GaveUp => {
                self.states(query, Clock::new(query, phases), false)?.distances(&mut output)
            }
        }
    }

    fn try_ticks(
        &mut self,
        query: Query<'_>,
        phases: &dyn Phases,
        wanted: Wanted<'_, '_>,
    ) -> Result<Attempt<Route>, Error> {
        let plan = self.plan(Facts::of_query(Job::Timed, query))?;
        if !HAS_LAYERS || plan.kernel != Kernel::Time {
            return Ok(Attempt::GaveUp);
        }
        let attempt = self.buffers.ticks.search(query, phases, wanted, plan.budget());
        self.guard(attempt)
    }

    /// The route to the nearest of the query's listed goals or, if it is not kept, its end alone.
    /// `tiles` holds those of the query's grid, once they have been needed.
    pub(crate) fn ruled_route(
        &mut self,
        query: Query<'_>,
        ruled: Ruled<'_>,
        tiles: &Lazy<Tiles>,
        keeps_route: bool,
    ) -> Result<Route, Error> {
        let plan = self.plan(Facts::of_query(Job::ruled(query.grid, ruled), query))?;
        if HAS_LAYERS && let (Kernel::States, Targets::Listed(goals)) = (plan.kernel, query.goals) {
            let tiles = tiles.get(|| Tiles::new(query.grid, ruled.kinds))?;
            let problem = Problem { query, ruled, tiles, goals, keeps_route };
            let attempt = self.buffers.state_layers.search(self.backend, problem, plan.budget());
            if let Attempt::Done(route) = self.guard(attempt)? {
                return Ok(route);
            }
        }
        let shape = query.grid.shape();
        // With one goal, the search needs no division for each visit.
        let only =
            if let Targets::Listed(&[only]) = query.goals { Some(shape.index(only)) } else { None };
        let is_goal = |cell, state| {
            only.map_or_else(|| query.goals.contains(shape.cell(cell)), |only| cell == only)
                && ruled.may_end_in(state)
        };
        self.states(query, ruled, keeps_route)?.route(is_goal)
    }

    /// Writes each cell's least distance, in any state.
    pub(crate) fn ruled_distances(
        &mut self,
        query: Query<'_>,
        ruled: Ruled<'_>,
        mut output: Output<'_>,
    ) -> Result<(), Error> {
        self.states(query, ruled, false)?.distances(&mut output)
    }
}
