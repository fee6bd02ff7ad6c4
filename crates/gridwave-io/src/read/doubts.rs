//! Warnings about maps that can be read, but probably not as their author meant.

use gridwave_grid::Cell;

use super::Map;
use super::colour::{self, HUES};
use super::convention::Convention;
use super::names::{self, Purpose, Words};
use super::values::{Value, Values};

pub(super) fn about(
    map: &Map,
    values: &Values,
    words: &Words,
    convention: Convention,
) -> impl Iterator<Item = String> + use<> {
    let is_picture = matches!(convention, Convention::Picture { .. });
    let are_walls_named = words.has(Purpose::Wall);
    let are_colours_named =
        words.said.iter().any(|(word, _)| word.split(',').any(names::is_colour));
    let are_zeros_free = words.are_numbers_costs && convention != Convention::Occupancy;
    [
        (is_picture && !are_colours_named && !are_walls_named).then(|| unnamed_colours(values)),
        (!are_walls_named).then(|| star_walls(map, values)),
        (are_zeros_free && !are_walls_named && !words.names('0')).then(|| free_zeros(values)),
    ]
    .into_iter()
    .flatten()
    .flatten()
}

fn unnamed_colours(values: &Values) -> Option<String> {
    let mut found = Vec::new();
    for value in values.occurring().filter(|value| !value.is_missing()) {
        let Value::Colour(pixel) = value else { return None };
        found.extend(colour::hue(pixel).filter(|hue| !found.contains(hue)));
    }
    let hues: Vec<_> = HUES.into_iter().filter(|hue| found.contains(hue)).collect();
    (!hues.is_empty()).then(|| {
        format!(
            "the picture has colours ({}), and none is named: dark ones are walls, and light ones floor",
            hues.join(", ")
        )
    })
}

/// Stars along most of the edge, or all over a map that has no walls.
fn star_walls(map: &Map, values: &Values) -> Option<String> {
    let shape = values.shape();
    let stars = map.hazards.iter().filter(|&&cell| values.get(cell) == Some(Value::Character('*')));
    let is_on_edge = |cell: &&Cell| {
        [0, shape.rows() - 1].contains(&cell.row) || [0, shape.cols() - 1].contains(&cell.col)
    };
    let count = stars.clone().count();
    let is_ring = stars.filter(is_on_edge).count() > shape.layers() * (shape.rows() + shape.cols());
    let is_strewn =
        count >= 6 && 6 * count > shape.cell_count() && map.grid.open_count() == shape.cell_count();
    (is_ring || is_strewn)
        .then(|| format!("the {count} cells with * are open, and read as hazards"))
}

fn free_zeros(values: &Values) -> Option<String> {
    let has_zero = values.occurring().any(|value| value == Value::Number(0.0));
    has_zero.then(|| "the cells with 0 are open, and cost nothing".into())
}
