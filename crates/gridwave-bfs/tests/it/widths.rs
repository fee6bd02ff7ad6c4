//! Surfaces whose rows differ in width, against the definition.

use gridwave_bfs::{Cell, Grid, Moves, StepCost, Surface, SurfaceSearch, Wrap};

const HEIGHT: f64 = 3.0;

/// Bellman and Ford's method, over steps that are priced here.
fn by_definition(surface: &Surface, widths: &[f64], source: Cell) -> Vec<f64> {
    let (grid, costs) = (surface.grid(), surface.costs());
    let shape = grid.shape();
    let mut distances = vec![f64::INFINITY; shape.cell_count()];
    distances[shape.index(source)] = 0.0;
    loop {
        let before = distances.clone();
        for from in grid.open_cells() {
            for to in grid.neighbours(from) {
                let [left, entered] = [from, to].map(|cell| shape.index(cell));
                let down = HEIGHT * f64::from(from.row != to.row);
                let across =
                    (widths[from.row] + widths[to.row]) / 2.0 * f64::from(from.col != to.col);
                let cost = match surface.step() {
                    StepCost::Mean => (costs[left] + costs[entered]) / 2.0,
                    _ => costs[entered],
                };
                distances[entered] =
                    distances[entered].min(distances[left] + down.hypot(across) * cost);
            }
        }
        if distances == before {
            return distances;
        }
    }
}

fn assert_near(found: f64, wanted: f64, seed: u64) {
    assert!(found == wanted || (found / wanted - 1.0).abs() < 1e-12, "{found} {wanted} {seed}");
}

#[test]
fn a_step_is_as_long_as_its_rows_make_it() {
    for seed in 0..60 {
        let mut random = oorandom::Rand32::new(seed);
        let mut below = |limit: usize| random.rand_range(0..limit as u32) as usize;
        let (rows, cols) = (3 + below(38), 3 + below(38));
        let widths: Vec<_> = (0..rows).map(|_| 0.1 + below(80) as f64 / 10.0).collect();
        let mut costs: Vec<_> = (0..rows * cols).map(|_| below(7) as f64 / 2.0 - 0.25).collect();
        let [source, goal] = [(); 2].map(|()| Cell::new(below(rows), below(cols)));
        [source, goal].iter().for_each(|cell| costs[cell.row * cols + cell.col] = 1.0);
        let wrap = [Wrap::None, Wrap::None, Wrap::Horizontal, Wrap::Both][below(4)];
        let moves = [Moves::FOUR, Moves::EIGHT, Moves::EIGHT_NO_SQUEEZE][below(3)].clone();
        let grid = Grid::open((rows, cols)).unwrap().with_wrap(wrap).unwrap();
        let surface = Surface::on(grid, costs).unwrap().with_spacing([HEIGHT, 1.0]).unwrap();
        let surface = surface.with_widths(&widths).unwrap().with_moves(moves).unwrap();
        let surface = surface.with_step([StepCost::Mean, StepCost::Enter][below(2)]);

        let wanted = by_definition(&surface, &widths, source);
        let found = surface.distances(source).unwrap();
        found.as_slice().iter().zip(&wanted).for_each(|(&a, &b)| assert_near(a, b, seed));
        let wanted = wanted[goal.row * cols + goal.col];
        let flow = SurfaceSearch::new(goal).flow(&surface).unwrap();
        assert_near(flow.distances().get(source).unwrap_or(f64::INFINITY), wanted, seed);
        let path = surface.path(source, goal).unwrap();
        assert_eq!(path.is_some(), wanted.is_finite());
        if let Some(path) = path {
            for cells in [path.into_cells(), flow.walk(source).collect()] {
                assert_near(surface.path_cost(&cells).unwrap(), wanted, seed);
            }
        }
    }
}

#[test]
fn there_is_a_width_above_0_for_each_row() {
    let surface = Surface::new((2, 2), [1.0; 4]).unwrap();
    for widths in [&[1.0][..], &[1.0, 0.0], &[f64::NAN, 1.0]] {
        assert!(surface.clone().with_widths(widths).is_err());
    }
}
