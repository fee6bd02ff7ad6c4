//! Races with costs, against a game that is played tick by tick.

use std::collections::{BTreeMap, BTreeSet};

use gridwave_bfs::{Backend, Cell, Grid, Kernel, Moves, Race, Safety, Scratch, Wrap};
use gridwave_grid::generate;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{open_cells, picks, seeded};
use crate::oracle::{self, Edge};
use crate::steps::with_steps;

type Starts = Vec<(Cell, u32)>;

/// A race by its rules alone.
struct Game {
    edges: Vec<Edge>,
    /// Each fire's distances on the floor without its costs, and when it is lit.
    fires: Vec<(BTreeMap<Cell, u64>, u32)>,
    pace: (u32, u32),
    ways_out: Vec<Cell>,
}

impl Game {
    fn burns(&self, cell: Cell, tick: u32) -> bool {
        self.fires.iter().any(|(distances, lit)| {
            let covered = tick.checked_sub(*lit).map(|ticks| u64::from(ticks * self.pace.0));
            let needed = distances.get(&cell).map(|distance| distance * u64::from(self.pace.1));
            needed.is_some() && needed <= covered
        })
    }

    /// The first tick on each cell. A walker that comes to a cell again gains nothing by it.
    fn play(&self, starts: &[(Cell, u32)]) -> BTreeMap<Cell, u32> {
        let mut under_way: BTreeSet<_> = starts.iter().map(|&(cell, tick)| (tick, cell)).collect();
        let mut stood = BTreeMap::new();
        for tick in 0.. {
            while let Some(&(due, cell)) = under_way.first().filter(|arrival| arrival.0 == tick) {
                under_way.remove(&(due, cell));
                if !self.burns(cell, tick) && !stood.contains_key(&cell) {
                    stood.insert(cell, tick);
                    let steps = oracle::leaving(&self.edges, cell);
                    under_way.extend(steps.map(|edge| (tick + edge.cost as u32, edge.to)));
                }
            }
            if under_way.is_empty() {
                break;
            }
        }
        stood
    }

    fn out(&self, starts: &[(Cell, u32)]) -> Option<u32> {
        let stood = self.play(starts);
        self.ways_out.iter().filter_map(|cell| stood.get(cell).copied()).min()
    }
}

/// Floors whose costs are small enough to be played out, so that ties with the hazard are common.
fn floors(sides: std::ops::Range<usize>) -> impl Strategy<Value = Grid> {
    let long_diagonals = |moves: Moves| moves.with_costs(|step| 2 + u32::from(step.is_diagonal()));
    let moves = select(vec![
        Moves::FOUR,
        Moves::HEX,
        Moves::EIGHT_NO_SQUEEZE,
        long_diagonals(Moves::EIGHT),
        long_diagonals(Moves::EIGHT_NO_CUT),
        Moves::custom([(0, 1), (1, 0), (-1, -1)]),
    ]);
    let costs = select(vec![[1, 1, 1], [1, 1, 3], [1, 2, 5], [0, 1, 2]]);
    let wraps = select(vec![Wrap::None, Wrap::None, Wrap::Horizontal]);
    ((sides.clone(), sides), 0..35_u32, any::<u64>(), moves, costs, wraps).prop_map(
        |(shape, percent, seed, moves, costs, wrap)| {
            let grid = generate::random(shape, percent, seed).unwrap();
            let cost =
                |cell: Cell| costs[(cell.row * cell.row + cell.col * 5 + percent as usize) % 3];
            let costs = Vec::from_iter(grid.shape().cells().map(cost));
            let grid = grid.with_moves(moves).unwrap().with_wrap(wrap).unwrap();
            grid.with_costs(costs).unwrap()
        },
    )
}

fn race(walkers: &Starts, hazards: &Starts, exits: &[Cell], (steps, ticks): (u32, u32)) -> Race {
    let race = Race::default().hazard_pace(steps, ticks);
    let race = walkers.iter().fold(race, |race, &(cell, tick)| race.walker(cell, tick));
    let race = hazards.iter().fold(race, |race, &(cell, tick)| race.hazard(cell, tick));
    if exits.is_empty() { race } else { race.exits(exits) }
}

