//! From byte offsets to lines and columns.

use std::ops::Range;

/// A place in the source. Lines end where WGSL says they do, so CRLF is one line break.
///
/// ```
/// let errors = tinct::Program::from_wgsl("\n/* 🎨 */ const a = b;").unwrap_err();
/// let start = errors.locate(errors[0].span).unwrap().start;
/// assert_eq!((start.line, start.column, start.utf16_column), (2, 19, 20));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// From 1. WebGPU's `lineNum`.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// From 1, in UTF-16 code units. WebGPU's `linePos`.
    pub utf16_column: u32,
    /// From 0 at the start of the source, in UTF-16 code units. WebGPU's `offset`.
    pub utf16_offset: u32,
}

#[derive(Clone)]
pub(super) struct Lines {
    /// The source, with each line break changed to one of as many bytes that ends in `\n`.
    text: String,
    starts: Vec<Mark>,
    /// A mark every so many bytes, so that placing an offset in a very long line is quick.
    milestones: Vec<Mark>,
}

/// How much text there is before some point.
#[derive(Clone, Copy, Default)]
struct Mark {
    bytes: usize,
    chars: u32,
    utf16: u32,
}

const MILESTONE_SPACING: usize = 256;

impl Mark {
    fn past(self, c: char) -> Mark {
        Mark {
            bytes: self.bytes + c.len_utf8(),
            chars: self.chars + 1,
            utf16: self.utf16 + c.len_utf16() as u32,
        }
    }
}

impl Lines {
    pub(super) fn new(source: &str) -> Lines {
        let mut mark = Mark::default();
        let mut lines = Lines {
            text: String::with_capacity(source.len()),
            starts: vec![mark],
            milestones: vec![mark],
        };
        for c in source.chars() {
            mark = mark.past(c);
            let is_break = tinct_syntax::is_line_break(c)
                && !(c == '\r' && source[mark.bytes..].starts_with('\n'));
            if is_break {
                lines.text.push_str(&"  \n"[3 - c.len_utf8()..]);
                lines.starts.push(mark);
            } else {
                lines.text.push(c);
            }
            if is_break || (mark.chars as usize).is_multiple_of(MILESTONE_SPACING) {
                lines.milestones.push(mark);
            }
        }
        lines
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let near = self.milestones[last_at_or_before(&self.milestones, offset)];
        let mark = self.text[near.bytes..offset].chars().fold(near, Mark::past);
        let line = last_at_or_before(&self.starts, offset);
        let start = self.starts[line];
        Position {
            line: line as u32 + 1,
            column: mark.chars - start.chars + 1,
            utf16_column: mark.utf16 - start.utf16 + 1,
            utf16_offset: mark.utf16,
        }
    }

    /// The whole lines that `bytes` touches, and the number of the first.
    pub(super) fn around(&self, bytes: Range<usize>) -> (Range<usize>, usize) {
        let [first, last] =
            [bytes.start, bytes.end].map(|offset| last_at_or_before(&self.starts, offset));
        let end = self.starts.get(last + 1).map_or(self.text.len(), |next| next.bytes);
        (self.starts[first].bytes..end, first + 1)
    }
}

fn last_at_or_before(marks: &[Mark], offset: usize) -> usize {
    marks.partition_point(|mark| mark.bytes <= offset) - 1
}
