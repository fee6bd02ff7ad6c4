//! A scene as a block of inks, scaled down if need be. Layers lie one below another.

use gridwave_grid::{Cell, UNREACHED};

use super::palette::{self, Ink};
use super::scene::{Field, Scene};

pub(super) struct Raster<'a> {
    scene: &'a Scene<'a>,
    /// The cells along a dot's side.
    shrink: usize,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// When it is scaled down, the cell that stands for each dot.
    samples: Vec<Option<Cell>>,
    /// The field's largest value.
    most: u32,
    /// The time at which all is shown.
    pub(super) end: u32,
}

impl<'a> Raster<'a> {
    /// One with no more rows and columns than given.
    pub(super) fn new(scene: &'a Scene<'a>, [most_rows, most_cols]: [usize; 2]) -> Self {
        let shape = scene.shape();
        let lines = shape.layers() * (shape.rows() + 1) - 1;
        let shrink =
            lines.div_ceil(most_rows.max(1)).max(shape.cols().div_ceil(most_cols.max(1))).max(1);
        let largest = |values: &[u32]| {
            values.iter().copied().filter(|&value| value != UNREACHED).max().unwrap_or(0)
        };
        let most = match scene.field {
            Field::Distances(values) | Field::Labels(values) => largest(values),
            Field::Safety(ticks) => {
                ticks.iter().flatten().copied().filter(|&tick| tick != u32::MAX).max().unwrap_or(0)
            }
            _ => 0,
        };
        let end = match (scene.race, scene.times) {
            (Some((ticks, _)), _) if scene.path.is_empty() => largest(ticks),
            (Some((_, start)), _) => start.saturating_add(scene.path.len() as u32 - 1),
            (None, times) => times.map_or(most, largest),
        };
        let (rows, cols) = (lines.div_ceil(shrink), shape.cols().div_ceil(shrink));
        let mut raster = Self { scene, shrink, rows, cols, samples: Vec::new(), most, end };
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

    /// The dots at `time`, row by row. A marker reaches `radius` dots from its own.
    pub(super) fn inks(&self, time: u32, radius: usize) -> Vec<Ink> {
        let scene = self.scene;
        let dot = |dot: usize| {
            self.samples
                .get(dot)
                .copied()
                .unwrap_or_else(|| self.cell(dot / self.cols, dot % self.cols))
        };
        let mut inks: Vec<Ink> = (0..self.rows * self.cols)
            .map(|i| dot(i).map_or(palette::WALL, |cell| self.ink(cell, time)))
            .collect();

        let walked = match scene.race {
            Some((_, start)) => time.checked_sub(start).map_or(0, |steps| steps as usize + 1),
            None => usize::from(time >= self.end) * scene.path.len(),
        };
        let path = &scene.path[..walked.min(scene.path.len())];
        let marks = [
            (path, palette::PATH, radius / 3),
            (scene.hazards, palette::HAZARD, radius),
            (scene.goals, palette::GOAL, radius),
            (scene.sources, palette::SOURCE, radius),
        ];
        for (cells, ink, radius) in marks {
            for cell in cells.iter().filter(|&&cell| scene.shape().contains(cell)) {
                let around = |at: usize, len: usize| {
                    (at / self.shrink).saturating_sub(radius)
                        ..len.min(at / self.shrink + radius + 1)
                };
                for row in around(cell.layer * (scene.shape().rows() + 1) + cell.row, self.rows) {
                    inks[row * self.cols..][around(cell.col, self.cols)].fill(ink);
                }
            }
        }
        inks
    }

    fn ink(&self, cell: Cell, time: u32) -> Ink {
        let (scene, index) = (self.scene, self.scene.shape().index(cell));
        if let Some(&tick) =
            scene.race.and_then(|(ticks, _)| ticks.get(index)).filter(|&&tick| tick <= time)
        {
            return palette::fire(tick, self.end);
        }
        let is_due = |&value: &u32| {
            time >= self.end
                || scene
                    .times
                    .map_or(Some(&value), |times| times.get(index))
                    .is_some_and(|&due| due <= time)
        };
        match (scene.value(cell).filter(is_due), scene.field) {
            (None, _) => {
                if scene.grid.is_open(cell) {
                    palette::FLOOR
                } else {
                    palette::WALL
                }
            }
            (Some(u32::MAX), Field::Safety(_)) => palette::kind(4),
            (Some(tick), Field::Safety(_)) => palette::fire(tick, self.most),
            (Some(distance), Field::Distances(_)) => palette::heat(distance, self.most),
            (Some(number), _) => palette::kind(number),
        }
    }
}
