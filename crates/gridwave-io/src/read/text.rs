//! A map as lines of text: packed, or with something between the cells.

use gridwave_grid::Shape;

use super::convention::{Convention, Meaning, in_text};
use super::decimals::Marks;
use super::decode::cells;
use super::names::{Purpose, Words};
use super::sheet::{Sheet, is_single, number, split, unquoted};
use super::{Map, Reader, titles};
use crate::Error;

/// The most lines above a grid that can be a title.
const TITLES: usize = 3;
/// In the order in which they count: between semicolons, a comma is part of a number.
pub(super) const SEPARATORS: [char; 3] = [';', '\t', ','];

/// Numbered lines. They are walked several times, not listed, since there may be millions.
trait Lines<'a>: Iterator<Item = (usize, &'a str)> + Clone {}
impl<'a, I: Iterator<Item = (usize, &'a str)> + Clone> Lines<'a> for I {}

fn is_blank(row: &str, words: &Words) -> bool {
    row.chars().all(|c| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c) && !words.names(c))
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Map, Error> {
    if let Some(map) = reader.expected.and_then(|shape| read_exactly(text, shape, reader)) {
        return Ok(map);
    }
    let is_blank = |(_, row): &(usize, &str)| is_blank(row, &reader.words);
    let lines = (1..).zip(text.lines());
    let (end, last) = lines.clone().filter(|line| !is_blank(line)).last().unwrap_or_default();
    let after = |before: usize| lines.clone().take(end).skip(before).skip_while(is_blank);

    let row_names = |before: usize| {
        let mut rows = after(before).filter(|line| !is_blank(line)).map(|(_, row)| row);
        titles::row_names(rows.next()?, rows, reader)
    };

    let mut skipped = 0;
    let mut warnings = Vec::new();
    while let Some((line, first)) = after(skipped).next()
        && let Some((_, second)) = after(line).next()
        && warnings.len() < TITLES
        && row_names(skipped).is_none()
        && let Some(kind) = titles::kind(first, second, last, reader)
    {
        if let Some(column) = titles::nameless_column(first, second) {
            let doubt = "so it may hold the names of the rows; delete it, or this line";
            return Err(Error::at(line, format!("column {column} alone has no name, {doubt}")));
        }
        warnings.push(format!("line {line} is taken for {kind}, and skipped"));
        skipped = line;
    }

    let (line, first) = after(skipped).next().unwrap_or_default();
    if let Some(separator) = row_names(skipped) {
        let rows = after(line).map(|(line, row)| (line, without_name(row, separator)));
        warnings.push(format!("line {line} and the first column are taken for names, and skipped"));
        return Ok(sheet(rows, reader).and_then(into_map)?.warned(warnings));
    }
    let whole = || sheet(after(skipped), reader).and_then(into_map);
    // A row whose first cell is empty is no header, unless that is the margin of all rows.
    let has_margin = |row: &str| row.starts_with([',', ';']);
    let size = titles::two_integers(first).filter(|_| !has_margin(first) || has_margin(last));
    let map = if let Some(size) = size {
        below_size(line, size, sheet(after(line), reader), whole)
    } else if line < end && titles::may_number_columns(first) {
        doubting_header(line, whole())
    } else {
        whole()
    };
    Ok(map?.warned(warnings))
}

/// Reads a table that has a field for each cell. Its empty rows and columns are then no margins.
fn read_exactly(text: &str, shape: Shape, reader: &Reader) -> Option<Map> {
    let rows = (1..).zip(text.lines()).filter(|(_, row)| !row.is_empty());
    let (_, first) = rows.clone().next()?;
    let separator = SEPARATORS.into_iter().find(|&c| first.contains(c)).unwrap_or(',');
    let words = |row| split(row, separator).map(unquoted);
    if rows.clone().count() != shape.lines() || words(first).count() != shape.cols() {
        return None;
    }
    let mut sheet = Sheet::new(reader, Convention::Text);
    sheet.marks = marks(rows.clone(), separator, words);
    rows.into_iter().try_for_each(|(line, row)| sheet.separated(line, words(row))).ok()?;
    sheet.into_map(shape).ok()
}

