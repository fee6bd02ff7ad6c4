//! Many units on one grid, each with its own goal: multi-agent pathfinding.
//!
//! In a tick each unit takes one legal step or waits. No two share a cell, swap cells, or cross on
//! two diagonals; one may enter a cell as another leaves it.
//!
//! - A [`Fleet`] moves a tick at a time, while goals, units and walls change.
//! - A [`Planner`] finds a whole [`Plan`], or proves that there is none.
//!
//! ```
//! use gridwave_bfs::Grid;
//! use gridwave_fleet::Planner;
//!
//! let corridor: Grid = "
//!     .....
//!     #.###".parse()?;
//! let plan = Planner::new([(0, 0), (0, 4)], [(0, 4), (0, 0)]).plan(&corridor)?.unwrap();
//! assert_eq!(plan.cells(plan.ticks()).collect::<Vec<_>>(), [(0, 4), (0, 0)]);
//! # Ok::<(), gridwave_fleet::Error>(())
//! ```
//!
//! Both need a 2-D grid with 4, 8 or hex moves and no joined edges. They honour corner rules, thin
//! walls, one-way steps and portals. On a grid with costs a step still takes one tick, and units
//! prefer the cheap way.

#![forbid(unsafe_code)]

mod deadline;
mod error;
mod fleet;
mod graph;
mod lacam;
mod lns;
mod pibt;
mod plan;
mod planner;
mod world;

pub use crate::error::Error;
pub use crate::fleet::Fleet;
pub use crate::plan::Plan;
pub use crate::planner::Planner;
