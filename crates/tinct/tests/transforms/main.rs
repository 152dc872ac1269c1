//! The transforms that users can ask for: WGSL in, WGSL out.

mod host_values;
mod module;
mod pipeline;
mod polyfill;
mod safety;
mod vertex_pulling;

use expect_test::Expect;
use tinct::{Binding, Pipeline, Program, Step, Transformed};

fn at(group: u32, binding: u32) -> Binding {
    Binding { group, binding }
}

fn only(step: impl Into<Step>) -> Pipeline {
    Pipeline::new().then(step)
}

#[track_caller]
fn run(pipeline: Pipeline, source: &str) -> Transformed {
    pipeline.run(&Program::from_wgsl(source).unwrap()).unwrap()
}

/// The program's text, which must be valid.
#[track_caller]
fn text(program: &Program) -> String {
    let text = program.to_wgsl(&Default::default()).unwrap().text;
    Program::from_wgsl(&text).unwrap();
    text
}

#[track_caller]
fn check(pipeline: Pipeline, source: &str, expected: Expect) -> Transformed {
    let transformed = run(pipeline, source);
    expected.assert_eq(&text(&transformed.program));
    transformed
}

/// The code, message and notes of the error.
#[track_caller]
fn error(pipeline: Pipeline, source: &str) -> String {
    let errors = pipeline.run(&Program::from_wgsl(source).unwrap()).unwrap_err();
    format!("{}: {} ({})\n", errors[0].code, errors[0].message, errors[0].notes.join("; "))
}
