//! The parser and the checker, from source text to diagnostics or IR.

mod declaration_errors;
mod expression_errors;
mod features;
mod limits;
mod lowering;
mod recovery;
mod statement_errors;
mod syntax_errors;
mod verdicts;

use expect_test::Expect;
use std::fmt::Write;
use tinct_check::{Checked, Features};
use tinct_ir::{Code, Diagnostic, Severity, Span};

/// Checks `source`, and holds the result to what `Checked` promises.
#[track_caller]
fn run(source: &str, features: Features) -> Checked {
    let checked = tinct_check::check(source, &features);
    let has_error = checked.diagnostics.iter().any(|it| it.severity == Severity::Error);
    assert_eq!(checked.module.is_none(), has_error, "{source}");
    if let Some(module) = &checked.module {
        assert_eq!(tinct_ir::verify(module), Ok(()), "{source}");
    }
    checked
}

fn codes(source: &str, features: Features) -> Vec<Code> {
    run(source, features).diagnostics.iter().map(|diagnostic| diagnostic.code).collect()
}

#[track_caller]
fn accepts(source: &str) {
    assert_eq!(run(source, Features::ALL).diagnostics, [], "{source}");
}

#[track_caller]
fn rejects(code: Code, source: &str) {
    assert_eq!(codes(source, Features::ALL), [code], "{source}");
}

/// Compares the diagnostics of each line of `shaders`, which is a shader of its own.
fn check_each(shaders: &str, expected: Expect) {
    let shaders = shaders.lines().map(str::trim).filter(|line| !line.is_empty());
    expected.assert_eq(&shaders.map(|shader| shown(shader, Features::ALL)).collect::<String>());
}

fn check(source: &str, expected: Expect) {
    expected.assert_eq(&shown(source, Features::ALL));
}

#[track_caller]
fn shown(source: &str, features: Features) -> String {
    let diagnostics = run(source, features).diagnostics;
    assert!(!diagnostics.is_empty(), "nothing is said of: {source}");
    diagnostics.iter().map(|diagnostic| show(source, diagnostic)).collect()
}

fn show(source: &str, diagnostic: &Diagnostic) -> String {
    let text = |span: Span| source.get(span.range()).unwrap_or_default();
    let severity = format!("{:?}", diagnostic.severity).to_lowercase();
    let mut out = format!(
        "{severity}[{}] {:?}: {}\n",
        diagnostic.code,
        text(diagnostic.span),
        diagnostic.message
    );
    for label in &diagnostic.labels {
        writeln!(out, "  {:?}: {}", text(label.span), label.message).unwrap();
    }
    for note in &diagnostic.notes {
        writeln!(out, "  note: {note}").unwrap();
    }
    if let Some(fix) = &diagnostic.fix {
        writeln!(out, "  fix: {} {:?} => {:?}", fix.message, text(fix.span), fix.replacement)
            .unwrap();
    }
    out
}

#[test]
fn every_code_is_shown_by_a_test() {
    let tests = [
        include_str!("declaration_errors.rs"),
        include_str!("expression_errors.rs"),
        include_str!("features.rs"),
        include_str!("limits.rs"),
        include_str!("statement_errors.rs"),
        include_str!("syntax_errors.rs"),
    ];
    for code in Code::ALL.iter().filter(|&&code| code <= Code::UnknownDiagnosticRule) {
        assert!(tests.iter().any(|test| test.contains(&format!("[{code}]"))), "{code}");
    }
}

#[test]
fn a_fix_mends_its_fault() {
    for source in [
        "fn f() { let a = 1\n let b = 2; }",
        "@stage(fragment) fn f() {}",
        "[[group(0), binding(0)]] var s: sampler;",
        "type A = f32;",
        "void f() {}",
        "fn f(float3 v) {}",
        "fn f() { float3 v = vec3(1.0); }",
        "fn f() { let mut a = 1; }",
        "fn f() { let a: i32; }",
        "fn f() { var i = 0; ++i; }",
        "fn f(): f32 { return 1; }",
        "fn f(a: u32) -> u32 { return a << 1 | a; }",
        "fn f(x: f32, n: u32) -> f32 { return x * n; }",
        "fn f(x: f32, n: u32) -> f32 { return n * x; }",
        "fn f(n: i32) -> f32 { return n * 0.5; }",
        "fn f(n: i32) -> i32 { return n << n; }",
        "fn f(v: vec3f) -> vec3f { return max(v, 0.0); }",
        "fn f(v: vec3f) -> vec3f { return clamp(v, 0.0, 1.0); }",
        "fn f(n: i32) -> f32 { return sqrt(n); }",
        "fn f(v: vec3f) { if v == v {} }",
        "fn f(a: f32) -> f32 { return lerp(a, a, a); }",
        "fn f() { let a = 1; a = 2; }",
        "fn f(a: i32) { const b = a; }",
        "fn g(p: ptr<function, i32>) {} fn f() { var a = 1; g(a); }",
        "fn f(p: ptr<function, i32>) { p = 1; }",
        "fn f(p: ptr<function, i32>) -> i32 { return p + 1; }",
        "fn f() { var a = 1.0; a++; }",
        "fn f() { sin(1.0); }",
        "fn f() -> f16 { return 1h; }",
        "let a = 1;",
        "var a = 1;",
        "var s: sampler;",
        "@compute fn f() {}",
        "@fragment fn f(@location(0) n: u32) {}",
        "@group(0) @binding(0) var<storage> n: u32; fn f() { n = 1; }",
    ] {
        let diagnostics = run(source, Features::ALL).diagnostics;
        let [diagnostic] = &diagnostics[..] else { panic!("{source}: {diagnostics:?}") };
        let fix = diagnostic.fix.as_ref().expect(source);
        let mut mended = source.to_owned();
        mended.replace_range(fix.span.range(), &fix.replacement);
        accepts(&mended);
    }
}
