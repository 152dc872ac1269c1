//! The rules that span statements and calls. They run on the IR of a module that has passed every
//! other check, and each looks at the function summaries first, to see whether it has any work.
//!
//! All of them count on a callee having a lower id than its callers.

mod aliasing;
mod buffer_views;
mod call_graph;
mod resources;
mod roots;
mod stages;
mod uniformity;

use crate::Features;
use tinct_ir::{Diagnostic, FunctionId, Module, OpSet, Opcode, Span};

/// To explain a fault takes a search of the module, so an analysis stops at this many.
const MAX_REPORTS: usize = 16;

/// The most steps of a chain of causes or calls that a diagnostic shows.
const MAX_STEPS: usize = 10;

/// Applies the rules on stages, resources, aliasing, buffer sizes and uniformity.
pub(crate) fn run(
    module: &Module,
    features: &Features,
    exempt: OpSet,
    diagnostics: &mut Vec<Diagnostic>,
) {
    stages::check(module, diagnostics);
    resources::check(module, diagnostics);
    if module.contents.ops.contains(Opcode::POINTER_PARAM) {
        aliasing::check(module, diagnostics);
        buffer_views::check(module, diagnostics);
    }
    uniformity::check(module, features, exempt, diagnostics);
}

fn function_name(module: &Module, function: FunctionId) -> &str {
    &module.names[module.functions[function].header.name]
}

/// Labels the steps of a chain. Of a long one, the two ends say the most.
fn label_chain(mut diagnostic: Diagnostic, mut steps: Vec<(Span, String)>) -> Diagnostic {
    if steps.len() > MAX_STEPS {
        let hidden = steps.drain(MAX_STEPS / 2..steps.len() - MAX_STEPS / 2).len();
        diagnostic =
            diagnostic.note(format!("steps left out of the middle of the chain: {hidden}"));
    }
    steps.into_iter().fold(diagnostic, |diagnostic, (span, text)| diagnostic.label(span, text))
}
