//! Files that the user names, with `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};

/// The files that have been read, which no output may replace.
static READ: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn protect(path: &Path) {
    let path = if path == "-" { Path::new("/dev/stdin") } else { path };
    if let (Ok(path), Ok(mut read)) = (path.canonicalize(), READ.lock()) {
        read.push(path);
    }
}

pub(crate) fn is_protected(path: &Path) -> bool {
    let was_read = |path| READ.lock().is_ok_and(|read| read.contains(&path));
    path.is_file() && path.canonicalize().is_ok_and(was_read)
}

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    protect(path);
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).with_context(|| name_of(path))?))
}

pub(crate) fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}
