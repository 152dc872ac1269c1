//! Assignments, increments and decrements.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Extent, Kind, Operand};
use tinct_ir::eval::Operation;
use tinct_ir::{Access, BinaryOp, Number, Op, Span, Swizzle, Traits, Value};
use tinct_syntax::tree::Expression;

impl Checker<'_> {
    pub(super) fn assignment(
        &mut self,
        target: Expression,
        operator: Option<BinaryOp>,
        value: Expression,
        span: Span,
    ) -> Fallible {
        let target = self.writable(target);
        let Some(target) = self.recover(target) else { return self.expression(value).map(drop) };
        let Some(operator) = operator else {
            let value = self.expression(value)?;
            return self.store(&target, value, span);
        };
        // The old value is read before the right side runs.
        let operands = [self.read(&target)?, self.expression(value)?];
        self.store_result(&target, operator, operands, span)
    }

    #[inline(never)]
    pub(super) fn step(&mut self, target: Expression, operator: BinaryOp, span: Span) -> Fallible {
        let target = self.writable(target)?;
        let ty = target.ty.pointee();
        let is_swizzled =
            matches!(target.kind, Kind::Reference(view) if view.extent == Extent::SwizzledLane);
        if is_swizzled || !(ty.is_scalar() && ty.is_integer()) {
            let found = if is_swizzled { "a part of a swizzle".to_owned() } else { self.spell(ty) };
            let error = error!(
                TypeMismatch,
                target.span, "`{operator}{operator}` needs an `i32` or `u32` variable, not {found}"
            );
            let sign = self.tree.tokens_in(Span::new(target.span.end, span.end))[0].span;
            fail!(error.fix("use a compound assignment", sign, format!(" {operator}= 1")));
        }
        let operands = [self.read(&target)?, Operand::number(Number::AbstractInt(1), span)];
        self.store_result(&target, operator, operands, span)
    }

    fn store_result(
        &mut self,
        target: &Operand,
        operator: BinaryOp,
        mut operands: [Operand; 2],
        span: Span,
    ) -> Fallible {
        self.binary(operator, &mut operands, span)?;
        self.store(target, operands[0].at(span), span)
    }

    /// A reference, or lanes of one, that can be stored to.
    #[inline(always)]
    fn writable(&mut self, target: Expression) -> Fallible<Operand> {
        let target = self.target(target)?;
        let (ty, span) = (target.ty.pointee(), target.span);
        match target.kind {
            Kind::Reference(_) => {}
            Kind::Lanes { lanes, .. } => {
                let written =
                    lanes[..ty.lanes() as usize].iter().fold(0_u8, |set, lane| set | 1 << lane);
                ensure!(
                    written.count_ones() == ty.lanes(),
                    NotAssignable,
                    span,
                    "this swizzle would write one component twice"
                );
            }
            _ => fail!(self.not_memory(
                error!(NotAssignable, span, "cannot assign to {}", self.quote(span)),
                &target
            )),
        }
        ensure!(target.ty.access() != Access::Read, self.read_only(&target));
        if ty.lanes() == 0 && !self.module.types.traits(ty).contains(Traits::CONSTRUCTIBLE) {
            let advice = if ty.is_atomic() {
                "use `atomicStore` or another atomic function"
            } else {
                "assign to its parts"
            };
            fail!(
                error!(NotAssignable, span, "cannot assign to {} as a whole", self.spell(ty))
                    .note(advice)
            );
        }
        Ok(target)
    }

    fn read(&mut self, target: &Operand) -> Fallible<Operand> {
        let mut value = *target;
        let Kind::Lanes { vector, lanes } = target.kind else {
            self.make_value(&mut value)?;
            return Ok(value);
        };
        value.ty = self.module.type_of(&self.body, vector).pointee();
        value.kind = Kind::Runtime(self.emit(Op::Load(vector), value.ty, target.span));
        self.apply_to_known(Operation::Swizzle(lanes), target.ty.pointee(), &[value], target.span)
    }

    #[inline]
    fn store(&mut self, target: &Operand, mut value: Operand, span: Span) -> Fallible {
        self.convert(&mut value, target.ty.pointee())?;
        let pointer = match target.kind {
            Kind::Reference(view) => view.pointer,
            Kind::Lanes { vector, lanes } => return self.store_lanes(vector, lanes, value, span),
            _ => unreachable!("only memory is writable"),
        };
        let op = Op::Store { pointer, value: self.lower(&value) };
        self.perform(op, span);
        Ok(())
    }

    /// Stores the whole vector at once if every lane is written, since its old value then has no
    /// bearing on uniformity. Otherwise the other lanes are left untouched.
    #[inline(never)]
    fn store_lanes(
        &mut self,
        vector: Value,
        lanes: Swizzle,
        value: Operand,
        span: Span,
    ) -> Fallible {
        let pointer_type = self.module.type_of(&self.body, vector);
        let lanes = (0..).zip(&lanes[..value.ty.lanes() as usize]);
        if pointer_type.pointee() == value.ty {
            let mut inverse = [0; 4];
            lanes.for_each(|(from, &to)| inverse[usize::from(to)] = from);
            let value =
                self.apply_to_known(Operation::Swizzle(inverse), value.ty, &[value], span)?;
            let op = Op::Store { pointer: vector, value: self.lower(&value) };
            self.perform(op, span);
            return Ok(());
        }
        let scalar = value.ty.with_lanes(1);
        for (from, &to) in lanes {
            let lane =
                self.apply_to_known(Operation::Component(from.into()), scalar, &[value], span)?;
            let pointer = self.emit(
                Op::Component { base: vector, index: to.into() },
                pointer_type.with_pointee(scalar),
                span,
            );
            let op = Op::Store { pointer, value: self.lower(&lane) };
            self.perform(op, span);
        }
        Ok(())
    }
}
