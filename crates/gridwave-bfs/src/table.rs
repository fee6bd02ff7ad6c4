use std::cmp::Ordering;
use std::fmt;
use std::ops::ControlFlow;

use gridwave_grid::raw::{TILE, Tiling};
use gridwave_grid::{Cell, Error, Grid, IntoCells};

use crate::kernel::{Kernels, Survey};
use crate::{Path, batch};

/// The way from every cell to each of many goals, in little over 2 bits for each cell and goal.
///
/// It keeps each distance modulo 4, which tells in constant time which neighbour is nearer. An
/// exact distance takes a short walk, to one of the cells whose distance is kept whole.
///
/// It needs a 2-D grid with 4, 8 or hex moves, no costs and no joined edges. With the feature
/// `rayon`, goals are searched in parallel, on the current thread pool. Goals are numbered from 0;
/// asking about a number that there is not gives `None`.
///
/// ```
/// use gridwave_bfs::{Grid, Table};
///
/// let grid: Grid = ".#.\n...".parse()?;
/// let table = Table::new(&grid, [(0, 0), (0, 2)])?;
/// assert_eq!(table.next_step(1, (0, 0)).unwrap(), (1, 0));
/// assert_eq!(table.distance(1, (0, 0)), Some(4));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    grid: Grid,
    goals: Vec<Cell>,
    surveys: Vec<Survey>,
    tiling: Tiling,
    anchors: Vec<(usize, u32)>,
    /// A search from all the anchors, which leads any cell to one.
    to_anchors: Survey,
}

impl Table {
    /// Searches from each of `goals`.
    ///
    /// Fails if the grid is of another kind, a goal is a wall or lies outside it, or the system
    /// has no room for the table.
    pub fn new(grid: &Grid, goals: impl IntoCells) -> Result<Self, Error> {
        if !Kernels::can_survey(grid) {
            return Err(Error::Unsupported {
                reason: "a table needs a 2-D grid with 4, 8 or hex moves, no costs and no wrapping",
            });
        }
        let tiling = Tiling::new(grid.shape());
        let mut chosen = vec![None::<Cell>; tiling.tiles];
        let off_centre = |cell: &Cell| {
            (cell.row % TILE).abs_diff(TILE / 2) + (cell.col % TILE).abs_diff(TILE / 2)
        };
        // Every third row and column is enough to find an open cell near a tile's middle.
        let lattice = (0..grid.shape().rows()).step_by(3).flat_map(|row| {
            (0..grid.shape().cols()).step_by(3).map(move |col| Cell::new(row, col))
        });
        for cell in lattice.filter(|&cell| grid.is_open(cell)) {
            let best = &mut chosen[tiling.tile_of(cell)];
            *best = best.iter().copied().chain([cell]).min_by_key(off_centre);
        }
        let locate = |cell: &Option<Cell>| {
            cell.map(|cell| tiling.locate(cell)).map_or((0, 0), |(word, bit)| (word, 1 << bit))
        };
        let anchors: Vec<_> = chosen.iter().map(locate).collect();
        let to_anchors = Kernels::default().survey(
            grid,
            &Vec::from_iter(chosen.into_iter().flatten()),
            &anchors,
        )?;
        let mut table = Self {
            grid: grid.without_caches(),
            goals: Vec::new(),
            surveys: Vec::new(),
            tiling,
            anchors,
            to_anchors,
        };
        table.add_goals(goals)?;
        Ok(table)
    }

    /// Adds goals after those that there are. If it fails, the table is as it was.
    pub fn add_goals(&mut self, goals: impl IntoCells) -> Result<(), Error> {
        self.add_goals_with_progress(goals, |_| ControlFlow::Continue(()))
    }

    /// [`add_goals`](Self::add_goals), which tells `progress` how many are done. That may be called
    /// from any thread, and may break to get [`Error::Cancelled`].
    pub fn add_goals_with_progress(
        &mut self,
        goals: impl IntoCells,
        progress: impl Fn(usize) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        let goals: Vec<Cell> = goals.into_cells().collect();
        goals.iter().try_for_each(|&goal| self.grid.require_open(goal))?;
        batch::require_room(goals.len(), Survey::bytes(&self.grid))?;
        // The search prepares a copy, so that the table need not keep that.
        let grid = self.grid.clone();
        self.surveys.extend(batch::run(&goals, progress, |&goal, scratch| {
            scratch.kernels.survey(&grid, &[goal], &self.anchors)
        })?);
        self.goals.extend(goals);
        Ok(())
    }

