//! Emits instructions as the checker would have for WGSL: an operation on constants is folded, and
//! one that WGSL would refuse to compile gets its operands by way of a `let`, so that it runs.
//!
//! No operand's type is trusted here, which sets this apart from the builder that transforms use.

use crate::reader::Reader;
use crate::refusal::{Refusal, Result};
use smallvec::SmallVec;
use std::sync::Arc;
use tinct_ir::eval::{self, Operation};
use tinct_ir::{Access, AddressSpace, BinaryOp, Builtin, Const, Family, Id, Inst, Number, Op};
use tinct_ir::{Scalar, Severity, Type, UnaryOp, Value};
use tinct_syntax::limits;

/// An override expression is printed in full wherever it is used.
const MAX_OVERRIDE_SIZE: u32 = 1024;

pub(super) type Values = SmallVec<[Value; 8]>;

fn is_early(value: Value) -> bool {
    value.as_const().is_some() || value.as_override().is_some()
}

/// Operations.
impl Reader<'_> {
    /// Inlined, so that a caller who knows the operation pays for no match on it.
    #[inline(always)]
    pub(crate) fn compute(
        &mut self,
        operation: Operation,
        ty: Type,
        operands: &[Value],
    ) -> Result<Value> {
        let early = operands.iter().filter(|&&operand| is_early(operand)).count();
        let folds = early == operands.len() && operation.is_const();
        if folds || (early > 0 && operation.has_operand_rules()) {
            return self.compute_early(operation, ty, operands, folds);
        }
        Ok(self.emit(operation, ty, operands))
    }

    #[inline(always)]
    fn emit(&mut self, operation: Operation, ty: Type, operands: &[Value]) -> Value {
        let must_be_uniform = matches!(operation, Operation::Builtin(it) if it.takes_derivatives())
            && !self.options.allow_non_uniform_derivatives;
        let severity = must_be_uniform.then_some(Severity::Error);
        let op = operation.to_op(operands, &mut self.body, severity);
        self.push(op, ty)
    }

    #[inline(never)]
    fn compute_early(
        &mut self,
        operation: Operation,
        ty: Type,
        operands: &[Value],
        folds: bool,
    ) -> Result<Value> {
        let types: SmallVec<[Type; 8]> = operands.iter().map(|&operand| self.ty(operand)).collect();
        tinct_ir::verify_operation(&self.module, operation, ty, operands, &types)
            .map_err(Refusal::flawed)?;
        let known: SmallVec<[Option<Const>; 8]> =
            operands.iter().map(|operand| operand.as_const()).collect();
        let waits = operands.iter().any(|operand| operand.as_override().is_some());
        if folds && !waits {
            let known: SmallVec<[Const; 8]> = known.into_iter().flatten().collect();
            if let Ok(folded) = eval::evaluate(&mut self.module, operation, ty, &known, self.span) {
                return Ok(folded.into());
            }
        } else {
            let is_texture = matches!(operation, Operation::Builtin(builtin) if builtin.family() == Family::Texture);
            match eval::check_operands(&self.module, operation, ty, &types, &known, self.span) {
                // A texture function's rules are for arguments that must stay constant.
                Err(error) if is_texture => return Err(error.into()),
                Ok(()) if folds && self.meanings.is_at_module_scope() => {
                    return self.override_node(operation, ty, operands);
                }
                Ok(()) if !waits || is_texture => return Ok(self.emit(operation, ty, operands)),
                _ => {}
            }
        }
        let hidden: Values = operands.iter().map(|&operand| self.hide(operand)).collect();
        Ok(self.emit(operation, ty, &hidden))
    }

    fn hide(&mut self, value: Value) -> Value {
        if !is_early(value) {
            return value;
        }
        let hidden = self.push(Op::Let(value), self.ty(value));
        self.name(hidden, "operand");
        hidden
    }

    fn override_node(
        &mut self,
        operation: Operation,
        ty: Type,
        operands: &[Value],
    ) -> Result<Value> {
        let nodes = operands.iter().filter_map(|operand| operand.as_override());
        let size = nodes.map(|node| self.override_sizes[node.index()]).sum::<u32>()
            + operands.len() as u32;
        ensure!(
            size <= MAX_OVERRIDE_SIZE,
            LimitExceeded,
            "this specialisation constant is too large"
        );
        self.override_sizes.push(size);
        let overrides = Arc::make_mut(&mut self.module.overrides);
        let op = operation.to_op(operands, &mut overrides.graph, None);
        Ok(overrides.push(Inst { op, ty, span: self.span }).into())
    }

    pub(crate) fn builtin(&mut self, builtin: Builtin, ty: Type, args: &[Value]) -> Result<Value> {
        self.compute(Operation::Builtin(builtin), ty, args)
    }

    /// Calls a built-in function that gives the type of its first argument.
    pub(crate) fn apply(&mut self, builtin: Builtin, args: &[Value]) -> Result<Value> {
        self.builtin(builtin, self.ty(args[0]), args)
    }

    /// For a scalar or vector on the left, whose shape the result has.
    pub(crate) fn binary(&mut self, left: Value, op: BinaryOp, right: Value) -> Result<Value> {
        self.typed_binary(self.ty(left), left, op, right)
    }

    /// As [`Reader::binary`], where `left` is known to be a `ty`.
    #[inline(always)]
    pub(super) fn typed_binary(
        &mut self,
        ty: Type,
        left: Value,
        op: BinaryOp,
        right: Value,
    ) -> Result<Value> {
        let ty = if op.is_comparison() { ty.with_scalar(Scalar::Bool) } else { ty };
        self.compute(Operation::Binary(op), ty, &[left, right])
    }

    /// With the same number in every lane of the right side.
    pub(crate) fn binary_by(&mut self, left: Value, op: BinaryOp, right: u32) -> Result<Value> {
        let right = self.filled(self.ty(left), right)?;
        self.binary(left, op, right)
    }

    pub(crate) fn unary(&mut self, op: UnaryOp, operand: Value) -> Result<Value> {
        self.compute(Operation::Unary(op), self.ty(operand), &[operand])
    }

    /// A scalar or vector as the same shape of `scalar`. Between integers, that keeps the bits.
    #[inline]
    pub(crate) fn convert(&mut self, value: Value, scalar: Scalar) -> Result<Value> {
        let from = self.ty(value);
        match from.scalar() == Some(scalar) {
            true => Ok(value),
            false => self.compute(Operation::Convert, from.with_scalar(scalar), &[value]),
        }
    }

    /// `value` as a `ty`, which may differ from its own type in signedness only.
    #[inline(always)]
    pub(crate) fn conform(&mut self, value: Value, ty: Type) -> Result<Value> {
        if self.ty(value) == ty { Ok(value) } else { self.change_sign(value, ty) }
    }

    #[cold]
    fn change_sign(&mut self, value: Value, ty: Type) -> Result<Value> {
        let from = self.ty(value);
        let spell = |ty| self.module.spell(ty);
        let converts = from.is_integer() && ty.is_integer() && from.lanes() == ty.lanes();
        ensure!(converts, InvalidSpirv, "this needs `{}`, not `{}`", spell(ty), spell(from));
        self.compute(Operation::Convert, ty, &[value])
    }

    pub(crate) fn construct(&mut self, ty: Type, parts: &[Value]) -> Result<Value> {
        let limit = limits::CONSTRUCTED_ELEMENTS as usize;
        ensure!(parts.len() <= limit, LimitExceeded, "a composite may list at most {limit} parts");
        self.compute(Operation::Construct, ty, parts)
    }

    /// A component of the IR's own type of `base`, whatever that stands for.
    pub(crate) fn component(&mut self, base: Value, index: u32) -> Result<Value> {
        self.component_of(base, self.ty(base), index)
    }

    #[inline(always)]
    fn component_of(&mut self, base: Value, ty: Type, index: u32) -> Result<Value> {
        let Some(component) = self.module.types.checked_component(ty, index) else {
            fail!(InvalidSpirv, "`{}` has no component {index}", self.module.spell(ty))
        };
        self.compute(Operation::Component(index), component, &[base])
    }

    /// How many components a composite of fixed size has.
    #[inline]
    pub(super) fn width(&self, ty: Type) -> Option<u32> {
        match self.module.types.structure(ty) {
            Some(structure) => Some(structure.members.len() as u32),
            None => self.module.types.elements(ty)?.1.fixed(),
        }
    }

    /// One to four lanes of a scalar or vector.
    pub(super) fn swizzle(&mut self, vector: Value, picked: &[u8]) -> Result<Value> {
        let lanes = picked.iter().rfold(0, |lanes, &lane| lanes << 8 | u32::from(lane));
        self.pick_lanes((vector, self.ty(vector)), lanes, picked.len() as u32)
    }

    /// As [`Reader::swizzle`], with the lanes in the low `count` bytes of a word.
    #[inline(always)]
    pub(super) fn pick_lanes(
        &mut self,
        (vector, ty): (Value, Type),
        lanes: u32,
        count: u32,
    ) -> Result<Value> {
        let in_order = u32::from_le_bytes([0, 1, 2, 3]) & u32::MAX >> (32 - 8 * count);
        if count == ty.lanes() && lanes == in_order {
            Ok(vector)
        } else if count == 1 {
            self.component_of(vector, ty, lanes)
        } else {
            self.compute(Operation::Swizzle(lanes.to_le_bytes()), ty.with_lanes(count), &[vector])
        }
    }
}

