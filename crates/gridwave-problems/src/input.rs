//! A judge's input, read a line at a time. Blank lines, and blanks round a line, do not count.

use std::fmt::Display;
use std::io::{BufRead, ErrorKind};

use gridwave_grid::raw::memory;

use crate::Error;

/// What a line may hold beyond its cells, so that an endless one is refused.
const SLACK: usize = 1 << 16;

pub(crate) struct Input<'a> {
    source: &'a mut dyn BufRead,
    text: Vec<u8>,
    /// How much of `text` has been used.
    used: usize,
    line: usize,
    /// Whether the last line ended in CR, so that an LF may still belong to it.
    was_return: bool,
    pub(crate) case: usize,
}

impl<'a> Input<'a> {
    pub(crate) fn new(source: &'a mut dyn BufRead) -> Self {
        Self { source, text: Vec::new(), used: 0, line: 0, was_return: false, case: 1 }
    }

    pub(crate) fn error(&self, reason: impl Display) -> Error {
        Error::Input { case: self.case, line: self.line.max(1), reason: reason.to_string() }
    }

    /// Moves on to something that is not blank, and tells whether there is any.
    pub(crate) fn has_more(&mut self, longest: usize) -> Result<bool, Error> {
        loop {
            self.used = self.text.len() - self.text[self.used..].trim_ascii_start().len();
            if self.used < self.text.len() {
                return Ok(true);
            }
            self.text.clear();
            let limit = longest.saturating_add(SLACK);
            let len = self.read_line(limit)?;
            self.line += usize::from(len > 0);
            let has_mark = self.line == 1 && self.text.starts_with("\u{feff}".as_bytes());
            self.used = if has_mark { 3 } else { 0 };
            if len == 0 {
                return Ok(false);
            } else if len == limit {
                return Err(self.error(format_args!("the line is over the limit of {limit} bytes")));
            }
        }
    }

    /// Reads up to `limit` bytes of a line that ends in LF, CR LF or CR, and gives their number.
    fn read_line(&mut self, limit: usize) -> Result<usize, Error> {
        while self.text.len() < limit {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if std::mem::take(&mut self.was_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let buffer = &buffer[..buffer.len().min(limit - self.text.len())];
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let len = end.map_or(buffer.len(), |end| end + 1);
            memory::reserve(&mut self.text, len)?;
            self.text.extend_from_slice(&buffer[..len]);
            self.source.consume(len);
            if end.is_some() || len == 0 {
                self.was_return = self.text.ends_with(b"\r");
                break;
            }
        }
        Ok(self.text.len())
    }

    pub(crate) fn require_end(&mut self) -> Result<(), Error> {
        if self.has_more(0)? {
            Err(self.error("the input goes on after the last row of the last case"))
        } else {
            Ok(())
        }
    }

    /// The rest of this line, or the next line; `None` at the end of the input.
    pub(crate) fn line(&mut self, longest: usize) -> Result<Option<&[u8]>, Error> {
        let has_more = self.has_more(longest)?;
        let start = std::mem::replace(&mut self.used, self.text.len());
        Ok(has_more.then(|| self.text[start..].trim_ascii_end()))
    }

    pub(crate) fn number(&mut self, what: &str) -> Result<usize, Error> {
        if !self.has_more(0)? {
            return Err(self.error(format_args!("the input ends before {what}")));
        }
        let word = self.text[self.used..].split(u8::is_ascii_whitespace).next().unwrap_or_default();
        self.used += word.len();
        let word = String::from_utf8_lossy(word);
        word.parse().map_err(|_| self.error(format_args!("expected {what}, found {word:.24?}")))
    }
}
