//! Runs the manual's Rust examples as doctests.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/learn.md")]
mod learn {}

#[doc = include_str!("../../docs/tables.md")]
mod tables {}

#[doc = include_str!("../../docs/fleets.md")]
mod fleets {}

#[doc = include_str!("../../docs/games.md")]
mod games {}

#[doc = include_str!("../../docs/jobs.md")]
mod jobs {}

#[doc = include_str!("../../docs/layers.md")]
mod layers {}

#[doc = include_str!("../../docs/paths.md")]
mod paths {}

#[doc = include_str!("../../docs/steps.md")]
mod steps {}

#[doc = include_str!("../../docs/toolkit.md")]
mod toolkit {}

#[doc = include_str!("../../docs/costs.md")]
mod costs {}

#[doc = include_str!("../../docs/terrain.md")]
mod terrain {}

#[doc = include_str!("../../docs/combinations.md")]
mod combinations {}
