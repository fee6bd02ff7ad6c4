//! Searches through layers, on bits: layers of time, of a walker's states, and of a volume.
//!
//! Each kernel counts its work against the cells that it reaches, and gives up where a queue
//! would be quicker, as in corridors one cell wide.

pub(crate) mod backward;
mod retrace;
pub(crate) mod states;
pub(crate) mod time;
pub(crate) mod volume;
