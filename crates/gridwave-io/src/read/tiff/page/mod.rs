//! One page of a TIFF: its layout, checked against the limits, and its blocks.

mod blocks;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use gridwave_grid::Shape;
use gridwave_grid::raw::memory;
use tiff_reader::{ExtraSample, Ifd, TiffError, TiffFile};

use super::{bad, in_our_words, unread};
use crate::Error;
use crate::read::codecs::SLACK;

/// Small blocks are decoded together, until they have this many cells.
const WINDOW: usize = 1 << 16;
/// A thread is worth starting for this many cells.
const CELLS_A_THREAD: usize = 1 << 21;
const MOST_THREADS: usize = 8;
/// More than a thread's stack, and the tables of any decoder.
const DECODER_BYTES: usize = 4 << 20;

const FAX: u16 = 4;
/// LERC and WebP may keep the alpha band apart from the others, where the library misses it.
const ALPHA_APART: [u16; 2] = [34887, 50001];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Unsigned,
    Signed,
    Float,
}

/// What is read of each cell.
#[derive(Clone, Copy)]
pub(super) enum Plane {
    /// One sample as it is stored. Bands count from 0.
    Band(usize),
    /// Grey, or red, green and blue, and then any further samples.
    Colours,
}

/// Decoded rows, which start `line` bytes apart. Only the first `used` bytes of each count.
struct Window {
    bytes: Vec<u8>,
    line: usize,
    used: usize,
}

pub(super) struct Page<'a> {
    file: &'a TiffFile,
    pub(super) ifd: &'a Ifd,
    pub(super) shape: Shape,
    pub(super) bands: usize,
    pub(super) kind: Kind,
    pub(super) bits: u16,
    /// The size of a tile or a strip.
    block: Shape,
    /// Where each block starts in the file, and its length. A missing block has none.
    extents: Vec<Option<(u64, u64)>>,
}

impl<'a> Page<'a> {
    /// Fails before anything is allocated for its cells if it needs more room than `max_cells` allow.
    pub(super) fn new(file: &'a TiffFile, ifd: &'a Ifd, max_cells: usize) -> Result<Self, Error> {
        let shape =
            Shape::new(ifd.height() as usize, ifd.width() as usize).within_limit(max_cells)?;
        let first = |values: Result<Vec<u16>, _>| {
            values.map(|values| values.first().copied().unwrap_or(1)).map_err(in_our_words)
        };
        let bits = first(ifd.bits_per_sample())?;
        let kind = match first(ifd.sample_format())? {
            2 => Kind::Signed,
            3 => Kind::Float,
            _ => Kind::Unsigned,
        };
        let (block, offsets, lens) = match ifd.tile_height().zip(ifd.tile_width()) {
            Some((rows, cols)) => ([rows, cols], ifd.tile_offsets(), ifd.tile_byte_counts()),
            None => {
                let rows = ifd.rows_per_strip().min(ifd.height());
                ([rows, ifd.width()], ifd.strip_offsets(), ifd.strip_byte_counts())
            }
        };
        let extents = offsets.into_iter().flatten().zip(lens.into_iter().flatten());
        let extents = extents.map(|(start, len)| (start > 0 && len > 0).then_some((start, len)));
        let page = Self {
            file,
            ifd,
            shape,
            bands: ifd.samples_per_pixel().into(),
            kind,
            bits,
            block: Shape::new(block[0] as usize, block[1] as usize),
            extents: memory::collect(extents)?,
        };
        page.check(max_cells)?;
        Ok(page)
    }

    fn check(&self, max_cells: usize) -> Result<(), Error> {
        if !self.is_half() {
            self.ifd.raster_layout().map_err(in_our_words)?;
        }
        let Self { block, bands, .. } = *self;
        let planes = if self.is_planar() { bands } else { 1 };
        if block.rows() == 0
            || block.cols() == 0
            || bands == 0
            || Some(self.extents.len()) != self.blocks_in_a_plane().checked_mul(planes)
        {
            return Err(bad("it is damaged: its list of blocks does not fit its size"));
        }
        let cells = block.rows().saturating_mul(block.cols());
        let bytes = cells.saturating_mul(bands / planes * self.sample_size());
        let limit = |each: usize| max_cells.saturating_mul(each).saturating_add(SLACK);
        if bytes > limit(8) || cells.saturating_mul(self.blocks_in_a_plane()) > limit(4) {
            return Err(bad(format_args!("its blocks of {block} cells are over the limit")));
        }
        let is_cut =
            |&(start, len): &(u64, u64)| start.saturating_add(len) > self.file.source().len();
        if self.extents.iter().flatten().any(is_cut) {
            return Err(bad("the file ends within its cells"));
        }
        Ok(())
    }

    /// The bytes of a sample once it is read.
    pub(super) fn sample_size(&self) -> usize {
        if self.is_half() { 4 } else { self.bits.div_ceil(8).into() }
    }

    /// The band that says how opaque each cell is.
    pub(super) fn alpha(&self) -> Option<usize> {
        let extra = self.ifd.extra_samples().ok()?;
        let is_alpha =
            |kind| matches!(kind, &(ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha));
        Some(self.bands.checked_sub(extra.len())? + extra.iter().position(is_alpha)?)
    }

