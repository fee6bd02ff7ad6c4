//! PNG, BMP and GIF.

use std::io::{Cursor, Read};

use gridwave_grid::{Grid, Shape};
use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use super::decode::read_more;
use super::picture::{IsOpen, Pixel};
use crate::Error;

/// What a file may hold, or a decoder allocate, beside the pixels.
const SLACK: usize = 1 << 26;
/// No picture is packed tighter than this, so a header that claims so lies.
const MOST_PIXELS_A_BYTE: usize = 1 << 14;

pub(super) fn read(
    format: &'static str,
    input: &mut dyn Read,
    max_cells: usize,
    is_open: &mut IsOpen<'_>,
) -> Result<Grid, Error> {
    let bad = |error: image::ImageError| Error::of(format, error);
    let mut bytes = Vec::new();
    while read_more(input, &mut bytes, max_cells.saturating_mul(4).saturating_add(SLACK))? {}

    let mut reader = ImageReader::new(Cursor::new(&bytes));
    ImageFormat::from_extension(format).into_iter().for_each(|format| reader.set_format(format));
    let mut decoder = reader.into_decoder().map_err(bad)?;
    let ((cols, rows), colours) = (decoder.dimensions(), decoder.color_type());
    let shape = Shape::new(rows as usize, cols as usize).within_limit(max_cells)?;
    if shape.cell_count() / MOST_PIXELS_A_BYTE > bytes.len() {
        return Err(Error::of(format, format_args!("the file is too short for a {shape} picture")));
    }
    let len = shape.cell_count().saturating_mul(colours.bytes_per_pixel().into());
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(len.saturating_add(SLACK) as u64);
    decoder.set_limits(limits).map_err(bad)?;
    let mut pixels = Vec::new();
    pixels.try_reserve_exact(len).map_err(|_| {
        Error::of(format, format_args!("a {shape} picture is over the memory limit"))
    })?;
    pixels.resize(len, 0);
    decoder.read_image(&mut pixels).map_err(bad)?;

    let (channels, size) =
        (usize::from(colours.channel_count()), usize::from(colours.bytes_per_pixel()));
    Ok(Grid::from_fn(shape, |cell| {
        let (pixel, mut samples) = (&pixels[shape.index(cell) * size..][..size], [0; 4]);
        for (i, sample) in samples[..channels].iter_mut().enumerate() {
            *sample = if size == channels {
                pixel[i].into()
            } else {
                u16::from_ne_bytes([pixel[2 * i], pixel[2 * i + 1]]).into()
            };
        }
        is_open(Pixel::new(&samples[..channels], if size == channels { 0xff } else { 0xffff }))
    })?)
}
