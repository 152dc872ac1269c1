//! The [`Builder`]'s vocabulary, so that a polyfill reads much like the WGSL that it stands for.
//! Pure operations on constants are folded as they are emitted.

use super::Builder;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{self, *};
use tinct_ir::eval::{self, Operation};
use tinct_ir::{
    Access, AddressSpace, Builtin, Const, Family, List, Number, Op, Scalar, Type, Value,
};

/// A value, or a Rust number that takes the type of the operand beside it.
pub trait Operand: Copy {
    fn like(self, b: &mut Builder<'_>, ty: Type) -> Value;
}

impl Operand for Value {
    fn like(self, _: &mut Builder<'_>, _: Type) -> Value {
        self
    }
}

macro_rules! literal_operands {
    ($($literal:ty),*) => {$(
        impl Operand for $literal {
            fn like(self, b: &mut Builder<'_>, ty: Type) -> Value {
                b.constant(ty, self)
            }
        }
    )*};
}

literal_operands!(i32, u32, f64);

/// Constants and composites.
impl Builder<'_> {
    /// The scalar or vector of type `ty` with `value` in every lane.
    pub fn constant(&mut self, ty: Type, value: impl Into<f64>) -> Value {
        let value = value.into();
        let lane = self.module.constants.number(match ty.scalar() {
            Some(Scalar::Bool) => Number::Bool(value != 0.0),
            Some(Scalar::I32) => Number::I32(value as i32),
            Some(Scalar::U32) => Number::U32(value as u32),
            Some(Scalar::F16) => Number::F16(eval::round_to_f16(value)),
            _ => Number::F32(value as f32),
        });
        self.module.constants.splat(ty, lane).into()
    }

    pub fn u32(&mut self, value: u32) -> Value {
        self.module.constants.number(Number::U32(value)).into()
    }

    /// The vector of `u32`s whose every lane is what `value` makes of its number.
    pub fn lanes_of(&mut self, lanes: u32, value: impl Fn(u32) -> u32) -> Value {
        let values: SmallVec<[Value; 4]> = (0..lanes).map(|lane| self.u32(value(lane))).collect();
        self.construct(Type::U32.with_lanes(lanes), values)
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        self.module.constants.zero(ty).into()
    }

    /// Whether `value` is an integer constant whose every lane passes `test`.
    pub fn is_known(&self, value: Value, test: impl Fn(i64) -> bool) -> bool {
        let lanes = |constant| self.module.constants.lanes(constant);
        value.as_const().is_some_and(|c| lanes(c).all(|lane| lane.integer().is_some_and(&test)))
    }

    pub fn construct(&mut self, ty: Type, components: impl IntoIterator<Item = Value>) -> Value {
        let components = self.list(components);
        self.construct_from(ty, components)
    }

    fn construct_from(&mut self, ty: Type, components: List) -> Value {
        self.pure(Op::Construct(components), ty)
    }

    /// `value` in `lanes` lanes, unless it has them already.
    pub fn splat(&mut self, value: Value, lanes: u32) -> Value {
        let ty = self.ty(value);
        if ty.lanes() == lanes { value } else { self.construct(ty.with_lanes(lanes), [value]) }
    }

    pub fn component(&mut self, base: Value, index: u32) -> Value {
        self.component_as(base, index, self.module.types.component(self.ty(base), index))
    }

    fn component_as(&mut self, base: Value, index: u32, ty: Type) -> Value {
        self.pure(Op::Component { base, index }, ty)
    }

    pub fn index(&mut self, base: Value, index: Value) -> Value {
        self.index_as(base, self.ty(base), index)
    }

    /// [`index`](Self::index), for a variable that is about to be given the type `ty`.
    pub fn index_as(&mut self, base: Value, ty: Type, index: Value) -> Value {
        let (element, count) = self.module.types.elements(ty.pointee()).expect("it has elements");
        match self.module.integer(index).zip(count.fixed()) {
            Some((index, count)) if (0..count.into()).contains(&index) => {
                self.component_as(base, index as u32, ty.with_pointee(element))
            }
            _ => self.push(Op::Index { base, index }, ty.with_pointee(element)),
        }
    }

    /// [`index`](Self::index), which no later transform need clamp.
    pub fn index_in_bounds(&mut self, base: Value, index: Value) -> Value {
        let ty = self.module.types.component(self.ty(base), 0);
        match index.as_const() {
            Some(_) => self.index(base, index),
            None => self.push_proven(Op::Index { base, index }, ty),
        }
    }

    pub fn swizzle(&mut self, vector: Value, picked: &[u8]) -> Value {
        let mut lanes = [0; 4];
        lanes[..picked.len()].copy_from_slice(picked);
        self.pure(Op::Swizzle { vector, lanes }, self.ty(vector).with_lanes(picked.len() as u32))
    }

    /// Emits an operation, or gives its value if the operands are constants that it is defined for.
    #[inline(always)]
    fn pure(&mut self, op: Op, ty: Type) -> Value {
        if self.has_known_operands(op) { self.fold(op, ty) } else { self.push_known(op, ty) }
    }

    #[inline(always)]
    fn has_known_operands(&self, op: Op) -> bool {
        let mut is_known = true;
        self.body().for_each_operand(op, |operand| is_known &= operand.as_const().is_some());
        is_known
    }

