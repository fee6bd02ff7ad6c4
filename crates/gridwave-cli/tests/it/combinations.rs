//! Right answers where two options meet.

use insta_cmd::{Spawn, SpawnExt};
use serde_json::{Value, json};

use crate::{answer, gridwave, refuses};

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

/// `M` stands in the short way from `S` to `E`.
const LEVEL: &str = "S.M..E..\n.....~..\n.##.....\n........\n........";
const OPTIONS: [&str; 12] = [
    "",
    "--moves 8",
    "--moves hex",
    "--moves knight",
    "--octile",
    "--wrap both",
    "--agent 2",
    "--clearance 0.5",
    "--cost .=2",
    "--thin-wall 1,3:1,4",
    "--one-way 1,3:1,2",
    "--portal 1,0:4,4",
];

#[test]
fn a_blocked_cell_is_a_wall_to_every_search() {
    for option in OPTIONS.into_iter().filter(|option| !option.contains("clearance")) {
        for command in
            ["dist", "dist --nearest", "path", "path --straight", "fill --order", "matrix"]
        {
            let option = if command.starts_with("fill") {
                option.trim_start_matches("--octile")
            } else {
                option
            };
            let run = |flags, map| answer(&format!("{command} {option} --cost ~=3 {flags}"), map);
            let walled = LEVEL.replace('M', "#");
            assert_eq!(run("--blocked M", LEVEL), run("", &walled), "{command} {option}");
        }
    }
}

#[test]
fn a_flow_leads_as_far_as_a_path() {
    for option in OPTIONS {
        for limits in ["--open M", "--blocked M", "--open M --within 2", "--blocked M --within 1"] {
            let flags = format!("{option} {limits} --cost ~=3");
            let flow = answer(&format!("flow {flags}"), LEVEL);
            assert_eq!(flow["distances"][0][0], distance(&flags, LEVEL), "{flags}");
            let at = |key: &str, cell: &Value| {
                let [row, col] = [0, 1].map(|axis| cell[axis].as_u64().unwrap() as usize);
                flow[key][row][col].clone()
            };
            let mut cell = json!([0, 0]);
            while at("distances", &cell).as_f64().is_some_and(|left| left > 0.0) {
                let next = at("next_steps", &cell);
                assert!(
                    at("distances", &next).as_f64() < at("distances", &cell).as_f64(),
                    "{flags}"
                );
                cell = next;
            }
            assert!(
                at("next_steps", &cell) == cell || flow["distances"][0][0].is_null(),
                "{flags}"
            );
        }
    }
}

#[test]
fn a_blocked_cell_may_be_left_but_not_entered() {
    let flow = answer("flow --blocked 0,1", "..E");
    assert_eq!(flow["distances"], json!([[null, 1, 0]]));
    assert_eq!(flow["next_steps"], json!([[null, [0, 2], [0, 2]]]));
    assert_eq!(answer("dist --reverse --blocked 0,1", "..S")["distances"], flow["distances"]);
    assert_eq!(distance("--blocked 0,0", "S.E"), 2);
    assert_eq!(distance("--blocked 0,2", "S.E"), Value::Null);
    assert_eq!(answer("flow --max 1", "..E")["reached"], 2);
    refuses("dist --blocked 0,3", "S.E", "--blocked: cell 0,3 is outside");
    refuses("path --blocked 0,1 --smooth", "S.E", "cannot be used with");
}

#[test]
fn within_reaches_over_walls() {
    let status = |flags: &str| {
        let run =
            gridwave(&format!("path --to 0,4 {flags}")).pass_stdin("S.#.#").spawn_with_info(None);
        run.1.status.code().unwrap()
    };
    let flags = ["", "--within 2", "--within 3", "--within 2 --closest", "--within 3 --closest"];
    assert_eq!(flags.map(status), [2, 1, 0, 1, 0]);
    assert_eq!(distance("--to 0,4 --within 3", "S.#.#"), 1);
    refuses("flow --to 0,1", ".#", "--within 1");
}

#[test]
fn a_surface_has_a_flow_but_no_blocked_cells_or_reach() {
    for option in ["--cost .=0.5", "--mean-cost", "--moves 16", "--moves any", "--wind 90,2"] {
        let flow = answer(&format!("flow {option}"), "S.E");
        assert_eq!(flow["distances"][0][0], distance(option, "S.E"), "{option}");
        for command in ["dist", "path", "fill", "matrix", "flow"] {
            refuses(&format!("{command} {option} --blocked 0,1"), "S.E", "--blocked needs whole");
        }
        for command in ["path", "flow"] {
            refuses(&format!("{command} {option} --within 1"), "S.E", "--within needs whole");
        }
    }
}

#[test]
fn a_flows_array_has_an_axis_for_the_next_cell() {
    let folder = tempfile::tempdir().unwrap();
    for (map, cells) in [(".E#", "0,1\n0,1\n,\n"), ("[[['.']], [['E']]]", "1,0,0\n1,0,0\n")] {
        gridwave("flow -o next.csv").current_dir(&folder).pass_stdin(map).spawn_with_info(None);
        assert_eq!(std::fs::read_to_string(folder.path().join("next.csv")).unwrap(), cells);
    }
}
