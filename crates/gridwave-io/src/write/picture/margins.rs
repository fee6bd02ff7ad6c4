//! What surrounds a map: the title and the clock above, and the legend and the scale below.

use super::canvas::{Canvas, LETTER_HEIGHT, LETTER_WIDTH, Point};
use super::contours;
use super::map::Map;
use super::symbols::Brush;
use crate::write::legend::{Bar, Legend, Symbol, number};
use crate::write::palette;
use crate::write::scene::Field;
use crate::write::strokes::Stroke;

// Lengths are in the font's pixels, of which each may be several of the picture's.
const GAP: f64 = 12.0;
const LINE: f64 = 22.0;
const LEAST_WIDTH: f64 = 440.0;
const SYMBOL: f64 = 20.0;
const BAR: f64 = 200.0;
const LONGEST_SCALE: f64 = 130.0;
/// The letters that are kept free for an animation's clock.
const CLOCK: usize = 16;
const MOST_TITLE_LINES: usize = 4;

enum Entry {
    Key(Symbol),
    Contour,
    Bar(Bar),
    /// A ruler of this length.
    Scale(f64),
}

pub(super) struct Margins {
    /// The picture's pixels to one of the font's.
    scale: f64,
    width: f64,
    height: f64,
    title: Vec<String>,
    has_clock: bool,
    /// Each with its top left corner and its words.
    entries: Vec<(Point, Entry, String)>,
}

impl Margins {
    /// Lays the picture out, and moves the map to its place in it.
    pub(super) fn around(map: &mut Map<'_>, is_animated: bool) -> Self {
        let scene = map.raster.scene;
        let scale = map.fine();
        let [map_width, map_height] = map.size().map(|side| (side as f64 / scale).ceil());
        let room = map_width.max(LEAST_WIDTH);
        // Regions appear one by one, which is no passing of time.
        let has_clock =
            is_animated && map.raster.end > 0.0 && !matches!(scene.field, Field::Labels(_));
        let letters = (room / LETTER_WIDTH) as usize - usize::from(has_clock) * CLOCK;
        let title = wrapped(scene.title, letters);
        let top = GAP + LINE * title.len().max(has_clock.into()) as f64;
        map.corner = [GAP + ((room - map_width) / 2.0).floor(), top].map(|at| at * scale);

        let Legend { bar, keys } = Legend::new(&map.raster, map.strokes());
        let keys = keys.into_iter().map(|(symbol, name)| (Entry::Key(symbol), name));
        let contours = contours::interval(scene).map(|gap| {
            (Entry::Contour, format!("every {}", number(gap * scene.shown_unit().size)))
        });
        let bar = bar.map(|bar| (number(bar.most), bar)).map(|(most, bar)| (Entry::Bar(bar), most));
        let mut entries = Vec::new();
        let mut left = 0.0;
        let mut top = top + map_height + GAP;
        for (entry, words) in keys.chain(contours).chain(bar).chain([ruler(map, scale)]) {
            let width = entry.width() + width_of(&words);
            if left > 0.0 && (left + width > room || matches!(entry, Entry::Bar(_))) {
                left = 0.0;
                top += LINE;
            }
            entries.push(([GAP + left, top], entry, words));
            left += width + 1.5 * GAP;
        }
        Self { scale, width: room + 2.0 * GAP, height: top + LINE + 2.0, title, has_clock, entries }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.width, self.height].map(|side| (side * self.scale) as usize)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, map: &Map<'_>, time: f64) {
        for (number, line) in self.title.iter().enumerate() {
            self.write(canvas, [GAP, GAP + LINE * number as f64], line);
        }
        if self.has_clock {
            let unit = map.raster.scene.shown_unit();
            let clock = format!("{} {}", number(time * unit.size), unit.name);
            self.write(canvas, [self.width - GAP - width_of(&clock), GAP], &clock);
        }
        for &([left, top], ref entry, ref words) in &self.entries {
            match entry {
                Entry::Key(symbol) => self.draw_symbol(canvas, [left, top], *symbol),
                Entry::Contour => {
                    self.fill(canvas, [left, top + 6.0], [SYMBOL, 1.0], palette::WALL)
                }
                Entry::Bar(bar) => self.draw_bar(canvas, [left, top], bar),
                Entry::Scale(length) => {
                    self.fill(canvas, [left, top + 8.0], [*length, 2.0], palette::WALL);
                    for end in [left, left + length - 1.0] {
                        self.fill(canvas, [end, top + 3.0], [1.0, 7.0], palette::WALL);
                    }
                }
            }
            self.write(canvas, [left + entry.width(), top], words);
        }
    }

    fn draw_symbol(&self, canvas: &mut Canvas, [left, top]: Point, symbol: Symbol) {
        let brush = Brush { cell: 15.0 * self.scale, fine: self.scale };
        let at = |share: f64| self.pixels([left + SYMBOL * share, top + LETTER_HEIGHT / 2.0]);
        match symbol {
            Symbol::Area(ink) => {
                self.fill(canvas, [left, top - 1.0], [SYMBOL, LETTER_HEIGHT + 2.0], palette::WALL);
                self.fill(canvas, [left + 1.0, top], [SYMBOL - 2.0, LETTER_HEIGHT], ink);
            }
            Symbol::Path(ink) => brush.path(canvas, ink, [[at(0.1), at(0.9)]].into_iter()),
            Symbol::Smoothed => brush.smoothed(canvas, [[at(0.1), at(0.9)]].into_iter()),
            Symbol::Mark(mark) => brush.marks(canvas, mark, [at(0.5)].into_iter()),
            Symbol::Line(stroke) => {
                let inset = if stroke == Stroke::ThinWall { 0.2 } else { 0.0 };
                brush.lines(canvas, stroke, [[at(inset), at(1.0 - inset)]].into_iter());
            }
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, [left, top]: Point, bar: &Bar) {
        let start = bar_start(bar);
        self.write(canvas, [left, top], &start);
        for along in (0..BAR as u32).map(f64::from) {
            let corner = [left + width_of(&start) + along, top];
            self.fill(canvas, corner, [1.0, LETTER_HEIGHT], bar.ramp.ink(along, BAR - 1.0));
        }
    }

    fn fill(&self, canvas: &mut Canvas, corner: Point, size: Point, ink: palette::Ink) {
        canvas.rectangle(self.pixels(corner), self.pixels(size), ink);
    }

    fn write(&self, canvas: &mut Canvas, corner: Point, text: &str) {
        canvas.text(self.pixels(corner), self.scale, text);
    }

    fn pixels(&self, point: Point) -> Point {
        point.map(|at| at * self.scale)
    }
}

