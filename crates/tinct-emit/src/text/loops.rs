//! Loops, as `for` and `while` wherever the plan has found that they can be.
//!
//! C has no continuing block, so one that fits no `for` is printed at the end of the body. If a
//! `continue` must lead there, the body is wrapped in `do { .. } while (false)` from the statement
//! that holds the first one. What the continuing block uses is declared before that, by WGSL's rules.

use super::plan::{Form, LoopShape};
use super::statement::{Open, Stack};
use super::{Context, Dialect, Ident, Printer};
use tinct_ir::{InstId, Op, Value};

pub(super) struct OpenLoop {
    shape: LoopShape,
    /// Inside the `do`, a `break` sets this flag to get out of the real loop too.
    leaving: Option<Ident>,
}

impl<'m, D: Dialect> Printer<'m, D> {
    #[inline(never)]
    pub(super) fn loop_marker(&mut self, stack: &mut Stack<'m>, id: InstId, op: Op) {
        match op {
            Op::Loop => {
                let shape = self.plan.loop_shape(id);
                self.loop_header(shape);
                stack.push(Open::Loop(OpenLoop { shape, leaving: None }));
            }
            Op::BreakIf(condition) if D::GRAMMAR.is_wgsl => {
                self.start_line();
                self.write("break if ");
                self.value(condition, Context::WHOLE);
                self.write(";\n");
            }
            Op::BreakIf(condition) => self.break_when(stack, condition, true),
            Op::BreakUnless(condition) => self.break_when(stack, condition, false),
            Op::Break => self.break_(stack),
            Op::Continue => self.line("continue;"),
            Op::Continuing => self.continuing(stack),
            _ => {
                let Some(Open::Loop(open)) = stack.pop() else {
                    unreachable!("markers are balanced")
                };
                if D::GRAMMAR.is_wgsl && open.shape.has_continuing {
                    self.close_line();
                }
                self.close_line();
                if !D::GRAMMAR.loop_variables_leak {
                    self.namer.close_scope();
                }
            }
        }
    }

    fn loop_header(&mut self, shape: LoopShape) {
        if !D::GRAMMAR.loop_variables_leak {
            self.namer.open_scope();
        }
        let needs_loop = D::GRAMMAR.is_wgsl && (shape.has_continuing || shape.condition.is_none());
        self.start_line();
        self.write(self.dialect.loop_attribute());
        match shape.update {
            Some(update) => {
                self.write("for (");
                shape
                    .init
                    .into_iter()
                    .for_each(|init| self.simple_statement(init, Form::Declaration));
                self.write("; ");
                shape.condition.into_iter().for_each(|test| self.value(test, Context::WHOLE));
                self.write("; ");
                self.simple_statement(update, self.plan[update].form);
                self.write(")");
                self.open();
            }
            None if needs_loop => {
                self.write("loop");
                self.open();
                shape.condition.into_iter().for_each(|test| self.break_when(&[], test, false));
            }
            None => self.header("while", |p| match shape.condition {
                Some(test) => p.value(test, Context::WHOLE),
                None => p.write("true"),
            }),
        }
    }

    /// Opens the `do`, if statement `id` is the one that needs it.
    #[inline]
    pub(super) fn open_skip_block(&mut self, stack: &mut Stack<'m>, id: InstId) {
        if !D::GRAMMAR.is_wgsl
            && let Some(Open::Loop(open)) = stack.last_mut()
            && open.shape.has_continuing
            && open.shape.first_skip == Some(id)
        {
            open.leaving = Some(self.declare_flag("leaving"));
            self.start_line();
            self.write("do");
            self.open();
        }
    }

    fn continuing(&mut self, stack: &mut Stack<'m>) {
        let Some(Open::Loop(open)) = stack.last_mut() else { unreachable!("markers are balanced") };
        if let Some(leaving) = open.leaving.take() {
            self.close();
            self.write(" while (false);\n");
            self.open_if_flag(leaving, true);
            self.line("break;");
            self.close_line();
        } else if D::GRAMMAR.is_wgsl && open.shape.has_continuing {
            self.start_line();
            self.write("continuing");
            self.open();
        }
    }

    fn break_when(&mut self, stack: &[Open<'m>], condition: Value, is: bool) {
        self.open_if(condition, is);
        self.break_(stack);
        self.close_line();
    }

    fn break_(&mut self, stack: &[Open<'m>]) {
        let target = stack.iter().rfind(|open| matches!(open, Open::Loop(_) | Open::Switch { .. }));
        if let Some(&Open::Loop(OpenLoop { leaving: Some(leaving), .. })) = target {
            self.set_flag(leaving);
        }
        self.line("break;");
    }
}
