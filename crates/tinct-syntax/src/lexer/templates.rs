//! The specification's template list discovery, run on tokens as they are made.

use super::Token;
use super::TokenKind::{self, *};
use super::bytes::{BYTES, BYTES_IN_TEMPLATE, Bytes};
use smallvec::SmallVec;

#[derive(Default)]
pub(super) struct Templates {
    /// Each `<` that may yet start a list: its token's index, and the `depth` there.
    pending: SmallVec<[(u32, i32); 8]>,
    /// Open parentheses and brackets. Only changes since a pending `<` matter.
    depth: i32,
}

impl Templates {
    /// Which tokens need a closer look. Until a `<` is pending, few bear on templates.
    #[inline]
    pub(super) fn bytes(&self) -> &'static Bytes {
        if self.pending.is_empty() { &BYTES } else { &BYTES_IN_TEMPLATE }
    }

    /// Whether a list may start after `tokens`.
    #[inline]
    pub(super) fn may_follow(tokens: &[Token]) -> bool {
        tokens.last().is_some_and(|last| last.kind == Identifier)
    }

    /// Takes note of the token that follows `tokens`, and says what it is after all.
    #[inline(never)]
    pub(super) fn classify(&mut self, kind: TokenKind, tokens: &mut [Token]) -> TokenKind {
        match (kind, self.pending.last()) {
            (Less, _) if Templates::may_follow(tokens) => {
                self.pending.push((tokens.len() as u32, self.depth));
            }
            (_, None) => {}
            (Greater | GreaterEqual | ShiftRight | ShiftRightEqual, Some(&(start, depth)))
                if depth == self.depth =>
            {
                self.pending.pop();
                tokens[start as usize].kind = TemplateStart;
                return TemplateEnd;
            }
            (OpenParen | OpenBracket, _) => self.depth += 1,
            (CloseParen | CloseBracket, _) => {
                self.drop_innermost();
                self.depth -= 1;
            }
            (AndAnd | OrOr, _) => self.drop_innermost(),
            (Semicolon | Colon | OpenBrace, _) => self.pending.clear(),
            _ if (Equal..=ShiftRightEqual).contains(&kind) => self.pending.clear(),
            _ => {}
        }
        kind
    }

    fn drop_innermost(&mut self) {
        while self.pending.last().is_some_and(|&(_, depth)| depth >= self.depth) {
            self.pending.pop();
        }
    }
}
