//! The manual's commands do what it says.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

fn folder_with_maps() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    for map in fs::read_dir("../../maps").unwrap().map(Result::unwrap) {
        fs::copy(map.path(), folder.path().join("maps").join(map.file_name())).unwrap();
    }
    folder
}

fn run_in(folder: &TempDir, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridwave"));
    command.args(arguments.split_whitespace()).current_dir(folder).output().unwrap()
}

#[test]
fn the_commands_run() {
    let folder = folder_with_maps();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2024", "-O", "examples/learner.rs", "--out-dir"]).arg(folder.path());
    assert!(rustc.status().unwrap().success());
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
        let output = run_in(&folder, line.split(" #").next().unwrap());
        // The solution is meant to fail, and someone in the evacuation to be trapped.
        let is_no = line.starts_with("check") || line.contains("--each");
        assert_eq!(output.status.code(), Some(is_no.into()), "{line}");
    };
    assert!(lines.map(run).count() >= 10);
}

#[test]
fn the_evacuation_prints_what_is_shown() {
    let page = include_str!("../../../docs/races.md").replace("\\\n", "");
    let example = &page[page.find("gridwave escape ").unwrap() + "gridwave ".len()..];
    let (arguments, rest) = example.split_once('\n').unwrap();
    let shown = rest.split_once("```text\n").unwrap().1.split_once("```").unwrap().0;
    assert_eq!(String::from_utf8(run_in(&folder_with_maps(), arguments).stdout).unwrap(), shown);
}
