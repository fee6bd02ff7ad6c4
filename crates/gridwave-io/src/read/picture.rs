//! Pictures of any format, as pixels.

use std::io::BufRead;

use gridwave_grid::Grid;

use super::pnm;
use crate::Error;

/// Both from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub(super) grey: f64,
    pub(super) opacity: f64,
}

impl Pixel {
    /// From grey or red, green and blue, then perhaps alpha, each from 0 to `most`.
    #[inline]
    pub(super) fn new(samples: &[u32], most: u32) -> Self {
        // BT.601, in integers, so that a grey is exactly itself.
        let luma = match *samples {
            [red, green, blue, ..] => 299 * red + 587 * green + 114 * blue,
            _ => 1000 * samples[0],
        };
        let alpha = if samples.len().is_multiple_of(2) { samples[samples.len() - 1] } else { most };
        Self {
            grey: f64::from(luma) / f64::from(1000 * most),
            opacity: f64::from(alpha) / f64::from(most),
        }
    }

    /// Laid over white.
    pub(super) fn is_light(self) -> bool {
        self.grey * self.opacity + (1.0 - self.opacity) >= 0.5
    }
}

pub(super) type IsOpen<'a> = dyn FnMut(Pixel) -> bool + 'a;

/// `None` if `start` is that of no picture.
pub(super) fn read(
    start: &[u8],
    input: &mut dyn BufRead,
    max_cells: usize,
    is_open: &mut IsOpen<'_>,
) -> Result<Option<Grid>, Error> {
    let format = match start {
        [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] => {
            return pnm::read(input, max_cells, is_open).map(Some);
        }
        [0x89, b'P', b'N', b'G', ..] => "PNG",
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => "GIF",
        // Two letters are too few to go by, but no text has a zero.
        [b'B', b'M', rest @ ..] if rest.contains(&0) => "BMP",
        _ => return Ok(None),
    };
    #[cfg(feature = "pictures")]
    return super::codecs::read(format, input, max_cells, is_open).map(Some);
    #[cfg(not(feature = "pictures"))]
    Err(Error::of(format, "reading it needs the feature `pictures`"))
}
