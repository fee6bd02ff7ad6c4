//! NumPy's `.npy`: a short header, then the raw values.

use std::io::{self, Read};

use gridwave_grid::{Cell, Shape};

use super::convention::Convention;
use super::legend::Legend;
use super::values::{Value, ValueList, Values};
use super::{Map, Reader};
use crate::Error;

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;
/// The values that are read at a time.
const CHUNK: usize = 1 << 14;
/// Up to here, no two integers become the same float.
const LARGEST_EXACT: f64 = ((1_u64 << 53) - 1) as f64;

pub(super) fn is_known(start: &[u8]) -> bool {
    start.starts_with(b"\x93NUMPY")
}

fn bad(reason: impl std::fmt::Display) -> Error {
    Error::of(".npy", reason)
}

pub(super) fn read(input: &mut dyn Read, reader: &Reader) -> Result<Map, Error> {
    let header = header(input)?;
    let shape = shape(&header)?.within_limit(reader.max_cells)?;
    let element = Element::new(&header)?;
    let is_fortran = field(&header, "fortran_order")?.starts_with("True");

    let mut list = ValueList::new();
    let mut chunk = vec![0; element.len * CHUNK];
    let mut is_rounded = false;
    while list.len() < shape.cell_count() {
        let chunk = &mut chunk[..element.len * (shape.cell_count() - list.len()).min(CHUNK)];
        fill(input, chunk, &format!("the values of a {shape} array"))?;
        if element.len == 1 {
            list.extend_bytes(chunk, |byte| Value::Number(element.number(&[byte])))?;
            continue;
        }
        for bytes in chunk.chunks_exact(element.len) {
            let number = element.number(bytes);
            is_rounded |= number.abs() > LARGEST_EXACT;
            list.push(Value::Number(number))?;
        }
    }
    let values = if is_fortran {
        Values::from_fn(shape, |index| {
            let Cell { layer, row, col } = shape.cell(index);
            list.get((col * shape.rows() + row) * shape.layers() + layer)
        })?
    } else {
        list.into_values(shape)
    };
    let is_misleading = is_rounded && element.is_integer() && !reader.words.said.is_empty();
    let warning = "integers beyond 2^53 are rounded, so different ones may count as one";
    Ok(Legend::read(reader, values, Convention::Array)?
        .warned(is_misleading.then(|| warning.into())))
}

fn fill(input: &mut dyn Read, bytes: &mut [u8], what: &str) -> Result<(), Error> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => bad(format_args!("the file ends within {what}")),
        _ => error.into(),
    })
}

fn header(input: &mut dyn Read) -> Result<String, Error> {
    let (mut start, mut len) = ([0; 8], [0; 4]);
    fill(input, &mut start, "the header")?;
    fill(input, &mut len[..if start[6] == 1 { 2 } else { 4 }], "the header")?;
    let len = u32::from_le_bytes(len) as usize;
    if len > LONGEST_HEADER {
        return Err(bad(format_args!(
            "the header is longer than the limit of {LONGEST_HEADER} bytes"
        )));
    }
    let mut header = vec![0; len];
    fill(input, &mut header, "the header")?;
    Ok(String::from_utf8_lossy(&header).replace('"', "'"))
}

/// The header from a key's value on. An array of numbers has three flat fields, so there is no
/// call for a parser of Python, which nesting could stall.
fn field<'a>(header: &'a str, key: &str) -> Result<&'a str, Error> {
    let value = header
        .split_once(&format!("'{key}'"))
        .and_then(|(_, rest)| rest.trim_start().strip_prefix(':'));
    value.map(str::trim_start).ok_or_else(|| bad(format_args!("the header has no {key}")))
}

fn shape(header: &str) -> Result<Shape, Error> {
    let inside = field(header, "shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    let side = |side: &str| {
        side.trim_end_matches('L')
            .parse::<u128>()
            .ok()
            .map(|side| side.try_into().unwrap_or(usize::MAX))
    };
    let sides = inside.and_then(|(sides, _)| {
        sides
            .split(',')
            .map(str::trim)
            .filter(|side| !side.is_empty())
            .map(side)
            .collect::<Option<Vec<_>>>()
    });
    match sides.ok_or_else(|| bad("the shape is no tuple of sizes"))?[..] {
        [rows, cols] => Ok(Shape::new(rows, cols)),
        [layers, rows, cols] => Ok(Shape::new_3d(layers, rows, cols)),
        ref sides => Err(bad(format_args!("a map has 2 or 3 dimensions, not {}", sides.len()))),
    }
}

