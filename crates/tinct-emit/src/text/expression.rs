//! Expressions, with just the parentheses that they need.
//!
//! Every target gets WGSL's rules, which are the strictest: shifts, bitwise operators, comparisons,
//! `&&` and `||` do not mix unbracketed. Readers of the C family are glad of that too.

use super::plan::Form;
use super::{Dialect, Ident, Piece, Printer};
use tinct_ir::BinaryOp::{self, *};
use tinct_ir::{Id, Inst, InstId, Op, Swizzle, Type, Value};

/// Where an expression stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    /// Alone, or between brackets.
    Whole,
    /// Before a comma, where WGSL could take a `<` for the start of a template list.
    Argument,
    Left(BinaryOp),
    Right(BinaryOp),
    /// After a prefix operator or a cast.
    Prefixed,
    /// Before a `.` or a `[`.
    Postfixed,
}

/// Each operator between spaces.
static INFIXES: [Piece; BinaryOp::ALL.len()] = {
    let (mut infixes, mut index) = ([Piece::joined(&[]); _], 0);
    while index < BinaryOp::ALL.len() {
        infixes[index] = Piece::joined(&[" ", BinaryOp::ALL[index].name(), " "]);
        index += 1;
    }
    infixes
};

/// How tightly an operator binds. `None` for those that take no other operator unbracketed.
fn rank(op: BinaryOp) -> Option<u8> {
    match op {
        Multiply | Divide | Remainder => Some(3),
        Add | Subtract => Some(2),
        Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => Some(1),
        LogicalAnd | LogicalOr => Some(0),
        And | Or | Xor | ShiftLeft | ShiftRight => None,
    }
}

impl Context {
    /// Whether an operation of `inner` needs brackets here.
    #[inline]
    pub(crate) fn brackets(self, inner: BinaryOp) -> bool {
        match self {
            Context::Whole | Context::Argument => false,
            Context::Prefixed | Context::Postfixed => true,
            Context::Left(outer) if outer == inner => {
                inner.is_comparison() || matches!(inner, ShiftLeft | ShiftRight)
            }
            Context::Left(outer) => match (rank(outer), rank(inner)) {
                (Some(outer), Some(inner)) => inner < outer || (inner == outer && outer < 2),
                _ => true,
            },
            Context::Right(outer) => {
                rank(outer).zip(rank(inner)).is_none_or(|(outer, inner)| inner <= outer)
            }
        }
    }

    /// Whether what starts with a prefix operator, a sign or a cast needs brackets here.
    pub(crate) fn brackets_prefix(self) -> bool {
        matches!(self, Context::Prefixed | Context::Postfixed)
    }
}

