use gridwave_grid::{Cell, CellSet, Grid, Shape, UNREACHED};

/// A grid with a result laid over it, ready to be drawn. It prints as text.
///
/// It shows one field of values and one path; a later call replaces an earlier one. The grid's thin
/// walls, one-way steps and portals are always drawn, if there is room for them.
///
/// ```
/// use gridwave_grid::{Cell, Grid};
/// use gridwave_io::Scene;
///
/// let grid: Grid = "...#".parse()?;
/// let path = [Cell::new(0, 0), Cell::new(0, 1)];
/// assert_eq!(Scene::new(&grid).path(&path).sources(&path[..1]).to_string(), "S o . #\n");
/// # Ok::<(), gridwave_grid::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Scene<'a> {
    pub(super) grid: &'a Grid,
    pub(super) field: Field<'a>,
    pub(super) path: &'a [Cell],
    pub(super) sources: &'a [Cell],
    pub(super) goals: &'a [Cell],
    pub(super) hazards: &'a [Cell],
    /// When each cell of the field appears in an animation, if not by its own value.
    pub(super) times: Option<&'a [u32]>,
    /// The hazard's ticks, and the tick at which the path starts.
    pub(super) race: Option<(&'a [u32], u32)>,
    /// The tick on each cell of the path, if its steps take more than one.
    pub(super) path_ticks: &'a [u32],
    /// The walker's first tick on each cell.
    pub(super) reach: Option<&'a [u32]>,
    pub(super) trapped: &'a [Cell],
    pub(super) blocked: &'a [Cell],
    /// The index of each cell's next one.
    pub(super) flow: &'a [u32],
    pub(super) waypoints: &'a [Cell],
    /// Each unit's cell at each tick.
    pub(super) units: &'a [Vec<Cell>],
    pub(super) style: Style,
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    pub(super) title: &'a str,
    /// In metres.
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    pub(super) cell_size: Option<f64>,
    pub(super) unit: Option<Unit<'a>>,
    /// Where the ramp ends, and how far apart the contours are, in the unit that is shown.
    pub(super) top: Option<f64>,
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    pub(super) contours: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Bare,
    Enlarged,
    WithLegend,
}

/// How distances and ticks are shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit<'a> {
    /// What a value of 1 comes to.
    pub(super) size: f64,
    pub(super) name: &'a str,
}

