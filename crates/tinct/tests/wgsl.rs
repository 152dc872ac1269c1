//! WGSL output, and with it the printer that all text targets share.

use expect_test::{Expect, expect};
use tinct::{Program, wgsl};

fn print(source: &str, minify: bool) -> wgsl::Output {
    let mut options = wgsl::Options::default();
    options.target.minify = minify;
    Program::from_wgsl(source).unwrap().to_wgsl(&options).unwrap()
}

/// What is printed must also be valid, and print the same again.
#[track_caller]
fn check(source: &str, expected: Expect) {
    let text = print(source, false).text;
    expected.assert_eq(&text);
    assert_eq!(print(&text, false).text, text);
}

#[test]
fn parentheses_are_those_that_the_grammar_needs() {
    check(
        "fn g(a: bool, b: bool) {}
         fn f(a: i32, b: i32, c: u32) {
            let sum = ((a + b)) + (a * b) - (a - b);
            let bits = (a & b & a) | (b << c);
            let test = (a < b && (a > 0 || b > 0)) == ((a >> c) < b);
            let sign = -(-a) - (-1) * (vec2(a, b) * 2).y;
            g((a < b), (a > b));
         }",
        expect![[r#"
            fn g(a: bool, b: bool) {
            }

            fn f(a: i32, b: i32, c: u32) {
                let sum = a + b + a * b - (a - b);
                let bits = (a & b & a) | (b << c);
                let test = (a < b && (a > 0i || b > 0i)) == ((a >> c) < b);
                let sign = -(-a) - -1i * (vec2i(a, b) * 2i).y;
                g((a < b), a > b);
            }
        "#]],
    );
}

#[test]
fn a_read_is_not_moved_past_a_write() {
    check(
        "var<private> n: i32;
         fn next() -> i32 { n++; return n; }
         fn twice(x: i32) -> i32 { return 2 * x; }
         fn f() {
            let pure = n + twice(n);
            let impure = n + next();
            var table: array<i32, 4>;
            table[next()] += next();
            table[n] += 1;
         }",
        expect![[r#"
            var<private> n: i32;

            fn next() -> i32 {
                n++;
                return n;
            }

            fn twice(x: i32) -> i32 {
                return 2i * x;
            }

            fn f() {
                let pure = n + twice(n);
                let v = n;
                let impure = v + next();
                var table: array<i32, 4>;
                let v_1 = next();
                let v_2 = table[v_1];
                table[v_1] = v_2 + next();
                table[n]++;
            }
        "#]],
    );
}

#[test]
fn loops_keep_their_form() {
    check(
        "fn f(n: i32) {
            for (var i = 0; i < n; i++) { if i == 2 { continue; } }
            for (var i = n; i > 0; i /= 2) { }
            var k = 0;
            while k < n { k += 3; }
            loop { let before = k; continuing { k--; break if before < 0; } }
         }",
        expect![[r#"
            fn f(n: i32) {
                for (var i = 0i; i < n; i++) {
                    if i == 2i {
                        continue;
                    }
                }
                for (var i = n; i > 0i; i /= 2i) {
                }
                var k = 0i;
                while k < n {
                    k += 3i;
                }
                loop {
                    let before = k;
                    continuing {
                        k--;
                        break if before < 0i;
                    }
                }
            }
        "#]],
    );
}

#[test]
fn overrides_stay_overrides() {
    check(
        "@id(7) override n = 4u;
         override on = n > 2 && true;
         alias Twice = array<f32, n * 2>;
         var<workgroup> data: Twice;
         fn first(p: ptr<workgroup, Twice>) -> f32 { return p[0]; }
         @compute @workgroup_size(n, 1) fn main() { if on { data[1] = first(&data); } }",
        expect![[r#"
            alias Sized = array<f32, (n * 2u)>;

            @id(7) override n: u32 = 4u;
            override on: bool = n > 2u && true;

            var<workgroup> data: Sized;

            fn first(p: ptr<workgroup, Sized>) -> f32 {
                return (*p)[0i];
            }

            @compute @workgroup_size(n)
            fn main() {
                if on {
                    data[1i] = first(&data);
                }
            }
        "#]],
    );
}

#[test]
fn what_is_only_mentioned_stays_in_use() {
    check(
        "@group(0) @binding(0) var<uniform> scale: vec2f;
         @group(0) @binding(1) var image: texture_2d<f32>;
         override unused: f32;
         @fragment fn main() { _ = scale.x * 2; _ = image; _ = unused; }",
        expect![[r#"
            override unused: f32;

            @group(0) @binding(0) var<uniform> scale: vec2f;
            @group(0) @binding(1) var image: texture_2d<f32>;

            @fragment
            fn main() {
                _ = &scale;
                _ = image;
                _ = unused;
            }
        "#]],
    );
}

#[test]
fn constants_with_no_literal_are_made_again() {
    check(
        "fn f(i: i32) {
            let lowest = -2147483648;
            let parts = frexp(vec2(6.0f, -0.375));
            let several = array(modf(1.5f), modf(0f))[i];
            let tiny = 0x1p-149f;
         }",
        expect![[r#"
            const constant = frexp(vec2f(6.0, -0.375));

            const constant_1 = modf(f32(1.5));

            const table = array(constant_1, modf(f32()));

            fn f(i: i32) {
                let lowest = i32(-2147483648);
                let parts = constant;
                let several = table[i];
                let tiny = 1e-45f;
            }
        "#]],
    );
}

#[test]
fn a_filter_covers_the_calls_that_were_under_it() {
    check(
        "@fragment fn main(@location(0) x: f32) {
            if x > 0 @diagnostic(off, derivative_uniformity) { let slope = dpdx(x); }
         }",
        expect![[r#"
            @diagnostic(off, derivative_uniformity)
            @fragment
            fn main(@location(0) x: f32) {
                if x > 0.0f {
                    let slope = dpdx(x);
                }
            }
        "#]],
    );
}

#[test]
fn a_name_changes_only_if_it_would_hide_what_is_used() {
    let output = print(
        "override step = 1f; override vec2f = 2f; fn f() -> vec2<f32> { return vec2(step, vec2f); }",
        false,
    );
    assert_eq!(Vec::from_iter(output.renamed), [("vec2f".to_owned(), "vec2f_1".to_owned())]);
    assert!(output.text.contains("vec2f(step, vec2f_1)"), "{}", output.text);
}

#[test]
fn long_chains_come_out_within_chromes_limits() {
    let arms: String = (1..300).map(|n| format!(" else if x == {n} {{ return {n}; }}")).collect();
    let sum = " + x".repeat(2000);
    let source = format!(
        "fn f(x: i32) -> i32 {{ if x == 0 {{ return 0; }}{arms} else {{ return x{sum}; }} }}"
    );
    assert!(!Program::from_wgsl(&source).unwrap().warnings().is_empty());
    let again = Program::from_wgsl(&print(&source, false).text).unwrap();
    assert!(again.warnings().is_empty(), "{}", again.warnings());
}

#[test]
fn minifying_keeps_what_the_host_refers_to() {
    let source = "override gain = 2.0;
        struct Unused { x: f32 }
        fn unused() {}
        fn amplify(signal: f32) -> f32 { let louder = signal * gain; return louder - -1.0; }
        @fragment fn main(@location(0) signal: f32) -> @location(0) f32 { return amplify(signal); }";
    expect!["override gain:f32=2f;fn a(c:f32)->f32{let d=c*gain;return d- -1f;}@fragment fn main(@location(0)c:f32)->@location(0)f32{return a(c);}"].assert_eq(&print(source, true).text);
}
