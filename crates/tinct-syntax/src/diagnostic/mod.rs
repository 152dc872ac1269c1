//! What the compiler has to say about a shader. Only byte spans are kept here: lines and columns
//! are worked out when a diagnostic is shown.

mod code;

pub use code::Code;

use crate::Span;
use std::ops::Deref;

/// How much a diagnostic matters, least first.
///
/// ```
/// let program = tinct::Program::from_wgsl("diagnostic(off, nonsense);")?;
/// assert_eq!(program.warnings()[0].severity, tinct::Severity::Warning);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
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
///
/// ```
/// let errors = tinct::Program::from_wgsl("const a = b;").unwrap_err();
/// let error: &tinct::Diagnostic = &errors[0];
/// assert!(error.message.contains("`b`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

/// What a [`Diagnostic`] says, and dereferences to.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const a = b;").unwrap_err();
/// let tinct::Details { code, span, .. } = *errors[0];
/// assert_eq!((code.name(), span.start), ("unknown-name", 10));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// Whether it stops the shader.
    pub severity: Severity,
    /// Its kind, for tools to match on.
    pub code: Code,
    /// What is wrong, in one line.
    pub message: String,
    /// The text at fault.
    pub span: Span,
    /// Remarks on pieces of the source, in reading order. One may be on `span` itself.
    pub labels: Vec<Label>,
    /// More on why, or on what to do.
    pub notes: Vec<String>,
    /// An edit that mends it, if one is clear.
    pub fix: Option<Fix>,
}

/// A remark on a piece of the source.
///
/// ```
/// let source = "const a = 1f * 2u;";
/// let errors = tinct::Program::from_wgsl(source).unwrap_err();
/// let label = &errors[0].labels[0];
/// assert_eq!((&source[label.span.range()], &*label.message), ("1f", "`f32`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The piece.
    pub span: Span,
    /// The remark.
    pub message: String,
}

/// An edit that mends the fault: `replacement` takes the place of `span`.
///
/// ```
/// let mut source = String::from("const color = 1; const a = colour;");
/// let errors = tinct::Program::from_wgsl(&source).unwrap_err();
/// let fix = errors[0].fix.as_ref().unwrap();
/// source.replace_range(fix.span.range(), &fix.replacement);
/// assert_eq!(source, "const color = 1; const a = color;");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What to tell the author.
    pub message: String,
    /// The text to take out.
    pub span: Span,
    /// The text to put in.
    pub replacement: String,
}

// Only the compiler makes diagnostics.
#[doc(hidden)]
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
