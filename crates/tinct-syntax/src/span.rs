use std::ops::Range;

/// A range of bytes in the source text.
///
/// ```
/// let errors = tinct::Program::from_wgsl("const a = bee;").unwrap_err();
/// assert_eq!((errors[0].span.start, errors[0].span.end), (10, 13));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The offset of its first byte.
    pub start: u32,
    /// The offset just past its last byte.
    pub end: u32,
}

impl Span {
    /// For what has no place in the source, such as a pipeline setting.
    pub const NONE: Span = Span { start: u32::MAX, end: u32::MAX };

    /// From `start` up to `end`.
    ///
    /// ```
    /// assert_eq!(tinct::Span::new(2, 5).range(), 2..5);
    /// ```
    pub const fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    /// From the start of `self` to the end of `last`.
    ///
    /// ```
    /// use tinct::Span;
    ///
    /// assert_eq!(Span::new(2, 5).to(Span::new(8, 9)), Span::new(2, 9));
    /// ```
    pub const fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Its bytes, to slice the source with.
    ///
    /// ```
    /// assert_eq!(&"const a = b;"[tinct::Span::new(6, 7).range()], "a");
    /// ```
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
