//! Where two options meet: units, and barriers that must hold. The values are worked by hand.

use gridwave_bfs::raw::Clock;
use gridwave_bfs::{
    Cell, Edit, Error, Grid, Kernel, Layered, LiveMap, Moves, Race, Rules, Scratch, Search,
    StepCost, Surface, SurfaceSearch, UNREACHED, Wrap, distances, label, path, regions,
};
use proptest::prelude::*;

use crate::cases::{any_grid, open_cells, picks, reference, seeded};

type Outcome = Result<(), Error>;

const INF: f64 = f64::INFINITY;
const EIGHTS: [Moves; 3] = [Moves::EIGHT, Moves::EIGHT_NO_SQUEEZE, Moves::EIGHT_NO_CUT];

fn octile(grid: Grid) -> Grid {
    grid.with_chosen_moves(None, true).unwrap()
}

fn distance(grid: &Grid, from: impl Into<Cell>, to: impl Into<Cell>) -> Option<u32> {
    distances(grid, from.into()).unwrap().get(to)
}

#[test]
fn a_hazard_is_timed_in_the_walkers_unit() -> Outcome {
    let (hall, fine) = (Grid::open((1, 9))?, octile(Grid::open((1, 9))?));
    let race = Race::new((0, 0)).hazards((0, 8)).exits((0, 6)).hazard_grid(fine.clone());
    assert_eq!(race.escape(&hall)?, None);
    assert_eq!(race.hazard_ticks(&hall)?.as_slice(), [8, 7, 6, 5, 4, 3, 2, 1, 0]);

    let race = Race::new((0, 4)).hazards((0, 0)).exits((0, 8)).hazard_grid(hall);
    assert_eq!(race.escape(&fine)?.unwrap().ticks(), 4 * 985);
    let late = race.hazard((0, 8), 100).hazard_pace(1, 2).hazard_ticks(&fine)?;
    assert_eq!((late.get((0, 1)), late.get((0, 7))), (Some(1970), Some(2070)));
    Ok(())
}

#[test]
fn a_maximum_below_one_step_is_refused() -> Outcome {
    let grid = octile(Grid::open((9, 9))?);
    for max in [1, 12, 984] {
        let search = Search::new((4, 4)).max(max);
        let errors = [
            search.fill(&grid).err(),
            search.flee(&grid).err(),
            search.path(&grid, (0, 0)).err(),
            search.distance_through_walls(&grid, (0, 0), 1).err(),
        ];
        assert!(errors.into_iter().all(|error| error.unwrap().to_string().contains("unit")));
    }
    let reached = |max| Search::new((4, 4)).max(max).fill(&grid).unwrap().len();
    assert_eq!(
        [0, grid.limit(0.5)?, grid.from_cells(1.0)?, grid.limit(1e12)?].map(reached),
        [1, 1, 5, 81]
    );
    assert!(Search::new((0, 0, 0)).max(4108).fill(&octile(Grid::open((2, 2, 2))?)).is_err());
    assert_eq!((grid.from_cells(INF), grid.from_cells(1e9)), (Ok(UNREACHED), Err(Error::Overflow)));
    assert!(grid.from_cells(-1.0).is_err() && grid.from_cells(f64::NAN).is_err());
    Ok(())
}

#[test]
fn a_pace_is_the_simplest_ratio() {
    let paces = [2.5, 0.1, 1.3 / 0.2, 1.0 / 3.0, 0.333_333_3, 1.5e-6, 4e9].map(Race::pace_of);
    let expected = [(2, 5), (10, 1), (2, 13), (3, 1), (3, 1), (2_000_000, 3), (1, 4_000_000_000)];
    assert_eq!(paces, expected.map(Ok));
    assert!([0.0, -1.0, f64::NAN, INF].into_iter().all(|every| Race::pace_of(every).is_err()));
}

