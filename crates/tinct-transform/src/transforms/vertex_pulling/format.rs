//! WebGPU's vertex formats, and where the bits of each component are.

use Encoding::*;
use Packing::*;
use tinct_ir::Scalar;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Uint,
    Sint,
    Unorm,
    Snorm,
    Float,
}

#[derive(Clone, Copy)]
enum Packing {
    Even {
        bits: u32,
        count: u32,
    },
    /// Three components of ten bits, and one of two.
    TenBit,
    Bgra,
}

macro_rules! formats {
    ($($format:ident = $name:literal: $encoding:expr, $packing:expr;)*) => {
        /// WebGPU's `GPUVertexFormat`.
        ///
        /// ```
        /// use tinct::VertexFormat;
        ///
        /// let named = VertexFormat::ALL.iter().find(|format| format.name() == "unorm8x4");
        /// assert_eq!(named, Some(&VertexFormat::Unorm8x4));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum VertexFormat {
            $(
                #[doc = concat!("`", $name, "`")]
                #[cfg_attr(feature = "serde", serde(rename = $name))]
                $format,
            )*
        }

        impl VertexFormat {
            /// Every format.
            pub const ALL: &[VertexFormat] = &[$(VertexFormat::$format,)*];

            const fn row(self) -> (&'static str, Encoding, Packing) {
                match self {
                    $(VertexFormat::$format => ($name, $encoding, $packing),)*
                }
            }
        }
    };
}

formats! {
    Uint8 = "uint8": Uint, Even { bits: 8, count: 1 };
    Uint8x2 = "uint8x2": Uint, Even { bits: 8, count: 2 };
    Uint8x4 = "uint8x4": Uint, Even { bits: 8, count: 4 };
    Sint8 = "sint8": Sint, Even { bits: 8, count: 1 };
    Sint8x2 = "sint8x2": Sint, Even { bits: 8, count: 2 };
    Sint8x4 = "sint8x4": Sint, Even { bits: 8, count: 4 };
    Unorm8 = "unorm8": Unorm, Even { bits: 8, count: 1 };
    Unorm8x2 = "unorm8x2": Unorm, Even { bits: 8, count: 2 };
    Unorm8x4 = "unorm8x4": Unorm, Even { bits: 8, count: 4 };
    Snorm8 = "snorm8": Snorm, Even { bits: 8, count: 1 };
    Snorm8x2 = "snorm8x2": Snorm, Even { bits: 8, count: 2 };
    Snorm8x4 = "snorm8x4": Snorm, Even { bits: 8, count: 4 };
    Uint16 = "uint16": Uint, Even { bits: 16, count: 1 };
    Uint16x2 = "uint16x2": Uint, Even { bits: 16, count: 2 };
    Uint16x4 = "uint16x4": Uint, Even { bits: 16, count: 4 };
    Sint16 = "sint16": Sint, Even { bits: 16, count: 1 };
    Sint16x2 = "sint16x2": Sint, Even { bits: 16, count: 2 };
    Sint16x4 = "sint16x4": Sint, Even { bits: 16, count: 4 };
    Unorm16 = "unorm16": Unorm, Even { bits: 16, count: 1 };
    Unorm16x2 = "unorm16x2": Unorm, Even { bits: 16, count: 2 };
    Unorm16x4 = "unorm16x4": Unorm, Even { bits: 16, count: 4 };
    Snorm16 = "snorm16": Snorm, Even { bits: 16, count: 1 };
    Snorm16x2 = "snorm16x2": Snorm, Even { bits: 16, count: 2 };
    Snorm16x4 = "snorm16x4": Snorm, Even { bits: 16, count: 4 };
    Float16 = "float16": Float, Even { bits: 16, count: 1 };
    Float16x2 = "float16x2": Float, Even { bits: 16, count: 2 };
    Float16x4 = "float16x4": Float, Even { bits: 16, count: 4 };
    Float32 = "float32": Float, Even { bits: 32, count: 1 };
    Float32x2 = "float32x2": Float, Even { bits: 32, count: 2 };
    Float32x3 = "float32x3": Float, Even { bits: 32, count: 3 };
    Float32x4 = "float32x4": Float, Even { bits: 32, count: 4 };
    Uint32 = "uint32": Uint, Even { bits: 32, count: 1 };
    Uint32x2 = "uint32x2": Uint, Even { bits: 32, count: 2 };
    Uint32x3 = "uint32x3": Uint, Even { bits: 32, count: 3 };
    Uint32x4 = "uint32x4": Uint, Even { bits: 32, count: 4 };
    Sint32 = "sint32": Sint, Even { bits: 32, count: 1 };
    Sint32x2 = "sint32x2": Sint, Even { bits: 32, count: 2 };
    Sint32x3 = "sint32x3": Sint, Even { bits: 32, count: 3 };
    Sint32x4 = "sint32x4": Sint, Even { bits: 32, count: 4 };
    Unorm10_10_10_2 = "unorm10-10-10-2": Unorm, TenBit;
    Snorm10_10_10_2 = "snorm10-10-10-2": Snorm, TenBit;
    Unorm8x4Bgra = "unorm8x4-bgra": Unorm, Bgra;
}

impl VertexFormat {
    /// Its name in WebGPU.
    ///
    /// ```
    /// assert_eq!(tinct::VertexFormat::Float32x3.name(), "float32x3");
    /// ```
    pub const fn name(self) -> &'static str {
        self.row().0
    }

    /// How many bytes it takes.
    ///
    /// ```
    /// assert_eq!(tinct::VertexFormat::Float32x3.size(), 12);
    /// ```
    pub const fn size(self) -> u32 {
        if let Even { bits, count } = self.row().2 { bits / 8 * count } else { 4 }
    }

    pub(super) fn encoding(self) -> Encoding {
        self.row().1
    }

    pub(super) fn components(self) -> u32 {
        if let Even { count, .. } = self.row().2 { count } else { 4 }
    }

    /// What each component is to the shader, which may also take an `f32` as an `f16`.
    pub(super) fn scalar(self) -> Scalar {
        match self.encoding() {
            Uint => Scalar::U32,
            Sint => Scalar::I32,
            Unorm | Snorm | Float => Scalar::F32,
        }
    }

    /// The first bit of a component, and how many it has.
    pub(super) fn field(self, component: u32) -> (u32, u32) {
        match self.row().2 {
            Even { bits, .. } => (component * bits, bits),
            TenBit => (component * 10, if component < 3 { 10 } else { 2 }),
            Bgra => ([16, 8, 0, 24][component as usize], 8),
        }
    }
}
