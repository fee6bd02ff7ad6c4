//! Right answers where two options meet.

use insta_cmd::{Spawn, SpawnExt};
use serde_json::{Value, json};

use crate::{answer, gridwave};

fn distance(flags: &str, map: &str) -> Value {
    answer(&format!("path {flags}"), map)["distance"].take()
}

#[test]
fn a_limit_counts_cells() {
    for (max, reached) in [("0.5", 1), ("1", 3), ("1.5", 4), ("1e30", 4)] {
        assert_eq!(answer(&format!("dist --octile --max {max}"), "S.\n..")["reached"], reached);
    }
}

#[test]
fn no_diagonal_climbs_a_ledge() {
    for moves in ["8", "8-no-squeeze", "8-no-cut"] {
        for cost in ["", "--mean-cost"] {
            let ledge = format!("--moves {moves} {cost} --one-way 0,0:1,0 --one-way 0,1:1,1");
            assert_eq!(distance(&ledge, ".E\nS."), Value::Null);
            assert_eq!(distance(&ledge, "S.\n.E").as_f64(), Some(1.0));
        }
    }
}

#[test]
fn a_diagonal_goes_by_its_own_rise() {
    assert_eq!(distance("--moves 8 --climb 1 --from 0,0 --to 1,1", "0,9\n9,1"), 1);
}

#[test]
fn a_clearance_is_kept_from_thin_walls() {
    let room = "......\nS....E\n......";
    let fence = "--thin-wall 0,2:0,3 --thin-wall 2,2:2,3";
    assert_eq!(distance(&format!("{fence} --clearance 0.5"), room), 5);
    assert_eq!(distance(&format!("{fence} --clearance 1"), room), Value::Null);
}

#[test]
fn a_wide_unit_pays_for_the_dearest_cell_under_it() {
    let bank = "S.E.\n~~~~";
    assert_eq!(distance("--agent 2 --cost ~=9", bank), 18);
    assert_eq!(distance("--agent 2 --cost ~=2.5", bank), 5.0);
    assert_eq!(answer("escape --agent 2 --cost ~=9", bank)["ticks"], 18);
    assert_eq!(answer("escape --agent 2 --cost ~=2.5", bank)["ticks"], 5.0);
}

#[test]
fn a_long_move_with_the_mean_pays_for_what_it_crosses() {
    let knight = "--moves knight --cost ~=0.5";
    assert_eq!(distance(knight, "S#.\n.#E"), 1.0);
    assert_eq!(distance(&format!("{knight} --mean-cost"), "S#.\n.#E"), Value::Null);
}

#[test]
fn a_diagonal_in_a_volume_follows_its_corner_rule() {
    let cube = |flags: &str, layers| distance(&format!("--from 0,0,0 --to 1,1,1 {flags}"), layers);
    let one_way_through = "[[[1, 1], [0, 1]], [[0, 0], [0, 1]]]";
    let no_way_through = "[[[1, 0], [0, 0]], [[0, 0], [0, 1]]]";
    assert_eq!(cube("--octile", one_way_through), 3.0);
    assert_eq!(cube("--moves 18-no-cut", one_way_through), 3);
    assert_eq!(cube("--moves 18-no-squeeze", one_way_through), 2);
    assert_eq!(cube("--moves 26-no-squeeze", one_way_through), 1);
    assert_eq!(cube("--moves 26-no-squeeze", no_way_through), Value::Null);
    assert_eq!(cube("--octile --moves 26", no_way_through), json!(1.732052));
}

#[test]
fn an_array_of_decimals_has_nan_where_nothing_is_reached() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["dist --octile", "matrix --octile", "dist --cost .=0.5"] {
        let mut run = gridwave(&format!("{command} -o found.npy"));
        run.current_dir(&folder).pass_stdin("S.#E").spawn_with_info(None);
        let file = std::fs::read(folder.path().join("found.npy")).unwrap();
        assert!(f64::from_le_bytes(*file.last_chunk().unwrap()).is_nan(), "{command}");
    }
}
