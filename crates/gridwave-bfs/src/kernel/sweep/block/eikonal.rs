//! Settles a block at any angle, by the raster scans of Weber and others (2008).
//!
//! A line is lowered from the one behind it alone, across the [triangles](Triangle) between them.
//! The rows are scanned down and up, and then the columns.

use bytemuck::must_cast;
use gridwave_grid::{Cell, Error};

use super::{Block, FAR, HALO, Lanes, Line, Place, SIDE};
use crate::base::{Distance, Source, moved};
use crate::kernel::graph::Graph;
use crate::kernel::triangle::{Triangle, is_alike, shares, sides};
use crate::simd::{Lane, Vector};

/// So many cells round a source get their exact distance. Most of the error would arise there.
const EXACT: i64 = 6;

/// The lines of a block that matter here: the tile's, and one more on each side.
const INNER: u32 = (1 << (SIDE - 1)) - 2;

/// Gives a bit for each line that fell.
#[cfg_attr(optimised, inline(always))]
pub(super) fn settle<V: Vector>(graph: &Graph<'_, f64>, place: &Place, block: &mut Block) -> u32 {
    let mut costs = [place.load(graph.costs.unwrap_or_default()), [Line([FAR; _]); SIDE]];
    for cost in costs[0].iter_mut().flat_map(|line| line.lanes()) {
        *cost = FAR.least(*cost);
    }
    let [by_rows, by_cols] = &mut costs;
    transpose::<V>(by_rows, by_cols);
    let (height, has_widths) = ([sides(graph, 0)[0]; SIDE], graph.has_row_lengths());
    let mut widths = [sides(graph, 0)[1]; SIDE];
    for line in place.rows.clone().filter(|_| has_widths) {
        widths[line] = sides(graph, place.corner.row + line - HALO)[1];
    }

    let mut triangles = [Triangles::new(&height, &widths), Triangles::new(&widths, &height)];
    let (shares, mut turned) = (shares(graph), costs[1]);
    // For each axis and each way along it, a bit for each line that has not yet been followed.
    let (mut due, mut fallen, mut axis) = ([[INNER; 2]; 2], 0, 0);
    // Starting along the way that the front comes in saves a pass.
    let (at, [first, middle, last]) =
        (|line: usize, lane: usize| block[line].aside(0)[lane], [HALO, SIDE / 2, SIDE - 1 - HALO]);
    if at(middle, first).least(at(middle, last)) < at(first, middle).least(at(last, middle)) {
        transpose::<V>(block, &mut turned);
        axis = 1;
    }
    loop {
        let (lines, other) =
            if axis == 0 { (&mut *block, &mut turned) } else { (&mut turned, &mut *block) };
        let (mut fallen_lines, mut changes) = (0, [V::zeroed(); SIDE / 4]);
        let triangles = &mut triangles[axis];
        // The two scans take turns, so that neither waits for its last square root.
        for step in 0..2 * (SIDE - 3) {
            let (line, way) = (step / 2 + 1, step % 2);
            let (from, to) =
                if way == 0 { (line, line + 1) } else { (SIDE - 1 - line, SIDE - 2 - line) };
            if due[axis][way] >> from & 1 == 0 {
                continue;
            }
            due[axis][way] ^= 1 << from;
            if has_widths && axis == 0 {
                *triangles = Triangles::new(&height, &[widths[to]; SIDE]);
            }
            let costs = [&costs[axis][to], &costs[axis][from]];
            if lines[to]
                .lowered::<V>(&triangles.bounds(&lines[from], costs[0], shares[0]))
                .is_none()
            {
                continue;
            }
            let offers: [V; SIDE / 4] = must_cast(triangles.offers(&lines[from], costs, shares));
            let (mut lanes, mut any) = (lines[to].vectors::<V>(), V::zeroed());
            for i in 0..SIDE / 4 {
                let least = lanes[i].min_64(offers[i]);
                (any, changes[i]) =
                    (any.or(least.xor(lanes[i])), changes[i].or(least.xor(lanes[i])));
                lanes[i] = least;
            }
            *lines[to].lanes() = must_cast(lanes);
            if !any.is_zero() {
                fallen_lines |= 1 << to;
                due[axis] = due[axis].map(|lines| lines | 1 << to);
            }
        }
        let changes: [u64; SIDE] = must_cast(changes);
        let fallen_lanes = (0..SIDE).fold(0, |lanes, i| lanes | u32::from(changes[i] != 0) << i);
        fallen |= if axis == 0 { fallen_lines } else { fallen_lanes };
        due[1 - axis] = due[1 - axis].map(|lines| lines | fallen_lanes);
        let is_due = |axis: usize| {
            due[axis][0] & INNER >> 1 & INNER | due[axis][1] & INNER << 1 & INNER != 0
        };
        if is_due(axis) && !is_due(1 - axis) {
            continue;
        } else if !is_due(1 - axis) && axis == 0 {
            return fallen;
        }
        transpose::<V>(lines, other);
        axis ^= 1;
    }
}

