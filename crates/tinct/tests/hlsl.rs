//! WGSL in, HLSL out. That DXC and FXC accept the output, and what it computes, is for
//! `cargo xtask conformance --target hlsl,hlsl-fxc`.

use expect_test::{Expect, expect};
use tinct::hlsl::{Options, Output, ShaderModel};
use tinct::{Binding, BindingMove, Code, HostKind, Place, Program, SlotKind};

const fn at(group: u32, binding: u32) -> Binding {
    Binding { group, binding }
}

fn for_model(model: ShaderModel) -> Options {
    let mut options = Options::default();
    options.target.shader_model = Some(model);
    options
}

fn fxc() -> Options {
    for_model(ShaderModel::V5_1)
}

/// Compiles the first entry point, with its transforms fused and one at a time.
#[track_caller]
fn compile(source: &str, options: &Options) -> Output {
    let program = Program::from_wgsl(source).unwrap();
    let name = program.entry_points().next().unwrap().name();
    let output = program.to_hlsl(name, options).unwrap();
    let mut config = options.with_target(tinct::Sections::default());
    config.target.hlsl = options.target.clone();
    let traced = program.compile_traced(tinct::Target::Hlsl, Some(name), &config, |_, _| {});
    assert_eq!(traced.unwrap(), tinct::Compiled::Hlsl(output.clone()));
    output
}

#[track_caller]
fn check(source: &str, options: &Options, expected: Expect) {
    expected.assert_eq(&compile(source, options).text);
}

/// The code, message and line of the error.
fn refusal(source: &str, options: &Options) -> (Code, String, Option<u32>) {
    let errors = Program::from_wgsl(source).unwrap().to_hlsl("main", options).unwrap_err();
    let line = errors.locate(errors[0].span).map(|range| range.start.line);
    (errors[0].code, errors[0].message.clone(), line)
}

#[test]
fn a_uniform_keeps_its_type_only_where_direct3d_lays_it_out_as_wgsl_does() {
    let keeps_type = |members: &str, options: &Options| {
        let source = format!(
            "enable f16;
             struct Full {{ a: vec3f, b: u32 }}
             struct Short {{ a: vec3f }}
             struct Wide {{ @size(32) a: f32 }}
             struct S {{ {members} }}
             @group(0) @binding(0) var<uniform> u: S;
             @compute @workgroup_size(1) fn main() {{ _ = u.a; }}"
        );
        compile(&source, options).text.contains("    S u;")
    };
    let same = [
        "a: f32, b: f32, c: vec2f, d: vec3f, e: i32",
        "a: f32, b: f32, c: vec3f",
        "a: f32, b: mat4x4f, c: f32",
        "a: mat3x3f, b: vec4f, c: array<mat2x3f, 2>",
        "a: array<Full, 2>, b: f32",
        "a: Short, b: Short",
    ];
    let tighter = [
        "a: f32, b: vec2f",
        "a: f32, b: vec3f",
        "a: mat3x3f, b: f32",
        "a: array<vec3f, 2>, b: f32",
        "a: Short, b: f32",
        "a: f32, @align(16) b: f32",
        "a: vec4f, @align(32) b: vec4f",
        "a: array<Wide, 2>",
    ];
    let looser = ["a: array<f32, 4>", "a: mat2x2f", "a: vec2h"];
    for members in same.iter().chain(&tighter).chain(&looser) {
        assert_eq!(keeps_type(members, &Options::default()), same.contains(members), "{members}");
    }
    assert!(!keeps_type("a: vec4f", &fxc()));
}

