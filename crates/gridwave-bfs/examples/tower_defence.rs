//! Tower defence: towers may lengthen the creeps' way to the base, but never close it.

use gridwave_bfs::{Error, Grid, LiveMap};

fn main() -> Result<(), Error> {
    let (base, gate) = ((0, 8), (0, 0));
    let mut field = LiveMap::new(Grid::open((4, 9))?, base)?;
    for tower in (0..4).map(|row| (row, 4)) {
        if field.would_cut_off(tower, gate)? {
            println!("no tower on {tower:?}: it would shut the creeps out");
        } else {
            field.set_open(tower, false)?;
            println!("a tower on {tower:?} changes {} cells", field.changed().count());
        }
    }
    print!("{}", field.distances().on(field.grid()));
    Ok(())
}
