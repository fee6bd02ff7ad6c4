//! Time in an escape: the race counts whole ticks, and the user steps or seconds.

use std::fmt;

use anyhow::{Context, Result, ensure};
use gridwave_bfs::{Race, Safety, raw};
use gridwave_io::{Element, Map, Scene};
use serde::{Serialize, Serializer};

use crate::place::positive;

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

fn metres(text: &str) -> Result<f64, &'static str> {
    positive(text.strip_suffix('m').unwrap_or(text)).or(Err("expected metres above 0, as in 0.25m"))
}

impl Speeds {
    pub(super) fn clock(&self, map: &Map) -> Result<Clock> {
        let has_lengths = self.speed.is_some() || map.grid.moves().unit() > 1;
        ensure!(
            !has_lengths
                || self.cell_size.is_some()
                || map.frame.is_none_or(|frame| frame.has_square_cells()),
            "a race with --speed or --octile needs square cells, and the map's are not; --cell-size takes them for squares"
        );
        let width = map.frame.map(|frame| frame.width(map.grid.shape().rows() / 2));
        let cell_size = self.cell_size.or(width);
        let mut race = raw::Clock::new(&map.grid);
        if let Some(speed) = self.speed {
            let metres =
                cell_size.context("--speed needs --cell-size, as the map has no metres")?;
            race = race.with_speed(metres, speed).context("--speed")?;
        }
        Ok(Clock { race, cell_size })
    }

    /// A race with the hazard's pace, and nothing else yet.
    pub(super) fn race(&self) -> Result<Race> {
        let (flag, every) = match self.speed.zip(self.fire_speed) {
            Some((speed, fire_speed)) => ("--fire-speed", speed / fire_speed),
            None => ("--fire-every", self.fire_every),
        };
        Race::default().hazard_every(every).context(flag)
    }
}

/// A race's clock, and the scale of its picture.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) race: raw::Clock,
    cell_size: Option<f64>,
}

impl Clock {
    pub(super) fn time(self, tick: u32) -> Time {
        Time { clock: self.race, tick }
    }

    pub(super) fn in_ticks(self) -> Self {
        Self { race: self.race.in_ticks(), ..self }
    }

    /// As `u32`, never and always would be the same number.
    pub(super) fn element(self) -> Element {
        if self.race.is_whole() { Element::I64 } else { Element::Real }
    }

    /// Gives a scene its unit and its scale.
    pub(super) fn label(self, scene: Scene<'_>) -> Scene<'_> {
        let scene = self.cell_size.map_or(scene, |metres| scene.cell_size(metres));
        scene.unit(self.race.tick_time(), if self.race.has_seconds() { "s" } else { "ticks" })
    }
}

/// A tick as the user sees it.
#[derive(Clone, Copy)]
pub(super) struct Time {
    clock: raw::Clock,
    tick: u32,
}

impl Time {
    /// The tick that stands for "always" is the same in every unit.
    pub(super) fn number(self) -> f64 {
        if self.tick == Safety::ALWAYS { self.tick.into() } else { self.clock.time(self.tick) }
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.clock.is_whole() || self.tick == Safety::ALWAYS {
            self.tick.serialize(serializer)
        } else {
            self.number().serialize(serializer)
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.clock.is_whole(), self.clock.has_seconds()) {
            (true, _) => f.write_str(&crate::output::count(self.tick as usize, "tick")),
            (_, true) => write!(f, "{:.2} s", self.number()),
            _ => write!(f, "{:.2} ticks", self.number()),
        }
    }
}
