//! `one_search MAP ROW COL` prints the best nanoseconds of a search into a slice, for the Python
//! benchmark to compare with.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use gridwave_bfs::{Scratch, Search};

fn main() -> Result<()> {
    let [_, map, row, col] = &Vec::from_iter(std::env::args())[..] else {
        bail!("expected MAP ROW COL")
    };
    let (grid, search) = (gridwave_io::load(map)?.grid, Search::new((row.parse()?, col.parse()?)));
    let (mut scratch, mut values, mut best) =
        (Scratch::new(), vec![0; grid.shape().cell_count()], Duration::MAX);
    for _ in 0..40 {
        let start = Instant::now();
        search.distances_into_slice(&grid, &mut scratch, &mut values)?;
        best = best.min(start.elapsed());
    }
    println!("{}", best.as_nanos());
    Ok(())
}
