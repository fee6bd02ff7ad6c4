//! The value at which a scene's ramp of colours ends.

use super::scene::{Field, Scene};

/// About so many cells are looked at to judge the spread of the values.
const SAMPLE: usize = 1 << 16;

/// The top of the ramp, in the field's own unit, where `most` is its largest value.
///
/// Behind a few very dear cells, distances are so large that all others would get one colour. So
/// the ramp leaves out what Tukey calls far out: more than three times the spread of the middle
/// half above that half.
pub(super) fn top(scene: &Scene<'_>, most: f64) -> f64 {
    let has_costs = match scene.field {
        Field::RealDistances(_) => true,
        Field::RealSafety(_) => false,
        Field::Distances(_) => scene.grid.costs().is_some(),
        _ => return most,
    };
    if let Some(top) = scene.top {
        return top / scene.shown_unit().size;
    } else if !has_costs {
        return most;
    }
    let values = || scene.shape().cells().filter_map(|cell| scene.value(cell));
    let mut sample: Vec<_> = values().step_by(values().count() / SAMPLE + 1).collect();
    sample.sort_by(f64::total_cmp);
    let quartile = |number: usize| sample.get(sample.len() * number / 4).copied().unwrap_or(most);
    let fence = quartile(3) + 3.0 * (quartile(3) - quartile(1));
    let usual = values().filter(|&value| value <= fence).fold(0.0, f64::max);
    // A short tail costs the others little, and is worth seeing.
    if usual > 0.0 && most > 2.0 * usual { usual } else { most }
}
