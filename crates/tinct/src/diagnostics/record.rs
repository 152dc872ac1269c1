//! Diagnostics as plain data, with lines and columns. With the `serde` feature, this is their JSON
//! form, on the command line and in the bindings.
//!
//! ```
//! let errors = tinct::Program::from_wgsl("const a: u32 = 1.5;").unwrap_err();
//! let record = errors.records("a.wgsl", tinct::record::Unit::Character).next().unwrap();
//! assert_eq!((record.severity, record.range.start.column), ("error", 16));
//! ```

use crate::{Diagnostics, Position, Severity, Span};

/// One diagnostic.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const a = b;").unwrap_err();
/// let record = errors.records("a.wgsl", tinct::record::Unit::Character).next().unwrap();
/// assert_eq!((record.severity, &*record.file), ("error", "a.wgsl"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Record {
    /// `error`, `warning` or `note`.
    pub severity: &'static str,
    /// What is wrong.
    pub message: String,
    /// What the caller calls the source.
    pub file: String,
    /// The text at fault. What has no place in the source is put at its start.
    pub range: Range,
    /// `None` for an error that is not about a shader, such as a missing file.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub explanation: Option<Explanation>,
}

/// What the compiler has to say beyond the message.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const a = b;").unwrap_err();
/// let record = errors.records("a.wgsl", tinct::record::Unit::Character).next().unwrap();
/// assert_eq!(record.explanation.unwrap().code, "unknown-name");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// The name of the diagnostic's [`Code`](crate::Code).
    pub code: &'static str,
    /// Remarks on pieces of the source.
    pub labels: Vec<Remark>,
    /// Remarks with no place.
    pub notes: Vec<String>,
    /// An edit that would mend it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub fix: Option<Edit>,
}

/// A remark on a piece of the source.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const a = 1f * 2u;").unwrap_err();
/// let record = errors.records("a.wgsl", tinct::record::Unit::Character).next().unwrap();
/// assert_eq!(record.explanation.unwrap().labels[0].message, "`f32`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Remark {
    /// The remark.
    pub message: String,
    /// The piece.
    pub range: Range,
}

/// A change to the source.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const color = 1; const a = colour;").unwrap_err();
/// let record = errors.records("a.wgsl", tinct::record::Unit::Character).next().unwrap();
/// assert_eq!(record.explanation.unwrap().fix.unwrap().replacement, "color");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Edit {
    /// What it does.
    pub message: String,
    /// The text to take out.
    pub range: Range,
    /// The text to put in.
    pub replacement: String,
}

/// From the first character to just after the last.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const a = bee;").unwrap_err();
/// let record = errors.records("a.wgsl", tinct::record::Unit::Character).next().unwrap();
/// assert_eq!(record.range.end.column - record.range.start.column, 3);
/// ```
pub type Range = std::ops::Range<Point>;

/// A place in the source.
///
/// ```
/// let errors = tinct::Program::from_wgsl("\nconst a = b;").unwrap_err();
/// let record = errors.records("a.wgsl", tinct::record::Unit::Character).next().unwrap();
/// assert_eq!((record.range.start.line, record.range.start.column), (2, 11));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Point {
    /// From 1.
    pub line: u32,
    /// From 1, in the [`Unit`] that was asked for.
    pub column: u32,
    /// With [`Unit::Utf16`], from 0 at the start of the source: an index into a JavaScript string.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub offset: Option<u32>,
}

/// What columns count.
///
/// ```
/// use tinct::record::Unit;
///
/// let errors = tinct::Program::from_wgsl("/* 🎨 */ const a = b;").unwrap_err();
/// let column = |unit| errors.records("a.wgsl", unit).next().unwrap().range.start.column;
/// assert_eq!([column(Unit::Character), column(Unit::Utf16)], [19, 20]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Unicode characters.
    Character,
    /// UTF-16 code units, as WebGPU counts.
    Utf16,
}

impl Unit {
    fn range(self, range: Option<std::ops::Range<Position>>) -> Range {
        const START: Position = Position { line: 1, column: 1, utf16_column: 1, utf16_offset: 0 };
        let point = |Position { line, column, utf16_column, utf16_offset }| match self {
            Unit::Character => Point { line, column, offset: None },
            Unit::Utf16 => Point { line, column: utf16_column, offset: Some(utf16_offset) },
        };
        let range = range.unwrap_or(START..START);
        point(range.start)..point(range.end)
    }
}

impl Record {
    /// An error that is not about a shader, such as a missing file.
    ///
    /// ```
    /// let record = tinct::record::Record::failure("a.wgsl", "cannot read it".into());
    /// assert_eq!((record.range.start.line, record.explanation), (1, None));
    /// ```
    pub fn failure(file: &str, message: String) -> Record {
        let range = Unit::Character.range(None);
        Record { severity: "error", message, file: file.to_owned(), range, explanation: None }
    }
}

impl Diagnostics {
    /// Each diagnostic as plain data. `file` is only copied into them.
    ///
    /// ```
    /// let errors = tinct::Program::from_wgsl("const a = b; const c = d;").unwrap_err();
    /// assert_eq!(errors.records("a.wgsl", tinct::record::Unit::Character).count(), 2);
    /// ```
    pub fn records(&self, file: &str, unit: Unit) -> impl Iterator<Item = Record> {
        let place = move |span: Span| unit.range(self.locate(span));
        self.iter().map(move |diagnostic| Record {
            severity: match diagnostic.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Note => "note",
            },
            message: diagnostic.message.clone(),
            file: file.to_owned(),
            range: place(diagnostic.span),
            explanation: Some(Explanation {
                code: diagnostic.code.name(),
                labels: Vec::from_iter(diagnostic.labels.iter().map(|label| Remark {
                    message: label.message.clone(),
                    range: place(label.span),
                })),
                notes: diagnostic.notes.clone(),
                fix: diagnostic.fix.as_ref().map(|fix| Edit {
                    message: fix.message.clone(),
                    range: place(fix.span),
                    replacement: fix.replacement.clone(),
                }),
            }),
        })
    }
}
