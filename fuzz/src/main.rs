//! The fuzzer's one target. A map's format is known by its content, so the seeds choose the reader.

#![cfg_attr(fuzzing, no_main)]

use std::io::{Cursor, sink};
use std::sync::LazyLock;

use gridwave_io::{Array, Element, Map, Reader, read_scenario};

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("FUZZ_TARGET").unwrap_or_default());

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read(bytes));

/// An ordinary build replays the files in its arguments, such as one that the fuzzer found.
#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    std::env::args_os().skip(1).try_for_each(|path| std::fs::read(path).map(|bytes| read(&bytes)))
}

fn read(bytes: &[u8]) {
    match TARGET.as_str() {
        "scenario" => drop(read_scenario(bytes)),
        "judges" => judges(bytes),
        _ => maps(bytes),
    }
}

fn maps(bytes: &[u8]) {
    let reader = Reader::new().max_cells(1 << 16).keep_values();
    for reader in [
        reader.clone().wall_chars("1X").open_chars(" ").cost('~', 3),
        reader.clone().costs_from_values().cost_of("2", 0.5).pad(),
        reader.clone().goal("green").wall_chars("#000000"),
        reader.clone().band(2).unknown_open(),
        reader,
    ] {
        reader.read(bytes).into_iter().for_each(check);
    }
}

fn check(map: Map) {
    let shape = map.grid.shape();
    assert_eq!(map.values.map(|values| values.shape()), Some(shape));
    assert!(map.real_costs.into_iter().flatten().all(|cost| cost.is_finite() && cost >= 0.0));
    assert!(map.gaps.into_iter().flatten().all(|cell| shape.contains(cell)));
    if let Some(frame) = map.frame {
        assert!(frame.resolution() > 0.0);
        let (x, y) = frame.centre((0, 0));
        assert!(frame.cell_at(x, y).is_none_or(|cell| shape.contains(cell)));
    }
    let result =
        Array::of_cells(shape, Element::Bool, |_| None).placed(map.frame, map.crs.as_ref());
    result.write_tiff(Cursor::new(Vec::new())).unwrap();
    let markers = [map.sources, map.goals, map.hazards].concat();
    assert!(markers.into_iter().all(|cell| map.grid.is_open(cell)));
}

fn judges(bytes: &[u8]) {
    // A knight's board is as large as its header says, which would leave no time for the rest.
    let is_huge = String::from_utf8_lossy(bytes)
        .split_whitespace()
        .any(|word| word.parse().is_ok_and(|side: u32| (100..=1 << 14).contains(&side)));
    for problem in
        gridwave_problems::all().iter().filter(|problem| !is_huge || problem.name() != "boj-7562")
    {
        drop(problem.explain(bytes, sink(), sink()));
    }
}
