use super::*;
use tinct::Binding;
use tinct::spirv_input::SamplerMapping;

/// A shader over a buffer `data` of the struct `%S`.
fn over_struct(declarations: &str, code: &str) -> String {
    let buffer = "Name %data 'data'; Decorate %data Binding 0; %pS = TypePointer StorageBuffer %S;
        %pf = TypePointer StorageBuffer %f; %data = Variable %pS StorageBuffer;";
    wgsl(&module(&format!("{COMPUTE} {declarations} {buffer}"), code))
}

fn on_floats(text: &str, count: u8) -> Vec<f32> {
    let data = Vec::from_iter((0..count).map(|n| f32::from(n).to_bits()));
    run(text, &data).into_iter().map(f32::from_bits).collect()
}

#[test]
fn either_byte_order_and_any_bound_read_the_same() {
    let words = kernel("", "Store %second %x; Return;");
    let mut swapped = Vec::from_iter(words.iter().map(|word| word.swap_bytes()));
    swapped[3] = u32::MAX;
    assert_eq!(wgsl(&swapped), wgsl(&words));
}

#[test]
fn a_row_major_matrix_keeps_its_bytes() {
    let declarations = "MemberDecorate %S 0 Offset 0; MemberDecorate %S 0 RowMajor;
        MemberDecorate %S 0 MatrixStride 16; %m = TypeMatrix %f2 3; %S = TypeStruct %m;
        %pm = TypePointer StorageBuffer %m; %pc = TypePointer StorageBuffer %f2;";
    let code =
        "%p = AccessChain %pm %data %0; %all = Load %m %p; %last = CompositeExtract %f2 %all 2;
        %column = AccessChain %pc %p %0; Store %column %last;
        %element = AccessChain %pf %p %1 %1; Store %element %one; Return;";
    assert_eq!(on_floats(&over_struct(declarations, code), 8), [2., 1., 2., 3., 6., 1., 6., 7.]);
}

#[test]
fn offsets_and_strides_keep_their_bytes() {
    let declarations = "MemberDecorate %S 0 Offset 24; MemberDecorate %S 1 Offset 4; Decorate %a ArrayStride 8;
        %a = TypeArray %f %2; %S = TypeStruct %a %f3; %pv = TypePointer StorageBuffer %f3; %pa = TypePointer StorageBuffer %a;";
    let code = "%p = AccessChain %pv %data %1; %v = Load %f3 %p; %w = VectorShuffle %f3 %v %v 2 1 0; Store %p %w;
        %z = CompositeExtract %f %v 2; %pair = CompositeConstruct %a %z %one; %q = AccessChain %pa %data %0; Store %q %pair; Return;";
    assert_eq!(
        on_floats(&over_struct(declarations, code), 10),
        [0., 3., 2., 1., 4., 5., 3., 7., 1., 9.]
    );
}

#[test]
fn only_what_an_atomic_instruction_reaches_is_atomic() {
    let declarations = "MemberDecorate %S 0 Offset 0; MemberDecorate %S 1 Offset 4;
        %S = TypeStruct %u %u; %pu = TypePointer StorageBuffer %u;";
    let code = "%p = AccessChain %pu %data %1; %old = AtomicCompareExchange %u %p %1 %0 %0 %10 %2;
        %all = Load %S %data; %new = CompositeInsert %S %old %all 0; Store %data %new; Return;";
    let text = over_struct(declarations, code);
    assert!(text.contains("member_0: u32") && text.contains("member_1: atomic<u32>"), "{text}");
    assert_eq!([run(&text, &[0, 2]), run(&text, &[0, 3])], [[2, 10], [3, 3]]);
}

#[test]
fn specialisation_constants_are_overrides() {
    let declarations = "Name %n 'size'; Decorate %n SpecId 7; Decorate %group BuiltIn WorkgroupSize;
        %n = SpecConstant %u 4; %twice = SpecConstantOp %u IMul %n %2; %group = SpecConstantComposite %u3 %n %1 %1;
        %a = TypeArray %u %twice; %pa = TypePointer Workgroup %a; %w = Variable %pa Workgroup;";
    let pieces = [
        "@id(7) override size: u32 = 4u;",
        "= size * 2u;",
        "array<u32, derived>",
        "@workgroup_size(size)",
    ];
    prints(&kernel(declarations, "%r = UDiv %u %x %n; Store %second %r; Return;"), &pieces);
}

