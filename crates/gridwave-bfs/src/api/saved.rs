//! What serde stores of tile maps and results: a plain form with a version, which is checked as it
//! is loaded. A form that was released must open in every later version.

use gridwave_grid::raw::saved::{
    VERSION, at, damaged, read_version, result_shape, shape_from, sides_of,
};
use gridwave_grid::raw::{SavedGrid, SavedMoves, memory};
use gridwave_grid::{Cell, DistanceMap, Error, Shape, UNREACHED, stored_as};
use serde::{Deserialize, Serialize};

use crate::{Flow, Mover, Nearest, Path, Regions, SurfaceMap, TileMap};

stored_as!(TileMap, SavedTiles);
stored_as!(Path, SavedPath<u32>);
stored_as!(Path<f64>, SavedPath<f64>);
stored_as!(SurfaceMap, SavedSurfaceMap);
stored_as!(Flow, SavedFlow<DistanceMap>);
stored_as!(Flow<SurfaceMap>, SavedFlow<SurfaceMap>);
stored_as!(Nearest, SavedNearest<DistanceMap>);
stored_as!(Nearest<SurfaceMap>, SavedNearest<SurfaceMap>);
stored_as!(Regions, SavedRegions);

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileMap", deny_unknown_fields)]
struct SavedTiles {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    shape: Vec<usize>,
    /// Wider than an id, so that one out of range is reported with its cell.
    tiles: Vec<i32>,
    movers: Vec<SavedMover>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mover", deny_unknown_fields)]
struct SavedMover {
    costs: Vec<(u16, f64)>,
    moves: Option<SavedMoves>,
    wrap: String,
    size: usize,
    /// Only if it has been edited, and so does not follow from the tiles.
    grid: Option<SavedGrid>,
}

impl SavedTiles {
    fn of(map: &TileMap) -> Result<Self, Error> {
        let mut movers = Vec::new();
        for (mover, grid) in &map.movers {
            let is_edited = *grid != mover.grid(map)?;
            movers.push(SavedMover {
                costs: mover.costs().collect(),
                moves: mover.moves.as_ref().map(SavedMoves::of),
                wrap: mover.wrap.to_string(),
                size: mover.size,
                grid: is_edited.then(|| SavedGrid::of(grid)).transpose()?,
            });
        }
        let tiles = memory::collect(map.as_slice().iter().map(|&tile| tile.into()))?;
        Ok(Self { version: VERSION, shape: sides_of(map.shape()), tiles, movers })
    }

