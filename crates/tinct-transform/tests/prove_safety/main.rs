//! Each proof is a claim that a guard can go. These tests hold the analysis to the claims that it
//! should make, and run random shaders to see that it makes no false one.

mod generate;
mod machine;

use tinct_check::{Features, check};
use tinct_ir::{BinaryOp, Module, Op};
use tinct_transform::engine::run;
use tinct_transform::transforms::ProveSafety;

/// `body`, with unknown inputs `u` and `s`, and the invocation's `id` and `lane`.
fn proven(body: &str) -> Module {
    let source = format!(
        "@group(0) @binding(0) var<storage, read_write> open: array<u32>;
         @group(0) @binding(1) var<storage, read_write> other: array<u32>;
         var<private> eight: array<u32, 8>;
         var<private> u: u32;
         var<private> s: i32;
         fn bump(p: ptr<function, u32>) {{ *p += 1; }}
         @compute @workgroup_size(8, 16)
         fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {{
             {body}
         }}"
    );
    let checked = check(&source, &Features::ALL);
    let module = checked.module.unwrap_or_else(|| panic!("{:?}\n{source}", checked.diagnostics));
    run(&module, &[&ProveSafety]).unwrap()
}

/// Checks whether the last instruction of a kind is proven in each body.
#[track_caller]
fn check_all(is_of_kind: fn(Op) -> bool, expected: bool, bodies: &[&str]) {
    for body in bodies {
        let module = proven(body);
        let code = &module.entry_points().next().unwrap().1.body;
        let (id, _) = code.iter().rfind(|(_, inst)| is_of_kind(inst.op)).unwrap();
        assert_eq!(code.is_proven(id), expected, "{body}");
    }
}

fn is_index(op: Op) -> bool {
    matches!(op, Op::Index { .. })
}

fn is_loop(op: Op) -> bool {
    op == Op::Loop
}

fn is_division(op: Op) -> bool {
    matches!(op, Op::Binary(BinaryOp::Divide | BinaryOp::Remainder, ..))
}

#[test]
fn indices_that_are_in_bounds() {
    let bodies = [
        "eight[u & 7] = 0;",
        "eight[u % 8] = 0;",
        "eight[u >> 29] = 0;",
        "eight[min(u, 7)] = 0;",
        "eight[clamp(s, 0, 7)] = 0;",
        "eight[id.x] = 0;",
        "eight[lane / 16] = 0;",
        "eight[id.y / 4 * 2 + u32(s > 0)] = 0;",
        "let i = u; if i < 8 { eight[i] = 0; }",
        "let i = s; if i >= 0 && i <= 7 { eight[i] = 0; }",
        "let i = s; if i < 0 || i > 7 { return; } eight[i] = 0;",
        "let i = u; if i > 20 { } else if i >= 8 { } else { eight[i] = 0; }",
        "var i = u; if i < 8 { eight[i] = 0; }",
        "if id.y >= 4 { eight[(id.y - 4) / 2] = 0; }",
        "for (var i = 0; i < 8; i++) { eight[i] = 0; }",
        "for (var i = 7; i >= 0; i--) { eight[i] = 0; }",
        "for (var n = 4u; n > 0; n >>= 1) { eight[n + 3] = 0; }",
        "for (var i = 0; i < 2; i++) { for (var j = 0; j < 4; j++) { eight[i * 4 + j] = 0; } }",
        "var i = 0; loop { if i < 8 { } else { break; } eight[i] = 0; continuing { i += 1; } }",
        "if lane < arrayLength(&open) { open[lane] = 0; }",
        "for (var i = 0u; i < arrayLength(&open); i++) { open[i] = 0; }",
        "open[arrayLength(&open) - 1] = 0;",
    ];
    check_all(is_index, true, &bodies);
}

