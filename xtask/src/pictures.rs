use anyhow::Result;
use xshell::{Shell, cmd};

use crate::chart;

/// Draws the manual's pictures.
pub(crate) fn run(shell: &Shell) -> Result<()> {
    shell.write_file("docs/speed.svg", chart::draw(&shell.read_file("docs/performance.md")?)?)?;
    let gridwave = |arguments: &str| {
        cmd!(shell, "cargo run --quiet --package gridwave-cli --").args(arguments.split(' '))
    };
    let caves = gridwave("gen caves --size 100x266 --seed 4").read()?;
    let route = "path --from 50,12 --to 40,250 --octile --straight -o docs/caves.png";
    gridwave(route).stdin(caves).run()?;
    for arguments in [
        "regions maps/islands.txt -o docs/islands.png",
        "path maps/maze.txt -o docs/maze.png",
        "escape maps/office.txt -o docs/office.gif",
    ] {
        gridwave(arguments).run()?;
    }
    // Its exit status says that someone is trapped.
    let evacuation = "escape maps/plan.png --from blue --to green --fire red --cost yellow=3 --each \
        --octile --cell-size 0.25m --speed 1.3 --fire-speed 0.5 -o docs/evacuation.png";
    Ok(gridwave(evacuation).ignore_status().run()?)
}
