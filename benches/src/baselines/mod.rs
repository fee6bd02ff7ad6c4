//! The searches that one would write by hand.

pub(crate) mod a_star;
pub(crate) mod bit_rows;
pub(crate) mod both_ends;
pub(crate) mod buckets;
pub(crate) mod heap;
pub(crate) mod layered;
pub(crate) mod scanline;
pub(crate) mod stepped;
mod terrain;
pub(crate) mod textbook;
pub(crate) mod tuned;