#[inline(always)]
fn transpose<V: Vector>(from: &Block, to: &mut Block) {
    for down in 0..SIDE / 4 {
        for across in 0..SIDE / 4 {
            let row = |nth: usize| from[4 * down + nth].vectors::<V>()[across];
            let (upper, lower) = (f64::zip(row(0), row(1)), f64::zip(row(2), row(3)));
            let mut put = |nth: usize, column: V| {
                to[4 * across + nth].lanes().as_chunks_mut::<4>().0[down] = must_cast(column);
            };
            put(0, upper[0].join::<0, 0>(lower[0]));
            put(1, upper[1].join::<0, 0>(lower[1]));
            put(2, upper[0].join::<1, 1>(lower[0]));
            put(3, upper[1].join::<1, 1>(lower[1]));
        }
    }
}

/// A [`Triangle`] for each lane.
struct Triangles([Lanes; 4]);

impl Triangles {
    #[inline(always)]
    fn new(along: &Lanes, across: &Lanes) -> Self {
        let mut all = [[0.0; SIDE]; 4];
        for i in 0..SIDE {
            let Triangle { along, diagonal, per_across, sine } = Triangle::new(along[i], across[i]);
            [all[0][i], all[1][i], all[2][i], all[3][i]] = [along, diagonal, per_across, sine];
        }
        Self(all)
    }

    /// No offer is less. This spares the square roots of a scan that goes against the front.
    #[inline(always)]
    fn bounds(&self, from: &Line, costs: &Line, share: f64) -> Lanes {
        let mut bounds = [0.0; SIDE];
        for (i, bound) in bounds.iter_mut().enumerate() {
            let first = from.aside(-1)[i].least(from.aside(0)[i]).least(from.aside(1)[i]);
            *bound = first + self.0[0][i] * (share * costs.aside(0)[i]);
        }
        bounds
    }

    /// A wall's cost is infinite, and so is every offer that touches one.
    #[inline(always)]
    fn offers(&self, from: &Line, [own, behind]: [&Line; 2], shares: [f64; 2]) -> Lanes {
        let mut offers = [FAR; SIDE];
        for (i, offer) in offers.iter_mut().enumerate() {
            let triangle = Triangle {
                along: self.0[0][i],
                diagonal: self.0[1][i],
                per_across: self.0[2][i],
                sine: self.0[3][i],
            };
            let (left, straight, right) = (from.aside(-1)[i], from.aside(0)[i], from.aside(1)[i]);
            let own = shares[0] * own.aside(0)[i];
            let by_left = own + shares[1] * behind.aside(-1)[i];
            let by_straight = own + shares[1] * behind.aside(0)[i];
            let by_right = own + shares[1] * behind.aside(1)[i];
            // A diagonal passes the cell straight behind. The other axis has the other way round.
            let diagonal = FAR
                .least(left + triangle.diagonal * by_left)
                .least(right + triangle.diagonal * by_right);
            let (aside, by_aside) = if left < right { (left, by_left) } else { (right, by_right) };
            let cost = if by_aside > by_straight { by_aside } else { by_straight };
            *offer = FAR
                .least(straight + triangle.along * by_straight)
                .least(diagonal + 0.0 * by_straight)
                .least(triangle.cross(straight, aside, cost).0);
        }
        offers
    }
}

/// Offers the cells round a source the cost of a straight line, as far as the ground is open and
/// even. `offer` also gives a cell's distance after the offer.
pub(in crate::kernel::sweep) fn start_exactly<D: Distance>(
    graph: &Graph<'_, D>,
    source: Source<D>,
    mut offer: impl FnMut(Cell, D) -> Result<D, Error>,
) -> Result<(), Error> {
    let (shape, shares) = (graph.grid.shape(), shares(graph));
    let cost = |cell| {
        shape.index_of(cell).zip(graph.costs).map_or(f64::NAN, |(index, costs)| costs[index].into())
    };
    let (own, [height, own_width]) = (cost(source.cell), sides(graph, source.cell.row));
    for [down, right] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
        let mut cols = EXACT + 1;
        'quarter: for row in 0..=EXACT {
            for col in 0..cols {
                let cell = moved(source.cell, [0, down * row, right * col]);
                if !is_alike(cost(cell), own) {
                    cols = col;
                    break;
                }
                let width = (own_width + sides(graph, cell.row)[1]) / 2.0;
                let length = ((row as f64 * height).powi(2) + (col as f64 * width).powi(2)).sqrt();
                let distance =
                    source.start.into() + length * (shares[0] * cost(cell) + shares[1] * own);
                // A source beside this one is nearer to the rest of the quarter.
                if offer(cell, D::from_real(distance))? <= source.start && row + col == 1 {
                    break 'quarter;
                }
            }
        }
    }
    Ok(())
}
