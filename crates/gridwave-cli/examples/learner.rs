//! A solution to boj-5427 that makes one of the usual mistakes on request, to try `check` on:
//!
//! ```sh
//! cargo build --release --bins --example learner
//! target/release/gridwave check boj-5427 -- target/release/examples/learner tie
//! ```
//!
//! The mistakes are `tie`, `swap`, `dequeue`, `one-cell`, `first-fire` and `no-reset`.

use std::collections::VecDeque;
use std::io::read_to_string;

const SIDE: usize = 1000;

fn main() {
    let mistake = std::env::args().nth(1).unwrap_or_default();
    let input = read_to_string(std::io::stdin()).expect("text");
    let mut words = input.split_whitespace();
    let number =
        |word: Option<&str>| word.and_then(|word| word.parse::<usize>().ok()).expect("a number");
    let mut burning = vec![false; SIDE * SIDE];
    for _ in 0..number(words.next()) {
        let (width, height) = (number(words.next()), number(words.next()));
        let rows = if mistake == "swap" { width } else { height };
        let board: Vec<&[u8]> = words.by_ref().take(rows).map(str::as_bytes).collect();
        if mistake != "no-reset" {
            burning[..rows * SIDE].fill(false);
        }
        match escape(&board, width + height - rows, &mut burning, &mistake) {
            Some(ticks) => println!("{ticks}"),
            None => println!("IMPOSSIBLE"),
        }
    }
}

fn escape(board: &[&[u8]], cols: usize, burning: &mut [bool], mistake: &str) -> Option<u32> {
    let cells = || (0..board.len()).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let marked = |symbol| cells().filter(move |&(row, col)| board[row][col] == symbol);
    let near = |(row, col): (usize, usize)| {
        [(row + 1, col), (row, col + 1), (row.wrapping_sub(1), col), (row, col.wrapping_sub(1))]
    };
    let is_inside = |(row, col): (usize, usize)| row < board.len() && col < cols;

    let mut fires: Vec<_> =
        marked(b'*').take(if mistake == "first-fire" { 1 } else { usize::MAX }).collect();
    fires.iter().for_each(|&(row, col)| burning[row * SIDE + col] = true);
    let mut spread = |burning: &mut [bool]| {
        for (row, col) in
            std::mem::take(&mut fires).into_iter().flat_map(near).filter(|&cell| is_inside(cell))
        {
            if board[row][col] != b'#' && !std::mem::replace(&mut burning[row * SIDE + col], true) {
                fires.push((row, col));
            }
        }
    };
    let mut walkers: VecDeque<_> = marked(b'@').map(|cell| (cell, 0)).collect();
    let mut visited = vec![false; board.len() * cols];
    while !walkers.is_empty() {
        if mistake != "tie" {
            spread(burning);
        }
        for _ in 0..if mistake == "one-cell" { 1 } else { walkers.len() } {
            let (cell, tick) = walkers.pop_front()?;
            visited[cell.0 * cols + cell.1] = true;
            for (row, col) in near(cell) {
                if !is_inside((row, col)) {
                    return Some(tick + 1);
                } else if board[row][col] != b'#'
                    && !burning[row * SIDE + col]
                    && !visited[row * cols + col]
                {
                    visited[row * cols + col] = mistake != "dequeue";
                    walkers.push_back(((row, col), tick + 1));
                }
            }
        }
        if mistake == "tie" {
            spread(burning);
        }
    }
    None
}
