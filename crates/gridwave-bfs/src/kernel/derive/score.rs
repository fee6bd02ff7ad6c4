//! From distances to a threat, to how good each cell is as a place to hide.

use gridwave_grid::{Error, UNREACHED};

use crate::base::FARTHEST;
use crate::simd::{Task, Vector};

/// Turns distances into scores: 6 for each 5 by which a cell is short of the farthest.
pub(crate) struct Score<'a>(pub(crate) &'a mut [u32]);

impl Task for Score<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self(values) = self;
        // Once 1 is added, an unreached cell wraps round to the least.
        let (nearest, past_farthest) =
            values.iter().fold((UNREACHED, 0), |(least, most), &value| {
                (least.min(value), most.max(value.wrapping_add(1)))
            });
        let farthest: u32 = past_farthest.max(1) - 1;
        if u64::from(farthest.saturating_sub(nearest)) * 6 / 5 > u64::from(FARTHEST) {
            return Err(Error::Overflow);
        }
        for value in values {
            let short = farthest.saturating_sub(*value);
            *value = if *value == UNREACHED { UNREACHED } else { short + short / 5 };
        }
        Ok(())
    }
}
