//! The overloads of every operator and built-in function. Those of the texture functions, whose
//! parameters follow from the texture, are in [`textures`](super::textures).

use super::pattern::Element::{self, OneOf};
use super::pattern::Pattern::{self, *};
use super::pattern::Shape::{Lanes, Matrix, Single, Vector};
use super::pattern::Size::{self, C, Is, N, R};
use super::pattern::{Param, Row, rows};
use super::scalars::Scalars;
use crate::Builtin::{self, *};
use crate::{BinaryOp, Family, Scalar, UnaryOp};

// What `T` may be.
const NONE: Scalars = Scalars::NONE;
const BOOL: Scalars = Scalars::of(&[Scalar::Bool]);
const I32: Scalars = Scalars::of(&[Scalar::I32]);
const U32: Scalars = Scalars::of(&[Scalar::U32]);
const F32: Scalars = Scalars::of(&[Scalar::F32]);
const F16: Scalars = Scalars::of(&[Scalar::F16]);
const ABSTRACT_INT: Scalars = Scalars::of(&[Scalar::AbstractInt]);
const INTEGER32: Scalars = I32.and(U32);
const WORD: Scalars = INTEGER32.and(F32);
const INTEGER: Scalars = INTEGER32.and(ABSTRACT_INT);
const FLOAT: Scalars = Scalars::of(&[Scalar::AbstractFloat]).and(F32).and(F16);
const SIGNED: Scalars = FLOAT.and(I32).and(ABSTRACT_INT);
const NUMBER: Scalars = FLOAT.and(INTEGER);
const SCALAR: Scalars = NUMBER.and(BOOL);

// The usual parameters: `T`, `T` or `vecN<T>`, and `vecN<T>`.
const T: Pattern = Numeric(Single, Element::T);
const ANY: Pattern = Numeric(Lanes, Element::T);
const VEC: Pattern = vec(N);
const BOOL_VEC: Pattern = Numeric(Vector(N), OneOf(BOOL));

const fn vec(lanes: Size) -> Pattern {
    Numeric(Vector(lanes), Element::T)
}

const fn mat(columns: Size, rows: Size) -> Pattern {
    Numeric(Matrix(columns, rows), Element::T)
}

const fn one(scalars: Scalars) -> Pattern {
    Numeric(Single, OneOf(scalars))
}

const fn any(scalars: Scalars) -> Pattern {
    Numeric(Lanes, OneOf(scalars))
}

const fn vec_of(lanes: u8, scalars: Scalars) -> Pattern {
    Numeric(Vector(Is(lanes)), OneOf(scalars))
}

pub(super) const fn unary(op: UnaryOp) -> &'static [Row] {
    match op {
        UnaryOp::Negate => rows![SIGNED => (e: ANY) -> ANY],
        UnaryOp::Not => rows![BOOL => (e: ANY) -> ANY],
        UnaryOp::Complement => rows![INTEGER => (e: ANY) -> ANY],
    }
}

pub(super) const fn binary(op: BinaryOp) -> &'static [Row] {
    use BinaryOp::*;
    match op {
        Add | Subtract => rows![
            NUMBER => (a: ANY, b: ANY) -> ANY;
            NUMBER => (a: VEC, b: T) -> VEC;
            NUMBER => (a: T, b: VEC) -> VEC;
            FLOAT => (a: mat(C, R), b: mat(C, R)) -> mat(C, R);
        ],
        Multiply => rows![
            NUMBER => (a: ANY, b: ANY) -> ANY;
            NUMBER => (a: VEC, b: T) -> VEC;
            NUMBER => (a: T, b: VEC) -> VEC;
            FLOAT => (a: mat(C, R), b: vec(C)) -> vec(R);
            FLOAT => (a: mat(N, R), b: mat(C, N)) -> mat(C, R);
            FLOAT => (a: vec(R), b: mat(C, R)) -> vec(C);
            FLOAT => (a: mat(C, R), b: T) -> mat(C, R);
            FLOAT => (a: T, b: mat(C, R)) -> mat(C, R);
        ],
        Divide | Remainder => rows![
            NUMBER => (a: ANY, b: ANY) -> ANY;
            NUMBER => (a: VEC, b: T) -> VEC;
            NUMBER => (a: T, b: VEC) -> VEC;
        ],
        And | Or => rows![INTEGER.and(BOOL) => (a: ANY, b: ANY) -> ANY],
        Xor => rows![INTEGER => (a: ANY, b: ANY) -> ANY],
        ShiftLeft | ShiftRight => rows![INTEGER => (a: ANY, b: any(U32)) -> ANY],
        Equal | NotEqual => rows![SCALAR => (a: ANY, b: ANY) -> any(BOOL)],
        Less | LessEqual | Greater | GreaterEqual => rows![NUMBER => (a: ANY, b: ANY) -> any(BOOL)],
        LogicalAnd | LogicalOr => rows![BOOL => (a: T, b: T) -> T],
    }
}

