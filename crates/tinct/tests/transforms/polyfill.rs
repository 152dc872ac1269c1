use crate::{check, only, run, text};
use expect_test::expect;
use tinct::{Polyfill, Polyfills as P};

const PARAMETERS: &str = "x: f32, v: vec2f, c: vec4f, i: i32, u: u32, n: vec4i";

/// Each polyfill, something that it is for, and what it must then hold.
const CASES: &[(P, &str, &str)] = &[
    (P::ACOSH, "acosh(x)", "log("),
    (P::ACOSH_RANGE, "acosh(x)", "select(acosh(x), 0.0f, x < 1.0f)"),
    (P::ASIN, "asin(v)", "atan2("),
    (P::ASINH, "asinh(v)", "log("),
    (P::ATANH, "atanh(x)", "log("),
    (P::ATANH_RANGE, "atanh(x)", "select(atanh(x), 0.0f, abs(x) >= 1.0f)"),
    (P::DEGREES, "degrees(x)", "x * 57.29578f"),
    (P::RADIANS, "radians(x)", "x * 0.017453292f"),
    (P::SATURATE, "saturate(x)", "clamp(x, 0.0f, 1.0f)"),
    (P::SMOOTHSTEP, "smoothstep(x, 1, 2)", "smooth_step("),
    (P::FLOAT_CLAMP, "clamp(x, 1, 2)", "min(max(x, 1.0f), 2.0f)"),
    (P::FLOAT_REMAINDER, "x % v", "trunc("),
    (P::FLOAT_TO_INTEGER, "u32(x)", "u32(clamp(x, 0.0f, "),
    (P::SCALAR_LENGTH, "length(x) + length(v)", "abs(x) + length(v)"),
    (P::SCALAR_DISTANCE, "distance(x, 1) + distance(v, v)", "abs(x - 1.0f) + distance(v, v)"),
    (P::REFLECT_VEC2F, "reflect(v, v) + reflect(c, c).xy", "reflect_ray(v, v) + reflect(c, c)"),
    (P::VECTOR_QUANTIZE, "quantizeToF16(v)", "quantizeToF16(v.y)"),
    (P::QUANTIZE, "quantizeToF16(x)", "unpack2x16float("),
    (P::FMA, "fma(x, x, x)", "x * x + x"),
    (P::FWIDTH_FINE, "fwidthFine(x)", "abs(dpdxFine(x)) + abs(dpdyFine(x))"),
    (P::INTEGER_ABS, "abs(i)", "select(i, i32(0u - u32(i)), i < 0i)"),
    (P::INTEGER_SIGN, "sign(i)", "min(max(i, -1i), 1i)"),
    (P::INTEGER_CLAMP, "clamp(u, 1, 2)", "min(max(u, 1u), 2u)"),
    (P::INTEGER_DOT, "dot(n, n)", "n * n"),
    (P::INTEGER_DIVISION, "u / u + u % 3", "safe_div(u, u) + u % 3u"),
    (P::SHIFT, "(u << u) + (u >> 3)", "(u << (u & 31u)) + (u >> 3u)"),
    (P::SIGNED_OVERFLOW, "i * i", "u32(i) * u32(i)"),
    (P::COUNT_LEADING_ZEROS, "countLeadingZeros(u)", "31u - firstLeadingBit(u)"),
    (P::COUNT_TRAILING_ZEROS, "countTrailingZeros(u)", "min(firstTrailingBit(u), 32u)"),
    (P::FIRST_LEADING_BIT, "firstLeadingBit(i)", "highest_bit(u32(i ^ (i >> 31u)))"),
    (P::FIRST_TRAILING_BIT, "firstTrailingBit(u)", "highest_bit(u & (0u - u))"),
    (P::EXTRACT_BITS, "extractBits(n, u, u)", "extract_bits(n, u, u)"),
    (P::EXTRACT_BITS_RANGE, "extractBits(n, 4, u)", "extractBits(n, 4u, min(u, 28u))"),
    (P::INSERT_BITS, "insertBits(n, n, u, u)", "insert_bits(n, n, u, u)"),
    (P::INSERT_BITS_RANGE, "insertBits(i, i, 4, u)", "insertBits(i, i, 4u, min(u, 28u))"),
    (P::DOT_4X8, "dot4I8Packed(u, u)", "dot_bytes(u, u)"),
    (P::PACK_4X8, "pack4xI8(n)", "pack_bytes(vec4u(n))"),
    (P::PACK_4X8_CLAMP, "pack4xI8Clamp(n)", "vec4i(-128)"),
    (P::UNPACK_4X8, "unpack4xU8(u)", "vec4u(24, 16, 8, 0)"),
    (P::NORM_4X8, "pack4x8snorm(c)", "vec4f(127.0)"),
    (P::NORM_2X16, "unpack2x16unorm(u)", "vec2f(65535.0)"),
    (P::SAMPLE_CLAMP_TO_EDGE, "textureSampleBaseClampToEdge(t, s, v)", "textureSampleLevel("),
    (P::SAMPLE_BIAS_RANGE, "textureSampleBias(t, s, v, x)", "clamp(x, -16.0f, 15.99f)"),
    (P::BGRA8UNORM, "textureLoad(bgra, n.xy)", ".zyxw"),
];

