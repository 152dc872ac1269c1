//! What `Program::reflect` says of a shader.

use expect_test::expect;
use std::collections::BTreeMap;
use std::fmt::Write;
use tinct::reflect::{
    BuiltinValue, Constant, DepthMode, EntryPoint, Layout, Location, Reflection, Shape,
};
use tinct::transforms::{
    FirstIndexOffset, Pipeline, Place, SubstituteOverrides, VertexAttribute, VertexBufferLayout,
    VertexFormat, VertexPulling,
};
use tinct::{Code, Extension, Program};

fn reflect(source: &str) -> Reflection {
    Program::from_wgsl(source).unwrap().reflect()
}

fn reflect_with(source: &str, values: &[(&str, f64)]) -> Result<Reflection, Code> {
    let values = BTreeMap::from_iter(values.iter().map(|&(key, value)| (key.to_owned(), value)));
    Program::from_wgsl(source).unwrap().reflect_with(&values).map_err(|errors| errors[0].code)
}

/// Binds the variables in order, and reflects a fragment shader that has this body.
fn fragment(variables: &[&str], functions: &str, body: &str) -> EntryPoint {
    let declare = |(binding, variable)| format!("@group(0) @binding({binding}) var{variable};");
    let variables = String::from_iter(variables.iter().enumerate().map(declare));
    let source = format!("{variables} {functions} @fragment fn main() {{ {body} }}");
    reflect(&source).entry_points.remove(0)
}

fn layouts(entry: &EntryPoint) -> String {
    entry.resources.iter().map(|it| format!("{}: {:?}\n", it.name, it.entry.layout)).collect()
}

fn binding_sizes(entry: &EntryPoint) -> Vec<u64> {
    let sizes = entry.resources.iter().map(|resource| match resource.entry.layout {
        Layout::Buffer { min_binding_size, .. } => min_binding_size,
        other => panic!("{other:?} is no buffer"),
    });
    sizes.collect()
}

fn pairs(entry: &EntryPoint) -> Vec<(u32, u32)> {
    entry.texture_samplers.iter().map(|pair| (pair.texture.binding, pair.sampler.binding)).collect()
}

