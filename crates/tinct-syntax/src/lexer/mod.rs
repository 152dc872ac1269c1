//! From text to tokens, in one pass that also interns words and finds template lists.
//!
//! The lexer reports nothing: text that is no token is `Stray`, for the parser to explain.

mod known;
mod reserved;
mod scan;
mod symbols;
mod token;

pub use known::Standing;
pub use symbols::{Symbol, Symbols};
pub use token::{Token, TokenKind};

use crate::Span;
use TokenKind::*;
use symbols::{HEAD, Interner};

/// What the first byte of a token says about the rest.
#[derive(Clone, Copy)]
enum Start {
    Blank,
    Word,
    Digit,
    /// A token of one byte.
    Single,
    /// An opening parenthesis or bracket.
    Open,
    Close,
    /// A token of one byte that no expression holds.
    Separator,
    Point,
    Slash,
    Operator,
    Other,
}

static STARTS: [(Start, TokenKind); 256] = {
    let mut starts = [(Start::Other, Stray); 256];
    let mut byte = 0;
    while byte < 0x80 {
        starts[byte as usize] = match byte {
            b' ' | b'\t'..=b'\r' => (Start::Blank, Stray),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (Start::Word, Identifier),
            b'0'..=b'9' => (Start::Digit, Number),
            b',' => (Start::Single, Comma),
            b'}' => (Start::Single, CloseBrace),
            b'@' => (Start::Single, At),
            b'~' => (Start::Single, Tilde),
            b'(' => (Start::Open, OpenParen),
            b'[' => (Start::Open, OpenBracket),
            b')' => (Start::Close, CloseParen),
            b']' => (Start::Close, CloseBracket),
            b';' => (Start::Separator, Semicolon),
            b':' => (Start::Separator, Colon),
            b'{' => (Start::Separator, OpenBrace),
            b'.' => (Start::Point, Dot),
            b'/' => (Start::Slash, Slash),
            b'+' | b'-' | b'*' | b'%' | b'&' | b'|' | b'^' | b'!' | b'=' | b'<' | b'>' => {
                (Start::Operator, Stray)
            }
            _ => (Start::Other, Stray),
        };
        byte += 1;
    }
    starts
};

/// Splits `source` into tokens. The last one is `End`.
pub(crate) fn lex(source: &str) -> (Vec<Token>, Symbols<'_>) {
    let text = source.as_bytes();
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 3 + 16);
    let mut interner = Interner::new(source);
    let mut templates = Templates::default();
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        let start = at;
        let (class, mut kind) = STARTS[usize::from(byte)];
        let mut symbol = Symbol::default();
        at += 1;
        match class {
            Start::Blank => {
                at += scan::indentation(text, at);
                continue;
            }
            Start::Word => (kind, symbol, at) = word(source, start, &mut interner),
            Start::Point if !text.get(at).is_some_and(u8::is_ascii_digit) => {}
            Start::Digit | Start::Point => (kind, at) = (Number, scan::number_end(text, start)),
            Start::Single => {}
            Start::Open => templates.depth += 1,
            Start::Close => templates.close_bracket(),
            Start::Separator => templates.clear(),
            Start::Slash if text.get(at) == Some(&b'/') => {
                at = scan::line_end(text, at + 1);
                continue;
            }
            Start::Slash if text.get(at) == Some(&b'*') => {
                match scan::block_comment_end(text, at + 1) {
                    Some(end) => {
                        at = end;
                        continue;
                    }
                    None => (kind, at) = (UnterminatedComment, text.len()),
                }
            }
            Start::Slash | Start::Operator => {
                let (longest, len) = operator(&text[start..]);
                kind = templates.classify(longest, &mut tokens);
                at = start + if kind == TemplateEnd { 1 } else { len };
            }
            Start::Other => match unusual(source, start, &mut interner) {
                (Some(token), end) => ((kind, symbol), at) = (token, end),
                (None, end) => {
                    at = end;
                    continue;
                }
            },
        }
        tokens.push(Token { kind, symbol, span: span(start, at) });
        at += usize::from(text.get(at) == Some(&b' '));
    }
    tokens.push(Token { kind: End, symbol: Symbol::default(), span: span(at, at) });
    (tokens, interner.finish())
}

fn span(start: usize, end: usize) -> Span {
    Span::new(start as u32, end as u32)
}

