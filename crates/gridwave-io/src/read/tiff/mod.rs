//! A TIFF: a raster of numbers, as GDAL reads it, or else a picture.

mod hidden;
pub(crate) mod metadata;
mod page;
mod samples;

use std::fmt::Display;
use std::io::Read;
use std::sync::Arc;

use gridwave_grid::Shape;
use gridwave_grid::raw::memory;
use image::metadata::Orientation;
use tiff_reader::source::{BytesSource, FileSource, SharedSource};
use tiff_reader::{Ifd, OpenOptions, ParseBudgets, TiffError, TiffFile};

use self::hidden::Hidden;
use self::metadata::{Metadata, Place};
use self::page::{Kind, Page, Plane};
use super::codecs::{Pixels, SLACK};
use super::convention::Convention;
use super::decode::read_more;
use super::no_data;
use super::picture::Picture;
use super::sidecars::Sidecars;
use crate::Error;

const SUBFILE_TAG: u16 = 254;
const ORIENTATION_TAG: u16 = 274;
/// The bits of a subfile's type.
const OVERVIEW: u32 = 1;
const MASK: u32 = 4;
const MOST_PAGES: usize = 1 << 16;

const RGB: u16 = 2;
/// RGB, CMYK, YCbCr and CIELab.
const COLOUR_MODELS: [u16; 4] = [RGB, 5, 6, 8];

fn bad(reason: impl Display) -> Error {
    Error::of("TIFF", reason)
}

fn unread(what: String) -> Error {
    bad(format_args!("{what} not read; gdal_translate can convert it"))
}

fn in_our_words(error: TiffError) -> Error {
    match error {
        TiffError::Io(error, _) => error.into(),
        TiffError::DecodeOutputAllocationFailed { requested, .. } => {
            gridwave_grid::Error::out_of_memory(requested).into()
        }
        TiffError::Truncated { .. } | TiffError::OffsetOutOfBounds { .. } => {
            bad("the file ends too early, or its header is damaged")
        }
        TiffError::UnsupportedCompression(code) => unread(match code {
            2 | 3 => "Group 3 compression is".into(),
            6 => "old-style JPEG compression is".into(),
            34712 => "JPEG 2000 compression is".into(),
            34925 => "LZMA compression is".into(),
            50002 | 52546 => "JPEG XL compression is".into(),
            _ => format!("compression number {code} is"),
        }),
        TiffError::UnsupportedBitsPerSample(bits) => unread(format!("samples of {bits} bits are")),
        TiffError::UnsupportedSampleFormat(_) => unread("complex numbers are".into()),
        _ => bad("it is damaged: its header does not describe its cells"),
    }
}

/// `band` counts from 1.
pub(super) fn read(
    input: &mut dyn Read,
    sidecars: Sidecars<'_>,
    band: Option<usize>,
    max_cells: usize,
) -> Result<Picture, Error> {
    let file = open(match sidecars.0.filter(|path| path.is_file()) {
        // A file is read a block at a time, and so takes no memory beside its cells.
        Some(path) => Arc::new(FileSource::open(path).map_err(in_our_words)?),
        None => {
            let mut bytes = Vec::new();
            while read_more(input, &mut bytes, max_cells.saturating_mul(8).saturating_add(SLACK))? {
            }
            Arc::new(BytesSource::new(bytes))
        }
    })?;
    let ifd = file.ifd(0).map_err(in_our_words)?;
    let first = Page::new(&file, ifd, max_cells)?;
    let metadata = Metadata::new(ifd, sidecars)?;
    let Place { frame, crs, is_georeferenced } = metadata.place(first.shape)?;
    let chosen = chosen_band(&first, band, is_georeferenced)?;
    let meaning = metadata.meaning(chosen.unwrap_or(0))?;

    let others: Vec<_> = file.ifds()[1..].iter().filter(|ifd| subfile(ifd) == 0).collect();
    let is_stack = !others.is_empty() && others.iter().all(|other| size(other) == size(ifd));
    let mut warnings = Vec::new();
    if !others.is_empty() && (is_georeferenced || !is_stack) {
        warnings.push(format!("only the first of its {} pages is read", others.len() + 1));
    }
    warnings.extend(crs.as_ref().zip(frame).and_then(|(crs, frame)| crs.doubt(&frame)));
    if is_georeferenced && frame.is_none() {
        warnings.push("it has no transform, so its place and its metres are unknown".into());
    }
    let (shape, pages) = match is_stack && !is_georeferenced {
        true => stack(&file, first, &others, max_cells)?,
        false => (first.shape, vec![first]),
    };

    let page = &pages[0];
    let has_shades = page.kind == Kind::Unsigned && page.bits <= 16;
    let is_plain = meaning.no_data.is_none() && meaning.scale == 1.0 && meaning.offset == 0.0;
    let is_grey_picture = has_shades && is_plain && !is_georeferenced && band.is_none();
    let no_data = meaning.no_data.as_deref().and_then(no_data::number);
    let mut hidden = Hidden { shape, cells: Vec::new() };
    hidden.add_gaps(&pages, chosen.unwrap_or(0))?;
    hidden.add_mask(&file, sidecars, chosen.unwrap_or(0), max_cells)?;
    // In a picture, what is clear is floor.
    if is_georeferenced || chosen.is_some() && !is_grey_picture {
        let alpha = page.alpha().filter(|&alpha| Some(alpha) != chosen);
        alpha.into_iter().try_for_each(|alpha| hidden.add_zeros(&pages, alpha))?;
    }
    let picture = match chosen.filter(|_| !is_grey_picture) {
        Some(band) => {
            let values = samples::read(&pages, shape, band, &meaning, hidden.into_shown()?)?;
            Picture::new(values, Convention::Raster { no_data })
        }
        None => colours(&pages, hidden, no_data, is_georeferenced)?,
    };
    Ok(Picture { frame, crs, warnings, ..picture })
}

