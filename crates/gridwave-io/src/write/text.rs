//! A scene as text in aligned columns.

use std::collections::HashMap;
use std::fmt;

use gridwave_grid::Cell;

use super::legend::Mark;
use super::palette::{self, Ink};
use super::raster::Raster;
use super::scene::{Field, Scene};
use super::strokes::Stroke;
use super::terminal::{Colours, RESET};

/// The portals that are listed below a drawing. Any others are counted.
const LISTED_PORTALS: usize = 8;

/// A scene, measured out in characters.
pub(super) struct Sheet<'a> {
    scene: &'a Scene<'a>,
    marks: HashMap<Cell, char>,
    /// What a distance or tick of 1 is written as.
    unit: f64,
    /// Of the widest label.
    width: usize,
    /// What stands between two cells, by the sums of their lines and of their columns.
    sides: HashMap<(usize, usize), char>,
    portals: Vec<String>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(scene: &'a Scene<'a>) -> Self {
        let marked = Mark::ALL.map(|mark| (mark.cells(scene), mark.letter()));
        let marks = [(scene.path, 'o')].into_iter().chain(marked);
        let marks = marks.flat_map(|(cells, mark)| cells.iter().map(move |&cell| (cell, mark)));
        let line = |cell: Cell| cell.layer * scene.shape().rows() + cell.row;
        let sides = [Stroke::ThinWall, Stroke::OneWay].into_iter().flat_map(|stroke| {
            stroke.pairs(scene.grid).map(move |[from, to]| {
                ((line(from) + line(to), from.col + to.col), character(stroke, from, to))
            })
        });
        let mut sheet = Self {
            scene,
            marks: marks.collect(),
            unit: scene.shown_unit().size,
            width: 1,
            sides: sides.collect(),
            portals: portal_lines(scene),
        };
        sheet.width = scene.shape().cells().map(|cell| sheet.label(cell).len()).max().unwrap_or(1);
        sheet
    }

    pub(super) fn fits(&self, rows: usize, cols: usize) -> bool {
        let shape = self.scene.shape();
        let lines = if self.sides.is_empty() { shape.lines() } else { 2 * shape.lines() - 1 };
        lines + self.portals.len() <= rows && (self.width + 1) * shape.cols() < cols
    }

    fn label(&self, cell: Cell) -> String {
        let scene = self.scene;
        // Numbers would hide a path.
        let value = scene.value(cell).filter(|_| scene.path.is_empty());
        match (self.marks.get(&cell), value, scene.field) {
            (Some(mark), ..) => mark.to_string(),
            (_, Some(_), Field::Cells(_)) => "o".to_owned(),
            (_, Some(f64::INFINITY), _) => "+".to_owned(),
            (_, Some(value), Field::RealDistances(_) | Field::RealSafety(_)) => {
                format!("{:.1}", value * self.unit)
            }
            (_, Some(value), Field::Distances(_) | Field::Safety(_)) if self.unit != 1.0 => {
                format!("{:.1}", value * self.unit)
            }
            (_, Some(value), _) => value.to_string(),
            _ => if scene.grid.is_open(cell) { "." } else { "#" }.to_owned(),
        }
    }

    pub(super) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        colours: Option<Colours>,
    ) -> fmt::Result {
        let shape = self.scene.shape();
        let width = self.width;
        let raster = Raster::new(self.scene, [usize::MAX; 2]);
        let inks = if colours.is_some() { raster.final_inks() } else { Vec::new() };
        let side = |line: usize, col: usize| *self.sides.get(&(line, col)).unwrap_or(&' ');
        for line in 0..shape.lines() {
            let first = shape.cell(line * shape.cols());
            // The raster has a row between each two layers.
            let row = line + first.layer;
            let is_shifted = self.scene.grid.moves().is_hex() && first.row % 2 == 1;
            if first.row == 0 && first.layer > 0 {
                writeln!(f)?;
            } else if first.row > 0 && !self.sides.is_empty() {
                let between = |col| {
                    let corner = side(2 * line - 1, 2 * col + 1);
                    match side(2 * line - 1, 2 * col) {
                        '-' => format!("{:->width$}{corner}", ""),
                        other => format!("{other:>width$}{corner}"),
                    }
                };
                let ink = |col| raster.dot(row - 1, col, raster.end);
                write_line(f, shape.cols(), between, colours.map(|colours| (colours, ink)))?;
            }
            write!(f, "{:1$}", "", if is_shifted { width.div_ceil(2) } else { 0 })?;
            let cell = |col| {
                format!(
                    "{:>width$}{}",
                    self.label(Cell { col, ..first }),
                    side(2 * line, 2 * col + 1)
                )
            };
            let ink = |col| inks[row * shape.cols() + col];
            write_line(f, shape.cols(), cell, colours.map(|colours| (colours, ink)))?;
        }
        self.portals.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Writes each column's text, on its ink if there are colours.
fn write_line(
    f: &mut fmt::Formatter<'_>,
    cols: usize,
    text: impl Fn(usize) -> String,
    inks: Option<(Colours, impl Fn(usize) -> Ink)>,
) -> fmt::Result {
    let Some((colours, ink_of)) = inks else {
        return writeln!(f, "{}", (0..cols).map(text).collect::<String>().trim_end());
    };
    for col in 0..cols {
        let ink = ink_of(col);
        let is_dark = ink != palette::WALL && palette::rgb(ink)[1] < 120;
        let letters = if is_dark { palette::FLOOR } else { palette::WALL };
        write!(f, "{}{}", colours.code(letters, ink), text(col))?;
    }
    writeln!(f, "{RESET}")
}

/// The character for a stroke between two cells that touch.
fn character(stroke: Stroke, from: Cell, to: Cell) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '^', '↗'], ['<', ' ', '>'], ['↙', 'v', '↘']];
    match stroke {
        Stroke::ThinWall if from.row == to.row => '|',
        Stroke::ThinWall => '-',
        _ => ARROWS[to.row + 1 - from.row][to.col + 1 - from.col],
    }
}

fn portal_lines(scene: &Scene<'_>) -> Vec<String> {
    let name =
        |cell: Cell| if scene.shape().is_3d() { format!("{cell:#}") } else { cell.to_string() };
    let mut portals = Stroke::Portal.pairs(scene.grid);
    let listed = portals.by_ref().take(LISTED_PORTALS);
    let mut lines: Vec<_> =
        listed.map(|[from, to]| format!("portal from {} to {}", name(from), name(to))).collect();
    if let more @ 1.. = portals.count() {
        lines.push(format!("and {more} more"));
    }
    lines
}

impl fmt::Display for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Sheet::new(self).write(f, None)
    }
}
