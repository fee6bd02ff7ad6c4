//! An Esri ASCII raster: a few named numbers, then the values from the top row down.

use gridwave_grid::Shape;

use super::convention::Convention;
use super::decimals::Marks;
use super::legend::Legend;
use super::no_data::{self, number};
use super::sidecars::Sidecars;
use super::values::{Value, ValueList};
use super::{Crs, Frame, Map, Reader};
use crate::Error;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// What the format says stands for no data, if the header does not.
const USUAL_NO_DATA: f64 = -9999.0;

fn key(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| word.eq_ignore_ascii_case(key))
}

pub(super) fn is_known(text: &str) -> bool {
    text.split_whitespace().step_by(2).take(2).filter_map(key).count() == 2
}

fn bad(reason: impl std::fmt::Display) -> Error {
    Error::of("Esri raster", reason)
}

fn number_at(line: usize, word: &str) -> Result<f64, Error> {
    number(word).ok_or_else(|| Error::at(line, format!("expected a number, found {word:.24?}")))
}

pub(super) fn read(text: &str, sidecars: Sidecars<'_>, reader: &Reader) -> Result<Map, Error> {
    let lines = (1..).zip(text.lines());
    let mut words = lines
        .flat_map(|(line, row)| row.split_whitespace().map(move |word| (line, word)))
        .peekable();
    let mut header = Header(Vec::new());
    while let Some((line, key)) = words.peek().and_then(|&(line, word)| Some((line, key(word)?))) {
        if header.get(key).is_some() {
            return Err(Error::at(line, format!("the header gives {key} twice")));
        }
        header.0.push((key, number_at(line, words.nth(1).map_or("", |(_, word)| word))?));
    }
    let shape =
        Shape::new(header.size("nrows")?, header.size("ncols")?).within_limit(reader.max_cells)?;
    let crs = sidecars.crs()?;
    let frame = header.frame(shape, crs.as_ref())?;
    let no_data = header.get("nodata_value").unwrap_or(USUAL_NO_DATA);

    let mut values = ValueList::new();
    let marks = match text.contains(',') {
        true => Marks::of(words.clone().map(|(_, word)| word), ' '),
        false => Marks::One,
    };
    for (line, word) in words {
        if values.len() == shape.cell_count() {
            return Err(Error::at(
                line,
                format!("the header gives {shape} values, but there are more"),
            ));
        }
        marks.require_clear(line, word)?;
        let number = marks.number(word).map_or_else(|| number_at(line, word), Ok)?;
        values.push(if is_missing(number, no_data) {
            Value::MISSING
        } else {
            Value::Number(number)
        })?;
    }
    if values.len() < shape.cell_count() {
        return Err(bad(format_args!("the file ends after {} of {shape} values", values.len())));
    }
    let convention = Convention::Raster { no_data: Some(no_data) };
    let map = Legend::read(reader, values.into_values(shape), convention)?;
    let warning = (crs.is_none() && may_be_in_degrees(&frame)).then(|| {
        "its cellsize is taken for metres; if it is in degrees, it needs a .prj file".into()
    });
    let warning = warning.or_else(|| crs.as_ref()?.doubt(&frame));
    Ok(Map { frame: Some(frame), crs, ..map }.warned(warning).warned(sidecars.warnings(&["prj"])))
}

/// GDAL holds decimals as 32-bit floats, and prints those with more digits than the header has.
fn is_missing(number: f64, no_data: f64) -> bool {
    let is_count = |number: f64| f64::from(number as i32) == number;
    if no_data.abs() > 1e30 && no_data.is_finite() {
        // The least float is a common choice, and is often printed with fewer digits in one place.
        (number - no_data).abs() <= no_data.abs() * 1e-5
    } else if is_count(number) && is_count(no_data) || no_data == 0.0 {
        number == no_data
    } else {
        no_data::matches(number as f32, no_data as f32)
    }
}

fn may_be_in_degrees(frame: &Frame) -> bool {
    let (x, y) = frame.origin();
    frame.resolution() < 0.01 && x.abs() <= 360.0 && y.abs() <= 90.0 && (x, y) != (0.0, 0.0)
}

struct Header(Vec<(&'static str, f64)>);

impl Header {
    fn get(&self, wanted: &str) -> Option<f64> {
        self.0.iter().find(|(key, _)| *key == wanted).map(|&(_, value)| value)
    }

    fn size(&self, key: &str) -> Result<usize, Error> {
        let size = self.get(key).filter(|size| *size >= 0.0 && size.fract() == 0.0);
        Ok(size.ok_or_else(|| bad(format_args!("the header needs a whole number as {key}")))?
            as usize)
    }

    fn frame(&self, shape: Shape, crs: Option<&Crs>) -> Result<Frame, Error> {
        let side = |key| self.get("cellsize").or(self.get(key));
        let (width, height) =
            side("dx").zip(side("dy")).ok_or_else(|| bad("the header has no cellsize"))?;
        let edge = |corner, centre, side: f64| {
            let edge = self.get(corner).or(self.get(centre).map(|centre| centre - side / 2.0));
            edge.ok_or_else(|| bad(format_args!("the header has no {corner}")))
        };
        let (x, y) =
            (edge("xllcorner", "xllcenter", width)?, edge("yllcorner", "yllcenter", height)?);
        let frame = Frame::from_parts(shape, ([width, 0.0, x, 0.0, height, y], true), crs);
        let frame = frame.ok().filter(|_| width > 0.0 && height > 0.0);
        frame.ok_or_else(|| bad("the cellsize must be above 0, and the corner finite"))
    }
}
