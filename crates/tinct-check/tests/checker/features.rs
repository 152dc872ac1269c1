//! Extensions and language features: what each allows, and what is said without it.

use crate::{accepts, check_each, codes, rejects, shown};
use expect_test::expect;
use tinct_check::Features;
use tinct_ir::Code::*;
use tinct_ir::{Extension, LanguageFeature};

#[test]
fn each_extension_must_be_enabled_and_allowed() {
    for &extension in Extension::ALL {
        let shader = match extension {
            Extension::F16 => "const a = vec2h(1h);",
            Extension::ClipDistances => "struct S { @builtin(clip_distances) a: array<f32, 8> }",
            Extension::DualSourceBlending => {
                "struct S { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 }"
            }
            Extension::Subgroups => "fn f() { _ = subgroupAdd(1); }",
            Extension::PrimitiveIndex => "@fragment fn f(@builtin(primitive_index) i: u32) {}",
            Extension::SubgroupSizeControl => {
                "@compute @workgroup_size(8) @subgroup_size(8) fn f() {}"
            }
        };
        rejects(ExtensionNotEnabled, shader);
        let enabled = format!("enable {extension}; {shader}");
        accepts(&enabled);
        assert_eq!(
            codes(&enabled, Features::ALL.with_extension(extension, false)),
            [FeatureNotAllowed]
        );
    }
}

#[test]
fn each_language_feature_can_be_withheld() {
    use LanguageFeature::*;
    for &feature in LanguageFeature::ALL {
        let without = Features::ALL.with_feature(feature, false);
        assert_eq!(codes(&format!("requires {feature};"), without), [FeatureNotAllowed]);
        let shader = match feature {
            ReadonlyAndReadwriteStorageTextures => "alias T = texture_storage_2d<r32uint, read>;",
            Packed4x8IntegerDotProduct => "const a = dot4U8Packed(1, 2);",
            UnrestrictedPointerParameters => {
                "fn g(p: ptr<function, f32>) {} fn f() { var a = array(1.0); let p = &a[0]; g(p); }"
            }
            PointerCompositeAccess => "fn f(p: ptr<function, vec2f>) { p.x = 1; }",
            SubgroupId => "enable subgroups; struct S { @builtin(num_subgroups) n: u32 }",
            TextureAndSamplerLet => "fn f(s: sampler) { let same = s; }",
            TextureFormatsTier1 => "alias T = texture_storage_2d<r8unorm, write>;",
            LinearIndexing => "struct S { @builtin(workgroup_index) i: u32 }",
            ImmediateAddressSpace => "var<immediate> a: u32;",
            FragmentDepth => "struct S { @builtin(frag_depth, less) depth: f32 }",
            BufferView => "var<workgroup> b: buffer<16>;",
            SwizzleAssignment => "fn f() { var v = vec3f(); v.xy = v.yx; }",
            // These change a rule, and add nothing to the language.
            UniformBufferStandardLayout | SubgroupUniformity => continue,
        };
        accepts(shader);
        assert_eq!(codes(shader, without), [FeatureNotAllowed], "{shader}");
    }
}

