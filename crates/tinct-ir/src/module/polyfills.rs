bitflags::bitflags! {
    /// A set of polyfills. Each spells out an operation, or guards it, and keeps what WGSL says of it.
    ///
    /// ```
    /// use tinct::Polyfills;
    ///
    /// let most = Polyfills::all() - (Polyfills::ACOSH | Polyfills::ASINH);
    /// assert!(most.contains(Polyfills::ATANH) && !most.contains(Polyfills::ACOSH));
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Polyfills: u64 {
        /// `acosh`, by `log` and `sqrt`.
        const ACOSH = 1 << 0;
        /// `acosh` gives 0 below 1.
        const ACOSH_RANGE = 1 << 1;
        /// `asin`, by `atan2` and `sqrt`.
        const ASIN = 1 << 57;
        /// `asinh`, by `log` and `sqrt`.
        const ASINH = 1 << 2;
        /// `atanh`, by `log`.
        const ATANH = 1 << 3;
        /// `atanh` gives 0 unless it is between -1 and 1.
        const ATANH_RANGE = 1 << 4;
        /// `degrees`, as a product.
        const DEGREES = 1 << 5;
        /// `radians`, as a product.
        const RADIANS = 1 << 6;
        /// `saturate`, by `clamp`.
        const SATURATE = 1 << 7;
        /// `smoothstep`, for edges in either order.
        const SMOOTHSTEP = 1 << 8;
        /// `clamp` of floats, by `min` and `max`.
        const FLOAT_CLAMP = 1 << 9;
        /// `%` of floats, as `x - y * trunc(x / y)`.
        const FLOAT_REMAINDER = 1 << 10;
        /// A float is clamped before it is converted to an integer.
        const FLOAT_TO_INTEGER = 1 << 11;
        /// `length` of a scalar, by `abs`.
        const SCALAR_LENGTH = 1 << 12;
        /// `distance` of scalars, by `abs`.
        const SCALAR_DISTANCE = 1 << 13;
        /// `reflect` of `vec2f`, by `dot`.
        const REFLECT_VEC2F = 1 << 14;
        /// `quantizeToF16` of a vector, lane by lane.
        const VECTOR_QUANTIZE = 1 << 15;
        /// `quantizeToF16`, by `pack2x16float` and `unpack2x16float`.
        const QUANTIZE = 1 << 58;
        /// `fma`, as a product and a sum.
        const FMA = 1 << 59;
        /// `fwidthFine`, by `dpdxFine` and `dpdyFine`.
        const FWIDTH_FINE = 1 << 16;

        /// `abs` of integers, by `select`.
        const INTEGER_ABS = 1 << 17;
        /// `sign` of integers, by `min` and `max`.
        const INTEGER_SIGN = 1 << 18;
        /// `clamp` of integers, by `min` and `max`.
        const INTEGER_CLAMP = 1 << 19;
        /// `dot` of integers, as a sum of products.
        const INTEGER_DOT = 1 << 20;
        /// `/` and `%` of integers never divide by zero or overflow, and `%` sees nothing negative.
        const INTEGER_DIVISION = 1 << 21;
        /// `<<` and `>>` take the amount modulo 32.
        const SHIFT = 1 << 22;
        /// `+`, `-`, `*`, `<<` and negation of `i32` are done in `u32`, where they are sure to wrap.
        const SIGNED_OVERFLOW = 1 << 50;

        /// `countLeadingZeros`, by `firstLeadingBit`.
        const COUNT_LEADING_ZEROS = 1 << 23;
        /// `countTrailingZeros`, by `firstTrailingBit`.
        const COUNT_TRAILING_ZEROS = 1 << 24;
        /// `firstLeadingBit`, as a binary search.
        const FIRST_LEADING_BIT = 1 << 25;
        /// `firstTrailingBit`, as a binary search.
        const FIRST_TRAILING_BIT = 1 << 26;
        /// `extractBits`, by shifts.
        const EXTRACT_BITS = 1 << 27;
        /// `extractBits` is given a field that is inside the word.
        const EXTRACT_BITS_RANGE = 1 << 28;
        /// `insertBits`, by shifts and a mask.
        const INSERT_BITS = 1 << 29;
        /// `insertBits` is given a field that is inside the word.
        const INSERT_BITS_RANGE = 1 << 30;

        /// `dot4I8Packed` and `dot4U8Packed`.
        const DOT_4X8 = 1 << 31;
        /// `pack4xI8` and `pack4xU8`.
        const PACK_4X8 = 1 << 32;
        /// `pack4xI8Clamp` and `pack4xU8Clamp`.
        const PACK_4X8_CLAMP = 1 << 33;
        /// `unpack4xI8` and `unpack4xU8`.
        const UNPACK_4X8 = 1 << 34;
        /// `pack4x8snorm`, `pack4x8unorm` and their inverses.
        const NORM_4X8 = 1 << 35;
        /// `pack2x16snorm`, `pack2x16unorm` and their inverses.
        const NORM_2X16 = 1 << 36;

        /// `textureSampleBaseClampToEdge` of a `texture_2d`, by `textureSampleLevel`.
        const SAMPLE_CLAMP_TO_EDGE = 1 << 37;
        /// `textureSampleBias` is given a bias from -16 to 15.99.
        const SAMPLE_BIAS_RANGE = 1 << 38;
        /// A `bgra8unorm` storage texture becomes `rgba8unorm`, and the shader swaps red and blue.
        const BGRA8UNORM = 1 << 39;

        /// `workgroupUniformLoad`, as a load between barriers. WGSL would not take its result to be
        /// uniform, so only a back end applies this one.
        const WORKGROUP_UNIFORM_LOAD = 1 << 40;
    }
}

impl Polyfills {
    /// All of these, for a `const`.
    ///
    /// ```
    /// use tinct::Polyfills;
    ///
    /// const BOTH: Polyfills = Polyfills::of(&[Polyfills::ACOSH, Polyfills::ASINH]);
    /// assert_eq!(BOTH, Polyfills::ACOSH | Polyfills::ASINH);
    /// ```
    pub const fn of(polyfills: &[Polyfills]) -> Polyfills {
        match polyfills {
            [first, rest @ ..] => first.union(Polyfills::of(rest)),
            [] => Polyfills::empty(),
        }
    }
}

/// A list of names, such as `["saturate", "integer-division"]`.
#[cfg(feature = "serde")]
mod as_names {
    use super::Polyfills;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    fn names(set: Polyfills) -> impl Iterator<Item = (String, Polyfills)> {
        set.iter_names().map(|(name, one)| (name.to_ascii_lowercase().replace('_', "-"), one))
    }

    impl Serialize for Polyfills {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            names(*self).map(|(name, _)| name).collect::<Vec<_>>().serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Polyfills {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let known: Vec<_> = names(Polyfills::all()).collect();
            let find = |wanted: String| match known.iter().find(|(name, _)| *name == wanted) {
                Some(&(_, one)) => Ok(one),
                None => {
                    let all: Vec<_> = known.iter().map(|(name, _)| name.as_str()).collect();
                    let all = all.join(", ");
                    Err(Error::custom(format!(
                        "unknown polyfill `{wanted}`, expected one of {all}"
                    )))
                }
            };
            Vec::deserialize(deserializer)?.into_iter().map(find).collect()
        }
    }
}
