use std::fs;
use std::process::Stdio;

use insta::assert_snapshot;
use insta_cmd::{Spawn, assert_cmd_snapshot};

use crate::gridwave;

#[test]
fn each_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = gridwave("dist -o a.csv -o a.txt -o a.JSON -o a.npy -o a.png -o a.gif");
    assert_cmd_snapshot!(command.current_dir(&folder).pass_stdin("S.#\n.#."), @"
    success: true
    exit_code: 0
    ----- stdout -----
    Reached 3 of 4 open cells; the farthest is at 1.

    ----- stderr -----
    ");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_snapshot!(String::from_utf8(["a.csv", "a.txt", "a.JSON"].map(read).concat()).unwrap(), @r#"
    0,1,
    1,,
    0	1	-1
    1	-1	-1
    {"rows":2,"cols":3,"reached":3,"max":1,"sum":2,"distances":[[0,1,null],[1,null,null]]}
    "#);
    assert_eq!(
        read("a.npy")[128..],
        [0, 1, u32::MAX, 1, u32::MAX, u32::MAX].map(u32::to_le_bytes).concat()
    );
    assert!(read("a.png").starts_with(b"\x89PNG") && read("a.gif").starts_with(b"GIF89a"));
    assert_cmd_snapshot!(gridwave("dist -o a.jpg"), @"
    success: false
    exit_code: 2
    ----- stdout -----

    ----- stderr -----
    error: invalid value 'a.jpg' for '--output <FILE>': the name must end in .png, .gif, .tif, .asc, .npy, .csv, .txt or .json

    For more information, try '--help'.
    ");
}

#[test]
fn metres_on_a_ros_map() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.pgm"), "P2 4 1 255 254 254 254 0").unwrap();
    let yaml = "image: map.pgm\nresolution: 0.1\norigin: [-1, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196";
    let path = "path --from -0.95m,0.05m --to -0.85m,0m --clearance 0.1m --json";
    assert_cmd_snapshot!(gridwave(path).current_dir(&folder).pass_stdin(yaml), @r#"
    success: true
    exit_code: 0
    ----- stdout -----
    {"distance":1,"length":1.0,"path":[[0,0],[0,1]],"length_m":0.1,"path_m":[[-0.95,0.05],[-0.85,0.05]]}

    ----- stderr -----
    "#);
    assert_cmd_snapshot!(gridwave(path).pass_stdin("S.E"), @"
    success: false
    exit_code: 2
    ----- stdout -----

    ----- stderr -----
    error: --clearance: metres need a ROS map, an Esri raster or a GeoTIFF
    ");
}

#[test]
fn colour_only_where_it_is_wanted() {
    let has_colour = |variables: &[&str]| {
        let mut command = gridwave("dist");
        command.env_clear().envs(variables.iter().map(|name| (name, "1")));
        command.spawn_with_info(Some("S.".into())).1.stdout.contains(&0x1b)
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(has_colour),
        [false, true, false]
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = gridwave("gen open --size 2000x2000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let output =
        gridwave("gen open").stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn completions_know_the_flags() {
    assert!(
        String::from_utf8(gridwave("completions bash").output().unwrap().stdout)
            .unwrap()
            .contains("--fire-every")
    );
}
