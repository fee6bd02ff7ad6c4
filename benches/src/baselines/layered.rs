//! The tuned queue over layers and cells, from the top left corner of a square to the bottom
//! right, with 4 moves. It has a byte for each pair with a border of walls, no bounds checks, and
//! finds only the distance.

#![allow(unsafe_code)]

use gridwave_bfs::Rules;

use super::tuned::Form;

/// A queue entry has the cell in its low bits, and the state above them.
const CELL_BITS: u32 = 22;

pub(crate) struct Layers {
    width: usize,
    area: usize,
    /// 1 where a cell is open in a layer.
    open: Vec<u8>,
    free: Vec<u8>,
    queue: Vec<u32>,
}

/// A table of rules and each cell's kind, as the loop wants them.
pub(crate) struct Table {
    kinds: Vec<u8>,
    kind_count: usize,
    /// By state and kind: where the next layer begins, and its state as in a queue entry.
    after: Vec<(u32, u32)>,
}

impl Layers {
    /// `is_open` takes a layer and a row-major index.
    pub(crate) fn new(side: usize, layers: usize, is_open: impl Fn(usize, usize) -> bool) -> Self {
        let width = side + 1;
        let area = (side + 2) * width + 1;
        assert!(area < 1 << CELL_BITS && layers < 1 << (32 - CELL_BITS));
        // The last layer is all wall, for the steps that are forbidden.
        let mut open = vec![0; (layers + 1) * area];
        for layer in 0..layers {
            for index in 0..side * side {
                open[layer * area + padded(side, index)] = is_open(layer, index).into();
            }
        }
        Self { width, area, free: open.clone(), queue: vec![0; open.len() + 1], open }
    }

    pub(crate) fn table(&self, rules: &Rules, kinds: &[u8]) -> Table {
        let (states, kind_count) = (rules.state_count(), rules.kind_count());
        assert!((states + 1) * self.area == self.open.len());
        let mut table = Table { kinds: vec![0; self.area], kind_count, after: Vec::new() };
        for (index, &kind) in kinds.iter().enumerate() {
            assert!(usize::from(kind) < kind_count);
            table.kinds[padded(self.width - 1, index)] = kind;
        }
        for entry in 0..states * kind_count {
            let after = rules.after(entry / kind_count, 0, entry % kind_count).unwrap_or(states);
            table.after.push(((after * self.area) as u32, (after as u32) << CELL_BITS));
        }
        table
    }

    /// The layers are phases, and the walker may wait. Gives the ticks and the visits.
    pub(crate) fn in_time(&mut self, form: Form) -> (Option<u32>, usize) {
        let (area, period) = (self.area, self.open.len() / self.area - 1);
        let layer = |tick: u32| {
            let first = tick as usize % period * area;
            move |_, to: usize| (first + to, to as u32)
        };
        match form {
            Form::Branching => self.run::<false, 5, _>(layer),
            Form::Branchless => self.run::<true, 5, _>(layer),
        }
    }

    /// The layers are states. Gives the distance and the visits.
    pub(crate) fn by_rules(&mut self, form: Form, table: &Table) -> (Option<u32>, usize) {
        assert!(
            table.kinds.len() == self.area
                && (table.after.len() / table.kind_count + 1) * self.area == self.open.len()
        );
        let (kinds, after, kind_count) = (&table.kinds[..], &table.after[..], table.kind_count);
        let step = move |state: usize, to: usize| {
            // SAFETY: `table` checked the kinds, and only open layers' states are ever queued.
            let (first, state) = unsafe {
                *after.get_unchecked(state * kind_count + usize::from(*kinds.get_unchecked(to)))
            };
            (first as usize + to, state | to as u32)
        };
        match form {
            Form::Branching => self.run::<false, 4, _>(|_| step),
            Form::Branchless => self.run::<true, 4, _>(|_| step),
        }
    }

    /// For each distance, `steps` says where a step from a state to a cell lands: its byte, and
    /// its queue entry.
    #[inline(never)]
    fn run<const BRANCHLESS: bool, const MOVES: usize, S>(
        &mut self,
        steps: impl Fn(u32) -> S,
    ) -> (Option<u32>, usize)
    where
        S: Fn(usize, usize) -> (usize, u32),
    {
        self.free.copy_from_slice(&self.open);
        let (free, queue, width) = (&mut self.free[..], &mut self.queue[..], self.width);
        let goal = padded(width - 1, (width - 1).pow(2) - 1);
        queue[0] = width as u32 + 1;
        free[width + 1] = 0;
        let (mut head, mut len, mut distance) = (0, 1, 0);
        while head < len {
            let step = steps(distance + 1);
            let level = std::mem::replace(&mut head, len)..len;
            for at in level {
                // SAFETY: an open byte is queued once, and the border keeps its neighbours inside.
                unsafe {
                    let entry = *queue.get_unchecked(at) as usize;
                    let (state, cell) = (entry >> CELL_BITS, entry % (1 << CELL_BITS));
                    if cell == goal {
                        return (Some(distance), at);
                    }
                    for &to in &[cell + width, cell + 1, cell - width, cell - 1, cell][..MOVES] {
                        let (byte, entry) = step(state, to);
                        let free = free.get_unchecked_mut(byte);
                        if BRANCHLESS || *free != 0 {
                            *queue.get_unchecked_mut(len) = entry;
                            len += if BRANCHLESS { usize::from(*free) } else { 1 };
                            *free = 0;
                        }
                    }
                }
            }
            distance += 1;
        }
        (None, len)
    }
}

fn padded(side: usize, index: usize) -> usize {
    (index / side + 1) * (side + 1) + index % side + 1
}
