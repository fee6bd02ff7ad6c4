use std::collections::HashMap;
use std::fmt;
use std::io::{self, Write};

use gridwave_grid::{Cell, DistanceMap, Shape, UNREACHED};

use crate::{Crs, Frame};

/// Numbers for NumPy, a spreadsheet or a GIS. Each is asked for as it is written, so nothing is copied.
///
/// ```
/// use gridwave_io::{Array, Element};
///
/// let mut csv = Vec::new();
/// Array::new(&[2, 2], Element::U32, |i| (i != 1).then_some(i as f64)).write_csv(&mut csv)?;
/// assert_eq!(csv, b"0,\n2,3\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Array<'a> {
    sides: Vec<usize>,
    pub(super) element: Element,
    value: Box<dyn Fn(usize) -> Option<f64> + 'a>,
    /// The grid's, if there is a value for each cell, or a row for each cell of `path`.
    shape: Option<Shape>,
    path: Option<&'a [Cell]>,
    pub(super) frame: Option<Frame>,
    pub(super) crs: Option<&'a Crs>,
}

/// The type of an [`Array`]'s values in a `.npy` file, and what stands there for a missing one.
///
/// ```
/// use gridwave_io::{Array, Element};
///
/// let mut npy = Vec::new();
/// Array::new(&[1], Element::I64, |_| None).write_npy(&mut npy)?;
/// assert!(npy.ends_with(&(-1_i64).to_le_bytes()));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Element {
    /// `bool`; false.
    Bool,
    /// `uint32`; 4294967295.
    U32,
    /// `int64`; -1.
    I64,
    /// `float64`; 4294967295.
    F64,
    /// `float64`; NaN.
    Real,
}

impl<'a> Array<'a> {
    /// An array with these sides, whose row-major values `value` gives; `None` is missing.
    pub fn new(
        sides: &[usize],
        element: Element,
        value: impl Fn(usize) -> Option<f64> + 'a,
    ) -> Self {
        Self {
            sides: sides.into(),
            element,
            value: Box::new(value),
            shape: None,
            path: None,
            frame: None,
            crs: None,
        }
    }

    /// A value for each cell of a grid.
    pub fn of_cells(
        shape: Shape,
        element: Element,
        value: impl Fn(usize) -> Option<f64> + 'a,
    ) -> Self {
        let sides = &[shape.layers(), shape.rows(), shape.cols()][usize::from(!shape.is_3d())..];
        Self { shape: Some(shape), ..Self::new(sides, element, value) }
    }

    /// Says where the cells lie in the world, for a GeoTIFF or an Esri raster.
    ///
    /// ```
    /// use gridwave_io::{Array, Element, Reader};
    ///
    /// let map = Reader::new().parse("ncols 2 nrows 1 xllcorner 100 yllcorner 0 cellsize 30\n7 7")?;
    /// let result = Array::of_cells(map.grid.shape(), Element::U32, |i| (i == 0).then_some(5.0));
    /// let mut file = Vec::new();
    /// result.placed(map.frame, map.crs.as_ref()).write_asc(&mut file)?;
    /// assert_eq!(Reader::new().read(&file[..])?.frame, map.frame);
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    #[must_use]
    pub fn placed(self, frame: Option<Frame>, crs: Option<&'a Crs>) -> Self {
        Self { frame, crs, ..self }
    }

    /// The grid's shape, and the value at each row-major index. NaN and the infinities are no data.
    pub(super) fn raster(&self) -> io::Result<(Shape, impl Fn(usize) -> Option<f64>)> {
        let shape = self.shape.filter(|shape| shape.cell_count() > 0);
        let shape =
            shape.ok_or_else(|| refusal("a raster needs a value for each cell of a map"))?;
        if let Some(own) = self.frame.map(|frame| frame.shape()).filter(|&own| own != shape) {
            return Err(refusal(format!("the values have {shape} cells, but the map has {own}")));
        }
        let path = self.path.unwrap_or_default();
        let mut places = HashMap::new();
        places.try_reserve(path.len())?;
        places.extend((0_u32..).zip(path).map(|(place, &cell)| (shape.index_of(cell), place)));
        let value = move |index| match self.path {
            Some(_) => places.get(&Some(index)).map(|&place| place.into()),
            None => (self.value)(index).filter(|value| value.is_finite()),
        };
        Ok((shape, value))
    }

