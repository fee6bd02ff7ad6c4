//! What scripts depend on, so that a break shows as a diff; and the manual's commands.

use std::fs;

use insta::assert_snapshot;
use insta_cmd::Spawn;

use crate::gridwave;

fn stdout(arguments: &str, input: &str) -> String {
    String::from_utf8(gridwave(arguments).spawn_with_info(Some(input.into())).1.stdout).unwrap()
}

#[test]
fn help() {
    let overview = stdout("--help", "");
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let pages: Vec<String> = listed
        .filter(|name| *name != "help")
        .map(|name| stdout(&format!("{name} -h"), ""))
        .collect();
    assert!(pages.iter().all(|page| page.contains("Example")));
    assert_snapshot!(format!("{overview}\n{}", pages.join("\n")));
}

#[test]
fn json_keys() {
    let keys = |(arguments, input): (&str, &str)| {
        let json: serde_json::Map<_, _> = serde_json::from_str(&stdout(arguments, input)).unwrap();
        format!("{arguments}: {}\n", Vec::from_iter(json.keys().cloned()).join(" "))
    };
    let commands = [
        ("dist --nearest --json", "[[['S', 'E']]]"),
        ("path --json", "SE"),
        ("fill --order --json", "SE"),
        ("regions --json", "SE"),
        ("escape --safety --json", "SE"),
        ("matrix --json", "SE"),
        ("corridor --json", "SE"),
        ("path --moves any --json", "SE"),
        ("scen --octile --json", "version 1"),
        ("fleet ../../maps/depot.scen --units 2 --json", ""),
        ("check cses-1192 --json -- rustc --version", ""),
    ];
    assert_snapshot!(commands.map(keys).concat(), @"
    dist --nearest --json: cols distances layers max nearest reached rows sum
    path --json: distance length path
    fill --order --json: order reached
    regions --json: areas boxes centroids count labels largest perimeters
    escape --safety --json: path safety ticks
    matrix --json: distances from to
    corridor --json: corridor distance
    path --moves any --json: distance length line path
    scen --octile --json: count lengths max mismatches sum
    fleet ../../maps/depot.scen --units 2 --json: lower_bound paths sum_of_costs ticks
    check cses-1192 --json -- rustc --version: expected got input passed reason verdict
    ");
}

#[test]
fn the_manuals_commands_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    for map in fs::read_dir("../../maps").unwrap().map(Result::unwrap) {
        fs::copy(map.path(), folder.path().join("maps").join(map.file_name())).unwrap();
    }
    fs::copy(&*crate::judges::LEARNER, folder.path().join("learner")).unwrap();
    let pages = fs::read_dir("../../docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["../../README.md".into()]);
    let manual: String = pages.filter_map(|page| fs::read_to_string(page).ok()).collect();
    let manual = manual.replace("\\\n", "");
    let blocks = manual.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let lines = blocks.flat_map(str::lines).filter_map(|line| {
        line.strip_prefix("gridwave ").or(line.strip_prefix("cargo run --release -- "))
    });
    let run = |line: &str| {
        let output =
            gridwave(line.split(" #").next().unwrap()).current_dir(&folder).output().unwrap();
        // The solution is meant to fail, and someone in the evacuation to be trapped.
        let is_no = line.starts_with("check") || line.contains("--each");
        assert_eq!(output.status.code(), Some(is_no.into()), "{line}");
    };
    assert!(lines.map(run).count() >= 10);
}
