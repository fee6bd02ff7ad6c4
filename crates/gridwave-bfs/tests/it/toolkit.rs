//! Each option of a search: a picture in, a picture out.

use gridwave_bfs::{Cell, DistanceMap, Error, Goals, Grid, Moves, Scratch, Search, Wrap, regions};
use insta::assert_snapshot;

use crate::picture::Picture;

const YARD: &str = "
    S.#...
    .#....
    ...#.E";

fn yard(change: impl FnOnce(Grid) -> Result<Grid, Error>) -> Picture {
    let mut picture = Picture::new(YARD);
    picture.grid = change(picture.grid).unwrap();
    picture
}

fn distances(change: impl FnOnce(Grid) -> Result<Grid, Error>) -> String {
    let yard = yard(change);
    yard.distances(yard.search())
}

#[test]
fn moves() {
    let under =
        |name: &str| format!("{name}\n{}", distances(|grid| grid.with_moves(name.parse()?)));
    assert_snapshot!(["8", "8-no-squeeze", "8-no-cut", "knight", "hex"].map(under).concat(), @"
    8
    +-------------+
    | 0 1 # 3 4 5 |
    | 1 # 2 3 4 5 |
    | 2 2 3 # 4 5 |
    +-------------+
    8-no-squeeze
    +-------------+
    | 0 1 # 4 5 6 |
    | 1 # 3 4 5 6 |
    | 2 2 3 # 5 6 |
    +-------------+
    8-no-cut
    +-------------+
    | 0 1 # 7 7 8 |
    | 1 # 5 6 7 8 |
    | 2 3 4 # 8 8 |
    +-------------+
    knight
    +-------------+
    | 0 3 # 3 2 3 |
    | 5 # 1 2 5 4 |
    | 2 1 4 # 2 3 |
    +-------------+
    hex
    +-------------+
    | 0 1 # 5 6 7 |
    | 1 # 4 5 6 7 |
    | 2 2 3 # 6 7 |
    +-------------+
    ");
    assert_snapshot!(distances(|grid| grid.with_wrap(Wrap::Horizontal)), @"
    +-------------+
    | 0 1 # 3 2 1 |
    | 1 # 5 4 3 2 |
    | 2 3 4 # 4 3 |
    +-------------+
    ");
}

#[test]
fn three_dimensions() {
    let grid = Grid::from_fn((2, 2, 3), |cell| cell != (0, 0, 1)).unwrap();
    let map = |grid: &Grid| Search::new((0, 0, 0)).distances(grid).unwrap().on(grid).to_string();
    assert_snapshot!(map(&grid) + &map(&grid.clone().with_moves(Moves::TWENTY_SIX).unwrap()), @"
    +-------+
    | 0 # 4 |
    | 1 2 3 |
    +-------+
    | 1 2 3 |
    | 2 3 4 |
    +-------+
    +-------+
    | 0 # 2 |
    | 1 1 2 |
    +-------+
    | 1 1 2 |
    | 1 1 2 |
    +-------+
    ");
}

#[test]
fn one_way_moves() {
    let slope = yard(|grid| grid.with_moves(Moves::custom([(1, 0), (0, 1)])));
    assert_snapshot!(Search::new((2, 2)).flow(&slope.grid).unwrap().distances().on(&slope.grid), @"
    +-------------+
    | 4 . # . . . |
    | 3 # 1 . . . |
    | 2 1 0 # . . |
    +-------------+
    ");
    assert_snapshot!(regions(&slope.grid).unwrap_err(), @"regions need moves that can be undone, and some of these go one way only");
}

#[test]
fn clearance_and_agents() {
    let pillar = Grid::from_fn((5, 7), |cell| cell != (2, 3)).unwrap();
    assert_snapshot!(format!("{}\n{}", pillar.clone().with_clearance(2.0).unwrap(), pillar.with_agent(2).unwrap()), @"
    ...#...
    ..###..
    .#####.
    ..###..
    ...#...

    ......#
    ..##..#
    ..##..#
    ......#
    #######
    ");
}

#[test]
fn costs() {
    let (road, swamp) = (0, 5);
    assert_snapshot!(distances(|grid| grid.with_costs([[1; 6], [swamp; 6], [road; 6]].concat())), @"
    +-------------------+
    |  0  1  # 16 17 18 |
    |  5  # 10 15 20 23 |
    |  5  5  5  # 20 20 |
    +-------------------+
    ");
    let octile = yard(|grid| grid.with_moves(Moves::EIGHT.octile()?));
    let path = octile.search().path(&octile.grid, (2, 5)).unwrap().unwrap();
    assert_eq!(path.distance(), 3 * 985 + 2 * 1393);
    assert!((path.length(&octile.grid) - f64::from(path.distance()) / 985.0).abs() < 1e-5);
}

#[test]
fn huge_costs_overflow_only_if_the_answer_does() {
    let grid = Grid::open((1, 3)).unwrap().with_costs([1, 4_000_000_000, 4_000_000_000]).unwrap();
    let search = Search::new((0, 0));
    assert_eq!(search.path(&grid, (0, 1)).unwrap().unwrap().distance(), 4_000_000_000);
    assert_eq!(search.path(&grid, (0, 2)), Err(Error::Overflow));
    assert_eq!(search.distances(&grid), Err(Error::Overflow));
    assert!(search.levels(&grid).is_err());
    assert_eq!(
        search.clone().with_states(1, |_, _, _| Some(0)).distances(&grid),
        Err(Error::Overflow)
    );
    assert_eq!(search.max(4_100_000_000).distances(&grid).unwrap().reached_count(), 2);
}

#[test]
fn limits_and_blocked_cells() {
    let yard = yard(Ok);
    assert_snapshot!(yard.distances(yard.search().max(5).blocked((0, 1))), @"
    +-------------+
    | 0 . # . . . |
    | 1 # 5 . . . |
    | 2 3 4 # . . |
    +-------------+
    ");
    assert_eq!(yard.search().blocked((2, 5)).path(&yard.grid, (2, 5)), Ok(None));
}

#[test]
fn blocked_cells_last_for_one_query_and_edits_show() {
    let (mut grid, mut scratch, mut map) =
        (Grid::open((1, 5)).unwrap(), Scratch::new(), DistanceMap::new());
    let mut reached = |grid: &Grid, blocked| {
        Search::new((0, 0))
            .blocked((0, blocked))
            .distances_into(grid, &mut scratch, &mut map)
            .unwrap();
        map.reached_count()
    };
    assert_eq!((reached(&grid, 1), reached(&grid, 4)), (1, 4));
    grid.set_open((0, 2), false).unwrap();
    assert_eq!((reached(&grid, 2), reached(&grid, 4)), (2, 2));
}

#[test]
fn nearest_sources_and_levels() {
    let yard = yard(Ok);
    let search = Search::new(yard.marked("SE"));
    let (_, sources) = search.nearest(&yard.grid).unwrap().into_parts();
    assert_snapshot!(DistanceMap::from_values(yard.grid.shape(), sources).on(&yard.grid), @"
    +-------------+
    | 0 0 # 1 1 1 |
    | 0 # 1 1 1 1 |
    | 0 0 0 # 1 1 |
    +-------------+
    ");
    assert_snapshot!(format!("{:?}", search.levels(&yard.grid).unwrap().take(2).collect::<Vec<_>>()), @"[(0, [(0,0), (2,5)]), (1, [(1,0), (0,1), (1,5), (2,4)])]");
}

#[test]
fn closest_straight_and_matching() {
    let vault = Picture::new(
        "S.......
         ....###.
         .#..#E#.
         ....###.",
    );
    let route =
        |goals| vault.with_route(vault.search().path(&vault.grid, goals).unwrap().unwrap().cells());
    let routes = [
        Goals::new((2, 5)).or_closest(),
        Goals::new((3, 3)).straight(),
        Goals::matching(|cell| cell.col == 7),
    ];
    assert_snapshot!(routes.map(route).join("\n"), @"
    Sooooo..
    ....###.
    .#..#E#.
    ....###.

    Sooo....
    ...o###.
    .#.o#E#.
    ...o###.

    Sooooooo
    ....###.
    .#..#E#.
    ....###.
    ");
}

#[test]
fn fleeing_gives_up_a_dead_end() {
    let hall = Picture::new(
        "S.....######################
         ###.########################
         ###.........................",
    );
    let walk: Vec<Cell> = hall.search().flee(&hall.grid).unwrap().walk((0, 4)).collect();
    assert_snapshot!(hall.with_route(&walk), @"
    S..oo.######################
    ###o########################
    ###ooooooooooooooooooooooooo
    ");
}

#[test]
fn units_go_round_each_other_and_round_a_threat() {
    let room = Picture::new(
        "......##############################
         ...S................................
         ......##############################",
    );
    let walk: Vec<Cell> = room.search().flee(&room.grid).unwrap().walk((1, 2)).collect();
    assert_snapshot!(room.with_route(&walk), @"
    ......##############################
    ..oS.ooooooooooooooooooooooooooooooo
    ..oooo##############################
    ");
    let chase = room.search().blocked([(1, 1), (1, 2)]).flow(&room.grid).unwrap();
    assert_eq!(Vec::from_iter(chase.walk((1, 1))), [(1, 1), (2, 1), (2, 2), (2, 3), (1, 3)]);
    assert_eq!(chase.next_step((1, 2)).unwrap(), (1, 3));
}

#[test]
fn states() {
    let yard = yard(Ok);
    let open = Grid::open(yard.grid.shape()).unwrap();
    let rule = |broken, _, to| Some(broken + usize::from(!yard.grid.is_open(to)));
    let breaker =
        yard.search().with_states(2, |broken, from, to| rule(broken, from, to).filter(|&n| n < 2));
    assert_snapshot!(breaker.distances(&open).unwrap(), @"
    +-------------+
    | 0 1 2 3 4 5 |
    | 1 2 3 4 5 6 |
    | 2 3 4 5 6 7 |
    +-------------+
    ");
    assert_snapshot!(yard.search().with_states(2, rule).distances(&open).unwrap_err(), @"the rule gave a state that is not below the number of states");
    assert_snapshot!(yard.search().with_states(1 << 40, rule).distances(&open).unwrap_err(), @"a 1099511627776x3x6 grid is over the limit of 2147483648 cells");
}
