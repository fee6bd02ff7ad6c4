//! What scripts depend on, so that a break shows as a diff.

use insta::assert_snapshot;
use insta_cmd::Spawn;

use crate::gridwave;
use crate::rasters::folder_with;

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
    let folder = folder_with(&[("a.map", "..")]);
    let keys = |(arguments, input): (&str, &str)| {
        let run = gridwave(arguments).current_dir(&folder).spawn_with_info(Some(input.into()));
        let json: serde_json::Map<_, _> = serde_json::from_slice(&run.1.stdout).unwrap();
        format!("{arguments}: {}\n", Vec::from_iter(json.keys().cloned()).join(" "))
    };
    let commands = [
        ("dist --nearest --json", "[[['S', 'E']]]"),
        ("path --json", "SE"),
        ("flow --json", "SE"),
        ("fill --order --json", "SE"),
        ("regions --json", "SE"),
        ("escape --safety --json", "SE"),
        ("matrix --json", "SE"),
        ("corridor --json", "SE"),
        ("path --moves any --json", "SE"),
        ("scen --octile --json", "version 1"),
        ("fleet --json", "version 1\n0 a.map 2 1 0 0 1 0 1"),
        ("check cses-1192 --json -- rustc --version", ""),
    ];
    assert_snapshot!(commands.map(keys).concat(), @"
    dist --nearest --json: cols distances layers max nearest reached rows sum
    path --json: distance length path
    flow --json: cols distances max next_steps reached rows sum
    fill --order --json: order reached
    regions --json: areas boxes centroids count labels largest perimeters
    escape --safety --json: path safety ticks
    matrix --json: distances from to
    corridor --json: corridor distance
    path --moves any --json: distance length line path
    scen --octile --json: count lengths max mismatches sum
    fleet --json: lower_bound paths sum_of_costs ticks
    check cses-1192 --json -- rustc --version: expected got input passed reason verdict
    ");
}
