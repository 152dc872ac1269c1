//! Lays WGSL out in one style. Only blankspace and trailing commas change.
//!
//! `style` goes through the tokens and chooses what separates each from the next, with the help of
//! the `shapes` that the tree gives to expressions. `cursor` weaves the comments in, wherever they
//! are. `layout` measures each group, and `printer` breaks those that do not fit. Each step takes
//! linear time, and only brackets recurse.

mod comment;
mod cursor;
mod layout;
mod printer;
mod shapes;
mod style;

use tinct_syntax::{Diagnostic, Severity};

/// The width of a line, unless another is asked for.
pub const DEFAULT_WIDTH: u16 = 100;

/// `source`, laid out for lines of `width` characters, or else its syntax errors.
pub fn format(source: &str, width: u16) -> Result<String, Vec<Diagnostic>> {
    let mut errors = Vec::new();
    let tree = tinct_syntax::parse(source, &mut errors);
    errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(errors);
    }
    let printer = printer::Printer::new(width, line_ending(source), source.len());
    let mut cursor = cursor::Cursor::new(&tree, layout::Layout::new(printer));
    cursor.module();
    Ok(cursor.layout.finish())
}

/// That of the first line.
fn line_ending(source: &str) -> &'static str {
    match source.find(['\r', '\n']).map(|at| &source.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
