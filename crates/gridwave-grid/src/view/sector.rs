//! Wedges of light, in exact fractions.

/// A ray from the viewer: its offset over its depth, which is positive.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    offset: i64,
    depth: i64,
}

impl Slope {
    /// The ray through a point that is given in half cells.
    #[inline]
    pub(super) fn through(depth: i64, offset: i64) -> Self {
        Self { offset, depth }
    }

    #[inline]
    pub(super) fn is_below(self, other: Self) -> bool {
        self.offset * other.depth < other.offset * self.depth
    }
}

/// A ray that is followed from row to row, as Bresenham's line is.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub(super) slope: Slope,
    /// The cell that it is in. On a border, that is the one on the sector's side.
    pub(super) offset: i64,
    /// How far it is past the cell's centre, times the slope's depth.
    error: i64,
}

impl Ray {
    /// The same ray, with offsets counted the other way.
    const fn mirrored(self) -> Self {
        let slope = Slope { offset: -self.slope.offset, ..self.slope };
        Self { slope, offset: -self.offset, error: -self.error }
    }

    /// The first ray of a sector, at a depth.
    const fn first(slope: Slope, depth: i64) -> Self {
        let offset = (2 * depth * slope.offset + slope.depth).div_euclid(2 * slope.depth);
        Self { slope, offset, error: depth * slope.offset - offset * slope.depth }
    }

    /// The first ray that enters a cell.
    #[inline(always)]
    fn entering(depth: i64, offset: i64) -> Self {
        Self { slope: Slope::through(2 * depth, 2 * offset - 1), offset, error: -depth }
    }

    /// The first ray of a sector, one row on.
    #[inline(always)]
    fn onward(self) -> Self {
        let (error, cell) = (self.error + self.slope.offset, self.slope.depth);
        let aside = i64::from(2 * error >= cell) - i64::from(2 * error < -cell);
        Self { offset: self.offset + aside, error: error - aside * cell, ..self }
    }
}

/// The rays from `start` to `end`, both included, as they reach a row. There is more than one.
#[derive(Clone, Copy)]
pub(super) struct Sector {
    pub(super) depth: i64,
    pub(super) start: Ray,
    pub(super) end: Ray,
}

impl Sector {
    pub(super) const WHOLE: Self =
        Self::new(1, Slope { offset: -1, depth: 1 }, Slope { offset: 1, depth: 1 });

    pub(super) const fn new(depth: i64, start: Slope, end: Slope) -> Self {
        let end = Ray::first(Slope { offset: -end.offset, ..end }, depth).mirrored();
        Self { depth, start: Ray::first(start, depth), end }
    }

    /// The offsets of the first and last cells whose centres are lit.
    #[inline(always)]
    pub(super) fn centres(self) -> (i64, i64) {
        let Self { start, end, .. } = self;
        (start.offset + i64::from(start.error > 0), end.offset - i64::from(end.error < 0))
    }

    /// The same light, as it reaches the next row.
    #[inline(always)]
    pub(super) fn onward(self) -> Self {
        let end = self.end.mirrored().onward().mirrored();
        Self { depth: self.depth + 1, start: self.start.onward(), end }
    }

    /// The part that lights a run of cells.
    #[inline(always)]
    pub(super) fn narrowed(mut self, first: i64, last: i64) -> Self {
        if first > self.start.offset {
            self.start = Ray::entering(self.depth, first);
        }
        if last < self.end.offset {
            self.end = Ray::entering(self.depth, -last).mirrored();
        }
        self
    }
}