#[test]
fn indices_that_may_not_be() {
    let bodies = [
        "eight[u & 8] = 0;",
        "eight[s % 8] = 0;",
        "eight[min(s, 7)] = 0;",
        "eight[id.y] = 0;",
        "eight[id.x - 1] = 0;",
        "if u < 8 { eight[u] = 0; }",
        "let i = s; if i < 8 { eight[i] = 0; }",
        "let i = u; if i < 8 { } eight[i] = 0;",
        "let i = u; if i < 8 || s > 0 { eight[i] = 0; }",
        "let i = u; if i + 1 < 8 { eight[i] = 0; }",
        "var i = u; if i < 8 { bump(&i); eight[i] = 0; }",
        "var i = 0u; let p = &i; *p = u; eight[i] = 0;",
        "var i = 0u; if s > 0 { i = u; } eight[i] = 0;",
        "var i = 0u; while s > 0 { eight[i] = 0; i++; }",
        "for (var i = 0; i <= 8; i++) { eight[i] = 0; }",
        "for (var i = 0; i < 8; i++) { eight[i] = 0; i -= 2; }",
        "for (var i = 7u; i >= 0; i--) { eight[i] = 0; }",
        "var i = 0; while i < 8 { i++; eight[i] = 0; }",
        "let i = u; loop { if s > 0 { continue; } if i >= 8 { break; } continuing { eight[i] = 0; } }",
        "if lane < arrayLength(&other) { open[lane] = 0; }",
        "if lane <= arrayLength(&open) { open[lane] = 0; }",
        "let i = s; if i < i32(arrayLength(&open)) { open[i] = 0; }",
    ];
    check_all(is_index, false, &bodies);
}

#[test]
fn loops_that_end() {
    let bodies = [
        "for (var i = 0u; i < u; i++) { }",
        "for (var i = s; i > s; i--) { }",
        "for (var i = lane; i < 1000; i += 128) { }",
        "for (var i = 0u; i != 10; i += 3) { }",
        "let n = u & 0xffff; let step = 4u; for (var i = 0u; i <= n; i += step) { }",
        "for (var n = u; n > 0; n /= 2) { }",
        "for (var i = 0; i < 8 && s > 0; i++) { if u > 0 { continue; } }",
        "var i = 0; loop { if i >= s { break; } i++; }",
        "var i = 0; loop { continuing { i++; break if i >= 4; } }",
    ];
    check_all(is_loop, true, &bodies);
}

#[test]
fn loops_that_may_not() {
    let bodies = [
        "while u > 0 { }",
        "for (var i = 0u; i <= u; i++) { }",
        "for (var i = 0u; i < u; i += 2) { }",
        "for (var i = 0u; i != 9; i += 2) { }",
        "for (var i = 0u; i != u; i++) { }",
        "for (var i = 9u; i >= 0; i--) { }",
        "for (var i = 0u; i < 8; i += u) { }",
        "for (var i = 0u; i < 8; i++) { i = u; }",
        "for (var i = 0u; i < 8; i++) { bump(&i); }",
        "for (var i = 0; i < 8 || s > 0; i++) { }",
        "for (var n = s; n != 0; n >>= 1) { }",
        "var i = 0; while i < 8 { if s > 0 { i++; } }",
        "var i = 0; while i < 8 { if s > 0 { continue; } i++; }",
        "var i = 0; let stale = i; while stale < 8 { i++; }",
        "loop { var i = 0; if i >= 8 { break; } i++; }",
        "var i = 0; loop { switch s { default: { if i >= 8 { break; } } } i++; if u > 0 { break; } }",
    ];
    check_all(is_loop, false, &bodies);
}

#[test]
fn divisions() {
    let safe =
        ["u = u / (lane + 1);", "let d = u; if d != 0 { u = lane % d; }", "s = (s & 255) % 3;"];
    check_all(is_division, true, &safe);
    let unsafe_ = [
        "u = u / lane;",
        "u = lane / (u + 1);",
        "s = s % 3;",
        "let d = s; if d != 0 { s = s / d; }",
    ];
    check_all(is_division, false, &unsafe_);
}

#[test]
fn no_claim_about_a_random_shader_is_false() {
    let mut claims_met = 0;
    for seed in 0..3000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let body = generate::body(&mut random);
        let module = proven(&body);
        for _ in 0..12 {
            match machine::run(&module, &mut random) {
                Ok(met) => claims_met += met,
                Err(span) => panic!(
                    "false claim about `{}` in:\n{body}",
                    &module.names.source()[span.range()]
                ),
            }
        }
    }
    assert!(claims_met > 100_000, "only {claims_met} claims were put to the test");
}
