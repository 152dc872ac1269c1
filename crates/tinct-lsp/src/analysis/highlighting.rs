//! What kind of thing each word and comment is.

use super::context::{self, WordSet};
use super::outline::{Declared, Kind};
use super::{Analysis, is_name};
use tinct_check::record::Target;
use tinct_ir::Predeclared;
use tinct_syntax::tree::VariableKind;
use tinct_syntax::{Span, Token, TokenKind, comments};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Type,
    Struct,
    Function,
    Variable,
    /// A `const` or an `override`.
    Constant,
    Parameter,
    Member,
    Enumerant,
    Attribute,
    Keyword,
    Number,
    Comment,
}

impl Class {
    pub(crate) fn of(declared: &Declared) -> Class {
        match declared.kind {
            Kind::Function(_) => Class::Function,
            Kind::Struct(_) => Class::Struct,
            Kind::Alias => Class::Type,
            Kind::Variable(variable) => match variable.kind {
                VariableKind::Var | VariableKind::Let => Class::Variable,
                VariableKind::Const | VariableKind::Override => Class::Constant,
            },
            Kind::Parameter(_) => Class::Parameter,
            Kind::Member(..) => Class::Member,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Declaration,
    Predeclared,
    Other,
}

pub(crate) struct Highlight {
    pub(crate) span: Span,
    pub(crate) class: Class,
    pub(crate) origin: Origin,
}

impl Analysis<'_> {
    /// In order of place.
    pub(crate) fn highlights(&self) -> Vec<Highlight> {
        let (tokens, mut highlights, mut at) = (self.tree.tokens(), Vec::new(), 0);
        let mut add = |span, (class, origin)| highlights.push(Highlight { span, class, origin });
        for (index, token) in tokens.iter().enumerate() {
            for comment in comments(self.tree.source, Span::new(at, token.span.start)) {
                add(comment, (Class::Comment, Origin::Other));
            }
            if let Some(found) = self.classify(token, &tokens[..index]) {
                add(token.span, found);
            }
            at = token.span.end;
        }
        highlights
    }

    fn classify(&self, token: &Token, before: &[Token]) -> Option<(Class, Origin)> {
        let follows = |kind| before.last().is_some_and(|last| last.kind == kind);
        let class = match token.kind {
            TokenKind::Number => Class::Number,
            TokenKind::UnterminatedComment => Class::Comment,
            TokenKind::At => Class::Attribute,
            TokenKind::Diagnostic if follows(TokenKind::At) => Class::Attribute,
            kind if kind.is_keyword() => Class::Keyword,
            _ if !is_name(token) => return None,
            _ => match (self.target(token.span), context::word_set(&self.tree, before)) {
                (Some(target), _) => return self.classify_target(token.span, target),
                (None, Some(WordSet::Attribute)) => Class::Attribute,
                (None, Some(_)) => Class::Enumerant,
                (None, None) if follows(TokenKind::Dot) => Class::Member,
                (None, None) => {
                    let meaning = self.tree.symbols.predeclared(token.symbol)?;
                    return self.classify_target(token.span, Target::Predeclared(meaning));
                }
            },
        };
        Some((class, Origin::Other))
    }

    fn classify_target(&self, name: Span, target: Target) -> Option<(Class, Origin)> {
        Some(match target {
            Target::Declared(declared) => {
                let origin = if declared == name { Origin::Declaration } else { Origin::Other };
                (Class::of(self.declared(declared)?), origin)
            }
            Target::Predeclared(Predeclared::Type(_)) => (Class::Type, Origin::Predeclared),
            Target::Predeclared(Predeclared::Function(_)) => (Class::Function, Origin::Predeclared),
            Target::Predeclared(_) => (Class::Enumerant, Origin::Predeclared),
            Target::Component => (Class::Member, Origin::Other),
        })
    }
}
