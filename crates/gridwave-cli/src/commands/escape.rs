mod clock;
mod forecast;
mod study;

use anyhow::{Context, Result, bail, ensure};
use gridwave_bfs::Cell;
use gridwave_grid::raw::memory;
use gridwave_io::{Array, Map};
use serde::Serialize;

use self::clock::{Speeds, Time};
use self::forecast::Forecast;
use self::study::{Found, Study};
use super::Outcome;
use crate::json;
use crate::map::{MapFile, Octile};
use crate::marks::{self, Goals, Markers, Sources};
use crate::output::{Output, Report};
use crate::place::Start;

/// The quickest way out ahead of a spreading hazard
///
/// The walker heads for a goal or, if there is none, off the edge of the map, which costs a tick.
/// It may enter a cell only if the hazard gets there later. The hazard ignores the floor's costs.
/// With --arrival, the hazard is a raster of times, and the walker's steps cost time as in dist.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridwave escape floor.txt --from 3,4 --fire 1,1 --fire-every 2
  gridwave escape plan.png --from blue --to green --fire red --each --octile \\
      --cell-size 0.25m --speed 1.3 --fire-speed 0.2
  gridwave escape cover.tif --arrival fire.tif --margin 300 --to 0,9 --safety -o leave.tif")]
pub(crate) struct Escape {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    goals: Goals,
    /// Where a hazard starts: a cell, a character or a colour; with =TICK, when. Repeats [default: each * or F]
    #[arg(long, value_name = "CELL", allow_hyphen_values = true)]
    fire: Vec<Start>,
    /// Add each walker's own time; the exit status is 1 if any is trapped
    #[arg(long)]
    each: bool,
    /// Add each cell's last tick at which one may stand there and still get out; needs no walker
    #[arg(long)]
    safety: bool,
    #[command(flatten)]
    speeds: Speeds,
    #[command(flatten)]
    forecast: Forecast,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    octile: Octile,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Json<P, C, S> {
    ticks: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<Option<Time>>,
    path: Option<P>,
    #[serde(flatten)]
    crowd: Option<C>,
    #[serde(skip_serializing_if = "Option::is_none")]
    safety: Option<S>,
}

#[derive(Serialize)]
struct CrowdJson<W, E> {
    walkers: W,
    each: E,
    trapped: usize,
}

impl Escape {
    /// Each walker's cell, and when it sets out.
    fn walkers(&self, map: &mut Map) -> Result<Vec<(Cell, u32)>> {
        let has_walker = !self.sources.from.is_empty() || !map.sources.is_empty();
        let needs_walker = !self.safety || self.each;
        match has_walker || needs_walker {
            true => self.sources.starts(map, &self.map.rules),
            false => Ok(Vec::new()),
        }
    }

    fn study(&self) -> Result<Study> {
        let rules = &self.map.rules;
        ensure!(
            !rules.has_terrain(),
            "--slope, --wind, and the moves 16 and any need the hazard's times as --arrival; dist can write those"
        );
        ensure!(
            !rules.mean_cost,
            "a walker pays for the cell that it enters, so escape takes no --mean-cost without --arrival"
        );
        ensure!(
            !rules.metres,
            "a race counts ticks, so escape takes no --metres without --arrival; --speed gives seconds"
        );
        let markers = Markers { fire: &self.fire, ..self.sources.markers_with(&self.goals) };
        let mut map = rules.load_for_a_point(&self.map.path, self.octile, markers)?;
        if let Some(costs) = map.real_costs.take() {
            map.grid = map.grid.with_decimal_costs(&costs)?;
        }
        let whole = map.grid.try_clone()?;
        let floor = rules.with_clearance(&map)?;

        map.grid = rules.with_agent(floor.try_clone()?)?;
        let mut walkers = self.walkers(&mut map)?;
        self.goals.mark_open(&mut map, rules)?;
        require_way_out(&map)?;
        let clock = self.speeds.clock(&map)?;
        for (_, start) in &mut walkers {
            *start = clock.race.walker_tick((*start).into()).context("--from")?;
        }
        let hazards = marks::starts(&map, &self.fire, &map.hazards).context("--fire")?;
        map.hazards = memory::collect(hazards.iter().map(|hazard| hazard.0))?;
        // A race's lists grow by doubling, and there are a few copies of it.
        memory::require_room(
            walkers.len() + hazards.len() + map.goals.len(),
            8 * size_of::<Cell>(),
        )?;

        let mut race = self.speeds.race()?.agent(rules.agent.unwrap_or(1));
        for (cell, start) in hazards {
            race = race.hazard(cell, clock.race.hazard_tick(start.into()).context("--fire")?);
        }
        if !map.goals.is_empty() {
            race = race.exits(&map.goals);
        }
        map.grid = whole;
        Ok(Study { map, floor, clock, race, walkers })
    }

