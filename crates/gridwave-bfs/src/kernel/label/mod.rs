//! Connected regions.

pub(crate) mod runs;
