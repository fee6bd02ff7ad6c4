//! Jump point search (Harabor and Grastien, 2011 and 2014): one path with eight moves, on a floor
//! that costs the same everywhere.
//!
//! Of all shortest paths, only those that take their diagonal steps first need be tried. Such a
//! path changes course only at the end of a wall, so A* can jump from one such *turn* to the next:
//!
//! ```text
//!   S . . . # . . .       A diagonal is followed from S. Each row and column that
//!   . o . . # E . .       branches off it is one bit to test, and only those that
//!   . . o . # o . .       lead to a turn, such as T, are read.
//!   . . . o o T . .
//! ```

mod agenda;
mod ground;
mod hunt;
mod onward;
mod point;
mod scan;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Corners, Error};

use self::agenda::Agenda;
use self::ground::Watch;
pub(crate) use self::ground::{Ground, Rivals};
use self::hunt::{End, Hunt};
pub(crate) use self::point::MAX_SIDE;
use self::point::Point;
use crate::base::{Lengths, Path, Query};
use crate::layout::Prepared;
use crate::simd::Backend;

#[derive(Default)]
pub(crate) struct Jump {
    agenda: Agenda,
    /// Where the hunts start, with their start values.
    seeds: Vec<(Point, u32)>,
    /// Where they end, one hunt for each.
    quarries: Vec<Quarry>,
}

#[derive(Clone, Copy)]
struct Quarry {
    point: Point,
    /// What is added to the length of a path to it.
    start: u32,
    /// No such path is shorter, without `start`.
    least: u64,
}

pub(crate) enum Outcome {
    /// A shortest path, or the certainty that there is none.
    Settled(Option<Path>),
    /// Any path would be longer than the largest distance.
    Overflowed,
    GaveUp(Ground),
}

impl Jump {
    /// One hunt serves any number of sources but one goal. Steps cost the same both ways, so the
    /// hunts run towards whichever end has fewer cells, and otherwise towards the sources: a path
    /// is read backwards, and a goal that is walled in is found out at once.
    pub(crate) fn path(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        goals: &[Cell],
        lengths: Lengths,
        rivals: Rivals,
    ) -> Result<Outcome, Error> {
        let rails = query.grid.rails()?;
        let onward = onward::table(query.grid.moves().corners().unwrap_or(Corners::Any));
        let is_reversed = goals.len() >= query.sources.len();
        self.list_ends(query, goals, lengths, is_reversed)?;

        let mut best: Option<Path> = None;
        let mut is_cut_short = false;
        for &Quarry { point: goal, start, least } in &self.quarries {
            let longest =
                best.as_ref().map_or(Some(query.max), |path| path.distance.checked_sub(1));
            let most = longest.and_then(|longest| longest.checked_sub(start));
            let Some(most) = most.filter(|&most| least <= most.into()) else {
                is_cut_short = true;
                break;
            };
            self.agenda.start(least as u32, lengths.straight)?;
            let watch = Watch::new(rivals, rails.shape(), self.seeds.len());
            let agenda = &mut self.agenda;
            let mut hunt =
                Hunt { rails, onward, lengths, agenda, goal, most, watch, is_cut_short: false };
            self.seeds.iter().try_for_each(|&(point, start)| hunt.seed(point, start))?;
            match backend.run(hunt)? {
                End::Arrived(number) => best = Some(self.walk(number, start, is_reversed)?),
                End::NoRoute => {}
                End::CutShort => is_cut_short = true,
                End::GaveUp(ground) => return Ok(Outcome::GaveUp(ground)),
            }
        }
        let has_overflowed = best.is_none() && is_cut_short && !query.is_limited;
        Ok(if has_overflowed { Outcome::Overflowed } else { Outcome::Settled(best) })
    }

    /// Lists the seeds, and the quarries with the most promising first.
    fn list_ends(
        &mut self,
        query: Query<'_>,
        goals: &[Cell],
        lengths: Lengths,
        is_reversed: bool,
    ) -> Result<(), Error> {
        let sources = &mut query.sources.iter().map(|source| (source.cell, source.start));
        let goals =
            &mut goals.iter().filter(|&goal| query.grid.is_open(goal)).map(|&goal| (goal, 0));
        let [near, far]: [&mut dyn Iterator<Item = _>; 2] =
            if is_reversed { [goals, sources] } else { [sources, goals] };
        self.seeds.clear();
        memory::extend(&mut self.seeds, near.map(|(cell, start)| (Point::new(cell), start)))?;
        let quarries = far.filter_map(|(cell, start)| {
            let point = Point::new(cell);
            let bound = |&(seed, start): &(Point, u32)| {
                u64::from(start) + lengths.across(seed.offset_to(point))
            };
            Some(Quarry { point, start, least: self.seeds.iter().map(bound).min()? })
        });
        self.quarries.clear();
        memory::extend(&mut self.quarries, quarries)?;
        self.quarries.sort_by_key(|quarry| quarry.least + u64::from(quarry.start));
        Ok(())
    }

    /// Every cell of the way to a node.
    fn walk(&self, number: u32, start: u32, is_reversed: bool) -> Result<Path, Error> {
        let nodes = self.agenda.nodes();
        let last = &nodes[number as usize];
        let back = || std::iter::successors(Some(last), |node| nodes.get(node.parent as usize));
        let legs = || back().zip(back().skip(1)).map(|(to, from)| to.point.offset_to(from.point));
        let steps: usize = legs().map(|[rows, cols]| rows.abs().max(cols.abs()) as usize).sum();
        let mut cells = Vec::new();
        memory::reserve(&mut cells, steps + 1)?;
        let mut here = last.point;
        cells.push(here.cell());
        for leg in legs() {
            let diagonals = leg[0].abs().min(leg[1].abs());
            let diagonal_part = leg.map(|change| change.signum() * diagonals);
            let straight_part = [leg[0] - diagonal_part[0], leg[1] - diagonal_part[1]];
            for part in [straight_part, diagonal_part] {
                let step = part.map(i32::signum);
                let count = part[0].abs().max(part[1].abs()).cast_unsigned();
                cells.extend((1..count + 1).map(|nth| here.moved(step, nth).cell()));
                here = here.moved(step, count);
            }
        }
        if !is_reversed {
            cells.reverse();
        }
        Ok(Path { cells, distance: start + last.distance })
    }
}
