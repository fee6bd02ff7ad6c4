//! An array as a GeoTIFF.

use std::io::{self, Seek, Write};
use std::path::Path;

use gridwave_grid::{Shape, UNREACHED};
use tiff_reader::constants::{Compression, Predictor};
use tiff_reader::{Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriteSample, TiffWriter, WriteOptions};

use super::array::{Array, Element};
use super::file::{replace_raster, require_room};
use crate::read::crs::{KEYS_TAG, NUMBERS_TAG, TEXT_TAG};
use crate::read::tiff::metadata::{MATRIX_TAG, NO_DATA_TAG, PIXEL_SCALE_TAG, TIE_POINTS_TAG};

const STRIP_CELLS: usize = 1 << 15;

impl Array<'_> {
    /// Writes a GeoTIFF of one band in Deflate strips, with a page for each layer. No data is 255
    /// among truth values, 4294967295 in `uint32`, -2147483648 in `int32` and NaN in `float64`.
    /// Signed integers are `int32` if they all fit.
    ///
    /// Fails unless there is a value for each cell of a map.
    pub fn write_tiff(&self, out: impl Write + Seek) -> io::Result<()> {
        let (shape, value) = self.raster()?;
        let values = (0..shape.cell_count()).map(&value);
        let fits = |value: f64| value.abs() <= i32::MAX.into();
        match self.element {
            Element::Bool => self.pages(out, shape, values, u8::MAX, |n| (n != 0.0).into()),
            Element::U32 => self.pages(out, shape, values, UNREACHED, |n| n as u32),
            Element::I64 if values.clone().flatten().all(fits) => {
                self.pages(out, shape, values, i32::MIN, |n| n as i32)
            }
            _ => self.pages(out, shape, values, f64::NAN, |n| n),
        }
    }

    /// Stores a GeoTIFF, which replaces any old file only once it is complete. The old one's
    /// `.aux.xml`, `.msk` and `.ovr` files are then deleted, as GDAL deletes them.
    pub fn save_tiff(&self, path: impl AsRef<Path>) -> io::Result<()> {
        replace_raster(path.as_ref(), |out| self.write_tiff(out))
    }

    fn pages<T: TiffWriteSample + ToString>(
        &self,
        out: impl Write + Seek,
        shape: Shape,
        values: impl Iterator<Item = Option<f64>>,
        no_data: T,
        sample: impl Fn(f64) -> T,
    ) -> io::Result<()> {
        let (rows, cols) = (shape.rows(), shape.cols());
        let height = (STRIP_CELLS / cols).clamp(1, rows);
        // The encoder holds several copies of a strip.
        require_room(6 * height * cols * size_of::<T>())?;
        // Whole distances differ little from their neighbours, so their differences pack well.
        let predictor = if size_of::<T>() == 4 { Predictor::Horizontal } else { Predictor::None };
        let page = ImageBuilder::new(cols as u32, rows as u32)
            .sample_type::<T>()
            .strips(height as u32)
            .compression(Compression::Deflate)
            .deflate_level(1)
            .predictor(predictor)
            .tag(Tag::new(NO_DATA_TAG, TagValue::Ascii(no_data.to_string().to_lowercase())));
        let page = self.place_tags().fold(page, ImageBuilder::tag);
        let mut samples = values.map(|value| value.map_or(no_data, &sample));
        let write = || {
            let mut file = TiffWriter::new(out, WriteOptions::auto())?;
            for _ in 0..shape.layers() {
                let page = file.add_image(page.clone())?;
                for (index, top) in (0..rows).step_by(height).enumerate() {
                    let strip = samples.by_ref().take(height.min(rows - top) * cols);
                    file.write_block(&page, index, &Vec::from_iter(strip))?;
                }
            }
            file.finish().map(drop)
        };
        write().map_err(|error| match error {
            tiff_writer::Error::Io(error) => error,
            error => io::Error::other(error),
        })
    }

    /// The tags that hold the transform and the coordinate system.
    fn place_tags(&self) -> impl Iterator<Item = Tag> {
        let mut tags = match self.frame.map(|frame| frame.transform()) {
            Some([width, 0.0, x, 0.0, down @ ..0.0, y]) if width > 0.0 => vec![
                (PIXEL_SCALE_TAG, TagValue::Double(vec![width, -down, 0.0])),
                (TIE_POINTS_TAG, TagValue::Double(vec![0.0, 0.0, 0.0, x, y, 0.0])),
            ],
            Some([a, b, c, d, e, f]) => {
                let rows = [[a, b, 0.0, c], [d, e, 0.0, f], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
                vec![(MATRIX_TAG, TagValue::Double(rows.concat()))]
            }
            None => Vec::new(),
        };
        if let Some((keys, numbers, text)) = self.crs.map(|crs| crs.to_keys()) {
            tags.push((KEYS_TAG, TagValue::Short(keys)));
            if !numbers.is_empty() {
                tags.push((NUMBERS_TAG, TagValue::Double(numbers.into())));
            }
            if !text.is_empty() {
                tags.push((TEXT_TAG, TagValue::Ascii(text.into())));
            }
        }
        tags.into_iter().map(|(code, value)| Tag::new(code, value))
    }
}
