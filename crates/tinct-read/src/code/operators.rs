//! Arithmetic, logic, conversions and derivatives. In SPIR-V the opcode says whether integers are
//! signed, and in WGSL their type does, so operands are converted to suit.

use super::builder::Values;
use crate::binary::Instruction;
use crate::meanings::Place;
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::{Op as Spv, Word};
use tinct_ir::BinaryOp::{self, *};
use tinct_ir::Scalar::{self, I32, U32};
use tinct_ir::eval::Operation;
use tinct_ir::{Builtin, Type, UnaryOp, Value};

/// The operator, and the kind of integer that it must have if that matters.
fn binary_operator(op: Spv) -> Option<(BinaryOp, Option<Scalar>)> {
    use Spv::*;
    Some(match op {
        FAdd | IAdd => (Add, None),
        FSub | ISub => (Subtract, None),
        FMul | IMul | VectorTimesScalar => (Multiply, None),
        FDiv => (Divide, None),
        SDiv => (Divide, Some(I32)),
        UDiv => (Divide, Some(U32)),
        FRem => (Remainder, None),
        SRem => (Remainder, Some(I32)),
        UMod => (Remainder, Some(U32)),
        BitwiseAnd | LogicalAnd => (And, None),
        BitwiseOr | LogicalOr => (Or, None),
        BitwiseXor => (Xor, None),
        ShiftLeftLogical => (ShiftLeft, None),
        ShiftRightLogical => (ShiftRight, Some(U32)),
        ShiftRightArithmetic => (ShiftRight, Some(I32)),
        // WGSL promises nothing of NaNs, so it has one kind of equality.
        IEqual | LogicalEqual | FOrdEqual | FUnordEqual => (Equal, None),
        INotEqual | LogicalNotEqual | FOrdNotEqual | FUnordNotEqual => (NotEqual, None),
        FOrdLessThan => (Less, None),
        SLessThan => (Less, Some(I32)),
        ULessThan => (Less, Some(U32)),
        FOrdLessThanEqual => (LessEqual, None),
        SLessThanEqual => (LessEqual, Some(I32)),
        ULessThanEqual => (LessEqual, Some(U32)),
        FOrdGreaterThan => (Greater, None),
        SGreaterThan => (Greater, Some(I32)),
        UGreaterThan => (Greater, Some(U32)),
        FOrdGreaterThanEqual => (GreaterEqual, None),
        SGreaterThanEqual => (GreaterEqual, Some(I32)),
        UGreaterThanEqual => (GreaterEqual, Some(U32)),
        _ => return None,
    })
}

/// The comparison that is false where an unordered one is true.
fn opposite(op: Spv) -> Option<BinaryOp> {
    Some(match op {
        Spv::FUnordLessThan => GreaterEqual,
        Spv::FUnordLessThanEqual => Greater,
        Spv::FUnordGreaterThan => LessEqual,
        Spv::FUnordGreaterThanEqual => Less,
        _ => return None,
    })
}

/// The function that takes the same operands and gives the same type.
fn same_function(op: Spv) -> Option<Builtin> {
    Some(match op {
        Spv::Dot => Builtin::Dot,
        Spv::Any => Builtin::Any,
        Spv::All => Builtin::All,
        Spv::Transpose => Builtin::Transpose,
        Spv::QuantizeToF16 => Builtin::QuantizeToF16,
        Spv::BitReverse => Builtin::ReverseBits,
        Spv::DPdx => Builtin::Dpdx,
        Spv::DPdy => Builtin::Dpdy,
        Spv::Fwidth => Builtin::Fwidth,
        Spv::DPdxFine => Builtin::DpdxFine,
        Spv::DPdyFine => Builtin::DpdyFine,
        Spv::FwidthFine => Builtin::FwidthFine,
        Spv::DPdxCoarse => Builtin::DpdxCoarse,
        Spv::DPdyCoarse => Builtin::DpdyCoarse,
        Spv::FwidthCoarse => Builtin::FwidthCoarse,
        _ => return None,
    })
}

