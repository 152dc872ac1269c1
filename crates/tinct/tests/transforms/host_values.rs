use crate::{at, check, error, only, run};
use expect_test::expect;
use tinct::HostKind;
use tinct::transforms::*;

const STAGES: &str = "
    struct In { @builtin(vertex_index) vertex: u32, @location(0) place: vec4f }
    struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
    @vertex fn vs(input: In) -> @builtin(position) vec4f { return input.place + f32(input.vertex); }
    @fragment fn fs(@location(0) x: f32) -> Out {
        if x > 0 { return Out(); }
        return Out(vec4(x), x);
    }";

fn both(place: Place) -> Pipeline {
    only(FirstIndexOffset { place }).then(ClampFragDepth { place })
}

fn offsets(transformed: &Transformed) -> Vec<(HostKind, u32)> {
    transformed.host_values.iter().map(|value| (value.kind, value.offset)).collect()
}

#[test]
fn transforms_share_a_uniform_buffer() {
    let transformed = check(
        both(Place::Uniform(at(2, 1))),
        STAGES,
        expect![[r#"
        struct HostData {
            first_vertex: u32,
            first_instance: u32,
            min_depth: f32,
            max_depth: f32,
        }

        struct In {
            @builtin(vertex_index) vertex: u32,
            @location(0) place: vec4f,
        }

        struct Out {
            @location(0) color: vec4f,
            @builtin(frag_depth) depth: f32,
        }

        @group(2) @binding(1) var<uniform> host: HostData;

        @vertex
        fn vs(raw_input: In) -> @builtin(position) vec4f {
            let input = In(raw_input.vertex + host.first_vertex, raw_input.place);
            return input.place + f32(input.vertex);
        }

        @fragment
        fn fs(@location(0) x: f32) -> Out {
            if x > 0.0f {
                return Out(vec4f(), min(max(0.0f, host.min_depth), host.max_depth));
            }
            let v = Out(vec4f(x), x);
            return Out(v.color, min(max(v.depth, host.min_depth), host.max_depth));
        }
    "#]],
    );
    let expected = [(HostKind::FirstVertex, 0), (HostKind::MinDepth, 8), (HostKind::MaxDepth, 12)];
    assert_eq!(offsets(&transformed), expected);
    assert!(transformed.host_values.iter().all(|value| value.buffer == Some(at(2, 1))));
    let layout = transformed.first_index;
    assert_eq!((layout.first_vertex, layout.first_instance), (Some(0), None));
}

#[test]
fn immediate_data_joins_the_authors() {
    let source = "
        var<immediate> shift: vec3f;
        fn first(p: ptr<immediate, vec3f>) -> f32 { return p.x; }
        @vertex fn vs(@builtin(instance_index) i: u32) -> @builtin(position) vec4f {
            return vec4(shift, first(&shift) + f32(i));
        }";
    let joined = check(
        only(FirstIndexOffset { place: Place::Immediate }),
        source,
        expect![[r#"
        struct HostData {
            data: vec3f,
            first_vertex: u32,
            first_instance: u32,
        }

        var<immediate> shift: HostData;

        fn first(p: ptr<immediate, vec3f>) -> f32 {
            return (*p).x;
        }

        @vertex
        fn vs(@builtin(instance_index) raw_i: u32) -> @builtin(position) vec4f {
            let i = raw_i + shift.first_instance;
            return vec4f(shift.data, first(&shift.data) + f32(i));
        }
    "#]],
    );
    assert_eq!(offsets(&joined), [(HostKind::FirstInstance, 16)]);
    let later = run(only(FirstIndexOffset { place: Place::ImmediateAt(40) }), source);
    assert_eq!(offsets(&later), [(HostKind::FirstInstance, 44)]);
    let interface = later.program.to_spirv("vs", &Default::default()).unwrap().interface;
    assert_eq!((interface.immediate_size, interface.host_values), (48, later.host_values));
}

#[test]
fn another_stages_immediate_data_is_not_overwritten() {
    let source = format!("{STAGES} var<immediate> m: mat2x2f; @fragment fn other() {{ _ = m; }}");
    let vertex = only(SingleEntryPoint { entry_point: Some("vs".into()) });
    let transformed = run(vertex.then(FirstIndexOffset { place: Place::Immediate }), &source);
    assert_eq!(offsets(&transformed), [(HostKind::FirstVertex, 16)]);
}

#[test]
fn lengths_go_with_pointers_that_are_passed() {
    let source = "
        struct Table { head: vec4u, rows: array<vec2u> }
        @group(0) @binding(3) var<storage> table: Table;
        @group(0) @binding(1) var<storage> unasked: array<f32>;
        @group(0) @binding(0) var<storage> bytes: buffer;
        fn count(rows: ptr<storage, array<vec2u>>) -> u32 { return arrayLength(rows); }
        fn outer(p: ptr<storage, Table>) -> u32 { return count(&p.rows); }
        fn plain(p: ptr<storage, array<f32>>) -> f32 { return p[0]; }
        fn f() -> u32 { return outer(&table) + outer(bufferView<Table>(&bytes, 0)) + u32(plain(&unasked)); }";
    let lowered = check(
        only(ArrayLengthFromUniform { place: Place::Spare }),
        source,
        expect![[r#"
            struct Table {
                head: vec4u,
                rows: array<vec2u>,
            }

            struct HostData {
                unasked_size: u32,
                table_size: u32,
            }

            @group(0) @binding(3) var<storage> table: Table;
            @group(0) @binding(1) var<storage> unasked: array<f32>;
            @group(0) @binding(0) var<storage> bytes: buffer;
            @group(1) @binding(0) var<uniform> host: HostData;

            fn count(rows: ptr<storage, array<vec2u>>, element_count: u32) -> u32 {
                return element_count;
            }

            fn outer(p: ptr<storage, Table>, element_count: u32) -> u32 {
                return count(&(*p).rows, element_count);
            }

            fn plain(p: ptr<storage, array<f32>>) -> f32 {
                return (*p)[0i];
            }

            fn f() -> u32 {
                return outer(&table, (host.table_size - 16u) / 8u) + outer(bufferView<Table>(&bytes, 0i), arrayLength(&(*bufferView<Table>(&bytes, 0i)).rows)) + u32(plain(&unasked));
            }
        "#]],
    );
    let values = lowered.host_values.iter().map(|it| (it.kind, it.resource, it.buffer, it.offset));
    assert!(values.eq([(HostKind::BufferSize, Some(at(0, 3)), Some(at(1, 0)), 4)]));
}

#[test]
fn each_error_names_the_mend() {
    let with = |declarations| format!("{declarations} {STAGES}");
    let errors = [
        error(only(FirstIndexOffset::default()), ""),
        error(only(ClampFragDepth::default()), ""),
        error(only(ArrayLengthFromUniform::default()), ""),
        error(both(Place::ImmediateAt(6)), ""),
        error(both(Place::ImmediateAt(4)), &with("var<immediate> a: vec2f;")),
        error(both(Place::Immediate), &with("var<immediate> a: f32; var<immediate> b: f32;")),
        error(both(Place::Uniform(at(0, 0))), &with("@group(0) @binding(0) var s: sampler;")),
    ];
    expect![[r#"
        invalid-transform-settings: `first-index-offset`: it has no place to read the host's values from (set `group` and `binding` for a uniform buffer, or `immediate`)
        invalid-transform-settings: `clamp-frag-depth`: it has no place to read the host's values from (set `group` and `binding` for a uniform buffer, or `immediate`)
        invalid-transform-settings: `array-length-from-uniform`: it has no place to read the host's values from (set `group` and `binding` for a uniform buffer, or `immediate`)
        invalid-transform-settings: `first-index-offset`: immediate data cannot start at offset 6 (choose a multiple of 4, up to 65536)
        invalid-transform-settings: `first-index-offset`: offset 4 is inside the module's own immediate data (that takes 8 bytes)
        invalid-transform-settings: `first-index-offset`: the module has several immediate variables to join (put `single-entry-point` first, or choose a uniform buffer)
        binding-clash: `first-index-offset`: `host` cannot have @group(0) @binding(0): `s` has it (choose a group or a binding that the shader leaves free)
    "#]].assert_eq(&errors.concat());
}
