//! The `GLSL.std.450` instruction set.

use super::builder::Values;
use crate::binary::Instruction;
use crate::meanings::Place;
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::GlslStd450Op as Glsl;
use tinct_ir::Builtin::{self, *};
use tinct_ir::Scalar::{self, I32, U32};
use tinct_ir::eval::Operation;
use tinct_ir::{BinaryOp, Type, UnaryOp, Value};

fn on_floats(op: Glsl) -> Option<Builtin> {
    Some(match op {
        Glsl::Trunc => Trunc,
        Glsl::Floor => Floor,
        Glsl::Ceil => Ceil,
        Glsl::Fract => Fract,
        Glsl::Radians => Radians,
        Glsl::Degrees => Degrees,
        Glsl::Sin => Sin,
        Glsl::Cos => Cos,
        Glsl::Tan => Tan,
        Glsl::Asin => Asin,
        Glsl::Acos => Acos,
        Glsl::Atan => Atan,
        Glsl::Sinh => Sinh,
        Glsl::Cosh => Cosh,
        Glsl::Tanh => Tanh,
        Glsl::Asinh => Asinh,
        Glsl::Acosh => Acosh,
        Glsl::Atanh => Atanh,
        Glsl::Atan2 => Atan2,
        Glsl::Pow => Pow,
        Glsl::Exp => Exp,
        Glsl::Log => Log,
        Glsl::Exp2 => Exp2,
        Glsl::Log2 => Log2,
        Glsl::Sqrt => Sqrt,
        Glsl::InverseSqrt => InverseSqrt,
        Glsl::Determinant => Determinant,
        Glsl::Step => Step,
        Glsl::Fma => Fma,
        Glsl::Length => Length,
        Glsl::Distance => Distance,
        Glsl::Cross => Cross,
        Glsl::Normalize => Normalize,
        Glsl::FaceForward => FaceForward,
        Glsl::Reflect => Reflect,
        Glsl::Refract => Refract,
        Glsl::Round | Glsl::RoundEven => Round,
        Glsl::FAbs => Abs,
        Glsl::FSign => Sign,
        Glsl::FMin | Glsl::NMin => Min,
        Glsl::FMax | Glsl::NMax => Max,
        Glsl::FClamp | Glsl::NClamp => Clamp,
        Glsl::FMix => Mix,
        Glsl::SmoothStep => Smoothstep,
        Glsl::PackSnorm4x8 => Pack4x8snorm,
        Glsl::PackUnorm4x8 => Pack4x8unorm,
        Glsl::PackSnorm2x16 => Pack2x16snorm,
        Glsl::PackUnorm2x16 => Pack2x16unorm,
        Glsl::PackHalf2x16 => Pack2x16float,
        _ => return None,
    })
}

