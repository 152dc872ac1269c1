//! Splits text into tokens, a window of bytes at a time.

use super::TokenKind::{self, *};
use super::bytes::{self, BYTES, Bytes};
use super::scan::{self, WINDOW};
use super::templates::Templates;
use super::{Symbol, Token, rare};
use crate::Span;
use std::hint::select_unpredictable;

/// The most tokens that one window adds, as each starts at a byte of its own there.
const WINDOW_TOKENS: usize = WINDOW;

/// Room for more tokens than this is made only as they turn up, since a long text may be all comment.
const LARGEST_GUESS: usize = 1 << 20;

/// The tokens, and the index of the last word. Until they are interned, words are all
/// `Identifier`s, and each has the index of the word before it for a symbol.
#[inline(never)]
pub(super) fn split(source: &str) -> (Vec<Token>, u32) {
    // Shaders have about a token for every four bytes.
    let guess = (source.len() * 9 / 32).min(LARGEST_GUESS);
    let mut tokens = Vec::with_capacity(guess + 2 * WINDOW_TOKENS);
    let templates = &mut Templates::default();
    let (mut at, mut count, mut last_word, mut bytes) = (0, 0, u32::MAX, &BYTES);
    while at < source.len() {
        if tokens.len() < count + WINDOW_TOKENS {
            add_blanks(&mut tokens, count);
        }
        let mut splitter =
            Splitter { source, bytes, templates, tokens: &mut tokens, count, last_word };
        at = splitter.window(at);
        (count, last_word, bytes) = (splitter.count, splitter.last_word, splitter.bytes);
    }
    tokens.truncate(count);
    let end = source.len() as u32;
    tokens.push(Token { kind: End, span: Span::new(end, end), ..Token::BLANK });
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

/// Reads one window. Its methods are all inlined, which keeps its fields in registers.
struct Splitter<'a> {
    source: &'a str,
    /// Which table this is says whether a template list may be open.
    bytes: &'static Bytes,
    templates: &'a mut Templates,
    /// Those from `count` on are spare.
    tokens: &'a mut [Token],
    count: usize,
    last_word: u32,
}

impl Splitter<'_> {
    /// Reads the tokens that start in the window at `base`, and gives the place to go on from.
    #[inline(always)]
    fn window(&mut self, base: usize) -> usize {
        let mut padded = None;
        let window = scan::window(&self.source.as_bytes()[base..], &mut padded);
        let (words, blanks) = scan::classify(window);
        if words == u64::MAX {
            return self.rare_token(base);
        }
        // A word at the very end may go on, so it is left to the next window.
        let unfinished = words.leading_ones();
        let (limit, to_read) =
            (base + WINDOW - unfinished as usize, !blanks & u64::MAX >> unfinished);
        // The first and the last byte of each run: a word, or any other byte alone.
        let mut firsts = to_read & !(words & words << 1);
        let mut lasts = to_read & !(words & words >> 1);
        while lasts != 0 {
            let (start, last) = (firsts.trailing_zeros() as usize, lasts.trailing_zeros() as usize);
            (firsts, lasts) = (firsts & firsts.wrapping_sub(1), lasts & (lasts - 1));
            let (first, next) = (usize::from(window[start]), usize::from(window[last + 1]));
            let (start, end) = (base + start, base + last + 1);
            if self.bytes.joins[first] & self.bytes.class[next] == 0 {
                self.push(self.bytes.kind[first], start, end);
                continue;
            }
            std::hint::cold_path();
            let next_end =
                if lasts == 0 { end } else { base + lasts.trailing_zeros() as usize + 1 };
            let end = self.other_token(BYTES.kind[first], BYTES.kind[next], start, end, next_end);
            if end >= limit {
                return end;
            }
            let unread = u64::MAX << (end - base);
            (firsts, lasts) = (firsts & unread, lasts & unread);
        }
        limit
    }

    /// Gives the token's end.
    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) -> usize {
        let span = Span::new(start as u32, end as u32);
        self.tokens[self.count] = Token { kind, symbol: Symbol(self.last_word), span };
        self.last_word =
            select_unpredictable(kind == Identifier, self.count as u32, self.last_word);
        self.count += 1;
        end
    }

    /// Reads a token or a comment that its `first` byte does not settle, and gives its end. Its
    /// first run ends at `end`, before the byte `next`. If the window has a further run, that ends
    /// at `next_end`.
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
            (Number | Dot, _) => self.push(Number, start, scan::number_end(text, start, end)),
            (Slash, Slash) => scan::line_end(text, start + 2),
            (Slash, Star) | (Stray, _) => self.rare_token(start),
            // Most template lists are one word, which leaves nothing to discover.
            (Less, Identifier)
                if text.get(next_end) == Some(&b'>')
                    && Templates::may_follow(&self.tokens[..self.count]) =>
            {
                self.push(TemplateStart, start, end);
                self.push(Identifier, end, next_end);
                self.push(TemplateEnd, next_end, next_end + 1)
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_for_tokens_follows_their_number() {
        let (tokens, _) = split(&format!("/*{}*/", " ".repeat(16 * LARGEST_GUESS)));
        assert_eq!((tokens.len(), tokens.capacity() / LARGEST_GUESS), (1, 1));
        let (tokens, _) = split(&";".repeat(2 * LARGEST_GUESS));
        assert_eq!(tokens.len(), 2 * LARGEST_GUESS + 1);
        assert!(tokens.capacity() < 2 * tokens.len());
    }
}
