//! What may be asked. An answer is the numbers on which all kernels must agree.

use gridwave_bfs::{
    CellSet, DistanceMap, Error, Flow, Goals, Grid, Kernel, Layered, LiveMap, Nearest, Race,
    Regions, Rules, Scratch, Search, Table, UNREACHED,
};

use super::options::Case;
use super::surfaces;
use crate::cases::reference;

pub(super) type Answer = Result<Vec<u32>, Error>;

pub(super) struct Query {
    pub(super) name: &'static str,
    /// Whether it has a search's options.
    pub(super) takes_search: bool,
    /// The simplest kernel that can answer it.
    pub(super) reference: Kernel,
    pub(super) answer: fn(&Case, &mut Scratch) -> Answer,
}

pub(super) const fn search(name: &'static str, answer: fn(&Case, &mut Scratch) -> Answer) -> Query {
    Query { name, takes_search: true, reference: Kernel::Reference, answer }
}

const fn other(name: &'static str, answer: fn(&Case, &mut Scratch) -> Answer) -> Query {
    Query { takes_search: false, ..search(name, answer) }
}

pub(super) const QUERIES: &[Query] = &[
    search("Distances", distances),
    search("Path", path),
    search("Fill", fill),
    search("Flow", flow),
    search("Flee", flee),
    search("Nearest", nearest),
    search("Matrix", matrix),
    search("Within", within),
    Query { reference: Kernel::StateQueue, ..search("States", states) },
    other("Regions", regions),
    other("Escape", escape),
    other("Safety", safety),
    Query { reference: Kernel::StateQueue, ..other("Obstacles", obstacles) },
    Query { reference: Kernel::BucketQueue, ..other("Surface", surfaces::distances) },
    other("Table", table),
    other("Live map", live),
    other("Way out", way_out),
    other("View", view),
];

fn distances(case: &Case, scratch: &mut Scratch) -> Answer {
    let mut map = DistanceMap::new();
    case.search().distances_into(&case.grid, scratch, &mut map)?;
    Ok(map.as_slice().to_vec())
}

/// Any shortest path will do, so each is walked instead of compared.
fn path(case: &Case, scratch: &mut Scratch) -> Answer {
    let Some(path) = case.search().path_with(&case.grid, case.goals, scratch)? else {
        return Ok(Vec::new());
    };
    let cells = path.cells();
    let starts = case.sources.iter().filter(|(cell, _)| *cell == cells[0]);
    let start = starts.map(|&(_, start)| start).min().unwrap();
    assert_eq!(start + case.grid.path_cost(cells).unwrap(), path.distance());
    assert!(case.goals.contains(cells.last().unwrap()));
    let own = Vec::from_iter(case.sources.iter().flat_map(|&(cell, _)| case.grid.cells_at(cell)));
    let mut trodden = cells.iter().flat_map(|&cell| case.grid.cells_at(cell));
    assert!(trodden.all(|cell| !case.blocked.contains(&cell) || own.contains(&cell)));
    Ok(vec![path.distance()])
}

fn fill(case: &Case, scratch: &mut Scratch) -> Answer {
    let mut cells = CellSet::empty(&case.grid)?;
    case.search().fill_into(&case.grid, scratch, &mut cells)?;
    Ok(case.grid.shape().cells().map(|cell| cells.contains(cell).into()).collect())
}

fn flow(case: &Case, scratch: &mut Scratch) -> Answer {
    let mut flow = Flow::default();
    case.search().flow_into(&case.grid, scratch, &mut flow)?;
    Ok([flow.distances().as_slice(), flow.next_indices()].concat())
}

fn flee(case: &Case, scratch: &mut Scratch) -> Answer {
    let mut flow = Flow::default();
    case.search().flee_into(&case.grid, scratch, &mut flow)?;
    Ok([flow.distances().as_slice(), flow.next_indices()].concat())
}

fn nearest(case: &Case, scratch: &mut Scratch) -> Answer {
    let mut nearest = Nearest::default();
    case.search().nearest_into(&case.grid, scratch, &mut nearest)?;
    Ok([nearest.distances().as_slice(), nearest.sources()].concat())
}

fn matrix(case: &Case, scratch: &mut Scratch) -> Answer {
    let matrix = case.search().matrix_with(&case.grid, case.goals, scratch)?;
    assert_eq!(matrix, case.search().matrix(&case.grid, case.goals)?);
    Ok(matrix.into_vec())
}

/// A path and a flow that end within two moves of a wall.
fn within(case: &Case, scratch: &mut Scratch) -> Answer {
    let (grid, wall) = (&case.grid, case.walls()[20]);
    let moves = grid.moves().clone().with_costs(|_| 1);
    let empty = Grid::open(grid.shape())?.with_moves(moves)?.with_wrap(grid.wrap())?;
    let near = Search::new(wall).max(2).fill(&empty)?;
    let is_near = |place| grid.cells_at(place).any(|cell| near.contains(cell));

    let map = case.search().distances(grid)?;
    let least =
        map.reached().filter(|&(cell, _)| is_near(cell)).map(|(_, distance)| distance).min();
    let path = case.search().path_with(grid, Goals::new(wall).within(2), scratch)?;
    assert_eq!(path.as_ref().map(|path| path.distance()), least);
    assert!(path.is_none_or(|path| is_near(*path.last().unwrap())));

    let (search, mut flow) = (Search::new(wall).blocked(&case.blocked), Flow::default());
    let search = case.max.into_iter().fold(search, Search::max);
    search.flow_within_into(grid, 2, scratch, &mut flow)?;
    assert!(grid.open_cells().all(|cell| flow.walk(cell).last().is_none_or(is_near)));
    assert!(grid.open_cells().all(|cell| !is_near(cell) || flow.distances().get(cell) == Some(0)));
    Ok([flow.distances().as_slice(), flow.next_indices()].concat())
}

