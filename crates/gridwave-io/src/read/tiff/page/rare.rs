//! Two rare kinds of block that the library does not decode by itself.

use std::ops::Range;

use tiff_reader::{TiffError, filters};

use super::{Page, Plane};
use crate::read::npy::ieee;

const WHITE_IS_ZERO: u16 = 0;

impl Page<'_> {
    /// A block of 16-bit floats, which the library unpacks but has no type for, as 32-bit ones.
    pub(super) fn decode_halves(
        &self,
        band: usize,
        rows: &Range<usize>,
        cols: &Range<usize>,
    ) -> Result<Vec<u8>, TiffError> {
        let (bands, within) = if self.is_planar() { (1, 0) } else { (self.bands, band) };
        let line = 2 * bands * self.block.cols();
        let len = line * self.block.rows();
        let mut block = match self.stored(band, rows, cols)? {
            Some(stored) => filters::decompress(self.ifd.compression(), &stored, 0, None, len)?,
            None => vec![0; len],
        };
        let (order, predictor) = (self.file.byte_order(), self.ifd.predictor());
        let mut floats = Vec::with_capacity(4 * rows.len() * cols.len());
        for row in block.get_mut(..line * rows.len()).ok_or_else(damaged)?.chunks_mut(line) {
            filters::fix_endianness_and_predict(row, 16, bands as u16, order, predictor)?;
            let halves = row.as_chunks().0.iter().skip(within).step_by(bands).take(cols.len());
            let numbers = halves.map(|&half| ieee(u16::from_ne_bytes(half).into(), 5, 10) as f32);
            floats.extend(numbers.flat_map(f32::to_ne_bytes));
        }
        Ok(floats)
    }

    /// A block in the fax code that scanners write, which the library lacks.
    pub(super) fn decode_fax(
        &self,
        plane: Plane,
        rows: &Range<usize>,
        cols: &Range<usize>,
    ) -> Result<Vec<u8>, TiffError> {
        let [zero, one] = match plane {
            Plane::Band(_) => [0, 1],
            _ if self.ifd.photometric_interpretation() == Some(WHITE_IS_ZERO) => [255, 0],
            Plane::Colours => [0, 255],
        };
        let Some(stored) = self.stored(0, rows, cols)? else {
            return Ok(vec![zero; rows.len() * cols.len()]);
        };
        let is_reversed = self.ifd.fill_order() == 2;
        let bytes =
            stored.into_iter().map(|byte| if is_reversed { byte.reverse_bits() } else { byte });
        let mut cells = Vec::with_capacity(rows.len() * cols.len());
        let add_row = |changes: &[u32]| {
            let colours = fax::decoder::pels(changes, cols.len() as u32);
            cells
                .extend(colours.map(|colour| if colour == fax::Color::White { zero } else { one }));
        };
        fax::decoder::decode_g4(bytes, self.block.cols() as u32, Some(rows.len() as u32), add_row)
            .ok_or_else(damaged)?;
        Ok(cells)
    }

    /// The bytes in the file of the block that starts at these rows and columns.
    fn stored(
        &self,
        band: usize,
        rows: &Range<usize>,
        cols: &Range<usize>,
    ) -> Result<Option<Vec<u8>>, TiffError> {
        let across = self.shape.cols().div_ceil(self.block.cols());
        let index = rows.start / self.block.rows() * across + cols.start / self.block.cols();
        let read = |(start, len)| self.file.source().read_exact_at(start, len as usize);
        self.extents[self.first_block(band) + index].map(read).transpose()
    }
}

fn damaged() -> TiffError {
    TiffError::DecompressionFailed { index: 0, reason: String::new() }
}
