//! What is read from a finished distance map.

pub(crate) mod flow;
pub(crate) mod nearest;
pub(crate) mod residues;
pub(crate) mod straight;
mod stretch;
pub(crate) mod trace;
