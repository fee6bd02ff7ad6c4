//! All that gridwave's other crates need of this one beyond its public API, hidden methods
//! included. Not covered by any promise.

pub mod alphabet;
mod cache;
mod cancellation;
mod error;
mod grid;
mod legal;
pub mod memory;
mod moves;
mod outputs;
mod picture;
pub mod saved;
mod shape;
mod sort;
mod steps;

pub(crate) use self::cache::Slot;
pub use self::cache::{Cache, Change};
pub use self::cancellation::{Cancellation, set_interrupt};
pub use self::grid::Features;
pub use self::moves::Family;
pub use self::outputs::DirtyRanges;
pub use self::picture::framed;
pub(crate) use self::picture::framed_with_steps;
pub use self::saved::{SavedGrid, SavedMoves};
pub use self::sort::sort_by_key;
pub use self::steps::{Step, StepCosts};
pub use crate::error::look_up;
pub use crate::pack::WORD;
pub use crate::reach::Reach;
pub use crate::units::{in_parts, least_parts};
