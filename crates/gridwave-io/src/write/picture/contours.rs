//! Lines of equal distance, by marching squares.

use super::canvas::{Canvas, between};
use super::map::Map;
use crate::write::palette;
use crate::write::scene::{Field, Scene};

/// The distance between two contours in the field's own unit, if the scene has them.
pub(super) fn interval(scene: &Scene<'_>) -> Option<f64> {
    let has_distances = matches!(scene.field, Field::Distances(_) | Field::RealDistances(_));
    scene.contours.filter(|_| has_distances).map(|gap| gap / scene.shown_unit().size)
}

pub(super) fn draw(canvas: &mut Canvas, map: &Map<'_>, time: f64) {
    let raster = &map.raster;
    let Some(gap) = interval(raster.scene) else { return };
    let top = if time < raster.end { time.min(raster.most) } else { raster.most };
    let radius = 0.71 * map.fine();
    let corner = |(row, col)| {
        let value = raster.scene.value(raster.cell_of(row, col)?)?;
        // A cell far beyond the top would be ringed by every line, and look like a wall.
        let value = Some(value).filter(|&value| value <= raster.most + gap)?;
        Some((map.corner_of((row, col)).map(|at| at + map.zoom as f64 / 2.0), value))
    };
    for (row, col) in (1..raster.rows).flat_map(|row| (1..raster.cols).map(move |col| (row, col))) {
        // A wall takes a corner away, which leaves a triangle.
        let dots = [(row - 1, col - 1), (row - 1, col), (row, col), (row, col - 1)];
        let corners = dots.map(corner).into_iter().flatten();
        let values = corners.clone().map(|(_, value)| value);
        let least = values.clone().fold(f64::INFINITY, f64::min);
        let most = values.fold(f64::NEG_INFINITY, f64::max).min(top);
        let first = (least / gap).floor() + 1.0;
        // More lines than a dot has pixels would only make it black.
        let levels = (0..map.zoom).map(|number| (first + number as f64) * gap);
        for level in levels.take_while(|&level| level <= most) {
            let sides = corners.clone().zip(corners.clone().cycle().skip(1));
            let mut crossings = sides
                .filter(|((_, a), (_, b))| (*a < level) != (*b < level))
                .map(|((from, a), (to, b))| between(from, to, (level - a) / (b - a)));
            while let Some((from, to)) = crossings.next().zip(crossings.next()) {
                canvas.line(from, to, radius, palette::WALL);
            }
        }
    }
}
