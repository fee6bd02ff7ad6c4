//! What a grid, a surface or a search may have.

use gridwave_bfs::{
    Cell, Error, Grid, Mover, Moves, Search, Shape, Slope, StepCost, Surface, SurfaceSearch,
    TileMap, Wrap,
};
use gridwave_grid::generate;

use crate::costs::noise;
use crate::oracle::landings;

/// A grid with some options, and where its queries start and end.
#[derive(Clone)]
pub(super) struct Case {
    pub(super) grid: Grid,
    pub(super) sources: [(Cell, u32); 2],
    pub(super) goals: [Cell; 2],
    pub(super) hazard: Cell,
    pub(super) max: Option<u32>,
    pub(super) blocked: Vec<Cell>,
    pub(super) seed: u64,
    /// What is done to a surface on the grid.
    pub(super) terrain: Vec<Shaping>,
    pub(super) is_reversed: bool,
}

pub(super) type Shaping = fn(&Case, Surface) -> Result<Surface, Error>;

pub(super) struct Setting {
    pub(super) name: &'static str,
    /// Whether it belongs to a search, and not to the grid.
    pub(super) is_of_search: bool,
    add: fn(Case) -> Result<Case, Error>,
}

const fn of_grid(name: &'static str, add: fn(Case) -> Result<Case, Error>) -> Setting {
    Setting { name, is_of_search: false, add }
}

const fn of_search(name: &'static str, add: fn(Case) -> Result<Case, Error>) -> Setting {
    Setting { name, is_of_search: true, add }
}

/// Those that replace the grid or its moves come first.
pub(super) const OPTIONS: &[Setting] = &[
    of_grid("4 moves", Ok),
    of_grid("3-D", |case| Case::on((6, 8, 9).into(), case.seed)),
    of_grid("8 moves", |case| case.with_moves(Moves::EIGHT, Moves::TWENTY_SIX)),
    of_grid("8-no-cut", |case| case.with_moves(Moves::EIGHT_NO_CUT, Moves::EIGHTEEN)),
    of_grid("Hex", |case| case.with_moves(Moves::HEX, Moves::SIX)),
    of_grid("16 moves", |case| case.with_moves(Moves::SIXTEEN, Moves::TWENTY_SIX_NO_SQUEEZE)),
    of_grid("Knight", |case| case.with_moves(Moves::KNIGHT, Moves::SIX)),
    of_grid("Octile", |case| {
        let own = case.grid.moves().clone().octile();
        let octile = own.or(Moves::EIGHT_NO_SQUEEZE.octile())?;
        case.with_moves(octile, Moves::TWENTY_SIX.octile()?)
    }),
    of_grid("Wrapping", |case| case.change(|grid| grid.with_wrap(Wrap::Horizontal))),
    of_grid("Mover", |case| {
        // The walls are a later edit, and one cost is a decimal.
        let mover = Mover::new([(0, 1.0), (1, 1.5), (2, 4.0)])?;
        let mut tiles = TileMap::from_slice(case.grid.shape(), &case.numbers(9, 3))?;
        let id = tiles
            .add_mover(mover.with_moves(case.grid.moves().clone()).with_wrap(case.grid.wrap()))?;
        tiles.set_tile(case.walls(), 7)?;
        case.change(|_| Ok(tiles[id].clone()))
    }),
    of_grid("Costs", |case| case.with_costs(1)),
    of_grid("Costs of 0", |case| case.with_costs(0)),
    of_grid("Thin walls", |case| {
        let walls = case.some_steps(1);
        case.change(|grid| grid.with_thin_walls(walls))
    }),
    of_grid("One-way steps", |case| {
        let steps = case.some_steps(2);
        case.change(|grid| grid.without_steps(steps))
    }),
    of_grid("Heights", |case| {
        let heights = case.numbers(3, 5);
        case.change(|grid| grid.with_heights(&heights, Some(2.0), Some(3.0)))
    }),
    of_grid("Portals", |case| {
        let portals = [(case.cell(10), case.cell(11), 1), (case.cell(12), case.cell(13), 1)];
        case.change(|grid| grid.with_portals(portals))
    }),
    of_grid("Clearance", |case| {
        // With all its walls, the map would fall apart.
        let walls = case.walls();
        case.narrowed(|mut grid| {
            walls
                .chunks(4)
                .flat_map(|four| &four[1..])
                .try_for_each(|&wall| grid.set_open(wall, true))?;
            grid.with_clearance(1.0)
        })
    }),
    of_grid("Size 2", |case| case.narrowed(|grid| grid.with_agent(2))),
    of_search("Start values", |mut case| {
        case.sources[1].1 = 3 * case.grid.unit();
        Ok(case)
    }),
    of_search("`max`", |case| Ok(Case { max: Some(14 * case.grid.unit()), ..case })),
    of_search("`blocked`", |case| {
        Ok(Case { blocked: (20..40).map(|number| case.cell(number)).collect(), ..case })
    }),
];

