//! The parts of the compatibility promise that `cargo xtask semver` does not cover.

use std::fs;

#[test]
fn python() {
    insta::assert_snapshot!(
        fs::read_to_string("../crates/gridwave-py/python/gridwave/_native.pyi").unwrap()
    );
}

#[test]
fn threads_can_share() {
    use gridwave_bfs::*;

    fn shared<T: Send + Sync + Unpin>() {}
    shared::<(Grid, Moves, CellSet, DistanceMap, Error, Search, Race, Scratch, Table, LiveMap)>();
    shared::<(Path, Escape, Safety, Flow, Nearest, Regions, Matrix, StatePath)>();
    shared::<(gridwave_fleet::Fleet, gridwave_fleet::Planner, gridwave_fleet::Plan)>();
    shared::<(gridwave_io::Reader, gridwave_io::Map, gridwave_io::Scene<'_>, gridwave_io::Error)>();
    shared::<(gridwave_problems::Problem, gridwave_problems::Sample<'_>, gridwave_problems::Error)>(
    );
}
