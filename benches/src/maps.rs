//! The maps to time on, and seeded cells on them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridwave_bfs::{Cell, Grid, Moves, regions};
use gridwave_grid::generate;
use oorandom::Rand32;

pub(crate) struct Map {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    /// The cells of the largest region.
    pub(crate) region: Vec<Cell>,
}

impl Map {
    pub(crate) fn new(name: impl Into<String>, grid: Grid) -> Result<Self> {
        let (name, found) = (name.into(), regions(&grid)?);
        let largest = found.largest();
        let label =
            (1..).zip(found.areas()).find(|(_, area)| **area == largest).map(|(label, _)| label);
        ensure!(label.is_some(), "{name} has no open cell");
        let region = grid.open_cells().filter(|&cell| found.label(cell) == label).collect();
        Ok(Self { name, grid, region })
    }

    pub(crate) fn with_moves(&self, moves: Moves) -> Result<Self> {
        Self::new(&self.name, self.grid.clone().with_moves(moves)?)
    }

    /// `count` lists of `len` cells of the largest region, the same on every run.
    pub(crate) fn picks(&self, count: usize, len: usize) -> Vec<Vec<Cell>> {
        let mut random = Rand32::new(len as u64);
        let mut pick = || self.region[random.rand_range(0..self.region.len() as u32) as usize];
        (0..count).map(|_| (0..len).map(|_| pick()).collect()).collect()
    }
}

pub(crate) fn generated() -> Result<Vec<Map>> {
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

pub(crate) fn in_folder(folder: &Path) -> Result<Vec<Map>> {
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
