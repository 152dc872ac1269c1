//! The names that GLSL keeps for itself, in any version and with any extension. A compiler knows
//! the functions of an extension that is not enabled, and ES lets none be declared again.

use crate::text::{Prefixes, Sieve, Word, WordSet, c_family};
use std::borrow::Cow;

/// ES refuses an identifier of more than 1024 characters, and a suffix may follow.
const MAX_LENGTH: usize = 1000;

static SCALARS: Prefixes = Prefixes::new(&["int", "uint", "float", "bfloat"]);
static KINDS: Prefixes = Prefixes::new(&["sampler", "image", "texture", "shadow", "subpass"]);
static SIZED: Prefixes = Prefixes::new(&["f16", "i64", "u64"]);
static FAMILIES: Prefixes = Prefixes::new(&[
    "atomicCounter",
    "bitfield",
    "controlBarrier",
    "coopMat",
    "imageAtomic",
    "interpolateAt",
    "memoryBarrier",
    "subgroup",
    "textureGather",
    "textureProj",
    "textureQuery",
]);

/// A quick test that no illegal or reserved name passes.
#[inline(always)]
pub(super) fn is_ordinary(word: &Word, text: &[u8]) -> bool {
    static SIEVE: Sieve = Sieve::new()
        .stop(&KEYWORDS)
        .stop(&FUNCTIONS)
        .stop_starts(&["gl", "GL"])
        .stop_starts(KINDS.prefixes)
        // Each of those after an `i`, a `u` or a size.
        .stop_starts(&["isam", "iima", "itex", "isha", "isub"])
        .stop_starts(&["usam", "uima", "utex", "usha", "usub"])
        .stop_starts(&["f16s", "f16i", "f16t", "i64s", "i64i", "i64t", "u64s", "u64i", "u64t"])
        .stop_starts(FAMILIES.prefixes)
        // Vectors, matrices and sized scalars.
        .stop_ends(&[b"c2", b"c3", b"c4", b"t2", b"t3", b"t4", b"x2", b"x3", b"x4", b"_t"])
        // Vendors.
        .stop_ends(&[b"MD", b"RB", b"RM", b"XT", b"EL", b"HR", b"NV", b"ES", b"OM"]);
    let is_opengls = matches!(word.limbs()[0].to_le_bytes(), [b'g' | b'G', b'l' | b'L', b'_', ..]);
    c_family::is_legal(word) && SIEVE.passes(word) && SIEVE.passes_end(text) && !is_opengls
}

pub(super) fn legalize(name: &str) -> Cow<'_, str> {
    let name = c_family::legalize(name);
    // A suffix could make either of these out of its first two letters.
    let is_reserved = matches!(name.as_bytes()[0], b'g' | b'G')
        && matches!(name.split('_').next(), Some("gl" | "GL"));
    match name.len() {
        length if is_reserved => ["v", &name[..length.min(MAX_LENGTH)]].concat().into(),
        ..=MAX_LENGTH => name,
        _ => name[..MAX_LENGTH].to_owned().into(),
    }
}

pub(super) fn is_keyword(name: &str) -> bool {
    KEYWORDS.contains(name) || is_numeric_type(name) || is_opaque_type(name) || has_vendor(name)
}

pub(super) fn is_function(name: &str) -> bool {
    FUNCTIONS.contains(name) || is_in_a_family(name)
}

/// Such as `vec3`, `f16mat2x4` or `uint8_t`.
fn is_numeric_type(name: &str) -> bool {
    const ELEMENTS: &[&str] = &[
        "", "b", "d", "f", "h", "i", "u", "f16", "f32", "f64", "bf16", "i8", "i16", "i32", "i64",
        "u8", "u16", "u32", "u64", "fe4m3", "fe5m2",
    ];
    let is_sized = |name: &str| matches!(name.as_bytes(), [.., b'0'..=b'9', b'_', b't']);
    if !matches!(name.as_bytes(), [.., b'2'..=b'4']) {
        return SCALARS.lead(name, |_| is_sized(name));
    }
    match name.as_bytes() {
        [element @ .., b'v', b'e', b'c', b'2'..=b'4']
        | [element @ .., b'm', b'a', b't', b'2'..=b'4']
        | [element @ .., b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4'] => {
            ELEMENTS.iter().any(|known| known.as_bytes() == element)
        }
        _ => false,
    }
}

