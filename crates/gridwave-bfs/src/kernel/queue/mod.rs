//! Searches that take one cell at a time.

pub(crate) mod breaks;
pub(crate) mod buckets;
pub(crate) mod flat;
pub(crate) mod repair;
pub(crate) mod states;
