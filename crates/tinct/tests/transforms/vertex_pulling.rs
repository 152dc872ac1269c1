use crate::{at, check, error, only, run, text};
use expect_test::expect;
use tinct::VertexFormat::*;
use tinct::transforms::*;

/// One buffer in group 1, whose attributes have these formats and offsets, from location 0 on.
pub(crate) fn pulling(array_stride: u32, attributes: &[(VertexFormat, u32)]) -> VertexPulling {
    let attribute =
        |(shader_location, &(format, offset))| VertexAttribute { format, offset, shader_location };
    let attributes = (0..).zip(attributes).map(attribute).collect();
    let buffers = vec![VertexBufferLayout { array_stride, attributes, ..Default::default() }];
    VertexPulling { group: 1, buffers, ..Default::default() }
}

fn shader(parameters: &str) -> String {
    format!("@vertex fn vs({parameters}) -> @builtin(position) vec4f {{ return vec4f(); }}")
}

#[test]
fn all_42_formats_fit_inputs_of_any_size() {
    assert_eq!(VertexFormat::ALL.len(), 42);
    for &format in VertexFormat::ALL {
        let scalars: &[&str] = match &format.name()[..4] {
            "uint" => &["u32"],
            "sint" => &["i32"],
            _ => &["f32", "f16"],
        };
        let shapes = ["T", "vec2<T>", "vec3<T>", "vec4<T>"];
        for ty in scalars.iter().flat_map(|scalar| shapes.map(|shape| shape.replace('T', scalar))) {
            let source = format!("enable f16; {}", shader(&format!("@location(0) x: {ty}")));
            let program = run(only(pulling(32, &[(format, 8)])), &source).program;
            assert!(!text(&program).contains("@location"));
            program.to_spirv("vs", &Default::default()).unwrap();
        }
    }
}

