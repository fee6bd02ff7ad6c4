//! Distances, paths, fills, flows and regions.

use gridwave_bfs::Goals;
use gridwave_grid::raw::memory;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arrays::{Uint32Array, with_room_to_spare};
use crate::cells::{cell, mask, pack, unpack, unpack_for_builder};
use crate::grid::Grid;
use crate::workspace::{self, Workspace};

/// The sources and options that every kind of search has. The call that runs it frees it.
#[wasm_bindgen]
pub struct Search(gridwave_bfs::Search);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(
        sources: &Uint32Array,
        max: Option<u32>,
        blocked: Option<Uint32Array>,
    ) -> Result<Self> {
        let mut search = gridwave_bfs::Search::new(unpack_for_builder(sources)?);
        if let Some(max) = max {
            search = search.max(max);
        }
        if let Some(blocked) = blocked {
            search = search.blocked(unpack_for_builder(&blocked)?);
        }
        Ok(Self(search))
    }
}

#[wasm_bindgen]
impl Grid {
    pub fn distances(&self, search: Search, out: &Uint32Array) -> Result<()> {
        Ok(workspace::with(|Workspace { scratch, distances, .. }| {
            search.0.distances_into(&self.0, scratch, distances)?;
            out.set(distances.as_slice());
            Ok(())
        })?)
    }

    pub fn path(
        &self,
        search: Search,
        goals: &Uint32Array,
        closest: bool,
        straight: bool,
        within: Option<u32>,
    ) -> Result<Option<Vec<u32>>> {
        let mut goals = Goals::new(unpack_for_builder(goals)?);
        if let Some(moves) = within {
            goals = goals.within(moves);
        }
        if closest {
            goals = goals.or_closest();
        }
        if straight {
            goals = goals.straight();
        }
        let path = workspace::with(|space| search.0.path_with(&self.0, goals, &mut space.scratch))?;
        path.map(|path| pack(path.into_cells())).transpose()
    }

    pub fn way_out(&self, row: u32, col: u32) -> Result<Option<Vec<u32>>> {
        let path = gridwave_bfs::way_out(&self.0, cell(row, col))?;
        path.map(|path| pack(path.into_cells())).transpose()
    }

    /// The row-major indices of the cells in sight.
    pub fn field_of_view(&self, row: u32, col: u32, radius: Option<f64>) -> Result<Vec<u32>> {
        Ok(workspace::with(|Workspace { view, .. }| {
            self.0.field_of_view_into(cell(row, col), radius, view)?;
            memory::collect(view.iter().map(|cell| self.0.shape().index(cell) as u32))
        })?)
    }

    pub fn smooth(&self, path: &Uint32Array) -> Result<Vec<u32>> {
        pack(self.0.smooth(&unpack(path)?)?)
    }

    pub fn path_cost(&self, path: &Uint32Array) -> Result<u32> {
        Ok(self.0.path_cost(&unpack(path)?)?)
    }

    pub fn line_of_sight(&self, row: u32, col: u32, to_row: u32, to_col: u32) -> Result<bool> {
        Ok(self.0.line_of_sight(cell(row, col), cell(to_row, to_col))?)
    }

    pub fn fill(&self, search: Search) -> Result<Vec<u8>> {
        let mut cells = gridwave_bfs::CellSet::default();
        workspace::with(|space| search.0.fill_into(&self.0, &mut space.scratch, &mut cells))?;
        mask(self.0.shape(), cells.iter())
    }

    pub fn nearest(
        &self,
        search: Search,
        distances: &Uint32Array,
        sources: &Uint32Array,
    ) -> Result<()> {
        let nearest = search.0.nearest(&self.0)?;
        distances.set(nearest.distances().as_slice());
        sources.set(nearest.sources());
        Ok(())
    }

    pub fn flow(&self, search: Search, within: Option<u32>) -> Result<Flow> {
        with_room_to_spare(Flow(match within {
            Some(moves) => search.0.flow_within(&self.0, moves)?,
            None => search.0.flow(&self.0)?,
        }))
    }

    pub fn flee(&self, search: Search) -> Result<Flow> {
        with_room_to_spare(Flow(search.0.flee(&self.0)?))
    }

    /// Fills `labels`, and returns five numbers for each region: its area, and its box's corners.
    pub fn regions(&self, labels: &Uint32Array) -> Result<Vec<u32>> {
        let mut regions = gridwave_bfs::Regions::default();
        workspace::with(|space| regions.relabel(&self.0, &mut space.scratch))?;
        labels.set(regions.labels());
        let figures = regions.areas().iter().zip(regions.boxes()).flat_map(|(&area, bounds)| {
            [area, bounds.min.row, bounds.min.col, bounds.max.row, bounds.max.col]
        });
        Ok(memory::collect(figures.map(|figure| figure as u32))?)
    }
}

#[wasm_bindgen]
pub struct Flow(gridwave_bfs::Flow);

#[wasm_bindgen]
impl Flow {
    /// The next cell's row-major index, which spares a crowd an array for each step.
    pub fn next_step(&self, row: u32, col: u32) -> Result<Option<usize>> {
        let shape = self.0.distances().shape();
        let next = self.0.next_step(shape.require(cell(row, col))?);
        Ok(next.and_then(|next| shape.index_of(next)))
    }

    pub fn advance(&self, cells: &Uint32Array) -> Result<Vec<u32>> {
        let mut cells = unpack(cells)?;
        self.0.advance(&mut cells)?;
        pack(cells)
    }

    pub fn walk(&self, row: u32, col: u32) -> Result<Vec<u32>> {
        pack(self.0.walk(self.0.distances().shape().require(cell(row, col))?))
    }

    pub fn distances(&self, out: &Uint32Array) {
        out.set(self.0.distances().as_slice());
    }
}
