//! NumPy's `.npy`: a short header, then the raw values. Only whether each is 0 matters.

use std::io::{self, Read};

use gridwave_grid::{Cell, Grid, Shape};

use crate::Error;

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;

pub(super) fn is_known(start: &[u8]) -> bool {
    start.starts_with(b"\x93NUMPY")
}

fn bad(reason: impl std::fmt::Display) -> Error {
    Error::of(".npy", reason)
}

pub(super) fn read(input: &mut dyn Read, max_cells: usize) -> Result<Grid, Error> {
    let header = header(input)?;
    let shape = shape(&header)?.within_limit(max_cells)?;
    let mask = mask(&header)?;
    let is_fortran = field(&header, "fortran_order")?.starts_with("True");

    // The values come a chunk at a time, so a header that lies costs no memory.
    let (mut open, mut chunk) = (Vec::new(), vec![0; mask.len() << 14]);
    while open.len() < shape.cell_count() {
        let chunk = &mut chunk[..mask.len() * (shape.cell_count() - open.len()).min(1 << 14)];
        fill(input, chunk, &format!("the values of a {shape} array"))?;
        match mask.len() {
            1 => open.extend(chunk.iter().map(|&byte| byte != 0)),
            len => open.extend(chunk.chunks_exact(len).map(|value| {
                value.iter().zip(&mask).fold(0, |any, (byte, bits)| any | byte & bits) != 0
            })),
        }
    }
    Ok(if is_fortran {
        Grid::from_fn(shape, |Cell { layer, row, col }| {
            open[(col * shape.rows() + row) * shape.layers() + layer]
        })
    } else {
        Grid::from_slice(shape, &open, |&open| open)
    }?)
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

/// The bits of a value that make it nonzero: all but a float's sign and padding.
fn mask(header: &str) -> Result<Vec<u8>, Error> {
    let name = field(header, "descr")?
        .strip_prefix('\'')
        .and_then(|rest| rest.split('\'').next())
        .unwrap_or("a record");
    let plain = name.trim_start_matches(['<', '>', '|', '=']);
    let float = |len: usize| {
        // A long double is 10 bytes on x86, and what follows them is arbitrary.
        let used = if len > 8 && cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
            10
        } else {
            len
        };
        let mut mask = [vec![0xff; used - 1], vec![0x7f], vec![0; len - used]].concat();
        if name.starts_with('>') {
            mask.reverse();
        }
        mask
    };
    match (plain.get(..1), plain.get(1..).and_then(|len| len.parse().ok())) {
        (Some("b" | "i" | "u"), Some(len @ (1 | 2 | 4 | 8))) => Ok(vec![0xff; len]),
        (Some("f"), Some(len @ (2 | 4 | 8 | 12 | 16))) => Ok(float(len)),
        (Some("c"), Some(len @ (8 | 16 | 24 | 32))) => Ok(float(len / 2).repeat(2)),
        _ => Err(bad(format_args!("the values must be numbers, not {name:.24}"))),
    }
}
