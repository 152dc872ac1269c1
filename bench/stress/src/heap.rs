//! The system's allocator, with counts for each thread. Every program that links this crate has it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What some work asked of the heap.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Calls to allocate or to resize.
    pub allocations: usize,
    /// All the bytes that those added, freed since or not.
    pub total: usize,
    /// The most bytes held at once.
    pub peak: usize,
    held: isize,
}

const UNUSED: Usage = Usage { allocations: 0, total: 0, peak: 0, held: 0 };

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(UNUSED) };
}

/// Counts what `work` allocates on this thread. Calls do not nest.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(UNUSED);
    (work(), USAGE.get())
}

fn record(old_size: usize, new_size: usize) {
    let mut usage = USAGE.get();
    usage.allocations += usize::from(new_size > 0);
    usage.total += new_size.saturating_sub(old_size);
    usage.held += new_size as isize - old_size as isize;
    usage.peak = usage.peak.max(usage.held.max(0) as usize);
    USAGE.set(usage);
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: each call goes to `System` as it came, and `record` neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        record(layout.size(), new_size);
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn a_resized_block_counts_once_towards_the_peak() {
    let ((), usage) = measure(|| {
        let mut bytes = std::hint::black_box(Vec::<u8>::with_capacity(100));
        bytes.reserve_exact(300);
        drop(std::hint::black_box(bytes));
        std::hint::black_box(Box::new(0_u64));
    });
    assert_eq!((usage.allocations, usage.total, usage.peak), (3, 308, 300));
}
