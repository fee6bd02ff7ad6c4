use std::fmt;
use std::io::{self, Write};

use gridwave_grid::{Cell, DistanceMap, Shape, UNREACHED};

/// Numbers for NumPy or a spreadsheet. Each is asked for as it is written, so nothing is copied.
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
    element: Element,
    value: Box<dyn Fn(usize) -> Option<f64> + 'a>,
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
        Self { sides: sides.into(), element, value: Box::new(value) }
    }

    /// A value for each cell of a grid.
    pub fn of_cells(
        shape: Shape,
        element: Element,
        value: impl Fn(usize) -> Option<f64> + 'a,
    ) -> Self {
        Self::new(
            &[shape.layers(), shape.rows(), shape.cols()][usize::from(!shape.is_3d())..],
            element,
            value,
        )
    }

    /// A row of coordinates for each of `cells`, which belong to a grid of this shape.
    pub fn of_path(shape: Shape, cells: &'a [Cell]) -> Self {
        let axes = 2 + usize::from(shape.is_3d());
        Self::new(&[cells.len(), axes], Element::U32, move |i| {
            let Cell { layer, row, col } = cells[i / axes];
            Some([layer, row, col][3 - axes + i % axes] as f64)
        })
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