#[test]
fn a_combined_image_sampler_is_split_and_typed_by_use() {
    let declarations = "Name %t 'shadow'; Decorate %t Binding 2; Decorate %other Binding 5;
        %image = TypeImage %f 1 2 0 0 1 0; %both = TypeSampledImage %image; %p = TypePointer UniformConstant %both;
        %t = Variable %p UniformConstant; %other = Variable %p UniformConstant; %uv = ConstantNull %f2;
        %takes = TypeFunction %f %p;
        %compare = Function %f 0 %takes; %param = FunctionParameter %p; %start = Label; %s = Load %both %param;
        %d = ImageSampleDrefImplicitLod %f %s %uv %one; ReturnValue %d; FunctionEnd;";
    let words =
        module(&format!("{FRAGMENT} {declarations}"), "%r = FunctionCall %f %compare %t; Return;");
    prints(
        &words,
        &[
            "@binding(2) var shadow: texture_depth_2d;",
            "@binding(502) var shadow_sampler: sampler_comparison;",
            "@binding(505)",
        ],
    );

    let mut options = tinct::spirv_input::Options::default();
    let (from, to) = (Binding { group: 0, binding: 2 }, Binding { group: 1, binding: 9 });
    options.samplers.push(SamplerMapping { from, to });
    let text = Program::from_spirv_with(&words, &options)
        .unwrap()
        .to_wgsl(&Default::default())
        .unwrap()
        .text;
    assert!(text.contains("@group(1) @binding(9) var shadow_sampler"), "{text}");
}

#[test]
fn inputs_and_outputs_are_taken_apart() {
    let declarations = "EntryPoint Vertex %main 'vs' %in %out %vertex %index;
        Name %in 'in.var.basis'; Decorate %in Location 3; Decorate %out Location 1; Name %out 'out';
        MemberName %Out 1 'ids'; MemberDecorate %Out 0 NoPerspective; Decorate %index BuiltIn VertexIndex;
        MemberDecorate %PerVertex 0 BuiltIn Position; MemberDecorate %PerVertex 0 Invariant;
        MemberDecorate %PerVertex 1 BuiltIn PointSize; MemberDecorate %PerVertex 2 BuiltIn CullDistance;
        %m = TypeMatrix %f3 2; %ids = TypeArray %i %2; %Out = TypeStruct %f2 %ids; %cull = TypeArray %f %1;
        %PerVertex = TypeStruct %f4 %f %cull; %pm = TypePointer Input %m; %pi = TypePointer Input %i;
        %pOut = TypePointer Output %Out; %pv = TypePointer Output %PerVertex; %pf = TypePointer Output %f;
        %in = Variable %pm Input; %out = Variable %pOut Output; %vertex = Variable %pv Output; %index = Variable %pi Input;";
    let code = "%n = Load %i %index; %size = AccessChain %pf %vertex %1; Store %size %one; Return;";
    let pieces = [
        "@location(4) in_var_basis_1_in: vec3f",
        "@builtin(vertex_index) vertex_index_in: u32",
        "@builtin(position) @invariant",
        "@location(1) @interpolate(linear) out_0: vec2f",
        "@location(3) @interpolate(flat) out_ids_1: i32",
    ];
    prints(&module(declarations, code), &pieces);
}

#[test]
fn push_constants_are_immediate_data() {
    let declarations = "Name %push 'push'; MemberDecorate %P 0 Offset 16; %P = TypeStruct %u;
        %pP = TypePointer PushConstant %P; %push = Variable %pP PushConstant;";
    let code = "%all = Load %P %push; %r = CompositeExtract %u %all 0; Store %second %r; Return;";
    prints(&kernel(declarations, code), &["var<immediate> push", "@size(16) padding: u32"]);
}

#[test]
fn entry_points_that_share_a_name_are_told_apart() {
    let program =
        Program::from_spirv(&module(&format!("{COMPUTE} {FRAGMENT}"), "Return;")).unwrap();
    assert_eq!(
        Vec::from_iter(program.entry_points().map(|entry| entry.name())),
        ["main", "main_1"]
    );
}
