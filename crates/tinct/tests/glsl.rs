//! How WGSL is spelled in GLSL. Whether the output is valid, and runs right, is for the conformance
//! run to say, as that takes outside tools.

#![cfg(feature = "glsl")]

use expect_test::{Expect, expect};
use tinct::glsl::{FirstSlots, Options, Output, Settings, Version};
use tinct::{Binding, Code, Diagnostics, HostKind, Program, SlotChoice};

fn try_compile(source: &str, change: impl FnOnce(&mut Settings)) -> Result<Output, Diagnostics> {
    let mut options = Options::default();
    change(&mut options.target);
    Program::from_wgsl(source).unwrap().to_glsl("main", &options)
}

fn compile(source: &str) -> Output {
    try_compile(source, |_| {}).unwrap()
}

fn for_version(source: &str, version: Version) -> String {
    try_compile(source, |settings| settings.version = version).unwrap().text
}

fn check(source: &str, expected: Expect) {
    expected.assert_eq(&compile(source).text);
}

fn compute(declarations: &str, body: &str) -> String {
    format!("{declarations} @compute @workgroup_size(1) fn main() {{ {body} }}")
}

fn lines_with(text: &str, part: &str) -> String {
    text.lines().filter(|line| line.contains(part)).flat_map(|line| [line.trim(), "\n"]).collect()
}

