//! How a running fleet gets out of a jam.
//!
//! PIBT can go round in circles where three or more units must change places in a corridor. LaCAM
//! breaks such a circle by fixing a unit's move and going back if that fails. A fleet cannot go
//! back, so it fixes a random move now and then, of a unit that has long got no nearer.

use super::Pibt;

/// A unit is jammed after so many ticks in which it got no nearer than it had been.
const PATIENCE: u32 = 16;

/// A jammed unit moves at random in one tick of so many. In the rest PIBT makes use of that.
const ODDS: u32 = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// How much farther from its goal the unit is than at its nearest.
    setback: i64,
    /// The ticks for which it has been under way since then.
    ticks: u32,
}

impl Pibt {
    /// One tick of a running fleet.
    pub(crate) fn tick(&mut self) {
        self.shake_jammed();
        if !self.choose_all() {
            self.discard();
            self.choose_all();
        }
        self.note_progress();
        self.demote_if_stuck();
        self.commit();
    }

    fn shake_jammed(&mut self) {
        for rank in 0..self.order.len() {
            let unit = self.order[rank];
            let state = &self.units[unit];
            if state.progress.ticks > PATIENCE
                && !state.is_cut_off
                && self.random.rand_range(0..ODDS) == 0
                && let Some(to) =
                    self.world.moves(unit, state.at).max_by_key(|_| self.random.rand_u32())
            {
                self.constrain(unit, to);
            }
        }
    }

    fn note_progress(&mut self) {
        for &unit in &self.chosen {
            let state = &mut self.units[unit];
            let next = state.next.filter(|&next| next != state.at && !state.is_cut_off);
            let rise = next.and_then(|next| self.world.rise(unit, state.at, next)).unwrap_or(0);
            let Progress { setback, ticks } = state.progress;
            state.progress = match setback + rise {
                ..0 => Progress::default(),
                setback => Progress { setback, ticks: ticks.saturating_add(1) },
            };
        }
    }

    /// If the first unit is about to wait, nobody can make room for it. It then gives up its
    /// priority, so that it does not block others for ever.
    fn demote_if_stuck(&mut self) {
        let first = self.order.first().map(|&unit| self.units[unit]);
        if first.is_some_and(|first| first.next.is_none_or(|next| next == first.at)) {
            self.order.rotate_left(1);
        }
    }
}
