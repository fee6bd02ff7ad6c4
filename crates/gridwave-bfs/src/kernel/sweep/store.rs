//! What the sweep keeps of the tiles that it has come to.
//!
//! Each keeps its four edges, for its neighbours to read. In wide lanes, its distances go straight
//! to the output. Bytes are so small that they stay in a *page* for each tile, and the output is
//! written once, or not at all. When a page gets a higher base, a copy of it *retires*.

use std::hint::select_unpredictable;

use bytemuck::{Zeroable, cast_slice_mut};
use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error};

use super::Width;
use crate::base::{Distance, Zeroed};
use crate::layout::tiles::{TILE, Tiling, fold};
use crate::simd::{Bytes, Lane, Vector};

/// A folded tile of bytes.
pub(super) type Page = [Bytes; 8];

pub(super) static BLANK: Page = [Bytes([[u8::FULL; 16]; 2]); 8];

/// A tile's entry in the table of all tiles. It is all zero until the search comes to the tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Head {
    /// 1 more than the bucket in which the tile waits, or 0.
    pub(super) due: u64,
    pub(super) base: u32,
    /// 1 more than the place of its latest retired page, or 0.
    retired: u32,
    /// The axis along which the search first came in.
    pub(super) axis: u8,
    pub(super) is_touched: bool,
    pub(super) is_visited: bool,
    /// Whether it may hold any distance yet. Until then, its page may hold anything.
    pub(super) is_begun: bool,
    /// Whether it may have offers for its neighbours even if its next visit changes nothing.
    pub(super) has_news: bool,
    /// Whether a lane was nearly full at its last visit.
    pub(super) is_nearly_full: bool,
}

#[allow(unsafe_code)]
// SAFETY: its fields are numbers and `bool`s.
unsafe impl Zeroable for Head {}

pub(super) struct Retired {
    pub(super) page: Page,
    pub(super) tile: u32,
    pub(super) base: u32,
    /// As [`Head::retired`], for the page before.
    older: u32,
}

#[derive(Default)]
pub(super) struct Store {
    lane: Width,
    /// The number of tiles. The lists may be longer.
    pub(super) len: usize,
    pub(super) heads: Zeroed<Head>,
    pub(super) touched: Vec<u32>,
    /// For each tile, the first pair of lines along each axis. Each lane is XORed with a full one,
    /// so that zeros are blank in any lane.
    pub(super) edges: Zeroed<Bytes>,
    pub(super) pages: Zeroed<Page>,
    pub(super) retired: Vec<Retired>,
}

impl Store {
    /// Forgets the last search.
    #[inline]
    pub(super) fn start(&mut self, tiling: Tiling, lane: Width) -> Result<(), Error> {
        let each = 2 * self.lane.bytes();
        for tile in self.touched.drain(..).map(|tile| tile as usize) {
            self.heads[tile] = Head::default();
            for pair in self.edges[tile * each..][..each].as_chunks_mut::<2>().0 {
                *pair = [Bytes::default(); 2];
            }
        }
        self.retired.clear();
        (self.lane, self.len) = (lane, tiling.len());
        self.heads.make_room(tiling.len())?;
        self.edges.make_room(tiling.len() * 2 * lane.bytes())?;
        self.pages.make_room(if lane == Width::U8 { tiling.len() } else { 0 })?;
        memory::reserve(&mut self.touched, tiling.len())
    }

    #[inline(always)]
    pub(super) fn is_paged(&self) -> bool {
        self.lane == Width::U8
    }

    /// Notes that the search has come to a tile, along `axis`.
    #[inline(always)]
    pub(super) fn touch(&mut self, tile: usize, axis: usize) {
        let head = &mut self.heads[tile];
        if !head.is_touched {
            (head.is_touched, head.axis) = (true, axis as u8);
            self.touched.push(tile as u32);
        }
    }

    #[inline(always)]
    pub(super) fn page(&self, tile: usize) -> &Page {
        select_unpredictable(self.heads[tile].is_begun, &self.pages[tile], &BLANK)
    }

    /// Gives a tile a base from which what is due now can be counted. It may be `floor` at most.
    #[inline(always)]
    pub(super) fn raise_base(
        &mut self,
        tile: usize,
        floor: u32,
        is_paged: bool,
    ) -> Result<(), Error> {
        let head = &mut self.heads[tile];
        let rise = floor - head.base;
        // A page keeps its base while that leaves it half of its range.
        let is_kept = head.is_begun & is_paged;
        if is_kept & (rise > u32::from(u8::FULL / 2)) {
            return self.retire(tile, floor);
        }
        head.has_news |= head.is_nearly_full & !is_paged & (rise > 0);
        head.base = select_unpredictable(is_kept, head.base, floor);
        Ok(())
    }

