//! A scene as text: in aligned columns, or on a terminal in colour.

use std::collections::HashMap;
use std::fmt;

use gridwave_grid::Cell;

use super::palette::{self, Ink};
use super::raster::Raster;
use super::scene::{Field, Scene};

/// The colours that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colours {
    /// The usual 256.
    Indexed,
    /// Any.
    True,
}

const RESET: &str = "\x1b[0m";

impl Colours {
    /// The code for the text's colour and its background's.
    fn code(self, text: Ink, background: Ink) -> String {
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

/// What is written in each cell, and the width of the widest.
fn labels<'a>(scene: &'a Scene<'_>) -> (impl Fn(Cell) -> String + 'a, usize) {
    let lists = [(scene.path, 'o'), (scene.hazards, '*'), (scene.goals, 'E'), (scene.sources, 'S')];
    let marks: HashMap<Cell, char> = lists
        .into_iter()
        .flat_map(|(cells, mark)| cells.iter().map(move |&cell| (cell, mark)))
        .collect();
    let unit = f64::from(scene.grid.moves().unit());
    // Numbers would hide a path.
    let label = move |cell| match (
        marks.get(&cell),
        scene.value(cell).filter(|_| scene.path.is_empty()),
        scene.field,
    ) {
        (Some(mark), ..) => mark.to_string(),
        (_, Some(_), Field::Cells(_)) => "o".to_owned(),
        (_, Some(u32::MAX), Field::Safety(_)) => "+".to_owned(),
        (_, Some(value), Field::Distances(_)) if unit > 1.0 => {
            format!("{:.1}", f64::from(value) / unit)
        }
        (_, Some(value), _) => value.to_string(),
        _ => if scene.grid.is_open(cell) { "." } else { "#" }.to_owned(),
    };
    let width = scene.shape().cells().map(|cell| label(cell).len()).max().unwrap_or(1);
    (label, width)
}

impl Scene<'_> {
    /// The scene as a heat map for a terminal with so many rows and columns. If each cell's number
    /// does not fit, it is drawn in dots, and scaled down until those do.
    pub fn on_terminal(&self, rows: usize, cols: usize, colours: Colours) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let shape = self.shape();
            if shape.lines() <= rows
                && 2 * shape.cols() <= cols
                && (labels(self).1 + 1) * shape.cols() < cols
            {
                return self.write_cells(f, Some(colours));
            }
            // A character is two dots tall.
            let raster = Raster::new(self, [2 * rows, cols]);
            for pair in raster.inks(raster.end, 0).chunks(2 * raster.cols) {
                for (col, &top) in pair[..raster.cols].iter().enumerate() {
                    write!(
                        f,
                        "{}▀",
                        colours.code(top, *pair.get(raster.cols + col).unwrap_or(&palette::WALL))
                    )?;
                }
                writeln!(f, "{RESET}")?;
            }
            Ok(())
        })
    }

    fn write_cells(&self, f: &mut fmt::Formatter<'_>, colours: Option<Colours>) -> fmt::Result {
        let (shape, (label, width), raster) =
            (self.shape(), labels(self), Raster::new(self, [usize::MAX; 2]));
        let inks = colours.map(|colours| (colours, raster.inks(raster.end, 0)));
        for cell in shape.cells() {
            if cell.layer > 0 && (cell.row, cell.col) == (0, 0) {
                writeln!(f)?;
            }
            if cell.col == 0 && cell.row % 2 == 1 && self.grid.moves().is_hex() {
                write!(f, "{:1$}", "", width.div_ceil(2))?;
            }
            let is_last = cell.col + 1 == shape.cols();
            if let Some((colours, inks)) = &inks {
                let ink = inks[shape.index(cell) + cell.layer * shape.cols()];
                let is_dark = ink != palette::WALL && palette::rgb(ink)[1] < 120;
                let code = colours.code(if is_dark { palette::FLOOR } else { palette::WALL }, ink);
                write!(
                    f,
                    "{code}{:>width$} {}",
                    label(cell),
                    if is_last { "\x1b[0m\n" } else { "" }
                )?;
            } else {
                write!(f, "{:>width$}{}", label(cell), if is_last { '\n' } else { ' ' })?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_cells(f, None)
    }
}
