//! The names that the output may not give to anything of the shader's.

use crate::text::{Prefixes, Sieve, Word, WordSet};

#[rustfmt::skip]
static KEYWORDS_AND_TYPES: WordSet<512> = WordSet::new(&[
    // C++
    "alignas", "alignof", "and", "and_eq", "asm", "auto", "bitand", "bitor", "break", "case",
    "catch", "char16_t", "char32_t", "char8_t", "class", "compl", "concept", "const",
    "const_cast", "consteval", "constexpr", "constinit", "continue", "co_await", "co_return",
    "co_yield", "decltype", "default", "delete", "do", "dynamic_cast", "else", "enum",
    "explicit", "export", "extern", "false", "for", "friend", "goto", "if", "inline", "mutable",
    "namespace", "new", "noexcept", "not", "not_eq", "nullptr", "operator", "or", "or_eq",
    "private", "protected", "public", "register", "reinterpret_cast", "requires", "return",
    "signed", "sizeof", "static", "static_assert", "static_cast", "struct", "switch",
    "template", "this", "thread_local", "throw", "true", "try", "typedef", "typeid", "typename",
    "typeof", "union", "unsigned", "using", "virtual", "void", "volatile", "wchar_t", "while",
    "xor", "xor_eq",
    // Metal
    "constant", "device", "fragment", "kernel", "object_data", "ray_data", "thread",
    "threadgroup", "threadgroup_imageblock", "vertex", "coherent",
    // The types that the output spells, less those of numbers
    "Array", "access", "atomic_int", "atomic_uint", "sampler", "size_t", "depth2d",
    "depth2d_array", "depth2d_ms", "depth2d_ms_array", "depthcube", "depthcube_array",
    "texture1d", "texture1d_array", "texture2d", "texture2d_array", "texture2d_ms",
    "texture2d_ms_array", "texture3d", "texturecube", "texturecube_array",
    // Macros
    "assert", "as_type", "offsetof", "NULL", "NAN", "INFINITY", "MAXFLOAT", "MAXHALF",
    "MAXBFLOAT", "HUGE_VAL", "HUGE_VALF", "HUGE_VALH", "HUGE_VALBF",
]);

/// What `using namespace metal` brings in. It would clash with a declaration at module scope.
#[rustfmt::skip]
static LIBRARY: WordSet<1024> = WordSet::new(&[
    // Namespaces, and the one function that C++ reserves
    "main", "metal", "std", "fast", "precise", "raytracing",
    // Functions
    "abs", "absdiff", "acos", "acosh", "addsat", "all", "any", "asin", "asinh", "atan", "atan2",
    "atanh", "ceil", "clamp", "clz", "copysign", "cos", "cosh", "cospi", "cross", "ctz",
    "determinant", "dfdx", "dfdy", "discard_fragment", "distance", "distance_squared", "divide",
    "dot", "exp", "exp10", "exp2", "extract_bits", "fabs", "faceforward", "fdim", "floor",
    "fma", "fmax", "fmax3", "fmedian3", "fmin", "fmin3", "fmod", "fract", "frexp", "fwidth",
    "get_num_samples", "get_sample_position", "hadd", "ilogb", "insert_bits", "isfinite",
    "isinf", "isnan", "isnormal", "isordered", "isunordered", "ldexp", "length",
    "length_squared", "log", "log10", "log2", "mad24", "madhi", "madsat", "max", "max3",
    "median3", "min", "min3", "mix", "modf", "mul24", "mulhi", "nextafter", "normalize",
    "popcount", "pow", "powr", "reflect", "refract", "reverse_bits", "rhadd", "rint", "rotate",
    "round", "rsqrt", "saturate", "select", "sign", "signbit", "sin", "sincos", "sinh", "sinpi",
    "smoothstep", "sqrt", "step", "subsat", "tan", "tanh", "tanpi", "transpose", "trunc",
    "threadgroup_barrier", "is_null_texture", "is_null_sampler", "is_function_constant_defined",
    "make_uniform",
    // Types
    "address", "array", "array_ref", "atomic", "bias", "border_color", "command_buffer",
    "compare_func", "component", "compute_command", "compute_pipeline_state", "coord", "filter",
    "gradient2d", "gradient3d", "gradientcube", "imageblock", "imageblock_slice",
    "indirect_command_buffer", "interpolant", "interpolation", "level", "lod_clamp",
    "mag_filter", "matrix", "max_anisotropy", "mem_flags", "memory_order", "memory_scope",
    "mesh", "mesh_grid_properties", "min_filter", "min_lod_clamp", "mip_filter",
    "numeric_limits", "os_log", "os_log_default", "patch_control_point", "primitive_type",
    "r_address", "s_address", "t_address", "reduction", "render_command",
    "render_pipeline_state", "sparse_color", "texture_buffer", "thread_scope", "topology",
    "uniform", "vec", "visible_function_table", "cull_mode", "winding", "depth_clip_mode",
    "triangle_fill_mode", "depth_stencil_state",
    // Packed pixels
    "r8unorm", "r8snorm", "r16unorm", "r16snorm", "rg8unorm", "rg8snorm", "rg16unorm",
    "rg16snorm", "rgba8unorm", "rgba8snorm", "rgba16unorm", "rgba16snorm", "srgba8unorm",
    "rgb10a2", "rg11b10f", "rgb9e5",
    // Integers of a stated width
    "int8_t", "int16_t", "int32_t", "int64_t", "uint8_t", "uint16_t", "uint32_t", "uint64_t",
    "intptr_t", "uintptr_t", "ptrdiff_t", "nullptr_t",
    // Type traits
    "conditional", "conjunction", "decay", "declval", "disjunction", "enable_if", "extent",
    "false_type", "integral_constant", "is_same", "negation", "rank", "true_type", "void_t",
]);

