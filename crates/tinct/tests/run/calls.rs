use crate::{call, program, summary};
use tinct::run::{Options, Value};

#[track_caller]
fn check(signature: &str, expression: &str, arguments: &[Value], expected: impl Into<Value>) {
    let output =
        call(&format!("enable f16; fn f{signature} {{ return {expression}; }}"), arguments);
    assert_eq!(output.unwrap().result, Some(expected.into()), "{expression}");
}

#[test]
fn what_is_an_error_in_a_constant_has_a_value_at_run_time() {
    let integers = "(a: i32, b: i32) -> i32";
    check(integers, "a / b", &[7.into(), 0.into()], 7);
    check(integers, "a % b", &[7.into(), 0.into()], 0);
    check(integers, "a / b", &[i32::MIN.into(), (-1).into()], i32::MIN);
    check(integers, "a % b", &[i32::MIN.into(), (-1).into()], 0);
    check(integers, "a << u32(b)", &[3.into(), 63.into()], i32::MIN);
    check(integers, "extractBits(a, 28, u32(b))", &[i32::MIN.into(), 99.into()], -8);
    check(integers, "clamp(0, a, b)", &[5.into(), 2.into()], 2);
    check("(a: f32) -> f32", "1 / a", &[0.into()], f64::INFINITY);
    check("(a: f16) -> f16", "a * a", &[300.into()], f64::INFINITY);
    check(
        "(a: f32) -> vec2<bool>",
        "vec2(sqrt(a) == sqrt(a), log(a) != 0)",
        &[(-1).into()],
        [false, true],
    );
    check("(a: f32) -> f32", "max(a, 2)", &[f64::NAN.into()], 2.0);
}

#[test]
fn floats_come_back_as_they_were_written() {
    check("(a: f32) -> f32", "a", &[0.1.into()], 0.1);
    check("(a: f16) -> f32", "f32(a)", &[0.1.into()], 0.099_975_586);
    check(
        "(a: mat2x3f) -> mat3x2f",
        "transpose(a)",
        &[[[1, 2, 3], [4, 5, 6]].into()],
        [[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]],
    );
}

#[test]
fn a_pointer_argument_shows_what_was_written() {
    let source = "struct S { a: u32, b: vec2i } fn f(p: ptr<function, S>) { p.b.y += i32(p.a); }";
    let value = |y: i32| Value::of([("a", 2.into()), ("b", [0, y].into())]);
    assert_eq!(call(source, &[value(5)]).unwrap().arguments["p"], value(7));
}

#[test]
fn a_fragment_shader_can_be_called() {
    let source = "@fragment fn f(@location(0) a: f32) -> @location(0) f32 { if a < 0 { discard; } return a; }";
    assert_eq!(call(source, &[2.into()]).unwrap().result, Some(2.0.into()));
    let discarded = call(source, &[(-2).into()]).unwrap();
    assert_eq!((discarded.discarded, discarded.result), (true, None));
}

#[test]
fn overrides_take_their_values() {
    let mut options = Options::default();
    let program = program(
        "override a: u32; override b = a * 2; var<private> c = b + 1; fn f() -> u32 { return c; }",
    );
    assert!(summary(program.call("f", &[], &options)).contains("missing-override"));
    options.overrides.insert("a".into(), 20.0);
    assert_eq!(program.call("f", &[], &options).unwrap().result, Some(41.into()));
}

#[test]
fn deep_calls_take_no_stack() {
    let chain = (1..20_000).map(|n| format!("fn f{n}() -> u32 {{ return f{}() + 1; }}", n - 1));
    let program = program(&("fn f0() -> u32 { return 1; }".to_owned() + &String::from_iter(chain)));
    let run = move || program.call("f19999", &[], &Options::default()).unwrap().result;
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap(), Some(20_000.into()));
}

#[test]
fn wrong_arguments_are_traced_to_their_place() {
    let source = "struct S { a: array<u32, 2>, b: f16 } fn f(s: S) {}";
    let error = |arguments: &[Value]| summary(call(&format!("enable f16; {source}"), arguments));
    let with = |a: Value, b: Value| error(&[Value::of([("a", a), ("b", b)])]);
    for (found, expected) in [
        (error(&[]), "`f` takes 1 argument, not 0"),
        (error(&[1.into()]), "`s` must be an object for `S`, not 1"),
        (error(&[Value::of([("a", [0, 0].into())])]), "`s.b` is missing"),
        (error(&[Value::of([("c", 0.into())])]), "`s` has `c`, which `S` does not"),
        (with([0].into(), 0.into()), "`s.a` must be a list of 2, not a list of 1"),
        (with([0, -1].into(), 0.into()), "`s.a[1]` must be a value of `u32`, not -1"),
        (with([0.5, 0.0].into(), 0.into()), "`s.a[0]` must be a value of `u32`, not 0.5"),
        (with([0, 0].into(), 70_000.into()), "`s.b` must be a value of `f16`, not 70000"),
    ] {
        assert!(found.ends_with(expected), "{found}");
    }
}