#[test]
fn a_race_with_decimal_costs_in_seconds() -> Outcome {
    let hall = Grid::open((1, 4))?.with_portals([((0, 3), (0, 0), 2)])?;
    let hall = hall.with_decimal_costs(&[1.0, 2.5, 0.25, 1.0])?;
    let clock = Clock::new(&hall).with_speed(1.0, 0.5)?;
    let race = Race::new((0, 0)).exits((0, 3));
    assert_eq!(clock.time(race.escape(&hall)?.unwrap().ticks()), 7.5);
    assert_eq!(clock.time(Race::new((0, 0)).escape(&hall)?.unwrap().ticks()), 2.0);
    let fire = Race::default().hazard((0, 3), clock.hazard_tick(1.2)?).hazard_ticks(&hall)?;
    assert_eq!(
        Vec::from_iter(fire.as_slice().iter().map(|&tick| clock.time(tick))),
        [5.0, 5.0, 3.0, 1.0]
    );
    assert_eq!(clock.walker_tick(1.2), Ok(3));

    // Every cell is one part here, which must not make the hazard as quick as the walker.
    let belt = Grid::open((1, 5))?.with_decimal_costs(&[0.5; 5])?;
    assert_eq!(Race::new((0, 0)).exits((0, 3)).hazards((0, 4)).escape(&belt)?, None);
    assert!(Race::new((0, 0)).exits((0, 2)).hazards((0, 4)).escape(&belt)?.is_some());
    assert!(Grid::open((1, 1))?.with_decimal_costs(&[0.125]).is_err());
    Ok(())
}

#[test]
fn a_portal_on_a_surface_keeps_its_length() -> Outcome {
    let grid = octile(Grid::open((40, 40))?).with_portals([((0, 0), (39, 39), 2 * 985)])?;
    let surface = Surface::on(grid.clone(), [1.0; 1600])?;
    assert_eq!(surface.path((0, 1), (39, 38))?.unwrap().distance(), 4.0);
    assert_eq!(surface.with_moves(Moves::FOUR)?.distances((0, 0))?.get((39, 39)), Some(2.0));
    let promoted = Surface::from_grid(&grid, None)?;
    let search = SurfaceSearch::new([(0, 0), (39, 38)]);
    assert_eq!(search.matrix(&promoted, [(39, 39), (39, 38)])?.as_slice(), [2.0, 3.0, 1.0, 0.0]);
    let paths = search.paths(&promoted, [(39, 39); 2])?;
    assert!(paths.into_iter().map(|path| path.unwrap().distance()).eq([2.0, 1.0]));
    Ok(())
}

#[test]
fn walls_to_break_keep_their_corners() -> Outcome {
    let grid = octile(".#\n#.".parse()?);
    let through = |most| Layered::through_walls(&grid, most)?.distance((0, 0), (1, 1));
    assert_eq!((through(0)?, through(1)?), (None, Some(1970)));

    let grid = ".#\n..".parse::<Grid>()?.with_moves(Moves::EIGHT_NO_SQUEEZE)?;
    let search = Search::new((0, 0)).blocked((1, 0));
    assert_eq!(search.distance_through_walls(&grid, (1, 1), 0)?, None);
    assert_eq!(search.distance_through_walls(&grid, (1, 1), 1)?, Some(2));
    Ok(())
}

#[test]
fn locked_doors_shut_a_corner_until_the_key_is_held() -> Outcome {
    let kinds = [0, 2, 2, 0];
    for (moves, locked) in EIGHTS.into_iter().zip([Some(1), None, None]) {
        let grid = Grid::open((2, 2))?.with_moves(moves)?;
        let hall = Layered::new(grid.clone(), Rules::keys_and_doors(1)?, Some(&kinds))?;
        assert_eq!(hall.distance((0, 0), (1, 1))?, locked);
        assert_eq!(Search::new((0, 0)).in_state(1).distance(&hall, (1, 1))?, Some(1));
        let asked = Search::new((0, 0)).with_states(1, |_, _, to| (to.row == to.col).then_some(0));
        assert_eq!(asked.distances(&grid)?.get((1, 1)), locked);
    }
    Ok(())
}

