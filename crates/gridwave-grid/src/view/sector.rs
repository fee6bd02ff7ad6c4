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

/// The rays from `start` to `end`, both included, as they reach a row. There is more than one.
#[derive(Clone, Copy)]
pub(super) struct Sector {
    pub(super) depth: i64,
    pub(super) start: Slope,
    pub(super) end: Slope,
}

impl Sector {
    pub(super) const WHOLE: Self = Self {
        depth: 1,
        start: Slope { offset: -1, depth: 1 },
        end: Slope { offset: 1, depth: 1 },
    };

    /// The first and last offsets of the cells of which more than a point is lit.
    #[inline]
    pub(super) fn offsets(self) -> (i64, i64) {
        let rounded =
            |offset: i64, depth: i64| (2 * self.depth * offset + depth).div_euclid(2 * depth);
        (rounded(self.start.offset, self.start.depth), -rounded(-self.end.offset, self.end.depth))
    }

    #[inline]
    pub(super) fn lights_centre(self, offset: i64) -> bool {
        let centre = Slope::through(self.depth, offset);
        !centre.is_below(self.start) && !self.end.is_below(centre)
    }

    /// The light that passes a run of open cells, as it reaches the next row.
    #[inline]
    pub(super) fn through(self, first: i64, last: i64) -> Self {
        let start = Slope::through(2 * self.depth, 2 * first - 1);
        let end = Slope::through(2 * self.depth, 2 * last + 1);
        Self {
            depth: self.depth + 1,
            start: if self.start.is_below(start) { start } else { self.start },
            end: if end.is_below(self.end) { end } else { self.end },
        }
    }
}
