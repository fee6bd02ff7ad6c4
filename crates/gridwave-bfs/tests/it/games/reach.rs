//! Goals within reach, and the way out of a wall.

use std::collections::BTreeSet;

use gridwave_bfs::{Cell, Goals, Grid, Moves, Search, SendGoals, path, way_out};
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::cases::{open_cells, picks, seeded, small_grid};
use crate::oracle::landings;

fn any_cells(grid: &Grid, picks: &[Index]) -> Vec<Cell> {
    let cells = Vec::from_iter(grid.shape().cells());
    picks.iter().map(|pick| *pick.get(&cells)).collect()
}

fn units() -> impl Strategy<Value = Grid> {
    (small_grid(), 1..3_usize)
        .prop_map(|(grid, side)| grid.clone().with_agent(side).unwrap_or(grid))
}

/// The open places from which so many moves, legal or not, take a part of the unit to a goal.
fn in_range(grid: &Grid, goals: &[Cell], moves: u32) -> Vec<Cell> {
    let mut near = BTreeSet::from_iter(goals.iter().copied());
    for _ in 0..moves {
        let leads =
            |&cell: &Cell| landings(grid, cell).iter().flatten().any(|to| near.contains(to));
        near.extend(Vec::from_iter(grid.shape().cells().filter(leads)));
    }
    grid.open_cells().filter(|&place| grid.cells_at(place).any(|c| near.contains(&c))).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_path_ends_on_the_nearest_place_in_range(
        grid in units(), starts in picks(2), goals in picks(2), others in picks(3), moves in 0..4_u32, form in 0..3,
    ) {
        let goals = any_cells(&grid, &goals);
        let search = Search::new(open_cells(&grid, &starts)).blocked(any_cells(&grid, &others));
        let (ends, map) = (in_range(&grid, &goals, moves), search.distances(&grid)?);
        let asked = match form {
            0 => SendGoals::new(&goals).within(moves).into(),
            1 => Goals::new(&goals).within(moves).straight(),
            _ => Goals::matching(|cell| goals.contains(&cell)).within(moves),
        };
        let found = search.path(&grid, asked)?;
        prop_assert_eq!(found.as_ref().map(|path| path.distance()), ends.iter().filter_map(|end| map.get(end)).min());
        if let Some(path) = found {
            prop_assert!(ends.contains(path.last().unwrap()));
            prop_assert_eq!(grid.path_cost(&path)?, path.distance());
        }
    }

    #[test]
    fn a_flow_leads_to_the_free_places_in_range(
        grid in units(), goals in picks(3), others in picks(3), moves in 0..3_u32, late in 0..3_u32,
    ) {
        let (goals, others) = (any_cells(&grid, &goals), any_cells(&grid, &others));
        let is_free = |place: &Cell| grid.cells_at(*place).all(|cell| !others.contains(&cell));
        let [mut asked, mut plain] = [(); 2].map(|()| Search::default().blocked(&others));
        for (&goal, start) in goals.iter().zip([late, 0, late]) {
            asked = asked.source(goal, start);
            let ends = in_range(&grid, &[goal], moves).into_iter().filter(is_free);
            plain = ends.fold(plain, |search, end| search.source(end, start));
        }
        let (found, expected) = (asked.flow_within(&grid, moves)?, plain.flow(&grid)?);
        let ends = in_range(&grid, &goals, moves);
        for place in grid.shape().cells() {
            if is_free(&place) || !ends.contains(&place) {
                prop_assert_eq!(found.distances().get(place), expected.distances().get(place));
            } else {
                prop_assert!(found.distances().get(place).is_some_and(|at| at <= late));
            }
            prop_assert!(found.walk(place).skip(1).all(|cell| is_free(&cell)));
            prop_assert!(found.walk(place).last().is_none_or(|end| ends.contains(&end)));
        }
    }

    #[test]
    fn there_is_a_way_out_whenever_the_steps_allow(grid in units(), starts in picks(1), radius in 0..2_u8) {
        let grid = grid.clone().with_clearance(radius.into()).unwrap_or(grid);
        let (start, free) = (any_cells(&grid, &starts)[0], grid.without_walls()?.without_portals()?);
        let reached = gridwave_bfs::fill(&free, start)?;
        let found = way_out(&grid, start)?;
        prop_assert_eq!(found.is_some(), grid.open_cells().any(|cell| reached.contains(cell)));
        if let Some(path) = found {
            prop_assert_eq!(path[0], start);
            prop_assert_eq!(path.iter().position(|cell| grid.is_open(cell)), Some(path.len() - 1));
            prop_assert!(free.path_cost(&path).is_ok());
        }
    }
}

#[test]
fn the_way_out_crosses_few_walls_and_then_is_short() {
    let out = |grid: &Grid, cell| Vec::from(way_out(grid, cell).unwrap().unwrap());
    let corridor: Grid = "...#....#\n...#.####\n...#.#...".parse().unwrap();
    assert_eq!(out(&corridor, (1, 3)), [(1, 3), (1, 4)]);
    assert_eq!(out(&corridor, (0, 0)), [(0, 0)]);

    // The nearest room is behind the wall, but the passage leads to another.
    let passage: Grid = "..#####..\n..#......\n..#####..".parse().unwrap();
    let cleared = passage.clone().with_clearance(1.0).unwrap();
    assert_eq!(out(&cleared, (1, 3)), [(1, 3), (1, 4), (1, 5), (1, 6), (1, 7)]);
    assert_eq!(out(&passage.with_agent(2).unwrap(), (0, 6)), [(0, 6), (0, 7)]);

    let rock: Grid = "##.\n###\n###".parse().unwrap();
    let rock = rock.with_moves(Moves::EIGHT_NO_CUT.octile().unwrap()).unwrap();
    assert_eq!(way_out(&rock, (2, 0)).unwrap().unwrap().distance(), 2 * 1393);
}

#[test]
fn out_of_reach_it_can_end_as_close_as_possible() {
    let grid: Grid = "..###.".parse().unwrap();
    let goals = Goals::new((0, 4)).within(1);
    assert_eq!(path(&grid, (0, 0), goals.clone()), Ok(None));
    assert_eq!(path(&grid, (0, 0), goals.or_closest()).unwrap().unwrap().distance(), 1);
    let anywhere = Goals::new((0, 4)).within(u32::MAX);
    assert_eq!(path(&grid, (0, 0), anywhere).unwrap().unwrap().distance(), 0);
}

#[test]
fn errors_name_the_option() {
    let grid: Grid = ".#".parse().unwrap();
    assert_snapshot!(path(&grid, (0, 0), (0, 1)).unwrap_err(), @"cell 0,1 is a wall; to stop beside a goal, use within");
    assert_snapshot!(Search::new((0, 1)).flow(&grid).unwrap_err(), @"cell 0,1 is a wall; to stop beside a goal, use within");
    assert_snapshot!(path(&grid, (0, 1), (0, 0)).unwrap_err(), @"cell 0,1 is a wall; to leave it, use way_out");
    assert_snapshot!(Search::new((0, 2)).flow_within(&grid, 1).unwrap_err(), @"cell 0,2 is outside the 1x2 grid");
}
