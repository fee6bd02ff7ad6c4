//! What goes to a person's terminal.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Writes a warning or an error.
pub(crate) fn say(kind: &str, message: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{kind}: {}", harmless(&message.to_string()));
}

/// One line of users' text, which must not steer the terminal.
pub(crate) fn harmless(text: &str) -> String {
    let escaped = |c: char| {
        if c.is_control() && c != '\t' { c.escape_default().to_string() } else { c.into() }
    };
    text.chars().map(escaped).collect()
}

/// A bar on standard error, if that is a terminal. It goes away when it is dropped.
pub(crate) fn progress(what: &'static str, len: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .expect("the template is valid");
    ProgressBar::new(len as u64)
        .with_style(style)
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}
