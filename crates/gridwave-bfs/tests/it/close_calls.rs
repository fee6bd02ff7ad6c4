//! The fast kernels against the reference where they are most likely to differ. Cells that are
//! drawn from a whole map lie far apart, and one tick then seldom changes an answer.

use gridwave_bfs::{Cell, CellSet, DistanceMap, Escape, Grid, Moves, Path, Race, Search};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use crate::cases::{any_grid, arena, fast, open_cells, open_cells_near, picks, reference, seeded};
use crate::steps::with_steps;

fn is_walk(grid: &Grid, cells: &[Cell]) -> bool {
    cells.windows(2).all(|pair| grid.neighbours(pair[0]).any(|next| next == pair[1]))
}

fn check_race(grid: &Grid, race: &Race) -> TestCaseResult {
    let end = |escape: &Escape| (escape.ticks(), escape.cells().last().copied());
    let expected = race.escape_with(grid, &mut reference())?;
    let deadlines = race.hazard_ticks(grid)?;
    let is_safe = |(tick, &cell): (u32, &Cell)| deadlines.get(cell).is_none_or(|due| tick < due);
    for (name, mut scratch) in fast() {
        let found = race.escape_with(grid, &mut scratch)?;
        prop_assert_eq!(found.as_ref().map(end), expected.as_ref().map(end), "{}", name);
        if let Some(escape) = found {
            prop_assert!(is_walk(grid, escape.cells()), "{}", name);
            prop_assert!((escape.start()..).zip(escape.cells()).all(is_safe), "{}", name);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn hazards_beside_the_walker(grid in prop_oneof![4 => arena(), 1 => with_steps(arena())], walkers in picks(2), hazards in picks(4), exits in picks(3), reach in 1..5_usize) {
        let walkers = open_cells(&grid, &walkers);
        let Some(&walker) = walkers.first() else { return Ok(()) };
        if !grid.has_unit_steps() { return Ok(()) }
        let to_edge = Race::new(&walkers).hazards(open_cells_near(&grid, walker, reach, &hazards));
        check_race(&grid, &to_edge)?;
        check_race(&grid, &to_edge.exits(open_cells_near(&grid, walker, 4 * reach, &exits)))?;
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn race_options_together(grid in arena(), cells in picks(6), starts in [0..3_u32, 0..3_u32, 0..3_u32], pace in weighted(0.3, (1..3_u32, 1..3_u32)), exits in weighted(0.5, picks(3))) {
        let Some(&centre) = open_cells(&grid, &cells).first() else { return Ok(()) };
        let mut race = Race::default().walker(centre, starts[0]);
        for (i, cell) in open_cells_near(&grid, centre, 3, &cells).into_iter().enumerate() {
            race = if i % 3 == 2 { race.walker(cell, starts[1]) } else { race.hazard(cell, starts[2]) };
        }
        if let Some((steps, ticks)) = pace {
            race = race.hazard_pace(steps, ticks);
        }
        if let Some(exits) = exits {
            race = race.exits(open_cells(&grid, &exits));
        }
        check_race(&grid, &race)?;
    }

    /// Start values that differ by a little or by a lot, blocked cells beside a source, and a limit.
    #[test]
    fn search_options_together(grid in any_grid(), sources in picks(5), gap in prop_oneof![Just(0), 1..4_u32, 4..90_u32], blocked in picks(6), goals in picks(3), max in weighted(0.4, 0..120_u32)) {
        let sources = open_cells(&grid, &sources);
        let Some(&first) = sources.first() else { return Ok(()) };
        let mut blocked = open_cells_near(&grid, first, 2, &blocked).split_off(1);
        blocked.retain(|cell| !sources.contains(cell));
        let goals = [open_cells_near(&grid, first, 5, &goals[1..]), open_cells(&grid, &goals[..1])].concat();
        let mut search = Search::default().blocked(&blocked).max(max.map_or(u32::MAX, |cells| cells * grid.unit()));
        for (i, &cell) in (0..).zip(&sources) {
            search = search.source(cell, i * 3 % 5 * gap);
        }

        let mut expected = (DistanceMap::new(), CellSet::default());
        let mut found = expected.clone();
        search.distances_into(&grid, &mut reference(), &mut expected.0)?;
        search.fill_into(&grid, &mut reference(), &mut expected.1)?;
        let nearest = goals.iter().filter_map(|&goal| expected.0.get(goal)).min();
        for (name, mut scratch) in fast() {
            search.distances_into(&grid, &mut scratch, &mut found.0)?;
            search.fill_into(&grid, &mut scratch, &mut found.1)?;
            prop_assert_eq!(&found, &expected, "{}", name);
            let path = search.path_with(&grid, &goals, &mut scratch)?;
            prop_assert_eq!(path.as_ref().map(Path::distance), nearest, "{}", name);
            if let Some(path) = path {
                prop_assert!(is_walk(&grid, path.cells()), "{}", name);
                prop_assert!(path.cells().iter().all(|cell| !blocked.contains(cell)), "{}", name);
            }
        }
    }
}

#[test]
fn a_hazard_is_no_corner() {
    let room = Grid::open((4, 4)).unwrap().with_moves(Moves::EIGHT_NO_CUT).unwrap();
    let race = Race::new((2, 2)).hazards([(2, 1), (3, 3)]);
    for (name, mut scratch) in fast() {
        let escape = race.escape_with(&room, &mut scratch).unwrap();
        assert_eq!(escape.map(|escape| escape.ticks()), Some(2), "{name}");
    }
}
