//! The lengths of a surface's moves. Cells may differ in width from row to row, as in a raster in degrees.

use std::sync::Arc;

use gridwave_grid::raw::memory;
use gridwave_grid::{Error, Move};

use super::Surface;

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
        let surface = self.with_spacing([height, widths[widths.len() / 2]])?;
        Self { widths: Some(Arc::new(memory::collect(widths.iter().copied())?)), ..surface }
            .measured()
    }

    /// Works out the lengths again, after a change of the moves or of the cells' size.
    pub(super) fn measured(self) -> Result<Self, Error> {
        let [depth, height, width] = self.spacing;
        let (moves, widths) =
            (self.grid.moves().as_slice(), self.widths().unwrap_or(std::slice::from_ref(&width)));
        let length = |index: usize| {
            let (row, step) = (index / moves.len(), moves[index % moves.len()]);
            // A step off the top or the bottom is taken only where those are joined.
            let to = (row as i64 + i64::from(step.rows())).rem_euclid(widths.len() as i64);
            self.length(step, [depth, height, (widths[row] + widths[to as usize]) / 2.0])
        };
        let lengths = memory::collect((0..widths.len().saturating_mul(moves.len())).map(length))?;
        Ok(Self { lengths: Arc::new(lengths), ..self })
    }

    fn length(&self, step: Move, spacing: [f64; 3]) -> f64 {
        if self.has_equal_steps {
            return 1.0;
        }
        let change = match self.grid.moves().is_hex() && step.rows() != 0 {
            true => [0.0, 0.75_f64.sqrt(), 0.5],
            false => [step.layers(), step.rows(), step.cols()].map(f64::from),
        };
        change
            .iter()
            .zip(spacing)
            .map(|(change, spacing)| (change * spacing).powi(2))
            .sum::<f64>()
            .sqrt()
    }

    /// The width of each row's cells, if they were given [each their own](Self::with_widths).
    pub fn widths(&self) -> Option<&[f64]> {
        self.widths.as_deref().map(Vec::as_slice)
    }
}
