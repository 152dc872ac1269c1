/// The kinds of scalar. The abstract ones live only in the checker, never in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    I32,
    U32,
    F32,
    F16,
    AbstractInt,
    AbstractFloat,
}

impl Scalar {
    pub const ALL: [Scalar; 7] = {
        use Scalar::*;
        [Bool, I32, U32, F32, F16, AbstractInt, AbstractFloat]
    };

    /// The inverse of `as u32`. With no table in it, a test of the answer becomes one of `number`.
    pub(crate) const fn numbered(number: u32) -> Option<Scalar> {
        use Scalar::*;
        Some(match number {
            0 => Bool,
            1 => I32,
            2 => U32,
            3 => F32,
            4 => F16,
            5 => AbstractInt,
            6 => AbstractFloat,
            _ => return None,
        })
    }

    pub const fn is_integer(self) -> bool {
        matches!(self, Scalar::I32 | Scalar::U32 | Scalar::AbstractInt)
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Scalar::F32 | Scalar::F16 | Scalar::AbstractFloat)
    }

    pub const fn is_abstract(self) -> bool {
        matches!(self, Scalar::AbstractInt | Scalar::AbstractFloat)
    }

    /// Bytes in memory. An abstract scalar counts as the one that it becomes by default.
    pub const fn size(self) -> u32 {
        if matches!(self, Scalar::F16) { 2 } else { 4 }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Scalar::Bool => "bool",
            Scalar::I32 => "i32",
            Scalar::U32 => "u32",
            Scalar::F32 => "f32",
            Scalar::F16 => "f16",
            Scalar::AbstractInt => "abstract-int",
            Scalar::AbstractFloat => "abstract-float",
        }
    }
}

/// The value of a scalar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Bool(bool),
    I32(i32),
    U32(u32),
    F32(f32),
    /// Always a value that binary16 holds exactly.
    F16(f32),
    AbstractInt(i64),
    AbstractFloat(f64),
}

impl Number {
    pub const fn zero(scalar: Scalar) -> Number {
        Number::from_key(scalar, 0)
    }

    pub const fn scalar(self) -> Scalar {
        match self {
            Number::Bool(_) => Scalar::Bool,
            Number::I32(_) => Scalar::I32,
            Number::U32(_) => Scalar::U32,
            Number::F32(_) => Scalar::F32,
            Number::F16(_) => Scalar::F16,
            Number::AbstractInt(_) => Scalar::AbstractInt,
            Number::AbstractFloat(_) => Scalar::AbstractFloat,
        }
    }

    /// The value, if this is an integer of any kind.
    pub const fn integer(self) -> Option<i64> {
        match self {
            Number::I32(value) => Some(value as i64),
            Number::U32(value) => Some(value as i64),
            Number::AbstractInt(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if this is a float of any kind.
    pub const fn float(self) -> Option<f64> {
        match self {
            Number::F32(value) | Number::F16(value) => Some(value as f64),
            Number::AbstractFloat(value) => Some(value),
            _ => None,
        }
    }

    /// Bits that tell numbers of one kind apart, `-0.0` from `0.0` too. Zero has none set.
    #[inline]
    pub const fn key(self) -> u64 {
        match self {
            Number::Bool(value) => value as u64,
            Number::I32(value) => value as u32 as u64,
            Number::U32(value) => value as u64,
            Number::F32(value) | Number::F16(value) => value.to_bits() as u64,
            Number::AbstractInt(value) => value as u64,
            Number::AbstractFloat(value) => value.to_bits(),
        }
    }

    #[inline]
    pub const fn from_key(scalar: Scalar, key: u64) -> Number {
        match scalar {
            Scalar::Bool => Number::Bool(key != 0),
            Scalar::I32 => Number::I32(key as i32),
            Scalar::U32 => Number::U32(key as u32),
            Scalar::F32 => Number::F32(f32::from_bits(key as u32)),
            Scalar::F16 => Number::F16(f32::from_bits(key as u32)),
            Scalar::AbstractInt => Number::AbstractInt(key as i64),
            Scalar::AbstractFloat => Number::AbstractFloat(f64::from_bits(key)),
        }
    }
}