/// What a scene shows on each open cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field<'a> {
    Empty,
    Cells(&'a CellSet),
    Distances(&'a [u32]),
    RealDistances(&'a [f64]),
    Labels(&'a [u32]),
    Territories(&'a [u32]),
    Safety(&'a [Option<u32>]),
    RealSafety(&'a [f64]),
}

impl<'a> Scene<'a> {
    /// The walls and the floor alone.
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            grid,
            field: Field::Empty,
            path: &[],
            sources: &[],
            goals: &[],
            hazards: &[],
            times: None,
            race: None,
            path_ticks: &[],
            reach: None,
            trapped: &[],
            blocked: &[],
            flow: &[],
            waypoints: &[],
            units: &[],
            style: Style::Enlarged,
            title: "",
            cell_size: None,
            unit: None,
            top: None,
            contours: None,
        }
    }

    /// Shows row-major distances, with [`UNREACHED`] where there is none.
    pub fn distances(self, values: &'a [u32]) -> Self {
        Self { field: Field::Distances(values), ..self }
    }

    /// Shows row-major distances that are real numbers, with an infinity where there is none.
    pub fn real_distances(self, values: &'a [f64]) -> Self {
        Self { field: Field::RealDistances(values), ..self }
    }

    /// Shows row-major labels, such as regions, with 0 where there is none.
    pub fn labels(self, values: &'a [u32]) -> Self {
        Self { field: Field::Labels(values), ..self }
    }

    /// Shows each cell's nearest source, in row-major order, with [`UNREACHED`] where there is none.
    pub fn territories(self, sources: &'a [u32]) -> Self {
        Self { field: Field::Territories(sources), ..self }
    }

    /// Shows each cell's last safe tick, as `Safety::to_vec` gives them. `u32::MAX` stands for always.
    pub fn safety(self, ticks: &'a [Option<u32>]) -> Self {
        Self { field: Field::Safety(ticks), ..self }
    }

    /// Shows each cell's last safe time, in row-major order. Infinity stands for always, and a time
    /// before 0 for no way out.
    pub fn real_safety(self, times: &'a [f64]) -> Self {
        Self { field: Field::RealSafety(times), ..self }
    }

    /// Shows a set of cells.
    pub fn cells(self, cells: &'a CellSet) -> Self {
        Self { field: Field::Cells(cells), ..self }
    }

    /// Lets an animation reveal the cells in the order of these row-major distances.
    pub fn spreading(self, distances: &'a [u32]) -> Self {
        Self { times: Some(distances), ..self }
    }

    /// Shows a hazard by the row-major ticks at which it arrives, up to the end of the path. The
    /// path takes a step a tick from `start` on.
    pub fn race(self, hazard_ticks: &'a [u32], start: u32) -> Self {
        Self { race: Some((hazard_ticks, start)), ..self }
    }

    /// Gives the tick on each cell of a race's path, where a step may take more than one.
    pub fn path_ticks(self, path_ticks: &'a [u32]) -> Self {
        Self { path_ticks, ..self }
    }

    /// Shows how far a race's walker can get, by the row-major ticks at which it first stands on
    /// each cell. The race is then shown until the hazard has overrun all of those that it can.
    pub fn reach(self, walker_ticks: &'a [u32]) -> Self {
        Self { reach: Some(walker_ticks), ..self }
    }

    /// Draws a path.
    pub fn path(self, path: &'a [Cell]) -> Self {
        Self { path, ..self }
    }

    /// Marks sources.
    pub fn sources(self, sources: &'a [Cell]) -> Self {
        Self { sources, ..self }
    }

    /// Marks goals.
    pub fn goals(self, goals: &'a [Cell]) -> Self {
        Self { goals, ..self }
    }

    /// Marks where hazards start.
    pub fn hazards(self, hazards: &'a [Cell]) -> Self {
        Self { hazards, ..self }
    }

    /// Marks walkers that have no way out.
    pub fn trapped(self, trapped: &'a [Cell]) -> Self {
        Self { trapped, ..self }
    }

    /// Marks the cells that were blocked for a search.
    pub fn blocked(self, blocked: &'a [Cell]) -> Self {
        Self { blocked, ..self }
    }

    /// Draws an arrow on each cell where there is room, from the `next_indices` of a flow.
    #[doc(hidden)]
    pub fn flow(self, next: &'a [u32]) -> Self {
        Self { flow: next, ..self }
    }

    /// Draws a smoothed path as straight lines through its waypoints, in a picture that is not bare.
    pub fn smoothed(self, waypoints: &'a [Cell]) -> Self {
        Self { waypoints, ..self }
    }

    /// Shows units that move all at once, from each one's cell at each tick; the last is its goal.
    /// An animation plays their moves, and a still drawing in colour shows all their trails.
    pub fn fleet(self, paths: &'a [Vec<Cell>]) -> Self {
        Self { units: paths, ..self }
    }

    /// Explains the colours and marks below a picture or a terminal's drawing. A picture also gets
    /// the title, a scale and, where they fit, the cells' numbers. An animation gets a clock.
    ///
    /// ```
    /// use gridwave_io::{Grid, Scene};
    ///
    /// let grid = Grid::open((1, 3))?;
    /// let scene = Scene::new(&grid).distances(&[0, 1, 2]).with_legend();
    /// # #[cfg(feature = "pictures")]
    /// scene.title("From the door").cell_size(0.5).unit(0.5, "m").write_png(Vec::new())?;
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn with_legend(self) -> Self {
        Self { style: Style::WithLegend, ..self }
    }

    /// Gives a picture one pixel for each cell and nothing else, so that it can be laid over the map.
    pub fn bare(self) -> Self {
        Self { style: Style::Bare, ..self }
    }

    /// Heads a picture that has a legend. Characters outside Latin-1 are drawn as `?`.
    pub fn title(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// Gives the legend's scale in metres, from a cell's side. A size that is not a finite number
    /// above 0 leaves it in cells.
    pub fn cell_size(self, metres: f64) -> Self {
        Self { cell_size: Some(metres).filter(|&size| size > 0.0 && size.is_finite()), ..self }
    }

    /// Shows each distance or tick times `size`, in a unit called `name`.
    pub fn unit(self, size: f64, name: &'a str) -> Self {
        Self { unit: Some(Unit { size, name }), ..self }
    }

    /// Ends the ramp of distances at this one, in the unit that the legend shows. All beyond it get
    /// one colour. Without it the ramp ends at the largest distance, or, where there are costs,
    /// before a few that lie far beyond the rest. A top that is no finite number above 0 is ignored.
    pub fn top(self, distance: f64) -> Self {
        Self { top: Some(distance).filter(|&top| top > 0.0 && top.is_finite()), ..self }
    }

    /// Draws a line at each multiple of this distance up to the ramp's top, in a picture that is
    /// not bare. It is in the unit that the legend shows, and ignored unless finite and above 0.
    pub fn contours(self, interval: f64) -> Self {
        Self { contours: Some(interval).filter(|&gap| gap > 0.0 && gap.is_finite()), ..self }
    }

    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// Fails unless each array has a value for each cell.
    #[cfg(feature = "pictures")]
    pub(super) fn check(&self) -> Result<(), gridwave_grid::Error> {
        let shape = self.shape();
        [self.times, self.reach, self.race.map(|(ticks, _)| ticks)]
            .into_iter()
            .flatten()
            .try_for_each(|values| shape.require_len(values.len()))?;
        match self.field {
            Field::Empty => Ok(()),
            Field::Cells(cells) => shape.require_same(cells.shape()),
            Field::Safety(ticks) => shape.require_len(ticks.len()),
            Field::RealDistances(values) | Field::RealSafety(values) => {
                shape.require_len(values.len())
            }
            Field::Distances(values) | Field::Labels(values) | Field::Territories(values) => {
                shape.require_len(values.len())
            }
        }
    }

    /// The field's value on `cell`, if it has one. A cell that is always safe has an infinity.
    pub(super) fn value(&self, cell: Cell) -> Option<f64> {
        let index = self.grid.shape().index_of(cell)?;
        match self.field {
            Field::Empty => None,
            Field::Cells(cells) => cells.contains(cell).then_some(1.0),
            Field::Safety(ticks) => ticks.get(index)?.map(|tick| match tick {
                u32::MAX => f64::INFINITY,
                tick => tick.into(),
            }),
            Field::Distances(values) | Field::Territories(values) => reached(values, index),
            Field::RealDistances(values) => values.get(index).copied().filter(|v| v.is_finite()),
            Field::RealSafety(times) => times.get(index).copied().filter(|&time| time >= 0.0),
            Field::Labels(values) => values.get(index).filter(|&&v| v != 0).map(|&v| v.into()),
        }
    }

    /// The field's value on `cell` as it is written, if that is a number.
    pub(super) fn label(&self, cell: Cell) -> Option<String> {
        let value = self.value(cell)?;
        Some(match self.field {
            Field::Empty | Field::Cells(_) => return None,
            _ if value == f64::INFINITY => "+".to_owned(),
            Field::RealDistances(_) | Field::RealSafety(_) => {
                format!("{:.1}", value * self.shown_unit().size)
            }
            Field::Distances(_) | Field::Safety(_) => self.in_unit(value),
            Field::Labels(_) | Field::Territories(_) => value.to_string(),
        })
    }

    /// A whole distance or tick as it is written.
    pub(super) fn in_unit(&self, value: f64) -> String {
        match self.shown_unit().size {
            1.0 => value.to_string(),
            size => format!("{:.1}", value * size),
        }
    }

    /// Where the flow leads from `cell`, unless it ends there.
    pub(super) fn next_step(&self, cell: Cell) -> Option<Cell> {
        let next = *self.flow.get(self.shape().index_of(cell)?)?;
        self.shape().cell_at(next as usize).filter(|&next| next != cell)
    }

    /// The tick at which a race's hazard got to `cell`, if it has by `time`.
    pub(super) fn burnt(&self, cell: Cell, time: f64) -> Option<f64> {
        reached(self.race?.0, self.shape().index_of(cell)?).filter(|&tick| tick <= time)
    }

    /// Whether a walker moves along the path.
    pub(super) fn has_walker(&self) -> bool {
        self.race.is_some() && !self.path.is_empty()
    }

    /// Whether the values are times rather than distances.
    pub(super) fn has_hazard(&self) -> bool {
        self.race.is_some() || matches!(self.field, Field::Safety(_) | Field::RealSafety(_))
    }

    /// The tick at which a race's walker has taken so many steps.
    pub(super) fn tick_after(&self, steps: usize) -> f64 {
        let start = self.race.map_or(0, |(_, start)| start);
        self.path_ticks.get(steps).map_or(f64::from(start) + steps as f64, |&tick| tick.into())
    }

    /// The unit that was given, or else the one that the grid implies.
    pub(super) fn shown_unit(&self) -> Unit<'a> {
        let moves = self.grid.moves();
        let size = 1.0 / f64::from(moves.unit());
        let name = match self.field {
            _ if !self.units.is_empty() => return Unit { size: 1.0, name: "ticks" },
            Field::RealSafety(_) => return self.unit.unwrap_or(Unit { size: 1.0, name: "" }),
            _ if self.has_hazard() => "ticks",
            Field::RealDistances(_) => return self.unit.unwrap_or(Unit { size: 1.0, name: "" }),
            _ if self.grid.has_unit_steps() => "steps",
            _ if self.grid.costs().is_none() && moves.unit() > 1 => "cells",
            _ => "",
        };
        self.unit.unwrap_or(Unit { size, name })
    }
}

/// The distance or tick at a row-major index, if there is one.
pub(super) fn reached(values: &[u32], index: usize) -> Option<f64> {
    values.get(index).filter(|&&value| value != UNREACHED).map(|&value| value.into())
}
