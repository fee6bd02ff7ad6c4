//! The tuned queue, as an expert would write it: flat arrays with a border of walls, one
//! preallocated queue of `u32` indices, a byte a cell for "open and not visited", and no bounds
//! checks. Its results keep their border, which spares it a copy.

#![allow(unsafe_code)]

use std::ops::Range;

use gridwave_bfs::{Cell, Corners, Grid, Shape, UNREACHED};

/// Which is faster depends on the map, so both are timed.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Branching,
    Branchless,
}

pub(crate) const FORMS: [Form; 2] = [Form::Branching, Form::Branchless];

pub(crate) struct Tuned {
    shape: Shape,
    width: usize,
    /// From a layer to the next.
    depth: usize,
    neighbourhood: Neighbourhood,
    open: Vec<u8>,
    is_edge: Vec<bool>,
    free: Vec<u8>,
    queues: [Vec<u32>; 2],
    distances: Vec<u32>,
}

/// The neighbourhoods, as numbers that can be constants of the loop.
type Neighbourhood = u8;
pub(super) const FOUR: Neighbourhood = 0;
const EIGHT: Neighbourhood = 1;
const NO_CUT: Neighbourhood = 2;
const SIX: Neighbourhood = 3;

/// Calls a method with the form as a constant.
macro_rules! in_form {
    ($form:expr, $self:ident.$method:ident $(<$moves:ident>)? ($($argument:expr),*)) => {
        match $form {
            Form::Branching => $self.$method::<false $(, $moves)?>($($argument),*),
            Form::Branchless => $self.$method::<true $(, $moves)?>($($argument),*),
        }
    };
}

impl Tuned {
    pub(crate) fn new(grid: &Grid) -> Self {
        let shape = grid.shape();
        let width = shape.cols() + 1;
        let depth = if shape.is_3d() { (shape.rows() + 1) * width } else { 0 };
        let len = (shape.layers() + 1) * depth + (shape.rows() + 2) * width + 2;
        let mut tuned = Self {
            shape,
            width,
            depth,
            neighbourhood: match grid.moves().corners() {
                Some(Corners::NoCut) => NO_CUT,
                Some(_) => EIGHT,
                None => {
                    if shape.is_3d() {
                        SIX
                    } else {
                        FOUR
                    }
                }
            },
            open: vec![0; len],
            is_edge: vec![false; len],
            free: vec![0; len],
            queues: [vec![0; len], vec![0; len]],
            distances: vec![UNREACHED; len],
        };
        for cell in grid.open_cells() {
            let (index, Cell { row, col, .. }) = (tuned.index(cell), cell);
            tuned.open[index] = 1;
            tuned.is_edge[index] =
                row == 0 || col == 0 || row + 1 == shape.rows() || col + 1 == shape.cols();
        }
        tuned
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.layer + 1) * self.depth + (cell.row + 1) * self.width + cell.col + 1
    }

    pub(crate) fn distances(&mut self, form: Form, sources: &[Cell]) -> &Self {
        self.free.copy_from_slice(&self.open);
        match self.neighbourhood {
            FOUR => in_form!(form, self.spread<FOUR>(sources)),
            EIGHT => in_form!(form, self.spread<EIGHT>(sources)),
            NO_CUT => in_form!(form, self.spread<NO_CUT>(sources)),
            _ => in_form!(form, self.spread<SIX>(sources)),
        }
        self
    }

    /// With 4 moves, on another grid of the same size.
    pub(crate) fn distances_on(&mut self, form: Form, open: &[u8], source: Cell) -> &Self {
        self.free.copy_from_slice(open);
        in_form!(form, self.spread<FOUR>(&[source]));
        self
    }

    pub(crate) fn into_open(self) -> Vec<u8> {
        self.open
    }

    /// The number of cells reached.
    pub(crate) fn fill(&mut self, form: Form, sources: &[Cell]) -> usize {
        in_form!(form, self.flood(sources))
    }

    /// The ticks to step off the edge, and the cells that both queues have held by then.
    pub(crate) fn escape(
        &mut self,
        form: Form,
        walker: Cell,
        fires: &[Cell],
    ) -> (Option<u32>, usize) {
        in_form!(form, self.race(walker, fires))
    }

    /// The cells of a shortest path, from the goal back; and the cells queued on the way.
    pub(crate) fn path(&mut self, form: Form, source: Cell, goal: Cell) -> (Vec<u32>, usize) {
        in_form!(form, self.route(source, goal))
    }

    /// The last distances without their border, to check them.
    pub(crate) fn values(&self) -> Vec<u32> {
        self.shape.cells().map(|cell| self.distances[self.index(cell)]).collect()
    }

    fn spread<const BRANCHLESS: bool, const MOVES: Neighbourhood>(&mut self, sources: &[Cell]) {
        self.distances.fill(UNREACHED);
        let (mut level, mut distance) = (self.seed(0, sources), 0);
        let (free, queue, distances) =
            (&mut self.free[..], &mut self.queues[0][..], &mut self.distances[..]);
        let layout = (&self.open[..], self.width, self.depth);
        while !level.is_empty() {
            level = advance::<BRANCHLESS, MOVES>(free, queue, layout, level, |index| {
                // SAFETY: the queue holds only cells of the grid.
                unsafe { *distances.get_unchecked_mut(index) = distance };
            });
            distance += 1;
        }
    }

    /// Only visited cells' distances are read, so the rest need no clearing.
    fn route<const BRANCHLESS: bool>(&mut self, source: Cell, goal: Cell) -> (Vec<u32>, usize) {
        self.free.copy_from_slice(&self.open);
        let (mut level, mut distance, mut here) = (self.seed(0, &[source]), 0, self.index(goal));
        let (free, queue, distances) =
            (&mut self.free[..], &mut self.queues[0][..], &mut self.distances[..]);
        let layout @ (open, width, _) = (&self.open[..], self.width, self.depth);
        while free[here] != 0 && !level.is_empty() {
            level = advance::<BRANCHLESS, FOUR>(free, queue, layout, level, |index| {
                // SAFETY: the queue holds only cells of the grid.
                unsafe { *distances.get_unchecked_mut(index) = distance };
            });
            distance += 1;
        }
        queue[level.clone()].iter().for_each(|&index| distances[index as usize] = distance);
        let mut cells = Vec::with_capacity(distance as usize + 1);
        cells.push(here as u32);
        for before in (0..distance).rev() {
            let is_before = |&next: &usize| distances[next] == before && open[next] > free[next];
            let Some(next) =
                [here + width, here + 1, here - width, here - 1].into_iter().find(is_before)
            else {
                break;
            };
            here = next;
            cells.push(here as u32);
        }
        (cells, level.end)
    }

    fn flood<const BRANCHLESS: bool>(&mut self, sources: &[Cell]) -> usize {
        self.free.copy_from_slice(&self.open);
        let mut level = self.seed(0, sources);
        let layout = (&self.open[..], self.width, self.depth);
        while !level.is_empty() {
            level = advance::<BRANCHLESS, FOUR>(
                &mut self.free,
                &mut self.queues[0],
                layout,
                level,
                |_| {},
            );
        }
        level.end
    }

    /// The two queues share one set of marks: fire that follows the walker can never overtake it.
    fn race<const BRANCHLESS: bool>(
        &mut self,
        walker: Cell,
        fires: &[Cell],
    ) -> (Option<u32>, usize) {
        self.free.copy_from_slice(&self.open);
        let (mut fire, mut walk) = (self.seed(0, fires), self.seed(1, &[walker]));
        let ([fire_queue, walk_queue], is_edge) = (&mut self.queues, &self.is_edge[..]);
        let (mut tick, mut is_out) = (0, false);
        let layout = (&self.open[..], self.width, self.depth);
        while !walk.is_empty() && !is_out {
            fire = advance::<BRANCHLESS, FOUR>(&mut self.free, fire_queue, layout, fire, |_| {});
            walk = advance::<BRANCHLESS, FOUR>(&mut self.free, walk_queue, layout, walk, |index| {
                // SAFETY: the queue holds only cells of the grid.
                is_out |= unsafe { *is_edge.get_unchecked(index) };
            });
            tick += 1;
        }
        (is_out.then_some(tick), fire.end + walk.end)
    }

    fn seed(&mut self, queue: usize, sources: &[Cell]) -> Range<usize> {
        let mut tail = 0;
        for &cell in sources {
            let index = self.index(cell);
            self.queues[queue][tail] = index as u32;
            tail += usize::from(std::mem::take(&mut self.free[index]));
        }
        0..tail
    }
}

