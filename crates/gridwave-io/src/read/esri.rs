//! An Esri ASCII raster: a few named numbers, then the values from the top row down.

use gridwave_grid::Shape;

use super::convention::Convention;
use super::legend::Legend;
use super::sheet::number;
use super::values::{Value, ValueList};
use super::{Frame, Map, Reader};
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

pub(super) fn read(text: &str, reader: &Reader) -> Result<Map, Error> {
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
    let frame = header.frame(shape)?;
    let no_data = header.get("nodata_value").unwrap_or(USUAL_NO_DATA);
    // The least float is a common choice, and is often printed with fewer digits in one place.
    let slack = if no_data.abs() > 1e30 { no_data.abs() * 1e-5 } else { 0.0 };

    let mut values = ValueList::new();
    for (line, word) in words {
        if values.len() == shape.cell_count() {
            return Err(Error::at(
                line,
                format!("the header gives {shape} values, but there are more"),
            ));
        }
        let number = number_at(line, word)?;
        let is_missing = slack.is_finite() && (number - no_data).abs() <= slack;
        values.push(if is_missing { Value::MISSING } else { Value::Number(number) })?;
    }
    if values.len() < shape.cell_count() {
        return Err(bad(format_args!("the file ends after {} of {shape} values", values.len())));
    }
    let map = Legend::read(reader, values.into_values(shape), Convention::Raster { no_data })?;
    let warning = frame.is_none().then(|| "the cells are not square, so metres are unknown".into());
    Ok(Map { frame, ..map }.warned(warning))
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

    /// `None` unless the cells are square.
    fn frame(&self, shape: Shape) -> Result<Option<Frame>, Error> {
        let side = match (self.get("cellsize"), self.get("dx"), self.get("dy")) {
            (Some(side), ..) => side,
            (None, Some(dx), Some(dy)) if dx == dy => dx,
            (None, Some(_), Some(_)) => return Ok(None),
            _ => return Err(bad("the header has no cellsize")),
        };
        let edge = |corner, centre| {
            let edge = self.get(corner).or(self.get(centre).map(|centre| centre - side / 2.0));
            edge.ok_or_else(|| bad(format_args!("the header has no {corner}")))
        };
        let origin = (edge("xllcorner", "xllcenter")?, edge("yllcorner", "yllcenter")?);
        let frame = Frame::new(shape, side, origin);
        frame.map(Some).map_err(|_| bad("the cellsize must be above 0, and the corner finite"))
    }
}
