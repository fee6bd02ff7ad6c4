//! A scene as text in aligned columns.

use std::collections::HashMap;
use std::fmt;

use gridwave_grid::Cell;

use super::legend::Mark;
use super::palette::{self, Ink};
use super::raster::Raster;
use super::scene::{Scene, reached};
use super::strokes::{Stroke, touch};
use super::terminal::{Colours, RESET};

/// The portals that are listed below a drawing. Any others are counted.
const LISTED_PORTALS: usize = 8;

const ARROWS: [[char; 3]; 3] = [['↖', '^', '↗'], ['<', ' ', '>'], ['↙', 'v', '↘']];

/// A scene, measured out in characters.
pub(super) struct Sheet<'a> {
    scene: &'a Scene<'a>,
    marks: HashMap<Cell, char>,
    raster: Raster<'a>,
    time: f64,
    /// Of the widest label.
    width: usize,
    /// What stands between two cells, by the sums of their lines and of their columns.
    sides: HashMap<(usize, usize), char>,
    portals: Vec<String>,
}

impl<'a> Sheet<'a> {
    /// The scene as it is at the end.
    pub(super) fn new(scene: &'a Scene<'a>) -> Self {
        Self::at(scene, 1.0)
    }

    /// The scene when this share of its time has passed.
    fn at(scene: &'a Scene<'a>, share: f64) -> Self {
        let raster = Raster::new(scene, [usize::MAX; 2]);
        let time = if share < 1.0 { (share * raster.end).floor() } else { raster.end };
        let marked = Mark::ALL.map(|mark| (mark.cells(&raster, time), mark.letter()));
        let marks = [(raster.walked(time), 'o')].into_iter().chain(marked);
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
            raster,
            time,
            width: 1,
            sides: sides.collect(),
            portals: portal_lines(scene),
        };
        sheet.width =
            scene.shape().cells().map(|cell| sheet.label(cell).chars().count()).max().unwrap_or(1);
        sheet
    }

    pub(super) fn fits(&self, rows: usize, cols: usize) -> bool {
        let shape = self.scene.shape();
        let lines = if self.sides.is_empty() { shape.lines() } else { 2 * shape.lines() - 1 };
        lines + self.portals.len() <= rows && (self.width + 1) * shape.cols() < cols
    }

    fn label(&self, cell: Cell) -> String {
        let scene = self.scene;
        let is_reached =
            |ticks| reached(ticks, scene.shape().index(cell)).is_some_and(|tick| tick <= self.time);
        let symbol = if let Some(&mark) = self.marks.get(&cell) {
            mark
        } else if scene.burnt(cell, self.time).is_some() {
            '*'
        } else if scene.reach.is_some_and(is_reached) {
            '+'
        } else if let Some(next) = scene.next_step(cell) {
            arrow(scene, cell, next)
        } else if !scene.path.is_empty() || scene.value(cell).is_none() {
            // Numbers would hide a path.
            if scene.grid.is_open(cell) { '.' } else { '#' }
        } else {
            return scene.label(cell).unwrap_or_else(|| "o".to_owned());
        };
        symbol.to_string()
    }

    pub(super) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        colours: Option<Colours>,
    ) -> fmt::Result {
        let shape = self.scene.shape();
        let width = self.width;
        let raster = &self.raster;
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
        write!(f, "{}{}", colours.code(palette::letters_on(ink), ink), text(col))?;
    }
    writeln!(f, "{RESET}")
}

/// The character for a stroke between two cells that touch.
fn character(stroke: Stroke, from: Cell, to: Cell) -> char {
    match stroke {
        Stroke::ThinWall if from.row == to.row => '|',
        Stroke::ThinWall => '-',
        _ => ARROWS[to.row + 1 - from.row][to.col + 1 - from.col],
    }
}

/// The character for a flow's step. No arrow would point to a cell that does not touch.
fn arrow(scene: &Scene<'_>, from: Cell, to: Cell) -> char {
    let is_hex = scene.grid.moves().is_hex();
    let across = |cell: Cell| 2 * cell.col + usize::from(is_hex) * (cell.row % 2);
    let side = |from: usize, to: usize| (to.cmp(&from) as isize + 1) as usize;
    if touch(from, to) {
        ARROWS[side(from.row, to.row)][side(across(from), across(to))]
    } else {
        'o'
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

/// A race is drawn at its start, halfway and at its end.
impl fmt::Display for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = Sheet::new(self);
        if self.shape().cells().all(|cell| self.burnt(cell, last.time).is_none()) {
            return last.write(f, None);
        }
        let mut sheets = vec![Sheet::at(self, 0.0), Sheet::at(self, 0.5), last];
        sheets.dedup_by_key(|sheet| sheet.time);
        for sheet in sheets {
            match (self.in_unit(sheet.time), self.shown_unit().name) {
                (time, "ticks") => writeln!(f, "Tick {time}:"),
                (time, unit) => writeln!(f, "At {time} {}:", unit.replace(char::is_control, " ")),
            }?;
            sheet.write(f, None)?;
            writeln!(f)?;
        }
        let keys = [
            (true, "* fire"),
            (!self.sources.is_empty(), "S start"),
            (self.has_walker(), "@ walker   o its way"),
            (!self.goals.is_empty(), "E exit"),
            (!self.trapped.is_empty(), "X trapped"),
            (self.reach.is_some(), "+ within reach"),
        ];
        let keys = keys.into_iter().filter_map(|(is_shown, key)| is_shown.then_some(key));
        writeln!(f, "{}", Vec::from_iter(keys).join("   "))
    }
}
