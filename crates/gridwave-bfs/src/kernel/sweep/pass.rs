use crate::base::{Distance, Gate};
use crate::layout::panes::{PANE, Pane};
use crate::simd::lanes::{Lanes, Square};

/// Lowers each line of a pane from the line before, and from the line after.
pub(super) struct Pass<'a, D> {
    pub(super) pane: &'a Pane,
    pub(super) axis: usize,
    pub(super) cap: D,
    /// What a straight step and a diagonal pay for the cell that they leave.
    pub(super) left: [&'a Square<D>; 2],
    pub(super) entered: [&'a Square<D>; 2],
    pub(super) gate: Gate<'a, D>,
    pub(super) gates: &'a Square<D>,
}

impl<D: Distance> Pass<'_, D> {
    /// Tells whether anything fell. The two directions go side by side, since each step has to
    /// wait for the one before it.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn run<
        L: Lanes<D>,
        const SLANTS: bool,
        const LEFT: bool,
        const ENTERED: bool,
        const GATED: bool,
    >(
        &self,
        lines: &mut Square<D>,
    ) -> bool {
        let mut changes = L::splat(D::default());
        let cap = L::splat(self.cap);
        let mut fronts = [L::load(&lines.0[0]), L::load(&lines.0[PANE - 1])];
        for step in 1..PANE {
            for (way, front) in fronts.iter_mut().enumerate() {
                let (from, to) =
                    if way == 0 { (step - 1, step) } else { (PANE - step, PANE - step - 1) };
                let old = L::load(&lines.0[to]);
                let mut new = old;
                for kind in 0..if SLANTS { 3 } else { 1 } {
                    let length = usize::from(kind > 0);
                    let mut offer =
                        if LEFT { front.plus(L::load(&self.left[length].0[from])) } else { *front };
                    offer = match kind {
                        0 => offer,
                        1 => offer.shifted_on(),
                        _ => offer.shifted_back(),
                    };
                    if ENTERED {
                        offer = offer.plus(L::load(&self.entered[length].0[to]));
                    }
                    new = new.least(offer.only(self.pane.entered[kind][self.axis][way][to], cap));
                }
                if GATED {
                    let gates = L::load(&self.gates.0[to]);
                    let has_floors = matches!(self.gate, Gate::NotBefore(_));
                    new =
                        old.least(if has_floors { new.most(gates) } else { new.kept_below(gates) });
                }
                changes = changes.with_changes(old, new);
                lines.0[to] = new.line();
                *front = new;
            }
        }
        !changes.is_zero()
    }
}
