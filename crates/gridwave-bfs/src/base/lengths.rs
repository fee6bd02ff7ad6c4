use gridwave_grid::Moves;
use gridwave_grid::raw::Family;

/// The costs of eight moves that are like lengths: a diagonal step is dearer than a straight one,
/// and cheaper than two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lengths {
    pub(crate) straight: u32,
    pub(crate) diagonal: u32,
}

impl Lengths {
    #[inline]
    pub(crate) fn of(moves: &Moves) -> Option<Self> {
        if !matches!(moves.family(), Family::Eight(_)) || moves.has_unit_costs() {
            return None;
        }
        let (straights, diagonals) = moves.as_slice().split_at(4);
        let [straight, diagonal] = [straights, diagonals].map(|moves| {
            Some(moves[0].cost()).filter(|&cost| moves.iter().all(|step| step.cost() == cost))
        });
        let (straight, diagonal) = straight.zip(diagonal)?;
        (straight < diagonal && diagonal - straight < straight)
            .then_some(Self { straight, diagonal })
    }

    /// The distance across so many rows and columns of an empty floor.
    #[inline(always)]
    pub(crate) fn across(self, offset: [i32; 2]) -> u64 {
        let [rows, cols] = offset.map(|change| u64::from(change.unsigned_abs()));
        let extra = self.diagonal - self.straight;
        rows.max(cols) * u64::from(self.straight) + rows.min(cols) * u64::from(extra)
    }
}
