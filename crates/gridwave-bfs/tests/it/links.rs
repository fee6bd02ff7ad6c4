//! The sweep and the flood fill with thin walls, removed steps, portals and joined edges, against the reference.

use gridwave_bfs::{
    Backend, Cell, CellSet, DistanceMap, Grid, Kernel, Moves, Race, Scratch, Search, Wrap,
};
use gridwave_grid::generate;
use oorandom::Rand32;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestCaseResult;

use crate::cases::{arena, open_cells, open_cells_near, picks, reference, seeded};

/// For each back end, the sweep and the flood fill.
fn kernels() -> Vec<[Scratch; 2]> {
    let both =
        |backend| [Kernel::Sweep, Kernel::Fill].map(|kernel| Scratch::preferring(kernel, backend));
    Backend::available().map(both).collect()
}

/// A step from each chosen cell that has any.
fn steps(grid: &Grid, picks: &[Index]) -> Vec<(Cell, Cell)> {
    let step =
        |(i, from): (usize, Cell)| Some((from, grid.neighbours(from).take(1 + i % 8).last()?));
    let cells = open_cells(grid, picks).into_iter().enumerate();
    cells.filter_map(step).filter(|(from, to)| from != to).collect()
}

/// Each feature is on about half of the grids. Portals are chained, so that one visit leads to several.
fn linked_grid() -> impl Strategy<Value = Grid> {
    let wraps = select(vec![Wrap::None, Wrap::None, Wrap::Horizontal, Wrap::Vertical, Wrap::Both]);
    let some = |most| weighted(0.4, picks(most)).prop_map(Option::unwrap_or_default);
    (arena(), wraps, some(300), some(300), some(12)).prop_map(|(grid, wrap, thin, gone, ends)| {
        let grid = grid.clone().with_wrap(wrap).unwrap_or(grid);
        let thin = steps(&grid, &thin);
        let gone = steps(&grid, &gone);
        let ends = open_cells(&grid, &ends);
        let portals = ends.windows(2).map(|pair| (pair[0], pair[1])).filter(|(a, b)| a != b);
        let grid = grid.with_thin_walls(thin).unwrap().without_steps(gone).unwrap();
        grid.with_portals(portals).unwrap()
    })
}

