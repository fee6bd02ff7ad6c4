//! The maps to time on, and seeded cells on them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridwave_bfs::{Cell, Grid, Moves, regions};
use gridwave_grid::generate;
use oorandom::Rand32;

use crate::costs::Costs;

/// A grid to time searches on.
#[derive(Debug)]
pub struct Map {
    /// What the table calls it.
    pub name: String,
    /// The grid, with its moves and costs.
    pub grid: Grid,
    /// The cells of the largest region.
    pub region: Vec<Cell>,
}

impl Map {
    /// Finds the largest region, where queries start and end.
    pub fn new(name: impl Into<String>, grid: Grid) -> Result<Self> {
        let name = name.into();
        let found = regions(&grid)?;
        let largest = found.largest();
        let label =
            (1..).zip(found.areas()).find(|(_, area)| **area == largest).map(|(label, _)| label);
        ensure!(label.is_some(), "{name} has no open cell");
        let region = grid.open_cells().filter(|&cell| found.label(cell) == label).collect();
        Ok(Self { name, grid, region })
    }

    /// The same walls with other moves.
    pub fn with_moves(&self, moves: Moves) -> Result<Self> {
        Self::new(&self.name, self.grid.clone().with_moves(moves)?)
    }

    /// The same walls with octile moves that cut no corner, as in the Moving AI benchmarks.
    pub fn octile(&self) -> Result<Self> {
        self.with_moves(Moves::EIGHT_NO_CUT.octile()?)
    }

    /// The same walls and moves with costs.
    pub fn with_costs(&self, costs: Costs) -> Result<Self> {
        let grid = match costs.draw(self.grid.shape()) {
            Some(costs) => self.grid.clone().with_costs(costs)?,
            None => self.grid.clone(),
        };
        Ok(Self { name: self.name.clone(), grid, region: self.region.clone() })
    }

    /// `count` lists of `len` cells of the largest region, the same on every run.
    pub fn picks(&self, count: usize, len: usize) -> Vec<Vec<Cell>> {
        let mut random = Rand32::new(len as u64);
        let mut pick = || self.region[random.rand_range(0..self.region.len() as u32) as usize];
        (0..count).map(|_| (0..len).map(|_| pick()).collect()).collect()
    }
}

/// One map of each common kind, 512 cells a side.
pub fn generated() -> Result<Vec<Map>> {
    let shape = (512, 512);
    let grids = [
        ("open", Grid::open(shape)),
        ("scattered", generate::random(shape, 25, 1)),
        ("rooms", generate::rooms(shape, 15, 1)),
        ("caves", generate::caves(shape, 1)),
        ("narrow maze", generate::maze(shape, 1, 1)),
        ("wide maze", generate::maze(shape, 16, 1)),
    ];
    grids.into_iter().map(|(name, grid)| Map::new(name, grid?)).collect()
}

/// The `.map` files in a folder, by name.
pub fn in_folder(folder: &Path) -> Result<Vec<Map>> {
    let entries = folder.read_dir().with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    ensure!(!paths.is_empty(), "{} holds no .map file", folder.display());
    let load = |path: &Path| {
        let map = gridwave_io::load(path).with_context(|| path.display().to_string())?;
        Map::new(path.file_stem().unwrap_or_default().to_string_lossy(), map.grid)
    };
    paths.iter().map(|path| load(path)).collect()
}
