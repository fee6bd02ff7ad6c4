//! What is read from a finished distance map.

pub(crate) mod straight;
pub(crate) mod trace;
