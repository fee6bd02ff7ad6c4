//! Each cell's number, on a map that is small enough.

use std::collections::HashSet;

use super::canvas::{Canvas, font_for};
use super::map::{LEGIBLE_CELL, Map};
use crate::write::legend::Mark;
use crate::write::palette;
use crate::write::scene::Style;

pub(super) fn draw(canvas: &mut Canvas, map: &Map<'_>, time: f64) {
    let (raster, scene) = (&map.raster, map.raster.scene);
    let is_taken = scene.contours.is_some() || !scene.flow.is_empty();
    if scene.style != Style::WithLegend || map.zoom < LEGIBLE_CELL || is_taken {
        return;
    }
    let label = |cell, time| match scene.burnt(cell, time) {
        Some(tick) => Some(scene.in_unit(tick)),
        None => scene.label(cell).filter(|_| raster.ink(cell, time) != palette::FLOOR),
    };
    // The last frame has them all, so an animation keeps one font.
    let lengths = scene.shape().cells().filter_map(|cell| Some(label(cell, raster.end)?.len()));
    let Some(font) = lengths.max().and_then(|digits| font_for(digits, map.zoom)) else { return };
    let mut marked: HashSet<_> =
        Mark::ALL.iter().flat_map(|mark| mark.cells(raster, time)).collect();
    if scene.has_walker() {
        // The hazard's ticks would pass for the walker's.
        marked.extend(raster.walked(time));
    }
    for cell in scene.shape().cells().filter(|cell| !marked.contains(cell)) {
        if let Some((text, middle)) = label(cell, time).zip(map.middle(cell)) {
            canvas.label(middle, font, &text, raster.ink(cell, time));
        }
    }
}
