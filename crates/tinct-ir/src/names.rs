use crate::Span;
use std::ops::Index;
use std::sync::Arc;

/// The name of a declaration, as a range of [`Names`]. Names are only for people to read: two
/// things may share one, and the same text may have many `Name`s.
#[derive(Clone, Copy, Debug)]
pub struct Name(Span);

impl Name {
    /// The identifier that stands at `span` in the source.
    pub const fn at(span: Span) -> Name {
        Name(span)
    }
}

/// The source text, followed by the names that the compiler has made up.
#[derive(Clone, Debug)]
pub struct Names {
    source: Arc<str>,
    added: String,
}

impl Names {
    pub(crate) fn new(source: &str) -> Names {
        Names { source: source.into(), added: String::new() }
    }

    pub fn source(&self) -> &Arc<str> {
        &self.source
    }

    /// The bytes from where a name starts to the end of what holds it, and the name's length. A
    /// block of fixed size is far quicker to copy than just the name.
    #[inline]
    pub fn onward(&self, Name(span): Name) -> (&[u8], usize) {
        let range = span.range();
        match range.start.checked_sub(self.source.len()) {
            Some(start) => (&self.added.as_bytes()[start..], range.len()),
            None => (&self.source.as_bytes()[range.start..], range.len()),
        }
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.added.reserve(bytes);
    }

    pub fn add(&mut self, text: &str) -> Name {
        self.append(|names| names.added.push_str(text))
    }

    /// Adds `stem_suffix`.
    pub fn derive(&mut self, Name(stem): Name, suffix: &str) -> Name {
        self.append(|Names { source, added }| {
            match stem.range().start.checked_sub(source.len()) {
                Some(start) => added.extend_from_within(start..start + stem.range().len()),
                None => added.push_str(&source[stem.range()]),
            }
            added.extend(["_", suffix]);
        })
    }

    #[inline]
    fn append(&mut self, write: impl FnOnce(&mut Names)) -> Name {
        if self.added.capacity() == 0 {
            self.added = String::with_capacity(120);
        }
        let end = |names: &Names| (names.source.len() + names.added.len()) as u32;
        let start = end(self);
        write(self);
        Name(Span::new(start, end(self)))
    }
}

impl Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, Name(span): Name) -> &str {
        let range = span.range();
        match range.start.checked_sub(self.source.len()) {
            Some(start) => &self.added[start..start + range.len()],
            None => &self.source[range],
        }
    }
}