/// The separator stays, so that a row of one number is not taken for packed digits.
fn without_name(row: &str, separator: char) -> &str {
    &row[titles::name_len(row, separator)..]
}

fn into_map(sheet: Sheet<'_>) -> Result<Map, Error> {
    let shape = sheet.shape();
    sheet.into_map(shape)
}

/// Two integers on `line` are a header if the `rest` has that size, and otherwise a row.
fn below_size(
    line: usize,
    [a, b]: [usize; 2],
    rest: Result<Sheet<'_>, Error>,
    whole: impl Fn() -> Result<Map, Error>,
) -> Result<Map, Error> {
    let rest = match rest {
        Ok(rest) => rest,
        Err(error) => return whole().map_err(|_| error),
    };
    let shape = rest.shape();
    if [Shape::new(a, b), Shape::new(b, a)].contains(&shape) {
        let could_be_a_row = shape.cols() == 2 && whole().is_ok();
        let warning = format!("line {line} is taken for the map's size, and skipped");
        return Ok(into_map(rest)?.warned(could_be_a_row.then_some(warning)));
    }
    whole().map_err(|error| match error {
        // With two columns it is a row like the others, and the fault lies elsewhere.
        _ if shape.rows() == 0 || shape.cols() == 2 => error,
        _ => {
            let fault = format!("the header gives {a} by {b}, but the rows below make {shape}");
            Error::at(line, fault + "; if the line is a row, it lacks cells")
        }
    })
}

/// Says that a first row of 0, 1, 2 and so on may be a header.
fn doubting_header(line: usize, map: Result<Map, Error>) -> Result<Map, Error> {
    let doubt = "may be a header that numbers the columns; if so, delete it";
    match map {
        Ok(map) => Ok(map.warned([format!("line {line} is read as a row, but {doubt}")])),
        Err(Error::UnknownCell { line: at, text, .. }) if at == line => Err(Error::at(
            line,
            format!("{text:?} stands for no kind of cell, and the line {doubt}"),
        )),
        Err(error) => Err(error),
    }
}

fn sheet<'a, 'r>(lines: impl Lines<'a>, reader: &'r Reader) -> Result<Sheet<'r>, Error> {
    let words = &reader.words;
    let mut sheet = Sheet::new(reader, Convention::Text);
    let mut rows = lines.clone().filter(|(_, row)| !is_blank(row, words));
    let first = rows.clone().next().map_or("", |(_, row)| row);
    let separates = |&c: &char| !words.names(c) && first.trim().contains(c);
    if let Some(separator) = SEPARATORS.into_iter().find(separates) {
        let has_blanks = words.names(' ') || reader.expected.is_some();
        let rows =
            lines.filter(|(_, row)| !is_blank(row, words) || has_blanks && row.contains(separator));
        read_separated(rows, separator, reader, &mut sheet)?;
    } else if are_spaced(rows.clone(), reader) {
        sheet.marks = marks(rows.clone(), ' ', str::split_whitespace);
        rows.try_for_each(|(line, row)| {
            sheet.separated(line, row.split_whitespace().map(unquoted))
        })?;
    } else {
        let width = rows.map(|(_, row)| width(row.trim_end())).max().unwrap_or(0);
        let cols = self::width(first.trim_end_matches('\t')).min(width);
        // A line of spaces is floor if it is wide enough.
        let is_floor = |row: &str| row.bytes().take_while(|&byte| byte == b' ').count() >= width;
        for (line, row) in lines.filter(|(_, row)| !is_blank(row, words) || is_floor(row)) {
            let is_cut = cols < width && !reader.pads;
            let len = if is_cut { self::width(row.trim_end()).max(cols) } else { width };
            sheet.packed(line, row.trim_end_matches('\t'), len)?;
        }
    }
    Ok(sheet)
}

