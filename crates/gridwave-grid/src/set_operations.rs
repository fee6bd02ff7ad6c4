//! A [`CellSet`] as a collection: iterators, comparison and set operations.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::iter::FusedIterator;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Index, Sub, SubAssign,
};

use fixedbitset::FixedBitSet;

use crate::pack::{self, WORD};
use crate::{Cell, CellSet, MAX_CELLS, Shape};

impl CellSet {
    /// Takes every member out.
    pub fn clear(&mut self) {
        self.bits.clear();
    }

    /// Keeps the members that `is_kept` accepts.
    pub fn retain(&mut self, mut is_kept: impl FnMut(Cell) -> bool) {
        for cell in self.clone() {
            if !is_kept(cell) {
                self.remove(cell);
            }
        }
    }

    /// Whether every member is one of `other` too.
    pub fn is_subset(&self, other: &Self) -> bool {
        match self.shape == other.shape {
            true => self.bits.is_subset(&other.bits),
            false => self.iter().all(|cell| other.contains(cell)),
        }
    }

    /// Whether every member of `other` is one of this set too.
    pub fn is_superset(&self, other: &Self) -> bool {
        other.is_subset(self)
    }

    /// Whether the two have no member in common.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        match self.shape == other.shape {
            true => self.bits.is_disjoint(&other.bits),
            false => !self.iter().any(|cell| other.contains(cell)),
        }
    }

    /// The members that lie inside `shape`, as a set of that shape.
    pub(crate) fn reshaped(&self, shape: Shape) -> Self {
        let bits = FixedBitSet::with_capacity(shape.lines() * pack::stride(shape) * WORD);
        let mut set = Self { shape, bits };
        self.iter().filter(|&cell| shape.contains(cell)).for_each(|cell| _ = set.mark(cell));
        set
    }

    fn grow_to_hold(&mut self, other: Shape) {
        let shape = both(self.shape, other);
        if shape != self.shape {
            assert!(shape.cell_count() <= MAX_CELLS, "no grid is as large as {shape}");
            *self = self.reshaped(shape);
        }
    }
}

/// The least shape that holds two.
fn both(a: Shape, b: Shape) -> Shape {
    let (rows, cols) = (a.rows().max(b.rows()), a.cols().max(b.cols()));
    match a.is_3d() || b.is_3d() {
        true => Shape::new_3d(a.layers().max(b.layers()), rows, cols),
        false => Shape::new(rows, cols),
    }
}

macro_rules! operation {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $with:ident, grows: $grows:literal) => {
        impl $Assign<&Self> for CellSet {
            fn $assign(&mut self, other: &Self) {
                if $grows {
                    self.grow_to_hold(other.shape);
                }
                match self.shape == other.shape {
                    true => self.bits.$with(&other.bits),
                    false => self.bits.$with(&other.reshaped(self.shape).bits),
                }
            }
        }

        impl $Op for &CellSet {
            type Output = CellSet;

            fn $op(self, other: Self) -> CellSet {
                let mut set = self.clone();
                set.$assign(other);
                set
            }
        }
    };
}

operation!(BitOr bitor, BitOrAssign bitor_assign, union_with, grows: true);
operation!(BitXor bitxor, BitXorAssign bitxor_assign, symmetric_difference_with, grows: true);
operation!(BitAnd bitand, BitAndAssign bitand_assign, intersect_with, grows: false);
operation!(Sub sub, SubAssign sub_assign, difference_with, grows: false);

/// The shape grows to hold the cells. Panics if no grid could be so large.
impl<C: Into<Cell>> Extend<C> for CellSet {
    fn extend<I: IntoIterator<Item = C>>(&mut self, cells: I) {
        let (mut shape, mut outside) = (self.shape, Vec::new());
        for cell in cells.into_iter().map(Into::into) {
            if self.insert(cell).is_err() {
                let [layers, rows, cols] =
                    [cell.layer, cell.row, cell.col].map(|at: usize| at.saturating_add(1));
                let least =
                    if layers > 1 { (layers, rows, cols).into() } else { (rows, cols).into() };
                shape = both(shape, least);
                outside.push(cell);
            }
        }
        self.grow_to_hold(shape);
        outside.into_iter().for_each(|cell| _ = self.mark(cell));
    }
}

/// The set has the least shape that holds the cells. [`CellSet::from_cells`] gives it a grid's.
impl<C: Into<Cell>> FromIterator<C> for CellSet {
    fn from_iter<I: IntoIterator<Item = C>>(cells: I) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}

/// The members of a set, owned or borrowed, in row-major order.
#[derive(Clone, Debug)]
pub struct Members<S> {
    set: S,
    /// The words that have been read, and what is left of the last.
    read: usize,
    word: usize,
}

impl<S: Borrow<CellSet>> Iterator for Members<S> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let set = self.set.borrow();
        while self.word == 0 {
            self.word = *set.words().get(self.read)?;
            self.read += 1;
        }
        let (index, stride) = (self.read - 1, pack::stride(set.shape));
        let col = index % stride * WORD + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(set.shape.cell_in_line(index / stride, col))
    }
}

impl<S: Borrow<CellSet>> FusedIterator for Members<S> {}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Members<Self>;

    fn into_iter(self) -> Members<Self> {
        Members { set: self, read: 0, word: 0 }
    }
}

impl IntoIterator for &CellSet {
    type Item = Cell;
    type IntoIter = Members<Self>;

    fn into_iter(self) -> Members<Self> {
        Members { set: self, read: 0, word: 0 }
    }
}

/// Whether the cell is a member.
impl<C: Into<Cell>> Index<C> for CellSet {
    type Output = bool;

    fn index(&self, cell: C) -> &bool {
        if self.contains(cell) { &true } else { &false }
    }
}

/// Sets are equal if their members are, whatever their shapes.
impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        if self.shape == other.shape { self.bits == other.bits } else { self.iter().eq(other) }
    }
}

impl Eq for CellSet {}

impl Hash for CellSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.iter().for_each(|cell| cell.hash(state));
    }
}
