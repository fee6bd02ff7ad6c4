//! The textbook search over cells and states: a `VecDeque`, and a `bool` for each pair.

use std::collections::VecDeque;

/// The distance from the top left corner, in state 0, to the bottom right; and the visits made.
pub(crate) fn across(
    side: usize,
    states: usize,
    moves: &[(isize, isize)],
    rule: impl Fn(usize, usize) -> Option<usize>,
) -> (Option<u32>, usize) {
    let (mut visited, mut visits) = (vec![false; states * side * side], 0);
    let mut queue = VecDeque::from([(0_usize, 0_usize, 0, 0)]);
    visited[0] = true;
    while let Some((row, col, state, distance)) = queue.pop_front() {
        visits += 1;
        if (row, col) == (side - 1, side - 1) {
            return (Some(distance), visits);
        }
        for &(down, right) in moves {
            let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if row < side
                && col < side
                && let Some(state) = rule(state, row * side + col)
                && !std::mem::replace(&mut visited[(state * side + row) * side + col], true)
            {
                queue.push_back((row, col, state, distance + 1));
            }
        }
    }
    (None, visits)
}
