use super::terms::Terms;
use super::visit::Swept;
use crate::simd::Backend;

/// What the sweep has lost to the buckets, in the time that they take for a hop.
pub(super) struct Account {
    balance: isize,
    pass: usize,
    cell: usize,
}

impl Account {
    /// A start in an awkward spot is not held against the sweep.
    const CREDIT: isize = 4_000;
    /// A visit's loads and stores, in passes.
    const VISIT: usize = 2;

    pub(super) fn new<D: Swept>(backend: Backend, terms: &Terms<'_, D>) -> Self {
        let is_full = terms.has_diagonals || D::IS_REAL;
        let pass = backend.pass_cost() * (size_of::<D>() / 4) * if is_full { 3 } else { 2 } / 2;
        Self { balance: Self::CREDIT, pass, cell: if terms.has_diagonals { 8 } else { 5 } }
    }

    /// Counting takes time, so a sweep that is far ahead goes on trust until it is less so.
    #[inline]
    pub(super) fn is_watching(&self) -> bool {
        self.balance < 8 * Self::CREDIT
    }

    /// Enters a visit. If the account was not watching, the cells gained do not count.
    #[inline]
    pub(super) fn is_lost(&mut self, passes: usize, cells: usize) -> bool {
        let cost = ((passes + Self::VISIT) * self.pass) as isize;
        self.balance +=
            if self.is_watching() { (cells * self.cell) as isize - cost } else { -cost / 8 };
        self.balance < 0
    }
}
