//! `x` is the column, `y` the row and `z` the layer. Signed positions go through an `Origin`.

use mint::{Point2, Point3, Vector2, Vector3};

use crate::Cell;

macro_rules! conversions {
    ($Type:ident { $($axis:ident: $field:ident),* }) => {
        impl From<$Type<u32>> for Cell {
            #[allow(clippy::needless_update, reason = "a flat point has no layer")]
            fn from(point: $Type<u32>) -> Self {
                Self { $($field: point.$axis as usize,)* ..Self::default() }
            }
        }

        /// A coordinate that is too large for any grid becomes `u32::MAX`.
        impl From<Cell> for $Type<u32> {
            fn from(cell: Cell) -> Self {
                Self { $($axis: cell.$field.try_into().unwrap_or(u32::MAX)),* }
            }
        }
    };
}

conversions!(Point2 { x: col, y: row });
conversions!(Vector2 { x: col, y: row });
conversions!(Point3 { x: col, y: row, z: layer });
conversions!(Vector3 { x: col, y: row, z: layer });
