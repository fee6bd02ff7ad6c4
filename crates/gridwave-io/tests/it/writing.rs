use std::io;

use gridwave_grid::Grid;
use gridwave_io::{Colours, Scene, replace_file};

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    replace_file(&path, |out| write!(out, "old")).unwrap();
    let full = replace_file(&path, |out| {
        out.write_all(&[0; 1 << 20]).and(Err(io::ErrorKind::StorageFull.into()))
    });
    assert_eq!(full.unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_large_scene_is_scaled_to_the_terminal() {
    for shape in [(900, 300).into(), (1, 5000).into(), gridwave_grid::Shape::new_3d(9, 50, 50)] {
        let grid = Grid::open(shape).unwrap();
        let text = Scene::new(&grid).on_terminal(20, 80, Colours::Indexed).to_string();
        assert!((1..=20).contains(&text.lines().count()), "{shape}");
        assert!(text.lines().all(|line| (1..=80).contains(&line.matches('▀').count())), "{shape}");
    }
}
