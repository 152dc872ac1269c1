//! IEEE 754 binary16, whose values are held in `f32`s.

/// The largest finite value.
pub(super) const F16_MAX: f64 = 65504.0;

const MIN_EXPONENT: i32 = -14;
const FRACTION_BITS: i32 = 10;
const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7c00;
const QUIET_NAN: u16 = 0x7e00;

/// The exponent that binary16 would give a magnitude. Subnormals share the lowest.
fn exponent_of(magnitude: f64) -> i32 {
    libm::ilogb(magnitude).max(MIN_EXPONENT)
}

/// The nearest binary16 value, ties to even, in one rounding. Past the largest, it is infinite.
pub fn round_to_f16(value: f64) -> f32 {
    if !(-F16_MAX..=F16_MAX).contains(&value) {
        return (value * f64::INFINITY) as f32;
    }
    let last_place = exponent_of(value) - FRACTION_BITS;
    libm::ldexp(libm::ldexp(value, -last_place).round_ties_even(), last_place) as f32
}

/// The encoding of a value that binary16 holds exactly.
pub fn f16_bits(value: f32) -> u16 {
    let sign = if value.is_sign_negative() { SIGN } else { 0 };
    if !value.is_finite() {
        return sign | if value.is_nan() { QUIET_NAN } else { INFINITY };
    }
    let magnitude = f64::from(value.abs());
    let exponent = exponent_of(magnitude);
    // The leading bit of a normal significand carries into the exponent field, and so biases it.
    let significand = libm::ldexp(magnitude, FRACTION_BITS - exponent) as u16;
    sign | ((((exponent - MIN_EXPONENT) as u16) << FRACTION_BITS) + significand)
}

pub(super) fn f16_from_bits(bits: u16) -> f32 {
    let magnitude = match bits & !SIGN {
        INFINITY => f32::INFINITY,
        magnitude if magnitude > INFINITY => f32::NAN,
        magnitude => {
            let above_lowest = (magnitude >> FRACTION_BITS).saturating_sub(1);
            let significand = magnitude - (above_lowest << FRACTION_BITS);
            libm::ldexpf(significand.into(), i32::from(above_lowest) + MIN_EXPONENT - FRACTION_BITS)
        }
    };
    if bits & SIGN == 0 { magnitude } else { -magnitude }
}
