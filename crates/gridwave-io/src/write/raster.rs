//! A scene as a block of dots, scaled down if need be. Layers lie one below another.

use gridwave_grid::Cell;

use super::legend::Mark;
use super::palette::{self, Ink};
use super::scale;
use super::scene::{Field, Scene, reached};
use super::strokes::Stroke;

pub(super) struct Raster<'a> {
    pub(super) scene: &'a Scene<'a>,
    /// The cells along a dot's side.
    pub(super) shrink: usize,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// When it is scaled down, the cell that stands for each dot.
    samples: Vec<Option<Cell>>,
    /// The value at which the field's ramp ends.
    pub(super) most: f64,
    /// The time at which all is shown.
    pub(super) end: f64,
}

impl<'a> Raster<'a> {
    /// One with no more rows and columns than given.
    pub(super) fn new(scene: &'a Scene<'a>, [most_rows, most_cols]: [usize; 2]) -> Self {
        let shape = scene.shape();
        let lines = shape.layers() * (shape.rows() + 1) - 1;
        let shrink =
            lines.div_ceil(most_rows.max(1)).max(shape.cols().div_ceil(most_cols.max(1))).max(1);
        let most = match scene.field {
            Field::Empty | Field::Cells(_) | Field::Territories(_) => 0.0,
            _ => largest(shape.cells().map(|cell| scene.value(cell))),
        };
        let top = scale::top(scene, most);
        let rows = lines.div_ceil(shrink);
        let cols = shape.cols().div_ceil(shrink);
        let end = end(scene).unwrap_or(most.min(top));
        let mut raster = Self { scene, shrink, rows, cols, samples: Vec::new(), most: top, end };
        if shrink > 1 {
            raster.samples =
                (0..rows * cols).map(|dot| raster.sample(dot / cols, dot % cols)).collect();
        }
        raster
    }

    /// `None` between layers.
    fn cell(&self, line: usize, col: usize) -> Option<Cell> {
        let height = self.scene.shape().rows() + 1;
        Some(Cell::new_3d(line / height, line % height, col))
            .filter(|&cell| self.scene.shape().contains(cell))
    }

    /// An open cell unless the dot is mostly wall, so that a fine maze still shows its colours.
    fn sample(&self, row: usize, col: usize) -> Option<Cell> {
        let span = |dot: usize, len: usize| dot * self.shrink..len.min((dot + 1) * self.shrink);
        let (shape, grid) = (self.scene.shape(), self.scene.grid);
        let lines = span(row, shape.layers() * (shape.rows() + 1));
        let cells = lines
            .flat_map(|line| span(col, shape.cols()).filter_map(move |col| self.cell(line, col)));
        let open = cells.clone().filter(|&cell| grid.is_open(cell));
        let valued =
            open.clone().find(|&cell| self.scene.value(cell).is_some()).or(open.clone().next());
        valued.filter(|_| 5 * open.count() >= 2 * cells.count())
    }

    /// The row and column of the dot that holds `cell`, if that is on the grid.
    pub(super) fn dot_of(&self, cell: Cell) -> Option<(usize, usize)> {
        let shape = self.scene.shape();
        let line = || cell.layer * (shape.rows() + 1) + cell.row;
        shape.contains(cell).then(|| (line() / self.shrink, cell.col / self.shrink))
    }

    /// A dot's ink at `time`, without the path and the marks.
    pub(super) fn dot(&self, row: usize, col: usize, time: f64) -> Ink {
        self.cell_of(row, col).map_or(palette::WALL, |cell| self.ink(cell, time))
    }

    /// The cell that a dot stands for.
    pub(super) fn cell_of(&self, row: usize, col: usize) -> Option<Cell> {
        let sample = self.samples.get(row * self.cols + col).copied();
        sample.unwrap_or_else(|| self.cell(row, col))
    }

    /// The dots that portals, units, the path and the marks cover at `time`. A later one hides an earlier one.
    pub(super) fn marked_dots(&self, time: f64) -> impl Iterator<Item = ((usize, usize), Ink)> {
        let marks = Mark::ALL.map(|mark| (mark.cells(self, time), mark.ink()));
        let marked = [(self.walked(time), self.path_ink())].into_iter().chain(marks);
        let marked = marked.flat_map(|(cells, ink)| cells.iter().map(move |&cell| (cell, ink)));
        let portals = Stroke::Portal.pairs(self.scene.grid).flatten();
        let units = self.scene.under_units(time).chain(self.scene.units_at(time));
        let cells = portals.map(|cell| (cell, palette::PORTAL)).chain(units).chain(marked);
        cells.filter_map(|(cell, ink)| Some((self.dot_of(cell)?, ink)))
    }

