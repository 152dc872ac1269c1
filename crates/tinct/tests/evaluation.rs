//! Const-expressions, from source: their values, and the errors that they can have.

use expect_test::expect;
use tinct::Program;

const PRELUDE: &str = "
    enable f16, subgroups;
    @group(0) @binding(0) var t: texture_2d<f32>;
    @group(0) @binding(1) var s: sampler;
    @group(0) @binding(2) var<storage> bytes: buffer<32>;
    @group(0) @binding(3) var<storage> words: array<u32>;
";

/// The errors in an expression, which may use the run-time values `n` and `x`.
fn errors(expression: &str) -> Vec<String> {
    let source = format!("{PRELUDE} fn f(n: u32, x: f32) {{ _ = {expression}; }}");
    let Err(diagnostics) = Program::from_wgsl(&source) else { return Vec::new() };
    let spell = |error: &tinct::Diagnostic| {
        let notes = error.notes.iter().map(|note| format!(" ({note})"));
        format!("{}: {}{}", error.code, error.message, notes.collect::<String>())
    };
    diagnostics.iter().map(spell).collect()
}

#[track_caller]
fn all_hold(assertions: &[&str]) {
    for assertion in assertions {
        let verdict = Program::from_wgsl(&format!("enable f16; const_assert all({assertion});"));
        assert!(verdict.is_ok(), "{assertion}: {:?}", verdict.err());
    }
}

#[test]
fn operators_mix_scalars_vectors_and_matrices() {
    all_hold(&[
        "10 - vec3(1, 2, 3) == vec3(9, 8, 7)",
        "vec2(7.5, -7.5) % 2 == vec2(1.5, -1.5)",
        "(vec2(1u, 2u) << vec2(4, 30)) == vec2(16, 0x80000000)",
        "mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10) == vec3(41, 52, 63)",
        "vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6) == vec2(321, 654)",
        "(mat2x3(1, 2, 3, 4, 5, 6) * mat4x2(0, 0, 0, 0, 0, 0, 1, 10))[3] == vec3(41, 52, 63)",
        "(2 * mat2x2h(1, 2, 3, 4) - mat2x2h())[1] == vec2(6, 8)",
        "vec4(vec2(1, 2).yx, 3, 4).wxy == vec3(4, 2, 1)",
    ]);
}

#[test]
fn numeric_functions() {
    all_hold(&[
        "round(vec4(0.5, 1.5, 2.5, -1.5)) == vec4(0, 2, 2, -2)",
        "sign(vec3(-4, 0, 9)) == vec3(-1, 0, 1)",
        "clamp(vec3(1, 5, 9), vec3(2), vec3(7)) == vec3(2, 5, 7)",
        "select(vec2(1, 2), vec2(3, 4), vec2(true, false)) == vec2(3, 2)",
        "mix(vec2(0, 8), vec2(4, 0), 0.25) == vec2(1, 6)",
        "smoothstep(4, 0, 1) == 0.84375",
        "ldexp(3h, -2) == 0.75",
        "frexp(vec2(12.0, 0)).exp == vec2(4, 0)",
        "modf(-2.25f).fract == -0.25",
        "quantizeToF16(2049f) == 2048",
        "abs(atan2(1, -1) - radians(135)) < 1e-15",
    ]);
}

#[test]
fn geometric_functions() {
    all_hold(&[
        "cross(vec3(1, 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3)",
        "distance(vec2(1, 1), vec2(4, 5)) == 5",
        "length(-1e30f) == 1e30f",
        "normalize(vec2(0, -2)) == vec2(0, -1)",
        "determinant(mat4x4(2, 0, 1, 3, 1, 1, 0, 2, 0, 3, 1, 1, 1, 0, 2, 5)) == 19",
        "transpose(mat2x3(1, 2, 3, 4, 5, 6))[2] == vec2(3, 6)",
        "reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1)",
        "refract(vec2(1, 0), vec2(0, 1), 2) == vec2(0)",
        "faceForward(vec2(1, 2), vec2(1, 0), vec2(1, 0)) == vec2(-1, -2)",
    ]);
}

#[test]
fn bit_functions() {
    all_hold(&[
        "firstLeadingBit(vec4(0, -1, -8, 8)) == vec4(-1, -1, 2, 3)",
        "firstTrailingBit(vec2(0u, 8u)) == vec2(0xffffffff, 3)",
        "extractBits(vec2(0xf0, 0x70), 4, 4) == vec2(-1, 7)",
        "extractBits(-1, 32, 0) == 0",
        "insertBits(0xffffu, 0x10u, 4, 4) == 0xff0f",
        "bitcast<u32>(vec2(1h, -2h)) == 0xc0003c00",
        "bitcast<vec2h>(0x3c000001) == vec2(0x1p-24h, 1)",
        "bitcast<vec2u>(vec2(-1, 4000000000)) == vec2(0xffffffff, 4000000000)",
        "pack4x8snorm(vec4(-2, 0, 0.5, 1)) == 0x7f400081",
        "pack4xI8Clamp(vec4(-200, -1, 1, 200)) == 0x7f01ff80",
        "unpack2x16snorm(0x7fff8000) == vec2(-1, 1)",
        "dot4I8Packed(0xff020000, 0x0503ffff) == 1",
    ]);
}