#[test]
fn messages() {
    check_each(
        "fn f(a: f16, b: f16) {}",
        expect![[r#"
        error[extension-not-enabled] "f16": `f16` needs the `f16` extension
          fix: enable it at the top of the shader "" => "enable f16;\n"
    "#]],
    );
    let core = |types: &str| {
        shown(&format!("{types} @group(0) @binding(0) var<uniform> u: U;"), Features::NONE)
    };
    let all = [
        core("alias U = f32; fn f(s: sampler) { let same = s; }"),
        core("alias U = array<f32, 4>;"),
        core("struct S { a: f32 } struct U { a: f32, s: S }"),
        core("struct S { a: f32 } struct T { s: S, after: f32 } struct U { t: T }"),
    ];
    expect![[r#"
        error[feature-not-allowed] "s": this needs the language feature `texture_and_sampler_let`, which is not available here
        error[invalid-layout] "U": in a uniform buffer, the elements of `array<f32, 4>` must be a multiple of 16 bytes apart, not 4
          note: `uniform_buffer_standard_layout` lifts this rule, but is not available here
        error[invalid-layout] "U": in a uniform buffer, `s` cannot start at offset 4
          "s": `@align(16)` would move it to 16
          note: `uniform_buffer_standard_layout` lifts this rule, but is not available here
        error[invalid-layout] "U": in a uniform buffer, `after` cannot start at offset 4
          "after": `@align(16)` would move it to 16
          note: `uniform_buffer_standard_layout` lifts this rule, but is not available here
    "#]].assert_eq(&all.concat());
}

#[test]
fn aligned_uniform_buffers_need_no_feature() {
    let shader = "
        struct S { a: f32 }
        struct U { a: f32, @align(16) s: S, @align(16) b: f32, c: array<vec3f, 2> }
        @group(0) @binding(0) var<uniform> u: U;";
    assert_eq!(codes(shader, Features::NONE), []);
}

#[test]
fn primitive_index() {
    let with = |rest: &str| format!("enable primitive_index; {rest}");
    rejects(InvalidInterface, &with("@fragment fn f(@builtin(primitive_index) i: i32) {}"));
    rejects(
        InvalidInterface,
        &with("@fragment fn f() -> @builtin(primitive_index) u32 { return 0; }"),
    );
    rejects(
        InvalidInterface,
        &with("@compute @workgroup_size(1) fn f(@builtin(primitive_index) i: u32) {}"),
    );
}

#[test]
fn subgroup_size_control() {
    let with = |attributes: &str| {
        format!(
            "enable subgroup_size_control; override n: u32; {attributes} fn f() {{ _ = subgroupAdd(1); }}"
        )
    };
    accepts(&with("@compute @workgroup_size(64) @subgroup_size(n * 2)"));
    rejects(InvalidAttribute, &with("@compute @workgroup_size(64) @subgroup_size(12)"));
    rejects(ValueOutOfRange, &with("@compute @workgroup_size(64) @subgroup_size(0)"));
    rejects(TypeMismatch, &with("@compute @workgroup_size(64) @subgroup_size(4.0)"));
    rejects(InvalidAttribute, &with("@fragment @subgroup_size(4)"));
}

#[test]
fn texture_and_sampler_let() {
    let with =
        |body: &str| format!("@group(0) @binding(0) var t: texture_2d<f32>; fn f() {{ {body} }}");
    accepts(&with("let a = t; let b: texture_2d<f32> = a; _ = textureDimensions(b);"));
    rejects(TypeMismatch, &with("let a: texture_3d<f32> = t;"));
    rejects(InvalidAddressSpace, &with("var a = t;"));
    rejects(NotConstant, &with("const a = t;"));
    rejects(InvalidMemoryAccess, &with("let a = t; _ = &a;"));
}

#[test]
fn immediate_address_space() {
    accepts(
        "struct S { m: mat2x2f, n: u32 } var<immediate> s: S; fn f(p: ptr<immediate, u32>) {} fn g() { f(&s.n); }",
    );
    rejects(InvalidAddressSpace, "struct S { a: array<u32, 2> } var<immediate> s: S;");
    rejects(InvalidAddressSpace, "var<immediate> a: bool;");
    rejects(InvalidAddressSpace, "var<immediate> a: atomic<u32>;");
    rejects(InvalidAddressSpace, "var<immediate, read> a: u32;");
    rejects(InvalidDeclaration, "var<immediate> a = 1u;");
    rejects(InvalidAttribute, "@group(0) var<immediate> a: u32;");
    rejects(NotAssignable, "var<immediate> a: u32; fn f() { a = 1; }");
}

#[test]
fn linear_indexing() {
    accepts(
        "@compute @workgroup_size(1) fn f(@builtin(global_invocation_index) i: u32, @builtin(workgroup_index) w: u32) {}",
    );
    rejects(
        InvalidInterface,
        "@compute @workgroup_size(1) fn f(@builtin(workgroup_index) w: vec3u) {}",
    );
    rejects(InvalidInterface, "@fragment fn f(@builtin(global_invocation_index) i: u32) {}");
}

#[test]
fn fragment_depth() {
    accepts("@fragment fn f() -> @builtin(frag_depth, greater,) f32 { return 1; }");
    accepts("const less = 1; struct S { @builtin(frag_depth, less) depth: f32 }");
    rejects(UnknownWord, "struct S { @builtin(frag_depth, equal) depth: f32 }");
    rejects(InvalidAttribute, "struct S { @builtin(sample_mask, less) mask: u32 }");
}

#[test]
fn buffer_types() {
    accepts(
        "override n: u32; var<workgroup> b: buffer<n>; fn f(p: ptr<workgroup, buffer>) {} fn g() { f(&b); }",
    );
    accepts("enable f16; var<workgroup> b: buffer<6>;");
    accepts("alias P = ptr<uniform, array<vec4f>>;");
    rejects(InvalidLayout, "var<workgroup> b: buffer<6>;");
    rejects(InvalidAddressSpace, "var<workgroup> b: buffer;");
    rejects(InvalidAddressSpace, "var<private> b: buffer<4>;");
    rejects(
        InvalidAddressSpace,
        "override n: u32; @group(0) @binding(0) var<storage> b: buffer<n>;",
    );
    rejects(InvalidType, "struct S { b: buffer<4> }");
    rejects(InvalidType, "fn f(b: buffer<4>) {}");
}

#[test]
fn buffer_views() {
    let with = |body: &str| {
        format!(
            "var<workgroup> b: buffer<16>;
            fn short(p: ptr<workgroup, buffer<8>>) {{}}
            fn long(p: ptr<workgroup, buffer<32>>) {{}}
            fn f(n: u32) {{ {body} }}"
        )
    };
    accepts(&with(
        "*bufferView<u32>(&b, 12) = bufferLength(&b); bufferView<vec2f>(&b, n).y += 1; short(&b);",
    ));
    accepts(&with("let p = bufferArrayView<array<u32>>(&b, 4, n); p[0] = arrayLength(p);"));
    rejects(TypeMismatch, &with("long(&b);"));
    rejects(TypeMismatch, &with("let p: ptr<workgroup, buffer> = &b;"));
    rejects(InvalidMemoryAccess, &with("_ = b;"));
    rejects(InvalidBufferView, &with("_ = bufferView<u32>(&b, 16);"));
    rejects(InvalidBufferView, &with("_ = bufferView<array<u32, 5>>(&b, n);"));
    rejects(NoMatchingOverload, &with("_ = bufferView<atomic<u32>>(&b, 0);"));
    rejects(NoMatchingOverload, &with("_ = bufferView(&b, 0);"));
    rejects(UnusedResult, &with("bufferView<u32>(&b, 0);"));
}

#[test]
fn swizzle_assignment() {
    let with = |body: &str| format!("fn f(i: i32) {{ var v = vec4i(); let p = &v; {body} }}");
    accepts(&with("v.wx = vec2(1); (v.rgb) *= 2; p.yx = v.xy; (*p).zyx.xy += v.ww;"));
    accepts(&with("v.xxy.yz = vec2(1); v.xx.y = 1; v.zy[i] = 1; v.zy[1] += 1;"));
    rejects(NotAssignable, &with("v.xy.xx = vec2(1);"));
    rejects(NotAssignable, &with("let a = v; a.xy = vec2(1);"));
    rejects(TypeMismatch, &with("v.xy = 1;"));
    rejects(TypeMismatch, &with("v.xy.x++;"));
    rejects(IndexOutOfBounds, &with("v.xy[2] = 1;"));
    rejects(InvalidMemoryAccess, &with("*&v.xy = vec2(1);"));
}
