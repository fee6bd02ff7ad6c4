//! Decimal costs in a race, which counts whole ticks: each tick is cut into parts.

use anyhow::{Context, Result, bail};
use gridwave_bfs::{Error, Grid};
use gridwave_grid::raw::memory;
use gridwave_io::Map;

use crate::place::name;

/// Finer parts would leave an octile race too few ticks for a large floor.
const MOST_PARTS: u32 = 100;

/// Gives the map's grid its decimal costs, and its portals theirs, in parts. Returns how many make 1.
pub(super) fn make_whole(map: &mut Map) -> Result<u32> {
    let Some(costs) = map.real_costs.take() else { return Ok(1) };
    let first_misfit = |parts| costs.iter().position(|&cost| in_parts(cost, parts).is_none());
    let mut divisors = (1..=MOST_PARTS).filter(|&parts| MOST_PARTS.is_multiple_of(parts));
    let Some(parts) = divisors.find(|&parts| first_misfit(parts).is_none()) else {
        let index = first_misfit(MOST_PARTS).unwrap_or(0);
        let cell = name(map.grid.shape(), map.grid.shape().cell(index));
        let limits = "escape takes costs below 40 million, with at most two decimals";
        bail!("cell {cell} costs {}, but {limits}", costs[index]);
    };
    let whole = memory::collect(costs.iter().filter_map(|&cost| in_parts(cost, parts)))?;
    map.grid = map.grid.try_clone()?.with_costs(whole)?;
    for portal in map.grid.portals().to_vec() {
        let cost = portal.cost().checked_mul(parts).ok_or(Error::Overflow).context("--portal")?;
        map.grid.set_portal(portal.from(), portal.to(), Some(cost))?;
    }
    Ok(parts)
}

/// The hazard's ground, on which every cell is plain floor.
pub(super) fn level(grid: &Grid, parts: u32) -> Result<Grid, Error> {
    match parts {
        1 => grid.without_cell_costs(),
        _ => grid.try_clone()?.with_costs(memory::filled(grid.shape().cell_count(), parts)?),
    }
}

/// A raster of 32-bit floats holds a decimal only roughly.
fn in_parts(cost: f64, parts: u32) -> Option<u32> {
    let exact = cost * f64::from(parts);
    let whole = exact.round() as u32;
    ((exact - f64::from(whole)).abs() <= (exact * 1e-7).min(1e-3)).then_some(whole)
}
