//! Tables of many goals, and maps that follow edits.

mod common;

use criterion::Bencher;
use gridwave_benches::maps::Map;
use gridwave_bfs::{LiveMap, Table};

use crate::common::time;

fn main() {
    common::run(|jobs| {
        jobs.add("table of 16", |bencher, map| {
            time(bencher, map, 16, |goals| Table::new(&map.grid, goals));
        });
        jobs.add("table path", table_path);
        jobs.add("live edit", live_edit);
    });
}

fn table_path(bencher: &mut Bencher, map: &Map) {
    let table = Table::new(&map.grid, map.region[0]).unwrap();
    time(bencher, map, 1, |cells| Ok(table.path(0, cells[0])));
}

/// Closes a cell, and opens it again.
fn live_edit(bencher: &mut Bencher, map: &Map) {
    let source = map.region[0];
    let mut live = LiveMap::new(map.grid.clone(), source).unwrap();
    time(bencher, map, 1, |cells| {
        live.set_open(cells[0], cells[0] == source)?;
        live.set_open(cells[0], true)
    });
}
