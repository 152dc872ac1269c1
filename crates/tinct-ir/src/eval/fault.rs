use crate::{Builtin, Code, Const, Diagnostic, Module, Scalar, Span};
use std::fmt::Display;

/// Why an operation has no value. Boxed, so that a `Result` of a number stays in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<(Code, String)>);

impl Fault {
    #[cold]
    pub(super) fn new(code: Code, message: impl Display) -> Fault {
        Fault(Box::new((code, message.to_string())))
    }

    /// The result of `step` is too large.
    #[cold]
    pub(super) fn overflow(step: impl Display, scalar: Scalar) -> Fault {
        Fault::new(Code::Overflow, format_args!("`{step}` overflows `{}`", scalar.name()))
    }

    #[cold]
    pub fn at(self, span: Span) -> Diagnostic {
        let (code, message) = *self.0;
        Diagnostic::error(code, span, message)
    }

    /// The diagnostic for a fault in some step of a call, which shows the whole call too.
    #[cold]
    pub(super) fn in_call(
        self,
        module: &Module,
        builtin: Builtin,
        args: &[Const],
        span: Span,
    ) -> Diagnostic {
        let args: Vec<_> = args.iter().map(|&arg| module.spell_const(arg)).collect();
        let call = format!("`{builtin}({})`", args.join(", "));
        let diagnostic = self.at(span);
        if diagnostic.message.contains(&call) {
            return diagnostic;
        }
        diagnostic.note(format!("this came up while evaluating {call}"))
    }
}
