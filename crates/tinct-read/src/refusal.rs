//! Why a module is not read.

use tinct_ir::{Code, Diagnostic, Flaw, Span};

pub(crate) type Result<T = ()> = std::result::Result<T, Refusal>;

/// Boxed, so that a `Result` of a value stays in registers.
#[derive(Clone)]
pub(crate) struct Refusal(Box<(Code, String, Span)>);

impl Refusal {
    #[cold]
    pub(crate) fn new(code: Code, message: std::fmt::Arguments) -> Refusal {
        let message = match code {
            Code::Unsupported => format!("WGSL cannot express {message}"),
            _ => message.to_string(),
        };
        Refusal(Box::new((code, message, Span::NONE)))
    }

    #[cold]
    pub(crate) fn flawed(flaw: Flaw) -> Refusal {
        let Flaw { reason, span, .. } = flaw;
        let message = format_args!("this is malformed, or has no counterpart in WGSL: {reason}");
        Refusal::new(Code::InvalidSpirv, message).at(span)
    }

    /// Blames an instruction, unless a more precise one has been blamed already.
    #[cold]
    pub(crate) fn at(mut self, span: Span) -> Refusal {
        if self.0.2 == Span::NONE {
            self.0.2 = span;
        }
        self
    }

    pub(crate) fn is_unsupported(&self) -> bool {
        self.0.0 == Code::Unsupported
    }
}

impl From<Diagnostic> for Refusal {
    #[cold]
    fn from(error: Diagnostic) -> Refusal {
        Refusal(Box::new((error.code, error.message.clone(), error.span)))
    }
}

impl From<Refusal> for Diagnostic {
    #[cold]
    fn from(refusal: Refusal) -> Diagnostic {
        let (code, message, span) = *refusal.0;
        Diagnostic::error(code, span, message)
    }
}

/// Returns a refusal. The message of an `Unsupported` one is just the feature.
macro_rules! fail {
    ($code:ident, $($message:tt)+) => {
        return Err($crate::refusal::Refusal::new(tinct_ir::Code::$code, format_args!($($message)+)))
    };
}

/// Does as `fail!` unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($refusal:tt)+) => {
        if !$condition {
            fail!($($refusal)+);
        }
    };
}
