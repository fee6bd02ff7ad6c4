//! Saving and loading. The sample was written by version 1, and must never be written again.

use std::fmt::Debug;

use gridwave_bfs::{
    Cell, CellSet, DistanceMap, Flow, Grid, Mover, Moves, Nearest, Path, Regions, Search, Surface,
    SurfaceMap, SurfaceSearch, TileMap, Wrap,
};
use insta::assert_snapshot;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::cases::{open_cells, picks, seeded, small_grid};

const SAMPLE: &str = include_str!("version-1.json");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    steps: Grid,
    wide: Grid,
    tiles: TileMap,
    cell: Cell,
    set: CellSet,
    distances: DistanceMap,
    path: Path,
    real_path: Path<f64>,
    flow: Flow,
}

fn sample() -> Result<Sample, gridwave_bfs::Error> {
    let steps = Grid::open((2, 3))?.with_moves(Moves::EIGHT_NO_CUT.octile()?)?;
    let steps = steps.with_heights(&[0, 0, 0, 0, 1, 2], Some(1.0), None)?;
    let steps = steps.with_thin_walls([((0, 0), (0, 1))])?.without_steps([((1, 1), (1, 0))])?;
    let steps = steps.with_portals([((1, 2), (0, 0), 7)])?.with_costs([1, 2, 3, 4, 5, 6])?;
    let wide = "#....\n.....".parse::<Grid>()?.with_moves(Moves::custom([(0, 1)]))?;
    let wide = wide.with_wrap(Wrap::Horizontal)?.with_clearance(1.0)?.with_agent(2)?;
    let mut tiles = TileMap::from_rows(&[[0, 2, 1], [0, 0, 300]])?;
    tiles.add_mover(Mover::new([(0, 1.0), (2, 0.5)])?.with_moves(Moves::EIGHT).with_size(2))?;
    let ghost = tiles.add_mover(Mover::new([(0, 1), (300, 1)])?)?;
    tiles.grid_mut(ghost).set_portal((0, 0), (1, 2), Some(1))?;
    let (line, search) = ("...#.".parse()?, Search::new((0, 0)));
    Ok(Sample {
        steps,
        wide,
        tiles,
        cell: Cell::new(1, 2),
        set: search.fill(&line)?,
        distances: search.distances(&line)?,
        path: search.path(&line, (0, 2))?.unwrap(),
        real_path: Surface::new((1, 2), [1.0, 2.0])?.path((0, 0), (0, 1))?.unwrap(),
        flow: search.flow(&line)?,
    })
}

fn reloaded<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> T {
    let loaded = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    assert_eq!(*value, loaded);
    loaded
}

#[test]
fn version_1_opens() {
    let expected = sample().unwrap();
    let mut loaded: Sample = serde_json::from_str(SAMPLE).unwrap();
    assert_eq!(loaded, expected);
    let tank = loaded.tiles.movers().next().unwrap();
    loaded.tiles.set_tile([(0, 2), (1, 2)], 2).unwrap();
    assert!(loaded.tiles[tank].is_open((0, 1)));
    reloaded(&loaded);
    reloaded(&(CellSet::default(), DistanceMap::new(), <Flow>::default()));
}

