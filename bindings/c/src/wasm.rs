//! What JavaScript needs besides the C API, as it has no memory of its own in the module.

use std::cell::{Cell, RefCell};

/// Room for the arguments of one call. It is good until the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_scratch(size: usize) -> *mut u32 {
    thread_local!(static SCRATCH: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) });
    SCRATCH.with_borrow_mut(|scratch| {
        scratch.clear();
        scratch.reserve(size.div_ceil(4));
        scratch.as_mut_ptr()
    })
}

/// Two words that are JavaScript's for good, for output parameters.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_outputs() -> *mut [usize; 2] {
    thread_local!(static OUTPUTS: Cell<[usize; 2]> = const { Cell::new([0; 2]) });
    OUTPUTS.with(Cell::as_ptr)
}

/// The most bytes that a shader may have, so that no time is spent on copying far more.
#[unsafe(no_mangle)]
pub extern "C" fn tinct_source_limit() -> usize {
    tinct::limits::SOURCE_SIZE
}
