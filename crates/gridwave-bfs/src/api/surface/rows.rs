//! A surface whose cells differ in width from row to row, as those of a raster in degrees do.

use std::sync::Arc;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::Surface;

pub(super) struct Rows {
    pub(super) widths: Vec<f64>,
    /// The length of each move from row 0, then of each from row 1, and so on.
    pub(super) lengths: Vec<f64>,
    /// The least and the most length of each move.
    pub(super) bounds: Vec<(f64, f64)>,
}

impl Surface {
    /// Gives the cells of each row their own width, as in a raster in degrees. A step between two
    /// rows takes the mean of their widths. The height stays that of
    /// [`with_spacing`](Self::with_spacing), so call that first.
    ///
    /// ```
    /// use gridwave_bfs::Surface;
    ///
    /// let globe = Surface::new((2, 2), [1.0; 4])?.with_spacing([4.0, 1.0])?;
    /// let globe = globe.with_widths([2.0, 4.0])?;
    /// assert_eq!(globe.distances((0, 0))?.as_slice(), [0.0, 2.0, 4.0, 5.0]);
    /// # Ok::<(), gridwave_bfs::Error>(())
    /// ```
    pub fn with_widths(self, widths: impl AsRef<[f64]>) -> Result<Self, Error> {
        let (widths, shape) = (widths.as_ref(), self.grid.shape());
        if shape.is_3d() || widths.len() != shape.rows() {
            return Err(Error::unsupported(
                "widths need a 2-D surface, and one for each of its rows",
            ));
        }
        widths.iter().try_for_each(|&width| super::require_length(width))?;
        let height = self.spacing[1];
        let mut surface = self.with_spacing([height, widths[widths.len() / 2]])?;
        let moves = surface.grid.moves().as_slice();
        let mut lengths = memory::zeroed(widths.len().saturating_mul(moves.len()))?;
        let mut bounds = vec![(f64::MAX, 0.0_f64); moves.len()];
        for (index, length) in lengths.iter_mut().enumerate() {
            let (row, number) = (index / moves.len(), index % moves.len());
            // A step off the top or the bottom is taken only where those are joined.
            let to = (row as i64 + i64::from(moves[number].rows())).rem_euclid(widths.len() as i64);
            let width = (widths[row] + widths[to as usize]) / 2.0;
            *length = surface.length(moves[number], [1.0, height, width]);
            bounds[number] = (bounds[number].0.min(*length), bounds[number].1.max(*length));
        }
        let widths = memory::collect(widths.iter().copied())?;
        surface.rows = Some(Arc::new(Rows { widths, lengths, bounds }));
        Ok(surface)
    }

    /// The width of each row's cells, if they were given [each their own](Self::with_widths).
    pub fn widths(&self) -> Option<&[f64]> {
        self.rows.as_ref().map(|rows| &rows.widths[..])
    }

    /// The spacing halfway along a path, which stands for all of it when it is smoothed.
    pub(super) fn spacing_around(&self, path: &[Cell]) -> [f64; 3] {
        let [depth, height, usual] = self.spacing;
        let width = || self.widths()?.get(path.get(path.len() / 2)?.row).copied();
        [depth, height, width().unwrap_or(usual)]
    }
}