    /// A row of coordinates for each of `cells`, which belong to a grid of this shape. As a
    /// raster, each of them holds its place in the list, from 0, and all others hold no data.
    pub fn of_path(shape: Shape, cells: &'a [Cell]) -> Self {
        let axes = 2 + usize::from(shape.is_3d());
        let rows = Self::new(&[cells.len(), axes], Element::U32, move |i| {
            let Cell { layer, row, col } = cells[i / axes];
            Some([layer, row, col][3 - axes + i % axes] as f64)
        });
        Self { shape: Some(shape), path: Some(cells), ..rows }
    }

    /// Writes NumPy's `.npy` format.
    pub fn write_npy(&self, mut out: impl Write) -> io::Result<()> {
        let name = match self.element {
            Element::Bool => "|b1",
            Element::U32 => "<u4",
            Element::I64 => "<i8",
            Element::F64 | Element::Real => "<f8",
        };
        let sides: String = self.sides.iter().map(|side| format!("{side}, ")).collect();
        let header = format!("{{'descr': '{name}', 'fortran_order': False, 'shape': ({sides})}}");
        // The values start on a multiple of 64 bytes.
        let len = (header.len() + 11).next_multiple_of(64) - 10;
        out.write_all(&[&b"\x93NUMPY\x01\x00"[..], &(len as u16).to_le_bytes()].concat())?;
        writeln!(out, "{header:0$}", len - 1)?;
        self.values().try_for_each(|value| match self.element {
            Element::Bool => out.write_all(&[value.is_some_and(|value| value != 0.0).into()]),
            Element::U32 => {
                out.write_all(&value.map_or(UNREACHED, |value| value as u32).to_le_bytes())
            }
            Element::I64 => out.write_all(&value.map_or(-1, |value| value as i64).to_le_bytes()),
            Element::Real => out.write_all(&value.unwrap_or(f64::NAN).to_le_bytes()),
            Element::F64 => out.write_all(&value.unwrap_or(UNREACHED.into()).to_le_bytes()),
        })
    }

    /// Writes a line for each row, with commas. A missing value is empty, and layers follow one
    /// another.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        // A line that is wholly empty would be skipped.
        self.write_rows(out, ',', if self.cols() == 1 { "\"\"" } else { "" })
    }

    /// Writes a line for each row, with tabs, for `numpy.loadtxt`. A missing value is -1.
    pub fn write_txt(&self, out: impl Write) -> io::Result<()> {
        self.write_rows(out, '\t', "-1")
    }

    fn write_rows(&self, mut out: impl Write, separator: char, missing: &str) -> io::Result<()> {
        (1..).zip(self.values()).try_for_each(|(count, value)| {
            let end = if count % self.cols() == 0 { '\n' } else { separator };
            match value {
                Some(value) if matches!(self.element, Element::F64 | Element::Real) => {
                    write!(out, "{value}{end}")
                }
                Some(value) => write!(out, "{}{end}", value as i64),
                None => write!(out, "{missing}{end}"),
            }
        })
    }

    fn cols(&self) -> usize {
        if let [_, .., cols] = self.sides[..] { cols } else { 1 }
    }

    fn values(&self) -> impl Iterator<Item = Option<f64>> {
        (0..self.sides.iter().product()).map(&self.value)
    }
}

pub(super) fn refusal(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, reason.into())
}

impl<'a> From<&'a DistanceMap> for Array<'a> {
    fn from(map: &'a DistanceMap) -> Self {
        let value =
            |i: usize| Some(map.as_slice()[i]).filter(|&value| value != UNREACHED).map(f64::from);
        Self::of_cells(map.shape(), Element::U32, value)
    }
}

impl fmt::Debug for Array<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Array")
            .field("sides", &self.sides)
            .field("element", &self.element)
            .finish_non_exhaustive()
    }
}
