//! The digits of numbers.

use super::{Output, Piece};
use tinct_ir::Number;

/// What follows a number of each type: `bool`, `i32`, `u32`, `f32` and `f16`.
pub(crate) type Suffixes = [Piece<4>; 5];

impl Output {
    /// A float gets the fewest digits that read back as the same `f32`, and always a point or an
    /// exponent.
    #[inline(always)]
    pub(crate) fn number(&mut self, number: Number, suffixes: &Suffixes) {
        let [_, signed, unsigned, single, half] = suffixes;
        match number {
            Number::I32(value) => self.suffixed_integer(value.into(), signed),
            Number::U32(value) => self.suffixed_integer(value.into(), unsigned),
            Number::F32(value) => self.float(value, single),
            Number::F16(value) => self.float(value, half),
            Number::Bool(value) => self.boolean(value),
            Number::AbstractInt(_) | Number::AbstractFloat(_) => unreachable!("the IR is concrete"),
        }
    }

    #[inline(never)]
    fn boolean(&mut self, value: bool) {
        self.piece(&const { Piece::<8>::each(["false", "true"]) }[usize::from(value)]);
    }

    #[inline(never)]
    fn suffixed_integer(&mut self, value: i64, suffix: &Piece<4>) {
        match u8::try_from(value) {
            Ok(small) => self.pieces([&NUMERALS[usize::from(small)], suffix]),
            Err(_) => self.large_integer(value, suffix),
        }
    }

    #[inline]
    pub(super) fn integer(&mut self, value: i64) {
        self.suffixed_integer(value, &Piece::EMPTY);
    }

    #[inline(never)]
    fn large_integer(&mut self, value: i64, suffix: &Piece<4>) {
        self.push_str(itoa::Buffer::new().format(value));
        self.piece(suffix);
    }

    /// Most floats in shaders are a few hundredths. No two such decimals give the same float, so
    /// one that gives this float is its shortest.
    #[inline(never)]
    fn float(&mut self, value: f32, suffix: &Piece<4>) {
        static SIGNS: [Piece<4>; 2] = Piece::each(["", "-"]);
        let hundredths = usize::from((value.abs() * 100.0 + 0.5) as u16);
        match NUMERALS.get(hundredths / 100) {
            Some(whole) if hundredths as f32 / 100.0 == value.abs() => {
                let sign = &SIGNS[usize::from(value.is_sign_negative())];
                self.pieces([sign, whole, &FRACTIONS[hundredths % 100], suffix]);
            }
            _ => self.any_float(value, suffix),
        }
    }

    #[inline(never)]
    fn any_float(&mut self, value: f32, suffix: &Piece<4>) {
        let mut buffer = ryu::Buffer::new();
        let digits = buffer.format_finite(value);
        // Compilers read through `f64`, and rounding twice is wrong for a very few floats.
        // The shortest digits of the largest are above it, which WGSL will not convert.
        let is_wrong = |wide: f64| wide as f32 != value || wide.abs() > f32::MAX.into();
        if digits.len() > 8 && digits.parse().is_ok_and(is_wrong) {
            self.push_str(ryu::Buffer::new().format_finite(f64::from(value)));
        } else {
            self.push_str(digits);
        }
        self.piece(suffix);
    }
}

/// Each byte's value in decimal.
static NUMERALS: [Piece<4>; 256] = {
    let (mut numerals, mut value) = ([Piece::EMPTY; _], 0);
    while value < numerals.len() {
        if value >= 10 {
            numerals[value] = numerals[value / 10];
        }
        numerals[value].push(&[b'0' + (value % 10) as u8]);
        value += 1;
    }
    numerals
};

/// From `.0` and `.01` to `.99`.
static FRACTIONS: [Piece<4>; 100] = {
    let (mut fractions, mut hundredths) = ([Piece::EMPTY; _], 0);
    while hundredths < 100 {
        let digits = [b'.', b'0' + hundredths / 10, b'0' + hundredths % 10];
        fractions[hundredths as usize].push(digits.split_at(2 + (hundredths % 10 != 0) as usize).0);
        hundredths += 1;
    }
    fractions
};

#[cfg(test)]
mod tests {
    use super::*;

    fn spell(number: Number) -> String {
        let mut out = Output::after(Vec::new());
        out.number(number, &Piece::each(["", "", "u", "f", "h"]));
        out.since(0).as_str().to_owned()
    }

    #[test]
    fn integers_are_written_in_decimal() {
        (-2..=300).for_each(|value| assert_eq!(spell(Number::I32(value)), value.to_string()));
        assert_eq!(spell(Number::U32(u32::MAX)), "4294967295u");
    }

    #[test]
    fn hundredths_and_their_neighbours_get_their_shortest_digits() {
        for exact in (-66_000..66_000).map(|hundredths| hundredths as f32 / 100.0).chain([-0.0]) {
            for value in [exact, exact.next_up()] {
                let shortest = format!("{}f", ryu::Buffer::new().format(value));
                assert_eq!(spell(Number::F32(value)), shortest);
            }
        }
    }
}
