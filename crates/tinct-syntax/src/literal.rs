//! The values of numeric literals.

/// A number as written. A float with a suffix is in range for its type, but not yet rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    AbstractInt(i64),
    AbstractFloat(f64),
    I32(i32),
    U32(u32),
    F32(f64),
    F16(f64),
}

/// Why some text is not a literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Malformed,
    LeadingZero,
    /// Too large for the named type.
    Overflow(&'static str),
    /// A hexadecimal float with more bits than the named type holds.
    Inexact(&'static str),
}

/// A binary floating-point format.
struct Format {
    name: &'static str,
    largest: f64,
    /// Bits in the significand, the hidden one included.
    precision: u32,
    /// The power of two of the smallest subnormal number.
    least_exponent: i64,
}

const F32: Format =
    Format { name: "`f32`", largest: f32::MAX as f64, precision: 24, least_exponent: -149 };
const F16: Format = Format { name: "`f16`", largest: 65504.0, precision: 11, least_exponent: -24 };
const F64: Format =
    Format { name: "an abstract float", largest: f64::MAX, precision: 53, least_exponent: -1074 };

/// Reads a token that starts with a digit, or with a point and a digit, if it is short, decimal and
/// sound, as most are. It is quicker than [`any`].
#[inline]
pub(crate) fn plain(text: &[u8]) -> Option<Literal> {
    if text.len() >= EXACT_POWERS.len() {
        return None;
    }
    let (whole, rest) = read_digits(0, text, 10);
    if let [b'.', fraction @ ..] = rest {
        let (all, rest) = read_digits(whole, fraction, 10);
        // Both sides are exact, so the quotient is rounded only once.
        let value = all as f64 / EXACT_POWERS[fraction.len() - rest.len()];
        return if rest.len() <= 1 { float(value, rest.first().copied()).ok() } else { None };
    }
    match *rest {
        _ if has_leading_zero(&text[..text.len() - rest.len()]) => None,
        [] | [b'i' | b'u'] => integer(Some(whole), rest.first().copied()).ok(),
        [b'f' | b'h'] => float(whole as f64, rest.first().copied()).ok(),
        _ => None,
    }
}

/// Reads any token that starts with a digit, or with a point and a digit.
pub(crate) fn any(text: &str) -> Result<Literal, Fault> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => hexadecimal(&text[2..]),
        _ => decimal(text),
    }
}

#[inline]
fn has_leading_zero(digits: &[u8]) -> bool {
    matches!(digits, [b'0', _, ..])
}

fn split_suffix<'a>(text: &'a str, suffixes: &[u8]) -> (&'a str, Option<u8>) {
    match text.as_bytes().last() {
        Some(last) if suffixes.contains(last) => (&text[..text.len() - 1], Some(*last)),
        _ => (text, None),
    }
}

/// Powers of ten, for as many digits as an `f64` always holds.
const EXACT_POWERS: [f64; 16] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/// `value` with the digits that start `text` written after it, wrapped around, and the other text.
#[inline(always)]
fn read_digits(mut value: i64, mut text: &[u8], radix: u8) -> (i64, &[u8]) {
    static VALUES: [u8; 256] = {
        let (mut values, mut byte) = ([u8::MAX; 256], 0);
        while byte < 256 {
            if let Some(value) = (byte as u8 as char).to_digit(16) {
                values[byte] = value as u8;
            }
            byte += 1;
        }
        values
    };
    while let [first, rest @ ..] = text
        && let digit = VALUES[usize::from(*first)]
        && digit < radix
    {
        (value, text) = (value.wrapping_mul(radix.into()).wrapping_add(digit.into()), rest);
    }
    (value, text)
}

#[cold]
fn decimal(text: &str) -> Result<Literal, Fault> {
    let (digits, suffix) = split_suffix(text, b"iufh");
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit());
    match suffix {
        _ if is_whole && has_leading_zero(digits.as_bytes()) => Err(Fault::LeadingZero),
        None | Some(b'i' | b'u') if is_whole => integer(digits.parse().ok(), suffix),
        _ => float(digits.parse().map_err(|_| Fault::Malformed)?, suffix),
    }
}

fn hexadecimal(text: &str) -> Result<Literal, Fault> {
    let (value, rest) = read_digits(0, text.as_bytes(), 16);
    let digits = &text.as_bytes()[..text.len() - rest.len()];
    if digits.is_empty() || !matches!(rest, [] | [b'i' | b'u']) {
        return hexadecimal_float(text);
    }
    let lost = &digits[..digits.len().saturating_sub(16)];
    let fits = value >= 0 && lost.iter().all(|&digit| digit == b'0');
    integer(fits.then_some(value), rest.first().copied())
}

