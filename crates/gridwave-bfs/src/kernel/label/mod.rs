//! Connected regions.

pub(crate) mod classes;
mod forest;
pub(crate) mod measure;
pub(crate) mod runs;