    /// All the dots at the end, row by row.
    pub(super) fn final_inks(&self) -> Vec<Ink> {
        let dots = 0..self.rows * self.cols;
        let mut inks: Vec<Ink> =
            dots.map(|dot| self.dot(dot / self.cols, dot % self.cols, self.end)).collect();
        for ((row, col), ink) in self.marked_dots(self.end) {
            inks[row * self.cols + col] = ink;
        }
        inks
    }

    /// As much of the path as is shown at `time`.
    pub(super) fn walked(&self, time: f64) -> &'a [Cell] {
        let path = self.scene.path;
        let is_due = |&steps: &usize| match self.scene.race {
            // In a slow step, the hazard may take the cell that the walker is leaving.
            Some(_) => {
                self.scene.tick_after(steps) <= time
                    || steps > 0 && self.scene.burnt(path[steps - 1], time).is_some()
            }
            None => time >= self.end,
        };
        &path[..(0..path.len()).take_while(is_due).count()]
    }

    /// Red stands out from distances, but would be lost in a fire.
    pub(super) fn path_ink(&self) -> Ink {
        if self.scene.has_hazard() { palette::SOURCE } else { palette::PATH }
    }

    pub(super) fn ink(&self, cell: Cell, time: f64) -> Ink {
        let scene = self.scene;
        let index = scene.shape().index(cell);
        let so_far = |ticks| reached(ticks, index).filter(|&tick| tick <= time);
        match (scene.burnt(cell, time), scene.reach.and_then(so_far)) {
            (Some(_), Some(_)) => return palette::OVERRUN,
            (None, Some(_)) => return palette::REACHED,
            (Some(tick), None) => return palette::FIRE.ink(tick, self.end),
            (None, None) => {}
        }
        let is_due = |value| {
            time >= self.end || scene.times.map_or(value <= time, |times| so_far(times).is_some())
        };
        match (scene.value(cell), scene.field) {
            (None, _) if !scene.grid.is_open(cell) => palette::WALL,
            (Some(f64::INFINITY), _) => palette::SAFE,
            // As time passes, the cells that had to be left by then are lost.
            (Some(tick), Field::Safety(_) | Field::RealSafety(_))
                if tick >= time || time >= self.end =>
            {
                palette::SPARE.ink(tick, self.most)
            }
            (_, Field::Safety(_) | Field::RealSafety(_)) => palette::DOOMED,
            (Some(value), Field::Distances(_) | Field::RealDistances(_)) if is_due(value) => {
                // A top that the user gave is rounded on its way to the field's unit.
                let is_beyond = value > self.most * (1.0 + 1e-12);
                if is_beyond { palette::BEYOND } else { palette::DISTANCE.ink(value, self.most) }
            }
            (Some(number), _) if is_due(number) => palette::kind(number as u32),
            _ => palette::FLOOR,
        }
    }
}

/// When all is shown, unless the field's own values say so.
fn end(scene: &Scene<'_>) -> Option<f64> {
    if let Some(tick) = scene.last_tick() {
        return Some(tick as f64);
    }
    let last = |ticks: &[u32]| largest((0..ticks.len()).map(|index| reached(ticks, index)));
    let Some((hazard, _)) = scene.race else { return scene.times.map(last) };
    let out = scene.path.len().checked_sub(1).map(|steps| scene.tick_after(steps));
    let overrun = scene.reach.map(|walker| {
        let visited = (0..walker.len()).filter(|&index| reached(walker, index).is_some());
        largest(visited.map(|index| reached(hazard, index))).max(last(walker))
    });
    Some(out.into_iter().chain(overrun).reduce(f64::max).unwrap_or_else(|| last(hazard)))
}

pub(super) fn largest(values: impl Iterator<Item = Option<f64>>) -> f64 {
    values.flatten().filter(|value| value.is_finite()).fold(0.0, f64::max)
}
