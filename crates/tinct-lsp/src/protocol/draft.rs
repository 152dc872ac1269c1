//! A text in the editor's terms. It is a rope, so that to find a position in it or to make a change
//! takes logarithmic time, however many changes come together and in whatever order.

use super::document::Encoding;
use gen_lsp_types::Position;
use gen_lsp_types::TextDocumentContentChangeEvent::{self as Change, *};
use ropey::Rope;

pub(super) struct Draft {
    rope: Rope,
    encoding: Encoding,
}

impl Draft {
    pub(super) fn new(text: &str, encoding: Encoding) -> Draft {
        Draft { rope: text.into(), encoding }
    }

    pub(super) fn text(&self) -> String {
        String::from(&self.rope)
    }

    pub(super) fn apply(&mut self, change: Change) {
        match change {
            TextDocumentContentChangePartial(part) => {
                let mut ends = [part.range.start, part.range.end].map(|end| self.char_at(end));
                ends.sort_unstable();
                self.rope.remove(ends[0]..ends[1]);
                self.rope.insert(ends[0], &part.text);
            }
            TextDocumentContentChangeWholeDocument(whole) => self.rope = whole.text.into(),
        }
    }

    pub(super) fn byte_at(&self, position: Position) -> usize {
        self.rope.char_to_byte(self.char_at(position))
    }

    /// A position past the end of its line, or of the text, means that end.
    fn char_at(&self, position: Position) -> usize {
        let (number, units) = (position.line as usize, position.character as usize);
        let Some(line) = self.rope.get_line(number) else { return self.rope.len_chars() };
        let backwards = line.chars_at(line.len_chars()).reversed();
        let ending = backwards.take_while(|last| matches!(last, '\r' | '\n')).count();
        let column = match self.encoding {
            Encoding::Utf8 => line.byte_to_char(units.min(line.len_bytes())),
            Encoding::Utf16 => line.utf16_cu_to_char(units.min(line.len_utf16_cu())),
            Encoding::Utf32 => units,
        };
        self.rope.line_to_char(number) + column.min(line.len_chars() - ending)
    }
}
