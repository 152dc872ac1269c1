//! Does an operation whose operands have been typed: now, for each pipeline, or at run time.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Operand, Phase, any_runtime, latest_phase};
use smallvec::SmallVec;
use std::sync::Arc;
use tinct_ir::eval::{self, Operation};
use tinct_ir::overload::MAX_PARAMS;
use tinct_ir::{Const, Diagnostic, Family, Inst, Op, Span, Type, Value};

impl Checker<'_> {
    /// The result, of type `ty`, of an operation on operands of the types that it takes.
    #[inline(always)]
    pub(crate) fn apply(
        &mut self,
        operation: Operation,
        ty: Type,
        operands: &[Operand],
        span: Span,
    ) -> Fallible<Operand> {
        match self.apply_at_run_time(operation, ty, operands, span) {
            Some(value) => Ok(Operand::runtime(value, ty, span)),
            None => self.apply_to_known(operation, ty, operands, span),
        }
    }

    /// Emits the operation, if that is all it needs. Inlined, so that only the code for the one
    /// kind of operation remains.
    #[inline(always)]
    pub(super) fn apply_at_run_time(
        &mut self,
        operation: Operation,
        ty: Type,
        operands: &[Operand],
        span: Span,
    ) -> Option<Value> {
        if !is_plain_instruction(operation, ty, operands) {
            return None;
        }
        let op = match operation {
            Operation::Construct => Op::Construct(self.lower_list(operands)),
            Operation::Builtin(builtin) => {
                let severity = self.filters.severity_for(operation);
                Op::Builtin { builtin, args: self.lower_list(operands), severity }
            }
            Operation::Index | Operation::Binary(_) => {
                let values = [self.lower(&operands[0]), self.lower(&operands[1])];
                operation.to_op(&values, &mut self.body, None)
            }
            _ => operation.to_op(&[self.lower(&operands[0])], &mut self.body, None),
        };
        Some(self.emit(op, ty, span))
    }

    /// As [`apply`](Self::apply), where some operands may be known before run time.
    #[inline(never)]
    pub(crate) fn apply_to_known(
        &mut self,
        operation: Operation,
        ty: Type,
        operands: &[Operand],
        span: Span,
    ) -> Fallible<Operand> {
        let phase = if operation.is_const() { latest_phase(operands) } else { Phase::Runtime };
        if phase != Phase::Const {
            return self.defer(phase, operation, ty, operands, span);
        }
        let mut values = SmallVec::<[Const; 8]>::new();
        for operand in operands {
            if let Some(constant) = self.lower(operand).as_const() {
                values.push(constant);
            }
        }
        match eval::evaluate(self.module, operation, ty, &values, span) {
            Ok(result) => Ok(self.constant(result, ty, span)),
            Err(error) => self.failed_evaluation(error, ty, span),
        }
    }

    /// Adds any operation to the override graph or to the function, once its known operands have
    /// passed its rules.
    #[inline(never)]
    fn defer(
        &mut self,
        mut phase: Phase,
        operation: Operation,
        ty: Type,
        operands: &[Operand],
        span: Span,
    ) -> Fallible<Operand> {
        let mut values = SmallVec::<[Value; 8]>::new();
        for operand in operands {
            values.push(self.lower(operand));
        }
        if operation.has_operand_rules()
            && (is_view(operation, ty) || values.iter().any(|value| value.as_const().is_some()))
            && let Err(error) = self.check_known_operands(operation, ty, operands, &values, span)
        {
            self.guards.excuse(error)?;
            self.hide_constants(operation, operands, &mut values);
            phase = Phase::Runtime;
        } else if phase == Phase::Runtime
            && operation.has_operand_rules()
            && self.guards.is_skipping()
        {
            self.hide_overrides(operands, &mut values);
        }
        let kind = if phase == Phase::Override {
            let overrides = Arc::make_mut(&mut self.module.overrides);
            let op = operation.to_op(&values, &mut overrides.graph, None);
            Kind::Override(overrides.push(Inst { op, ty, span }))
        } else {
            let severity = self.filters.severity_for(operation);
            let op = operation.to_op(&values, &mut self.body, severity);
            Kind::Runtime(self.emit(op, ty, span))
        };
        Ok(Operand { kind, ty, span })
    }

    /// An error, unless nothing evaluates this expression: then any value of its type will do.
    #[cold]
    pub(super) fn failed_evaluation(
        &mut self,
        error: Diagnostic,
        ty: Type,
        span: Span,
    ) -> Fallible<Operand> {
        self.guards.excuse(error)?;
        Ok(self.zero(ty, span))
    }

    pub(crate) fn zero(&mut self, ty: Type, span: Span) -> Operand {
        let zero = self.module.constants.zero(ty);
        self.constant(zero, ty, span)
    }

    fn check_known_operands(
        &self,
        operation: Operation,
        ty: Type,
        operands: &[Operand],
        values: &[Value],
        span: Span,
    ) -> Result<(), Diagnostic> {
        // No operation with rules has more operands than a built-in function can.
        let (mut types, mut known) = ([Type::VOID; MAX_PARAMS], [None; MAX_PARAMS]);
        let count = operands.len();
        for (at, (operand, value)) in operands.iter().zip(values).enumerate() {
            (types[at], known[at]) = (operand.ty, value.as_const());
        }
        eval::check_operands(self.module, operation, ty, &types[..count], &known[..count], span)
    }

    /// Keeps each pipeline from applying the rules for known operands to code that never runs.
    #[cold]
    fn hide_overrides(&mut self, operands: &[Operand], values: &mut [Value]) {
        for (operand, value) in operands.iter().zip(values) {
            if operand.phase() == Phase::Override {
                *value = self.emit(Op::Let(*value), operand.ty, operand.span);
            }
        }
    }

    /// Code that never runs may break the rules for constant operands, but the IR may not. So they
    /// become run-time values, or zeros if the operation needs constants.
    #[cold]
    fn hide_constants(&mut self, operation: Operation, operands: &[Operand], values: &mut [Value]) {
        let needs_constants = match operation {
            Operation::Builtin(it) => matches!(it.family(), Family::Texture | Family::Subgroup),
            _ => false,
        };
        for (operand, value) in
            operands.iter().zip(values).filter(|(it, _)| it.phase() == Phase::Const)
        {
            *value = if needs_constants {
                self.module.constants.zero(operand.ty).into()
            } else {
                self.emit(Op::Let(*value), operand.ty, operand.span)
            };
        }
    }
}

/// Whether an operation is simply an instruction: it is done at run time, and no rule applies to
/// what is known of its operands.
#[inline(always)]
fn is_plain_instruction(operation: Operation, ty: Type, operands: &[Operand]) -> bool {
    let has_rules = match operation {
        Operation::Binary(_) => ty.is_integer() && operation.has_operand_rules(),
        _ => operation.has_operand_rules(),
    };
    if has_rules {
        !is_view(operation, ty) && operands.iter().all(|operand| operand.phase() == Phase::Runtime)
    } else {
        any_runtime(operands) || !operation.is_const()
    }
}

/// A view may be too large for its buffer whatever its offset.
#[inline]
fn is_view(operation: Operation, ty: Type) -> bool {
    matches!(operation, Operation::Builtin(_)) && ty.is_pointer()
}
