//! Short shaders that stand for a vast amount of data or code, if taken at their word.

use super::{Shape, compute, each, nest, shape};

/// Each must be compiled or refused with little time and memory.
pub const EXPONENTIAL: &[Shape] = &[
    shape("constant arrays that double", 26, |n| {
        let declarations = format!(
            "const a0 = 1u; const b0 = 2u; {}",
            each(n, "const a$ = array(a#, b#); const b$ = array(b#, a#);")
        );
        compute(&declarations, &format!("var v = a{n}; x = v{};", "[i]".repeat(n)))
    }),
    shape("abstract arrays that double", 26, |n| {
        let declarations = format!(
            "const a0 = 1; const b0 = 2; {}",
            each(n, "const a$ = array(a#, b#); const b$ = array(b#, a#);")
        );
        compute(&declarations, &format!("x = u32(a{n}{});", "[i]".repeat(n)))
    }),
    shape("constant structs that double", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32, b: vec3f }} {} const c0 = S0(1, vec3f()); {} var<private> v = c{n};",
            each(n, "struct S$ { a: S#, b: S# }"),
            each(n, "const c$ = S$(c#, c#);")
        );
        compute(&declarations, &format!("x = v{}.a;", ".a".repeat(n)))
    }),
    shape("splats that double", 26, |n| {
        let declarations = format!("const a0 = 1u; {}", each(n, "const a$ = array(a#, a#);"));
        compute(&declarations, &format!("x = a{n}{};", "[i]".repeat(n)))
    }),
    shape("splats of splats", 7, |n| {
        let declarations = format!(
            "const a0 = 1u; {}",
            each(n, &format!("const a$ = array({});", "a#,".repeat(16)))
        );
        compute(&declarations, &format!("x = a{n}{};", "[i]".repeat(n)))
    }),
    shape("lets that double", 26, |n| {
        compute(
            "",
            &format!(
                "let a0 = x; {} x = a{n}{};",
                each(n, "let a$ = array(a#, a#);"),
                "[i]".repeat(n)
            ),
        )
    }),
    shape("sums that double", 200, |n| {
        compute("", &format!("let a0 = x; {} x = a{n};", each(n, "let a$ = a# + a#;")))
    }),
    shape("overrides that double", 200, |n| {
        let declarations = format!(
            "override o0 = 1u; {} var<workgroup> w: array<u32, o{n}>;",
            each(n, "override o$ = o# | o#;")
        );
        compute(&declarations, &format!("x = o{n} + w[i];"))
    }),
    shape("calls that double", 200, |n| {
        let declarations = format!(
            "fn fun0() {{ data[0]++; workgroupBarrier(); }} {}",
            each(n, "fn fun$() { fun#(); fun#(); }")
        );
        compute(&declarations, &format!("fun{n}();"))
    }),
    shape("structs that double in a variable", 24, |n| {
        let declarations =
            format!("struct S0 {{ a: u32, b: vec3f }} {}", each(n, "struct S$ { a: S#, b: S# }"));
        compute(
            &declarations,
            &format!("var v: S{n}; let w = v; v = S{n}(); x = w{}.a;", ".b".repeat(n)),
        )
    }),
    shape("structs that double in storage", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32, b: vec3f }} {} @group(1) @binding(0) var<storage, read_write> s: array<S{n}>;",
            each(n, "struct S$ { a: S#, b: S# }")
        );
        compute(&declarations, "s[0] = s[i];")
    }),
    shape("structs that double in a uniform buffer", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: mat4x2f }} {} @group(1) @binding(0) var<uniform> s: S{n};",
            each(n, "struct S$ { a: S#, b: S# }")
        );
        compute(&declarations, &format!("let v = s; x = u32(v{}.a[i].x);", ".b".repeat(n)))
    }),
    shape("structs that double in workgroup memory", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32, b: vec3f }} {} var<workgroup> s: S{n};",
            each(n, "struct S$ { a: S#, b: S# }")
        );
        compute(&declarations, &format!("x = workgroupUniformLoad(&s){}.a;", ".b".repeat(n)))
    }),
    shape("atomics that double in workgroup memory", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: atomic<u32>, b: array<u32, 3> }} {} var<workgroup> s: S{n};",
            each(n, "struct S$ { a: S#, b: S# }")
        );
        compute(&declarations, &format!("x = atomicLoad(&s{}.a);", ".b".repeat(n)))
    }),
    shape("structs that double in a buffer view", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32, b: vec3f }} {} @group(1) @binding(0) var<storage, read_write> s: buffer;",
            each(n, "struct S$ { a: S#, b: S# }")
        );
        compute(&declarations, &format!("*bufferView<S{n}>(&s, 0) = *bufferView<S{n}>(&s, 64);"))
    }),
    shape("arrays that double in storage", 24, |n| {
        let declarations = format!(
            "@group(1) @binding(0) var<storage, read_write> s: array<{}>;",
            nest(n, "array<", "vec3f", ", 2>")
        );
        compute(&declarations, "s[0] = s[i];")
    }),
    shape("storage pointers that fork", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32, b: vec3f }} {} @group(1) @binding(0) var<storage> s: S{n}; fn fun0(p: ptr<storage, S0>) {{ data[0] += p.a; }} {}",
            each(n, "struct S$ { a: S#, b: S# }"),
            each(n, "fn fun$(p: ptr<storage, S$>) { fun#(&p.a); fun#(&p.b); }")
        );
        compute(&declarations, &format!("fun{n}(&s);"))
    }),
    shape("function pointers that fork", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32, b: vec3f }} {} fn fun0(p: ptr<function, S0>) {{ p.a++; }} {}",
            each(n, "struct S$ { a: S#, b: S# }"),
            each(n, "fn fun$(p: ptr<function, S$>) { fun#(&p.a); fun#(&p.b); }")
        );
        compute(&declarations, &format!("var s: S{n}; fun{n}(&s);"))
    }),
    shape("pointers that fork to a long function", 24, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32, b: vec3f }} {} var<workgroup> s: S{n}; fn fun0(p: ptr<workgroup, S0>) {{ {} }} {}",
            each(n, "struct S$ { a: S#, b: S# }"),
            "p.a++;".repeat(5_000),
            each(n, "fn fun$(p: ptr<workgroup, S$>) { fun#(&p.a); fun#(&p.b); }")
        );
        compute(&declarations, &format!("fun{n}(&s);"))
    }),
    shape("textures that change places", 40, textures_that_change_places),
    shape("zero values", 16000, |n| {
        compute("", &format!("var v = array<array<u32, {n}>, {n}>(); x = v[i][x];"))
    }),
    shape("zero values indexed", 16000, |n| {
        compute("", &format!("x = array<array<u32, {n}>, {n}>()[i][x];"))
    }),
    shape("zero values in a constant", 16000, |n| {
        let declarations = format!(
            "alias A = array<array<u32, {n}>, {n}>; struct S {{ a: u32, b: A }} var<private> v = S(1, A());"
        );
        compute(&declarations, "x = v.b[i][x];")
    }),
    shape("zero values stored", 8000, |n| {
        let declarations = format!(
            "alias A = array<array<vec3u, {n}>, {n}>; @group(1) @binding(0) var<storage, read_write> s: A;"
        );
        compute(&declarations, "s = A();")
    }),
    shape("large variables", 16000, |n| {
        let declarations = format!(
            "alias A = array<array<u32, {n}>, {n}>; var<private> p: A; var<workgroup> w: A;"
        );
        compute(&declarations, "var v: A; v = p; w = v; x = w[i][x];")
    }),
    shape("large padding", 1 << 28, |n| {
        let declarations = format!(
            "struct S {{ @size({n}) a: u32, @align({n}) b: u32 }} @group(1) @binding(0) var<storage, read_write> s: S; @group(1) @binding(1) var<uniform> u: S;"
        );
        compute(&declarations, "s = u;")
    }),
    shape("large binding numbers", 1 << 30, |n| {
        compute(&format!("@group({n}) @binding({n}) var<storage> s: array<u32>;"), "x = s[i];")
    }),
];

/// Each level passes its textures on in two orders, which between them lead to every order.
fn textures_that_change_places(depth: usize) -> String {
    let parameters = each(12, "t#: texture_2d<u32>,");
    let rest = "t2, t3, t4, t5, t6, t7, t8, t9, t10, t11";
    let level = format!("fn fun#({parameters}) {{ fun$(t1, t0, {rest}); fun$(t1, {rest}, t0); }}");
    let declarations = format!(
        "{}{} fn fun{depth}({parameters}) {{ data[0] = textureNumLevels(t0); }}",
        each(12, "@group(1) @binding(#) var t#: texture_2d<u32>;"),
        each(depth, &level),
    );
    compute(&declarations, &format!("fun0(t0, t1, {rest});"))
}
