//! Explains why a list of transforms is in an order that breaks a contract.

use super::Contract;
use crate::transforms::CONTRACTS;
use tinct_ir::{Code, Diagnostic, Module, Properties, Span};

fn provider(property: Properties) -> &'static str {
    let provider = CONTRACTS.iter().find(|contract| contract.establishes.contains(property));
    provider.expect("some transform establishes every property").name
}

/// `late` had to come before whatever established `property`.
pub(super) fn too_late(late: Contract, property: Properties) -> Diagnostic {
    let (late, early) = (late.name, provider(property));
    Diagnostic::error(Code::TransformOrder, Span::NONE, format!("`{late}` cannot follow `{early}`"))
        .note(format!("put `{late}` first, so that `{early}` sees what it adds"))
}

/// `needy` requires a property that was never established, or has been broken since.
pub(super) fn too_early(module: &Module, needy: Contract, missing: Properties) -> Diagnostic {
    let provider = provider(missing);
    let message = format!("`{}` needs `{provider}` to run before it", needy.name);
    let error = Diagnostic::error(Code::TransformOrder, Span::NONE, message);
    let undoes = |name| CONTRACTS.iter().any(|it| it.name == name && it.breaks.contains(missing));
    match module.history.iter().rfind(|&&name| undoes(name)) {
        Some(breaker) => {
            error.note(format!("`{breaker}` undoes it, so put `{provider}` after that"))
        }
        None => error,
    }
}
