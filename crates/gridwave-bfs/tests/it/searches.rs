//! Distances, paths, fills and regions: a picture in, a picture out.

use gridwave_bfs::{Error, Grid, Scratch, Search, distances, fill, path, regions};
use insta::assert_snapshot;

use crate::picture::Picture;

const ROOMS: &str = "
    S...#.....
    .##.#.###.
    .#..#.#.#.
    .#....###E";

#[test]
fn single_source() {
    let rooms = Picture::new(ROOMS);
    assert_snapshot!(rooms.distances(rooms.search()), @"
    +-------------------------------+
    |  0  1  2  3  # 11 12 13 14 15 |
    |  1  #  #  4  # 10  #  #  # 16 |
    |  2  #  6  5  #  9  #  .  # 17 |
    |  3  #  7  6  7  8  #  #  # 18 |
    +-------------------------------+
    ");
}

#[test]
fn many_sources() {
    let hall = Picture::new(
        "S.......
         ..####..
         ........
         .......S",
    );
    assert_snapshot!(hall.distances(hall.search()), @"
    +-----------------+
    | 0 1 2 3 4 5 4 3 |
    | 1 2 # # # # 3 2 |
    | 2 3 4 5 4 3 2 1 |
    | 3 4 5 4 3 2 1 0 |
    +-----------------+
    ");
}

#[test]
fn a_late_source_counts_only_where_it_is_sooner() {
    let row = Picture::new("S.......#..");
    let search = row.search().source((0, 9), 50).source((0, 1), 9).source((0, 7), 3);
    assert_snapshot!(row.distances(search), @"
    +----------------------------------+
    |  0  1  2  3  4  5  4  3  # 50 51 |
    +----------------------------------+
    ");
}

#[test]
fn shortest_path() {
    let rooms = Picture::new(ROOMS);
    let found = path(&rooms.grid, (0, 0), (3, 9)).unwrap().unwrap();
    assert_eq!(found.distance(), 18);
    assert_snapshot!(rooms.with_route(found.cells()), @"
    Sooo#ooooo
    .##o#o###o
    .#.o#o#.#o
    .#.ooo###E
    ");
    assert_eq!(path(&rooms.grid, (0, 0), (2, 7)), Ok(None));
    assert_eq!(path(&rooms.grid, (0, 0), (0, 0)).unwrap().unwrap().cells(), [(0, 0)]);
}

#[test]
fn fill_leaves_out_the_sealed_room() {
    assert_snapshot!(fill(&Picture::new(ROOMS).grid, (0, 0)).unwrap(), @"
    +---------------------+
    | o o o o . o o o o o |
    | o . . o . o . . . o |
    | o . o o . o . . . o |
    | o . o o o o . . . o |
    +---------------------+
    ");
}

#[test]
fn order_is_down_right_up_left() {
    let grid = Grid::open((3, 3)).unwrap();
    let order: Vec<_> = Search::new((1, 1)).order(&grid).unwrap().collect();
    assert_eq!(order, [(1, 1), (2, 1), (1, 2), (0, 1), (1, 0), (2, 2), (2, 0), (0, 2), (0, 0)]);
}

#[test]
fn regions_are_numbered_by_their_first_cell() {
    let found = regions(&".#.#.\n...#.\n###..\n.####".parse().unwrap()).unwrap();
    assert_eq!(found.areas(), [5, 4, 1]);
    assert_eq!(found.labels(), [1, 0, 1, 0, 2, 1, 1, 1, 0, 2, 0, 0, 0, 2, 2, 3, 0, 0, 0, 0]);
    assert_eq!((found.boxes()[1].min, found.boxes()[1].max), ((0, 3).into(), (2, 4).into()));
}

#[test]
fn errors_name_the_cell() {
    let grid = Picture::new(ROOMS).grid;
    assert_snapshot!(distances(&grid, (1, 1)).unwrap_err(), @"cell 1,1 is a wall");
    assert_snapshot!(path(&grid, (0, 0), (4, 0)).unwrap_err(), @"cell 4,0 is outside the 4x10 grid");
    let short = Search::new((0, 0)).distances_into_slice(&grid, &mut Scratch::new(), &mut [0; 3]);
    assert_snapshot!(short.unwrap_err(), @"a 4x10 grid needs 40 values, not 3");
}

#[test]
fn overflow_is_an_error_only_when_a_distance_does_not_fit() {
    for grid in [Grid::open((1, 9)).unwrap(), Grid::open((5, 5)).unwrap()] {
        let from = |start| Search::default().source((0, 0), start).distances(&grid);
        assert_eq!(from(u32::MAX - 9).unwrap().max(), Some(u32::MAX - 1));
        assert_eq!(from(u32::MAX - 8), Err(Error::Overflow));
    }
}
