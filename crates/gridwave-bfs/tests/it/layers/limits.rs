//! What the layered kernels do at their limits: hand over, or refuse.

use gridwave_bfs::{CellSet, DistanceMap, Grid, Kernel, Layered, Race, Rules, Scratch, Search};
use gridwave_grid::generate;
use insta::assert_snapshot;

#[test]
fn in_a_long_corridor_each_kernel_hands_over() {
    let mut scratch = Scratch::new();
    let spiral = generate::spiral((201, 201)).unwrap();
    let start = spiral.open_cells().next().unwrap();
    let (end, length) = gridwave_bfs::distances(&spiral, start)
        .unwrap()
        .reached()
        .max_by_key(|&(_, distance)| distance)
        .unwrap();

    let race = Race::new(start).exits(end).obstacles([CellSet::new(&spiral)]);
    assert_eq!(race.escape_with(&spiral, &mut scratch).unwrap().unwrap().ticks(), length);
    assert!(scratch.take_kernels().ends_with(&[Kernel::StateQueue]));
    assert_eq!(race.walker_ticks_with(&spiral, &mut scratch).unwrap().get(end), Some(length));
    scratch.take_kernels();

    let layered = Layered::new(spiral.clone(), Rules::keys_and_doors(1).unwrap(), None).unwrap();
    assert_eq!(
        Search::new(start).in_state(0).distance_with(&layered, end, &mut scratch),
        Ok(Some(length))
    );
    assert_eq!(scratch.take_kernels(), [Kernel::States, Kernel::StateQueue]);

    let volume = Grid::from_fn((8, 201, 201), |cell| {
        cell.layer == 0 && spiral.is_open((cell.row, cell.col))
    })
    .unwrap();
    let mut map = DistanceMap::new();
    Search::new(start).distances_into(&volume, &mut scratch, &mut map).unwrap();
    assert_eq!(scratch.take_kernels(), [Kernel::Volume, Kernel::UnitQueue]);
    assert_eq!(gridwave_bfs::path(&volume, start, end).unwrap().unwrap().distance(), length);
    assert!(map.reached().eq(gridwave_bfs::distances(&spiral, start).unwrap().reached()));
}

#[test]
fn too_many_layers_are_refused_before_anything_is_allocated() {
    let grid = Grid::open((1024, 1024)).unwrap();
    let race = Race::new((0, 0)).obstacles(vec![CellSet::default(); 100_000]);
    let rules = Rules::keys_and_doors(12).unwrap();
    let (shared, mut errors) = (std::sync::Arc::new(grid), Vec::with_capacity(3));
    let used = allocation_counter::measure(|| {
        errors.extend(race.escape(&shared).err());
        errors.extend(Layered::new(shared.clone(), rules, None).err());
        errors.extend(Layered::through_walls(&shared, 5000).err());
    });
    assert_eq!((errors.len(), used.count_total), (3, 0));
    assert_snapshot!(errors[0], @"a 100000x1024x1024 grid is over the limit of 2147483648 cells");
}

#[test]
fn a_distance_past_the_limit_is_an_overflow() {
    let grid = Grid::open((9, 9)).unwrap();
    let late = u32::MAX - 5;
    let layered = Layered::through_walls(&grid, 1).unwrap();
    let search = Search::default().source((0, 0), late).in_state(0);
    assert_eq!(search.distance(&layered, (0, 4)), Ok(Some(late + 4)));
    assert_eq!(search.distance(&layered, (0, 5)), Err(gridwave_bfs::Error::Overflow));
    let race = |exit| {
        Race::default()
            .walker((0, 0), late)
            .exits(exit)
            .obstacles([CellSet::new(&grid)])
            .escape(&grid)
    };
    assert_eq!(race((0, 4)).unwrap().unwrap().ticks(), late + 4);
    assert_eq!(race((0, 5)), Err(gridwave_bfs::Error::Overflow));
}
