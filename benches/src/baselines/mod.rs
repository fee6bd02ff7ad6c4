//! The searches that one would write by hand.

pub(crate) mod textbook;
pub(crate) mod tuned;
