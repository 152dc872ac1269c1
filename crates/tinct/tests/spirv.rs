//! How WGSL is spelled in SPIR-V. Whether the output is valid, and runs right, is for the
//! conformance run to say, as that takes outside tools.

#![cfg(feature = "spirv")]

use expect_test::{Expect, expect};
use rspirv::binary::Disassemble;
use rspirv::dr::{self, Instruction, Operand};
use rspirv::spirv::Op;
use std::collections::HashMap;
use tinct::spirv::{Options, Version};
use tinct::{Code, Diagnostics, Program};

fn try_compile(source: &str, options: &Options) -> Result<Vec<u32>, Diagnostics> {
    let program = Program::from_wgsl(source).unwrap();
    let entry = program.entry_points().next().expect("an entry point").name();
    Ok(program.to_spirv(entry, options)?.words)
}

fn compile_with(source: &str, change: impl FnOnce(&mut Options)) -> dr::Module {
    let mut options = Options::default();
    change(&mut options);
    dr::load_words(try_compile(source, &options).unwrap()).unwrap()
}

fn compile(source: &str) -> dr::Module {
    compile_with(source, |_| {})
}

fn compute(declarations: &str, body: &str) -> String {
    format!("{declarations} @compute @workgroup_size(1) fn main() {{ {body} }}")
}

/// One line for each instruction, with names for the ids that have them.
fn listing<'a>(module: &dr::Module, insts: impl IntoIterator<Item = &'a Instruction>) -> String {
    let names: HashMap<_, _> = (module.debug_names.iter())
        .filter(|inst| inst.class.opcode == Op::Name)
        .map(|inst| (inst.operands[0].disassemble(), inst.operands[1].unwrap_literal_string()))
        .collect();
    let word = |word: &str| names.get(word).map_or(word.to_owned(), |name| format!("%{name}"));
    let line = |inst: &Instruction| {
        inst.disassemble().split_whitespace().map(word).collect::<Vec<_>>().join(" ") + "\n"
    };
    insts.into_iter().map(line).collect()
}

fn check_decorations(module: &dr::Module, expected: Expect) {
    expected.assert_eq(&listing(module, module.execution_modes.iter().chain(&module.annotations)));
}

/// The opcodes of the functions' code, with a line for each block.
fn check_code(module: &dr::Module, expected: Expect) {
    let blocks = module.functions.iter().flat_map(|function| &function.blocks);
    let line = |block: &dr::Block| {
        let ops: Vec<_> = block.instructions.iter().map(|inst| inst.class.opname).collect();
        ops.join(" ") + "\n"
    };
    expected.assert_eq(&blocks.map(line).collect::<String>());
}

fn count(module: &dr::Module, op: Op) -> usize {
    module.all_inst_iter().filter(|inst| inst.class.opcode == op).count()
}

/// Those besides `Shader`, which every module starts with.
fn capabilities(module: &dr::Module) -> String {
    let all = module.capabilities.iter().map(|inst| inst.operands[0].disassemble());
    let mut all: Vec<_> = all.collect();
    assert_eq!(all.remove(0), "Shader");
    all.sort();
    all.join(" ")
}

/// How many constructs are open at most. Each ends where its merge block starts.
fn control_depth(module: &dr::Module) -> usize {
    let (mut merges, mut deepest) = (Vec::new(), 0);
    for inst in module.all_inst_iter() {
        match inst.class.opcode {
            Op::SelectionMerge | Op::LoopMerge => merges.push(inst.operands[0].unwrap_id_ref()),
            Op::Label => _ = merges.pop_if(|merge| Some(*merge) == inst.result_id),
            _ => {}
        }
        deepest = deepest.max(merges.len());
    }
    assert!(merges.is_empty(), "every construct ends");
    deepest
}

fn on_small_stack<T: Send>(run: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(1 << 20).spawn_scoped(scope, run);
        thread.unwrap().join().unwrap()
    })
}

const OUT: &str = "@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;";

