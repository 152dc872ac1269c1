//! Statements, with the behaviour analysis that says how control can leave each.

mod assignment;
mod branches;
mod jumps;
mod loops;

use crate::checker::Checker;
use crate::failure::Fallible;
use crate::operand::{Kind, Phase};
use tinct_ir::{Code, Diagnostic, Op, Span, Type, Value};
use tinct_syntax::tree::{self, Expression, Siblings, Statement, StatementKind};

bitflags::bitflags! {
    /// The ways in which control can leave a statement.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Behavior: u8 {
        const NEXT = 1 << 0;
        const RETURN = 1 << 1;
        const BREAK = 1 << 2;
        const CONTINUE = 1 << 3;
    }
}

/// Where the statement being checked stands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flow {
    /// The result type of the enclosing function, and where it is written. `None` at module scope.
    pub(crate) function: Option<(Type, Option<Span>)>,
    /// The innermost construct that `break` could mean.
    breakable: Target,
    /// The innermost construct that `continue` could mean.
    continuable: Target,
    in_continuing: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Target {
    #[default]
    None,
    Allowed,
    /// A `continuing` block, which only `break if` may leave.
    Continuing,
}

impl Checker<'_> {
    /// Checks the body in the scope that holds the parameters.
    pub(crate) fn function_body(&mut self, function: &tree::Function, result: Type) {
        let Some((block, statements)) = Siblings(&self.tree[function.body]).next() else { return };
        let written = function.result.map(|result| self.tree.span_of(result));
        self.flow.function = Some((result, written));
        self.enter_filters(block.attributes);
        let behavior = self.sequence(Behavior::NEXT, statements);
        self.flow = Flow::default();

        let end = Span::new(block.span.end - 1, block.span.end);
        if let Some(written) = written
            && behavior.contains(Behavior::NEXT)
        {
            let error = error!(
                MissingReturn,
                end, "the function can reach its end without returning a value"
            );
            self.report(error.label(written, "it promises one here"));
        } else if !matches!(self.body.insts().last().map(|inst| inst.op), Some(Op::Return(_))) {
            let zero = written.map(|_| self.module.constants.zero(result).into());
            self.perform(Op::Return(zero), end);
        }
    }

    /// The statements of `block`, in a scope of their own.
    fn block(&mut self, block: &Statement, statements: Siblings) -> Behavior {
        let (filters, scope) = (self.enter_filters(block.attributes), self.scopes.enter());
        let behavior = self.sequence(Behavior::NEXT, statements);
        self.scopes.leave(scope);
        self.filters = filters;
        behavior
    }

    /// The behaviour of `statements`, together with what came before them.
    fn sequence(&mut self, before: Behavior, statements: Siblings) -> Behavior {
        let (mut behavior, mut has_warned) = (before, false);
        for (statement, inside) in statements {
            behavior = self.follow(behavior, statement, inside, &mut has_warned);
        }
        behavior
    }

    /// Checks the next statement of a sequence, and adds its behaviour if it can be reached.
    #[inline(always)]
    fn follow(
        &mut self,
        before: Behavior,
        statement: &Statement,
        inside: Siblings,
        has_warned: &mut bool,
    ) -> Behavior {
        if self.has_given_up() {
            return before;
        }
        let own = self.statement(statement, inside);
        if before.contains(Behavior::NEXT) {
            return (before - Behavior::NEXT) | own;
        }
        if !matches!(statement.kind, StatementKind::Empty)
            && let Some(severity) = self.filters.unreachable_code
            && !std::mem::replace(has_warned, true)
        {
            self.report(Diagnostic::new(
                severity,
                Code::UnreachableCode,
                statement.span,
                "this code never runs",
            ));
        }
        before
    }

    #[inline(always)]
    fn statement(&mut self, statement: &Statement, inside: Siblings) -> Behavior {
        match statement.kind {
            StatementKind::Variable(variable) if statement.attributes.is_empty() => {
                self.local_declaration(&self.tree[variable]);
                Behavior::NEXT
            }
            StatementKind::Block
            | StatementKind::Error
            | StatementKind::If
            | StatementKind::Switch(_)
            | StatementKind::Loop
            | StatementKind::For(_)
            | StatementKind::While(_) => self.compound_statement(statement, inside),
            _ => self.simple_statement(statement),
        }
    }

    #[inline(never)]
    fn compound_statement(&mut self, statement: &Statement, inside: Siblings) -> Behavior {
        let span = statement.span;
        match statement.kind {
            StatementKind::Block => return self.block(statement, inside),
            StatementKind::Error => {
                self.damaged_statement(span, inside);
                return Behavior::NEXT;
            }
            _ => {}
        }
        let filters = self.enter_filters(statement.attributes);
        let behavior = match statement.kind {
            StatementKind::If => self.if_statement(inside, span),
            StatementKind::Switch(selector) => self.switch(selector, inside, span),
            StatementKind::For(condition) => self.for_loop(condition, inside, span),
            StatementKind::While(condition) => {
                self.counted_loop(Some(condition), None, inside, span)
            }
            _ => self.plain_loop(inside, span),
        };
        self.filters = filters;
        behavior
    }

    /// Only an editor looks inside one, at the parts that were whole before the mistake.
    #[cold]
    fn damaged_statement(&mut self, span: Span, parts: Siblings) {
        if self.notes.is_some() {
            let (scope, mut rest) = (self.scopes.enter(), span);
            for (part, inside) in parts {
                match part.kind {
                    StatementKind::Arm(condition) => {
                        _ = condition.map(|condition| self.expression(condition));
                        self.block(part, inside)
                    }
                    _ => self.statement(part, inside),
                };
                rest.start = part.span.end.min(span.end);
            }
            self.note_fragments(rest);
            self.scopes.leave(scope);
        }
        self.declare_names_in(span);
    }

    /// Kept out of line, so that its frame is not part of each level of nesting.
    #[inline(never)]
    fn simple_statement(&mut self, statement: &Statement) -> Behavior {
        use StatementKind::*;
        let span = statement.span;
        self.attributes(statement.attributes, 0, "this statement");
        let misplaced =
            |message| Err(Diagnostic::error(Code::InvalidControlFlow, span, message).into());
        let (outcome, behavior) = match statement.kind {
            Assign { target, operator, value } => {
                (self.assignment(target, operator, value, span), Behavior::NEXT)
            }
            Step { target, operator } => (self.step(target, operator, span), Behavior::NEXT),
            Phony(value) => (self.phony_assignment(value), Behavior::NEXT),
            Call(call) => (self.call_statement(call), Behavior::NEXT),
            ConstAssert(condition) => (self.assertion(condition).map(drop), Behavior::NEXT),
            Return(value) => (self.return_statement(value, span), Behavior::RETURN),
            Break => (self.break_statement(span), Behavior::BREAK),
            Continue => (self.continue_statement(span), Behavior::CONTINUE),
            BreakIf(_) => (
                misplaced("`break if` must be the last statement of a `continuing` block"),
                Behavior::BREAK | Behavior::NEXT,
            ),
            Continuing => {
                (misplaced("`continuing` must come last in the body of a `loop`"), Behavior::NEXT)
            }
            Variable(variable) => {
                self.local_declaration(&self.tree[variable]);
                return Behavior::NEXT;
            }
            Discard => {
                self.perform(Op::Discard, span);
                return Behavior::NEXT;
            }
            _ => return Behavior::NEXT,
        };
        self.recover(outcome);
        behavior
    }

    fn call_statement(&mut self, call: Expression) -> Fallible {
        let span = self.expression(call)?.span;
        if self.call_must_be_used {
            let error = error!(UnusedResult, span, "the result of this call must be used");
            fail!(error.fix("to ignore it, say so", Span::new(span.start, span.start), "_ = "));
        }
        Ok(())
    }

    #[inline(never)]
    fn phony_assignment(&mut self, value: Expression) -> Fallible {
        let value = self.expression(value)?;
        self.check_array_lengths(value.ty, value.span)?;
        let is_kept_anyway =
            matches!(value.kind, Kind::Runtime(result) if result.as_inst().is_some());
        if value.phase() > Phase::Const && !is_kept_anyway {
            let op = Op::Let(self.lower(&value));
            self.emit(op, value.ty, value.span);
        }
        Ok(())
    }

    /// Emits the instruction that `op` makes of a condition, unless that has an error.
    #[inline]
    fn condition(&mut self, condition: Expression, op: impl FnOnce(Value) -> Op) {
        let condition = self.expression_of(Type::BOOL, condition);
        if let Some(condition) = self.recover(condition) {
            let op = op(self.lower(&condition));
            self.perform(op, condition.span);
        }
    }
}
