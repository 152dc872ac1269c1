//! What the call around a cursor takes.

use super::constructors::Shape;
use super::outline::Kind;
use super::{Analysis, context, is_name};
use std::ops::Range;
use tinct_check::record::{Meaning, Target};
use tinct_ir::{Predeclared, Type, overload};
use tinct_syntax::{Span, Token, TokenKind};

pub(crate) struct SignatureHelp {
    /// The likeliest first.
    pub(crate) signatures: Vec<Signature>,
    /// The index of the argument that the cursor is in.
    pub(crate) argument: usize,
}

pub(crate) struct Signature {
    pub(crate) text: String,
    pub(crate) parameters: Vec<Range<usize>>,
}

impl Signature {
    pub(super) fn new(callee: &str, parameters: Vec<String>, result: &str) -> Signature {
        let (mut text, mut ranges) = (format!("{callee}("), Vec::new());
        for parameter in parameters {
            text += if ranges.is_empty() { "" } else { ", " };
            ranges.push(text.len()..text.len() + parameter.len());
            text += &parameter;
        }
        Signature { text: text + ")" + result, parameters: ranges }
    }

    /// The table of overloads spells no expression, and a colon only after a parameter's name.
    fn of_overload(text: &str) -> Option<Signature> {
        let (callee, rest) = text.split_once('(')?;
        let (list, result) = rest.split_once(')')?;
        let pieces = Vec::from_iter(list.split_terminator(", "));
        let parameters = pieces.chunk_by(|_, next| !next.contains(':')).map(|it| it.join(", "));
        Some(Signature::new(callee, parameters.collect(), result))
    }
}

impl Analysis<'_> {
    /// For the innermost call that has signatures to show.
    pub(crate) fn signature_help(&self, offset: u32) -> Option<SignatureHelp> {
        let mut tokens = self.tokens_before(offset);
        loop {
            let opening = context::opening(&self.tree, tokens)?;
            tokens = opening.before;
            match (opening.bracket.kind, context::without_template(&self.tree, tokens)) {
                (TokenKind::OpenBrace, _) | (_, [.., Token { kind: TokenKind::Fn, .. }, _]) => {
                    return None;
                }
                (TokenKind::OpenParen, [.., callee]) if is_name(callee) => {
                    let end = tokens.last()?.span.end;
                    let mut signatures = self.signatures_of(callee, end).unwrap_or_default();
                    signatures
                        .sort_by_key(|signature| signature.parameters.len() <= opening.commas);
                    if !signatures.is_empty() {
                        return Some(SignatureHelp { signatures, argument: opening.commas });
                    }
                }
                _ => {}
            }
        }
    }

    /// For the callee that starts with `name` and, with any template list, reaches to `end`.
    fn signatures_of(&self, name: &Token, end: u32) -> Option<Vec<Signature>> {
        let (callee, arguments) =
            (self.text(Span::new(name.span.start, end)), self.argument_types(end));
        let shape = match self.likely_target(name)? {
            Target::Predeclared(Predeclared::Function(builtin)) => {
                let overloads = overload::ranked(&self.record.module, builtin, &arguments);
                return overloads.iter().map(|text| Signature::of_overload(text)).collect();
            }
            Target::Predeclared(Predeclared::Type(name)) => {
                match self.expressions_ending(end).next() {
                    Some(&(_, Meaning::Type(ty))) => self.shape_of(ty)?,
                    _ => Shape::named(name)?,
                }
            }
            Target::Declared(name) => match (self.declared(name)?.kind, self.meaning_of(name)) {
                (Kind::Function(function), _) => {
                    return Some(vec![self.function_signature(callee, &function)]);
                }
                (Kind::Struct(members), _) => Shape::Struct(self.fields(members)),
                (_, Meaning::Type(ty)) => self.shape_of(ty)?,
                _ => return None,
            },
            _ => return None,
        };
        Some(shape.constructors(callee, &arguments))
    }

    /// Those of the list that comes next after `offset`, up to the first that is not known.
    pub(super) fn argument_types(&self, offset: u32) -> Vec<Type> {
        let arguments = context::arguments(self.tree.tokens_in(Span::new(offset, u32::MAX)));
        arguments.into_iter().map_while(|argument| self.type_of(argument)).collect()
    }
}
