//! Maps as people have them, and failures that must be clean.

use std::fs;
use std::process::Stdio;

use insta::assert_snapshot;
use insta_cmd::Spawn;

use crate::{gridwave, transcript};

#[test]
fn letters_mark_places_in_the_order_given() {
    assert_snapshot!(transcript("matrix --from B=1 --from A --to F --json", "A.B.FE"), @r#"{"from":[[0,2],[0,0]],"to":[[0,4]],"distances":[[3],[4]]}"#);
    assert_snapshot!(transcript("escape --fire X --json", "X.@E"), @r#"{"ticks":1,"path":[[0,2],[0,3]]}"#);
}

#[test]
fn doubts_name_the_flag_that_settles_them() {
    let says = |arguments, input, hint| {
        let text = transcript(arguments, input);
        assert!(text.contains(hint), "{text}");
    };
    says("fill", "***\n*S*\n***", "--wall '*'");
    says("fill", "0,0,1\nS,0,1", "shut in by 0; if 0 is floor, name the walls, as in --wall 1");
    says("fill", "S..\n..", "--pad");
    says("regions", "P3 1 1 255 0 200 0", "--to green");
    says("path --to 0,1", "S#", "--closest");
}

#[test]
fn an_argument_cannot_steer_the_terminal() {
    for arguments in ["dist --from \u{1b}[2J", "dist --\u{1b}[2J", "\u{1b}[2J"] {
        let output = gridwave(arguments).env("CLICOLOR_FORCE", "1").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(r"\u{1b}[2J") && !message.contains("\u{1b}[2J"), "{message}");
    }
}

#[test]
fn no_output_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let yaml =
        "image: m.png\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.6\nfree_thresh: 0.2";
    let files = [("m.txt", "S.."), ("m.png", "P2 1 1 1 1"), ("m.yaml", yaml)];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    for arguments in ["dist m.txt -o a.csv -o ./m.txt", "regions m.yaml -o m.png"] {
        let output = gridwave(arguments).current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
    }
    assert!(
        files
            .iter()
            .all(|(name, text)| fs::read_to_string(folder.path().join(name)).unwrap() == *text)
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len());
}

#[test]
fn no_route_exits_with_1_though_nobody_reads() {
    let mut child = gridwave("path").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), b"S#E").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_half_written_file() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.txt"), (".".repeat(1000) + "\n").repeat(1000)).unwrap();
    let mut child =
        gridwave("dist m.txt --from 0,0 -o a.gif").current_dir(&folder).spawn().unwrap();
    while fs::read_dir(&folder).unwrap().count() < 2 {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait().unwrap();
    let mut names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(names.all(|name| name == "m.txt" || name == "a.gif"));
}

#[test]
fn a_scenario_reads_each_map_once_and_knows_rows_without_a_route() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a"), "A title\n.#.").unwrap();
    fs::write(folder.path().join("b"), "...").unwrap();
    let rows = "0 a 3 1 0 0 2 0 0\n0 b 3 1 0 0 2 0 2\n".repeat(2);
    let mut command = gridwave("scen --octile --json");
    let (_, output) =
        command.current_dir(&folder).spawn_with_info(Some(format!("version 1\n{rows}").into()));
    assert_snapshot!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap(), @r#"
    {"count":4,"sum":4.0,"max":2.0,"lengths":[null,2.0,null,2.0],"mismatches":0}
    warning: line 1 is taken for a title, and skipped
    "#);
}