/// Constants.
impl Reader<'_> {
    pub(crate) fn number(&mut self, number: Number) -> Value {
        self.module.constants.number(number).into()
    }

    pub(crate) fn u32(&mut self, value: u32) -> Value {
        self.number(Number::U32(value))
    }

    pub(crate) fn zero(&mut self, ty: Type) -> Value {
        self.module.constants.zero(ty).into()
    }

    /// The scalar or vector with `value` in every lane.
    pub(crate) fn filled(&mut self, ty: Type, value: u32) -> Result<Value> {
        let lane = self.u32(value);
        let lane = self.convert(lane, ty.scalar().unwrap_or(Scalar::U32))?;
        if ty.is_scalar() { Ok(lane) } else { self.construct(ty, &[lane]) }
    }
}

/// Statements.
impl Reader<'_> {
    #[inline(always)]
    pub(crate) fn push(&mut self, op: Op, ty: Type) -> Value {
        self.body.push(Inst { op, ty, span: self.span })
    }

    pub(crate) fn statement(&mut self, op: Op) {
        self.push(op, Type::VOID);
    }

    pub(crate) fn name(&mut self, value: Value, name: &str) {
        if let Some(inst) = value.as_inst() {
            self.body.name(inst, self.module.names.add(name));
        }
    }

    pub(crate) fn var(&mut self, initial: Value) -> Value {
        let ty = Type::pointer(AddressSpace::Function, self.ty(initial), Access::ReadWrite);
        self.push(Op::Var(initial), ty)
    }

    #[inline]
    pub(crate) fn read(&mut self, pointer: Value) -> Value {
        self.push(Op::Load(pointer), self.ty(pointer).pointee())
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, pointer: Value, value: Value) {
        self.push(Op::Store { pointer, value }, Type::VOID);
    }

    /// Starts an `if`, `switch` or loop. The last two have braces inside their braces.
    pub(crate) fn open(&mut self, marker: Op) -> Result {
        self.nesting += if matches!(marker, Op::If(_)) { 1 } else { 2 };
        let limit = limits::BRACE_DEPTH - 2;
        ensure!(self.nesting <= limit, LimitExceeded, "control flow is nested over {limit} deep");
        self.statement(marker);
        Ok(())
    }

    pub(crate) fn close(&mut self, marker: Op) {
        self.nesting -= if marker == Op::EndIf { 1 } else { 2 };
        self.statement(marker);
    }

    pub(crate) fn when(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        self.open(Op::If(condition))?;
        then(self)?;
        self.close(Op::EndIf);
        Ok(())
    }

    /// `for (var i = 0u; i < count; i++) { body }`
    pub(super) fn repeat(
        &mut self,
        count: u32,
        body: impl FnOnce(&mut Self, Value) -> Result,
    ) -> Result {
        let zero = self.u32(0);
        let counter = self.var(zero);
        self.name(counter, "i");
        self.open(Op::Loop)?;
        let index = self.read(counter);
        let more = self.binary_by(index, BinaryOp::Less, count)?;
        self.statement(Op::BreakUnless(more));
        let index = self.read(counter);
        body(self, index)?;
        self.statement(Op::Continuing);
        let index = self.read(counter);
        let next = self.binary_by(index, BinaryOp::Add, 1)?;
        self.write(counter, next);
        self.close(Op::EndLoop);
        Ok(())
    }
}
