//! Moving obstacles with rows of bits, from the top left corner of a square to the bottom right.
//! Each tick is one loop of shifts, which the compiler vectorises, over the rows that the walker can
//! have reached. It finds only the ticks, and gives no route.

pub(crate) struct BitRows {
    side: usize,
    /// The words in a row. A row of several ends in a wall, so no bit is carried into the next.
    stride: usize,
    /// Each phase's free cells.
    phases: Vec<Vec<u64>>,
    /// The cells at this tick, the next, and one period ago, with an empty row on both sides.
    fronts: [Vec<u64>; 3],
}

impl BitRows {
    /// `is_free` takes a phase and a row-major index.
    pub(crate) fn new(side: usize, period: usize, is_free: impl Fn(usize, usize) -> bool) -> Self {
        let stride = if side <= 64 { 1 } else { side / 64 + 1 };
        let mut phases = vec![vec![0; side * stride]; period];
        for (phase, words) in phases.iter_mut().enumerate() {
            for index in (0..side * side).filter(|&index| is_free(phase, index)) {
                words[index / side * stride + index % side / 64] |= 1 << (index % side % 64);
            }
        }
        Self { side, stride, phases, fronts: [(); 3].map(|()| vec![0; (side + 2) * stride]) }
    }

    pub(crate) fn ticks(&mut self) -> Option<u32> {
        let Self { side, stride, .. } = *self;
        self.fronts.iter_mut().for_each(|front| front.fill(0));
        let [front, next, earlier] = &mut self.fronts;
        front[stride] = 1;
        let mut tick = 0;
        while front[side * stride + (side - 1) / 64] >> ((side - 1) % 64) & 1 == 0 {
            if tick % self.phases.len() == 0 {
                if front == earlier {
                    return None;
                }
                earlier.copy_from_slice(front);
            }
            tick += 1;
            let len = side.min(tick + 1) * stride;
            let free = &self.phases[tick % self.phases.len()][..len];
            let [above, before, own, after, below] =
                [0, stride - 1, stride, stride + 1, 2 * stride].map(|first| &front[first..][..len]);
            let words = &mut next[stride..][..len];
            for i in 0..len {
                let carried = if stride > 1 { before[i] >> 63 | after[i] << 63 } else { 0 };
                let sideways = own[i] << 1 | own[i] >> 1 | carried;
                words[i] = (own[i] | sideways | above[i] | below[i]) & free[i];
            }
            std::mem::swap(front, next);
        }
        Some(tick as u32)
    }
}
