//! PBM, PGM and PPM, plain and raw. The `image` crate refuses a comment that touches a number,
//! which the format allows.

use std::io::BufRead;

use gridwave_grid::Shape;

use super::convention::Convention;
use super::picture::{Picture, colour};
use super::values::{Value, ValueList};
use crate::Error;

/// The most blanks and comments before a number.
const LONGEST_GAP: usize = 1 << 20;

fn bad(reason: impl std::fmt::Display) -> Error {
    Error::of("PBM or PGM", reason)
}

pub(super) fn read(input: &mut dyn BufRead, max_cells: usize) -> Result<Picture, Error> {
    let mut magic = [0; 2];
    input.read_exact(&mut magic)?;
    let (kind, mut bytes) = (magic[1] - b'0', Bytes(input));
    let mut size = |what| {
        bytes.number(usize::MAX)?.ok_or_else(|| bad(format_args!("the header has no {what}")))
    };
    let (cols, rows) = (size("width")?, size("height")?);
    let shape = Shape::new(rows, cols).within_limit(max_cells)?;
    let most = if kind % 3 == 1 { 1 } else { size("maximum value")? };
    if !(1..=0xffff).contains(&most) {
        return Err(bad(format_args!("the maximum value must be from 1 to 65535, not {most}")));
    }

    let white = most as u16;
    let mut values = ValueList::new();
    let mut samples = vec![0; if kind % 3 == 0 { 3 } else { 1 }];
    // A PBM's bits are colours, since as numbers they would be the other way round.
    let value = |samples: &[u16]| match kind % 3 {
        2 => Value::Number(samples[0].into()),
        _ => colour(samples, white),
    };
    match (kind, white) {
        (4, _) => bytes.bits(shape, &mut values, |bit| value(&[(1 - bit).into()]))?,
        (5, 0xff) => bytes.shades(shape, &mut values, |grey| value(&[grey.into()]))?,
        _ => {}
    }
    // This also reports where one of those has ended too soon.
    for cell in (values.len()..shape.cell_count()).map(|index| shape.cell(index)) {
        for sample in &mut samples {
            let value = match kind {
                1 => bytes.number(1)?,
                2 | 3 => bytes.number(usize::MAX)?,
                _ if most > 0xff => {
                    bytes.next()?.zip(bytes.next()?).map(|(high, low)| high << 8 | low)
                }
                _ => bytes.next()?,
            };
            let value = value
                .ok_or_else(|| bad(format_args!("the {shape} picture ends at pixel {cell}")))?;
            if value > most {
                return Err(bad(format_args!(
                    "pixel {cell} is {value}, which is above the maximum of {most}"
                )));
            }
            // In a PBM, 1 is black.
            *sample = if kind % 3 == 1 { 1 - value } else { value } as u16;
        }
        values.push(value(&samples))?;
    }
    Ok(Picture::new(values.into_values(shape), Convention::Picture { white, is_masked: false }))
}

struct Bytes<'a>(&'a mut dyn BufRead);

impl Bytes<'_> {
    fn next(&mut self) -> Result<Option<usize>, Error> {
        let byte = self.0.fill_buf()?.first().copied();
        self.0.consume(byte.is_some().into());
        Ok(byte.map(usize::from))
    }

    /// Reads a byte for each cell, as far as the file goes.
    fn shades(
        &mut self,
        shape: Shape,
        values: &mut ValueList,
        value: impl Fn(u8) -> Value,
    ) -> Result<(), Error> {
        loop {
            let buffer = self.0.fill_buf()?;
            let len = buffer.len().min(shape.cell_count() - values.len());
            if len == 0 {
                return Ok(());
            }
            values.extend_bytes(&buffer[..len], &value)?;
            self.0.consume(len);
        }
    }

    /// Reads a bit for each cell, as far as the file goes. Each row starts a new byte.
    fn bits(
        &mut self,
        shape: Shape,
        values: &mut ValueList,
        value: impl Fn(u8) -> Value,
    ) -> Result<(), Error> {
        let mut bits = Vec::new();
        while values.len() < shape.cell_count() {
            let left_in_row = shape.cols() - values.len() % shape.cols();
            let buffer = self.0.fill_buf()?;
            let len = buffer.len().min(left_in_row.div_ceil(8));
            if len == 0 {
                break;
            }
            bits.clear();
            for byte in &buffer[..len] {
                bits.extend_from_slice(&[7, 6, 5, 4, 3, 2, 1, 0].map(|place| byte >> place & 1));
            }
            values.extend_bytes(&bits[..left_in_row.min(8 * len)], &value)?;
            self.0.consume(len);
        }
        Ok(())
    }

    /// A number of up to so many digits, and the one blank or comment that ends it.
    fn number(&mut self, most_digits: usize) -> Result<Option<usize>, Error> {
        let (mut value, mut digits, mut is_comment) = (None, 0, false);
        for _ in 0..LONGEST_GAP {
            let Some(byte) = self.next()?.map(|byte| byte as u8) else { return Ok(value) };
            is_comment = byte == b'#' || is_comment && byte != b'\n' && byte != b'\r';
            match byte {
                _ if is_comment => {}
                b'0'..=b'9' => {
                    value = Some(
                        value
                            .unwrap_or(0_usize)
                            .saturating_mul(10)
                            .saturating_add((byte - b'0').into()),
                    );
                    digits += 1;
                }
                _ if !byte.is_ascii_whitespace() => {
                    return Err(bad(format_args!(
                        "expected a number, found {}",
                        byte.escape_ascii()
                    )));
                }
                _ if value.is_some() => return Ok(value),
                _ => {}
            }
            if digits == most_digits {
                return Ok(value);
            }
        }
        Err(bad(format_args!(
            "a comment or number is longer than the limit of {LONGEST_GAP} bytes"
        )))
    }
}