    #[inline(never)]
    fn retire(&mut self, tile: usize, base: u32) -> Result<(), Error> {
        let head = &mut self.heads[tile];
        let page = &mut self.pages[tile];
        let old = Retired { page: *page, tile: tile as u32, base: head.base, older: head.retired };
        memory::push(&mut self.retired, old)?;
        head.retired = self.retired.len() as u32;
        head.has_news |= head.is_nearly_full;
        let rise = u8::narrow(base, std::mem::replace(&mut head.base, base));
        for lane in cast_slice_mut::<Bytes, u8>(page) {
            *lane = lane.saturating_sub(rise) | u8::from(*lane == u8::FULL).wrapping_neg();
        }
        for lane in cast_slice_mut::<Bytes, u8>(&mut self.edges[2 * tile..][..2]) {
            *lane = lane.saturating_add(rise) & u8::from(*lane != 0).wrapping_neg();
        }
        Ok(())
    }

    /// Makes every lane of the pages full whose distance is more than `max`.
    pub(super) fn clip(&mut self, max: u32) {
        let clip = |page: &mut Page, base: u32| {
            let cap = u8::narrow(max + 1, base);
            for lane in cast_slice_mut::<Bytes, u8>(page) {
                *lane |= u8::from(*lane >= cap).wrapping_neg();
            }
        };
        for tile in self.touched.iter().map(|&tile| tile as usize) {
            clip(&mut self.pages[tile], self.heads[tile].base);
        }
        self.retired.iter_mut().for_each(|old| clip(&mut old.page, old.base));
    }

    /// Lowers a cell's distance, and tells whether its lane could hold that. Its tile is touched.
    #[inline]
    pub(super) fn lower<D: Distance>(
        &mut self,
        tiling: Tiling,
        values: &mut [D],
        cell: Cell,
        value: D,
    ) -> bool {
        let is_paged = self.is_paged();
        let tile = tiling.tile_of(cell);
        let head = &mut self.heads[tile];
        if is_paged {
            let (pair, half) = fold(cell.row);
            let lane = u8::narrow(value.rank() as u32, head.base);
            if lane == u8::FULL {
                return false;
            }
            if !head.is_begun {
                self.pages[tile] = BLANK;
            }
            self.pages[tile][pair].0[half][cell.col % TILE] = lane;
        } else {
            values[cell.row * tiling.shape.cols() + cell.col] = value;
        }
        (head.is_begun, head.has_news) = (true, true);
        true
    }

    /// A cell's distance so far.
    #[inline(always)]
    pub(super) fn get<D: Distance>(&self, tiling: Tiling, values: &[D], cell: Cell) -> D {
        match D::IS_REAL || !self.is_paged() {
            true => values[cell.row * tiling.shape.cols() + cell.col],
            false => self.pages(tiling).get(cell).into(),
        }
    }

    #[inline(always)]
    pub(super) fn pages(&self, tiling: Tiling) -> Pages<'_> {
        Pages { tiling, heads: &self.heads, pages: &self.pages, retired: &self.retired }
    }
}

/// The distances in the pages. Some may be more than the search's maximum.
#[derive(Clone, Copy)]
pub(crate) struct Pages<'a> {
    tiling: Tiling,
    heads: &'a [Head],
    pages: &'a [Page],
    retired: &'a [Retired],
}

impl Pages<'_> {
    /// The lowest byte of each of a tile's distances, folded, unless none is reached.
    #[inline(always)]
    pub(crate) fn low_bytes<V: Vector>(self, corner: Cell) -> Option<[V; 8]> {
        let tile = self.tiling.tile_of(corner);
        let head = Some(&self.heads[tile]).filter(|head| head.is_begun)?;
        let (mut page, mut base, mut older) = (&self.pages[tile], head.base, head.retired);
        let full = V::splat(u64::MAX);
        let (mut bytes, mut may_fall) = ([full; 8], [full; 8]);
        loop {
            for pair in 0..8 {
                let lanes = V::load(&page[pair]);
                let low = lanes.wrapping_add_8(V::splat((base as u8).repeated()));
                let is_lower = may_fall[pair].and_not(lanes.eq_8(full));
                bytes[pair] = bytes[pair].and_not(is_lower).or(low.and(is_lower));
                may_fall[pair] = may_fall[pair].and(lanes.eq_8(V::zeroed()));
            }
            let Some(old) = older.checked_sub(1).map(|place| &self.retired[place as usize]) else {
                return Some(bytes);
            };
            (page, base, older) = (&old.page, old.base, old.older);
        }
    }

    #[inline(always)]
    pub(crate) fn get(self, cell: Cell) -> u32 {
        let (pair, half) = fold(cell.row);
        let lane = |page: &Page| page[pair].0[half][cell.col % TILE];
        let tile = self.tiling.tile_of(cell);
        let head = &self.heads[tile];
        let mut own = lane(&self.pages[tile]) | u8::from(!head.is_begun).wrapping_neg();
        let mut base = head.base;
        // Only a lane of 0 can stand for less.
        let mut older = if own == 0 { head.retired } else { 0 };
        while let Some(old) = older.checked_sub(1).map(|place| &self.retired[place as usize]) {
            if lane(&old.page) != u8::FULL {
                (own, base) = (lane(&old.page), old.base);
            }
            older = if lane(&old.page) == 0 { old.older } else { 0 };
        }
        own.widen(base, u8::FULL)
    }
}