impl Entry {
    /// Up to where its words start.
    fn width(&self) -> f64 {
        6.0 + match self {
            Self::Key(_) | Self::Contour => SYMBOL,
            Self::Bar(bar) => width_of(&bar_start(bar)) + BAR,
            Self::Scale(length) => *length,
        }
    }
}

fn bar_start(bar: &Bar) -> String {
    format!("{} 0 ", bar.caption)
}

/// The longest ruler that fits, of 1, 2 or 5 times a power of ten metres or cells.
fn ruler(map: &Map<'_>, scale: f64) -> (Entry, String) {
    let cell_size = map.raster.scene.cell_size;
    let cell = map.zoom as f64 / map.raster.shrink as f64 / scale;
    let unit = cell / cell_size.unwrap_or(1.0);
    let most = LONGEST_SCALE.min(map.size()[0] as f64 / scale).max(cell) / unit;
    let power = 10_f64.powf(most.log10().floor());
    let round = [5.0, 2.0].into_iter().find(|digit| digit * power <= most).unwrap_or(1.0) * power;
    let name = match cell_size {
        Some(_) => "m",
        None if round == 1.0 => "cell",
        None => "cells",
    };
    (Entry::Scale((round * unit).round()), format!("{} {name}", number(round)))
}

fn width_of(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER_WIDTH
}

/// The first lines of `text`, of at most so many letters each.
fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let fits = |line: &&mut String| line.chars().count() + word.chars().count() < letters;
        match lines.last_mut().filter(fits) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.chars().take(letters).collect()),
        }
    }
    lines.truncate(MOST_TITLE_LINES);
    lines
}
