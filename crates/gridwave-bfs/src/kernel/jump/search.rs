//! A* over jump points, towards one target.

use gridwave_grid::Error;

use super::fallback::Monitor;
use super::open_list::{NONE, OpenList};
use super::point::Point;
use super::pruning::{MOVES, NO_MOVE, Successors};
use super::scan::{LONGEST_DIAGONAL, Scanner, StraightScan};
use crate::base::{Cancellation, Lengths};
use crate::layout::jump_table::JumpTable;
use crate::simd::{Task, Vector};

/// About how many cells a queue works through in the time of one jump point.
const NODE_COST: usize = 32;

pub(super) struct AStar<'a> {
    pub(super) table: &'a JumpTable,
    pub(super) successors: &'static Successors,
    pub(super) lengths: Lengths,
    pub(super) open_list: &'a mut OpenList,
    pub(super) target: Point,
    /// The greatest length of a path that is still of use.
    pub(super) max: u32,
    pub(super) monitor: Monitor,
    /// Whether a point was dropped for lying beyond `max`.
    pub(super) is_cut_short: bool,
}

pub(super) enum End {
    /// The number of the target's node.
    Arrived(u32),
    NoRoute,
    /// No route is short enough.
    CutShort,
    GaveUp,
}

/// The search uses no vectors. As a task, it gets the back end's quicker shifts and bit counts.
impl Task for AStar<'_> {
    type Output = Result<End, Error>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        let mut cancellation = Cancellation::default();
        let mut arrival = None;
        while let Some((number, node)) = self.open_list.next(self.max) {
            if node.point == self.target {
                // The rest of its bucket may still hold a shorter path.
                arrival = Some(End::Arrived(number));
                let Some(max) = node.distance.checked_sub(1) else { break };
                self.max = max;
                continue;
            }
            if self.monitor.gives_up(self.open_list.nodes()) {
                return Ok(End::GaveUp);
            }
            cancellation.check(NODE_COST)?;
            self.open_list.make_room()?;
            let from =
                Candidate { point: node.point, distance: node.distance.into(), parent: number };
            self.expand(from, node.last_move as usize);
        }
        Ok(arrival.unwrap_or(if self.is_cut_short { End::CutShort } else { End::NoRoute }))
    }
}

/// A cell that a scan from the node `parent` has reached.
#[derive(Clone, Copy)]
struct Candidate {
    point: Point,
    distance: u64,
    parent: u32,
}

impl Candidate {
    #[inline(always)]
    fn moved(self, direction: usize, steps: u32, length: u32) -> Self {
        let distance = self.distance + u64::from(steps) * u64::from(length);
        Self { point: self.point.moved(MOVES[direction], steps), distance, ..self }
    }
}

impl AStar<'_> {
    /// Adds a source.
    pub(super) fn seed(&mut self, point: Point, start: u32) -> Result<(), Error> {
        self.open_list.make_room()?;
        self.offer(Candidate { point, distance: start.into(), parent: NONE }, NO_MOVE);
        Ok(())
    }

    #[inline(always)]
    fn expand(&mut self, from: Candidate, last_move: usize) {
        let scanner = Scanner::new(self.table, from.point);
        let to_target = from.point.offset_to(self.target);
        if to_target[0] == 0 || to_target[1] == 0 {
            self.offer_target(from, &scanner, to_target);
        }
        let directions = u32::from(self.successors[last_move][scanner.around()]);
        let mut diagonals = directions >> 4;
        self.monitor.has_diagonals |= diagonals != 0;
        while diagonals != 0 {
            self.scan_diagonal(
                from,
                &scanner,
                4 + diagonals.trailing_zeros() as usize % 4,
                to_target,
            );
            diagonals &= diagonals - 1;
        }
        let mut straights = directions % 16;
        while straights != 0 {
            if let Some(scan) = scanner.scan_straight(straights.trailing_zeros() as usize % 4) {
                self.follow(from, scan);
            }
            straights &= straights - 1;
        }
    }

    /// Offers the target, which is in the same row or column, if no wall is in the way.
    #[inline(always)]
    fn offer_target(&mut self, from: Candidate, scanner: &Scanner<'_>, [rows, cols]: [i32; 2]) {
        let direction = if cols == 0 { 1 - rows.signum() } else { 2 - cols.signum() } as usize % 4;
        let steps = (rows + cols).unsigned_abs();
        if scanner.is_clear(direction, steps as usize) {
            self.offer(from.moved(direction, steps, self.lengths.straight), direction);
        }
    }

    /// Offers the jump points in the rows and columns that branch off a diagonal. A cell of the
    /// diagonal becomes a node only where the scan must restart: in the target's row or column,
    /// past a cut corner, or after [`LONGEST_DIAGONAL`] steps.
    #[inline(always)]
    fn scan_diagonal(
        &mut self,
        from: Candidate,
        scanner: &Scanner<'_>,
        direction: usize,
        to_target: [i32; 2],
    ) {
        // If the target lies behind, this is negative and wraps to a large number.
        let before_level =
            |axis: usize| (to_target[axis] * MOVES[direction][axis] - 1).cast_unsigned();
        let max = before_level(0).min(before_level(1)).min(LONGEST_DIAGONAL);
        let diagonal = scanner.scan_diagonal(direction, max);
        let length = self.lengths.diagonal;
        if diagonal.steps == max || self.table.early() != 0 {
            let last = from.moved(direction, diagonal.steps, length);
            let legal = self.successors[NO_MOVE][Scanner::new(self.table, last.point).around()];
            if legal >> direction & 1 != 0 {
                self.offer(last.moved(direction, 1, length), direction);
            }
        }
        for (steps, scan) in diagonal {
            self.follow(from.moved(direction, steps, length), scan);
        }
    }

    #[inline(always)]
    fn follow(&mut self, from: Candidate, scan: StraightScan<'_>) {
        self.offer(from.moved(scan.direction, scan.steps(), self.lengths.straight), scan.direction);
    }

    #[inline(always)]
    fn offer(&mut self, candidate: Candidate, last_move: usize) {
        let Candidate { point, distance, parent } = candidate;
        let estimate = distance + self.lengths.across(point.offset_to(self.target));
        if estimate <= u64::from(self.max) {
            self.open_list.offer(point, distance as u32, estimate as u32, parent, last_move as u32);
        } else {
            self.is_cut_short = true;
        }
    }
}
