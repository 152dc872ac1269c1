//! What a name means: a declaration in scope, or else something predeclared.

use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Kind, Operand};
use crate::scope::Declared;
use crate::types::{arity, spelled_type};
use tinct_ir::{AddressSpace, Diagnostic, LanguageFeature, Scalar, Span, TexelFormat, Type};
use tinct_syntax::Symbol;
use tinct_syntax::tree::{Node, NodeKind};
use tinct_syntax::vocabulary::{PREDECLARED, Predeclared};

/// What each predeclared name means with no template list. It is an error for those that need more
/// of the checker than a look here.
static PLAIN: [Operand; PREDECLARED.len()] = {
    let (mut plain, mut index) = ([Operand::error(Span::NONE); _], 0);
    while index < PREDECLARED.len() {
        let meaning = PREDECLARED[index].1;
        if let (Some((kind, ty)), None) = (bare_meaning(meaning), feature_for(meaning))
            && !matches!(ty.scalar(), Some(Scalar::F16))
        {
            plain[index] = Operand { kind, ty, span: Span::NONE };
        }
        index += 1;
    }
    plain
};

/// What a name means with no template list, unless it is a type that the module must be given.
const fn bare_meaning(meaning: Predeclared) -> Option<(Kind, Type)> {
    let kind = match meaning {
        Predeclared::Type(name) => match spelled_type(name) {
            Some(ty) => return Some((Kind::Type, ty)),
            None if *arity(name).start() > 0 => Kind::Generator(name),
            None => return None,
        },
        Predeclared::Function(builtin) => Kind::Builtin(builtin),
        Predeclared::AddressSpace(space) => Kind::AddressSpace(space),
        Predeclared::TexelFormat(format) => Kind::TexelFormat(format),
        Predeclared::Access(access) => Kind::Access(access),
    };
    Some((kind, Type::VOID))
}

const fn feature_for(meaning: Predeclared) -> Option<LanguageFeature> {
    match meaning {
        Predeclared::AddressSpace(AddressSpace::Immediate) => {
            Some(LanguageFeature::ImmediateAddressSpace)
        }
        Predeclared::TexelFormat(format) if format as u8 >= TexelFormat::Rgba16unorm as u8 => {
            Some(LanguageFeature::TextureFormatsTier1)
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// What a name means with no template list, if there is nothing to check or report.
    #[inline]
    pub(super) fn plain_meaning(&self, symbol: Symbol) -> Option<&Operand> {
        let meaning = match self.scopes.get(symbol) {
            Some(declared) if declared.is_bypassed => return None,
            Some(declared) => &declared.operand,
            None => PLAIN.get(self.tree.symbols.predeclared_index(symbol))?,
        };
        (!meaning.is_error()).then_some(meaning)
    }

    /// What a node means apart from any template list, if it is a name with nothing to check or
    /// report. Most types and enumerants are no more than that.
    #[inline]
    pub(crate) fn plain_name(&self, node: &Node) -> Option<&Operand> {
        match node.kind {
            NodeKind::Name { symbol, .. } if self.is_undisturbed() => self.plain_meaning(symbol),
            _ => None,
        }
    }

    /// Puts what any other name means on the stack, in place of its template arguments.
    #[inline(never)]
    pub(super) fn name<'s>(
        &mut self,
        symbol: Symbol,
        node: &Node,
        stack: &'s mut Vec<Operand>,
    ) -> Fallible<&'s mut Operand> {
        let (first, span) = (stack.len() - node.operand_count(), node.span);
        let (kind, ty) = match (self.scopes.get(symbol), self.tree.symbols.predeclared(symbol)) {
            (None, Some(meaning)) => self.predeclared(meaning, &mut stack[first..], span)?,
            (Some(declared), _) if declared.operand.is_error() => return Err(Failure::Consequence),
            (Some(declared), _) => fail!(self.misused(declared, span)),
            (None, None) => {
                if !self.scopes.excuse(symbol) {
                    return Err(Failure::Consequence);
                }
                fail!(self.unknown_name(self.tree.symbols.text(symbol), span, node.role))
            }
        };
        stack.truncate(first);
        Ok(stack.push_mut(Operand { kind, ty, span }))
    }

    #[cold]
    fn misused(&self, declared: &Declared, span: Span) -> Diagnostic {
        let (declaration, name) = (declared.operand.span, self.text(declared.operand.span));
        if declared.is_bypassed {
            return error!(
                InvalidControlFlow,
                span, "a `continue` can skip the declaration of `{name}`"
            )
            .label(declaration, "declared here, after a `continue` in the same loop")
            .note("declare it before the first `continue`, or inside `continuing`");
        }
        error!(WrongKindOfName, span, "`{name}` takes no template arguments")
            .label(declaration, "declared here")
    }

    #[inline]
    fn predeclared(
        &mut self,
        meaning: Predeclared,
        template: &mut [Operand],
        span: Span,
    ) -> Fallible<(Kind, Type)> {
        if let Predeclared::Type(name) = meaning {
            return Ok((Kind::Type, self.predeclared_type(name, template, span)?));
        }
        if let Some(feature) = feature_for(meaning) {
            self.require_feature(feature, span);
        }
        match (meaning, template) {
            (_, []) => bare_meaning(meaning).ok_or(Failure::Consequence),
            (Predeclared::Function(builtin), [argument]) => {
                Ok((Kind::Builtin(builtin), self.as_type(argument)?))
            }
            (Predeclared::Function(builtin), _) => {
                fail!(ArgumentCount, span, "too many template arguments for `{builtin}`")
            }
            _ => fail!(WrongKindOfName, span, "an enumerant takes no template arguments"),
        }
    }
}
