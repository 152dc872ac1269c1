//! An interpreter of the IR.
//!
//! - `code` lowers the functions to one list of steps, whose operands are addresses.
//! - `machine` runs those steps, and watches for what a GPU would let pass in silence.
//! - `data` turns the host's [`Value`]s into bytes, and back.
//!
//! All arithmetic is [`tinct_ir::eval`]'s. Nothing recurses but on the depth of a type.

mod budget;
mod bytes;
mod code;
mod data;
mod machine;
mod options;

pub use data::{Data, Value};
pub use options::{MAX_INVOCATIONS, MAX_MEMORY, MAX_WORKGROUPS, Options, Output};

use budget::Budget;
use code::Code;
use machine::Machine;
use tinct_ir::{Diagnostic, FunctionId, Module};

type Result<T = ()> = std::result::Result<T, Diagnostic>;

/// Runs the workgroups of a compute entry point. The module must have no overrides left.
pub fn dispatch(module: &Module, entry_point: FunctionId, options: &Options) -> Result<Output> {
    let mut budget = Budget::new(options.memory_limit);
    let code = Code::lower(module, entry_point, &mut budget)?;
    Machine::new(module, &code, options, budget)?.dispatch(&module.functions[entry_point])
}

/// Runs any function once. The module must have no overrides left.
pub fn call(
    module: &Module,
    function: FunctionId,
    arguments: &[Value],
    options: &Options,
) -> Result<Output> {
    let mut budget = Budget::new(options.memory_limit);
    let code = Code::lower(module, function, &mut budget)?;
    Machine::new(module, &code, options, budget)?.call(&module.functions[function], arguments)
}
