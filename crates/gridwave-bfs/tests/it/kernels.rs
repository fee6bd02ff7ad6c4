//! Every fast kernel, on every back end, against the reference.

use gridwave_bfs::{
    CellSet, DistanceMap, Escape, Grid, Kernel, Moves, Path, Race, Regions, Scratch, Search, Wrap,
};
use proptest::prelude::*;

use crate::cases::{any_grid, fast, open_cells, picks, reference, seeded};
use crate::oracle;

proptest! {
    #![proptest_config(seeded(300))]

    /// Two grids in turn, so that whatever a search leaves in the buffers shows.
    #[test]
    fn distances(grids in [any_grid(), any_grid()], picks in picks(4), start in 0..3_u32, max in prop::option::weighted(0.3, 0..150_u32)) {
        let (mut scratches, mut map) = (fast(), DistanceMap::new());
        for grid in &grids {
            let sources = open_cells(grid, &picks).into_iter();
            let search = sources.fold(Search::default(), |search, cell| search.source(cell, start));
            let search = search.max(max.map_or(u32::MAX, |cells| cells * grid.unit()));
            let mut expected = DistanceMap::new();
            search.distances_into(grid, &mut reference(), &mut expected)?;
            for (name, scratch) in &mut scratches {
                search.distances_into(grid, scratch, &mut map)?;
                prop_assert_eq!(&map, &expected, "{}", name);
                prop_assert!(map.reached().eq(expected.reached()), "{}", name);
                let mut slice = vec![7; map.as_slice().len()];
                search.distances_into_slice(grid, scratch, &mut slice)?;
                prop_assert_eq!(slice, expected.as_slice(), "{}", name);
            }
        }
    }

    /// Many sources, of one colour of a chequerboard, on a grid that is edited between searches.
    #[test]
    fn edits_and_colours(mut grid in any_grid(), edits in picks(200), picks in picks(40), colour in 0..2_usize, max in prop::option::weighted(0.3, 0..9_u32)) {
        let (mut scratches, mut map, mut expected) = (fast(), DistanceMap::new(), DistanceMap::new());
        let cells: Vec<_> = grid.shape().cells().collect();
        for edits in [&edits[..], &[]] {
            let sources = open_cells(&grid, &picks).into_iter().filter(|cell| (cell.row + cell.col) % 2 == colour);
            let search = Search::new(Vec::from_iter(sources)).max(max.map_or(u32::MAX, |cells| cells * grid.unit()));
            search.distances_into(&grid, &mut reference(), &mut expected)?;
            for (name, scratch) in &mut scratches {
                search.distances_into(&grid, scratch, &mut map)?;
                prop_assert_eq!(&map, &expected, "{}", name);
            }
            for &cell in edits.iter().map(|pick| pick.get(&cells)) {
                grid.set_open(cell, !grid.is_open(cell))?;
            }
        }
    }

    #[test]
    fn edited_costs(mut grid in any_grid(), edits in picks(9), picks in picks(2), cost in 0..300_u32) {
        let (search, cells) = (Search::new(open_cells(&grid, &picks)).max(1 << 20), Vec::from_iter(grid.shape().cells()));
        let (mut costs, mut scratch, mut map) = (Vec::from_iter(cells.iter().filter_map(|&cell| grid.cost(cell))), Scratch::new(), DistanceMap::new());
        search.distances_into(&grid, &mut scratch, &mut map)?;
        let before = grid.clone();
        for index in edits.iter().map(|pick| pick.index(cells.len())) {
            grid.set_cost(cells[index], cost)?;
            costs[index] = cost;
        }
        search.distances_into(&grid, &mut scratch, &mut map)?;
        prop_assert_eq!(map, search.distances(&before.with_costs(costs)?)?);
    }

    /// Only jump point search may choose another of the shortest paths than the reference does.
    #[test]
    fn paths(grids in [any_grid(), any_grid()], from in picks(2), to in picks(2), max in prop::option::weighted(0.3, 0..80_u32)) {
        let mut scratches = fast();
        for grid in &grids {
            let (sources, goals) = (open_cells(grid, &from), open_cells(grid, &to));
            let search = Search::new(&sources).max(max.map_or(u32::MAX, |cells| cells * grid.unit()));
            let (expected, usual) = (search.path_with(grid, &goals, &mut reference())?, search.path(grid, &goals)?);
            prop_assert_eq!(usual.as_ref().map(Path::distance), expected.as_ref().map(Path::distance));
            if let Some(path) = &usual {
                prop_assert!(sources.contains(&path.cells()[0]) && goals.contains(path.cells().last().unwrap()));
                prop_assert_eq!(oracle::cost(&oracle::edges(grid), path.cells()), Some(path.distance().into()));
            }
            for (name, scratch) in &mut scratches {
                scratch.take_kernels();
                let found = search.path_with(grid, &goals, scratch)?;
                let same = if scratch.take_kernels().contains(&Kernel::Jump) { &usual } else { &expected };
                prop_assert_eq!(&found, same, "{}", name);
            }
        }
    }

    #[test]
    fn walls_broken(grid in any_grid(), from in picks(2), to in picks(2), most in 0..4_usize) {
        let ground = grid.without_walls()?;
        let ground = ground.with_costs(Vec::from_iter(grid.shape().cells().filter_map(|cell| grid.cost(cell))))?;
        let cells = open_cells(&ground, &to);
        let starts = open_cells(&ground, &from);
        let is_shut = |side| !grid.is_open(side) || cells[1..].contains(&side) && !starts.contains(&side);
        let rule = |broken, from, to| {
            let mut moves = grid.moves_between(from, to).map(|number| grid.moves().as_slice()[number]);
            let is_clear = !grid.moves().mind_corners() || moves.any(|step| ground.clears_corner(from, step, &is_shut));
            is_clear.then_some(broken + usize::from(!grid.is_open(to)))
        };
        // A rule cannot tell a portal from a move between the same cells.
        prop_assume!(!grid.moves().mind_corners() || grid.portals().is_empty() && grid.wrap() == Default::default());
        let search = Search::new(&starts).blocked(&cells[1..]);
        let states = search.clone().with_states(most + 1, |broken, from, to| rule(broken, from, to).filter(|&n| n <= most));
        prop_assert_eq!(search.distance_through_walls(&grid, cells[0], most)?, states.distance(&ground, |cell, _| cell == cells[0])?);
    }

    #[test]
    fn fills(grids in [any_grid(), any_grid()], picks in picks(3)) {
        let (mut scratches, mut cells) = (fast(), CellSet::default());
        for grid in &grids {
            let (search, mut expected) = (Search::new(open_cells(grid, &picks)), CellSet::default());
            search.fill_into(grid, &mut reference(), &mut expected)?;
            prop_assert!(expected.iter().eq(search.distances(grid)?.reached().map(|(cell, _)| cell)));
            for (name, scratch) in &mut scratches {
                search.fill_into(grid, scratch, &mut cells)?;
                prop_assert_eq!(&cells, &expected, "{}", name);
            }
        }
    }

    #[test]
    fn regions(grids in [any_grid(), any_grid()]) {
        let (mut scratches, mut found) = (fast(), Regions::default());
        for grid in grids.iter().filter(|grid| grid.require_two_way().is_ok()) {
            let mut expected = Regions::default();
            expected.relabel(grid, &mut reference())?;
            for (name, scratch) in &mut scratches {
                found.relabel(grid, scratch)?;
                prop_assert_eq!(&found, &expected, "{}", name);
            }
        }
    }

    #[test]
    fn escapes(grids in [any_grid(), any_grid()], walkers in picks(2), hazards in picks(4), exits in picks(2)) {
        let mut scratches = fast();
        for grid in grids.iter().filter(|grid| grid.has_unit_steps() && !matches!(grid.wrap(), Wrap::Both | Wrap::All)) {
            let to_edge = Race::new(open_cells(grid, &walkers)).hazards(open_cells(grid, &hazards[1..]));
            for race in [to_edge.clone().exits(open_cells(grid, &exits)), to_edge] {
                let expected = race.escape_with(grid, &mut reference())?;
                if let Some(escape) = &expected {
                    let ticks = race.walker_ticks(grid)?;
                    prop_assert!((0..).zip(escape.cells()).all(|(tick, &cell)| ticks.get(cell) == Some(tick)));
                    prop_assert!(escape.cells().windows(2).all(|pair| grid.neighbours(pair[0]).any(|next| next == pair[1])));
                }
                for (name, scratch) in &mut scratches {
                    prop_assert_eq!(&race.escape_with(grid, scratch)?, &expected, "{}", name);
                }
            }
        }
    }
}

