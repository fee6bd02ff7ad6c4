//! A crowd on a flow.

use std::collections::BTreeSet;

use gridwave_bfs::{Cell, Flow, Grid, Search};
use gridwave_grid::generate;
use proptest::prelude::*;

use crate::cases::{open_cells, picks, seeded, small_grid};

/// Goes through the units, nearest first, until none that has yet to move can do so.
fn one_by_one(flow: &Flow, mut units: Vec<Cell>) -> Vec<Cell> {
    let mut waiting = Vec::from_iter(0..units.len());
    waiting.sort_by_key(|&number| flow.distances().get(units[number]));
    loop {
        let free = |number: usize| flow.next_step(units[number]).filter(|to| !units.contains(to));
        let mover = waiting.iter().enumerate().find_map(|(at, &number)| Some((at, free(number)?)));
        let Some((at, to)) = mover else { return units };
        units[waiting.remove(at)] = to;
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_crowd_moves_as_if_one_by_one(
        grid in small_grid(),
        (goals, units) in (picks(2), picks(30)),
        flees: bool,
    ) {
        let search = Search::new(open_cells(&grid, &goals));
        let flow = if flees { search.flee(&grid) } else { search.flow(&grid) }?;
        let mut seen = BTreeSet::new();
        let mut units = open_cells(&grid, &units);
        units.retain(|&cell| seen.insert(cell));
        for _ in 0..3 {
            let expected = one_by_one(&flow, units.clone());
            flow.advance(&mut units)?;
            prop_assert_eq!(&units, &expected);
        }
    }
}

#[test]
fn everyone_gets_out_of_a_map_of_rooms() {
    let grid = generate::rooms((64, 64), 7, 1).unwrap();
    let exit = grid.open_cells().next().unwrap();
    let flow = Search::new(exit).flow(&grid).unwrap();
    let reached = flow.distances().reached().map(|(cell, _)| cell);
    let mut units = Vec::from_iter(reached.step_by(7).take(200));
    assert_eq!(units.len(), 200);
    // At worst the farthest walks all the way, and waits a tick for each of the others.
    for _ in 0..flow.distances().max().unwrap() + 200 {
        flow.advance(&mut units).unwrap();
        units.retain(|&cell| cell != exit);
    }
    assert!(units.is_empty());
}

#[test]
fn a_crowd_that_cannot_be_is_left_as_it_was() {
    let flow = Search::new((0, 0)).flow(&Grid::open((1, 4)).unwrap()).unwrap();
    for (col, reason) in
        [(2, "two units stand on cell 0,2"), (4, "cell 0,4 is outside the 1x4 grid")]
    {
        let mut units = [Cell::new(0, 2), Cell::new(0, col)];
        assert_eq!(flow.advance(&mut units).unwrap_err().to_string(), reason);
        assert_eq!(units, [(0, 2), (0, col)]);
    }
}
