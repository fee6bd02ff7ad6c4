use gridwave_grid::{Cell, Grid, MAX_CELLS, Shape};

use super::crs::{Crs, Unit};
use crate::Error;

/// Where a map lies in the world.
///
/// Points are in the map's own coordinates: metres, unless its coordinate system counts in feet,
/// degrees or another unit. Lengths are always in metres.
///
/// ```
/// let raster = "ncols 2 nrows 1 xllcorner 100 yllcorner 0 cellsize 30\n7 7";
/// let frame = gridwave_io::Reader::new().parse(raster)?.frame.unwrap();
/// assert_eq!(frame.centre((0, 1)), (145.0, 15.0));
/// assert_eq!(frame.cell_at(145.0, 15.0).unwrap(), (0, 1));
/// # Ok::<(), gridwave_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    shape: Shape,
    /// The point at which the file's own axes start.
    corner: [f64; 2],
    /// From a cell to the next one along each of those axes.
    across: [f64; 2],
    along: [f64; 2],
    /// A ROS map and an Esri raster count rows from the bottom, and a GeoTIFF from the top.
    is_from_bottom: bool,
    unit: Unit,
}

impl Frame {
    /// The units in which people write points.
    #[doc(hidden)]
    pub const UNITS: [&str; 3] = ["m", "ft", "deg"];

    /// The frame of a map whose cells are `resolution` metres wide, and whose bottom left corner
    /// lies at `origin`. Row 0 is the top one, unlike in a ROS `OccupancyGrid`.
    ///
    /// Fails unless the numbers are finite, and the resolution is above 0.
    ///
    /// ```
    /// let frame = gridwave_io::Frame::new((4, 6), 0.5, (-1.0, 0.0))?;
    /// assert_eq!(frame.cell_at(0.2, 0.2).unwrap(), (3, 2));
    /// assert!(gridwave_io::Frame::new((4, 6), 0.0, (0.0, 0.0)).is_err());
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn new(
        shape: impl Into<Shape>,
        resolution: f64,
        origin: (f64, f64),
    ) -> Result<Self, Error> {
        if !(resolution > 0.0 && [resolution, origin.0, origin.1].into_iter().all(f64::is_finite)) {
            let reason = "a frame needs a finite origin, and a finite resolution above 0";
            return Err(gridwave_grid::Error::unsupported(reason).into());
        }
        Ok(Self {
            shape: shape.into().within_limit(MAX_CELLS)?,
            corner: origin.into(),
            across: [resolution, 0.0],
            along: [0.0, resolution],
            is_from_bottom: true,
            unit: Unit::METRE,
        })
    }

    /// The frame with the numbers that [`parts`](Self::parts) gives, in the unit of `crs`.
    #[doc(hidden)]
    pub fn from_parts(
        shape: Shape,
        (numbers, is_from_bottom): ([f64; 6], bool),
        crs: Option<&Crs>,
    ) -> Result<Self, Error> {
        let bad = |reason| Error::of("georeferencing", reason);
        let unit = crs.and_then(Crs::unit).unwrap_or(Unit::METRE);
        let [a, b, c, d, e, f] = numbers;
        let shape = shape.within_limit(MAX_CELLS)?;
        let frame =
            Self { shape, corner: [c, f], across: [a, d], along: [b, e], is_from_bottom, unit };
        let is_sound = numbers.into_iter().all(f64::is_finite) && (a * e - b * d).is_normal();
        if !(is_sound && frame.resolution() > 0.0 && frame.resolution().is_finite()) {
            return Err(bad("its numbers must be finite, and give a cell a size above 0"));
        }
        Ok(frame)
    }

    /// A transform from the file's own columns and rows, and whether those start at the bottom.
    #[doc(hidden)]
    pub fn parts(&self) -> ([f64; 6], bool) {
        let Self { corner: [c, f], across: [a, d], along: [b, e], .. } = *self;
        ([a, b, c, d, e, f], self.is_from_bottom)
    }

    /// The numbers `[a, b, c, d, e, f]` that put a cell's top left corner at
    /// `x = a * col + b * row + c` and `y = d * col + e * row + f`, as rasterio gives them.
    pub fn transform(&self) -> [f64; 6] {
        let (c, f) = self.point(0.0, 0.0);
        let [b, e] = self.down();
        [self.across[0], b, c, self.across[1], e, f]
    }

    /// A cell's height in metres. In degrees it is that of the middle row.
    pub fn resolution(&self) -> f64 {
        self.metres(self.shape.rows() as f64 / 2.0, 1.0, 0.0)
    }

