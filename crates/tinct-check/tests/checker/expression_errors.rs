use crate::{check, check_each};
use expect_test::expect;

#[test]
fn names() {
    check_each(
        "
        fn f(colour: f32) -> f32 { return color; }
        fn f(v: vec3f) { _ = normalise(v); }
        fn f(v: float3) {}
        fn f() { _ = frac(1.5); }
        fn f() { _ = gl_FragCoord; }
        fn f() { { let inner = 1; } _ = inner; }
        fn f() { let a = f32; }
        fn f(v: vec3) {}
        fn f(min: f32) { _ = min(1, 2); }
        alias A = f32; alias B = A<i32>;
        ",
        expect![[r#"
            error[unknown-name] "color": unknown name `color`
              fix: did you mean `colour`? "color" => "colour"
            error[unknown-name] "normalise": unknown function `normalise`
              fix: did you mean `normalize`? "normalise" => "normalize"
            error[unknown-name] "float3": unknown type `float3`
              fix: in WGSL, this is `vec3f` "float3" => "vec3f"
            error[unknown-name] "frac": unknown function `frac`
              fix: in WGSL, this is `fract` "frac" => "fract"
            error[unknown-name] "gl_FragCoord": unknown name `gl_FragCoord`
              note: in WGSL, this is a `@builtin` parameter or result
            error[unknown-name] "inner": unknown name `inner`
            error[wrong-kind-of-name] "f32": expected a value, but `f32` is a type
            error[argument-count] "vec3": `vec3` needs template arguments
              note: they follow in angle brackets, as in `vec3<f32>` or `array<u32, 4>`
            error[wrong-kind-of-name] "min": expected a function or a type, but `min` is a value
              "min": this declaration hides the built-in meaning
            error[wrong-kind-of-name] "A<i32>": `A` takes no template arguments
              "A": declared here
        "#]],
    );
}

#[test]
fn operators() {
    check_each(
        "
        fn f(x: f32, n: u32) { _ = x * n; }
        fn f(a: vec2f, b: vec3f) { _ = a + b; }
        fn f(n: u32) { _ = -n; }
        fn f(n: u32) { _ = n && true; }
        fn f(n: u32) { _ = n / 0; }
        ",
        expect![[r#"
            error[no-matching-overload] "x * n": cannot apply `*` to `f32` and `u32`
              "x": `f32`
              "n": `u32`
              fix: convert it explicitly "n" => "f32(n)"
            error[no-matching-overload] "a + b": cannot apply `+` to `vec2<f32>` and `vec3<f32>`
              "a": `vec2<f32>`
              "b": `vec3<f32>`
              note: candidate: V + V -> V, where T is i32, u32, f32 or f16; V is T or vecN<T>
            error[no-matching-overload] "-n": cannot apply `-` to `u32`
              note: candidate: -V -> V, where T is i32, f32 or f16; V is T or vecN<T>
            error[no-matching-overload] "n && true": cannot apply `&&` to `u32` and `bool`
              "n": `u32`
              "true": `bool`
              note: candidate: bool && bool -> bool
            error[division-by-zero] "n / 0": the right side of this integer `/` is zero
        "#]],
    );
}

#[test]
fn calls() {
    check_each(
        "
        fn g(a: f32) {} fn f() { g(); }
        fn g(a: f32) {} fn f() { g(1u); }
        fn g() {} fn f() { let a = g(); }
        fn g() -> i32 { return 1; } const a = g();
        @fragment fn g() {} fn f() { g(); }
        fn f(v: vec3f) { _ = max(v, 0.0); }
        fn f() { _ = dot(1, 2, 3); }
        fn f(t: texture_2d<f32>, s: sampler, by: vec2i) { _ = textureSampleLevel(t, s, vec2(0.0), 0.0, by); }
        ",
        expect![[r#"
            error[argument-count] "g()": `g` takes 1 argument, not 0
              "g": declared here
            error[type-mismatch] "1u": expected `f32`, found `u32`
              "a": for this parameter
              fix: convert it explicitly "1u" => "f32(1u)"
            error[invalid-call] "g()": this function does not return a value
            error[not-constant] "g()": a declared function cannot be called at module scope
            error[invalid-call] "g()": `g` is an entry point, which cannot be called
              "g": declared here
            error[no-matching-overload] "max(v, 0.0)": no overload of `max` takes `(vec3<f32>, abstract-float)`
              fix: here, scalars and vectors do not mix "v, 0.0" => "v, vec3<f32>(0.0)"
            error[no-matching-overload] "dot(1, 2, 3)": no overload of `dot` takes `(abstract-int, abstract-int, abstract-int)`
              note: candidate: dot(a: vecN<T>, b: vecN<T>) -> T, where T is i32, u32, f32 or f16
            error[not-constant] "by": this argument must be a const-expression
              "by": `by` is a parameter
        "#]],
    );
}

#[test]
fn constructors() {
    check_each(
        "
        const a = vec4f(vec2(1.0), 2.0);
        const a = vec2f(1u, 2u);
        const a = vec2(1u, 2i);
        const a = f32(vec2(1.0));
        const a = mat3x3f(mat4x4f());
        const a = array<f32, 3>(1, 2);
        const a = array();
        const a = sampler();
        struct S { a: f32, b: bool } const s = S(1, 2);
        ",
        expect![[r#"
            error[argument-count] "vec4f(vec2(1.0), 2.0)": `vec4<f32>` needs 4 components, not 3
            error[type-mismatch] "1u": expected `f32`, found `u32`
              fix: convert it explicitly "1u" => "f32(1u)"
            error[type-mismatch] "2i": expected `u32`, found `i32`
              "1u": because this is `u32`
              fix: convert it explicitly "2i" => "u32(2i)"
            error[invalid-constructor] "f32(vec2(1.0))": cannot convert `vec2<abstract-float>` to `f32`
            error[invalid-constructor] "mat3x3f(mat4x4f())": cannot make `mat3x3<f32>` from `mat4x4<f32>`
              note: a matrix converts only to one of the same size; to resize it, list the columns
            error[argument-count] "array<f32, 3>(1, 2)": `array<f32, 3>` needs 3 elements, not 2
            error[invalid-constructor] "array()": the type of `array()` cannot be inferred
            error[invalid-constructor] "sampler()": `sampler` has no constructor
            error[type-mismatch] "2": expected `bool`, found `abstract-int`
              fix: convert it explicitly "2" => "bool(2)"
        "#]],
    );
}

#[test]
fn members_and_indices() {
    check_each(
        "
        struct S { position: vec3f } fn f(s: S) { _ = s.positon; }
        struct S { a: f32, b: f32 } fn f(s: S) { _ = s.other; }
        fn f(v: vec2f) { _ = v.xyz; }
        fn f(v: vec4f) { _ = v.xg; }
        fn f() { _ = modf(1.5).integer; }
        fn f(v: vec4f, x: f32) { _ = v[x]; }
        fn f(v: vec4f) { _ = v[4]; }
        fn f(x: f32) { _ = x[0]; }
        ",
        expect![[r#"
            error[unknown-member] "positon": `S` has no member `positon`
              fix: did you mean `position`? "positon" => "position"
            error[unknown-member] "other": `S` has no member `other`
              note: expected `a` or `b`
            error[unknown-member] "xyz": `vec2<f32>` has no member `xyz`
              note: a swizzle is up to four letters, all from `xy` or all from `rg`
            error[unknown-member] "xg": `vec4<f32>` has no member `xg`
              note: a swizzle is up to four letters, all from `xyzw` or all from `rgba`
            error[unknown-member] "integer": `__modf_result_abstract` has no member `integer`
              note: expected `fract` or `whole`
            error[invalid-index] "x": an index must be `i32` or `u32`, not `f32`
              fix: convert it explicitly "x" => "u32(x)"
            error[index-out-of-bounds] "v[4]": index 4 is out of bounds for `vec4<f32>`: its last index is 3
            error[invalid-index] "x": `f32` cannot be indexed
        "#]],
    );
}

#[test]
fn memory() {
    check_each(
        "
        fn f() { var v = vec2f(); _ = &v.x; }
        fn f() { let a = 1; _ = &a; }
        fn f(a: i32) { _ = *a; }
        @group(0) @binding(0) var s: sampler; fn f() { _ = &s; }
        var<workgroup> a: atomic<u32>; fn f() { _ = a + 1; }
        @group(0) @binding(0) var<storage> a: array<u32>; fn f() { _ = arrayLength(a); }
        ",
        expect![[r#"
            error[invalid-memory-access] "&v.x": cannot take the address of `v.x`
              note: a component of a vector has no address
            error[invalid-memory-access] "&a": cannot take the address of `a`
              "a": a `let` names a value, which never changes
              fix: declare it with `var` "let" => "var"
            error[invalid-memory-access] "*a": `*` needs a pointer, but this is `i32`
            error[invalid-memory-access] "&s": cannot take the address of `s`
              fix: textures and samplers are passed as they are "&s" => "s"
            error[invalid-memory-access] "a": `atomic<u32>` cannot be read as a value
              note: atomic functions take its address, as in `atomicLoad(&a)`
            error[invalid-memory-access] "a": `array<u32>` cannot be read as a value
              note: read a part of it, or take its address with `&`
        "#]],
    );
}

#[test]
fn an_error_is_not_repeated_by_what_depends_on_it() {
    check(
        "
        struct S { a: Missing }
        fn make() -> S { return S(unknown); }
        fn f(s: S) -> f32 {
            let a = unknown + 1;
            var b = vec2(a, s.a).xyz;
            b[a] = make().a;
            if (a && b) || (true && sin(b)) { return a; }
            return true;
        }
        ",
        expect![[r#"
            error[unknown-name] "Missing": unknown type `Missing`
            error[unknown-name] "unknown": unknown name `unknown`
            error[type-mismatch] "true": expected `f32`, found `bool`
              "f32": the return type
              fix: convert it explicitly "true" => "f32(true)"
        "#]],
    );
}
