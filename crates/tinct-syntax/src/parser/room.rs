//! Sizes a tree by its tokens, so that its vectors seldom grow and need no trimming.

use crate::TokenKind::{self, *};
use crate::{Symbols, Token, Tree, each};

/// What a token of this kind adds to each of the counts that [`empty_tree`] names.
const fn tally(kind: TokenKind) -> [u8; 8] {
    let is_bracket = matches!(kind, CloseParen | CloseBracket | OpenBrace | CloseBrace)
        || matches!(kind, TemplateStart | TemplateEnd);
    let is_node =
        !is_bracket && !matches!(kind, Comma | Colon | Semicolon | Dot | Equal | Arrow | Return);
    [
        matches!(kind, At) as u8,
        matches!(kind, Let | Var | Const | Override) as u8,
        matches!(kind, Fn | Struct | Alias) as u8,
        matches!(kind, Colon) as u8,
        matches!(kind, Semicolon | OpenBrace | If | For | Loop | While | Switch) as u8,
        matches!(kind, Number) as u8,
        matches!(kind, OpenParen) as u8,
        is_node as u8,
    ]
}

/// One addition a token keeps all eight counts, in the bytes of a word.
fn count(tokens: &[Token]) -> [usize; 8] {
    static TALLIES: [u64; TokenKind::ALL.len()] = {
        let mut tallies = [0; _];
        each!(kind in TokenKind::ALL => tallies[kind as usize] = u64::from_le_bytes(tally(kind)));
        tallies
    };
    tokens.chunks(u8::MAX.into()).fold([0; 8], |counts, chunk| {
        let sum: u64 = chunk.iter().map(|token| TALLIES[token.kind as usize]).sum();
        std::array::from_fn(|at| counts[at] + usize::from(sum.to_le_bytes()[at]))
    })
}

#[inline]
pub(super) fn empty_tree<'s>(source: &'s str, tokens: &[Token], symbols: Symbols<'s>) -> Tree<'s> {
    let [attributes, variables, others, colons, statements, numbers, calls, nodes] = count(tokens);
    // Most module-scope variables have two attributes.
    let declarations = others + variables.min(attributes / 2 + 8);
    Tree {
        source,
        token_count: tokens.len(),
        symbols,
        declarations: Vec::with_capacity(declarations),
        attributes: Vec::with_capacity(attributes),
        fields: Vec::with_capacity(colons.min(tokens.len() / 32 + 24)),
        variables: Vec::with_capacity(variables),
        statements: Vec::with_capacity(statements),
        // These start with two tokens that are no nodes.
        nodes: Vec::with_capacity(nodes.saturating_sub(2 * (attributes + variables + others))),
        literals: Vec::with_capacity(numbers),
        callees: Vec::with_capacity(calls),
        ..Tree::default()
    }
}
