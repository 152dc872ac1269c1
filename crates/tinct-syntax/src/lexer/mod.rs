//! From text to tokens, with template lists found and words interned.
//!
//! A plain lexer spends its time on mispredicted branches. This one finds where tokens start for 64
//! bytes at once, makes a word or a one-byte token by table with no branch at all, and interns the
//! words afterwards in a loop of their own.
//!
//! It reports nothing: text that is no token is `Stray`, for the parser to explain.

mod buffer;
mod bytes;
mod comments;
mod interner;
mod known;
mod reserved;
mod scan;
mod symbols;
mod templates;
mod token;

pub use comments::{comments, is_line_break};
pub use known::Standing;
pub use symbols::{Symbol, Symbols};
pub use token::{Token, TokenKind};

use crate::Span;
use TokenKind::*;
use buffer::Buffer;
use bytes::BYTES;
use scan::{WINDOW, Window};
use templates::Templates;

/// Splits `source` into tokens. The last one is `End`.
#[inline(never)]
pub(crate) fn lex(source: &str) -> (Vec<Token>, Symbols<'_>) {
    let mut lexer = Lexer {
        source,
        tokens: Buffer::new(source.len() * 9 / 32, token(End, 0, 0)),
        words: Buffer::new(source.len() / 6, 0),
        templates: Templates::default(),
    };
    let mut at = 0;
    while at < source.len() {
        at = lexer.window(at);
    }
    lexer.push(End, source.len(), source.len());

    let mut tokens = lexer.tokens.finish();
    let symbols = interner::intern(source, &mut tokens, lexer.words.kept());
    (tokens, symbols)
}

#[inline]
fn token(kind: TokenKind, start: usize, end: usize) -> Token {
    Token { kind, symbol: Symbol::default(), span: Span::new(start as u32, end as u32) }
}

struct Lexer<'s> {
    source: &'s str,
    tokens: Buffer<Token>,
    /// Which tokens are words. Until they are interned, each is an `Identifier`.
    words: Buffer<u32>,
    templates: Templates,
}

impl Lexer<'_> {
    /// Reads the tokens that start in the window at `base`, and returns where to go on.
    #[inline]
    fn window(&mut self, base: usize) -> usize {
        let mut padded = None;
        let bytes = scan::window(&self.source.as_bytes()[base..], &mut padded);
        let (word_bytes, blanks) = scan::classify(bytes);
        let mut starts = !blanks & !(word_bytes & word_bytes << 1);
        let mut done = base + WINDOW;
        loop {
            starts = self.plain_tokens(base, bytes, word_bytes, starts);
            if starts == 0 {
                return done;
            }
            let start = base + starts.trailing_zeros() as usize;
            if start > base && word_bytes.leading_ones() as usize >= base + WINDOW - start {
                // This word may go on, and the next window is likely to hold it whole.
                return start;
            }
            let end = self.any_token(start);
            done = done.max(end);
            starts &= u64::MAX.unbounded_shl((end - base) as u32);
        }
    }

    /// Reads words and one-byte tokens for as long as it can. Returns the `starts` that are left.
    #[inline(always)]
    fn plain_tokens(
        &mut self,
        base: usize,
        bytes: &Window,
        word_bytes: u64,
        mut starts: u64,
    ) -> u64 {
        let context = if self.templates.is_pending() { bytes::IN_TEMPLATE } else { 0 };
        let first = self.tokens.len();
        let (tokens, words) = (self.tokens.spare(), self.words.spare());
        let (mut token_count, mut word_count) = (0, 0);
        // The last byte of each plain token, unless the end of the window hides it.
        let last_bytes = !(word_bytes & (word_bytes >> 1)) & (u64::MAX >> 1);
        while starts != 0 {
            let offset = starts.trailing_zeros() as usize;
            let byte = BYTES[usize::from(bytes[offset])];
            let next = BYTES[usize::from(bytes[offset + 1])].class;
            let ends = last_bytes >> offset;
            if byte.joins & (next | context) != 0 || ends == 0 {
                break;
            }
            let start = base + offset;
            tokens[token_count % WINDOW] =
                token(byte.kind, start, start + ends.trailing_zeros() as usize + 1);
            words[word_count % WINDOW] = (first + token_count) as u32;
            token_count += 1;
            word_count += usize::from(byte.is_word);
            starts &= starts - 1;
        }
        self.tokens.keep(token_count);
        self.words.keep(word_count);
        starts
    }

    #[inline]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) {
        if kind == Identifier {
            self.words.push(self.tokens.len() as u32);
        }
        self.tokens.push(token(kind, start, end));
    }

    /// Reads any token or comment, and returns its end.
    #[inline(always)]
    fn any_token(&mut self, start: usize) -> usize {
        let text = self.source.as_bytes();
        let first = BYTES[usize::from(text[start])];
        let (kind, end) = match text[start..] {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Number, scan::number_end(text, start)),
            [b'/', b'/', ..] => return scan::line_end(text, start + 2),
            [b'/', b'*', ..] => match scan::block_comment_end(text, start + 2) {
                Some(end) => return end,
                None => (UnterminatedComment, text.len()),
            },
            _ if first.kind == Identifier => (Identifier, scan::word_end(self.source, start)),
            _ if first.kind == Stray => return self.unusual(start),
            _ => {
                let (kind, len) = bytes::longest(first.kind, &text[start + 1..]);
                let kind = self.templates.classify(kind, self.tokens.kept());
                (kind, start + if kind == TemplateEnd { 1 } else { len })
            }
        };
        self.push(kind, start, end);
        end
    }

    /// Reads what starts with a byte that few shaders hold outside comments, and returns its end.
    #[cold]
    fn unusual(&mut self, start: usize) -> usize {
        let first = self.source[start..].chars().next().unwrap_or_default();
        let after = start + first.len_utf8();
        let unfinished = self
            .tokens
            .kept()
            .last_mut()
            .filter(|last| last.kind == Identifier && last.span.end == start as u32);
        let (kind, end) = match (first, unfinished) {
            ('\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}', _) => return after,
            (_, Some(word)) if unicode_ident::is_xid_continue(first) => {
                word.span.end = scan::word_end(self.source, after) as u32;
                return word.span.end as usize;
            }
            _ if unicode_ident::is_xid_start(first) => {
                (Identifier, scan::word_end(self.source, after))
            }
            // A preprocessor line is one mistake, whatever it holds.
            ('#', _) => (Stray, scan::line_end(self.source.as_bytes(), after)),
            _ => (Stray, after),
        };
        self.push(kind, start, end);
        end
    }
}
