//! One function that is long in some way.

use super::{N, Shape, compute, each, shape};

pub(super) const STATEMENTS: &[Shape] = &[
    shape("statements", 5 * N, |n| compute("", &each(n, "x = x * 3 + #;"))),
    shape("statements on one line", N, |n| compute("", &"x = x * 3 + i; ".repeat(n))),
    shape("lets", N, |n| {
        compute("", &format!("let a0 = x; {} x = a{n};", each(n, "let a$ = a# * i + 1;")))
    }),
    shape("lets used at the end", N, |n| {
        compute("", &format!("{}{}", each(n, "let a# = data[#];"), each(n, "x ^= a#;")))
    }),
    shape("lets across stores", N, |n| {
        compute("", &format!("{}{}", each(n, "let a# = x + #;"), each(n, "data[#] = a#;")))
    }),
    shape("unused lets", N, |n| compute("", &each(n, "let a# = x + #;"))),
    shape("pointer lets", N, |n| {
        compute("", &format!("let p0 = &x; {}", each(n, "let p$ = &*p#; *p$ += 1;")))
    }),
    shape("variables", N, |n| compute("", &each(n, "var v# = x + #; x ^= v#;"))),
    shape("reuses of one name", N, |n| {
        compute("", &"{ var a = x; let b = a * i; x += b + b; }".repeat(n))
    }),
    shape("names that look renamed", N, |n| {
        compute("", &each(n, "var a_# = x; { var a = a_#; x += a; }"))
    }),
    shape("ifs", N, |n| compute("", &each(n, "if x > # { x -= i; } else { x += 2; }"))),
    shape("else ifs", N, |n| {
        compute("", &format!("if x == i {{}} {}", each(n, "else if x == # { x = data[$]; }")))
    }),
    shape("else ifs with calls", N, |n| {
        let declarations = "fn next() -> u32 { data[0]++; return data[0]; }";
        compute(
            declarations,
            &format!("if x == i {{}} {}", each(n, "else if next() == # { x++; }")),
        )
    }),
    shape("early returns", N, |n| {
        compute("", &each(n, "if i == # { return; } x += data[i / (x + 1)];"))
    }),
    shape("cases", N, |n| {
        compute("", &format!("switch x {{ {} default {{}} }}", each(n, "case # { x = data[$]; }")))
    }),
    shape("selectors of one case", N, |n| {
        compute("", &format!("switch x {{ case {} {{ x++; }} default {{}} }}", each(n, "#,")))
    }),
    shape("switches", N, |n| {
        compute("", &each(n, "switch x { case # { x++; } default { break; } }"))
    }),
    shape("counted loops", N, |n| {
        compute("", &each(n, "for (var k = 0u; k < $; k++) { x += data[k]; }"))
    }),
    shape("unbounded loops", N, |n| compute("", &each(n, "while x != # { x = data[x]; }"))),
    shape("exits of one loop", N, |n| {
        compute(
            "",
            &format!("loop {{ {} }}", each(n, "if x == # { break; } if x == i { continue; } x++;")),
        )
    }),
    shape("continues in a switch", N, |n| {
        compute(
            "",
            &format!(
                "for (; x < i; x++) {{ switch x {{ {} default {{}} }} }}",
                each(n, "case # { continue; }")
            ),
        )
    }),
    shape("lets used in continuing", N, |n| {
        compute(
            "",
            &format!(
                "loop {{ {}{} continuing {{ {} break if x > i; }} }}",
                each(n, "let a# = data[#];"),
                each(n, "if a# == x { continue; }"),
                each(n, "x += a#;")
            ),
        )
    }),
    shape("variables x branches", N, |n| {
        compute(
            "",
            &format!(
                "{}{}{} workgroupBarrier();",
                each(n, "var v# = #u;"),
                each(n, "if x > # { v# = i; }"),
                each(n, "x += v#;")
            ),
        )
    }),
    shape("variables x cases", N, |n| {
        compute(
            "",
            &format!(
                "{} switch x {{ {} default {{}} }} {} workgroupBarrier();",
                each(n, "var v# = #u;"),
                each(n, "case # { v# = i; }"),
                each(n, "x += v#;")
            ),
        )
    }),
    shape("variables x else ifs", N, |n| {
        compute(
            "",
            &format!(
                "{} if x == i {{}} {}{} workgroupBarrier();",
                each(n, "var v# = #u;"),
                each(n, "else if x == # { v# = i; }"),
                each(n, "x += v#;")
            ),
        )
    }),
    shape("variables x loop exits", N, |n| {
        compute(
            "",
            &format!(
                "{} loop {{ {} }} {} workgroupBarrier();",
                each(n, "var v# = #u;"),
                each(n, "v# += i; if x > # { break; }"),
                each(n, "x += v#;")
            ),
        )
    }),
    shape("variables x loops", N, |n| {
        compute(
            "",
            &format!(
                "{}{} workgroupBarrier();",
                each(n, "var v# = #u;"),
                each(n, "for (; v# < i; v#++) { x += data[v#]; }")
            ),
        )
    }),
    shape("barriers", N, |n| compute("", &each(n, "data[i] = #; storageBarrier();"))),
    shape("comments", N, |n| compute("", &"/* a /* b */ */ // c\n".repeat(n))),
];

