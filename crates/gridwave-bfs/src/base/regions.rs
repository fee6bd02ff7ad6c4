use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Error, Shape, Wrap};

/// A grid's connected regions, labelled from 1 in row-major order of their first cells.
///
/// The region with label `n` is at index `n - 1` of [`areas`](Self::areas),
/// [`boxes`](Self::boxes) and the other measures. A measure costs nothing until it is asked for.
///
/// ```
/// let regions = gridwave_bfs::regions(&"..#.\n###.".parse()?)?;
/// assert_eq!(regions.labels(), [1, 1, 0, 2, 0, 0, 0, 2]);
/// assert_eq!(regions.boxes()[1].max, (1, 3));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone)]
pub struct Regions {
    pub(crate) shape: Shape,
    pub(crate) wrap: Wrap,
    pub(crate) is_hex: bool,
    pub(crate) labels: Vec<u32>,
    pub(crate) count: usize,
    pub(crate) areas: Deferred<usize>,
    pub(crate) boxes: Deferred<Bounds>,
}

/// The smallest box that holds a region. Both corners belong to it.
///
/// ```
/// let rooms = gridwave_bfs::regions(&".#..\n##.#".parse()?)?;
/// let second = rooms.boxes()[1];
/// assert!(second.min == (0, 2) && second.max == (1, 3));
/// # Ok::<(), gridwave_bfs::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The top left corner, in the first layer.
    pub min: Cell,
    /// The bottom right corner, in the last layer.
    pub max: Cell,
}

impl Regions {
    /// The size of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of regions.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The label of `cell`; `None` for a wall or outside the grid.
    pub fn label(&self, cell: impl Into<Cell>) -> Option<u32> {
        Some(self.labels[self.shape.index_of(cell)?]).filter(|&label| label != 0)
    }

    /// Every cell's label in row-major order, with 0 for a wall.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The [`labels`](Self::labels), without a copy.
    pub fn into_labels(self) -> Vec<u32> {
        self.labels
    }

    /// Forgets the measures of the old labels.
    pub(crate) fn set_count(&mut self, count: usize) -> Result<(), Error> {
        self.count = count;
        self.areas.reset(count)?;
        self.boxes.reset(count)
    }
}

/// No regions, on a grid with no cells.
impl Default for Regions {
    fn default() -> Self {
        Self {
            shape: Shape::new(0, 0),
            wrap: Wrap::None,
            is_hex: false,
            labels: Vec::new(),
            count: 0,
            areas: Deferred::new(),
            boxes: Deferred::new(),
        }
    }
}

impl PartialEq for Regions {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.labels == other.labels
    }
}

impl Eq for Regions {}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions")
            .field("shape", &self.shape)
            .field("count", &self.count)
            .field("labels", &self.labels)
            .finish_non_exhaustive()
    }
}

/// A list that is filled when it is first read. Its room is reserved beforehand, when a lack of
/// memory can still be reported; pages that are never touched cost nothing.
pub(crate) struct Deferred<T> {
    room: Mutex<Vec<T>>,
    list: OnceLock<Vec<T>>,
}

impl<T> Deferred<T> {
    fn new() -> Self {
        Self { room: Mutex::default(), list: OnceLock::new() }
    }

    fn reset(&mut self, len: usize) -> Result<(), Error> {
        let room = self.room.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(list) = self.list.take() {
            *room = list;
        }
        room.clear();
        memory::reserve(room, len)
    }

    pub(crate) fn get(&self, fill: impl FnOnce(&mut Vec<T>)) -> &[T] {
        self.list.get_or_init(|| {
            let mut room = self.room.lock().unwrap_or_else(PoisonError::into_inner);
            fill(&mut room);
            std::mem::take(&mut room)
        })
    }
}

impl<T: Clone> Clone for Deferred<T> {
    fn clone(&self) -> Self {
        Self { room: Mutex::default(), list: self.list.clone() }
    }
}
