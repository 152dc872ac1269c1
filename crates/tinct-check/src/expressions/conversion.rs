use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Operand, Phase};
use tinct_ir::eval::{self, Operation};
use tinct_ir::{Const, Span, Type, overload};

impl Checker<'_> {
    /// Makes `value` a `ty`, if WGSL does that without being asked.
    #[inline]
    pub(crate) fn convert(&mut self, value: &mut Operand, ty: Type) -> Fallible {
        if value.ty == ty { Ok(()) } else { self.convert_abstract(value, ty) }
    }

    fn convert_abstract(&mut self, value: &mut Operand, ty: Type) -> Fallible {
        ensure!(overload::converts(&self.module.types, value.ty, ty), self.mismatch(value, ty));
        if let (Kind::Number(number), Some(scalar)) = (&mut value.kind, ty.scalar())
            && let Ok(converted) = eval::convert(*number, scalar)
        {
            (*number, value.ty) = (converted, ty);
        } else {
            *value = self.cast(value, ty, value.span)?;
        }
        Ok(())
    }

    /// Gives an abstract value the type that it has by default.
    #[inline]
    pub(crate) fn concretize(&mut self, value: &mut Operand) -> Fallible {
        if !matches!(value.kind, Kind::Number(_) | Kind::Constant(_)) {
            return Ok(());
        }
        let ty = overload::concretize(&mut self.module, value.ty);
        self.convert(value, ty)
    }

    /// `value` as a `ty`, which has the same shape.
    pub(super) fn cast(&mut self, value: &Operand, ty: Type, span: Span) -> Fallible<Operand> {
        match (value.kind, ty.scalar()) {
            // As the length of an array, `i32(n)` is not the same as the override `n`.
            _ if value.ty == ty && value.phase() != Phase::Override => Ok(value.at(span)),
            (Kind::Number(number), Some(scalar)) => match eval::convert(number, scalar) {
                Ok(number) => Ok(Operand::number(number, span)),
                Err(fault) => self.failed_evaluation(fault.at(span), ty, span),
            },
            (Kind::Constant(aggregate), None) => self.cast_aggregate(aggregate, ty, span),
            _ => self.apply(Operation::Convert, ty, std::slice::from_ref(value), span),
        }
    }

    /// Remembers the outcome, since a long table of abstract numbers may be used many times.
    fn cast_aggregate(&mut self, aggregate: Const, ty: Type, span: Span) -> Fallible<Operand> {
        match self.conversions.get(&(aggregate, ty)) {
            Some(&Some(known)) => return Ok(self.constant(known, ty, span)),
            Some(None) if self.guards.is_skipping() => return Ok(self.zero(ty, span)),
            _ => {}
        }
        let outcome = eval::evaluate(&mut self.module, Operation::Convert, ty, &[aggregate], span);
        self.conversions.insert((aggregate, ty), outcome.as_ref().ok().copied());
        match outcome {
            Ok(converted) => Ok(self.constant(converted, ty, span)),
            Err(error) => self.failed_evaluation(error, ty, span),
        }
    }
}
