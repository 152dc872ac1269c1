//! How a rule gives up. Whoever can go on without its result reports the failure, and puts an
//! error type in its place, about which nothing more is ever said.

use tinct_ir::{Code, Diagnostic, Span};

pub(crate) enum Failure {
    New(Diagnostic),
    /// It follows from an error that has been reported already.
    Consequence,
}

pub(crate) type Fallible<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn label(self, span: Span, message: &str) -> Failure {
        match self {
            Failure::New(error) => Failure::New(error.label(span, message)),
            Failure::Consequence => Failure::Consequence,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::New(error)
    }
}

/// An error with this code and span, and a message as `format!` takes it.
macro_rules! error {
    ($code:ident, $span:expr, $($message:tt)+) => {
        $crate::failure::formatted(tinct_ir::Code::$code, $span, format_args!($($message)+))
    };
}

/// Returns a diagnostic, or the arguments of `error!`, as a failure.
macro_rules! fail {
    ($error:expr) => {
        return Err($crate::failure::Failure::New($error))
    };
    ($($error:tt)+) => {
        fail!(error!($($error)+))
    };
}

/// Does as `fail!` unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        if !$condition {
            fail!($($error)+);
        }
    };
}

#[cold]
pub(crate) fn formatted(code: Code, span: Span, message: std::fmt::Arguments) -> Diagnostic {
    Diagnostic::error(code, span, message.to_string())
}
