//! Lines above a text map that are no part of it.

use super::Reader;
use super::convention::in_text;
use super::decode::cells;
use super::names::Purpose;
use super::sheet::{NOT_AVAILABLE, is_single, number, split, unquoted};
use super::text::SEPARATORS;

/// What a first line is taken for, unless it is a row. The map ends with `last`.
pub(super) fn kind(line: &str, next: &str, last: &str, reader: &Reader) -> Option<&'static str> {
    if are_column_names(line, next, last, reader) {
        Some("the names of the columns")
    } else {
        is_title(line, next, last, reader).then_some("a title")
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == '"' || SEPARATORS.contains(&character)
}

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let separator = SEPARATORS.into_iter().find(|&separator| line.contains(separator));
    let separated = separator.into_iter().flat_map(move |separator| split(line, separator));
    let spaced = if separator.is_none() { line } else { "" }.split_whitespace();
    separated.chain(spaced).map(unquoted).filter(|field| !field.is_empty())
}

fn is_strange(character: char, reader: &Reader) -> bool {
    in_text(character).is_none() && !reader.words.names(character)
}

/// A word or a letter for each column of numbers, and no two neighbours the same.
fn are_column_names(line: &str, next: &str, last: &str, reader: &Reader) -> bool {
    let names = fields(line);
    let count = names.clone().count();
    let is_name = |name: &str| number(name).is_none() && name.starts_with(char::is_alphabetic);
    let are_numbers = |row| 2 * fields(row).filter_map(number).count() >= count;
    count > 1
        && names.clone().all(is_name)
        && names.clone().zip(names.clone().skip(1)).all(|(name, next)| name != next)
        && names.flat_map(str::chars).any(|character| is_strange(character, reader))
        && fields(next).count() == count
        && are_numbers(next)
        && are_numbers(last)
}

/// The separator of a table with a name for each row, as R and pandas write one. Above those
/// names, its `header` has an empty field or none.
pub(super) fn row_names<'a>(
    header: &str,
    rows: impl Iterator<Item = &'a str> + Clone,
    reader: &Reader,
) -> Option<char> {
    let separator = SEPARATORS.into_iter().chain([' ']).find(|&c| header.trim_end().contains(c))?;
    let is_blank = |c: char| c == separator || c.is_whitespace();
    let split = |row: &'a str| {
        split(row[name_len(row, separator)..].trim_end_matches(is_blank), separator).skip(1)
    };
    let name = |row: &'a str| unquoted(&row[..name_len(row, separator)]);
    let mut columns = header.trim_end_matches(is_blank).split(separator).map(unquoted).peekable();
    let has_corner = columns.next_if_eq(&"").is_some();
    let is_word = |name: &str| number(name).is_none() && name.starts_with(char::is_alphabetic);
    let are_named = columns.clone().all(is_word)
        && columns.clone().zip(columns.clone().skip(1)).all(|(name, next)| name != next)
        && columns.clone().flat_map(str::chars).any(|character| is_strange(character, reader));
    // With an empty corner these could be a map only if empty cells were floor.
    let is_numbered = || {
        has_corner
            && separator != ' '
            && !reader.words.names(' ')
            && count_up(columns.clone())
            && count_up(rows.clone().map(name))
    };
    if !are_named && !is_numbered() {
        return None;
    }
    let count = columns.count();
    let first = rows.clone().next()?;
    // A title may happen to have one word fewer than the row below it.
    let is_table = has_corner && separator != ' '
        || split(first).count() == count
            && (first.starts_with('"') && header.starts_with('"')
                || rows.clone().nth(1).is_some() && count_up(rows.clone().map(name)));
    let is_number = |word: &&str| *word == NOT_AVAILABLE || number(word).is_some();
    let are_numbers = 2 * split(first).map(unquoted).filter(is_number).count() >= count;
    let fits = |row| !name(row).is_empty() && (1..=count).contains(&split(row).count());
    (is_table && are_numbers && fits(first)).then_some(separator)
}

/// The one column, counted from 1, that has cells but no name in a `header` that names the others.
pub(super) fn nameless_column(header: &str, row: &str) -> Option<usize> {
    let separator = SEPARATORS.into_iter().find(|&separator| header.contains(separator))?;
    let columns = (1..).zip(header.split(separator).zip(split(row, separator)));
    let filled = columns.filter(|(_, (_, cell))| !unquoted(cell).is_empty());
    let mut nameless = filled.clone().filter(|(_, (name, _))| unquoted(name).is_empty());
    let (column, _) = nameless.next()?;
    (nameless.next().is_none() && filled.count() > 2).then_some(column)
}

/// The bytes of a row's first field. In quotes, it may hold the separator.
pub(super) fn name_len(row: &str, separator: char) -> usize {
    let quoted = row.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |len| len + 2);
    row[quoted..].find(separator).map_or(row.len(), |len| quoted + len)
}

/// Whether the words are whole numbers that count up from 0 or 1.
fn count_up<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = words.map(|word| word.parse::<usize>().ok());
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(found, next)| found == Some(next))
}

/// A line of mostly other characters than a map's, which is not as wide as the map.
fn is_title(line: &str, next: &str, last: &str, reader: &Reader) -> bool {
    let characters = line.chars().filter(|&c| !is_gap(c));
    // No title is only digits, so this spares a wide map the rest.
    if characters.clone().all(|c| c.is_ascii_digit()) {
        return false;
    }
    let strange = characters.clone().filter(|&c| is_strange(c, reader)).count();
    let are_walls_named = reader.words.has(Purpose::Wall);
    let words = line.split(is_gap).filter(|word| !word.is_empty());
    let is_cell = |word: &&str| number(word).is_some() || are_walls_named && is_single(word);
    let are_cells = 2 * words.clone().filter(is_cell).count() > words.clone().count();

    let width = |row: &str| cells(row.trim_end()).count();
    let is_packed = !last.trim().contains(SEPARATORS)
        && fields(last).any(|field| number(field).is_none() || field == last.trim());
    let is_as_wide = is_packed
        && (width(line) == width(last) || cells(line).count() == cells(last).count())
        || are_walls_named && width(line) == width(next)
        || words.clone().all(is_single) && words.count() == fields(last).count();
    // Where rows may be short, width says nothing, and a title must be made of words.
    let first_letter = characters.clone().find(|c| c.is_alphabetic());
    let has_words = characters.clone().any(|c| c.is_alphabetic() && Some(c) != first_letter);
    2 * strange > characters.count() && !are_cells && !is_as_wide && (has_words || !reader.pads)
}

/// `0,1,2,...` or `1,2,3,...`, as pandas and spreadsheets number columns.
pub(super) fn may_number_columns(line: &str) -> bool {
    fields(line).nth(2).is_some() && count_up(fields(line))
}

/// The two sizes that may stand above a map.
pub(super) fn two_integers(line: &str) -> Option<[usize; 2]> {
    let words = line.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let sizes =
        words.filter(|word| !word.is_empty()).take(3).map(|word| unquoted(word).parse().ok());
    sizes.collect::<Option<Vec<_>>>()?.try_into().ok()
}
