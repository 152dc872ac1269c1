//! Directives and module-scope declarations.

mod built;
mod entry_points;
mod functions;
mod interface;
mod order;
mod structs;
mod variables;

pub(crate) use built::check_built;

use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Kind, Operand, Phase};
use crate::scope::Origin;
use tinct_ir::{Extension, Number, Span, Type};
use tinct_syntax::tree::{Damage, Declaration, DeclarationKind, DirectiveKind, Expression};

impl Checker<'_> {
    pub(crate) fn directives(&mut self) {
        let directives = &self.tree.directives;
        if directives.is_empty() {
            return;
        }
        for directive in directives {
            match directive.kind {
                DirectiveKind::Enable(extension) => self.enable(extension, directive.span),
                DirectiveKind::Requires(feature) => self.require_feature(feature, directive.span),
                DirectiveKind::Diagnostic(_) | DirectiveKind::Error => {}
            }
        }
        let filters = directives.iter().filter_map(|directive| match directive.kind {
            DirectiveKind::Diagnostic(filter) => Some((filter, directive.span)),
            _ => None,
        });
        self.apply_filters(filters, true);
    }

    fn enable(&mut self, extension: Extension, span: Span) {
        if self.module.extensions.contains(&extension) {
            return;
        }
        if !self.features.allows_extension(extension) {
            self.report(error!(
                FeatureNotAllowed,
                span, "the extension `{extension}` is not available here"
            ));
        }
        self.module.extensions.push(extension);
        if extension == Extension::SubgroupSizeControl {
            self.enable(Extension::Subgroups, span);
        }
    }

    pub(crate) fn declarations(&mut self) {
        let (mut members, mut functions, mut variables) = (0, 0, 0);
        for declaration in &self.tree.declarations {
            self.announce(declaration);
            if let DeclarationKind::Struct(fields) = declaration.kind {
                members += fields.len();
            }
            functions += usize::from(matches!(declaration.kind, DeclarationKind::Function(_)));
            variables += usize::from(matches!(declaration.kind, DeclarationKind::Variable(_)));
        }
        self.members.reserve(members);
        self.must_use.reserve(functions);
        self.module.functions.reserve(functions);
        self.module.globals.reserve(variables);
        self.in_dependency_order(Self::define);
    }

    /// Checks the declaration at `position`, and gives its name its meaning.
    #[inline(never)]
    fn define(&mut self, position: usize) {
        let declaration = &self.tree.declarations[position];
        if self.passes_over(declaration) || self.has_given_up() {
            return;
        }
        self.is_in_damaged_function = declaration.damage != Damage::None;
        let meaning = self.declaration(declaration);
        let (origin, operand) =
            self.recover(meaning).unwrap_or((Origin::Other, Operand::error(declaration.span)));
        self.scopes.define(position, origin, operand);
    }

    /// Brings a name into scope, since it may be used before its declaration has been checked.
    fn announce(&mut self, declaration: &Declaration) {
        let span = declaration.span;
        let placeholder = match declaration.kind {
            DeclarationKind::Function(_) if !self.passes_over(declaration) => {
                Operand::untyped(Kind::Function(None), span)
            }
            _ => Operand::error(span),
        };
        match declaration.name {
            Some(name) => self.declare(name, Origin::Other, placeholder),
            None => self.scopes.skip(),
        }
        if declaration.damage == Damage::Whole {
            self.excuse_names_in(span);
        }
    }

    /// What the declaration's name means.
    fn declaration(&mut self, declaration: &Declaration) -> Fallible<(Origin, Operand)> {
        let span = declaration.span;
        let operand = match (&declaration.kind, declaration.name) {
            (&DeclarationKind::Variable(variable), _) => {
                return self.module_variable(&self.tree[variable], declaration.attributes);
            }
            (DeclarationKind::Function(function), Some(name)) => {
                self.function(name, declaration, function)?
            }
            (&DeclarationKind::Struct(members), Some(name)) => {
                self.attributes(declaration.attributes, 0, "a structure");
                Operand::of_type(self.structure(name, &self.tree[members])?, span)
            }
            (&DeclarationKind::Alias(ty), _) => {
                self.attributes(declaration.attributes, 0, "an alias");
                Operand::of_type(self.type_specifier(ty)?, span)
            }
            (&DeclarationKind::ConstAssert(condition), _) => {
                self.attributes(declaration.attributes, 0, "an assertion");
                self.assertion(condition)?
            }
            _ => return Err(Failure::Consequence),
        };
        Ok((Origin::Other, operand))
    }

    /// Gives the condition of a `const_assert`, if it holds.
    #[inline(never)]
    pub(crate) fn assertion(&mut self, condition: Expression) -> Fallible<Operand> {
        let condition = self.expression_of(Type::BOOL, condition)?;
        self.require_phase(&condition, Phase::Const, "the condition of `const_assert`")?;
        ensure!(
            condition.as_number() == Some(Number::Bool(true)),
            AssertionFailed,
            condition.span,
            "this assertion is false"
        );
        Ok(condition)
    }
}
