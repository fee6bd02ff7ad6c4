use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, ensure};
use gridwave_bfs::{Grid, Shape};
use gridwave_grid::generate;
use gridwave_problems::Size;

use super::Outcome;

const MAPS: [&str; 6] = ["maze", "rooms", "caves", "random", "open", "spiral"];

/// A seeded map, or a valid input for a judge's problem
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridwave gen maze --size 21x41 --seed 7\n  gridwave gen boj-5427 --largest --cases 3"
)]
pub(crate) struct Generate {
    /// maze, rooms, caves, random, open or spiral; or a problem, such as boj-5427
    kind: String,
    /// ROWSxCOLS, or LAYERSxROWSxCOLS for a 3-D problem [default: 21x41 for a map, small for a problem]
    #[arg(long, value_parser = shape, group = "scale")]
    size: Option<Shape>,
    /// The same seed gives the same bytes everywhere
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How wide a maze's corridors or the rooms are [default: 1 or 7]
    #[arg(long, value_name = "N", help_heading = "Maps", value_parser = clap::value_parser!(u32).range(1..))]
    width: Option<u32>,
    /// The walls in a random map [default: 25]
    #[arg(long, value_name = "PERCENT", help_heading = "Maps", value_parser = clap::value_parser!(u32).range(..=100))]
    walls: Option<u32>,
    /// At the judge's largest size
    #[arg(long, group = "scale", help_heading = "Problems")]
    largest: bool,
    /// At the largest size, and built to be slow; seeds 0 to 4 give each kind
    #[arg(long, group = "scale", help_heading = "Problems")]
    adversarial: bool,
    /// The number of cases, where a problem takes many [default: 1]
    #[arg(long, value_name = "N", help_heading = "Problems")]
    cases: Option<usize>,
}

impl Generate {
    pub(super) fn run(self) -> Result<Outcome> {
        let (kind, mut out) = (self.kind.as_str(), BufWriter::new(io::stdout().lock()));
        ensure!(
            self.width.is_none() || ["maze", "rooms"].contains(&kind),
            "--width is for maze and rooms"
        );
        ensure!(self.walls.is_none() || kind == "random", "--walls is for random");
        if MAPS.contains(&kind) {
            write!(out, "{}", self.map()?)?;
        } else {
            let problem = super::find_problem(kind)
                .with_context(|| format!("KIND is a problem or one of {}", MAPS.join(", ")))?;
            let size = match self.size {
                Some(shape) => Size::Exactly(shape),
                None if self.largest => Size::Largest,
                None if self.adversarial => Size::Adversarial,
                None => Size::Small,
            };
            write!(out, "{}", problem.sample(size, self.cases.unwrap_or(1), self.seed)?)?;
        }
        out.flush()?;
        Ok(Outcome::Yes)
    }

    fn map(&self) -> Result<Grid> {
        ensure!(
            !self.largest && !self.adversarial && self.cases.is_none(),
            "--largest, --adversarial and --cases are for problems"
        );
        let shape = self.size.unwrap_or(Shape::new(21, 41)).within_limit(1 << 28)?;
        ensure!(!shape.is_3d(), "a map's --size is ROWSxCOLS");
        let width = self.width.map(|width| width as usize);
        Ok(match self.kind.as_str() {
            "open" => Grid::open(shape),
            kind => generate::named(kind, shape, width, self.walls, self.seed),
        }?)
    }
}

fn shape(text: &str) -> Result<Shape, &'static str> {
    match text
        .split(['x', 'X'])
        .map(|side| side.parse().ok())
        .collect::<Option<Vec<usize>>>()
        .as_deref()
    {
        Some(&[rows, cols]) => Ok(Shape::new(rows, cols)),
        Some(&[layers, rows, cols]) => Ok(Shape::new_3d(layers, rows, cols)),
        _ => Err("expected ROWSxCOLS, as in 21x41"),
    }
}
