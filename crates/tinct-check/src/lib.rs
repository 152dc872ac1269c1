//! From a syntax tree to IR, with every rule of WGSL applied.
//!
//! One walk resolves names, finds types, folds const-expressions, applies the rules and emits IR.
//! The rules that need a whole function or entry point then run on that IR, in `analysis`.

#[macro_use]
mod failure;

mod advice;
mod analysis;
mod attributes;
mod checker;
mod declarations;
mod expressions;
mod features;
mod operand;
pub mod record;
mod recovery;
mod scope;
mod statements;
mod types;

pub use attributes::{builtin_value_extension, builtin_value_type};
pub use features::Features;

use checker::Checker;
use tinct_ir::{Code, Diagnostic, Module, OpSet, Severity, Span};
use tinct_syntax::limits;

/// The verdict on a shader.
#[derive(Debug)]
pub struct Checked {
    /// Frozen. There is one if and only if no diagnostic is an error.
    pub module: Option<Module>,
    /// In the order of the source text.
    pub diagnostics: Vec<Diagnostic>,
}

/// Parses and checks a shader that may use `features`.
pub fn check(source: &str, features: &Features) -> Checked {
    let mut checked = Checked { module: None, diagnostics: Vec::new() };
    let Checked { module, diagnostics } = &mut checked;
    if let Some(module) = build(source, features, module, diagnostics) {
        module.keep_all();
        analysis::run(module, features, OpSet::EMPTY, diagnostics);
        module.freeze();
    }
    if !diagnostics.is_empty() {
        put_in_order(diagnostics);
    }
    if error_count(diagnostics) > 0 {
        *module = None;
    }
    checked
}

/// Makes a module in its `place`, as it is large to move, and gives it unless there is an error.
#[inline]
fn build<'m>(
    source: &str,
    features: &Features,
    place: &'m mut Option<Module>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<&'m mut Module> {
    let tree = tinct_syntax::parse(source, diagnostics);
    if !recovery::is_worth_checking(&tree) {
        return None;
    }
    let module = place.insert(Module::new(source));
    let is_sound = Checker::new(&tree, module, features, diagnostics).run();
    is_sound.then_some(module)
}

/// What WGSL's rules find wrong with IR from another source, which has passed the verifier. Every
/// call of the `exempt` functions has its uniformity rule turned off.
pub fn check_module(module: &Module, exempt: OpSet) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    match declarations::check_built(module) {
        Err(failure::Failure::New(error)) => errors.push(error),
        _ => analysis::run(module, &Features::ALL, exempt, &mut errors),
    }
    errors
}

/// What is wrong with a shader's syntax alone.
pub fn check_syntax(source: &str) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    tinct_syntax::parse(source, &mut diagnostics);
    put_in_order(&mut diagnostics);
    diagnostics
}

fn error_count(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count()
}

#[cold]
fn put_in_order(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    let errors = error_count(diagnostics);
    let counts = [(errors, "errors"), (diagnostics.len() - errors, "warnings")];
    if let Some((count, kind)) = counts.iter().find(|&&(count, _)| count >= limits::ERRORS) {
        let message = format!("stopped after {count} {kind}; there may be more");
        diagnostics.push(Diagnostic::new(Severity::Note, Code::LimitExceeded, Span::NONE, message));
    }
}