#[inline]
fn word(source: &str, start: usize, interner: &mut Interner) -> (TokenKind, Symbol, usize) {
    let (len, head) = scan::ascii_word(scan::load(source.as_bytes(), start));
    let mut end = start + len;
    let (kind, symbol) = if len < HEAD && source.as_bytes().get(end).is_none_or(u8::is_ascii) {
        interner.short(head, span(start, end))
    } else {
        end = scan::word_end(source, end);
        interner.any(span(start, end))
    };
    (kind, symbol, end)
}

/// Reads what starts with a rare byte. Gives the token, unless it is blankspace, and its end.
#[cold]
fn unusual(
    source: &str,
    start: usize,
    interner: &mut Interner,
) -> (Option<(TokenKind, Symbol)>, usize) {
    let first = source[start..].chars().next().unwrap_or_default();
    let mut end = start + first.len_utf8();
    match first {
        '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}' => return (None, end),
        _ if unicode_ident::is_xid_start(first) => {
            end = scan::word_end(source, end);
            return (Some(interner.any(span(start, end))), end);
        }
        // A preprocessor line is one mistake, whatever it holds.
        '#' => end = scan::line_end(source.as_bytes(), end),
        _ => {}
    }
    (Some((Stray, Symbol::default())), end)
}

/// The longest operator that starts `text`, and its length.
#[inline]
fn operator(text: &[u8]) -> (TokenKind, usize) {
    match text {
        [b'<', b'<', b'=', ..] => (ShiftLeftEqual, 3),
        [b'>', b'>', b'=', ..] => (ShiftRightEqual, 3),
        [b'<', b'<', ..] => (ShiftLeft, 2),
        [b'>', b'>', ..] => (ShiftRight, 2),
        [b'+', b'+', ..] => (PlusPlus, 2),
        [b'-', b'-', ..] => (MinusMinus, 2),
        [b'-', b'>', ..] => (Arrow, 2),
        [b'&', b'&', ..] => (AndAnd, 2),
        [b'|', b'|', ..] => (OrOr, 2),
        _ => {
            let (alone, with_equal) = match text[0] {
                b'+' => (Plus, PlusEqual),
                b'-' => (Minus, MinusEqual),
                b'*' => (Star, StarEqual),
                b'/' => (Slash, SlashEqual),
                b'%' => (Percent, PercentEqual),
                b'&' => (And, AndEqual),
                b'|' => (Or, OrEqual),
                b'^' => (Xor, XorEqual),
                b'!' => (Bang, BangEqual),
                b'<' => (Less, LessEqual),
                b'>' => (Greater, GreaterEqual),
                _ => (Equal, EqualEqual),
            };
            if text.get(1) == Some(&b'=') { (with_equal, 2) } else { (alone, 1) }
        }
    }
}

/// The specification's template list discovery, run on tokens as they are made.
#[derive(Default)]
struct Templates {
    /// Each `<` that may yet start a list: its token's index, and the `depth` there.
    pending: Vec<(usize, u32)>,
    /// Open parentheses and brackets.
    depth: u32,
}

impl Templates {
    /// Takes note of the operator that follows `tokens`, and says what it is after all.
    #[inline]
    fn classify(&mut self, kind: TokenKind, tokens: &mut [Token]) -> TokenKind {
        match kind {
            Less if tokens.last().is_some_and(|last| matches!(last.kind, Identifier | Var)) => {
                self.pending.push((tokens.len(), self.depth));
            }
            Greater | GreaterEqual | ShiftRight | ShiftRightEqual => {
                if let Some((start, _)) = self.pending.pop_if(|(_, depth)| *depth == self.depth) {
                    tokens[start].kind = TemplateStart;
                    return TemplateEnd;
                }
            }
            AndAnd | OrOr => self.drop_innermost(),
            _ if kind >= Equal => self.clear(),
            _ => {}
        }
        kind
    }

    fn close_bracket(&mut self) {
        self.drop_innermost();
        self.depth = self.depth.saturating_sub(1);
    }

    fn drop_innermost(&mut self) {
        while self.pending.pop_if(|(_, depth)| *depth >= self.depth).is_some() {}
    }

    fn clear(&mut self) {
        self.pending.clear();
        self.depth = 0;
    }
}
