//! The interpreter, and what it shows of the transforms. No test here needs a driver.

mod calls;
mod dispatches;
mod faults;
mod transforms;

use tinct::run::{Options, Output, Value};
use tinct::{Diagnostics, Program};

const OUT: &str = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;";

fn program(source: &str) -> Program {
    Program::from_wgsl(source).unwrap()
}

/// `size` invocations of `body`, which has `i` and `out`. It is on line 2, after `declarations`.
fn kernel(declarations: &str, size: u32, body: &str) -> Program {
    let header = "fn main(@builtin(global_invocation_index) i: u32)";
    program(&format!(
        "{declarations} {OUT} @compute @workgroup_size({size}) {header} {{\n{body} }}"
    ))
}

fn zeros(count: usize) -> Options {
    Options::default().with("out", vec![0; count])
}

fn call(source: &str, arguments: &[Value]) -> Result<Output, Diagnostics> {
    program(source).call("f", arguments, &Options::default())
}

/// The one error, as `line: code: message`.
fn summary(result: Result<Output, Diagnostics>) -> String {
    let errors = result.unwrap_err();
    let line = errors.locate(errors[0].span).map_or(0, |range| range.start.line);
    format!("{line}: {}: {}", errors[0].code.name(), errors[0].message)
}
