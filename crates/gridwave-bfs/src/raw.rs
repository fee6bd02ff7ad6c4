//! What gridwave's bindings need beyond the public API. Not covered by any promise.

pub use gridwave_grid::raw::set_interrupt;

pub use crate::api::race::clock::Clock;
pub use crate::base::{Factor, Field};
