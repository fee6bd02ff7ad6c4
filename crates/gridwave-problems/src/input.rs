//! A judge's input, read a line at a time. Blank lines, and blanks round a line, do not count.

use std::fmt::Display;
use std::io::{BufRead, Read};

use crate::Error;

/// What a line may hold beyond its cells, so that an endless one is refused.
const SLACK: usize = 1 << 16;

pub(crate) struct Input<'a> {
    source: &'a mut dyn BufRead,
    text: Vec<u8>,
    /// How much of `text` has been used.
    used: usize,
    line: usize,
    pub(crate) case: usize,
}

impl<'a> Input<'a> {
    pub(crate) fn new(source: &'a mut dyn BufRead) -> Self {
        Self { source, text: Vec::new(), used: 0, line: 0, case: 1 }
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
            let len = self.source.take(limit as u64).read_until(b'\n', &mut self.text)?;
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
