//! Semantic tokens. They cover keywords, numbers and comments too, so an editor needs no grammar.

use super::document::Document;
use super::settings::Settings;
use crate::analysis::highlighting::{Class, Highlight, Origin};
use anyhow::Result;
use gen_lsp_types::*;
use tinct_syntax::Span;

const TYPES: [(Class, SemanticTokenTypes); 11] = [
    (Class::Type, SemanticTokenTypes::Type),
    (Class::Struct, SemanticTokenTypes::Struct),
    (Class::Function, SemanticTokenTypes::Function),
    (Class::Variable, SemanticTokenTypes::Variable),
    (Class::Parameter, SemanticTokenTypes::Parameter),
    (Class::Member, SemanticTokenTypes::Property),
    (Class::Enumerant, SemanticTokenTypes::EnumMember),
    (Class::Attribute, SemanticTokenTypes::Decorator),
    (Class::Keyword, SemanticTokenTypes::Keyword),
    (Class::Number, SemanticTokenTypes::Number),
    (Class::Comment, SemanticTokenTypes::Comment),
];

type Test = fn(&Highlight) -> bool;

const MODIFIERS: [(Test, SemanticTokenModifiers); 3] = [
    (|it| it.origin == Origin::Declaration, SemanticTokenModifiers::Declaration),
    (|it| it.origin == Origin::Predeclared, SemanticTokenModifiers::DefaultLibrary),
    (|it| it.class == Class::Constant, SemanticTokenModifiers::Readonly),
];

pub(super) fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(|(_, name)| name.into()).into(),
        token_modifiers: MODIFIERS.map(|(_, name)| name.into()).into(),
    }
}

pub(super) fn semantic_tokens(
    document: &Document,
    _: &Settings,
    _: SemanticTokensParams,
) -> Result<Option<SemanticTokens>> {
    let (mut data, mut last) = (Vec::new(), Position::default());
    let (classes, tests) = (TYPES.map(|(class, _)| class), MODIFIERS.map(|(test, _)| test));
    for highlight in document.analysis().highlights() {
        // The protocol's constant is a variable that is read-only.
        let class =
            if highlight.class == Class::Constant { Class::Variable } else { highlight.class };
        let token_type = classes.iter().take_while(|&&other| other != class).count() as u32;
        let token_modifiers_bitset =
            tests.iter().rev().fold(0, |bits, test| bits << 1 | u32::from(test(&highlight)));
        for Range { start, end } in
            lines(document.source(), highlight.span).map(|it| document.range(it))
        {
            let delta_line = start.line - last.line;
            let delta_start = start.character - if delta_line == 0 { last.character } else { 0 };
            let length = end.character - start.character;
            data.push(SemanticToken {
                delta_line,
                delta_start,
                length,
                token_type,
                token_modifiers_bitset,
            });
            last = start;
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }))
}

/// Few editors take a token that has several lines.
fn lines(source: &str, span: Span) -> impl Iterator<Item = Span> {
    let pieces = source[span.range()].split(['\r', '\n']).scan(span.start, |start, line| {
        let piece = Span::new(*start, *start + line.len() as u32);
        *start = piece.end + 1;
        Some(piece)
    });
    pieces.filter(|piece| piece.start < piece.end)
}