/// Empty for a texture function.
#[inline]
pub(super) fn builtin(builtin: Builtin) -> &'static [Row] {
    static BY_BUILTIN: [&[Row]; Builtin::ALL.len()] = {
        let mut by_builtin: [&[Row]; _] = [&[]; _];
        let mut index = 0;
        while index < by_builtin.len() {
            let builtin = Builtin::ALL[index];
            by_builtin[index] = match builtin.family() {
                Family::Const => numeric(builtin),
                Family::Derivative => rows![F32 => (e: ANY) -> ANY],
                Family::Memory | Family::Atomic | Family::Barrier => memory(builtin),
                Family::Subgroup => subgroup(builtin),
                Family::Texture => &[],
            };
            index += 1;
        }
        by_builtin
    };
    BY_BUILTIN[builtin as usize]
}

const fn numeric(builtin: Builtin) -> &'static [Row] {
    match builtin {
        Acos | Acosh | Asin | Asinh | Atan | Atanh | Ceil | Cos | Cosh | Degrees | Exp | Exp2
        | Floor | Fract | InverseSqrt | Log | Log2 | Radians | Round | Saturate | Sin | Sinh
        | Sqrt | Tan | Tanh | Trunc => rows![FLOAT => (e: ANY) -> ANY],
        Abs => rows![NUMBER => (e: ANY) -> ANY],
        All | Any => rows![BOOL => (e: ANY) -> T],
        Atan2 => rows![FLOAT => (y: ANY, x: ANY) -> ANY],
        Clamp => rows![NUMBER => (e: ANY, low: ANY, high: ANY) -> ANY],
        Cross => rows![FLOAT => (a: vec(Is(3)), b: vec(Is(3))) -> vec(Is(3))],
        Determinant => rows![FLOAT => (m: mat(C, C)) -> T],
        Distance => rows![FLOAT => (a: ANY, b: ANY) -> T],
        Dot => rows![NUMBER => (a: VEC, b: VEC) -> T],
        FaceForward => rows![FLOAT => (normal: VEC, incident: VEC, reference: VEC) -> VEC],
        Fma => rows![FLOAT => (a: ANY, b: ANY, c: ANY) -> ANY],
        Frexp | Modf => rows![FLOAT => (e: ANY) -> Parts(Lanes)],
        Ldexp => rows![FLOAT => (fraction: ANY, exponent: any(I32.and(ABSTRACT_INT))) -> ANY],
        Length => rows![FLOAT => (e: ANY) -> T],
        Max | Min => rows![NUMBER => (a: ANY, b: ANY) -> ANY],
        Mix => rows![
            FLOAT => (a: ANY, b: ANY, blend: ANY) -> ANY;
            FLOAT => (a: VEC, b: VEC, blend: T) -> VEC;
        ],
        Normalize => rows![FLOAT => (e: VEC) -> VEC],
        Pow => rows![FLOAT => (base: ANY, exponent: ANY) -> ANY],
        QuantizeToF16 => rows![F32 => (e: ANY) -> ANY],
        Reflect => rows![FLOAT => (incident: VEC, normal: VEC) -> VEC],
        Refract => rows![FLOAT => (incident: VEC, normal: VEC, ratio: T) -> VEC],
        Select => rows![
            SCALAR => (if_false: ANY, if_true: ANY, condition: one(BOOL)) -> ANY;
            SCALAR => (if_false: VEC, if_true: VEC, condition: BOOL_VEC) -> VEC;
        ],
        Sign => rows![SIGNED => (e: ANY) -> ANY],
        Smoothstep => rows![FLOAT => (edge0: ANY, edge1: ANY, x: ANY) -> ANY],
        Step => rows![FLOAT => (edge: ANY, x: ANY) -> ANY],
        Transpose => rows![FLOAT => (m: mat(C, R)) -> mat(R, C)],
        _ => bits(builtin),
    }
}

