use gridwave_grid::{Cell, DistanceMap, Error, Grid, Shape, UNREACHED};

use crate::{Scratch, Search};

/// Each cell's nearest source, round the walls, and its distance from it. On a
/// [`Surface`](crate::Surface) the distances are a [`SurfaceMap`](crate::SurfaceMap).
///
/// ```
/// use gridwave_bfs::{Grid, Search};
///
/// let towns = Search::new([(0, 0), (0, 5)]).nearest(&Grid::open((1, 6))?)?;
/// assert_eq!(towns.source((0, 3)), Some(1));
/// assert_eq!(towns.distances().get((0, 3)), Some(2));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearest<M = DistanceMap> {
    pub(crate) shape: Shape,
    pub(crate) distances: M,
    pub(crate) sources: Vec<u32>,
}

/// No cells yet, to be filled by a search.
impl<M: Default> Default for Nearest<M> {
    fn default() -> Self {
        Self { shape: Shape::new(0, 0), distances: M::default(), sources: Vec::new() }
    }
}

impl<M> Nearest<M> {
    /// The number of the source nearest to `cell`, counted from 0 in the order they were given.
    pub fn source(&self, cell: impl Into<Cell>) -> Option<usize> {
        let source = self.sources[self.shape.index_of(cell)?];
        (source != UNREACHED).then_some(source as usize)
    }

    /// Every cell's source in row-major order, with [`UNREACHED`] where there is none.
    pub fn sources(&self) -> &[u32] {
        &self.sources
    }

    /// Every cell's distance from its source.
    pub fn distances(&self) -> &M {
        &self.distances
    }

    /// The [`distances`](Self::distances) and the [`sources`](Self::sources), without a copy.
    pub fn into_parts(self) -> (M, Vec<u32>) {
        (self.distances, self.sources)
    }
}

impl Search {
    /// Shares the grid out among the sources. A tie goes to the source that was given first.
    ///
    /// ```
    /// use gridwave_bfs::{Grid, Search};
    ///
    /// let nearest = Search::new([(0, 4), (0, 0)]).nearest(&Grid::open((1, 5))?)?;
    /// assert_eq!(nearest.sources(), [1, 1, 0, 0, 0]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn nearest(&self, grid: &Grid) -> Result<Nearest, Error> {
        let mut nearest = Nearest::default();
        self.nearest_into(grid, &mut Scratch::new(), &mut nearest)?;
        Ok(nearest)
    }

    /// [`nearest`](Self::nearest) into a result that is used again. A failure leaves it empty.
    pub fn nearest_into(
        &self,
        grid: &Grid,
        scratch: &mut Scratch,
        nearest: &mut Nearest,
    ) -> Result<(), Error> {
        let Nearest { mut distances, mut sources, .. } = std::mem::take(nearest);
        let query = self.query(grid, &mut scratch.overlay)?;
        scratch.engine.nearest(query, &mut distances, &mut sources)?;
        *nearest = Nearest { shape: grid.shape(), distances, sources };
        Ok(())
    }
}
