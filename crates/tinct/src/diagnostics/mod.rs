//! Diagnostics together with the source that they speak of.

mod lines;
pub mod record;
mod render;

pub use lines::Position;
pub use render::{Style, printable};

use crate::{Diagnostic, Span};
use lines::Lines;
use std::fmt;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

/// A list of [`Diagnostic`]s, which knows their source and so can place and show them.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const π = 3.14;\nconst τ = 2 * pi;").unwrap_err();
/// let place = errors.locate(errors[0].span).unwrap();
/// assert_eq!((place.start.line, place.start.column), (2, 15));
/// eprint!("{}", errors.render("circle.wgsl", tinct::Style::Plain));
/// ```
#[derive(Clone)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    source: Arc<str>,
    lines: OnceLock<Box<Lines>>,
}

impl Diagnostics {
    pub(crate) fn new(source: Arc<str>, list: Vec<Diagnostic>) -> Diagnostics {
        Diagnostics { list, source, lines: OnceLock::new() }
    }

    /// Where a span starts and ends. `None` for a fault that is not in the source, such as an
    /// unknown entry point.
    ///
    /// ```
    /// let errors = tinct::Program::from_wgsl("const a = bee;").unwrap_err();
    /// let place = errors.locate(errors[0].span).unwrap();
    /// assert_eq!((place.start.column, place.end.column), (11, 14));
    /// ```
    pub fn locate(&self, span: Span) -> Option<Range<Position>> {
        self.source.get(span.range())?;
        let position = |offset| self.lines().position(offset as usize);
        Some(position(span.start)..position(span.end))
    }

    /// Every diagnostic with its excerpt of the source, for a person to read. `path` is only shown.
    ///
    /// ```
    /// let errors = tinct::Program::from_wgsl("const a = b;").unwrap_err();
    /// assert!(errors.render("a.wgsl", tinct::Style::Plain).contains("--> a.wgsl:1:11"));
    /// ```
    pub fn render(&self, path: &str, style: Style) -> String {
        self.iter().map(|one| render::render(one, path, self.lines(), style) + "\n\n").collect()
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Box::new(Lines::new(&self.source)))
    }
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.list
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render("wgsl", Style::Plain).trim_end())
    }
}

/// The same as `Display`, since this is what `unwrap` and an error from `main` print.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}
