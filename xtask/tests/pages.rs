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

/// The entries of each row of a page's first table.
fn first_table(page: &str) -> Vec<Vec<&str>> {
    let is_row = |line: &&str| line.starts_with('|');
    let rows = page.lines().skip_while(|line| !is_row(line)).take_while(is_row).skip(2);
    rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect()
}

#[test]
fn the_readmes_figures_are_those_of_the_performance_page() {
    let mut figures = first_table(include_str!("../../docs/performance.md"));
    // The README leaves out the worst maps.
    figures.iter_mut().flatten().for_each(|entry| *entry = entry.split(" (").next().unwrap());
    let repeated = first_table(include_str!("../../README.md"));
    assert!(!repeated.is_empty());
    for row in repeated {
        assert!(figures.contains(&row), "{row:?}");
    }
}

#[test]
fn each_crate_has_the_projects_licences() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for folder in ["grid", "bfs", "fleet", "io", "problems", "cli", "py", "wasm"] {
        for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let copy = root.join(format!("crates/gridwave-{folder}/{name}"));
            // A checkout on Windows would pack a link as its own few bytes.
            assert!(!copy.is_symlink(), "{copy:?}");
            assert_eq!(std::fs::read(copy).unwrap(), std::fs::read(root.join(name)).unwrap());
        }
    }
}
