//! A seeded generator of valid compute shaders that have one right result, to the bit.
//!
//! - There is one invocation, and every loop has a small count.
//! - Every float is a small whole number, so no operation rounds.
//! - Every operation has a run-time operand, so none is an error at compile time.
//! - What is computed is folded into a hash, so that a wrong value shows in the buffers.

mod declarations;
mod expressions;
mod names;
mod places;
mod statements;
mod types;

use fastrand::Rng;
use places::{Function, Symbol};
use types::{Struct, Type};

/// A shader whose entry point is `main`, and the buffers to run one workgroup of it on.
pub struct Program {
    pub wgsl: String,
    /// By binding, in group 0.
    pub buffers: Vec<Buffer>,
}

pub struct Buffer {
    pub is_uniform: bool,
    pub contents: Vec<u8>,
}

/// Whether indices may be out of bounds. If they are, the result is one only under `robustness`.
#[derive(Clone, Copy, PartialEq)]
pub enum Indices {
    InBounds,
    Any,
}

pub fn generate(seed: u64, indices: Indices) -> Program {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        indices,
        text: String::new(),
        buffers: Vec::new(),
        structs: Vec::new(),
        types: Vec::new(),
        functions: Vec::new(),
        scope: Vec::new(),
        block_start: 0,
        global_names: Vec::new(),
        touched: Vec::new(),
        result: None,
        indent: 0,
        serial: 0,
    };
    generator.module();
    Program { wgsl: generator.text, buffers: generator.buffers }
}

struct Generator {
    random: Rng,
    indices: Indices,
    text: String,
    buffers: Vec<Buffer>,
    structs: Vec<Struct>,
    /// A few types that are used again and again, so that values have places to go.
    types: Vec<Type>,
    functions: Vec<Function>,
    /// Every declaration that is in scope, hidden or not, innermost last.
    scope: Vec<Symbol>,
    /// Where in `scope` the innermost block starts.
    block_start: usize,
    /// The module-scope names that are still to be given out.
    global_names: Vec<&'static str>,
    /// The variables that the current function uses, itself or through calls.
    touched: Vec<usize>,
    /// What the current function returns.
    result: Option<Type>,
    indent: usize,
    serial: usize,
}

impl Generator {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([&"    ".repeat(self.indent), line.as_ref(), "\n"]);
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.random.u32(..odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn next_serial(&mut self) -> usize {
        self.serial += 1;
        self.serial
    }
}
