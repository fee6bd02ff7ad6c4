//! Time in an escape: the race counts whole ticks, and the user steps or seconds.

use std::fmt;

use anyhow::{Context, Result, ensure};
use gridwave_bfs::Error;
use gridwave_io::{Element, Map, Scene};
use serde::{Serialize, Serializer};

#[derive(clap::Args)]
pub(super) struct Speeds {
    /// The ticks that the hazard takes for a step, such as 3 or 0.5
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive, help_heading = "Time")]
    fire_every: f64,
    /// The side of a cell, as in 0.25m [default: the map's own, if it has metres]
    #[arg(long, value_name = "METRES", value_parser = metres, help_heading = "Time")]
    cell_size: Option<f64>,
    /// The walker's metres a second. Every time, given or printed, is then in seconds
    #[arg(long, value_name = "N", value_parser = positive, help_heading = "Time")]
    speed: Option<f64>,
    /// The hazard's metres a second
    #[arg(long, value_name = "N", value_parser = positive, requires = "speed", conflicts_with = "fire_every", help_heading = "Time")]
    fire_speed: Option<f64>,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite());
    number.ok_or("expected a number above 0")
}

fn metres(text: &str) -> Result<f64, &'static str> {
    positive(text.strip_suffix('m').unwrap_or(text)).or(Err("expected metres above 0, as in 0.25m"))
}

impl Speeds {
    /// The race counts `parts` of each of the grid's own ticks.
    pub(super) fn clock(&self, map: &Map, parts: u32) -> Result<Clock> {
        let cell_size = self.cell_size.or(map.frame.map(|frame| frame.resolution()));
        let seconds = |speed| {
            let metres =
                cell_size.context("--speed needs --cell-size, as the map has no metres")?;
            let seconds: f64 = metres / speed;
            ensure!((1e-6..=1e6).contains(&seconds), "at this --speed a cell takes {seconds:e} s");
            Ok(seconds)
        };
        let seconds = self.speed.map(seconds).transpose()?;
        let step = map.grid.moves().unit();
        let edge = if map.goals.is_empty() { step * (parts - 1) } else { 0 };
        Ok(Clock { unit: step * parts, edge, seconds, cell_size })
    }

    /// The hazard's steps, and the ticks that they take. Decimals are kept exactly, as far as they fit.
    pub(super) fn pace(&self) -> Result<(u32, u32)> {
        let (steps, ticks) = self.fire_speed.zip(self.speed).unwrap_or((1.0, self.fire_every));
        let scale = 10_f64.powf((f64::from(u32::MAX) / steps.max(ticks)).log10().floor());
        let [steps, ticks] = [steps, ticks].map(|part| (part * scale).round() as u32);
        ensure!(steps.min(ticks) > 0, "the hazard's pace is too far from the walker's");
        Ok((steps, ticks))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Clock {
    /// The race's ticks for a straight step on plain floor, which is one of the user's ticks.
    unit: u32,
    /// What the race leaves out of the step off the edge, which it takes at a cost of one part.
    edge: u32,
    /// How long the user's tick takes, if times are in seconds.
    seconds: Option<f64>,
    cell_size: Option<f64>,
}

impl Clock {
    /// The race's tick for a time that the user gave. One between two ticks goes where `round` says.
    pub(super) fn tick(self, time: u32, round: fn(f64) -> f64) -> Result<u32, Error> {
        let exact = f64::from(time) / self.seconds.unwrap_or(1.0) * f64::from(self.unit);
        // Binary fractions must not push a whole tick over the line.
        let tick = if (exact - exact.round()).abs() < 1e-6 { exact.round() } else { round(exact) };
        u32::try_from(tick as u64).or(Err(Error::Overflow))
    }

    pub(super) fn time(self, tick: u32) -> Time {
        Time { clock: self, tick: (tick != u32::MAX).then_some(tick.into()) }
    }

    /// The time of a walker that the race has out at `tick`.
    pub(super) fn time_out(self, tick: u32) -> Time {
        Time { clock: self, tick: Some(u64::from(tick) + u64::from(self.edge)) }
    }

    pub(super) fn has_seconds(self) -> bool {
        self.seconds.is_some()
    }

    pub(super) fn in_ticks(self) -> Self {
        Self { seconds: None, ..self }
    }

    fn is_whole(self) -> bool {
        self.unit == 1 && self.seconds.is_none()
    }

    /// As `u32`, never and always would be the same number.
    pub(super) fn element(self) -> Element {
        if self.is_whole() { Element::I64 } else { Element::Real }
    }

    /// Gives a scene its unit and its scale.
    pub(super) fn label(self, scene: Scene<'_>) -> Scene<'_> {
        let scene = self.cell_size.map_or(scene, |metres| scene.cell_size(metres));
        let name = if self.has_seconds() { "s" } else { "ticks" };
        scene.unit(self.seconds.unwrap_or(1.0) / f64::from(self.unit), name)
    }
}

/// A tick as the user sees it.
#[derive(Clone, Copy)]
pub(super) struct Time {
    clock: Clock,
    /// `None` is always.
    tick: Option<u64>,
}

impl Time {
    /// To six decimals. The tick that stands for "always" is the same in every unit.
    pub(super) fn number(self) -> f64 {
        let Some(tick) = self.tick else { return u32::MAX.into() };
        let steps = tick as f64 / f64::from(self.clock.unit);
        (steps * self.clock.seconds.unwrap_or(1.0) * 1e6).round() / 1e6
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.clock.is_whole() || self.tick.is_none() {
            (self.number() as u64).serialize(serializer)
        } else {
            self.number().serialize(serializer)
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.clock.is_whole(), self.clock.has_seconds()) {
            (true, _) => f.write_str(&crate::output::count(self.number() as usize, "tick")),
            (_, true) => write!(f, "{:.2} s", self.number()),
            _ => write!(f, "{:.2} ticks", self.number()),
        }
    }
}
