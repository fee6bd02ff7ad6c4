//! The grid, each unit's goal, and the way to it.

use std::collections::HashMap;

use gridwave_bfs::{Cell, Grid, Scratch, Table};
use gridwave_grid::raw::memory;

use crate::Error;
use crate::deadline::{CELLS_PER_WORK, Deadline};
use crate::graph::{Graph, Vertex};

#[derive(Clone, Copy)]
struct Goal {
    vertex: Vertex,
    /// Its number in the table.
    number: usize,
}

/// A goal of the table, and how many units head for it.
#[derive(Clone, Copy)]
struct Entry {
    number: usize,
    units: usize,
}

#[derive(Clone)]
pub(crate) struct World {
    pub(crate) graph: Graph,
    table: Table,
    goals: Vec<Goal>,
    entries: HashMap<Cell, Entry>,
}

impl World {
    /// The goals must be open.
    pub(crate) fn new(
        grid: &Grid,
        goals: impl IntoIterator<Item = Vertex>,
        scratch: &mut Scratch,
        deadline: &mut Deadline<'_>,
    ) -> Result<Self, Error> {
        let table = Table::new(grid, Vec::<Cell>::new())?;
        let graph = Graph::new(grid)?;
        let mut world = Self { graph, table, goals: Vec::new(), entries: HashMap::new() };
        for goal in goals {
            deadline.spend(grid.shape().cell_count() / CELLS_PER_WORK)?;
            world.push(goal, scratch)?;
        }
        Ok(world)
    }

    /// Adds a unit with this goal after the others.
    pub(crate) fn push(&mut self, vertex: Vertex, scratch: &mut Scratch) -> Result<(), Error> {
        memory::reserve(&mut self.goals, 1)?;
        if !self.entries.contains_key(&vertex.cell()) {
            memory::reserve_entries(&mut self.entries, 1)?;
            self.table.add_goals_with(vertex.cell(), scratch)?;
        }
        let new = Entry { number: self.entries.len(), units: 0 };
        let entry = self.entries.entry(vertex.cell()).or_insert(new);
        entry.units += 1;
        self.goals.push(Goal { vertex, number: entry.number });
        Ok(())
    }

    /// Removes a unit, and moves the later ones down.
    pub(crate) fn remove(&mut self, unit: usize) {
        let goal = self.goals.remove(unit);
        self.release(goal);
    }

    /// Removes a unit, and gives its number to the last one.
    pub(crate) fn swap_remove(&mut self, unit: usize) {
        let goal = self.goals.swap_remove(unit);
        self.release(goal);
    }

    /// Drops a goal from the table once nobody needs it.
    fn release(&mut self, Goal { vertex, number }: Goal) {
        let entry = self.entries.get_mut(&vertex.cell()).expect("every goal has an entry");
        entry.units -= 1;
        if entry.units > 0 {
            return;
        }
        self.entries.remove(&vertex.cell());
        self.table.swap_remove_goal(number);
        if let Some(moved) = self.table.goals().get(number) {
            self.entries.entry(*moved).and_modify(|entry| entry.number = number);
            let old = self.entries.len();
            for goal in self.goals.iter_mut().filter(|goal| goal.number == old) {
                goal.number = number;
            }
        }
    }

    #[inline]
    pub(crate) fn goal(&self, unit: usize) -> Vertex {
        self.goals[unit].vertex
    }

    pub(crate) fn goals(&self) -> impl ExactSizeIterator<Item = Vertex> {
        self.goals.iter().map(|goal| goal.vertex)
    }

    pub(crate) fn unit_with_goal(&self, cell: Cell) -> Option<usize> {
        let number = self.entries.get(&cell)?.number;
        self.goals.iter().position(|goal| goal.number == number)
    }

    /// How much farther from a unit's goal `to` is than its neighbour `from`, or `None` if no way
    /// leads on from there. The unit must be able to reach its goal.
    #[inline(always)]
    pub(crate) fn rise(&self, unit: usize, from: Vertex, to: Vertex) -> Option<i64> {
        self.table.rise(self.goals[unit].number, from.cell(), to.cell())
    }

    #[inline(always)]
    pub(crate) fn is_nearer(&self, unit: usize, from: Vertex, to: Vertex) -> bool {
        self.rise(unit, from, to).is_some_and(|rise| rise < 0)
    }

    /// Where a unit may be a tick later, and still reach its goal.
    pub(crate) fn moves(&self, unit: usize, from: Vertex) -> impl Iterator<Item = Vertex> {
        let leads_on = move |&to: &Vertex| self.rise(unit, from, to).is_some();
        self.graph.neighbours(from).filter(leads_on).chain([from])
    }

    /// The distance to a unit's goal, with the grid's costs.
    pub(crate) fn distance(&self, unit: usize, from: Vertex) -> Result<u32, Error> {
        let (Goal { vertex, number }, cell) = (self.goals[unit], from.cell());
        self.table.distance(number, cell).ok_or(Error::OutOfReach {
            unit,
            cell,
            goal: vertex.cell(),
        })
    }

    pub(crate) fn table_bytes(&self) -> usize {
        self.table.bytes()
    }
}

pub(crate) fn check_start(grid: &Grid, unit: usize, cell: Cell) -> Result<Vertex, Error> {
    grid.require_open(cell).map_err(|cause| Error::BadStart { unit, cause })?;
    Ok(Vertex::of(cell))
}

pub(crate) fn check_goal(grid: &Grid, unit: usize, cell: Cell) -> Result<Vertex, Error> {
    grid.require_open(cell).map_err(|cause| Error::BadGoal { unit, cause })?;
    Ok(Vertex::of(cell))
}
