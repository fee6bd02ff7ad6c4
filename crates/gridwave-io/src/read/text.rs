//! A map as lines of text: packed, or with something between the cells.

use gridwave_grid::Shape;

use super::legend::{Legend, Meaning, Sheet, number, unquoted};
use super::{Map, Reader};
use crate::Error;

/// The most lines above a grid that can be a title.
const TITLES: usize = 3;
/// In the order in which they count: between semicolons, a comma is part of a number.
const SEPARATORS: [char; 3] = [';', '\t', ','];

pub(super) fn alphabet(character: char) -> Option<Meaning> {
    Some(match character {
        '.' | '1' | ' ' => Meaning::Open,
        '#' | '0' | '█' => Meaning::Wall,
        'S' | '@' => Meaning::Source,
        'E' | 'G' => Meaning::Goal,
        '*' | 'F' => Meaning::Hazard,
        _ => return None,
    })
}

/// Numbered lines. They are walked several times, not listed, since there may be millions.
trait Lines<'a>: Iterator<Item = (usize, &'a str)> + Clone {}
impl<'a, I: Iterator<Item = (usize, &'a str)> + Clone> Lines<'a> for I {}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Map, Error> {
    let legend = &reader.legend;
    let is_blank = |row: &str| {
        row.chars()
            .all(|c| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c) && !legend.names(c))
    };
    let lines = (1..).zip(text.lines());
    let last = lines.clone().filter(|(_, row)| !is_blank(row)).last().map_or(0, |(line, _)| line);
    let after = |before: usize| {
        lines.clone().take(last).skip(before).skip_while(move |(_, row)| is_blank(row))
    };

    let (mut skipped, mut warnings) = (0, Vec::new());
    while let Some((line, first)) = after(skipped).next()
        && let Some((_, second)) = after(line).next()
        && warnings.len() < TITLES
        && is_title(first, second, legend)
    {
        warnings.push(format!("line {line} is taken for a title, and skipped"));
        skipped = line;
    }

    let whole = || sheet(after(skipped), reader, &is_blank);
    let sheet =
        match after(skipped).next().and_then(|(line, first)| Some((line, two_integers(first)?))) {
            None => whole()?,
            Some((line, [a, b])) => match sheet(after(line), reader, &is_blank) {
                Ok(rest) if [Shape::new(a, b), Shape::new(b, a)].contains(&rest.shape()) => rest,
                Ok(rest) if rest.shape().rows() > 0 => whole().map_err(|_| {
                    Error::at(
                        line,
                        format!(
                            "the header gives {a} by {b}, but the rows below make {}",
                            rest.shape()
                        ),
                    )
                })?,
                Ok(_) => whole()?,
                Err(error) => whole().map_err(|_| error)?,
            },
        };
    let shape = sheet.shape();
    Ok(Map { warnings, ..sheet.into_map(shape)? })
}

/// A line of mostly other characters than a map's.
fn is_title(line: &str, next: &str, legend: &Legend) -> bool {
    let is_gap = |c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c);
    let characters = line.chars().filter(|&c| !is_gap(c));
    let others = characters.clone().filter(|&c| alphabet(c).is_none() && !legend.names(c)).count();
    let words = line.split(is_gap).filter(|word| !word.is_empty());
    let is_cell =
        |word: &&str| number(word).is_some() || legend.walls.is_some() && word.chars().count() == 1;
    let are_cells = 2 * words.clone().filter(is_cell).count() > words.count();
    // Once the walls are named, any character can be floor, and only its length tells a title.
    let is_a_row = legend.walls.is_some()
        && line.trim_end().chars().count() == next.trim_end().chars().count();
    2 * others > characters.count() && !are_cells && !is_a_row
}

fn two_integers(line: &str) -> Option<[usize; 2]> {
    let words = line
        .split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .filter(|word| !word.is_empty());
    words
        .take(3)
        .map(|word| unquoted(word).parse().ok())
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

fn sheet<'a, 'r>(
    lines: impl Lines<'a>,
    reader: &'r Reader,
    is_blank: &impl Fn(&str) -> bool,
) -> Result<Sheet<'r>, Error> {
    let (mut sheet, mut rows) =
        (Sheet::new(reader, alphabet), lines.clone().filter(|(_, row)| !is_blank(row)));
    let first = rows.clone().next().map_or("", |(_, row)| row);
    let separates = |&c: &char| !reader.legend.names(c) && first.trim().contains(c);
    if let Some(separator) = SEPARATORS.into_iter().find(separates) {
        let has_blanks = reader.legend.has_blanks();
        let rows = lines.filter(|(_, row)| !is_blank(row) || has_blanks && row.contains(separator));
        read_separated(rows, separator, &mut sheet)?;
    } else if rows.clone().all(|(_, row)| is_spaced(row)) {
        rows.try_for_each(|(line, row)| {
            sheet.separated(line, row.split_whitespace().map(unquoted))
        })?;
    } else {
        let width = rows.map(|(_, row)| row.trim_end().chars().count()).max().unwrap_or(0);
        let cols = first.trim_end_matches('\t').chars().count().min(width);
        // A line of spaces is floor if it is wide enough.
        for (line, row) in lines.filter(|(_, row)| {
            !is_blank(row) || row.bytes().take_while(|&byte| byte == b' ').count() >= width
        }) {
            let len = if cols == width { width } else { row.trim_end().chars().count().max(cols) };
            sheet.packed(line, row.trim_end_matches('\t').chars().take(len))?;
        }
    }
    Ok(sheet)
}

/// Numbers, or single characters, with spaces between; or one number as NumPy writes it.
fn is_spaced(row: &str) -> bool {
    let (row, is_single) = (row.trim(), |word: &str| unquoted(word).chars().count() == 1);
    let is_number = |word: &str| number(unquoted(word)).is_some();
    if row.contains(' ') {
        row.split_whitespace().all(is_number) || row.split(' ').all(is_single)
    } else {
        row.contains("e+") && is_number(row)
    }
}

/// Columns that are empty in every row are the spreadsheet's margins.
fn read_separated<'a>(
    rows: impl Lines<'a>,
    separator: char,
    sheet: &mut Sheet<'_>,
) -> Result<(), Error> {
    let words = |row: &'a str| row.split(separator).map(unquoted);
    let (mut left, mut right) = (usize::MAX, 0);
    for (_, row) in rows.clone() {
        for (col, _) in words(row).enumerate().filter(|(_, word)| !word.is_empty()) {
            (left, right) = (left.min(col), right.max(col + 1));
        }
    }
    rows.into_iter()
        .try_for_each(|(line, row)| sheet.separated(line, words(row).take(right).skip(left)))
}
