//! Units that move all at once, as dots.

use gridwave_grid::Cell;

use super::palette::{self, Ink};
use super::scene::Scene;

/// The steps behind a unit that an animation shows, so that one sees where it heads.
const TAIL: usize = 3;

pub(super) const UNDER_WAY: Ink = palette::SOURCE;
pub(super) const ARRIVED: Ink = palette::kind(2);
pub(super) const GOAL: Ink = palette::kind(0);
pub(super) const TRAIL: Ink = palette::REACHED;

pub(super) const KEYS: [(Ink, &str); 4] =
    [(UNDER_WAY, "unit"), (TRAIL, "its trail"), (GOAL, "goal"), (ARRIVED, "unit on its goal")];

impl<'a> Scene<'a> {
    /// The last tick of the units' paths, if there are any.
    pub(super) fn last_tick(&self) -> Option<usize> {
        self.units.iter().map(|path| path.len().saturating_sub(1)).max()
    }

    /// The trails, and over them the goals. At the end the trails are shown whole.
    pub(super) fn under_units(&self, time: f64) -> impl Iterator<Item = (Cell, Ink)> + use<'a> {
        let tick = time as usize;
        let first = if Some(tick) >= self.last_tick() { 0 } else { tick.saturating_sub(TAIL) };
        let trails = self.units.iter().flat_map(move |path| path.iter().take(tick).skip(first));
        let goals = self.units.iter().filter_map(|path| path.last());
        trails.map(|&cell| (cell, TRAIL)).chain(goals.map(|&cell| (cell, GOAL)))
    }

    pub(super) fn units_at(&self, time: f64) -> impl Iterator<Item = (Cell, Ink)> + use<'a> {
        self.units.iter().filter_map(move |path| {
            let goal = *path.last()?;
            let cell = path.get(time as usize).copied().unwrap_or(goal);
            Some((cell, if cell == goal { ARRIVED } else { UNDER_WAY }))
        })
    }
}
