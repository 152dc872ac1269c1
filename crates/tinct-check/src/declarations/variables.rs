//! `var`, `let`, `const` and `override`, at module scope and in functions.

use crate::attributes::{Attributes, set_of};
use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Kind, Operand, Phase, View};
use crate::scope::Origin;
use std::sync::Arc;
use tinct_ir::{
    Access, AddressSpace, AttributeName, Binding, Diagnostic, Global, Id, LanguageFeature,
};
use tinct_ir::{Name, Op, Override, Span, Traits, Type, Value};
use tinct_syntax::tree::{Attribute, Expression, Run, Variable, VariableKind};

const RESOURCE_ATTRIBUTES: u32 = set_of(&[AttributeName::Group, AttributeName::Binding]);

impl Checker<'_> {
    pub(super) fn module_variable(
        &mut self,
        variable: &Variable,
        attributes: Run<Attribute>,
    ) -> Fallible<(Origin, Operand)> {
        Ok(match variable.kind {
            VariableKind::Var => (Origin::Var, self.global(variable, attributes)?),
            VariableKind::Override => {
                (Origin::Override, self.override_declaration(variable, attributes)?)
            }
            VariableKind::Const => {
                self.attributes(attributes, 0, "a `const`");
                (Origin::Const, self.const_declaration(variable)?)
            }
            VariableKind::Let => {
                let error = error!(
                    InvalidDeclaration,
                    variable.keyword, "`let` is only allowed inside a function"
                );
                fail!(error.fix("at module scope, use `const`", variable.keyword, "const"))
            }
        })
    }

    #[inline(never)]
    pub(crate) fn local_declaration(&mut self, variable: &Variable) {
        let outcome = match variable.kind {
            VariableKind::Let => self.let_declaration(variable),
            VariableKind::Var => self.local(variable),
            VariableKind::Const | VariableKind::Override => self.local_const(variable),
        };
        if let Err(failure) = outcome {
            self.declare_error(variable, failure);
        }
    }

    #[cold]
    fn declare_error(&mut self, variable: &Variable, failure: Failure) {
        self.recover::<()>(Err(failure));
        self.declare(variable.name, Origin::Other, Operand::error(variable.name.span));
    }

    #[inline(never)]
    fn local_const(&mut self, variable: &Variable) -> Fallible {
        let value = self.const_declaration(variable)?;
        self.declare(variable.name, Origin::Const, value);
        Ok(())
    }

    /// The type of a declaration, and its initializer as a value of that type.
    #[inline(always)]
    fn type_and_value(&mut self, variable: &Variable) -> Fallible<(Type, Option<Operand>)> {
        match (variable.ty, variable.initializer) {
            (_, Some(_)) => self.initial_value(variable).map(|value| (value.ty, Some(value))),
            (Some(ty), None) => Ok((self.type_specifier(ty)?, None)),
            (None, None) => {
                let name = variable.name.span;
                fail!(
                    InvalidDeclaration,
                    name,
                    "`{}` needs a type or an initializer",
                    self.text(name)
                )
            }
        }
    }

    /// The initializer of a declaration, as a value of its type.
    #[inline(always)]
    fn initial_value(&mut self, variable: &Variable) -> Fallible<Operand> {
        let initializer = variable.initializer.ok_or(Failure::Consequence)?;
        let Some(ty) = variable.ty else {
            let mut value = self.expression(initializer)?;
            if variable.kind != VariableKind::Const {
                self.concretize(&mut value)?;
            }
            return Ok(value);
        };
        let (ty, value) = (self.type_specifier(ty), self.expression(initializer));
        let (ty, mut value) = (ty?, value?);
        self.convert(&mut value, ty)?;
        Ok(value)
    }

    /// The text to blame for a declaration's type.
    fn type_span(&self, variable: &Variable) -> Span {
        variable.ty.or(variable.initializer).map_or(variable.name.span, |it| self.tree.span_of(it))
    }

    #[inline(never)]
    fn const_declaration(&mut self, variable: &Variable) -> Fallible<Operand> {
        let value = self.initial_value(variable)?;
        if value.phase() > Phase::Const {
            let error = self.not_constant(&value, Phase::Const, "the initializer of a `const`");
            fail!(match (&self.flow.function, value.phase()) {
                (Some(_), _) =>
                    error.fix("use `let` for a value that is known later", variable.keyword, "let"),
                (None, Phase::Override) =>
                    error.fix("make this an `override` too", variable.keyword, "override"),
                (None, _) => error,
            });
        }
        self.check_array_lengths(value.ty, value.span)?;
        Ok(value)
    }

    fn let_declaration(&mut self, variable: &Variable) -> Fallible {
        let first_new = self.body.insts().len();
        let value = self.initial_value(variable)?;
        if value.ty.lanes() == 0 && self.module.types.traits(value.ty).contains(Traits::HANDLE) {
            self.require_feature(LanguageFeature::TextureAndSamplerLet, value.span);
        }
        self.check_array_lengths(value.ty, value.span)?;
        let mut named = self.lower(&value);
        if named.as_inst().is_none_or(|inst| inst.index() < first_new) {
            named = self.emit(Op::Let(named), value.ty, value.span);
        }
        self.give_name(named, variable.name.span);
        let kind = match value.kind {
            Kind::Pointer(view) => Kind::Pointer(View { pointer: named, ..view }),
            _ => Kind::Runtime(named),
        };
        self.declare(variable.name, Origin::Let, Operand { kind, ..value });
        Ok(())
    }

    #[inline]
    pub(super) fn give_name(&mut self, value: Value, name: Span) {
        if let Some(inst) = value.as_inst() {
            self.body.name(inst, Name::at(name));
        }
    }

    #[inline(never)]
    fn local(&mut self, variable: &Variable) -> Fallible {
        let span = variable.name.span;
        if let Some((space, _)) = self.declared_space(variable)?
            && space != AddressSpace::Function
        {
            fail!(
                InvalidAddressSpace,
                span,
                "a `{space}` variable can only be declared at module scope"
            );
        }
        let (ty, value) = self.type_and_value(variable)?;
        let ty = self.variable_type(variable, AddressSpace::Function, ty, Access::ReadWrite)?;
        let initial = match value {
            Some(value) => self.lower(&value),
            None => self.module.constants.zero(ty.pointee()).into(),
        };
        let pointer = self.emit(Op::Var(initial), ty, span);
        self.give_name(pointer, span);
        let kind = Kind::Reference(View::whole(pointer));
        self.declare(variable.name, Origin::Var, Operand { kind, ty, span });
        Ok(())
    }

    #[inline]
    fn declared_space(&mut self, variable: &Variable) -> Fallible<Option<(AddressSpace, Access)>> {
        variable.address_space.map(|space| self.enumerants(space, variable.access)).transpose()
    }

    fn enumerants(
        &mut self,
        space: Expression,
        access: Option<Expression>,
    ) -> Fallible<(AddressSpace, Access)> {
        let space = self.enumerant(space)?;
        let access = access.map(|access| self.enumerant(access)).transpose()?;
        self.space_and_access(&space, access.as_ref())
    }

    #[inline(always)]
    fn enumerant(&mut self, enumerant: Expression) -> Fallible<Operand> {
        match &self.tree[enumerant] {
            [name] if let Some(meaning) = self.plain_name(name) => Ok(meaning.at(name.span)),
            _ => self.expression(enumerant),
        }
    }

    /// The type of a pointer to the variable.
    #[inline(always)]
    fn variable_type(
        &mut self,
        variable: &Variable,
        space: AddressSpace,
        ty: Type,
        access: Access,
    ) -> Fallible<Type> {
        let span = self.type_span(variable);
        ensure!(
            !ty.is_pointer(),
            error!(InvalidType, span, "a variable cannot hold a pointer").note("a `let` can")
        );
        let pointer = Type::pointer(space, ty, access);
        self.check_variable(pointer, span)?;
        Ok(pointer)
    }

    fn global(&mut self, variable: &Variable, attributes: Run<Attribute>) -> Fallible<Operand> {
        let span = variable.name.span;
        let place = self.declared_space(variable)?;
        let (stored, value) = self.type_and_value(variable)?;
        let ty = match place {
            Some((AddressSpace::Function, _)) => {
                fail!(
                    InvalidAddressSpace,
                    span,
                    "a `function` variable can only be declared inside a function"
                )
            }
            Some((space, access)) => self.variable_type(variable, space, stored, access)?,
            None if self.module.types.traits(stored).contains(Traits::HANDLE) => stored,
            None => fail!(missing_address_space(variable, !attributes.is_empty())),
        };
        let binding =
            if matches!(ty.space(), None | Some(AddressSpace::Uniform | AddressSpace::Storage)) {
                let attributes = self.attributes(attributes, RESOURCE_ATTRIBUTES, "a variable");
                let binding = self.binding(attributes, variable);
                self.recover(binding)
            } else {
                self.attributes(attributes, 0, "a variable that is not a resource");
                None
            };
        if let Some(value) = &value {
            let is_private = ty.space() == Some(AddressSpace::Private);
            ensure!(
                is_private,
                InvalidDeclaration,
                value.span,
                "at module scope, only a `private` variable can have an initializer"
            );
            self.require_phase(
                value,
                Phase::Override,
                "the initializer of a module-scope variable",
            )?;
        }
        let initializer = value.map(|value| self.lower(&value));
        let global = self
            .module
            .globals
            .push(Global { binding, initializer, ..Global::new(Name::at(span), span, ty) })
            .into();
        let kind = if ty.is_pointer() {
            Kind::Reference(View::whole(global))
        } else {
            Kind::Runtime(global)
        };
        Ok(Operand { kind, ty, span })
    }

    fn binding(&mut self, attributes: Attributes, variable: &Variable) -> Fallible<Binding> {
        let group = self.number_in(attributes, AttributeName::Group)?;
        let missing = match (group, self.number_in(attributes, AttributeName::Binding)?) {
            (Some((group, _)), Some((binding, _))) => return Ok(Binding { group, binding }),
            (Some(_), None) => "@binding(0) ",
            (None, Some(_)) => "@group(0) ",
            (None, None) => "@group(0) @binding(0) ",
        };
        let (name, start) = (variable.name.span, variable.keyword.start);
        let error = error!(
            InvalidDeclaration,
            name,
            "the resource `{}` needs both `@group` and `@binding`",
            self.text(name)
        );
        fail!(error.fix("say where the pipeline binds it", Span::new(start, start), missing))
    }

    #[inline(never)]
    fn override_declaration(
        &mut self,
        variable: &Variable,
        attributes: Run<Attribute>,
    ) -> Fallible<Operand> {
        let attributes = self.attributes(attributes, set_of(&[AttributeName::Id]), "an `override`");
        let (ty, value) = self.type_and_value(variable)?;
        ensure!(
            ty.is_scalar(),
            InvalidType,
            self.type_span(variable),
            "an `override` must be a scalar, not {}",
            self.spell(ty)
        );
        if let Some(value) = &value {
            self.require_phase(value, Phase::Override, "the initializer of an `override`")?;
        }
        let id = self
            .number_in(attributes, AttributeName::Id)?
            .map(|(id, span)| self.claim_id(id, span))
            .transpose()?;
        let (span, initializer) = (variable.name.span, value.map(|value| self.lower(&value)));
        let declaration = Override { name: Name::at(span), span, ty, id, initializer };
        Ok(Operand {
            kind: Kind::Override(Arc::make_mut(&mut self.module.overrides).declare(declaration)),
            ty,
            span,
        })
    }

    fn claim_id(&mut self, id: u32, span: Span) -> Fallible<u16> {
        let Ok(id) = u16::try_from(id) else {
            fail!(InvalidAttribute, span, "an `@id` may be at most {}", u16::MAX)
        };
        match self.override_ids.insert(id, span) {
            Some(earlier) => fail!(
                error!(InvalidAttribute, span, "two overrides have `@id({id})`")
                    .label(earlier, "also used here")
            ),
            None => Ok(id),
        }
    }
}

#[cold]
fn missing_address_space(variable: &Variable, has_attributes: bool) -> Diagnostic {
    let (advice, keyword) = if has_attributes {
        ("for a buffer, use `uniform` or `storage`", "var<uniform>")
    } else {
        ("to give each invocation its own, use `private`", "var<private>")
    };
    error!(
        InvalidAddressSpace,
        variable.name.span, "a module-scope variable needs an address space"
    )
    .fix(advice, variable.keyword, keyword)
}
