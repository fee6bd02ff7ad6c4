//! The `.map` files of the Moving AI benchmarks.

use gridwave_grid::Shape;

use super::convention::Convention;
use super::sheet::Sheet;
use super::{Map, Reader};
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
    let mut sheet = Sheet::new(reader, Convention::MovingAi);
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
    sheet.into_map(shape)
}