/// Visits one level of the queue, and returns the next.
#[inline(always)]
pub(super) fn advance<const BRANCHLESS: bool, const MOVES: Neighbourhood>(
    free: &mut [u8],
    queue: &mut [u32],
    (open, width, depth): (&[u8], usize, usize),
    level: Range<usize>,
    mut visit: impl FnMut(usize),
) -> Range<usize> {
    let mut tail = level.end;
    for head in level.clone() {
        // SAFETY: each open cell is queued once, and the border keeps its neighbours inside.
        unsafe {
            let index = *queue.get_unchecked(head) as usize;
            visit(index);
            let mut offer = |next: usize, is_allowed: u8| {
                let is_free = *free.get_unchecked(next);
                let is_new = if MOVES == NO_CUT { is_free & is_allowed } else { is_free };
                if BRANCHLESS || is_new != 0 {
                    *queue.get_unchecked_mut(tail) = next as u32;
                    *free.get_unchecked_mut(next) =
                        if BRANCHLESS && MOVES == NO_CUT { is_free ^ is_new } else { 0 };
                    tail += if BRANCHLESS { usize::from(is_new) } else { 1 };
                }
            };
            let (below, above) = (index + width, index - width);
            for next in [below, index + 1, above, index - 1] {
                offer(next, 1);
            }
            if MOVES == EIGHT || MOVES == NO_CUT {
                let [down, right, up, left] =
                    [below, index + 1, above, index - 1].map(|side| *open.get_unchecked(side));
                offer(below + 1, down & right);
                offer(above + 1, up & right);
                offer(above - 1, up & left);
                offer(below - 1, down & left);
            } else if MOVES == SIX {
                offer(index + depth, 1);
                offer(index - depth, 1);
            }
        }
    }
    level.end..tail
}
