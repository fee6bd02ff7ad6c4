//! A map as nested lists, as Python, NumPy and JSON print them: lists of cells, or of strings.

use gridwave_grid::Shape;
use gridwave_grid::raw::memory;

use super::convention::Convention;
use super::names::Words;
use super::sheet::{Sheet, is_single, unquoted};
use super::{Map, Reader};
use crate::Error;

const DEEPEST: usize = 3;

/// A bracket opens the text, perhaps after `grid = np.array(`.
pub(super) fn is_known(text: &str, words: &Words) -> bool {
    let Some((before, after)) = text.split_once('[') else { return false };
    let is_code = before.trim().is_empty()
        || before.trim_end().ends_with(['=', '(', ':']) && !before.trim().contains('\n');
    let opens_list = |c: char| c.is_ascii_digit() || ['[', '"', '\'', '-'].contains(&c);
    is_code && !words.names('[') && after.trim_start().starts_with(opens_list)
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Map, Error> {
    let mut sheet = Sheet::new(reader, Convention::Text);
    let mut rest = text;
    let mut line = 1;
    // The lists that are open.
    let mut depth = 0;
    let mut row_depth = None;
    // The rows up to each layer's end.
    let mut layers = Vec::new();
    let mut is_innermost = false;
    loop {
        let end = rest.find(['[', ']']).ok_or_else(|| {
            Error::at(line + rest.trim_end().matches('\n').count(), "a list is not closed")
        })?;
        let (between, opens) = (&rest[..end], rest[end..].starts_with('['));
        if !opens && is_innermost {
            if *row_depth.get_or_insert(depth) != depth {
                return Err(Error::at(line, "the lists are nested unevenly"));
            }
            read_list(between, line, depth, &mut sheet)?;
        } else if depth > 0 && !between.chars().all(|c| c == ',' || c.is_whitespace()) {
            return Err(Error::at(line, "expected only commas between the lists"));
        } else if !opens && depth == 2 {
            memory::push(&mut layers, sheet.shape().rows())?;
        }
        line += between.matches('\n').count();
        rest = &rest[end + 1..];
        is_innermost = opens;
        depth = if opens { depth + 1 } else { depth.max(1) - 1 };
        if depth > DEEPEST {
            return Err(Error::at(
                line,
                format!("the lists are nested beyond the limit of {DEEPEST}"),
            ));
        } else if depth == 0 {
            break;
        }
    }
    if rest.contains(['[', ']']) {
        // One list a line, with none round them.
        return match row_depth {
            Some(1) if text.trim_start().starts_with('[') => {
                memory::require_room(text.len(), 2)?;
                read(&format!("[{text}]"), reader)
            }
            _ => Err(Error::at(line, "there is more after the outermost list")),
        };
    }
    let (rows, cols) = (sheet.shape().rows(), sheet.shape().cols());
    match layers.first() {
        None => sheet.into_map(Shape::new(rows, cols)),
        Some(&height) if (1..).zip(&layers).all(|(count, &end)| end == count * height) => {
            sheet.into_map(Shape::new_3d(layers.len(), height, cols))
        }
        Some(_) => Err(Error::at(line, "the layers differ in their number of rows")),
    }
}

/// One row; or, if it is the only list and holds strings, all of them.
fn read_list(list: &str, line: usize, depth: usize, sheet: &mut Sheet<'_>) -> Result<(), Error> {
    let quote = list.trim_start().chars().next().filter(|&c| c == '"' || c == '\'');
    match quote {
        Some(quote)
            if depth == 1
                && list
                    .split(quote)
                    .nth(1)
                    .is_some_and(|first| !first.is_empty() && !is_single(first)) =>
        {
            let mut line = line;
            for (i, part) in list.split(quote).enumerate() {
                if i % 2 == 1 {
                    sheet.packed(line, part, usize::MAX)?;
                }
                line += part.matches('\n').count();
            }
            Ok(())
        }
        Some(quote) => sheet.separated(line, list.split(quote).skip(1).step_by(2)),
        None => sheet.separated(
            line,
            list.split(|c: char| c == ',' || c.is_whitespace())
                .filter(|word| !word.is_empty())
                .map(unquoted),
        ),
    }
}
