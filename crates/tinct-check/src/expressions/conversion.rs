//! The conversions that WGSL makes by itself, and those that a constructor asks for.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Operand, Phase};
use tinct_ir::eval::{self, Operation};
use tinct_ir::{Const, Number, Scalar, Span, Type, overload};

impl Checker<'_> {
    /// Makes `value` a `ty`, if WGSL does that without being asked.
    #[inline]
    pub(crate) fn convert(&mut self, value: &mut Operand, ty: Type) -> Fallible {
        if value.ty == ty { Ok(()) } else { self.convert_abstract(value, ty) }
    }

    #[inline(never)]
    fn convert_abstract(&mut self, value: &mut Operand, ty: Type) -> Fallible {
        if let Some(number) = value.as_abstract_number()
            && let Some(converted) = materialized(number, ty, value.span)
        {
            value.replace(converted.kind, ty);
            return Ok(());
        }
        self.convert_any(value, ty)
    }

    #[inline(never)]
    fn convert_any(&mut self, value: &mut Operand, ty: Type) -> Fallible {
        ensure!(overload::converts(&self.module.types, value.ty, ty), self.mismatch(value, ty));
        *value = self.cast(value, ty, value.span)?;
        Ok(())
    }

    /// Gives an abstract value the type that it has by default.
    #[inline(always)]
    pub(crate) fn concretize(&mut self, value: &mut Operand) -> Fallible {
        if !matches!(value.kind, Kind::Number(_) | Kind::Constant(_)) {
            return Ok(());
        }
        let ty = overload::concretize(self.module, value.ty);
        self.convert(value, ty)
    }

    /// `value` as a `ty`, which has the same shape.
    pub(super) fn cast(&mut self, value: &Operand, ty: Type, span: Span) -> Fallible<Operand> {
        // As the length of an array, `i32(n)` is not the same as the override `n`.
        if value.ty == ty && value.phase() != Phase::Override {
            return Ok(value.at(span));
        }
        match (value.kind, value.as_number().zip(ty.scalar())) {
            (_, Some((number, scalar))) => match eval::convert(number, scalar) {
                Ok(number) => Ok(Operand::number(number, span)),
                Err(fault) => self.failed_evaluation(fault.at(span), ty, span),
            },
            (Kind::Constant(aggregate), _) if ty.is_tabled() => {
                self.cast_aggregate(aggregate, ty, span)
            }
            _ => self.apply(Operation::Convert, ty, std::slice::from_ref(value), span),
        }
    }

    /// Remembers the outcome, since a long table of abstract numbers may be used many times.
    #[inline(never)]
    fn cast_aggregate(&mut self, aggregate: Const, ty: Type, span: Span) -> Fallible<Operand> {
        match self.conversions.get(&(aggregate, ty)) {
            Some(&Some(known)) => return Ok(self.constant(known, ty, span)),
            Some(None) if self.guards.is_skipping() => return Ok(self.zero(ty, span)),
            _ => {}
        }
        let outcome = eval::evaluate(self.module, Operation::Convert, ty, &[aggregate], span);
        self.conversions.insert((aggregate, ty), outcome.as_ref().ok().copied());
        match outcome {
            Ok(converted) => Ok(self.constant(converted, ty, span)),
            Err(error) => self.failed_evaluation(error, ty, span),
        }
    }
}

/// An abstract number as one of the three scalars that nearly all become, if it fits.
#[inline]
fn materialized(number: Number, ty: Type, span: Span) -> Option<Operand> {
    let to = |scalar| eval::materialize(number, scalar).map(|number| Operand::number(number, span));
    match (ty, number) {
        (Type::F32, _) => to(Scalar::F32),
        (Type::U32, Number::AbstractInt(_)) => to(Scalar::U32),
        (Type::I32, Number::AbstractInt(_)) => to(Scalar::I32),
        _ => None,
    }
}