#[test]
fn an_empty_shader_declares_nothing_more() {
    let module = compile("@compute @workgroup_size(8, 4) fn main() {}");
    expect![[r#"
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main"
        OpExecutionMode %main LocalSize 8 4 1
        OpName %main "main"
        %2 = OpTypeVoid
        %3 = OpTypeFunction %2
        %main = OpFunction %2 None %3
        %4 = OpLabel
        OpReturn
        OpFunctionEnd
    "#]]
    .assert_eq(&listing(&module, module.all_inst_iter()));
}

#[test]
fn what_is_unused_changes_nothing() {
    let body = "out[0] = u32(sin(f32(out[1]))) + 7;";
    let unused = "struct S { a: array<i32, 9> } const c = vec3(7u, 2, 1); var<private> p = S();
                  fn other() -> f32 { return cos(f32(p.a[1] % i32(c.x))); }";
    let words = |source: String| try_compile(&source, &Options::default()).unwrap();
    assert_eq!(words(compute(OUT, body)), words(compute(&format!("{unused} {OUT}"), body)));
}

#[test]
fn each_feature_asks_for_its_own_capabilities() {
    // The module-scope declaration, the parameters, the body, and the capabilities.
    let cases = [
        ("", "", "_ = dpdx(1f);", ""),
        ("", "", "_ = dpdxFine(1f);", "DerivativeControl"),
        ("", "", "var h = 1h;", "Float16"),
        ("var<uniform> v: f16;", "", "_ = v;", "Float16 UniformAndStorageBuffer16BitAccess"),
        ("var<storage> v: f16;", "", "_ = v;", "Float16 StorageBuffer16BitAccess"),
        ("var v: texture_2d<f32>;", "", "_ = v;", ""),
        ("var v: texture_2d<f32>;", "", "_ = textureNumLevels(v);", "ImageQuery"),
        ("var v: texture_1d<f32>;", "", "_ = v;", "Sampled1D"),
        ("var v: texture_cube_array<f32>;", "", "_ = v;", "SampledCubeArray"),
        ("var v: texture_storage_1d<r32uint, read>;", "", "_ = v;", "Image1D"),
        ("var v: texture_storage_2d<rg32uint, read>;", "", "_ = v;", "StorageImageExtendedFormats"),
        ("", "@builtin(sample_index) i: u32", "", "SampleRateShading"),
        ("", "@location(0) @interpolate(linear, sample) x: f32", "", "SampleRateShading"),
        ("", "@builtin(primitive_index) i: u32", "", "Geometry"),
        ("", "@builtin(subgroup_size) n: u32", "", "GroupNonUniform"),
        ("", "", "_ = subgroupAdd(1u);", "GroupNonUniformArithmetic"),
        ("", "", "_ = subgroupAny(true);", "GroupNonUniformVote"),
        ("", "", "_ = subgroupBallot(true);", "GroupNonUniformBallot"),
        ("", "", "_ = subgroupShuffle(1u, 0);", "GroupNonUniformShuffle"),
        ("", "", "_ = subgroupShuffleUp(1u, 1);", "GroupNonUniformShuffleRelative"),
        ("", "", "_ = quadSwapX(1u);", "GroupNonUniformQuad"),
    ];
    for (variable, params, body, expected) in cases {
        let binding = if variable.is_empty() { "" } else { "@group(0) @binding(0)" };
        let source = format!(
            "enable f16, subgroups, primitive_index;
             {binding} {variable} @fragment fn main({params}) {{ {body} }}"
        );
        assert_eq!(capabilities(&compile(&source)), expected, "{source}");
    }
}

#[test]
fn f16_crosses_stages_as_it_is_only_if_the_device_allows() {
    let source =
        "enable f16; @fragment fn main(@location(0) x: f16) -> @location(0) f16 { return x; }";
    assert_eq!(capabilities(&compile(source)), "Float16");
    let direct = compile_with(source, |options| options.target.storage_input_output_16 = true);
    assert_eq!(capabilities(&direct), "Float16 StorageInputOutput16");
}

#[test]
fn only_buffers_have_a_layout() {
    let declarations = "
        struct Bone { @size(32) weight: f32, poses: array<mat3x3f, 2> }
        struct Log { count: atomic<u32>, values: array<vec3f> }
        @group(1) @binding(2) var<storage> bone: Bone;
        @group(0) @binding(3) var<storage, read_write> log: Log;
        var<private> copy: Bone;";
    let body = "copy.weight = bone.weight; atomicStore(&log.count, arrayLength(&log.values));";
    check_decorations(
        &compile(&compute(declarations, body)),
        expect![[r#"
            OpExecutionMode %main LocalSize 1 1 1
            OpDecorate %11 ArrayStride 48
            OpMemberDecorate %Bone 0 Offset 0
            OpMemberDecorate %Bone 1 Offset 32
            OpMemberDecorate %Bone 1 ColMajor
            OpMemberDecorate %Bone 1 MatrixStride 16
            OpDecorate %13 Block
            OpMemberDecorate %13 0 Offset 0
            OpDecorate %bone NonWritable
            OpDecorate %bone DescriptorSet 1
            OpDecorate %bone Binding 2
            OpDecorate %26 ArrayStride 16
            OpDecorate %Log Block
            OpMemberDecorate %Log 0 Offset 0
            OpMemberDecorate %Log 1 Offset 16
            OpDecorate %log Coherent
            OpDecorate %log DescriptorSet 0
            OpDecorate %log Binding 3
        "#]],
    );
}

#[test]
fn storage_textures_declare_their_access_and_share_a_type() {
    let declarations = "
        @group(0) @binding(0) var r: texture_storage_2d<r32float, read>;
        @group(0) @binding(1) var w: texture_storage_2d<r32float, write>;
        @group(0) @binding(2) var rw: texture_storage_2d<r32float, read_write>;";
    let module = compile(&compute(declarations, "_ = r; _ = w; _ = rw;"));
    check_decorations(
        &module,
        expect![[r#"
            OpExecutionMode %main LocalSize 1 1 1
            OpDecorate %r NonWritable
            OpDecorate %r DescriptorSet 0
            OpDecorate %r Binding 0
            OpDecorate %w NonReadable
            OpDecorate %w DescriptorSet 0
            OpDecorate %w Binding 1
            OpDecorate %rw Coherent
            OpDecorate %rw DescriptorSet 0
            OpDecorate %rw Binding 2
        "#]],
    );
    assert_eq!(count(&module, Op::TypeImage), 1);
}

#[test]
fn a_vertex_shader_interpolates_only_its_outputs() {
    let source = "
        struct Out {
            @builtin(position) @invariant position: vec4f,
            @location(1) @interpolate(linear, centroid) uv: vec2f,
        }
        @vertex fn main(@location(3) @interpolate(flat) id: u32) -> Out { return Out(); }";
    check_decorations(
        &compile(source),
        expect![[r#"
            OpDecorate %7 BuiltIn PointSize
            OpDecorate %id Location 3
            OpDecorate %position BuiltIn Position
            OpDecorate %position Invariant
            OpDecorate %uv Location 1
            OpDecorate %uv NoPerspective
            OpDecorate %uv Centroid
        "#]],
    );
    let without_points = compile_with(source, |options| options.target.point_size = false);
    assert!(!without_points.disassemble().contains("PointSize"));
}

#[test]
fn a_fragment_shader_interpolates_only_its_inputs() {
    let source = "
        enable dual_source_blending;
        struct Out {
            @location(0) @blend_src(0) color: vec4f,
            @location(0) @blend_src(1) factor: vec4f,
            @builtin(frag_depth, greater) depth: f32,
        }
        @fragment fn main(
            @builtin(position) @invariant position: vec4f,
            @builtin(sample_index) sample: u32,
            @location(2) @interpolate(flat) id: i32,
        ) -> Out { return Out(); }";
    check_decorations(
        &compile(source),
        expect![[r#"
            OpExecutionMode %main OriginUpperLeft
            OpExecutionMode %main DepthReplacing
            OpExecutionMode %main DepthGreater
            OpDecorate %position BuiltIn FragCoord
            OpDecorate %sample BuiltIn SampleId
            OpDecorate %sample Flat
            OpDecorate %id Location 2
            OpDecorate %id Flat
            OpDecorate %color Location 0
            OpDecorate %color Index 0
            OpDecorate %factor Location 0
            OpDecorate %factor Index 1
            OpDecorate %depth BuiltIn FragDepth
        "#]],
    );
}

#[test]
fn later_versions_list_every_variable_and_select_whole_vectors() {
    let source = compute(OUT, "let v = select(vec2(1u), vec2(2u), out[0] == 0); out[1] = v.x;");
    for (version, minor, listed, splats) in
        [(Version::V1_3, 3, 0, 1), (Version::V1_4, 4, 1, 0), (Version::V1_5, 5, 1, 0)]
    {
        let module = compile_with(&source, |options| options.target.version = version);
        assert_eq!(module.header.as_ref().unwrap().version(), (1, minor));
        assert_eq!(module.entry_points[0].operands[3..].len(), listed);
        assert_eq!(count(&module, Op::CompositeConstruct), splats);
    }
}

#[test]
fn names_are_kept_unless_stripped() {
    let declarations = "struct Pair { größe: f32 } var<private> pair: Pair;
                        fn twice(x: f32) -> f32 { let sum = x + x; return sum; }";
    let source = compute(declarations, "var kept = twice(pair.größe);");
    let module = compile(&source);
    let names = module.debug_names.iter().filter_map(|inst| inst.operands.last());
    let names: Vec<_> = names.map(Operand::unwrap_literal_string).collect();
    assert_eq!(names, ["main", "Pair", "größe", "pair", "kept", "twice", "x", "sum"]);

    let stripped = compile_with(&source, |options| options.target.debug_names = false);
    assert!(stripped.debug_names.is_empty());
    assert_eq!(stripped.entry_points[0].operands[2].unwrap_literal_string(), "main");
}

#[test]
fn a_path_is_one_instruction_where_it_is_used() {
    let declarations = "struct S { rows: array<vec4f, 2> } var<private> s: S;";
    let body = "let unused = &s.rows[0]; s.rows[1].x += 1; let copy = s; _ = copy.rows[1].y;";
    check_code(
        &compile(&compute(declarations, body)),
        expect![[r#"
            AccessChain Load FAdd Store Load CompositeExtract Return
        "#]],
    );
}

#[test]
fn a_pointer_is_not_shared_between_branches() {
    let body = "let p = &out[1]; if out[0] == 0 { *p = 1; } else { *p = 2; }";
    check_code(
        &compile(&compute(OUT, body)),
        expect![[r#"
            AccessChain Load IEqual SelectionMerge BranchConditional
            AccessChain Store Branch
            AccessChain Store Branch
            Return
        "#]],
    );
}

#[test]
fn a_variable_in_a_loop_is_set_on_every_turn() {
    let module = compile(&compute("", "for (var i = 0; i < 4; i++) { var fresh: u32; }"));
    let about_variables =
        |inst: &&Instruction| matches!(inst.class.opcode, Op::Variable | Op::Store);
    expect![[r#"
        %i = OpVariable %7 Function %6
        %fresh = OpVariable %20 Function
        OpStore %fresh %19
        OpStore %i %24
    "#]]
    .assert_eq(&listing(&module, module.all_inst_iter().filter(about_variables)));
}

#[test]
fn dead_code_is_left_out_even_where_a_continuing_names_it() {
    let body = "loop {
                    if out[0] == 0 { break; } else { return; }
                    let dead = out[1];
                    if dead == 0 { loop { break; } } else { switch dead { default {} } }
                    continuing { out[2] = dead; }
                }";
    let module = compile_with(&compute(OUT, body), |options| options.bound_loops = false);
    check_code(
        &module,
        expect![[r#"
            Branch
            LoopMerge Branch
            AccessChain Load IEqual SelectionMerge BranchConditional
            Branch
            Return
            Unreachable
            Branch
            Return
        "#]],
    );
}

#[test]
fn a_discard_in_a_continuing_leaves_the_loop_whole() {
    let source = "@fragment fn main() { loop { continuing { discard; break if true; } } discard; }";
    let module = compile_with(source, |options| {
        options.demote_to_helper = false;
        options.bound_loops = false;
    });
    check_code(
        &module,
        expect![[r#"
            Branch
            LoopMerge Branch
            Branch
            FunctionCall BranchConditional
            Kill
            Kill
        "#]],
    );
}

#[test]
fn a_switch_sends_each_value_to_its_clause() {
    let body = "switch i32(out[0]) { case 1, -2 { return; } case 3, default {} case 4 { break; } }";
    let module = compile(&compute(OUT, body));
    let control = |inst: &&Instruction| matches!(inst.class.opcode, Op::Switch | Op::Label);
    expect![[r#"
        %4 = OpLabel
        OpSwitch %16 %19 1 %18 4294967294 %18 3 %19 4 %20
        %18 = OpLabel
        %19 = OpLabel
        %20 = OpLabel
        %17 = OpLabel
    "#]]
    .assert_eq(&listing(&module, module.all_inst_iter().filter(control)));
}

#[test]
fn long_else_if_chains_stop_nesting() {
    let chain = |arms: u32| {
        let arms: Vec<_> = (0..arms).map(|n| format!("if x == {n} {{ out[1] = {n}; }}")).collect();
        compile(&compute(OUT, &format!("let x = out[0]; {} else {{}}", arms.join(" else "))))
    };
    let (short, long) = (chain(20), on_small_stack(|| chain(5_000)));
    assert_eq!((control_depth(&short), count(&short, Op::Phi)), (20, 0));
    assert_eq!((control_depth(&long), count(&long, Op::Store)), (33, 5_000));
}

#[test]
fn chains_inside_chains_stay_within_the_limit_on_nesting() {
    let arms = "if x == 0 {} else ".repeat(20);
    let body = (0..120).fold(String::new(), |inner, _| format!("{arms} if x == 1 {{ {inner} }}"));
    assert!(control_depth(&compile(&compute(OUT, &format!("let x = out[0]; {body}")))) < 300);
}

#[test]
fn long_chains_of_calls_and_pointers_need_no_stack() {
    const LENGTH: usize = 10_000;
    let calls: String = (0..LENGTH).map(|n| format!("fn f{}() {{ f{n}(); }}", n + 1)).collect();
    let lets: String = (0..LENGTH).map(|n| format!("let p{} = p{n};", n + 1)).collect();
    let body = format!("f{LENGTH}(); let p0 = &out[1]; {lets} *p{LENGTH} = 1;");
    let module =
        on_small_stack(|| compile(&compute(&format!("{OUT} fn f0() {{}} {calls}"), &body)));
    assert_eq!((module.functions.len(), count(&module, Op::AccessChain)), (LENGTH + 2, 1));
}

#[test]
fn a_name_too_long_for_an_instruction_is_dropped() {
    let module = compile(&compute("", &format!("var {} = 1;", "x".repeat(300_000))));
    assert_eq!((count(&module, Op::Variable), count(&module, Op::Name)), (1, 1));
}

#[test]
fn past_a_limit_there_is_an_error_and_no_output() {
    let refusal = |source: String, version| {
        let mut options = Options::default();
        options.target.version = version;
        let errors = on_small_stack(|| try_compile(&source, &options).unwrap_err());
        assert_eq!(errors[0].code, Code::LimitExceeded);
        errors[0].message.clone()
    };
    let variables = |count| {
        let declarations: String = (0..count).map(|n| format!("var<private> v{n}: u32;")).collect();
        compute(&declarations, &(0..count).map(|n| format!("v{n} = 1;")).collect::<String>())
    };
    let structs: String = (0..254).map(|n| format!("struct S{} {{ s: S{n} }}", n + 1)).collect();
    let deep =
        format!("struct S0 {{ x: u32 }} {structs} @group(0) @binding(0) var<storage> s: S254;");
    let messages = [
        refusal(format!("@fragment fn {}() {{}}", "x".repeat(70_000)), Version::V1_3),
        refusal(variables(65_536), Version::V1_3),
        refusal(variables(65_535), Version::V1_4),
        refusal(compute(&deep, "_ = &s;"), Version::V1_3),
    ];
    expect![[r#"
        SPIR-V allows at most 65535 bytes in an entry point's name, and this needs 70000
        SPIR-V allows at most 65535 module-scope variables, and this needs 65536
        SPIR-V allows at most 65535 words for an entry point's name and variables, and this needs 65540
        SPIR-V allows at most 255 levels of nested types in a buffer, and this needs 256"#]]
    .assert_eq(&messages.join("\n"));
}

#[test]
fn a_very_long_path_is_taken_in_parts() {
    let ty = (0..10).fold("f32".to_owned(), |element, _| format!("array<{element}, 2>"));
    let declaration = format!("@group(0) @binding(0) var<storage, read_write> deep: {ty};");
    let module = compile(&compute(&declaration, &format!("deep{} = 1;", "[1]".repeat(10))));
    assert_eq!(count(&module, Op::AccessChain), 2);
}
