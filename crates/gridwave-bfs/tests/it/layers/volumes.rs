//! Searches in 3-D.

use gridwave_bfs::{Cell, DistanceMap, Grid, Kernel, Moves, Search, Wrap};
use gridwave_grid::generate;
use proptest::prelude::*;
use proptest::sample::select;

use super::contenders;
use crate::cases::{open_cells, picks, reference, seeded};

fn volumes() -> impl Strategy<Value = Grid> {
    let side = || select(vec![1, 2, 7, 8, 9, 16, 17, 30]);
    let shapes = prop_oneof![4 => (side(), side(), side()), 1 => select(vec![(3, 2, 600), (2, 530, 3), (700, 3, 2)])];
    let moves = select(vec![Moves::SIX, Moves::EIGHTEEN, Moves::TWENTY_SIX]);
    let wraps = prop_oneof![
        Just(Wrap::None),
        select(vec![Wrap::Horizontal, Wrap::Vertical, Wrap::Both, Wrap::All, Wrap::All])
    ];
    (shapes, select(vec![0, 10, 40, 65, 85]), any::<u64>(), moves, wraps).prop_map(
        |(shape, walls, seed, moves, wrap)| {
            let grid = generate::random(shape, walls, seed).unwrap();
            grid.with_moves(moves).unwrap().with_wrap(wrap).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn bricks_equal_the_plain_queue(mut grid in volumes(), starts in picks(3), ends in picks(2), start in 0..300_u32, max in 0..1500_u32) {
        let mut contenders = contenders(Kernel::Volume);
        let (mut expected, mut found) = (DistanceMap::new(), DistanceMap::new());
        for _ in 0..2 {
            let (sources, goals) = (open_cells(&grid, &starts), open_cells(&grid, &ends));
            let Some(&first) = sources.first() else { break };
            let search = sources.iter().fold(Search::default(), |search, &cell| search.source(cell, start));
            let search = search.max(if max < 600 { start + max * max / 600 } else { u32::MAX });
            search.distances_into(&grid, &mut reference(), &mut expected)?;
            let nearest = goals.iter().filter_map(|&goal| expected.get(goal)).min();
            for scratch in &mut contenders {
                search.distances_into(&grid, scratch, &mut found)?;
                prop_assert!(found == expected);
                let path = search.path_with(&grid, &goals, scratch)?;
                prop_assert_eq!(path.map(|path| path.distance()), nearest);
            }
            prop_assert_eq!(contenders[0].take_kernels(), [Kernel::Volume]);
            // The bricks must follow an edit.
            grid.set_open(first, false)?;
            grid.set_open(Cell::new(0, 0), true)?;
        }
    }
}
