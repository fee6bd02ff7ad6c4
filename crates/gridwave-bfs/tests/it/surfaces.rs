//! Surfaces against Dijkstra's search on the oracle's steps.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use gridwave_bfs::raw::Factor;
use gridwave_bfs::{
    Backend, Cell, Grid, Kernel, Move, Moves, Scratch, Slope, StepCost, Surface, SurfaceMap,
    SurfaceRace, SurfaceSearch,
};
use gridwave_grid::raw::Family;
use insta::assert_snapshot;
use proptest::prelude::*;

use crate::cases::{open_cells, picks, seeded, small_grid};
use crate::costs::{noise, swept_grid};
use crate::oracle;

/// Surfaces with any mix of 16 moves, widths, a slope, a wind and factors of their own.
fn terrains() -> impl Strategy<Value = Surface> {
    (surfaces(), any::<[u8; 5]>(), any::<u64>()).prop_map(|(mut surface, choices, seed)| {
        let [sixteen, widths, slope, wind, given] = choices;
        let shape = surface.grid().shape();
        let field = |salt: u64, is_uniform: bool, value: &dyn Fn(u32) -> f64| {
            let len = if is_uniform { 1 } else { shape.cell_count() };
            Vec::from_iter((0..len).map(|index| value(noise(index, seed ^ salt))))
        };
        if !shape.is_3d() {
            if sixteen % 3 == 0 {
                surface = surface.clone().with_moves(Moves::SIXTEEN).unwrap_or(surface);
            }
            if widths % 4 == 0 {
                let widths = field(1, false, &|drawn| 0.1 + f64::from(drawn % 80) / 10.0);
                surface = surface.with_widths(&widths[..shape.rows()]).unwrap();
            }
            if slope % 3 == 0 {
                let heights = field(2, false, &|drawn| {
                    if drawn % 97 == 0 { f64::NAN } else { f64::from(drawn % 5) / 7.0 }
                });
                let slopes = [-0.5, -0.1, 0.0, 0.3, 0.35, 0.4, 0.6, 1.0, 9.0, 30.0];
                let factors = [3.0, 0.0, 1.0, 2.5, 2.0, 2.0, 7.0, 0.5, 1.0, 4.0];
                let len = [4, 10][seed as usize % 2];
                let table = Slope::table(&slopes[..len], &factors[..len]).unwrap();
                surface = surface
                    .with_slope(heights, if slope % 2 == 0 { Slope::TOBLER } else { table })
                    .unwrap();
            }
            if wind % 3 == 0 {
                let towards =
                    field(3, wind % 2 == 0, &|drawn| f64::from(drawn % 48) * 15.0 - 360.0);
                let ratio = field(4, wind % 4 < 2, &|drawn| 1.0 + f64::from(drawn % 4));
                surface = surface.with_wind(towards, ratio).unwrap();
            }
        }
        if given % 3 == 0 {
            let moves = if given % 2 == 0 { 1 } else { surface.grid().moves().as_slice().len() };
            let value = |drawn| {
                [f64::NAN, f64::INFINITY, 0.0, 0.5, 2.0]
                    .get(drawn as usize % 20)
                    .map_or(1.0, |&value| value)
            };
            let lists = Vec::from_iter(
                (0..moves).map(|number| field(5 + number as u64, given % 5 == 0, &value)),
            );
            surface = surface.with_step_factors(&lists).unwrap();
        }
        surface
    })
}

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
                    change = [0.5 + change[0], change[1] * 3_f64.sqrt() / 2.0, 0.0];
                }
                change
                    .iter_mut()
                    .zip(surface.spacing().iter().rev())
                    .for_each(|(by, spacing)| *by *= spacing);
                if let Some(widths) = surface.widths() {
                    change[0] *=
                        (widths[edge.from.row] + widths[edge.to.row]) / 2.0 / surface.spacing()[1];
                }
                let length = change.into_iter().fold(0.0, f64::hypot);
                let mean = match surface.step() {
                    StepCost::Mean if step.is_long() => mean_along(surface, edge.from, *step),
                    StepCost::Mean => (cost(edge.from) + cost(edge.to)) / 2.0,
                    _ if step.is_long() && grid.moves().to_string() == "16" => {
                        entered_by_knight(surface, edge.from, *step)
                    }
                    _ => cost(edge.to),
                };
                surface
                    .factors()
                    .iter()
                    .map(|own| factor(surface, own, edge, change))
                    .product::<f64>()
                    * length
                    * mean
            },
        );
        if !price.is_finite() {
            continue;
        }
        let known = steps.entry((edge.from, edge.to)).or_insert(price);
        *known = price.min(*known);
    }
    steps
}

