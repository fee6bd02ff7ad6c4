//! The heuristic that steers a sweep towards its goals: what the rest of the way would cost with
//! no walls, on the cheapest ground, to the box that holds them.

use gridwave_grid::Cell;

use crate::base::Distance;
use crate::simd::lanes::Line;

pub(super) struct Aim {
    /// The box's first and last row, and column.
    spans: [[f64; 2]; 2],
    /// The least cost of a step along each axis.
    straight: [f64; 2],
    /// What a diagonal saves against one step along each.
    saving: f64,
}

impl Aim {
    /// `diagonal` is infinite if there are none.
    pub(super) fn new(goals: &[Cell], straight: [f64; 2], diagonal: f64) -> Self {
        let span = |at: fn(&Cell) -> usize| {
            let places = goals.iter().map(at);
            [places.clone().min(), places.max()].map(|end| end.unwrap_or(0) as f64)
        };
        let straight = straight.map(|cost| cost.min(diagonal));
        Self {
            spans: [span(|cell| cell.row), span(|cell| cell.col)],
            straight,
            saving: (straight[0] + straight[1] - diagonal).max(0.0),
        }
    }

    /// Keys the cells of a line, which is at `line` on `axis` and starts at `first` on the other.
    #[inline(always)]
    pub(super) fn add_to<D: Distance>(
        &self,
        distances: &Line<D>,
        axis: usize,
        line: usize,
        first: usize,
        keys: &mut Line<u32>,
    ) {
        let gap = |at: f64, [low, high]: [f64; 2]| {
            let outside = if low - at > at - high { low - at } else { at - high };
            if outside > 0.0 { outside } else { 0.0 }
        };
        let lines = gap(line as f64, self.spans[axis]);
        for (place, (key, &distance)) in (0..).zip(keys.iter_mut().zip(distances)) {
            let places = gap(first as f64 + f64::from(place), self.spans[1 - axis]);
            let rest = lines * self.straight[axis] + places * self.straight[1 - axis]
                - lines.least(places) * self.saving;
            // A cell that was reached stays so, even if its estimate is out of range.
            let most = D::UNREACHED.key() - u32::from(distance < D::UNREACHED);
            *key = D::from_real(distance.into() + rest).key().min(most);
        }
    }
}
