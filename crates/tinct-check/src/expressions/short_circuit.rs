//! `&&` and `||`.
//!
//! The right side is checked even if the left decides, but then its evaluation errors are excused.
//! Whether the operator needs instructions is not known until the right side emits one, so its
//! opening marker waits until then.

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Operand, Phase, latest_phase};
use tinct_ir::eval::Operation;
use tinct_ir::overload::Callee;
use tinct_ir::{BinaryOp, Diagnostic, Number, Op, Span, Type};
use tinct_syntax::tree::Role;

/// The operators whose right sides are being checked, outermost first.
#[derive(Default)]
pub(crate) struct Guards {
    stack: Vec<Guard>,
    /// How many, from the top, have no opening marker yet.
    unopened: usize,
    /// The latest evaluation error in a side that is skipped.
    excused: Option<Diagnostic>,
}

struct Guard {
    op: BinaryOp,
    left: Operand,
    /// Whether this or an enclosing operator is known to skip its right side.
    skips: bool,
}

impl Guards {
    #[inline]
    pub(crate) fn any_unopened(&self) -> bool {
        self.unopened > 0
    }

    pub(super) fn is_skipping(&self) -> bool {
        self.stack.last().is_some_and(|guard| guard.skips)
    }

    /// Fails with an error of evaluation, unless the expression is in a side that is skipped.
    pub(super) fn excuse(&mut self, error: Diagnostic) -> Fallible {
        ensure!(self.is_skipping(), error);
        self.excused = Some(error);
        Ok(())
    }

    /// Fails if an error was excused within `span`. A type needs its values even in a skipped side.
    pub(crate) fn insist_on(&mut self, span: Span) -> Fallible {
        match self.excused.take_if(|error| error.span.start >= span.start) {
            Some(error) => fail!(error),
            None => Ok(()),
        }
    }

    /// Forgets the operators in an expression that has an error.
    pub(crate) fn abandon_within(&mut self, span: Span) {
        while self.stack.last().is_some_and(|guard| guard.left.span.start >= span.start) {
            self.pop();
        }
    }

    fn pop(&mut self) {
        self.stack.pop();
        self.unopened = self.unopened.saturating_sub(1);
    }
}

impl Checker<'_> {
    /// Starts an operator, after its left side.
    #[inline(never)]
    pub(super) fn guard(&mut self, role: Role, left: &mut Operand) -> Fallible {
        let op = if role == Role::BeforeAnd { BinaryOp::LogicalAnd } else { BinaryOp::LogicalOr };
        self.make_value(left)?;
        if !left.is_error() {
            let decisive = Number::Bool(op == BinaryOp::LogicalOr);
            let decides = left.as_number() == Some(decisive);
            let skips = decides || self.guards.is_skipping();
            self.guards.stack.push(Guard { op, left: *left, skips });
            self.guards.unopened += 1;
        }
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn open_guards(&mut self) {
        let count = self.guards.stack.len();
        for position in count - std::mem::take(&mut self.guards.unopened)..count {
            let Guard { op, left, .. } = self.guards.stack[position];
            let op = Op::ShortCircuit(op, self.lower(&left));
            self.perform(op, left.span);
        }
    }

    /// Ends an operator, after its right side. The result takes the place of the left.
    #[inline(never)]
    pub(super) fn short_circuit(
        &mut self,
        op: BinaryOp,
        operands: &mut [Operand],
        span: Span,
    ) -> Fallible {
        let are_bools = operands.iter().all(|operand| operand.ty == Type::BOOL);
        ensure!(are_bools, self.no_overload(Callee::Binary(op), None, operands, span));
        if latest_phase(operands) < Phase::Runtime {
            self.guards.pop();
            operands[0] = self.apply_to_known(Operation::Binary(op), Type::BOOL, operands, span)?;
            return Ok(());
        }
        let right = self.lower(&operands[1]);
        let result = self.emit(Op::EndShortCircuit(right), Type::BOOL, span);
        self.guards.pop();
        operands[0].kind = Kind::Runtime(result);
        Ok(())
    }
}
