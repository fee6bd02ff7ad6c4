//! What each cell of a file holds, before a legend says what that means.

mod list;

use std::borrow::Cow;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Grid, Shape};

use self::list::Store;
pub(super) use self::list::ValueList;
use crate::Error;

/// What one cell of a file holds.
///
/// ```
/// use gridwave_io::Value;
///
/// assert_eq!(Value::Number(2.5).number(), Some(2.5));
/// assert_eq!(Value::Colour([255, 0, 0, 255]).to_string(), "#ff0000");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number, a digit, a shade of a grey picture or a ROS map's occupancy. NaN is no data.
    Number(f64),
    /// A character other than a digit.
    Character(char),
    /// Red, green, blue and opacity.
    Colour([u8; 4]),
}

/// As bits these are NaNs that no number is stored as, which leaves the low half free.
const CHARACTER: u64 = 0xffff_fffc;
const COLOUR: u64 = 0xffff_fffd;

impl Value {
    pub(super) const MISSING: Self = Self::Number(f64::NAN);

    /// The number, if this is one.
    pub fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub(super) fn is_missing(self) -> bool {
        self.number().is_some_and(f64::is_nan)
    }

    #[inline]
    pub(super) fn of(character: char) -> Self {
        character
            .to_digit(10)
            .map_or(Self::Character(character), |digit| Self::Number(digit.into()))
    }

    /// Whether one character can spell it.
    pub(super) fn is_single(self) -> bool {
        self.number().is_none_or(|number| {
            !number.is_finite() || number.fract() == 0.0 && (0.0..=9.0).contains(&number)
        })
    }

    /// Equal for equal values, and for every NaN.
    #[inline]
    fn key(self) -> u64 {
        match self {
            Self::Number(number) if number.is_nan() => f64::NAN.to_bits(),
            // The sum turns -0 into 0.
            Self::Number(number) => (number + 0.0).to_bits(),
            Self::Character(character) => CHARACTER << 32 | u64::from(character),
            Self::Colour(colour) => COLOUR << 32 | u64::from(u32::from_be_bytes(colour)),
        }
    }

    #[inline]
    fn from_key(key: u64) -> Self {
        match key >> 32 {
            CHARACTER => Self::Character(char::from_u32(key as u32).unwrap_or_default()),
            COLOUR => Self::Colour((key as u32).to_be_bytes()),
            _ => Self::Number(f64::from_bits(key)),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) if number.abs() >= 1e21 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Character(character) => write!(f, "{character}"),
            Self::Colour([r, g, b, 255]) => write!(f, "#{r:02x}{g:02x}{b:02x}"),
            Self::Colour(colour) => write!(f, "#{:08x}", u32::from_be_bytes(colour)),
        }
    }
}

/// The value of each cell of a map.
///
/// ```
/// use gridwave_io::{Reader, Value};
///
/// let map = Reader::new().numbers_open().keep_values().read("12,0\n#,7.5".as_bytes())?;
/// let values = map.values.unwrap();
/// assert_eq!(values.get((0, 0)), Some(Value::Number(12.0)));
/// assert_eq!(values.iter().filter_map(Value::number).sum::<f64>(), 19.5);
/// # Ok::<(), gridwave_io::Error>(())
/// ```
#[derive(Clone)]
pub struct Values {
    shape: Shape,
    cells: Cells,
}

#[derive(Clone)]
enum Cells {
    Listed(Store),
    #[cfg_attr(not(feature = "pictures"), expect(dead_code))]
    Band(Arc<dyn Band>),
}

/// A raster's numbers as its file stores them.
pub(super) trait Band: Send + Sync + RefUnwindSafe {
    /// The number at a row-major index; NaN is no data.
    fn number(&self, index: usize) -> f64;
    fn copy_to(&self, numbers: &mut [f64]);
    /// The cells that pass a test, at many times the speed of asking for each number.
    fn grid(&self, test: Test) -> Result<Grid, Error>;
}

#[derive(Clone, Copy)]
pub(super) enum Test {
    HasData,
    Finite,
    /// Finite too.
    NotZero,
}