fn open(source: SharedSource) -> Result<TiffFile, Error> {
    let tags = usize::try_from(source.len()).unwrap_or(usize::MAX).saturating_add(SLACK);
    let options = OpenOptions {
        block_cache_bytes: 0,
        block_cache_slots: 0,
        parse_budgets: ParseBudgets {
            max_ifds: MOST_PAGES,
            max_metadata_value_bytes: tags,
            ..ParseBudgets::default()
        },
        // Each page checks its own limits.
        decode_output_bytes: usize::MAX,
    };
    TiffFile::from_source_with_options(source, options).map_err(in_our_words)
}

fn size(ifd: &Ifd) -> (u32, u32) {
    (ifd.height(), ifd.width())
}

fn subfile(ifd: &Ifd) -> u32 {
    ifd.tag(SUBFILE_TAG).and_then(|tag| tag.value.as_u32()).unwrap_or(0) & (OVERVIEW | MASK)
}

/// The band to read, counted from 0, or `None` if the bands are colours.
fn chosen_band(
    page: &Page<'_>,
    band: Option<usize>,
    is_georeferenced: bool,
) -> Result<Option<usize>, Error> {
    let model = page.ifd.photometric_interpretation().unwrap_or(1);
    let can_be_colours = match page.kind {
        Kind::Unsigned => page.bits <= 16,
        Kind::Signed => false,
        Kind::Float => page.bits == 32 && model == RGB && !is_georeferenced,
    };
    let bands = page.bands;
    match band {
        Some(band) if (1..=bands).contains(&band) => Ok(Some(band - 1)),
        Some(band) => Err(bad(format_args!("it has no band {band}; its bands are 1 to {bands}"))),
        None if can_be_colours && COLOUR_MODELS.contains(&model) => Ok(None),
        None if bands == 1 || bands == 2 && page.alpha() == Some(1) => Ok(Some(0)),
        None => Err(Error::Bands { count: bands }),
    }
}

/// The shape of a volume, and its pages.
fn stack<'a>(
    file: &'a TiffFile,
    first: Page<'a>,
    others: &[&'a Ifd],
    max_cells: usize,
) -> Result<(Shape, Vec<Page<'a>>), Error> {
    let layers = others.len() + 1;
    let shape =
        Shape::new_3d(layers, first.shape.rows(), first.shape.cols()).within_limit(max_cells)?;
    let kind = |page: &Page<'_>| {
        let colours = page.ifd.decoded_raster_layout().ok();
        let colours = colours.map(|layout| (layout.samples_per_pixel, layout.bytes_per_sample));
        (page.kind, page.bits, page.bands, colours)
    };
    let mut pages = vec![first];
    for (number, ifd) in (2..).zip(others) {
        let page = Page::new(file, ifd, max_cells / layers)?;
        if kind(&page) != kind(&pages[0]) {
            return Err(bad(format_args!("page {number} has another kind of sample than page 1")));
        }
        pages.push(page);
    }
    Ok((shape, pages))
}

fn colours(
    pages: &[Page<'_>],
    mut hidden: Hidden,
    no_data: Option<f64>,
    is_georeferenced: bool,
) -> Result<Picture, Error> {
    let (page, shape) = (&pages[0], hidden.shape);
    let layout = page.ifd.decoded_raster_layout().map_err(in_our_words)?;
    let (depth, samples) = (layout.bytes_per_sample, layout.samples_per_pixel);
    let is_grey =
        page.ifd.photometric_interpretation().is_none_or(|model| model < RGB) || samples < 3;
    let tints = if is_grey { 1 } else { 3 };
    let has_alpha = samples == tints + 1 && (page.alpha().is_some() || !is_georeferenced);
    let mut bytes = memory::zeroed(shape.cell_count().saturating_mul(depth * samples))?;
    let layer = bytes.len() / pages.len();
    for (page, layer) in pages.iter().zip(bytes.chunks_mut(layer)) {
        page.read(Plane::Colours, layer, <[u8]>::copy_from_slice)?;
    }
    let channels = tints + usize::from(has_alpha);
    let pixels = Pixels { bytes, shape, size: depth * samples, depth, channels };
    if let Some(no_data) = no_data {
        for (index, is_hidden) in hidden.cells()?.iter_mut().enumerate() {
            let tints = &pixels.samples(index)[..tints];
            *is_hidden |= u8::from(tints.iter().all(|&tint| f64::from(tint) == no_data));
        }
    }
    // A transform already says which way is up.
    let tag = page.ifd.tag(ORIENTATION_TAG).filter(|_| !is_georeferenced);
    let orientation = tag.and_then(|tag| Orientation::from_exif(tag.value.as_u16()? as u8));
    pixels.into_picture(orientation.unwrap_or(Orientation::NoTransforms), &hidden.cells)
}
