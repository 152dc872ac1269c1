use crate::vertex_pulling::pulling;
use crate::{at, error, only, run, text};
use expect_test::expect;
use tinct::transforms::*;
use tinct::{Program, spirv};

const DRAW: &str = "
    @group(0) @binding(0) var<uniform> places: array<vec4f, 4>;
    @vertex fn vs(@location(0) which: u32, @builtin(instance_index) i: u32) -> @builtin(position) vec4f {
        return places[which / i];
    }
    @fragment fn fs() {}";

fn pull() -> VertexPulling {
    pulling(4, &[(VertexFormat::Uint32, 0)])
}

const OFFSET: FirstIndexOffset = FirstIndexOffset { place: Place::Spare };

fn back_end_steps(program: &Program) -> Vec<String> {
    let mut names = Vec::new();
    let note = |name: &str, _: &str| names.push(name.to_owned());
    program.compile_traced(tinct::Target::Spirv, Some("vs"), &Default::default(), note).unwrap();
    names.retain(|name| Step::NAMES.contains(&name.as_str()) && name != "single-entry-point");
    names
}

#[test]
fn every_step_parses_from_its_own_name() {
    for &name in Step::NAMES {
        assert_eq!(name.parse::<Step>().unwrap().name(), name);
    }
}

#[test]
fn the_source_is_left_as_it_was() {
    let program = Program::from_wgsl(DRAW).unwrap();
    let before = program.to_ir();
    let pipeline = only(pull()).then(OFFSET).then(Robustness::default()).then(Rename { all: true });
    assert_ne!(pipeline.run(&program).unwrap().program.to_ir(), before);
    assert_eq!(program.to_ir(), before);
}

#[test]
fn only_the_transforms_with_work_to_do_are_applied() {
    let pipeline = only(BoundLoops).then(Robustness::default()).then(ZeroWorkgroupMemory);
    let first = run(pipeline.then(OFFSET).then(OFFSET), DRAW);
    assert_eq!(first.applied, ["robustness", "first-index-offset"]);
    let again = only(OFFSET).then(Robustness::default()).run(&first.program).unwrap();
    assert!(again.applied.is_empty());
    assert_eq!(text(&again.program), text(&first.program));
}

#[test]
fn a_back_end_repeats_only_what_has_been_undone() {
    let guards = || only(Robustness::default()).then(Polyfill::default());
    assert_eq!(back_end_steps(&run(Pipeline::new(), DRAW).program), ["robustness", "polyfill"]);
    assert!(back_end_steps(&run(guards(), DRAW).program).is_empty());
    assert_eq!(back_end_steps(&run(guards().then(pull()), DRAW).program), ["robustness"]);
}

#[test]
fn a_second_robustness_clamps_only_the_new_reads() {
    let twice = only(Robustness::default()).then(pull()).then(Robustness::default());
    let once = only(pull()).then(Robustness::default());
    assert_eq!(text(&run(twice, DRAW).program), text(&run(once, DRAW).program));
}

#[test]
fn options_give_what_a_pipeline_of_its_own_does() {
    let program = Program::from_wgsl(DRAW).unwrap();
    let mut options = spirv::Options::default();
    options.bindings.push(BindingMove { from: at(0, 0), to: at(0, 5) });
    let pulling = VertexPulling { entry_point: Some("vs".into()), ..pull() };
    let pipeline = only(pulling).then(OFFSET).then(Polyfill::default());
    let transformed = pipeline.run(&program).unwrap().program;
    let apart = ["vs", "fs"].map(|name| transformed.to_spirv(name, &options).unwrap());
    options.transforms = pipeline;
    assert_eq!(["vs", "fs"].map(|name| program.to_spirv(name, &options).unwrap()), apart);

    let resources = apart[0].interface.resources.iter().map(|it| (it.binding, it.part));
    let parts = [tinct::Part::Main, tinct::Part::VertexBuffer, tinct::Part::HostData];
    assert!(resources.eq([at(0, 5), at(1, 0), at(2, 0)].into_iter().zip(parts)));
    assert_eq!(apart.map(|output| output.interface.host_values.len()), [2, 0]);
}

#[test]
fn a_wrong_order_names_both_transforms() {
    expect![[r#"
        transform-order: `vertex-pulling` cannot follow `first-index-offset` (put `vertex-pulling` first, so that `first-index-offset` sees what it adds)
    "#]].assert_eq(&error(only(OFFSET).then(pull()), DRAW));
}

#[test]
fn the_largest_float_is_printed_so_that_it_fits() {
    let program = run(Pipeline::new(), "var<private> v = vec2f(0x1.fffffep127, -0x1.fffffep127);");
    assert!(text(&program.program).contains("3.4028234663852886e38, -3.4028234663852886e38"));
}
