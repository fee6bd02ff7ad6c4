//! Cells and maps as JSON. They are written as they are read, so nothing large is built first.

use std::collections::BTreeMap;
use std::ops::Range;

use gridwave_bfs::{Cell, Shape, UNREACHED};
use gridwave_io::{Frame, Value};
use serde::{Serialize, Serializer};

/// `[row, col]`, with the layer in front in 3-D.
pub(crate) fn coordinates(shape: Shape, cell: Cell) -> impl Iterator<Item = usize> + Clone {
    [cell.layer, cell.row, cell.col].into_iter().skip(usize::from(!shape.is_3d()))
}

/// An array of what an iterator gives.
pub(crate) fn array(items: impl Iterator<Item: Serialize> + Clone) -> impl Serialize {
    struct Array<I>(I);

    impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.clone())
        }
    }
    Array(items)
}

pub(crate) fn cells(shape: Shape, cells: &[Cell]) -> impl Serialize {
    array(cells.iter().map(move |&cell| array(coordinates(shape, cell))))
}

/// An array of rows (of layers, in 3-D), from the value at each row-major index.
pub(crate) fn map<T: Serialize>(shape: Shape, value: impl Fn(usize) -> T + Copy) -> impl Serialize {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Map<A, B> {
        Flat(A),
        Layered(B),
    }
    let rows = move |lines: Range<usize>| {
        array(lines.map(move |line| array((line * shape.cols()..).take(shape.cols()).map(value))))
    };
    let layer = move |layer: usize| rows(layer * shape.rows()..(layer + 1) * shape.rows());
    if shape.is_3d() {
        Map::Layered(array((0..shape.layers()).map(layer)))
    } else {
        Map::Flat(layer(0))
    }
}

pub(crate) fn reached(value: u32) -> Option<u32> {
    (value != UNREACHED).then_some(value)
}

/// To nine decimals, which hides the noise of binary fractions.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}

/// The x and y of each cell's centre under the key `NAME_m`, or `NAME_deg` on a map in degrees. A
/// map in feet gets `NAME_ft` too.
pub(crate) fn centres<'a>(
    name: &str,
    frame: Frame,
    cells: Option<&'a [Cell]>,
) -> BTreeMap<String, Option<impl Serialize + use<'a>>> {
    let entry = |unit| {
        let size = frame.size_in(unit)?;
        let point =
            move |&cell: &Cell| <[f64; 2]>::from(frame.centre(cell)).map(|at| tidy(at * size));
        Some((format!("{name}_{unit}"), cells.map(|cells| array(cells.iter().map(point)))))
    };
    Frame::UNITS.into_iter().filter_map(entry).collect()
}

/// A number is one, and a character or a colour is text.
pub(crate) fn value(value: Value) -> serde_json::Value {
    match value.number() {
        Some(number) if number as i64 as f64 == number => (number as i64).into(),
        Some(number) => number.into(),
        None => value.to_string().into(),
    }
}
