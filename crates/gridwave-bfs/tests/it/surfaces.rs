//! Surfaces against Dijkstra's search on the oracle's steps.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use gridwave_bfs::{
    Backend, Cell, Grid, Kernel, Move, Scratch, StepCost, Surface, SurfaceMap, SurfaceSearch,
};
use gridwave_grid::raw::Family;
use insta::assert_snapshot;
use proptest::prelude::*;

use crate::cases::{open_cells, picks, seeded, small_grid};
use crate::costs::{noise, swept_grid};
use crate::oracle;

fn surfaces() -> impl Strategy<Value = Surface> {
    let grids = prop_oneof![2 => swept_grid(), 1 => small_grid()];
    (grids, 0..5, any::<u64>(), any::<bool>(), any::<bool>()).prop_map(
        |(grid, kind, seed, is_square, takes_mean)| {
            let cost = |index| match (kind, noise(index, seed)) {
                (_, drawn) if drawn % 41 == 0 => {
                    [f64::NAN, -1.0, f64::INFINITY][drawn as usize % 3]
                }
                (0, _) => 0.1,
                (1, drawn) => f64::from(drawn % 3),
                (2, drawn) => 10_f64.powi(drawn as i32 % 12),
                (_, drawn) => f64::from(drawn) / 1e9,
            };
            let costs = Vec::from_iter((0..grid.shape().cell_count()).map(cost));
            let surface = Surface::on(grid, costs).unwrap();
            let spacing = if is_square { [1.0; 3] } else { [0.01, 2.5, 0.7] };
            let axes = surface.spacing().len();
            let is_huge = |step: &Move| step.rows().max(step.cols()) > 64;
            let takes_mean = takes_mean && !surface.grid().moves().as_slice().iter().any(is_huge);
            let step = if takes_mean { StepCost::Mean } else { StepCost::Enter };
            surface.with_spacing(&spacing[..axes]).unwrap().with_step(step)
        },
    )
}

/// The cheapest step between each two cells.
fn steps(surface: &Surface) -> BTreeMap<(Cell, Cell), f64> {
    let grid: &Grid = surface.grid();
    let cost = |cell| surface.costs()[grid.shape().index_of(cell).unwrap()];
    let mut steps = BTreeMap::new();
    for edge in oracle::edges(grid) {
        let price = grid.moves().as_slice().get(edge.number).map_or(
            edge.cost as f64 / f64::from(grid.unit()),
            |step| {
                let mut change = [step.cols(), step.rows(), step.layers()].map(f64::from);
                if grid.moves().to_string() == "hex" && step.rows() != 0 {
                    change = [0.5, 3_f64.sqrt() / 2.0, 0.0];
                }
                let parts = change.iter().zip(surface.spacing().iter().rev());
                let length =
                    parts.fold(0.0, |length: f64, (by, spacing)| length.hypot(by * spacing));
                if surface.step() == StepCost::Mean && step.is_long() {
                    return length * mean_along(surface, edge.from, *step);
                }
                let from = if surface.step() == StepCost::Mean { edge.from } else { edge.to };
                length * (cost(from) + cost(edge.to)) / 2.0
            },
        );
        if price.is_nan() {
            continue;
        }
        let known = steps.entry((edge.from, edge.to)).or_insert(price);
        *known = price.min(*known);
    }
    steps
}

/// Samples a long move's line between the borders that it crosses. NaN if that is barred.
fn mean_along(surface: &Surface, from: Cell, step: Move) -> f64 {
    let (grid, shape) = (surface.grid(), surface.grid().shape());
    let change = [step.layers(), step.rows(), step.cols()];
    let samples = 2 * change.iter().map(|by| by.abs().max(1)).product::<i32>();
    let at = |sample: i32| {
        change.map(|by| (f64::from(by * (2 * sample + 1)) / f64::from(2 * samples)).round() as i64)
    };
    let cell = |by: [i64; 3]| {
        let along =
            |at: usize, by: i64, len: usize| (at as i64 + by).rem_euclid(len as i64) as usize;
        Cell::new_3d(
            along(from.layer, by[0], shape.layers()),
            along(from.row, by[1], shape.rows()),
            along(from.col, by[2], shape.cols()),
        )
    };
    let is_free = |a: Cell, b: Cell| {
        grid.is_open(b)
            && !grid.has_thin_wall(a, b)
            && grid.is_step_removed(a, b) == grid.is_steep(a, b)
    };
    let has_way = |start: [i64; 3], end: [i64; 3]| {
        oracle::ORDERS.iter().any(|order| {
            let mut here = start;
            order.iter().filter(|&&axis| start[axis] != end[axis]).all(|&axis| {
                let before = cell(here);
                here[axis] = end[axis];
                is_free(before, cell(here))
            })
        })
    };
    if !(1..samples).all(|sample| has_way(at(sample - 1), at(sample))) {
        return f64::NAN;
    }
    let costs = (0..samples).map(|sample| surface.costs()[shape.index(cell(at(sample)))]);
    costs.sum::<f64>() / f64::from(samples)
}