fn states(case: &Case, scratch: &mut Scratch) -> Answer {
    // Of 40 cells, one holds each of two keys and one each of their doors.
    let kind = |&number: &u32| if number <= 4 { number as u8 } else { 0 };
    let kinds = Vec::from_iter(case.numbers(4, 40).iter().map(kind));
    let layered = Layered::new(case.grid.clone(), Rules::keys_and_doors(2)?, Some(&kinds))?;
    let search = case.search().in_state(0).goal_states([3]);
    if case.max.is_none() && case.blocked.is_empty() {
        let back = layered.distances_to(case.goals, Some(&[3]))?;
        let sums = case.sources.iter().filter_map(|&(cell, start)| Some(start + back.get(cell)?));
        assert_eq!(sums.min(), search.distance(&layered, case.goals)?);
    }
    Ok(Vec::from_iter(search.distance_with(&layered, case.goals, scratch)?))
}

fn regions(case: &Case, scratch: &mut Scratch) -> Answer {
    let mut regions = Regions::default();
    regions.relabel(&case.grid, scratch)?;
    Ok(regions.labels().to_vec())
}

fn race(case: &Case) -> Race {
    Race::new(case.sources.map(|(cell, _)| cell)).hazards(case.hazard).exits(case.goals)
}

fn escape(case: &Case, scratch: &mut Scratch) -> Answer {
    Ok(Vec::from_iter(race(case).escape_with(&case.grid, scratch)?.map(|way| way.ticks())))
}

fn safety(case: &Case, scratch: &mut Scratch) -> Answer {
    let safety = race(case).safety_with(&case.grid, scratch)?;
    Ok(safety.iter().flat_map(|tick| [tick.is_some().into(), tick.unwrap_or(0)]).collect())
}

fn obstacles(case: &Case, scratch: &mut Scratch) -> Answer {
    let phase = |salt| {
        let cells = case.grid.shape().cells().zip(case.numbers(salt, 9));
        let taken = cells.filter(|&(_, number)| number == 0).map(|(cell, _)| cell);
        CellSet::from_cells(&case.grid, Vec::from_iter(taken))
    };
    let race = race(case).obstacles([phase(5)?, phase(6)?, phase(7)?]);
    Ok(Vec::from_iter(race.escape_with(&case.grid, scratch)?.map(|way| way.ticks())))
}

/// A table and a live map keep their own working memory, so these two ask the reference.
fn table(case: &Case, _: &mut Scratch) -> Answer {
    let table = Table::new(&case.grid, case.goals)?;
    let mut flow = Flow::default();
    Search::new(case.goals[1]).flow_into(&case.grid, &mut reference(), &mut flow)?;
    let distance = |cell| table.distance(1, cell).unwrap_or(UNREACHED);
    assert!(case.grid.shape().cells().map(distance).eq(flow.distances().as_slice().to_vec()));
    Ok(Vec::new())
}

fn live(case: &Case, _: &mut Scratch) -> Answer {
    let mut live = LiveMap::new(case.grid.clone(), case.goals)?;
    let mut map = DistanceMap::new();
    let cells = case.sources.map(|(cell, _)| cell).into_iter();
    let under_goals = Vec::from_iter(case.goals.iter().flat_map(|&goal| case.grid.cells_at(goal)));
    for cell in cells.filter(|cell| !under_goals.contains(cell)) {
        for is_open in [false, true] {
            live.set_open(cell, is_open)?;
            Search::new(case.goals).distances_into(live.grid(), &mut reference(), &mut map)?;
            assert!(*live.distances() == map);
        }
    }
    Ok(Vec::new())
}

fn way_out(case: &Case, _: &mut Scratch) -> Answer {
    for wall in case.walls().into_iter().step_by(29) {
        let Some(way) = gridwave_bfs::way_out(&case.grid, wall)? else {
            assert!(case.grid.features().has_step_masks, "only removed steps can trap");
            continue;
        };
        let first_open = way.iter().position(|&cell| case.grid.is_open(cell));
        assert_eq!((way[0], first_open), (wall, Some(way.len() - 1)));
    }
    Ok(Vec::new())
}

/// Two units see each other, or neither does.
fn view(case: &Case, _: &mut Scratch) -> Answer {
    let (grid, viewer) = (&case.grid, case.hazard);
    let ours = grid.field_of_view(viewer, Some(9.0))?;
    assert!(ours.len() > 4);
    for other in grid.open_cells().step_by(7) {
        let theirs = grid.field_of_view(other, Some(9.0))?;
        assert_eq!(
            grid.cells_at(other).any(|cell| ours.contains(cell)),
            grid.cells_at(viewer).any(|cell| theirs.contains(cell))
        );
    }
    Ok(Vec::new())
}
