//! A table whose goals can be removed.

use gridwave_bfs::{Cell, Error, Grid, Scratch};

#[derive(Clone)]
pub(crate) struct Table {
    grid: Grid,
    /// It keeps removed goals until they are half of all.
    all: gridwave_bfs::Table,
    goals: Vec<Cell>,
    numbers: Vec<usize>,
    /// Whether neighbours' distances may differ by more than 1.
    is_steep: bool,
}

impl Table {
    pub(crate) fn new(grid: &Grid, goals: Vec<Cell>) -> Result<Self, Error> {
        let (all, features) = (gridwave_bfs::Table::new(grid, &goals)?, grid.features());
        let is_steep = features.has_one_way_steps || features.has_portals;
        Ok(Self { grid: grid.clone(), all, numbers: (0..goals.len()).collect(), goals, is_steep })
    }

    pub(crate) fn add_goals_with(
        &mut self,
        goal: Cell,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        if self.all.goals().len() > 2 * self.goals.len() {
            let mut all = gridwave_bfs::Table::new(&self.grid, Vec::<Cell>::new())?;
            all.add_goals_with(&self.goals, scratch)?;
            (self.all, self.numbers) = (all, (0..self.goals.len()).collect());
        }
        self.all.add_goals_with(goal, scratch)?;
        self.goals.push(goal);
        self.numbers.push(self.all.goals().len() - 1);
        Ok(())
    }

    pub(crate) fn swap_remove_goal(&mut self, goal: usize) {
        self.goals.swap_remove(goal);
        self.numbers.swap_remove(goal);
    }

    pub(crate) fn goals(&self) -> &[Cell] {
        &self.goals
    }

    pub(crate) fn rise(&self, goal: usize, cell: Cell, neighbour: Cell) -> Option<i64> {
        if self.is_steep {
            let [from, to] = [cell, neighbour].map(|cell| self.distance(goal, cell));
            return Some(i64::from(to?) - i64::from(from?));
        }
        self.all.compare(self.numbers[goal], cell, neighbour).map(|order| order as i64)
    }

    pub(crate) fn distance(&self, goal: usize, cell: Cell) -> Option<u32> {
        self.all.distance(self.numbers[goal], cell)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.all.bytes()
    }
}
