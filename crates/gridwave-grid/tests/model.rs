//! Building, editing and printing the model.

use gridwave_grid::{Cell, CellSet, Error, Grid, Moves, Shape, Wrap};
use insta::assert_snapshot;

fn error_of(text: &str) -> String {
    text.parse::<Grid>().unwrap_err().to_string()
}

#[test]
fn text_may_be_indented() {
    let grid: Grid = "\n    S.#\n    █0E\n  ".parse().unwrap();
    assert_eq!(grid.to_string(), "..#\n##.\n");
}

#[test]
fn bad_text_names_the_place() {
    assert_snapshot!(error_of("...\n.."), @"line 2 has 2 cells, but the first row has 3");
    assert_snapshot!(error_of("\n ..\n .q"), @"line 3, column 3: unknown character 'q'");
    assert_snapshot!(error_of(" \n"), @"the grid is empty");
}

#[test]
fn sizes_are_checked_before_allocating() {
    for shape in [Shape::new(1 << 16, (1 << 15) + 1), Shape::new_3d(usize::MAX, 2, usize::MAX)] {
        assert!(matches!(Grid::open(shape), Err(Error::TooLarge { .. })));
        assert!(matches!(Grid::from_fn(shape, |_| true), Err(Error::TooLarge { .. })));
    }
    assert!(matches!(Grid::from_slice((2, 2), &[1], |_| true), Err(Error::WrongLength { .. })));
}

#[test]
fn constructors_agree_round_word_edges() {
    for cols in [1, 7, 8, 9, 63, 64, 65, 127, 128, 129] {
        let shape = Shape::new_3d(2, 3, cols);
        let is_open = |cell: Cell| (cell.layer + 2 * cell.row + cell.col * cell.col) % 3 != 1;
        let values: Vec<bool> = shape.cells().map(is_open).collect();
        let grid = Grid::from_slice(shape, &values, |&open| open).unwrap();
        assert_eq!(grid, Grid::from_fn(shape, is_open).unwrap());
        assert!(grid.open_cells().eq(shape.cells().filter(|&cell| is_open(cell))));
        assert_eq!(Grid::open(shape).unwrap(), Grid::from_fn(shape, |_| true).unwrap());
        assert_eq!(Grid::open(shape).unwrap().open_count(), shape.cell_count());
    }
}

#[test]
fn a_cell_set_holds_only_cells_inside() {
    let mut set = CellSet::new(&Grid::open((2, 3)).unwrap());
    assert_eq!(set.insert((1, 2)), Ok(true));
    assert_eq!(set.insert((1, 2)), Ok(false));
    assert!(set.insert((0, 3)).is_err());
    assert_snapshot!(set, @"
    +-------+
    | . . . |
    | . . o |
    +-------+
    ");
    assert!(set.remove((1, 2)) && set.is_empty());
}

#[test]
fn the_cube_has_26_different_moves() {
    let moves = Moves::TWENTY_SIX;
    let offsets = moves.as_slice().iter().map(|step| [step.layers(), step.rows(), step.cols()]);
    let offsets: std::collections::HashSet<_> = offsets.collect();
    assert_eq!(offsets.len(), 26);
    assert!(offsets.iter().all(|offset| offset.iter().map(|change| change.abs()).max() == Some(1)));
}

#[test]
fn moves_must_fit_the_grid() {
    let flat = || Grid::open((3, 3)).unwrap();
    let hex = flat().with_moves(Moves::HEX).unwrap();
    assert!(flat().with_moves(Moves::SIX).is_err());
    assert!(Grid::open((1, 3, 3)).unwrap().with_moves(Moves::EIGHT).is_err());
    assert!(hex.clone().with_wrap(Wrap::Horizontal).is_ok());
    assert!(hex.with_wrap(Wrap::Vertical).is_err());
    assert!(Moves::FOUR.octile().is_err());
}

#[cfg(feature = "generate")]
#[test]
fn generated_maps_never_change() {
    use gridwave_grid::generate;
    let shape = (11, 23);
    let maps = [
        generate::random(shape, 25, 1),
        generate::maze(shape, 1, 1),
        generate::maze(shape, 3, 1),
        generate::rooms(shape, 4, 1),
        generate::caves(shape, 1),
        generate::spiral(shape),
    ];
    assert_snapshot!(maps.map(|map| map.unwrap().to_string()).join("\n"));
}

#[test]
fn sets_and_references_are_cells() {
    let (grid, cells) = (Grid::open((2, 2)).unwrap(), [(0, 1), (1, 0)]);
    let expected = CellSet::from_cells(&grid, cells);
    assert_eq!(CellSet::from_cells(&grid, &std::collections::HashSet::from(cells)), expected);
    assert_eq!(CellSet::from_cells(&grid, &std::collections::BTreeSet::from(cells)), expected);
    assert!(cells.map(Cell::from).iter().all(|cell| grid.is_open(cell)));
}

#[test]
fn scaled_octile_moves_keep_their_unit() {
    let slow = Moves::EIGHT.octile().unwrap().with_costs(|step| 2 * step.cost());
    assert_eq!((slow.unit(), slow.as_slice()[0].cost()), (985, 1970));
}
