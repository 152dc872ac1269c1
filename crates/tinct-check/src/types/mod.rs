//! The predeclared types and type generators, and the rules on what each may be made of.

mod address_space;
mod textures;

pub(crate) use address_space::{DeepRule, objection};

use crate::advice::counted;
use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Kind, Operand, Phase};
use std::ops::RangeInclusive;
use tinct_ir::{Count, Diagnostic, Extension, LanguageFeature, Scalar, Span, Traits, Type};
use tinct_syntax::limits;
use tinct_syntax::tree::{Expression, Node};
use tinct_syntax::vocabulary::{ScalarName, TypeName};

impl Checker<'_> {
    #[inline(never)]
    pub(crate) fn type_specifier(&mut self, specifier: Expression) -> Fallible<Type> {
        self.plain_type(&self.tree[specifier]).map_or_else(|| self.evaluate_type(specifier), Ok)
    }

    /// Most types are written like `f32` or `vec3<f32>`, and need no stack of operands.
    #[inline]
    fn plain_type(&self, nodes: &[Node]) -> Option<Type> {
        let first = self.plain_name(nodes.first()?).filter(|it| matches!(it.kind, Kind::Type))?.ty;
        match nodes {
            [_] => Some(first),
            [_, name]
                if let Kind::Generator(TypeName::Vector(lanes, _)) =
                    self.plain_name(name)?.kind =>
            {
                first.is_scalar().then(|| first.with_lanes(lanes.into()))
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn evaluate_type(&mut self, specifier: Expression) -> Fallible<Type> {
        let operand = self.expression(specifier)?;
        self.as_type(&operand)
    }

    #[inline(always)]
    pub(crate) fn as_type(&self, operand: &Operand) -> Fallible<Type> {
        ensure!(matches!(operand.kind, Kind::Type), self.wrong_kind(operand, "a type"));
        Ok(operand.ty)
    }

    #[inline]
    pub(crate) fn predeclared_type(
        &mut self,
        name: TypeName,
        template: &mut [Operand],
        span: Span,
    ) -> Fallible<Type> {
        ensure!(arity(name).contains(&template.len()), self.wrong_arity(name, span));
        Ok(match name {
            TypeName::Vector(lanes, None) => Type::vector(
                self.scalar_argument(&template[0], "a vector", "a scalar", |_| true)?,
                lanes.into(),
            ),
            TypeName::Matrix(columns, rows, None) => Type::matrix(
                self.scalar_argument(&template[0], "a matrix", "`f32` or `f16`", Scalar::is_float)?,
                columns.into(),
                rows.into(),
            ),
            TypeName::Atomic => Type::atomic(self.scalar_argument(
                &template[0],
                "an atomic",
                "`i32` or `u32`",
                Scalar::is_integer,
            )?),
            TypeName::Array => {
                let element = self.as_type(&template[0])?;
                let count = self.count(template.get_mut(1), "the length of an array")?;
                self.array(element, template[0].span, count, span)?
            }
            TypeName::Buffer => self.buffer(template.first_mut(), span)?,
            TypeName::Pointer => self.pointer(template)?,
            TypeName::Texture(name) => self.texture(name, template)?,
            _ => {
                let ty = spelled_type(name).ok_or(Failure::Consequence)?;
                if ty.scalar() == Some(Scalar::F16) {
                    self.require_extension(Extension::F16, span);
                }
                ty
            }
        })
    }

    #[cold]
    fn wrong_arity(&self, name: TypeName, span: Span) -> Diagnostic {
        let (least, most) = arity(name).into_inner();
        let name = self.text(span).split('<').next().unwrap_or_default().trim_end();
        let least = if least < most { format!("{least} or ") } else { String::new() };
        error!(ArgumentCount, span, "`{name}` takes {least}{}", counted(most, "template argument"))
    }

    #[inline]
    fn scalar_argument(
        &self,
        argument: &Operand,
        whole: &str,
        allowed: &str,
        is_allowed: impl Fn(Scalar) -> bool,
    ) -> Fallible<Scalar> {
        let ty = self.as_type(argument)?;
        match ty.scalar() {
            Some(scalar) if ty.is_scalar() && is_allowed(scalar) => Ok(scalar),
            _ => fail!(
                InvalidType,
                argument.span,
                "{whole} is made of {allowed}, not {}",
                self.spell(ty)
            ),
        }
    }

    /// The length of an array or the size of a buffer.
    fn count(&mut self, argument: Option<&mut Operand>, what: &str) -> Fallible<Count> {
        let Some(count) = argument else { return Ok(Count::Runtime) };
        self.make_value(count)?;
        self.positive_integer(count, what)?;
        self.guards.insist_on(count.span)?;
        Ok(match count.kind {
            Kind::Override(expr) => Count::Override(expr),
            _ => Count::Fixed(count.integer().unwrap_or(1) as u32),
        })
    }

    /// Makes `value` a concrete integer, known to each pipeline, and not known to be below 1.
    pub(crate) fn positive_integer(&mut self, value: &mut Operand, what: &str) -> Fallible {
        self.integer(value, Phase::Override, what)?;
        match value.integer() {
            Some(found @ ..=0) => {
                fail!(ValueOutOfRange, value.span, "{what} must be at least 1, not {found}")
            }
            _ => Ok(()),
        }
    }

    /// Makes `value` a concrete integer that is known by `phase`.
    pub(crate) fn integer(&mut self, value: &mut Operand, phase: Phase, what: &str) -> Fallible {
        let is_integer = value.ty.is_scalar() && value.ty.is_integer();
        ensure!(
            is_integer,
            TypeMismatch,
            value.span,
            "{what} must be `i32` or `u32`, not {}",
            self.spell(value.ty)
        );
        self.require_phase(value, phase, what)?;
        self.concretize(value)
    }

    pub(crate) fn array(
        &mut self,
        element: Type,
        element_span: Span,
        count: Count,
        span: Span,
    ) -> Fallible<Type> {
        self.check_nestable(element, element_span, "an element of an array")?;
        let array = self.module.types.array(element, count);
        self.within_limits(array, span)
    }

    /// Fails unless `ty` is plain data of a size that is known now.
    #[inline(always)]
    pub(crate) fn check_nestable(&self, ty: Type, span: Span, what: &str) -> Fallible {
        let unfixed = Traits::RUNTIME_SIZED | Traits::OVERRIDE_SIZED;
        let is_nestable = self.module.types.traits(ty) & (Traits::PLAIN | unfixed) == Traits::PLAIN;
        ensure!(is_nestable, self.not_nestable(ty, span, what));
        Ok(())
    }

    #[cold]
    fn not_nestable(&self, ty: Type, span: Span, what: &str) -> Diagnostic {
        let traits = self.module.types.traits(ty);
        let reason = if !traits.contains(Traits::PLAIN) {
            "only scalars, vectors, matrices, atomics, arrays and structures can be"
        } else if traits.contains(Traits::RUNTIME_SIZED) {
            "a runtime-sized array can only be a whole buffer, or the last member of one"
        } else {
            "an array sized by an `override` can only be a whole `workgroup` variable"
        };
        error!(InvalidType, span, "{} cannot be {what}", self.spell(ty)).note(reason)
    }

    /// A new composite, which is `None` if its size overflowed.
    pub(crate) fn within_limits(&self, composite: Option<Type>, span: Span) -> Fallible<Type> {
        let Some(ty) = composite else {
            fail!(LimitExceeded, span, "this type takes 4 GiB or more")
        };
        let (depth, limit) = (u32::from(self.module.types.facts(ty).depth), limits::TYPE_DEPTH);
        ensure!(depth <= limit, LimitExceeded, span, "types are nested more than {limit} deep");
        Ok(ty)
    }

    #[inline(never)]
    fn buffer(&mut self, size: Option<&mut Operand>, span: Span) -> Fallible<Type> {
        self.require_feature(LanguageFeature::BufferView, span);
        let size = self.count(size, "the size of a buffer")?;
        let unit = if self.module.extensions.contains(&Extension::F16) { 2 } else { 4 };
        let is_whole = size.fixed().is_none_or(|bytes| bytes % unit == 0);
        ensure!(is_whole, InvalidLayout, span, "the size of a buffer must be a multiple of {unit}");
        Ok(self.module.types.buffer(size))
    }

    #[inline(never)]
    fn pointer(&mut self, template: &[Operand]) -> Fallible<Type> {
        let (space, access) = self.space_and_access(&template[0], template.get(2))?;
        let pointee = self.as_type(&template[1])?;
        ensure!(
            !pointee.is_pointer(),
            InvalidType,
            template[1].span,
            "a pointer cannot point at a pointer"
        );
        let pointer = Type::pointer(space, pointee, access);
        self.check_view(pointer, template[1].span)?;
        Ok(pointer)
    }
}

/// The type that `name` is by itself, if that needs no row in the module's table.
pub(crate) const fn spelled_type(name: TypeName) -> Option<Type> {
    Some(match name {
        TypeName::Scalar(name) => Type::of(scalar(name)),
        TypeName::Vector(lanes, Some(name)) => Type::vector(scalar(name), lanes as u32),
        TypeName::Matrix(columns, rows, Some(name)) => {
            Type::matrix(scalar(name), columns as u32, rows as u32)
        }
        TypeName::Sampler => Type::SAMPLER,
        TypeName::ComparisonSampler => Type::SAMPLER_COMPARISON,
        _ => return None,
    })
}

const fn scalar(name: ScalarName) -> Scalar {
    match name {
        ScalarName::Bool => Scalar::Bool,
        ScalarName::I32 => Scalar::I32,
        ScalarName::U32 => Scalar::U32,
        ScalarName::F32 => Scalar::F32,
        ScalarName::F16 => Scalar::F16,
    }
}

/// How many template arguments make a type of `name`.
#[inline]
pub(crate) const fn arity(name: TypeName) -> RangeInclusive<usize> {
    match name {
        TypeName::Vector(_, None) | TypeName::Matrix(_, _, None) | TypeName::Atomic => 1..=1,
        TypeName::Array => 1..=2,
        TypeName::Buffer => 0..=1,
        TypeName::Pointer => 2..=3,
        TypeName::Texture(name) => textures::arity(name)..=textures::arity(name),
        _ => 0..=0,
    }
}