    /// The goals, in order.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The memory that the table holds, all counted.
    pub fn bytes(&self) -> usize {
        let lists = self.goals.capacity() * size_of::<Cell>()
            + (self.surveys.capacity() - self.surveys.len()) * size_of::<Survey>();
        let shared =
            size_of::<Self>() + size_of_val(self.grid.words()) + size_of_val(&self.anchors[..]);
        lists + shared + (self.surveys.len() + 1) * Survey::bytes(&self.grid)
    }

    /// The first neighbour of `cell`, in the order of the moves, that is nearer to a goal; `None`
    /// on the goal, or if it cannot be reached.
    #[inline]
    pub fn next_step(&self, goal: usize, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = Some(cell.into()).filter(|&cell| self.grid.is_open(cell))?;
        self.descend(self.surveys.get(goal)?, cell)
    }

    /// Whether `neighbour` is nearer to a goal than `cell` is (`Less`), as near, or farther; `None`
    /// if it is not one move away, or the goal cannot be reached.
    pub fn compare(
        &self,
        goal: usize,
        cell: impl Into<Cell>,
        neighbour: impl Into<Cell>,
    ) -> Option<Ordering> {
        let (cell, neighbour) = (cell.into(), neighbour.into());
        let is_known =
            self.reaches(goal, cell) && self.grid.neighbours(cell).any(|near| near == neighbour);
        is_known.then(|| rise(&self.surveys[goal], cell, neighbour).cmp(&0))
    }

    /// The exact distance from `cell` to a goal, or `None` if it cannot be reached.
    pub fn distance(&self, goal: usize, cell: impl Into<Cell>) -> Option<u32> {
        let mut cell = Some(cell.into()).filter(|&cell| self.reaches(goal, cell))?;
        let (survey, mut climbed) = (&self.surveys[goal], 0_i64);
        while !self.is_anchor(cell) {
            // In a region with no anchor, the walk goes to the goal itself.
            let Some(next) =
                self.descend(&self.to_anchors, cell).or_else(|| self.descend(survey, cell))
            else {
                return Some(-climbed as u32);
            };
            climbed += i64::from(rise(survey, cell, next));
            cell = next;
        }
        Some((i64::from(survey.distance(self.tiling.tile_of(cell), cell)) - climbed) as u32)
    }

    /// The path of [`next_step`](Self::next_step)s from `cell` to a goal.
    pub fn path(&self, goal: usize, cell: impl Into<Cell>) -> Option<Path> {
        let first = Some(cell.into()).filter(|&cell| self.reaches(goal, cell))?;
        let cells: Vec<Cell> =
            std::iter::successors(Some(first), |&cell| self.next_step(goal, cell)).collect();
        Some(Path { distance: cells.len() as u32 - 1, cells })
    }

    /// A region that was not reached has the same residue all over, so no step in it goes down.
    fn reaches(&self, goal: usize, cell: Cell) -> bool {
        self.goals.get(goal) == Some(&cell) || self.next_step(goal, cell).is_some()
    }

    fn is_anchor(&self, cell: Cell) -> bool {
        let (word, bit) = self.tiling.locate(cell);
        self.anchors[self.tiling.tile_of(cell)] == (word, 1 << bit)
    }

    #[inline(always)]
    fn descend(&self, survey: &Survey, cell: Cell) -> Option<Cell> {
        let lower = (survey.residue(cell) + 3) % 4;
        if self.grid.moves().is_four() {
            let Cell { row, col, .. } = cell;
            let near = [
                (row + 1, col),
                (row, col + 1),
                (row.wrapping_sub(1), col),
                (row, col.wrapping_sub(1)),
            ];
            near.into_iter()
                .map(Cell::from)
                .find(|&near| self.grid.is_open(near) && survey.residue(near) == lower)
        } else {
            self.grid
                .steps_from(cell)
                .map(|step| step.cell)
                .find(|&near| survey.residue(near) == lower)
        }
    }
}

/// How much farther a neighbour is: -1, 0 or 1.
fn rise(survey: &Survey, cell: Cell, neighbour: Cell) -> i32 {
    ((survey.residue(neighbour) + 5 - survey.residue(cell)) % 4) as i32 - 1
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Table({}, {} goals, {} bytes)",
            self.grid.shape(),
            self.goals.len(),
            self.bytes()
        )
    }
}