#[test]
fn distances_pass_sixteen_bits() {
    let spiral = gridwave_grid::generate::spiral((400, 400)).unwrap();
    let (search, mut expected, mut map) =
        (Search::new((0, 0)), DistanceMap::new(), DistanceMap::new());
    search.distances_into(&spiral, &mut reference(), &mut expected).unwrap();
    assert!(expected.max() > Some(65_535));
    for (name, mut scratch) in fast() {
        search.distances_into(&spiral, &mut scratch, &mut map).unwrap();
        assert!(map == expected, "{name}");
    }
}

/// The corridor has a room on its way, so levels turn narrow, wide and narrow again.
#[test]
fn a_limit_may_fall_anywhere_in_a_long_corridor() {
    let spiral = gridwave_grid::generate::spiral((200, 200)).unwrap();
    let is_room = |row, col| (40..43).contains(&row) && (90..110).contains(&col);
    let grid =
        Grid::from_fn((200, 200), |cell| spiral.is_open(cell) || is_room(cell.row, cell.col));
    for moves in [Moves::FOUR, Moves::EIGHT, Moves::EIGHT_NO_CUT, Moves::HEX] {
        let grid = grid.clone().unwrap().with_moves(moves).unwrap();
        let (mut map, mut expected) = (DistanceMap::new(), DistanceMap::new());
        for max in [3000, 4096, 4097, 7777, 12_345, u32::MAX] {
            let search = Search::new((0, 0)).max(max);
            search.distances_into(&grid, &mut reference(), &mut expected).unwrap();
            for (name, mut scratch) in fast() {
                search.distances_into(&grid, &mut scratch, &mut map).unwrap();
                assert!(map == expected, "{name}, up to {max}");
                // The sweep gives up after a few laps.
                let has_queued = scratch.take_kernels().contains(&Kernel::UnitQueue);
                assert!(
                    has_queued || name.starts_with("Sweep") || max < 5000,
                    "{name}, up to {max}"
                );
            }
        }
    }
}

