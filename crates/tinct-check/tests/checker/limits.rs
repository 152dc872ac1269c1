//! Chains of any length, and nesting up to the limits, all on a small stack.

use crate::{codes, shown};
use expect_test::expect;
use tinct_check::Features;
use tinct_ir::Code::{self, *};
use tinct_syntax::limits;

const LINKS: usize = 100_000;

fn codes_on_a_small_stack(source: String) -> Vec<Code> {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(move || codes(&source, Features::ALL)).unwrap().join().unwrap()
}

fn in_function(body: String) -> Vec<Code> {
    codes_on_a_small_stack(format!("fn f(a: i32, b: bool, v: vec2f) {{ {body} }}"))
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn nest(open: &str, inside: &str, close: &str, depth: u32) -> String {
    [open.repeat(depth as usize), close.repeat(depth as usize)].join(inside)
}

#[test]
fn chains_in_a_function_are_accepted_with_a_warning() {
    for (start, link, end) in [
        ("_ = a", " + a", ";"),
        ("_ = b", " && b", ";"),
        ("_ = v", ".yx", ";"),
        ("_ = ", "~", "a;"),
        ("if b {}", " else if b {}", ""),
    ] {
        assert_eq!(
            in_function(format!("{start}{}{end}", link.repeat(LINKS))),
            [NotPortable],
            "{link}"
        );
    }
}

#[test]
fn chains_of_declarations_are_accepted() {
    let chain = |link: fn(usize, usize) -> String, last: String| {
        codes_on_a_small_stack(numbered(LINKS, |it| link(it, it + 1)) + &last)
    };
    assert_eq!(chain(|a, b| format!("const c{a} = c{b} + 1;"), format!("const c{LINKS} = 0;")), []);
    assert_eq!(
        chain(|a, b| format!("override o{a} = o{b} + 1;"), format!("override o{LINKS} = 0;")),
        []
    );
    assert_eq!(chain(|a, b| format!("alias A{a} = A{b};"), format!("alias A{LINKS} = f32;")), []);
    assert_eq!(chain(|a, b| format!("fn f{a}() {{ f{b}(); }}"), format!("fn f{LINKS}() {{}}")), []);
    assert_eq!(
        chain(|a, b| format!("fn f{a}() {{ f{b}(); }}"), format!("fn f{LINKS}() {{ f0(); }}")),
        [CyclicDeclaration]
    );
}

#[test]
fn nesting_is_accepted_up_to_the_limits() {
    let blocks = [
        ("{", "}"),
        ("if b {", "}"),
        ("loop {", "break; }"),
        ("for (; b;) {", "}"),
        ("loop { continuing {", "break if b; } }"),
    ];
    let expressions = [
        ("(", "a", ")"),
        ("abs(", "a", ")"),
        ("b && (", "b", ")"),
        ("vec2(0)[a + a * ", "a", "]"),
        ("array<i32, ", "1", ">(1)[0]"),
    ];
    for ((open, close), (before, inside, after)) in blocks.into_iter().zip(expressions) {
        let braces = open.matches('{').count() as u32;
        let nested = |blocks, depth| {
            in_function(nest(
                open,
                &format!("_ = {};", nest(before, inside, after, depth)),
                close,
                blocks,
            ))
        };
        let deepest = (limits::BRACE_DEPTH - 1) / braces;
        assert_eq!(nested(deepest, limits::EXPRESSION_DEPTH), [NotPortable], "{open} {before}");
        assert_eq!(nested(deepest + 1, 0), [NotPortable, LimitExceeded], "{open}");
        assert_eq!(
            nested(0, limits::EXPRESSION_DEPTH + 1).last(),
            Some(&LimitExceeded),
            "{before}"
        );
    }
}

#[test]
fn the_longest_ways_round_the_parser_fit_the_stack() {
    let openings = [("abs(", ")"), ("v[", "]"), ("(", ")"), ("(v)[", "]"), ("true[", "]")];
    for (open, close) in openings.into_iter().chain([("static(", ")"), ("static[", "]")]) {
        let value = nest(&format!("a--~{open}"), "a", close, limits::EXPRESSION_DEPTH);
        let body = nest("if b {", &format!("_ = {value};"), "}", limits::BRACE_DEPTH - 1);
        assert!(!in_function(body).contains(&LimitExceeded), "{open}");
    }
}

#[test]
fn the_warning_starts_where_chrome_stops() {
    let boundary = |longest: u32, body: &dyn Fn(u32) -> String| {
        assert_eq!(in_function(body(longest)), [], "{}", body(1));
        assert_eq!(in_function(body(longest + 1)), [NotPortable], "{}", body(1));
    };
    boundary(124, &|n| format!("if b {{}}{}", " else if b {}".repeat(n as usize)));
    boundary(512, &|n| format!("_ = a{};", " + a".repeat(n as usize)));
    boundary(63, &|n| nest("if b {", "", "}", n));
    boundary(126, &|n| nest("{", "", "}", n));
    boundary(126, &|n| format!("_ = {};", nest("(", "a", ")", n)));
    boundary(126, &|n| format!("_ = {}a;", "~".repeat(n as usize)));
}

#[test]
fn sizes_are_accepted_up_to_the_limits() {
    let boundary = |limit: usize, source: &dyn Fn(usize) -> String| {
        assert_eq!(codes_on_a_small_stack(source(limit)), [], "{}", source(1));
        assert_eq!(codes_on_a_small_stack(source(limit + 1)), [LimitExceeded], "{}", source(1));
    };
    boundary(limits::MEMBERS, &|n| {
        format!("struct S {{ {} }}", numbered(n, |it| format!("m{it}: f32,")))
    });
    boundary(limits::PARAMETERS, &|n| {
        format!("fn f({}) {{}}", numbered(n, |it| format!("p{it}: f32,")))
    });
    boundary(limits::CASE_SELECTORS, &|n| {
        format!(
            "fn f() {{ switch 0 {{ case {} default {{}} }} }}",
            numbered(n - 1, |it| format!("{it},"))
        )
    });
    boundary(limits::CONSTRUCTED_ELEMENTS as usize, &|n| {
        format!("const a = array({});", "1,".repeat(n))
    });
    boundary(limits::ARRAY_ELEMENTS as usize, &|n| {
        format!("struct S {{ a: array<u32, {n}> }} var<private> s: S;")
    });
    boundary(limits::TYPE_DEPTH as usize, &|n| {
        numbered(n, |it| format!("alias A{} = array<A{it}, 1>;", it + 1)) + "alias A0 = f32;"
    });
    boundary((1 << 30) - 1, &|n| format!("alias A = array<u32, {n}>;"));
}

#[test]
fn errors_and_warnings_are_capped() {
    for statement in ["_ = 1u + 1i;", "_ = +;", "@diagnostic(off, nonsense) {}"] {
        let found = in_function(statement.repeat(LINKS));
        assert_eq!((found.len(), found.last()), (limits::ERRORS + 1, Some(&LimitExceeded)));
    }
}

#[test]
fn messages() {
    let all = [
        " ".repeat(limits::SOURCE_SIZE + 1),
        format!("fn f() {}", nest("{", "", "}", 200)),
        "var<private> a: array<u32, 70000>;".to_owned(),
    ];
    expect![[r#"
        error[limit-exceeded] "": the source is larger than the limit of 64 MiB
        warning[not-portable] "{": Chrome refuses statements nested this deep
          note: it counts each `else if` as one more level; try a `switch` or a function
        error[limit-exceeded] "{": blocks are nested more than 128 deep
        error[limit-exceeded] "array<u32, 70000>": outside `storage`, an array may have at most 65535 elements, not 70000
    "#]].assert_eq(&all.map(|source| shown(&source, Features::ALL)).concat());
}
