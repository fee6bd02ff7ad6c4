//! Runs the manual's Rust examples as doctests.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/learn.md")]
mod learn {}

#[doc = include_str!("../../docs/toolkit.md")]
mod toolkit {}

#[doc = include_str!("../../docs/games.md")]
mod games {}

#[doc = include_str!("../../docs/fleets.md")]
mod fleets {}

#[doc = include_str!("../../docs/races.md")]
mod races {}

#[doc = include_str!("../../docs/terrain.md")]
mod terrain {}

#[doc = include_str!("../../docs/formats.md")]
mod formats {}

#[doc = include_str!("../../docs/combinations.md")]
mod combinations {}
