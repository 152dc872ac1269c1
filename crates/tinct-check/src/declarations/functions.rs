use super::entry_points::ENTRY_ATTRIBUTES;
use super::interface::{Direction, Interface};
use crate::attributes::{Attributes, IO_ATTRIBUTES, set_of};
use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Kind, Operand, View};
use crate::scope::Origin;
use smallvec::SmallVec;
use std::sync::Arc;
use tinct_ir::AttributeName::{Diagnostic, MustUse};
use tinct_ir::{
    AddressSpace, Body, Function, Header, Io, LanguageFeature, Name, Op, Span, Stage, Traits, Type,
};
use tinct_syntax::limits;
use tinct_syntax::tree::{self, Attribute, Declaration, Field, Run};

const FUNCTION_ATTRIBUTES: u32 = ENTRY_ATTRIBUTES | set_of(&[Diagnostic, MustUse]);

impl Checker<'_> {
    /// The body is checked even if the header has errors, but then calls are not.
    #[inline(never)]
    pub(super) fn function(
        &mut self,
        name: tree::Name,
        declaration: &Declaration,
        function: &tree::Function,
    ) -> Fallible<Operand> {
        let (fields, span, limit) =
            (&self.tree[function.parameters], name.span, limits::PARAMETERS);
        ensure!(
            fields.len() <= limit,
            LimitExceeded,
            span,
            "a function may have at most {limit} parameters"
        );
        let attributes = self.attributes(declaration.attributes, FUNCTION_ATTRIBUTES, "a function");
        let enclosing_filters = self.filters;
        if attributes.has(Diagnostic) {
            self.filter_attributes(attributes);
        }

        let stage = self.stage(attributes);
        let entry = self.entry(stage, attributes, span);
        let entry = self.recover(entry).flatten();
        let operations = declaration.nodes.len().saturating_sub(declaration.callees.len());
        self.body = Body::with_capacity(operations * 3 / 4 + function.body.len() + 4);
        let mut parameters = SmallVec::new();
        self.parameters(fields, stage, &mut parameters);
        // Only an error in an attribute puts other instructions among the parameters.
        let is_callable = self.body.insts().len() == fields.len() + 1
            && !parameters.iter().any(Operand::is_error);
        let result = self.result(function, attributes, stage, span);
        let (result, result_io) = self.recover(result).unwrap_or((Type::ERROR, Io::None));
        let header = Header { result_io, entry, ..Header::new(Name::at(span), span, result) };

        // Parameters are in scope only in the body, and share its outermost scope.
        let enclosing = self.scopes.enter();
        for (field, parameter) in fields.iter().zip(&parameters) {
            self.declare(field.name, Origin::Parameter, *parameter);
        }
        self.function_body(function, result);
        self.scopes.leave(enclosing);
        self.filters = enclosing_filters;

        self.body.trim();
        let body = std::mem::take(&mut self.body);
        if result == Type::ERROR || !is_callable {
            return Err(Failure::Consequence);
        }
        self.must_use.push(attributes.has(MustUse));
        let id = self.module.functions.push(Arc::new(Function::new(header, body)));
        Ok(Operand::untyped(Kind::Function(Some(id)), span))
    }

    fn parameters(
        &mut self,
        fields: &[Field],
        stage: Option<Stage>,
        parameters: &mut SmallVec<[Operand; 8]>,
    ) {
        let mut inputs = stage.map(|stage| Interface::new(stage, Direction::Input));
        for field in fields {
            let parameter = self.parameter(field, inputs.as_mut());
            parameters.push(self.recover(parameter).unwrap_or(Operand::error(field.name.span)));
        }
        if let Some(inputs) = &mut inputs {
            self.recover(inputs.check_locations());
        }
        self.perform(Op::Begin, Span::NONE);
    }

    fn parameter(&mut self, field: &Field, inputs: Option<&mut Interface>) -> Fallible<Operand> {
        let (ty, span) = (self.type_specifier(field.ty)?, field.name.span);
        let type_span = self.tree.span_of(field.ty);
        match ty.space() {
            Some(AddressSpace::Function | AddressSpace::Private) => {}
            Some(_) => {
                self.require_feature(LanguageFeature::UnrestrictedPointerParameters, type_span)
            }
            None if self
                .module
                .types
                .traits(ty)
                .intersects(Traits::CONSTRUCTIBLE | Traits::HANDLE) =>
            {
                self.check_array_lengths(ty, type_span)?;
            }
            None => fail!(
                error!(InvalidType, type_span, "{} cannot be passed by value", self.spell(ty))
                    .note("pass a pointer to it")
            ),
        }
        let io = self.boundary_io(field.attributes, ty, inputs, span);
        let value = self.emit(Op::Param(io), ty, span);
        self.give_name(value, span);

        Ok(Operand {
            kind: if ty.is_pointer() {
                Kind::Pointer(View::whole(value))
            } else {
                Kind::Runtime(value)
            },
            ty,
            span,
        })
    }

    fn result(
        &mut self,
        function: &tree::Function,
        attributes: Attributes,
        stage: Option<Stage>,
        name: Span,
    ) -> Fallible<(Type, Io)> {
        let mut outputs = stage.map(|stage| Interface::new(stage, Direction::Output));
        let (mut ty, mut io) = (Type::VOID, Io::None);
        if let Some(specifier) = function.result {
            let span = self.tree.span_of(specifier);
            ty = self.type_specifier(specifier)?;
            let is_constructible = self.module.types.traits(ty).contains(Traits::CONSTRUCTIBLE);
            ensure!(
                is_constructible,
                InvalidType,
                span,
                "a function cannot return {}",
                self.spell(ty)
            );
            ensure!(
                stage != Some(Stage::Compute),
                InvalidInterface,
                span,
                "a compute shader returns nothing"
            );
            self.check_array_lengths(ty, span)?;
            io = self.boundary_io(function.result_attributes, ty, outputs.as_mut(), span);
        } else if let Some(must_use) = attributes.get(MustUse) {
            self.report(error!(
                InvalidAttribute,
                must_use.span, "`@must_use` needs a function that returns a value"
            ));
        }
        if outputs.is_some_and(|outputs| outputs.lacks_position()) {
            self.report(error!(
                InvalidInterface,
                name, "a vertex shader must return `@builtin(position)`"
            ));
        }
        Ok((ty, io))
    }

    /// The attributes of a parameter or result, which joins `interface` if it is an entry point's.
    #[inline]
    fn boundary_io(
        &mut self,
        attributes: Run<Attribute>,
        ty: Type,
        interface: Option<&mut Interface>,
        span: Span,
    ) -> Io {
        let Some(interface) = interface else {
            self.attributes(attributes, 0, "a parameter or result, except an entry point's");
            return Io::None;
        };
        let attributes = self.attributes(attributes, IO_ATTRIBUTES, "a parameter or result");
        let io = self.join_interface(interface, attributes, ty, span);
        self.recover(io).unwrap_or(Io::None)
    }
}
