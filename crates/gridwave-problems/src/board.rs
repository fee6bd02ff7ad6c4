use gridwave_bfs::{Cell, Error, Grid, Shape};

/// One case of a problem, with the judge's own symbol in each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) shape: Shape,
    pub(crate) symbols: Vec<u8>,
}

impl Board {
    /// The grid on which every symbol but `wall` is open.
    pub(crate) fn without(&self, wall: u8) -> Result<Grid, Error> {
        Grid::from_slice(self.shape, &self.symbols, |&symbol| symbol != wall)
    }

    pub(crate) fn all(&self, symbol: u8) -> Vec<Cell> {
        let indices = memchr::memchr_iter(symbol, &self.symbols);
        indices.map(|index| self.shape.cell(index)).collect()
    }

    /// The cell of a symbol that the format requires.
    pub(crate) fn the(&self, symbol: u8) -> Cell {
        self.shape.cell(memchr::memchr(symbol, &self.symbols).expect("the format was checked"))
    }
}
