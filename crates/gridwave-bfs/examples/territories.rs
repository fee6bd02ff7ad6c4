//! Territories: each cell belongs to the town that is nearest on foot, and forest is slow going.

use gridwave_bfs::{Error, Grid, Search};

const LAND: [&str; 5] = [
    "A.....^^^.......ff......",
    "..ff...^^^.....ffff...B.",
    ".ffff...^^......ff......",
    "..ff.......^^^..........",
    "........C....^^^^.......",
];

fn main() -> Result<(), Error> {
    let terrain = LAND.concat().into_bytes();
    let costs: Vec<u32> = terrain.iter().map(|&kind| if kind == b'f' { 4 } else { 1 }).collect();
    let grid = Grid::from_slice((LAND.len(), LAND[0].len()), &terrain, |&kind| kind != b'^')?
        .with_costs(costs)?;

    let nearest = Search::new([(0, 0), (1, 22), (4, 8)]).nearest(&grid)?;
    for row in 0..grid.shape().rows() {
        let owner = |col| nearest.source((row, col)).map_or('^', |town| ['a', 'b', 'c'][town]);
        println!("{}", String::from_iter((0..grid.shape().cols()).map(owner)));
    }
    Ok(())
}
