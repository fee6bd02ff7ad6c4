//! The fleet's tests, in one program.

mod cases;
mod errors;
mod fleets;
mod joint;
mod plans;
mod replay;
