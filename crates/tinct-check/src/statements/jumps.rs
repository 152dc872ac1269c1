//! `return`, `break` and `continue`.

use super::Target;
use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use tinct_ir::{Op, Span, Type};
use tinct_syntax::tree::Expression;

impl Checker<'_> {
    pub(super) fn return_statement(&mut self, value: Option<Expression>, span: Span) -> Fallible {
        ensure!(
            !self.flow.in_continuing,
            InvalidControlFlow,
            span,
            "a `continuing` block cannot `return`"
        );
        let value = value.map(|value| self.expression(value)).transpose()?;
        let returned = match (value, self.flow.function) {
            (_, None | Some((Type::ERROR, _))) => return Err(Failure::Consequence),
            (None, Some((_, None))) => None,
            (None, Some((ty, Some(written)))) => {
                let error =
                    error!(TypeMismatch, span, "this function must return {}", self.spell(ty));
                fail!(error.label(written, "declared here"))
            }
            (Some(value), Some((_, None))) => {
                let error = error!(
                    TypeMismatch,
                    value.span, "this function has no return type, so it cannot return a value"
                );
                fail!(error.note("a return type follows the parameters, as in `fn f() -> f32`"))
            }
            (Some(mut value), Some((ty, Some(written)))) => {
                self.convert(&mut value, ty)
                    .map_err(|failure| failure.label(written, "the return type"))?;
                Some(self.lower(&value))
            }
        };
        self.perform(Op::Return(returned), span);
        Ok(())
    }

    pub(super) fn break_statement(&mut self, span: Span) -> Fallible {
        match self.flow.breakable {
            Target::Allowed => self.perform(Op::Break, span),
            Target::None => {
                fail!(InvalidControlFlow, span, "`break` must be inside a loop or a `switch`")
            }
            Target::Continuing => {
                let error =
                    error!(InvalidControlFlow, span, "`break` cannot leave a `continuing` block");
                fail!(error.note("end the block with `break if condition;`"))
            }
        }
        Ok(())
    }

    pub(super) fn continue_statement(&mut self, span: Span) -> Fallible {
        match self.flow.continuable {
            Target::Allowed => self.perform(Op::Continue, span),
            Target::None => fail!(InvalidControlFlow, span, "`continue` must be inside a loop"),
            Target::Continuing => {
                fail!(InvalidControlFlow, span, "a `continuing` block cannot `continue`")
            }
        }
        Ok(())
    }
}
