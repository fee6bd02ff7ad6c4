//! A scene on a terminal, in colour and in as much detail as fits.

use std::fmt;

use gridwave_grid::Cell;

use super::legend::{self, Legend, Symbol};
use super::palette::{self, Ink};
use super::raster::Raster;
use super::scene::{Scene, Style};
use super::strokes::{Stroke, touch};
use super::text::Sheet;

/// The colours that a terminal can show.
///
/// ```
/// use gridwave_io::{Colours, Grid, Scene};
///
/// let grid = Grid::open((1, 3))?;
/// let scene = Scene::new(&grid).distances(&[0, 1, 2]);
/// println!("{}", scene.on_terminal(24, 80, Colours::Indexed));
/// # Ok::<(), gridwave_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colours {
    /// The usual 256.
    Indexed,
    /// Any.
    True,
}

pub(super) const RESET: &str = "\x1b[0m";

impl Colours {
    /// The code for the text's colour and its background's.
    pub(super) fn code(self, text: Ink, background: Ink) -> String {
        let colour = |ink| match (self, palette::rgb(ink)) {
            (Self::True, [red, green, blue]) => format!("2;{red};{green};{blue}"),
            // The cube's levels are 0, 95, 135, 175, 215 and 255.
            (Self::Indexed, rgb) => format!(
                "5;{}",
                16 + rgb.iter().fold(0, |sum, &part| 6 * sum
                    + (part.saturating_sub(35) / 40).max(u8::from(part >= 48)))
            ),
        };
        format!("\x1b[38;{};48;{}m", colour(text), colour(background))
    }
}

/// The legend, in lines of at most `cols` characters.
fn legend_lines(scene: &Scene<'_>, drawn: &[Stroke], cols: usize, colours: Colours) -> Vec<String> {
    const BAR: usize = 16;
    let swatch = |ink| format!("{} {RESET}", colours.code(ink, ink));
    let legend = Legend::new(&Raster::new(scene, [usize::MAX; 2]), drawn);
    let bar = legend.bar.iter().map(|bar| {
        let start = format!("{} 0 ", bar.caption);
        let end = format!(" {}", legend::number(bar.most));
        let shades: String =
            (0..BAR).map(|at| swatch(bar.ramp.ink(at as f64, (BAR - 1) as f64))).collect();
        (start.len() + BAR + end.len(), start + &shades + &end)
    });
    let keys = legend.keys.iter().filter_map(|(symbol, name)| {
        let ink = match *symbol {
            Symbol::Area(ink) | Symbol::Path(ink) => ink,
            Symbol::Mark(mark) => mark.ink(),
            Symbol::Line(Stroke::OneWay) => palette::ONE_WAY,
            Symbol::Line(Stroke::Portal) => palette::PORTAL,
            Symbol::Line(Stroke::ThinWall) => palette::WALL,
            Symbol::Smoothed => return None,
        };
        Some((3 + name.len(), format!("{} {name}", swatch(ink).repeat(2))))
    });
    let mut lines: Vec<(usize, String)> = Vec::new();
    for (width, entry) in bar.chain(keys) {
        match lines.last_mut().filter(|(used, _)| used + 2 + width <= cols) {
            Some((used, line)) => {
                *used += 2 + width;
                line.extend(["  ", &entry]);
            }
            None => lines.push((width, entry)),
        }
    }
    lines.into_iter().map(|(_, line)| line).collect()
}

impl Scene<'_> {
    /// The scene as a heat map for a terminal with so many rows and columns. If each cell's number
    /// does not fit, it is drawn in dots, and scaled down until those do.
    pub fn on_terminal(&self, rows: usize, cols: usize, colours: Colours) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let shape = self.shape();
            let legend = |drawn: &[Stroke]| match self.style {
                Style::WithLegend => legend_lines(self, drawn, cols, colours),
                Style::Bare | Style::Enlarged => Vec::new(),
            };
            let may_show_sides = self.grid.features().has_step_masks
                && shape.lines() <= rows
                && 2 * shape.cols() <= cols;
            let mut lines = legend(if may_show_sides { &Stroke::ALL } else { &[Stroke::Portal] });
            let rows = rows.saturating_sub(lines.len());
            let may_show_numbers = shape.lines() <= rows && 2 * shape.cols() <= cols;
            let sheet = may_show_numbers.then(|| Sheet::new(self));
            // A character is two dots tall.
            let raster = Raster::new(self, [rows.saturating_mul(2), cols]);
            if let Some(sheet) = sheet.filter(|sheet| sheet.fits(rows, cols)) {
                sheet.write(f, Some(colours))?;
                // Its thin walls and arrows speak for themselves.
                lines = legend(&[Stroke::Portal]);
            } else if may_show_sides && raster.shrink == 1 {
                write_dots(f, &with_sides(&raster), 2 * raster.cols - 1, colours)?;
            } else {
                write_dots(f, &raster.final_inks(), raster.cols, colours)?;
            }
            lines.iter().try_for_each(|line| writeln!(f, "{line}"))
        })
    }
}

/// The raster's inks with a row and a column between each two, where thin walls can show.
fn with_sides(raster: &Raster<'_>) -> Vec<Ink> {
    let width = 2 * raster.cols - 1;
    let height = 2 * raster.rows - 1;
    let mut inks = Vec::with_capacity(width * height);
    for (row, col) in (0..width * height).map(|dot| (dot / width, dot % width)) {
        let before = raster.dot(row / 2, col / 2, raster.end);
        let after = raster.dot(row.div_ceil(2), col.div_ceil(2), raster.end);
        inks.push(if after == palette::WALL { after } else { before });
    }
    let between = |[from, to]: [Cell; 2]| {
        let [from, to] = [raster.dot_of(from)?, raster.dot_of(to)?];
        Some((from.0 + to.0) * width + from.1 + to.1)
    };
    for (stroke, ink) in [(Stroke::OneWay, palette::ONE_WAY), (Stroke::ThinWall, palette::WALL)] {
        stroke.pairs(raster.scene.grid).filter_map(between).for_each(|dot| inks[dot] = ink);
    }
    // A corner is a post if any wall ends there.
    for row in (1..height).step_by(2) {
        for dot in (1..width).step_by(2).map(|col| row * width + col) {
            let sides = [dot - width, dot - 1, dot + 1, dot + width];
            if sides.iter().any(|&side| inks[side] == palette::WALL) {
                inks[dot] = palette::WALL;
            }
        }
    }
    let steps = raster.scene.path.windows(2).map(|step| [step[0], step[1]]);
    for dot in steps.filter(|&[from, to]| touch(from, to)).filter_map(between) {
        inks[dot] = raster.path_ink();
    }
    for ((row, col), ink) in raster.marked_dots(raster.end) {
        inks[2 * (row * width + col)] = ink;
    }
    inks
}

fn write_dots(
    f: &mut fmt::Formatter<'_>,
    inks: &[Ink],
    width: usize,
    colours: Colours,
) -> fmt::Result {
    for pair in inks.chunks(2 * width) {
        for (col, &top) in pair[..width].iter().enumerate() {
            let bottom = *pair.get(width + col).unwrap_or(&palette::WALL);
            write!(f, "{}▀", colours.code(top, bottom))?;
        }
        writeln!(f, "{RESET}")?;
    }
    Ok(())
}