/// The manual's formulas. `change` is the step on the map: to the right, and down.
fn factor(
    surface: &Surface,
    factor: &Factor,
    edge: oracle::Edge,
    [right, down, _]: [f64; 3],
) -> f64 {
    let at = |field: &[f64], cell| field[surface.grid().shape().index(cell) % field.len()];
    match factor {
        Factor::Given(lists) => at(&lists[edge.number % lists.len()], edge.from),
        Factor::Slope { heights, slope: rule } => {
            let slope = (at(heights, edge.to) - at(heights, edge.from)) / right.hypot(down);
            let Some((slopes, factors)) = rule.points() else {
                let power = 3.5 * (slope + 0.05).abs();
                return if power < 700.0 { 0.6 * power.exp() } else { f64::INFINITY };
            };
            let part = slopes.windows(2).position(|pair| (pair[0]..=pair[1]).contains(&slope));
            part.map_or(f64::NAN, |i| {
                factors[i]
                    + (factors[i + 1] - factors[i]) * (slope - slopes[i])
                        / (slopes[i + 1] - slopes[i])
            })
        }
        Factor::Wind { towards, ratio, .. } => {
            let e = (1.0 - 1.0 / at(ratio, edge.from).powi(2)).sqrt();
            (1.0 - e * (right.atan2(-down) - at(towards, edge.from).to_radians()).cos()) / (1.0 - e)
        }
    }
}

