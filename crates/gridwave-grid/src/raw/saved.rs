//! The stored form of a grid, in plain values. It is what serde reads and writes, and a binding
//! can store it without that. A form that was released must open in every later version.

use std::fmt::Display;

use super::memory;
use crate::{Cell, Error, Grid, MAX_CELLS, Move, Moves, Portal, Shape};

/// The version of every stored form.
pub const VERSION: u32 = 1;

const DAMAGED: &str = "the save is damaged";

/// A grid. For a wide unit, it is the map under it. Cells are row-major indices.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Grid", deny_unknown_fields))]
pub struct SavedGrid {
    /// [`VERSION`].
    #[cfg_attr(feature = "serde", serde(deserialize_with = "read_version"))]
    pub version: u32,
    /// Two sides, or three.
    pub shape: Vec<usize>,
    /// `.` for an open cell and `#` for a wall, through all layers.
    pub rows: Vec<String>,
    /// The rows before a clearance, or none.
    pub uncleared: Vec<String>,
    /// The moves.
    pub moves: SavedMoves,
    /// The name of the wrapping.
    pub wrap: String,
    /// One for each cell, or none.
    pub costs: Vec<u32>,
    /// The cost that stands for 1.
    pub parts: u32,
    /// The side of the unit.
    pub size: usize,
    /// The cells on either side.
    pub thin_walls: Vec<[u32; 2]>,
    /// The removed steps that shut diagonals.
    pub ledges: Vec<[u32; 2]>,
    /// The removed steps that do not.
    pub steep_steps: Vec<[u32; 2]>,
    /// From, to and cost.
    pub portals: Vec<[u32; 3]>,
}

/// A grid's moves.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Moves", deny_unknown_fields))]
pub struct SavedMoves {
    /// As the moves print.
    pub name: String,
    /// Layers, rows and columns, if the name is `custom`.
    pub offsets: Vec<[i32; 3]>,
    /// One for each move.
    pub costs: Vec<u32>,
    /// The cost that stands for one cell's length.
    pub unit: u32,
}

impl SavedGrid {
    /// Fails only if the system has no room.
    pub fn of(grid: &Grid) -> Result<Self, Error> {
        let (shape, map) = (grid.shape, grid.cells_under());
        let index = |cell| shape.index(cell) as u32;
        let pair = |(a, b)| [index(a), index(b)];
        let picture = |grid: &Grid| rows_of(shape, ['#', '.'], &|cell| grid.is_open_inside(cell));
        let ledges = grid.removed_steps().filter(|&(from, to)| !grid.is_steep(from, to));
        let portal = |portal: &Portal| [index(portal.from()), index(portal.to()), portal.cost()];
        Ok(Self {
            version: VERSION,
            shape: sides_of(shape),
            rows: picture(map)?,
            uncleared: grid.uncleared().map_or(Ok(Vec::new()), picture)?,
            moves: SavedMoves::of(&grid.moves),
            wrap: grid.wrap.to_string(),
            costs: memory::collect(map.costs().unwrap_or(&[]).iter().copied())?,
            parts: grid.parts,
            size: grid.agent(),
            thin_walls: memory::collect(grid.thin_walls().map(pair))?,
            ledges: memory::collect(ledges.map(pair))?,
            steep_steps: memory::collect(grid.steep_steps().map(pair))?,
            portals: memory::collect(grid.portals().iter().map(portal))?,
        })
    }

    /// Checks every field. An error names the one that is wrong.
    pub fn restore(self) -> Result<Grid, Error> {
        require_version(self.version)?;
        let shape = shape_from(&self.shape)?;
        let cell = |field: &str, nth: usize, index: u32| {
            let outside = || format!("entry {nth} has the index {index}, outside the {shape} grid");
            shape.cell_at(index as usize).ok_or_else(|| damaged(field, outside()))
        };
        let pairs = |field: &str, pairs: &[[u32; 2]]| -> Result<Vec<(Cell, Cell)>, Error> {
            let pair = |(nth, &[a, b]): (usize, &[u32; 2])| {
                Ok((cell(field, nth, a)?, cell(field, nth, b)?))
            };
            pairs.iter().enumerate().map(pair).collect()
        };
        let portal = |(nth, &[from, to, cost]): (usize, &[u32; 3])| {
            Ok(Portal::new(cell("portals", nth, from)?, cell("portals", nth, to)?, cost))
        };
        let portals = self.portals.iter().enumerate().map(portal);
        let portals = portals.collect::<Result<Vec<_>, Error>>()?;

        let mut grid = grid_from("rows", shape, ['#', '.'], &self.rows)?;
        grid = grid.with_moves(self.moves.restore()?).map_err(at("moves"))?;
        grid = self.wrap.parse().and_then(|wrap| grid.with_wrap(wrap)).map_err(at("wrap"))?;
        grid = grid.with_parts(self.parts).map_err(at("parts"))?;
        if !self.costs.is_empty() {
            grid = grid.with_costs(self.costs).map_err(at("costs"))?;
        }
        let thin_walls = pairs("thin_walls", &self.thin_walls)?;
        grid = grid.with_thin_walls(thin_walls).map_err(at("thin_walls"))?;
        grid = grid.without_steps(pairs("ledges", &self.ledges)?).map_err(at("ledges"))?;
        let steep_steps = pairs("steep_steps", &self.steep_steps)?;
        grid = grid.with_steep_steps(steep_steps).map_err(at("steep_steps"))?;
        grid = grid.with_portals_anywhere(&portals)?;
        if !self.uncleared.is_empty() {
            let cells = grid_from("uncleared", shape, ['#', '.'], &self.uncleared)?;
            if let Some(cell) = grid.open_cells().find(|&cell| !cells.is_open(cell)) {
                return Err(damaged("uncleared", format!("cell {cell} is a wall, but is open")));
            }
            grid = grid.with_uncleared(cells)?;
        }
        grid.with_agent(self.size).map_err(at("size"))
    }
}

