//! A small tactics game. A scout, a tank and a boat hunt a bandit, a bridge falls, and the game is
//! saved and loaded in between. Run it with `--features serde`.

use gridwave_bfs::{Cell, CellSet, Goals, Mover, MoverId, Moves, Origin, Search, TileMap, way_out};
use serde::{Deserialize, Serialize};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const GRASS: u16 = 0;
const FOREST: u16 = 1;
const WATER: u16 = 2;
const BRIDGE: u16 = 3;
const ROCK: u16 = 4;

const LEVEL: [[u8; 12]; 7] = [
    [0, 0, 0, 1, 0, 2, 2, 0, 0, 0, 0, 0],
    [0, 0, 0, 1, 0, 3, 3, 0, 0, 4, 4, 0],
    [0, 0, 0, 0, 0, 3, 3, 0, 0, 4, 0, 0],
    [0, 4, 4, 0, 0, 2, 2, 0, 0, 4, 0, 0],
    [0, 0, 0, 0, 1, 2, 2, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 1, 2, 2, 0, 0, 0, 0, 1],
    [0, 0, 0, 0, 0, 2, 2, 0, 0, 0, 1, 1],
];

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Unit {
    name: String,
    kind: MoverId,
    cell: Cell,
    range: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Game {
    tiles: TileMap,
    /// Light moves too: it passes water, but not forest or rock.
    light: MoverId,
    units: Vec<Unit>,
    bandit: Cell,
    explored: CellSet,
}

impl Game {
    fn new() -> Result<Self> {
        let mut tiles = TileMap::from_rows(&LEVEL)?;
        let world = Origin::new(tiles.shape(), (-6, -3))?;
        let light = tiles.add_mover(Mover::new([(GRASS, 1), (WATER, 1), (BRIDGE, 1)])?)?;
        let scout = Mover::new([(GRASS, 1), (FOREST, 2), (WATER, 6), (BRIDGE, 1)])?;
        let tank = Mover::new([(GRASS, 1), (FOREST, 4), (BRIDGE, 1)])?.with_size(2);
        let boat = Mover::new([(WATER, 1), (BRIDGE, 1)])?;
        let mut units = Vec::new();
        for (name, mover, position, range) in [
            ("scout", scout.with_moves(Moves::EIGHT_NO_CUT), (-6, 3), 1),
            ("tank", tank, (-6, -3), 2),
            ("boat", boat, (-1, -3), 5),
        ] {
            let (kind, cell) = (tiles.add_mover(mover)?, world.cell(position)?);
            units.push(Unit { name: name.into(), kind, cell, range });
        }
        Ok(Self { tiles, light, units, bandit: world.cell((4, 0))?, explored: CellSet::default() })
    }

    /// Each unit takes a step and looks round. Tells whether all have the bandit within range.
    fn turn(&mut self) -> Result<bool> {
        let mut are_ready = true;
        for unit in &mut self.units {
            let grid = &self.tiles[unit.kind];
            let route = if grid.is_open(unit.cell) {
                let goal = Goals::new(self.bandit).within(unit.range);
                Search::new(unit.cell).blocked(self.bandit).path(grid, goal)?
            } else {
                println!("The {} struggles out of the river.", unit.name);
                way_out(grid, unit.cell)?
            };
            let route = route.ok_or("a unit is cut off")?;
            are_ready &= route.len() == 1;
            unit.cell = *route.get(1).unwrap_or(&unit.cell);
            self.explored |= self.tiles[self.light].field_of_view(unit.cell, Some(3.0))?.as_set();
        }
        Ok(are_ready)
    }
}

fn main() -> Result<()> {
    let mut game = Game::new()?;
    for _ in 0..7 {
        game.turn()?;
    }
    println!("Explored so far:\n{}", game.explored);
    assert!(!game.explored.contains(game.bandit), "the bandit is still out of sight");

    let save = serde_json::to_string(&game)?;
    let mut loaded: Game = serde_json::from_str(&save)?;
    assert_eq!(loaded, game);

    println!("The bridge falls.");
    let bridge: Vec<Cell> = loaded.tiles.cells_of(BRIDGE).collect();
    loaded.tiles.set_tile(bridge, WATER)?;
    let ruins: Vec<Cell> = loaded.tiles.cells_of(ROCK).collect();
    println!("A shell flattens the rocks.");
    loaded.tiles.set_tile(ruins, GRASS)?;
    while !loaded.turn()? {}

    for unit in &loaded.units {
        println!("The {} has the bandit within range, from {}.", unit.name, unit.cell);
    }
    assert!(loaded.explored.contains(loaded.bandit));
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
