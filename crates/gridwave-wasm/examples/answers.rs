//! Prints seeded random grids as JSON, with the native library's answers. The package's tests
//! ask the same questions of the WebAssembly module.

use gridwave_bfs::{Cell, Error, Grid, Moves, Race, Search, Shape, regions};
use oorandom::Rand32;
use serde_json::{Value, json};

const CASES: u64 = 300;
/// Lengths on either side of a word and of a tile, on both 32-bit and 64-bit machines.
const SIDES: [usize; 12] = [1, 2, 7, 15, 17, 31, 32, 33, 63, 65, 70, 130];
const MOVES: [&str; 8] = ["4", "4", "8", "8-no-squeeze", "8-no-cut", "8-no-cut", "hex", "knight"];

fn main() -> Result<(), Error> {
    let cases: Result<Vec<Value>, Error> = (0..CASES).map(case).collect();
    println!("{}", Value::from(cases?));
    Ok(())
}

fn pick<T: Copy>(random: &mut Rand32, choices: &[T]) -> T {
    choices[random.rand_range(0..choices.len() as u32) as usize]
}

fn pairs(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row, cell.col])).collect()
}

/// The answer, or the message that JavaScript must throw.
fn outcome(result: Result<Value, Error>) -> Value {
    result.unwrap_or_else(|error| json!({ "error": error.to_string() }))
}

/// A grid, and the arguments that make it in JavaScript.
fn grid(random: &mut Rand32) -> Result<(Grid, Value), Error> {
    let rows = pick(random, &SIDES[..11]);
    let cols = pick(random, &SIDES);
    let walls = pick(random, &[0, 10, 25, 40]);
    let mut open =
        Vec::from_iter((0..rows * cols).map(|_| u8::from(random.rand_range(0..100) >= walls)));
    open[0] = 1;
    let name = pick(random, &MOVES);
    let moves: Moves = name.parse()?;
    let octile = moves.corners().is_some() && pick(random, &[false, true]);
    let wrap = pick(random, &["none", "none", "none", "none", "horizontal"]);
    let costs = pick(random, &[None, None, Some(9)])
        .map(|most| Vec::from_iter(open.iter().map(|_| 1 + random.rand_range(0..most))));

    let mut grid = Grid::from_slice((rows, cols), &open, |&byte| byte != 0)?
        .with_moves(if octile { moves.octile()? } else { moves })?
        .with_wrap(wrap.parse()?)?;
    let mut options = json!({ "moves": name, "octile": octile, "wrap": wrap });
    if let Some(costs) = costs {
        options["costs"] = json!(costs);
        grid = grid.with_costs(costs)?;
    }
    let mut thin_walls = Vec::new();
    if rows > 2 && cols > 2 && name != "knight" && pick(random, &[false, false, true]) {
        for cell in Shape::new(rows - 1, cols - 1).cells() {
            let below = Cell::new(cell.row + 1, cell.col);
            let beside = Cell::new(cell.row, cell.col + 1);
            let other = pick(random, &[Some(below), Some(beside), None, None, None]);
            thin_walls.extend(other.map(|other| (cell, other)));
        }
    }
    let arguments = json!({
        "open": open,
        "rows": rows,
        "cols": cols,
        "options": options,
        "thinWalls": Vec::from_iter(thin_walls.iter().map(|&(a, b)| pairs(&[a, b]))),
    });
    Ok((grid.with_thin_walls(thin_walls)?, arguments))
}

fn case(seed: u64) -> Result<Value, Error> {
    let random = &mut Rand32::new(seed);
    let (grid, arguments) = grid(random)?;
    let open = Vec::from_iter(grid.open_cells());
    let [first, second, goal, fire] = [(); 4].map(|()| pick(random, &open));
    let sources = &[first, second][..pick(random, &[1, 2])];
    let max = grid.unit() * random.rand_range(0..30);
    let fire_every = pick(random, &[1.0, 1.0, 3.0, 0.7, 4.0 / 3.0]);
    let search = Search::new(sources);
    let race = Race::new(sources).hazards(fire).exits(goal).hazard_every(fire_every)?;
    let path = search.path(&grid, goal)?;
    let route = path.as_ref().map_or(&sources[..1], |path| path.cells());
    let cells = || grid.shape().cells();

    let answers = json!({
        "distances": search.distances(&grid)?.as_slice(),
        "limited": search.clone().max(max).distances(&grid)?.as_slice(),
        "path": path.as_ref().map(|path| pairs(path.cells())),
        "cost": grid.path_cost(route)?,
        "smooth": outcome(grid.smooth(route).map(|cells| pairs(&cells))),
        "sight": outcome(grid.line_of_sight(first, goal).map(Value::from)),
        "fill": search.fill(&grid).map(|set| Vec::from_iter(cells().map(|cell| u8::from(set.contains(cell)))))?,
        "nearest": search.nearest(&grid)?.sources(),
        "walk": pairs(&Vec::from_iter(search.flow(&grid)?.walk(goal))),
        "flee": outcome(search.flee(&grid).map(|flow| pairs(&Vec::from_iter(flow.walk(goal))))),
        "regions": outcome(regions(&grid).map(|found| json!([found.labels(), found.areas()]))),
        "escape": outcome(race.escape(&grid).map(|found| {
            json!(found.map(|found| json!({ "ticks": found.ticks(), "path": pairs(found.cells()) })))
        })),
        "safety": outcome(race.safety(&grid).map(|safety| json!(safety.to_vec()))),
    });
    Ok(json!({
        "seed": seed,
        "grid": arguments,
        "sources": pairs(sources),
        "goal": [goal.row, goal.col],
        "fire": [fire.row, fire.col],
        "fireEvery": fire_every,
        "max": max,
        "answers": answers,
    }))
}
