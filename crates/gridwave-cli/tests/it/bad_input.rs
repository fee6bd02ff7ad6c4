use insta::assert_snapshot;
use insta_cmd::Spawn;

use crate::gridwave;

/// The message of a command that must exit with 2 and print no answer.
fn refusal(arguments: &str, input: &str) -> String {
    let (_, output) = gridwave(arguments).spawn_with_info(Some(input.into()));
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn bad_maps() {
    assert_snapshot!(refusal("regions", "...\n..\n"), @"error: standard input: line 2 has 2 cells, but the first row has 3; --pad fills up short rows with walls");
    assert_snapshot!(refusal("regions", "...\n.\u{1b}.\n"), @r#"error: standard input: line 2, column 2: "\u{1b}" stands for no kind of cell; say what it is with --open, --wall or --cost"#);
    assert_snapshot!(refusal("solve boj-2178", "2 2\n11\n"), @"error: case 1, line 2: the input ends before row 2 of 2");
}

#[test]
fn bad_cells() {
    assert_snapshot!(refusal("dist", "..\n"), @"error: no source: give --from ROW,COL, or mark one with S on the map");
    assert_snapshot!(refusal("path", "S.\n"), @"error: no goal: give --to ROW,COL, or mark one with E on the map");
    assert_snapshot!(refusal("dist --from 0,1", ".#\n"), @"error: source: cell 0,1 is a wall; if the map marks walls another way, say how, as in --wall 1");
    assert_snapshot!(refusal("path --to 1,0", "S.\n"), @"error: --to: cell 1,0 is outside the 1x2 grid");
}

#[test]
fn a_file_name_cannot_steer_the_terminal() {
    assert!(refusal("dist \u{1b}[2J", "").starts_with("error: \\u{1b}[2J: "));
}
