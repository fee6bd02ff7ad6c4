//! Every fast kernel, on every back end, against the plain queue.

use gridwave_bfs::{CellSet, DistanceMap, Race, Regions, Search, Wrap};
use proptest::prelude::*;

use crate::cases::{any_grid, fast, open_cells, picks, plain, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    /// Two grids in turn, so that whatever a search leaves in the buffers shows.
    #[test]
    fn distances(grids in [any_grid(), any_grid()], picks in picks(4), start in 0..3_u32, max in prop::option::weighted(0.3, 0..150_u32)) {
        let (mut scratches, mut map) = (fast(), DistanceMap::new());
        for grid in &grids {
            let sources = open_cells(grid, &picks).into_iter();
            let search = sources.fold(Search::default(), |search, cell| search.source(cell, start));
            let search = search.max(max.unwrap_or(u32::MAX));
            let mut expected = DistanceMap::new();
            search.distances_into(grid, &mut plain(), &mut expected)?;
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

    #[test]
    fn paths(grids in [any_grid(), any_grid()], from in picks(2), to in picks(2)) {
        let mut scratches = fast();
        for grid in &grids {
            let (search, goals) = (Search::new(open_cells(grid, &from)), open_cells(grid, &to));
            let expected = search.path_with(grid, &goals, &mut plain())?;
            let map = search.distances(grid)?;
            let nearest = goals.iter().filter_map(|&goal| map.get(goal)).min();
            prop_assert_eq!(expected.as_ref().map(|path| path.distance()), nearest);
            for (name, scratch) in &mut scratches {
                prop_assert_eq!(&search.path_with(grid, &goals, scratch)?, &expected, "{}", name);
            }
        }
    }

    #[test]
    fn fills(grids in [any_grid(), any_grid()], picks in picks(3)) {
        let (mut scratches, mut cells) = (fast(), CellSet::default());
        for grid in &grids {
            let (search, mut expected) = (Search::new(open_cells(grid, &picks)), CellSet::default());
            search.fill_into(grid, &mut plain(), &mut expected)?;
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
        for grid in grids.iter().filter(|grid| grid.moves().is_reversible()) {
            let mut expected = Regions::default();
            expected.relabel(grid, &mut plain())?;
            for (name, scratch) in &mut scratches {
                found.relabel(grid, scratch)?;
                prop_assert_eq!(&found, &expected, "{}", name);
            }
        }
    }

    #[test]
    fn escapes(grids in [any_grid(), any_grid()], walkers in picks(2), hazards in picks(4), exits in picks(2)) {
        let mut scratches = fast();
        for grid in grids.iter().filter(|grid| grid.has_unit_steps() && grid.wrap() != Wrap::Both) {
            let to_edge = Race::new(open_cells(grid, &walkers)).hazards(open_cells(grid, &hazards[1..]));
            for race in [to_edge.clone().exits(open_cells(grid, &exits)), to_edge] {
                let expected = race.escape_with(grid, &mut plain())?;
                for (name, scratch) in &mut scratches {
                    prop_assert_eq!(&race.escape_with(grid, scratch)?, &expected, "{}", name);
                }
            }
        }
    }
}
