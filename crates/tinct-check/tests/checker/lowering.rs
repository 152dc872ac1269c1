//! The IR that the checker emits.

use crate::run;
use expect_test::{Expect, expect};
use tinct_check::Features;

fn check(source: &str, expected: Expect) {
    let checked = run(source, Features::ALL);
    let module = checked.module.unwrap_or_else(|| panic!("{:?}", checked.diagnostics));
    expected.assert_eq(&tinct_ir::text(&module));
}

#[test]
fn memory_is_read_in_the_order_written() {
    check(
        "var<private> a: array<i32, 2>;
        fn g() -> i32 { return 0; }
        fn f() { a[g()] += a[0] + g(); }",
        expect![[r#"
            var a: ptr<private, array<i32, 2>>

            fn g() -> i32 {
              return 0i
            }

            fn f() {
              %1: i32 = call g()
              %2: ptr<private, i32> = a[%1]
              %3: i32 = load %2
              %4: ptr<private, i32> = a.0
              %5: i32 = load %4
              %6: i32 = call g()
              %7: i32 = %5 + %6
              %8: i32 = %3 + %7
              store %2, %8
              return
            }
        "#]],
    );
}

#[test]
fn constants_fold_but_not_through_a_let() {
    check(
        "const scale = vec2(1, 2) * 1.5;
        fn f(n: u32) -> vec2f { let two = 1 + 1u; let m = n / two; return scale.yx * f32(m); }",
        expect![[r#"
            fn f(%n: u32) -> vec2<f32> {
              %two: u32 = let 2u
              %m: u32 = %n / %two
              %1: f32 = convert %m
              %2: vec2<f32> = vec2<f32>(3.0f, 1.5f) * %1
              return %2
            }
        "#]],
    );
}

#[test]
fn override_expressions_stay_out_of_functions() {
    check(
        "override n = 4u;
        var<workgroup> a: array<u32, n * 2>;
        fn f() { a[n - 1] = select(0u, n, n > 1 && true); _ = n / 2; _ = &a; }",
        expect![[r#"
            override n: u32 = 4u
            $1: u32 = n * 2u
            $2: u32 = n - 1u
            $3: bool = n > 1u
            $4: bool = $3 && true
            $5: u32 = select(0u, n, $4)
            $6: u32 = n / 2u

            var a: ptr<workgroup, array<u32, $1>>

            fn f() {
              %1: ptr<workgroup, u32> = a[$2]
              store %1, $5
              %2: u32 = let $6
              %3: ptr<workgroup, array<u32, $1>> = let a
              return
            }
        "#]],
    );
}

#[test]
fn short_circuits_open_only_for_run_time_operands() {
    check(
        "fn f(b: bool, n: i32) { let folded = true && false; let kept = false && (true || n / 0 > 1); let plain = b || true; }",
        expect![[r#"
            fn f(%b: bool, %n: i32) {
              %folded: bool = let false
              false && {
                true || {
                  %1: i32 = let 0i
                  %2: i32 = %n / %1
                  %3: bool = %2 > 1i
                } %4: bool = yield %3
              } %kept: bool = yield %4
              %b || {
              } %plain: bool = yield true
              return
            }
        "#]],
    );
}

#[test]
fn a_skipped_side_does_not_divide_by_an_override() {
    check(
        "override n = 0; fn f(a: i32) -> bool { return false && a / n > 1; }",
        expect![[r#"
        override n: i32 = 0i

        fn f(%a: i32) -> bool {
          false && {
            %1: i32 = let n
            %2: i32 = %a / %1
            %3: bool = %2 > 1i
          } %4: bool = yield %3
          return %4
        }
    "#]],
    );
}

#[test]
fn control_flow() {
    check(
        "fn f(n: i32) -> i32 {
            for (var i = 0; i < n; i++) {
                switch i { case 1, 2 { continue; } case 3, default { break; } }
            }
            if n < 0 { return 1; } else if n > 0 { return 2; } else { return 3; }
        }",
        expect![[r#"
            fn f(%n: i32) -> i32 {
              %i: ptr<function, i32> = var 0i
              loop {
                %1: i32 = load %i
                %2: bool = %1 < %n
                break unless %2
                %3: i32 = load %i
                switch %3 {
                case 1i, 2i:
                  continue
                case 3i, default:
                  break
                }
              } continuing {
                %4: i32 = load %i
                %5: i32 = %4 + 1i
                store %i, %5
              }
              %6: bool = %n < 0i
              if %6 {
                return 1i
              } else if {
                %7: bool = %n > 0i
              } then %7 {
                return 2i
              } else {
                return 3i
              }
              return 0i
            }
        "#]],
    );
}

#[test]
fn swizzle_assignments() {
    check(
        "fn f(p: ptr<function, vec3f>, v: vec3f, i: u32) { p.yzx = v; p.zx += v.xy; p.zy[i] = 1; }",
        expect![[r#"
            fn f(%p: ptr<function, vec3<f32>>, %v: vec3<f32>, %i: u32) {
              %1: vec3<f32> = %v.zxy
              store %p, %1
              %2: vec3<f32> = load %p
              %3: vec2<f32> = %2.zx
              %4: vec2<f32> = %v.xy
              %5: vec2<f32> = %3 + %4
              %6: f32 = %5.0
              %7: ptr<function, f32> = %p.2
              store %7, %6
              %8: f32 = %5.1
              %9: ptr<function, f32> = %p.0
              store %9, %8
              %10: u32 = vec2<u32>(2u, 1u)[%i]
              %11: ptr<function, f32> = %p[%10]
              store %11, 1.0f
              return
            }
        "#]],
    );
}
