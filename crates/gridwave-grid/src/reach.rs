//! Short searches that ignore walls: the places within reach of a goal, and the way out of a wall.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::raw::{Cancellation, memory};
use crate::{Cell, CellSet, Error, Grid, Move, pack};

/// The walls that a walk has crossed, and then its length.
type Price = (u64, u64);

/// Working memory to find the places within reach of some goals.
#[derive(Debug, Default)]
pub struct Reach {
    /// Empty between searches.
    seen: CellSet,
    cells: Vec<Cell>,
}

impl Reach {
    /// The open places at which the grid's unit is at most `moves` moves from one of `goals`, walls
    /// aside.
    pub fn find(
        &mut self,
        grid: &Grid,
        goals: &mut dyn Iterator<Item = Cell>,
        moves: u32,
    ) -> Result<&mut [Cell], Error> {
        // After a failure the set is not empty, so it is not put back.
        let (mut seen, cells) = (std::mem::take(&mut self.seen), &mut self.cells);
        if seen.shape != grid.shape {
            seen = CellSet::empty(grid)?;
        }
        cells.clear();
        for goal in goals {
            if seen.insert(goal)? {
                memory::push(cells, goal)?;
            }
        }
        let (mut level, mut cancellation) = (0..cells.len(), Cancellation::default());
        for _ in 0..moves {
            for index in level.clone() {
                cancellation.check(grid.moves.as_slice().len())?;
                for &step in grid.moves.as_slice() {
                    if let Some(from) = grid.take_off(cells[index], step)
                        && seen.mark(from)
                    {
                        memory::push(cells, from)?;
                    }
                }
            }
            level = level.end..cells.len();
            if level.is_empty() {
                break;
            }
        }
        // Each cell is one of the places over itself, and a wide unit has more.
        for index in 0..if grid.agent.is_some() { cells.len() } else { 0 } {
            let places = grid.places_over(cells[index]);
            memory::extend(cells, places.filter(|&place| seen.mark(place)))?;
        }
        cells.iter().for_each(|&cell| _ = seen.remove(cell));
        cells.retain(|&place| grid.is_open_inside(place));
        self.seen = seen;
        Ok(cells)
    }
}

#[doc(hidden)]
impl Grid {
    /// The cells from `start` to an open one, and the cost of the moves. Dijkstra's search runs on a
    /// hash map, so that its time follows the few cells that it sees.
    pub fn cells_out(&self, start: Cell) -> Result<Option<(Vec<Cell>, u64)>, Error> {
        self.shape.require(start)?;
        let mut came_from = HashMap::<Cell, Cell>::new();
        // The count breaks ties in the order of the moves.
        let mut heap = BinaryHeap::from([Reverse((Price::default(), 0_u64, start, start))]);
        let (mut count, mut cancellation) = (0, Cancellation::default());
        while let Some(Reverse(((walls, length), _, cell, from))) = heap.pop() {
            if came_from.contains_key(&cell) {
                continue;
            }
            let moves = self.moves.as_slice();
            cancellation.check(self.agent().saturating_pow(2).min(1 << 16) * 32)?;
            let no_room = Error::out_of_memory(2 * came_from.len() * size_of::<(Cell, Cell)>());
            came_from.try_reserve(1).and(heap.try_reserve(moves.len())).or(Err(no_room))?;
            came_from.insert(cell, from);
            if self.is_open_inside(cell) {
                let back = |&cell: &Cell| (cell != start).then(|| came_from[&cell]);
                let mut cells = memory::collect(std::iter::successors(Some(cell), back))?;
                cells.reverse();
                return Ok(Some((cells, length)));
            }
            for (number, &step) in moves.iter().enumerate() {
                if let Some(to) = self.landing(cell, step)
                    && !came_from.contains_key(&to)
                    && !self.is_fenced_off(cell, step, number)
                {
                    let is_clear = |side| self.walls_at(side) == 0;
                    let cuts_corner = !self.clears_corner_over(cell, step, &is_clear);
                    let walls = walls + self.walls_at(to) + u64::from(cuts_corner);
                    count += 1;
                    heap.push(Reverse(((walls, length + u64::from(step.cost())), count, to, cell)));
                }
            }
        }
        Ok(None)
    }

    /// The walls of the map under a unit at `place`. To reach over the edge counts as one.
    fn walls_at(&self, place: Cell) -> u64 {
        let walls = self.cells_at(place).filter(|&cell| !self.bare_map().is_open_inside(cell));
        walls.count() as u64 + u64::from(!self.fits_inside(place, self.agent()))
    }

    /// Whether a move would be barred even if every cell were open.
    fn is_fenced_off(&self, from: Cell, step: Move, number: usize) -> bool {
        let place = pack::locate(self.shape, from);
        self.masks.thin.get(number, place)
            || self.masks.removed.get(number, place)
            || !self.clears_corner_over(from, step, &|_| true)
    }
}
