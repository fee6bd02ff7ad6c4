//! The searches that one would write by hand.

pub(crate) mod dijkstra;
pub(crate) mod layered;
pub(crate) mod textbook;
pub(crate) mod tuned;
