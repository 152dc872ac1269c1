//! Indented Rust source.

use std::fmt::{Debug, Display, Write};

#[derive(Default)]
pub(super) struct Code {
    pub text: String,
    depth: usize,
}

impl Code {
    pub(super) fn line(&mut self, line: impl Display) {
        let indent = 4 * self.depth;
        writeln!(self.text, "{:indent$}{line}", "").expect("a string takes any text");
    }

    /// Starts an item, with its documentation.
    pub(super) fn doc(&mut self, doc: impl Display) {
        if self.text.ends_with("}\n") || self.text.ends_with("};\n") {
            self.text.push('\n');
        }
        self.line(format_args!("/// {doc}"));
    }

    pub(super) fn block(&mut self, head: impl Display, body: impl FnOnce(&mut Code)) {
        self.enclose(head, "}", body);
    }

    pub(super) fn enclose(&mut self, head: impl Display, end: &str, body: impl FnOnce(&mut Code)) {
        self.line(format_args!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(end);
    }

    pub(super) fn module(&mut self, doc: impl Display, name: &str, body: impl FnOnce(&mut Code)) {
        self.doc(doc);
        self.block(format_args!("pub mod {name}"), body);
    }

    /// `Debug` writes numbers, arrays and strings as Rust's literals.
    pub(super) fn constant(&mut self, doc: impl Display, name: &str, ty: &str, value: impl Debug) {
        self.doc(doc);
        self.line(format_args!("pub const {name}: {ty} = {value:?};"));
    }
}

/// Any text as a span of code in a comment, which it cannot end.
pub(super) fn quote(text: &str) -> String {
    format!("`{}`", text.escape_debug().to_string().replace('`', "\\u{60}"))
}
