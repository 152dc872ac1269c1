use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Operand, Phase};
use tinct_ir::eval::{self, Operation};
use tinct_ir::{Span, Type, overload};

impl Checker<'_> {
    /// Makes `value` a `ty`, if WGSL does that without being asked.
    #[inline]
    pub(crate) fn convert(&mut self, value: &mut Operand, ty: Type) -> Fallible {
        if value.ty == ty { Ok(()) } else { self.convert_abstract(value, ty) }
    }

    fn convert_abstract(&mut self, value: &mut Operand, ty: Type) -> Fallible {
        ensure!(overload::converts(&self.module.types, value.ty, ty), self.mismatch(value, ty));
        *value = self.cast(value, ty, value.span)?;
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
            (Kind::Constant(aggregate), None) if !self.guards.is_skipping() => {
                if let Some(&known) = self.conversions.get(&(aggregate, ty)) {
                    return Ok(self.constant(known, ty, span));
                }
                let converted =
                    eval::evaluate(&mut self.module, Operation::Convert, ty, &[aggregate], span)?;
                self.conversions.insert((aggregate, ty), converted);
                Ok(self.constant(converted, ty, span))
            }
            _ => self.apply(Operation::Convert, ty, std::slice::from_ref(value), span),
        }
    }
}