#[test]
fn fields_are_found_wherever_they_are_in_a_word() {
    let attributes = [(Sint8x2, 2), (Float16, 6), (Unorm8x4Bgra, 8), (Snorm10_10_10_2, 12)];
    let inputs =
        "@location(0) a: vec4i, @location(1) b: f16, @location(2) c: vec3f, @location(3) d: vec4f";
    check(
        only(pulling(16, &attributes)),
        &format!("enable f16; {}", shader(inputs)),
        expect![[r#"
            enable f16;

            @group(1) @binding(0) var<storage> vertex_buffer_0: array<u32>;

            @vertex
            fn vs(@builtin(vertex_index) vertex_index: u32) -> @builtin(position) vec4f {
                let start_0 = vertex_index * 4u;
                let a = vec4i(bitcast<vec2i>(vec2u(vertex_buffer_0[start_0]) << vec2u(8, 0)) >> vec2u(24), 0i, 1i);
                let b = f16(unpack2x16float(vertex_buffer_0[start_0 + 1u]).y);
                let c = vec3f((vec3u(vertex_buffer_0[start_0 + 2u]) << vec3u(8, 16, 24)) >> vec3u(24)) / vec3f(255.0);
                let d = max(vec4f(bitcast<vec4i>(vec4u(vertex_buffer_0[start_0 + 3u]) << vec4u(22, 12, 2, 0)) >> vec4u(22, 22, 22, 30)) / vec4f(511.0, 511.0, 511.0, 1.0), vec4f(-1.0));
                return vec4f();
            }
        "#]],
    );
}

#[test]
fn structs_are_rebuilt_and_indices_are_reused() {
    let source = "
        struct In { @location(0) a: u32, @builtin(instance_index) instance: u32, @location(2) c: u32 }
        @vertex fn vs(input: In, @builtin(vertex_index) vertex: u32, @location(1) b: u32) -> @builtin(position) vec4f {
            return vec4f(vec4(input.a + input.c, b, input.instance, vertex));
        }";
    let buffer = |array_stride, step_mode, shader_location| {
        let attributes = vec![VertexAttribute { format: Uint32, offset: 4, shader_location }];
        VertexBufferLayout { array_stride, step_mode, attributes }
    };
    let (vertex, instance) = (VertexStepMode::Vertex, VertexStepMode::Instance);
    let buffers = vec![
        buffer(8, vertex, 0),
        buffer(8, vertex, 9),
        buffer(12, instance, 1),
        buffer(0, vertex, 2),
    ];
    let pulled = check(
        only(VertexPulling { group: 3, buffers, entry_point: None }),
        source,
        expect![[r#"
            struct In {
                @location(0) a: u32,
                @builtin(instance_index) instance: u32,
                @location(2) c: u32,
            }

            @group(3) @binding(0) var<storage> vertex_buffer_0: array<u32>;
            @group(3) @binding(3) var<storage> vertex_buffer_3: array<u32>;
            @group(3) @binding(2) var<storage> vertex_buffer_2: array<u32>;

            @vertex
            fn vs(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance_index: u32) -> @builtin(position) vec4f {
                let start_0 = vertex * 2u;
                let a = vertex_buffer_0[start_0 + 1u];
                let c = vertex_buffer_3[1u];
                let input = In(a, instance_index, c);
                let start_2 = instance_index * 3u;
                let b = vertex_buffer_2[start_2 + 1u];
                return vec4f(vec4u(input.a + input.c, b, input.instance, vertex));
            }
        "#]],
    );
    assert_eq!(Vec::from_iter(pulled.vertex_buffers), [0, 2, 3].map(|slot| (slot, at(3, slot))));
}

#[test]
fn a_shader_with_no_inputs_needs_no_vertex_state() {
    assert!(run(only(VertexPulling::default()), &shader("")).applied.is_empty());
}

#[test]
fn each_error_names_the_mend() {
    let fine = || pulling(8, &[(Float32x2, 0)]);
    let named = |name: &str| VertexPulling { entry_point: Some(name.into()), ..fine() };
    let mut repeated = fine();
    repeated.buffers.extend(fine().buffers);
    let source = format!("{} @fragment fn fs() {{}}", shader("@location(0) place: vec2f"));
    let taken = format!("@group(1) @binding(0) var image: texture_2d<f32>; {source}");
    let cases = [
        (VertexPulling::default(), &*source),
        (named("main"), &source),
        (named("fs"), &source),
        (fine(), "@fragment fn fs() {}"),
        (pulling(8, &[]), &source),
        (pulling(8, &[(Uint32x2, 0)]), &source),
        (fine(), &taken),
        (pulling(6, &[(Float32, 0)]), &source),
        (pulling(8, &[(Unorm16, 3)]), &source),
        (pulling(8, &[(Float32x2, u32::MAX - 3)]), &source),
        (repeated, &source),
    ];
    expect![[r#"
        invalid-transform-settings: `vertex-pulling`: it has no vertex state (set `buffers` to the pipeline's `GPUVertexBufferLayout`s)
        unknown-entry-point: `vertex-pulling`: the shader has no entry point `main` (choose from `vs` or `fs`)
        wrong-stage: `vertex-pulling`: `fs` is a fragment entry point (set `entryPoint` to a vertex entry point)
        wrong-stage: `vertex-pulling`: there is no vertex entry point (leave it out for other stages, or name its `entryPoint`)
        invalid-transform-settings: `vertex-pulling`: no attribute is for `place`, at location 0 (add one with a `shaderLocation` of 0)
        invalid-transform-settings: `vertex-pulling`: `place` is `vec2<f32>`, which format `uint32x2` cannot give (choose a `float`, `unorm` or `snorm` format for location 0)
        binding-clash: `vertex-pulling`: `vertex_buffer_0` cannot have @group(1) @binding(0): `image` has it (choose a group or a binding that the shader leaves free)
        invalid-transform-settings: `vertex-pulling`: buffer 0 has a stride of 6 (`arrayStride` must be a multiple of 4)
        invalid-transform-settings: `vertex-pulling`: the `unorm16` for location 0 cannot be at offset 3 (its `offset` must be a multiple of 2)
        invalid-transform-settings: `vertex-pulling`: the `float32x2` for location 0 cannot be at offset 4294967292 (it ends at byte 4294967300, so `arrayStride` must be no less, but is 8)
        invalid-transform-settings: `vertex-pulling`: two attributes are for location 0 (give each its own `shaderLocation`)
    "#]]
        .assert_eq(&cases.map(|(settings, source)| error(only(settings), source)).concat());
}
