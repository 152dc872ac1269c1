//! A function's body, in one loop over its instructions.

use super::context::Infix;
use super::dialect::Initializer;
use super::loops::OpenLoop;
use super::plan::Form;
use super::reach::reaches_end;
use super::{Context, Dialect, Ident, Local, Printer};
use smallvec::SmallVec;
use tinct_ir::{BinaryOp, Id, Inst, InstId, Op, Type, Value};

/// A construct whose end is still to be printed.
pub(super) enum Open<'m> {
    /// `nested` counts the `else {` that had to be opened for a condition's statements.
    If {
        nested: u32,
    },
    /// An `if` whose arms are siblings. `taken` says whether one has run.
    Chain {
        taken: Ident,
        nested: u32,
    },
    /// `values` is the constants of the cases that are still to come.
    Switch {
        values: &'m [Value],
        in_case: bool,
    },
    Loop(OpenLoop),
}

pub(super) type Stack<'m> = SmallVec<[Open<'m>; 8]>;

impl<'m, D: Dialect> Printer<'m, D> {
    pub(super) fn statements(&mut self) {
        let mut stack = Stack::new();
        let mut cursor = Default::default();
        while let Some(id) = self.plan.statements.next(&mut cursor) {
            let (inst, form) = (&self.body[id], self.plan[id].form);
            match form {
                Form::Marker | Form::FlatChain | Form::ElseIf => self.marker(&mut stack, id, inst),
                Form::Mention if D::GRAMMAR.is_wgsl => self.mention(inst),
                _ if D::statement(self, id, inst) => {}
                _ => {
                    self.start_line();
                    self.simple_statement(id, form);
                    self.write(";\n");
                }
            }
        }
    }

    #[inline(never)]
    fn marker(&mut self, stack: &mut Stack<'m>, id: InstId, inst: &Inst) {
        self.open_skip_block(stack, id);
        match inst.op {
            Op::If(_) | Op::ElseIf | Op::Then(_) | Op::Else | Op::EndIf => {
                self.branch(stack, id, inst.op)
            }
            Op::Switch(_) | Op::Case { .. } | Op::EndSwitch => self.switch(stack, id, inst.op),
            Op::Loop
            | Op::Continuing
            | Op::EndLoop
            | Op::BreakUnless(_)
            | Op::BreakIf(_)
            | Op::Break
            | Op::Continue => {
                self.loop_marker(stack, id, inst.op);
            }
            Op::ShortCircuit(op, left) => self.open_short_circuit(id, op, left),
            Op::EndShortCircuit(right) => {
                self.start_line();
                self.ident(self.plan.ident(id));
                self.write(" = ");
                self.value(right, Context::WHOLE);
                self.write(";\n");
                self.close_line();
            }
            Op::Return(value) => self.return_(id, value),
            _ => unreachable!("it is a marker"),
        }
    }

    /// A declaration, assignment or call, without its `;`.
    #[inline(always)]
    pub(super) fn simple_statement(&mut self, id: InstId, form: Form) {
        match form {
            Form::Action => self.computation(id, Context::WHOLE),
            Form::CompoundAssignment => self.compound_assignment(id),
            _ => self.declare(id),
        }
    }

    #[inline(never)]
    fn declare(&mut self, id: InstId) {
        let (name, inst) = (self.name_local(id), &self.body[id]);
        let (ty, is_variable, initializer) = match inst.op {
            Op::Var(initial) => (inst.ty.pointee(), true, Initializer::Value(initial)),
            _ => (inst.ty, false, Initializer::Operation(id)),
        };
        D::declare_local(self, Local { name, ty, is_variable, initializer });
    }

    #[inline(always)]
    pub(crate) fn initializer(&mut self, initializer: Initializer) {
        match initializer {
            Initializer::Value(value) => self.argument(value, Context::WHOLE),
            Initializer::Operation(id)
                if D::GRAMMAR.explicit_pointers && self.body[id].ty.is_pointer() =>
            {
                self.pointer(id)
            }
            Initializer::Operation(id) => self.computation(id, Context::WHOLE),
            Initializer::False => self.write("false"),
        }
    }

