//! Operators and conversions on single numbers.

use super::half::{F16_MAX, round_to_f16};
use super::{Fault, Mode, rules};
use crate::{BinaryOp, Code, Number, Scalar, UnaryOp};
use std::cmp::Ordering;

/// The value of a number that is known to be a float.
#[inline]
pub(super) fn real(number: Number) -> f64 {
    number.float().expect("a float")
}

/// The value of a number that is known to be an integer.
#[inline]
pub(super) fn whole(number: Number) -> i64 {
    number.integer().expect("an integer")
}

/// The integer of kind `scalar` that has the low bits of `value`.
#[inline]
pub(super) fn wrapped(scalar: Scalar, value: i64) -> Number {
    match scalar {
        Scalar::I32 => Number::I32(value as i32),
        Scalar::U32 => Number::U32(value as u32),
        _ => Number::AbstractInt(value),
    }
}

/// The integer of kind `scalar` that equals `value`, if there is one.
#[inline]
fn exact(scalar: Scalar, value: i64) -> Option<Number> {
    Some(wrapped(scalar, value)).filter(|&number| whole(number) == value)
}

/// The order of two numbers of one kind, unless one is a NaN.
#[inline]
pub(super) fn compare(a: Number, b: Number) -> Option<Ordering> {
    match (a, b, a.integer()) {
        (Number::Bool(a), Number::Bool(b), _) => Some(a.cmp(&b)),
        (_, _, Some(a)) => Some(a.cmp(&whole(b))),
        _ => real(a).partial_cmp(&real(b)),
    }
}

/// The result of an operator that takes this number. None can fail: the most negative integer is
/// its own negation.
#[inline]
pub fn unary(op: UnaryOp, operand: Number) -> Number {
    match (op, operand) {
        (_, Number::Bool(value)) => Number::Bool(!value),
        (_, Number::F32(value)) => Number::F32(-value),
        (_, Number::F16(value)) => Number::F16(-value),
        (_, Number::AbstractFloat(value)) => Number::AbstractFloat(-value),
        (UnaryOp::Negate, _) => wrapped(operand.scalar(), whole(operand).wrapping_neg()),
        _ => wrapped(operand.scalar(), !whole(operand)),
    }
}

impl Mode {
    /// The result of an operator that takes these numbers.
    #[inline]
    pub(super) fn binary(self, op: BinaryOp, left: Number, right: Number) -> Result<Number, Fault> {
        if op.is_comparison() {
            return Ok(Number::Bool(holds(op, compare(left, right))));
        }
        let scalar = left.scalar();
        let result = match (left, right) {
            (Number::Bool(a), Number::Bool(b)) => {
                let both = matches!(op, BinaryOp::And | BinaryOp::LogicalAnd);
                Some(Number::Bool(if both { a && b } else { a || b }))
            }
            _ if scalar.is_float() => self.float_binary(op, scalar, real(left), real(right)),
            _ => {
                if self == Mode::Const {
                    rules::right_operand(op, scalar, right)?;
                }
                self.integer_binary(op, scalar, whole(left), whole(right))
            }
        };
        result.ok_or_else(|| binary_fault(op, left, right))
    }

    /// An `f64` has more than twice the precision of the narrower floats, so to compute in it and then
    /// round gives just what their own arithmetic would.
    fn float_binary(self, op: BinaryOp, scalar: Scalar, a: f64, b: f64) -> Option<Number> {
        let value = match op {
            BinaryOp::Add => a + b,
            BinaryOp::Subtract => a - b,
            BinaryOp::Multiply => a * b,
            BinaryOp::Divide => a / b,
            _ if scalar == Scalar::AbstractFloat => a - b * (a / b).trunc(),
            _ => {
                let (a, b) = (a as f32, b as f32);
                (a - b * (a / b).trunc()).into()
            }
        };
        // Tint holds `f16`s in `f32`s, so a sum that is too close to the largest for those to tell
        // apart is no overflow.
        self.rounded(scalar, if scalar == Scalar::F16 { (value as f32).into() } else { value })
    }

    /// Sums and products of concrete integers wrap around. Any other overflow of a constant gives
    /// `None`.
    #[inline]
    fn integer_binary(self, op: BinaryOp, scalar: Scalar, a: i64, b: i64) -> Option<Number> {
        let b = match (self, op) {
            (Mode::RunTime, BinaryOp::Divide | BinaryOp::Remainder) if b == 0 => 1,
            (Mode::RunTime, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) => b % 32,
            _ => b,
        };
        let fit = |value| match self {
            Mode::Const => exact(scalar, value),
            Mode::RunTime => Some(wrapped(scalar, value)),
        };
        let (value, overflowed) = match op {
            BinaryOp::Add => a.overflowing_add(b),
            BinaryOp::Subtract => a.overflowing_sub(b),
            BinaryOp::Multiply => a.overflowing_mul(b),
            BinaryOp::Divide => return fit(a.checked_div(b)?),
            BinaryOp::Remainder => {
                return fit(a.checked_div(b)?).and(fit(a % b));
            }
            BinaryOp::And => (a & b, false),
            BinaryOp::Or => (a | b, false),
            BinaryOp::Xor => (a ^ b, false),
            BinaryOp::ShiftLeft => {
                return fit((i128::from(a) << b.min(64)).try_into().ok()?);
            }
            _ => (a >> b.min(63), false),
        };
        (!overflowed || !scalar.is_abstract()).then(|| wrapped(scalar, value))
    }

