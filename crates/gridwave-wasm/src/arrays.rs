//! JavaScript's own arrays. An argument that is a slice or a string would be copied into the module
//! by code that traps if there is no room, so whatever can be large is copied here.

use gridwave_grid::raw::memory;
use wasm_bindgen::prelude::*;

use crate::Result;

/// A call also makes small allocations that cannot fail, and so does its error.
const SPARE_BYTES: usize = 1 << 20;

#[wasm_bindgen]
extern "C" {
    pub type Uint8Array;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Uint8Array) -> usize;

    #[wasm_bindgen(js_namespace = ["Uint8Array", "prototype", "set"], js_name = call)]
    fn copy_bytes(to: &mut [u8], from: &Uint8Array);

    pub type Uint32Array;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Uint32Array) -> usize;

    #[wasm_bindgen(js_namespace = ["Uint32Array", "prototype", "set"], js_name = call)]
    fn copy_words(to: &mut [u32], from: &Uint32Array);

    /// Copies a result once, straight from the module's memory.
    #[wasm_bindgen(method)]
    pub(crate) fn set(this: &Uint32Array, values: &[u32]);
}

impl Uint8Array {
    pub(crate) fn to_vec(&self) -> Result<Vec<u8>> {
        let mut values = memory::zeroed(self.length())?;
        copy_bytes(&mut values, self);
        with_room_to_spare(values)
    }
}

impl Uint32Array {
    pub(crate) fn to_vec(&self) -> Result<Vec<u32>> {
        let mut values = memory::zeroed(self.length())?;
        copy_words(&mut values, self);
        with_room_to_spare(values)
    }
}

/// Drops a value that has taken the last of the memory.
pub(crate) fn with_room_to_spare<T>(value: T) -> Result<T> {
    Ok(memory::require_room(SPARE_BYTES, 1).map(|()| value)?)
}
