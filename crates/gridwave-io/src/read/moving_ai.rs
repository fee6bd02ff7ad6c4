//! The `.map` files of the Moving AI benchmarks.

use gridwave_grid::raw::memory;
use gridwave_grid::{CellSet, Shape};

use super::convention::Convention;
use super::sheet::Sheet;
use super::{Map, Reader, Value};
use crate::Error;

pub(super) fn is_known(text: &str) -> bool {
    text.split_whitespace().take(2).eq(["type", "octile"])
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Map, Error> {
    let lines = (1..).zip(text.lines().map(str::trim_end));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).skip(1);
    let (mut height, mut width, mut last) = (None, None, 1);
    for (line, words) in lines.by_ref() {
        last = line;
        let size = |number: &str| number.parse().map_err(|_| Error::at(line, "expected a size"));
        match words.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["height", number] => height = Some(size(number)?),
            ["width", number] => width = Some(size(number)?),
            ["map"] => break,
            _ => return Err(Error::at(line, "expected `height N`, `width N` or `map`")),
        }
    }
    let (height, width) =
        height.zip(width).ok_or_else(|| Error::at(last, "the header lacks a height or width"))?;
    let shape = Shape::new(height, width).within_limit(reader.max_cells)?;
    let has_water = text.contains('W') && !reader.words.names('W');
    let keeping = Reader { keeps_values: reader.keeps_values || has_water, ..reader.clone() };
    let mut sheet = Sheet::new(&keeping, Convention::MovingAi);
    sheet.widen(width);
    for (line, row) in lines {
        let found = super::text::width(row);
        if sheet.shape().rows() == height {
            return Err(Error::at(
                line,
                format!("the header gives {height} rows, but there are more"),
            ));
        } else if found > width || found < width && !reader.pads {
            return Err(Error::at(
                line,
                format!("the row has {found} cells, but the header gives a width of {width}"),
            ));
        }
        sheet.packed(line, row, width)?;
        last = line;
    }
    if sheet.shape() != shape {
        return Err(Error::at(
            last,
            format!("the map ends after {} of {height} rows", sheet.shape().rows()),
        ));
    }
    let mut map = sheet.into_map(shape)?;
    if let Some(values) = map.values.as_ref().filter(|_| has_water) {
        let is_water = memory::collect(values.map(|value| value == Value::Character('W')))?;
        map.water = Some(CellSet::from_slice(&map.grid, &is_water, |&is_water| is_water)?);
    }
    map.values = map.values.filter(|_| reader.keeps_values);
    Ok(map)
}
