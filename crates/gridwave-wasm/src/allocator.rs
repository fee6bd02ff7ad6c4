//! The usual allocator, kept out of line. Otherwise its checks are copied into every place that
//! frees anything, which adds 12 kB to the gzipped download.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

#[global_allocator]
static ALLOCATOR: OutOfLine = OutOfLine;

struct OutOfLine;

// SAFETY: each method passes its arguments, and so its caller's promises, on to `System`.
#[allow(unsafe_op_in_unsafe_fn)]
unsafe impl GlobalAlloc for OutOfLine {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        System.alloc(layout)
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        System.alloc_zeroed(layout)
    }

    #[inline(never)]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        System.realloc(memory, layout, size)
    }

    #[inline(never)]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        System.dealloc(memory, layout);
    }
}
