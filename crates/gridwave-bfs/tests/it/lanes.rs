//! The sweep in each lane and on each back end, where its bases are most likely to go wrong.

use gridwave_bfs::{
    Backend, Cell, DistanceMap, Grid, Kernel, Moves, Nearest, Race, Scratch, Search, Width,
};
use gridwave_grid::generate;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{open_cells, picks, reference, seeded};
use crate::costs::noise;
use crate::steps::with_steps;

/// The sweep with no fallback, each with the narrowest lane that it may use.
fn sweeps() -> Vec<(Width, Scratch)> {
    let each = |backend| {
        [Width::U8, Width::U16, Width::U32]
            .map(|lane| (lane, Scratch::forcing(Some(Kernel::Sweep), backend).with_lane(lane)))
    };
    Backend::available().flat_map(each).collect()
}

/// In spirals and mazes, a way through one tile is longer than a lane can count, and a tile is
/// visited again long after its first time. The dearest cell is on or beside a lane's limit.
fn winding_grid() -> impl Strategy<Value = Grid> {
    let side = || select(vec![5, 16, 17, 31, 32, 40, 49, 64]);
    let names = select(vec!["4", "4", "8", "8-no-squeeze", "8-no-cut", "hex"]);
    let dearest = select(vec![1, 1, 2, 9, 15, 16, 17, 4095, 4096, 4097, 1 << 20]);
    let grids = ((side(), side()), 0..5_usize, names, dearest, 0..3, any::<u64>()).prop_map(
        |(shape, kind, name, dearest, spread, seed)| {
            let grid = match kind {
                0 => generate::spiral(shape),
                1 | 2 => generate::maze(shape, kind, seed),
                _ => generate::random(shape, [0, 36][kind - 3], seed),
            };
            let cost = |index| match spread {
                0 => dearest,
                1 => [1, dearest][noise(index, seed) as usize % 2],
                _ => dearest - noise(index / 7, seed) % dearest,
            };
            let costs = Vec::from_iter((0..shape.0 * shape.1).map(cost));
            grid.unwrap().with_moves(name.parse().unwrap()).unwrap().with_costs(costs).unwrap()
        },
    );
    let grids = grids.boxed();
    prop_oneof![3 => grids.clone(), 1 => with_steps(grids)]
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn every_lane_equals_the_reference(
        grids in [winding_grid(), winding_grid()],
        (from, to, limit) in (picks(3), picks(2), weighted(0.3, picks(1))),
        starts in (select(vec![0, 0, 100, 254, 255, 256, 65_500, 3_000_000_000_u32]), 0..300_u32, 0..70_000_u32),
    ) {
        let (mut sweeps, mut map) = (sweeps(), DistanceMap::new());
        for grid in &grids {
            let sources = open_cells(grid, &from).into_iter().zip([starts.0, starts.0 + starts.1, starts.0 + starts.2]);
            let search = sources.fold(Search::default(), |search, (cell, start)| search.source(cell, start));
            let far = limit.as_ref().and_then(|pick| search.distances(grid).ok()?.get(*open_cells(grid, pick).first()?));
            let (search, goals) = (search.max(far.unwrap_or(u32::MAX)), open_cells(grid, &to));
            let mut answers = |scratch: &mut Scratch| {
                let mut nearest = Nearest::default();
                let distances = search.distances_into(grid, scratch, &mut map).map(|()| map.clone());
                let lane = scratch.lane();
                let nearest = search.nearest_into(grid, scratch, &mut nearest).map(|()| nearest);
                ((distances, nearest, search.path_with(grid, &goals, scratch)), lane)
            };
            let expected = answers(&mut reference()).0;
            let needed = match grid.entry_cost_bounds().1 {
                0..=16 => Width::U8,
                17..=4096 => Width::U16,
                _ => Width::U32,
            };
            for (least, scratch) in &mut sweeps {
                let (found, lane) = answers(scratch);
                prop_assert_eq!(&found, &expected, "{:?}", lane);
                prop_assert_eq!(scratch.take_kernels(), [Kernel::Sweep]);
                // Where all cells are dear, buckets are wide and need a wider lane too.
                prop_assert!(lane == needed.max(*least) || lane > needed && grid.entry_cost_bounds().0 > 8, "{:?}", lane);
            }
        }
    }

    /// The walker and the hazard share one search, and win by one tick or lose by a tie.
    #[test]
    fn races_in_every_lane(grid in winding_grid(), cells in picks(5), starts in [0..3_u32, 0..3, 0..400], is_octile: bool) {
        let mut grid = grid.without_cell_costs()?;
        if let (true, Ok(moves)) = (is_octile, grid.moves().clone().octile()) {
            grid = grid.with_moves(moves)?;
        }
        let cells = open_cells(&grid, &cells);
        let Some(&walker) = cells.first() else { return Ok(()) };
        let beside: Cell = grid.neighbours(walker).last().unwrap_or(walker);
        let late = Race::default().walker(walker, starts[0] * grid.unit()).hazard(cells[cells.len() / 2], starts[2] * grid.unit());
        let close = late.clone().hazard(beside, starts[1] * grid.unit());
        for race in [late.clone().exits(&cells[1..]), close.clone().exits(&cells[1..]), late, close] {
            let expected = race.escape_with(&grid, &mut reference());
            for (lane, mut scratch) in sweeps() {
                prop_assert_eq!(&race.escape_with(&grid, &mut scratch), &expected, "{:?}", lane);
                prop_assert_eq!(scratch.take_kernels(), [Kernel::Sweep]);
            }
        }
    }
}

#[test]
fn the_plan_picks_the_narrowest_lane() {
    let lane = |moves: Moves, cost: u32| {
        let mut grid = Grid::open((40, 40)).unwrap().with_moves(moves).unwrap();
        grid.set_cost((9, 9), cost).unwrap();
        let mut scratch = Scratch::new();
        Search::new((0, 0)).distances_into(&grid, &mut scratch, &mut DistanceMap::new()).unwrap();
        assert_eq!(scratch.take_kernels(), [Kernel::Sweep]);
        scratch.lane()
    };
    let octile = || Moves::EIGHT_NO_CUT.octile().unwrap();
    assert_eq!(
        [1, 16, 17, 4097].map(|cost| lane(Moves::FOUR, cost)),
        [Width::U8, Width::U8, Width::U16, Width::U32]
    );
    assert_eq!([1, 2, 3].map(|cost| lane(octile(), cost)), [Width::U16, Width::U16, Width::U32]);
}