/// On a large grid a short search clears only what the last one wrote.
#[test]
fn short_searches_leave_nothing_behind() {
    let grid = gridwave_grid::generate::random((700, 900), 15, 1).unwrap();
    let open: Vec<_> = grid.open_cells().collect();
    for moves in [Moves::FOUR, Moves::KNIGHT, Moves::EIGHT.octile().unwrap()] {
        let (unit, grid) = (moves.unit(), grid.clone().with_moves(moves).unwrap());
        for (name, mut scratch) in fast() {
            let (mut map, mut expected) = (DistanceMap::new(), DistanceMap::new());
            for i in 0..8 {
                let sources = [open[i * 61], open[open.len() - 1 - i * 2003]];
                let search = Search::new(&sources[..1 + i % 2]).max(3 * i as u32 * unit);
                search.distances_into(&grid, &mut scratch, &mut map).unwrap();
                search.distances_into(&grid, &mut reference(), &mut expected).unwrap();
                assert!(map == expected && map.reached().eq(expected.reached()), "{name}");
            }
        }
    }
}

/// Corridors that weave in and out of many tiles, round their corners.
#[test]
fn large_tangles() {
    let (mut cells, mut expected) = (CellSet::default(), CellSet::default());
    for seed in 0..24 {
        let moves = [Moves::FOUR, Moves::FOUR, Moves::EIGHT, Moves::HEX][seed / 2 % 4].clone();
        let grid = match seed % 2 {
            0 => gridwave_grid::generate::maze((300, 300), 1, seed as u64),
            _ => gridwave_grid::generate::random((300, 300), 37, seed as u64),
        };
        let grid = grid.unwrap().with_moves(moves).unwrap();
        let open: Vec<_> = grid.open_cells().collect();
        let (source, far) = (open[open.len() / 2 + 70], open[seed * 97]);
        let (search, race) =
            (Search::new(source), Race::new(source).hazards(far).exits(&open[open.len() - 999..]));
        search.fill_into(&grid, &mut reference(), &mut expected).unwrap();
        let ticks = race.escape_with(&grid, &mut reference()).unwrap().map(|escape| escape.ticks());
        let map = search.distances(&grid).unwrap();
        for (name, mut scratch) in fast() {
            search.fill_into(&grid, &mut scratch, &mut cells).unwrap();
            assert!(cells == expected && cells.len() == map.reached_count(), "{name}, seed {seed}");
            let escape = race.escape_with(&grid, &mut scratch).unwrap();
            assert_eq!(escape.as_ref().map(Escape::ticks), ticks, "{name}, seed {seed}");
            assert!(
                escape
                    .iter()
                    .flat_map(|escape| escape.cells().iter().zip(0..))
                    .all(|(&cell, tick)| map.get(cell) == Some(tick))
            );
            assert_eq!(
                search.path_with(&grid, far, &mut scratch).unwrap().map(|path| path.distance()),
                map.get(far)
            );
        }
    }
}
