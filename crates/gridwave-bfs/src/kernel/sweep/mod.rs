//! The sweep: shortest distances with any costs, sixteen cells at a time.
//!
//! It corrects distances on the map itself, a [pane](crate::layout::panes) at a time. A *visit*
//! lowers each row of the pane from the rows beside it, then does the same with the columns, and
//! goes on until a *pass* changes nothing.
//!
//! ```text
//!   0 . . .      0 . . .      0 1 2 3
//!   . # # .      1 # # .      1 # # .      A path takes one pass
//!   . . . .      2 . . .      2 3 4 5      for each of its bends.
//!    start       by rows     by columns
//! ```
//!
//! Where a pane's edge has fallen, the pane beyond it is queued by the least new distance, so
//! most panes are visited once or twice. In corridors they are not. So the sweep keeps an account
//! of what it has lost to a queue, and gives up once that is too much.

mod account;
mod agenda;
mod aim;
mod pass;
mod terms;
mod visit;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use self::account::Account;
pub(crate) use self::account::Rival;
use self::agenda::{Agenda, BOTH_AXES};
use self::terms::Terms;
pub(crate) use self::visit::Swept;
use self::visit::{Desk, Outcome, Visit};
use super::graph::Graph;
use crate::base::{Canvas, Gate, Pace, Targets};
use crate::layout::Prepared;
use crate::layout::panes::{PANE, Panes};
use crate::simd::{Backend, prefetch};

#[derive(Default)]
pub(crate) struct Sweep {
    agenda: Agenda,
    /// Each goal's index, after the number of a pane that holds it. Sorted.
    goals: Vec<(u32, u32)>,
}

impl Sweep {
    /// Goes on from `seeds`, as the buckets do. Returns the kernel that must take over, unless the
    /// goals' distances are final. The buckets go on from what is then in `seeds`. Without a
    /// `rival`, the sweep stops only where distances are too near the end of their range.
    pub(crate) fn search<D: Swept>(
        &mut self,
        backend: Backend,
        graph: &Graph<'_, D>,
        mut rival: Option<Rival>,
        canvas: &mut Canvas<'_, D>,
        seeds: &mut Vec<u32>,
    ) -> Result<Option<Rival>, Error> {
        let shape = graph.grid.shape();
        let panes = graph.grid.panes(graph.is_backward)?;
        let latest =
            seeds.iter().map(|&seed| canvas.values[seed as usize].into()).fold(0.0, f64::max);
        let terms = Terms::new(graph, latest);
        // A floor may lie past the cap, and a seed may be too near it.
        let has_floors = matches!(graph.gate, Gate::NotBefore(_));
        if terms.brink.is_some_and(|brink| has_floors || latest >= brink.into()) {
            return Ok(Some(Rival::Buckets));
        }
        let tolls = if D::IS_REAL { None } else { graph.grid.tolls(panes)? };
        let desk = &mut Desk::new(&terms);
        self.agenda.start(panes.as_slice().len())?;
        self.list_goals(graph, panes)?;
        for seed in seeds.drain(..).map(|seed| seed as usize) {
            let key = canvas.values[seed].key();
            panes
                .around(shape.cell(seed))
                .try_for_each(|number| self.agenda.push(number, key, BOTH_AXES))?;
        }

        let mut account = Account::new(backend, &terms);
        let mut outcome = Outcome::default();
        let mut pace = Pace::default();
        let mut last = u32::MAX;
        let mut has_given_up = false;
        while !has_given_up && let Some((number, axes)) = self.agenda.pop(last) {
            let pane = &panes.as_slice()[number];
            let corner = panes.corner(number);
            if let Some(next) = self.agenda.peek() {
                prefetch(&panes.as_slice()[next]);
                tolls.into_iter().for_each(|tolls| prefetch(&tolls[next]));
            }
            let has_fallen = backend.run(Visit {
                terms: &terms,
                desk,
                pane,
                tolls: tolls.map(|tolls| &tolls[number]),
                wants_count: account.is_watching(),
                values: canvas.values,
                corner: [corner.row, corner.col],
                axes,
                outcome: &mut outcome,
            });
            if has_fallen {
                self.wake_neighbours::<D>(panes, number, &outcome, terms.has_diagonals)?;
            }
            if pane.has_links {
                outcome.is_on_brink |= self.follow_links(graph, panes, corner, canvas, &terms)?;
            }
            last = last.min(self.last_key(number, canvas.values));

            // Dial's queue starts again, which only pays early on.
            if 4 * self.agenda.touched.len() > panes.as_slice().len() {
                rival = rival.and(Some(Rival::Buckets));
            }
            has_given_up = rival.is_some_and(|rival| account.is_lost(rival, pane, &outcome));
            pace.spend(PANE * PANE)?;
        }
        self.touch(panes, shape.cols(), canvas);

        if has_given_up && rival == Some(Rival::Dial) {
            return Ok(rival);
        } else if has_given_up || outcome.is_on_brink {
            self.list_unfinished(panes, shape.cols(), canvas.values, outcome.is_on_brink, seeds)?;
        }
        Ok((!seeds.is_empty()).then_some(Rival::Buckets))
    }