/// A number for each cell, which is equal where the values are.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Keys<'a> {
    Bytes(Cow<'a, [u8]>),
    Words(Cow<'a, [u64]>),
}

impl Values {
    /// Asks for the value at each row-major index, in order.
    pub(super) fn from_fn(
        shape: Shape,
        mut value: impl FnMut(usize) -> Value,
    ) -> Result<Self, Error> {
        let mut list = ValueList::new();
        (0..shape.cell_count()).try_for_each(|index| list.push(value(index)))?;
        Ok(list.into_values(shape))
    }

    #[cfg(feature = "pictures")]
    pub(super) fn of_band(shape: Shape, band: Arc<dyn Band>) -> Self {
        Self { shape, cells: Cells::Band(band) }
    }

    pub(super) fn band(&self) -> Option<&dyn Band> {
        if let Cells::Band(band) = &self.cells { Some(&**band) } else { None }
    }

    /// The same values. If a band has few different ones, they are listed, so that a legend is
    /// asked once for each.
    pub(super) fn listed_if_few(self) -> Result<Self, Error> {
        let Some(band) = self.band() else { return Ok(self) };
        let mut list = ValueList::new();
        for index in 0..self.shape.cell_count() {
            if !list.push_if_few(Value::Number(band.number(index)))? {
                return Ok(self);
            }
        }
        Ok(list.into_values(self.shape))
    }

    /// The map's size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// A cell's value, or `None` outside the map.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Value> {
        self.shape.index_of(cell).map(|index| self.at(index))
    }

    /// Every value, in row-major order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value> + Clone {
        (0..self.shape.cell_count()).map(|index| self.at(index))
    }

    #[inline]
    fn at(&self, index: usize) -> Value {
        match &self.cells {
            Cells::Listed(store) => store.get(index),
            Cells::Band(band) => Value::Number(band.number(index)),
        }
    }

    /// Whether every value is a number.
    #[doc(hidden)]
    pub fn are_numbers(&self) -> bool {
        self.band().is_some() || self.occurring().all(|value| value.number().is_some())
    }

    /// Writes every number in row-major order, and NaN for any other value.
    #[doc(hidden)]
    pub fn copy_numbers_to(&self, numbers: &mut [f64]) {
        if let Some(band) = self.band() {
            return band.copy_to(numbers);
        }
        let own = self.map(|value| value.number().unwrap_or(f64::NAN));
        numbers.iter_mut().zip(own).for_each(|(to, number)| *to = number);
    }

    /// The values in a form that is quick to compare. Only a raster's need a copy.
    #[doc(hidden)]
    pub fn keys(&self) -> Result<Keys<'_>, Error> {
        Ok(match &self.cells {
            Cells::Listed(Store::Few { codes, .. }) => Keys::Bytes(codes.into()),
            Cells::Listed(Store::Many(keys)) => Keys::Words(keys.into()),
            Cells::Band(_) => {
                let mut list = ValueList::new();
                self.iter().try_for_each(|value| list.push(value))?;
                match list.store {
                    Store::Few { codes, .. } => Keys::Bytes(codes.into()),
                    Store::Many(keys) => Keys::Words(keys.into()),
                }
            }
        })
    }

    /// The codes and the key of each, where the values are few.
    fn few(&self) -> Option<(&[u8], &[u64])> {
        let Cells::Listed(Store::Few { codes, keys }) = &self.cells else { return None };
        Some((codes, keys))
    }

    /// Each value that occurs, at least once, in the order of their first cells.
    pub(super) fn occurring(&self) -> impl Iterator<Item = Value> + Clone {
        let keys = self.few().map(|(_, keys)| keys);
        (0..keys.map_or(self.shape.cell_count(), <[u64]>::len)).map(move |index| {
            keys.map_or_else(|| self.at(index), |keys| Value::from_key(keys[index]))
        })
    }

    /// What `meaning` gives for each cell. It is asked once for each value, where they are few.
    pub(super) fn map<T: Copy>(&self, meaning: impl Fn(Value) -> T) -> impl Iterator<Item = T> {
        let few = self.few();
        let table: Vec<T> = self.occurring().take_while(|_| few.is_some()).map(&meaning).collect();
        (0..self.shape.cell_count()).map(move |index| match few {
            Some((codes, _)) => table[usize::from(codes[index])],
            None => meaning(self.at(index)),
        })
    }

    pub(super) fn grid(&self, is_open: impl Fn(Value) -> bool) -> Result<Grid, Error> {
        Ok(match &self.cells {
            Cells::Listed(Store::Few { codes, .. }) => {
                let mut table = [false; 256];
                table
                    .iter_mut()
                    .zip(self.occurring())
                    .for_each(|(open, value)| *open = is_open(value));
                Grid::from_slice(self.shape, codes, |&code| table[usize::from(code)])
            }
            Cells::Listed(Store::Many(keys)) => {
                Grid::from_slice(self.shape, keys, |&key| is_open(Value::from_key(key)))
            }
            Cells::Band(_) => {
                Grid::from_slice(self.shape, &memory::collect(self.map(is_open))?, |&open| open)
            }
        }?)
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.iter().map(Value::key).eq(other.iter().map(Value::key))
    }
}

impl Eq for Values {}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("shape", &self.shape).finish_non_exhaustive()
    }
}