#[test]
fn no_diagonal_climbs_a_ledge() -> Outcome {
    for moves in EIGHTS {
        let level = Grid::open((2, 2))?.with_moves(moves)?;
        let named = level.clone().without_steps([((1, 0), (0, 0)), ((1, 1), (0, 1))])?;
        let ruled =
            level.clone().with_step_rule(|from, to| from.col != to.col || from.row < to.row)?;
        for grid in [named, ruled] {
            assert_eq!(distance(&grid, (1, 0), (0, 0)), None);
            assert_eq!(distance(&grid, (0, 0), (1, 1)), Some(1));
            assert!(grid.smooth(&[(1, 0), (1, 1)]).is_ok());
        }
        let pass = level.with_heights(&[0, 9, 9, 0], Some(1.0), None)?;
        assert_eq!(distance(&pass, (0, 0), (1, 1)), Some(1), "heights judge a step by its ends");
        let restored = Grid::open((2, 2))?.with_moves(pass.moves().clone())?;
        let restored = restored.without_steps(pass.removed_steps())?;
        assert_eq!(restored.with_steep_steps(pass.steep_steps())?, pass);

        let mut live = LiveMap::new(pass.clone(), (0, 0))?;
        let [start, side] = [Cell::new(0, 0), Cell::new(0, 1)];
        assert!(live.apply([Edit::SetStep(start, side, true), Edit::Close(start)]).is_err());
        assert_eq!(*live.grid(), pass);
    }
    Ok(())
}

#[test]
fn a_ledge_between_walls_makes_a_diagonal_one_way() -> Outcome {
    let grid = ".#\n#.".parse::<Grid>()?.with_moves(Moves::EIGHT)?;
    let grid = grid.without_steps([((1, 0), (0, 0)), ((1, 1), (0, 1))])?;
    assert!(matches!(regions(&grid), Err(Error::OneWay { .. })));
    Ok(())
}

#[test]
fn no_smooth_line_passes_the_end_of_a_ledge() -> Outcome {
    let grid = octile(Grid::open((2, 2))?).without_steps([((1, 0), (0, 0))])?;
    assert_eq!(grid.smooth(&[(1, 0), (1, 1), (0, 1)])?.len(), 3);
    assert_eq!(grid.smooth(&[(0, 1), (1, 1), (1, 0)])?.len(), 2);
    Ok(())
}

#[test]
fn clearance_counts_a_fence() -> Outcome {
    let pairs = (0..21).filter(|&row| row != 10).map(|row| ((row, 10), (row, 11)));
    let fence = Grid::open((21, 21))?.with_thin_walls(pairs)?;
    let gaps = fence.wall_distance()?;
    assert_eq!([gaps[3 * 21 + 9], gaps[10 * 21 + 10]], [1.5, 0.5_f64.sqrt()]);
    assert_eq!(path(&fence.with_clearance(3.0)?, (10, 4), (10, 16))?, None);
    Ok(())
}

#[test]
fn a_hazard_keeps_no_clearance() -> Outcome {
    // Only the fire fits through the slit, which brings it to the exit before the walker.
    let map: Grid = "...#........\n............\n...#........".parse()?;
    let race = Race::new((1, 11)).hazards((1, 0)).exits((1, 5));
    let roomy = map.clone().with_clearance(1.0)?;
    assert_eq!(race.escape(&roomy)?, None);
    assert_eq!(race.escape(&roomy.clone().with_clearance(0.5)?)?, None);
    let bare = Grid::from_fn(roomy.shape(), |cell| roomy.is_open(cell))?;
    assert!(race.escape(&bare)?.is_some() && bare != roomy);
    assert_eq!(race.clone().hazard_grid(roomy.clone()).escape(&roomy)?.unwrap().ticks(), 6);

    let race = Race::new((1, 10)).hazards((1, 0)).exits((1, 5));
    let wide = [roomy.clone().with_agent(2)?, map.with_agent(2)?.with_clearance(1.0)?];
    for mut grid in wide.into_iter().chain([roomy]) {
        let scratch = &mut Scratch::new();
        assert_eq!(race.escape_with(&grid, scratch)?, None);
        // The slit was closed to the walker already, and is now a wall to both.
        grid.set_open((1, 3), false)?;
        assert_eq!(race.escape_with(&grid, scratch)?.unwrap().ticks(), 5);
    }
    Ok(())
}

#[test]
fn a_wide_unit_pays_for_all_of_its_ground() -> Outcome {
    let grid = Grid::open((2, 4))?.with_costs([1, 1, 1, 1, 9, 9, 9, 9])?.with_agent(2)?;
    assert_eq!(distance(&grid, (0, 0), (0, 2)), Some(18));
    let surface = Surface::on(grid, [1.0, 1.0, 1.0, f64::NAN, 0.5, 0.5, 3.0, 0.5])?;
    assert_eq!(surface.distances((0, 0))?.as_slice()[..3], [0.0, 2.0, INF]);
    Ok(())
}

