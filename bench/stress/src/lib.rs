//! Generated shaders that are large in one direction, and what each part of Tinct spends on them.
//!
//! The tests of this crate hold Tinct to counts of bytes, which do not vary with the machine. Its
//! program, `cargo xtask stress`, reports times too.

#[expect(unsafe_code, reason = "an allocator is an unsafe trait")]
pub mod heap;
pub mod shapes;
mod tasks;

pub use tasks::{Input, Task, targets, tasks};

/// Runs `work` with as little stack as a host may give the compiler.
pub fn on_small_stack<T: Send>(name: &str, work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().name(name.to_owned()).stack_size(1 << 20);
    std::thread::scope(|scope| {
        let running = thread.spawn_scoped(scope, work).expect("a thread can start");
        running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
