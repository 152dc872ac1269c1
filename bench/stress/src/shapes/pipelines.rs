//! Many entry points, of which each reaches little, and entry points with large interfaces.

use super::{N, Shape, compute, each, shape};

pub(super) const SHAPES: &[Shape] = &[
    shape("entry points", N, |n| {
        compute(&each(n, "@compute @workgroup_size(1) fn e#() { data[0] = 1; }"), "")
    }),
    shape("entry points x constants", N, |n| {
        compute(&each(n, "@compute @workgroup_size(1) fn e#() { data[#] = $; }"), "")
    }),
    shape("entry points x functions", N, |n| {
        compute(
            &each(n, "fn fun#() { data[0]++; } @compute @workgroup_size(1) fn e#() { fun#(); }"),
            "",
        )
    }),
    shape("entry points x buffers", N, |n| {
        compute(
            &each(
                n,
                "@group(1) @binding(#) var<storage> g#: array<u32>; @compute @workgroup_size(1) fn e#() { data[0] = g#[1]; }",
            ),
            "",
        )
    }),
    shape("entry points x buffers at one binding", N, |n| {
        compute(
            &each(
                n,
                "@group(1) @binding(0) var<storage> g#: u32; @compute @workgroup_size(1) fn e#() { data[0] = g#; }",
            ),
            "",
        )
    }),
    shape("entry points x pointer arguments", N, |n| {
        compute(
            &each(
                n,
                "var<private> g#: u32; fn fun#(p: ptr<private, u32>) { *p = data[0]; } @compute @workgroup_size(1) fn e#() { fun#(&g#); }",
            ),
            "",
        )
    }),
    shape("entry points x workgroup variables", N, |n| {
        compute(
            &each(
                n,
                "var<workgroup> g#: array<u32, $>; @compute @workgroup_size(1) fn e#() { data[0] = g#[0]; }",
            ),
            "",
        )
    }),
    shape("entry points x structs", N, |n| {
        compute(
            &each(
                n,
                "struct S# { a: u32 } @compute @workgroup_size(1) fn e#() { var s: S#; data[0] = s.a; }",
            ),
            "",
        )
    }),
    shape("entry points x overrides", N, |n| {
        compute(
            &each(
                n,
                "override o# = $u; @compute @workgroup_size(1 + o# % 8) fn e#() { data[0] = o#; }",
            ),
            "",
        )
    }),
    shape("entry points x external textures", N, |n| {
        compute(
            &each(
                n,
                "@group(1) @binding(#) var t#: texture_external; @compute @workgroup_size(1) fn e#() { data[0] = textureDimensions(t#).x; }",
            ),
            "",
        )
    }),
    shape("entry points x immediates", N, |n| {
        compute(
            &each(
                n,
                "var<immediate> g#: u32; @compute @workgroup_size(1) fn e#() { data[0] = g#; }",
            ),
            "",
        )
    }),
    shape("vertex entry points", N, |n| {
        compute(
            &each(
                n,
                "@vertex fn e#(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f { return vec4f(f32(v + #)); }",
            ),
            "",
        )
    }),
    shape("fragment entry points", N, |n| {
        compute(&each(n, "@fragment fn e#() -> @builtin(frag_depth) f32 { return #; }"), "")
    }),
    shape("inputs", N, |n| {
        format!(
            "struct In {{ {} }} @fragment fn main(in: In) -> @location(0) f32 {{ return 0 {}; }}",
            each(n, "@location(#) m#: f32,"),
            each(n, "+ in.m#")
        )
    }),
    shape("returns x outputs", N, |n| {
        format!(
            "struct Out {{ @builtin(position) p: vec4f, {} }} @vertex fn main(@builtin(vertex_index) v: u32) -> Out {{ var out: Out; {} return out; }}",
            each(n, "@location(#) m#: f32,"),
            each(n, "if v == # { out.m# = 1; return out; }")
        )
    }),
    shape("returns x outputs with depth", N, |n| {
        format!(
            "struct Out {{ @builtin(frag_depth) d: f32, {} }} @fragment fn main(@location(0) v: f32) -> Out {{ var out: Out; {} return out; }}",
            each(n, "@location(#) m#: f32,"),
            each(n, "if v == # { out.m# = 1; return out; }")
        )
    }),
    shape("discards x stores", N, |n| {
        compute(
            &format!(
                "@fragment fn shade(@location(0) v: f32) {{ {} }}",
                each(n, "if v == # { discard; } data[#] = u32(dpdx(v));")
            ),
            "",
        )
    }),
];
