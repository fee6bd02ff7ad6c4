//! Values as they are read, one after another.

use gridwave_grid::Shape;
use gridwave_grid::raw::memory;

use super::{Cells, Value, Values};
use crate::Error;

#[derive(Clone)]
pub(super) enum Store {
    /// Nearly every map has at most 256 different values, and then takes a byte for a cell.
    Few {
        codes: Vec<u8>,
        keys: Vec<u64>,
    },
    Many(Vec<u64>),
}

impl Store {
    #[inline]
    pub(super) fn get(&self, index: usize) -> Value {
        Value::from_key(match self {
            Self::Few { codes, keys } => keys[usize::from(codes[index])],
            Self::Many(keys) => keys[index],
        })
    }
}

/// At most a quarter of these are ever taken, so a probe is short.
const SLOTS: usize = 1024;

/// The values read so far. It grows as they come, so a header that lies costs no memory.
pub(in crate::read) struct ValueList {
    pub(super) store: Store,
    /// A hash table from a key to its code.
    slots: Box<[Option<u8>; SLOTS]>,
    /// The code of each byte that [`extend_bytes`](Self::extend_bytes) has met.
    byte_codes: Box<[Option<u8>; 256]>,
}

impl ValueList {
    pub(in crate::read) fn new() -> Self {
        let store = Store::Few { codes: Vec::new(), keys: Vec::new() };
        Self { store, slots: Box::new([None; SLOTS]), byte_codes: Box::new([None; 256]) }
    }

    pub(in crate::read) fn len(&self) -> usize {
        match &self.store {
            Store::Few { codes, .. } => codes.len(),
            Store::Many(keys) => keys.len(),
        }
    }

    pub(in crate::read) fn get(&self, index: usize) -> Value {
        self.store.get(index)
    }

    #[inline]
    pub(in crate::read) fn push(&mut self, value: Value) -> Result<(), Error> {
        if self.push_if_few(value)? {
            return Ok(());
        }
        match &mut self.store {
            Store::Many(keys) => memory::push(keys, value.key())?,
            Store::Few { codes, keys } => {
                let all = codes.iter().map(|&code| keys[usize::from(code)]).chain([value.key()]);
                self.store = Store::Many(memory::collect(all)?);
            }
        }
        Ok(())
    }

    /// Pushes a value only if a byte can still tell all of them apart, and tells whether it did.
    #[inline]
    pub(super) fn push_if_few(&mut self, value: Value) -> Result<bool, Error> {
        let Store::Few { codes, keys } = &mut self.store else { return Ok(false) };
        let key = value.key();
        let hash = (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (hash >> (u64::BITS - SLOTS.ilog2())) as usize;
        let code = loop {
            match self.slots[slot] {
                Some(code) if keys[usize::from(code)] == key => break code,
                Some(_) => slot = (slot + 1) % SLOTS,
                None => {
                    let Ok(code) = u8::try_from(keys.len()) else { return Ok(false) };
                    self.slots[slot] = Some(code);
                    keys.push(key);
                    break code;
                }
            }
        };
        memory::push(codes, code)?;
        Ok(true)
    }

    /// Pushes what each byte stands for, which must be the same in every call.
    pub(in crate::read) fn extend_bytes(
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

    pub(in crate::read) fn into_values(self, shape: Shape) -> Values {
        debug_assert_eq!(self.len(), shape.cell_count());
        Values { shape, cells: Cells::Listed(self.store) }
    }
}
