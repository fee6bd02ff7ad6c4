//! Every feature against brute force, on small grids of any rules.

use std::collections::BTreeMap;

use gridwave_bfs::{Cell, CellSet, DistanceMap, Goals, Grid, Race, Safety, Search, Wrap, regions};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::cases::{open_cells, picks, reference, seeded, small_grid};
use crate::oracle::{self, Edge, leaving};

type Starts = Vec<(Cell, u32)>;

/// A grid, and up to three sources with start values.
fn scenes() -> impl Strategy<Value = (Grid, Starts)> {
    (small_grid(), picks(3), [0..6_u32, 0..3, 0..3])
        .prop_map(|(grid, picks, starts)| {
            (open_cells(&grid, &picks).into_iter().zip(starts).collect(), grid)
        })
        .prop_map(|(sources, grid)| (grid, sources))
}

fn races() -> impl Strategy<Value = (Grid, Starts)> {
    scenes().prop_map(|(grid, starts)| (grid.without_costs(), starts))
}

fn search(sources: &Starts) -> Search {
    sources.iter().fold(Search::default(), |search, &(cell, start)| search.source(cell, start))
}

fn table(map: &DistanceMap) -> BTreeMap<Cell, u64> {
    map.reached().map(|(cell, distance)| (cell, distance.into())).collect()
}

/// What a walk from a source comes to, start value included.
fn total(edges: &[Edge], sources: &Starts, cells: &[Cell]) -> Option<u64> {
    let start =
        sources.iter().filter(|source| source.0 == cells[0]).map(|source| source.1).min()?;
    Some(u64::from(start) + oracle::cost(edges, cells)?)
}

/// The least distance and then the fewest legs, for each cell and last move.
fn legs(edges: &[Edge], sources: &Starts) -> BTreeMap<(Cell, usize), (u64, u32)> {
    let offers =
        sources.iter().map(|&(cell, start)| ((cell, usize::MAX), (start.into(), 0))).collect();
    oracle::relax(offers, |(cell, last), (distance, legs)| {
        let step = |edge: &Edge| {
            ((edge.to, edge.number), (distance + edge.cost, legs + u32::from(edge.number != last)))
        };
        leaving(edges, cell).map(step).collect()
    })
}

fn has_no_edge(grid: &Grid) -> bool {
    matches!(grid.wrap(), Wrap::Both | Wrap::All)
}

