//! Searches at any angle, against exact geometry and against the searches along moves.

use gridwave_bfs::{
    Backend, Cell, Grid, Kernel, Moves, Scratch, StepCost, Surface, SurfaceMap, SurfaceRace,
    SurfaceSearch,
};
use gridwave_grid::generate;
use proptest::prelude::*;

use crate::cases::{open_cells, picks, seeded};
use crate::costs::noise;

fn field(side: usize) -> Surface {
    Surface::new((side, side), vec![1.0; side * side]).unwrap().with_any_angle().unwrap()
}

fn offset(from: Cell, to: Cell) -> [f64; 2] {
    [to.row as f64 - from.row as f64, to.col as f64 - from.col as f64]
}

fn apart(from: Cell, to: Cell) -> f64 {
    offset(from, to)[0].hypot(offset(from, to)[1])
}

#[test]
fn open_ground_has_true_lengths_and_bearings() {
    let (surface, source) = (field(301), Cell::new(141, 160));
    let flow = SurfaceSearch::new(source).flow(&surface).unwrap();
    for cell in surface.grid().open_cells().filter(|&cell| cell != source) {
        let (length, bearing) = (apart(cell, source), offset(cell, source));
        let error = flow.distances().get(cell).unwrap() / length - 1.0;
        assert!(
            (-1e-12..if length > 50.0 { 0.0045 } else { 0.006 }).contains(&error),
            "{cell:?} {error}"
        );
        let direction = surface.direction(&flow, cell).unwrap();
        let cosine = (direction[0] * bearing[0] + direction[1] * bearing[1]) / length;
        assert!(cosine > 3_f64.to_radians().cos(), "{cell:?} {direction:?}");
    }
    let line = surface.trace((3, 290), source).unwrap().unwrap();
    let length: f64 =
        line.windows(2).map(|pair| (pair[1][0] - pair[0][0]).hypot(pair[1][1] - pair[0][1])).sum();
    assert!(length < 1.002 * apart(Cell::new(3, 290), source), "{length}");
}

#[test]
fn oblong_cells_have_true_lengths() {
    let (source, spaced) = (Cell::new(60, 70), field(141).with_spacing([3.0, 2.0]).unwrap());
    let map = spaced.distances(source).unwrap();
    for cell in spaced.grid().open_cells().filter(|&cell| cell != source) {
        let [rows, cols] = offset(cell, source);
        assert!(
            (0.999_999..1.01).contains(&(map.get(cell).unwrap() / (3.0 * rows).hypot(2.0 * cols)))
        );
    }
}

#[test]
fn a_globe_has_great_circles() {
    // Each cell is half a degree, from the equator to 70 degrees north.
    let angle = |place: usize| (place as f64 / 2.0).to_radians();
    let widths = Vec::from_iter((0..141).map(|row| angle(1) * angle(row).cos()));
    let globe = field(141).with_spacing([angle(1); 2]).unwrap().with_widths(widths).unwrap();
    let map = globe.distances((80, 0)).unwrap();
    for (row, col) in [(80, 140), (0, 140), (130, 90), (20, 30)] {
        let cosine = angle(80).sin() * angle(row).sin()
            + angle(80).cos() * angle(row).cos() * angle(col).cos();
        assert!((map.get((row, col)).unwrap() / cosine.acos() - 1.0).abs() < 0.006, "{row} {col}");
    }
}

#[test]
fn a_way_bends_by_snells_law() {
    let costs =
        Vec::from_iter((0..200 * 200).map(|index| if index < 100 * 200 { 1.0 } else { 2.0 }));
    let ground = Surface::new((200, 200), costs).unwrap().with_any_angle().unwrap();
    let by = |col: f64| 99.5_f64.hypot(col) + 2.0 * 99.5_f64.hypot(199.0 - col);
    let best = (0..19_900).map(|col| by(f64::from(col) / 100.0)).fold(f64::MAX, f64::min);
    assert!(
        (ground.distances((0, 0)).unwrap().get((199, 199)).unwrap() / best - 1.0).abs() < 0.004
    );
}

#[test]
fn each_cell_goes_to_a_source_that_is_nearest() {
    let (surface, sources) =
        (field(200), [Cell::new(10, 10), Cell::new(14, 21), Cell::new(150, 60)]);
    let nearest = SurfaceSearch::new(sources).nearest(&surface).unwrap();
    for cell in surface.grid().open_cells() {
        let least = sources.iter().map(|&source| apart(cell, source)).fold(f64::MAX, f64::min);
        let own = apart(cell, sources[nearest.source(cell).unwrap()]);
        assert!(own - least < 0.6, "{cell:?} {own} {least}");
    }
}

