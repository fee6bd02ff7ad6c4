//! A map as plain text, one character for each cell.

use gridwave_grid::Shape;

use super::legend::Meaning;
use super::{Map, Reader};
use crate::Error;

fn alphabet(character: char) -> Option<Meaning> {
    Some(match character {
        '.' | '1' | ' ' => Meaning::Open,
        '#' | '0' | '█' => Meaning::Wall,
        'S' | '@' => Meaning::Source,
        'E' | 'G' => Meaning::Goal,
        '*' | 'F' => Meaning::Hazard,
        _ => return None,
    })
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Map, Error> {
    let lines = (1..).zip(text.trim_end().lines().map(str::trim_end));
    let lines: Vec<_> = lines.skip_while(|(_, row)| row.is_empty()).collect();
    let rows = match lines.split_first() {
        Some(((_, first), rest)) if is_header(first, shape_of(rest)) => rest,
        _ => &lines,
    };
    reader.legend.map(shape_of(rows).within_limit(reader.max_cells)?, rows, alphabet)
}

fn shape_of(rows: &[(usize, &str)]) -> Shape {
    Shape::new(rows.len(), rows.first().map_or(0, |(_, row)| row.chars().count()))
}

fn is_header(line: &str, shape: Shape) -> bool {
    let numbers: Vec<_> = line.split_whitespace().map(|word| word.parse().ok()).collect();
    let (rows, cols) = (Some(shape.rows()), Some(shape.cols()));
    numbers == [rows, cols] || numbers == [cols, rows]
}
