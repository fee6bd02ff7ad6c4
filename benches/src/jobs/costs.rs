//! Terrain costs and octile moves.

use anyhow::{Context, Result, ensure};
use gridwave_benches::costs::Costs;
use gridwave_benches::maps::Map;
use gridwave_bfs::{
    Cell, DistanceMap, Grid, Path, Search, StepCost, Surface, SurfaceMap, SurfaceSearch, UNREACHED,
};

use super::QUERIES;
use crate::baselines::a_star::AStar;
use crate::baselines::buckets::Buckets;
use crate::baselines::heap::Heap;
use crate::baselines::tuned::FORMS;
use crate::bench::{A_STAR, BUCKETS, Contest, HEAP, OURS};

/// The pairs of cells in one run. The times of single paths vary widely.
const PAIRS: usize = 24;

/// A whole distance map, with costs from 1 to 9.
pub(super) fn distances(contest: &mut Contest, map: &Map, costs: Costs) -> Result<usize> {
    let grid = &map.with_costs(costs)?.grid;
    let sources = map.picks(QUERIES, 1).concat();
    let mut buckets = Buckets::new(grid);
    time_ours(contest, grid, &sources, |source, found| {
        FORMS.iter().all(|&form| buckets.distances(form, source).values() == found)
    })?;
    for form in FORMS {
        contest
            .time(BUCKETS, &sources, |&source| std::ptr::from_ref(buckets.distances(form, source)));
    }
    Ok(QUERIES * map.region.len())
}

/// A whole distance map, with costs up to a million, or as high as a long map's distances allow.
pub(super) fn wide(contest: &mut Contest, map: &Map) -> Result<usize> {
    let sources = map.picks(QUERIES, 1).concat();
    let mut dearest = 1_000_000;
    for &source in &sources {
        let steps = Search::new(source).distances(&map.grid)?.max().unwrap_or(0);
        dearest = dearest.min(u32::MAX / (steps + 2));
    }
    contest.note(format!("costs up to {dearest}"));
    let grid = &map.with_costs(Costs::Noise(dearest))?.grid;
    let mut heap = Heap::new(grid);
    time_ours(contest, grid, &sources, |source, found| heap.distances(source).values() == found)?;
    contest.time(HEAP, &sources, |&source| std::ptr::from_ref(heap.distances(source)));
    Ok(QUERIES * map.region.len())
}

/// A whole map of real distances. The buckets solve it in whole numbers, with a rounded diagonal.
pub(super) fn surface(contest: &mut Contest, map: &Map) -> Result<usize> {
    let grid = &map.octile()?.with_costs(Costs::Patches)?.grid;
    let costs = grid.shape().cells().map(|cell| grid.cost(cell).map_or(f64::NAN, f64::from));
    let surface = Surface::on(grid.clone(), costs.collect::<Vec<_>>())?.with_step(StepCost::Enter);
    let sources = map.picks(QUERIES, 1).concat();
    let mut buckets = Buckets::new(grid);
    let unit = f64::from(grid.moves().unit());
    for &source in &sources {
        let whole = buckets.distances(FORMS[0], source).values();
        let is_close = |(&real, whole): (&f64, u32)| match whole {
            UNREACHED => real.is_infinite(),
            _ => (real * unit - f64::from(whole)).abs() <= 1e-6 * f64::from(whole),
        };
        let real = surface.distances(source)?;
        ensure!(real.as_slice().iter().zip(whole).all(is_close), "distances from {source} differ");
    }
    let mut scratch = contest.scratch();
    let mut found = SurfaceMap::default();
    contest.time(OURS, &sources, |&source| {
        SurfaceSearch::new(source).distances_into(&surface, &mut scratch, &mut found)
    });
    for form in FORMS {
        contest
            .time(BUCKETS, &sources, |&source| std::ptr::from_ref(buckets.distances(form, source)));
    }
    Ok(QUERIES * map.region.len())
}

fn time_ours(
    contest: &mut Contest,
    grid: &Grid,
    sources: &[Cell],
    mut is_right: impl FnMut(Cell, &[u32]) -> bool,
) -> Result<()> {
    let mut scratch = contest.scratch();
    let mut found = DistanceMap::new();
    for &source in sources {
        Search::new(source).distances_into(grid, &mut scratch, &mut found)?;
        ensure!(is_right(source, found.as_slice()), "the distances from {source} differ");
    }
    contest.time(OURS, sources, |&source| {
        Search::new(source).distances_into(grid, &mut scratch, &mut found)
    });
    Ok(())
}

/// One octile path between random cells. The cells counted are those that A* visits.
pub(super) fn path(contest: &mut Contest, map: &Map) -> Result<usize> {
    let grid = &map.grid;
    let pairs = map.picks(PAIRS, 2);
    let mut scratch = contest.scratch();
    let mut ours = |ends: &Vec<Cell>| Search::new(ends[0]).path_with(grid, ends[1], &mut scratch);
    let mut a_star = AStar::new(grid);
    let mut visits = 0;
    for ends in &pairs {
        let path = ours(ends)?.with_context(|| format!("no path joins {ends:?}"))?;
        let shortest = a_star.distance(ends[0], ends[1]);
        let cells = path.cells();
        ensure!([cells[0], cells[cells.len() - 1]] == ends[..]);
        ensure!(shortest == Some(path.distance()), "the distances between {ends:?} differ");
        ensure!(shortest == cost_of(&path, grid), "the path between {ends:?} is not a shortest");
        visits += a_star.visits();
    }
    contest.time(OURS, &pairs, ours);
    contest.time(A_STAR, &pairs, |ends| a_star.distance(ends[0], ends[1]));
    Ok(visits)
}

/// What the steps of a path add up to, or `None` if one of them is not legal.
fn cost_of(path: &Path, grid: &Grid) -> Option<u32> {
    let cost = |pair: &[Cell]| {
        let to = grid.neighbours(pair[0]).find(|&near| near == pair[1])?;
        let offset = (to.row as i32 - pair[0].row as i32, to.col as i32 - pair[0].col as i32);
        let step =
            grid.moves().as_slice().iter().find(|step| (step.rows(), step.cols()) == offset)?;
        Some(step.cost() * grid.cost(to)?)
    };
    path.cells().windows(2).map(cost).sum()
}
