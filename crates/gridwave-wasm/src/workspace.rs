//! The working memory that all searches share, and the way out for a whole map.

use std::cell::Cell;

use gridwave_bfs::{DistanceMap, Scratch};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The caller's own array. A result is copied into it once, straight from the module's memory.
    pub type Uint32Array;

    #[wasm_bindgen(method)]
    pub(crate) fn set(this: &Uint32Array, values: &[u32]);
}

#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) scratch: Scratch,
    pub(crate) distances: DistanceMap,
}

thread_local! {
    static IDLE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

/// The workspace is taken and not borrowed, so a call that never returns cannot leave it locked.
pub(crate) fn with<T>(work: impl FnOnce(&mut Workspace) -> T) -> T {
    let mut workspace = IDLE.take().unwrap_or_default();
    let result = work(&mut workspace);
    IDLE.set(Some(workspace));
    result
}
