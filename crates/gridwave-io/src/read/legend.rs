//! The one legend that turns the values of any file into a map.

use gridwave_grid::raw::memory;
use gridwave_grid::{CellSet, Grid};

use super::convention::{Convention, Meaning, Role};
use super::doubts;
use super::names::{Name, Purpose, Words};
use super::values::{Test, Value, Values};
use super::{Map, Reader};
use crate::Error;

/// A format's convention, with the user's changes to it.
pub(super) struct Legend<'a> {
    reader: &'a Reader,
    words: &'a Words,
    convention: Convention,
    /// Each name, and the index of the word that it came from.
    names: Vec<(Name, usize)>,
}

impl<'a> Legend<'a> {
    pub(super) fn new(
        reader: &'a Reader,
        values: &Values,
        convention: Convention,
    ) -> Result<Self, Error> {
        let words = &reader.words;
        let mut names = Vec::new();
        for (index, (word, purpose)) in words.said.iter().enumerate() {
            if matches!(purpose, Purpose::Cost(cost) if !(cost.is_finite() && *cost >= 0.0)) {
                return Err(Error::of(
                    "options",
                    format!("the cost of {word:.24?} must be a number from 0"),
                ));
            }
            let parsed = Name::parse(word, *purpose, values, convention)?;
            names.extend(parsed.into_iter().map(|name| (name, index)));
        }
        if words.is_unknown_open && !convention.has_unknown_cells() {
            return Err(Error::of(
                "options",
                "only a ROS map or a raster with no-data cells has unknown cells",
            ));
        }
        Ok(Self { reader, words, convention, names })
    }

    /// Reads values in which every one has a meaning, as in all formats but text.
    pub(super) fn read(
        reader: &Reader,
        values: Values,
        convention: Convention,
    ) -> Result<Map, Error> {
        let Words { said, are_numbers_costs, is_unknown_open, .. } = &reader.words;
        let is_plain = said.is_empty() && !are_numbers_costs && !is_unknown_open;
        let values = if is_plain { values } else { values.listed_if_few()? };
        Legend::new(reader, &values, convention)?.into_map(values)
    }