impl Reader<'_> {
    #[inline]
    pub(super) fn operator(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        if let Some((op, kind)) = binary_operator(inst.op) {
            self.infix(inst, op, kind)
        } else if let Some(builtin) = same_function(inst.op) {
            let args = self.values(inst.operands)?;
            self.builtin(builtin, ty, &args)
        } else if let Some(op) = opposite(inst.op) {
            let [left, right] = self.operands(inst, None)?;
            let ordered = self.binary(left, op, right)?;
            self.unary(UnaryOp::Not, ordered)
        } else {
            self.other_operator(inst, ty)
        }
    }

    /// `kind` is the kind of integer that the operator needs, if that matters.
    #[inline(always)]
    pub(super) fn infix(
        &mut self,
        inst: Instruction,
        op: BinaryOp,
        kind: Option<Scalar>,
    ) -> Result<Value> {
        let (left, ty) = self.typed_operand(inst.get(0), kind)?;
        let kind = if matches!(op, ShiftLeft | ShiftRight) { Some(U32) } else { ty.scalar() };
        let (right, _) = self.typed_operand(inst.get(1), kind)?;
        self.typed_binary(ty, left, op, right)
    }

    /// A scalar or vector. If it holds integers, they are made the given kind of integer.
    pub(super) fn operand(&mut self, id: Word, kind: Option<Scalar>) -> Result<Value> {
        Ok(self.typed_operand(id, kind)?.0)
    }

    #[inline(always)]
    fn typed_operand(&mut self, id: Word, kind: Option<Scalar>) -> Result<(Value, Type)> {
        let (value, ty) = self.typed_lanes(id)?;
        match kind {
            Some(kind @ (I32 | U32)) if ty.is_integer() => {
                Ok((self.convert(value, kind)?, ty.with_scalar(kind)))
            }
            _ => Ok((value, ty)),
        }
    }

    fn operands(&mut self, inst: Instruction, kind: Option<Scalar>) -> Result<[Value; 2]> {
        Ok([self.operand(inst.get(0), kind)?, self.operand(inst.get(1), kind)?])
    }

    pub(super) fn values(&mut self, ids: &[Word]) -> Result<Values> {
        let mut values = Values::new();
        for &id in ids {
            values.push(self.value(id)?);
        }
        Ok(values)
    }

    fn other_operator(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        use Spv::*;
        let (first, scalar) = (inst.get(0), ty.scalar().unwrap_or(U32));
        let mut unary =
            |op, kind| self.operand(first, kind).and_then(|value| self.unary(op, value));
        match inst.op {
            FNegate => unary(UnaryOp::Negate, None),
            SNegate => unary(UnaryOp::Negate, Some(I32)),
            Not => unary(UnaryOp::Complement, None),
            LogicalNot => unary(UnaryOp::Not, None),
            MatrixTimesScalar | MatrixTimesVector | VectorTimesMatrix | MatrixTimesMatrix => {
                let operands = [self.value(first)?, self.value(inst.get(1))?];
                self.compute(Operation::Binary(Multiply), ty, &operands)
            }
            OuterProduct => {
                let [column, row] = self.operands(inst, None)?;
                self.assemble(ty, |reader, index| {
                    let factor = reader.component(row, index)?;
                    reader.binary(column, Multiply, factor).map(Place::Whole)
                })
            }
            ConvertFToS => self.conversion(first, None, I32),
            ConvertFToU => self.conversion(first, None, U32),
            ConvertSToF => self.conversion(first, Some(I32), scalar),
            ConvertUToF => self.conversion(first, Some(U32), scalar),
            FConvert | SConvert | UConvert => self.conversion(first, None, scalar),
            Bitcast => {
                let value = self.lanes(first)?;
                let is_same =
                    self.ty(value) == ty || (self.ty(value).is_integer() && ty.is_integer());
                if is_same { Ok(value) } else { self.builtin(Builtin::Bitcast, ty, &[value]) }
            }
            BitCount => {
                self.lanes(first).and_then(|bits| self.apply(Builtin::CountOneBits, &[bits]))
            }
            BitFieldInsert => self.bit_field(Builtin::InsertBits, inst.take::<4>()?, scalar),
            BitFieldSExtract => self.bit_field(Builtin::ExtractBits, inst.take::<3>()?, I32),
            BitFieldUExtract => self.bit_field(Builtin::ExtractBits, inst.take::<3>()?, U32),
            SMod => self.signed_modulo(inst),
            FMod => self.float_modulo(inst),
            IsNan => self.compare_with_infinity(first, Greater),
            IsInf => self.compare_with_infinity(first, Equal),
            IAddCarry | ISubBorrow | UMulExtended | SMulExtended => self.extended(inst, ty),
            SDot => self.integer_dot(inst, I32, Builtin::Dot4I8Packed),
            UDot => self.integer_dot(inst, U32, Builtin::Dot4U8Packed),
            _ => fail!(Unsupported, "this instruction"),
        }
    }

    fn conversion(&mut self, id: Word, from: Option<Scalar>, to: Scalar) -> Result<Value> {
        let value = self.operand(id, from)?;
        self.convert(value, to)
    }

    /// The last two operands are the offset and the count.
    fn bit_field<const N: usize>(
        &mut self,
        builtin: Builtin,
        ids: [Word; N],
        kind: Scalar,
    ) -> Result<Value> {
        let kind = |position| Some(if position + 2 < N { kind } else { U32 });
        let args = ids.iter().enumerate().map(|(position, &id)| self.operand(id, kind(position)));
        let args = args.collect::<Result<Values>>()?;
        self.apply(builtin, &args)
    }

    /// The result has the sign of the divisor, where that of `%` has the dividend's.
    fn signed_modulo(&mut self, inst: Instruction) -> Result<Value> {
        let [dividend, divisor] = self.operands(inst, Some(I32))?;
        let remainder = self.binary(dividend, Remainder, divisor)?;
        if let Some(1..0x4000_0000) =
            self.module.integer(divisor).filter(|_| self.ty(divisor).is_scalar())
        {
            let positive = self.binary(remainder, Add, divisor)?;
            return self.binary(positive, Remainder, divisor);
        }
        let signs = self.binary(remainder, Xor, divisor)?;
        let differ = self.binary_by(signs, Less, 0)?;
        let is_inexact = self.binary_by(remainder, NotEqual, 0)?;
        let is_off = self.binary(differ, And, is_inexact)?;
        let mended = self.binary(remainder, Add, divisor)?;
        self.apply(Builtin::Select, &[remainder, mended, is_off])
    }

    fn float_modulo(&mut self, inst: Instruction) -> Result<Value> {
        let [dividend, divisor] = self.operands(inst, None)?;
        let quotient = self.binary(dividend, Divide, divisor)?;
        let whole = self.apply(Builtin::Floor, &[quotient])?;
        let multiple = self.binary(divisor, Multiply, whole)?;
        self.binary(dividend, Subtract, multiple)
    }

    /// This looks at the bits, as a WGSL compiler may take every float to be finite.
    fn compare_with_infinity(&mut self, id: Word, op: BinaryOp) -> Result<Value> {
        let value = self.conversion(id, None, Scalar::F32)?;
        let bits = self.builtin(Builtin::Bitcast, self.ty(value).with_scalar(U32), &[value])?;
        let magnitude = self.binary_by(bits, And, u32::MAX >> 1)?;
        self.binary_by(magnitude, op, f32::INFINITY.to_bits())
    }

    fn integer_dot(&mut self, inst: Instruction, kind: Scalar, packed: Builtin) -> Result<Value> {
        let is_packed = inst.operands.len() > 2;
        let args = self.operands(inst, Some(if is_packed { U32 } else { kind }))?;
        self.builtin(if is_packed { packed } else { Builtin::Dot }, kind.into(), &args)
    }

    /// An operation whose result is a struct of its low and high words.
    fn extended(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        let [a, b] = self.operands(inst, Some(U32))?;
        let (low, high) = match inst.op {
            Spv::IAddCarry => {
                let sum = self.binary(a, Add, b)?;
                (sum, self.binary(sum, Less, a)?)
            }
            Spv::ISubBorrow => (self.binary(a, Subtract, b)?, self.binary(a, Less, b)?),
            op => (self.binary(a, Multiply, b)?, self.high_product(a, b, op == Spv::SMulExtended)?),
        };
        let high = self.convert(high, U32)?;
        self.pair(ty, [low, high])
    }

    pub(super) fn pair(&mut self, ty: Type, members: [Value; 2]) -> Result<Value> {
        self.assemble(ty, |_, index| match members.get(index as usize) {
            Some(&member) => Ok(Place::Whole(member)),
            None => fail!(InvalidSpirv, "this must give a struct of two members"),
        })
    }

    /// Long multiplication in 16-bit digits.
    fn high_product(&mut self, a: Value, b: Value, is_signed: bool) -> Result<Value> {
        let ([a_low, a_high], [b_low, b_high]) = (self.digits(a)?, self.digits(b)?);
        let lowest = self.binary(a_low, Multiply, b_low)?;
        let carry = self.binary_by(lowest, ShiftRight, 16)?;
        let middle = self.multiply_add(a_high, b_low, carry)?;
        let [middle, carry] = self.digits(middle)?;
        let middle = self.multiply_add(a_low, b_high, middle)?;
        let second_carry = self.binary_by(middle, ShiftRight, 16)?;
        let high = self.multiply_add(a_high, b_high, carry)?;
        let mut high = self.binary(high, Add, second_carry)?;
        if is_signed {
            for (factor, other) in [(a, b), (b, a)] {
                let sign = self.binary_by(factor, ShiftRight, 31)?;
                let excess = self.binary(sign, Multiply, other)?;
                high = self.binary(high, Subtract, excess)?;
            }
        }
        Ok(high)
    }

    fn digits(&mut self, word: Value) -> Result<[Value; 2]> {
        Ok([self.binary_by(word, And, 0xffff)?, self.binary_by(word, ShiftRight, 16)?])
    }

    fn multiply_add(&mut self, a: Value, b: Value, addend: Value) -> Result<Value> {
        let product = self.binary(a, Multiply, b)?;
        self.binary(product, Add, addend)
    }
}
