//! A game's turn: a flow to the player, and a step for each unit. The yardstick is one search of the
//! tuned buckets, which gives the distances alone.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use gridwave_benches::costs::Costs;
use gridwave_benches::maps::Map;
use gridwave_bfs::{Cell, Error, Search};
use gridwave_grid::generate;

use super::QUERIES;
use crate::baselines::buckets::Buckets;
use crate::baselines::tuned::FORMS;
use crate::bench::{BUCKETS, Contest, OURS};

const UNITS: usize = 200;

pub(super) fn turn(contest: &mut Contest, costs: Costs) -> Result<usize> {
    let map = Map::new("", generate::rooms((256, 256), 16, 1)?)?.with_costs(costs)?;
    let grid = &map.grid;
    let players = map.picks(QUERIES, 1).concat();
    let mut seen = HashSet::new();
    let picked = map.picks(1, 2 * UNITS).concat().into_iter();
    let units = Vec::from_iter(picked.filter(|&cell| seen.insert(cell)).take(UNITS));

    let turn = |&player: &Cell| {
        let flow = Search::new(player).flow(grid)?;
        let mut moved = units.clone();
        flow.advance(&mut moved)?;
        Ok::<_, Error>((flow, moved))
    };
    let mut buckets = Buckets::new(grid);
    for player in &players {
        let (flow, moved) = turn(player)?;
        ensure!(HashSet::<&Cell>::from_iter(&moved).len() == UNITS, "two units share a cell");
        let from_player = buckets.distances(FORMS[0], *player).values();
        for (&from, &to) in units.iter().zip(&moved) {
            // The same walk the other way pays for the other one of its two ends.
            let outward = from_player[grid.shape().index(from)] + grid.cost(*player).unwrap_or(0);
            let inward = flow.distances().get(from).zip(grid.cost(from));
            ensure!(inward.is_some_and(|(distance, cost)| distance + cost == outward));
            let next = flow.next_step(from).unwrap_or(from);
            ensure!(to == next || to == from && moved.contains(&next), "{from} stood still");
        }
    }
    contest.time(OURS, &players, turn);
    for form in FORMS {
        contest
            .time(BUCKETS, &players, |&player| std::ptr::from_ref(buckets.distances(form, player)));
    }
    Ok(QUERIES * map.region.len())
}