#[test]
fn a_vertex_shader_converts_clip_space_and_adds_the_first_instance() {
    let source = "
        struct Out { @builtin(position) @invariant at: vec4f, @location(2) @interpolate(flat) id: u32 }
        @vertex fn main(@location(0) at: vec3f, @builtin(instance_index) id: u32) -> Out {
            return Out(vec4(at, 1), id);
        }";
    check(
        source,
        expect![[r#"
            #version 310 es

            layout(location = 0) in vec3 in_at;
            layout(location = 2) flat out uint out_id;
            invariant gl_Position;

            uniform uvec4 vs_host[1];

            void main() {
                gl_PointSize = 1.0;
                uint id = uint(gl_InstanceID) + vs_host[0].x;
                gl_Position = vec4(in_at, 1.0);
                gl_Position.yz = vec2(-gl_Position.y, gl_Position.z * 2.0 - gl_Position.w);
                out_id = id;
            }
        "#]],
    );
    let output = compile(source);
    let [value] = output.interface.host_values[..] else { panic!("one value is wanted") };
    assert_eq!((value.kind, value.offset), (HostKind::FirstInstance, 0));
    assert_eq!(output.immediates.as_deref(), Some("vs_host"));

    let bare = try_compile(source, |settings| {
        settings.convert_clip_space = false;
        settings.first_instance = false;
        settings.point_size = false;
    });
    expect![[r#"
        invariant gl_Position;
        gl_Position = vec4(in_at, 1.0);
        out_id = uint(gl_InstanceID);
    "#]]
    .assert_eq(&lines_with(&bare.unwrap().text, "gl_"));
}

#[test]
fn gaps_are_padded_and_what_std140_forbids_is_read_by_the_word() {
    let declarations = "
        struct Light { @size(36) power: f32, color: vec4f }
        struct Scene { lights: array<Light, 2>, @align(32) count: u32 }
        @group(0) @binding(0) var<uniform> scene: Scene;
        @group(0) @binding(1) var<uniform> warp: mat3x2f;
        @group(0) @binding(2) var<storage, read_write> lights: array<Light>;";
    let body = "lights[0] = scene.lights[1]; lights[0].power = warp[2].y;";
    check(
        &compute(declarations, body),
        expect![[r#"
        #version 310 es

        struct Light_std140 {
            float power;
            uint _padding_4;
            uint _padding_8;
            uint _padding_12;
            uvec4 _padding_16[2];
            vec4 color;
        };

        struct Light_std430 {
            float power;
            uint _padding_4[11];
            vec4 color;
        };

        struct Light {
            float power;
            vec4 color;
        };

        layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

        layout(binding = 0, std140) uniform scene_block {
            Light_std140 lights[2];
            uint count;
        } scene;

        layout(binding = 1, std140) uniform warp_block {
            uvec4 warp[2];
        };

        layout(binding = 0, std430) buffer lights_block {
            Light_std430 lights[];
        };

        void main() {
            Light v = Light(scene.lights[1].power, scene.lights[1].color);
            lights[0].power = v.power;
            lights[0].color = v.color;
            lights[0].power = uintBitsToFloat(warp[1].y);
        }
    "#]],
    );
}

const SAMPLING: &str = "
    @group(0) @binding(0) var color: texture_2d<f32>;
    @group(0) @binding(1) var depth: texture_depth_2d;
    @group(1) @binding(0) var near: sampler;
    @group(1) @binding(1) var far: sampler;
    @group(1) @binding(2) var less: sampler_comparison;
    fn tap(s: sampler) -> vec4f { let t = color; return textureSample(t, s, vec2(0.5)); }
    @fragment fn main() -> @location(0) vec4f {
        let lit = textureSampleCompare(depth, less, vec2(0.5), textureLoad(depth, vec2(0), 0));
        return (tap(far) + tap(near) + textureLoad(color, vec2(0), 0)) * lit;
    }";

#[test]
fn each_pair_of_a_texture_and_a_sampler_takes_a_unit() {
    let output = compile(SAMPLING);
    let units = output.texture_units.iter().map(|unit| {
        (unit.index, &*unit.name, unit.texture.binding, unit.sampler.map(|at| at.binding))
    });
    let expected = [
        (0, "color_near", 0, Some(0)),
        (1, "color_far", 0, Some(1)),
        (2, "depth_less", 1, Some(2)),
        (3, "depth", 1, None),
    ];
    assert_eq!(Vec::from_iter(units), expected);
    expect![[r#"
        layout(binding = 0) uniform highp sampler2D color_near;
        layout(binding = 1) uniform highp sampler2D color_far;
        layout(binding = 2) uniform highp sampler2DShadow depth_less;
        layout(binding = 3) uniform highp sampler2D depth;
    "#]]
    .assert_eq(&lines_with(&output.text, "uniform"));
}

#[test]
fn slots_can_be_chosen() {
    let choose = |slots: [u32; 2]| {
        let choices =
            (0..).zip(slots).map(|(binding, slot)| SlotChoice { group: 0, binding, slot });
        try_compile(SAMPLING, |settings| settings.slots = choices.collect())
    };
    let units = choose([7, 0]).unwrap().texture_units;
    assert_eq!(Vec::from_iter(units.iter().map(|unit| unit.index)), [7, 1, 0, 2]);
    assert_eq!(choose([3, 3]).unwrap_err()[0].code, Code::BindingClash);
}

#[test]
fn the_stages_of_a_module_share_no_slot_and_no_linked_name() {
    let source = "
        @group(0) @binding(0) var<uniform> tint: vec4f;
        @group(0) @binding(1) var<uniform> vs_tint: vec4f;
        @vertex fn place() -> @builtin(position) vec4f { return tint; }
        @fragment fn main() -> @location(0) vec4f { return tint + vs_tint; }";
    let vertex = Program::from_wgsl(source).unwrap().to_glsl("place", &Options::default());
    let both = vertex.unwrap().text + &compile(source).text;
    expect![[r#"
        layout(binding = 0, std140) uniform vs_tint_block {
        layout(binding = 1, std140) uniform tint_block {
        layout(binding = 2, std140) uniform fs_vs_tint_block {
    "#]]
    .assert_eq(&lines_with(&both, "uniform"));

    let alone = try_compile(source, |settings| settings.first_slots = Some(FirstSlots::default()));
    assert_eq!(alone.unwrap().interface.resources[0].slot.map(|slot| slot.index), Some(0));
}

#[test]
fn es_reads_texture_counts_from_the_host_after_the_immediate_data() {
    let declarations = "
        var<immediate> scale: u32;
        @group(0) @binding(0) var<storage, read_write> out: u32;
        @group(0) @binding(1) var mips: texture_2d<f32>;
        @group(0) @binding(2) var samples: texture_multisampled_2d<f32>;";
    let source =
        compute(declarations, "out = textureNumSamples(samples) * scale + textureNumLevels(mips);");
    let output = compile(&source);
    let values = output.interface.host_values.iter().map(|v| (v.kind, v.resource, v.offset));
    let at = |binding| Some(Binding { group: 0, binding });
    let expected = [(HostKind::TextureLevels, at(1), 4), (HostKind::TextureSamples, at(2), 8)];
    assert_eq!(Vec::from_iter(values), expected);
    let both = output.text + &for_version(&source, Version::Desktop450);
    expect![[r#"
        uniform uvec4 scale[1];
        out_1 = scale[0].z * scale[0].x + scale[0].y;
        uniform uvec4 scale[1];
        out_1 = uint(textureSamples(samples)) * scale[0].x + uint(textureQueryLevels(mips));
    "#]]
    .assert_eq(&lines_with(&both, "scale["));
}

#[test]
fn only_the_extensions_that_a_version_needs_are_named() {
    let source = "
        enable f16;
        @group(0) @binding(0) var cubes: texture_cube_array<f32>;
        @fragment fn main(@builtin(sample_index) i: u32, @location(0) x: f32) -> @location(0) f32 {
            return dpdxFine(x) + f32(i + textureNumLayers(cubes));
        }";
    let directives = |&version| lines_with(&for_version(source, version), "#");
    expect![[r#"
        #version 310 es
        #extension GL_EXT_texture_cube_map_array : require
        #extension GL_OES_sample_variables : require
        #version 320 es
        #version 430
        #extension GL_ARB_derivative_control : require
        #version 440
        #extension GL_ARB_derivative_control : require
        #version 450
        #version 460
    "#]]
    .assert_eq(&String::from_iter(Version::ALL.iter().map(directives)));
}

#[test]
fn images_swap_bgra_and_are_declared_twice_to_be_read_and_written() {
    let declarations = "
        @group(0) @binding(0) var screen: texture_storage_2d<bgra8unorm, write>;
        @group(0) @binding(1) var row: texture_storage_1d<rgba16float, read_write>;";
    let body =
        "textureStore(row, 1, vec4(1.0)); textureStore(screen, vec2(0), textureLoad(row, 0));";
    expect![[r#"
        layout(binding = 0, rgba8) uniform writeonly highp image2D screen;
        layout(binding = 1, rgba16f) uniform coherent readonly highp image2D row;
        layout(binding = 1, rgba16f) uniform coherent writeonly highp image2D row_writer;
        if (1u < uint(imageSize(row).x)) {
        imageStore(row_writer, ivec2(1, 0), vec4(1.0));
        vec4 v = imageLoad(row, ivec2(0, 0));
        if (all(lessThan(uvec2(0u), uvec2(imageSize(screen))))) {
        imageStore(screen, ivec2(0), v.zyxw);
    "#]]
    .assert_eq(&lines_with(&compile(&compute(declarations, body)).text, "image"));
}

#[test]
fn operators_keep_their_wgsl_meaning() {
    let declarations = "
        var<private> f: vec2f;
        var<private> i: i32;
        var<private> b: bool;
        fn bump() -> bool { i++; return true; }";
    let body = "i = i % 3 + i32(f.x); f = f % 2; b = all(!(f < f.yx)); b = (i > 0) | bump();";
    check(
        &compute(declarations, body),
        expect![[r#"
        #version 310 es

        layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

        vec2 f = vec2(0.0);
        int i = 0;
        bool b = false;

        vec2 float_rem(vec2 v, vec2 v_1) {
            return v - v_1 * trunc(v / v_1);
        }

        bool bump() {
            i++;
            return true;
        }

        void main() {
            int v = i;
            i = v - v / 3 * 3 + int(clamp(f.x, -2147483600.0, 2147483500.0));
            f = float_rem(f, vec2(2.0));
            b = all(not(lessThan(f, f.yx)));
            bool v_2 = i > 0;
            b = any(bvec2(v_2, bump()));
        }
    "#]],
    );
}

#[test]
fn a_large_zero_takes_little_text() {
    let declarations = "
        struct Grid { size: u32, cells: array<array<f32, 1000>, 1000> }
        var<private> grid = Grid(1, array<array<f32, 1000>, 1000>());";
    check(
        &compute(declarations, "grid.size++;"),
        expect![[r#"
        #version 310 es

        struct Grid {
            uint size;
            float cells[1000][1000];
        };

        float[1000] zero_value_1() {
            float zeros[1000];
            for (int i = 0; i < 1000; i++) {
                zeros[i] = 0.0;
            }
            return zeros;
        }

        float[1000][1000] zero_value() {
            float zeros[1000][1000];
            for (int i = 0; i < 1000; i++) {
                zeros[i] = zero_value_1();
            }
            return zeros;
        }

        Grid constant;

        layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

        Grid grid;

        void main() {
            constant = Grid(1u, zero_value());
            grid = constant;
            grid.size++;
        }
    "#]],
    );
}

#[test]
fn reserved_names_give_way() {
    let declarations = "struct S { length: f32, step: f32, flat: f32 } fn mix3(sin: S) {}";
    let names = ["gl_Position", "gl", "a__b", "sampler2D", "f16vec2", "textureColor"];
    let body = names.map(|name| format!("var {name} = 1; {name}++;")).concat() + "mix3(S());";
    check(
        &compute(declarations, &body),
        expect![[r#"
        #version 310 es

        struct S {
            float length_1;
            float step;
            float flat_2;
        };

        layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

        void mix3(S sin_1) {
        }

        void main() {
            int vgl_Position = 1;
            vgl_Position++;
            int vgl = 1;
            vgl++;
            int a_b = 1;
            a_b++;
            int sampler2D_1 = 1;
            sampler2D_1++;
            int f16vec2_1 = 1;
            f16vec2_1++;
            int textureColor = 1;
            textureColor++;
            mix3(S(0.0, 0.0, 0.0));
        }
    "#]],
    );
}

#[test]
fn what_glsl_cannot_express_is_an_error_at_its_line() {
    let image = "\n@group(0) @binding(0) var t: texture_storage_2d<rg32float, write>;";
    let clip = "enable clip_distances; struct V { @builtin(position) at: vec4f,
        @builtin(clip_distances) d: array<f32, 1> } @vertex fn main() -> V { return V(); }";
    let cubes = "@group(0) @binding(0) var t: texture_depth_cube_array;
        @fragment fn main() -> @location(0) f32 { return textureSampleCompareLevel(t, s, vec3(1), 0, 1); }
        @group(0) @binding(1) var s: sampler_comparison;";
    for source in [&compute(image, "_ = t;"), clip, cubes] {
        let errors = try_compile(source, |_| {}).unwrap_err();
        let line = errors.locate(errors[0].span).map(|range| range.start.line);
        assert_eq!((errors[0].code, line), (Code::Unsupported, Some(2)), "{source}");
        assert!(for_version(source, Version::Desktop430).starts_with("#version 430\n"));
        let allowed = try_compile(source, |settings| settings.driver_extensions = true);
        assert!(allowed.unwrap().text.contains("#extension"));
    }
}

#[test]
fn versions_are_named_as_in_their_directive() {
    for &version in Version::ALL {
        assert_eq!(version.to_string().parse(), Ok(version));
    }
    assert_eq!("320es".parse(), Ok(Version::Es320));
    assert!("300 es".parse::<Version>().is_err());
}

#[test]
fn an_input_struct_is_declared_only_if_it_is_used_whole() {
    let source = |result: &str| {
        format!(
            "struct In {{ @location(0) tint: vec4f, @builtin(sample_index) sample: u32 }}
             fn tint_of(given: In) -> vec4f {{ return given.tint; }}
             @fragment fn main(given: In) -> @location(0) vec4f {{ return {result}; }}"
        )
    };
    assert!(compile(&source("tint_of(given)")).text.contains("struct In"));
    // The sample index is still read, as that has the shader run for each sample.
    check(
        &source("given.tint"),
        expect![[r#"
        #version 310 es
        #extension GL_OES_sample_variables : require

        precision highp float;
        precision highp int;

        layout(location = 0) in vec4 in_tint;
        layout(location = 0) out vec4 out_result;

        void main() {
            uint v = uint(gl_SampleID);
            out_result = in_tint;
        }
    "#]],
    );
}

#[test]
fn a_returned_variable_is_not_copied_for_its_outputs() {
    let source = "struct Out { @location(0) a: f32, @location(1) b: f32 }
        @fragment fn main() -> Out { var both: Out; both.a = 1; return both; }";
    expect![[r#"
        Out both = Out(0.0, 0.0);
        both.a = 1.0;
        out_a = both.a;
        out_b = both.b;
    "#]]
    .assert_eq(&lines_with(&compile(source).text, "both"));
}

#[test]
fn a_call_that_writes_cuts_expressions_at_the_last_place_before_it() {
    let declarations = "var<private> a: array<f32, 4>; var<private> x: f32;
        fn next() -> u32 { x += 1; return 1; }";
    let body = "x = x * x + a[0] + f32(next()); a[next() & 3] += x;";
    let text = compile(&compute(declarations, body)).text;
    expect![[r#"
        {
            float v = x * x + a[0];
            x = v + float(next());
            uint v_1 = next() & 3u;
            a[v_1] += x;
        }
    "#]]
    .assert_eq(text.split_once("void main() ").unwrap().1);
}

#[test]
fn long_names_are_told_apart_and_take_suffixes() {
    let name = "a_name_that_is_too_long_for_one_block";
    let body =
        format!("var {name} = 1; {{ var {name} = 2; {name}++; }} var {name}s = {name}; {name}s++;");
    expect![[r#"
        int a_name_that_is_too_long_for_one_block = 1;
        int a_name_that_is_too_long_for_one_block_1 = 2;
        a_name_that_is_too_long_for_one_block_1++;
        int a_name_that_is_too_long_for_one_blocks = a_name_that_is_too_long_for_one_block;
        a_name_that_is_too_long_for_one_blocks++;
    "#]]
    .assert_eq(&lines_with(&compile(&compute("", &body)).text, name));
}
