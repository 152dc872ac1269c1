//! Where a cursor stands, told from the tokens alone, since half-typed code has no tree.

use tinct_syntax::TokenKind::*;
use tinct_syntax::vocabulary::{AttributeName, Predeclared, Word};
use tinct_syntax::{Span, Token, Tree};

/// No directive or attribute has more tokens in its list of words.
const LONGEST_WORD_LIST: usize = 64;

/// A closed set of words that have their meaning only in one place, and are not names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WordSet {
    Attribute,
    BuiltinValue,
    DepthMode,
    Interpolation,
    Sampling,
    Severity,
    Rule,
    Extension,
    LanguageFeature,
}

/// The set that a word comes from, if one must follow the tokens `before`.
pub(super) fn word_set(tree: &Tree, before: &[Token]) -> Option<WordSet> {
    match before.last()?.kind {
        At => return Some(WordSet::Attribute),
        Identifier => return None,
        _ => {}
    }
    let is_listed = |token: &&Token| matches!(token.kind, Identifier | Comma | Dot);
    let listed = before.iter().rev().take(LONGEST_WORD_LIST).take_while(is_listed).count();
    let [first, second] = match &before[..before.len() - listed] {
        [.., Token { kind: Enable, .. }] => [WordSet::Extension; 2],
        [.., Token { kind: Requires, .. }] => [WordSet::LanguageFeature; 2],
        [.., Token { kind: Diagnostic, .. }, Token { kind: OpenParen, .. }] => {
            [WordSet::Severity, WordSet::Rule]
        }
        [.., Token { kind: At, .. }, name, Token { kind: OpenParen, .. }] => {
            match AttributeName::from_name(tree.text(name.span))? {
                AttributeName::Builtin => [WordSet::BuiltinValue, WordSet::DepthMode],
                AttributeName::Interpolate => [WordSet::Interpolation, WordSet::Sampling],
                _ => return None,
            }
        }
        _ => return None,
    };
    Some(if listed == 0 { first } else { second })
}

/// A bracket that is still open.
pub(super) struct Opening<'t> {
    pub(super) bracket: Token,
    pub(super) before: &'t [Token],
    /// How many commas of its own have followed it.
    pub(super) commas: usize,
}

/// The innermost bracket of the current statement that is open after `tokens`, or else its brace.
pub(super) fn opening<'t>(tree: &Tree, mut tokens: &'t [Token]) -> Option<Opening<'t>> {
    let (mut depth, mut commas) = (0, 0);
    while let Some((&bracket, before)) = tokens.split_last() {
        // Until its `>` is typed, a template list is lexed as a comparison.
        let opens_template = || {
            before.last().is_some_and(|name| match name.kind {
                Identifier => {
                    matches!(tree.symbols.predeclared(name.symbol), Some(Predeclared::Type(_)))
                }
                kind => kind == Var,
            })
        };
        match bracket.kind {
            Semicolon | CloseBrace => return None,
            CloseParen | CloseBracket | TemplateEnd => depth += 1,
            OpenParen | OpenBracket | TemplateStart if depth > 0 => depth -= 1,
            OpenParen | OpenBracket | TemplateStart | OpenBrace => {
                return Some(Opening { bracket, before, commas });
            }
            Less if depth == 0 && opens_template() => {
                return Some(Opening { bracket, before, commas });
            }
            Comma if depth == 0 => commas += 1,
            _ => {}
        }
        tokens = before;
    }
    None
}

/// `tokens`, less the template list that they may end with.
pub(super) fn without_template<'t>(tree: &Tree, tokens: &'t [Token]) -> &'t [Token] {
    match tokens {
        [inside @ .., Token { kind: TemplateEnd, .. }] => {
            opening(tree, inside).map_or(tokens, |list| list.before)
        }
        _ => tokens,
    }
}

/// The arguments of the call whose callee `tokens` follow, as far as they have been typed.
pub(super) fn arguments(tokens: &[Token]) -> Vec<Span> {
    let (mut arguments, mut current, mut depth) = (Vec::new(), None::<Span>, 0);
    let is_call = tokens.first().is_some_and(|first| first.kind == OpenParen);
    for token in if is_call { &tokens[1..] } else { &[] } {
        match token.kind {
            Semicolon | OpenBrace | CloseBrace | End => break,
            CloseParen if depth == 0 => break,
            Comma if depth == 0 => {
                arguments.extend(current.take());
                continue;
            }
            OpenParen | OpenBracket | TemplateStart => depth += 1,
            CloseParen | CloseBracket | TemplateEnd => depth -= 1,
            _ => {}
        }
        current = Some(current.unwrap_or(token.span).to(token.span));
    }
    arguments.extend(current);
    arguments
}
