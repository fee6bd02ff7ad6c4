//! Reads a route back from a search that kept only some of its levels.
//!
//! It is a depth-first walk backwards. Between two kept levels it may take a wrong turn, but the
//! next kept level shows that, so it never goes far astray.

use std::collections::HashSet;

use gridwave_grid::Error;
use gridwave_grid::raw::memory;

use crate::base::Node;

/// What a search remembers.
pub(super) trait Past {
    /// Whether a route may begin here.
    fn is_start(&self, node: Node) -> bool;

    /// Adds the stands from which one step leads to `stand`, each at a smaller distance. It may
    /// leave out those that the search did not come to.
    fn add_before(&mut self, node: Node, nodes: &mut Vec<Node>) -> Result<(), Error>;
}

/// A route from a start to `end`, which the search came to.
pub(super) fn retrace(past: &mut dyn Past, end: Node) -> Result<Vec<Node>, Error> {
    // With each stand, how many were untried when it was taken.
    let mut route: Vec<(Node, usize)> = Vec::new();
    let mut untried = vec![end];
    let mut dead_ends = HashSet::new();
    loop {
        while let Some((node, _)) = route.pop_if(|(_, others)| *others == untried.len()) {
            dead_ends
                .try_reserve(1)
                .map_err(|_| Error::out_of_memory(dead_ends.len() * size_of::<Node>()))?;
            dead_ends.insert(node);
        }
        let node = untried.pop().expect("the search came to the end from a start");
        if dead_ends.contains(&node) {
            continue;
        }
        memory::push(&mut route, (node, untried.len()))?;
        if past.is_start(node) {
            return memory::collect(route.iter().rev().map(|&(node, _)| node));
        }
        past.add_before(node, &mut untried)?;
    }
}
