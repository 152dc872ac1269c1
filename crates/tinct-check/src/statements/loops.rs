//! `loop`, `for` and `while`.

use super::{Behavior, Flow, Target};
use crate::checker::Checker;
use tinct_ir::{Op, Span};
use tinct_syntax::tree::{Expression, Siblings, Statement, StatementKind};

impl Checker<'_> {
    pub(super) fn for_loop(
        &mut self,
        condition: Option<Expression>,
        mut parts: Siblings,
        span: Span,
    ) -> Behavior {
        let scope = self.scopes.enter();
        if let Some((initializer, inside)) = parts.next() {
            self.statement(initializer, inside);
        }
        let update = parts.next().map(|(update, _)| update);
        let behavior = self.counted_loop(condition, update, parts, span);
        self.scopes.leave(scope);
        behavior
    }

    /// A `while`, or a `for` after its initializer.
    pub(super) fn counted_loop(
        &mut self,
        condition: Option<Expression>,
        update: Option<&Statement>,
        mut body: Siblings,
        span: Span,
    ) -> Behavior {
        let enclosing = self.enter_loop(span);
        let mut behavior = Behavior::empty();
        if let Some(condition) = condition {
            self.condition(condition, Op::BreakUnless);
            behavior = Behavior::BREAK;
        }
        if let Some((block, statements)) = body.next() {
            behavior |= self.block(block, statements);
        }
        self.perform(Op::Continuing, span);
        if let Some(update) = update {
            self.statement(update, Siblings(&[]));
        }
        self.leave_loop(enclosing, behavior, span)
    }

    #[inline(never)]
    pub(super) fn plain_loop(&mut self, mut body: Siblings, span: Span) -> Behavior {
        let Some((block, mut statements)) = body.next() else { return Behavior::NEXT };
        let enclosing = self.enter_loop(span);
        self.enter_filters(block.attributes);
        let scope = self.scopes.enter();
        let (mut behavior, mut has_warned) = (Behavior::NEXT, false);
        let (mut bypassed_from, mut continuing) = (None, None);
        while let Some((statement, inside)) = statements.next() {
            if matches!(statement.kind, StatementKind::Continuing) && statements.0.is_empty() {
                continuing = Some((statement, inside));
                break;
            }
            behavior = self.follow(behavior, statement, inside, &mut has_warned);
            if behavior.contains(Behavior::CONTINUE) {
                bypassed_from.get_or_insert(self.scopes.all().len());
            }
        }
        self.perform(Op::Continuing, span);
        if let Some((block, statements)) = continuing {
            self.scopes.mark_bypassed(bypassed_from.unwrap_or(self.scopes.all().len()));
            let own = self.continuing(block, statements);
            if behavior != Behavior::RETURN {
                behavior |= own;
            }
        }
        self.scopes.leave(scope);
        self.leave_loop(enclosing, behavior, span)
    }

    fn continuing(&mut self, block: &Statement, statements: Siblings) -> Behavior {
        self.flow = Flow {
            breakable: Target::Continuing,
            continuable: Target::Continuing,
            in_continuing: true,
            ..self.flow
        };
        self.enter_filters(block.attributes);
        let scope = self.scopes.enter();
        let behavior = match statements.clone().last() {
            Some((&Statement { kind: StatementKind::BreakIf(condition), attributes, .. }, _)) => {
                let before = self
                    .sequence(Behavior::NEXT, Siblings(&statements.0[..statements.0.len() - 1]));
                self.attributes(attributes, 0, "this statement");
                self.condition(condition, Op::BreakIf);
                before | Behavior::BREAK
            }
            _ => self.sequence(Behavior::NEXT, statements),
        };
        self.scopes.leave(scope);
        behavior
    }

    fn enter_loop(&mut self, span: Span) -> Flow {
        self.perform(Op::Loop, span);
        let inside = Flow { breakable: Target::Allowed, continuable: Target::Allowed, ..self.flow };
        std::mem::replace(&mut self.flow, inside)
    }

    /// The behaviour of a loop whose iterations have this one.
    fn leave_loop(&mut self, enclosing: Flow, iteration: Behavior, span: Span) -> Behavior {
        self.flow = enclosing;
        self.perform(Op::EndLoop, span);
        let mut behavior = iteration & Behavior::RETURN;
        behavior.set(Behavior::NEXT, iteration.contains(Behavior::BREAK));
        if behavior.is_empty() {
            let keyword = self.tree.tokens_in(span).first().map_or(span, |token| token.span);
            self.report(
                error!(InvalidControlFlow, keyword, "this loop never ends")
                    .note("no `break` or `return` in it can be reached"),
            );
            return Behavior::NEXT;
        }
        behavior
    }
}