    /// Declares a `bool` variable that starts as `false`.
    #[cold]
    pub(super) fn declare_flag(&mut self, wanted: &str) -> Ident {
        let name = self.fresh_local(wanted);
        self.start_line();
        D::declare_local(
            self,
            Local { name, ty: Type::BOOL, is_variable: true, initializer: Initializer::False },
        );
        self.write(";\n");
        name
    }

    #[cold]
    pub(super) fn set_flag(&mut self, flag: Ident) {
        self.start_line();
        self.ident(flag);
        self.write(" = true;\n");
    }

    #[inline(never)]
    fn compound_assignment(&mut self, id: InstId) {
        let Op::Store { pointer, value } = self.body[id].op else { unreachable!("it is a store") };
        let Some(&Inst { op: Op::Binary(op, _, right), ty, .. }) = self.body.definition(value)
        else {
            unreachable!("the plan has seen the operator");
        };
        let is_step = matches!(op, BinaryOp::Add | BinaryOp::Subtract)
            && ty.is_scalar()
            && self.module.integer(right) == Some(1);
        if is_step {
            self.value(pointer, Context::POSTFIXED);
            self.out.start_of(if op == BinaryOp::Add { b"++" } else { b"--" }, 2);
        } else {
            self.value(pointer, Context::WHOLE);
            let infix = &Infix::of(op).text;
            self.out.start_of(infix.padded(), infix.len() - 1);
            self.write("= ");
            self.value(right, Context::WHOLE);
        }
    }

    fn mention(&mut self, inst: &Inst) {
        for operand in self.body.operands(inst.op) {
            if operand.as_global().is_some() || operand.as_override().is_some() {
                self.start_line();
                self.write("_ = ");
                self.argument(operand, Context::WHOLE);
                self.write(";\n");
            }
        }
    }

    fn return_(&mut self, id: InstId, value: Option<Value>) {
        if let Some(outputs) = self.outputs {
            self.start_line();
            self.write("return ");
            self.ident(outputs);
            return self.write(";\n");
        }
        // C compilers want a last `return` even if it is out of reach. WGSL warns of one.
        let is_last = id.index() + 1 == self.body.insts().len();
        let is_filler = |value: Value| {
            D::GRAMMAR.is_wgsl && value.as_const().is_some() && !reaches_end(self.body, &self.plan)
        };
        if is_last && value.is_none_or(is_filler) {
            return;
        }
        self.start_line();
        self.write("return");
        if let Some(value) = value {
            self.write(" ");
            self.value(value, Context::WHOLE);
        }
        self.write(";\n");
    }

    /// `keyword condition {`, with the parentheses that the dialect wants.
    #[inline(always)]
    pub(super) fn header(&mut self, keyword: &str, condition: impl FnOnce(&mut Self)) {
        self.write(keyword);
        self.write(" ");
        self.bracket_if(!D::GRAMMAR.is_wgsl, condition);
        self.open();
    }

    pub(super) fn open_if(&mut self, condition: Value, expected: bool) {
        self.start_line();
        self.header("if", |p| match expected {
            true => p.value(condition, Context::WHOLE),
            false => p.prefix("!", Context::WHOLE, |p| p.value(condition, Context::PREFIXED)),
        });
    }

    #[cold]
    pub(super) fn open_if_flag(&mut self, flag: Ident, expected: bool) {
        self.start_line();
        self.header("if", |p| {
            p.write(if expected { "" } else { "!" });
            p.ident(flag);
        });
    }

