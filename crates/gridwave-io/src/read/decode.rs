//! Bytes to text, however it was saved.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use gridwave_grid::raw::memory;
use unicode_segmentation::UnicodeSegmentation;

use crate::Error;

const LONGEST_LINE: usize = 1 << 26;
const CHUNK: usize = 1 << 20;

/// Text whose lines end in `\n`. It may take two bytes for each cell, and a long line more.
pub(super) fn text(input: &mut dyn Read, max_cells: usize) -> Result<String, Error> {
    let limit = max_cells.saturating_mul(2).saturating_add(LONGEST_LINE);
    let mut bytes = Vec::new();
    let mut line_start = 0;
    loop {
        let old = bytes.len();
        if !read_more(input, &mut bytes, limit)? {
            break;
        }
        let is_binary = !is_utf_16(&bytes) && memchr::memchr(0, &bytes[old..]).is_some();
        line_start =
            memchr::memrchr2(b'\n', b'\r', &bytes[old..]).map_or(line_start, |end| old + end);
        if is_binary {
            return Err(Error::of(
                "file",
                "it is no .npy file, PNG, JPEG, TIFF, WebP, BMP, GIF, PBM or PGM; if it is text, save it as UTF-8",
            ));
        } else if bytes.len() - line_start > LONGEST_LINE {
            let line = 1 + memchr::memchr_iter(b'\n', &bytes).count();
            return Err(Error::at(
                line,
                format!("it is longer than the limit of {LONGEST_LINE} bytes"),
            ));
        }
    }
    tidied(decoded(bytes)?)
}

/// What cannot be decoded becomes U+FFFD, since it may be no more than a title.
fn decoded(bytes: Vec<u8>) -> Result<String, Error> {
    if str::from_utf8(&bytes).is_err() {
        memory::require_room(bytes.len(), 4)?;
    }
    // A byte order mark overrules the encoding.
    match UTF_8.decode(&bytes).0 {
        Cow::Owned(text) => Ok(text),
        // They are UTF-8 already, and need no copy.
        Cow::Borrowed(_) => String::from_utf8(bytes).map_err(|error| Error::of("file", error)),
    }
}

/// One kind of line end and of space, and nothing invisible.
pub(super) fn tidied(mut text: String) -> Result<String, Error> {
    // DOS ends a file with this.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.is_ascii() && !text.contains('\r') {
        return Ok(text);
    }
    let mut was_return = false;
    text.retain(|c| {
        let is_second_half = std::mem::replace(&mut was_return, c == '\r') && c == '\n';
        !is_second_half && !is_invisible(c)
    });
    for (from, to) in [('\r', "\n"), ('\u{a0}', " ")] {
        if text.contains(from) {
            memory::require_room(text.len(), 2)?;
            text = text.replace(from, to);
        }
    }
    Ok(text)
}

/// A byte order mark, a space of no width, or what picks an emoji's style.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{200b}' | '\u{fe00}'..='\u{fe0f}')
}

/// Whether each character is a symbol by itself. Latin letters, blocks and lines are.
fn is_simple(text: &str) -> bool {
    text.chars().all(|c| matches!(c, ..'\u{300}' | '\u{2190}'..='\u{2bff}'))
}

/// The first character of each symbol that a reader sees.
pub(super) fn cells(text: &str) -> impl Iterator<Item = char> {
    let (simple, compound) = if is_simple(text) { (text, "") } else { ("", text) };
    simple.chars().chain(compound.graphemes(true).filter_map(|symbol| symbol.chars().next()))
}

/// The first symbol of several characters, such as a flag.
pub(super) fn first_compound(text: &str) -> Option<&str> {
    let is_compound = |symbol: &&str| symbol.chars().nth(1).is_some();
    if is_simple(text) { None } else { text.graphemes(true).find(is_compound) }
}

/// Appends a chunk, and tells whether there was any. Running out of memory is an error.
pub(super) fn read_more(
    input: &mut dyn Read,
    bytes: &mut Vec<u8>,
    limit: usize,
) -> Result<bool, Error> {
    if bytes.len() > limit {
        return Err(Error::of(
            "file",
            format_args!("it is longer than the limit of {limit} bytes"),
        ));
    } else if bytes.len() >= CHUNK && bytes.capacity() - bytes.len() <= CHUNK {
        let room = 2 * CHUNK + bytes.len() / 4;
        let no_room = gridwave_grid::Error::out_of_memory(bytes.len() + room);
        bytes.try_reserve_exact(room).map_err(|_| no_room)?;
    }
    Ok(input.take(CHUNK as u64).read_to_end(bytes)? > 0)
}

fn is_utf_16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}
