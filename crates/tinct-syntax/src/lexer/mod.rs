//! From text to tokens, with template lists found and words interned.
//!
//! A plain lexer spends its time on mispredicted branches. This one finds where tokens start for 64
//! bytes at once, makes a word or a one-byte token by table with no branch on which it is, and
//! interns the words afterwards in a loop of their own.
//!
//! It reports nothing: text that is no token is `Stray`, for the parser to explain.

mod bytes;
mod comments;
mod interner;
mod known;
mod rare;
mod reserved;
mod scan;
mod split;
mod symbols;
mod templates;
mod token;

pub use comments::{comments, is_line_break};
pub use known::Standing;
pub use symbols::{Symbol, Symbols};
pub use token::{Token, TokenKind};

/// Splits `source` into tokens. The last one is `End`.
#[inline(always)]
pub(crate) fn lex(source: &str) -> (Vec<Token>, Symbols<'_>) {
    let (mut tokens, last_word) = split::split(source);
    let symbols = interner::intern(source, &mut tokens, last_word);
    (tokens, symbols)
}
