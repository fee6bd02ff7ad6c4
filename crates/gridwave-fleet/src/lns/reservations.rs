//! Who is on each vertex, and when.

use gridwave_bfs::Shape;
use gridwave_grid::raw::memory;

use crate::Error;
use crate::graph::{Vertex, VertexMap};

/// The end of a stay on a goal.
pub(super) const FOREVER: u32 = u32::MAX;

/// A unit is on a vertex from tick `from`, and gone at tick `until`.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub(super) from: u32,
    pub(super) until: u32,
    pub(super) unit: u32,
}

pub(super) struct Reservations {
    /// The number of each vertex's list, once it has one.
    numbers: VertexMap,
    lists: Vec<Vec<Stay>>,
}

impl Reservations {
    pub(super) fn new(shape: Shape) -> Result<Self, Error> {
        Ok(Self { numbers: VertexMap::new(shape)?, lists: Vec::new() })
    }

    /// The stays on a vertex, in order of time.
    #[inline]
    pub(super) fn on(&self, vertex: Vertex) -> &[Stay] {
        self.numbers.get(vertex).map_or(&[], |number| &self.lists[number])
    }

    /// The stays on a vertex that have not ended by `tick`.
    #[inline]
    pub(super) fn since(&self, vertex: Vertex, tick: u32) -> &[Stay] {
        let stays = self.on(vertex);
        &stays[stays.partition_point(|stay| stay.until <= tick)..]
    }

    #[inline]
    pub(super) fn unit_at(&self, vertex: Vertex, tick: u32) -> Option<u32> {
        self.since(vertex, tick).first().filter(|stay| stay.from <= tick).map(|stay| stay.unit)
    }

    /// Whether some unit takes the step that arrives on `to` at `tick`.
    #[inline]
    pub(super) fn has_step(&self, from: Vertex, to: Vertex, tick: u32) -> bool {
        self.unit_at(from, tick - 1).is_some_and(|unit| self.unit_at(to, tick) == Some(unit))
    }

    pub(super) fn insert(&mut self, unit: usize, path: &[Vertex]) -> Result<(), Error> {
        for (vertex, stay) in stays(unit, path) {
            let number = self.numbers.get(vertex).unwrap_or(self.lists.len());
            if number == self.lists.len() {
                memory::push(&mut self.lists, Vec::new())?;
                self.numbers.insert(vertex, number);
            }
            let list = &mut self.lists[number];
            memory::reserve(list, 1)?;
            list.insert(list.partition_point(|other| other.from < stay.from), stay);
        }
        Ok(())
    }

    /// Takes back a path that was inserted.
    pub(super) fn remove(&mut self, unit: usize, path: &[Vertex]) {
        for (vertex, stay) in stays(unit, path) {
            let list = &mut self.lists[self.numbers.get(vertex).expect("the path was inserted")];
            list.remove(list.partition_point(|other| other.from < stay.from));
        }
    }
}

fn stays(unit: usize, path: &[Vertex]) -> impl Iterator<Item = (Vertex, Stay)> {
    path.chunk_by(Vertex::eq).scan(0, move |tick, run| {
        let from = *tick as u32;
        *tick += run.len();
        let until = if *tick == path.len() { FOREVER } else { *tick as u32 };
        Some((run[0], Stay { from, until, unit: unit as u32 }))
    })
}
