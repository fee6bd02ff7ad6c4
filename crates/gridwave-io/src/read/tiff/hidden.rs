//! Masks, alpha bands and missing blocks.

use std::sync::Arc;

use gridwave_grid::raw::memory;
use gridwave_grid::{Grid, Shape};
use tiff_reader::source::FileSource;
use tiff_reader::{Ifd, TiffFile};

use super::page::{Page, Plane};
use super::{MASK, bad, in_our_words, open, subfile};
use crate::Error;
use crate::read::sidecars::{self, Sidecars};

/// The cells that hold no data whatever their samples are.
pub(super) struct Hidden {
    pub(super) shape: Shape,
    /// 1 for each such cell. It stays empty while there is no cause for any.
    pub(super) cells: Vec<u8>,
}

impl Hidden {
    pub(super) fn cells(&mut self) -> Result<&mut [u8], Error> {
        if self.cells.is_empty() {
            self.cells = memory::zeroed(self.shape.cell_count())?;
        }
        Ok(&mut self.cells)
    }

    pub(super) fn add_gaps(&mut self, pages: &[Page<'_>], band: usize) -> Result<(), Error> {
        let (height, width) = (self.shape.rows(), self.shape.cols());
        for (layer, page) in pages.iter().enumerate() {
            for [rows, cols] in page.gaps(band) {
                let cells = self.cells()?;
                rows.for_each(|row| cells[(layer * height + row) * width..][cols.clone()].fill(1));
            }
        }
        Ok(())
    }

    /// A mask is a page of the file, or else a `.msk` file beside it.
    pub(super) fn add_mask(
        &mut self,
        file: &TiffFile,
        sidecars: Sidecars<'_>,
        band: usize,
        max_cells: usize,
    ) -> Result<(), Error> {
        let shape = self.shape;
        let mut add = |file: &TiffFile, ifd: &Ifd| {
            let mask = Page::new(file, ifd, max_cells)?;
            if mask.shape != shape {
                return Err(bad(format_args!("its mask has {} cells, not {shape}", mask.shape)));
            }
            let band = if band < mask.bands { band } else { 0 };
            self.add_zeros(&[mask], band)
        };
        if let Some(ifd) = file.ifds()[1..].iter().find(|ifd| subfile(ifd) == MASK) {
            return add(file, ifd);
        }
        let Some(path) = sidecars.find(".msk") else { return Ok(()) };
        let beside = |error| sidecars::bad("msk", error);
        let source = FileSource::open(&path).map_err(in_our_words).map_err(beside)?;
        let file = open(Arc::new(source)).map_err(beside)?;
        file.ifd(0).map_err(in_our_words).and_then(|ifd| add(&file, ifd)).map_err(beside)
    }

    /// Hides the cells that are 0 in a band.
    pub(super) fn add_zeros(&mut self, pages: &[Page<'_>], band: usize) -> Result<(), Error> {
        let layer = self.shape.rows() * self.shape.cols();
        let put = |cells: &mut [u8], samples: &[u8]| match samples.len() / cells.len() {
            1 => cells.iter_mut().zip(samples).for_each(|(cell, &s)| *cell |= u8::from(s == 0)),
            size => cells.iter_mut().zip(samples.chunks(size)).for_each(|(cell, sample)| {
                *cell |= u8::from(sample.iter().all(|&byte| byte == 0));
            }),
        };
        let mut layers = pages.iter().zip(self.cells()?.chunks_mut(layer));
        layers.try_for_each(|(page, cells)| page.read(Plane::Band(band), cells, put))
    }

    /// A grid with a wall for each hidden cell, which takes an eighth of the room.
    pub(super) fn into_shown(self) -> Result<Option<Grid>, Error> {
        let shown = || Grid::from_slice(self.shape, &self.cells, |&cell| cell == 0);
        Ok((!self.cells.is_empty()).then(shown).transpose()?)
    }
}
