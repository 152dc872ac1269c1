//! What the call around a cursor takes.

use super::outline::Kind;
use super::{Analysis, context, is_name};
use std::ops::Range;
use tinct_check::record::Target;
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
    /// Finds the parameters in the text's first parentheses.
    fn new(text: String) -> Signature {
        let mut start = text.find('(').map_or(text.len(), |open| open + 1);
        let (mut parameters, mut depth) = (Vec::new(), 0);
        for (at, byte) in text.bytes().enumerate().skip(start) {
            match byte {
                b',' | b')' if depth == 0 => {
                    let blanks = text[start..at].len() - text[start..at].trim_start().len();
                    parameters.extend((at > start).then_some(start + blanks..at));
                    start = at + 1;
                    if byte == b')' {
                        break;
                    }
                }
                b'<' | b'(' => depth += 1,
                b'>' | b')' => depth -= 1,
                _ => {}
            }
        }
        Signature { text, parameters }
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
                    let texts = self.signatures_of(callee, opening.bracket.span.start);
                    let mut signatures = Vec::from_iter(texts.into_iter().map(Signature::new));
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

    fn signatures_of(&self, callee: &Token, list_start: u32) -> Vec<String> {
        let declared = match self.likely_target(callee) {
            Some(Target::Predeclared(Predeclared::Function(builtin))) => {
                return overload::ranked(
                    &self.record.module,
                    builtin,
                    &self.argument_types(list_start),
                );
            }
            Some(Target::Declared(name)) => self.declared(name),
            _ => None,
        };
        Vec::from_iter(declared.and_then(|declared| match declared.kind {
            Kind::Function(_) => Some(self.headline(declared)),
            Kind::Struct(members) => {
                Some(format!("{}({})", self.text(declared.name), self.fields(members).join(", ")))
            }
            _ => None,
        }))
    }

    /// Those of the list that comes next after `offset`, up to the first that is not known.
    pub(super) fn argument_types(&self, offset: u32) -> Vec<Type> {
        let arguments = context::arguments(self.tree.tokens_in(Span::new(offset, u32::MAX)));
        arguments.into_iter().map_while(|argument| self.type_of(argument)).collect()
    }
}
