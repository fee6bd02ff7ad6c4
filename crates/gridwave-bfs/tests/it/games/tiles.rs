//! Tile maps, and the grids that follow them.

use gridwave_bfs::{Error, Grid, LiveMap, Mover, Moves, Shape, TileMap, Wrap, distances};
use insta::assert_snapshot;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::cases::seeded;
use crate::costs::noise;

fn movers() -> impl Strategy<Value = Mover> {
    let costs = select(vec![1.0, 1.0, 1.0, 0.0, 0.5, 5.0, f64::INFINITY]);
    let moves = select(vec![Moves::FOUR, Moves::EIGHT, Moves::EIGHT_NO_CUT.octile().unwrap()]);
    let wraps = select(vec![Wrap::None, Wrap::None, Wrap::Both]);
    (prop::collection::vec(costs, 2), moves, wraps, 1..4_usize).prop_map(
        |(costs, moves, wrap, size)| {
            let costs = (0..).zip([1.0].into_iter().chain(costs));
            Mover::new(costs).unwrap().with_moves(moves).with_wrap(wrap).with_size(size)
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn grids_and_live_maps_follow_the_tiles(
        shape in (1..14_usize, 1..14_usize).prop_map(Shape::from),
        movers in prop::collection::vec(movers(), 1..3),
        edits in prop::collection::vec((any::<[Index; 2]>(), 0..4_u16), 1..12),
        seed in any::<u64>(),
    ) {
        let ids = Vec::from_iter((0..shape.cell_count()).map(|i| (noise(i, seed) % 30).saturating_sub(26)));
        let (mut tiles, cells) = (TileMap::from_slice(shape, &ids)?, Vec::from_iter(shape.cells()));
        let mut lives = Vec::new();
        for mover in movers {
            let id = tiles.add_mover(mover)?;
            let source = Vec::from_iter(tiles[id].open_cells().take(1));
            lives.push((id, LiveMap::new(tiles[id].clone(), source)?));
        }
        for (picks, tile) in edits {
            let changed = picks.map(|pick| *pick.get(&cells));
            tiles.set_tile(changed, tile)?;
            for id in tiles.movers() {
                let fresh = tiles.mover(id).grid(&tiles)?;
                prop_assert_eq!(&tiles[id], &fresh);
                let source = Vec::from_iter(fresh.open_cells().take(1));
                prop_assert_eq!(distances(&tiles[id], &source)?, distances(&fresh, &source)?);
            }
            lives.retain_mut(|(id, live)| match live.apply(tiles.mover(*id).edits(changed, tile)) {
                Err(Error::SourceOnWall { .. }) => false,
                other => other.map(|()| true).unwrap(),
            });
            for (id, live) in &lives {
                prop_assert_eq!(live.distances(), &distances(&tiles[*id], live.sources())?);
            }
        }
    }
}

#[test]
fn decimal_costs_count_in_the_unit() {
    let tiles = TileMap::from_rows(&[[0, 2, 2, 0, 7]]).unwrap();
    let grid = Mover::new([(0, 1.0), (2, 0.25)]).unwrap().grid(&tiles).unwrap();
    let map = distances(&grid, (0, 0)).unwrap();
    let cells = Vec::from_iter(map.as_slice().iter().map(|&distance| grid.to_cells(distance)));
    assert_eq!(cells, [0.0, 0.25, 0.5, 1.5, f64::INFINITY]);
}

#[test]
fn an_edit_allocates_nothing_for_the_whole_map() {
    let mut tiles = TileMap::from_slice((300, 300), &vec![0_u8; 90_000]).unwrap();
    for size in 1..3 {
        let id = tiles.add_mover(Mover::new([(0, 1), (1, 5)]).unwrap().with_size(size)).unwrap();
        distances(&tiles[id], (0, 0)).unwrap();
    }
    let used = allocation_counter::measure(|| {
        (0..3).for_each(|tile| tiles.set_tile((9, 9), tile).unwrap());
    });
    assert!(used.bytes_total < 1000, "{used:?}");
}

#[test]
fn errors_name_the_place_and_change_nothing() {
    assert_snapshot!(TileMap::from_rows(&[[0, 0], [0, 65_536]]).unwrap_err(), @"cell 1,1 has the tile 65536, but an id is a whole number from 0 to 65535");
    assert_snapshot!(TileMap::from_rows(&[vec![0, 0], vec![0]]).unwrap_err(), @"row 1 has 1 tiles, but row 0 has 2");
    assert_snapshot!(Mover::new([(0, 1), (3, -1)]).unwrap_err(), @"the cost of tile 3 must be from 0 to 40 million, with at most two decimals");
    assert_snapshot!(Mover::new([(0, 1), (0, 2)]).unwrap_err(), @"tile 0 is given two costs");

    let mut tiles = TileMap::from_rows(&[[0, 0]]).unwrap();
    let id = tiles.add_mover(Mover::new([(0, 1)]).unwrap()).unwrap();
    let before = tiles.clone();
    assert_snapshot!(tiles.set_tile([(0, 0), (0, 2)], 1).unwrap_err(), @"cell 0,2 is outside the 1x2 grid");
    assert!(tiles.add_mover(Mover::new([(0, 1)]).unwrap().with_size(0)).is_err());
    assert_eq!(tiles, before);
    *tiles.grid_mut(id) = Grid::open((1, 1)).unwrap();
    assert!(tiles.set_tile((0, 1), 1).is_err() && tiles.as_slice() == [0, 0]);
}
