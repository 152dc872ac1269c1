//! Many declarations, or one with many parts, all of which one entry point reaches.

use super::{N, Shape, compute, each, shape};

pub(super) const SHAPES: &[Shape] = &[
    shape("functions", N, |n| {
        let declarations = each(n, "fn fun#(a: u32) -> u32 { return a * 3 + #; }");
        compute(&declarations, &each(n, "x = fun#(x);"))
    }),
    shape("functions that use one table", N, |n| {
        let declarations = format!(
            "const table = array<u32, {n}>({}); {}",
            each(n, "#,"),
            each(n, "fn fun#(a: u32) -> u32 { return table[a]; }")
        );
        compute(&declarations, &each(n, "x = fun#(x);"))
    }),
    shape("call depth", N, |n| {
        let declarations = format!(
            "{} fn fun{n}(a: u32) -> u32 {{ return a; }}",
            each(n, "fn fun#(a: u32) -> u32 { return fun$(a) + 1; }")
        );
        compute(&declarations, "x = fun0(x);")
    }),
    shape("call depth with a global each", N, |n| {
        let declarations = format!(
            "{} fn fun{n}() {{}}",
            each(n, "var<private> g#: u32; fn fun#() { g# += data[#]; fun$(); }")
        );
        compute(&declarations, "fun0();")
    }),
    shape("call depth with a buffer each", N, |n| {
        let declarations = format!(
            "{} fn fun{n}() {{}}",
            each(
                n,
                "@group(1) @binding(#) var<storage> g#: u32; fn fun#() { data[0] += g#; fun$(); }"
            )
        );
        compute(&declarations, "fun0();")
    }),
    shape("call depth with a pointer", N, |n| {
        let declarations = format!(
            "{} fn fun{n}(p: ptr<storage, u32, read_write>) {{}}",
            each(n, "fn fun#(p: ptr<storage, u32, read_write>) { *p += 1; fun$(p); }")
        );
        compute(&declarations, "fun0(&data[i]);")
    }),
    shape("call depth with aliases to rule out", N, |n| {
        let declarations = format!(
            "{} fn fun{n}(p: ptr<private, u32>) {{}} var<private> first: u32;",
            each(n, "var<private> g#: u32; fn fun#(p: ptr<private, u32>) { *p += 1; fun$(&g#); }")
        );
        compute(&declarations, "fun0(&first);")
    }),
    shape("call depth with suspected aliases", N, |n| {
        let declarations = format!(
            "{}{} fn fun{n}(p: ptr<private, u32>) {{}} var<private> first: u32;",
            each(n, "var<private> g#: u32; fn use#() { g#++; }"),
            each(n, "fn fun#(p: ptr<private, u32>) { *p += 1; fun$(&g#); }")
        );
        compute(&declarations, "fun0(&first);")
    }),
    shape("call depth to a barrier", N, |n| {
        let declarations = format!(
            "{} fn fun{n}(a: u32) {{ workgroupBarrier(); }}",
            each(n, "fn fun#(a: u32) { if a > # { fun$(a); } }")
        );
        compute(&declarations, "fun0(arrayLength(&data));")
    }),
    shape("variables passed to one function", N, |n| {
        let declarations = format!(
            "{} fn f(p: ptr<workgroup, u32>) {{ *p += 1; }}",
            each(n, "var<workgroup> g#: u32;")
        );
        compute(&declarations, &each(n, "f(&g#);"))
    }),
    shape("parameters", 250, |n| {
        let declarations =
            format!("fn f({}) -> u32 {{ return 0 {}; }}", each(n, "p#: u32,"), each(n, "+ p#"));
        compute(&declarations, &format!("x = f({});", "x,".repeat(n)))
    }),
    shape("pointer parameters", 250, |n| {
        let declarations = format!(
            "fn f({}) {{ {} }}",
            each(n, "p#: ptr<function, u32>,"),
            each(n, "*p# += *p0;")
        );
        compute(
            &declarations,
            &format!("{} f({}); workgroupBarrier();", each(n, "var v# = x;"), each(n, "&v#,")),
        )
    }),
    shape("constants", N, |n| {
        compute(&format!("{} const c{n} = 0;", each(n, "const c# = c$ + 1;")), "x = c0;")
    }),
    shape("assertions", N, |n| compute(&each(n, "const_assert # < $;"), "")),
    shape("aliases", N, |n| {
        compute(&format!("{} alias A{n} = u32;", each(n, "alias A# = A$;")), "x = A0(i);")
    }),
    shape("chain of overrides", N, |n| {
        compute(&format!("{} override o{n} = 0u;", each(n, "override o# = o$ + 1;")), "x = o0;")
    }),
    shape("overrides", N, |n| compute(&each(n, "@id(#) override o# = #u;"), &each(n, "x += o#;"))),
    shape("override operators", N, |n| {
        compute(&format!("override o = 1u; override sum = o{};", " + o".repeat(n)), "x = sum;")
    }),
    shape("override operators in code", N, |n| {
        compute("override o = 1u;", &format!("x = o{};", " + o".repeat(n)))
    }),
    shape("override short circuits", N, |n| {
        let declarations = format!("override o = true; override all = o{};", " && o".repeat(n));
        compute(&declarations, "x = u32(all);")
    }),
    shape("override-sized arrays", N, |n| {
        let declarations = each(n, "override o# = 2u; var<workgroup> g#: array<u32, o#>;");
        compute(&declarations, &each(n, "x += g#[i];"))
    }),
    shape("structs", N, |n| {
        let declarations = each(n, "struct S# { a: u32, b: vec3f }");
        compute(&declarations, &each(n, "var s# = S#(x, vec3f()); x += s#.a;"))
    }),
    shape("array types", N, |n| compute("", &each(n, "var a#: array<u32, $>; x += a#[i];"))),
    shape("members", N, |n| {
        let declarations = format!("struct S {{ {} }}", each(n, "m#: u32,"));
        compute(&declarations, &format!("var s: S; {}", each(n, "s.m# = x; x += s.m#;")))
    }),
    shape("members in a buffer", N, |n| {
        let declarations = format!(
            "struct S {{ {} }} @group(1) @binding(0) var<storage, read_write> s: S;",
            each(n, "m#: vec3u,")
        );
        compute(&declarations, &format!("{} let all = s; s = all;", each(n, "x += s.m#.y;")))
    }),
    shape("members in a uniform buffer", N, |n| {
        let declarations = format!(
            "struct S {{ {} }} @group(1) @binding(0) var<uniform> s: S;",
            each(n, "m#: mat2x2f,")
        );
        compute(
            &declarations,
            &format!("let all = s; {}", each(n, "x += u32(all.m#[i].y + s.m#[1].x);")),
        )
    }),
    shape("members in workgroup memory", N, |n| {
        let declarations =
            format!("struct S {{ {} }} var<workgroup> s: S;", each(n, "m#: atomic<u32>,"));
        compute(&declarations, &each(n, "x += atomicAdd(&s.m#, 1);"))
    }),
    shape("members x copies", N, |n| {
        let declarations = format!(
            "struct S {{ {} }} @group(1) @binding(0) var<storage, read_write> s: array<S>;",
            each(n, "m#: vec3u,")
        );
        compute(&declarations, &each(n, "s[#] = s[x];"))
    }),
    shape("members x zero values", N, |n| {
        let declarations = format!("struct S {{ {} }}", each(n, "m#: u32,"));
        compute(&declarations, &each(n, "{ var s = S(); x += s.m#; }"))
    }),
    shape("members x variables", N, |n| {
        let declarations =
            format!("struct S {{ {} }} {}", each(n, "m#: u32,"), each(n, "var<workgroup> g#: S;"));
        compute(&declarations, &each(n, "x += g#.m#;"))
    }),
    shape("private variables", N, |n| {
        compute(&each(n, "var<private> g# = #u;"), &each(n, "x += g#;"))
    }),
    shape("workgroup variables", N, |n| {
        compute(&each(n, "var<workgroup> g#: array<u32, $>;"), &each(n, "x += g#[i];"))
    }),
    shape("buffers", N, |n| {
        let declarations = each(n, "@group(1) @binding(#) var<storage> g#: array<u32>;");
        compute(&declarations, &each(n, "x += g#[i];"))
    }),
    shape("textures", N, |n| {
        let declarations = each(n, "@group(1) @binding(#) var t#: texture_2d<u32>;");
        compute(&declarations, &each(n, "x += textureLoad(t#, vec2(i), x).x;"))
    }),
    shape("textures and samplers", N, |n| {
        let declarations = format!(
            "{} fn f(t: texture_2d<f32>, s: sampler) -> u32 {{ return u32(textureSampleLevel(t, s, vec2f(), 0).x); }}",
            each(
                n,
                "@group(1) @binding(#) var t#: texture_2d<f32>; @group(2) @binding(#) var s#: sampler;"
            )
        );
        compute(&declarations, &each(n, "x += f(t#, s#);"))
    }),
    shape("external textures", N / 2, |n| {
        let declarations = each(n, "@group(1) @binding(#) var t#: texture_external;");
        compute(&declarations, &each(n, "x += u32(textureLoad(t#, vec2(i)).x);"))
    }),
];