#[test]
fn rules_wait_for_the_operands_that_they_need() {
    let valid = ["x / 0", "clamp(0, 2, n)", "extractBits(n, 33, n)", "words[1000]", "1 << n"];
    assert_eq!(valid.map(errors).concat(), [""; 0]);
}

#[test]
fn each_error_names_the_operation_and_the_values() {
    let expressions = [
        "n / 0",
        "1.5 / 0",
        "9223372036854775807 + 1",
        "exp(100f)",
        "dot(vec2(300h), vec2(1, 300))",
        "vec2u(1, -1)",
        "f16(1e5f)",
        "sqrt(vec2(1, -1))",
        "normalize(vec3f())",
        "bitcast<f32>(0x7f800000u)",
        "n << 32",
        "vec3(x)[3]",
        "words[-1]",
        "clamp(x, 2, 1)",
        "smoothstep(1, 1, x)",
        "smoothstep(-3e38f, 3e38f, x)",
        "insertBits(n, n, 30, 3)",
        "ldexp(x, 129)",
        "textureGather(4, t, s, vec2(x))",
        "textureSample(t, s, vec2(x), vec2(0, 8))",
        "subgroupShuffleXor(n, 128)",
        "bufferView<vec4f>(&bytes, 8)",
        "bufferView<vec4f>(&bytes, 32)",
        "bufferArrayView<array<vec2f>>(&bytes, n, 12)",
    ];
    let report = expressions.map(|source| format!("{source}\n  {}\n", errors(source).join("\n  ")));
    expect![[r#"
        n / 0
          division-by-zero: the right side of this integer `/` is zero
        1.5 / 0
          division-by-zero: `1.5 / 0.0` divides by zero
        9223372036854775807 + 1
          overflow: `9223372036854775807 + 1` overflows `abstract-int`
        exp(100f)
          overflow: `exp(100.0f)` overflows `f32`
        dot(vec2(300h), vec2(1, 300))
          overflow: `300.0h * 300.0h` overflows `f16` (this came up while evaluating `dot(vec2<f16>(300.0h), vec2<f16>(1.0h, 300.0h))`)
        vec2u(1, -1)
          value-out-of-range: `-1` does not fit in `u32`, which holds 0 to 4294967295
        f16(1e5f)
          value-out-of-range: `100000.0f` does not fit in `f16`, which holds -65504 to 65504
        sqrt(vec2(1, -1))
          outside-domain: `sqrt(-1.0)` is undefined: the argument must not be negative (this came up while evaluating `sqrt(vec2<abstract-float>(1.0, -1.0))`)
        normalize(vec3f())
          outside-domain: a vector of length 0 cannot be normalized (this came up while evaluating `normalize(vec3<f32>())`)
        bitcast<f32>(0x7f800000u)
          not-finite: the bits 0x7f800000 are an infinity in `f32`, which no constant may be (this came up while evaluating `bitcast(2139095040u)`)
        n << 32
          shift-too-large: cannot shift by 32: `u32` has only 32 bits
        vec3(x)[3]
          index-out-of-bounds: index 3 is out of bounds for `vec3<f32>`: its last index is 2
        words[-1]
          index-out-of-bounds: index -1 is out of bounds for `array<u32>`: no index is negative
        clamp(x, 2, 1)
          argument-out-of-range: `clamp` has a `low` of 2.0f, above its `high` of 1.0f
        smoothstep(1, 1, x)
          argument-out-of-range: both edges of `smoothstep` are 1.0f
        smoothstep(-3e38f, 3e38f, x)
          overflow: the span of `smoothstep` from -3e38f to 3e38f overflows
        insertBits(n, n, 30, 3)
          argument-out-of-range: `insertBits` needs 3 bits from bit 30, of only 32
        ldexp(x, 129)
          argument-out-of-range: the `exponent` of `ldexp` must be at most 128, not 129
        textureGather(4, t, s, vec2(x))
          argument-out-of-range: the `component` of `textureGather` must be from 0 to 3, not 4
        textureSample(t, s, vec2(x), vec2(0, 8))
          argument-out-of-range: the `offset` of `textureSample` must be from -8 to 7, not 8
        subgroupShuffleXor(n, 128)
          argument-out-of-range: the `mask` of `subgroupShuffleXor` must be from 0 to 127, not 128
        bufferView<vec4f>(&bytes, 8)
          invalid-buffer-view: offset 8 is not a multiple of 16, as `vec4<f32>` needs
        bufferView<vec4f>(&bytes, 32)
          invalid-buffer-view: a view of `vec4<f32>` needs 16 bytes from offset 32, but the buffer has only 32
        bufferArrayView<array<vec2f>>(&bytes, n, 12)
          invalid-buffer-view: a size of 12 leaves 12 bytes for the elements of `array<vec2<f32>>`, which is not a multiple of their stride of 8
    "#]].assert_eq(&report.concat());
}
