//! Seeded inputs for the property tests.

use gridwave_bfs::{Backend, Cell, Grid, Kernel, Move, Moves, Scratch, Shape, Wrap};
use gridwave_grid::generate;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::steps::with_steps;

/// A slow run, such as one under an emulator, sets `GRIDWAVE_PERCENT` to try only some of the cases.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let percent = std::env::var("GRIDWAVE_PERCENT").map_or(100, |text| text.parse().unwrap());
    let cases = (cases * percent).div_ceil(100);
    let rng_seed = RngSeed::Fixed(0x6772_6964);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Sides on and beside the edges of halos, tiles and words.
const EDGES: &[usize] = &[
    1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 19, 20, 21, 23, 24, 25, 27, 28, 29, 31, 32, 33, 47, 48, 49,
    63, 64, 65, 71, 72, 73, 96, 127, 128, 129,
];

/// Maps of every kind, with 4 moves.
pub(crate) fn maps() -> impl Strategy<Value = Grid> {
    (select(EDGES), select(EDGES), 0..10_usize, any::<u64>()).prop_map(
        |(rows, cols, kind, seed)| {
            let shape = (rows, cols);
            let grid = match kind {
                0..5 => generate::random(shape, [0, 10, 25, 35, 45][kind], seed),
                5 => generate::maze(shape, 1, seed),
                6 => generate::maze(shape, 5, seed),
                7 => generate::rooms(shape, 7, seed),
                8 => generate::caves(shape, seed),
                _ => generate::spiral(shape),
            };
            grid.unwrap()
        },
    )
}

/// Large maps for the kernels: mostly with the moves that have fast kernels, but of any rules.
pub(crate) fn any_grid() -> impl Strategy<Value = Grid> {
    prop_oneof![
        3 => maps(),
        4 => with_common_moves(maps()),
        1 => with_rules(maps()),
        1 => small_grid(),
        2 => with_steps(with_common_moves(maps())),
    ]
}

/// Open ground of up to three tiles a side, on which fronts that start close together stay level.
pub(crate) fn arena() -> impl Strategy<Value = Grid> {
    let side = || prop_oneof![4..10_usize, 22..54_usize];
    let scatter = |(shape, percent, seed)| generate::random(shape, percent, seed).unwrap();
    with_common_moves(((side(), side()), 0..30_u32, any::<u64>()).prop_map(scatter))
}

fn with_common_moves(grids: impl Strategy<Value = Grid>) -> impl Strategy<Value = Grid> {
    let common =
        [Moves::FOUR, Moves::EIGHT, Moves::EIGHT_NO_SQUEEZE, Moves::EIGHT_NO_CUT, Moves::HEX];
    (grids, select(common.to_vec())).prop_map(|(grid, moves)| grid.with_moves(moves).unwrap())
}

/// Grids small enough for brute force, of any rules.
pub(crate) fn small_grid() -> impl Strategy<Value = Grid> {
    let flat = (1..9_usize, 1..9_usize).prop_map(Shape::from);
    let shapes =
        prop_oneof![4 => flat, 1 => (1..4_usize, 1..5_usize, 1..5_usize).prop_map(Shape::from)];
    let scatter = |(shape, percent, seed)| generate::random(shape, percent, seed).unwrap();
    let grids = with_rules((shapes, 0..45_u32, any::<u64>()).prop_map(scatter)).boxed();
    prop_oneof![grids.clone(), with_steps(grids)]
}

fn with_rules(grids: impl Strategy<Value = Grid>) -> impl Strategy<Value = Grid> {
    let wraps = select(vec![
        Wrap::None,
        Wrap::None,
        Wrap::None,
        Wrap::Horizontal,
        Wrap::Vertical,
        Wrap::Both,
        Wrap::All,
    ]);
    let offset = || prop_oneof![20 => -2..3, 1 => Just(100_000)];
    let offsets = prop::collection::vec((-1..2, offset(), offset()), 0..6);
    let costs = prop::collection::vec(select(vec![0, 0, 1, 1, 2, 3, 7, 900, 70_000]), 5);
    (grids, 0..10_usize, offsets, wraps, costs, 0..6).prop_map(
        |(grid, kind, offsets, wrap, costs, priced)| {
            let shape = grid.shape();
            let names = if shape.is_3d() {
                vec!["6", "18", "26", "18-no-cut", "26-no-cut", "18-no-squeeze", "26-no-squeeze"]
            } else {
                vec!["4", "8", "8-no-squeeze", "8-no-cut", "knight", "hex", "4", "16"]
            };
            let custom = offsets.iter().map(|&(layers, rows, cols)| {
                Move::new_3d(layers * i32::from(shape.is_3d()), rows, cols)
            });
            let mut moves =
                names.get(kind).map_or(Moves::custom(custom), |name| name.parse().unwrap());
            let mut prices = costs.iter().copied().cycle();
            match priced {
                0 => moves = moves.with_costs(|_| prices.next().unwrap() % 50),
                1 => moves = moves.clone().octile().unwrap_or(moves),
                _ => {}
            }
            let mut grid = grid.with_moves(moves).unwrap();
            if priced == 2 || priced == 0 && kind % 2 == 0 {
                let most = if shape.cell_count() > 64 { 1000 } else { u32::MAX };
                let cost = |cell: Cell| {
                    costs[(cell.row * cell.row + cell.col * 3 + cell.layer) % 5].min(most)
                };
                grid = grid.with_costs(Vec::from_iter(shape.cells().map(cost))).unwrap();
            }
            grid.clone().with_wrap(wrap).unwrap_or(grid)
        },
    )
}

/// Up to `most` choices of a cell, for [`open_cells`].
pub(crate) fn picks(most: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 1..=most)
}

/// The chosen open cells; none if the grid is all wall.
pub(crate) fn open_cells(grid: &Grid, picks: &[Index]) -> Vec<Cell> {
    let open: Vec<Cell> = grid.open_cells().collect();
    picks.iter().filter(|_| !open.is_empty()).map(|pick| *pick.get(&open)).collect()
}

/// The chosen cells among the open ones within `reach` rows and columns of `centre`.
pub(crate) fn open_cells_near(
    grid: &Grid,
    centre: Cell,
    reach: usize,
    picks: &[Index],
) -> Vec<Cell> {
    let is_near =
        |cell: &Cell| cell.row.abs_diff(centre.row).max(cell.col.abs_diff(centre.col)) <= reach;
    let near: Vec<Cell> = grid.open_cells().filter(is_near).collect();
    picks.iter().map(|pick| *pick.get(&near)).collect()
}

pub(crate) fn reference() -> Scratch {
    Scratch::forcing(Some(Kernel::Reference), Backend::default())
}

/// Working memory for each fast kernel on each back end, with a name for failures.
pub(crate) fn fast() -> Vec<(String, Scratch)> {
    let each = |backend: Backend| {
        let name = |kernel| format!("{kernel} on {}", backend.name());
        [
            (name("Auto"), Scratch::forcing(None, backend)),
            (name("Queue"), Scratch::preferring(Kernel::UnitQueue, backend)),
            (name("Sweep"), Scratch::preferring(Kernel::Sweep, backend)),
            (name("Fill"), Scratch::preferring(Kernel::Fill, backend)),
        ]
    };
    Backend::available().flat_map(each).collect()
}
