//! Nesting as deep as the limits allow.

use super::{Shape, compute, each, nest, shape};

use tinct::limits;

/// Less the function's own body.
const BLOCKS: usize = limits::BRACE_DEPTH as usize - 1;
const BRACKETS: usize = limits::EXPRESSION_DEPTH as usize;
/// Less the two levels that the innermost type may have.
const TYPES: usize = limits::TYPE_DEPTH as usize - 2;

/// Each is valid, and must be compiled or refused on a small stack.
pub const NESTED: &[Shape] = &[
    shape("nested blocks", BLOCKS, |n| {
        compute("", &nest(n, "{ var x = x;", "x++;", "data[i] = x; }"))
    }),
    shape("nested ifs", BLOCKS, |n| compute("", &nest(n, "if x > i {", "x++;", "}"))),
    shape("nested elses", BLOCKS, |n| {
        compute("", &nest(n, "if x > i {} else if data[x] > 1 {} else { x++;", "x++;", "}"))
    }),
    shape("nested loops", BLOCKS, |n| {
        compute("", &nest(n, "for (var k = 0u; k < x; k++) {", "x += data[k];", "}"))
    }),
    shape("nested continuing blocks", BLOCKS / 2, |n| {
        compute("", &nest(n, "loop { continuing {", "x++;", "break if x > i; } }"))
    }),
    shape("nested switches", BLOCKS / 2, |n| {
        compute("", &nest(n, "switch x { case 1 {} default {", "x++;", "} }"))
    }),
    shape("nested operators", BRACKETS, |n| {
        compute("", &format!("x = {};", nest(n, "i + (", "x", ")")))
    }),
    shape("nested calls", BRACKETS, |n| {
        let declarations = "fn f(a: u32) -> u32 { return a; }";
        compute(declarations, &format!("x = {};", nest(n, "f(", "x", ")")))
    }),
    shape("nested indices", BRACKETS, |n| {
        compute("", &format!("x = {};", nest(n, "data[", "x", "]")))
    }),
    shape("nested short circuits", BRACKETS - 1, |n| {
        compute("", &format!("if {} {{ x++; }}", nest(n, "data[0] > i && (", "x > 1", ")")))
    }),
    shape("nested overrides", BRACKETS, |n| {
        let declarations =
            format!("override o = true; override p = {};", nest(n, "o || !(", "o", ")"));
        compute(&declarations, "x = u32(p);")
    }),
    shape("nested blocks and brackets", BLOCKS, |n| {
        let sum = format!("x = {};", nest(BRACKETS, "min(i, ", "x", ")"));
        compute("", &nest(n, "while x > i {", &sum, "}"))
    }),
    shape("nested constructors", TYPES, |n| {
        compute("", &format!("let v = {}; x = v{};", nest(n, "array(", "x", ")"), "[i]".repeat(n)))
    }),
    shape("nested constants", TYPES, |n| {
        compute(
            "",
            &format!("x = u32({}{}.x);", nest(n, "array(", "vec2(1, 2)", ")"), "[i]".repeat(n)),
        )
    }),
    shape("nested constant structs", TYPES, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32 }} {} const c0 = S0(1); {} var<private> v = c{n};",
            each(n, "struct S$ { a: S#, b: vec3f }"),
            each(n, "const c$ = S$(c#, vec3f(#));")
        );
        compute(&declarations, &format!("x = v{}.a;", ".a".repeat(n)))
    }),
    shape("nested arrays in storage", TYPES, |n| {
        let declarations = format!(
            "@group(1) @binding(0) var<storage, read_write> s: array<{}>;",
            nest(n, "array<", "vec3f", ", 1>")
        );
        compute(&declarations, "s[0] = s[i];")
    }),
    shape("nested arrays in a uniform buffer", TYPES, |n| {
        let declarations = format!(
            "@group(1) @binding(0) var<uniform> s: {};",
            nest(n, "array<", "mat4x2f", ", 1>")
        );
        compute(&declarations, &format!("let v = s; x = u32(v{}[x].x);", "[i]".repeat(n)))
    }),
    shape("nested arrays in workgroup memory", TYPES, |n| {
        let declarations =
            format!("var<workgroup> s: {};", nest(n, "array<", "atomic<u32>", ", 1>"));
        compute(&declarations, &format!("x = atomicLoad(&s{});", "[i]".repeat(n)))
    }),
    shape("nested structs in storage", TYPES, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32 }} {} @group(1) @binding(0) var<storage, read_write> s: array<S{n}>;",
            each(n, "struct S$ { a: S#, b: vec3f }")
        );
        compute(&declarations, &format!("s[0] = s[i]; s[1] = S{n}();"))
    }),
    shape("nested structs in a uniform buffer", TYPES, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32 }} {} @group(1) @binding(0) var<uniform> s: S{n};",
            each(n, "struct S$ { a: S#, b: vec3f }")
        );
        compute(&declarations, &format!("let v = s; x = v{}.a;", ".a".repeat(n)))
    }),
    shape("nested structs in workgroup memory", TYPES, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32 }} {} var<workgroup> s: S{n};",
            each(n, "struct S$ { a: S#, b: vec3f }")
        );
        compute(&declarations, &format!("x = workgroupUniformLoad(&s){}.a;", ".a".repeat(n)))
    }),
    shape("nested structs in a buffer view", TYPES, |n| {
        let declarations = format!(
            "struct S0 {{ a: u32 }} {} @group(1) @binding(0) var<storage, read_write> s: buffer;",
            each(n, "struct S$ { a: S#, b: vec3f }")
        );
        compute(&declarations, &format!("*bufferView<S{n}>(&s, 0) = *bufferView<S{n}>(&s, 64);"))
    }),
];
