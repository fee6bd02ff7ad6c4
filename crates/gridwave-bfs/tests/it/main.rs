//! The tests of `gridwave-bfs`, in one binary so that they link once.

mod cases;
mod close_calls;
mod crowds;
mod definitions;
mod evacuation;
mod kernels;
mod oracle;
mod picture;
mod races;
mod searches;
mod steps;
mod tables;
mod toolkit;
mod waves;
