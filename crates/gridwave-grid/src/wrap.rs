use std::fmt;
use std::str::FromStr;

use crate::Error;
use crate::error::look_up;

/// Which opposite edges of a grid are joined.
///
/// Parses from, and prints as, `none`, `horizontal`, `vertical`, `both` and `all`.
///
/// ```
/// use gridwave_grid::{Grid, Wrap};
///
/// let globe = Grid::open((1, 9))?.with_wrap(Wrap::Horizontal)?;
/// assert!(globe.neighbours((0, 0)).eq([(0, 1), (0, 8)]));
/// # Ok::<(), gridwave_grid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The grid ends at its edges.
    #[default]
    None,
    /// Leaving on the right enters on the left.
    Horizontal,
    /// Leaving at the bottom enters at the top.
    Vertical,
    /// A torus.
    Both,
    /// As [`Both`](Self::Both), and the last layer is joined to the first.
    All,
}

const WRAPS: &[(&str, Wrap)] = &[
    ("none", Wrap::None),
    ("horizontal", Wrap::Horizontal),
    ("vertical", Wrap::Vertical),
    ("both", Wrap::Both),
    ("all", Wrap::All),
];

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        look_up(name, WRAPS)
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(WRAPS[*self as usize].0)
    }
}
