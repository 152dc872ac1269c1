use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Extent, Kind, Operand, Phase, latest_phase};
use tinct_ir::eval::{self, Operation};
use tinct_ir::overload::{self, Callee};
use tinct_ir::{BinaryOp, Op, Span, UnaryOp};

impl Checker<'_> {
    pub(super) fn unary(
        &mut self,
        op: UnaryOp,
        operands: &[Operand],
        span: Span,
    ) -> Fallible<Operand> {
        let Some(ty) = overload::unary(op, operands[0].ty) else {
            fail!(self.no_overload(Callee::Unary(op), None, operands, span))
        };
        match operands[0].kind {
            Kind::Number(number) => Ok(Operand::number(eval::unary(op, number), span)),
            _ => self.apply(Operation::Unary(op), ty, operands, span),
        }
    }

    /// Any operator on two values but `&&` and `||`. The result takes the place of the first.
    #[inline]
    pub(crate) fn binary(
        &mut self,
        op: BinaryOp,
        operands: &mut [Operand],
        span: Span,
    ) -> Fallible {
        let phase = latest_phase(operands);
        let Some(overload) =
            overload::binary(op, operands[0].ty, operands[1].ty, phase == Phase::Const)
        else {
            fail!(self.no_overload(Callee::Binary(op), None, operands, span))
        };
        self.convert(&mut operands[0], overload.left)?;
        self.convert(&mut operands[1], overload.right)?;
        let (operation, ty) = (Operation::Binary(op), overload.result);
        match (&operands[0].kind, &operands[1].kind) {
            (&Kind::Number(left), &Kind::Number(right)) => match eval::binary(op, left, right) {
                Ok(number) => operands[0].replace(Kind::Number(number), ty),
                Err(fault) => operands[0] = self.failed_evaluation(fault.at(span), ty, span)?,
            },
            _ if phase == Phase::Runtime && !(ty.is_integer() && operation.has_operand_rules()) => {
                let op = Op::Binary(op, self.lower(&operands[0]), self.lower(&operands[1]));
                operands[0].replace(Kind::Runtime(self.emit(op, ty, span)), ty);
            }
            _ => operands[0] = self.apply(operation, ty, operands, span)?,
        }
        Ok(())
    }

    pub(super) fn address_of(&self, place: &Operand, span: Span) -> Fallible<Kind> {
        let error = || {
            error!(
                InvalidMemoryAccess,
                span,
                "cannot take the address of {}",
                self.quote(place.span)
            )
        };
        match place.kind {
            Kind::Reference(view) if matches!(view.extent, Extent::Whole | Extent::Part) => {
                Ok(Kind::Pointer(view))
            }
            Kind::Reference(_) | Kind::Lanes { .. } => {
                fail!(error().note("a component of a vector has no address"))
            }
            Kind::Runtime(value) if value.as_global().is_some() => {
                fail!(error().fix(
                    "textures and samplers are passed as they are",
                    span,
                    self.text(place.span)
                ))
            }
            _ => fail!(self.not_memory(error(), place)),
        }
    }

    pub(super) fn dereference(&self, pointer: &Operand, span: Span) -> Fallible<Kind> {
        match pointer.kind {
            Kind::Pointer(view) => Ok(Kind::Reference(view)),
            _ => fail!(
                InvalidMemoryAccess,
                span,
                "`*` needs a pointer, but this is {}",
                self.spell(pointer.ty)
            ),
        }
    }
}
