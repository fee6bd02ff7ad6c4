//! Flags for costs that depend on a step's direction.

use std::cell::RefCell;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use gridwave_bfs::{Cell, Error, Grid, Moves, Slope, Surface};
use gridwave_grid::raw::memory;
use gridwave_io::Map;

use crate::map::{self, Rules};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Terrain {
    /// Multiply a step's cost by a factor for its slope: tobler, which gives a walker's seconds, or a table such as -0.5:3,0:1,0.5:4. Implies --metres where the map has those
    #[arg(long, value_name = "RULE", value_parser = slope, allow_hyphen_values = true, help_heading = "Terrain")]
    pub(crate) slope: Option<Slope>,
    /// The heights for --slope, in metres; a cell with none is a wall [default: the map's own numbers]
    #[arg(long, value_name = "FILE", requires = "slope", help_heading = "Terrain")]
    heights: Option<PathBuf>,
    /// Spread in an ellipse: towards so many degrees clockwise from up, and RATIO times as long as it is broad
    #[arg(long, value_name = "DEGREES,RATIO", value_parser = wind, allow_hyphen_values = true, help_heading = "Terrain")]
    wind: Option<(f64, f64)>,
    /// The heights of the map that was loaded last.
    #[arg(skip)]
    loaded: RefCell<Vec<f64>>,
}

impl Terrain {
    pub(crate) fn has_factors(&self) -> bool {
        self.slope.is_some() || self.wind.is_some()
    }

    pub(crate) fn takes_map_for_heights(&self) -> bool {
        self.slope.is_some() && self.heights.is_none()
    }

    /// Reads the heights, and makes a wall of each cell that has none.
    pub(crate) fn load(&self, map: &mut Map, rules: &Rules) -> Result<()> {
        ensure!(
            !self.has_factors() || !map.grid.shape().is_3d(),
            "--slope and --wind need a 2-D map"
        );
        let heights = match &self.heights {
            Some(path) => rules.load_beside(map, path).context("--heights")?,
            None if self.slope.is_none() => return Ok(()),
            None if rules.has_costs_from_values() => {
                bail!("the map's numbers are its costs, so --slope needs --heights")
            }
            None => map::numbers(map).context("--slope needs --heights, or a map of heights")?,
        };
        let known = Grid::from_slice(map.grid.shape(), &heights, |height| height.is_finite())?;
        map.grid = map.grid.try_clone()?.with_walls_of(&known)?;
        self.loaded.replace(heights);
        Ok(())
    }

    pub(crate) fn lacks_height(&self, map: &Map, cell: Cell) -> bool {
        self.loaded.borrow().get(map.grid.shape().index(cell)).is_some_and(|at| !at.is_finite())
    }

    pub(crate) fn lay_on(&self, mut surface: Surface) -> Result<Surface> {
        if let Some(slope) = &self.slope {
            let heights = memory::collect(self.loaded.borrow().iter().copied())?;
            surface = surface.with_slope(heights, slope.clone()).context("--slope")?;
        }
        if let Some((towards, ratio)) = self.wind {
            surface = surface.with_wind([towards], [ratio]).context("--wind")?;
        }
        Ok(surface)
    }
}

/// What `--moves` names.
#[derive(Clone, PartialEq)]
pub(crate) enum Movement {
    By(Moves),
    AnyAngle,
}

impl FromStr for Movement {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "any" => Ok(Self::AnyAngle),
            _ => name.parse().map(Self::By).map_err(|error: Error| format!("{error}, any")),
        }
    }
}

fn pair(text: &str, separator: char) -> Option<(f64, f64)> {
    let (first, second) = text.split_once(separator)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

fn wind(text: &str) -> Result<(f64, f64), &'static str> {
    pair(text, ',').ok_or("expected degrees and a ratio, as in 90,3")
}

fn slope(text: &str) -> Result<Slope> {
    if let Ok(named) = text.parse() {
        return Ok(named);
    }
    let points: Option<(Vec<_>, Vec<_>)> = text.split(',').map(|point| pair(point, ':')).collect();
    let (slopes, factors) = points
        .context("expected tobler, or pairs of a slope and a factor, as in -0.5:3,0:1,0.5:4")?;
    Ok(Slope::table(&slopes, &factors)?)
}
