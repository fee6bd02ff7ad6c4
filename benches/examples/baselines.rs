//! `baselines JOB MAP [ROW,COL]...` times a baseline for the Python benchmark. It prints the best
//! nanoseconds, and the answer for Python to check its own against.

#[allow(dead_code, reason = "the table has more baselines than Python races")]
#[path = "../src/baselines/mod.rs"]
mod baselines;

use std::time::Instant;

use anyhow::{Context, Result, bail};
use gridwave_bfs::{Cell, Moves, UNREACHED};
use gridwave_io::Reader;

use self::baselines::a_star::AStar;
use self::baselines::buckets::Buckets;
use self::baselines::layered::Layers;
use self::baselines::tuned::{FORMS, Form, Tuned};

fn main() -> Result<()> {
    let [_, job, map, cells @ ..] = &Vec::from_iter(std::env::args())[..] else {
        bail!("expected JOB MAP [ROW,COL]...")
    };
    let reader = if job == "buckets" { Reader::new().costs_from_values() } else { Reader::new() };
    let grid = reader.load(map)?.grid;
    let cells = cells.iter().map(|text| cell(text)).collect::<Result<Vec<_>>>()?;
    let mut answer = 0;
    let nanoseconds = match job.as_str() {
        // The sum of the distances from all the cells at once.
        "queue" => {
            let mut tuned = Tuned::new(&grid);
            answer = sum(tuned.distances(FORMS[0], &cells).values());
            best(5, |form| _ = std::hint::black_box(tuned.distances(form, &cells)))
        }
        // The sum of the distances from one cell, where the map holds costs and -1 for a wall.
        "buckets" => {
            let source = *cells.first().context("expected a source")?;
            let mut buckets = Buckets::new(&grid);
            answer = sum(buckets.distances(FORMS[0], source).values());
            best(5, |form| _ = std::hint::black_box(buckets.distances(form, source)))
        }
        // The sum of the octile distances between pairs of cells.
        "a-star" => {
            let mut a_star = AStar::new(&grid.with_moves(Moves::EIGHT_NO_CUT.octile()?)?);
            best(1, |_| {
                let found = cells.chunks(2).filter_map(|ends| a_star.distance(ends[0], ends[1]));
                answer = found.map(u64::from).sum();
            })
        }
        // The ticks from corner to corner, where each layer of a volume has a tick's free cells.
        "time" => {
            let side = grid.shape().cols();
            let is_open = |layer, at| grid.is_open(Cell::new_3d(layer, at / side, at % side));
            let mut tuned = Layers::new(side, grid.shape().layers(), is_open);
            best(3, |form| answer = tuned.in_time(form).0.map_or(0, u64::from))
        }
        _ => bail!("the jobs are queue, buckets, a-star and time"),
    };
    println!("{nanoseconds} {answer}");
    Ok(())
}

fn sum(distances: Vec<u32>) -> u64 {
    distances.into_iter().filter(|&distance| distance != UNREACHED).map(u64::from).sum()
}

fn cell(text: &str) -> Result<Cell> {
    let (row, col) = text.split_once(',').context("a cell is ROW,COL")?;
    Ok(Cell::new(row.parse()?, col.parse()?))
}

/// The least time of any form, over some rounds.
fn best(rounds: usize, mut run: impl FnMut(Form)) -> u128 {
    let time = |form| {
        let start = Instant::now();
        run(form);
        start.elapsed().as_nanos()
    };
    (0..rounds).flat_map(|_| FORMS).map(time).min().unwrap_or(0)
}
