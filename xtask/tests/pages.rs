//! What the manual repeats must be true.

#[test]
fn the_table_of_combinations_is_the_plan() {
    let snapshot = include_str!(
        "../../crates/gridwave-bfs/tests/it/combinations/snapshots/it__combinations__the_plan.snap"
    );
    let table = &snapshot[snapshot.find("| Option").unwrap()..];
    let page = include_str!("../../docs/combinations.md");
    assert!(page.contains(table), "copy the plan's snapshot into docs/combinations.md");
}