#[test]
fn each_kind_of_resource_has_its_layout() {
    let variables = [
        "<uniform> a: vec3f",
        "<storage> b: array<vec3f>",
        "<storage, read_write> c: atomic<u32>",
        " d: texture_1d<i32>",
        " e: texture_2d_array<u32>",
        " f: texture_3d<f32>",
        " g: texture_multisampled_2d<f32>",
        " h: texture_depth_cube_array",
        " i: texture_storage_2d<rgba8unorm, write>",
        " j: texture_storage_3d<r32uint, read_write>",
        " k: texture_storage_1d<rg32float, read>",
        " l: texture_external",
        " m: sampler",
        " n: sampler_comparison",
    ];
    let uses = "_ = a; _ = &b; _ = &c; _ = d; _ = e; _ = f; _ = g; _ = h; _ = i; _ = j; _ = k;
        _ = l; _ = m; _ = n;";
    expect![[r#"
        a: Buffer { ty: Uniform, min_binding_size: 12 }
        b: Buffer { ty: ReadOnlyStorage, min_binding_size: 16 }
        c: Buffer { ty: Storage, min_binding_size: 4 }
        d: Texture { sample_type: Sint, view_dimension: D1, multisampled: false }
        e: Texture { sample_type: Uint, view_dimension: D2Array, multisampled: false }
        f: Texture { sample_type: UnfilterableFloat, view_dimension: D3, multisampled: false }
        g: Texture { sample_type: UnfilterableFloat, view_dimension: D2, multisampled: true }
        h: Texture { sample_type: Depth, view_dimension: CubeArray, multisampled: false }
        i: StorageTexture { access: WriteOnly, format: Rgba8unorm, view_dimension: D2 }
        j: StorageTexture { access: ReadWrite, format: R32uint, view_dimension: D3 }
        k: StorageTexture { access: ReadOnly, format: Rg32float, view_dimension: D1 }
        l: ExternalTexture
        m: Sampler { ty: Filtering }
        n: Sampler { ty: Comparison }
    "#]]
    .assert_eq(&layouts(&fragment(&variables, "", uses)));
}

#[test]
fn filtering_follows_from_what_is_sampled() {
    let variables = [
        " sampled: texture_cube<f32>",
        " loaded: texture_2d<f32>",
        " depth: texture_depth_2d",
        " integers: texture_2d<u32>",
        " for_floats: sampler",
        " for_depth: sampler",
        " for_integers: sampler",
    ];
    let body = "_ = textureSample(sampled, for_floats, vec3f());
        _ = textureLoad(loaded, vec2u(), 0);
        _ = textureSample(depth, for_depth, vec2f());
        _ = textureGather(0, integers, for_integers, vec2f());";
    expect![[r#"
        sampled: Texture { sample_type: Float, view_dimension: Cube, multisampled: false }
        loaded: Texture { sample_type: UnfilterableFloat, view_dimension: D2, multisampled: false }
        depth: Texture { sample_type: Depth, view_dimension: D2, multisampled: false }
        integers: Texture { sample_type: Uint, view_dimension: D2, multisampled: false }
        for_floats: Sampler { ty: Filtering }
        for_depth: Sampler { ty: NonFiltering }
        for_integers: Sampler { ty: NonFiltering }
    "#]]
    .assert_eq(&layouts(&fragment(&variables, "", body)));
}

#[test]
fn an_entry_point_has_only_the_resources_that_it_reaches() {
    let reflection = reflect(
        "@group(1) @binding(0) var<uniform> shared_by_two: f32;
         @group(0) @binding(5) var<uniform> skipped: f32;
         @group(0) @binding(5) var<uniform> same_place: f32;
         @group(0) @binding(9) var<uniform> unused: f32;
         @vertex fn v() -> @builtin(position) vec4f { return vec4f(read()); }
         @fragment fn f() { _ = read(); _ = false && skipped > 0; }
         @compute @workgroup_size(1) fn c() { _ = same_place; }
         fn read() -> f32 { return shared_by_two; }",
    );
    let found = reflection.entry_points.iter().flat_map(|entry| {
        entry.resources.iter().map(|it| (&*entry.name, &*it.name, it.group, it.entry.visibility))
    });
    let expected = [
        ("v", "shared_by_two", 1, 1),
        ("f", "skipped", 0, 2),
        ("f", "shared_by_two", 1, 2),
        ("c", "same_place", 0, 4),
    ];
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn a_binding_holds_one_element_of_a_runtime_array_and_the_largest_view() {
    let variables = [
        "<storage> tail: Tail",
        "<storage> sized: buffer<128>",
        "<storage> viewed: buffer",
        "<storage> passed: buffer",
        "<storage> measured: buffer",
        "<storage> unpadded: buffer",
    ];
    let functions = "struct Tail { head: vec4f, rest: array<u32> }
        fn inner(p: ptr<storage, buffer>) { _ = *bufferView<u32>(p, 0); _ = *bufferView<mat4x4f>(p, 0); }
        fn outer(p: ptr<storage, buffer>) { let q = p; inner(q); }
        fn uncalled() { _ = *bufferView<mat4x4f>(&viewed, 0); }";
    let body = "_ = &tail; outer(&sized); outer(&passed); _ = bufferLength(&measured);
        _ = bufferView<Tail>(&unpadded, 0).head;
        _ = bufferArrayView<array<vec3f>>(&viewed, 32, 64)[0]; _ = *bufferView<u32>(&viewed, 256);";
    assert_eq!(binding_sizes(&fragment(&variables, functions, body)), [32, 128, 16, 64, 0, 20]);
}

const TWO_OF_EACH: [&str; 4] =
    [" t0: texture_2d<f32>", " t1: texture_2d<f32>", " s2: sampler", " s3: sampler"];

#[test]
fn pairs_are_followed_through_parameters_and_lets() {
    let functions = "
        fn sample(s: sampler, t: texture_2d<f32>) { let u = t; _ = textureSample(u, s, vec2f()); }
        fn with_s3(t: texture_2d<f32>) { sample(s3, t); }";
    let of = |body| pairs(&fragment(&TWO_OF_EACH, functions, body));
    assert_eq!(of("sample(s3, t1); sample(s2, t0); sample(s2, t0);"), [(0, 2), (1, 3)]);
    assert_eq!(of("let t = t0; let u = t; with_s3(u);"), [(0, 3)]);
    assert_eq!(of("_ = t0; _ = s2;"), []);
}

#[test]
fn pairs_are_found_without_walking_every_path() {
    let parameters = "(a: texture_2d<f32>, b: texture_2d<f32>, s: sampler)";
    let mut functions = format!("fn g0{parameters} {{ _ = textureSample(a, s, vec2f()); }}");
    for (below, level) in (0..).zip(1..=100) {
        let body = format!("g{below}(a, b, s); g{below}(b, a, s);");
        write!(functions, "fn g{level}{parameters} {{ {body} }}").unwrap();
    }
    assert_eq!(pairs(&fragment(&TWO_OF_EACH, &functions, "g100(t0, t1, s3);")), [(0, 3), (1, 3)]);
}

#[test]
fn many_entry_points_keep_their_own_resources() {
    let source = String::from_iter((0..200).map(|n| {
        format!(
            "@group(0) @binding({n}) var<uniform> u{n}: f32;
             @compute @workgroup_size(1) fn e{n}() {{ _ = u{n}; }}"
        )
    }));
    let entry_points = reflect(&source).entry_points;
    let bindings = entry_points.iter().flat_map(|it| &it.resources).map(|it| it.entry.binding);
    assert_eq!(Vec::from_iter(bindings), Vec::from_iter(0..200));
}

#[test]
fn inputs_and_outputs_are_flattened_and_their_interpolation_completed() {
    let reflection = reflect(
        "enable dual_source_blending;
         struct Between {
           @builtin(position) @invariant at: vec4f,
           @location(3) plain: vec2f,
           @location(1) @interpolate(flat) flat: u32,
           @location(2) @interpolate(linear, sample) linear: f32,
         }
         struct Blended {
           @location(0) @blend_src(0) colour: vec4f,
           @location(0) @blend_src(1) factor: vec4f,
           @builtin(frag_depth, less) depth: f32,
         }
         @vertex fn v(@location(7) id: vec3i) -> Between { return Between(); }
         @fragment fn f(between: Between, @builtin(front_facing) front: bool) -> Blended { return Blended(); }
         @fragment fn bare() -> @location(1) u32 { return 0; }",
    );
    assert_eq!(reflection.extensions, [Extension::DualSourceBlending]);
    let show = |Location { name, location, blend_src, ty, interpolation, .. }: &Location| {
        let how = interpolation.map(|how| (how.ty, how.sampling));
        format!("{location} {name:?}: {} {how:?} {blend_src:?}\n", ty.wgsl)
    };
    let [v, f, bare] = &reflection.entry_points[..] else { panic!("three entry points") };
    assert_eq!(v.outputs, f.inputs);
    let locations = [&v.inputs, &v.outputs, &f.outputs, &bare.outputs].into_iter().flatten();
    expect![[r#"
        7 Some("id"): vec3<i32> None None
        3 Some("plain"): vec2<f32> Some((Perspective, Center)) None
        1 Some("flat"): u32 Some((Flat, First)) None
        2 Some("linear"): f32 Some((Linear, Sample)) None
        0 Some("colour"): vec4<f32> None Some(0)
        0 Some("factor"): vec4<f32> None Some(1)
        1 None: u32 None None
    "#]]
    .assert_eq(&String::from_iter(locations.map(show)));

    let builtins = f.builtin_inputs.iter().chain(&f.builtin_outputs);
    assert_eq!(
        Vec::from_iter(builtins.map(|it| (it.builtin, it.invariant, it.depth_mode))),
        [
            (BuiltinValue::Position, true, None),
            (BuiltinValue::FrontFacing, false, None),
            (BuiltinValue::FragDepth, false, Some(DepthMode::Less)),
        ]
    );
}

#[test]
fn defaults_are_evaluated_where_they_can_be() {
    let source = "@id(4) override given: u32;
        override negative = -3;
        override half = f32(negative) / 2;
        override waits = given + 1;
        override zero = 0;
        override fails = 1 / zero;
        override after_failure = fails + 1;
        override guarded = zero != 0 && fails > 0;";
    let defaults = |it: Reflection| Vec::from_iter(it.overrides.iter().map(|it| it.default));
    let integer = |value| Some(Constant::Integer(value));
    let (half, no) = (Some(Constant::Float(-1.5)), Some(Constant::Bool(false)));
    assert_eq!(
        defaults(reflect(source)),
        [None, integer(-3), half, None, integer(0), None, None, no]
    );
    let supplied = defaults(reflect_with(source, &[("4", 9.0), ("zero", 1.0)]).unwrap());
    assert_eq!(supplied[3..7], [integer(10), integer(0), integer(1), integer(2)]);
}

#[test]
fn an_override_is_used_through_initialisers_types_and_attributes() {
    let reflection = reflect(
        "override base: u32; override derived = base * 2; override start: f32;
         override length: u32; override width: u32; override skipped: bool; override unused: u32;
         var<private> counter = start;
         alias Tile = array<f32, length + 1>;
         var<workgroup> tile: Tile;
         fn helper() { _ = derived; }
         @compute @workgroup_size(1) fn a() { helper(); counter += 1; }
         @compute @workgroup_size(width) fn b() { _ = &tile; _ = false && skipped; _ = base; }",
    );
    assert_eq!(reflection.entry_points[0].overrides, ["base", "derived", "start"]);
    assert_eq!(reflection.entry_points[1].overrides, ["base", "length", "width", "skipped"]);
    assert_eq!(reflection.overrides[0].entry_points, ["a", "b"]);
    assert!(reflection.overrides[6].entry_points.is_empty());
}

const SIZED: &str = "enable subgroups, subgroup_size_control;
    override side = 4u; override height: u32; override cells: u32; override lanes = 8u;
    var<workgroup> flag: u32;
    var<workgroup> tile: array<vec3f, cells>;
    var<workgroup> bytes: buffer<(side * 5)>;
    @compute @workgroup_size(side * side, height) @subgroup_size(lanes)
    fn main() { _ = flag; _ = &tile; _ = &bytes; }";

#[test]
fn sizes_come_from_defaults_and_supplied_values() {
    let main = &reflect(SIZED).entry_points[0];
    assert_eq!(main.workgroup_size, Some([Some(16), None, Some(1)]));
    assert_eq!(main.workgroup_size_overrides, ["side", "height"]);
    assert_eq!(
        (main.subgroup_size, &main.subgroup_size_overrides[..]),
        (Some(8), &["lanes".to_owned()][..])
    );
    assert_eq!(main.workgroup_storage_size, None);

    let main = &reflect_with(SIZED, &[("height", 2.0), ("cells", 3.0)]).unwrap().entry_points[0];
    assert_eq!(main.workgroup_size, Some([Some(16), Some(2), Some(1)]));
    assert_eq!(main.workgroup_storage_size, Some(16 + 48 + 32));
}

#[test]
fn bad_values_are_errors_but_bad_defaults_are_not() {
    let error = |values| reflect_with(SIZED, values).err();
    assert_eq!(error(&[("sides", 1.0)]), Some(Code::UnknownOverride));
    assert_eq!(error(&[("side", -1.0)]), Some(Code::InvalidOverrideValue));
    assert_eq!(error(&[("height", 0.0), ("cells", 1.0)]), Some(Code::InvalidPipelineSize));
    assert_eq!(error(&[("height", 1.0), ("cells", 0.0)]), Some(Code::InvalidPipelineSize));
    assert_eq!(error(&[("height", 1.0)]), None);

    let placeholder = reflect("override n = 0; @compute @workgroup_size(n) fn main() {}");
    assert_eq!(placeholder.entry_points[0].workgroup_size, Some([None, Some(1), Some(1)]));
}

#[test]
fn immediate_data_is_counted_in_words() {
    let entry_points = reflect(
        "enable f16; var<immediate> tint: vec3h; @fragment fn a() { _ = tint; } @fragment fn b() {}",
    )
    .entry_points;
    assert_eq!((entry_points[0].immediate_size, entry_points[1].immediate_size), (8, 0));
    assert_eq!(entry_points[0].immediates[0].ty.wgsl, "vec3<f16>");
}

#[test]
fn structs_have_their_whole_layout() {
    let reflection = reflect(
        "struct Outer { a: f32, @align(32) inner: Inner, grid: array<array<vec3f, 2>, 3>, rest: array<Inner> }
         struct Inner { @size(12) b: atomic<i32>, c: mat3x2f }
         fn f() { _ = frexp(1.5f); }",
    );
    let mut text = String::new();
    for it in &reflection.structs {
        let open = if it.runtime_sized { " or more" } else { "" };
        writeln!(text, "{}: {}{open}, aligned to {}", it.name, it.size, it.alignment).unwrap();
        for member in &it.members {
            let detail = match &member.ty.shape {
                Shape::Array { count, stride, element } => {
                    format!("{count:?} of {} every {stride}", element.wgsl)
                }
                other => format!("{other:?}"),
            };
            let (offset, size, alignment) = (member.offset, member.size, member.alignment);
            writeln!(
                text,
                "  {offset}+{size}/{alignment} {}: {}, {detail}",
                member.name, member.ty.wgsl
            )
            .unwrap();
        }
    }
    expect![[r#"
        Inner: 40, aligned to 8
          0+12/4 b: atomic<i32>, Atomic { scalar: I32 }
          16+24/8 c: mat3x2<f32>, Matrix { scalar: F32, columns: 3, rows: 2, stride: 8 }
        Outer: 224 or more, aligned to 32
          0+4/4 a: f32, Scalar { scalar: F32 }
          32+40/32 inner: Inner, Struct { index: 0 }
          80+96/16 grid: array<array<vec3<f32>, 2>, 3>, Some(3) of array<vec3<f32>, 2> every 32
          176+40/8 rest: array<Inner>, None of Inner every 40
    "#]]
    .assert_eq(&text);
}

#[test]
fn long_chains_fit_a_small_stack() {
    let mut source = "alias A0 = f32; override o0 = 0; fn g0() { _ = o20000; }".to_owned();
    for (below, n) in (0..).zip(1..=20_000) {
        write!(source, "override o{n} = o{below} + 1; fn g{n}() {{ g{below}(); }}").unwrap();
    }
    for (below, n) in (0..).zip(1..=250) {
        write!(source, "alias A{n} = array<A{below}, 1>;").unwrap();
    }
    source += "struct Deep { a: A250 } @fragment fn main() { g20000(); }";
    let program = Program::from_wgsl(&source).unwrap();
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(move || program.reflect());
    let reflection = thread.unwrap().join().unwrap();
    assert_eq!(reflection.entry_points[0].overrides.len(), 20_001);
    assert_eq!(reflection.overrides[20_000].default, Some(Constant::Integer(20_000)));
}

#[test]
fn a_texture_passed_down_a_chain_meets_the_sampler_of_each_level() {
    let mut functions = "fn g0(t: texture_2d<f32>) {}".to_owned();
    for (below, n) in (0..).zip(1..=20_000) {
        let body = format!("_ = textureSample(t, own{n}, vec2f()); g{below}(t);");
        write!(functions, "@group(1) @binding({n}) var own{n}: sampler;").unwrap();
        write!(functions, "fn g{n}(t: texture_2d<f32>) {{ {body} }}").unwrap();
    }
    let found = pairs(&fragment(&TWO_OF_EACH, &functions, "g2(t0); g20000(t1); g3(t0);"));
    let expected = (1..=3).map(|n| (0, n)).chain((1..=20_000).map(|n| (1, n)));
    assert!(found.into_iter().eq(expected));
}

#[test]
fn substituted_overrides_are_gone() {
    let program = Program::from_wgsl(SIZED).unwrap();
    let after = |keep_others| {
        let values = BTreeMap::from([("height".to_owned(), 2.0), ("cells".to_owned(), 3.0)]);
        let pipeline = Pipeline::new().then(SubstituteOverrides { values, keep_others });
        pipeline.run(&program).unwrap().program.reflect()
    };
    for (reflection, left) in [(after(true), &["side", "lanes"][..]), (after(false), &[])] {
        let main = &reflection.entry_points[0];
        assert_eq!(main.workgroup_size, Some([Some(16), Some(2), Some(1)]));
        assert_eq!(main.workgroup_storage_size, Some(16 + 48 + 32));
        assert_eq!(main.overrides, left);
        assert_eq!(reflection.overrides.len(), left.len());
    }
}

#[test]
fn what_transforms_add_is_reflected() {
    let source = "var<immediate> scale: f32;
        @vertex fn main(@location(0) at: vec4f) -> @builtin(position) vec4f { return at * scale; }";
    let at = VertexAttribute { format: VertexFormat::Float32x2, offset: 0, shader_location: 0 };
    let buffers =
        vec![VertexBufferLayout { array_stride: 8, attributes: vec![at], ..Default::default() }];
    let pipeline = Pipeline::new()
        .then(VertexPulling { group: 1, buffers, ..Default::default() })
        .then(FirstIndexOffset { place: Place::Immediate });
    let reflection = pipeline.run(&Program::from_wgsl(source).unwrap()).unwrap().program.reflect();
    let main = &reflection.entry_points[0];
    assert_eq!(main.inputs, []);
    assert_eq!(main.builtin_inputs[0].builtin, BuiltinValue::VertexIndex);
    assert_eq!((main.resources[0].group, binding_sizes(main)), (1, vec![4]));
    assert_eq!(main.immediate_size, 12);
}
