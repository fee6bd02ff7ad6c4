//! A walker's race against a fire.

use gridwave_bfs::Safety;
use gridwave_grid::raw::memory;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arrays::Uint32Array;
use crate::cells::{pack, unpack_for_builder};
use crate::grid::Grid;
use crate::workspace;

/// The call that runs it frees it.
#[wasm_bindgen]
pub struct Race(gridwave_bfs::Race);

#[wasm_bindgen]
impl Race {
    #[wasm_bindgen(constructor)]
    pub fn new(
        starts: &Uint32Array,
        fires: &Uint32Array,
        exits: Option<Uint32Array>,
        fire_every: f64,
    ) -> Result<Self> {
        let race = gridwave_bfs::Race::new(unpack_for_builder(starts)?);
        let race = race.hazards(unpack_for_builder(fires)?);
        let race = race.hazard_every(fire_every)?;
        Ok(Self(match exits {
            Some(exits) => race.exits(unpack_for_builder(&exits)?),
            None => race,
        }))
    }
}

#[wasm_bindgen]
impl Grid {
    /// The path's cells, and then the tick at which the walker is out.
    pub fn escape(&self, race: Race) -> Result<Option<Vec<u32>>> {
        let escape = workspace::with(|space| race.0.escape_with(&self.0, &mut space.scratch))?;
        let Some(escape) = escape else { return Ok(None) };
        let mut numbers = pack(escape.cells().iter().copied())?;
        memory::push(&mut numbers, escape.ticks())?;
        Ok(Some(numbers))
    }

    pub fn hazard_ticks(&self, race: Race, out: &Uint32Array) -> Result<()> {
        let ticks = workspace::with(|space| race.0.hazard_ticks_with(&self.0, &mut space.scratch))?;
        out.set(ticks.as_slice());
        Ok(())
    }

    pub fn walker_ticks(&self, race: Race, out: &Uint32Array) -> Result<()> {
        let ticks = workspace::with(|space| race.0.walker_ticks_with(&self.0, &mut space.scratch))?;
        out.set(ticks.as_slice());
        Ok(())
    }

    /// Each cell's last safe tick: -1 if there is none, and infinity if every tick is safe.
    pub fn safety(&self, race: Race) -> Result<Vec<f64>> {
        let safety = workspace::with(|space| race.0.safety_with(&self.0, &mut space.scratch))?;
        Ok(memory::collect(safety.iter().map(|tick| match tick {
            Some(Safety::ALWAYS) => f64::INFINITY,
            Some(last) => last.into(),
            None => -1.0,
        }))?)
    }
}
