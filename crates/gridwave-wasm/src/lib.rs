//! The WebAssembly module inside the npm package.
//!
//! It takes and gives only numbers, strings and typed arrays, with a list of cells as rows and
//! columns in turn. The TypeScript in `js` checks the user's arguments and gives them that form;
//! `js/native.d.ts` declares what is exported here.

// What JavaScript calls must be `pub`, though no Rust code can reach it.
#![allow(unreachable_pub, missing_debug_implementations)]

mod allocator;
mod arrays;
mod cells;
mod fleet;
mod grid;
mod live;
mod race;
mod saved;
mod search;
mod tiles;
mod workspace;

/// JavaScript sees the error as an `Error` with the library's message.
type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
