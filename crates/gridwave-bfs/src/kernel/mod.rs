//! The search loops. The [`reference`](mod@reference) defines every result, and the others are faster ways to it.

pub(crate) mod derive;
pub(crate) mod edges;
pub(crate) mod fill;
pub(crate) mod graph;
pub(crate) mod jump;
pub(crate) mod label;
pub(crate) mod layers;
mod prices;
pub(crate) mod queue;
pub(crate) mod reference;
pub(crate) mod sweep;
mod triangle;

/// How a search that may give up has ended.
pub(crate) enum Attempt<T> {
    Done(T),
    /// Its fallback must take over.
    GaveUp,
}
