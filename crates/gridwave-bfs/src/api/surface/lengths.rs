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
    pub(super) fn measured(mut self) -> Result<Self, Error> {
        let [depth, height, width] = self.spacing;
        let (moves, widths) =
            (self.grid.moves().as_slice(), self.widths().unwrap_or(std::slice::from_ref(&width)));
        let change = |index: usize| {
            let (row, step) = (index / moves.len(), moves[index % moves.len()]);
            // A step off the top or the bottom is taken only where those are joined.
            let to = (row as i64 + i64::from(step.rows())).rem_euclid(widths.len() as i64);
            let [layers, rows, cols] = self.change(step);
            [layers * depth, rows * height, cols * (widths[row] + widths[to as usize]) / 2.0]
        };
        let changes = (0..widths.len().saturating_mul(moves.len())).map(change);
        let length = |change: [f64; 3]| change.iter().map(|part| part * part).sum::<f64>().sqrt();
        let lengths =
            changes.clone().map(|change| if self.has_equal_steps { 1.0 } else { length(change) });
        let headings =
            changes.map(|change| [change[1], change[2]].map(|part| part / length(change)));
        let (lengths, headings) = (memory::collect(lengths)?, memory::collect(headings)?);
        let terrain = Arc::make_mut(&mut self.terrain);
        (terrain.lengths, terrain.headings) = (lengths, headings);
        Ok(self)
    }

    /// How far a move goes along each axis, in cells.
    fn change(&self, step: Move) -> [f64; 3] {
        let [layers, rows, cols] = [step.layers(), step.rows(), step.cols()].map(f64::from);
        match self.grid.moves().is_hex() && step.rows() != 0 {
            true => [0.0, rows * 0.75_f64.sqrt(), cols + 0.5],
            false => [layers, rows, cols],
        }
    }

    /// The width of each row's cells, if they were given [each their own](Self::with_widths).
    pub fn widths(&self) -> Option<&[f64]> {
        self.widths.as_deref().map(Vec::as_slice)
    }
}