fn shader(expression: &str) -> String {
    format!(
        "@group(0) @binding(0) var t: texture_2d<f32>;
        @group(0) @binding(1) var s: sampler;
        @group(0) @binding(2) var bgra: texture_storage_2d<bgra8unorm, read>;
        fn f({PARAMETERS}) {{ let result = {expression}; }}"
    )
}

#[test]
fn each_polyfill_has_its_own_switch() {
    for &(switch, expression, expected) in CASES {
        let on = text(&run(only(Polyfill { only: switch }), &shader(expression)).program);
        assert!(on.contains(expected), "{switch:?} gave:\n{on}");
        let off = text(&run(only(Polyfill { only: P::empty() }), &shader(expression)).program);
        assert!(!off.contains(expected), "{switch:?} is not needed for:\n{off}");
    }
    let covered = P::from_iter(CASES.iter().map(|&(switch, ..)| switch));
    assert_eq!(!covered, P::WORKGROUP_UNIFORM_LOAD);
}

#[test]
fn what_one_polyfill_emits_is_expanded_by_another_in_either_order() {
    let [count, first] =
        [P::COUNT_LEADING_ZEROS, P::FIRST_LEADING_BIT].map(|only| Polyfill { only });
    let together = only(Polyfill { only: count.only | first.only });
    for pipeline in [together, only(count).then(first), only(first).then(count)] {
        let output = text(&run(pipeline, &shader("countLeadingZeros(u)")).program);
        assert!(output.contains("31u - highest_bit(u)"), "{output}");
    }
}

#[test]
fn there_is_a_helper_for_each_signature_and_none_for_constants() {
    let source = "
        override n: u32;
        fn f(a: u32, b: vec2u) -> vec2u { return a / a + b / a + (a + 1) / a + 8 / n + 7 / 2; }";
    check(
        only(Polyfill { only: P::INTEGER_DIVISION }),
        source,
        expect![[r#"
        override n: u32;

        fn safe_div(v: u32, v_1: u32) -> u32 {
            return v / select(v_1, 1u, v_1 == 0u);
        }

        fn safe_div_1(v: vec2u, v_2: vec2u) -> vec2u {
            return v / select(v_2, vec2u(1), v_2 == vec2u());
        }

        fn f(a: u32, b: vec2u) -> vec2u {
            return safe_div(a, a) + safe_div_1(b, vec2u(a)) + safe_div(a + 1u, a) + 8u / n + 3u;
        }
    "#]],
    );
}

#[test]
fn a_derivative_stays_under_its_filter() {
    let source = "
        @diagnostic(off, derivative_uniformity)
        @fragment fn main(@location(0) x: f32) -> @location(0) f32 {
            if x > 0 { return fwidthFine(x); }
            return 0;
        }";
    check(
        only(Polyfill::default()),
        source,
        expect![[r#"
            @diagnostic(off, derivative_uniformity)
            @fragment
            fn main(@location(0) x: f32) -> @location(0) f32 {
                if x > 0.0f {
                    return abs(dpdxFine(x)) + abs(dpdyFine(x));
                }
                return 0.0f;
            }
        "#]],
    );
}

#[test]
fn a_uniform_load_is_left_for_the_back_end() {
    let source =
        "var<workgroup> w: bool; fn f() { if workgroupUniformLoad(&w) { workgroupBarrier(); } }";
    assert!(run(only(Polyfill::default()), source).applied.is_empty());
}

#[test]
fn red_and_blue_are_swapped_once() {
    let source = "
        @group(0) @binding(0) var bgra: texture_storage_2d<bgra8unorm, read_write>;
        @group(0) @binding(1) var rgba: texture_storage_2d<rgba8unorm, write>;
        fn read(image: texture_storage_2d<bgra8unorm, read_write>) -> vec4f { return textureLoad(image, vec2(0)); }
        @compute @workgroup_size(1) fn main() {
            let same = bgra;
            textureStore(same, vec2(1), read(bgra));
            textureStore(rgba, vec2(1), read(same));
        }";
    let swap = Polyfill { only: P::BGRA8UNORM };
    let swapped = check(
        only(swap).then(Polyfill::default()),
        source,
        expect![[r#"
        @group(0) @binding(0) var bgra: texture_storage_2d<rgba8unorm, read_write>;
        @group(0) @binding(1) var rgba: texture_storage_2d<rgba8unorm, write>;

        fn read_1(image: texture_storage_2d<rgba8unorm, read_write>) -> vec4f {
            return textureLoad(image, vec2i()).zyxw;
        }

        @compute @workgroup_size(1)
        fn main() {
            textureStore(bgra, vec2i(1), read_1(bgra).zyxw);
            textureStore(rgba, vec2i(1), read_1(bgra));
        }
    "#]],
    )
    .program;
    let mut last = String::new();
    let note = |_: &str, ir: &str| last = ir.to_owned();
    swapped.compile_traced(tinct::Target::Spirv, None, &Default::default(), note).unwrap();
    assert_eq!(last.matches("zyxw").count(), 2, "{last}");
}
