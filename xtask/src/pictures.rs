use anyhow::Result;
use xshell::{Shell, cmd};

use crate::chart;

/// Draws the manual's pictures.
pub(crate) fn run(shell: &Shell) -> Result<()> {
    shell.write_file("docs/speed.svg", chart::draw(&shell.read_file("docs/performance.md")?)?)?;
    let gridwave = ["run", "--quiet", "--release", "--package", "gridwave-cli", "--"];
    let caves = cmd!(shell, "cargo {gridwave...} gen caves --size 100x266 --seed 4").read()?;
    cmd!(
        shell,
        "cargo {gridwave...} path --from 50,12 --to 40,250 --octile --straight -o docs/caves.png"
    )
    .stdin(caves)
    .run()?;
    Ok(cmd!(shell, "cargo {gridwave...} escape maps/office.txt -o docs/office.gif").run()?)
}