fn marks<'a, W: Iterator<Item = &'a str>>(
    rows: impl Lines<'a>,
    separator: char,
    words: impl Fn(&'a str) -> W,
) -> Marks {
    let has = |mark| rows.clone().any(|(_, row)| row.contains(mark));
    // Between commas, a number needs quotes to hold one.
    let may_group = if separator == ',' { has('"') } else { has(',') && has('.') };
    if may_group { Marks::of(rows.flat_map(|(_, row)| words(row)), separator) } else { Marks::One }
}

pub(super) fn width(row: &str) -> usize {
    if row.is_ascii() { row.len() } else { cells(row).count() }
}

/// Whether spaces separate the cells. Among nothing but walls and markers, they are the floor.
fn are_spaced<'a>(rows: impl Lines<'a>, reader: &Reader) -> bool {
    let words = &reader.words;
    let is_wall = |c| match words.has(Purpose::Wall) {
        true => words.purposes(c).any(|purpose| purpose == Purpose::Wall),
        false => in_text(c) == Some(Meaning::Wall) && !words.names(c),
    };
    let is_marker = |c| {
        matches!(in_text(c), Some(Meaning::Marker(_)))
            || words.purposes(c).any(|purpose| matches!(purpose, Purpose::Marker(_)))
    };
    let mut characters =
        rows.clone().flat_map(|(_, row)| row.chars()).filter(|c| !c.is_whitespace());
    let lacks_floor =
        characters.clone().all(|c| !c.is_ascii_digit() && (is_wall(c) || is_marker(c)))
            && characters.any(is_wall);
    // A short row may be down to one number.
    let is_short =
        |row: &str| reader.pads && (is_single(row.trim()) || number(row.trim()).is_some());
    !lacks_floor
        && rows.clone().all(|(_, row)| is_spaced(row) || is_short(row))
        && rows.into_iter().any(|(_, row)| is_spaced(row))
}

/// Numbers, or single characters, with spaces between; or one number as NumPy writes it.
fn is_spaced(row: &str) -> bool {
    let row = row.trim();
    let is_number = |word: &str| number(unquoted(word)).is_some();
    let is_single = |word: &str| is_single(unquoted(word));
    if row.contains(' ') {
        // A marker may stand among numbers, as in `S 12 40`.
        let words = row.split_whitespace();
        let is_long_number = |word: &str| {
            is_number(word)
                && !is_single(word)
                && word.contains(['2', '3', '4', '5', '6', '7', '8', '9'])
        };
        words.clone().all(is_number)
            || row.split(' ').all(is_single)
            || words.clone().all(|word| {
                is_number(word) || is_single(word) && word.starts_with(char::is_alphabetic)
            }) && words.into_iter().any(is_long_number)
    } else {
        (row.contains("e+") || row.contains("e-")) && is_number(row)
    }
}

/// Columns that are empty in every row are the spreadsheet's margins.
fn read_separated<'a>(
    rows: impl Lines<'a>,
    separator: char,
    reader: &Reader,
    sheet: &mut Sheet<'_>,
) -> Result<(), Error> {
    let words = |row: &'a str| split(row, separator).map(unquoted);
    let filled =
        |row| words(row).enumerate().filter(|(_, word)| !word.is_empty()).map(|(col, _)| col);
    let end = |row| filled(row).last().map_or(0, |col| col + 1);
    let left = rows.clone().filter_map(|(_, row)| filled(row).next()).min().unwrap_or(0);
    let right = rows.clone().map(|(_, row)| end(row)).max().unwrap_or(0);
    sheet.marks = marks(rows.clone(), separator, words);
    // A spreadsheet saves a short row with empty cells at its end.
    let are_ends_short = reader.pads && !reader.words.names(' ');
    rows.into_iter().try_for_each(|(line, row)| {
        let right = if are_ends_short { end(row) } else { right };
        sheet.separated(line, words(row).take(right).skip(left))
    })
}