/// Each of these and an underscore starts a family of macros.
#[rustfmt::skip]
static MACRO_FAMILIES: WordSet<64> = WordSet::new(&[
    "ATOMIC", "BFLT", "CHAR", "DBL", "FLT", "FP", "HALF", "INT", "LLONG", "LONG", "M", "METAL",
    "SCHAR", "SHRT", "TARGET", "UCHAR", "UINT", "ULLONG", "ULONG", "USHRT",
]);

/// The same for the library's functions, types and constants.
static LIBRARY_FAMILIES: Prefixes = Prefixes::new(&[
    "atomic_",
    "memory_order_",
    "pack_float_to_",
    "pack_half_to_",
    "quad_",
    "simd_",
    "simdgroup_",
    "thread_scope_",
    "unpack_snorm",
    "unpack_unorm",
]);

#[rustfmt::skip]
static SCALARS: Prefixes = Prefixes::new(&[
    "bfloat", "bool", "char", "double", "float", "half", "int", "long", "short", "uchar", "uint",
    "ulong", "ushort",
]);

static PACKED: Prefixes = Prefixes::new(&["packed_"]);

/// A quick test that no reserved name passes.
#[inline(always)]
pub(super) fn is_free(word: &Word) -> bool {
    static SIEVE: Sieve = Sieve::new()
        .stop(&KEYWORDS_AND_TYPES)
        .stop(&LIBRARY)
        .stop_starts(LIBRARY_FAMILIES.prefixes)
        .stop_starts(SCALARS.prefixes)
        .stop_starts(&["int1", "int2", "int3", "int4", "int8"])
        .stop_starts(PACKED.prefixes);
    SIEVE.passes(word) && !starts_like_a_macro(&word.limbs()[0].to_le_bytes())
}

fn starts_like_a_macro(name: &[u8]) -> bool {
    matches!(name, [b'A'..=b'Z', b'A'..=b'Z' | b'_', ..])
}

/// A name that not even a member may have.
pub(super) fn is_keyword_or_type(name: &str) -> bool {
    let is_macro = || {
        let family = name.split_once('_').map(|(family, _)| family);
        family.is_some_and(|family| MACRO_FAMILIES.contains(family)) && !has_our_suffix(name)
    };
    KEYWORDS_AND_TYPES.contains(name)
        || is_numeric_type(name)
        || (starts_like_a_macro(name.as_bytes()) && is_macro())
}

pub(super) fn is_in_library(name: &str) -> bool {
    LIBRARY.contains(name) || LIBRARY_FAMILIES.lead(name, |_| !has_our_suffix(name))
}

/// A name escapes its family by a number at its end. Nothing of Metal's ends so.
fn has_our_suffix(name: &str) -> bool {
    name.trim_end_matches(|last: char| last.is_ascii_digit()).ends_with('_')
}

/// Such as `uint`, `packed_half3` or `float4x4`.
fn is_numeric_type(name: &str) -> bool {
    let is_size = |size: &str| {
        matches!(
            size.as_bytes(),
            [] | [b'2'..=b'4' | b'8'] | b"16" | [b'2'..=b'4', b'x', b'2'..=b'4']
        )
    };
    SCALARS.lead(name, is_size) || PACKED.lead(name, |rest| SCALARS.lead(rest, is_size))
}
