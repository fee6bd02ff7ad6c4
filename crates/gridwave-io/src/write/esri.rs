//! An array as an Esri ASCII raster.

use std::io::{self, Write};
use std::path::Path;

use super::array::{Array, Element, refusal};
use super::file::{replace_file, replace_raster};

impl Array<'_> {
    /// Writes an Esri ASCII raster, without its `.prj` file. No data is -9999, or a number below
    /// every value if one is near that.
    ///
    /// Fails unless there is a value for each cell of a 2-D map, and north is up or down.
    pub fn write_asc(&self, mut out: impl Write) -> io::Result<()> {
        let (shape, value) = self.raster()?;
        let (rows, cols) = (shape.rows(), shape.cols());
        let [width, shear_x, _, shear_y, down, _] =
            self.frame.map_or([1.0, 0.0, 0.0, 0.0, -1.0, 0.0], |frame| frame.transform());
        if shape.is_3d() {
            return Err(refusal("an .asc file has one layer; write a .tif"));
        } else if shear_x != 0.0 || shear_y != 0.0 || width < 0.0 {
            return Err(refusal("an .asc file cannot hold a raster that is turned; write a .tif"));
        }
        let [(left, _), (bottom, _)] = self.frame.map_or([(0.0, 0.0); 2], |frame| frame.bounds());
        writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}")?;
        match down.abs() {
            height if height == width => writeln!(out, "cellsize {width}")?,
            height => writeln!(out, "dx {width}\ndy {height}")?,
        }
        let no_data = free_number((0..shape.cell_count()).filter_map(&value));
        let is_real = matches!(self.element, Element::F64 | Element::Real);
        // GDAL takes a file without a point for 32-bit integers.
        let spelled = |number: f64| {
            std::fmt::from_fn(move |f| match number as i32 {
                whole if f64::from(whole) == number && !is_real => write!(f, "{whole}"),
                _ => write!(f, "{number:?}"),
            })
        };
        writeln!(out, "NODATA_value {}", spelled(no_data))?;
        for row in (0..rows).map(|row| if down > 0.0 { rows - 1 - row } else { row }) {
            for col in 0..cols {
                let end = if col + 1 == cols { '\n' } else { ' ' };
                write!(out, "{}{end}", spelled(value(row * cols + col).unwrap_or(no_data)))?;
            }
        }
        Ok(())
    }

    /// Stores an Esri ASCII raster, and its coordinate system in a `.prj` file beside it. Neither
    /// is replaced unless both are complete. The old raster's `.aux.xml`, `.msk` and `.ovr` files
    /// are then deleted, as GDAL deletes them.
    pub fn save_asc(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let beside = path.as_ref().with_extension("prj");
        let nameless = |crs| refusal(format!("a .prj file cannot name {crs}; write a .tif"));
        let wkt = self.crs.map(|crs| crs.wkt().ok_or_else(|| nameless(crs))).transpose()?;
        if wkt.is_none() && beside.exists() {
            return Err(refusal(format!(
                "{} would give it a coordinate system that the map lacks; delete that, or choose another name",
                beside.display()
            )));
        }
        replace_raster(path.as_ref(), |out| {
            self.write_asc(&mut *out)?;
            out.flush()?;
            wkt.map_or(Ok(()), |wkt| replace_file(&beside, |out| out.write_all(wkt.as_bytes())))
        })
    }
}

/// A value for no data that no reader can take one of `values` for.
fn free_number(values: impl Iterator<Item = f64> + Clone) -> f64 {
    const USUAL: f64 = -9999.0;
    if values.clone().all(|value| (value - USUAL).abs() >= 0.5) {
        return USUAL;
    }
    (2.0 * values.fold(USUAL, f64::min)).floor().max(f64::MIN)
}
