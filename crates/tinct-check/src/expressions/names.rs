use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Kind, Operand};
use crate::scope::Declared;
use tinct_ir::{AddressSpace, Diagnostic, LanguageFeature, Span, TexelFormat, Type};
use tinct_syntax::Symbol;
use tinct_syntax::tree::Node;
use tinct_syntax::vocabulary::Predeclared;

impl Checker<'_> {
    /// Puts what a name means in the first of `slots`, which start with its template arguments.
    #[inline]
    pub(super) fn name(
        &mut self,
        symbol: Symbol,
        arguments: usize,
        slots: &mut [Operand],
        node: &Node,
    ) -> Fallible {
        match self.scopes.get(symbol) {
            Some(declared) if declared.operand.is_error() => return Err(Failure::Consequence),
            Some(declared) if arguments == 0 && !declared.is_bypassed => {
                slots[0] = declared.operand
            }
            Some(declared) => fail!(self.misused(declared, node.span)),
            None => {
                let (kind, ty) = self.predeclared(symbol, &mut slots[..arguments], node)?;
                slots[0].replace(kind, ty);
            }
        }
        Ok(())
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
        symbol: Symbol,
        template: &mut [Operand],
        node: &Node,
    ) -> Fallible<(Kind, Type)> {
        let span = node.span;
        let kind = match self.tree.symbols.predeclared(symbol) {
            Some(Predeclared::Type(name)) => match self.predeclared_type(name, template, span)? {
                Some(ty) => return Ok((Kind::Type, ty)),
                None => Kind::Generator(name),
            },
            Some(Predeclared::Function(builtin)) => {
                let ty = match template {
                    [] => Type::VOID,
                    [argument] => self.as_type(argument)?,
                    _ => fail!(ArgumentCount, span, "too many template arguments for `{builtin}`"),
                };
                return Ok((Kind::Builtin(builtin), ty));
            }
            Some(Predeclared::AddressSpace(space)) => {
                if space == AddressSpace::Immediate {
                    self.require_feature(LanguageFeature::ImmediateAddressSpace, span);
                }
                Kind::AddressSpace(space)
            }
            Some(Predeclared::TexelFormat(format)) => {
                if format >= TexelFormat::Rgba16unorm {
                    self.require_feature(LanguageFeature::TextureFormatsTier1, span);
                }
                Kind::TexelFormat(format)
            }
            Some(Predeclared::Access(access)) => Kind::Access(access),
            None if self.scopes.excuse(symbol) => {
                fail!(self.unknown_name(self.tree.symbols.text(symbol), span, node.role))
            }
            None => return Err(Failure::Consequence),
        };
        ensure!(
            template.is_empty(),
            WrongKindOfName,
            span,
            "an enumerant takes no template arguments"
        );
        Ok((kind, Type::VOID))
    }
}