/// Such as `usampler2DArray` or `imageBuffer`, and the old functions, such as `texture2DLod`.
fn is_opaque_type(name: &str) -> bool {
    const SHAPES: &[&str] = &["1D", "2D", "3D", "Cube", "Buffer", "Shadow", "Input"];
    let is_kind =
        |rest: &str| KINDS.lead(rest, |shape| SHAPES.iter().any(|it| shape.starts_with(it)));
    (is_kind(name)
        || (is_kind(&name[1..]) && name.starts_with(['i', 'u']))
        || SIZED.lead(name, is_kind))
        && is_camel_case(name)
}

/// Such as `subgroupAdd` or `imageAtomicOr`.
fn is_in_a_family(name: &str) -> bool {
    FAMILIES.lead(name, |_| is_camel_case(name))
}

/// What an extension adds ends in the name of its vendor.
fn has_vendor(name: &str) -> bool {
    const VENDORS: &[&str] = &["AMD", "ARB", "ARM", "EXT", "INTEL", "KHR", "NV", "OES", "QCOM"];
    matches!(name.as_bytes(), [.., b'A'..=b'Z'])
        && name.contains(|letter: char| letter.is_ascii_lowercase())
        && VENDORS.iter().any(|vendor| name.ends_with(vendor))
}

/// A name with a suffix never is, so a suffix frees any name that is reserved by how it starts.
fn is_camel_case(name: &str) -> bool {
    name.len() >= 7 && name.bytes().any(|byte| byte.is_ascii_uppercase()) && !name.contains('_')
}

#[rustfmt::skip]
static KEYWORDS: WordSet<512> = WordSet::new(&[
    "active", "asm", "atomic_uint", "attribute", "bool", "break", "buffer", "case", "cast",
    "centroid", "class", "coherent", "common", "const", "continue", "coopmat", "default", "defined",
    "demote", "devicecoherent", "discard", "do", "double", "else", "enum", "extern", "external",
    "false", "filter", "fixed", "flat", "float", "for", "goto", "half", "highp", "if", "in",
    "inline", "inout", "input", "int", "interface", "invariant", "layout", "long", "lowp", "main",
    "mediump", "namespace", "noinline", "nonprivate", "nontemporal", "noperspective", "out",
    "output", "packed", "partition", "patch", "precise", "precision", "public",
    "queuefamilycoherent", "readonly", "resource", "restrict", "return", "row_major", "sample",
    "sampler", "samplerExternal", "shadercallcoherent", "shared", "short", "sizeof", "smooth", "static", "struct",
    "subgroupcoherent", "subroutine", "superp", "switch", "template", "terminateInvocation", "this",
    "true", "typedef", "uint", "uniform", "union", "unsigned", "using", "varying", "void",
    "volatile", "while", "workgroupcoherent", "writeonly", "VULKAN",
]);

