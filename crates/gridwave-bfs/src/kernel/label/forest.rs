//! Union-find, in which a set's root is always its least member.

use std::hint::select_unpredictable;

#[inline(always)]
pub(super) fn join(parents: &mut [u32], a: u32, b: u32) {
    let a = root(parents, a);
    let b = root(parents, b);
    parents[a.max(b) as usize] = a.min(b);
}

#[inline(always)]
fn root(parents: &mut [u32], member: u32) -> u32 {
    // Most members are within two steps of their root, so those two are taken without a test.
    let mut root = parents[parents[member as usize] as usize];
    while parents[root as usize] != root {
        let grandparent = parents[parents[root as usize] as usize];
        parents[root as usize] = grandparent;
        root = grandparent;
    }
    parents[member as usize] = root;
    root
}

/// Replaces each parent with the number of its set. The sets are numbered in the order of their
/// roots, and that of member 0 gets 0. Returns the last number.
pub(super) fn number_sets(parents: &mut [u32]) -> usize {
    let mut count = 0;
    for member in 1..parents.len() {
        let parent = parents[member] as usize;
        count += u32::from(parent == member);
        parents[member] = select_unpredictable(parent == member, count, parents[parent]);
    }
    count as usize
}