#[test]
fn storage_is_addressed_by_the_byte_a_vector_at_a_time() {
    let source = "
        struct Particle { position: vec3f, age: i32, spin: mat2x3f }
        struct Pool { live: atomic<i32>, particles: array<Particle> }
        @group(1) @binding(2) var<storage, read_write> pool: Pool;
        @group(0) @binding(0) var<storage> seeds: array<vec2u, 4>;
        @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
            let particle = &pool.particles[id.x];
            particle.position = particle.spin * vec2f(seeds[id.y]);
            particle.age = atomicSub(&pool.live, 1);
            if atomicCompareExchangeWeak(&pool.live, 0, 5).exchanged { atomicMax(&pool.live, -1); }
        }";
    check(
        source,
        &Options::default(),
        expect![[r#"
        // entry point: main

        uint buffer_length(RWByteAddressBuffer buffer) {
            uint bytes;
            buffer.GetDimensions(bytes);
            return bytes;
        }

        struct atomic_compare_exchange_result_i32 {
            int old_value;
            bool exchanged;
        };

        RWByteAddressBuffer pool : register(u2, space1);
        ByteAddressBuffer seeds : register(t0, space0);

        [numthreads(64, 1, 1)]
        void main(uint3 id : SV_DispatchThreadID) {
            uint v = min(id.x, (max(buffer_length(pool), 16u) - 16u) / 48u - 1u);
            pool.Store3(v * 48u + 16u, asuint(mul(float2(seeds.Load2(min(id.y, 3u) * 8u)), float2x3(asfloat(pool.Load3(v * 48u + 32u)), asfloat(pool.Load3(v * 48u + 48u))))));
            int v_1;
            pool.InterlockedAdd(0u, int(0u - uint(1)), v_1);
            pool.Store(v * 48u + 28u, asuint(v_1));
            int old_value;
            pool.InterlockedCompareExchange(0u, int(0), int(5), old_value);
            atomic_compare_exchange_result_i32 v_2 = {old_value, old_value == 0};
            if (v_2.exchanged) {
                pool.InterlockedMax(0u, int(-1));
            }
        }
    "#]],
    );
}

#[test]
fn uniforms_are_rows_and_halves_are_found_anywhere_in_one() {
    let source = "enable f16;
        struct Params { a: f16, b: f16, pair: vec2h, upper: vec4h, m: mat3x2f, rows: array<vec4f, 4> }
        @group(0) @binding(0) var<uniform> params: Params;
        @group(0) @binding(1) var<storage, read_write> result: vec3h;
        @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
            let wide = params.m[1] + params.rows[id.x].zw;
            result = params.upper.xyz * params.b + vec3h(params.pair, f16(wide.x));
        }";
    check(
        source,
        &Options::default(),
        expect![[r#"
        // entry point: main

        float16_t4 split_halves(uint2 value) {
            uint4 halves = asuint(value).xxyy >> uint4(0, 16, 0, 16);
            return asfloat16(uint16_t4(halves));
        }

        float16_t2 split_halves_1(uint value) {
            uint2 halves = asuint(value).xx >> uint2(0, 16);
            return asfloat16(uint16_t2(halves));
        }

        cbuffer cbuffer_params : register(b0, space0) {
            uint4 params[7];
        };
        RWByteAddressBuffer result : register(u1, space0);

        [numthreads(1, 1, 1)]
        void main(uint3 id : SV_GroupID) {
            float2 wide = asfloat(params[1].zw) + asfloat(params[min(id.x, 3u) + 3u]).zw;
            result.Store<float16_t3>(0u, split_halves(params[0].zw).xyz * split_halves_1(params[0].x).y + float16_t3(split_halves_1(params[0].y), float16_t(wide.x)));
        }
    "#]],
    );
}

#[test]
fn operators_keep_their_meaning() {
    let source = "
        var<private> n: i32;
        fn next() -> bool { n = -n * 3 + 1; return n > 0; }
        @fragment fn main(@location(0) v: vec2f) -> @location(0) vec2f {
            var m = mat2x2f(v, v.yx);
            m *= m;
            for (var i = 0; i < 4 && v.x > 0; i++) { n = 1 << u32(i); }
            if v.y > 0 && next() { return v % sign(v); }
            return select(m * v, vec2f(-0.0), n == -2147483648);
        }";
    check(
        source,
        &Options::default(),
        expect![[r#"
        // entry point: main

        struct main_outputs {
            float2 result : SV_Target0;
        };

        static int n = 0;

        bool next() {
            n = int((0u - uint(n)) * 3u + 1u);
            return n > 0;
        }

        float2 float_rem(float2 v, float2 v_1) {
            return v - v_1 * trunc(v / v_1);
        }

        main_outputs main(float2 v : TEXCOORD0) {
            main_outputs outputs;
            float2x2 m = float2x2(v, v.yx);
            m = mul(m, m);
            for (int i = 0; i < 4 && v.x > 0.0f; i++) {
                n = int(1) << uint(i);
            }
            bool v_2 = v.y > 0.0f;
            if (v_2) {
                v_2 = next();
            }
            if (v_2) {
                outputs.result = float_rem(v, float2(sign(v)));
                return outputs;
            }
            outputs.result = select(n == int(0x80000000), (float2)(-0.0f), mul(v, m));
            return outputs;
        }
    "#]],
    );
}

#[test]
fn names_that_hlsl_has_taken_are_changed() {
    let source = "
        struct Texture2D { float2x2: f32, length: f32 }
        @compute @workgroup_size(1) fn line() {
            var PASS = Texture2D(); var lerp = 1; var RAY_FLAG_NONE = 2; var größe = 3; var plain = 4;
            PASS.length = f32(lerp | RAY_FLAG_NONE | größe | plain);
        }";
    assert_eq!(compile(source, &Options::default()).interface.entry_point, "line_1");
    check(
        source,
        &Options::default(),
        expect![[r#"
        // entry point: line_1

        struct Texture2D_1 {
            float float2x2_1;
            float length;
        };

        [numthreads(1, 1, 1)]
        void line_1() {
            Texture2D_1 PASS_1 = (Texture2D_1)0;
            int lerp_1 = 1;
            int RAY_FLAG_NONE_1 = 2;
            int gru00F6u00DFe = 3;
            int plain = 4;
            PASS_1.length = float(lerp_1 | RAY_FLAG_NONE_1 | gru00F6u00DFe | plain);
        }
    "#]],
    );
}

#[test]
fn a_member_hides_no_type() {
    let source = "struct Light { x: f32 } struct Scene { Light: Light, others: array<Light, 2> }
        @compute @workgroup_size(1) fn main() { var scene: Scene; scene.others[0] = scene.Light; }";
    let text = compile(source, &Options::default()).text;
    assert!(text.contains("    Light Light_1;\n    Light others[2];"), "{text}");
}

#[test]
fn signatures_are_sorted_and_truncated() {
    let source = "enable clip_distances;
        struct Varyings {
            @builtin(clip_distances) clip: array<f32, 5>,
            @location(3) @interpolate(flat) id: u32,
            @builtin(position) @invariant position: vec4f,
            @location(2) unread: f32,
            @location(0) @interpolate(linear, centroid) uv: vec2f,
        }
        @vertex fn main(@builtin(instance_index) id: u32, @location(1) uv: vec2f) -> Varyings {
            return Varyings(array<f32, 5>(), id, vec4f(uv, 0, 1), 1, uv);
        }";
    let mut options = Options::default();
    options.target.inter_stage_locations = Some(vec![3, 0]);
    check(
        source,
        &options,
        expect![[r#"
            // entry point: main

            struct HostData {
                uint first_vertex;
                uint first_instance;
            };

            struct main_outputs {
                noperspective centroid float2 uv : TEXCOORD0;
                nointerpolation uint id : TEXCOORD3;
                precise float4 position : SV_Position;
                float4 clip : SV_ClipDistance0;
                float clip_1 : SV_ClipDistance1;
            };

            cbuffer cbuffer_host : register(b0, space0) {
                HostData host;
            };

            main_outputs main(
                float2 uv : TEXCOORD1,
                uint raw_id : SV_InstanceID
            ) {
                main_outputs outputs;
                uint id = raw_id + host.first_instance;
                float v[5] = (float[5])0;
                outputs.clip = float4(v[0], v[1], v[2], v[3]);
                outputs.clip_1 = v[4];
                outputs.id = id;
                outputs.position = float4(uv, 0.0f, 1.0f);
                outputs.uv = uv;
                return outputs;
            }
        "#]],
    );
}

#[test]
fn a_fragment_gets_wgsls_position_and_two_blend_sources() {
    let source = "enable dual_source_blending;
        struct Out {
            @builtin(frag_depth, greater) depth: f32,
            @location(0) @blend_src(1) weight: vec4f,
            @location(0) @blend_src(0) color: vec4f,
        }
        @fragment fn main(@builtin(position) p: vec4f) -> Out { return Out(p.z, p, p.wwww); }";
    check(
        source,
        &Options::default(),
        expect![[r#"
            // entry point: main

            struct main_outputs {
                float4 color : SV_Target0;
                float4 weight : SV_Target1;
                float depth : SV_DepthGreaterEqual;
            };

            main_outputs main(noperspective centroid float4 p : SV_Position) {
                main_outputs outputs;
                float4 p_1 = float4(p.xyz, 1.0f / p.w);
                outputs.depth = p_1.z;
                outputs.weight = p_1;
                outputs.color = p_1.wwww;
                return outputs;
            }
        "#]],
    );
}

const HOSTED: &str = "
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @group(2) @binding(7) var image: texture_2d<u32>;
    var<immediate> scale: u32;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) grid: vec3u) {
        data[grid.z] = scale * textureNumLevels(image);
    }";

#[test]
fn the_host_supplies_counts_offsets_and_sizes() {
    let mut options = Options::default();
    options.target.dynamic_offsets = vec![at(0, 0)];
    check(
        HOSTED,
        &options,
        expect![[r#"
            // entry point: main

            struct HostData {
                uint workgroups_x;
                uint workgroups_y;
                uint workgroups_z;
                uint data_offset;
                uint data_size;
            };

            uint texture_levels(Texture2D<uint4> image) {
                uint4 info;
                image.GetDimensions(0u, info.x, info.y, info.z);
                return info.z;
            }

            RWByteAddressBuffer data : register(u0, space0);
            Texture2D<uint4> image : register(t7, space2);
            cbuffer cbuffer_scale : register(b1, space3) {
                uint4 scale[1];
            };
            cbuffer cbuffer_host : register(b0, space3) {
                HostData host;
            };

            [numthreads(1, 1, 1)]
            void main() {
                uint3 grid = uint3(host.workgroups_x, host.workgroups_y, host.workgroups_z);
                data.Store(host.data_offset + min(grid.z, host.data_size / 4u - 1u) * 4u, scale[0].x * texture_levels(image));
            }
        "#]],
    );
    let output = compile(HOSTED, &options);
    let values = Vec::from_iter(output.interface.host_values.iter().map(|v| (v.kind, v.offset)));
    use HostKind::*;
    let expected = [
        (WorkgroupsX, 0),
        (WorkgroupsY, 4),
        (WorkgroupsZ, 8),
        (BufferOffset, 12),
        (BufferSize, 16),
    ];
    assert_eq!(values, expected);
    assert_eq!(output.interface.host_values[4].buffer, Some(at(3, 0)));
    assert_eq!(output.immediate_binding, Some(at(3, 1)));
}

#[test]
fn registers_can_be_moved_and_are_reported() {
    let mut options = Options::default();
    options.bindings = vec![BindingMove { from: at(2, 7), to: at(1, 4) }];
    options.target.host_data = Place::Immediate;
    options.target.immediate_binding = Some(at(9, 5));
    options.target.buffer_sizes_from_host = true;
    let output = compile(HOSTED, &options);
    let resources = output.interface.resources.iter();
    let registers = Vec::from_iter(resources.map(|r| (r.binding, r.slot.unwrap().kind)));
    let expected = [(at(0, 0), SlotKind::UnorderedAccess), (at(1, 4), SlotKind::ShaderResource)];
    assert_eq!(registers, expected);
    for text in ["image : register(t4, space1)", "register(b5, space9)", "scale[1].x / 4u"] {
        assert!(output.text.contains(text), "{text} is not in {}", output.text);
    }
    assert_eq!((output.immediate_binding, output.interface.immediate_size), (Some(at(9, 5)), 32));
}

#[test]
fn settings_that_cannot_be_met_are_refused() {
    let source = "@group(0) @binding(0) var<uniform> a: u32; var<immediate> b: u32;
        @compute @workgroup_size(1) fn main() { _ = a + b; }";
    let mut options = Options::default();
    options.target.immediate_binding = Some(at(0, 0));
    assert_eq!(refusal(source, &options).0, Code::BindingClash);
    options = Options::default();
    options.target.dynamic_offsets = vec![at(0, 0)];
    assert!(refusal(source, &options).1.contains("`a` cannot take a dynamic offset"));
}

#[test]
fn fxc_gets_no_dynamic_store_into_registers() {
    let source = "
        struct S { list: array<f32, 3> }
        @fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) f32 {
            var m: mat2x2f; var s: S; var plain: array<S, 2>;
            m[i & 1][i >> 31] = 1;
            s.list[i & 1] = 2;
            plain[i & 1].list[2] = 3;
            return m[0].x + s.list[0] + plain[0].list[2];
        }";
    check(
        source,
        &fxc(),
        expect![[r#"
        // entry point: main

        struct main_outputs {
            float result : SV_Target0;
        };

        struct S {
            float list[3];
        };

        main_outputs main(nointerpolation uint i : TEXCOORD0) {
            main_outputs outputs;
            float2x2 m = (float2x2)0;
            S s = (S)0;
            S plain[2] = (S[2])0;
            uint v = i & 1u;
            uint v_1 = i >> 31u;
            if (v == 0u) {
                m[0] = (uint2)v_1 == uint2(0u, 1u) ? (float2)1.0f : m[0];
            }
            if (v == 1u) {
                m[1] = (uint2)v_1 == uint2(0u, 1u) ? (float2)1.0f : m[1];
            }
            float copy[3] = s.list;
            copy[i & 1u] = 2.0f;
            s.list = copy;
            plain[i & 1u].list[2] = 3.0f;
            outputs.result = m[0].x + s.list[0] + plain[0].list[2];
            return outputs;
        }
    "#]],
    );
}

#[test]
fn fxc_gets_switches_and_loops_that_it_can_compile() {
    let source = "
        fn slope(x: f32) -> f32 { return dpdx(x); }
        @group(0) @binding(0) var<uniform> n: u32;
        @fragment fn main(@location(0) x: f32) -> @location(0) f32 {
            var sum = -0.0;
            for (var i = 0u; i < n; i++) {
                switch i {
                    case 1: { switch n { default: { continue; } } }
                    default: { sum += slope(x); }
                }
                sum *= 2;
            }
            return sum;
        }";
    check(
        source,
        &fxc(),
        expect![[r#"
        // entry point: main

        struct main_outputs {
            float result : SV_Target0;
        };

        cbuffer cbuffer_n : register(b0, space0) {
            uint4 n[1];
        };

        float slope(float x) {
            return ddx(x);
        }

        main_outputs main(float x : TEXCOORD0) {
            main_outputs outputs;
            float sum = asfloat(2147483648u);
            [loop] for (uint i = 0u; i < n[0].x; i++) {
                bool continuing = false;
                switch (i) {
                    case 1u: {
                        switch (1u) {
                            case 0u: {
                                break;
                            }
                            default: {
                                continuing = true;
                                break;
                            }
                        }
                        if (continuing) {
                            break;
                        }
                        break;
                    }
                    default: {
                        sum += slope(x);
                        break;
                    }
                }
                if (continuing) {
                    continue;
                }
                sum *= 2.0f;
            }
            outputs.result = sum;
            return outputs;
        }
    "#]],
    );
}

#[test]
fn the_lowest_model_is_reported_and_a_higher_one_is_used() {
    let source = "var<private> x: u32;
        @compute @workgroup_size(1) fn main() { x = dot4U8Packed(x, x); }";
    assert_eq!(compile(source, &Options::default()).shader_model, ShaderModel::V6_0);
    let output = compile(source, &for_model(ShaderModel::V6_6));
    assert!(output.text.contains("x = dot4add_u8packed(x, x, 0u);"), "{}", output.text);
    assert_eq!((output.shader_model, output.uses_f16), (ShaderModel::V6_4, false));

    let source =
        "enable f16; var<private> x: f16; @compute @workgroup_size(1) fn main() { x = 1; }";
    let output = compile(source, &Options::default());
    assert_eq!((output.shader_model, output.uses_f16), (ShaderModel::V6_2, true));
}

#[test]
fn what_a_model_lacks_is_an_error_at_its_line() {
    let with = |statement| {
        format!(
            "enable f16, subgroups;
            var<private> x: f32;
            @compute @workgroup_size(1) fn main() {{
                {statement}
            }}"
        )
    };
    let lacks = |message: &str| (Code::Unsupported, message.to_owned(), Some(4));
    let (half, sum) = (with("x = f32(f16(x));"), with("x = subgroupAdd(x);"));
    assert_eq!(refusal(&half, &fxc()), lacks("`f16` needs shader model 6.2, not 5.1"));
    let first_dxc = for_model(ShaderModel::V6_0);
    assert_eq!(refusal(&half, &first_dxc), lacks("`f16` needs shader model 6.2, not 6.0"));
    assert_eq!(
        refusal(&sum, &fxc()),
        lacks("a subgroup operation needs shader model 6.0, not 5.1")
    );
    // The directive alone asks for nothing.
    assert_eq!(compile(&with("x = 1;"), &fxc()).shader_model, ShaderModel::V5_1);
}

#[test]
fn a_subgroup_size_must_be_one_that_direct3d_has() {
    let with = |size| {
        format!(
            "enable subgroup_size_control; @compute @workgroup_size(64) @subgroup_size({size}) fn main() {{}}"
        )
    };
    assert!(compile(&with(32), &Options::default()).text.contains("[WaveSize(32)]"));
    assert_eq!(refusal(&with(2), &Options::default()).0, Code::Unsupported);
}

#[test]
fn a_loop_can_count_in_a_buffer() {
    let source = "@group(0) @binding(0) var<storage, read_write> i: u32;
        @compute @workgroup_size(1) fn main() { for (; i < 10; i++) {} }";
    let text = compile(source, &Options::default()).text;
    assert!(text.contains("; i.Store(0u, i.Load(0u) + 1u)) {"), "{text}");
}

#[test]
fn shader_models_are_read_in_each_spelling() {
    for text in ["6.2", "62", "6_2"] {
        assert_eq!(text.parse(), Ok(ShaderModel::V6_2));
    }
    for text in ["", "6", "5.0", "7.0", "6.11", "é.1"] {
        assert!(text.parse::<ShaderModel>().is_err(), "{text}");
    }
}