    /// The width of a row's cells in metres. In degrees it follows the row's latitude.
    pub fn width(&self, row: usize) -> f64 {
        self.metres(row as f64 + 0.5, 0.0, 1.0)
    }

    /// Whether every cell is as wide as it is high, to one part in a million.
    pub fn has_square_cells(&self) -> bool {
        !self.is_in_degrees() && (self.width(0) / self.resolution() - 1.0).abs() < 1e-6
    }

    /// Whether x is a longitude and y a latitude.
    pub fn is_in_degrees(&self) -> bool {
        self.unit.globe.is_some()
    }

    /// The unit in which people write the map's points, `m`, `ft` or `deg`, and how many of those
    /// make a coordinate of 1.
    #[doc(hidden)]
    pub fn unit(&self) -> (&'static str, f64) {
        match self.is_in_degrees() {
            true => ("deg", self.unit.size),
            false if self.unit.is_foot() => ("ft", 1.0),
            false => ("m", self.unit.size),
        }
    }

    /// How many `m`, `ft` or `deg` make a coordinate of 1, if the map's points can be given so.
    #[doc(hidden)]
    pub fn size_in(&self, unit: &str) -> Option<f64> {
        match self.unit() {
            (own, size) if own == unit => Some(size),
            ("ft", _) if unit == "m" => Some(self.unit.size),
            _ => None,
        }
    }

    /// The x and y of the map's bottom left corner.
    pub fn origin(&self) -> (f64, f64) {
        self.point(self.shape.rows() as f64, 0.0)
    }

    /// The least and the most x on the map, and then the least and the most y.
    #[doc(hidden)]
    pub fn bounds(&self) -> [(f64, f64); 2] {
        let corners = self.corners().map(<[f64; 2]>::from);
        [0, 1].map(|axis| {
            let mut along = corners.map(|corner| corner[axis]);
            along.sort_by(f64::total_cmp);
            (along[0], along[3])
        })
    }

    /// The cell that holds a point, or `None` if that lies outside the map.
    ///
    /// A point on a border belongs to the cell that starts there. Rows start at the bottom in a
    /// ROS map or an Esri raster, and at the top in a GeoTIFF.
    ///
    /// ```
    /// let frame = gridwave_io::Frame::new((1, 10), 0.05, (0.0, 0.0))?;
    /// assert_eq!(frame.cell_at(0.3, 0.0).unwrap(), (0, 6));
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn cell_at(&self, x: f64, y: f64) -> Option<Cell> {
        let Self { corner, across, along, .. } = *self;
        let cross = |a: [f64; 2], b: [f64; 2]| a[0] * b[1] - a[1] * b[0];
        let offset = [x - corner[0], y - corner[1]];
        // Decimals are rounded to binary, so a point on a border may fall just short of it.
        let rounding = 4.0 * f64::EPSILON * (x.abs() + y.abs() + corner[0].abs() + corner[1].abs());
        let place = |cells: f64, step: [f64; 2], len: usize| {
            let at = (cells + rounding / step[0].hypot(step[1])).floor();
            (0.0..len as f64).contains(&at).then_some(at as usize)
        };
        let area = cross(across, along);
        let col = place(cross(offset, along) / area, across, self.shape.cols())?;
        let row = place(cross(across, offset) / area, along, self.shape.rows())?;
        Some(Cell::new(if self.is_from_bottom { self.shape.rows() - 1 - row } else { row }, col))
    }

    /// The x and y of a cell's centre.
    pub fn centre(&self, cell: impl Into<Cell>) -> (f64, f64) {
        let cell = cell.into();
        self.point(cell.row as f64 + 0.5, cell.col as f64 + 0.5)
    }

    /// As [`Grid::path_length`], but in metres, with each cell in its true shape.
    ///
    /// ```
    /// let raster = "ncols 2 nrows 2 xllcorner 0 yllcorner 0 dx 40 dy 30\n7 7\n7 7";
    /// let map = gridwave_io::Reader::new().parse(raster)?;
    /// assert_eq!(map.frame.unwrap().path_length(&map.grid, &[(0, 0), (1, 1)]), 50.0);
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn path_length(&self, grid: &Grid, path: &[impl Into<Cell> + Copy]) -> f64 {
        if self.has_square_cells() {
            return grid.path_length(path) * self.resolution();
        }
        let legs = path.windows(2).map(|leg| self.leg_length(grid, leg[0].into(), leg[1].into()));
        legs.fold(0.0, |sum, length| sum + length)
    }

