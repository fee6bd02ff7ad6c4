//! Distance maps and paths where steps differ in cost.

mod common;

use criterion::Bencher;
use gridwave_benches::costs::Costs;
use gridwave_benches::maps::Map;
use gridwave_bfs::{DistanceMap, Scratch, Search};

use crate::common::time;

fn main() {
    common::run(|jobs| {
        for (name, costs) in [("patches", Costs::Patches), ("noise", Costs::Noise(9))] {
            jobs.add(&format!("costs {name}"), |bencher, map| {
                distances(bencher, &map.with_costs(costs).unwrap());
            });
        }
        jobs.add("octile distances", |bencher, map| distances(bencher, &map.octile().unwrap()));
        jobs.add("octile path", |bencher, map| path(bencher, &map.octile().unwrap()));
    });
}

fn distances(bencher: &mut Bencher, map: &Map) {
    let mut scratch = Scratch::new();
    let mut found = DistanceMap::new();
    time(bencher, map, 1, |cells| {
        Search::new(cells).distances_into(&map.grid, &mut scratch, &mut found)
    });
}

fn path(bencher: &mut Bencher, map: &Map) {
    let mut scratch = Scratch::new();
    time(bencher, map, 2, |ends| Search::new(ends[0]).path_with(&map.grid, ends[1], &mut scratch));
}
