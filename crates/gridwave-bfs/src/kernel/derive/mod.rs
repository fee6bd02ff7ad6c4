//! What is read from a finished distance map.

pub(crate) mod flow;
pub(crate) mod gradient;
pub(crate) mod nearest;
pub(crate) mod residues;
pub(crate) mod score;
pub(crate) mod straight;
pub(crate) mod trace;