fn surfaces() -> impl Strategy<Value = Surface> {
    (1..50_usize, 1..50_usize, 0..4_usize, 0..4, any::<u64>()).prop_map(
        |(rows, cols, walls, kind, seed)| {
            let grid: Grid = generate::random((rows, cols), [0, 5, 25, 45][walls], seed).unwrap();
            let cost = |index| match (kind, noise(index, seed)) {
                (0, _) => 0.1,
                (1, drawn) => f64::from(drawn % 3),
                (2, drawn) => 10_f64.powi(drawn as i32 % 20),
                (_, drawn) => 1.0 + f64::from(drawn % 100) / 9000.0,
            };
            let surface = Surface::on(grid, Vec::from_iter((0..rows * cols).map(cost))).unwrap();
            let surface =
                surface.with_spacing([[1.0, 1.0], [0.3, 2.0]][seed as usize % 2]).unwrap();
            let step = if seed % 3 == 0 { StepCost::Enter } else { StepCost::Mean };
            surface.with_step(step).with_any_angle().unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_query(surface in surfaces(), from in picks(3), to in picks(3)) {
        let (grid, stepped) = (surface.grid(), surface.clone().with_moves(Moves::EIGHT_NO_SQUEEZE)?);
        let sources = open_cells(grid, &from);
        let search = SurfaceSearch::new(&sources);
        let (map, by_steps) = (search.distances(&surface)?, search.distances(&stepped)?);
        let least_cost = surface.costs().iter().copied().fold(f64::MAX, f64::min);
        for cell in grid.open_cells() {
            prop_assert_eq!(map.get(cell).is_some(), by_steps.get(cell).is_some());
            prop_assert!(map.get(cell) <= by_steps.get(cell).map(|steps| steps * (1.0 + 1e-12)));
            let straight = |&source: &Cell| (offset(cell, source)[0] * surface.spacing()[0]).hypot(offset(cell, source)[1] * surface.spacing()[1]);
            // Where two fronts meet, the line between their distances lies below both.
            let bound = least_cost * (sources.iter().map(straight).fold(f64::MAX, f64::min) - if sources.len() > 1 { 2.0 } else { 1e-9 });
            prop_assert!(map.get(cell).is_none_or(|distance| distance >= bound));
        }
        for backend in Backend::available() {
            let (mut scratch, mut other) = (Scratch::forcing(None, backend), SurfaceMap::default());
            search.distances_into(&surface, &mut scratch, &mut other)?;
            prop_assert_eq!((&other, scratch.take_kernels()), (&map, vec![Kernel::Sweep]));
        }

        let (flow, nearest) = (search.flow(&surface)?, search.nearest(&surface)?);
        for goal in open_cells(grid, &to) {
            let (path, line) = (search.path(&surface, goal)?, surface.trace(&sources, goal)?);
            prop_assert_eq!(path.as_ref().map(|path| path.distance()), map.get(goal));
            prop_assert_eq!(nearest.source(goal).is_some(), path.is_some());
            let (Some(path), Some(line)) = (path, line) else { continue };
            let walk = Vec::from_iter(flow.walk(goal).take(grid.open_count() + 1));
            prop_assert!(sources.contains(&path.cells()[0]) && sources.contains(walk.last().unwrap()));
            prop_assert!(surface.path_cost(path.cells()).is_ok() && surface.path_cost(&walk).is_ok());
            prop_assert_eq!(surface.direction(&flow, goal).is_some(), walk.len() > 1);
            prop_assert_eq!([line[0], *line.last().unwrap()], [path.cells()[0], goal].map(|cell| offset(Cell::new(0, 0), cell)));
            for (pair, share) in line.windows(2).flat_map(|pair| (0..=20).map(move |share| (pair, f64::from(share) / 20.0))) {
                let [row, col] = [0, 1].map(|axis| pair[0][axis] + share * (pair[1][axis] - pair[0][axis]));
                for [down, right] in [[1e-3, 1e-3], [1e-3, -1e-3], [-1e-3, 1e-3], [-1e-3, -1e-3]] {
                    prop_assert!(grid.is_open(((row + down).round() as usize, (col + right).round() as usize)));
                }
            }
        }
    }
}

#[test]
fn no_race_crosses_a_burnt_strip() {
    let strips: [fn(Cell) -> bool; 3] = [
        |cell| cell.col == 6,
        |cell| cell.row + cell.col == 11,
        |cell| cell.row / 2 + cell.col == 8,
    ];
    let (surface, start, exit) = (field(12), Cell::new(0, 0), Cell::new(11, 11));
    for is_burnt in strips {
        let cells = surface.grid().shape().cells();
        let arrival = Vec::from_iter(cells.map(|cell| if is_burnt(cell) { 0.0 } else { 99.0 }));
        let race = SurfaceRace::new(&arrival, exit);
        let safety = race.safety(&surface).unwrap();
        assert!(safety[0] < -5.0 && (safety[10 * 12 + 9] - (99.0 - 5_f64.sqrt())).abs() < 1e-9);
        assert_eq!(race.escape(&surface, start).unwrap(), None);
        assert!(race.leave(safety[0]).escape(&surface, start).unwrap().is_some());
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Here, whatever burns at all is burnt from the start.
    #[test]
    fn a_race_gets_through_where_straight_steps_do(shape in (1..20_usize, 1..20_usize), walls in 0..20_u32, burnt in 0..50_u32, seed: u64, exits in picks(2)) {
        let grid = generate::random(shape, walls, seed)?;
        let (exits, len) = (open_cells(&grid, &exits), grid.shape().cell_count());
        let arrival = Vec::from_iter((0..len).map(|index| if noise(index, seed) % 100 < burnt { -1.0 } else { f64::NAN }));
        let (race, straight) = (SurfaceRace::new(&arrival, exits), Surface::on(grid, vec![1.0; len])?);
        let is_safe = |surface| Vec::from_iter(race.safety(surface).unwrap().iter().map(|&last| last >= 0.0));
        let free = straight.clone().with_any_angle()?;
        prop_assert_eq!(is_safe(&free), is_safe(&straight));
    }
}
