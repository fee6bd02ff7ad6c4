//! The `.scen` and `.3dscen` files of the Moving AI benchmarks.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, CellSet, Grid, Shape};

use super::Map;
use super::sheet::{number, unquoted};
use crate::Error;

/// How far a length may be from the published one, which is rounded.
const TOLERANCE: f64 = 0.01;
const NO_SIZE: Shape = Shape::new_3d(0, 0, 0);

/// One row of a Moving AI scenario: a start, a goal, and the published length between them.
///
/// ```
/// let rows = gridwave_io::read_scenario("version 1\n0 a.map 4 2 3 0 0 1 3.41".as_bytes())?;
/// assert_eq!(rows[0].map, "a.map");
/// assert_eq!(rows[0].goal, (1, 0));
/// # Ok::<(), gridwave_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioRow {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// The map's file, as the row names it.
    pub map: String,
    /// The map's size, as the row gives it. A `.3dscen` gives none, and this has no cells.
    pub shape: Shape,
    /// Where the path starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// Its length when a diagonal costs the root of 2 and needs both cells beside it open, or
    /// among voxels the whole box that it spans.
    /// Between different cells, 0 means that there is no route.
    pub length: f64,
}

impl ScenarioRow {
    /// Whether a length, or `None` for no route, is what the row publishes.
    ///
    /// ```
    /// let rows = gridwave_io::read_scenario("version 1\n0 a.map 3 1 0 0 2 0 0".as_bytes())?;
    /// assert!(rows[0].agrees_with(None));
    /// assert!(!rows[0].agrees_with(Some(2.0)));
    /// # Ok::<(), gridwave_io::Error>(())
    /// ```
    pub fn agrees_with(&self, length: Option<f64>) -> bool {
        match length {
            Some(length) => (length - self.length).abs() <= TOLERANCE,
            None => self.length == 0.0 && self.start != self.goal,
        }
    }

    /// Looks for the row's map in the scenario's `folder`, and then from the working folder.
    pub fn find_map(&self, folder: impl AsRef<Path>) -> Option<PathBuf> {
        let folder = folder.as_ref();
        let base = self.map.rsplit(['/', '\\']).next().unwrap_or_default();
        let places = [folder.join(&self.map), folder.join(base), PathBuf::from(&self.map)];
        places.into_iter().find(|path| path.is_file())
    }

    /// Fails unless the row is for a map of this size, and both of its ends lie inside.
    pub fn require_fit(&self, shape: Shape) -> Result<(), Error> {
        if self.shape == NO_SIZE && !shape.is_3d() {
            return Err(Error::at(
                self.line,
                format!("the row is for voxels, but the map is {shape}"),
            ));
        } else if self.shape != NO_SIZE && self.shape != shape {
            let reason = format!("the row is for a {} map, but the map is {shape}", self.shape);
            return Err(Error::at(self.line, reason));
        }
        for end in [self.start, self.goal] {
            shape.require(end).map_err(|error| Error::at(self.line, error.to_string()))?;
        }
        Ok(())
    }

    /// Fails unless the row is for this grid. Some published rows start or end on a wall.
    fn has_open_ends(&self, grid: &Grid) -> Result<bool, Error> {
        self.require_fit(grid.shape())?;
        Ok(grid.is_open(self.start) && grid.is_open(self.goal))
    }
}

/// Answers each row of a scenario, in the rows' order.
///
/// `load` is asked once for each map, with the first row that names it. `search` then answers
/// that map's starts and goals. A row that starts or ends on a wall gets `None` without a search.
/// Rows with both ends in [water](Map::water) go to `search` apart, with a map on which only the
/// water is open.
///
/// ```
/// use gridwave_io::{Error, Reader, read_scenario, run_scenario};
///
/// let rows = read_scenario("version 1\n0 a 3 1 0 0 1 0 1\n0 a 3 1 0 0 2 0 0".as_bytes())?;
/// let lengths = run_scenario::<_, Error>(
///     &rows,
///     |_row| Reader::new().read("..#".as_bytes()),
///     |_map, pairs| Ok(pairs.iter().map(|(start, goal)| Some(goal.col - start.col)).collect()),
/// )?;
/// assert_eq!(lengths, [Some(1), None]);
/// # Ok::<(), Error>(())
/// ```
pub fn run_scenario<T, E: From<Error>>(
    rows: &[ScenarioRow],
    mut load: impl FnMut(&ScenarioRow) -> Result<Map, E>,
    mut search: impl FnMut(&Map, &[(Cell, Cell)]) -> Result<Vec<Option<T>>, E>,
) -> Result<Vec<Option<T>>, E> {
    let bytes_each = size_of::<(Option<T>, [Cell; 2], &str, [usize; 3])>();
    memory::require_room(rows.len(), 2 * bytes_each).map_err(Error::from)?;
    let mut answers: Vec<_> = rows.iter().map(|_| None).collect();
    // The index of the first row that names the same map, and the row's own.
    let mut firsts = HashMap::new();
    let indices = rows.iter().enumerate();
    let mut order: Vec<_> =
        indices.map(|(index, row)| (*firsts.entry(&row.map).or_insert(index), index)).collect();
    order.sort_unstable();
    for group in order.chunk_by(|a, b| a.0 == b.0) {
        let mut map = load(&rows[group[0].0])?;
        let mut left: Vec<_> = group.iter().map(|&(_, index)| index).collect();
        loop {
            let mut asked = Vec::new();
            for index in std::mem::take(&mut left) {
                let is_open = rows[index].has_open_ends(&map.grid)?;
                if is_open { &mut asked } else { &mut left }.push(index);
            }
            let pairs: Vec<_> =
                asked.iter().map(|&index| (rows[index].start, rows[index].goal)).collect();
            for (index, answer) in asked.into_iter().zip(search(&map, &pairs)?) {
                answers[index] = answer;
            }
            let is_afloat = |water: &CellSet, row: &ScenarioRow| {
                water.contains(row.start) && water.contains(row.goal)
            };
            let water = map.water.take();
            match water.filter(|water| left.iter().any(|&index| is_afloat(water, &rows[index]))) {
                Some(water) => open_only(&mut map.grid, &water)?,
                None => break,
            }
        }
    }
    Ok(answers)
}

