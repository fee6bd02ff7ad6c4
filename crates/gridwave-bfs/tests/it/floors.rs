//! Each folder of the crate imports only from those below it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top.
const FLOORS: [&str; 6] = ["api", "engine", "kernel", "layout", "simd", "base"];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_go_down() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (level, floor) in FLOORS.iter().enumerate().skip(1) {
        for file in files_in(&source.join(floor)) {
            let text = fs::read_to_string(&file).unwrap();
            // Documentation may link upwards.
            for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let is_allowed =
                    |path: &str| FLOORS[level..].iter().any(|floor| path.starts_with(floor));
                assert!(
                    line.split("crate::").skip(1).all(is_allowed),
                    "{}: {line}",
                    file.display()
                );
                assert!(!line.contains("super::super"), "{}: {line}", file.display());
            }
        }
    }
}

#[test]
fn every_folder_is_a_floor() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for entry in fs::read_dir(source).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(FLOORS.contains(&&*name) || ["lib.rs", "raw.rs"].contains(&&*name), "{name}");
    }
}
