//! Printing an answer, for a program or for a person.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use gridwave_bfs::Shape;
use gridwave_io::Scene;
use serde::Serialize;

/// The largest map that is drawn cell by cell.
const DRAWN: Shape = Shape::new(64, 64);

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Leave out the drawing, and the arrays with a value for each cell or row
    #[arg(long)]
    summary: bool,
}

/// One answer in each of its forms.
pub(crate) struct Report<'a, J> {
    pub(crate) json: J,
    pub(crate) words: String,
    pub(crate) scene: Option<Scene<'a>>,
}

impl Output {
    /// An array that `--summary` leaves out.
    pub(crate) fn detail<T>(&self, array: T) -> Option<T> {
        (!self.summary).then_some(array)
    }

    pub(crate) fn print(&self, report: Report<'_, impl Serialize>) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, &report.json).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            let fits = |shape: Shape| shape.lines() <= DRAWN.rows() && shape.cols() <= DRAWN.cols();
            if let Some(scene) = report.scene.filter(|scene| !self.summary && fits(scene.shape())) {
                writeln!(out, "{scene}")?;
            }
            writeln!(out, "{}", report.words)?;
        }
        Ok(out.flush()?)
    }
}

/// `1 cell`, `2 cells`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