fn dijkstra(steps: &BTreeMap<(Cell, Cell), f64>, sources: &[(Cell, f64)]) -> BTreeMap<Cell, f64> {
    let mut waiting =
        BTreeSet::from_iter(sources.iter().map(|&(cell, start)| (start.to_bits(), cell)));
    let mut found = BTreeMap::new();
    while let Some((bits, cell)) = waiting.pop_first() {
        if let Entry::Vacant(entry) = found.entry(cell) {
            let distance = *entry.insert(f64::from_bits(bits));
            let leaving =
                steps.range((cell, Cell::default())..).take_while(|(ends, _)| ends.0 == cell);
            waiting.extend(leaving.map(|(ends, cost)| ((distance + cost).to_bits(), ends.1)));
        }
    }
    found
}

fn is_close(ours: Option<f64>, expected: Option<f64>) -> bool {
    ours.zip(expected)
        .map_or(ours == expected, |(ours, expected)| (ours - expected).abs() <= 1e-12 * expected)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_query(surface in surfaces(), from in picks(3), to in picks(2)) {
        let grid = surface.grid();
        let sources = Vec::from_iter(open_cells(grid, &from).into_iter().zip([0.0, 0.0, 1.25]));
        let search = sources.iter().fold(SurfaceSearch::default(), |search, &(cell, start)| search.source(cell, start));
        let steps = steps(&surface);
        let walked = |cells: &[Cell], end: Cell| {
            let start = sources.iter().filter(|source| source.0 == end).map(|source| source.1).reduce(f64::min);
            cells.windows(2).map(|pair| steps.get(&(pair[0], pair[1])).copied()).chain([start]).sum::<Option<f64>>()
        };
        let expected = dijkstra(&steps, &sources);
        let map = search.distances(&surface)?;
        prop_assert!(grid.shape().cells().all(|cell| is_close(map.get(cell), expected.get(&cell).copied())));

        let goals = open_cells(grid, &to);
        let best = goals.iter().filter_map(|&goal| map.get(goal)).reduce(f64::min);
        let mut other = SurfaceMap::default();
        let sweeps = Backend::available().map(|backend| (Kernel::Sweep, backend));
        for (kernel, backend) in sweeps.chain([(Kernel::BucketQueue, Backend::default())]) {
            let mut scratch = Scratch::preferring(kernel, backend);
            search.distances_into(&surface, &mut scratch, &mut other)?;
            prop_assert_eq!(&other, &map);
            prop_assert!(scratch.take_kernels() == [kernel] || !matches!(grid.moves().family(), Family::Four | Family::Eight(_) | Family::Hex));
            let max = best.unwrap_or(2.0);
            search.clone().max(max).distances_into(&surface, &mut scratch, &mut other)?;
            prop_assert!(grid.shape().cells().all(|cell| other.get(cell) == map.get(cell).filter(|&value| value <= max)));
            let path = search.path_with(&surface, &goals, &mut scratch)?;
            prop_assert!(is_close(path.as_ref().map(|path| path.distance()), best));
            prop_assert!(is_close(path.and_then(|path| walked(path.cells(), path.cells()[0])), best));
        }

        let nearest = search.nearest(&surface)?;
        let each = Vec::from_iter(sources.iter().map(|&source| dijkstra(&steps, &[source])));
        for cell in grid.shape().cells() {
            prop_assert!(is_close(nearest.source(cell).map(|number| each[number][&cell]), map.get(cell)));
        }

        let flow = search.flow(&surface)?;
        let back = dijkstra(&steps.iter().map(|(ends, &cost)| ((ends.1, ends.0), cost)).collect(), &sources);
        for cell in grid.shape().cells().step_by(7) {
            let walk = Vec::from_iter(flow.walk(cell));
            prop_assert!(is_close(flow.distances().get(cell), back.get(&cell).copied()));
            prop_assert!(is_close(walk.last().and_then(|&end| walked(&walk, end)), back.get(&cell).copied()));
        }
    }
}

#[test]
fn a_road_through_a_marsh() {
    let costs = [[4.0, 4.0, f64::NAN, 4.0], [0.5; 4]].concat();
    assert_snapshot!(Surface::new((2, 4), costs).unwrap().distances((0, 0)).unwrap(), @"
    +---------------------+
    | 0.00 4.00    . 6.00 |
    | 2.25 2.75 3.25 3.75 |
    +---------------------+
    ");
}

#[test]
fn bad_input_says_why() {
    let flat = || Surface::new((1, 2), [1.0, -1.0]).unwrap();
    let errors = [
        Surface::new((1, 2), [1.0]).map(drop),
        Surface::new((1, 1), [f64::MAX]).map(drop),
        flat().with_spacing([1.0]).map(drop),
        flat().with_spacing([1.0, 0.0]).map(drop),
        flat().distances((0, 1)).map(drop),
        SurfaceSearch::default().source((0, 0), f64::NAN).distances(&flat()).map(drop),
        SurfaceSearch::new((0, 0)).max(-1.0).distances(&flat()).map(drop),
    ];
    assert_snapshot!(errors.map(|error| error.unwrap_err().to_string()).join("\n"), @"
    a 1x2 grid needs 2 values, not 1
    a cost is over the limit of 1e200; make a wall infinite
    a spacing has one number for each axis
    a spacing is a positive number, from 1e-80 to 1e80
    cell 0,1 is a wall
    a start value is a finite number from 0
    a maximum is a number from 0
    ");
}
