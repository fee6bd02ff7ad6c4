//! Files that the user names, with `-` for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).with_context(|| name_of(path))?))
}

pub(crate) fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}