fn exits_or_edge(grid: &Grid, race: Race, exits: &[Index]) -> (Race, Vec<Cell>) {
    if exits.len() > 1 || has_no_edge(grid) {
        return (race.exits(open_cells(grid, exits)), open_cells(grid, exits));
    }
    (race, grid.open_cells().filter(|&cell| oracle::landings(grid, cell).contains(&None)).collect())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn distances_fills_and_levels((grid, sources) in scenes(), blocked in picks(3), max in prop::option::of(0..12_u32)) {
        let (blocked, mut edited) = (open_cells(&grid, &blocked[1..]), grid.clone());
        for &cell in &blocked {
            edited.set_open(cell, sources.iter().any(|source| source.0 == cell))?;
        }
        let mut expected = oracle::distances(&oracle::edges(&edited), &sources);
        let max = max.map(|cells| cells * grid.unit());
        expected.retain(|_, distance| max.is_none_or(|max| *distance <= max.into()));

        let search = search(&sources).blocked(blocked).max(max.unwrap_or(u32::MAX));
        let mut map = search.distances(&grid)?;
        prop_assert_eq!(&table(&map), &expected);
        search.distances_into(&grid, &mut reference(), &mut map)?;
        prop_assert_eq!(&table(&map), &expected);
        prop_assert!(search.fill(&grid)?.iter().eq(expected.keys().copied()));
        let levels: Vec<_> = search.levels(&grid)?.collect();
        prop_assert!(levels.is_sorted_by(|a, b| a.0 < b.0));
        let mut listed: Vec<_> = levels.iter().flat_map(|(at, cells)| cells.iter().map(|&cell| (cell, u64::from(*at)))).collect();
        listed.sort();
        prop_assert_eq!(listed, Vec::from_iter(expected));
    }

    #[test]
    fn nearest_sources((grid, sources) in scenes()) {
        let (edges, nearest) = (oracle::edges(&grid), search(&sources).nearest(&grid)?);
        let each: Vec<_> = sources.iter().map(|&source| oracle::distances(&edges, &[source])).collect();
        for cell in grid.shape().cells() {
            let best = each.iter().zip(0..).filter_map(|(map, number)| Some((map.get(&cell)?, number))).min();
            prop_assert_eq!(nearest.source(cell), best.map(|best| best.1));
        }
    }

    #[test]
    fn regions_are_what_a_cell_reaches(grid in small_grid()) {
        let (edges, found) = (oracle::edges(&grid), regions(&grid));
        prop_assert_eq!(found.is_ok(), oracle::is_two_way(&grid));
        let (mut labels, mut areas) = (BTreeMap::new(), Vec::new());
        for cell in grid.open_cells().filter(|_| found.is_ok()) {
            if !labels.contains_key(&cell) {
                let reached = oracle::distances(&edges, &[(cell, 0)]);
                areas.push(reached.len());
                labels.extend(reached.into_keys().map(|cell| (cell, areas.len() as u32)));
            }
            prop_assert_eq!(found.as_ref().unwrap().label(cell), Some(labels[&cell]));
        }
        prop_assert!(found.iter().all(|found| found.areas() == areas));
    }

    #[test]
    fn paths_are_shortest((grid, sources) in scenes(), goals in picks(2)) {
        let (edges, search, goals) = (oracle::edges(&grid), search(&sources), open_cells(&grid, &goals));
        let (expected, map) = (oracle::distances(&edges, &sources), search.distances(&grid)?);
        let path = search.path(&grid, &goals)?;
        let matching = search.path(&grid, Goals::matching(|cell| goals.contains(&cell)))?;
        prop_assert_eq!(matching.and_then(|path| total(&edges, &sources, path.cells())), path.as_ref().map(|path| path.distance().into()));
        prop_assert_eq!(path.is_some(), goals.iter().any(|goal| expected.contains_key(goal)));
        if let Some(path) = path {
            prop_assert!(goals.contains(path.cells().last().unwrap()));
            prop_assert_eq!(Some(path.distance().into()), goals.iter().filter_map(|goal| expected.get(goal).copied()).min());
            prop_assert_eq!(total(&edges, &sources, path.cells()), Some(path.distance().into()));
        }
        for cell in grid.shape().cells() {
            let traced = search.trace(&grid, &map, cell)?;
            prop_assert_eq!(traced.and_then(|path| total(&edges, &sources, path.cells())), expected.get(&cell).copied());
        }
    }

    #[test]
    fn straight_paths_have_the_fewest_turns((grid, sources) in scenes(), goals in picks(2)) {
        let (edges, goals) = (oracle::edges(&grid), open_cells(&grid, &goals));
        let best = legs(&edges, &sources).into_iter().filter(|(key, _)| goals.contains(&key.0)).map(|(_, value)| value).min();
        let found = search(&sources).path(&grid, Goals::new(&goals).straight())?.map(|path| {
            // Two moves may join the same cells, so the path's own legs are a search too.
            let cells = path.cells();
            let own = |(i, pair): (usize, &[Cell])| {
                let between = leaving(&edges, pair[0]).filter(|edge| edge.to == pair[1]);
                between.map(|&edge| Edge { from: Cell::new(0, i), to: Cell::new(0, i + 1), ..edge }).collect::<Vec<_>>()
            };
            let chain: Vec<Edge> = cells.windows(2).enumerate().flat_map(own).collect();
            let start = sources.iter().filter(|source| source.0 == cells[0]).map(|source| source.1).min().unwrap();
            let ends = legs(&chain, &vec![(Cell::new(0, 0), start)]).into_iter();
            ends.filter(|(key, _)| key.0.col + 1 == cells.len()).map(|(_, value)| value).min().unwrap()
        });
        prop_assert_eq!(found, best);
    }

    #[test]
    fn closest_cells((grid, sources) in scenes(), goal: Index) {
        let goal = *goal.get(&Vec::from_iter(grid.shape().cells()));
        let empty = Grid::open(grid.shape())?.with_moves(grid.moves().clone().with_costs(|_| 1))?.with_wrap(grid.wrap())?;
        let gaps = oracle::distances(&oracle::reversed(&oracle::edges(&empty)), &[(goal, 0)]);
        let rank = |cell, walk| (gaps.get(&cell).copied().unwrap_or(u64::MAX), walk);
        let walks = oracle::distances(&oracle::edges(&grid), &sources);
        let path = search(&sources).path(&grid, Goals::new(goal).or_closest())?;
        let found = path.map(|path| rank(*path.cells().last().unwrap(), path.distance().into()));
        prop_assert_eq!(found, walks.into_iter().map(|(cell, walk)| rank(cell, walk)).min());
    }

    #[test]
    fn flows_lead_to_sources_and_away((grid, sources) in scenes(), units in picks(4)) {
        let (units, threats) = (open_cells(&grid, &units[1..]), Vec::from_iter(sources.iter().map(|source| source.0)));
        let search = search(&sources).blocked(&units);
        let threat = oracle::distances(&oracle::edges(&grid), &sources);
        let farthest = threat.values().copied().max().unwrap_or(0);
        let refuges = threat.iter().map(|(&cell, near)| (cell, ((farthest - near) * 6 / 5) as u32)).collect();
        let chase = (search.flow(&grid)?, &sources, Vec::from_iter(units.iter().copied().filter(|unit| !threats.contains(unit))));
        for (flow, ends, closed) in [chase, (search.flee(&grid)?, &refuges, [units, threats].concat())] {
            for start in grid.open_cells().filter(|cell| closed.contains(cell)).map(Some).chain([None]) {
                // For whoever stands on a closed cell, the others are walls, and there is no way back.
                let mut floor = grid.clone();
                closed.iter().try_for_each(|&cell| floor.set_open(cell, false))?;
                let mut edges = oracle::edges(&floor);
                if let Some(start) = start {
                    floor.set_open(start, true)?;
                    edges.extend(oracle::edges(&floor).into_iter().filter(|edge| edge.from == start && edge.to != start));
                }
                let (back, ends) = (oracle::reversed(&edges), Vec::from_iter(ends.iter().copied().filter(|end| floor.is_open(end.0))));
                let expected = oracle::distances(&back, &ends);
                for cell in floor.open_cells().filter(|&cell| start.is_none_or(|start| cell == start)) {
                    let mut walk: Vec<_> = flow.walk(cell).take(1000).collect();
                    walk.reverse();
                    prop_assert_eq!(flow.distances().get(cell).map(u64::from), expected.get(&cell).copied());
                    prop_assert_eq!(walk.first().and_then(|_| total(&back, &ends, &walk)), expected.get(&cell).copied());
                }
            }
        }
    }

    #[test]
    fn states((grid, sources) in scenes(), count in 1..5_usize, goal in picks(1), is_budget: bool) {
        let rule = |state: usize, from: Cell, to: Cell| match (is_budget, (to.row * 5 + to.col * 3 + from.col) % 4) {
            (true, kind) => Some(state + usize::from(kind == 0)).filter(|&spent| spent < count),
            (false, 0) => (state % 2 == 1).then_some(state),
            (false, kind) => Some((state + kind - 1) % count),
        };
        let edges = oracle::edges(&grid);
        let offers = sources.iter().map(|&(cell, start)| ((cell, 0), u64::from(start))).collect();
        let expected = oracle::relax(offers, |(cell, state), distance| {
            let is_shut = |side| {
                let entering = Vec::from_iter(edges.iter().filter(|edge| edge.to == side));
                !entering.is_empty() && entering.iter().all(|edge| rule(state, edge.from, side).is_none())
            };
            let clear = leaving(&edges, cell).filter(|edge| grid.moves().as_slice().get(edge.number).is_none_or(|&step| grid.clears_corner(cell, step, &is_shut)));
            clear.filter_map(|edge| Some(((edge.to, rule(state, cell, edge.to)?), distance + edge.cost))).collect()
        });
        let least = |cell| expected.iter().filter(|(key, _)| key.0 == cell).map(|(_, distance)| *distance).min();

        let mut search = search(&sources).with_states(count, rule);
        if is_budget {
            search = search.lower_is_better();
        }
        let map = search.distances(&grid)?;
        prop_assert!(grid.shape().cells().all(|cell| map.get(cell).map(u64::from) == least(cell)));
        for goal in open_cells(&grid, &goal) {
            prop_assert_eq!(search.distance(&grid, |cell, _| cell == goal)?, map.get(goal));
            let found = search.path(&grid, |cell, _| cell == goal)?;
            prop_assert_eq!(found.as_ref().and_then(|found| total(&edges, &sources, found.path().cells())), least(goal));
            for (cells, states) in found.iter().flat_map(|found| found.path().cells().windows(2).zip(found.states().windows(2))) {
                prop_assert_eq!(rule(states[0], cells[0], cells[1]), Some(states[1]));
            }
        }
    }

    #[test]
    fn escapes_and_safety(
        (grid, walkers) in races(),
        (hazards, ignitions, exits) in (picks(3), [0..5_u32, 0..5], picks(2)),
        (steps, ticks, period, seed) in (1..3_u32, 1..4_u32, 0..4_u32, any::<u64>()),
    ) {
        let mut own = grid.clone();
        if seed % 2 == 0 {
            own = gridwave_grid::generate::random(grid.shape(), 20, seed)?;
        }
        let hazards: Starts = open_cells(&own, &hazards[1..]).into_iter().zip(ignitions).collect();
        let spreads: Vec<_> = hazards.iter().map(|&(cell, tick)| (oracle::distances(&oracle::edges(&own), &[(cell, 0)]), tick)).collect();
        let burns = |cell, tick: u32| spreads.iter().any(|(far, lit)| {
            tick >= *lit && far.get(&cell).is_some_and(|&far| far as u32 * ticks <= (tick - lit) * steps)
        });
        let blocks = |cell: Cell, tick: u32| period > 0 && (cell.row + 2 * cell.col + (tick % period) as usize).is_multiple_of(5);

        let race = walkers.iter().fold(Race::default(), |race, &(cell, tick)| race.walker(cell, tick));
        let race = hazards.iter().fold(race, |race, &(cell, tick)| race.hazard(cell, tick));
        let (mut race, ways_out) = exits_or_edge(&grid, race.hazard_pace(steps, ticks).hazard_grid(own), &exits);
        let is_edge = exits.len() == 1 && !has_no_edge(&grid);
        if period > 0 {
            let phase = |tick| {
                let mut cells = CellSet::new(&grid);
                grid.shape().cells().filter(|&cell| blocks(cell, tick)).for_each(|cell| _ = cells.insert(cell));
                cells
            };
            race = race.obstacles(Vec::from_iter((0..period).map(phase)));
        }
        let (edges, is_safe) = (oracle::edges(&grid), |cell, tick| !burns(cell, tick) && !blocks(cell, tick));
        let play = |starts: &[_], last| oracle::play(&edges, starts, is_safe, |cell| ways_out.contains(&cell), last);

        let escape = race.escape(&grid)?;
        prop_assert_eq!(escape.as_ref().map(|escape| escape.ticks() - u32::from(is_edge)), play(&walkers, 200));
        if let Some(escape) = escape {
            let (cells, start) = (escape.cells(), escape.ticks() + u32::from(!is_edge) - escape.cells().len() as u32);
            prop_assert!(walkers.contains(&(cells[0], start)) && ways_out.contains(cells.last().unwrap()));
            prop_assert!((start..).zip(cells).all(|(tick, &cell)| is_safe(cell, tick)));
            prop_assert!(cells.windows(2).all(|pair| pair[0] == pair[1] || oracle::cost(&edges, pair).is_some()));
        }
        prop_assert_eq!(race.safety(&grid).is_ok(), period == 0);
        for safety in race.safety(&grid).into_iter().filter(|_| seed % 3 == 0) {
            for cell in grid.open_cells() {
                let gets_out = |tick| play(&[(cell, tick)], tick + 64).is_some();
                match safety.get(cell) {
                    None => prop_assert!(!gets_out(0)),
                    Some(Safety::ALWAYS) => prop_assert!(gets_out(200)),
                    Some(tick) => prop_assert!(gets_out(tick) && !gets_out(tick + 1)),
                }
            }
        }
    }

    #[test]
    fn clearance_and_agents(grid in small_grid(), tenths in 0..45_u32, side in 1..5_usize) {
        let (shape, is_hex, radius) = (grid.shape(), grid.moves().to_string() == "hex", f64::from(tenths) / 10.0);
        let joined = [Wrap::Vertical, Wrap::Horizontal].map(|wrap| grid.wrap() == wrap || has_no_edge(&grid));
        let x = |cell: Cell| cell.col as f64 + if is_hex { (cell.row % 2) as f64 / 2.0 } else { 0.0 };
        let y = |cell: Cell| cell.row as f64 * if is_hex { 0.75_f64.sqrt() } else { 1.0 };
        let lens = [shape.layers() as f64, y(Cell::new(shape.rows(), 0)), shape.cols() as f64];
        let wraps = [grid.wrap() == Wrap::All, joined[0], joined[1]];
        // Each wall is a point, and each thin wall a box or a segment: a centre and its half sides.
        let centre = |cell: Cell| [cell.layer as f64, y(cell), x(cell)];
        let mut walls = Vec::from_iter(shape.cells().filter(|&cell| !grid.is_open(cell)).map(|cell| (centre(cell), vec![])));
        for cell in shape.cells() {
            for (to, step) in oracle::landings(&grid, cell).into_iter().zip(grid.moves().as_slice()) {
                let mut by = [step.layers(), step.rows(), step.cols()].map(f64::from);
                let mut sides = Vec::from_iter((0..3).filter(|&axis| by[axis] == 0.0).map(|axis| [0, 1, 2].map(|other| if other == axis { 0.5 } else { 0.0 })));
                if is_hex {
                    by = [0.0, by[1] * 0.75_f64.sqrt(), by[2] + by[1].abs() / 2.0];
                    sides = vec![[0.0, by[2], -by[1]].map(|part| part / 12_f64.sqrt())];
                }
                if to.is_some_and(|to| grid.has_thin_wall(cell, to)) && (is_hex || by.iter().map(|part| part.abs()).sum::<f64>() == 1.0) {
                    walls.push(([0, 1, 2].map(|axis| centre(cell)[axis] + by[axis] / 2.0), sides));
                }
            }
        }
        let square = |cell: Cell, (middle, sides): &([f64; 3], Vec<[f64; 3]>), image: i32| {
            let turns = [image / 9, image / 3 % 3, image % 3];
            let mut gap = [0, 1, 2].map(|axis| centre(cell)[axis] - middle[axis] + if wraps[axis] { f64::from(turns[axis] - 1) * lens[axis] } else { 0.0 });
            let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
            for &side in sides {
                let along = (dot(gap, side) / dot(side, side)).clamp(-1.0, 1.0);
                gap = [0, 1, 2].map(|axis| gap[axis] - along * side[axis]);
            }
            dot(gap, gap)
        };
        let (cleared, gaps) = (grid.clone().with_clearance(radius)?, grid.wall_distance()?);
        for (cell, gap) in shape.cells().zip(gaps) {
            let least = walls.iter().flat_map(|wall| (0..27).map(move |image| square(cell, wall, image))).fold(f64::INFINITY, f64::min);
            prop_assert!(gap == least.sqrt() || (gap - least.sqrt()).abs() < 1e-9, "{cell}: {gap} for {}", least.sqrt());
            prop_assert_eq!(cleared.is_open(cell), least > radius * radius + 1e-9, "{}", cell);
        }
        let wide = grid.clone().with_agent(side);
        prop_assert_eq!(wide.is_ok(), !is_hex && !grid.features().has_step_masks || side == 1);
        let body = gridwave_bfs::Shape::new_3d(if shape.is_3d() { side } else { 1 }, side, side);
        let fold = |at: usize, len: usize, wraps| if wraps { at % len } else { at };
        for (wide, cell) in wide.iter().flat_map(|wide| shape.cells().map(move |cell| (wide, cell))) {
            let part = |by: Cell| (fold(cell.layer + by.layer, shape.layers(), grid.wrap() == Wrap::All), fold(cell.row + by.row, shape.rows(), joined[0]), fold(cell.col + by.col, shape.cols(), joined[1]));
            prop_assert_eq!(wide.is_open(cell), body.cells().all(|by| grid.is_open(part(by))));
        }
    }
}
