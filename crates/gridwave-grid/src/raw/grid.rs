//! A grid's bits and costs, and the grids that searches derive from it.

use super::{Change, Family, memory};
use crate::{Cell, Error, Grid, Shape, Wrap, pack};

/// All that bears on which kernel can search a grid.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// The size.
    pub shape: Shape,
    /// The offsets of the moves.
    pub family: Family,
    /// The joined edges.
    pub wrap: Wrap,
    /// Whether some move has a cost other than 1.
    pub has_move_costs: bool,
    /// Whether some open cell has a cost other than 1.
    pub has_cell_costs: bool,
    /// Whether there is a thin wall or a removed step.
    pub has_step_masks: bool,
    /// Whether a removed step or a portal may leave a step with no like step back. The moves
    /// themselves are not counted, and opening or closing a cell does not change it.
    pub has_one_way_steps: bool,
    /// Whether there is a portal. `Grid::has_unit_steps` tells whether all cost 1.
    pub has_portals: bool,
}

#[doc(hidden)]
impl Grid {
    #[inline]
    pub fn features(&self) -> Features {
        // With no `..`, a new field does not compile until it has been considered here.
        let Self {
            shape,
            open: _,
            moves,
            wrap,
            costs: _,
            parts: _,
            masks,
            portals: _,
            agent: _,
            uncleared: _,
            cache: _,
            revision: _,
        } = self;
        let portals = self.sorted_portals();
        Features {
            shape: *shape,
            family: moves.family(),
            wrap: *wrap,
            has_move_costs: !moves.has_unit_costs(),
            has_cell_costs: self.entry_costs().is_some(),
            has_step_masks: masks.any(),
            has_one_way_steps: masks.one_way > 0 || portals.is_some_and(|all| !all.are_paired),
            has_portals: portals.is_some(),
        }
    }

    /// The open bits; each row starts on a new word.
    #[inline]
    pub fn words(&self) -> &[usize] {
        self.open.as_raw_slice()
    }

    /// Words per row.
    #[inline]
    pub fn stride(&self) -> usize {
        pack::stride(self.shape)
    }

    /// Every cell's cost as it was given, under walls too.
    #[inline]
    pub fn costs(&self) -> Option<&[u32]> {
        self.costs.as_ref().map(|costs| costs.values())
    }

    /// Every cell's cost, unless it is 1 on all open cells.
    #[inline]
    pub fn entry_costs(&self) -> Option<&[u32]> {
        self.costs.as_ref().filter(|costs| costs.matter()).map(|costs| costs.values())
    }

    /// No open cell costs less than the first or more than the second.
    #[inline]
    pub fn entry_cost_bounds(&self) -> (u32, u32) {
        self.costs.as_ref().map_or((1, 1), |costs| costs.bounds())
    }

    /// No step costs less than the first or more than the second.
    pub fn step_cost_bounds(&self) -> (u64, u64) {
        let (low, high) = self.entry_cost_bounds();
        let moves = || self.moves.as_slice().iter().map(|step| u64::from(step.cost()));
        let least = moves().min().unwrap_or(1) * u64::from(low);
        let most = moves().max().unwrap_or(1) * u64::from(high);
        self.sorted_portals().map_or((least, most), |portals| {
            (least.min(portals.least_cost.into()), most.max(portals.most_cost.into()))
        })
    }

    #[inline]
    pub fn has_unit_steps(&self) -> bool {
        self.entry_costs().is_none()
            && self.moves.has_unit_costs()
            && self.sorted_portals().is_none_or(|all| (all.least_cost, all.most_cost) == (1, 1))
    }

    /// Fails if a step between open cells has no step back, at whatever cost.
    pub fn require_two_way(&self) -> Result<(), Error> {
        if !self.moves.is_reversible() {
            return Err(Error::unsupported(
                "regions need moves that can be undone, and some of these go one way only",
            ));
        }
        if !self.features().has_one_way_steps {
            return Ok(());
        }
        // Only the way back of a removed step, a portal, or a diagonal past a ledge can be such a step.
        let ways_back = self.removed_steps().map(|(from, to)| [to, from]);
        let portals = self.portals().iter().map(|portal| [portal.from(), portal.to()]);
        let leads = |from: Cell, to: Cell| self.neighbours(from).any(|next| next == to);
        let moves = self.moves.as_slice();
        let ledges =
            self.masks.ledges.pairs(self).take_while(|_| self.moves.corner_rule().is_some());
        let beside = ledges.flat_map(|(top, _)| {
            moves.iter().filter_map(move |&step| self.landing(top, step)).chain([top])
        });
        let past = beside.flat_map(|to| {
            moves.iter().filter_map(move |&step| Some([self.landing(to, step)?, to]))
        });
        match ways_back
            .chain(portals)
            .chain(past)
            .find(|&[from, to]| leads(from, to) && !leads(to, from))
        {
            Some(cells) => Err(Error::OneWay { cells, shape: self.shape }),
            None => Ok(()),
        }
    }

    /// Two grids with the same revision are equal, which lets a search keep what it derived.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub fn require_open(&self, cell: Cell) -> Result<(), Error> {
        self.shape.require(cell)?;
        if self.is_open_inside(cell) {
            Ok(())
        } else {
            Err(Error::OnWall { cell, shape: self.shape, advice: None })
        }
    }

    /// `clone`, which fails if the system has no room.
    pub fn try_clone(&self) -> Result<Self, Error> {
        self.require_room_for_copy().map(|()| self.clone())
    }

    pub fn require_room_for_copy(&self) -> Result<(), Error> {
        let copies =
            1 + usize::from(self.agent.is_some()) + usize::from(self.uncleared().is_some());
        memory::require_room(copies * self.words().len(), size_of::<usize>())
    }

    /// Adds the walls of another grid of the same size.
    pub fn with_walls_of(self, other: &Self) -> Result<Self, Error> {
        self.shape.require_same(other.shape)?;
        let mut both = other.cells_alone()?;
        both.open
            .as_raw_mut_slice()
            .iter_mut()
            .zip(self.words())
            .for_each(|(word, own)| *word &= own);
        Ok(self.with_open_cells_of(both))
    }

    /// The same rules, with every cell open.
    pub fn without_walls(&self) -> Result<Self, Error> {
        Ok(self.try_clone()?.with_open_cells_of(Self::open(self.shape)?))
    }

    /// The same steps between the same places, with every cell at a cost of 1.
    pub fn without_cell_costs(&self) -> Result<Self, Error> {
        let mut grid = self.places_alone()?.with_parts(1)?;
        grid.costs = None;
        grid.announce(Change::Rules);
        Ok(grid)
    }

    /// The same moves between the same places, and no portals.
    pub fn without_portals(&self) -> Result<Self, Error> {
        let mut grid = Self { portals: None, ..self.places_alone()? };
        grid.announce(Change::Rules);
        Ok(grid)
    }

    /// The same steps between the same places, each at a cost of 1.
    ///
    /// Panics if the system has no room for the portals.
    pub fn without_costs(mut self) -> Self {
        self.moves = self.moves.with_costs(|_| 1);
        (self.costs, self.parts, self.agent) = (None, 1, None);
        self.reprice_portals(|_| Ok(1)).expect("there is room for the portals");
        self.announce(Change::Rules);
        self
    }
}
