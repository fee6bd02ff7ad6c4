//! The maps, costs and queries that the side-by-side table and the Criterion targets share.

pub mod costs;
pub mod maps;