    /// The metres along a line of rows and columns, with each cell's centre at whole numbers.
    #[doc(hidden)]
    pub fn line_length(&self, line: &[[f64; 2]]) -> f64 {
        let length = |[row, col]: [f64; 2], to: [f64; 2]| self.span(row, to[0] - row, to[1] - col);
        line.windows(2).fold(0.0, |sum, leg| sum + length(leg[0], leg[1]))
    }

    fn leg_length(&self, grid: &Grid, from: Cell, to: Cell) -> f64 {
        let cells = grid.path_length(&[from, to]);
        let mut rows = to.row as f64 - from.row as f64;
        let mut cols = to.col as f64 - from.col as f64;
        if cells == 0.0 {
            return 0.0;
        } else if grid.moves().is_hex() && cells == 1.0 {
            [rows, cols] = if rows == 0.0 { [0.0, 1.0] } else { [0.75_f64.sqrt(), 0.5] };
        } else if rows.hypot(cols) > cells + 1e-6 {
            // The step crosses a joined edge.
            let short = |change: f64, len: f64| change - len * (change / len).round_ties_even();
            rows = short(rows, self.shape.rows() as f64);
            cols = short(cols, self.shape.cols() as f64);
        }
        self.span(from.row as f64, rows, cols)
    }

    /// The metres from the middle of `row` to a point so many `rows` down and `cols` right.
    fn span(&self, row: f64, rows: f64, cols: f64) -> f64 {
        // In degrees the scale changes along a line, so each row is measured by itself.
        let pieces = rows.abs().ceil().max(1.0);
        let [rows, cols] = [rows / pieces, cols / pieces];
        let middles = (0..pieces as usize).map(|piece| 0.5 + (piece as f64 + 0.5) * rows);
        middles.map(|middle| self.metres(row + middle, rows, cols)).sum()
    }

    /// How the two differ, unless each cell of one lies on that of the other.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        /// The share of a cell by which two corners may be apart.
        const SLACK: f64 = 1e-3;
        let sides = |frame: &Self| [frame.across, frame.along].map(|[x, y]| x.hypot(y));
        let [width, height] = sides(self);
        let [other_width, other_height] = sides(other);
        let is_apart = |(a, b): &((f64, f64), (f64, f64))| {
            (a.0 - b.0).hypot(a.1 - b.1) > SLACK * width.min(height)
        };
        let is_resized = |a: f64, b: f64, len: usize| (a - b).abs() * len as f64 > SLACK * a;
        let is_one_unit = self.is_in_degrees() == other.is_in_degrees()
            && (self.unit.size / other.unit.size - 1.0).abs() < 1e-9;
        if !is_one_unit {
            let name = |frame: &Self| match frame.size_in("m") {
                Some(metres) => format!("units of {metres} m"),
                None => "degrees".to_owned(),
            };
            Some(format!("one counts in {}, and the other in {}", name(self), name(other)))
        } else if is_resized(width, other_width, self.shape.cols())
            || is_resized(height, other_height, self.shape.rows())
        {
            Some(format!(
                "one has cells {width} wide and {height} high, and the other {other_width} and {other_height}"
            ))
        } else {
            let ((x, y), (other_x, other_y)) =
                self.corners().into_iter().zip(other.corners()).find(is_apart)?;
            Some(format!(
                "a corner of one lies at {x},{y}, and of the other at {other_x},{other_y}"
            ))
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    fn corners(&self) -> [(f64, f64); 4] {
        let [rows, cols] = [self.shape.rows() as f64, self.shape.cols() as f64];
        [(0.0, 0.0), (0.0, cols), (rows, 0.0), (rows, cols)].map(|(row, col)| self.point(row, col))
    }

    /// The point so many cells down and right from the top left corner.
    fn point(&self, row: f64, col: f64) -> (f64, f64) {
        let row = if self.is_from_bottom { self.shape.rows() as f64 - row } else { row };
        [0, 1].map(|i| self.corner[i] + col * self.across[i] + row * self.along[i]).into()
    }

    fn down(&self) -> [f64; 2] {
        self.along.map(|change| if self.is_from_bottom { 0.0 - change } else { change })
    }

    /// The length of a line that goes so many `rows` down and `cols` right, measured at `row`.
    fn metres(&self, row: f64, rows: f64, cols: f64) -> f64 {
        let scale = self.unit.metres_at(self.point(row, self.shape.cols() as f64 / 2.0).1);
        let [x, y] = [0, 1].map(|i| (cols * self.across[i] + rows * self.down()[i]) * scale[i]);
        x.hypot(y)
    }
}