impl<D: Dialect> Printer<'_, D> {
    /// Prints an operand. A pointer is printed as the memory that it points at.
    #[inline(never)]
    pub(crate) fn value(&mut self, value: Value, context: Context) {
        match (self.plan.of(value).map(|slot| slot.ident), value.as_const()) {
            (Some(None), _) => self.computation(InstId::new(value.position()), context),
            (Some(Some(name)), _) if self.is_pointer_name(value) => self.dereference(name, context),
            (Some(Some(name)), _) => self.ident(name),
            (_, Some(constant)) => self.constant(constant, context),
            _ => D::outer_value(self, value, context),
        }
    }

    #[inline(never)]
    fn dereference(&mut self, name: Ident, context: Context) {
        self.prefix("*", context, |p| p.ident(name));
    }

    /// Prints an operand of a call, where a pointer is passed and not read.
    #[inline]
    pub(crate) fn argument(&mut self, value: Value, context: Context) {
        let may_point = D::GRAMMAR.explicit_pointers && value.as_const().is_none();
        if !may_point || !self.type_of(value).is_pointer() {
            return self.value(value, context);
        }
        match value.as_inst() {
            Some(id) if self.is_pointer_name(value) => self.ident(self.plan.ident(id)),
            Some(id) if self.plan[id].form == Form::Inline => self.pointer(id),
            _ => self.address_of(value),
        }
    }

    /// Prints what an instruction of pointer type computes, as a pointer.
    #[inline(never)]
    pub(super) fn pointer(&mut self, id: InstId) {
        let inst = &self.body[id];
        match inst.op {
            Op::Let(same) | Op::Convert(same) => {
                self.argument(self.plan[id].link.unwrap_or(same), Context::Whole)
            }
            Op::Builtin { .. } => D::operation(self, inst, Context::Whole),
            _ => self.prefix("&", Context::Whole, |p| p.computation(id, Context::Prefixed)),
        }
    }

    /// The pointer that a chain of `let`s starts from.
    pub(crate) fn referent(&self, pointer: Value) -> Value {
        pointer.as_inst().and_then(|id| self.plan[id].link).unwrap_or(pointer)
    }

    fn address_of(&mut self, pointer: Value) {
        self.prefix("&", Context::Whole, |p| p.value(pointer, Context::Prefixed));
    }

    /// Whether `value` prints as a name that holds a pointer, as against one that is memory itself.
    fn is_pointer_name(&self, value: Value) -> bool {
        D::GRAMMAR.explicit_pointers
            && value.as_inst().is_some_and(|id| {
                let inst = &self.body[id];
                inst.ty.is_pointer()
                    && self.plan[id].form != Form::Inline
                    && !matches!(inst.op, Op::Var(_))
            })
    }

    /// Prints what an instruction of the current function computes.
    #[inline(never)]
    pub(super) fn computation(&mut self, id: InstId, context: Context) {
        let inst = &self.body[id];
        match inst.op {
            Op::EndShortCircuit(right) => {
                let start = self.plan[id].link.and_then(|start| self.body.definition(start));
                let Some(&Inst { op: Op::ShortCircuit(op, left), .. }) = start else {
                    unreachable!("the two ends are linked");
                };
                self.infix(op, left, right, context);
            }
            Op::Let(same) => self.value(self.plan[id].link.unwrap_or(same), context),
            Op::Convert(same) if inst.ty.is_pointer() => self.value(same, context),
            Op::Builtin { .. } if D::GRAMMAR.explicit_pointers && inst.ty.is_pointer() => {
                self.prefix("*", context, |p| p.pointer(id));
            }
            _ => D::operation(self, inst, context),
        }
    }

    /// Prints an operation in the form that the targets share. Constructors and conversions are
    /// `type(operands)`, and built-in functions have WGSL's names.
    ///
    /// It is inlined with the dialect's own forms, so that each operation takes one jump.
    #[inline(always)]
    pub(crate) fn operation(&mut self, inst: &Inst, context: Context) {
        let body = self.body;
        match inst.op {
            Op::Load(pointer) => self.value(pointer, context),
            Op::Store { pointer, value } => self.assignment(pointer, value),
            Op::Component { base, index } => self.component(base, index),
            Op::Index { base, index } => {
                self.value(base, Context::Postfixed);
                self.write("[");
                self.value(index, Context::Whole);
                self.write("]");
            }
            Op::Swizzle { vector, lanes } => {
                self.value(vector, Context::Postfixed);
                self.lanes(lanes, inst.ty.lanes());
            }
            Op::Construct(components) => {
                self.ty(inst.ty);
                self.arguments(&body[components]);
            }
            Op::Convert(value) => {
                if let Some(same) = self.before_round_trip(inst.ty, value) {
                    return self.value(same, context);
                }
                self.ty(inst.ty);
                self.arguments(&[value]);
            }
            Op::Unary(op, value) => {
                self.prefix(op.name(), context, |p| p.value(value, Context::Prefixed))
            }
            Op::Binary(op, left, right) => self.infix(op, left, right, context),
            Op::Builtin { builtin, args, .. } => self.call(builtin.name(), &body[args]),
            Op::Call { callee, args } => {
                let name = self.function_name(callee);
                self.ident(name);
                self.arguments(&body[args]);
            }
            Op::Discard => self.write("discard"),
            op => unreachable!("{op:?} is no operation"),
        }
    }

    /// Whether it would make no difference if an operand were not evaluated.
    pub(crate) fn is_inert(&self, operand: Value) -> bool {
        self.plan.is_inert(operand)
    }

    /// The `x` of `u32(i32(x))`, which a chain of wrapping operators is full of.
    pub(crate) fn before_round_trip(&self, to: Type, converted: Value) -> Option<Value> {
        let id = converted.as_inst().filter(|&id| self.plan[id].form == Form::Inline)?;
        let Inst { op: Op::Convert(first), ty, .. } = self.body[id] else { return None };
        (to.is_integer() && ty.is_integer() && self.type_of(first) == to).then_some(first)
    }

    pub(crate) fn assignment(&mut self, pointer: Value, value: Value) {
        self.value(pointer, Context::Whole);
        self.write(" = ");
        self.value(value, Context::Whole);
    }

    pub(crate) fn component(&mut self, base: Value, index: u32) {
        let ty = self.type_of(base).pointee();
        self.value(base, Context::Postfixed);
        if ty.is_vector() {
            self.lanes([index as u8; 4], 1);
        } else if self.module.types.structure(ty).is_some() {
            let member = self.member_name(ty, index);
            self.write(".");
            self.ident(member);
        } else {
            self.write("[");
            self.integer(index);
            self.write("]");
        }
    }

    /// `.xyzw`, or the first `count` of those.
    #[inline]
    pub(crate) fn lanes(&mut self, lanes: Swizzle, count: u32) {
        let [a, b, c, d] = lanes.map(|lane| b"xyzw"[usize::from(lane % 4)]);
        self.out.start_of(&[b'.', a, b, c, d], 1 + count as u8);
    }

    pub(crate) fn call(&mut self, name: &str, args: &[Value]) {
        self.write(name);
        self.arguments(args);
    }

    /// `(a, b, c)`
    pub(crate) fn arguments(&mut self, args: &[Value]) {
        self.write("(");
        if let [others @ .., last] = args {
            for &arg in others {
                self.argument(arg, Context::Argument);
                self.write(", ");
            }
            self.argument(*last, Context::Whole);
        }
        self.write(")");
    }

    #[inline]
    pub(crate) fn bracket_if(&mut self, needed: bool, print: impl FnOnce(&mut Self)) {
        if needed {
            self.write("(");
        }
        print(self);
        if needed {
            self.write(")");
        }
    }

    pub(crate) fn prefix(&mut self, op: &str, context: Context, operand: impl FnOnce(&mut Self)) {
        self.bracket_if(context.brackets_prefix(), |p| {
            p.write(op);
            operand(p);
        });
    }

    pub(crate) fn infix(&mut self, op: BinaryOp, left: Value, right: Value, context: Context) {
        self.infix_with(op, [left, right], context, Self::value);
    }

    /// `left <op> right`, for a dialect that must wrap the operands in something.
    pub(crate) fn infix_with<T>(
        &mut self,
        op: BinaryOp,
        [left, right]: [T; 2],
        context: Context,
        mut operand: impl FnMut(&mut Self, T, Context),
    ) {
        let may_open_template = D::GRAMMAR.is_wgsl
            && context == Context::Argument
            && matches!(op, Less | LogicalAnd | LogicalOr);
        self.bracket_if(may_open_template || context.brackets(op), |p| {
            operand(p, left, Context::Left(op));
            p.out.piece(&INFIXES[op as usize]);
            operand(p, right, Context::Right(op));
        });
    }
}
