//! Time, state and volumes: each kernel on bits against a queue, and the queue against brute force.

mod limits;
mod states;
mod time;
mod volumes;

use gridwave_bfs::{Backend, Kernel, Scratch};
use oorandom::Rand32;

fn queue() -> Scratch {
    Scratch::preferring(Kernel::StateQueue, Backend::default())
}

/// `kernel` on each back end, and then whatever the plan picks.
fn contenders(kernel: Kernel) -> Vec<Scratch> {
    Backend::available()
        .map(|backend| Scratch::preferring(kernel, backend))
        .chain([Scratch::new()])
        .collect()
}

fn below(random: &mut Rand32, end: usize) -> usize {
    random.rand_range(0..end as u32) as usize
}