    pub(super) fn run(self) -> Result<Outcome> {
        if let Some(arrival) = &self.forecast.arrival {
            return self.run_against(arrival);
        }
        let study = self.study()?;
        let found = study.run(self.each, self.safety)?;
        let drawing = study.drawing(&found, &self.output)?;

        let shape = study.floor.shape();
        let clock = study.clock;
        let Found { escape, each, safety } = &found;
        let ticks = escape.as_ref().map(|escape| escape.ticks());
        let cells = escape.as_ref().map(|escape| escape.cells());
        let time = |tick: Option<u32>| tick.map(|tick| clock.time(tick));
        let trapped = study.trapped(&found).count();
        let safety_words = safety.as_deref().map(|safety| study.safety_in_words(safety));
        let words = match (each, &safety_words, time(ticks)) {
            (Some(each), ..) => study.crowd_in_words(each, self.output.detail(()).is_some()),
            (None, Some(words), _) if study.walkers.is_empty() => words.clone(),
            (None, _, Some(time)) => format!("Out in {time}."),
            (None, _, None) => "No way out.".into(),
        };
        let title = safety_words.unwrap_or_else(|| words.lines().take(1).collect());
        let report = Report {
            json: Json {
                ticks: ticks.map(|ticks| clock.in_ticks().time(ticks)),
                seconds: clock.race.has_seconds().then(|| time(ticks)),
                path: cells.map(|cells| json::cells(shape, cells)),
                crowd: each.as_ref().map(|each| CrowdJson {
                    walkers: json::cells(shape, &study.map.sources),
                    each: json::array(each.iter().copied().map(time)),
                    trapped,
                }),
                safety: safety.as_deref().and_then(|ticks| {
                    self.output.detail(json::map(shape, move |index| time(ticks[index])))
                }),
            },
            array: match (safety, each) {
                (Some(ticks), _) => Array::of_cells(shape, clock.element(), |index| {
                    time(ticks[index]).map(Time::number)
                }),
                (None, Some(each)) => study.table(each),
                (None, None) => Array::of_path(shape, cells.unwrap_or_default()),
            },
            words,
            map: Some(&study.map),
            scene: Some(study.scene(&found, &drawing)),
        };
        self.output.print_titled(&title, report)?;
        Ok((study.walkers.is_empty() || escape.is_some() && trapped == 0).into())
    }
}

/// A grid knows nothing of a drawn maze's outer wall, and would let the walker through it.
fn require_way_out(map: &Map) -> Result<()> {
    let Some(gaps) = map.gaps.as_ref().filter(|_| map.goals.is_empty()) else { return Ok(()) };
    let flags: String = gaps.iter().take(4).map(|gap| format!(" --to {gap}")).collect();
    match flags.is_empty() {
        true => bail!("the maze has no gap in its outer wall; name an exit with --to"),
        false => bail!("a drawn maze needs its exits named, as in{flags}"),
    }
}
