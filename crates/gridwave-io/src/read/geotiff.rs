//! A TIFF that holds measurements and no shades of grey, as a GIS writes heights or costs.

use std::io::Cursor;

use gridwave_grid::Shape;
use gridwave_grid::raw::memory;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::codecs::require_plausible;
use super::convention::Convention;
use super::picture::Picture;
use super::values::{Value, Values};
use crate::Error;

const UNSIGNED: u16 = 1;

fn bad(error: TiffError) -> Error {
    Error::of("TIFF", error)
}

/// `None` unless it has one band, with a value for no data or samples that no picture has.
pub(super) fn read(bytes: &[u8], max_cells: usize) -> Result<Option<Picture>, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(bad)?;
    let Ok(ColorType::Gray(bits @ (8 | 16 | 32 | 64))) = decoder.colortype() else {
        return Ok(None);
    };
    let format = decoder.find_tag_unsigned(Tag::SampleFormat).map_err(bad)?.unwrap_or(UNSIGNED);
    let no_data = decoder.find_tag(Tag::GdalNodata).map_err(bad)?;
    let no_data = no_data.map(|tag| no_data_of(&tag.into_string().map_err(bad)?)).transpose()?;
    if format == UNSIGNED && bits <= 16 && no_data.is_none() {
        return Ok(None);
    }

    let (cols, rows) = decoder.dimensions().map_err(bad)?;
    let shape = Shape::new(rows as usize, cols as usize).within_limit(max_cells)?;
    require_plausible("TIFF", shape, bytes)?;
    // The decoder aborts if there is no room for the samples, and for a strip beside them.
    let size = usize::from(bits / 8);
    memory::require_room(shape.cell_count(), 2 * size)?;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(shape.cell_count() * size);
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bytes.len());
    let samples = decoder.with_limits(limits).read_image().map_err(bad)?;

    // The tag is decimal text, and the samples hold its number as well as they can.
    let is_single = matches!(samples, DecodingResult::F32(_));
    let missing = no_data.map(|number| if is_single { (number as f32).into() } else { number });
    let values = Values::from_fn(shape, |index| {
        let number = number(&samples, index).filter(|&number| Some(number) != missing);
        number.map_or(Value::MISSING, Value::Number)
    })?;
    let convention = no_data.map_or(Convention::Array, |no_data| Convention::Raster { no_data });
    Ok(Some(Picture { values, convention }))
}

fn no_data_of(text: &str) -> Result<f64, Error> {
    let reason = || format!("the value for no data must be a number, not {text:.24?}");
    text.trim().parse().map_err(|_| Error::of("TIFF", reason()))
}

fn number(samples: &DecodingResult, index: usize) -> Option<f64> {
    Some(match samples {
        DecodingResult::U8(samples) => (*samples.get(index)?).into(),
        DecodingResult::U16(samples) => (*samples.get(index)?).into(),
        DecodingResult::U32(samples) => (*samples.get(index)?).into(),
        DecodingResult::U64(samples) => *samples.get(index)? as f64,
        DecodingResult::I8(samples) => (*samples.get(index)?).into(),
        DecodingResult::I16(samples) => (*samples.get(index)?).into(),
        DecodingResult::I32(samples) => (*samples.get(index)?).into(),
        DecodingResult::I64(samples) => *samples.get(index)? as f64,
        DecodingResult::F16(samples) => (*samples.get(index)?).into(),
        DecodingResult::F32(samples) => (*samples.get(index)?).into(),
        DecodingResult::F64(samples) => *samples.get(index)?,
    })
}