/// Keeps the grid's moves and other rules.
fn open_only(grid: &mut Grid, cells: &CellSet) -> Result<(), Error> {
    Ok(grid.shape().cells().try_for_each(|cell| grid.set_open(cell, cells.contains(cell)))?)
}

/// Reads the rows of a Moving AI scenario, a `.scen` or a `.3dscen`.
///
/// ```
/// let rows = gridwave_io::read_scenario("version 1\n0 a.map 4 2 3 0 0 1 3.41".as_bytes())?;
/// assert_eq!((rows[0].start.row, rows[0].start.col), (0, 3));
/// # Ok::<(), gridwave_io::Error>(())
/// ```
pub fn read_scenario(mut input: impl Read) -> Result<Vec<ScenarioRow>, Error> {
    let text = super::decode::text(&mut input, 0)?;
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, text)| !text.is_empty()).peekable();
    let (line, header) = lines.next().unwrap_or((1, ""));
    if header.starts_with("version") && header.contains([',', ';']) {
        return Err(Error::at(line, super::NEEDS_BLANKS));
    } else if !is_known(header) {
        return Err(Error::at(line, "a scenario starts with `version 1`"));
    }
    // A scenario of voxels names its map once, on a line that has no numbers after the name.
    let is_name = |(_, text): &(usize, &str)| {
        text.split_whitespace().rev().take(2).all(|word| number(word).is_none())
    };
    let voxel_map = lines.next_if(is_name).map(|(_, name)| name);
    // A row holds its map's name too, which is no longer than its line.
    let bytes_each = 2 * size_of::<ScenarioRow>() + voxel_map.map_or(0, str::len);
    memory::require_room(
        lines.clone().count().saturating_mul(bytes_each).saturating_add(text.len()),
        2,
    )?;
    let row = |(line, text)| match voxel_map {
        Some(map) => voxel_row(line, text, map),
        None => row(line, text),
    };
    lines.map(row).collect()
}

pub(super) fn is_known(text: &str) -> bool {
    matches!(text.split_whitespace().take(2).collect::<Vec<_>>()[..], ["version", "1" | "1.0"])
}

fn row(line: usize, text: &str) -> Result<ScenarioRow, Error> {
    let words: Vec<&str> = text.split_whitespace().take(256).collect();
    // A map's name may hold spaces, so the numbers are counted from the end.
    let [_bucket, map @ .., width, height, x0, y0, x1, y1, length] = &words[..] else {
        return Err(Error::at(line, format!("expected 9 fields, found {}", words.len())));
    };
    if map.is_empty() {
        return Err(Error::at(line, "expected 9 fields, found 8"));
    }
    let whole = |word| whole(line, word);
    Ok(ScenarioRow {
        line,
        map: unquoted(&map.join(" ")).to_owned(),
        shape: Shape::new(whole(height)?, whole(width)?),
        start: Cell::new(whole(y0)?, whole(x0)?),
        goal: Cell::new(whole(y1)?, whole(x1)?),
        length: finite(line, length)?,
    })
}

fn voxel_row(line: usize, text: &str, map: &str) -> Result<ScenarioRow, Error> {
    let words: Vec<&str> = text.split_whitespace().take(256).collect();
    let [x0, y0, z0, x1, y1, z1, length, _ratio] = words[..] else {
        return Err(Error::at(line, format!("expected 8 fields, found {}", words.len())));
    };
    let whole = |word| whole(line, word);
    Ok(ScenarioRow {
        line,
        map: unquoted(map).to_owned(),
        shape: NO_SIZE,
        start: Cell::new_3d(whole(z0)?, whole(y0)?, whole(x0)?),
        goal: Cell::new_3d(whole(z1)?, whole(y1)?, whole(x1)?),
        length: finite(line, length)?,
    })
}

fn whole(line: usize, word: &str) -> Result<usize, Error> {
    let bad = |_| Error::at(line, format!("expected a whole number from 0, found {word:.24?}"));
    word.parse().map_err(bad)
}

fn finite(line: usize, word: &str) -> Result<f64, Error> {
    let length = number(word).filter(|length| length.is_finite());
    length.ok_or_else(|| Error::at(line, format!("expected a length, found {word:.24?}")))
}
