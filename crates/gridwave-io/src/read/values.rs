//! What each cell of a file holds, before a legend says what that means.

use std::fmt;

use gridwave_grid::raw::memory;
use gridwave_grid::{Cell, Grid, Shape};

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
#[derive(Clone, PartialEq, Eq)]
pub struct Values {
    shape: Shape,
    store: Store,
}

/// A number for each cell, which is equal where the values are.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Keys<'a> {
    Bytes(&'a [u8]),
    Words(&'a [u64]),
}

#[derive(Clone, PartialEq, Eq)]
enum Store {
    /// Nearly every map has at most 256 different values, and then takes a byte for a cell.
    Few {
        codes: Vec<u8>,
        keys: Vec<u64>,
    },
    Many(Vec<u64>),
}

impl Store {
    #[inline]
    fn get(&self, index: usize) -> Value {
        Value::from_key(match self {
            Self::Few { codes, keys } => keys[usize::from(codes[index])],
            Self::Many(keys) => keys[index],
        })
    }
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

    /// The map's size.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// A cell's value, or `None` outside the map.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<Value> {
        self.shape.index_of(cell).map(|index| self.store.get(index))
    }

    /// Every value, in row-major order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value> + Clone {
        (0..self.shape.cell_count()).map(|index| self.store.get(index))
    }

    /// The values as they are stored, to compare without a copy.
    #[doc(hidden)]
    pub fn keys(&self) -> Keys<'_> {
        match &self.store {
            Store::Few { codes, .. } => Keys::Bytes(codes),
            Store::Many(keys) => Keys::Words(keys),
        }
    }

    /// Each value that occurs, at least once, in the order of their first cells.
    pub(super) fn occurring(&self) -> impl Iterator<Item = Value> + Clone {
        let (Store::Few { keys, .. } | Store::Many(keys)) = &self.store;
        keys.iter().map(|&key| Value::from_key(key))
    }

    /// What `meaning` gives for each cell. It is asked once for each value, where they are few.
    pub(super) fn map<T: Copy>(&self, meaning: impl Fn(Value) -> T) -> impl Iterator<Item = T> {
        let is_few = matches!(self.store, Store::Few { .. });
        let table: Vec<T> = self.occurring().take_while(|_| is_few).map(&meaning).collect();
        (0..self.shape.cell_count()).map(move |index| match &self.store {
            Store::Few { codes, .. } => table[usize::from(codes[index])],
            Store::Many(keys) => meaning(Value::from_key(keys[index])),
        })
    }

    pub(super) fn grid(&self, is_open: impl Fn(Value) -> bool) -> Result<Grid, Error> {
        Ok(match &self.store {
            Store::Few { codes, .. } => {
                let mut table = [false; 256];
                table
                    .iter_mut()
                    .zip(self.occurring())
                    .for_each(|(open, value)| *open = is_open(value));
                Grid::from_slice(self.shape, codes, |&code| table[usize::from(code)])
            }
            Store::Many(keys) => {
                Grid::from_slice(self.shape, keys, |&key| is_open(Value::from_key(key)))
            }
        }?)
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("shape", &self.shape).finish_non_exhaustive()
    }
}

/// At most a quarter of these are ever taken, so a probe is short.
const SLOTS: usize = 1024;

/// The values read so far. It grows as they come, so a header that lies costs no memory.
pub(super) struct ValueList {
    store: Store,
    /// A hash table from a key to its code.
    slots: Box<[Option<u8>; SLOTS]>,
    /// The code of each byte that [`extend_bytes`](Self::extend_bytes) has met.
    byte_codes: Box<[Option<u8>; 256]>,
}

impl ValueList {
    pub(super) fn new() -> Self {
        let store = Store::Few { codes: Vec::new(), keys: Vec::new() };
        Self { store, slots: Box::new([None; SLOTS]), byte_codes: Box::new([None; 256]) }
    }

    pub(super) fn len(&self) -> usize {
        match &self.store {
            Store::Few { codes, .. } => codes.len(),
            Store::Many(keys) => keys.len(),
        }
    }

    pub(super) fn get(&self, index: usize) -> Value {
        self.store.get(index)
    }

    #[inline]
    pub(super) fn push(&mut self, value: Value) -> Result<(), Error> {
        let key = value.key();
        let (codes, keys) = match &mut self.store {
            Store::Few { codes, keys } => (codes, keys),
            Store::Many(keys) => return Ok(memory::push(keys, key)?),
        };
        let hash = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (hash >> (u64::BITS - SLOTS.ilog2())) as usize;
        while let Some(code) = self.slots[slot] {
            if keys[usize::from(code)] == key {
                return Ok(memory::push(codes, code)?);
            }
            slot = (slot + 1) % SLOTS;
        }
        self.push_new(key, slot)
    }

    /// Pushes what each byte stands for, which must be the same in every call.
    pub(super) fn extend_bytes(
        &mut self,
        mut bytes: &[u8],
        value: impl Fn(u8) -> Value,
    ) -> Result<(), Error> {
        while let [first, rest @ ..] = bytes {
            self.push(value(*first))?;
            bytes = rest;
            if let Store::Few { codes, .. } = &mut self.store {
                self.byte_codes[usize::from(*first)] = codes.last().copied();
                let code = |&byte: &u8| self.byte_codes[usize::from(byte)];
                let known = bytes.iter().position(|byte| code(byte).is_none());
                let (known, rest) = bytes.split_at(known.unwrap_or(bytes.len()));
                memory::extend(codes, known.iter().map(|byte| code(byte).unwrap_or(0)))?;
                bytes = rest;
            }
        }
        Ok(())
    }

    #[cold]
    fn push_new(&mut self, key: u64, slot: usize) -> Result<(), Error> {
        let Store::Few { codes, keys } = &mut self.store else { return Ok(()) };
        if let Ok(code) = u8::try_from(keys.len()) {
            self.slots[slot] = Some(code);
            keys.push(key);
            memory::push(codes, code)?;
        } else {
            let all = codes.iter().map(|&code| keys[usize::from(code)]).chain([key]);
            self.store = Store::Many(memory::collect(all)?);
        }
        Ok(())
    }

    pub(super) fn into_values(self, shape: Shape) -> Values {
        debug_assert_eq!(self.len(), shape.cell_count());
        Values { shape, store: self.store }
    }
}