#[rustfmt::skip]
static FUNCTIONS: WordSet<1024> = WordSet::new(&[
    "abs", "absoluteDifference", "acos", "acosh", "addSaturate", "all", "allInvocations",
    "allInvocationsEqual", "any", "anyInvocation", "asin", "asinh", "atan", "atanh", "atomicAdd",
    "atomicAnd", "atomicCompSwap", "atomicExchange", "atomicLoad", "atomicMax", "atomicMin",
    "atomicOr", "atomicStore", "atomicXor", "average", "averageRounded", "barrier", "bitCount",
    "ceil", "clamp", "cos", "cosh", "countLeadingZeros", "countTrailingZeros",
    "cross", "dFdx", "dFdxCoarse", "dFdxFine", "dFdy", "dFdyCoarse", "dFdyFine", "degrees",
    "determinant", "distance", "dot", "doubleBitsToInt64", "doubleBitsToUint64", "equal", "exp",
    "exp2", "faceforward", "findLSB", "findMSB", "float16BitsToInt16", "float16BitsToUint16",
    "floatBitsToInt", "floatBitsToUint", "floor", "fma", "fract", "frexp", "ftransform", "fwidth",
    "fwidthCoarse", "fwidthFine", "greaterThan", "greaterThanEqual", "groupMemoryBarrier",
    "halhBitsToInt16", "halfBitsToInt16", "halfBitsToUint16", "imageLoad", "imageSamples", "imageSize", "imageStore",
    "imulExtended", "int16BitsToFloat16", "int16BitsToHalf", "int64BitsToDouble", "intBitsToFloat",
    "inverse", "inversesqrt", "isinf", "isnan", "ldexp", "length", "length64", "lessThan", "lessThanEqual",
    "log", "log2", "matrixCompMult", "max", "max3", "mid3", "min", "min3", "mix", "mod", "modf",
    "multiply32x16", "noise1", "noise2", "noise3", "noise4", "normalize", "not", "notEqual",
    "outerProduct", "pack16", "pack32", "pack64", "packDouble2x32", "packFloat2x16", "packHalf2x16",
    "packInt2x16", "packInt2x32", "packInt4x16", "packSnorm2x16", "packSnorm4x8", "packUint2x16",
    "packUint2x32", "packUint4x16", "packUnorm2x16", "packUnorm4x8", "pow", "radians", "reflect",
    "refract", "round", "roundEven", "sign", "sin", "sinh", "smoothstep", "sqrt", "step",
    "subpassLoad", "subtractSaturate", "tan", "tanh", "texelFetch", "texelFetchOffset", "texture",
    "textureGrad", "textureGradOffset", "textureLod", "textureLodOffset", "textureOffset",
    "textureSamples", "textureSize", "transpose", "trunc", "uaddCarry", "uint16BitsToFloat16",
    "uint16BitsToHalf", "uint64BitsToDouble", "uintBitsToFloat", "umulExtended", "unpack16",
    "unpack32", "unpack8", "unpackDouble2x32", "unpackFloat2x16", "unpackHalf2x16", "unpackInt2x16",
    "unpackInt2x32", "unpackInt4x16", "unpackSnorm2x16", "unpackSnorm4x8", "unpackUint2x16",
    "unpackUint2x32", "unpackUint4x16", "unpackUnorm2x16", "unpackUnorm4x8", "usubBorrow",
    "EmitVertex", "EndPrimitive", "EmitStreamVertex", "EndStreamPrimitive",
]);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_reserved_or_illegal_name_is_ordinary() {
        let starts = ["", "i", "u", "f16", "i64", "u64", "bf16", "gl_", "GL_", "_", "a__"];
        let stems = [SCALARS.prefixes, KINDS.prefixes, FAMILIES.prefixes, &["vec", "mat", "x"]];
        let ends = ["", "2", "4", "2x3", "8_t", "2D", "Cube", "Add", "AMD", "INTEL", "NV", "OES"];
        let stems =
            stems.concat().into_iter().flat_map(|stem| ends.map(|end| [stem, end].concat()));
        let names = stems.flat_map(|stem| starts.map(|start| [start, &stem].concat()));
        let listed = [KEYWORDS.words, FUNCTIONS.words].concat().into_iter().map(str::to_owned);
        for name in names.chain(listed).filter(|name| name.len() < size_of::<Word>()) {
            let is_free = legalize(&name) == name && !is_keyword(&name) && !is_function(&name);
            assert!(is_free || !is_ordinary(&Word::joined(&[&name]), name.as_bytes()), "{name}");
        }
    }
}