#[test]
fn version_1_of_the_other_results_opens() {
    type Results = (Regions, Nearest, SurfaceMap, Flow<SurfaceMap>, Nearest<SurfaceMap>);
    let map = json!({"version": 1, "shape": [1, 4], "values": [0.0, 1.5, null, null]});
    let whole = json!({"version": 1, "shape": [1, 4], "values": [0, 1, u32::MAX, u32::MAX]});
    let save = json!([
        {"version": 1, "shape": [1, 4], "labels": [1, 1, 0, 2], "wrap": "vertical", "hex": false},
        {"version": 1, "distances": whole, "sources": [0, 0, u32::MAX, u32::MAX]},
        map,
        {"version": 1, "distances": map, "next": [0, 0, u32::MAX, u32::MAX]},
        {"version": 1, "distances": map, "sources": [0, 0, u32::MAX, u32::MAX]},
    ]);
    let grid = "..#.".parse::<Grid>().unwrap().with_wrap(Wrap::Vertical).unwrap();
    let (surface, search) =
        (Surface::on(grid.clone(), [1.5; 4]).unwrap(), SurfaceSearch::new((0, 0)));
    let expected = (
        gridwave_bfs::regions(&grid).unwrap(),
        Search::new((0, 0)).nearest(&grid).unwrap(),
        search.distances(&surface).unwrap(),
        search.flow(&surface).unwrap(),
        search.nearest(&surface).unwrap(),
    );
    let loaded = reloaded(&Results::deserialize(&save).unwrap());
    assert_eq!((loaded.0.perimeters(), &loaded), (expected.0.perimeters(), &expected));
    reloaded(&Results::default());

    for (pointer, value, field) in [
        ("/0/labels/0", json!(2), "`labels`"),
        ("/1/sources", json!([0]), "`sources`"),
        ("/2/values/1", json!(-1), "`values`"),
        ("/2/shape/1", json!(5), "`values`"),
        ("/3/next/2", json!(0), "`next`"),
    ] {
        let mut damaged = save.clone();
        *damaged.pointer_mut(pointer).unwrap() = value;
        assert!(
            Results::deserialize(damaged).unwrap_err().to_string().contains(field),
            "{pointer}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_grid_and_its_results_load_as_they_were(grid in small_grid(), radius in 0..2_u8, side in 1..3_usize, picks in picks(2)) {
        let grid = grid.clone().with_clearance(radius.into()).unwrap_or(grid);
        let grid = grid.clone().with_agent(side).unwrap_or(grid);
        let loaded = reloaded(&grid);
        let search = Search::new(open_cells(&grid, &picks)).blocked((0, 0));
        prop_assert_eq!(reloaded(&search.flow(&grid)?), search.flow(&loaded)?);
        reloaded(&(search.fill(&grid)?, search.flee(&grid).ok()));
    }
}

fn load_with(pointer: &str, value: Value) -> Result<Sample, String> {
    let mut save: Value = serde_json::from_str(SAMPLE).unwrap();
    *save.pointer_mut(pointer).unwrap() = value;
    serde_json::from_value(save).map_err(|error| error.to_string())
}

#[test]
fn damage_is_named() {
    let damage = [
        ("/steps/version", json!(2)),
        ("/steps/rows/1", json!("..")),
        ("/steps/rows/1", json!(".x.")),
        ("/steps/shape/0", json!(1_000_000)),
        ("/steps/costs", json!([1])),
        ("/steps/parts", json!(0)),
        ("/steps/portals/0/1", json!(6)),
        ("/steps/thin_walls/0/1", json!(2)),
        ("/tiles/tiles/4", json!(70_000)),
        ("/tiles/movers/0/size", json!(0)),
        ("/tiles/movers/1/grid/wrap", json!("round")),
        ("/flow/next/0", json!(2)),
    ];
    let said = damage.map(|(pointer, value)| load_with(pointer, value).unwrap_err());
    assert_snapshot!(said.join("\n"), @r#"
    the save has version 2, but this gridwave reads only 1
    the save is damaged, in `rows`: row 1 has 2 cells, not 3
    the save is damaged, in `rows`: row 1 has 'x' in column 1
    the save is damaged, in `rows`: a 1000000x3 grid has 1000000 rows, not 2
    the save is damaged, in `costs`: a 2x3 grid needs 6 values, not 1
    the save is damaged, in `parts`: the parts of a cost divide 100
    the save is damaged, in `portals`: entry 0 has the index 6, outside the 2x3 grid
    the save is damaged, in `thin_walls`: cells 0,0 and 0,2 are not neighbours
    the save is damaged, in `tiles`: cell 1,1 has the tile 70000, but an id is a whole number from 0 to 65535
    the save is damaged, in `movers[0]`: an agent is at least 1 cell wide
    the save is damaged, in `movers[1]`, in `wrap`: unknown name "round"; the choices are none, horizontal, vertical, both, all
    the save is damaged, in `next`: the walk from cell 0,0 leads nowhere
    "#);
}

#[test]
fn no_wrong_value_makes_a_panic_or_a_hang() {
    let save: Value = serde_json::from_str(SAMPLE).unwrap();
    let mut pointers = vec![String::new()];
    while let Some(pointer) = pointers.pop() {
        match save.pointer(&pointer).unwrap() {
            Value::Array(items) => {
                pointers.extend((0..items.len()).map(|i| format!("{pointer}/{i}")))
            }
            Value::Object(keys) => {
                pointers.extend(keys.keys().map(|key| format!("{pointer}/{key}")))
            }
            _ => {}
        }
        for value in json!([0, 1, 3, u32::MAX, u64::MAX, i32::MIN, "", []]).as_array().unwrap() {
            let Ok(Sample { steps, wide, flow, .. }) = load_with(&pointer, value.clone()) else {
                continue;
            };
            assert!((0..5).all(|col| flow.walk((0, col)).take(6).count() <= 5));
            for grid in [steps, wide] {
                _ = Search::new(Vec::from_iter(grid.open_cells().take(1))).distances(&grid);
            }
        }
    }
}