    fn list_goals<D: Swept>(&mut self, graph: &Graph<'_, D>, panes: &Panes) -> Result<(), Error> {
        self.goals.clear();
        let Targets::Listed(goals) = graph.goals else { return Ok(()) };
        for &goal in goals {
            let index = graph.grid.shape().index(goal) as u32;
            memory::extend(
                &mut self.goals,
                panes.around(goal).map(|number| (number as u32, index)),
            )?;
        }
        self.goals.sort_unstable();
        Ok(())
    }

    /// The last key that can still matter, going by the goals in one pane. It has a margin for
    /// the rounding of real distances.
    #[inline]
    fn last_key<D: Swept>(&self, number: usize, values: &[D]) -> u32 {
        let first = self.goals.partition_point(|goal| (goal.0 as usize) < number);
        let inside = self.goals[first..].iter().take_while(|goal| goal.0 as usize == number);
        inside.map(|goal| values[goal.1 as usize].key().saturating_add(1)).min().unwrap_or(u32::MAX)
    }

    #[inline]
    fn wake_neighbours<D: Swept>(
        &mut self,
        panes: &Panes,
        number: usize,
        outcome: &Outcome,
        has_diagonals: bool,
    ) -> Result<(), Error> {
        let none = D::UNREACHED.key();
        let across = panes.across();
        let beside =
            [number.wrapping_sub(across), number + across, number.wrapping_sub(1), number + 1];
        for side in (0..4).filter(|&side| outcome.sides[side] < none) {
            self.agenda.push(beside[side], outcome.sides[side], 1 << (side / 2))?;
        }
        for corner in (0..4).filter(|&corner| has_diagonals && outcome.corners[corner] < none) {
            // A diagonal out of a corner is an exit of both its sides.
            if outcome.sides[2 + corner % 2] < none {
                self.agenda.push(
                    beside[corner / 2] + 2 * (corner % 2) - 1,
                    outcome.corners[corner],
                    1,
                )?;
            }
        }
        Ok(())
    }

    /// Tells whether it wrote a distance on the brink.
    fn follow_links<D: Swept>(
        &mut self,
        graph: &Graph<'_, D>,
        panes: &Panes,
        corner: Cell,
        canvas: &mut Canvas<'_, D>,
        terms: &Terms<'_, D>,
    ) -> Result<bool, Error> {
        let cap = terms.cap;
        let mut is_on_brink = false;
        let shape = graph.grid.shape();
        let mut result = Ok(());
        for from in cells_of(corner, shape.cols()) {
            if canvas.values[from] >= cap || !graph.ways.is_linked(from) {
                continue;
            }
            graph.for_each_link(from, canvas.values[from], &mut |to, offer| {
                if result.is_ok() && graph.admit(to, offer) < cap && graph.offer(canvas, to, offer)
                {
                    let key = canvas.values[to].key();
                    is_on_brink |= terms.brink.is_some_and(|brink| canvas.values[to] >= brink);
                    result = panes
                        .around(shape.cell(to))
                        .try_for_each(|number| self.agenda.push(number, key, BOTH_AXES));
                }
            });
        }
        result.map(|()| is_on_brink)
    }

    /// Tells the canvas of the stretch that the touched panes span in each row of them.
    fn touch<D: Swept>(&mut self, panes: &Panes, cols: usize, canvas: &mut Canvas<'_, D>) {
        let touched = &mut self.agenda.touched;
        if 4 * touched.len() > panes.as_slice().len() {
            return canvas.touch_all();
        }
        touched.sort_unstable();
        let across = panes.across() as u32;
        for stretch in touched.chunk_by(|a, b| a / across == b / across && b - a <= 4) {
            let first = panes.corner(stretch[0] as usize);
            let last = panes.corner(stretch[stretch.len() - 1] as usize);
            for row in first.row..first.row + PANE {
                canvas.touch(row * cols + first.col..row * cols + last.col + PANE);
            }
        }
    }

    /// Lists the reached cells of the panes that still wait, or of all.
    fn list_unfinished<D: Swept>(
        &self,
        panes: &Panes,
        cols: usize,
        values: &[D],
        wants_all: bool,
        seeds: &mut Vec<u32>,
    ) -> Result<(), Error> {
        for number in self.agenda.touched.iter().map(|&number| number as usize) {
            if wants_all || self.agenda.panes[number].1 & BOTH_AXES != 0 {
                let reached = cells_of(panes.corner(number), cols)
                    .filter(|&index| values[index] < D::UNREACHED);
                memory::extend(seeds, reached.map(|index| index as u32))?;
            }
        }
        Ok(())
    }
}

/// The indices of a pane's cells.
fn cells_of(corner: Cell, cols: usize) -> impl Iterator<Item = usize> {
    (corner.row..corner.row + PANE)
        .flat_map(move |row| row * cols + corner.col..row * cols + corner.col + PANE)
}
