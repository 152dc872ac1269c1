//! The built-in functions that work on each lane by itself.

use super::composite::Lanes;
use super::scalar::{compare, convert, real, whole, wrapped};
use super::{Fault, Mode, bits};
use crate::Builtin::{self, *};
use crate::{BinaryOp, Code, Number, Scalar};
use std::cmp::Ordering::{Greater, Less};

impl Mode {
    pub(super) fn add(self, a: Number, b: Number) -> Result<Number, Fault> {
        self.binary(BinaryOp::Add, a, b)
    }

    pub(super) fn subtract(self, a: Number, b: Number) -> Result<Number, Fault> {
        self.binary(BinaryOp::Subtract, a, b)
    }

    pub(super) fn multiply(self, a: Number, b: Number) -> Result<Number, Fault> {
        self.binary(BinaryOp::Multiply, a, b)
    }

    pub(super) fn divide(self, a: Number, b: Number) -> Result<Number, Fault> {
        self.binary(BinaryOp::Divide, a, b)
    }

    /// One lane of the result, from that lane of each argument.
    pub(super) fn component_wise(self, builtin: Builtin, args: &[Number]) -> Result<Number, Fault> {
        Ok(match (builtin, args) {
            (Abs, &[e]) if e.scalar().is_integer() => wrapped(e.scalar(), whole(e).wrapping_abs()),
            (Clamp, &[e, low, high]) => clamp(e, low, high),
            (Fma, &[a, b, c]) => self.add(self.multiply(a, b)?, c)?,
            (Max, &[a, b]) => max(a, b),
            (Min, &[a, b]) => min(a, b),
            (Mix, &[a, b, blend]) => self.add(
                self.multiply(a, self.subtract(small(1, a), blend)?)?,
                self.multiply(b, blend)?,
            )?,
            (QuantizeToF16, &[e]) => self.convert(self.convert(e, Scalar::F16)?, Scalar::F32)?,
            (Saturate, &[e]) => saturate(e),
            (Select, &[_, if_true, Number::Bool(true)]) => if_true,
            (Select, &[if_false, ..]) => if_false,
            (Sign, &[e]) => small(compare(e, small(0, e)).map_or(0, |order| order as i8), e),
            (Smoothstep, &[edge0, edge1, x]) => {
                let t =
                    saturate(self.divide(self.subtract(x, edge0)?, self.subtract(edge1, edge0)?)?);
                self.multiply(
                    self.multiply(t, t)?,
                    self.subtract(small(3, t), self.multiply(small(2, t), t)?)?,
                )?
            }
            (Step, &[edge, x]) => {
                small(compare(edge, x).is_some_and(|order| order.is_le()).into(), x)
            }
            _ if args[0].scalar().is_integer() => bits::bit_function(builtin, args),
            _ => self.real_function(builtin, args)?,
        })
    }

    /// A function that is computed in `f64`, and rounded once.
    fn real_function(self, builtin: Builtin, args: &[Number]) -> Result<Number, Fault> {
        let (scalar, x) = (args[0].scalar(), real(args[0]));
        let y = args.get(1).map_or(0.0, |&y| y.float().unwrap_or_else(|| whole(y) as f64));
        let call = std::fmt::from_fn(|f| match args {
            [x, y] => write!(f, "{builtin}({x}, {y})"),
            _ => write!(f, "{builtin}({})", args[0]),
        });
        if self == Mode::Const
            && let Some(requirement) = unmet_requirement(builtin, x, y)
        {
            let message = format_args!("`{call}` is undefined: {requirement}");
            return Err(Fault::new(Code::OutsideDomain, message));
        }
        let value = match builtin {
            Abs => x.abs(),
            Acos => libm::acos(x),
            Acosh => libm::acosh(x),
            Asin => libm::asin(x),
            Asinh => libm::asinh(x),
            Atan => libm::atan(x),
            Atan2 => libm::atan2(x, y),
            Atanh => libm::atanh(x),
            Ceil => x.ceil(),
            Cos => libm::cos(x),
            Cosh => libm::cosh(x),
            Degrees => x.to_degrees(),
            Exp => libm::exp(x),
            Exp2 => libm::exp2(x),
            Floor => x.floor(),
            Fract => x - x.floor(),
            InverseSqrt => x.sqrt().recip(),
            Ldexp => libm::ldexp(x, y as i32),
            Log => libm::log(x),
            Log2 => libm::log2(x),
            Pow => libm::pow(x, y),
            Radians => x.to_radians(),
            Round => x.round_ties_even(),
            Sin => libm::sin(x),
            Sinh => libm::sinh(x),
            Sqrt => x.sqrt(),
            Tan => libm::tan(x),
            Tanh => libm::tanh(x),
            Trunc => x.trunc(),
            _ => unreachable!("`{builtin}` is no function of real numbers"),
        };
        self.rounded(scalar, value).ok_or_else(|| Fault::overflow(call, scalar))
    }

    /// The lanes of the first member of `frexp`'s or `modf`'s result, then those of the second.
    pub(super) fn split(self, builtin: Builtin, lanes: &[Number]) -> Result<Lanes, Fault> {
        let (mut fractions, mut rest) = (Lanes::new(), Lanes::new());
        for &lane in lanes {
            let scalar = lane.scalar();
            if builtin == Modf {
                let whole = self.component_wise(Trunc, &[lane])?;
                fractions.push(self.subtract(lane, whole)?);
                rest.push(whole);
            } else {
                let (fraction, exponent) = libm::frexp(real(lane));
                let integer = if scalar.is_abstract() { Scalar::AbstractInt } else { Scalar::I32 };
                fractions.push(self.convert(Number::AbstractFloat(fraction), scalar)?);
                rest.push(wrapped(integer, exponent.into()));
            }
        }
        fractions.extend(rest);
        Ok(fractions)
    }
}

/// A small integer, of the same kind as `like`.
pub(super) fn small(value: i8, like: Number) -> Number {
    convert(Number::AbstractInt(value.into()), like.scalar()).expect("the value fits")
}

pub(super) fn is_negative(number: Number) -> bool {
    compare(number, small(0, number)) == Some(Less)
}

/// Of equal numbers, the first. Of a NaN and a number, the number.
fn max(a: Number, b: Number) -> Number {
    if compare(a, b) == Some(Less) || compare(a, a).is_none() { b } else { a }
}

fn min(a: Number, b: Number) -> Number {
    if compare(a, b) == Some(Greater) || compare(a, a).is_none() { b } else { a }
}

fn clamp(value: Number, low: Number, high: Number) -> Number {
    min(max(value, low), high)
}

fn saturate(value: Number) -> Number {
    clamp(value, small(0, value), small(1, value))
}

fn unmet_requirement(builtin: Builtin, x: f64, y: f64) -> Option<&'static str> {
    Some(match builtin {
        Acos | Asin if x.abs() > 1.0 => "the argument must be from -1 to 1",
        Acosh if x < 1.0 => "the argument must be at least 1",
        Atanh if x.abs() >= 1.0 => "the argument must be above -1 and below 1",
        InverseSqrt | Log | Log2 if x <= 0.0 => "the argument must be above 0",
        Sqrt if x < 0.0 => "the argument must not be negative",
        Pow if x < 0.0 => "the base must not be negative",
        Pow if x == 0.0 && y <= 0.0 => "a base of 0 needs an exponent above 0",
        _ => return None,
    })
}
