//! The map itself: its cells, and the path, lines and marks over them.

use gridwave_grid::Cell;

use super::canvas::{Canvas, DISC, Point};
use super::symbols::Brush;
use super::{contours, numbers};
use crate::write::legend::Mark;
use crate::write::palette::{self, Ink};
use crate::write::raster::Raster;
use crate::write::scene::Style;
use crate::write::strokes::Stroke;

/// Small maps are enlarged up to this many pixels across, and this many for a cell.
const ROOMY: usize = 800;
const LARGEST_CELL: usize = 32;
/// The pixels that a cell needs for a thin wall to leave some of it in view. A map with thin walls
/// is enlarged to that, unless it would then be more than so many pixels across.
const WALLED_CELL: usize = 5;
const LARGEST_WALLED: usize = 5200;

/// The pixels that a cell needs for an arrow or a digit.
pub(super) const LEGIBLE_CELL: usize = 10;

/// A raster, enlarged.
pub(super) struct Map<'a> {
    pub(super) raster: Raster<'a>,
    /// The pixels along a dot's side.
    pub(super) zoom: usize,
    /// The pixels by which odd rows are shifted.
    stagger: usize,
    /// Where it lies on the canvas.
    pub(super) corner: Point,
}

impl<'a> Map<'a> {
    /// It is enlarged to no more than `most` pixels across.
    pub(super) fn new(raster: Raster<'a>, most: usize) -> Self {
        let side = raster.rows.max(raster.cols);
        let is_walled = raster.scene.grid.features().has_step_masks
            && side <= most.min(LARGEST_WALLED) / WALLED_CELL;
        let zoom = match raster.scene.style {
            Style::Bare => 1,
            _ => (ROOMY / side).clamp(if is_walled { WALLED_CELL } else { 1 }, LARGEST_CELL),
        };
        let stagger = if raster.scene.grid.moves().is_hex() { zoom / 2 } else { 0 };
        Self { raster, zoom, stagger, corner: [0.0; 2] }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.raster.cols * self.zoom + self.stagger, self.raster.rows * self.zoom]
    }

    /// The width of the finest line that shows when the whole picture is fitted to a screen.
    pub(super) fn fine(&self) -> f64 {
        let [width, height] = self.size();
        // In a long strip, the short side must still have room for a mark.
        (width.max(height) / ROOMY).min(width.min(height) / 100).max(1) as f64
    }

    /// The strokes that there is room for.
    pub(super) fn strokes(&self) -> &'static [Stroke] {
        let has_room = self.zoom >= WALLED_CELL && self.raster.shrink == 1;
        if has_room { &Stroke::ALL } else { &[Stroke::Portal] }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, time: f64) {
        let raster = &self.raster;
        canvas.rectangle(self.corner, self.size().map(|side| side as f64), palette::WALL);
        for row in 0..raster.rows {
            for col in 0..raster.cols {
                self.fill(canvas, (row, col), raster.dot(row, col, time));
            }
        }
        if raster.scene.style == Style::Bare {
            raster.marked_dots(time).for_each(|(dot, ink)| self.fill(canvas, dot, ink));
        } else {
            let brush = Brush { cell: self.zoom as f64, fine: self.fine() };
            contours::draw(canvas, self, time);
            self.draw_units(canvas, time);
            self.draw_flow(canvas, brush, time);
            self.draw_path(canvas, brush, time);
            numbers::draw(canvas, self, time);
            self.draw_lines(canvas, brush, time);
            Mark::ALL.into_iter().for_each(|mark| self.draw_marks(canvas, brush, mark, time));
        }
    }

    fn draw_flow(&self, canvas: &mut Canvas, brush: Brush, time: f64) {
        let scene = self.raster.scene;
        if scene.flow.is_empty() || self.zoom < LEGIBLE_CELL {
            return;
        }
        for cell in scene.shape().cells() {
            let ink = self.raster.ink(cell, time);
            let next = scene.next_step(cell).filter(|_| ink != palette::FLOOR);
            let Some(ends) = next.and_then(|next| self.ends([cell, next])) else { continue };
            if next.is_some_and(|next| self.is_near(cell, next)) {
                brush.pointer(canvas, ends, palette::letters_on(ink));
            } else {
                canvas.shape(ends[0], brush.cell / 6.0, DISC, palette::letters_on(ink));
            }
        }
    }

    /// A unit is a disc where there is room for one, so that the goal under it shows.
    fn draw_units(&self, canvas: &mut Canvas, time: f64) {
        let (raster, scene) = (&self.raster, self.raster.scene);
        for (cell, ink) in scene.under_units(time) {
            raster.dot_of(cell).into_iter().for_each(|dot| self.fill(canvas, dot, ink));
        }
        for (cell, ink) in scene.units_at(time) {
            let Some((dot, middle)) = raster.dot_of(cell).zip(self.middle(cell)) else { continue };
            if self.zoom >= WALLED_CELL {
                canvas.shape(middle, 0.45 * self.zoom as f64, DISC, ink);
            } else {
                self.fill(canvas, dot, ink);
            }
        }
    }

    fn draw_path(&self, canvas: &mut Canvas, brush: Brush, time: f64) {
        let walked = self.raster.walked(time);
        let steps = walked.iter().enumerate().map(|(number, &to)| {
            let from = walked[number.saturating_sub(1)];
            [if self.is_near(from, to) { from } else { to }, to]
        });
        brush.path(canvas, self.raster.path_ink(), steps.filter_map(|step| self.ends(step)));
    }

    fn draw_lines(&self, canvas: &mut Canvas, brush: Brush, time: f64) {
        let scene = self.raster.scene;
        let ends = |pair| self.ends(pair);
        if time >= self.raster.end {
            let is_jump = |&[from, to]: &[Cell; 2]| {
                !self.is_near(from, to) && scene.grid.neighbours(from).any(|cell| cell == to)
            };
            let legs = scene.waypoints.windows(2).map(|leg| [leg[0], leg[1]]);
            brush.smoothed(canvas, legs.filter(|leg| !is_jump(leg)).filter_map(ends));
        }
        for &stroke in self.strokes() {
            // Lines keep to the size of a cell, since there may be one on every side.
            let fine = if stroke == Stroke::Portal { brush.fine } else { 0.8 };
            let pairs = stroke.pairs(scene.grid).filter_map(ends);
            Brush { fine, ..brush }.lines(canvas, stroke, pairs);
        }
    }

    fn draw_marks(&self, canvas: &mut Canvas, brush: Brush, mark: Mark, time: f64) {
        let cells = mark.cells(&self.raster, time).iter().copied();
        let [width, height] = self.size().map(|side| side as f64);
        let side = 2.0 * brush.mark_radius();
        // Many marks that are each larger than a cell would hide the map.
        if side > brush.cell && cells.len() as f64 * side * side > width * height / 4.0 {
            let dots = cells.filter_map(|cell| self.raster.dot_of(cell));
            dots.for_each(|dot| self.fill(canvas, dot, mark.ink()));
        } else {
            brush.marks(canvas, mark, cells.filter_map(|cell| self.middle(cell)));
        }
    }

    /// Whether two cells lie side by side in the picture, unlike the ends of a step that crosses a
    /// joined edge, changes layer or takes a portal.
    fn is_near(&self, from: Cell, to: Cell) -> bool {
        let apart = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
        let mut moves = self.raster.scene.grid.moves().as_slice().iter();
        from.layer == to.layer
            && moves.any(|step| {
                apart <= step.rows().unsigned_abs().max(step.cols().unsigned_abs()) as usize
            })
    }

    fn fill(&self, canvas: &mut Canvas, dot: (usize, usize), ink: Ink) {
        canvas.rectangle(self.corner_of(dot), [self.zoom as f64; 2], ink);
    }

    pub(super) fn corner_of(&self, (row, col): (usize, usize)) -> Point {
        let left = col * self.zoom + row % 2 * self.stagger;
        [self.corner[0] + left as f64, self.corner[1] + (row * self.zoom) as f64]
    }

    fn ends(&self, [from, to]: [Cell; 2]) -> Option<[Point; 2]> {
        Some([self.middle(from)?, self.middle(to)?])
    }

    pub(super) fn middle(&self, cell: Cell) -> Option<Point> {
        Some(self.corner_of(self.raster.dot_of(cell)?).map(|at| at + self.zoom as f64 / 2.0))
    }
}
