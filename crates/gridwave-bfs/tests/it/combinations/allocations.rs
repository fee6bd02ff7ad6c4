//! What [`Scratch`] says allocates nothing once it is warm.

use gridwave_bfs::{
    CellSet, DistanceMap, Error, Flow, Goals, Grid, Nearest, Regions, Scratch, Search, SurfaceMap,
};
use gridwave_grid::generate;

use super::options::{Case, OPTIONS, TERRAINS};

/// The bytes that a search allocates when it is run again; none if it is refused.
fn allocated(search: &mut dyn FnMut(&mut Scratch) -> Result<(), Error>) -> u64 {
    let mut scratch = Scratch::new();
    if (0..2).any(|_| search(&mut scratch).is_err()) {
        return 0;
    }
    allocation_counter::measure(|| search(&mut scratch).unwrap()).bytes_total
}

#[test]
fn a_warm_search_allocates_nothing() {
    let options = OPTIONS.iter().chain(TERRAINS);
    let mut cases = Vec::from_iter(options.map(|option| (option.name, Case::new(&[option], 1))));
    // In these, the kernels hand over to queues.
    let maze = |side| generate::maze((side, side), 1, 1).and_then(|maze| Case::of(maze, 1));
    cases.extend([8, 64, 200].map(|side| ("a maze", maze(side))));
    for (name, case) in cases {
        let case = case.unwrap();
        let (grid, search) = (&case.grid, case.search());
        let (surface, real_search) = (case.surface().unwrap(), case.surface_search());
        let (mut map, mut real_map) = (DistanceMap::new(), SurfaceMap::default());
        let (mut cells, mut regions) = (CellSet::default(), Regions::default());
        let (mut flow, mut nearest) = (Flow::default(), Nearest::default());
        let mut values = vec![0; grid.shape().cell_count()];
        let mut used = vec![
            allocated(&mut |scratch| search.distances_into(grid, scratch, &mut map)),
            allocated(&mut |scratch| search.distances_into_slice(grid, scratch, &mut values)),
            allocated(&mut |scratch| search.fill_into(grid, scratch, &mut cells)),
            allocated(&mut |scratch| search.nearest_into(grid, scratch, &mut nearest)),
            allocated(&mut |scratch| regions.relabel(grid, scratch)),
            allocated(&mut |scratch| real_search.distances_into(&surface, scratch, &mut real_map)),
        ];
        if case.blocked.is_empty() && grid.step_cost_bounds().0 > 0 {
            used.push(allocated(&mut |scratch| search.flow_into(grid, scratch, &mut flow)));
            used.push(allocated(&mut |scratch| {
                search.flow_within_into(grid, 2, scratch, &mut flow)
            }));
        }
        assert!(used.iter().all(|&bytes| bytes == 0), "{name}: {used:?}");
    }
}

#[test]
fn a_warm_path_within_reach_allocates_nothing_for_the_whole_map() {
    let grid = Grid::open((512, 512)).unwrap();
    let bytes = allocated(&mut |scratch| {
        let path = Search::new((0, 0)).path_with(&grid, Goals::new((9, 9)).within(3), scratch)?;
        assert_eq!(path.unwrap().distance(), 15);
        Ok(())
    });
    assert!((1..4096).contains(&bytes), "{bytes}");
}
