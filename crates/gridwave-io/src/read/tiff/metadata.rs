//! What GDAL knows of a TIFF beside its cells: from the `.aux.xml` file first, then from the tags,
//! and last from a world file.

use gridwave_grid::Shape;
use tiff_reader::Ifd;

use super::bad;
use crate::Error;
use crate::read::crs::{KEYS_TAG, NUMBERS_TAG, TEXT_TAG};
use crate::read::sidecars::{self, Sidecars};
use crate::read::{Crs, Frame, no_data};

pub(crate) const PIXEL_SCALE_TAG: u16 = 33550;
pub(crate) const TIE_POINTS_TAG: u16 = 33922;
pub(crate) const MATRIX_TAG: u16 = 34264;
pub(crate) const NO_DATA_TAG: u16 = 42113;
const METADATA_TAG: u16 = 42112;

const AUXILIARY: &str = ".aux.xml";

pub(super) struct Metadata<'a> {
    ifd: &'a Ifd,
    sidecars: Sidecars<'a>,
    auxiliary: String,
}

/// What a band's samples stand for.
pub(super) struct Meaning {
    /// It stays text, since a 64-bit integer does not fit a float.
    pub(super) no_data: Option<String>,
    pub(super) scale: f64,
    pub(super) offset: f64,
}

pub(super) struct Place {
    pub(super) frame: Option<Frame>,
    pub(super) crs: Option<Crs>,
    /// Control points, or a coordinate system alone, make a raster too.
    pub(super) is_georeferenced: bool,
}

impl<'a> Metadata<'a> {
    pub(super) fn new(ifd: &'a Ifd, sidecars: Sidecars<'a>) -> Result<Self, Error> {
        Ok(Self { ifd, sidecars, auxiliary: sidecars.text(AUXILIARY)?.unwrap_or_default() })
    }

    pub(super) fn meaning(&self, band: usize) -> Result<Meaning, Error> {
        let has = |attributes: &str, name: &str, value: &dyn std::fmt::Display| {
            attributes.contains(&format!(" {name}=\"{value}\""))
        };
        let own = elements(&self.auxiliary, "PAMRasterBand")
            .find(|(attributes, _)| has(attributes, "band", &(band + 1)));
        let auxiliary = |name| elements(own?.1, name).next().map(|(_, text)| text);
        let tagged = |role: &str| {
            let mut items = elements(self.text(METADATA_TAG)?, "Item");
            let is_wanted = |item: &str| has(item, "role", &role) && has(item, "sample", &band);
            items.find(|(attributes, _)| is_wanted(attributes)).map(|(_, text)| text)
        };
        let number = |name, role, usual| {
            let Some(text) = auxiliary(name).or_else(|| tagged(role)) else { return Ok(usual) };
            let number = no_data::number(text).filter(|number| number.is_finite());
            number.ok_or_else(|| bad(format_args!("the {role} must be a number, not {text:.24?}")))
        };
        let no_data = auxiliary("NoDataValue").or(self.text(NO_DATA_TAG)).map(str::trim);
        let no_data = no_data.filter(|text| !text.is_empty());
        if let Some(text) = no_data.filter(|text| no_data::number(text).is_none()) {
            return Err(bad(format_args!(
                "the value for no data must be a number, not {text:.24?}"
            )));
        }
        Ok(Meaning {
            no_data: no_data.map(str::to_owned),
            scale: number("Scale", "scale", 1.0)?,
            offset: number("Offset", "offset", 0.0)?,
        })
    }

