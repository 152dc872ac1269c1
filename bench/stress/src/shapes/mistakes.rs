//! Shaders with many warnings or errors.

use super::{N, Shape, compute, each, shape};

pub(super) const SHAPES: &[Shape] = &[
    shape("warnings", N, |n| compute("", &"{ return; x++; }\n".repeat(n))),
    shape("warnings on one line", N, |n| compute("", &"{ return; x++; } ".repeat(n))),
    shape("warnings far from their cause", N, |n| {
        format!(
            "diagnostic(warning, derivative_uniformity); @fragment fn main() {{}} var<private> v: f32;\nfn sample() {{ _ = dpdx(1.0); }}\n{}",
            each(n, "fn fun#() { if v > 0 { sample(); } }")
        )
    }),
    shape("warnings at each level of calls", N, |n| {
        format!(
            "diagnostic(warning, derivative_uniformity); @fragment fn main() {{}} var<private> v: f32;\n{} fn fun{n}() {{ _ = dpdx(1.0); }}",
            each(n, "fn fun#() { if v > 0 { fun$(); } fun$(); }")
        )
    }),
    shape("unknown diagnostic rules", N, |n| {
        format!("{} @compute @workgroup_size(1) fn main() {{}}", each(n, "diagnostic(off, rule#);"))
    }),
    shape("errors", N, |n| compute("", &each(n, "x = #.5;"))),
    shape("errors on one line", N, |n| compute("", &"x = 1.5; ".repeat(n))),
    shape("errors of syntax", N, |n| compute("", &each(n, "x = + #;"))),
    shape("errors among many names", N, |n| {
        compute("", &format!("{}{}", each(n, "let value# = x;"), each(n, "x = valeu#;")))
    }),
    shape("errors among many members", N, |n| {
        let declarations = format!("struct S {{ {} }}", each(n, "member#: u32,"));
        compute(&declarations, &each(n, "x = S().membre#;"))
    }),
    shape("errors in a cycle", N, |n| {
        compute(&format!("{} fn fun{n}() {{ fun0(); }}", each(n, "fn fun#() { fun$(); }")), "")
    }),
    shape("errors of unclosed brackets", N, |n| compute("", &"x = a < (b[ ".repeat(n))),
];
