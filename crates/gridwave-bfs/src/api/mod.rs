//! What users call. It checks a query, has the engine run it, and wraps the result.

mod batch;
pub(crate) mod goals;
pub(crate) mod layered;
pub(crate) mod live;
pub(crate) mod mover;
pub(crate) mod race;
pub(crate) mod regions;
#[cfg(feature = "serde")]
mod saved;
pub(crate) mod scratch;
pub(crate) mod search;
pub(crate) mod surface;
pub(crate) mod table;
pub(crate) mod tile_map;
