//! How WGSL is spelled in MSL. Whether the output type-checks, and runs right, is for the
//! conformance run to say, as that takes clang. Table and section numbers are those of Apple's
//! Metal Shading Language Specification.

#![cfg(feature = "msl")]

use expect_test::{Expect, expect};
use tinct::msl::{ArgumentBuffer, Options, Output, Version};
use tinct::{
    Binding, ClampFragDepth, Code, Diagnostics, HostKind, Part, Pipeline, Place, Program,
    SlotChoice, VertexAttribute, VertexBufferLayout, VertexFormat, VertexPulling, VertexStepMode,
};

fn try_compile(source: &str, change: impl FnOnce(&mut Options)) -> Result<Output, Diagnostics> {
    let mut options = Options::default();
    change(&mut options);
    Program::from_wgsl(source).unwrap().to_msl("f", &options)
}

fn compile(source: &str) -> Output {
    try_compile(source, |_| {}).unwrap()
}

/// All but the lines that every output starts with, and the template for arrays.
fn check_output(output: &Output, expected: Expect) {
    let (_, text) = output.text.split_once("using namespace metal;\n\n").unwrap();
    let rest = text.strip_prefix("template").and_then(|template| template.split_once("};\n\n"));
    expected.assert_eq(rest.map_or(text, |(_, rest)| rest));
}

fn check(source: &str, expected: Expect) {
    check_output(&compile(source), expected);
}

fn check_attributes(source: &str, expected: Expect) {
    let text = compile(source).text;
    let lines = text.lines().filter(|line| line.contains("[["));
    expected.assert_eq(&String::from_iter(lines.flat_map(|line| [line.trim(), "\n"])));
}

fn check_error(source: &str, change: impl FnOnce(&mut Options), code: Code, expected: Expect) {
    let errors = try_compile(source, change).unwrap_err();
    assert_eq!(errors[0].code, code);
    expected.assert_eq(&errors[0].message);
}

fn compute(declarations: &str, body: &str) -> String {
    format!("{declarations} @compute @workgroup_size(1) fn f() {{ {body} }}")
}

fn slots(output: &Output) -> Vec<(&str, u32)> {
    let resources = output.interface.resources.iter();
    resources.map(|resource| (&*resource.name, resource.slot.unwrap().index)).collect()
}