/// What only a surface or its search may have.
pub(super) const TERRAINS: &[Setting] = &[
    of_grid("Step `enter`", |case| {
        case.shaped(|_, surface| Ok(surface.with_step(StepCost::Enter)))
    }),
    of_grid("Widths by row", |case| {
        case.shaped(|case, surface| {
            surface.with_widths(&case.reals(10, 5)[..case.grid.shape().rows()])
        })
    }),
    of_grid("Slope", |case| {
        case.shaped(|case, surface| surface.with_slope(case.reals(11, 3), Slope::TOBLER))
    }),
    of_grid("Wind", |case| {
        case.shaped(|case, surface| surface.with_wind(case.reals(12, 999), [2.0]))
    }),
    of_grid("Step factors", |case| {
        case.shaped(|case, surface| {
            let moves = 0..surface.grid().moves().as_slice().len() as u64;
            surface
                .with_step_factors(&Vec::from_iter(moves.map(|number| case.reals(20 + number, 9))))
        })
    }),
    of_grid("Any angle", |case| case.shaped(|_, surface| surface.with_any_angle())),
    of_search("`reverse`", |case| Ok(Case { is_reversed: true, ..case })),
];

impl Case {
    pub(super) fn new(options: &[&Setting], seed: u64) -> Result<Self, Error> {
        let plain = Self::on((34, 37).into(), seed);
        options.iter().fold(plain, |case, option| (option.add)(case?))
    }

    fn on(shape: Shape, seed: u64) -> Result<Self, Error> {
        Self::of(generate::random(shape, 12, seed)?, seed)
    }

    pub(super) fn of(grid: Grid, seed: u64) -> Result<Self, Error> {
        let open = Vec::from_iter(grid.open_cells());
        let cell = |number| open[noise(number, seed) as usize % open.len()];
        Ok(Self {
            sources: [(cell(0), 0), (cell(1), 0)],
            goals: [cell(2), cell(3)],
            hazard: cell(4),
            max: None,
            blocked: Vec::new(),
            grid,
            seed,
            terrain: Vec::new(),
            is_reversed: false,
        })
    }

    pub(super) fn search(&self) -> Search {
        let add = |search: Search, &(cell, start)| search.source(cell, start);
        let search = self.sources.iter().fold(Search::default(), add).blocked(&self.blocked);
        self.max.into_iter().fold(search, Search::max)
    }

    pub(super) fn surface(&self) -> Result<Surface, Error> {
        let plain = Surface::on(self.grid.clone(), self.reals(8, 7));
        self.terrain.iter().fold(plain, |surface, shape| shape(self, surface?))
    }

    pub(super) fn surface_search(&self) -> SurfaceSearch {
        let add =
            |search: SurfaceSearch, &(cell, start)| search.source(cell, self.grid.to_cells(start));
        let search = self.sources.iter().fold(SurfaceSearch::default(), add);
        let search = self
            .max
            .map(|max| self.grid.to_cells(max))
            .into_iter()
            .fold(search, SurfaceSearch::max);
        if self.is_reversed { search.reverse() } else { search }
    }

    pub(super) fn walls(&self) -> Vec<Cell> {
        self.grid.shape().cells().filter(|&cell| !self.grid.is_open(cell)).collect()
    }

    /// For each cell, from 1 to `count` thirds.
    pub(super) fn reals(&self, salt: u64, count: u32) -> Vec<f64> {
        self.numbers(salt, count).iter().map(|&number| f64::from(number + 1) / 3.0).collect()
    }

    /// For each cell, a number below `count`.
    pub(super) fn numbers(&self, salt: u64, count: u32) -> Vec<u32> {
        let number = |index| noise(index, self.seed << 8 | salt) % count;
        (0..self.grid.shape().cell_count()).map(number).collect()
    }

    fn cell(&self, number: usize) -> Cell {
        let skipped = noise(number, self.seed) as usize % self.grid.open_count();
        self.grid.open_cells().nth(skipped).unwrap()
    }

    fn some_steps(&self, salt: u64) -> Vec<(Cell, Cell)> {
        let steps =
            |from| landings(&self.grid, from).into_iter().flatten().map(move |to| (from, to));
        let all = self.grid.shape().cells().flat_map(steps).enumerate();
        let chosen =
            all.filter(|&(number, _)| noise(number, self.seed << 8 | salt).is_multiple_of(20));
        chosen.map(|(_, step)| step).collect()
    }

    fn change(self, change: impl FnOnce(Grid) -> Result<Grid, Error>) -> Result<Self, Error> {
        Ok(Self { grid: change(self.grid)?, ..self })
    }

    /// A change that closes cells, after which the ends are chosen again.
    fn narrowed(self, change: impl FnOnce(Grid) -> Result<Grid, Error>) -> Result<Self, Error> {
        Self::of(change(self.grid)?, self.seed)
    }

    fn shaped(mut self, shaping: Shaping) -> Result<Self, Error> {
        self.terrain.push(shaping);
        Ok(self)
    }

    fn with_moves(self, flat: Moves, solid: Moves) -> Result<Self, Error> {
        let moves = if self.grid.shape().is_3d() { solid } else { flat };
        self.change(|grid| grid.with_moves(moves))
    }

    fn with_costs(self, least: u32) -> Result<Self, Error> {
        let costs = Vec::from_iter(self.numbers(0, 4).iter().map(|cost| least + cost));
        self.change(|grid| grid.with_costs(costs))
    }
}
