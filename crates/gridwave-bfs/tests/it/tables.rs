//! Tables, matrices and live maps, against the reference.

use std::ops::ControlFlow;

use gridwave_bfs::{
    Backend, Cell, DistanceMap, Edit, Error, Grid, IntoCells, LiveMap, Moves, Search, Table,
};
use gridwave_grid::raw::Step;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::cases::{any_grid, open_cells, picks, reference, seeded};
use crate::costs::noise;

fn fresh(grid: &Grid, sources: impl IntoCells) -> DistanceMap {
    let mut map = DistanceMap::new();
    Search::new(sources).distances_into(grid, &mut reference(), &mut map).unwrap();
    map
}

/// The dearest cell is on or beside the limit of some number of bits.
fn with_costs(grids: impl Strategy<Value = Grid>) -> impl Strategy<Value = Grid> {
    (grids, prop::sample::select(vec![2, 7, 8, 23, 24, 127, 128, 32_767, 32_768]), any::<u64>())
        .prop_map(|(grid, dearest, seed)| {
            let dearest = if grid.unit() > 1 { dearest.min(24) } else { dearest };
            let cost = |index| [1, dearest, 1 + dearest / 2][noise(index, seed) as usize % 3];
            let costs = Vec::from_iter((0..grid.shape().cell_count()).map(cost));
            grid.with_costs(costs).unwrap()
        })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn tables(grid in prop_oneof![any_grid(), with_costs(any_grid())], picks in picks(3), backend in any::<Index>()) {
        let (goals, backend) = (open_cells(&grid, &picks), *backend.get(&Vec::from_iter(Backend::available())));
        let Ok(mut table) = Table::forcing(backend, &grid, &goals[..goals.len() / 2]) else {
            prop_assert!(grid.step_cost_bounds().0 == 0 || grid.wrap() != Default::default() || ["knight", "6", "18", "26", "custom"].contains(&&*grid.moves().to_string()));
            return Ok(());
        };
        table.add_goals(goals[goals.len() / 2..].iter().map(|_| goals[0]).collect::<Vec<_>>())?;
        for (number, &goal) in goals.iter().enumerate().skip(goals.len() / 2) {
            table.set_goal(number, goal)?;
        }
        for (number, &goal) in goals.iter().enumerate() {
            let flow = Search::new(goal).flow(&grid)?;
            let map = flow.distances();
            let is_tight = |from: Cell, step: &Step| map.get(step.cell).is_some_and(|rest| map.get(from) == Some(rest + step.cost as u32));
            for cell in grid.shape().cells().step_by(1 + grid.shape().cell_count() / 700) {
                prop_assert_eq!(table.distance(number, cell), map.get(cell), "{}", cell);
                prop_assert_eq!(table.next_step(number, cell), map.get(cell).and_then(|_| grid.steps_from(cell).find(|step| is_tight(cell, step))).map(|step| step.cell));
                for near in grid.neighbours(cell) {
                    prop_assert_eq!(table.compare(number, cell, near), map.get(near).zip(map.get(cell)).map(|(near, here)| near.cmp(&here)));
                    if let Some(here) = map.get(cell) {
                        prop_assert_eq!(table.rise(number, cell, near), map.get(near).map(|near| i64::from(near) - i64::from(here)));
                    }
                }
            }
            prop_assert_eq!(table.path(number, goals[0]).map(|path| (path.distance(), path.cells().last().copied())), map.get(goals[0]).map(|distance| (distance, Some(goal))));
        }
        prop_assert_eq!(table.distance(goals.len(), (0, 0)), None);
    }

    #[test]
    fn matrices(grid in any_grid(), from in picks(3), to in picks(3)) {
        let (from, to) = (open_cells(&grid, &from), open_cells(&grid, &to));
        let matrix = Search::new(&from).matrix(&grid, &to)?;
        for (row, map) in from.iter().map(|&source| fresh(&grid, source)).enumerate() {
            prop_assert!(to.iter().enumerate().all(|(col, &goal)| matrix.get(row, col) == map.get(goal)));
        }
    }

    #[test]
    fn live_maps(grid in any_grid(), picks in picks(2), batches in prop::collection::vec(prop::collection::vec((0..16, any::<Index>()), 1..4), 60)) {
        let mut live = LiveMap::new(grid.clone(), open_cells(&grid, &picks))?;
        let cells: Vec<Cell> = grid.shape().cells().collect();
        for batch in batches {
            let before = live.clone();
            let edit = |&(kind, pick): &(i32, Index)| match (kind, *pick.get(&cells)) {
                (0, cell) => Edit::AddSource(cell),
                (1, cell) => Edit::RemoveSource(before.sources().iter().nth(1).unwrap_or(cell)),
                (2..7, cell) => Edit::Open(cell),
                (12 | 13, cell) => Edit::SetCost(cell, pick.index(4) as u32),
                (14, cell) => Edit::SetThinWall(cell, grid.neighbours(cell).next().unwrap_or(cell), pick.index(3) > 0),
                (15, cell) => Edit::SetStep(cell, grid.neighbours(cell).last().unwrap_or(cell), pick.index(3) == 0),
                (_, cell) => Edit::Close(cell),
            };
            if live.apply(batch.iter().map(edit)).is_err() {
                prop_assert!(live.grid() == before.grid() && live.sources() == before.sources());
                prop_assert_eq!(live.distances(), before.distances());
                continue;
            }
            let expected = fresh(live.grid(), live.sources());
            prop_assert_eq!(live.distances(), &expected);
            prop_assert!(live.changed().eq(cells.iter().copied().filter(|&cell| expected.get(cell) != before.distances().get(cell))));
            if let [Edit::Close(cell)] = batch.iter().map(edit).collect::<Vec<_>>()[..] {
                let targets: Vec<Cell> = cells.iter().copied().filter(|&other| other != cell).collect();
                let is_lost = |&target: &Cell| expected.get(target).is_none() && before.distances().get(target).is_some();
                prop_assert_eq!(before.would_cut_off(cell, &targets)?, targets.iter().any(is_lost));
            }
        }
    }
}