    pub(super) fn place(&self, shape: Shape) -> Result<Place, Error> {
        let keys = self.ifd.tag(KEYS_TAG).and_then(|tag| tag.value.as_u16_slice()).map(|keys| {
            let text = self.text(TEXT_TAG).unwrap_or_default();
            Crs::from_keys(keys.to_vec(), self.numbers(NUMBERS_TAG), text.to_owned())
        });
        let is_centred = keys.as_ref().is_some_and(Crs::is_centred);
        let tagged =
            self.tagged_transform().map(|own| if is_centred { cornered(own) } else { own });
        let transform = match self.auxiliary_transform()?.or(tagged) {
            None => self.world_file()?,
            known => known,
        };
        let auxiliary = elements(&self.auxiliary, "SRS").next();
        let auxiliary = auxiliary.and_then(|(_, wkt)| Crs::from_wkt(&wkt.replace("&quot;", "\"")));
        let crs = match auxiliary.or(keys.filter(Crs::is_given)) {
            None if transform.is_some() => self.sidecars.crs()?,
            known => known,
        };
        let frame = |transform| Frame::from_parts(shape, (transform, false), crs.as_ref());
        Ok(Place {
            frame: transform.map(frame).transpose()?,
            is_georeferenced: transform.is_some()
                || crs.is_some()
                || self.ifd.tag(TIE_POINTS_TAG).is_some(),
            crs,
        })
    }

    fn tagged_transform(&self) -> Option<[f64; 6]> {
        let [scale, ties, matrix] =
            [PIXEL_SCALE_TAG, TIE_POINTS_TAG, MATRIX_TAG].map(|tag| self.numbers(tag));
        match (&scale[..], &ties[..], &matrix[..]) {
            (&[width, height, ..], &[col, row, _, x, y, ..], _)
                if width != 0.0 && height != 0.0 =>
            {
                // GDAL takes a height below 0 for a slip, and keeps north up.
                let height = height.abs();
                Some([width, 0.0, x - col * width, 0.0, -height, y + row * height])
            }
            (_, _, &[a, b, _, c, d, e, _, f, ..]) => Some([a, b, c, d, e, f]),
            _ => None,
        }
    }

    fn auxiliary_transform(&self) -> Result<Option<[f64; 6]>, Error> {
        let Some((_, text)) = elements(&self.auxiliary, "GeoTransform").next() else {
            return Ok(None);
        };
        let [c, a, b, f, d, e] = six_numbers(text.split(','), AUXILIARY)?;
        Ok(Some([a, b, c, d, e, f]))
    }

    fn world_file(&self) -> Result<Option<[f64; 6]>, Error> {
        for ending in ["tfw", "tifw", "tiffw", "wld"] {
            if let Some(text) = self.sidecars.text(ending)? {
                let [a, d, b, e, c, f] = six_numbers(text.split_whitespace(), ending)?;
                return Ok(Some(cornered([a, b, c, d, e, f])));
            }
        }
        Ok(None)
    }

    fn text(&self, tag: u16) -> Option<&'a str> {
        self.ifd.tag(tag)?.value.as_str()
    }

    fn numbers(&self, tag: u16) -> Vec<f64> {
        self.ifd.tag(tag).and_then(|tag| tag.value.as_f64_vec()).unwrap_or_default()
    }
}

/// The transform to the corners of cells, from one to their centres.
fn cornered([a, b, c, d, e, f]: [f64; 6]) -> [f64; 6] {
    [a, b, c - (a + b) / 2.0, d, e, f - (d + e) / 2.0]
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>, ending: &str) -> Result<[f64; 6], Error> {
    let numbers: Option<Vec<_>> = words.take(6).map(|word| no_data::number(word.trim())).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| sidecars::bad(ending, "a transform has six numbers"))
}

/// The attributes and the content of each element with this name. GDAL always writes these few
/// alike, and never one within another of its name.
fn elements<'a>(xml: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let (start, end) = (format!("<{name}"), format!("</{name}>"));
    let mut rest = xml;
    std::iter::from_fn(move || {
        let (element, after) = rest.split_once(&end)?;
        rest = after;
        let (attributes, content) = element.rsplit_once(&start)?.1.split_once('>')?;
        Some((attributes, content.trim()))
    })
}
