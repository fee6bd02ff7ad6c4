use super::terms::Terms;
use super::visit::{Outcome, Swept};
use crate::layout::panes::Pane;
use crate::simd::Backend;

/// A queue that the sweep may hand over to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rival {
    Dial,
    Buckets,
}

/// What the sweep has gained on its rival, in about the time that a queue takes for a hop.
pub(super) struct Account {
    balance: isize,
    pass: usize,
    hops: usize,
}

impl Account {
    /// A start in an awkward spot is not held against the sweep.
    const CREDIT: isize = 10_000;
    /// A visit's loads and stores, in passes.
    const VISIT: usize = 2;

    pub(super) fn new<D: Swept>(backend: Backend, terms: &Terms<'_, D>) -> Self {
        let is_full = terms.has_diagonals || D::IS_REAL;
        let pass = backend.pass_cost() * (size_of::<D>() / 4) * if is_full { 3 } else { 2 } / 2;
        Self { balance: Self::CREDIT, pass, hops: if terms.has_diagonals { 8 } else { 4 } }
    }

    /// Counting takes time, so a sweep that is far ahead goes on trust until it is less so.
    #[inline]
    pub(super) fn is_watching(&self) -> bool {
        self.balance < 8 * Self::CREDIT
    }

    /// Enters a visit. If the account was not watching, the cells gained do not count.
    #[inline]
    pub(super) fn is_lost(&mut self, rival: Rival, pane: &Pane, outcome: &Outcome) -> bool {
        let cell = match rival {
            Rival::Dial => 6,
            // They run along corridors, and queue only the cells where ways fork.
            Rival::Buckets => 14 + 3 * self.hops * usize::from(pane.forks) / 256,
        };
        let cost = ((outcome.passes + Self::VISIT) * self.pass) as isize;
        self.balance +=
            if self.is_watching() { (outcome.gained * cell) as isize - cost } else { -cost / 8 };
        self.balance < 0
    }
}
