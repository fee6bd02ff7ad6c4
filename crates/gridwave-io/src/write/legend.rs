//! What a scene's colours and marks mean, for a picture or a terminal to spell out.

use gridwave_grid::Cell;

use super::palette::{self, Ink, Ramp};
use super::raster::{Raster, largest};
use super::scene::{Field, Scene};
use super::strokes::Stroke;
use super::units;

/// A kind of cell that is pointed out.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Hazard,
    Blocked,
    Goal,
    Source,
    /// Where walkers set out, in a race that shows one of them on its way.
    Start,
    Walker,
    Trapped,
}

impl Mark {
    /// Later ones are drawn over earlier ones.
    pub(super) const ALL: [Self; 7] = [
        Self::Hazard,
        Self::Blocked,
        Self::Goal,
        Self::Source,
        Self::Start,
        Self::Walker,
        Self::Trapped,
    ];

    pub(super) fn cells<'a>(self, raster: &Raster<'a>, time: f64) -> &'a [Cell] {
        let scene = raster.scene;
        match self {
            Self::Hazard => scene.hazards,
            Self::Goal => scene.goals,
            Self::Blocked => scene.blocked,
            Self::Source if !scene.has_walker() => scene.sources,
            Self::Start if scene.has_walker() => scene.sources,
            Self::Walker if scene.has_walker() => {
                let steps = raster.walked(time).len().saturating_sub(1);
                &scene.path[steps..=steps]
            }
            Self::Source | Self::Start | Self::Walker => &[],
            Self::Trapped => scene.trapped,
        }
    }

    pub(super) fn ink(self) -> Ink {
        match self {
            Self::Hazard => palette::HAZARD,
            Self::Goal => palette::GOAL,
            Self::Blocked => palette::BLOCKED,
            Self::Source | Self::Start | Self::Walker => palette::SOURCE,
            Self::Trapped => palette::PAPER,
        }
    }

    pub(super) fn letter(self) -> char {
        match self {
            Self::Hazard => '*',
            Self::Goal => 'E',
            Self::Blocked => 'B',
            Self::Source | Self::Start => 'S',
            Self::Walker => '@',
            Self::Trapped => 'X',
        }
    }

    fn name(self, scene: &Scene<'_>) -> &'static str {
        match (self, scene.has_hazard()) {
            (Self::Hazard, _) => "fire starts",
            (Self::Goal, true) => "exit",
            (Self::Goal, false) => "goal",
            (Self::Blocked, _) => "blocked",
            (Self::Source, true) | (Self::Walker, _) => "walker",
            (Self::Start, _) => "start",
            (Self::Source, false) => "source",
            (Self::Trapped, _) => "trapped",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Symbol {
    Area(Ink),
    Path(Ink),
    Mark(Mark),
    Smoothed,
    Line(Stroke),
}

/// A ramp whose shades stand for the numbers from 0 to `most`.
pub(super) struct Bar {
    pub(super) caption: String,
    pub(super) ramp: Ramp,
    pub(super) most: f64,
}

pub(super) struct Legend {
    pub(super) bar: Option<Bar>,
    pub(super) keys: Vec<(Symbol, String)>,
}

impl Legend {
    /// It lists only what the scene holds, and of the strokes only those that are `drawn`.
    pub(super) fn new(raster: &Raster<'_>, drawn: &[Stroke]) -> Self {
        let scene = raster.scene;
        let mut is_used = [false; 256];
        let mut has_values = false;
        for cell in scene.shape().cells() {
            is_used[usize::from(raster.ink(cell, raster.end))] = true;
            has_values |= scene.value(cell).is_some();
        }
        // An animation shows these on its way, even if the hazard has overrun them by its end.
        is_used[usize::from(palette::REACHED)] |= scene.reach.is_some();

        let marks =
            Mark::ALL.into_iter().rev().filter(|mark| !mark.cells(raster, raster.end).is_empty());
        let mut keys: Vec<_> = marks.map(|mark| (Symbol::Mark(mark), mark.name(scene))).collect();
        if !scene.path.is_empty() {
            keys.push((Symbol::Path(raster.path_ink()), "path"));
        }
        if !scene.units.is_empty() {
            keys.extend(units::KEYS.map(|(ink, name)| (Symbol::Area(ink), name)));
        }
        if !scene.waypoints.is_empty() {
            keys.push((Symbol::Smoothed, "smoothed"));
        }
        let strokes = drawn.iter().filter(|stroke| stroke.pairs(scene.grid).next().is_some());
        keys.extend(strokes.map(|&stroke| (Symbol::Line(stroke), stroke.name())));
        let kinds = match scene.field {
            Field::Cells(_) => "reached",
            Field::Territories(_) => "a colour for each source",
            _ => "a colour for each region",
        };
        let areas = [
            (palette::kind(1), kinds),
            (palette::REACHED, "walker can get here"),
            (palette::OVERRUN, "fire has followed"),
            (palette::DOOMED, "no way out"),
            (palette::SAFE, "always safe"),
            (palette::FLOOR, if has_values { "not reached" } else { "floor" }),
            (palette::WALL, "wall"),
        ];
        let areas = areas.into_iter().filter(|&(ink, _)| is_used[usize::from(ink)]);
        keys.extend(areas.map(|(ink, name)| (Symbol::Area(ink), name)));
        let mut keys: Vec<_> =
            keys.into_iter().map(|(symbol, name)| (symbol, name.into())).collect();
        if is_used[usize::from(palette::BEYOND)] {
            let size = scene.shown_unit().size;
            let most = largest(scene.shape().cells().map(|cell| scene.value(cell)));
            let [top, most] = [raster.most, most].map(|value| number(value * size));
            keys.push((Symbol::Area(palette::BEYOND), format!("over {top}, up to {most}")));
        }
        Self { bar: bar(raster), keys }
    }
}

fn bar(raster: &Raster<'_>) -> Option<Bar> {
    let scene = raster.scene;
    let (what, ramp, most) = match (scene.race, scene.field) {
        (Some((ticks, _)), _) if ticks.iter().any(|&tick| f64::from(tick) <= raster.end) => {
            ("fire arrives", palette::FIRE, raster.end)
        }
        (_, Field::Safety(_) | Field::RealSafety(_)) => {
            ("time to leave by", palette::SPARE, raster.most)
        }
        (_, Field::Distances(_) | Field::RealDistances(_)) => {
            ("distance", palette::DISTANCE, raster.most)
        }
        _ => return None,
    };
    let unit = scene.shown_unit();
    let caption = match unit.name {
        "" => what.to_owned(),
        name => format!("{what} ({})", name.replace(char::is_control, " ")),
    };
    Some(Bar { caption, ramp, most: most * unit.size }).filter(|bar| bar.most > 0.0)
}

/// To three significant digits, or to the unit if that has more.
pub(super) fn number(value: f64) -> String {
    if value != 0.0 && !(1e-4..1e10).contains(&value) {
        return format!("{value:.2e}");
    }
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as i32;
    let scale = 10_f64.powi(decimals);
    ((value * scale).round() / scale).to_string()
}
