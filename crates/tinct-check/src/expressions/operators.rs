//! Operators. Each result takes the place of the first operand.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Extent, Kind, Operand, Phase, View};
use tinct_ir::eval::{self, Operation};
use tinct_ir::overload::{self, Callee};
use tinct_ir::{BinaryOp, Diagnostic, Span, Type, UnaryOp};

impl Checker<'_> {
    #[inline(never)]
    pub(super) fn unary(&mut self, op: UnaryOp, operand: &mut Operand, span: Span) -> Fallible {
        let operands = std::slice::from_ref(operand);
        let Some(ty) = overload::unary(op, operand.ty) else {
            fail!(self.no_overload(Callee::Unary(op), None, operands, span))
        };
        let result = match operand.as_number() {
            Some(number) => Operand::number(eval::unary(op, number), span),
            None => self.apply(Operation::Unary(op), ty, operands, span)?,
        };
        operand.kind = result.kind;
        Ok(())
    }

    /// Any operator on two values but `&&` and `||`.
    #[inline(never)]
    pub(crate) fn binary(
        &mut self,
        op: BinaryOp,
        operands: &mut [Operand],
        span: Span,
    ) -> Fallible {
        let [left, right] = operands else { unreachable!("the operator has two operands") };
        let is_const = (left.phase() == Phase::Const) & (right.phase() == Phase::Const);
        let Some(types) = overload::binary(op, left.ty, right.ty, is_const) else {
            fail!(self.no_overload(Callee::Binary(op), None, operands, span))
        };
        self.convert(left, types.left)?;
        self.convert(right, types.right)?;
        let ty = types.result;
        match self.apply_at_run_time(Operation::Binary(op), ty, operands, span) {
            Some(value) => operands[0].replace(Kind::Runtime(value), ty),
            None => operands[0] = self.binary_of_known(op, ty, operands, span)?,
        }
        Ok(())
    }

    /// Two scalars are spared the table of constants.
    #[inline(never)]
    fn binary_of_known(
        &mut self,
        op: BinaryOp,
        ty: Type,
        operands: &[Operand],
        span: Span,
    ) -> Fallible<Operand> {
        let Some((left, right)) = operands[0].as_number().zip(operands[1].as_number()) else {
            return self.apply_to_known(Operation::Binary(op), ty, operands, span);
        };
        match eval::binary(op, left, right) {
            Ok(number) => Ok(Operand::number(number, span)),
            Err(fault) => self.failed_evaluation(fault.at(span), ty, span),
        }
    }

    #[inline]
    pub(super) fn address_of(&self, place: &mut Operand, span: Span) -> Fallible {
        let Kind::Reference(view @ View { extent: Extent::Whole | Extent::Part, .. }) = place.kind
        else {
            fail!(self.no_address(place, span))
        };
        place.kind = Kind::Pointer(view);
        Ok(())
    }

    #[cold]
    fn no_address(&self, place: &Operand, span: Span) -> Diagnostic {
        let error = error!(
            InvalidMemoryAccess,
            span,
            "cannot take the address of {}",
            self.quote(place.span)
        );
        match place.kind {
            Kind::Reference(_) | Kind::Lanes { .. } => {
                error.note("a component of a vector has no address")
            }
            Kind::Runtime(value) if value.as_global().is_some() => error.fix(
                "textures and samplers are passed as they are",
                span,
                self.text(place.span),
            ),
            _ => self.not_memory(error, place),
        }
    }

    #[inline(never)]
    pub(super) fn dereference(&self, pointer: &mut Operand, span: Span) -> Fallible {
        let Kind::Pointer(view) = pointer.kind else {
            fail!(
                InvalidMemoryAccess,
                span,
                "`*` needs a pointer, but this is {}",
                self.spell(pointer.ty)
            )
        };
        pointer.kind = Kind::Reference(view);
        Ok(())
    }
}
