//! The search loops. [`plain`] defines every result, and the others are faster ways to it.

pub(crate) mod derive;
pub(crate) mod graph;
pub(crate) mod jump;
pub(crate) mod label;
pub(crate) mod layers;
pub(crate) mod plain;
pub(crate) mod queue;
pub(crate) mod sweep;
pub(crate) mod wave;

/// How a search that may give up has ended.
pub(crate) enum Attempt<T> {
    Done(T),
    /// A queue must run the search from its start.
    GaveUp,
}
