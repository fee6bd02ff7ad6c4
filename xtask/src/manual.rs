//! Runs the manual's Rust examples as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../docs/tables.md")]
mod tables {}
