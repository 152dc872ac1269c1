//! From text to tokens, with template lists found and words interned.
//!
//! A plain lexer spends its time on mispredicted branches. This one finds where tokens start for 64
//! bytes at once, makes a word or a one-byte token by table with no branch at all, and interns the
//! words afterwards in a loop of their own.
//!
//! It reports nothing: text that is no token is `Stray`, for the parser to explain.

mod bytes;
mod comments;
mod interner;
mod known;
mod rare;
mod reserved;
mod scan;
mod symbols;
mod templates;
mod token;

pub use comments::{comments, is_line_break};
pub use known::Standing;
pub use symbols::{Symbol, Symbols};
pub(crate) use token::Census;
pub use token::{Token, TokenKind};

use crate::Span;
use TokenKind::*;
use bytes::{BYTES, Bytes};
use scan::WINDOW;
use std::hint::select_unpredictable;
use templates::Templates;

/// The most tokens that one window adds. The `>` of a template list may be just past its end.
const WINDOW_TOKENS: usize = WINDOW + 1;

/// Splits `source` into tokens, and counts them. The last one is `End`.
#[inline(always)]
pub(crate) fn lex<'s>(source: &'s str, census: &mut Census) -> (Vec<Token>, Symbols<'s>) {
    let (mut tokens, last_word) = split(source, census);
    let symbols = interner::intern(source, &mut tokens, last_word, census);
    (tokens, symbols)
}

/// The tokens, and the index of the last word. Until they are interned, words are all `Identifier`s,
/// and each has the index of the word before it for a symbol.
#[inline(never)]
fn split(source: &str, census: &mut Census) -> (Vec<Token>, u32) {
    let mut tokens = Vec::with_capacity(source.len() * 9 / 32 + 2 * WINDOW_TOKENS);
    let mut templates = Templates::default();
    let mut counted = Census::new();
    let (mut at, mut count, mut last_word, mut bytes) = (0, 0, u32::MAX, &BYTES);
    while at < source.len() {
        if tokens.len() < count + WINDOW_TOKENS {
            add_blanks(&mut tokens, count);
        }
        let (tokens, templates, census) = (&mut tokens[..], &mut templates, &mut counted);
        let mut lexer = Lexer { source, tokens, count, last_word, bytes, templates, census };
        at = lexer.window(at);
        (count, last_word, bytes) = (lexer.count, lexer.last_word, lexer.bytes);
    }
    *census = counted;
    tokens.truncate(count);
    tokens.push(token(End, source.len(), source.len()));
    (tokens, last_word)
}

/// Adds tokens to overwrite after the first `count`, so that reading one needs no call to grow.
#[inline(never)]
fn add_blanks(tokens: &mut Vec<Token>, count: usize) {
    let wanted = count + WINDOW_TOKENS;
    if wanted > tokens.capacity() {
        // The first guess is seldom far out, so doubling would mostly be waste.
        tokens.reserve_exact(wanted + WINDOW_TOKENS + count / 2 - tokens.len());
    }
    let len = tokens.capacity().min(tokens.len() + 2 * WINDOW);
    tokens.extend((tokens.len()..len).map(|_| Token::BLANK));
}

#[inline]
fn token(kind: TokenKind, start: usize, end: usize) -> Token {
    Token { kind, symbol: Symbol::default(), span: Span::new(start as u32, end as u32) }
}

/// Reads one window. Its methods are all inlined, which keeps its fields in registers.
struct Lexer<'a> {
    source: &'a str,
    /// Those from `count` on are spare.
    tokens: &'a mut [Token],
    count: usize,
    last_word: u32,
    bytes: &'static Bytes,
    templates: &'a mut Templates,
    census: &'a mut Census,
}