    /// The rows and the columns of each block that the file leaves out of a band.
    pub(super) fn gaps(&self, band: usize) -> impl Iterator<Item = [Range<usize>; 2]> {
        let Self { shape, block, .. } = *self;
        let across = shape.cols().div_ceil(block.cols());
        let extents = &self.extents[self.first_block(band)..][..self.blocks_in_a_plane()];
        let span = |at: usize, side: usize, len: usize| at * side..len.min((at + 1) * side);
        extents.iter().enumerate().filter(|(_, extent)| extent.is_none()).map(move |(index, _)| {
            [
                span(index / across, block.rows(), shape.rows()),
                span(index % across, block.cols(), shape.cols()),
            ]
        })
    }

    /// Decodes the page into `out`, which has the same number of bytes for each cell. `put` takes
    /// a part of a row there from its decoded bytes.
    pub(super) fn read(
        &self,
        plane: Plane,
        out: &mut [u8],
        put: impl Fn(&mut [u8], &[u8]) + Sync,
    ) -> Result<(), Error> {
        let [height, width] = self.window(plane);
        let line = out.len() / self.shape.rows();
        let size = line / self.shape.cols();
        let stripes = Mutex::new(out.chunks_mut(height.saturating_mul(line)).enumerate());
        let next = || stripes.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some((number, stripe)) = next() {
                let rows = number * height..number * height + stripe.len() / line;
                for left in (0..self.shape.cols()).step_by(width) {
                    let cols = left..self.shape.cols().min(left + width);
                    let window = self
                        .decode(plane, &rows, &cols)
                        .map_err(|error| self.fault(error, rows.start, left))?;
                    let parts = window.bytes.chunks(window.line).map(|row| &row[..window.used]);
                    for (row, part) in stripe.chunks_mut(line).zip(parts) {
                        put(&mut row[cols.start * size..cols.end * size], part);
                    }
                }
            }
            Ok(())
        };
        let threads = match self.shape.cell_count() / CELLS_A_THREAD {
            0 | 1 => 1,
            worth => {
                worth.min(MOST_THREADS).min(thread::available_parallelism().map_or(1, Into::into))
            }
        };
        // The decoders abort if there is no room for their copies of a window.
        let samples = if self.is_planar() { 1 } else { self.bands };
        let window = height.saturating_mul(width).saturating_mul(samples * self.sample_size());
        memory::require_room(threads, window.saturating_mul(4).saturating_add(DECODER_BYTES))?;
        thread::scope(|scope| {
            // If the system gives no thread, this one does all the work.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            others.into_iter().fold(work(), |result: Result<(), Error>, other| {
                result.and(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    fn fault(&self, error: TiffError, top: usize, left: usize) -> Error {
        match error {
            TiffError::DecompressionFailed { .. }
                if self.alpha().is_some() && ALPHA_APART.contains(&self.ifd.compression()) =>
            {
                unread("this alpha band in LERC or WebP compression is".into())
            }
            TiffError::DecompressionFailed { .. } => bad(format_args!(
                "it is damaged: the cells from {top},{left} on cannot be unpacked"
            )),
            error => in_our_words(error),
        }
    }

    /// The rows and columns that are decoded at a time: whole blocks, so none is decoded twice.
    fn window(&self, plane: Plane) -> [usize; 2] {
        let [rows, cols] = [self.block.rows(), self.block.cols()];
        let count = (WINDOW / (rows * cols * self.bands)).max(1);
        let is_plain = matches!(plane, Plane::Band(_)) && self.has_plain_blocks();
        match self.ifd.is_tiled() {
            _ if is_plain || self.is_fax() => [rows, cols],
            true => [rows, cols * count],
            false => [rows * count, cols],
        }
    }

    fn decode(
        &self,
        plane: Plane,
        rows: &Range<usize>,
        cols: &Range<usize>,
    ) -> Result<Window, TiffError> {
        let Self { file, ifd, .. } = *self;
        let (top, left, height, width) = (rows.start, cols.start, rows.len(), cols.len());
        let bytes = match plane {
            Plane::Band(band) if self.has_plain_blocks() => {
                return self.decode_numbers(band, rows, cols);
            }
            _ if self.is_fax() => self.decode_fax(plane, rows, cols),
            Plane::Band(band) if self.bands > 1 => {
                file.read_band_window_bytes_from_ifd(ifd, band, top, left, height, width)
            }
            Plane::Band(_) => file.read_window_bytes_from_ifd(ifd, top, left, height, width),
            Plane::Colours => {
                file.read_decoded_window_bytes_from_ifd(ifd, top, left, height, width)
            }
        }?;
        let line = bytes.len() / height;
        Ok(Window { bytes, line, used: line })
    }

    fn first_block(&self, band: usize) -> usize {
        if self.is_planar() { band * self.blocks_in_a_plane() } else { 0 }
    }

    fn blocks_in_a_plane(&self) -> usize {
        let Self { shape, block, .. } = *self;
        shape.rows().div_ceil(block.rows()) * shape.cols().div_ceil(block.cols())
    }

    fn is_planar(&self) -> bool {
        self.ifd.planar_configuration() == 2
    }

    fn is_half(&self) -> bool {
        self.kind == Kind::Float && self.bits == 16
    }

    fn is_fax(&self) -> bool {
        self.ifd.compression() == FAX && self.bits == 1 && self.bands == 1
    }
}
