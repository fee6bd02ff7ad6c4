//! Large-neighbourhood search (Li and others, 2021): take a delayed unit and a few that are in its
//! way out of the plan, route each again among all the others, and keep the result unless it is
//! worse.
//!
//! What it lowers is the price: the cost of every step, and of the cheapest step for each wait.
//! Without costs on the grid, that is the sum of costs. With them, the sum of costs is also kept
//! from rising above that of the first plan.

mod reservations;
mod sipp;

use gridwave_grid::raw::memory;
use oorandom::Rand32;

use self::reservations::Reservations;
use self::sipp::{Request, Sipp};
use crate::Error;
use crate::deadline::Deadline;
use crate::graph::Vertex;
use crate::world::World;

/// A neighbourhood has 1, 2, 4 and so on units, in so many sizes.
const SIZES: u32 = 5;

/// The search ends after so many rounds for each unit in which nothing was gained.
const PATIENCE: usize = 500;

struct Lns<'a> {
    world: &'a World,
    paths: &'a mut [Vec<Vertex>],
    /// The price of each unit's path.
    prices: Vec<u64>,
    /// The price of each unit's path if it were alone.
    distances: Vec<u32>,
    /// By how many ticks the sum of costs is below that of the first plan.
    saved_ticks: usize,
    reserved: Reservations,
    sipp: Sipp,
    random: Rand32,
}

/// Improves a plan until nothing more is gained, or there is an error. The plan is always whole.
pub(crate) fn improve(
    world: &World,
    paths: &mut [Vec<Vertex>],
    random: Rand32,
    deadline: &mut Deadline<'_>,
) -> Result<(), Error> {
    let (shape, wait) = (world.graph.grid().shape(), world.graph.grid().step_cost_bounds().0);
    let (mut prices, mut distances) = (Vec::new(), Vec::new());
    let mut reserved = Reservations::new(shape)?;
    for (unit, path) in paths.iter().enumerate() {
        deadline.spend(path.len())?;
        reserved.insert(unit, path)?;
        memory::push(&mut prices, price(world, path, wait))?;
        memory::push(&mut distances, world.distance(unit, path[0])?)?;
    }
    let (sipp, patience) = (Sipp::new(shape, wait)?, PATIENCE.saturating_mul(paths.len()));
    let mut search =
        Lns { world, paths, prices, distances, saved_ticks: 0, reserved, sipp, random };
    let mut fruitless = 0;
    while fruitless < patience
        && let Some(unit) = search.pick_delayed()
    {
        let size = 1 << search.random.rand_range(0..SIZES);
        let group = search.neighbourhood(unit, size);
        fruitless = if search.reroute(&group, deadline)? { 0 } else { fruitless + 1 };
    }
    Ok(())
}

fn price(world: &World, path: &[Vertex], wait: u64) -> u64 {
    let tick = |pair: &[Vertex]| {
        let ways = world.graph.steps(pair[0]).filter(|&(to, _)| to == pair[1]);
        ways.map(|(_, cost)| cost).min().filter(|_| pair[0] != pair[1]).unwrap_or(wait)
    };
    path.windows(2).map(tick).fold(0, u64::saturating_add)
}

impl Lns<'_> {
    fn delay(&self, unit: usize) -> u64 {
        self.prices[unit] - u64::from(self.distances[unit])
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.rand_range(0..count as u32) as usize
    }

    /// A unit, with a chance in proportion to its delay.
    fn pick_delayed(&mut self) -> Option<usize> {
        let units = 0..self.paths.len();
        let total = units.clone().map(|unit| self.delay(unit)).fold(0, u64::saturating_add);
        let mut lot = ((u128::from(total) * u128::from(self.random.rand_u32())) >> 32) as u64;
        units
            .into_iter()
            .find(|&unit| lot.checked_sub(self.delay(unit)).map(|rest| lot = rest).is_none())
    }

    /// A unit, and others that are in its way or in theirs, in the order in which to route them.
    fn neighbourhood(&mut self, first: usize, size: usize) -> Vec<usize> {
        let (mut group, mut blockers) = (vec![first], Vec::new());
        for nth in 0..size {
            let unit = group[nth % group.len()];
            if group.len() < size {
                self.find_blockers(unit, &mut blockers);
            }
            while group.len() < size && !blockers.is_empty() {
                let nth = self.below(blockers.len());
                let other = blockers.swap_remove(nth);
                if !group.contains(&other) {
                    group.push(other);
                }
            }
        }
        group
    }

    /// Those whom a unit would meet if it left its path at a random tick and went straight to its
    /// goal, and those who would then pass over that.
    fn find_blockers(&mut self, unit: usize, blockers: &mut Vec<usize>) {
        let world = self.world;
        let tick = self.below(self.paths[unit].len()).min(self.below(self.paths[unit].len()));
        let (mut at, mut tick) = (self.paths[unit][tick], tick as u32);
        loop {
            let is_direct = |&(to, cost): &(Vertex, u64)| {
                world.rise(unit, at, to).is_some_and(|rise| cost.saturating_add_signed(rise) == 0)
            };
            let direct = world.graph.steps(at).filter(is_direct);
            let Some((to, _)) = direct.max_by_key(|_| self.random.rand_u32()) else { break };
            let met = [tick, tick + 1].map(|tick| self.reserved.unit_at(to, tick));
            blockers.extend(met.into_iter().flatten().map(|other| other as usize));
            (at, tick) = (to, tick + 1);
        }
        blockers.extend(self.reserved.since(at, tick).iter().map(|stay| stay.unit as usize));
    }

    /// Routes a group again, and tells whether that lowered the price.
    fn reroute(&mut self, group: &[usize], deadline: &mut Deadline<'_>) -> Result<bool, Error> {
        let old_ticks: usize = group.iter().map(|&unit| self.paths[unit].len()).sum();
        deadline.spend(old_ticks)?;
        group.iter().for_each(|&unit| self.reserved.remove(unit, &self.paths[unit]));
        // The delay that the units that are still to be routed may have among them.
        let mut slack = group.iter().map(|&unit| self.delay(unit)).fold(0, u64::saturating_add);
        let mut routes = Vec::new();
        for &unit in group {
            let (start, distance) = (self.paths[unit][0], self.distances[unit]);
            let limit = slack.saturating_add(distance.into());
            let request = Request { unit, start, distance, limit };
            let found = self.sipp.route(self.world, &self.reserved, &request, deadline)?;
            let Some((path, price)) = found else { break };
            slack = limit - price;
            self.reserved.insert(unit, &path)?;
            routes.push((path, price));
        }

        let new_ticks: usize = routes.iter().map(|(path, _)| path.len()).sum();
        let saved_ticks = (self.saved_ticks + old_ticks).checked_sub(new_ticks);
        if let Some(saved_ticks) = saved_ticks.filter(|_| routes.len() == group.len()) {
            self.saved_ticks = saved_ticks;
            for (&unit, route) in group.iter().zip(routes) {
                (self.paths[unit], self.prices[unit]) = route;
            }
            return Ok(slack > 0);
        }
        group.iter().zip(&routes).for_each(|(&unit, (path, _))| self.reserved.remove(unit, path));
        group.iter().try_for_each(|&unit| self.reserved.insert(unit, &self.paths[unit]))?;
        Ok(false)
    }
}
