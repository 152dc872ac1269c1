//! An open text, and the way between its byte offsets and the protocol's positions.
//!
//! The protocol ends a line only at a line feed, a carriage return or both. WGSL's other line
//! breaks are characters like any other here.

use super::draft::Draft;
use crate::analysis::Analysis;
use gen_lsp_types::{
    Location, Position, Range, TextDocumentContentChangeEvent, TextDocumentItem, TextEdit, Uri,
    WorkspaceEdit,
};
use tinct_syntax::{Diagnostic, Span};

/// What a position's `character` counts.
#[derive(Clone, Copy, Default)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub(super) fn named(name: &str) -> Option<Encoding> {
        [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32].into_iter().find(|it| it.name() == name)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "utf-8",
            Encoding::Utf16 => "utf-16",
            Encoding::Utf32 => "utf-32",
        }
    }

    pub(super) fn length(self, text: &str) -> usize {
        match self {
            Encoding::Utf8 => text.len(),
            Encoding::Utf16 => text.encode_utf16().count(),
            Encoding::Utf32 => text.chars().count(),
        }
    }
}

/// A place in the text, counted from its start in both ways.
#[derive(Clone, Copy, Default)]
struct Mark {
    bytes: usize,
    units: usize,
}

pub(super) struct Document {
    pub(super) uri: Uri,
    pub(super) version: i32,
    /// What was last published. `None` if the text has changed since.
    pub(super) diagnostics: Option<Vec<Diagnostic>>,
    draft: Draft,
    /// The draft in one piece. The fields below index it, as an answer may have a position for each token.
    text: String,
    encoding: Encoding,
    line_starts: Vec<usize>,
    /// The start, and the end of each character outside ASCII. Between marks, a byte is a unit.
    marks: Vec<Mark>,
}

impl Document {
    pub(super) fn new(item: TextDocumentItem, encoding: Encoding) -> Document {
        let TextDocumentItem { uri, version, text, .. } = item;
        let (draft, line_starts, marks) = (Draft::new(&text, encoding), Vec::new(), Vec::new());
        let mut document =
            Document { uri, version, diagnostics: None, draft, text, encoding, line_starts, marks };
        document.index();
        document
    }

    pub(super) fn edit(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        (self.version, self.diagnostics) = (version, None);
        changes.into_iter().for_each(|change| self.draft.apply(change));
        self.text = self.draft.text();
        self.index();
    }

    /// The shader, which spans count from. A byte-order mark is the file's, and no part of it.
    pub(super) fn source(&self) -> &str {
        self.text.strip_prefix('\u{feff}').unwrap_or(&self.text)
    }

    pub(super) fn analysis(&self) -> Analysis<'_> {
        Analysis::new(self.source())
    }

    pub(super) fn offset(&self, position: Position) -> u32 {
        self.draft.byte_at(position).saturating_sub(self.source_start()) as u32
    }

    pub(super) fn span(&self, range: Range) -> Span {
        Span::new(self.offset(range.start), self.offset(range.end))
    }

    pub(super) fn position(&self, offset: u32) -> Position {
        let byte = offset as usize + self.source_start();
        let line = self.line_starts.partition_point(|&start| start <= byte) - 1;
        let character = self.units_before(byte) - self.units_before(self.line_starts[line]);
        Position::new(line as u32, character as u32)
    }

    /// What has no place in the source is put at its start.
    pub(super) fn range(&self, span: Span) -> Range {
        let Span { start, end } = if span == Span::NONE { Span::default() } else { span };
        Range::new(self.position(start), self.position(end))
    }

    pub(super) fn location(&self, span: Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    /// Puts `text` in each of `places`.
    pub(super) fn replacement(&self, places: &[Span], text: &str) -> WorkspaceEdit {
        let edits = places.iter().map(|&place| TextEdit::new(self.range(place), text.to_owned()));
        let changes = Some([(self.uri.clone(), edits.collect())].into());
        WorkspaceEdit { changes, ..Default::default() }
    }

    fn source_start(&self) -> usize {
        self.text.len() - self.source().len()
    }

    fn index(&mut self) {
        let bytes = self.text.as_bytes();
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let last_bytes = breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        self.line_starts = std::iter::once(0).chain(last_bytes.map(|at| at + 1)).collect();

        let mut last = Mark::default();
        self.marks = vec![last];
        if !self.text.is_ascii() {
            for (at, wide) in self.text.match_indices(|character: char| !character.is_ascii()) {
                let units = last.units + (at - last.bytes) + self.encoding.length(wide);
                last = Mark { bytes: at + wide.len(), units };
                self.marks.push(last);
            }
        }
    }

    fn units_before(&self, byte: usize) -> usize {
        let mark = self.marks[self.marks.partition_point(|mark| mark.bytes <= byte) - 1];
        mark.units + (byte - mark.bytes)
    }
}
