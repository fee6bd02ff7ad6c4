//! A maze that is drawn with thin walls between its cells.
//!
//! ```text
//! +--+--+      o---o---o
//! |S    |      | S | G |
//! +--+  +      o   o   o
//! ```

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Shape};

use super::convention::Convention;
use super::names::{Purpose, Words};
use super::sheet::Sheet;
use super::{Map, Reader};
use crate::Error;

const POSTS: [char; 3] = ['+', 'o', 'O'];

/// Naming walls or open cells asks for a cell for each character.
pub(super) fn is_known(text: &str, words: &Words) -> bool {
    let is_top = |line: &str| {
        let is_plain = line.starts_with(POSTS) && line.ends_with(POSTS) && line.contains('-');
        is_plain && line.chars().all(|c| POSTS.contains(&c) || c == '-' || c == ' ')
            || line.starts_with(is_box_drawing)
                && !line.chars().any(|c| is_box_drawing(c) && words.names(c))
    };
    let first = text.lines().map(str::trim).find(|line| !line.is_empty());
    !words.has(Purpose::Wall)
        && !words.has(Purpose::Open)
        && !words.names('-')
        && first.is_some_and(is_top)
}

fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Map, Error> {
    if text.trim_start().starts_with(is_box_drawing) {
        // Whether such a line is a row of posts or of cells differs from one drawing to the next.
        let reason = "thin walls are read if drawn with + - and |, but not with box characters";
        return Err(Error::of("maze", reason));
    }
    let drawing = Drawing::new(text)?;
    let shape = drawing.shape.within_limit(reader.max_cells)?;
    let mut sheet = Sheet::new(reader, Convention::Text);
    let mut contents = Vec::new();
    for row in 0..shape.rows() {
        contents.clear();
        for col in 0..shape.cols() {
            memory::push(&mut contents, drawing.content(row, col)?)?;
        }
        sheet.separated(drawing.lines[row * drawing.height + 1].0, contents.iter().copied())?;
    }

    let mut map = sheet.into_map(shape)?;
    let mut gaps = Vec::new();
    for cell @ Cell { row, col, .. } in shape.cells() {
        let sides = [
            (drawing.is_wall_above(row, col)?, row.wrapping_sub(1), col),
            (drawing.is_wall_above(row + 1, col)?, row + 1, col),
            (drawing.is_wall_before(row, col)?, row, col.wrapping_sub(1)),
            (drawing.is_wall_before(row, col + 1)?, row, col + 1),
        ];
        for (is_wall, row, col) in sides {
            match (is_wall, shape.contains((row, col))) {
                (true, true) => map.grid.set_thin_wall(cell, (row, col), true)?,
                (false, false) if gaps.last() != Some(&cell) => memory::push(&mut gaps, cell)?,
                _ => {}
            }
        }
    }
    Ok(Map { gaps: Some(gaps), ..map })
}

struct Drawing<'a> {
    /// Each with its number, and without the indent.
    lines: Vec<(usize, &'a str)>,
    /// The lines from one post to the next.
    height: usize,
    /// The characters from one post to the next.
    width: usize,
    shape: Shape,
}

impl<'a> Drawing<'a> {
    fn new(text: &'a str) -> Result<Self, Error> {
        let lines = unindented(text)?;
        // A drawing may leave out posts, so their spacing is the widest that fits all that it has.
        let mut height = 0;
        let mut width = 0;
        for (index, &(number, line)) in lines.iter().enumerate() {
            let has_posts = line.starts_with(POSTS) || line.contains('+') || line.contains("--");
            let is_upright = |c| c == '|' || has_posts && POSTS.contains(&c);
            height = if has_posts { common_divisor(height, index) } else { height };
            width = line.match_indices(is_upright).map(|(at, _)| at).fold(width, common_divisor);
            if height == 1 || width == 1 {
                return Err(fault(number, "the posts and walls are not evenly spaced"));
            }
        }
        let right = lines[0].1.len() - 1;
        let bottom = lines.len() - 1;
        if height == 0 || bottom % height != 0 {
            return Err(fault(lines[bottom].0, "the last line must be its bottom wall"));
        } else if let Some((number, _)) = lines.iter().find(|(_, line)| line.len() > right + 1) {
            return Err(fault(*number, "this line is longer than its top wall"));
        }
        Ok(Self { lines, height, width, shape: Shape::new(bottom / height, right / width) })
    }

    /// What a line holds between a column's posts.
    fn between_posts(&self, index: usize, col: usize) -> (usize, &'a str) {
        let (number, line) = self.lines[index];
        let [start, end] = [col * self.width + 1, (col + 1) * self.width];
        (number, line[start.min(line.len())..end.min(line.len())].trim())
    }

    /// The indices of the lines between a row's posts.
    fn inner_lines(&self, row: usize) -> std::ops::Range<usize> {
        row * self.height + 1..(row + 1) * self.height
    }

    /// A space, a character or a number.
    fn content(&self, row: usize, col: usize) -> Result<&'a str, Error> {
        let mut content = " ";
        for (number, word) in self.inner_lines(row).map(|index| self.between_posts(index, col)) {
            let Some(first) = word.chars().next() else { continue };
            let is_filled = !first.is_ascii_digit() && word.chars().all(|c| c == first);
            let word = if is_filled { &word[..1] } else { word };
            if word.contains(' ') || content != " " && content != word {
                return Err(fault(number, "a cell holds one character or number"));
            }
            content = word;
        }
        Ok(content)
    }

    fn is_wall_above(&self, row: usize, col: usize) -> Result<bool, Error> {
        let (number, side) = self.between_posts(row * self.height, col);
        is_wall('-', side.chars().map(|character| (number, character)))
    }

    fn is_wall_before(&self, row: usize, col: usize) -> Result<bool, Error> {
        let lines = self.inner_lines(row).map(|index| self.lines[index]);
        let at = |line: &str| line.as_bytes().get(col * self.width).map_or(' ', |&c| c.into());
        is_wall('|', lines.map(|(number, line)| (number, at(line))))
    }
}

/// The numbered lines from the first to the last that holds anything, without the first's indent.
fn unindented(text: &str) -> Result<Vec<(usize, &str)>, Error> {
    let numbered = (1..).zip(text.trim_end().lines().map(str::trim_end));
    let mut lines = memory::collect(numbered.skip_while(|(_, line)| line.is_empty()))?;
    let indent = lines.first().map_or(0, |(_, top)| top.len() - top.trim_start().len());
    for (number, line) in &mut lines {
        if !line.is_ascii() {
            return Err(fault(*number, "every character must be ASCII"));
        }
        let (margin, rest) = line.split_at(indent.min(line.len()));
        if !margin.trim().is_empty() {
            return Err(fault(*number, "this line starts before its top wall"));
        }
        *line = rest;
    }
    Ok(lines)
}

/// From the characters along a cell's side, each with the number of its line.
fn is_wall(wall: char, mut side: impl Iterator<Item = (usize, char)>) -> Result<bool, Error> {
    side.try_fold(false, |is_wall, (number, character)| match character {
        ' ' => Ok(is_wall),
        _ if character == wall => Ok(true),
        _ => Err(fault(number, &format!("expected {wall} or a space, found {character:?}"))),
    })
}

fn fault(line: usize, reason: &str) -> Error {
    Error::of("maze", format_args!("line {line}: {reason}"))
}

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
