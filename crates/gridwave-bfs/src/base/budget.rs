/// What a kernel has gained on its fallback, a queue. A kernel that works on many cells at once
/// gains little in corridors, and gives up when its budget is spent.
///
/// It counts operations and not time, so a search takes the same course on every run. The unit is
/// the time in which the queue takes one cell.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// `None` if there is no fallback.
    balance: Option<isize>,
}

impl Budget {
    pub(crate) const UNLIMITED: Self = Self { balance: None };
    /// A search starts with some credit, since its first cells always come slowly.
    pub(crate) const LIMITED: Self = Self { balance: Some(2048) };
    /// Savings are capped, so that a good start does not pay for a long, slow end. One large
    /// gain is kept whole, since a kernel that counts its cells seldom must live on it.
    const MOST: isize = 1 << 15;

    /// Enters some work, and the cells that it reached.
    #[inline]
    pub(crate) fn record(&mut self, work: usize, cells: usize) {
        if let Some(balance) = &mut self.balance {
            let (work, cells) = (work.cast_signed(), cells.cast_signed());
            *balance = (*balance + cells).min(Self::MOST.max(cells).max(*balance)) - work;
        }
    }

    /// Spends all that is left.
    pub(crate) fn exhaust(&mut self) {
        self.balance = self.balance.and(Some(-1));
    }

    #[inline]
    pub(crate) fn is_spent(self) -> bool {
        self.balance.is_some_and(|balance| balance < 0)
    }
}
