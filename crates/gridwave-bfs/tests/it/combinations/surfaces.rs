//! What may be asked of a surface. Each answer is checked against the surface's distances.

use gridwave_bfs::{Cell, Flow, Kernel, Nearest, Scratch, SurfaceMap, SurfaceRace, SurfaceSearch};

use super::options::Case;
use super::queries::{Answer, Query, search};

const fn query(name: &'static str, answer: fn(&Case, &mut Scratch) -> Answer) -> Query {
    Query { reference: Kernel::BucketQueue, ..search(name, answer) }
}

pub(super) const QUERIES: &[Query] = &[
    query("Distances", distances),
    query("Path", path),
    query("Flow", flow),
    query("Nearest", nearest),
    query("Matrix", matrix),
    query("Corridor", corridor),
    query("Trace", trace),
    query("Smooth", smooth),
    query("Race", race),
];

fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.abs().min(b.abs())
}

fn least(map: &SurfaceMap, cells: &[Cell]) -> f64 {
    cells.iter().map(|&cell| map[cell]).fold(f64::INFINITY, f64::min)
}

pub(super) fn distances(case: &Case, scratch: &mut Scratch) -> Answer {
    let mut map = SurfaceMap::default();
    case.surface_search().distances_into(&case.surface()?, scratch, &mut map)?;
    Ok(bytemuck::cast_slice(map.as_slice()).to_vec())
}

fn path(case: &Case, scratch: &mut Scratch) -> Answer {
    let (surface, search) = (case.surface()?, case.surface_search());
    let expected = least(&search.distances(&surface)?, &case.goals);
    let Some(path) = search.path_with(&surface, case.goals, scratch)? else {
        assert_eq!(expected, f64::INFINITY);
        return Ok(Vec::new());
    };
    let [first, last] = [path[0], path[path.len() - 1]];
    let (source, goal) = if case.is_reversed { (last, first) } else { (first, last) };
    let starts = case.sources.iter().filter(|(cell, _)| *cell == source);
    let start = case.grid.to_cells(starts.map(|&(_, start)| start).min().unwrap());
    let walked = start + surface.path_cost(path.cells())?;
    assert!(case.goals.contains(&goal) && is_close(path.distance(), expected));
    assert!(surface.is_any_angle() || is_close(walked, expected));
    Ok(Vec::new())
}

fn flow(case: &Case, scratch: &mut Scratch) -> Answer {
    let (surface, search, mut flow) = (case.surface()?, case.surface_search(), Flow::default());
    search.flow_into(&surface, scratch, &mut flow)?;
    assert!(*flow.distances() == search.reverse().distances(&surface)?);
    for cell in surface.grid().open_cells().step_by(5) {
        let walk = Vec::from_iter(flow.walk(cell));
        assert_eq!(walk.is_empty(), flow.distances().get(cell).is_none());
        let Some(&end) = walk.last() else { continue };
        let walked = surface.path_cost(&walk)? + flow.distances()[end];
        assert!(case.sources.iter().any(|&(source, _)| source == end));
        assert!(surface.is_any_angle() || is_close(walked, flow.distances()[cell]));
    }
    Ok(flow.next_indices().to_vec())
}

fn nearest(case: &Case, scratch: &mut Scratch) -> Answer {
    let (surface, search, mut nearest) =
        (case.surface()?, case.surface_search(), Nearest::default());
    search.nearest_into(&surface, scratch, &mut nearest)?;
    let map = search.distances(&surface)?;
    assert!(*nearest.distances() == map);
    assert!(
        map.shape().cells().all(|cell| nearest.source(cell).is_some() == map.get(cell).is_some())
    );
    Ok(nearest.sources().to_vec())
}

fn matrix(case: &Case, _: &mut Scratch) -> Answer {
    let surface = case.surface()?;
    let matrix = case.surface_search().matrix(&surface, case.goals)?;
    for (row, source) in matrix.as_slice().chunks(2).zip(case.sources) {
        let alone = Case { sources: [source; 2], ..case.clone() };
        let map = alone.surface_search().distances(&surface)?;
        assert!(row.iter().zip(case.goals).all(|(&entry, goal)| is_close(entry, map[goal])));
    }
    Ok(Vec::new())
}

fn corridor(case: &Case, _: &mut Scratch) -> Answer {
    let (surface, [from, to]) = (case.surface()?, case.goals);
    let (corridor, best) = (surface.corridor(from, to)?, surface.distances(from)?[to]);
    assert!(is_close(corridor[to], best));
    // At any angle, the ways there and back are two estimates.
    let least = if surface.is_any_angle() { 0.8 } else { 1.0 - 1e-9 } * best;
    assert!(corridor.as_slice().iter().all(|&sum| sum >= least));
    assert!(surface.is_any_angle() || is_close(corridor[from], best));
    Ok(Vec::new())
}

fn trace(case: &Case, _: &mut Scratch) -> Answer {
    let (surface, [from, to]) = (case.surface()?, case.goals);
    let line = surface.trace(from, to)?;
    assert_eq!(line.is_some(), surface.distances(from)?.get(to).is_some());
    let Some(line) = line else { return Ok(Vec::new()) };
    let cells = Vec::from_iter(line.iter().map(|point| point.map(|at| at.round() as usize)));
    assert_eq!([cells[0], cells[cells.len() - 1]], [from, to].map(|cell| [cell.row, cell.col]));
    assert!(cells.iter().all(|&[row, col]| surface.grid().is_open((row, col))));
    Ok(Vec::new())
}

fn smooth(case: &Case, _: &mut Scratch) -> Answer {
    let (surface, [from, to]) = (case.surface()?, case.goals);
    let path = surface.path(from, to)?.map_or(vec![from], Vec::from);
    let waypoints = surface.smooth(&path)?;
    let mut rest = path.iter();
    assert!(waypoints.iter().all(|waypoint| rest.any(|cell| cell == waypoint)));
    assert!(waypoints[0] == from && rest.next().is_none());
    Ok(Vec::new())
}

/// One gets out by leaving at the last safe time, and no later.
fn race(case: &Case, _: &mut Scratch) -> Answer {
    let surface = case.surface()?;
    let fire = SurfaceSearch::new(case.hazard).distances(&surface)?;
    let arrival = Vec::from_iter(fire.as_slice().iter().map(|time| 1.5 * time));
    let race = SurfaceRace::new(&arrival, case.goals).margin(0.5);
    let safety = race.safety(&surface)?;
    for (start, _) in case.sources {
        let last = safety[case.grid.shape().index(start)];
        let gets_out = |leave| race.clone().leave(leave).escape(&surface, start).unwrap().is_some();
        match last.is_finite() {
            true => assert!(gets_out(last) && !gets_out(last.next_up())),
            false => assert_eq!(gets_out(0.0), last > 0.0),
        }
    }
    Ok(Vec::new())
}