/// The function, and the kind of integer that it takes.
fn on_integers(op: Glsl) -> Option<(Builtin, Scalar)> {
    Some(match op {
        Glsl::SAbs => (Abs, I32),
        Glsl::SSign => (Sign, I32),
        Glsl::SMin => (Min, I32),
        Glsl::UMin => (Min, U32),
        Glsl::SMax => (Max, I32),
        Glsl::UMax => (Max, U32),
        Glsl::SClamp => (Clamp, I32),
        Glsl::UClamp => (Clamp, U32),
        Glsl::FindILsb => (FirstTrailingBit, U32),
        Glsl::FindSMsb => (FirstLeadingBit, I32),
        Glsl::FindUMsb => (FirstLeadingBit, U32),
        Glsl::Ldexp => (Ldexp, I32),
        Glsl::UnpackSnorm4x8 => (Unpack4x8snorm, U32),
        Glsl::UnpackUnorm4x8 => (Unpack4x8unorm, U32),
        Glsl::UnpackSnorm2x16 => (Unpack2x16snorm, U32),
        Glsl::UnpackUnorm2x16 => (Unpack2x16unorm, U32),
        Glsl::UnpackHalf2x16 => (Unpack2x16float, U32),
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn glsl(&mut self, inst: Instruction, ty: Type) -> Result<Value> {
        let [_, number, first] = inst.take()?;
        let Some(op) = Glsl::from_u32(number) else {
            fail!(InvalidSpirv, "`GLSL.std.450` has no instruction {number}")
        };
        if let Some(builtin) = on_floats(op) {
            let args = self.values(inst.after(2))?;
            return match builtin {
                Normalize if ty.is_scalar() => self.builtin(Sign, ty, &args),
                FaceForward | Reflect | Refract if ty.is_scalar() => {
                    self.on_axis(builtin, ty, args)
                }
                _ => self.builtin(builtin, ty, &args),
            };
        }
        if let Some((builtin, kind)) = on_integers(op) {
            let args = inst.after(2).iter().map(|&id| self.operand(id, Some(kind)));
            let args = args.collect::<Result<Values>>()?;
            return self.builtin(
                builtin,
                if ty.is_integer() { ty.with_scalar(kind) } else { ty },
                &args,
            );
        }
        let (value, pointer) = (self.value(first)?, inst.get(3));
        match op {
            Glsl::ModfStruct | Glsl::FrexpStruct => {
                let parts = self.split(if op == Glsl::ModfStruct { Modf } else { Frexp }, value)?;
                self.pair(ty, parts)
            }
            Glsl::Modf | Glsl::Frexp => {
                let [fraction, rest] =
                    self.split(if op == Glsl::Modf { Modf } else { Frexp }, value)?;
                let place = self.place(pointer)?;
                self.put(place, rest).and(Ok(fraction))
            }
            Glsl::MatrixInverse => self.inverse(value),
            _ => fail!(Unsupported, "`{op:?}`"),
        }
    }

    /// WGSL has these functions only for vectors, so each scalar becomes one along the x axis.
    fn on_axis(&mut self, builtin: Builtin, ty: Type, mut args: Values) -> Result<Value> {
        let (zero, vectors) = (self.zero(ty), if builtin == Refract { 2 } else { 3 });
        for arg in args.iter_mut().take(vectors) {
            *arg = self.construct(ty.with_lanes(2), &[*arg, zero])?;
        }
        let vector = self.builtin(builtin, ty.with_lanes(2), &args)?;
        self.component(vector, 0)
    }

    fn split(&mut self, builtin: Builtin, value: Value) -> Result<[Value; 2]> {
        let ty = self.ty(value);
        ensure!(ty.is_float() && !ty.is_matrix(), InvalidSpirv, "this needs floats");
        let parts = self.module.types.result_struct(&mut self.module.names, builtin, ty);
        let parts = self.builtin(builtin, parts, &[value])?;
        Ok([self.component(parts, 0)?, self.component(parts, 1)?])
    }

    /// The adjugate, over the determinant.
    fn inverse(&mut self, matrix: Value) -> Result<Value> {
        let ty = self.ty(matrix);
        let Some((size, _)) = ty.dimensions().filter(|(columns, rows)| columns == rows) else {
            fail!(InvalidSpirv, "this needs a square matrix")
        };
        self.spend(size.pow(3) as usize)?;
        let columns =
            (0..size).map(|column| self.component(matrix, column)).collect::<Result<Values>>()?;
        let adjugate = self.assemble(ty, |reader, row| {
            let cofactors = (0..size).map(|column| reader.cofactor(&columns, column, row));
            let cofactors = cofactors.collect::<Result<Values>>()?;
            reader.construct(ty.with_lanes(size), &cofactors).map(Place::Whole)
        })?;
        let determinant = self.builtin(Determinant, ty.with_lanes(1), &[matrix])?;
        let one = self.filled(ty.with_lanes(1), 1)?;
        let scale = self.binary(one, BinaryOp::Divide, determinant)?;
        self.compute(Operation::Binary(BinaryOp::Multiply), ty, &[adjugate, scale])
    }

    fn cofactor(&mut self, columns: &[Value], column: u32, row: u32) -> Result<Value> {
        let size = columns.len() as u32;
        let rows: Vec<_> = (0..size as u8).filter(|&kept| u32::from(kept) != row).collect();
        let kept = (0..size).filter(|&kept| kept != column);
        let minor = kept
            .map(|kept| self.swizzle(columns[kept as usize], &rows))
            .collect::<Result<Values>>()?;
        let determinant = match self.ty(minor[0]).scalar() {
            Some(scalar) if size > 2 => {
                let minor = self.construct(Type::matrix(scalar, size - 1, size - 1), &minor)?;
                self.builtin(Determinant, scalar.into(), &[minor])?
            }
            _ => minor[0],
        };
        match (column + row) % 2 {
            0 => Ok(determinant),
            _ => self.unary(UnaryOp::Negate, determinant),
        }
    }
}