#[test]
fn a_build_can_be_stopped_or_refused() {
    fn shared(table: Table) -> impl Send + Sync {
        table
    }
    let mut table = Table::new(&Grid::open((30, 30)).unwrap(), (0, 0)).unwrap();
    let stop = |done| if done < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    assert_eq!(table.add_goals_with_progress([(1, 1); 50], stop), Err(Error::Cancelled));
    assert_eq!(table.goals(), [(0, 0)]);
    shared(table);

    let huge = Table::new(&Grid::open((4000, 4000)).unwrap(), vec![(0, 0); 2_000_000]);
    assert!(matches!(huge, Err(Error::OutOfMemory { .. })));
    assert!(
        Table::new(&Grid::open((9, 9)).unwrap().with_moves(Moves::KNIGHT).unwrap(), (0, 0))
            .is_err()
    );
}

/// With 4 moves a cell keeps one bit, and nothing marks those that were not reached.
#[test]
fn a_table_knows_what_it_did_not_reach() {
    let grid = gridwave_grid::generate::random((50, 75), 42, 1).unwrap();
    let goals: Vec<Cell> = grid.open_cells().step_by(37).collect();
    let table = Table::new(&grid, &goals).unwrap();
    assert!(8 * table.bytes() < 2 * goals.len() * grid.shape().cell_count());
    for (number, map) in goals.iter().map(|&goal| fresh(&grid, goal)).enumerate() {
        for cell in grid.shape().cells() {
            assert_eq!(table.distance(number, cell), map.get(cell));
            assert_eq!(table.next_step(number, cell).is_some(), map.get(cell) > Some(0));
        }
    }
}

#[test]
fn small_costs_take_a_few_bits_and_goals_can_be_removed() -> Result<(), Error> {
    let goals = Vec::from_iter((0..96).map(|row| Cell::new(row, 0)));
    for (dearest, bits) in [(7, 4), (127, 8)] {
        let mut grid = Grid::open((96, 96))?;
        grid.set_cost((5, 5), dearest)?;
        let mut table = Table::new(&grid, &goals)?;
        assert_eq!(8 * table.bytes() / (96 * 96 * goals.len()), bits);
        assert_eq!((table.swap_remove_goal(0), table.swap_remove_goal(95)), (Some(goals[0]), None));
        assert_eq!(table.distance(0, (0, 0)), Some(95));
    }
    Ok(())
}