#[test]
fn a_wide_unit_minds_what_stands_under_any_part_of_it() -> Outcome {
    let grid = Grid::open((2, 6))?.with_agent(2)?;
    assert_eq!(Search::new((0, 0)).blocked((1, 3)).path(&grid, (0, 4))?, None);
    assert!(Search::new((0, 0)).blocked((1, 1)).path(&grid, (0, 4))?.is_some(), "that is itself");
    let live = LiveMap::new(grid.clone(), (0, 0))?;
    assert!(live.would_cut_off((1, 3), (0, 4))? && !live.would_cut_off((1, 5), (0, 3))?);
    assert!(grid.with_thin_walls([((1, 2), (1, 3))]).is_err());

    // The fire comes through a gap that the unit does not fit.
    let map: Grid = "###.##\n......\n......".parse()?;
    let race = Race::new((1, 0)).hazards((0, 3)).exits((1, 4));
    assert_eq!(race.escape(&map.with_agent(2)?)?, None);
    Ok(())
}

#[test]
fn a_diagonal_river_holds() -> Outcome {
    let costs = [1.0, 1.0, f64::NAN, 1.0, f64::NAN, 1.0, f64::NAN, 1.0, 1.0];
    let river = Surface::new((3, 3), costs)?;
    assert_eq!(river.distances((0, 0))?.get((2, 2)), None);
    assert!(river.with_moves(Moves::EIGHT)?.distances((0, 0))?.get((2, 2)).is_some());
    Ok(())
}

#[test]
fn a_long_move_pays_for_what_it_crosses() -> Outcome {
    let on =
        |shape, costs: &[f64], step| Surface::new(shape, costs)?.with_moves(Moves::custom([step]));
    let marsh = on((2, 3), &[1.0, 10.0, 0.0, 0.0, 100.0, 1000.0], (1, 2))?;
    let cost = marsh.distances((0, 0))?.get((1, 2)).unwrap();
    assert!((cost - 5_f64.sqrt() * 1111.0 / 4.0).abs() < 1e-9);
    assert_eq!(SurfaceSearch::new((1, 2)).flow(&marsh)?.distances().get((0, 0)), Some(cost));

    // These moves can be undone, so both directions of a search share them.
    let marsh = marsh.with_moves(Moves::KNIGHT)?;
    let flow = SurfaceSearch::new((1, 2)).flow(&marsh)?;
    assert_eq!(flow.distances().get((0, 0)), Some(cost));
    assert!(flow.walk((0, 0)).eq([(0, 0), (1, 2)]));

    let river = on((1, 3), &[1.0, f64::NAN, 1.0], (0, 2))?;
    assert_eq!(river.path((0, 0), (0, 2))?, None);
    assert!(river.path_cost(&[(0, 0), (0, 2)]).is_err());
    assert_eq!(river.with_step(StepCost::Enter).distances((0, 0))?.get((0, 2)), Some(2.0));

    let mut costs = [1.0; 9];
    costs[1] = f64::NAN;
    assert!(on((3, 3), &costs, (2, 2))?.path((0, 0), (2, 2))?.is_some());
    costs[3] = f64::NAN;
    assert_eq!(on((3, 3), &costs, (2, 2))?.path((0, 0), (2, 2))?, None);

    let yard = Grid::open((1, 3))?.with_moves(Moves::custom([(0, 1), (0, 2)]))?;
    let fenced = Surface::on(yard.with_thin_walls([((0, 1), (0, 2))])?, [1.0; 3])?;
    assert_eq!(fenced.path((0, 0), (0, 2))?, None);
    Ok(())
}