fn starts(cells: Vec<Cell>, ticks: &[u32]) -> Starts {
    cells.into_iter().zip(ticks.iter().copied().cycle()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_race_is_its_game(
        grid in with_steps(floors(1..8)),
        (walkers, hazards, exits) in (picks(20), picks(4), picks(4)),
        (alarms, ignitions) in ([0..4_u32, 0..4], [0..6_u32, 0..6, 0..6]),
        pace in (1..5_u32, 1..6_u32),
    ) {
        let walkers = starts(open_cells(&grid, &walkers), &alarms);
        let hazards = starts(open_cells(&grid, &hazards[1..]), &ignitions);
        let exits = open_cells(&grid, &exits[1..]);
        let race = race(&walkers, &hazards, &exits, pace);

        let level = oracle::edges(&grid.clone().with_costs(vec![1; grid.shape().cell_count()])?);
        let is_on_edge = |&cell: &Cell| oracle::landings(&grid, cell).contains(&None);
        let last_step = if exits.is_empty() { grid.moves().as_slice()[0].cost() } else { 0 };
        let game = Game {
            edges: oracle::edges(&grid),
            fires: hazards.iter().map(|&(cell, lit)| (oracle::distances(&level, &[(cell, 0)]), lit)).collect(),
            pace,
            ways_out: if exits.is_empty() { grid.open_cells().filter(is_on_edge).collect() } else { exits },
        };

        let fire = race.hazard_ticks(&grid)?;
        for cell in grid.open_cells() {
            prop_assert_eq!(fire.get(cell), (0..2000).find(|&tick| game.burns(cell, tick)));
        }
        prop_assert_eq!(BTreeMap::from_iter(race.walker_ticks(&grid)?.reached()), game.play(&walkers));

        let out = |starts: &[(Cell, u32)]| game.out(starts).map(|tick| tick + last_step);
        prop_assert_eq!(race.each(&grid)?, Vec::from_iter(walkers.chunks(1).map(out)));
        let escape = race.escape(&grid)?;
        prop_assert_eq!(escape.as_ref().map(|escape| escape.ticks()), out(&walkers));
        if let Some(escape) = escape {
            let cells = escape.cells();
            prop_assert!(walkers.contains(&(cells[0], escape.start())));
            prop_assert!(game.ways_out.contains(&cells[cells.len() - 1]));
            prop_assert_eq!(escape.arrivals().last(), Some(escape.ticks() - last_step));
            for (number, tick) in escape.arrivals().enumerate() {
                let paid = oracle::cost(&game.edges, &cells[..=number]);
                prop_assert_eq!(paid, Some(u64::from(tick - escape.start())));
                prop_assert!(!game.burns(cells[number], tick));
            }
        }

        let safety = race.safety(&grid)?;
        for cell in grid.open_cells() {
            let gets_out = |tick| game.out(&[(cell, tick)]).is_some();
            match safety.get(cell) {
                None => prop_assert!(!gets_out(0)),
                Some(Safety::ALWAYS) => prop_assert!(gets_out(2000)),
                Some(tick) => prop_assert!(gets_out(tick) && !gets_out(tick + 1)),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_crowd_on_a_large_floor_is_its_walkers_on_the_plain_queue(
        grid in with_steps(floors(17..44)),
        (walkers, hazards, exits) in (picks(30), picks(3), picks(5)),
        (alarms, ignitions) in ([0..9_u32, 0..9], [0..30_u32, 0..30]),
        pace in (1..3_u32, 2..7_u32),
    ) {
        let walkers = starts(open_cells(&grid, &walkers), &alarms);
        let hazards = starts(open_cells(&grid, &hazards), &ignitions);
        let exits = open_cells(&grid, &exits[1..]);
        let mut plain = Scratch::forcing(Some(Kernel::Reference), Backend::default());
        let mut expected = Vec::new();
        for &walker in &walkers {
            let alone = race(&vec![walker], &hazards, &exits, pace).escape_with(&grid, &mut plain)?;
            expected.push(alone.map(|escape| escape.ticks()));
        }
        let race = race(&walkers, &hazards, &exits, pace);
        let safety = race.safety_with(&grid, &mut plain)?;
        for backend in Backend::available() {
            let mut scratch = Scratch::forcing(None, backend);
            prop_assert_eq!(&race.each_with(&grid, &mut scratch)?, &expected);
            prop_assert_eq!(&race.safety_with(&grid, &mut scratch)?, &safety);
            let quickest = race.escape_with(&grid, &mut scratch)?.map(|escape| escape.ticks());
            prop_assert_eq!(quickest, expected.iter().flatten().min().copied());
        }
    }
}

#[test]
fn the_hazard_ignores_the_floors_costs_and_the_walker_pays_them() {
    let race = Race::new((0, 2)).hazards((0, 0)).exits((0, 4));
    let mut floor = Grid::open((1, 5)).unwrap().with_costs([1, 9, 1, 2, 1]).unwrap();
    let mut scratch = Scratch::new();
    let escape = race.escape_with(&floor, &mut scratch).unwrap().unwrap();
    assert_eq!(Vec::from_iter(escape.arrivals()), [0, 2, 3]);

    floor.set_cost((0, 3), 3).unwrap();
    assert_eq!(race.escape_with(&floor, &mut scratch), Ok(None));
    // The scratch must not keep the hazard's floor from before the door was shut.
    floor.set_open((0, 1), false).unwrap();
    assert_eq!(race.each_with(&floor, &mut scratch), Ok(vec![Some(4)]));
}

#[test]
fn with_octile_moves_the_step_off_the_edge_is_one_cell_long() {
    let moves = Moves::EIGHT.octile().unwrap();
    let cell = moves.unit();
    let floor = "###\n#@#\n##.".parse::<Grid>().unwrap().with_moves(moves).unwrap();
    assert_eq!(Race::new((1, 1)).each(&floor), Ok(vec![Some(1393 + cell)]));
    let fire = Race::default().hazards((1, 1)).hazard_pace(200_000, 1_300_000);
    assert_eq!(fire.hazard_ticks(&floor).unwrap().get((2, 2)), Some((1393 * 13_u32).div_ceil(2)));
}

#[test]
fn a_tick_past_the_limit_is_an_error() {
    let floor = Grid::open((1, 3)).unwrap().with_costs([1, 1 << 31, 1 << 31]).unwrap();
    let race = Race::new((0, 0)).exits((0, 2));
    let overflow = Some(gridwave_bfs::Error::Overflow);
    assert_eq!(race.escape(&floor).err(), overflow);
    assert_eq!(race.each(&floor).err(), overflow);
    assert_eq!(race.hazards((0, 0)).hazard_pace(1, 1 << 31).hazard_ticks(&floor).err(), overflow);
}
