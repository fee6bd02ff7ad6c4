//! Steps between cells, regions of equal value, and moves in 3-D.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{answer, refuses, transcript};

#[test]
fn thin_walls_one_way_steps_and_portals_are_taken_and_drawn() {
    let flags = "--thin-wall 0,0:0,1 --one-way 1,1:0,1 --portal 1,1:x=3,y=0=4";
    assert_snapshot!(transcript(&format!("dist {flags}"), "S.#.\n..#."), @"
    0|3 # 6
      ^
    1 2 # 7
    portal from 1,1 to 0,3

    Reached 6 of 6 open cells; the farthest is at 7.
    ");
    let both_ways = answer(&format!("matrix --from 0,1 --from 1,1 {flags}"), "..#.\n..#.");
    assert_eq!(both_ways["distances"], json!([[0, null], [1, 0]]));
}

#[test]
fn a_climb_is_limited_up_and_down() {
    let distances =
        |climb, map| answer(&format!("dist --from 0,1 --climb {climb}"), map)["distances"].take();
    assert_eq!(distances("1", "0 5 6 8"), json!([[1, 0, 1, null]]));
    assert_eq!(distances("2,4", "0 5 6 8"), json!([[null, 0, 1, 2]]));
    assert_eq!(distances("0.3", "#,0.1,0.4,0.71"), json!([[null, 0, 1, null]]));
}

#[test]
fn a_drawn_maze_is_counted_in_cells() {
    let maze = "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o";
    assert_eq!(answer("path", maze)["distance"], 3);
    assert_eq!(answer("path --moves 8", maze)["distance"], 2);
    assert_eq!(answer("path --wall o-|", maze)["distance"], 8);
    refuses("path --wrap both", maze, "outer wall");
}

#[test]
fn steps_that_cannot_work_say_why() {
    refuses("dist --thin-wall 0,0:0,2", "S..", "--thin-wall: cells 0,0 and 0,2");
    refuses("dist --one-way 0,0", "S..", "expected two cells");
    refuses("dist --portal 0,0:0,3", "S..", "--portal: cell 0,3 is outside");
    refuses("dist --portal 0,0:0,1", "S#.", "is a wall");
    refuses("dist --portal 0,0:0,2=0.5", "S#.", "whole number");
    refuses("dist --climb 1", "S12", "cell 0,0 holds \"S\", which is no height");
    refuses("dist --climb nan", "012", "numbers from 0");
    refuses("regions --one-way 0,0:0,1", "...", "goes one way only");
}

#[test]
fn regions_of_equal_value_are_measured() {
    let found = answer("regions --by-value --summary", "AA#\nAA#\n00S");
    let expected = json!({
        "count": 4, "largest": 4, "areas": [4, 2, 2, 1], "values": ["A", "#", 0, "S"],
        "boxes": [[0, 0, 1, 1], [0, 2, 1, 2], [2, 0, 2, 1], [2, 2, 2, 2]],
        "centroids": [[0.5, 0.5], [0.5, 2.0], [2.0, 0.5], [2.0, 2.0]],
        "perimeters": [8, 6, 6, 4],
    });
    assert_eq!(found, expected);
    let values = |flags, map| answer(&format!("regions --by-value {flags}"), map)["values"].take();
    assert_eq!(values("--wall 12 --wrap horizontal", "2.5,12,7,nan,2.5"), json!([2.5, 7]));
    assert_eq!(values("", "P3 2 1 255 255 0 0 0 0 0"), json!(["#ff0000", "#000000"]));
    let many: Vec<_> = (0..600).map(|index| (index / 2 + 10).to_string()).collect();
    assert_eq!(values("", &many.join(",")), (10..310).collect::<Value>());
}

#[test]
fn a_volume_has_more_moves_true_lengths_and_joined_layers() {
    let corners = "[[[1,0],[0,0]],[[0,0],[0,1]]]";
    assert_eq!(answer("regions --moves 18", corners)["count"], 2);
    assert_eq!(answer("regions --moves 26", corners)["centroids"], json!([[0.5, 0.5, 0.5]]));
    let diagonal = answer("path --octile --moves 26 --from 0,0,0 --to 1,1,1", corners);
    assert_eq!(diagonal["distance"], 1.732052);
    assert_eq!(answer("regions --wrap both", "[[[1]],[[0]],[[1]]]")["count"], 2);
    assert_eq!(answer("regions --wrap all", "[[[1]],[[0]],[[1]]]")["count"], 1);
}
