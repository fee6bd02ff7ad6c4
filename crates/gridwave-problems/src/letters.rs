//! Paths as CSES writes them: `YES`, a length, and a letter of `LRUD` for each step.

use gridwave_bfs::{Cell, Grid};

const STEPS: [(char, isize, isize); 4] = [('L', 0, -1), ('R', 0, 1), ('U', -1, 0), ('D', 1, 0)];

fn after(cell: Cell, (_, down, right): (char, isize, isize)) -> Cell {
    Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right))
}

pub(crate) fn write(cells: Option<&[Cell]>) -> String {
    let Some(cells) = cells else { return "NO".into() };
    let letter = |pair: &[Cell]| {
        STEPS.into_iter().find(|&step| after(pair[0], step) == pair[1]).map(|step| step.0)
    };
    format!("YES\n{}\n{}", cells.len() - 1, String::from_iter(cells.windows(2).filter_map(letter)))
}

/// The cells of the walk that `words` spell, or what is wrong with it.
pub(crate) fn replay(grid: &Grid, start: Cell, words: &[&str]) -> Result<Vec<Cell>, String> {
    let (length, letters) = match *words {
        ["YES", length] => (length, ""),
        ["YES", length, letters] => (length, letters),
        _ => return Err("expected YES, a length and a path".into()),
    };
    if length.parse() != Ok(letters.len()) {
        return Err(format!(
            "the length is given as {length:.40}, but the path has {} letters",
            letters.len()
        ));
    }
    let mut cells = vec![start];
    for (number, letter) in (1..).zip(letters.chars()) {
        let step = STEPS
            .into_iter()
            .find(|step| step.0 == letter)
            .ok_or(format!("step {number} is none of LRUD"))?;
        cells.push(after(cells[number - 1], step));
        if !grid.is_open(cells[number]) {
            return Err(format!("step {number} goes into a wall or off the map"));
        }
    }
    Ok(cells)
}
