//! What goes to a person's terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use gridwave_io::Colours;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Writes a warning or an error.
pub(crate) fn say(kind: &str, message: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "{kind}: {}", harmless(&message.to_string()));
}

/// A reader that has seen enough, such as `head`, is no failure.
pub(crate) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Prints an answer. The exit status tells it too, so that must not depend on anyone reading.
pub(crate) fn answer(
    write: impl FnOnce(&mut BufWriter<io::StdoutLock<'_>>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        result => result,
    }
}

/// One line of users' text, which must not steer the terminal.
pub(crate) fn harmless(text: &str) -> String {
    let escaped = |c: char| {
        if c.is_control() && c != '\t' { c.escape_default().to_string() } else { c.into() }
    };
    text.chars().map(escaped).collect()
}

/// The colours to use on standard output; `None` in a pipe, or under `NO_COLOR`.
pub(crate) fn colours() -> Option<Colours> {
    let is_true =
        std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
    let is_on = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    is_on.then_some(if is_true { Colours::True } else { Colours::Indexed })
}

/// The rows and columns for a drawing, leaving room for the answer and the prompt.
pub(crate) fn room() -> (usize, usize) {
    let (cols, rows) =
        terminal_size::terminal_size().map_or((80, 24), |(width, height)| (width.0, height.0));
    (usize::from(rows).max(8) - 3, cols.into())
}

/// A count of bytes on standard error, like [`progress`].
pub(crate) fn bytes(what: &'static str) -> ProgressBar {
    progress(what, 0)
        .with_style(ProgressStyle::with_template("{msg} {bytes}").expect("the template is valid"))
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
