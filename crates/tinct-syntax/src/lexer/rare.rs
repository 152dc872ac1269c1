//! What few shaders hold much of: block comments, very long words, and bytes outside ASCII.

use super::TokenKind::{self, *};
use super::{Token, scan};

/// The end of what starts at `start`, and its kind if it is a token of its own. It may instead be
/// a blank, a comment, or more of the `previous` token.
#[cold]
pub(super) fn read(
    source: &str,
    start: usize,
    previous: Option<&mut Token>,
) -> (Option<TokenKind>, usize) {
    let text = source.as_bytes();
    let first = source[start..].chars().next().unwrap_or_default();
    let after = start + first.len_utf8();
    let unfinished =
        previous.filter(|last| last.kind == Identifier && last.span.end == start as u32);
    match (first, unfinished) {
        ('/', _) => match scan::block_comment_end(text, start + 2) {
            Some(end) => (None, end),
            None => (Some(UnterminatedComment), text.len()),
        },
        ('0'..='9', _) => (Some(Number), scan::number_end(text, start, after)),
        ('\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}', _) => (None, after),
        (_, Some(word)) if unicode_ident::is_xid_continue(first) => {
            word.span.end = scan::word_end(source, after) as u32;
            (None, word.span.end as usize)
        }
        _ if first == '_' || unicode_ident::is_xid_start(first) => {
            (Some(Identifier), scan::word_end(source, after))
        }
        // A preprocessor line is one mistake, whatever it holds.
        ('#', _) => (Some(Stray), scan::line_end(text, after)),
        _ => (Some(Stray), after),
    }
}