pub(super) const EXPRESSIONS: &[Shape] = &[
    shape("operators", N, |n| compute("", &format!("x = i{};", " + x * i".repeat(n)))),
    shape("divisions", N, |n| compute("", &format!("x = i{};", " / x".repeat(n)))),
    shape("constant operators", N, |n| compute("", &format!("x = 1{};", each(n, "+ #")))),
    shape("prefix operators", N, |n| compute("", &format!("x = {}i;", "~".repeat(n)))),
    shape("short circuits", N, |n| {
        compute("", &format!("if x > 0{} {{ x++; }}", each(n, "&& data[#] > i")))
    }),
    shape("comparisons of one value", N, |n| {
        compute("", &format!("if x > 0{} {{ x++; }}", each(n, "&& i != #")))
    }),
    shape("swizzles", N, |n| compute("", &format!("x = vec2(x, i){}.x;", ".yx".repeat(n)))),
    shape("swizzles of a variable", N, |n| {
        compute("", &format!("var v = vec2(x, i); x = v{}.x;", ".yx".repeat(n)))
    }),
    shape("dereferences", N, |n| compute("", &format!("x += {}x;", "*&".repeat(n)))),
    shape("constructor arguments", N, |n| {
        compute("", &format!("x = array({})[i];", each(n, "x + #,")))
    }),
    shape("calls in one expression", N, |n| {
        let declarations = "fn next() -> u32 { data[0]++; return data[0]; }";
        compute(declarations, &format!("x = x{};", " + next()".repeat(n)))
    }),
    shape("table size", N, |n| {
        compute(&format!("const table = array<u32, {n}>({});", each(n, "#,")), "x = table[x];")
    }),
    shape("uses of one table", N, |n| {
        let declarations = format!("const table = array<u32, {n}>({});", each(n, "#,"));
        compute(&declarations, &each(n, "x += table[x + #];"))
    }),
    shape("uses of one array value", N, |n| {
        compute(
            "",
            &format!("let table = array({}); {}", each(n, "x + #,"), each(n, "x += table[x + #];")),
        )
    }),
    shape("copies of one table", N, |n| {
        let declarations = format!("const table = array<u32, {n}>({});", each(n, "#,"));
        compute(&declarations, &each(n, "{ var copy = table; x += copy[x]; }"))
    }),
    shape("length of one name", 10 * N, |n| {
        compute("", &format!("let {} = x; x += {};", "a".repeat(n), "a".repeat(n)))
    }),
];
