//! A syntax error in a statement hides no error in the others, and brings on none.

use crate::codes;
use tinct_check::Features;
use tinct_ir::Code::{self, *};

#[track_caller]
fn reports(source: &str, expected: &[Code]) {
    assert_eq!(codes(source, Features::ALL), expected, "{source}");
}

#[test]
fn the_other_statements_and_the_callers_are_checked() {
    reports(
        "fn f(a: u32) { let b: f32 = a; max(a, ; missing(); } fn g() { f(); }",
        &[TypeMismatch, UnexpectedToken, UnknownName, ArgumentCount],
    );
}

#[test]
fn a_damaged_statement_may_have_been_anything() {
    for source in [
        "fn f() -> f32 { return 1 + ; }",
        "fn f() { loop { if 1 < { break; } } }",
        "fn f() { switch 1 { case 1 + : {} default {} } }",
        "fn f() { loop { continuing { break if true; a. ; } } }",
        "const a = true; fn f() -> f32 { let a = 1 + ; return a; }",
        "const a = true; fn f() -> f32 { float a = 1; return a; }",
        "fn f() -> f32 { var<function> a: = 1; return a; }",
        "fn f(a: u32) { if a & 1 == 0 && true {} }",
    ] {
        assert_eq!(codes(source, Features::ALL).len(), 1, "{source}");
    }
    reports("fn f() {\n#if A\nlet a = 1;\n#else\nlet a = 2;\n}", &[ForeignSyntax; 2]);
}

#[test]
fn a_function_is_left_alone_if_its_header_or_its_braces_are_in_doubt() {
    reports("@fragmnet fn f(@location(0) a: f32) {}", &[UnknownWord]);
    reports("fn f() { if true { \n var<private> a = 1; fn g() { a = 2; }", &[UnexpectedToken]);
    reports("fn f() { for (var i = 0; ; ) { if true i++; } i++; } }", &[UnexpectedToken; 2]);
}

#[test]
fn an_error_in_one_operand_hides_none_in_the_others() {
    reports("const a = max(1 + b, vec2(2, c).x) * -d;", &[UnknownName; 3]);
    reports("fn f() { _ = array(f, 1, (f)); }", &[WrongKindOfName; 2]);
}

#[test]
fn an_error_in_an_attribute_brings_on_none_in_a_call() {
    let rest = "fn g() { f(1); } var<private> v: u32;";
    for header in ["@workgroup_size(v) fn f(a: u32)", "fn f(@location(v) a: u32)"] {
        let codes = codes(&format!("@compute {header} {{}} {rest}"), Features::ALL);
        assert!(!codes.contains(&ArgumentCount), "{header}");
    }
}
