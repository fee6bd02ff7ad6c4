//! The `.scen` files of the Moving AI benchmarks.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Grid, Shape};

use super::Map;
use crate::Error;

/// How far a length may be from the published one, which is rounded.
const TOLERANCE: f64 = 0.01;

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
    /// The map's size, as the row gives it.
    pub shape: Shape,
    /// Where the path starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// Its length when a diagonal costs the root of 2 and needs both cells beside it open.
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

    /// Fails unless the row is for this grid. Some published rows start or end on a wall.
    fn has_open_ends(&self, grid: &Grid) -> Result<bool, Error> {
        let shape = grid.shape();
        if self.shape != shape {
            let reason = format!("the row is for a {} map, but the map is {shape}", self.shape);
            return Err(Error::at(self.line, reason));
        }
        for end in [self.start, self.goal] {
            shape.require(end).map_err(|error| Error::at(self.line, error.to_string()))?;
        }
        Ok(grid.is_open(self.start) && grid.is_open(self.goal))
    }
}

/// Answers each row of a scenario, in the rows' order.
///
/// `load` is asked once for each map, with the first row that names it. `search` then answers
/// that map's starts and goals. A row that starts or ends on a wall gets `None` without a search.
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
        let map = load(&rows[group[0].0])?;
        let mut asked = Vec::new();
        for &(_, index) in group {
            asked.extend(rows[index].has_open_ends(&map.grid)?.then_some(index));
        }
        let pairs: Vec<_> =
            asked.iter().map(|&index| (rows[index].start, rows[index].goal)).collect();
        for (index, answer) in asked.into_iter().zip(search(&map, &pairs)?) {
            answers[index] = answer;
        }
    }
    Ok(answers)
}

/// Reads the rows of a Moving AI scenario.
///
/// ```
/// let rows = gridwave_io::read_scenario("version 1\n0 a.map 4 2 3 0 0 1 3.41".as_bytes())?;
/// assert_eq!((rows[0].start.row, rows[0].start.col), (0, 3));
/// # Ok::<(), gridwave_io::Error>(())
/// ```
pub fn read_scenario(mut input: impl Read) -> Result<Vec<ScenarioRow>, Error> {
    let text = super::decode::text(&mut input, 0)?;
    let lines = (1..).zip(text.lines().map(str::trim));
    let mut lines = lines.filter(|(_, text)| !text.is_empty());
    let (line, header) = lines.next().unwrap_or((1, ""));
    if !is_known(header) {
        return Err(Error::at(line, "a scenario starts with `version 1`"));
    }
    // A row holds its map's name too, which is no longer than its line.
    memory::require_room(lines.clone().count() * 2 * size_of::<ScenarioRow>() + text.len(), 2)?;
    lines.map(|(line, text)| row(line, text)).collect()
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
    let bad =
        |what: &str, word: &str| Error::at(line, format!("expected {what}, found {word:.24?}"));
    let whole = |word: &str| word.parse().map_err(|_| bad("a whole number from 0", word));
    Ok(ScenarioRow {
        line,
        map: map.join(" "),
        shape: Shape::new(whole(height)?, whole(width)?),
        start: Cell::new(whole(y0)?, whole(x0)?),
        goal: Cell::new(whole(y1)?, whole(x1)?),
        length: length
            .parse()
            .ok()
            .filter(|length: &f64| length.is_finite())
            .ok_or_else(|| bad("a length", length))?,
    })
}
