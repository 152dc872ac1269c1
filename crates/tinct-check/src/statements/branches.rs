//! `if` and `switch`.

use super::{Behavior, Target};
use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Operand, Phase};
use tinct_ir::{Op, Span, overload};
use tinct_syntax::limits;
use tinct_syntax::tree::{Expression, Selector, Siblings, Statement, StatementKind};

impl<'a> Checker<'a> {
    pub(super) fn if_statement(&mut self, arms: Siblings, span: Span) -> Behavior {
        let (mut behavior, mut without_else) = (Behavior::empty(), Behavior::NEXT);
        for (position, (arm, statements)) in arms.enumerate() {
            match arm.kind {
                StatementKind::Arm(Some(condition)) if position == 0 => {
                    self.condition(condition, Op::If)
                }
                StatementKind::Arm(Some(condition)) => {
                    self.perform(Op::ElseIf, arm.span);
                    self.condition(condition, Op::Then);
                }
                _ => {
                    self.perform(Op::Else, arm.span);
                    without_else = Behavior::empty();
                }
            }
            behavior |= self.block(arm, statements);
        }
        self.perform(Op::EndIf, span);
        behavior | without_else
    }

    #[inline(never)]
    pub(super) fn switch(
        &mut self,
        selector: Expression,
        mut inside: Siblings,
        span: Span,
    ) -> Behavior {
        let Some((body, cases)) = inside.next() else { return Behavior::NEXT };
        let header = self.switch_header(selector, cases.clone());
        self.recover(header);
        self.enter_filters(body.attributes);
        let enclosing = std::mem::replace(&mut self.flow.breakable, Target::Allowed);
        let mut behavior = Behavior::empty();
        for (case, statements) in cases {
            let selectors = self.selectors_of(case);
            let values =
                selectors.iter().filter(|selector| matches!(selector, Selector::Value(_))).count();
            self.perform(
                Op::Case { values: values as u32, default: values < selectors.len() },
                case.span,
            );
            behavior |= self.block(case, statements);
        }
        self.flow.breakable = enclosing;
        self.perform(Op::EndSwitch, span);
        if behavior.contains(Behavior::BREAK) || behavior.is_empty() {
            (behavior - Behavior::BREAK) | Behavior::NEXT
        } else {
            behavior
        }
    }

    fn selectors_of(&self, case: &Statement) -> &'a [Selector] {
        if let StatementKind::Case(selectors) = case.kind { &self.tree[selectors] } else { &[] }
    }

    /// Checks the selector and the values of every case, and emits the `Switch`.
    #[inline(never)]
    fn switch_header(&mut self, selector: Expression, cases: Siblings) -> Fallible {
        let span = self.tree.span_of(selector);
        let mut values = vec![self.expression(selector)];
        let mut default = None;
        for (case, _) in cases {
            for selector in self.selectors_of(case) {
                match *selector {
                    Selector::Value(value) => values.push(self.expression(value)),
                    Selector::Default(span) => {
                        if let Some(first) = default.replace(span) {
                            fail!(
                                error!(InvalidSwitch, span, "a `switch` has only one `default`")
                                    .label(first, "the other one")
                            );
                        }
                    }
                }
            }
        }
        ensure!(
            default.is_some(),
            error!(InvalidSwitch, span, "this `switch` needs a `default` case")
                .note("it may be empty: `default {}`")
        );
        let limit = limits::CASE_SELECTORS;
        ensure!(
            values.len() <= limit,
            LimitExceeded,
            span,
            "a `switch` may have at most {limit} case selectors"
        );
        let mut values: Vec<Operand> = values.into_iter().collect::<Result<_, Failure>>()?;
        self.unify_selectors(&mut values)?;
        check_distinct(&values[1..])?;
        let op = Op::Switch(self.lower_list(&values));
        self.perform(op, span);
        Ok(())
    }

    /// Converts the selector and then the cases' values to one integer type.
    fn unify_selectors(&mut self, values: &mut [Operand]) -> Fallible {
        let Operand { ty, span, .. } = values[0];
        ensure!(
            ty.is_scalar() && ty.is_integer(),
            TypeMismatch,
            span,
            "a `switch` selects by `i32` or `u32`, not {}",
            self.spell(ty)
        );
        let common = self.common_type(values, |ty| ty)?;
        let ty = overload::concretize(self.module, if common.is_integer() { common } else { ty });
        for (position, value) in values.iter_mut().enumerate() {
            self.convert(value, ty)?;
            if position > 0 {
                self.require_phase(value, Phase::Const, "a case selector")?;
            }
        }
        Ok(())
    }
}

fn check_distinct(cases: &[Operand]) -> Fallible {
    let mut sorted: Vec<_> =
        cases.iter().filter_map(|case| Some((case.integer()?, case.span))).collect();
    sorted.sort_unstable();
    match sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(&[(value, first), (_, second)]) => {
            fail!(
                error!(InvalidSwitch, second, "there are two cases for {value}")
                    .label(first, "the other one")
            )
        }
        _ => Ok(()),
    }
}
