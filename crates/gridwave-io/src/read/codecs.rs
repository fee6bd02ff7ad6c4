//! PNG, BMP, GIF, JPEG and WebP, and the pixels of any picture.

use std::io::{Cursor, Read};

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Shape};
use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::convention::Convention;
use super::decode::read_more;
use super::picture::{Picture, colour};
use super::values::{Value, ValueList, Values};
use crate::Error;

/// What a file may hold, or a decoder allocate, beside the pixels.
pub(super) const SLACK: usize = 1 << 26;
/// No picture is packed tighter than this, so a header that claims so lies.
const MOST_PIXELS_A_BYTE: usize = 1 << 14;

pub(super) fn read(
    format: &'static str,
    input: &mut dyn Read,
    max_cells: usize,
) -> Result<Picture, Error> {
    let bad = |error| match error {
        ImageError::Unsupported(_) => {
            Error::of(format, "this kind is not read; save it as a plain PNG")
        }
        ImageError::Limits(_) => Error::of(format, "it needs more memory than its size explains"),
        _ => Error::of(format, "the file is damaged, or ends within the picture"),
    };
    let mut bytes = Vec::new();
    while read_more(input, &mut bytes, max_cells.saturating_mul(4).saturating_add(SLACK))? {}
    // The decoder would paint the missing part grey, which is floor.
    if format == "JPEG" && is_cut_short(&bytes) {
        return Err(Error::of(format, "the file ends within the picture"));
    }

    let mut reader = ImageReader::new(Cursor::new(&bytes));
    ImageFormat::from_extension(format).into_iter().for_each(|format| reader.set_format(format));
    let mut decoder = reader.into_decoder().map_err(bad)?;
    let (cols, rows) = decoder.dimensions();
    let shape = Shape::new(rows as usize, cols as usize).within_limit(max_cells)?;
    require_plausible(format, shape, &bytes)?;
    let size = usize::from(decoder.color_type().bytes_per_pixel());
    let channels = usize::from(decoder.color_type().channel_count());
    let len = shape.cell_count().saturating_mul(size);
    // These decoders hold copies of their own, and abort if there is no room for them.
    let copies = match format {
        "JPEG" | "WebP" => 4,
        "GIF" => 2,
        _ => 1,
    };
    memory::require_room(len, copies)?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(len.saturating_mul(copies).saturating_add(SLACK) as u64);
    decoder.set_limits(limits).map_err(bad)?;
    // A camera stores its pictures on their side, and notes that. Viewers turn them.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut pixels = memory::zeroed(len)?;
    decoder.read_image(&mut pixels).map_err(bad)?;
    Pixels { bytes: pixels, shape, size, depth: size / channels, channels }
        .into_picture(orientation, &[])
}

/// Fails if the file is too short for what its header claims.
fn require_plausible(format: &'static str, shape: Shape, bytes: &[u8]) -> Result<(), Error> {
    // WebP alone can pack a plain picture of any size into a few bytes.
    if format != "WebP" && shape.cell_count() / MOST_PIXELS_A_BYTE > bytes.len() {
        return Err(Error::of(format, format_args!("the file is too short for a {shape} picture")));
    }
    Ok(())
}

/// Whether the last scan of a JPEG has no end.
fn is_cut_short(bytes: &[u8]) -> bool {
    memchr::memmem::rfind(bytes, b"\xff\xd9").is_none_or(|end| {
        // A whole thumbnail may come first, and a phone may put anything after the picture.
        let scans = memchr::memmem::find_iter(&bytes[end..], b"\xff\xda\0");
        end < 1 << 16 && scans.count() > 0
    })
}

pub(super) struct Pixels {
    pub(super) bytes: Vec<u8>,
    pub(super) shape: Shape,
    /// The bytes of a pixel.
    pub(super) size: usize,
    /// The bytes of a sample. Four make a float.
    pub(super) depth: usize,
    /// The samples of a pixel that count, which are its first.
    pub(super) channels: usize,
}

impl Pixels {
    #[inline]
    pub(super) fn samples(&self, index: usize) -> [u16; 4] {
        let pixel = &self.bytes[index * self.size..][..self.size];
        std::array::from_fn(|i| match self.depth {
            _ if i >= self.channels => 0,
            1 => pixel[i].into(),
            2 => u16::from_ne_bytes(pixel.as_chunks().0[i]),
            _ => (f32::from_ne_bytes(pixel.as_chunks().0[i]) * 65535.0) as u16,
        })
    }

    /// `hidden` is empty, or has 1 for each pixel without data and 0 for each other.
    pub(super) fn into_picture(
        self,
        orientation: Orientation,
        hidden: &[u8],
    ) -> Result<Picture, Error> {
        let white = if self.depth == 1 { 0xff } else { 0xffff };
        let is_hidden = |index: usize| hidden.get(index) == Some(&1);
        let is_grey = |index| match self.samples(index)[..self.channels] {
            _ if is_hidden(index) => true,
            [red, green, blue, opacity] => red == green && red == blue && opacity == white,
            [red, green, blue] => red == green && red == blue,
            [_, opacity] => opacity == white,
            _ => true,
        };
        let is_grey = self.channels == 1 || (0..self.shape.cell_count()).all(is_grey);
        let convention = Convention::Picture { white, is_masked: !hidden.is_empty() };
        if self.size == 1 && orientation == Orientation::NoTransforms && hidden.is_empty() {
            let mut list = ValueList::new();
            list.extend_bytes(&self.bytes, |grey| Value::Number(grey.into()))?;
            return Ok(Picture::new(list.into_values(self.shape), convention));
        }
        let (shape, stored) = turned(self.shape, orientation);
        let values = Values::from_fn(shape, |index| match stored(index) {
            index if is_hidden(index) => Value::MISSING,
            index if is_grey => Value::Number(self.samples(index)[0].into()),
            index => colour(&self.samples(index)[..self.channels], white),
        })?;
        Ok(Picture::new(values, convention))
    }
}

/// The shape as it is seen, and where each of its cells is stored.
fn turned(stored: Shape, orientation: Orientation) -> (Shape, impl Fn(usize) -> usize) {
    // Exif numbers them so: 5 to 8 swap the axes, and the others only mirror.
    let exif = orientation.to_exif();
    let seen = match exif {
        ..=4 => stored,
        _ if stored.is_3d() => Shape::new_3d(stored.layers(), stored.cols(), stored.rows()),
        _ => Shape::new(stored.cols(), stored.rows()),
    };
    let index = move |index| {
        if exif == 1 {
            return index;
        }
        let Cell { layer, row, col } = seen.cell(index);
        let (row, col) = if exif > 4 { (col, row) } else { (row, col) };
        let row = if matches!(exif, 3 | 4 | 6 | 7) { stored.rows() - 1 - row } else { row };
        let col = if matches!(exif, 2 | 3 | 7 | 8) { stored.cols() - 1 - col } else { col };
        (layer * stored.rows() + row) * stored.cols() + col
    };
    (seen, index)
}
