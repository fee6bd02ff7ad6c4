use gridwave_io::{Error, Map, Reader};
use insta::assert_snapshot;

const YAML: &str = "image: map.pgm\nresolution: 0.5\norigin: [-1.0, 2, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\nsite: lab\n";

/// Free, unknown and occupied; then three greys that mean something in raw mode.
fn load(yaml: &str, reader: Reader) -> Result<Map, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.pgm"), "P2 3 2#c\n255\n254 205 0\n10 50 100").unwrap();
    std::fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    reader.load(folder.path().join("map.yaml"))
}

#[test]
fn thresholds_negation_and_modes() {
    let grid =
        |more: &str, reader| load(&format!("{YAML}{more}"), reader).unwrap().grid.to_string();
    assert_eq!(grid("", Reader::new()), ".##\n###\n");
    assert_eq!(grid("", Reader::new().unknown_open()), "..#\n##.\n");
    assert_eq!(grid("negate: true", Reader::new()), "##.\n.##\n");
    assert_eq!(grid("negate: 1", Reader::new()), "##.\n.##\n");
    assert_eq!(grid("mode: raw", Reader::new().unknown_open()), "...\n..#\n");
    assert_eq!(grid("mode: raw", Reader::new()), "##.\n..#\n");
    assert_eq!(grid("mode: scale", Reader::new()), "..#\n##.\n");
    assert_eq!(grid("negate: no", Reader::new()), ".##\n###\n");
    assert_eq!(grid("negate: 'On'", Reader::new()), "##.\n.##\n");
}

#[test]
fn what_nav2_loads_is_read() {
    let map = load(&format!("%YAML:1.0\n---\n{}", YAML.replace("0.5", "\"0.5\"")), Reader::new())
        .unwrap();
    assert_eq!(map.frame.unwrap().resolution(), 0.5);
    assert_eq!(Vec::from_iter(map.unknown.unwrap().iter()), [(0, 1), (1, 2)]);
}

#[test]
fn a_pictures_name_cannot_steer_the_terminal() {
    let error = load(&YAML.replace("map.pgm", r#""\e[2J""#), Reader::new()).unwrap_err();
    assert!(error.to_string().contains(r"\u{1b}[2J"), "{error}");
}

#[test]
fn rows_count_from_the_top_and_y_from_the_bottom() {
    let frame = load(YAML, Reader::new()).unwrap().frame.unwrap();
    assert_eq!(frame.cell_at(-0.9, 2.1).unwrap(), (1, 0));
    assert_eq!(frame.centre((0, 2)), (0.25, 2.75));
    assert_eq!(
        (frame.cell_at(-1.1, 2.1), frame.cell_at(0.0, 3.0), frame.cell_at(f64::NAN, 2.1)),
        (None, None, None)
    );
}

#[test]
fn surprises_are_warned_of() {
    let map =
        load(&YAML.replace("0.196", "0.25").replace("2, 0]", "2, 1.5]"), Reader::new()).unwrap();
    assert!(map.grid.is_open((0, 1)));
    assert_snapshot!(map.warnings.join("\n"), @"
    grey 205, which mappers write for unknown, is free under free_thresh 0.25; 0.196 would keep it unknown
    the origin's yaw of 1.5 is ignored, as in Nav2's costmap
    ");
}

#[test]
fn aliases_and_nesting_do_not_stall_it() {
    let level = |i: usize| format!("a{i}: &a{i} [{}]\n", format!("*a{}, ", i - 1).repeat(9));
    let bomb = format!("{YAML}a0: &a0 x\n{}", String::from_iter((1..40).map(level)));
    assert!(load(&bomb, Reader::new()).is_ok());
    assert!(load(&format!("{bomb}negate: *a39"), Reader::new()).is_err());
    assert!(
        load(&format!("{YAML}x: {}", "[".repeat(9000)), Reader::new())
            .unwrap_err()
            .to_string()
            .contains("limit")
    );
    assert_snapshot!(load("image: map.pgm", Reader::new()).unwrap_err(), @"ROS map: missing field `resolution`");
}
