//! Moves the lines of a block comment together.

use crate::printer::INDENT;
use std::iter::repeat_n;
use tinct_syntax::is_line_break;

const BLANKS: [char; 2] = [' ', '\t'];

/// Where on its line a text ends.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    indent: u64,
    pub(crate) column: u64,
}

impl Place {
    pub(crate) fn after(text: &str) -> Place {
        let line = text.rsplit(is_line_break).next().unwrap_or_default();
        Place { indent: indent_of(line), column: width_of(line) }
    }
}

/// Adds `comment` to `text`. In the source it came after `before`.
pub(crate) fn write(text: &mut String, comment: &str, before: &str, line_ending: &str) {
    let comment = comment.replace("\r\n", "\n");
    let mut lines =
        comment.split(['\r', '\n']).map(|line| (indent_of(line), line.trim_start_matches(BLANKS)));
    let (old, new) = (Place::after(before), Place::after(text));
    text.extend(lines.next().map(|(_, first)| first));
    // Lines that are under the `/*` stay so. Others go with the code that it follows.
    let hangs = lines.clone().all(|(indent, words)| indent >= old.column || words.is_empty());
    let (from, to) = if hangs { (old.column, new.column) } else { (old.indent, new.indent) };
    for (indent, words) in lines {
        text.push_str(line_ending);
        if !words.is_empty() {
            text.extend(repeat_n(' ', (indent + to).saturating_sub(from) as usize));
            text.push_str(words);
        }
    }
}

fn indent_of(line: &str) -> u64 {
    width_of(&line[..line.len() - line.trim_start_matches(BLANKS).len()])
}

/// A tab reaches the next indent.
fn width_of(line: &str) -> u64 {
    line.chars()
        .fold(0, |width, it| (width + 1).next_multiple_of(if it == '\t' { INDENT } else { 1 }))
}