#[cold]
fn hexadecimal_float(text: &str) -> Result<Literal, Fault> {
    let all_hex = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (exponent, suffix) = split_suffix(exponent, b"fh");
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.len() + fraction.len() == 0 || !all_hex(whole) || !all_hex(fraction) {
        return Err(Fault::Malformed);
    }
    let mut exponent = saturating_exponent(exponent)? - 4 * fraction.len() as i64;
    let (mut significand, mut truncated) = (0_u64, false);
    for digit in whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16)) {
        if significand >> 60 == 0 {
            significand = significand << 4 | u64::from(digit);
        } else {
            exponent += 4;
            truncated |= digit != 0;
        }
    }
    if significand == 0 {
        return float(0.0, suffix);
    }
    exponent += i64::from(significand.trailing_zeros());
    significand >>= significand.trailing_zeros();
    let literal = float(scale(significand as f64, exponent), suffix)?;
    let format = format_for(suffix)?;
    let exact =
        !truncated && significand >> format.precision == 0 && exponent >= format.least_exponent;
    if exact || suffix.is_none() { Ok(literal) } else { Err(Fault::Inexact(format.name)) }
}

fn saturating_exponent(text: &str) -> Result<i64, Fault> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match text.parse::<i32>().map_err(|error| *error.kind()) {
        Ok(exponent) => Ok(exponent.into()),
        Err(PosOverflow) => Ok(i32::MAX.into()),
        Err(NegOverflow) => Ok(i32::MIN.into()),
        Err(_) => Err(Fault::Malformed),
    }
}

/// `value` times two to the `exponent`, in two steps so that each factor is a normal number.
fn scale(value: f64, exponent: i64) -> f64 {
    let power_of_two = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    let exponent = exponent.clamp(-2000, 2000);
    value * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2)
}

#[inline(always)]
fn integer(value: Option<i64>, suffix: Option<u8>) -> Result<Literal, Fault> {
    let (literal, name) = match suffix {
        Some(b'i') => (value.and_then(|value| value.try_into().ok()).map(Literal::I32), "`i32`"),
        Some(_) => (value.and_then(|value| value.try_into().ok()).map(Literal::U32), "`u32`"),
        None => (value.map(Literal::AbstractInt), "an abstract integer"),
    };
    literal.ok_or(Fault::Overflow(name))
}

fn format_for(suffix: Option<u8>) -> Result<&'static Format, Fault> {
    match suffix {
        None => Ok(&F64),
        Some(b'f') => Ok(&F32),
        Some(b'h') => Ok(&F16),
        Some(_) => Err(Fault::Malformed),
    }
}

#[inline(always)]
fn float(value: f64, suffix: Option<u8>) -> Result<Literal, Fault> {
    let format = format_for(suffix)?;
    if value > format.largest {
        return Err(Fault::Overflow(format.name));
    }
    Ok(match suffix {
        None => Literal::AbstractFloat(value),
        Some(b'f') => Literal::F32(value),
        Some(_) => Literal::F16(value),
    })
}

#[cfg(test)]
mod tests {
    use super::Fault::*;
    use super::Literal::*;
    use super::{any, plain};

    #[test]
    fn reads_every_form() {
        for (text, value) in [
            ("0", AbstractInt(0)),
            ("9223372036854775807", AbstractInt(i64::MAX)),
            ("0x1f", AbstractInt(31)),
            ("2147483647i", I32(i32::MAX)),
            ("0XFFFFFFFFu", U32(u32::MAX)),
            ("0x00000000000000000001i", I32(1)),
            ("0x7fffffffffffffff", AbstractInt(i64::MAX)),
            ("12345678901234567f", F32(12_345_678_901_234_567.0)),
            ("01.", AbstractFloat(1.0)),
            (".5e+1", AbstractFloat(5.0)),
            ("0.3", AbstractFloat(0.3)),
            ("123456789.012345f", F32(123_456_789.012_345)),
            ("9007199254740.993", AbstractFloat(9_007_199_254_740.993)),
            ("0f", F32(0.0)),
            ("1e2h", F16(100.0)),
            ("0x.8f", AbstractFloat(0.55859375)),
            ("0x1.fffffep+127f", F32(f32::MAX.into())),
            ("0x1p-24h", F16(1.0 / 16_777_216.0)),
            ("0x1p-1074", AbstractFloat(f64::from_bits(1))),
            ("0x0p99999999999", AbstractFloat(0.0)),
            ("0x100000000000000000.0p-68", AbstractFloat(1.0)),
        ] {
            assert_eq!(any(text), Ok(value), "{text}");
            assert!(plain(text.as_bytes()).is_none_or(|plain| plain == value), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_number() {
        for (text, fault) in [
            ("012", LeadingZero),
            ("01f", LeadingZero),
            ("1.0u", Malformed),
            ("1e", Malformed),
            ("1.2.3", Malformed),
            ("0x", Malformed),
            ("0x1.8h", Malformed),
            ("2147483648i", Overflow("`i32`")),
            ("9223372036854775808", Overflow("an abstract integer")),
            ("0x8000000000000000", Overflow("an abstract integer")),
            ("0x10000000000000001u", Overflow("`u32`")),
            ("00x1", Malformed),
            ("65505h", Overflow("`f16`")),
            ("1e309", Overflow("an abstract float")),
            ("0x1.00000001p0f", Inexact("`f32`")),
            ("0x1p-25h", Inexact("`f16`")),
        ] {
            assert_eq!((any(text), plain(text.as_bytes())), (Err(fault), None), "{text}");
        }
    }
}