    #[inline(never)]
    fn fold(&mut self, op: Op, ty: Type) -> Value {
        let operands: SmallVec<[Const; 4]> =
            self.body().operands(op).filter_map(Value::as_const).collect();
        let folded = Operation::of(op).and_then(|operation| {
            eval::evaluate(self.module, operation, ty, &operands, self.span).ok()
        });
        folded.map_or_else(|| self.push(op, ty), Value::from)
    }
}

/// Arithmetic.
impl Builder<'_> {
    /// For operands of one shape, or a vector and then a scalar.
    pub fn binary(&mut self, left: Value, op: BinaryOp, right: impl Operand) -> Value {
        let ty = self.ty(left);
        let is_shift = matches!(op, ShiftLeft | ShiftRight);
        let right = right.like(self, if is_shift { ty.with_scalar(Scalar::U32) } else { ty });
        self.operate(ty, left, op, right)
    }

    fn operate(&mut self, ty: Type, left: Value, op: BinaryOp, right: Value) -> Value {
        let result = if op.is_comparison() { ty.with_scalar(Scalar::Bool) } else { ty };
        self.pure(Op::Binary(op, left, right), result)
    }

    pub fn add(&mut self, left: Value, right: impl Operand) -> Value {
        self.binary(left, Add, right)
    }

    pub fn subtract(&mut self, left: impl Operand, right: Value) -> Value {
        let left = left.like(self, self.ty(right));
        self.binary(left, Subtract, right)
    }

    pub fn multiply(&mut self, left: Value, right: impl Operand) -> Value {
        self.binary(left, Multiply, right)
    }

    pub fn builtin(
        &mut self,
        builtin: Builtin,
        ty: Type,
        args: impl IntoIterator<Item = Value>,
    ) -> Value {
        let args = self.list(args);
        self.call_builtin(builtin, ty, args)
    }

    fn call_builtin(&mut self, builtin: Builtin, ty: Type, args: List) -> Value {
        let (op, is_pure) = (Op::builtin(builtin, args), builtin.family() == Family::Const);
        if is_pure && self.has_known_operands(op) {
            self.fold(op, ty)
        } else {
            self.push_known(op, ty)
        }
    }

    /// Calls a built-in function that gives the type of its first argument.
    pub fn apply<const N: usize>(&mut self, builtin: Builtin, args: [Value; N]) -> Value {
        self.builtin(builtin, self.ty(args[0]), args)
    }

    pub fn min(&mut self, value: Value, limit: impl Operand) -> Value {
        let limit = limit.like(self, self.ty(value));
        self.apply(Builtin::Min, [value, limit])
    }

    pub fn max(&mut self, value: Value, limit: impl Operand) -> Value {
        let limit = limit.like(self, self.ty(value));
        self.apply(Builtin::Max, [value, limit])
    }

    pub fn clamp(&mut self, value: Value, low: impl Operand, high: impl Operand) -> Value {
        let ty = self.ty(value);
        let (low, high) = (low.like(self, ty), high.like(self, ty));
        self.apply(Builtin::Clamp, [value, low, high])
    }

    pub fn select(&mut self, otherwise: Value, chosen: impl Operand, condition: Value) -> Value {
        let chosen = chosen.like(self, self.ty(otherwise));
        self.apply(Builtin::Select, [otherwise, chosen, condition])
    }

    /// `value` as the same shape of `scalar`. Between `i32` and `u32`, that keeps the bits.
    pub fn convert(&mut self, value: Value, scalar: Scalar) -> Value {
        let from = self.ty(value);
        let to = from.with_scalar(scalar);
        if from == to { value } else { self.pure(Op::Convert(value), to) }
    }

    pub fn bitcast(&mut self, value: Value, to: Type) -> Value {
        if self.ty(value) == to { value } else { self.builtin(Builtin::Bitcast, to, [value]) }
    }
}

/// Memory and control flow.
impl Builder<'_> {
    pub fn var(&mut self, initial: Value) -> Value {
        let ty = Type::pointer(AddressSpace::Function, self.ty(initial), Access::ReadWrite);
        self.push(Op::Var(initial), ty)
    }

    pub fn load(&mut self, pointer: Value) -> Value {
        self.push_known(Op::Load(pointer), self.ty(pointer).pointee())
    }

    pub fn store(&mut self, pointer: Value, value: Value) -> Value {
        self.push_known(Op::Store { pointer, value }, Type::VOID)
    }

    /// `if condition { then }`
    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) -> Value {
        self.statement(Op::If(condition));
        then(self);
        self.statement(Op::EndIf)
    }

    /// `for (var i = first; i < end; i += step) { body }`, where `end + step` fits a `u32`.
    pub fn count(
        &mut self,
        first: Value,
        end: impl Operand,
        step: impl Operand,
        body: impl FnOnce(&mut Self, Value),
    ) -> Value {
        let counter = self.var(first);
        self.name(counter, "i");
        self.push_proven(Op::Loop, Type::VOID);
        // Each part loads the counter for itself, which lets the text targets print a `for`.
        let tested = self.load(counter);
        let more = self.binary(tested, Less, end);
        self.statement(Op::BreakUnless(more));
        let index = self.load(counter);
        body(self, index);
        self.statement(Op::Continuing);
        let last = self.load(counter);
        let next = self.add(last, step);
        self.store(counter, next);
        self.statement(Op::EndLoop)
    }
}
