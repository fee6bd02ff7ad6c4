//! The user's words for values. What a word such as `12` names depends on the map.

use super::colour::Colour;
use super::convention::{Convention, Role};
use super::decode::cells;
use super::values::{Value, Values};
use crate::Error;

/// What the user has said about a map's values, as it was typed.
#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    pub(super) said: Vec<(String, Purpose)>,
    pub(super) are_numbers_open: bool,
    pub(super) are_numbers_costs: bool,
    pub(super) is_unknown_open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Open,
    Wall,
    Cost(f64),
    Marker(Role),
}

impl Words {
    pub(super) fn has(&self, wanted: Purpose) -> bool {
        self.said.iter().any(|&(_, purpose)| purpose == wanted)
    }

    /// What has been said of a character, as far as can be told before the map is read.
    pub(super) fn purposes(&self, character: char) -> impl Iterator<Item = Purpose> {
        let names =
            move |word: &str| word.contains(character) && !(character == ',' && is_list(word));
        self.said.iter().filter(move |(word, _)| names(word)).map(|&(_, purpose)| purpose)
    }

    pub(super) fn names(&self, character: char) -> bool {
        self.purposes(character).next().is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Name {
    Exactly(Value),
    ShadeOf(Colour),
}

impl Name {
    /// What a word names on this map.
    pub(super) fn parse(
        word: &str,
        purpose: Purpose,
        values: &Values,
        convention: Convention,
    ) -> Result<Vec<Self>, Error> {
        if convention.is_text() {
            let are_digits_apart = matches!(purpose, Purpose::Open | Purpose::Wall)
                && values.occurring().all(Value::is_single);
            let named = in_text(word, values, are_digits_apart);
            if matches!(purpose, Purpose::Marker(_)) && named.len() != 1 {
                let reason = format!("a marker on this map is one character, not {word:.24?}");
                return Err(Error::of("options", reason));
            }
            return Ok(named.into_iter().map(Self::Exactly).collect());
        }
        let is_picture = matches!(convention, Convention::Picture { .. });
        let has_numbers = values
            .occurring()
            .find(|value| !value.is_missing())
            .is_none_or(|value| value.number().is_some());
        let name = |part| match (Colour::parse(part), number(part)) {
            (Some(colour), _) if is_picture => Ok(Self::ShadeOf(colour)),
            (_, Some(number)) if has_numbers => Ok(Self::Exactly(nearest(number, values))),
            _ if is_picture => Err(format!(
                "the picture holds colours, and {part:.24?} is none of {}",
                Colour::choices()
            )),
            _ => Err(format!("the map holds numbers, and {part:.24?} is no number")),
        };
        let parts = word.split([',', ' ']).filter(|part| !part.is_empty());
        let names: Result<_, _> = parts.map(name).collect();
        names.map_err(|reason| Error::of("options", reason))
    }
}

/// Whether a word names a colour, as `green` and `#00ff00` do.
pub(super) fn is_colour(word: &str) -> bool {
    Colour::parse(word).is_some()
}

fn in_text(word: &str, values: &Values, are_digits_apart: bool) -> Vec<Value> {
    let characters = |text| cells(text).map(Value::of).collect::<Vec<_>>();
    // In `-9` and `1.0` the sign and the point are part of a number, unless cells hold them too.
    let is_spelled_out = |text: &str| {
        let is_cell = |c: char| c.is_ascii_digit() || values.occurring().any(|v| v == Value::of(c));
        are_digits_apart && text.chars().all(is_cell)
    };
    if is_list(word) {
        let part = |part| number(part).map_or_else(|| characters(part), |n| vec![Value::Number(n)]);
        return word.split(',').flat_map(part).collect();
    }
    match word.split_whitespace().map(number).collect::<Option<Vec<_>>>() {
        Some(numbers) if !numbers.is_empty() && !is_spelled_out(word) => {
            numbers.into_iter().map(Value::Number).collect()
        }
        _ if are_digits_apart => characters(word),
        // A number among characters, as in `#255`, stays whole.
        _ => {
            let numbers = word.split(|c: char| !c.is_ascii_digit()).filter_map(number);
            let others = cells(word).filter(|c| !c.is_ascii_digit()).map(Value::of);
            numbers.map(Value::Number).chain(others).collect()
        }
    }
}

/// `12,13` or `255,X`. Without a number, a comma is a character like any other.
fn is_list(word: &str) -> bool {
    let mut parts = word.split(',');
    word.contains(',')
        && parts.clone().all(|part| number(part).is_some() || cells(part).count() == 1)
        && parts.any(|part| number(part).is_some())
}

fn number(word: &str) -> Option<f64> {
    word.trim().parse().ok().filter(|_| word.contains(|c: char| c.is_ascii_digit()))
}

/// An array of 32-bit floats holds 0.1 only roughly.
fn nearest(number: f64, values: &Values) -> Value {
    let exact = Value::Number(number);
    let rounded = Value::Number((number as f32).into());
    let holds = |wanted| values.occurring().any(|value| value == wanted);
    let is_count = number.fract() == 0.0 && number.abs() < u64::MAX as f64;
    if !is_count && !holds(exact) && holds(rounded) { rounded } else { exact }
}
