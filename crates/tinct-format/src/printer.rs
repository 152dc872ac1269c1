//! From measured groups to lines.

use crate::comment::{self, Place};
use crate::layout::{Break, Op, columns};
use std::iter::repeat_n;

pub(crate) const INDENT: u64 = 4;

/// Comments after neighbouring lines are lined up, unless the lines differ in length by more.
const MOST_PADDING: u64 = 24;

#[derive(Clone, Copy)]
struct Group {
    is_broken: bool,
    /// The indent of the line that it starts on.
    base: u64,
    indent: u64,
    /// The line on which its latest item started.
    item_line: usize,
}

/// Where a line comment follows code.
struct Remark {
    offset: usize,
    line: usize,
    indent: u64,
    column: u64,
}

pub(crate) struct Printer {
    text: String,
    width: u64,
    line_ending: &'static str,
    group: Group,
    enclosing: Vec<Group>,
    /// Line breaks wait for text, so that a second request can change the first one's indent.
    pending_breaks: usize,
    line: usize,
    /// Where the latest line starts in the text, after its indent.
    line_start: usize,
    indent: u64,
    column: u64,
    remarks: Vec<Remark>,
}

impl Printer {
    pub(crate) fn new(width: u16, line_ending: &'static str, expected_size: usize) -> Printer {
        Printer {
            text: String::with_capacity(expected_size + expected_size / 8),
            width: width.into(),
            line_ending,
            group: Group { is_broken: true, base: 0, indent: 0, item_line: 0 },
            enclosing: Vec::new(),
            pending_breaks: 0,
            line: 0,
            line_start: 0,
            indent: 0,
            column: 0,
            remarks: Vec::new(),
        }
    }

    pub(crate) fn print(&mut self, ops: &[Op]) {
        for (at, &op) in ops.iter().enumerate() {
            match op {
                Op::Text(text) => self.write(text),
                Op::Space => self.space(),
                Op::Remark(text) => self.remark(text),
                Op::Comment(source, start) => self.comment(source.split_at(start as usize)),
                Op::Comma if self.group.is_broken => self.write(","),
                Op::Comma => {}
                Op::Begin { hangs, width } => self.begin(hangs, width),
                Op::Outdent => self.group.indent = self.group.base,
                Op::End => self.group = self.enclosing.pop().unwrap_or(self.group),
                Op::Break { kind, width } if self.takes(kind, width, &ops[at + 1..]) => {
                    self.newline(1);
                }
                Op::Break { kind: Break::Soft, .. } => {}
                Op::Break { .. } => self.space(),
                Op::Newline { is_blank } => self.newline(1 + usize::from(is_blank)),
            }
        }
    }

    /// The text, with comments lined up, and one line break at its end.
    pub(crate) fn finish(mut self) -> String {
        if !self.text.is_empty() {
            self.text.push_str(self.line_ending);
        }
        let are_neighbours = |a: &Remark, b: &Remark| {
            a.line + 1 == b.line
                && a.indent == b.indent
                && a.column.abs_diff(b.column) <= MOST_PADDING
        };
        let (mut aligned, mut copied) = (String::new(), 0);
        for run in self.remarks.chunk_by(are_neighbours) {
            let column = run.iter().map(|remark| remark.column).max().unwrap_or_default();
            for remark in run.iter().filter(|remark| remark.column < column) {
                aligned.push_str(&self.text[copied..remark.offset]);
                aligned.extend(repeat_n(' ', (column - remark.column) as usize));
                copied = remark.offset;
            }
        }
        if copied == 0 { self.text } else { aligned + &self.text[copied..] }
    }

    fn begin(&mut self, hangs: bool, width: u64) {
        let group = Group {
            is_broken: self.group.is_broken && self.column + width > self.width,
            base: self.indent,
            indent: self.indent + if hangs { INDENT } else { 0 },
            item_line: self.line,
        };
        self.enclosing.push(std::mem::replace(&mut self.group, group));
    }

    /// Whether the line ends at a break, which `rest` follows.
    fn takes(&self, kind: Break, item: u64, rest: &[Op]) -> bool {
        let Group { is_broken, base, indent, item_line } = self.group;
        let fits = |width| self.column + 1 + width <= self.width;
        is_broken
            && match kind {
                Break::Soft | Break::Line => true,
                Break::Operator if self.line == item_line || self.indent > base => true,
                Break::Operator => !self.follows_closer() || !fits(item),
                Break::Fill => !fits(item) || self.line > item_line,
                Break::Lead if fits(item) || indent > self.column => false,
                Break::Lead => indent + item <= self.width || !fits(unbreakable_width(rest)),
                Break::Brace => self.indent > base,
            }
    }

    fn newline(&mut self, count: usize) {
        if count > self.pending_breaks && !self.text.is_empty() {
            self.line += count - self.pending_breaks;
            self.pending_breaks = count;
        }
        self.group.item_line = self.line;
        (self.indent, self.column) = (self.group.indent, self.group.indent);
    }

    fn space(&mut self) {
        if self.pending_breaks == 0 && !self.text.is_empty() {
            self.text.push(' ');
            self.column += 1;
        }
    }

    #[inline]
    fn write(&mut self, text: &str) {
        if self.pending_breaks > 0 {
            self.text.extend(repeat_n(self.line_ending, std::mem::take(&mut self.pending_breaks)));
            self.text.extend(repeat_n(' ', self.indent as usize));
            self.line_start = self.text.len();
        }
        self.text.push_str(text);
        self.column += columns(text);
    }

    fn remark(&mut self, comment: &str) {
        let Printer { line, indent, column, .. } = *self;
        if !self.follows_closer() {
            self.remarks.push(Remark { offset: self.text.len(), line, indent, column });
        }
        self.space();
        self.write(comment);
    }

    fn comment(&mut self, (before, comment): (&str, &str)) {
        self.write("");
        comment::write(&mut self.text, comment, before, self.line_ending);
        (self.line, self.line_start) = (self.line + 1, self.text.len());
        self.column = Place::after(&self.text).column;
    }

    /// Whether the line starts by closing a bracket.
    fn follows_closer(&self) -> bool {
        self.text[self.line_start..].starts_with([')', ']', '}'])
    }
}

/// The width of what comes before the next break.
fn unbreakable_width(ops: &[Op]) -> u64 {
    let width = |op: &Op| match op {
        Op::Break { .. } | Op::Newline { .. } | Op::Comment(..) => None,
        Op::Text(text) => Some(columns(text)),
        Op::Space => Some(1),
        _ => Some(0),
    };
    ops.iter().map_while(width).sum()
}
