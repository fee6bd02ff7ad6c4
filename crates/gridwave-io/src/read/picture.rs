//! Pictures of any format, as values.

use std::io::BufRead;

use gridwave_grid::Shape;

use super::convention::Convention;
use super::sidecars::Sidecars;
use super::values::{Value, Values};
use super::{Crs, Frame, pnm};
use crate::Error;

/// A grey picture or a raster holds numbers, and any other picture holds colours.
pub(super) struct Picture {
    pub(super) values: Values,
    pub(super) convention: Convention,
    pub(super) frame: Option<Frame>,
    pub(super) crs: Option<Crs>,
    pub(super) warnings: Vec<String>,
}

impl Picture {
    pub(super) fn new(values: Values, convention: Convention) -> Self {
        Self { values, convention, frame: None, crs: None, warnings: Vec::new() }
    }
}

/// From grey or red, green and blue, then perhaps opacity, each from 0 to `white`.
#[inline]
pub(super) fn colour(samples: &[u16], white: u16) -> Value {
    let byte = |sample: u16| match white {
        255 => sample as u8,
        _ => ((u32::from(sample) * 255 + u32::from(white / 2)) / u32::from(white)) as u8,
    };
    Value::Colour(match *samples {
        [red, green, blue, opacity] => [red, green, blue, opacity].map(byte),
        [red, green, blue] => [red, green, blue, white].map(byte),
        [grey, opacity] => [grey, grey, grey, opacity].map(byte),
        _ => [samples[0], samples[0], samples[0], white].map(byte),
    })
}

/// From a byte each for red, green, blue and opacity.
pub(super) fn of_pixels(shape: Shape, bytes: &[u8]) -> Result<Picture, Error> {
    if shape.cell_count().checked_mul(4) != Some(bytes.len()) {
        let reason = format!("{shape} pixels take four bytes each, but there are {}", bytes.len());
        return Err(Error::of("picture", reason));
    }
    let (pixels, _) = bytes.as_chunks();
    let is_grey = pixels.iter().all(|&pixel| pixel == [pixel[0], pixel[0], pixel[0], 255]);
    let values = Values::from_fn(shape, |index| match pixels[index] {
        [grey, ..] if is_grey => Value::Number(grey.into()),
        pixel => Value::Colour(pixel),
    })?;
    Ok(Picture::new(values, Convention::Picture { white: 255, is_masked: false }))
}

pub(super) fn is_tiff(start: &[u8]) -> bool {
    matches!(start, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

/// `None` if `start` is that of no picture. Only a TIFF has sidecars and bands.
#[cfg_attr(not(feature = "pictures"), expect(unused_variables))]
pub(super) fn read(
    start: &[u8],
    input: &mut dyn BufRead,
    sidecars: Sidecars<'_>,
    band: Option<usize>,
    max_cells: usize,
) -> Result<Option<Picture>, Error> {
    let format = match start {
        [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] => {
            return pnm::read(input, max_cells).map(Some);
        }
        [0x89, b'P', b'N', b'G', ..] => "PNG",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "GIF",
        [0xff, 0xd8, 0xff, ..] => "JPEG",
        _ if is_tiff(start) => "TIFF",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        // Two letters are too few to go by, but no text has a zero.
        [b'B', b'M', rest @ ..] if rest.contains(&0) => "BMP",
        _ => return Ok(None),
    };
    #[cfg(feature = "pictures")]
    return match format {
        "TIFF" => super::tiff::read(input, sidecars, band, max_cells).map(Some),
        _ => super::codecs::read(format, input, max_cells).map(Some),
    };
    #[cfg(not(feature = "pictures"))]
    Err(Error::of(format, "reading it needs the feature `pictures`"))
}