/// An array's type.
struct Element {
    /// NumPy's letter for it.
    kind: u8,
    len: usize,
    is_big_endian: bool,
}

impl Element {
    fn new(header: &str) -> Result<Self, Error> {
        let name = field(header, "descr")?
            .strip_prefix('\'')
            .and_then(|rest| rest.split('\'').next())
            .unwrap_or("a record");
        let plain = name.trim_start_matches(['<', '>', '|', '=']);
        match (plain.bytes().next(), plain.get(1..).and_then(|len| len.parse().ok())) {
            (Some(kind @ (b'b' | b'i' | b'u')), Some(len @ (1 | 2 | 4 | 8)))
            | (Some(kind @ b'f'), Some(len @ (2 | 4 | 8 | 12 | 16)))
            | (Some(kind @ b'c'), Some(len @ (8 | 16 | 24 | 32))) => {
                Ok(Self { kind, len, is_big_endian: name.starts_with('>') })
            }
            _ => Err(bad(format_args!("the values must be numbers, not {name:.24}"))),
        }
    }

    fn is_integer(&self) -> bool {
        matches!(self.kind, b'i' | b'u')
    }

    /// A complex number counts by its size.
    #[inline]
    fn number(&self, bytes: &[u8]) -> f64 {
        match self.kind {
            b'b' => (self.bits(bytes) != 0).into(),
            b'u' => self.bits(bytes) as u64 as f64,
            b'i' => {
                let unused = 64 - 8 * bytes.len();
                ((self.bits(bytes) as i64) << unused >> unused) as f64
            }
            b'f' => self.float(bytes),
            _ => {
                let (real, imaginary) = bytes.split_at(self.len / 2);
                self.float(real).hypot(self.float(imaginary))
            }
        }
    }

    #[inline]
    fn bits(&self, bytes: &[u8]) -> u128 {
        let shift_in = |bits, &byte| bits << 8 | u128::from(byte);
        if self.is_big_endian {
            bytes.iter().fold(0, shift_in)
        } else {
            bytes.iter().rfold(0, shift_in)
        }
    }

    #[inline]
    fn float(&self, bytes: &[u8]) -> f64 {
        let bits = self.bits(bytes);
        match bytes.len() {
            2 => ieee(bits, 5, 10),
            4 => f32::from_bits(bits as u32).into(),
            8 => f64::from_bits(bits as u64),
            // A long double on x86 spells out its leading 1, and has arbitrary bytes after ten.
            _ if cfg!(any(target_arch = "x86", target_arch = "x86_64")) => {
                ieee((bits >> 64 & 0xffff) << 63 | bits & ((1 << 63) - 1), 15, 63)
            }
            _ => ieee(bits, 15, 112),
        }
    }
}

/// A float of a width that Rust lacks. One that is finite, or not 0, stays so.
pub(super) fn ieee(bits: u128, exponent_bits: u32, fraction_bits: u32) -> f64 {
    let top = (1 << exponent_bits) - 1;
    let exponent = (bits >> fraction_bits) as i32 & top;
    let fraction = (bits & ((1 << fraction_bits) - 1)) as f64 / (1_u128 << fraction_bits) as f64;
    let size = match (exponent, fraction) {
        (0, 0.0) => 0.0,
        (_, 0.0) if exponent == top => f64::INFINITY,
        _ if exponent == top => f64::NAN,
        _ => {
            let significand = f64::from(exponent > 0) + fraction;
            (significand * 2_f64.powi(exponent.max(1) - top / 2)).clamp(f64::MIN_POSITIVE, f64::MAX)
        }
    };
    if bits >> (exponent_bits + fraction_bits) & 1 == 1 { -size } else { size }
}
