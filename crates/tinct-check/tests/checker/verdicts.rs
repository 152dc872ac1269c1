//! Corners of the language where a compiler is easily too strict or too lax.

use crate::{accepts, rejects};
use tinct_ir::Code::*;

#[test]
fn blankspace_comments_and_names() {
    accepts("");
    accepts(";;");
    accepts("const\u{85}a\u{200e}=\u{2028}1\u{b};/* /* nested */ */");
    for line_break in ["\n", "\r", "\u{b}", "\u{c}", "\u{85}", "\u{2028}", "\u{2029}"] {
        accepts(&format!("// caf\u{e9}\t{line_break}const a = 1;\nconst b = a;"));
    }
    accepts(
        "const \u{394}\u{3ad}lta = 1; const r\u{e9}flexion = \u{394}\u{3ad}lta; const _a = r\u{e9}flexion;",
    );
    accepts(
        "const sixteen_letters_a = 1; const sixteen_letters_b = 2; const sixteen_letters_ = 3;",
    );
    rejects(UnexpectedToken, "const _ = 1;");
}

#[test]
fn less_than_or_template_list() {
    accepts("const a = 1; const b = a < 2 || a > 0; const c = (a < 2) == (a > 0);");
    accepts("const a = 2; alias A = array<vec2<f32>, (a >> 1)>; alias B = array<f32, a << 1>;");
    accepts("const v: array<vec2<f32>, 1>= array<vec2<f32>,1,>();");
    rejects(WrongKindOfName, "fn f(a: i32) { _ = select(a<a, a>(a)); }");
}

#[test]
fn double_minus_is_two_operators_in_an_expression() {
    accepts(
        "const a = 3; const_assert a--a == 6; const_assert --a == 3; const_assert 1--a*2 == 7;",
    );
}

#[test]
fn declarations_come_in_any_order_and_hide_predeclared_names() {
    accepts(
        "fn f() -> S { return g(); } fn g() -> S { return S(array(n)); } struct S { a: array<i32, n> } const n = 1;",
    );
    accepts(
        "struct vec3f { f32: u32 } fn min(read: vec3f) -> u32 { let u32 = read.f32; return u32; }",
    );
    accepts("fn f() { let f = 1; let g = f; } fn g() { f(); }");
    accepts("fn f(f32: f32) -> f32 { return f32; }");
    accepts("struct position { @builtin(position) position: vec4f }");
    accepts(
        "fn f() { let a = 1; { let a = a + 1; } for (var a = a; a < 2; a++) { let a = true; } }",
    );
}

#[test]
fn only_const_expressions_are_evaluated() {
    accepts("fn f(n: u32) -> u32 { let zero = 0u; return n / zero; }");
    accepts("override zero = 0; fn f(n: i32) -> i32 { return n / zero; }");
    accepts("fn f() { _ = 5000000000; }");
    rejects(ValueOutOfRange, "fn f() { let a = 5000000000; }");
    rejects(DivisionByZero, "fn f(n: u32) { if false { _ = n / 0; } }");
}

#[test]
fn a_skipped_side_is_typed_but_not_evaluated() {
    let skipped = |right: &str| {
        format!(
            "fn f(n: i32, v: vec2i, t: texture_2d<f32>, s: sampler) {{ _ = false && ({right}); }}"
        )
    };
    accepts(&skipped("1 / 0 == 1"));
    accepts(&skipped("n / 0 == v[2] || n == 5000000000"));
    accepts(&skipped("textureSampleLevel(t, s, vec2(0), 0, vec2(9)).x > 0"));
    accepts(&skipped("array(1, 5000000000)[n] == array(1, 5000000000)[n]"));
    rejects(NoMatchingOverload, &skipped("1u == 1i"));
    rejects(DivisionByZero, &skipped("array<bool, 1 / 0 + 1>()[0]"));
    rejects(DivisionByZero, "const a = true && 1 / 0 == 1;");
    rejects(DivisionByZero, "const a = (false && true) || 1 / 0 == 1;");
}

#[test]
fn arrays_sized_by_overrides_match_only_by_name() {
    let with = |declared: &str, taken: &str| {
        format!(
            "override n = 4; var<workgroup> a: array<u32, {declared}>; fn g(p: ptr<workgroup, array<u32, {taken}>>) {{}} fn f() {{ g(&a); }}"
        )
    };
    accepts(&with("n", "(n)"));
    rejects(TypeMismatch, &with("n * 2", "n * 2"));
    rejects(TypeMismatch, &with("n", "i32(n)"));
}

#[test]
fn behaviours() {
    accepts("fn f() -> i32 { loop { return 1; continuing { break if true; } } }");
    accepts("fn f(a: bool) -> i32 { for (;;) { if a { return 1; } } }");
    accepts("fn f(n: i32) -> i32 { switch n { case 0 { return 1; } default { { return 2; } } } }");
    accepts(
        "fn f() { loop { continuing { switch 1 { default { break; } } loop { break; } break if true; } } }",
    );
    accepts(
        "fn f() { loop { let a = true; if a { continue; } let b = 1; continuing { let b = a; break if b; } } }",
    );
    rejects(MissingReturn, "fn f() -> i32 { while true { return 1; } }");
    rejects(MissingReturn, "fn f() -> i32 { discard; }");
    rejects(InvalidControlFlow, "fn f() { loop { switch 1 { default { break; } } } }");
}

#[test]
fn a_vector_type_is_made_of_whatever_its_names_mean() {
    accepts("alias f32 = u32; const v: vec2<f32> = vec2(1u);");
    rejects(WrongKindOfName, "alias vec2 = u32; alias V = vec2<f32>;");
    rejects(WrongKindOfName, "const f32 = 1; alias V = vec2<f32>;");
    rejects(InvalidType, "alias V = vec2<vec2f>;");
    rejects(ArgumentCount, "alias V = vec2f<f32>;");
}