impl SavedMoves {
    /// The stored form of some moves.
    pub fn of(moves: &Moves) -> Self {
        let (name, list) = (moves.to_string(), moves.as_slice());
        let listed = list.iter().filter(|_| name == "custom");
        Self {
            offsets: listed.map(|step| [step.layers(), step.rows(), step.cols()]).collect(),
            costs: list.iter().map(|step| step.cost()).collect(),
            unit: moves.unit(),
            name,
        }
    }

    /// Checks every field.
    pub fn restore(self) -> Result<Moves, Error> {
        let step = |&[layers, rows, cols]: &[i32; 3]| Move::new_3d(layers, rows, cols);
        let mut moves = match self.name.as_str() {
            "custom" => Moves::custom(self.offsets.iter().map(step)),
            name if self.offsets.is_empty() => name.parse().map_err(at("moves"))?,
            _ => return Err(damaged("moves", "only custom moves have offsets")),
        };
        let (count, found) = (moves.as_slice().len(), self.costs.len());
        if self.unit != 1 {
            let octile = moves.octile().ok().filter(|moves| moves.unit() == self.unit);
            moves = octile.ok_or_else(|| damaged("moves", "the unit does not fit them"))?;
        }
        if count != found {
            return Err(damaged("moves", format!("{count} moves have {found} costs")));
        }
        let mut costs = self.costs.into_iter();
        Ok(moves.with_costs(|_| costs.next().unwrap_or(1)))
    }
}

/// The error for a field that is wrong.
pub fn damaged(field: &str, reason: impl Display) -> Error {
    Error::BadSave { reason: format!("{DAMAGED}, in `{field}`: {reason}") }
}

/// Blames a field for an error.
pub fn at(field: &str) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::OutOfMemory { .. } | Error::Cancelled => error,
        Error::BadSave { reason } if reason.starts_with(DAMAGED) => Error::BadSave {
            reason: reason.replacen(DAMAGED, &format!("{DAMAGED}, in `{field}`"), 1),
        },
        _ => damaged(field, error),
    }
}

/// Refuses a version that this one cannot read.
pub fn require_version(version: u32) -> Result<u32, Error> {
    if version == VERSION {
        return Ok(version);
    }
    let reason = format!("the save has version {version}, but this gridwave reads only {VERSION}");
    Err(Error::BadSave { reason })
}

/// Refuses a later version at once, before its other fields can be taken for damage.
#[cfg(feature = "serde")]
pub fn read_version<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<u32, D::Error> {
    require_version(serde::Deserialize::deserialize(reader)?).map_err(serde::de::Error::custom)
}

/// Two sides, or three.
pub fn sides_of(shape: Shape) -> Vec<usize> {
    [shape.layers(), shape.rows(), shape.cols()][usize::from(!shape.is_3d())..].into()
}

/// The shape of a grid with these sides.
pub fn shape_with(sides: &[usize]) -> Result<Shape, Error> {
    match *sides {
        [rows, cols] => Shape::new(rows, cols).within_limit(MAX_CELLS),
        [layers, rows, cols] => Shape::new_3d(layers, rows, cols).within_limit(MAX_CELLS),
        _ => Err(Error::unsupported("a grid has 2 or 3 dimensions")),
    }
}

/// [`shape_with`], for a stored shape.
pub fn shape_from(sides: &[usize]) -> Result<Shape, Error> {
    shape_with(sides).map_err(at("shape"))
}

/// As [`shape_from`], for a result, which has no cells until a search fills it.
pub fn result_shape(sides: &[usize]) -> Result<Shape, Error> {
    if sides == [0, 0] { Ok(Shape::new(0, 0)) } else { shape_from(sides) }
}

/// A line of text for each row. The second character is for the cells that are set.
pub(crate) fn rows_of(
    shape: Shape,
    characters: [char; 2],
    is_set: &dyn Fn(Cell) -> bool,
) -> Result<Vec<String>, Error> {
    memory::require_room(shape.lines(), shape.cols() + size_of::<String>())?;
    let character = |line, col| characters[usize::from(is_set(shape.cell_in_line(line, col)))];
    let row = |line| (0..shape.cols()).map(|col| character(line, col)).collect();
    Ok((0..shape.lines()).map(row).collect())
}

/// The grid whose open cells are those that [`rows_of`] found set.
pub(crate) fn grid_from(
    field: &str,
    shape: Shape,
    characters: [char; 2],
    rows: &[String],
) -> Result<Grid, Error> {
    if rows.len() != shape.lines() {
        let (lines, found) = (shape.lines(), rows.len());
        return Err(damaged(field, format!("a {shape} grid has {lines} rows, not {found}")));
    }
    for (number, row) in rows.iter().enumerate() {
        let (found, cols) = (row.len(), shape.cols());
        if let Some((col, odd)) = row.char_indices().find(|(_, odd)| !characters.contains(odd)) {
            return Err(damaged(field, format!("row {number} has {odd:?} in column {col}")));
        } else if found != cols {
            return Err(damaged(field, format!("row {number} has {found} cells, not {cols}")));
        }
    }
    Grid::from_fn(shape, |cell| rows[shape.line(cell)].as_bytes()[cell.col] == characters[1] as u8)
}
