//! How marks and lines look. Each has its own shape and a rim, so none depends on colour alone.

use super::canvas::{Canvas, DISC, Outline, Point, between};
use crate::write::legend::Mark;
use crate::write::palette::{self, Ink};
use crate::write::strokes::Stroke;

/// Draws symbols at one size.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    /// A cell's side.
    pub(super) cell: f64,
    /// The width of the finest line that shows in the picture as a whole.
    pub(super) fine: f64,
}

impl Brush {
    fn rim(self) -> f64 {
        self.fine.max(self.cell / 20.0)
    }

    /// Half the width of a line that is not the path.
    fn slim(self) -> f64 {
        (self.cell / 16.0).max(0.8 * self.fine)
    }

    /// How far a mark reaches from its middle.
    pub(super) fn mark_radius(self) -> f64 {
        (0.4 * self.cell).max(5.0 * self.fine)
    }

    pub(super) fn marks(
        self,
        canvas: &mut Canvas,
        mark: Mark,
        points: impl Iterator<Item = Point> + Clone,
    ) {
        let (outline, rim): (Outline, _) = match mark {
            Mark::Source => (DISC, palette::PAPER),
            // It leaves some of the exit under it in view.
            Mark::Walker => (|x, y| x * x + y * y <= 0.8, palette::PAPER),
            Mark::Start => (|x, y| (0.28..=0.75).contains(&(x * x + y * y)), palette::PAPER),
            Mark::Blocked => (|x, y| x.abs() + y.abs() <= 1.0, palette::PAPER),
            Mark::Goal => (|x, y| x.abs().max(y.abs()) <= 0.9, palette::WALL),
            Mark::Hazard => (|x, y| y <= 0.8 && 1.8 * x.abs() <= y + 1.0, palette::PAPER),
            Mark::Trapped => (|x, y| (x.abs() - y.abs()).abs() <= 0.4, palette::WALL),
        };
        // Rims go first, so that marks which overlap merge into one.
        for [x, y] in points.clone() {
            for (right, down) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
                let shifted = [x + right * self.rim(), y + down * self.rim()];
                canvas.shape(shifted, self.mark_radius(), outline, rim);
            }
        }
        points.for_each(|point| canvas.shape(point, self.mark_radius(), outline, mark.ink()));
    }

    pub(super) fn path(
        self,
        canvas: &mut Canvas,
        ink: Ink,
        legs: impl Iterator<Item = [Point; 2]> + Clone,
    ) {
        self.rimmed(canvas, (self.cell / 7.0).max(1.2 * self.fine), ink, legs);
    }

    pub(super) fn smoothed(
        self,
        canvas: &mut Canvas,
        legs: impl Iterator<Item = [Point; 2]> + Clone,
    ) {
        // White, since a dark line would pass for a thin wall.
        self.rimmed(canvas, self.slim(), palette::PAPER, legs);
    }

    /// A stroke between the middles of each pair of cells.
    pub(super) fn lines(
        self,
        canvas: &mut Canvas,
        stroke: Stroke,
        pairs: impl Iterator<Item = [Point; 2]> + Clone,
    ) {
        let radius = self.slim();
        match stroke {
            Stroke::ThinWall => {
                for [from, to] in pairs {
                    let [x, y] = between(from, to, 0.5);
                    let [across, down] = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
                    // Hexagons are drawn as bricks, so those in two rows share half a side.
                    let [start, end] = [-0.5, 0.5].map(|side| match down {
                        0.0 => [x, y + side * across],
                        _ => [x + side * (down - across), y],
                    });
                    canvas.line(start, end, (self.cell / 12.0).max(0.75), palette::WALL);
                }
            }
            Stroke::OneWay => {
                let shafts = pairs.map(|[from, to]| [0.2, 0.8].map(|at| between(from, to, at)));
                self.rimmed(canvas, radius, palette::WALL, shafts.flat_map(|at| self.arrow(at)));
            }
            Stroke::Portal => {
                let entrances = pairs.clone().map(|[from, _]| [from; 2]);
                self.rimmed(canvas, 3.0 * radius, palette::PORTAL, entrances);
                self.rimmed(canvas, radius, palette::PORTAL, pairs.flat_map(|at| self.arrow(at)));
            }
        }
    }

    /// An arrow in the middle of one cell that points to another.
    pub(super) fn pointer(self, canvas: &mut Canvas, [from, to]: [Point; 2], ink: Ink) {
        let share = 0.3 * self.cell / (to[0] - from[0]).hypot(to[1] - from[1]);
        for [from, to] in self.arrow([-share, share].map(|share| between(from, to, share))) {
            canvas.line(from, to, (self.cell / 28.0).max(0.75), ink);
        }
    }

    /// A shaft, and the two sides of its head.
    fn arrow(self, [from, to]: [Point; 2]) -> [[Point; 2]; 3] {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(1.0);
        let head = ((self.cell / 4.0).max(5.0 * self.fine) / length).min(0.5);
        let barb = |side: f64| aside(between(to, from, head), [from, to], side * head);
        [[from, to], [barb(-0.7), to], [barb(0.7), to]]
    }

    fn rimmed(
        self,
        canvas: &mut Canvas,
        radius: f64,
        ink: Ink,
        legs: impl Iterator<Item = [Point; 2]> + Clone,
    ) {
        let rim = if ink == palette::PAPER { palette::WALL } else { palette::PAPER };
        for (radius, ink) in [(radius + self.rim(), rim), (radius, ink)] {
            legs.clone().for_each(|[from, to]| canvas.line(from, to, radius, ink));
        }
    }
}

/// A point moved at a right angle to a line, by `share` of its length.
fn aside([x, y]: Point, [from, to]: [Point; 2], share: f64) -> Point {
    [x - (to[1] - from[1]) * share, y + (to[0] - from[0]) * share]
}