    /// A number as another kind. WGSL's automatic conversions and its constructors agree on this.
    #[inline]
    pub(super) fn convert(self, number: Number, to: Scalar) -> Result<Number, Fault> {
        let converted = match number {
            _ if number.scalar() == to => Some(number),
            _ if to == Scalar::Bool => Some(Number::Bool(number != Number::zero(number.scalar()))),
            Number::Bool(value) => self.integer_as(value.into(), to),
            Number::I32(_) | Number::U32(_) if to.is_integer() => Some(wrapped(to, whole(number))),
            Number::I32(_) | Number::U32(_) | Number::AbstractInt(_) => {
                self.integer_as(whole(number), to)
            }
            _ if to.is_integer() => Some(truncated(number, to)),
            _ => self.float_as(real(number), to),
        };
        converted.ok_or_else(|| out_of_range(number, to))
    }

    #[inline(always)]
    fn integer_as(self, value: i64, to: Scalar) -> Option<Number> {
        if to.is_integer() { exact(to, value) } else { self.float_as(value as f64, to) }
    }

    /// Unlike arithmetic, a constant's conversion fails even if it would round to the largest float.
    #[inline(always)]
    fn float_as(self, value: f64, to: Scalar) -> Option<Number> {
        let is_too_large = to == Scalar::F32 && value.abs() > f32::MAX.into();
        if is_too_large && self == Mode::Const { None } else { self.rounded(to, value) }
    }

    /// The float of kind `scalar` that is nearest to `value`, if this mode allows it.
    #[inline]
    pub(super) fn rounded(self, scalar: Scalar, value: f64) -> Option<Number> {
        let number = match scalar {
            Scalar::F32 => Number::F32(value as f32),
            Scalar::F16 => Number::F16(round_to_f16(value)),
            _ => Number::AbstractFloat(value),
        };
        (self == Mode::RunTime || real(number).is_finite()).then_some(number)
    }
}

#[cold]
fn binary_fault(op: BinaryOp, left: Number, right: Number) -> Fault {
    let step = format_args!("{left} {op} {right}");
    if right.float() == Some(0.0) {
        return Fault::new(Code::DivisionByZero, format_args!("`{step}` divides by zero"));
    }
    Fault::overflow(step, left.scalar())
}

#[inline]
fn holds(comparison: BinaryOp, order: Option<Ordering>) -> bool {
    let Some(order) = order else { return comparison == BinaryOp::NotEqual };
    match comparison {
        BinaryOp::Equal => order.is_eq(),
        BinaryOp::NotEqual => order.is_ne(),
        BinaryOp::Less => order.is_lt(),
        BinaryOp::LessEqual => order.is_le(),
        BinaryOp::Greater => order.is_gt(),
        _ => order.is_ge(),
    }
}

#[cold]
fn out_of_range(number: Number, to: Scalar) -> Fault {
    let range = match to {
        Scalar::I32 => format!("{} to {}", i32::MIN, i32::MAX),
        Scalar::U32 => format!("0 to {}", u32::MAX),
        Scalar::F16 => format!("-{F16_MAX} to {F16_MAX}"),
        _ => format!("{:e} to {:e}", f64::from(f32::MIN), f64::from(f32::MAX)),
    };
    let message = format_args!("`{number}` does not fit in `{}`, which holds {range}", to.name());
    Fault::new(Code::ValueOutOfRange, message)
}

/// A float, rounded towards zero and clamped to the integers that its own type can hold too.
fn truncated(number: Number, to: Scalar) -> Number {
    match (number, to) {
        (Number::F32(value), Scalar::I32) => Number::I32(value.min(2_147_483_520.0) as i32),
        (Number::F32(value), _) => Number::U32(value.min(4_294_967_040.0) as u32),
        (_, Scalar::I32) => Number::I32(real(number) as i32),
        _ => Number::U32(real(number) as u32),
    }
}

/// The result of an operator that takes these constants.
pub fn binary(op: BinaryOp, left: Number, right: Number) -> Result<Number, Fault> {
    Mode::Const.binary(op, left, right)
}

/// A constant as another kind.
#[inline]
pub fn convert(number: Number, to: Scalar) -> Result<Number, Fault> {
    Mode::Const.convert(number, to)
}

/// An abstract number as a kind that it converts to by itself, unless it does not fit.
#[inline(always)]
pub fn materialize(number: Number, to: Scalar) -> Option<Number> {
    match number {
        Number::AbstractInt(value) => Mode::Const.integer_as(value, to),
        _ => Mode::Const.float_as(real(number), to),
    }
}

/// The value that WebGPU gives an `override` of kind `to` for a pipeline constant. `None` if it is
/// not finite, or out of range.
pub fn convert_override_value(value: f64, to: Scalar) -> Option<Number> {
    match to {
        _ if !value.is_finite() => None,
        Scalar::Bool => Some(Number::Bool(value != 0.0)),
        _ if to.is_integer() => exact(to, value as i64),
        _ => Mode::Const.float_as(value, to),
    }
}
