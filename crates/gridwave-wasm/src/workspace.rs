//! The working memory that all searches share.

use std::cell::Cell;

use gridwave_bfs::{DistanceMap, Error, Scratch, View};

#[derive(Default)]
pub(crate) struct Workspace {
    pub(crate) scratch: Scratch,
    pub(crate) distances: DistanceMap,
    pub(crate) view: View,
}

thread_local! {
    static IDLE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

/// The workspace is taken and not borrowed, so a call that never returns cannot leave it locked.
pub(crate) fn with<T>(work: impl FnOnce(&mut Workspace) -> Result<T, Error>) -> Result<T, Error> {
    let mut workspace = take();
    let result = work(&mut workspace);
    give_back(workspace, result.as_ref().err());
    result
}

/// Making and dropping a workspace take much code, which must not be copied into each caller.
#[inline(never)]
fn take() -> Box<Workspace> {
    IDLE.take().unwrap_or_default()
}

/// If memory ran out, the workspace is dropped to make room.
#[inline(never)]
fn give_back(workspace: Box<Workspace>, error: Option<&Error>) {
    if !matches!(error, Some(Error::OutOfMemory { .. })) {
        IDLE.set(Some(workspace));
    }
}
