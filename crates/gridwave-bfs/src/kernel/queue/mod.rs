//! Searches that take one cell at a time.

pub(crate) mod breaks;
pub(crate) mod buckets;
pub(crate) mod clock;
mod crawl;
pub(crate) mod dial;
pub(crate) mod doors;
pub(crate) mod flat;
pub(crate) mod repair;
mod ring;
pub(crate) mod states;