    fn branch(&mut self, stack: &mut Stack<'m>, id: InstId, op: Op) {
        match (op, stack.last_mut()) {
            (Op::If(condition), _) if self.plan[id].form == Form::FlatChain => {
                let taken = self.declare_flag("taken");
                self.open_if(condition, true);
                self.set_flag(taken);
                stack.push(Open::Chain { taken, nested: 0 });
            }
            (Op::If(condition), _) => {
                self.open_if(condition, true);
                stack.push(Open::If { nested: 0 });
            }
            (Op::ElseIf | Op::Else, Some(Open::Chain { taken, nested })) => {
                (0..=*nested).for_each(|_| self.close_line());
                self.open_if_flag(*taken, false);
                *nested = u32::from(op == Op::ElseIf);
            }
            (Op::Then(condition), Some(Open::Chain { taken, .. })) => {
                self.open_if(condition, true);
                self.set_flag(*taken);
            }
            (Op::ElseIf, _) if self.plan[id].form == Form::ElseIf => self.close(),
            (Op::ElseIf | Op::Else, Some(Open::If { nested })) => {
                *nested += u32::from(op == Op::ElseIf);
                self.close();
                self.write(" else");
                self.open();
            }
            (Op::Then(condition), _) if self.out.ends_with(b"}") => {
                self.header(" else if", |p| p.value(condition, Context::WHOLE));
            }
            (Op::Then(condition), _) => self.open_if(condition, true),
            (_, Some(Open::If { nested } | Open::Chain { nested, .. })) => {
                (0..=*nested).for_each(|_| self.close_line());
                stack.pop();
            }
            _ => unreachable!("markers are balanced"),
        }
    }

    #[inline(never)]
    fn switch(&mut self, stack: &mut Stack<'m>, id: InstId, op: Op) {
        if let Op::Switch(list) = op {
            let (&selector, values) = self.body[list].split_first().expect("it has a selector");
            self.start_line();
            self.header("switch", |p| p.value(selector, Context::WHOLE));
            return stack.push(Open::Switch { values, in_case: false });
        }
        let Some(Open::Switch { values, in_case }) = stack.last_mut() else {
            unreachable!("markers are balanced")
        };
        if std::mem::replace(in_case, true) {
            let last = self.body[InstId::new(id.index() - 1)].op;
            if !D::GRAMMAR.is_wgsl && !matches!(last, Op::Break | Op::Continue | Op::Return(_)) {
                self.line("break;");
            }
            self.close_line();
        }
        match op {
            Op::Case { values: count, default } => {
                let own = values.split_off(..count as usize).expect("the switch lists them");
                self.case_labels(own.iter().copied().map(Some).chain(default.then_some(None)));
            }
            _ => {
                stack.pop();
                self.close_line();
            }
        }
    }

    /// `None` is `default`.
    fn case_labels(&mut self, labels: impl Iterator<Item = Option<Value>>) {
        self.start_line();
        for (index, label) in labels.enumerate() {
            self.write(match (index, D::GRAMMAR.is_wgsl, label) {
                (0, _, None) => "default",
                (0, _, Some(_)) => "case ",
                (_, true, None) => ", default",
                (_, true, Some(_)) => ", ",
                (_, false, None) => ": default",
                (_, false, Some(_)) => ": case ",
            });
            label.into_iter().for_each(|value| self.value(value, Context::WHOLE));
        }
        self.write(":");
        self.open();
    }

    /// For an operator whose right side needs statements: `var v = left; if v { ..; v = right; }`.
    #[inline(never)]
    fn open_short_circuit(&mut self, id: InstId, op: BinaryOp, left: Value) {
        let end = self.plan[id].link.and_then(Value::as_inst).expect("the two ends are linked");
        let name = self.name_local(end);
        self.start_line();
        D::declare_local(
            self,
            Local {
                name,
                ty: Type::BOOL,
                is_variable: true,
                initializer: Initializer::Value(left),
            },
        );
        self.write(";\n");
        self.open_if_flag(name, op == BinaryOp::LogicalAnd);
    }
}
