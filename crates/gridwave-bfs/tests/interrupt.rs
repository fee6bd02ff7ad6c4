//! Long calls stop on request. The request holds for a whole program, so this is one of its own.

use gridwave_bfs::{Cell, Error, Grid, Search};

#[test]
fn long_calls_can_be_cancelled() -> Result<(), Error> {
    let road = Grid::open((1, 1 << 20))?;
    let cells = Vec::from_iter(road.shape().cells());
    let flow = Search::new((0, 0)).flow(&Grid::open((1, 1 << 16))?)?;
    gridwave_bfs::raw::set_interrupt(|| true);

    assert_eq!(road.smooth(&cells), Err(Error::Cancelled));
    assert_eq!(road.wall_distance(), Err(Error::Cancelled));
    // The request is noticed while the units are listed or, with fewer, while they step.
    for count in [50_000, 12_000] {
        let before: &[Cell] = &cells[1..count];
        let mut units = before.to_vec();
        assert_eq!(flow.advance(&mut units), Err(Error::Cancelled));
        assert!(units == before, "nobody has moved");
    }
    Ok(())
}
