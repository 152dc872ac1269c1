//! Expressions, with just the parentheses that they need.
//!
//! A function that dispatches calls nothing but last, so that it is a jump and saves no registers.
//! That is why the small functions that it picks from are kept out of line.

use super::context::Infix;
use super::{Context, Dialect, Ident, Printer};
use tinct_ir::BinaryOp::{self, *};
use tinct_ir::{FunctionId, Id, Inst, InstId, Op, Swizzle, Type, UnaryOp, Value};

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
            Some(id) if self.plan[id].ident.is_none() => self.pointer(id),
            _ => self.address_of(value),
        }
    }

    /// Prints what an instruction of pointer type computes, as a pointer.
    #[inline(never)]
    pub(super) fn pointer(&mut self, id: InstId) {
        let inst = &self.body[id];
        match inst.op {
            Op::Let(same) | Op::Convert(same) => {
                self.argument(self.plan[id].link.unwrap_or(same), Context::WHOLE)
            }
            Op::Builtin { builtin, args, .. } => {
                D::builtin(self, builtin, inst, &self.body[args], Context::WHOLE);
            }
            _ => self.prefix("&", Context::WHOLE, |p| p.computation(id, Context::PREFIXED)),
        }
    }

    /// The pointer that a chain of `let`s starts from.
    pub(crate) fn referent(&self, pointer: Value) -> Value {
        pointer.as_inst().and_then(|id| self.plan[id].link).unwrap_or(pointer)
    }

    fn address_of(&mut self, pointer: Value) {
        self.prefix("&", Context::WHOLE, |p| p.value(pointer, Context::PREFIXED));
    }

    /// Whether `value` prints as a name that holds a pointer, as against one that is memory itself.
    fn is_pointer_name(&self, value: Value) -> bool {
        D::GRAMMAR.explicit_pointers
            && value.as_inst().is_some_and(|id| {
                let inst = &self.body[id];
                inst.ty.is_pointer()
                    && self.plan[id].ident.is_some()
                    && !matches!(inst.op, Op::Var(_))
            })
    }

    /// Prints what an instruction of the current function computes.
    #[inline(never)]
    pub(crate) fn computation(&mut self, id: InstId, context: Context) {
        let (body, inst) = (self.body, &self.body[id]);
        let ty = inst.ty;
        match inst.op {
            Op::Load(pointer) => D::load(self, ty, pointer, context),
            Op::Store { pointer, value } => D::store(self, pointer, value),
            Op::Component { .. }
                if !D::GRAMMAR.is_wgsl
                    && let Some(part) = self.plan[id].link =>
            {
                self.value(part, context);
            }
            Op::Component { base, index } => D::component(self, ty, base, index),
            Op::Index { base, index } => self.element(base, index),
            Op::Swizzle { vector, lanes } => self.swizzle(vector, lanes, ty.lanes()),
            Op::Construct(parts) => D::construct(self, ty, &body[parts], context),
            Op::Convert(value) => self.conversion(ty, value, context),
            Op::Unary(op, value) => D::unary(self, ty, op, value, context),
            Op::Binary(op, left, right) => D::binary(self, ty, op, (left, right), context),
            Op::Builtin { .. } if D::GRAMMAR.explicit_pointers && ty.is_pointer() => {
                self.view(id, context);
            }
            Op::Builtin { builtin, args, .. } => {
                D::builtin(self, builtin, inst, &body[args], context)
            }
            Op::Call { callee, args } => D::call(self, callee, &body[args]),
            Op::Let(same) => self.value(self.plan[id].link.unwrap_or(same), context),
            Op::EndShortCircuit(right) => self.short_circuit(id, right, context),
            Op::Discard => self.write(D::DISCARD),
            _ => unreachable!("a marker is no operation"),
        }
    }

    #[inline(never)]
    fn short_circuit(&mut self, end: InstId, right: Value, context: Context) {
        let start = self.plan[end].link.and_then(|start| self.body.definition(start));
        let Some(&Inst { op: Op::ShortCircuit(op, left), .. }) = start else {
            unreachable!("the two ends are linked");
        };
        self.infix(op, left, right, context);
    }

    /// The memory that a built-in function gives a pointer to.
    #[inline(never)]
    fn view(&mut self, id: InstId, context: Context) {
        self.prefix("*", context, |p| p.pointer(id));
    }

    #[inline(never)]
    fn element(&mut self, base: Value, index: Value) {
        self.value(base, Context::POSTFIXED);
        self.write("[");
        self.value(index, Context::WHOLE);
        self.write("]");
    }

    /// The first `count` of `lanes`.
    #[inline(never)]
    fn swizzle(&mut self, vector: Value, lanes: Swizzle, count: u32) {
        self.value(vector, Context::POSTFIXED);
        self.lanes(lanes, count);
    }

    #[inline(never)]
    pub(crate) fn constructor_call(&mut self, ty: Type, args: &[Value]) {
        self.ty(ty);
        self.arguments(args);
    }

    #[inline(never)]
    fn conversion(&mut self, to: Type, value: Value, context: Context) {
        match self.before_round_trip(to, value) {
            Some(same) => self.value(same, context),
            None if to.is_pointer() => self.value(value, context),
            None => self.constructor_call(to, &[value]),
        }
    }

    #[inline(never)]
    pub(crate) fn unary(&mut self, op: UnaryOp, value: Value, context: Context) {
        self.prefix(op.name(), context, |p| p.value(value, Context::PREFIXED));
    }

    #[inline(never)]
    pub(super) fn call_of(&mut self, callee: FunctionId, args: &[Value]) {
        let name = self.function_name(callee);
        self.ident(name);
        self.arguments(args);
    }

    /// Whether it would make no difference if an operand were not evaluated.
    pub(crate) fn is_inert(&self, operand: Value) -> bool {
        self.plan.is_inert(self.body, operand)
    }

    /// The `x` of `u32(i32(x))`, which a chain of wrapping operators is full of.
    pub(crate) fn before_round_trip(&self, to: Type, converted: Value) -> Option<Value> {
        let id = converted.as_inst().filter(|&id| self.plan[id].ident.is_none())?;
        let Inst { op: Op::Convert(first), ty, .. } = self.body[id] else { return None };
        (to.is_integer() && ty.is_integer() && self.type_of(first) == to).then_some(first)
    }

    #[inline(never)]
    pub(crate) fn assignment(&mut self, pointer: Value, value: Value) {
        self.value(pointer, Context::WHOLE);
        self.write(" = ");
        self.value(value, Context::WHOLE);
    }

    #[inline(never)]
    pub(crate) fn component(&mut self, base: Value, index: u32) {
        let ty = self.type_of(base).pointee();
        self.value(base, Context::POSTFIXED);
        if ty.is_vector() {
            self.lanes(index.to_le_bytes(), 1);
        } else if self.is_named_struct(ty) || self.module.types.structure(ty).is_some() {
            self.write(".");
            let member = self.member_name(ty, index);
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
        // In the alphabet, the last lane's letter comes just before the others.
        let places = u32::from_le_bytes(lanes).wrapping_add(0x0101_0101) & 0x0303_0303;
        let letters = u64::from(u32::from_le_bytes(*b"wwww") + places);
        self.out.start_of(&(letters << 8 | u64::from(b'.')).to_le_bytes(), 1 + count as u8);
    }

    #[inline]
    pub(crate) fn call(&mut self, name: &str, args: &[Value]) {
        self.write(name);
        self.arguments(args);
    }

    /// `(a, b, c)`
    #[inline(never)]
    pub(crate) fn arguments(&mut self, args: &[Value]) {
        self.write("(");
        if let [others @ .., last] = args {
            for &arg in others {
                self.argument(arg, Context::ARGUMENT);
                self.write(", ");
            }
            self.argument(*last, Context::WHOLE);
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

    #[inline(never)]
    pub(crate) fn infix(&mut self, op: BinaryOp, left: Value, right: Value, context: Context) {
        self.infix_with(op, [left, right], context, Self::value);
    }

    /// `left <op> right`, for a dialect that must wrap the operands in something.
    #[inline(always)]
    pub(crate) fn infix_with<T>(
        &mut self,
        op: BinaryOp,
        [left, right]: [T; 2],
        context: Context,
        mut operand: impl FnMut(&mut Self, T, Context),
    ) {
        let may_open_template = D::GRAMMAR.is_wgsl
            && context == Context::ARGUMENT
            && matches!(op, Less | LogicalAnd | LogicalOr);
        self.bracket_if(may_open_template || context.brackets(op), |p| {
            let infix = Infix::of(op);
            operand(p, left, infix.left);
            p.out.piece(&infix.text);
            operand(p, right, infix.right);
        });
    }
}