    /// The name that fits a value best.
    fn name_of(&self, value: Value) -> Option<Name> {
        let distance = |name| match name {
            Name::Exactly(named) => (named == value).then_some(-1.0),
            Name::ShadeOf(colour) => colour.distance(self.convention.pixel(value)?),
        };
        let fits = self.names.iter().filter_map(|&(name, _)| Some((name, distance(name)?)));
        fits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(name, _)| name)
    }

    fn purposes(&self, name: Option<Name>) -> impl Iterator<Item = Purpose> + Clone {
        let said = self.names.iter().filter(move |&&(known, _)| Some(known) == name);
        said.map(|&(_, word)| self.words.said[word].1)
    }

    fn named_cost(&self, name: Option<Name>) -> Option<f64> {
        let cost = |purpose| if let Purpose::Cost(cost) = purpose { Some(cost) } else { None };
        self.purposes(name).filter_map(cost).last()
    }

    fn meaning(&self, value: Value) -> Option<Meaning> {
        let name = self.name_of(value);
        let mut purposes = self.purposes(name);
        let has_cost = self.named_cost(name).is_some();
        if purposes.clone().any(|purpose| matches!(purpose, Purpose::Open | Purpose::Marker(_))) {
            return Some(Meaning::Open);
        } else if !has_cost && purposes.any(|purpose| purpose == Purpose::Wall) {
            return Some(Meaning::Wall);
        }
        match value.number() {
            Some(number) if number.is_nan() && self.words.is_unknown_open => Some(Meaning::Open),
            Some(number) if !number.is_finite() => Some(Meaning::Wall),
            Some(..0.0) if self.words.are_numbers_costs && !has_cost => Some(Meaning::Wall),
            // What a robot has seen to be occupied is no dear floor.
            Some(_) if self.words.are_numbers_open && self.convention != Convention::Occupancy => {
                Some(Meaning::Open)
            }
            _ => match self.convention.meaning(value) {
                None | Some(Meaning::Wall) if has_cost || self.words.has(Purpose::Wall) => {
                    Some(Meaning::Open)
                }
                Some(Meaning::Marker(role)) if self.words.has(Purpose::Marker(role)) => {
                    Some(Meaning::Open)
                }
                usual => usual,
            },
        }
    }

    /// A wall gets 1, so that its value has no say in the kind of search.
    fn cost(&self, value: Value) -> f64 {
        let own = value.number().filter(|&number| self.words.are_numbers_costs && number >= 0.0);
        let cost = self.named_cost(self.name_of(value)).or(own);
        cost.filter(|_| self.meaning(value) != Some(Meaning::Wall)).unwrap_or(1.0)
    }

    /// The row-major index and the value of the first cell that stands for nothing.
    pub(super) fn first_unknown(&self, values: &Values) -> Option<(usize, Value)> {
        let unknown = values.occurring().find(|&value| self.meaning(value).is_none())?;
        Some((values.iter().position(|value| value == unknown)?, unknown))
    }

    pub(super) fn into_map(self, values: Values) -> Result<Map, Error> {
        let mut map = Map::from(self.grid(&values)?);
        self.add_markers(&mut map, &values)?;
        map = self.with_costs(map, &values)?;
        if self.convention.has_unknown_cells() {
            map.unknown = Some(missing(&map.grid, &values)?);
        }
        map.warnings.extend(self.lacking(&values));
        map.warnings.extend(doubts::about(&map, &values, self.words, self.convention));
        map.values = self.reader.keeps_values.then_some(values);
        Ok(map)
    }

    fn grid(&self, values: &Values) -> Result<Grid, Error> {
        let is_open = |value| self.meaning(value) != Some(Meaning::Wall);
        // Unless a number is named, these few stand for all.
        let kinds = [f64::NAN, -1.0, 0.0].map(|number| is_open(Value::Number(number)));
        match (values.band().filter(|_| self.names.is_empty()), kinds) {
            (Some(band), [false, true, true]) => band.grid(Test::Finite),
            (Some(band), [false, true, false]) => band.grid(Test::NotZero),
            _ => values.grid(is_open),
        }
    }

    fn add_markers(&self, map: &mut Map, values: &Values) -> Result<(), Error> {
        let cells = |is_wanted: &dyn Fn(Value) -> bool| {
            if !values.occurring().any(is_wanted) {
                return Ok(Vec::new());
            }
            let wanted = values.map(is_wanted).enumerate().filter(|&(_, is_wanted)| is_wanted);
            memory::collect(wanted.map(|(index, _)| values.shape().cell(index)))
        };
        if self.convention == Convention::Text {
            for role in [Role::Source, Role::Goal, Role::Hazard] {
                *map.markers(role) =
                    cells(&|value| self.meaning(value) == Some(Meaning::Marker(role)))?;
            }
        }
        for (index, (word, purpose)) in self.words.said.iter().enumerate() {
            let &Purpose::Marker(role) = purpose else { continue };
            let named = cells(&|value| {
                self.name_of(value).is_some_and(|name| self.names.contains(&(name, index)))
            })?;
            if named.is_empty() {
                return Err(Error::of("options", format!("no cell of the map is {word:.24?}")));
            }
            memory::extend(map.markers(role), named.iter().copied())?;
            map.named.push((word.clone(), named));
        }
        Ok(())
    }

    fn with_costs(&self, mut map: Map, values: &Values) -> Result<Map, Error> {
        let is_cost = |(_, purpose): &(_, _)| matches!(purpose, Purpose::Cost(_));
        if !self.words.are_numbers_costs && !self.words.said.iter().any(is_cost) {
            return Ok(map);
        }
        if self.words.are_numbers_costs && values.occurring().all(|value| value.number().is_none())
        {
            return Err(Error::of("options", "the map has no numbers to take for costs"));
        }
        let is_whole = |cost: f64| f64::from(cost as u32) == cost;
        if values.occurring().all(|value| is_whole(self.cost(value))) {
            let costs = memory::collect(values.map(|value| self.cost(value) as u32))?;
            map.grid = map.grid.with_costs(costs)?;
        } else {
            map.real_costs = Some(memory::collect(values.map(|value| self.cost(value)))?);
        }
        Ok(map)
    }

    /// A warning for each name that no cell answers to.
    fn lacking(&self, values: &Values) -> impl Iterator<Item = String> {
        let is_held = |name| match (name, self.convention) {
            (Name::Exactly(Value::Number(number)), Convention::Raster { no_data })
                if Some(number) == no_data =>
            {
                true
            }
            _ => values.occurring().any(|value| self.name_of(value) == Some(name)),
        };
        let firsts = self.names.iter().enumerate().filter(|&(index, (name, _))| {
            self.names[..index].iter().all(|(earlier, _)| earlier != name)
        });
        firsts.filter(move |(_, (name, _))| !is_held(*name)).map(|(_, &(name, _))| {
            let name = match name {
                Name::Exactly(value) => value.to_string(),
                Name::ShadeOf(colour) => colour.to_string(),
            };
            format!("{name:?} is named, but no cell of the map holds it")
        })
    }
}

fn missing(grid: &Grid, values: &Values) -> Result<CellSet, Error> {
    let known = match values.band() {
        Some(band) => band.grid(Test::HasData)?,
        None => values.grid(|value| !value.is_missing())?,
    };
    let all = Grid::open(grid.shape())?;
    let mut cells = CellSet::empty(grid)?;
    let words = all.words().iter().zip(known.words()).map(|(all, known)| all & !known);
    cells.reset(grid)?.iter_mut().zip(words).for_each(|(to, word)| *to = word);
    Ok(cells)
}
