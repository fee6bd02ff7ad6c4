//! Many units, each with its own goal.

use gridwave_fleet::Planner;
use gridwave_grid::raw::memory;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arrays::Uint32Array;
use crate::cells::{cell, pack, unpack, unpack_for_builder};
use crate::grid::Grid;

#[wasm_bindgen]
extern "C" {
    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub struct Fleet(gridwave_fleet::Fleet);

#[wasm_bindgen]
impl Grid {
    /// Every unit's cell at each tick, and then the ticks, the sum of costs and its lower bound.
    pub fn plan(
        &self,
        starts: &Uint32Array,
        goals: &Uint32Array,
        seconds: f64,
        improve: bool,
        seed: u32,
    ) -> Result<Option<Vec<u32>>> {
        let end = now() + 1000.0 * seconds;
        let planner = Planner::new(unpack_for_builder(starts)?, unpack_for_builder(goals)?);
        let planner = planner.improve(improve).seed(seed.into());
        let Some(plan) = planner.plan_until(&self.0, || now() >= end)? else { return Ok(None) };
        let mut numbers = pack((0..=plan.ticks()).flat_map(|tick| plan.cells(tick)))?;
        // Each fits, since it is less than the number of cells above.
        let figures = [plan.ticks() as u32, plan.sum_of_costs() as u32, plan.lower_bound() as u32];
        memory::extend(&mut numbers, figures)?;
        Ok(Some(numbers))
    }

    pub fn fleet(&self, starts: &Uint32Array, goals: &Uint32Array, seed: u32) -> Result<Fleet> {
        let fleet = gridwave_fleet::Fleet::new(&self.0, unpack(starts)?, unpack(goals)?)?;
        Ok(Fleet(fleet.with_seed(seed.into())))
    }
}

#[wasm_bindgen]
impl Fleet {
    pub fn step(&mut self) -> Result<Vec<u32>> {
        pack(self.0.step()?.iter().copied())
    }

    pub fn cells(&self) -> Result<Vec<u32>> {
        pack(self.0.cells().iter().copied())
    }

    pub fn goals(&self) -> Result<Vec<u32>> {
        pack(self.0.goals().iter().copied())
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn set_goal(&mut self, unit: usize, row: u32, col: u32) -> Result<()> {
        Ok(self.0.set_goal(unit, cell(row, col))?)
    }

    pub fn add(&mut self, row: u32, col: u32, goal_row: u32, goal_col: u32) -> Result<usize> {
        Ok(self.0.add(cell(row, col), cell(goal_row, goal_col))?)
    }

    pub fn remove(&mut self, unit: usize) -> Result<()> {
        Ok(self.0.remove(unit)?)
    }

    pub fn set_open(&mut self, cells: &Uint32Array, open: bool) -> Result<()> {
        Ok(self.0.set_open(unpack(cells)?, open)?)
    }
}