    fn restore(self) -> Result<TileMap, Error> {
        let shape = shape_from(&self.shape)?;
        let mut map = TileMap::from_slice(shape, &self.tiles).map_err(at("tiles"))?;
        for (number, mover) in self.movers.into_iter().enumerate() {
            mover.add_to(&mut map).map_err(at(&format!("movers[{number}]")))?;
        }
        Ok(map)
    }
}

impl SavedMover {
    fn add_to(self, map: &mut TileMap) -> Result<(), Error> {
        let mut mover = Mover::new(self.costs)?.with_wrap(self.wrap.parse()?).with_size(self.size);
        mover.moves = self.moves.map(SavedMoves::restore).transpose()?;
        let id = map.add_mover(mover)?;
        if let Some(grid) = self.grid.map(SavedGrid::restore).transpose()? {
            map.shape().require_same(grid.shape())?;
            *map.grid_mut(id) = grid;
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path", deny_unknown_fields)]
struct SavedPath<D> {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    /// Layer, row and column.
    cells: Vec<[usize; 3]>,
    distance: D,
}

impl<D: Copy + Into<f64>> SavedPath<D> {
    fn of(path: &Path<D>) -> Result<Self, Error> {
        let cells = memory::collect(path.iter().map(|cell| [cell.layer, cell.row, cell.col]))?;
        Ok(Self { version: VERSION, cells, distance: path.distance })
    }

    fn restore(self) -> Result<Path<D>, Error> {
        if self.cells.is_empty() {
            return Err(damaged("cells", "a path has at least one"));
        } else if !(0.0..f64::INFINITY).contains(&self.distance.into()) {
            return Err(damaged("distance", "a distance is a finite number from 0"));
        }
        let cells = self.cells.iter().map(|&[layer, row, col]| Cell { layer, row, col });
        Ok(Path { cells: memory::collect(cells)?, distance: self.distance })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "SurfaceMap", deny_unknown_fields)]
struct SavedSurfaceMap {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    shape: Vec<usize>,
    /// `None` where a cell is not reached, since JSON has no infinity.
    values: Vec<Option<f64>>,
}

impl SavedSurfaceMap {
    fn of(map: &SurfaceMap) -> Result<Self, Error> {
        let values = map.as_slice().iter().map(|&value| value.is_finite().then_some(value));
        let values = memory::collect(values)?;
        Ok(Self { version: VERSION, shape: sides_of(map.shape()), values })
    }

    fn restore(self) -> Result<SurfaceMap, Error> {
        if !self.values.iter().flatten().all(|value| (0.0..f64::INFINITY).contains(value)) {
            return Err(damaged("values", "a distance is a finite number from 0"));
        }
        let values = self.values.iter().map(|value| value.unwrap_or(f64::INFINITY));
        SurfaceMap::from_values(result_shape(&self.shape)?, memory::collect(values)?)
            .map_err(at("values"))
    }
}

/// The distances in a result: a grid's, or a surface's.
trait Distances: Clone {
    fn shape(&self) -> Shape;

    fn reaches(&self, index: usize) -> bool;

    /// A copy, with one of the list that has a number for each cell.
    fn copied_with(&self, list: &[u32]) -> Result<(Self, Vec<u32>), Error> {
        memory::require_room(list.len(), size_of::<f64>() + size_of::<u32>())?;
        Ok((self.clone(), list.into()))
    }
}

impl Distances for DistanceMap {
    fn shape(&self) -> Shape {
        self.shape()
    }

    fn reaches(&self, index: usize) -> bool {
        self.as_slice()[index] != UNREACHED
    }
}

impl Distances for SurfaceMap {
    fn shape(&self) -> Shape {
        self.shape()
    }

    fn reaches(&self, index: usize) -> bool {
        self.as_slice()[index].is_finite()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Flow", deny_unknown_fields)]
struct SavedFlow<M> {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    distances: M,
    /// Row-major indices: a cell's own where walks end, and `UNREACHED` where there is no walk.
    next: Vec<u32>,
}

impl<M: Distances> SavedFlow<M> {
    fn of(flow: &Flow<M>) -> Result<Self, Error> {
        let (distances, next) = flow.distances.copied_with(&flow.next)?;
        Ok(Self { version: VERSION, distances, next })
    }

    fn restore(self) -> Result<Flow<M>, Error> {
        let (Self { distances, next, .. }, shape) = (&self, self.distances.shape());
        shape.require_len(next.len()).map_err(at("next"))?;
        // Each walk is followed until it meets an earlier one, which is known to end.
        let mut first_walk = memory::filled(next.len(), usize::MAX)?;
        for start in (0..next.len()).filter(|&start| next[start] != UNREACHED) {
            let mut index = start;
            while first_walk.get(index) == Some(&usize::MAX) {
                first_walk[index] = start;
                index = next[index] as usize;
            }
            let ends = first_walk.get(index).is_some_and(|&walk| walk < start)
                || next.get(index).is_some_and(|&next| next as usize == index);
            if !ends || !distances.reaches(start) {
                let cell = shape.cell(start);
                return Err(damaged("next", format!("the walk from cell {cell} leads nowhere")));
            }
        }
        Ok(Flow { shape, distances: self.distances, next: self.next })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Nearest", deny_unknown_fields)]
struct SavedNearest<M> {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    distances: M,
    sources: Vec<u32>,
}

impl<M: Distances> SavedNearest<M> {
    fn of(nearest: &Nearest<M>) -> Result<Self, Error> {
        let (distances, sources) = nearest.distances.copied_with(&nearest.sources)?;
        Ok(Self { version: VERSION, distances, sources })
    }

    fn restore(self) -> Result<Nearest<M>, Error> {
        let shape = self.distances.shape();
        shape.require_len(self.sources.len()).map_err(at("sources"))?;
        Ok(Nearest { shape, distances: self.distances, sources: self.sources })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Regions", deny_unknown_fields)]
struct SavedRegions {
    #[serde(deserialize_with = "read_version")]
    version: u32,
    shape: Vec<usize>,
    labels: Vec<u32>,
    /// This and `hex` bear on the perimeters.
    wrap: String,
    hex: bool,
}

impl SavedRegions {
    fn of(regions: &Regions) -> Result<Self, Error> {
        let (shape, (wrap, hex)) = (sides_of(regions.shape()), regions.edges());
        let labels = memory::collect(regions.labels().iter().copied())?;
        Ok(Self { version: VERSION, shape, labels, wrap: wrap.to_string(), hex })
    }

    fn restore(self) -> Result<Regions, Error> {
        let (shape, wrap) = (result_shape(&self.shape)?, self.wrap.parse().map_err(at("wrap"))?);
        Regions::from_labels(shape, self.labels, wrap, self.hex).map_err(at("labels"))
    }
}
