use crate::diagnose;
use expect_test::{Expect, expect};
use std::fmt::Write;
use tinct_check::Features;

fn explains(source: &str, expected: Expect) {
    let (source, diagnostics) = diagnose(source, Features::ALL);
    let mut shown = String::new();
    for diagnostic in diagnostics {
        let at = &source[diagnostic.span.range()];
        writeln!(shown, "{} [{at}] {}", diagnostic.code, diagnostic.message).unwrap();
        for label in &diagnostic.labels {
            writeln!(shown, "  [{}] {}", &source[label.span.range()], label.message).unwrap();
        }
        for note in &diagnostic.notes {
            writeln!(shown, "  = {note}").unwrap();
        }
    }
    expected.assert_eq(&shown);
}

#[test]
fn from_an_input_through_a_variable_and_a_parameter() {
    explains(
        "@group(0) @binding(0) var t: texture_2d<f32>;
        @group(0) @binding(1) var s: sampler;
        fn shade(lit: bool, at: vec2f) -> vec4f {
            if !lit { return vec4f(); }
            return textureSample(t, s, at);
        }
        @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
            var inside = false;
            if uv.x > 0 { inside = true; }
            return shade(inside, uv);
        }",
        expect![[r#"
            derivative-uniformity [textureSample(t, s, at)] `textureSample` must be called in uniform control flow
              [uv] (1) the input `uv` may differ between invocations
              [uv.x > 0] (2) it decides which branch is taken
              [inside = true;] (3) that makes `inside` non-uniform here
              [shade(inside, uv)] (4) it is passed to `shade` as `lit`
              [!lit] (5) it decides which branch is taken
              [textureSample(t, s, at)] (6) so only some invocations may get here
              = move the call to where every invocation gets to it, or use `textureSampleLevel` or `textureSampleGrad`
              = if the invocations do agree, `@diagnostic(off, derivative_uniformity)` allows the call
        "#]],
    );
}

#[test]
fn out_of_a_callee_and_round_a_loop() {
    explains(
        "var<workgroup> count: atomic<u32>;
        fn take() -> u32 { return atomicSub(&count, 1); }
        fn refresh(p: ptr<function, u32>) { *p = take(); }
        fn sync() { workgroupBarrier(); }
        fn f() { var left = 1u; while left > 0 { sync(); refresh(&left); } }",
        expect![[r#"
            barrier-uniformity [workgroupBarrier()] `workgroupBarrier` must be called in uniform control flow
              [atomicSub(&count, 1)] (1) the result of `atomicSub` may differ between invocations
              [return atomicSub(&count, 1);] (2) what is returned here depends on it
              [take()] (3) the result of `take` depends on it
              [*p = take();] (4) that makes `p` non-uniform here
              [refresh(&left)] (5) `left` is non-uniform after this call to `refresh`
              [left > 0] (6) it decides when the loop ends
              [sync()] (7) so only some invocations call `sync`
              [workgroupBarrier()] (8) so only some invocations may get here
              = move the call to where every invocation gets to it, or share one value for the condition with `workgroupUniformLoad`
        "#]],
    );
}

#[test]
fn an_argument_that_must_be_uniform() {
    explains(
        "fn shift(by: ptr<function, u32>) { _ = subgroupShuffleUp(1, *by); }
        fn f() { var n = own; shift(&n); }",
        expect![[r#"
            subgroup-uniformity [subgroupShuffleUp(1, *by)] the delta given to `subgroupShuffleUp` must be uniform
              [own] (1) what is read from `own`, in private memory, may differ between invocations
              [n] (2) `n` starts with a value that depends on it
              [shift(&n)] (3) it is passed to `shift` through `by`
              [subgroupShuffleUp(1, *by)] (4) so invocations may not agree on it here
              = `subgroupShuffle` lets each invocation pick its source
              = if the invocations do agree, `@diagnostic(off, subgroup_uniformity)` allows the call
        "#]],
    );
}

#[test]
fn both_names_of_aliased_memory() {
    explains(
        "fn reset() { own = 0; }
        fn peek(p: ptr<private, u32>) { reset(); _ = *p; }
        fn copy(to: ptr<function, u32>, src: ptr<function, u32>) { *to = *src; }
        fn f() { var n: u32; peek(&own); copy(&n, &n); }",
        expect![[r#"
            aliased-pointer [peek(&own)] `peek` is given a pointer to `own`, and also uses it by name
              [*p] `own` is read through the pointer here
              [reset()] `peek` calls `reset` here
              [own = 0;] and is written under its own name here
              = memory that a function writes must have only one name in it: pass a copy, or use the one pointer throughout
            aliased-pointer [copy(&n, &n)] `copy` is given two pointers to `n`, and writes through one
              [*src] `n` is read through one pointer here
              [*to = *src;] and is written through the other here
              = memory that a function writes must have only one name in it: pass a copy, or use the one pointer throughout
        "#]],
    );
}

#[test]
fn the_calls_from_an_entry_point() {
    explains(
        "@group(3) @binding(0) var<storage> rival: u32;
        fn inner() { if rival > 0 { discard; } }
        fn outer() { inner(); }
        @compute @workgroup_size(1) fn main() { _ = same; outer(); }",
        expect![[r#"
            duplicate-binding [rival] `main` uses `same` and `rival`, which are both at `@group(3) @binding(0)`
              [same] `same` is declared here
              [same] `same` is used here
              [rival] `rival` is declared here
              [outer()] `main` calls `outer` here
              [inner()] `outer` calls `inner` here
              = give one of them another binding
            wrong-stage [discard;] `discard` cannot be used in a compute shader
              [main] `main` is a compute shader
              [outer()] `main` calls `outer` here
              [inner()] `outer` calls `inner` here
              = only fragment shaders may use it
        "#]],
    );
}

#[test]
fn the_view_that_a_buffer_is_too_small_for() {
    explains(
        "@group(0) @binding(0) var<storage> bytes: buffer<16>;
        fn last(p: ptr<storage, buffer>) -> u32 { return *bufferView<u32>(p, 16); }
        fn f() { _ = last(&bytes); }",
        expect![[r#"
            buffer-too-small [last(&bytes)] `bytes` holds 16 bytes, but `last` needs 20
              [bufferView<u32>(p, 16)] this view needs a buffer of at least 20 bytes
        "#]],
    );
}
