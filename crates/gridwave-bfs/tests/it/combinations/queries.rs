//! What may be asked. An answer is the numbers on which all kernels must agree.

use gridwave_bfs::{
    Cell, CellSet, DistanceMap, Error, Flow, Kernel, Layered, LiveMap, Nearest, Race, Regions,
    Rules, Scratch, Search, Surface, SurfaceMap, SurfaceSearch, Table, UNREACHED,
};

use super::options::Case;
use crate::cases::reference;

type Answer = Result<Vec<u32>, Error>;

pub(super) struct Query {
    pub(super) name: &'static str,
    /// Whether it has a search's options.
    pub(super) takes_search: bool,
    /// The simplest kernel that can answer it.
    pub(super) reference: Kernel,
    pub(super) answer: fn(&Case, &mut Scratch) -> Answer,
}

const fn search(name: &'static str, answer: fn(&Case, &mut Scratch) -> Answer) -> Query {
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
    Query { reference: Kernel::StateQueue, ..search("States", states) },
    other("Regions", regions),
    other("Escape", escape),
    other("Safety", safety),
    Query { reference: Kernel::StateQueue, ..other("Obstacles", obstacles) },
    Query { reference: Kernel::BucketQueue, ..other("Surface", surface) },
    other("Table", table),
    other("Live map", live),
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
    let is_source = |cell: &Cell| case.sources.iter().any(|(source, _)| source == cell);
    assert!(cells.iter().all(|cell| !case.blocked.contains(cell) || is_source(cell)));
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

fn states(case: &Case, scratch: &mut Scratch) -> Answer {
    // Of 40 cells, one holds each of two keys and one each of their doors.
    let kind = |&number: &u32| if number <= 4 { number as u8 } else { 0 };
    let kinds = Vec::from_iter(case.numbers(4, 40).iter().map(kind));
    let layered = Layered::new(case.grid.clone(), Rules::keys_and_doors(2)?, Some(&kinds))?;
    let search = case.search().in_state(0).goal_states([3]);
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

fn surface(case: &Case, scratch: &mut Scratch) -> Answer {
    let costs = Vec::from_iter(case.numbers(8, 7).iter().map(|&cost| f64::from(cost + 1) / 3.0));
    let surface = Surface::on(case.grid.clone(), costs)?;
    let mut map = SurfaceMap::default();
    SurfaceSearch::new(case.goals).distances_into(&surface, scratch, &mut map)?;
    Ok(bytemuck::cast_slice(map.as_slice()).to_vec())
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
    for cell in cells.filter(|cell| !case.goals.contains(cell)) {
        for is_open in [false, true] {
            live.set_open(cell, is_open)?;
            Search::new(case.goals).distances_into(live.grid(), &mut reference(), &mut map)?;
            assert!(*live.distances() == map);
        }
    }
    Ok(Vec::new())
}
