//! The specification's template list discovery, run on tokens as they are made.

use super::Token;
use super::TokenKind::{self, *};
use smallvec::SmallVec;

#[derive(Default)]
pub(super) struct Templates {
    /// Each `<` that may yet start a list: its token's index, and the `depth` there.
    pending: SmallVec<[(u32, i32); 8]>,
    /// Open parentheses and brackets. Only changes since a pending `<` matter.
    depth: i32,
}

impl Templates {
    /// Until this holds, no token but `<` need be classified.
    #[inline]
    pub(super) fn is_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Takes note of the token that follows `tokens`, and says what it is after all.
    #[inline]
    pub(super) fn classify(&mut self, kind: TokenKind, tokens: &mut [Token]) -> TokenKind {
        match (kind, self.pending.last()) {
            (Less, _) if tokens.last().is_some_and(|last| last.kind == Identifier) => {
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