fn check(
    grid: &Grid,
    search: &Search,
    is_limited: bool,
    goals: &[Cell],
    kernels: &mut [[Scratch; 2]],
) -> TestCaseResult {
    let mut expected = (DistanceMap::new(), CellSet::default());
    let mut found = expected.clone();
    search.distances_into(grid, &mut reference(), &mut expected.0)?;
    search.fill_into(grid, &mut reference(), &mut expected.1)?;
    let path = search.path_with(grid, goals, &mut reference())?;
    for [sweep, fill] in kernels {
        search.distances_into(grid, sweep, &mut found.0)?;
        search.fill_into(grid, fill, &mut found.1)?;
        prop_assert_eq!(&found, &expected);
        prop_assert!(found.0.reached().eq(expected.0.reached()));
        prop_assert_eq!(&search.path_with(grid, goals, sweep)?, &path);
        prop_assert_eq!(sweep.take_kernels(), [Kernel::Sweep]);
        // With a limit, a fill needs distances.
        prop_assert_eq!(fill.take_kernels() == [Kernel::Fill], !is_limited);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn links_and_masks_through_edits(mut grid in linked_grid(), from in picks(2), to in picks(2), edits in picks(30), max in weighted(0.2, 0..30_u32)) {
        let sources = open_cells(&grid, &from);
        let Some(&first) = sources.first() else { return Ok(()) };
        let goals = open_cells(&grid, &to);
        let search = Search::new(&sources).max(max.unwrap_or(u32::MAX));
        let mut kernels = kernels();
        check(&grid, &search, max.is_some(), &goals, &mut kernels)?;

        let cells: Vec<Cell> = grid.shape().cells().collect();
        let near = open_cells_near(&grid, first, 3, &edits[..edits.len() / 8]);
        for cell in edits.iter().map(|pick| *pick.get(&cells)).chain(near) {
            let step = grid.landing(cell, grid.moves().as_slice()[cell.col % 4]);
            match step.filter(|&next| next != cell && cell.row % 2 == 0) {
                Some(next) => grid.set_thin_wall(cell, next, !grid.has_thin_wall(cell, next))?,
                None => grid.set_open(cell, !grid.is_open(cell) || sources.contains(&cell) || goals.contains(&cell))?,
            }
        }
        check(&grid, &search, max.is_some(), &goals, &mut kernels)?;
    }

    /// A flow searches against the steps.
    #[test]
    fn backwards(grid in linked_grid(), goals in picks(2)) {
        let goals = open_cells(&grid, &goals);
        let flow = Search::new(&goals).flow(&grid)?;
        let rest = |cell| flow.distances().get(cell);
        for cell in grid.open_cells() {
            let by_a_step = grid.neighbours(cell).filter_map(rest).min().map(|rest| rest + 1);
            prop_assert_eq!(rest(cell), if goals.contains(&cell) { Some(0) } else { by_a_step });
        }
    }
}

/// Corridors one cell wide, with a few walls knocked out so that there are loops and ties.
fn corridors(random: &mut Rand32) -> Grid {
    let shape = (random.rand_range(60..130) as usize, random.rand_range(60..130) as usize);
    let mut grid = match random.rand_range(0..3) {
        0 => generate::spiral(shape).unwrap(),
        _ => generate::maze(shape, 1, random.rand_u32().into()).unwrap(),
    };
    for _ in 0..random.rand_range(0..12) {
        let [row, col] = [shape.0, shape.1].map(|len| random.rand_range(0..len as u32) as usize);
        grid.set_open((row * (row % 3).min(1), col), true).unwrap();
    }
    let moves = [Moves::FOUR, Moves::FOUR, Moves::EIGHT, Moves::EIGHT_NO_CUT];
    grid.with_moves(moves[random.rand_range(0..4) as usize].clone()).unwrap()
}

#[test]
fn in_corridors_maps_and_escapes_go_to_a_queue() {
    let mut random = Rand32::new(1);
    let mut scratches =
        Vec::from_iter(Backend::available().map(|backend| Scratch::forcing(None, backend)));
    let mut handovers = [0; 2];
    let mut escapes = 0;
    for case in 0..120 {
        let mut grid = corridors(&mut random);
        let open = Vec::from_iter(grid.open_cells());
        let [a, b, c, d] = [(); 4].map(|()| open[random.rand_range(0..open.len() as u32) as usize]);
        let into_c = Vec::from_iter(grid.neighbours(c).map(|near| (near, c)));
        grid = match case % 6 {
            0 => grid.with_wrap(Wrap::Both).unwrap(),
            1 => grid.without_steps(into_c).unwrap().with_portals([(b, c), (c, d)]).unwrap(),
            2 => grid.without_steps(into_c).unwrap(),
            3 => grid.with_thin_walls(into_c).unwrap(),
            _ => grid,
        };
        let search = Search::new(if case % 5 == 0 { [a, c] } else { [a, a] });
        let limited = search.clone().max(random.rand_range(100..2000));
        let race = Race::new(a).hazards(&[b][..case % 2]);
        let race = if case % 4 == 1 { race } else { race.exits([c, d]) };
        let hazard = race.hazard_ticks(&grid).unwrap();
        let mut expected = (DistanceMap::new(), CellSet::default());
        let mut found = expected.clone();
        limited.distances_into(&grid, &mut reference(), &mut expected.0).unwrap();
        search.fill_into(&grid, &mut reference(), &mut expected.1).unwrap();
        let quickest = race.escape_with(&grid, &mut reference()).unwrap();
        for scratch in &mut scratches {
            let mut count = |job: usize, scratch: &mut Scratch| {
                let has_handed_over = scratch.take_kernels() == [Kernel::Sweep, Kernel::UnitQueue];
                handovers[job] += usize::from(has_handed_over);
                has_handed_over
            };
            limited.distances_into(&grid, scratch, &mut found.0).unwrap();
            count(0, scratch);
            search.fill_into(&grid, scratch, &mut found.1).unwrap();
            scratch.take_kernels();
            assert!(found == expected, "case {case}");
            let escape = race.escape_with(&grid, scratch).unwrap();
            escapes += usize::from(count(1, scratch) && escape.is_some());
            assert_eq!(escape, quickest, "case {case}");
            if let Some(escape) = escape {
                let cells = escape.cells();
                let is_safe =
                    |(&cell, tick): (&Cell, u32)| hazard.get(cell).is_none_or(|burnt| tick < burnt);
                assert!(cells[0] == a && cells.iter().zip(0..).all(is_safe), "case {case}");
                assert!(
                    cells
                        .windows(2)
                        .all(|pair| grid.neighbours(pair[0]).any(|next| next == pair[1]))
                );
            }
        }
    }
    let enough = 15 * scratches.len();
    assert!(
        handovers.iter().all(|&count| count > enough) && escapes > enough,
        "{handovers:?}, {escapes}"
    );
}