#[test]
fn vertex_attributes_follow_tables_5_2_and_5_4() {
    let source = "enable clip_distances;
        struct Out {
            @builtin(position) @invariant at: vec4f,
            @builtin(clip_distances) clip: array<f32, 2>,
            @location(3) @interpolate(flat) id: u32,
        }
        @vertex fn f(
            @builtin(vertex_index) v: u32, @builtin(instance_index) i: u32, @location(30) at: vec4f,
        ) -> Out { return Out(at, array(at.x, at.y), v + i); }";
    check(
        source,
        expect![[r#"
            struct StageOut {
                uint id [[user(locn3)]];
                float4 at [[position, invariant]];
                float clip [[clip_distance]] [2];
            };

            struct StageIn {
                float4 at [[attribute(30)]];
            };

            vertex StageOut f(
                StageIn stage_in [[stage_in]],
                uint v [[vertex_id]],
                uint i [[instance_id]]
            ) {
                StageOut stage_out = {};
                stage_out.at = stage_in.at;
                Array<float, 2> v_1 = Array<float, 2>{stage_in.at.x, stage_in.at.y};
                stage_out.clip[0] = v_1[0];
                stage_out.clip[1] = v_1[1];
                stage_out.id = v + i;
                return stage_out;
            }
        "#]],
    );
}

#[test]
fn fragment_attributes_follow_tables_5_5_and_5_7() {
    let source = "enable primitive_index, subgroups;
        struct Out { @location(7) c: vec2u, @builtin(frag_depth) d: f32, @builtin(sample_mask) m: u32 }
        @fragment fn f(
            @builtin(position) @invariant at: vec4f, @builtin(front_facing) front: bool,
            @builtin(primitive_index) primitive: u32, @builtin(sample_index) sample: u32,
            @builtin(sample_mask) mask: u32, @builtin(subgroup_size) size: u32,
            @builtin(subgroup_invocation_id) lane: u32,
        ) -> Out { return Out(); }";
    check_attributes(
        source,
        expect![[r#"
        uint2 c [[color(7)]];
        float d [[depth(any)]];
        uint m [[sample_mask]];
        float4 at [[position]],
        bool front [[front_facing]],
        uint primitive [[primitive_id]],
        uint sample [[sample_id]],
        uint mask [[sample_mask]],
        uint lane [[thread_index_in_simdgroup]],
        uint size [[threads_per_simdgroup]]
    "#]],
    );
}

#[test]
fn blend_sources_and_depth_modes_follow_table_5_7() {
    let source = "enable dual_source_blending;
        struct Out {
            @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f,
            @builtin(frag_depth, less) d: f32,
        }
        @fragment fn f() -> Out { return Out(); }";
    check_attributes(
        source,
        expect![[r#"
        float4 a [[color(0), index(0)]];
        float4 b [[color(0), index(1)]];
        float d [[depth(less)]];
    "#]],
    );
}

#[test]
fn kernel_attributes_follow_table_5_8() {
    let source = "enable subgroups; @compute @workgroup_size(8, 4, 2) fn f(
        @builtin(global_invocation_id) global: vec3u, @builtin(local_invocation_id) local: vec3u,
        @builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3u,
        @builtin(num_workgroups) groups: vec3u, @builtin(subgroup_id) simd: u32,
        @builtin(num_subgroups) simds: u32,
    ) {}";
    check_attributes(
        source,
        expect![[r#"
        [[max_total_threads_per_threadgroup(64)]]
        uint3 local [[thread_position_in_threadgroup]],
        uint index [[thread_index_in_threadgroup]],
        uint3 global [[thread_position_in_grid]],
        uint3 group [[threadgroup_position_in_grid]],
        uint3 groups [[threadgroups_per_grid]],
        uint simd [[simdgroup_index_in_threadgroup]],
        uint simds [[simdgroups_per_threadgroup]]
    "#]],
    );
}

#[test]
fn interpolation_follows_section_5_4() {
    let source = "@fragment fn f(
        @location(0) a: f32,
        @location(1) @interpolate(perspective, centroid) b: f32,
        @location(2) @interpolate(perspective, sample) c: f32,
        @location(3) @interpolate(linear) d: f32,
        @location(4) @interpolate(linear, centroid) e: f32,
        @location(5) @interpolate(linear, sample) g: f32,
        @location(6) @interpolate(flat, either) h: i32,
    ) {}";
    check_attributes(
        source,
        expect![[r#"
        float a [[user(locn0)]];
        float b [[user(locn1), centroid_perspective]];
        float c [[user(locn2), sample_perspective]];
        float d [[user(locn3), center_no_perspective]];
        float e [[user(locn4), centroid_no_perspective]];
        float g [[user(locn5), sample_no_perspective]];
        int h [[user(locn6), flat]];
        StageIn stage_in [[stage_in]]
    "#]],
    );
}

#[test]
fn variables_reach_only_the_functions_that_need_them() {
    let declarations = "
        @group(0) @binding(0) var<storage, read_write> out: u32;
        var<private> count = 3u;
        var<workgroup> total: atomic<u32>;
        fn twice(x: u32) -> u32 { return x * 2; }
        fn inner() { atomicAdd(&total, twice(count)); }
        fn outer() { inner(); }";
    check(
        &compute(declarations, "outer(); out = count;"),
        expect![[r#"
        struct Variables {
            thread uint& count;
            threadgroup atomic_uint& total;
        };

        struct Workgroup {
            atomic_uint total;
        };

        uint twice(uint x) {
            return x * 2u;
        }

        void inner(thread Variables& vars) {
            atomic_fetch_add_explicit(&vars.total, twice(vars.count), memory_order_relaxed);
        }

        void outer(thread Variables& vars) {
            inner(vars);
        }

        [[max_total_threads_per_threadgroup(1)]]
        kernel void f(
            uint local_invocation_index [[thread_index_in_threadgroup]],
            device uint& out [[buffer(0)]],
            threadgroup Workgroup& workgroup [[threadgroup(0)]]
        ) {
            threadgroup atomic_uint& total = workgroup.total;
            uint count = 3u;
            Variables vars = {count, total};
            atomic_store_explicit(&total, 0u, memory_order_relaxed);
            threadgroup_barrier(mem_flags::mem_threadgroup);
            outer(vars);
            out = count;
        }
    "#]],
    );
}

#[test]
fn structs_in_buffers_are_packed_and_padded_and_stores_keep_padding() {
    let declarations = "
        struct S { a: vec3f, b: f32, c: vec3f, @align(32) @size(12) d: u32, e: mat2x3f }
        @group(0) @binding(0) var<storage, read_write> s: S;
        @group(0) @binding(1) var<uniform> lone: vec3f;";
    check(
        &compute(declarations, "s = S(lone, 1, s.a, 2, s.e); s.c += lone;"),
        expect![[r#"
        struct S {
            alignas(16) packed_float3 a;
            float b;
            float3 c;
            uint d;
            float2x3 e;
            char _padding0[16];
        };

        device packed_float3& as_packed(device float3& v) {
            return *reinterpret_cast<device packed_float3*>(&v);
        }

        [[max_total_threads_per_threadgroup(1)]]
        kernel void f(
            device S& s [[buffer(0)]],
            constant packed_float3& lone [[buffer(1)]]
        ) {
            S v = S{packed_float3(float3(lone)), 1.0f, float3(s.a), 2u, s.e};
            s.a = float3(v.a);
            s.b = v.b;
            as_packed(s.c) = v.c;
            s.d = v.d;
            float2x3 v_1 = v.e;
            as_packed(s.e[0]) = v_1[0];
            as_packed(s.e[1]) = v_1[1];
            as_packed(s.c) = s.c + float3(lone);
        }
    "#]],
    );
}

#[test]
fn a_reference_to_a_packed_vector_is_packed_for_every_caller() {
    let declarations = "
        struct S { a: vec3f, b: f32 }
        @group(0) @binding(0) var<uniform> s: S;
        fn scale(v: ptr<function, vec3f>) { *v *= 2; }";
    let body =
        "var copy = s; var plain = vec3f(); let p = &copy.a; let q = p; scale(q); scale(&plain);";
    check(
        &compute(declarations, body),
        expect![[r#"
        struct S {
            alignas(16) packed_float3 a;
            float b;
        };

        thread packed_float3& as_packed(thread float3& v) {
            return *reinterpret_cast<thread packed_float3*>(&v);
        }

        void scale(thread packed_float3& v) {
            v = float3(v) * 2.0f;
        }

        [[max_total_threads_per_threadgroup(1)]]
        kernel void f(
            constant S& s [[buffer(0)]]
        ) {
            S copy = s;
            float3 plain = float3(0.0f);
            scale(copy.a);
            scale(as_packed(plain));
        }
    "#]],
    );
}

#[test]
fn the_host_gives_the_size_of_each_runtime_sized_buffer() {
    let declarations = "
        struct Table { @align(32) count: u32, rows: array<vec2f> }
        @group(1) @binding(4) var<storage, read_write> table: Table;";
    let source = compute(declarations, "table.rows[table.count] = vec2(1);");
    let output = try_compile(&source, |o| o.target.buffer_sizes_slot = Some(30)).unwrap();
    check_output(
        &output,
        expect![[r#"
        struct Table {
            uint count;
            float2 rows[1];
        };

        struct HostData {
            uint table_size;
        };

        [[max_total_threads_per_threadgroup(1)]]
        kernel void f(
            device Table& table [[buffer(0)]],
            constant HostData& host [[buffer(30)]]
        ) {
            table.rows[min(table.count, (host.table_size - 8u) / 8u - 1u)] = float2(1.0f);
        }
    "#]],
    );
    let [size] = output.interface.host_values[..] else { panic!("one size") };
    let sizes = &output.interface.resources[1];
    assert_eq!(
        (size.kind, size.resource),
        (HostKind::BufferSize, Some(Binding { group: 1, binding: 4 }))
    );
    assert_eq!((sizes.part, Some(sizes.binding)), (Part::HostData, size.buffer));
    assert_eq!(slots(&output), [("table", 0), ("host", 30)]);
}

#[test]
fn what_cpp_leaves_undefined_is_defined() {
    let declarations = "
        @group(0) @binding(0) var<storage, read_write> n: i32;
        @group(0) @binding(1) var<uniform> x: f32;
        fn next() -> i32 { n ^= 1; return n; }";
    let body = "n = max(next(), next()); n = -n * i32(x); n = abs(n) >> u32(n); n |= -2147483648;";
    check(
        &compute(declarations, body),
        expect![[r#"
        struct Variables {
            device int& n;
        };

        int next(thread Variables& vars) {
            vars.n ^= 1;
            return vars.n;
        }

        [[max_total_threads_per_threadgroup(1)]]
        kernel void f(
            device int& n [[buffer(0)]],
            constant float& x [[buffer(1)]]
        ) {
            Variables vars = {n};
            int v = next(vars);
            n = max(v, next(vars));
            n = int((0u - uint(n)) * uint(int(clamp(x, -2147483600.0f, 2147483500.0f))));
            int v_1 = n;
            n = select(v_1, int(0u - uint(v_1)), v_1 < 0) >> (uint(n) & 31u);
            n |= (-2147483647 - 1);
        }
    "#]],
    );
    let endless = compile(&compute("", "loop { if false { break; } }")).text;
    assert_eq!(endless.matches("break;").count(), 2, "{endless}");
}

#[test]
fn textures_take_metals_arguments() {
    let source = "
        @group(0) @binding(0) var layers: texture_2d_array<f32>;
        @group(0) @binding(1) var shadow: texture_depth_2d;
        @group(0) @binding(2) var line: texture_1d<f32>;
        @group(0) @binding(3) var image: texture_storage_2d<r32float, read_write>;
        @group(0) @binding(4) var s: sampler;
        @group(0) @binding(5) var c: sampler_comparison;
        @fragment fn f(@location(0) uv: vec2f, @location(1) @interpolate(flat) i: i32) {
            var sum = textureSampleLevel(layers, s, uv, i, 2, vec2(1, -1));
            sum += textureGather(2, layers, s, uv, 1u) + textureLoad(line, i, i);
            sum.x += textureSampleCompareLevel(shadow, c, uv, 0.5);
            textureStore(image, vec2(i), sum);
        }";
    check_output(
        &try_compile(source, |options| options.robustness = false).unwrap(),
        expect![[r#"
            struct StageIn {
                float2 uv [[user(locn0)]];
                int i [[user(locn1), flat]];
            };

            fragment void f(
                StageIn stage_in [[stage_in]],
                texture2d_array<float> layers [[texture(0)]],
                depth2d<float> shadow [[texture(1)]],
                texture1d<float> line [[texture(2)]],
                texture2d<float, access::read_write> image [[texture(3)]],
                sampler s [[sampler(0)]],
                sampler c [[sampler(1)]]
            ) {
                float4 sum = layers.sample(s, stage_in.uv, uint(max(stage_in.i, 0)), level(2.0f), int2(1, -1));
                sum += layers.gather(s, stage_in.uv, 1u, int2(0), component::z) + line.read(uint(stage_in.i));
                sum.x += shadow.sample_compare(c, stage_in.uv, 0.5f, level(0.0f));
                image.write(sum, uint2(int2(stage_in.i)));
                image.fence();
            }
        "#]],
    );
}

const RESOURCES: &str = "
    @group(2) @binding(0) var<uniform> late: f32;
    @group(0) @binding(7) var<storage, read_write> early: array<f32>;
    @group(0) @binding(3) var t: texture_2d<f32>;
    @group(0) @binding(9) var s: sampler;
    var<immediate> push: f32;
    @compute @workgroup_size(1) fn f() { early[1] = textureSampleLevel(t, s, vec2(late), push).x; }";

#[test]
fn slots_are_dense_unless_chosen() {
    let dense = compile(RESOURCES);
    assert_eq!(slots(&dense), [("t", 0), ("early", 0), ("s", 0), ("late", 1), ("host", 2)]);
    assert_eq!(dense.host_slots.immediate, Some(3));
    let chosen = try_compile(RESOURCES, |options| {
        options.target.slots = vec![
            SlotChoice { group: 2, binding: 0, slot: 0 },
            SlotChoice { group: 0, binding: 3, slot: 9 },
        ];
        options.target.immediate_slot = Some(1);
    });
    let chosen = chosen.unwrap();
    assert_eq!(slots(&chosen), [("t", 9), ("early", 2), ("s", 0), ("late", 0), ("host", 3)]);
    assert!(chosen.text.contains("t [[texture(9)]]") && chosen.text.contains("push [[buffer(1)]]"));
}

#[test]
fn a_slot_that_is_taken_or_missing_is_an_error() {
    let clash = |options: &mut Options| {
        options.target.slots = vec![SlotChoice { group: 2, binding: 0, slot: 5 }];
        options.target.immediate_slot = Some(5);
    };
    check_error(
        RESOURCES,
        clash,
        Code::BindingClash,
        expect!["`late` and `push` cannot both have buffer slot 5"],
    );
    let past_the_end = |options: &mut Options| options.target.immediate_slot = Some(31);
    check_error(
        RESOURCES,
        past_the_end,
        Code::Unsupported,
        expect!["`push` needs buffer slot 31, but the target has only 31"],
    );
}

#[test]
fn argument_buffers_hold_the_groups_and_take_dynamic_offsets() {
    let dynamic = vec![Binding { group: 1, binding: 0 }, Binding { group: 2, binding: 0 }];
    let output = try_compile(RESOURCES, |options| {
        options.target.argument_buffers = true;
        options.target.argument_buffer_slots.insert(2, 0);
        options.target.dynamic_offsets.clone_from(&dynamic);
    });
    let output = output.unwrap();
    check_output(
        &output,
        expect![[r#"
        struct HostData {
            uint early_size;
        };

        struct Group0 {
            texture2d<float> t [[id(3)]];
            device float* early [[id(7)]];
            sampler s [[id(9)]];
        };

        struct Group2 {
            constant float* late [[id(0)]];
        };

        [[max_total_threads_per_threadgroup(1)]]
        kernel void f(
            constant HostData& host [[buffer(2)]],
            constant float& push [[buffer(3)]],
            constant uint* dynamic_offsets [[buffer(4)]],
            constant Group0& group0 [[buffer(1)]],
            constant Group2& group2 [[buffer(0)]]
        ) {
            texture2d<float> t = group0.t;
            device float* early = group0.early;
            sampler s = group0.s;
            constant float& late = *reinterpret_cast<constant float*>(reinterpret_cast<constant char*>(group2.late) + dynamic_offsets[1]);
            early[min(1u, host.early_size / 4u - 1u)] = t.sample(s, float2(late), level(push)).x;
        }
    "#]],
    );
    let groups = [ArgumentBuffer { group: 0, slot: 1 }, ArgumentBuffer { group: 2, slot: 0 }];
    assert_eq!(output.host_slots.argument_buffers, groups);
    assert_eq!(
        (output.host_slots.immediate, output.host_slots.dynamic_offsets),
        (Some(3), Some(4))
    );
    check_error(
        RESOURCES,
        |o| o.target.dynamic_offsets = dynamic,
        Code::Unsupported,
        expect!["`dynamicOffsets` needs `argumentBuffers`"],
    );
}

#[test]
fn threadgroup_memory_is_measured_as_metal_lays_it_out() {
    let size = |declarations, body| compile(&compute(declarations, body)).threadgroup_memory_size;
    assert_eq!(size("", ""), 0);
    assert_eq!(size("var<workgroup> a: array<bool, 33>;", "a[0] = true;"), 48);
    assert_eq!(size("var<workgroup> a: vec3f; var<workgroup> b: f32;", "a.x = b;"), 32);
}

#[test]
fn a_fixed_sample_mask_is_combined_with_the_shaders_own() {
    let masked = |source| try_compile(source, |o| o.target.fixed_sample_mask = Some(5)).unwrap();
    check_output(
        &masked("@fragment fn f() {}"),
        expect![[r#"
        struct StageOut {
            uint sample_mask [[sample_mask]];
        };

        fragment StageOut f() {
            StageOut stage_out = {};
            stage_out.sample_mask = 5u;
            return stage_out;
        }
    "#]],
    );
    let own = masked("@fragment fn f() -> @builtin(sample_mask) u32 { return 6; }");
    check_output(
        &own,
        expect![[r#"
        struct StageOut {
            uint sample_mask [[sample_mask]];
        };

        fragment StageOut f() {
            StageOut stage_out = {};
            stage_out.sample_mask = 6u;
            stage_out.sample_mask &= 5u;
            return stage_out;
        }
    "#]],
    );
    assert!(!masked(&compute("", "")).text.contains("sample_mask"));
}

#[test]
fn vertices_can_be_pulled_and_drawn_as_points() {
    let source = "@vertex fn f(@location(0) at: vec2f) -> @builtin(position) vec4f { return vec4(at, 0, 1); }";
    let attributes =
        vec![VertexAttribute { format: VertexFormat::Float32x2, offset: 0, shader_location: 0 }];
    let buffers =
        vec![VertexBufferLayout { array_stride: 8, step_mode: VertexStepMode::Vertex, attributes }];
    let output = try_compile(source, |options| {
        options.transforms =
            Pipeline::new().then(VertexPulling { entry_point: None, group: 4, buffers });
        options.target.slots = vec![SlotChoice { group: 4, binding: 0, slot: 29 }];
        options.target.argument_buffers = true;
        options.target.point_size = true;
    });
    check_output(
        &output.unwrap(),
        expect![[r#"
        struct StageOut {
            float4 position [[position]];
            float _point_size [[point_size]];
        };

        struct HostData {
            uint vertex_buffer_0_size;
        };

        vertex StageOut f(
            uint vertex_index [[vertex_id]],
            constant HostData& host [[buffer(0)]],
            const device uint* vertex_buffer_0 [[buffer(29)]]
        ) {
            StageOut stage_out = {};
            stage_out._point_size = 1.0f;
            uint start_0 = vertex_index * 2u;
            float2 at = as_type<float2>(uint2(vertex_buffer_0[min(start_0, host.vertex_buffer_0_size / 4u - 1u)], vertex_buffer_0[min(start_0 + 1u, host.vertex_buffer_0_size / 4u - 1u)]));
            stage_out.position = float4(at, 0.0f, 1.0f);
            return stage_out;
        }
    "#]],
    );
}

#[test]
fn depth_can_be_clamped() {
    let source = "@fragment fn f(@location(0) z: f32) -> @builtin(frag_depth) f32 { return z; }";
    let output = try_compile(source, |options| {
        options.transforms = Pipeline::new().then(ClampFragDepth { place: Place::Immediate });
    });
    check_output(
        &output.unwrap(),
        expect![[r#"
        struct StageOut {
            float frag_depth [[depth(any)]];
        };

        struct StageIn {
            float z [[user(locn0)]];
        };

        struct HostData {
            float min_depth;
            float max_depth;
        };

        fragment StageOut f(
            StageIn stage_in [[stage_in]],
            constant HostData& host [[buffer(0)]]
        ) {
            StageOut stage_out = {};
            stage_out.frag_depth = min(max(stage_in.z, host.min_depth), host.max_depth);
            return stage_out;
        }
    "#]],
    );
}

#[test]
fn names_keep_clear_of_cpp_and_the_library() {
    let declarations = "
        struct level { device: f32, M_PI_F: f32, min: f32 }
        struct Light { x: f32 }
        struct Lamp { Light: Light, more: array<Light, 2> }
        fn simd_sum(float3: level, _é: Lamp) {}";
    check(
        &compute(declarations, "simd_sum(level(), Lamp());"),
        expect![[r#"
        struct level_1 {
            float device_1;
            float M_PI_F_2;
            float min;
        };

        struct Light {
            float x;
        };

        struct Lamp {
            Light Light_1;
            Array<Light, 2> more;
        };

        void simd_sum_1(level_1 float3_1, Lamp u00E9) {
        }

        [[max_total_threads_per_threadgroup(1)]]
        kernel void f() {
            simd_sum_1(level_1{}, Lamp{});
        }
    "#]],
    );
}

#[test]
fn only_version_3_2_can_ask_for_infinities_and_nans() {
    let text =
        |version| try_compile(&compute("", ""), |o| o.target.version = version).unwrap().text;
    assert!(
        text(Version::V3_2).starts_with("// entry point: f\n#pragma METAL fp math_mode(relaxed)\n")
    );
    assert!(text(Version::V3_1).starts_with("// entry point: f\n#include <metal_stdlib>\n"));
}

#[test]
fn what_metal_lacks_is_an_error() {
    let sized = "enable subgroups, subgroup_size_control;
        @compute @workgroup_size(32) @subgroup_size(32) fn f() {}";
    check_error(
        sized,
        |_| {},
        Code::Unsupported,
        expect!["MSL cannot express `@subgroup_size`: the GPU chooses the size"],
    );
    let target = "@fragment fn f() -> @location(8) f32 { return 1; }";
    check_error(
        target,
        |_| {},
        Code::Unsupported,
        expect!["MSL cannot express @location(8): Metal has 8 colour attachments"],
    );
}