#[test]
fn a_slanted_sheet_holds() -> Outcome {
    let sheet = Grid::from_fn((4, 4, 4), |cell| cell.layer + cell.row + cell.col != 4)?;
    let values = Vec::from_iter(sheet.shape().cells().map(|cell| sheet.is_open(cell)));
    for name in ["18", "26", "18-no-cut", "26-no-cut", "18-no-squeeze", "26-no-squeeze"] {
        let (grid, leaks) = (sheet.clone().with_moves(name.parse()?)?, name.len() == 2);
        assert_eq!(distance(&grid, (0, 0, 0), (3, 3, 3)).is_some(), leaks, "{name}");
        let labels = label((4, 4, 4), &values, grid.moves(), Some(false))?;
        assert_eq!(labels.areas().len(), if leaks { 1 } else { 2 }, "{name}");
    }
    assert_eq!(distance(&octile(sheet), (0, 0, 0), (3, 3, 3)), None);

    let nicked = Grid::from_fn((2, 2, 2), |cell| cell != (1, 1, 0))?;
    assert_eq!(distance(&octile(nicked.clone()), (0, 0, 0), (1, 1, 1)), Some(4109 + 5811));
    let squeezing = nicked.with_moves(Moves::TWENTY_SIX_NO_SQUEEZE)?;
    assert_eq!(distance(&squeezing, (0, 0, 0), (1, 1, 1)), Some(1));
    Ok(())
}

#[test]
fn walls_of_another_shape_are_refused() -> Outcome {
    let both = Grid::open((2, 1, 4))?.with_walls_of(&Grid::open((3, 1, 4))?);
    assert!(matches!(both, Err(Error::WrongShape { .. })));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn breaking_no_wall_is_a_plain_path(grid in any_grid(), ends in picks(2)) {
        if let [start, goal] = open_cells(&grid, &ends)[..] {
            let search = Search::new(start);
            let expected = search.path(&grid, goal)?.map(|path| path.distance());
            prop_assert_eq!(search.distance_through_walls(&grid, goal, 0)?, expected);
        }
    }

    #[test]
    fn an_unoptimised_build_gives_the_same_answers(grid in any_grid(), starts in picks(3), ends in picks(2)) {
        let (search, goals) = (Search::new(open_cells(&grid, &starts)), open_cells(&grid, &ends));
        let answers = |scratch: &mut Scratch| {
            let (mut map, mut cells, mut nearest, mut flow) = Default::default();
            search.distances_into(&grid, scratch, &mut map)?;
            search.fill_into(&grid, scratch, &mut cells)?;
            search.nearest_into(&grid, scratch, &mut nearest)?;
            search.flow_into(&grid, scratch, &mut flow)?;
            Ok::<_, Error>((map, cells, nearest.into_parts(), flow.distances().clone()))
        };
        let mut scratch = Scratch::unoptimised();
        prop_assert_eq!(answers(&mut scratch), answers(&mut reference()));
        prop_assert!(!scratch.take_kernels().contains(&Kernel::Sweep));
        prop_assert_eq!(search.path_with(&grid, &goals, &mut scratch), search.path(&grid, &goals));
    }

    #[test]
    fn a_wide_unit_follows_the_map_under_it(
        shape in prop_oneof![(1..9_usize, 1..9_usize).prop_map(gridwave_bfs::Shape::from), (2..5_usize, 2..5_usize, 2..5_usize).prop_map(gridwave_bfs::Shape::from)],
        wrap in prop::sample::select(vec![Wrap::None, Wrap::Horizontal, Wrap::All]),
        (side, is_octile) in (2..4_usize, any::<bool>()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..8_u32), 0..30),
    ) {
        let mut map = Grid::open(shape)?.with_chosen_moves(None, is_octile)?.with_wrap(wrap)?;
        let wide = map.clone().with_agent(side)?;
        let sources = Vec::from_iter(wide.open_cells().take(1));
        let mut live = LiveMap::new(wide, &sources)?;
        for (pick, kind) in edits {
            let cell = shape.cell(pick.index(shape.cell_count()));
            match kind {
                0..5 => live.set_cost(cell, kind).and(map.set_cost(cell, kind))?,
                _ if live.set_open(cell, kind > 5).is_ok() => map.set_open(cell, kind > 5)?,
                _ => prop_assert!(sources.iter().any(|&source| live.grid().cells_at(source).any(|under| under == cell))),
            }
            let fresh = map.clone().with_agent(side)?;
            prop_assert_eq!(live.grid(), &fresh);
            prop_assert_eq!(&fresh.map_under()?, &map);
            prop_assert_eq!(live.distances(), &distances(&fresh, &sources)?);
        }
    }
}
