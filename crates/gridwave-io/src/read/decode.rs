//! Bytes to text, however it was saved.

use std::io::{self, Read};

use crate::Error;

const LONGEST_LINE: usize = 1 << 26;
const CHUNK: usize = 1 << 20;

/// Text whose lines end in `\n`. It may take two bytes for each cell, and a long line more.
pub(super) fn text(input: &mut dyn Read, max_cells: usize) -> Result<String, Error> {
    let (limit, mut bytes, mut line_start) =
        (max_cells.saturating_mul(2).saturating_add(LONGEST_LINE), Vec::new(), 0);
    loop {
        let old = bytes.len();
        if !read_more(input, &mut bytes, limit)? {
            break;
        }
        let is_binary = utf16(&bytes).is_none() && memchr::memchr(0, &bytes[old..]).is_some();
        line_start =
            memchr::memrchr2(b'\n', b'\r', &bytes[old..]).map_or(line_start, |end| old + end);
        if is_binary {
            return Err(Error::of(
                "file",
                "it is neither text, nor a PNG, BMP, GIF, PBM, PGM or .npy file",
            ));
        } else if bytes.len() - line_start > LONGEST_LINE {
            let line = 1 + memchr::memchr_iter(b'\n', &bytes).count();
            return Err(Error::at(
                line,
                format!("it is longer than the limit of {LONGEST_LINE} bytes"),
            ));
        }
    }
    let mut text = match utf16(&bytes) {
        Some(unit) => {
            let characters = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
            characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
        // What is not UTF-8 can still be a title.
        None => String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    };
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_ascii() {
        text = text.replace('\u{feff}', "").replace('\u{a0}', " ");
    }
    // DOS ends a file with this.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    Ok(text)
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
        bytes
            .try_reserve_exact(room)
            .map_err(|_| io::Error::other("the file is longer than the memory limit allows"))?;
    }
    Ok(input.take(CHUNK as u64).read_to_end(bytes)? > 0)
}

/// How to read a unit, if this is UTF-16: by its mark, or by the zeros in plain characters.
fn utf16(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}