const fn bits(builtin: Builtin) -> &'static [Row] {
    match builtin {
        Bitcast => rows![
            ABSTRACT_INT => <U>(e: ANY) -> any(U32);
            WORD => <U>(e: ANY) -> any(WORD);
            F16 => <U>(e: ANY) -> any(F16);
            F16 => <U>(e: vec(Is(2))) -> one(WORD);
            F16 => <U>(e: vec(Is(4))) -> vec_of(2, WORD);
            WORD => <U>(e: T) -> vec_of(2, F16);
            WORD => <U>(e: vec(Is(2))) -> vec_of(4, F16);
        ],
        CountLeadingZeros | CountOneBits | CountTrailingZeros | FirstLeadingBit
        | FirstTrailingBit | ReverseBits => rows![INTEGER32 => (e: ANY) -> ANY],
        ExtractBits => rows![INTEGER32 => (e: ANY, offset: one(U32), count: one(U32)) -> ANY],
        InsertBits => {
            rows![INTEGER32 => (e: ANY, newbits: ANY, offset: one(U32), count: one(U32)) -> ANY]
        }
        Dot4I8Packed => rows![U32 => (a: T, b: T) -> one(I32)],
        Dot4U8Packed => rows![U32 => (a: T, b: T) -> T],
        Pack2x16float | Pack2x16snorm | Pack2x16unorm => rows![F32 => (e: vec(Is(2))) -> one(U32)],
        Pack4x8snorm | Pack4x8unorm => rows![F32 => (e: vec(Is(4))) -> one(U32)],
        Pack4xI8 | Pack4xI8Clamp => rows![I32 => (e: vec(Is(4))) -> one(U32)],
        Pack4xU8 | Pack4xU8Clamp => rows![U32 => (e: vec(Is(4))) -> T],
        Unpack2x16float | Unpack2x16snorm | Unpack2x16unorm => {
            rows![U32 => (e: T) -> vec_of(2, F32)]
        }
        Unpack4x8snorm | Unpack4x8unorm => rows![U32 => (e: T) -> vec_of(4, F32)],
        Unpack4xI8 => rows![U32 => (e: T) -> vec_of(4, I32)],
        Unpack4xU8 => rows![U32 => (e: T) -> vec(Is(4))],
        _ => panic!("a const function has no overloads"),
    }
}

const fn memory(builtin: Builtin) -> &'static [Row] {
    const BYTES: Pattern = one(INTEGER32);
    match builtin {
        ArrayLength => rows![NONE => (p: RuntimeArray) -> one(U32)],
        BufferLength => rows![NONE => (p: Buffer) -> one(U32)],
        BufferView => rows![NONE => <U>(p: Buffer, offset: BYTES) -> View],
        BufferArrayView => rows![NONE => <U>(p: Buffer, offset: BYTES, size: BYTES) -> ArrayView],
        AtomicLoad => rows![INTEGER32 => (p: Atomic) -> T],
        AtomicStore => rows![INTEGER32 => (p: Atomic, value: T) -> Void],
        AtomicAdd | AtomicAnd | AtomicExchange | AtomicMax | AtomicMin | AtomicOr | AtomicSub
        | AtomicXor => rows![INTEGER32 => (p: Atomic, value: T) -> T],
        AtomicCompareExchangeWeak => {
            rows![INTEGER32 => (p: Atomic, expected: T, value: T) -> Parts(Single)]
        }
        StorageBarrier | TextureBarrier | WorkgroupBarrier => rows![NONE => () -> Void],
        WorkgroupUniformLoad => rows![
            NONE => (p: WorkgroupValue) -> Pointee;
            INTEGER32 => (p: WorkgroupAtomic) -> T;
        ],
        _ => panic!("a memory function has no overloads"),
    }
}

const fn subgroup(builtin: Builtin) -> &'static [Row] {
    const CONCRETE: Scalars = NUMBER.concrete();
    match builtin {
        QuadSwapDiagonal | QuadSwapX | QuadSwapY | SubgroupBroadcastFirst => {
            rows![CONCRETE => (e: ANY) -> ANY]
        }
        SubgroupAdd | SubgroupExclusiveAdd | SubgroupInclusiveAdd | SubgroupMax | SubgroupMin
        | SubgroupMul | SubgroupExclusiveMul | SubgroupInclusiveMul => {
            rows![CONCRETE => (e: ANY) -> ANY]
        }
        SubgroupAnd | SubgroupOr | SubgroupXor => rows![INTEGER32 => (e: ANY) -> ANY],
        SubgroupAll | SubgroupAny => rows![BOOL => (e: T) -> T],
        SubgroupBallot => rows![BOOL => (predicate: T) -> vec_of(4, U32)],
        SubgroupElect => rows![NONE => () -> one(BOOL)],
        QuadBroadcast | SubgroupBroadcast => {
            rows![CONCRETE => (e: ANY, id: one(INTEGER32) => const) -> ANY]
        }
        SubgroupShuffle => rows![CONCRETE => (e: ANY, id: one(INTEGER32)) -> ANY],
        SubgroupShuffleDown | SubgroupShuffleUp => {
            rows![CONCRETE => (e: ANY, delta: one(U32)) -> ANY]
        }
        SubgroupShuffleXor => rows![CONCRETE => (e: ANY, mask: one(U32)) -> ANY],
        _ => panic!("a subgroup function has no overloads"),
    }
}
