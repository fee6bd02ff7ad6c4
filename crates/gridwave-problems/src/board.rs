use gridwave_bfs::{Cell, Error, Grid, IntoCells, Shape};

/// One case of a problem, with the judge's own symbol in each cell. `-1` is kept as `-`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) shape: Shape,
    pub(crate) symbols: Vec<u8>,
    /// The walls that may be broken, where the header gives that.
    pub(crate) breaks: usize,
}

/// The cells that hold a symbol. There may be a million, so they are not listed.
#[derive(Clone, Copy)]
pub(crate) struct Marked<'a>(&'a Board, u8);

impl IntoCells for Marked<'_> {
    fn into_cells(self) -> impl Iterator<Item = Cell> {
        memchr::memchr_iter(self.1, &self.0.symbols).map(|index| self.0.shape.cell(index))
    }
}

impl Board {
    pub(crate) fn from_fn(shape: Shape, symbol: impl FnMut(Cell) -> u8) -> Self {
        Self { shape, symbols: shape.cells().map(symbol).collect(), breaks: 1 }
    }

    /// The grid on which every symbol but `wall` is open.
    pub(crate) fn without(&self, wall: u8) -> Result<Grid, Error> {
        Grid::from_slice(self.shape, &self.symbols, |&symbol| symbol != wall)
    }

    pub(crate) fn at(&self, cell: Cell) -> u8 {
        self.symbols[self.shape.index(cell)]
    }

    pub(crate) fn all(&self, symbol: u8) -> Marked<'_> {
        Marked(self, symbol)
    }

    pub(crate) fn count(&self, symbol: u8) -> usize {
        memchr::memchr_iter(symbol, &self.symbols).count()
    }

    pub(crate) fn find(&self, symbol: u8) -> Option<Cell> {
        self.all(symbol).into_cells().next()
    }

    /// The cell of a symbol that the format requires.
    pub(crate) fn the(&self, symbol: u8) -> Cell {
        self.find(symbol).expect("the format was checked")
    }
}

/// The top left and the bottom right.
pub(crate) fn corners(shape: Shape) -> (Cell, Cell) {
    (Cell::new(0, 0), Cell::new(shape.rows() - 1, shape.cols() - 1))
}

pub(crate) fn is_on_border(shape: Shape, Cell { row, col, .. }: Cell) -> bool {
    row.min(col) == 0 || row + 1 == shape.rows() || col + 1 == shape.cols()
}
