//! What kernels are given, and the plain results that they give.

mod canvas;
mod distance;
mod heap;
mod layers;
mod lengths;
mod path;
mod query;
mod regions;
mod rules;

pub(crate) use gridwave_grid::raw::Pace;

pub(crate) use self::canvas::Canvas;
pub(crate) use self::distance::Distance;
pub(crate) use self::heap::Heap;
pub(crate) use self::layers::{Phases, Ruled, Stand};
pub(crate) use self::lengths::Lengths;
pub use self::path::Path;
pub(crate) use self::query::{FARTHEST, Gate, Query, Source, Targets};
pub use self::regions::{Bounds, Regions};
pub(crate) use self::rules::Outcome;
pub use self::rules::Rules;
