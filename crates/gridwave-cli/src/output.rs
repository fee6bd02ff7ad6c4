//! Giving an answer: to a program, to a person, or to files.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use gridwave_bfs::Shape;
use gridwave_io::{Array, Map, Scene, replace_file};
use indicatif::ProgressBarIter;
use serde::Serialize;

use crate::place::positive;
use crate::{input, signals, terminal};

/// The most rows, and columns, that are drawn as plain text.
const DRAWN: usize = 64;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Leave out the drawing, and the arrays with a value for each cell or row
    #[arg(long)]
    summary: bool,
    /// Write a .png, .gif, .tif, .asc, .npy, .csv, .txt or .json file. Repeats
    #[arg(short, long = "output", value_name = "FILE", value_parser = target)]
    outputs: Vec<(PathBuf, Format)>,
    /// Draw no legend, and give a picture one pixel for each cell
    #[arg(long)]
    bare: bool,
    /// End a picture's colours at this distance [default: the largest, but for a few far beyond the rest]
    #[arg(long, value_name = "N", value_parser = positive)]
    top: Option<f64>,
    /// Draw a line in a picture at each multiple of this distance
    #[arg(long, value_name = "N", value_parser = positive, conflicts_with = "bare")]
    contours: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Png,
    Gif,
    #[value(alias = "tiff")]
    Tif,
    Asc,
    Npy,
    Csv,
    Txt,
    Json,
}

fn target(text: &str) -> Result<(PathBuf, Format), &'static str> {
    let format = text
        .rsplit_once('.')
        .and_then(|(_, extension)| clap::ValueEnum::from_str(extension, true).ok());
    Ok((
        text.into(),
        format.ok_or("the name must end in .png, .gif, .tif, .asc, .npy, .csv, .txt or .json")?,
    ))
}

/// One answer in each of its forms.
pub(crate) struct Report<'a, J> {
    pub(crate) json: J,
    pub(crate) words: String,
    /// The map that the array belongs to.
    pub(crate) map: Option<&'a Map>,
    pub(crate) scene: Option<Scene<'a>>,
    pub(crate) array: Array<'a>,
}

impl Output {
    /// An array that `--summary` leaves out.
    pub(crate) fn detail<T>(&self, array: T) -> Option<T> {
        (!self.summary).then_some(array)
    }

    /// Runs a search that only a picture in colour needs.
    pub(crate) fn for_colour<T, E>(
        &self,
        search: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        let has_picture =
            self.outputs.iter().any(|(_, format)| matches!(format, Format::Png | Format::Gif));
        (has_picture || self.draws() && terminal::colours().is_some()).then(search).transpose()
    }

    /// Runs a search that only a picture needs, in colour or as plain text.
    pub(crate) fn for_picture<T, E>(
        &self,
        shape: Shape,
        search: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        if self.draws() && is_small(shape) { search().map(Some) } else { self.for_colour(search) }
    }

    /// Runs a measurement that only JSON holds.
    pub(crate) fn for_json<T, E>(
        &self,
        measure: impl FnOnce() -> Result<T, E>,
    ) -> Result<Option<T>, E> {
        let has_file = self.outputs.iter().any(|&(_, format)| format == Format::Json);
        (self.json || has_file).then(measure).transpose()
    }

    /// Whether nothing but the totals is asked for.
    pub(crate) fn is_brief(&self) -> bool {
        self.summary && self.outputs.is_empty()
    }

    fn draws(&self) -> bool {
        !self.json && !self.summary && self.outputs.is_empty()
    }

    pub(crate) fn print(&self, report: Report<'_, impl Serialize>) -> Result<()> {
        let title = report.words.lines().next().unwrap_or_default().to_owned();
        self.print_titled(&title, report)
    }

    /// For a picture that shows something else than the first line of the words says.
    pub(crate) fn print_titled(
        &self,
        title: &str,
        report: Report<'_, impl Serialize>,
    ) -> Result<()> {
        if let Some((path, _)) = self.outputs.iter().find(|(path, _)| input::is_protected(path)) {
            bail!("{} is an input; give -o another name", path.display());
        } else if !self.outputs.is_empty() {
            // Without the watcher the files are still written, and only a signal leaves litter.
            let _ = signals::tidy_up_files();
        }
        let scene = report.scene.map(|scene| scene.title(title));
        let scene = scene.map(if self.bare { Scene::bare } else { Scene::with_legend });
        let scene = scene.map(|scene| self.top.into_iter().fold(scene, Scene::top));
        let scene = scene.map(|scene| self.contours.into_iter().fold(scene, Scene::contours));
        let array = report
            .map
            .iter()
            .fold(report.array, |array, map| array.placed(map.frame, map.crs.as_ref()));
        let report = Report { scene, array, ..report };
        for (path, format) in &self.outputs {
            save(&report, path, *format)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(terminal::answer(|out| self.show(report, out))?)
    }

    fn show(&self, report: Report<'_, impl Serialize>, mut out: impl Write) -> io::Result<()> {
        match (report.scene.filter(|_| self.draws()), terminal::colours()) {
            (Some(scene), Some(colours)) => {
                let (rows, cols) = terminal::room();
                writeln!(out, "{}", scene.on_terminal(rows, cols, colours))?;
            }
            (Some(scene), None) if is_small(scene.shape()) => writeln!(out, "{scene}")?,
            _ => {}
        }
        if self.json {
            write_json(&mut out, &report.json)
        } else {
            writeln!(out, "{}", report.words)
        }
    }
}

fn is_small(shape: Shape) -> bool {
    shape.lines().max(shape.cols()) <= DRAWN
}

type Buffer<'a> = BufWriter<ProgressBarIter<&'a mut dyn Write>>;

fn save(report: &Report<'_, impl Serialize>, path: &std::path::Path, format: Format) -> Result<()> {
    if report.scene.is_none() && matches!(format, Format::Png | Format::Gif) {
        bail!("this command has no picture");
    }
    let bar = terminal::bytes("Writing");
    let Report { array, scene, json, .. } = report;
    let store = |write: &dyn Fn(&mut Buffer<'_>) -> io::Result<()>| {
        replace_file(path, |out| {
            let mut out = BufWriter::with_capacity(1 << 16, bar.wrap_write(out));
            write(&mut out).and_then(|()| out.flush())
        })
    };
    Ok(match format {
        Format::Png => store(&|out| scene.iter().try_for_each(|scene| scene.write_png(&mut *out))),
        Format::Gif => store(&|out| scene.iter().try_for_each(|scene| scene.write_gif(&mut *out))),
        Format::Tif => array.save_tiff(path),
        Format::Asc => array.save_asc(path),
        Format::Npy => store(&|out| array.write_npy(out)),
        Format::Csv => store(&|out| array.write_csv(out)),
        Format::Txt => store(&|out| array.write_txt(out)),
        Format::Json => store(&|out| write_json(out, json)),
    }?)
}

fn write_json(mut out: impl Write, json: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, json)?;
    writeln!(out)
}

/// `1 cell`, `2 cells`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
