//! What the compiler has to say about a shader. Only byte spans are kept here: lines and columns
//! are worked out when a diagnostic is shown.

mod code;

pub use code::Code;

use crate::Span;
use std::ops::Deref;

/// How much a diagnostic matters, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing. WGSL calls this `info`.
    Note,
    /// The shader is accepted, but may not do what its author meant, or may not work everywhere.
    Warning,
    /// The shader is rejected.
    Error,
}

/// One message about a shader. Boxed, so that a `Result` which holds one stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// The text at fault.
    pub span: Span,
    /// Remarks on pieces of the source, in reading order. One may be on `span` itself.
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

/// An edit that mends the fault: `replacement` takes the place of `span`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub message: String,
    pub span: Span,
    pub replacement: String,
}

impl Diagnostic {
    #[cold]
    pub fn new(severity: Severity, code: Code, span: Span, message: impl Into<String>) -> Self {
        let (message, labels, notes) = (message.into(), Vec::new(), Vec::new());
        Self(Box::new(Details { severity, code, message, span, labels, notes, fix: None }))
    }

    #[cold]
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    #[must_use]
    pub fn label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.0.labels.push(Label { span, message: message.into() });
        self
    }

    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Starts the message with the name of what was running.
    #[must_use]
    pub fn within(mut self, name: &str) -> Self {
        self.0.message = format!("`{name}`: {}", self.message);
        self
    }

    #[must_use]
    pub fn fix(mut self, message: impl Into<String>, span: Span, with: impl Into<String>) -> Self {
        self.0.fix = Some(Fix { message: message.into(), span, replacement: with.into() });
        self
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}
