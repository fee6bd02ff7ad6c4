//! The main jobs, with moves that cost 1.

mod common;

use criterion::Bencher;
use gridwave_benches::maps::Map;
use gridwave_bfs::{CellSet, DistanceMap, Moves, Race, Regions, Scratch, Search};

use crate::common::time;

fn main() {
    common::run(|jobs| {
        jobs.add("distances", |bencher, map| distances(bencher, map, 1));
        jobs.add("1000 sources", |bencher, map| distances(bencher, map, 1000));
        jobs.add("8 moves", |bencher, map| {
            distances(bencher, &map.with_moves(Moves::EIGHT).unwrap(), 1);
        });
        jobs.add("fill", fill);
        jobs.add("regions", regions);
        jobs.add("path", path);
        jobs.add("escape", escape);
    });
}

fn distances(bencher: &mut Bencher, map: &Map, sources: usize) {
    let mut scratch = Scratch::new();
    let mut found = DistanceMap::new();
    time(bencher, map, sources, |cells| {
        Search::new(cells).distances_into(&map.grid, &mut scratch, &mut found)
    });
}

fn fill(bencher: &mut Bencher, map: &Map) {
    let mut scratch = Scratch::new();
    let mut found = CellSet::default();
    time(bencher, map, 1, |cells| {
        Search::new(cells).fill_into(&map.grid, &mut scratch, &mut found)
    });
}

fn regions(bencher: &mut Bencher, map: &Map) {
    let mut scratch = Scratch::new();
    let mut found = Regions::default();
    bencher.iter(|| found.relabel(&map.grid, &mut scratch).unwrap());
}

fn path(bencher: &mut Bencher, map: &Map) {
    let mut scratch = Scratch::new();
    time(bencher, map, 2, |ends| Search::new(ends[0]).path_with(&map.grid, ends[1], &mut scratch));
}

fn escape(bencher: &mut Bencher, map: &Map) {
    let mut scratch = Scratch::new();
    time(bencher, map, 2, |cells| {
        Race::new(cells[0]).hazards(cells[1]).escape_with(&map.grid, &mut scratch)
    });
}
