//! The `.3dmap` files of Moving AI's voxel benchmarks: a size, and then each voxel that is filled.

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Shape};

use super::convention::Convention;
use super::legend::Legend;
use super::values::{Value, ValueList};
use super::{Map, Reader};
use crate::Error;

pub(super) fn is_known(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    first.strip_prefix("voxel").and_then(three_numbers).is_some()
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Map, Error> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty());
    let numbers = |line, text: &str| {
        let found = || Error::at(line, format!("expected a voxel's x, y and z, found {text:.40?}"));
        three_numbers(text).ok_or_else(found)
    };
    let (line, header) = lines.next().unwrap_or_default();
    let [cols, rows, layers] = numbers(line, header.trim_start_matches("voxel"))?;
    let shape = Shape::new_3d(layers, rows, cols).within_limit(reader.max_cells)?;
    let mut is_filled = memory::zeroed::<u8>(shape.cell_count())?;
    for (line, text) in lines {
        let [x, y, z] = numbers(line, text)?;
        let outside = || {
            Error::at(line, format!("voxel {x} {y} {z} is outside the size {cols} {rows} {layers}"))
        };
        is_filled[shape.index_of(Cell::new_3d(z, y, x)).ok_or_else(outside)?] = 1;
    }
    let mut values = ValueList::new();
    values.extend_bytes(&is_filled, |is_filled| Value::Number((1 - is_filled).into()))?;
    Legend::read(reader, values.into_values(shape), Convention::Array)
}

fn three_numbers(text: &str) -> Option<[usize; 3]> {
    let mut words = text.split_whitespace();
    let mut next = || words.next()?.parse().ok();
    Some([next()?, next()?, next()?]).filter(|_| words.next().is_none())
}
