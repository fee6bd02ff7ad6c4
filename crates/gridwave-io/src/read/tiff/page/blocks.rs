//! The blocks that the library decodes too slowly, or not at all.

use std::ops::Range;

use tiff_reader::{TiffError, filters};

use super::{Page, Plane, Window};
use crate::read::npy::ieee;

const WHITE_IS_ZERO: u16 = 0;
const YCBCR: u16 = 6;

const UNPACKED: u16 = 1;
const LZW: u16 = 5;
const DEFLATE: u16 = 8;
const ZSTD: u16 = 50000;

impl Page<'_> {
    /// Whether [`decode_numbers`](Self::decode_numbers) can read its bands.
    pub(super) fn has_plain_blocks(&self) -> bool {
        self.is_half()
            || matches!(self.bits, 8 | 16 | 32 | 64)
                && matches!(self.ifd.compression(), UNPACKED | LZW | DEFLATE | ZSTD)
                && self.ifd.fill_order() == 1
                && self.ifd.photometric_interpretation() != Some(YCBCR)
    }

    /// One band of a block. The library's own way copies it several times, and has no type for
    /// 16-bit floats, which become 32-bit ones here.
    pub(super) fn decode_numbers(
        &self,
        band: usize,
        rows: &Range<usize>,
        cols: &Range<usize>,
    ) -> Result<Window, TiffError> {
        let (bands, within) = if self.is_planar() { (1, 0) } else { (self.bands, band) };
        let size = usize::from(self.bits / 8);
        let mut line = size * bands * self.block.cols();
        let len = line * self.block.rows();
        let mut bytes = match self.stored(band, rows, cols, len)? {
            Some(stored) => unpacked(self.ifd.compression(), stored, len)?,
            None => vec![0; len],
        };
        let order = self.file.byte_order();
        // GDAL heeds a predictor only in a packed file.
        let predictor = if self.ifd.compression() == UNPACKED { 1 } else { self.ifd.predictor() };
        for row in bytes.get_mut(..line * rows.len()).ok_or_else(damaged)?.chunks_mut(line) {
            filters::fix_endianness_and_predict(row, self.bits, bands as u16, order, predictor)?;
            match size {
                _ if bands == 1 => {}
                1 => gather::<1>(row, bands, within),
                2 => gather::<2>(row, bands, within),
                4 => gather::<4>(row, bands, within),
                _ => gather::<8>(row, bands, within),
            }
        }
        if self.is_half() {
            let lines = bytes.chunks(line).take(rows.len());
            let halves = lines.flat_map(|row| &row.as_chunks().0[..cols.len()]);
            let numbers = halves.map(|&half| ieee(u16::from_ne_bytes(half).into(), 5, 10) as f32);
            bytes = numbers.flat_map(f32::to_ne_bytes).collect();
            line = 4 * cols.len();
        }
        Ok(Window { bytes, line, used: self.sample_size() * cols.len() })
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
        let Some(stored) = self.stored(0, rows, cols, self.block.cell_count())? else {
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

    /// The bytes in the file of the block that starts at these rows and columns, and unpacks to
    /// `len` bytes. No packing doubles that, so a length that lies costs little.
    fn stored(
        &self,
        band: usize,
        rows: &Range<usize>,
        cols: &Range<usize>,
        len: usize,
    ) -> Result<Option<Vec<u8>>, TiffError> {
        let across = self.shape.cols().div_ceil(self.block.cols());
        let index = rows.start / self.block.rows() * across + cols.start / self.block.cols();
        let most = 2 * len as u64 + 1024;
        let read = |(start, len)| self.file.source().read_exact_at(start, most.min(len) as usize);
        self.extents[self.first_block(band) + index].map(read).transpose()
    }
}

fn unpacked(compression: u16, stored: Vec<u8>, len: usize) -> Result<Vec<u8>, TiffError> {
    match compression {
        UNPACKED => Ok(stored),
        // The library's decoder takes five times as long as this one.
        ZSTD => zstd::bulk::decompress(&stored, len).map_err(|_| damaged()),
        _ => filters::decompress(compression, &stored, 0, None, len),
    }
}

/// Moves one band's samples, of `SIZE` bytes each, to the start of a row.
fn gather<const SIZE: usize>(row: &mut [u8], bands: usize, band: usize) {
    let samples = row.as_chunks_mut::<SIZE>().0;
    (0..samples.len() / bands).for_each(|col| samples[col] = samples[col * bands + band]);
}

fn damaged() -> TiffError {
    TiffError::DecompressionFailed { index: 0, reason: String::new() }
}
