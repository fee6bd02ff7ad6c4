//! A* over jump points, towards one goal.

use gridwave_grid::Error;

use super::agenda::{Agenda, NONE};
use super::ground::{Ground, Watch};
use super::onward::{MOVES, NO_MOVE, Onward};
use super::point::Point;
use super::scan::{LONGEST_SLANT, Lookout, Run};
use crate::base::{Lengths, Pace};
use crate::layout::rails::Rails;
use crate::simd::{Task, Window};

/// About how many cells a queue works through in the time of one jump point.
const NODE_COST: usize = 32;

pub(super) struct Hunt<'a> {
    pub(super) rails: &'a Rails,
    pub(super) onward: &'static Onward,
    pub(super) lengths: Lengths,
    pub(super) agenda: &'a mut Agenda,
    pub(super) goal: Point,
    /// No longer path is wanted.
    pub(super) most: u32,
    pub(super) watch: Watch,
    /// Whether `most` has left a point out.
    pub(super) is_cut_short: bool,
}

pub(super) enum End {
    /// The goal's node.
    Arrived(u32),
    NoRoute,
    /// No route is short enough.
    CutShort,
    GaveUp(Ground),
}

/// The processors that have vectors also have quicker shifts and bit counts.
impl Task for Hunt<'_> {
    type Output = Result<End, Error>;

    #[inline(always)]
    fn run<W: Window>(mut self) -> Self::Output {
        let mut pace = Pace::default();
        let mut arrival = None;
        while let Some((number, node)) = self.agenda.next(self.most) {
            if node.point == self.goal {
                // The rest of its bucket may still hold a shorter way.
                arrival = Some(End::Arrived(number));
                let Some(most) = node.distance.checked_sub(1) else { break };
                self.most = most;
                continue;
            }
            if let Some(ground) = self.watch.assess(self.agenda.nodes()) {
                return Ok(End::GaveUp(ground));
            }
            pace.spend(NODE_COST)?;
            self.agenda.make_room()?;
            let from = Spot { point: node.point, distance: node.distance.into(), parent: number };
            self.expand(from, node.came as usize);
        }
        Ok(arrival.unwrap_or(if self.is_cut_short { End::CutShort } else { End::NoRoute }))
    }
}

/// A cell on the way from a node.
#[derive(Clone, Copy)]
struct Spot {
    point: Point,
    distance: u64,
    parent: u32,
}

impl Spot {
    #[inline(always)]
    fn moved(self, way: usize, steps: u32, length: u32) -> Self {
        let distance = self.distance + u64::from(steps) * u64::from(length);
        Self { point: self.point.moved(MOVES[way], steps), distance, ..self }
    }
}

impl Hunt<'_> {
    /// Adds a source.
    pub(super) fn seed(&mut self, point: Point, start: u32) -> Result<(), Error> {
        self.agenda.make_room()?;
        self.offer(Spot { point, distance: start.into(), parent: NONE }, NO_MOVE);
        Ok(())
    }

    #[inline(always)]
    fn expand(&mut self, from: Spot, came: usize) {
        let lookout = Lookout::new(self.rails, from.point);
        let to_goal = from.point.offset_to(self.goal);
        if to_goal[0] == 0 || to_goal[1] == 0 {
            self.aim(from, &lookout, to_goal);
        }
        let ways = u32::from(self.onward[came][lookout.around()]);
        let mut diagonals = ways >> 4;
        self.watch.has_diagonals |= diagonals != 0;
        while diagonals != 0 {
            self.slant(from, &lookout, 4 + diagonals.trailing_zeros() as usize % 4, to_goal);
            diagonals &= diagonals - 1;
        }
        let mut straights = ways % 16;
        while straights != 0 {
            if let Some(run) = lookout.run(straights.trailing_zeros() as usize % 4) {
                self.follow(from, run);
            }
            straights &= straights - 1;
        }
    }

    /// Offers the goal, which is in the same row or column, if no wall is in the way.
    #[inline(always)]
    fn aim(&mut self, from: Spot, lookout: &Lookout<'_>, [rows, cols]: [i32; 2]) {
        let way = if cols == 0 { 1 - rows.signum() } else { 2 - cols.signum() } as usize % 4;
        let steps = (rows + cols).unsigned_abs();
        if lookout.is_clear(way, steps as usize) {
            self.offer(from.moved(way, steps, self.lengths.straight), way);
        }
    }

    /// Offers the turns that can be seen from a diagonal. Its own cells become nodes only where it
    /// has to be looked at anew: level with the goal, past a cut corner, or after a long way.
    #[inline(always)]
    fn slant(&mut self, from: Spot, lookout: &Lookout<'_>, way: usize, to_goal: [i32; 2]) {
        // Where the goal lies behind, this is negative, and so a large number.
        let before_level = |axis: usize| (to_goal[axis] * MOVES[way][axis] - 1).cast_unsigned();
        let most = before_level(0).min(before_level(1)).min(LONGEST_SLANT);
        let slant = lookout.slant(way, most);
        let length = self.lengths.diagonal;
        if slant.steps == most || self.rails.early() != 0 {
            let last = from.moved(way, slant.steps, length);
            let legal = self.onward[NO_MOVE][Lookout::new(self.rails, last.point).around()];
            if legal >> way & 1 != 0 {
                self.offer(last.moved(way, 1, length), way);
            }
        }
        for (steps, run) in slant {
            self.follow(from.moved(way, steps, length), run);
        }
    }

    #[inline(always)]
    fn follow(&mut self, from: Spot, run: Run<'_>) {
        self.offer(from.moved(run.way, run.steps(), self.lengths.straight), run.way);
    }

    #[inline(always)]
    fn offer(&mut self, spot: Spot, came: usize) {
        let Spot { point, distance, parent } = spot;
        let estimate = distance + self.lengths.across(point.offset_to(self.goal));
        if estimate <= u64::from(self.most) {
            self.agenda.offer(point, distance as u32, estimate as u32, parent, came as u32);
        } else {
            self.is_cut_short = true;
        }
    }
}
