//! The arguments that name a Moving AI scenario and its map.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gridwave_io::{Map, ScenarioRow, read_scenario};

use crate::input;
use crate::map::{Octile, Rules};
use crate::marks::Markers;

#[derive(clap::Args)]
pub(crate) struct Scenario {
    /// The scenario, a .scen or a .3dscen; - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The map [default: the one that the rows name, looked for beside FILE]
    #[arg(long)]
    map: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) rules: Rules,
    #[command(flatten)]
    pub(crate) octile: Octile,
}

impl Scenario {
    pub(crate) fn name(&self) -> String {
        input::name_of(&self.file)
    }

    /// With `--map`, they all have the same map.
    pub(crate) fn rows(&self) -> Result<Vec<ScenarioRow>> {
        let mut rows = read_scenario(input::open(&self.file)?).context(self.name())?;
        if self.map.is_some() {
            rows.iter_mut().for_each(|row| row.map.clear());
        }
        Ok(rows)
    }

    pub(crate) fn load_map(&self, row: &ScenarioRow) -> Result<Map> {
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let path = self.map.clone().or_else(|| row.find_map(folder)).with_context(|| {
            let ScenarioRow { line, map, .. } = row;
            format!("{}: line {line}: cannot find the map {map}; give it with --map", self.name())
        })?;
        self.rules.load(&path, self.octile, Markers::default())
    }
}
