//! Copies tokens to the layout, and with each, the comments in the gap before it.
//!
//! Every gap is crossed once, by [`Cursor::separate`], so no comment can be lost or put out of
//! order. A comment that starts or ends a line in the source does so in the result.

use crate::layout::{Break, Layout, Op};
use crate::shapes::Shapes;
use tinct_syntax::TokenKind::{self, *};
use tinct_syntax::{Span, Symbol, Token, Tree, comments, is_line_break};

/// What goes between two tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    Glue,
    Space,
    Maybe(Break),
    /// A new line, or a blank one if the author has any.
    Newline,
    Blank,
}

pub(crate) struct Cursor<'t, 's> {
    pub(crate) layout: Layout<'s>,
    pub(crate) shapes: Shapes,
    source: &'s str,
    /// Those not yet passed. The last, `End`, never is.
    pub(crate) rest: &'t [Token],
    /// The last that was copied.
    pub(crate) previous: Token,
    is_separated: bool,
}

impl<'t, 's> Cursor<'t, 's> {
    pub(crate) fn new(tree: &'t Tree<'s>, layout: Layout<'s>) -> Self {
        let previous = Token { kind: End, symbol: Symbol::default(), span: Span::default() };
        let (shapes, source, rest) = (Shapes::of(tree), tree.source, tree.tokens());
        Cursor { layout, shapes, source, rest, previous, is_separated: false }
    }

    pub(crate) fn peek(&self) -> TokenKind {
        self.rest[0].kind
    }

    pub(crate) fn ahead(&self, distance: usize) -> TokenKind {
        self.rest.get(distance).map_or(End, |token| token.kind)
    }

    /// Copies the next token, with `separator` before it unless one has been chosen already.
    pub(crate) fn copy(&mut self, separator: Separator) {
        self.reach(separator);
        self.previous = self.rest[0];
        (self.rest, self.is_separated) = (&self.rest[1..], false);
        self.layout.text(self.text(self.previous.span));
        while self.shapes.end_chain(self.previous.span.end) {
            self.layout.end();
        }
    }

    /// Goes up to the next token, and into the chains that start with it.
    pub(crate) fn reach(&mut self, separator: Separator) {
        self.separate(separator);
        while let Some(hangs) = self.shapes.start_chain(self.rest[0].span.start) {
            self.layout.begin(hangs);
        }
    }

    /// Ends a group of brackets with its last token.
    pub(crate) fn close(&mut self, separator: Separator) {
        self.cross(separator, true);
        self.layout.end();
        self.copy(Separator::Glue);
    }

    /// Puts a comma that only a broken list shows in the place of the one that may be next.
    pub(crate) fn trailing_comma(&mut self, is_wanted: bool) {
        if self.peek() == Comma {
            self.rest = &self.rest[1..];
        }
        if is_wanted {
            self.layout.reserve(1);
            self.layout.push(Op::Comma);
        }
    }

    /// Whether the author starts a line with the next token, or with a comment before it.
    pub(crate) fn starts_line(&self) -> bool {
        self.text(self.gap()).contains(is_line_break)
    }

    /// Whether a comment and a line break come between the next token and the one after it.
    pub(crate) fn is_followed_by_remark(&self) -> bool {
        let gap = self.text(Span::new(self.rest[0].span.end, self.rest[1].span.start));
        gap.len() > 1 && gap.contains('/') && gap.contains(is_line_break)
    }

    pub(crate) fn separate(&mut self, separator: Separator) {
        self.cross(separator, false);
    }

    /// Goes over the gap before the next token. If that `closes` the group, it is not indented.
    #[inline]
    pub(crate) fn cross(&mut self, separator: Separator, closes: bool) {
        if std::mem::replace(&mut self.is_separated, true) {
            return;
        }
        let gap = self.gap();
        if gap.end - gap.start > 1 && self.source.as_bytes()[gap.range()].contains(&b'/') {
            return self.cross_comments(separator, closes);
        }
        self.place(separator, gap, closes);
    }

    /// Emits the separator for a part of the gap that holds no comment.
    fn place(&mut self, separator: Separator, blank: Span, closes: bool) {
        if closes {
            self.layout.push(Op::Outdent);
        }
        match separator {
            Separator::Glue => {}
            Separator::Space => self.layout.space(),
            Separator::Maybe(kind) => self.layout.allow(kind),
            Separator::Newline => {
                let follows_opener = blank.start == self.previous.span.end && self.has_opened();
                self.layout.newline(!closes && !follows_opener && self.line_breaks(blank) > 1);
            }
            Separator::Blank => self.layout.newline(true),
        }
    }

    fn cross_comments(&mut self, separator: Separator, closes: bool) {
        let gap = self.gap();
        let ends_item = closes || matches!(self.peek(), Comma | Semicolon | End);
        // With no line break to say otherwise, a comment belongs to what follows it.
        let leads = !ends_item && !self.blanks().any(|blank| self.line_breaks(blank) > 0);
        // The first line break stands for the separator.
        let mut new_line =
            if separator == Separator::Blank { separator } else { Separator::Newline };
        let (mut at, mut is_on_code_line) = (gap.start, self.previous.kind != End);
        for comment in comments(self.source, gap) {
            let (blank, text) = (Span::new(at, comment.start), self.text(comment));
            let is_line_comment = text.starts_with("//");
            if self.line_breaks(blank) > 0 {
                self.place(std::mem::replace(&mut new_line, Separator::Newline), blank, false);
                is_on_code_line = false;
            } else if at == gap.start && leads && separator != Separator::Glue {
                self.place(separator, blank, false);
            } else if is_line_comment && is_on_code_line {
                self.layout.push(Op::Remark(text.trim_ascii_end()));
                at = comment.end;
                continue;
            } else if at > gap.start || !matches!(self.previous.kind, OpenParen | OpenBracket) {
                self.layout.space();
            }
            if !is_line_comment && text.contains(is_line_break) {
                self.layout.force();
                self.layout.push(Op::Comment(self.text(Span::new(0, comment.end)), comment.start));
            } else {
                self.layout.text(text.trim_ascii_end());
            }
            at = comment.end;
        }
        let blank = Span::new(at, gap.end);
        let last = match separator {
            _ if self.line_breaks(blank) > 0 => new_line,
            Separator::Glue if self.peek() == CloseBrace => Separator::Space,
            _ if ends_item => separator,
            _ => Separator::Space,
        };
        self.place(last, blank, closes);
    }

    /// The parts of the gap around its comments.
    fn blanks(&self) -> impl Iterator<Item = Span> {
        let gap = self.gap();
        let stops = comments(self.source, gap).chain([Span::new(gap.end, gap.end)]);
        stops.scan(gap.start, |at, stop| {
            Some(Span::new(std::mem::replace(at, stop.end), stop.start))
        })
    }

    fn has_opened(&self) -> bool {
        matches!(self.previous.kind, OpenParen | OpenBracket | OpenBrace)
    }

    fn gap(&self) -> Span {
        Span::new(self.previous.span.end, self.rest[0].span.start)
    }

    fn text(&self, span: Span) -> &'s str {
        &self.source[span.range()]
    }

    fn line_breaks(&self, blank: Span) -> usize {
        let text = self.text(blank);
        let is_half =
            |&(at, found): &(usize, &str)| found == "\r" && text[at + 1..].starts_with('\n');
        text.match_indices(is_line_break).filter(|found| !is_half(found)).count()
    }
}
