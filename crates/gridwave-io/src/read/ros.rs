//! A ROS map, as Nav2 reads it from Jazzy on: a YAML file that names a picture.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::convention::Convention;
use super::legend::Legend;
use super::picture::{self, Picture};
use super::sidecars::Sidecars;
use super::values::{Value, Values};
use super::{Frame, Map, Reader, colour, peek};
use crate::Error;

/// Real files have a few lines. These keep a hostile one from stalling the parser.
const LONGEST: usize = 1 << 16;
const MOST_BRACKETS: usize = 256;
/// What mappers write for a cell that they have not seen.
const UNSEEN: f64 = 205.0;

/// Nav2 converts a scalar whether it is quoted or not, so each is taken as text.
#[derive(Deserialize)]
struct Yaml {
    image: PathBuf,
    resolution: String,
    origin: [String; 3],
    free_thresh: String,
    occupied_thresh: String,
    negate: Option<String>,
    mode: Option<String>,
}

#[derive(PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How a pixel becomes an occupancy.
struct Rule {
    mode: Mode,
    is_negated: bool,
    free: f64,
    occupied: f64,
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
    // OpenCV writes a first line of `%YAML:1.0`, which is no YAML.
    let text =
        text.trim_start().strip_prefix("%YAML:").map_or(text.into(), |rest| format!("#{rest}"));
    let yaml: Yaml = yaml_serde::from_str(&text).map_err(bad)?;
    let resolution = number("resolution", &yaml.resolution)?;
    if resolution <= 0.0 {
        return Err(bad("the resolution must be above 0"));
    }
    let [x, y, yaw] = yaml.origin.each_ref().map(|text| number("origin", text));
    let origin = (x?, y?);
    let yaw = yaw?;
    let rule = Rule::new(&yaml)?;

    let path = folder.join(&yaml.image);
    let picture = load(&path, reader.max_cells).map_err(|error| match error {
        Error::Grid(gridwave_grid::Error::OutOfMemory { .. }) => error,
        _ => bad(format_args!("{}: {error}", printable(&path))),
    })?;
    let Convention::Picture { white, .. } = picture.convention else {
        return Err(bad(format_args!("{}: it holds measurements, not shades", printable(&path))));
    };
    let shape = picture.values.shape();
    let occupancy = |value| rule.occupancy(grey(value, white));
    let mut occupancies = picture.values.map(occupancy);
    let values = Values::from_fn(shape, |_| {
        occupancies.next().flatten().map_or(Value::MISSING, Value::Number)
    })?;

    let mut warnings = Vec::new();
    let is_unseen = |value| grey(value, white).is_some_and(|grey| (grey * 255.0).round() == UNSEEN);
    if picture.values.occurring().any(|value| is_unseen(value) && occupancy(value) == Some(0.0)) {
        let advice = if rule.mode == Mode::Trinary { "; 0.196 would keep it unknown" } else { "" };
        warnings.push(format!(
            "grey 205, which mappers write for unknown, is free under free_thresh {}{advice}",
            rule.free
        ));
    }
    if yaw != 0.0 {
        warnings.push(format!("the origin's yaw of {yaw} is ignored, as in Nav2's costmap"));
    }
    let map = Legend::read(reader, values, Convention::Occupancy)?;
    let frame = Some(Frame::new(shape, resolution, origin)?);
    Ok(Map { frame, picture: Some(path), ..map }.warned(warnings))
}

fn number(key: &str, text: &str) -> Result<f64, Error> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| bad(format_args!("{key} must be a finite number, not {text:.24?}")))
}

/// From 0 to 1; `None` unless the pixel is opaque.
fn grey(value: Value, white: u16) -> Option<f64> {
    match value {
        Value::Colour(pixel @ [.., 255]) => Some(colour::luma(pixel)),
        _ => value.number().map(|grey| grey / f64::from(white)),
    }
}

impl Rule {
    fn new(yaml: &Yaml) -> Result<Self, Error> {
        let mode = match yaml.mode.as_deref().map(str::to_lowercase).as_deref() {
            None | Some("trinary") => Mode::Trinary,
            Some("scale") => Mode::Scale,
            Some("raw") => Mode::Raw,
            Some(other) => {
                return Err(bad(format_args!(
                    "the mode must be trinary, scale or raw, not {other:.24?}"
                )));
            }
        };
        let is_negated = match yaml.negate.as_deref().map(str::to_lowercase).as_deref() {
            None | Some("false" | "no" | "n" | "off") => false,
            Some("true" | "yes" | "y" | "on") => true,
            Some(other) => {
                other.parse::<i64>().map_err(|_| bad("negate must be 0, 1, false or true"))? != 0
            }
        };
        let free = number("free_thresh", &yaml.free_thresh)?;
        let occupied = number("occupied_thresh", &yaml.occupied_thresh)?;
        Ok(Self { mode, is_negated, free, occupied })
    }

    /// A percentage, as in an `OccupancyGrid`; `None` if it is unknown.
    fn occupancy(&self, grey: Option<f64>) -> Option<f64> {
        // Rounding must not carry a grey that is exactly at a threshold across it.
        const SLACK: f64 = 1e-12;
        let grey = grey?;
        let share = if self.is_negated { grey } else { 1.0 - grey };
        match self.mode {
            Mode::Raw => Some((grey * 255.0).round()).filter(|&percent| percent <= 100.0),
            _ if share + SLACK >= self.occupied => Some(100.0),
            _ if share - SLACK <= self.free => Some(0.0),
            Mode::Trinary => None,
            Mode::Scale => {
                let percent = (share - self.free) / (self.occupied - self.free) * 100.0;
                // Only the threshold makes a wall, never the rounding.
                Some(percent.round().min(99.0))
            }
        }
    }
}

/// A file's name comes from the YAML, and must not steer the terminal that shows an error.
fn printable(path: &Path) -> String {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    path.to_string_lossy().chars().map(escaped).collect()
}

fn load(path: &Path, max_cells: usize) -> Result<Picture, Error> {
    // Opening a pipe or a terminal could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(Error::of("image", "it is no ordinary file"));
    }
    let (start, mut input) = peek(File::open(path)?)?;
    picture::read(&start, &mut input, Sidecars(None), None, max_cells)?
        .ok_or_else(|| Error::of("image", "it is no PGM, PBM, PNG, JPEG, TIFF, WebP, BMP or GIF"))
}