fn entered_by_knight(surface: &Surface, from: Cell, step: Move) -> f64 {
    let shape = surface.grid().shape();
    let costs = [3, 5, 7].map(|eighths| {
        let along = |at: usize, by: i32, len: usize| {
            (at as i64 + (f64::from(by * eighths) / 8.0).round() as i64).rem_euclid(len as i64)
                as usize
        };
        surface.costs()[along(from.row, step.rows(), shape.rows()) * shape.cols()
            + along(from.col, step.cols(), shape.cols())]
    });
    costs.iter().sum::<f64>() / 3.0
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
    #![proptest_config(seeded(200))]

    #[test]
    fn every_query(surface in prop_oneof![1 => surfaces(), 2 => terrains()], from in picks(3), to in picks(2)) {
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
            prop_assert!(scratch.take_kernels() == [kernel] || !matches!(grid.moves().family(), Family::Four | Family::Eight(_) | Family::Sixteen | Family::Hex));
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

        let reversed = search.clone().reverse();
        prop_assert_eq!(&reversed.distances(&surface)?, flow.distances());
        let best = goals.iter().filter_map(|goal| back.get(goal).copied()).reduce(f64::min);
        let path = reversed.path(&surface, &goals)?;
        prop_assert!(is_close(path.and_then(|path| walked(path.cells(), *path.cells().last()?)), best));
        let against = steps.iter().map(|(ends, &cost)| ((ends.1, ends.0), cost)).collect();
        let (nearest, each) = (reversed.nearest(&surface)?, Vec::from_iter(sources.iter().map(|&source| dijkstra(&against, &[source]))));
        for cell in grid.shape().cells() {
            prop_assert!(is_close(nearest.source(cell).map(|number| each[number][&cell]), back.get(&cell).copied()));
        }

        let ends = Vec::from_iter(goals.iter().map(|&goal| (goal, 0.0)));
        let (corridor, there, onward) = (surface.corridor(&goals, &goals)?, dijkstra(&steps, &ends), dijkstra(&against, &ends));
        for cell in grid.shape().cells() {
            prop_assert!(is_close(corridor.get(cell), there.get(&cell).zip(onward.get(&cell)).map(|(a, b)| a + b)));
        }
    }

    #[test]
    fn the_race(surface in terrains(), exits in picks(3), starts in picks(4), seed: u64, margin in 0..3_u32) {
        let (grid, steps, margin) = (surface.grid(), steps(&surface), f64::from(margin));
        let shape = grid.shape();
        let arrival = Vec::from_iter((0..shape.cell_count()).map(|index| match noise(index, seed) % [3, 8, 400][seed as usize % 3] {
            0 => f64::NAN,
            1 => f64::INFINITY,
            _ => f64::from(noise(index, !seed) % 200) - 20.0,
        }));
        let deadline = |cell| f64::INFINITY.min(arrival[shape.index(cell)] - margin);
        let exits = open_cells(grid, &exits);
        let race = SurfaceRace::new(&arrival, &exits).margin(margin);

        // The definition, applied until nothing changes.
        let mut expected = vec![f64::NEG_INFINITY; shape.cell_count()];
        exits.iter().for_each(|&exit| expected[shape.index(exit)] = deadline(exit));
        while steps.iter().chain(steps.iter().rev()).fold(false, |has_risen, (&(from, to), cost)| {
            let (last, known) = (deadline(from).min(expected[shape.index(to)] - cost), &mut expected[shape.index(from)]);
            std::mem::replace(known, last.max(*known)) < last || has_risen
        }) {}
        let safety = race.safety(&surface)?;
        for (&ours, expected) in safety.iter().zip(expected) {
            prop_assert!(ours == expected || (ours - expected).abs() < 1e-11 * (200.0 + expected.abs()), "{ours} {expected}");
        }

        for start in open_cells(grid, &starts) {
            let last = safety[shape.index(start)];
            let leave = if last.is_finite() { last } else { 1000.0 };
            let escape = race.clone().leave(leave).escape(&surface, start)?;
            prop_assert_eq!(escape.is_some(), last > f64::NEG_INFINITY);
            let Some(path) = escape else { continue };
            let (mut time, slack) = (leave, 1e-9 * (200.0 + leave.abs() + path.distance().abs()));
            for pair in path.cells().windows(2) {
                time += steps[&(pair[0], pair[1])];
                prop_assert!(time <= deadline(pair[1]) + slack);
            }
            prop_assert!((time - path.distance()).abs() <= slack && path.cells()[0] == start);
            prop_assert!(exits.contains(path.cells().last().unwrap()));
            prop_assert!(!last.is_finite() || race.clone().leave(last.next_up()).escape(&surface, start)?.is_none());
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
        flat().with_widths([1.0, 1.0]).map(drop),
        flat().with_widths([f64::NAN]).map(drop),
        flat().with_widths([0.0]).map(drop),
        flat().with_step_factors(&[[1.0]; 3]).map(drop),
        flat().with_step_factors(&[[1.0; 3]]).map(drop),
        flat().with_step_factors(&[[1.0, -1.0]]).map(drop),
        flat().with_step_factors(&[[1.0]; 8]).unwrap().with_moves(Moves::FOUR).map(drop),
        flat().with_slope([0.0], Slope::TOBLER).map(drop),
        Slope::table(&[0.0, 0.0], &[1.0; 2]).map(drop),
        flat().with_wind([0.0], [0.5]).map(drop),
        flat().with_wind([f64::NAN], [2.0]).map(drop),
        flat().with_wind([0.0], [2.0]).unwrap().with_any_angle().map(drop),
        flat().with_any_angle().unwrap().with_wind([0.0], [2.0]).map(drop),
        SurfaceRace::new(&[0.0], (0, 0)).safety(&flat()).map(drop),
        SurfaceRace::new(&[0.0; 2], (0, 0)).margin(-1.0).safety(&flat()).map(drop),
    ];
    assert_snapshot!(errors.map(|error| error.unwrap_err().to_string()).join("\n"), @"
    a 1x2 grid needs 2 values, not 1
    a cost is over the limit of 1e200; make a wall infinite
    a spacing has one number for each axis
    a spacing is a positive number, from 1e-80 to 1e80
    cell 0,1 is a wall
    a start value is a finite number from 0
    a maximum is a number from 0
    widths need a 2-D surface, and one for each of its rows
    a spacing is a positive number, from 1e-80 to 1e80
    a spacing is a positive number, from 1e-80 to 1e80
    factors must have a list for each move, or one for all
    each list of factors must have one for each cell, or one for all
    factors must not be negative
    set a surface's moves before the factors for each move
    heights need a 2-D surface, and one for each of its cells
    the slopes of a slope table must be finite, and each above the one before
    a wind's ratio must be from 1 to 10,000
    towards must be a finite number of degrees
    any angle takes no slope, wind or step factors; use 16 moves
    any angle takes no slope, wind or step factors; use 16 moves
    arrival must have a time for each cell of the surface
    a margin is a finite number from 0
    ");
}
