//! Searches that take one cell at a time.

pub(crate) mod buckets;
pub(crate) mod clock;
pub(crate) mod repair;
pub(crate) mod states;
pub(crate) mod unit;
