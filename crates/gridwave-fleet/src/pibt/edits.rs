//! Changes between two ticks.

use gridwave_bfs::Scratch;

use super::{Pibt, Unit};
use crate::Error;
use crate::graph::Vertex;
use crate::world::World;

impl Pibt {
    /// Adds a unit on a free vertex, with the lowest priority.
    pub(crate) fn add(
        &mut self,
        at: Vertex,
        goal: Vertex,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let unit = self.len();
        self.reserve(1)?;
        self.push_goal(unit, at, goal, scratch)?;
        self.units.push(Unit::new(at));
        self.standing.insert(at, unit);
        self.order.extend((at != goal).then_some(unit));
        Ok(())
    }

    /// A unit that is under way keeps its priority.
    pub(crate) fn set_goal(
        &mut self,
        unit: usize,
        goal: Vertex,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let was_away = self.is_away(unit);
        self.reserve(0)?;
        self.push_goal(unit, self.at(unit), goal, scratch)?;
        self.world.swap_remove(unit);
        self.units[unit] = Unit::new(self.at(unit));
        if !self.is_away(unit) {
            self.order.retain(|&other| other != unit);
        } else if !was_away {
            self.order.push(unit);
        }
        Ok(())
    }

    /// Adds a goal after those of all units, if `unit` can reach it.
    fn push_goal(
        &mut self,
        unit: usize,
        at: Vertex,
        goal: Vertex,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        self.world.push(goal, scratch)?;
        if self.world.distance(self.len(), at).is_err() {
            self.world.remove(self.len());
            return Err(Error::OutOfReach { unit, cell: at.cell(), goal: goal.cell() });
        }
        Ok(())
    }

    /// Removes a unit, and moves the later ones down.
    pub(crate) fn remove(&mut self, unit: usize) {
        self.world.remove(unit);
        self.standing.remove(self.units.remove(unit).at);
        for (later, &Unit { at, .. }) in self.units.iter().enumerate().skip(unit) {
            self.standing.insert(at, later);
        }
        self.order.retain(|&other| other != unit);
        self.order.iter_mut().for_each(|other| *other -= usize::from(*other > unit));
    }

    /// Takes the same goals on a grid with other walls.
    pub(crate) fn set_world(&mut self, world: World) {
        self.world = world;
        for (number, unit) in self.units.iter_mut().enumerate() {
            unit.is_cut_off = self.world.distance(number, unit.at).is_err();
        }
    }
}
