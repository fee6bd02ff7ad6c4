//! A ROS map, as Nav2 reads it: a YAML file that names a picture.

use std::fs::File;
use std::path::{Path, PathBuf};

use gridwave_grid::Grid;
use serde::Deserialize;

use super::picture::{self, IsOpen, Pixel};
use super::{Frame, Map, Reader, peek};
use crate::Error;

/// Real files have a few lines. These keep a hostile one from stalling the parser.
const LONGEST: usize = 1 << 16;
const MOST_BRACKETS: usize = 256;
/// What mappers write for a cell that they have not seen.
const UNSEEN: f64 = 205.0;

#[derive(Deserialize)]
struct Yaml {
    image: PathBuf,
    resolution: f64,
    origin: [f64; 3],
    free_thresh: f64,
    occupied_thresh: f64,
    negate: Option<Flag>,
    mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "negate must be 0, 1, false or true")]
enum Flag {
    Boolean(bool),
    Integer(i64),
}

fn bad(reason: impl std::fmt::Display) -> Error {
    Error::of("ROS map", reason)
}

pub(super) fn read(text: &str, folder: &Path, reader: &Reader) -> Result<Map, Error> {
    if text.len() > LONGEST || text.matches(['[', '{']).count() > MOST_BRACKETS {
        return Err(bad(format_args!(
            "the YAML is over the limit of {LONGEST} bytes or {MOST_BRACKETS} brackets"
        )));
    }
    let yaml: Yaml = yaml_serde::from_str(text).map_err(bad)?;
    let [x, y, yaw] = yaml.origin;
    if yaml.resolution <= 0.0
        || ![yaml.resolution, x, y, yaw, yaml.free_thresh, yaml.occupied_thresh]
            .iter()
            .all(|value| value.is_finite())
    {
        return Err(bad("the resolution must be above 0, and every number finite"));
    }
    let is_negated = match yaml.negate {
        Some(Flag::Boolean(is_on)) => is_on,
        Some(Flag::Integer(number)) => number != 0,
        None => false,
    };
    let is_raw = match yaml.mode.as_deref().map(str::to_lowercase).as_deref() {
        None | Some("trinary" | "scale") => false,
        Some("raw") => true,
        Some(other) => {
            return Err(bad(format_args!(
                "the mode must be trinary, scale or raw, not {other:.24?}"
            )));
        }
    };

    let mut has_free_unseen = false;
    let mut is_open = |Pixel { grey, opacity }| {
        let shade = (grey * 255.0).round();
        let occupancy = if is_raw {
            shade / 100.0
        } else if is_negated {
            grey
        } else {
            1.0 - grey
        };
        // Rounding must not carry a grey that is exactly at a threshold across it.
        let (is_known, slack) = (opacity == 1.0 && occupancy <= 1.0, 1e-12);
        let is_occupied = is_known && occupancy + slack >= yaml.occupied_thresh;
        let is_free = is_known && occupancy - slack <= yaml.free_thresh && !is_occupied;
        has_free_unseen |= is_free && shade == UNSEEN;
        is_free || !is_occupied && reader.is_unknown_open
    };
    let path = folder.join(&yaml.image);
    let grid = load(&path, reader.max_cells, &mut is_open)
        .map_err(|error| bad(format_args!("{}: {error}", path.display())))?;

    let mut warnings = Vec::new();
    if has_free_unseen {
        warnings.push(format!("grey 205, which mappers write for unknown, is free under free_thresh {}; 0.196 would keep it unknown", yaml.free_thresh));
    }
    if yaw != 0.0 {
        warnings.push(format!("the origin's yaw of {yaw} is ignored, as in Nav2's costmap"));
    }
    let frame = Some(Frame { shape: grid.shape(), resolution: yaml.resolution, origin: (x, y) });
    Ok(Map { frame, warnings, ..grid.into() })
}

fn load(path: &Path, max_cells: usize, is_open: &mut IsOpen<'_>) -> Result<Grid, Error> {
    // Opening a pipe or a terminal could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(Error::of("image", "it is no ordinary file"));
    }
    let (start, mut input) = peek(File::open(path)?)?;
    picture::read(&start, &mut input, max_cells, is_open)?
        .ok_or_else(|| Error::of("image", "it is no PGM, PBM, PNG, BMP or GIF"))
}