impl Lexer<'_> {
    /// Reads the tokens that start in the window at `base`, and returns where to go on.
    #[inline(always)]
    fn window(&mut self, base: usize) -> usize {
        let mut padded = None;
        let bytes = scan::window(&self.source.as_bytes()[base..], &mut padded);
        let (word_bytes, blanks) = scan::classify(bytes);
        if word_bytes == u64::MAX {
            return self.rare_token(base);
        }
        // A word at the very end may go on, so it is left to the next window.
        let unfinished = word_bytes.leading_ones();
        let (limit, to_read) =
            (base + WINDOW - unfinished as usize, !blanks & u64::MAX >> unfinished);
        // The first and the last byte of each run: a word, or any other byte alone.
        let mut firsts = to_read & !(word_bytes & word_bytes << 1);
        let mut lasts = to_read & !(word_bytes & word_bytes >> 1);
        while lasts != 0 {
            let (start, end) =
                (firsts.trailing_zeros() as usize, lasts.trailing_zeros() as usize + 1);
            (firsts, lasts) = (firsts & firsts.wrapping_sub(1), lasts & (lasts - 1));
            let (first, next) = (usize::from(bytes[start]), usize::from(bytes[end]));
            if self.bytes.joins[first] & self.bytes.class[next] == 0 {
                self.push(self.bytes.kind[first], base + start, base + end);
                continue;
            }
            std::hint::cold_path();
            let next_end =
                base + if lasts == 0 { end } else { lasts.trailing_zeros() as usize + 1 };
            let end = self.other_token(
                BYTES.kind[first],
                BYTES.kind[next],
                base + start,
                base + end,
                next_end,
            );
            if end >= limit {
                return end;
            }
            let unread = u64::MAX << (end - base);
            (firsts, lasts) = (firsts & unread, lasts & unread);
        }
        limit
    }

    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) -> usize {
        self.tokens[self.count] =
            Token { symbol: Symbol(self.last_word), ..token(kind, start, end) };
        self.last_word =
            select_unpredictable(kind == Identifier, self.count as u32, self.last_word);
        self.count += 1;
        self.census.add(kind);
        end
    }

    /// Reads a token or a comment that its `first` byte does not settle, and returns its end. Its
    /// first run ends at `end`, before the byte `next`. If the window has a further run, that ends at
    /// `next_end`.
    #[inline(always)]
    fn other_token(
        &mut self,
        first: TokenKind,
        next: TokenKind,
        start: usize,
        end: usize,
        next_end: usize,
    ) -> usize {
        let text = self.source.as_bytes();
        match (first, next) {
            // Most template lists are one word, which leaves nothing to discover.
            (Less, Identifier)
                if text.get(next_end) == Some(&b'>')
                    && Templates::may_follow(&self.tokens[..self.count]) =>
            {
                self.push(TemplateStart, start, end);
                self.push(Identifier, end, next_end);
                self.push(TemplateEnd, next_end, next_end + 1)
            }
            (Number | Dot, _) => self.push(Number, start, scan::number_end(text, start, end)),
            (Slash, Slash) => scan::line_end(text, start + 2),
            (Slash, Star) | (Stray, _) => self.rare_token(start),
            _ => {
                let (kind, len) = bytes::longest(first, &text[end..]);
                let kind = self.discover(kind);
                self.push(kind, start, start + if kind == TemplateEnd { 1 } else { len })
            }
        }
    }

    /// What the next token is after all, if it bears on a template list.
    #[inline(always)]
    fn discover(&mut self, kind: TokenKind) -> TokenKind {
        if kind != Less && std::ptr::eq(self.bytes, &BYTES) {
            return kind;
        }
        let kind = self.templates.classify(kind, &mut self.tokens[..self.count]);
        self.bytes = self.templates.bytes();
        kind
    }

    #[inline(always)]
    fn rare_token(&mut self, start: usize) -> usize {
        match rare::read(self.source, start, self.tokens[..self.count].last_mut()) {
            (Some(kind), end) => self.push(kind, start, end),
            (None, end) => end,
        }
    }
}
