//! Seeded inputs for the property tests.

use gridwave_bfs::{Backend, Cell, Choice, Grid, Scratch};
use gridwave_grid::generate;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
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
                0..5 => generate::scattered(shape, [0, 10, 25, 35, 45][kind], seed),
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

/// Up to `most` choices of a cell, for [`open_cells`].
pub(crate) fn picks(most: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 1..=most)
}

/// The chosen open cells; none if the grid is all wall.
pub(crate) fn open_cells(grid: &Grid, picks: &[Index]) -> Vec<Cell> {
    let open: Vec<Cell> = grid.open_cells().collect();
    picks.iter().filter(|_| !open.is_empty()).map(|pick| *pick.get(&open)).collect()
}

pub(crate) fn plain() -> Scratch {
    Scratch::forcing(Choice::Plain, Backend::default())
}

/// Working memory for each fast kernel on each back end, with a name for failures.
pub(crate) fn fast() -> Vec<(String, Scratch)> {
    let each = |backend: Backend| {
        [Choice::Auto].map(|choice| {
            (format!("{choice:?} on {}", backend.name()), Scratch::forcing(choice, backend))
        })
    };
    Backend::available().flat_map(each).collect()
}
