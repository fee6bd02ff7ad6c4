//! Jump point search (Harabor and Grastien, 2011 and 2014): one path with eight moves, where
//! all cells cost the same.
//!
//! Of all shortest paths, only those that take their diagonal steps first need be tried. Such a
//! path changes course only at the end of a wall, so A* can jump from one such *jump point* to the next:
//!
//! ```text
//!   S . . . # . . .       A diagonal is followed from S. One bit tells whether a row
//!   . o . . # E . .       or column that branches off it leads to a jump point, such
//!   . . o . # o . .       as J. Only those that do are scanned.
//!   . . . o o J . .
//! ```

mod fallback;
mod open_list;
mod point;
mod pruning;
mod scan;
mod search;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Corners, Error};

use self::fallback::Monitor;
use self::open_list::OpenList;
pub(crate) use self::point::MAX_SIDE;
use self::point::Point;
use self::search::{AStar, End};
use super::Attempt;
use crate::base::{Lengths, Path, Query, sort_by_key};
use crate::layout::Prepared;
use crate::simd::Backend;

#[derive(Default)]
pub(crate) struct Jump {
    open_list: OpenList,
    /// Where each search starts, with their start values.
    seeds: Vec<(Point, u32)>,
    /// Where the searches end. Each target has a search of its own.
    targets: Vec<Target>,
}

#[derive(Clone, Copy)]
struct Target {
    point: Point,
    /// The start value, which is added to the length of a path to this target.
    start: u32,
    /// A lower bound on that length.
    lower_bound: u64,
}

impl Jump {
    /// One search takes any number of seeds, but one target. Steps cost the same both ways, so the
    /// targets are the sources or the goals, whichever are fewer. In a tie they are the sources,
    /// because the path then needs no reversing and a goal that is walled in is noticed at once.
    pub(crate) fn path(
        &mut self,
        backend: Backend,
        query: Query<'_>,
        goals: &[Cell],
        lengths: Lengths,
        may_give_up: bool,
    ) -> Result<Attempt<Option<Path>>, Error> {
        let table = query.grid.jump_table()?;
        let successors = pruning::table(query.grid.moves().corners().unwrap_or(Corners::Any));
        let is_reversed = goals.len() >= query.sources.len();
        self.list_ends(query, goals, lengths, is_reversed)?;

        let mut best: Option<Path> = None;
        let mut is_cut_short = false;
        for &Target { point: target, start, lower_bound } in &self.targets {
            let longest =
                best.as_ref().map_or(Some(query.max), |path| path.distance.checked_sub(1));
            let max = longest.and_then(|longest| longest.checked_sub(start));
            let Some(max) = max.filter(|&max| lower_bound <= max.into()) else {
                is_cut_short = true;
                break;
            };
            self.open_list.start(lower_bound as u32, lengths.straight)?;
            let monitor = Monitor::new(may_give_up, table.shape(), self.seeds.len());
            let open_list = &mut self.open_list;
            let mut search = AStar {
                table,
                successors,
                lengths,
                open_list,
                target,
                max,
                monitor,
                is_cut_short: false,
            };
            self.seeds.iter().try_for_each(|&(point, start)| search.seed(point, start))?;
            match backend.run(search)? {
                End::Arrived(number) => best = Some(self.path_to(number, start, is_reversed)?),
                End::NoRoute => {}
                End::CutShort => is_cut_short = true,
                End::GaveUp => return Ok(Attempt::GaveUp),
            }
        }
        // The fallback reports an overflow.
        let has_overflowed = best.is_none() && is_cut_short && !query.is_limited;
        Ok(if has_overflowed { Attempt::GaveUp } else { Attempt::Done(best) })
    }

    /// Lists the seeds, and the targets with the most promising first.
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
        let targets = far.filter_map(|(cell, start)| {
            let point = Point::new(cell);
            let bound = |&(seed, start): &(Point, u32)| {
                u64::from(start) + lengths.across(seed.offset_to(point))
            };
            Some(Target { point, start, lower_bound: self.seeds.iter().map(bound).min()? })
        });
        self.targets.clear();
        memory::extend(&mut self.targets, targets)?;
        sort_by_key(&mut self.targets, |target| target.lower_bound + u64::from(target.start));
        Ok(())
    }

    /// The path to a node, with the cells between its jump points filled in.
    fn path_to(&self, number: u32, start: u32, is_reversed: bool) -> Result<Path, Error> {
        let nodes = self.open_list.nodes();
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
