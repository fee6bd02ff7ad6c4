//! Escapes among moving obstacles.

use gridwave_bfs::{Cell, CellSet, DistanceMap, Escape, Grid, Kernel, Moves, Race, Scratch, Wrap};
use gridwave_grid::generate;
use oorandom::Rand32;
use proptest::prelude::*;
use proptest::sample::select;

use super::{below, contenders, queue};
use crate::cases::{any_grid, open_cells, picks, seeded};

/// Whether the walker takes legal steps or waits, and stays clear of everything.
fn is_survived(grid: &Grid, phases: &[CellSet], hazard: &DistanceMap, escape: &Escape) -> bool {
    let is_step =
        |pair: &[Cell]| pair[0] == pair[1] || grid.neighbours(pair[0]).any(|cell| cell == pair[1]);
    let is_clear = |(&cell, tick): (&Cell, u32)| {
        !phases[tick as usize % phases.len()].contains(cell)
            && hazard.get(cell).is_none_or(|deadline| tick < deadline)
    };
    escape.cells().windows(2).all(is_step)
        && escape.cells().iter().zip(escape.start()..).all(is_clear)
}

fn phases(grid: &Grid, period: usize, percent: u32, seed: u64) -> Vec<CellSet> {
    let phase = |phase| {
        let free =
            generate::random(grid.shape(), 100 - percent, seed.wrapping_add(phase as u64)).unwrap();
        CellSet::from_cells(grid, Vec::from_iter(free.open_cells())).unwrap()
    };
    (0..period).map(phase).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn ticks_equal_the_queue(
        grid in any_grid(), starts in picks(3), ends in picks(2), fires in picks(2),
        period in 1..7_usize, percent in select(vec![0, 10, 40, 60]), seed: u64,
    ) {
        let grid = grid.without_costs();
        let mut random = Rand32::new(seed);
        let phases = phases(&grid, period, percent, seed);
        let spread = [1, 9, 4_000_000_000][below(&mut random, 3)];
        let walkers = Vec::from_iter(open_cells(&grid, &starts).into_iter().map(|cell| (cell, random.rand_range(0..spread))));
        let mut race = walkers.iter().fold(Race::default(), |race, &(cell, tick)| race.walker(cell, tick)).obstacles(phases.clone());
        if below(&mut random, 2) == 0 {
            let light = |race: Race, cell| race.hazard(cell, walkers[0].1 + random.rand_range(0..40));
            race = open_cells(&grid, &fires).into_iter().fold(race, light).hazard_pace(1, 1 + (seed % 3) as u32);
        }
        let exits = open_cells(&grid, &ends);
        let has_exits = seed % 4 > 0 || grid.wrap() != Default::default();
        if has_exits {
            race = race.exits(&exits);
        }
        let hazard = race.hazard_ticks(&grid)?;
        let expected = race.escape_with(&grid, &mut queue())?.map(|escape| escape.ticks());
        let first_ticks = race.walker_ticks_with(&grid, &mut queue())?;
        let mut contenders = contenders(Kernel::Time);
        for scratch in &mut contenders {
            let found = race.escape_with(&grid, scratch)?;
            prop_assert_eq!(found.as_ref().map(Escape::ticks), expected);
            if let Some(escape) = found {
                prop_assert!(walkers.contains(&(escape.cells()[0], escape.start())));
                prop_assert!(!has_exits || exits.contains(escape.cells().last().unwrap()));
                prop_assert!(is_survived(&grid, &phases, &hazard, &escape));
            }
            prop_assert!(race.walker_ticks_with(&grid, scratch)? == first_ticks);
        }
        let ran = contenders[0].take_kernels();
        prop_assert!(ran.contains(&Kernel::Time) && !ran.contains(&Kernel::StateQueue));
    }
}

#[test]
fn a_route_is_retraced_between_the_ticks_that_were_kept() {
    let grid = generate::random((400, 130), 5, 1).unwrap();
    let cells = Vec::from_iter(grid.open_cells());
    let (start, exit) = (cells[cells.len() / 2], cells[cells.len() - 1]);
    let phases = phases(&grid, 5, 30, 2);
    let race = (0..5).fold(Race::default(), |race, tick| race.walker(start, tick));
    let race = race.hazard(cells[0], 20).exits(exit).obstacles(phases.clone());
    let mut scratch = Scratch::new();
    let escape = race.escape_with(&grid, &mut scratch).unwrap().unwrap();
    assert!(!scratch.take_kernels().contains(&Kernel::StateQueue));
    assert_eq!(escape.ticks(), race.escape_with(&grid, &mut queue()).unwrap().unwrap().ticks());
    assert!(is_survived(&grid, &phases, &race.hazard_ticks(&grid).unwrap(), &escape));
}

/// A front that moves as fast as it can comes to the very end of the runs that are active.
#[test]
fn a_thin_front_crosses_many_strips() {
    let leaps = Moves::custom([(0, 1), (1, 0), (0, -7), (-3, 0), (2, 70), (1, -64)]);
    let all_moves = [Moves::FOUR, Moves::EIGHT_NO_CUT, Moves::HEX, Moves::KNIGHT, leaps];
    for (seed, moves) in (0..).zip(all_moves.iter().flat_map(|moves| [moves; 4])) {
        let wrap = if seed % 4 == 3 { Wrap::Both } else { Wrap::None };
        let grid = Grid::open((90, 330)).unwrap().with_moves(moves.clone()).unwrap();
        let grid = grid.with_wrap(wrap).unwrap();
        let mut phases = phases(&grid, 1 + seed % 3, 10 * (seed as u32 % 2), seed as u64);
        let start = (seed * 37 % 90, 116 + seed % 4 * 8);
        phases[0].remove(start);
        let race = Race::new(start).obstacles(phases);
        let found = race.walker_ticks_with(&grid, &mut contenders(Kernel::Time)[0]).unwrap();
        assert!(found == race.walker_ticks_with(&grid, &mut queue()).unwrap(), "seed {seed}");
    }
}

#[test]
fn memory_follows_the_ticks_and_not_the_phases() {
    let grid = Grid::open((128, 128)).unwrap();
    let race = Race::new((60, 60)).exits((63, 63)).obstacles(vec![CellSet::new(&grid); 2000]);
    let used =
        allocation_counter::measure(|| assert_eq!(race.escape(&grid).unwrap().unwrap().ticks(), 6));
    // The phases take 4 MB.
    assert!(used.bytes_max < 400_000, "{used:?}");
}
