//! Generated programs, before and after each transform.

use crate::program;
use programs::Indices;
use tinct::run::{Data, Options, Value};
use tinct::transforms::*;
use tinct::{Code, Diagnostics, Program};

const PROGRAMS: u64 = 40;

/// What each buffer holds afterwards, in order of binding, which outlasts a change of name.
fn results(program: &Program, generated: &programs::Program) -> Result<Vec<Value>, Diagnostics> {
    let (reflection, mut data) = (program.reflect(), Data::new());
    let mut resources = reflection.entry_points[0].resources.clone();
    resources.sort_by_key(|resource| resource.entry.binding);
    let tail = generated.buffers.last().unwrap().contents.len() as u32;
    for resource in &resources {
        // The only variable that a transform adds here holds the size of the last buffer.
        let given = generated.buffers.get(resource.entry.binding as usize);
        let bytes =
            given.map_or_else(|| tail.to_le_bytes().repeat(4), |buffer| buffer.contents.clone());
        data.insert(resource.name.clone(), Value::Bytes(bytes));
    }
    let mut options = Options::default();
    options.data = data;
    let mut output = program.run("main", &options)?;
    Ok(resources.iter().filter_map(|resource| output.data.remove(&resource.name)).collect())
}

#[test]
fn no_transform_changes_a_result() {
    let sizes = tinct::Binding { group: 1, binding: 9 };
    let mut steps = Vec::from_iter(Step::NAMES.iter().map(|name| name.parse::<Step>().unwrap()));
    for step in &mut steps {
        match step {
            Step::ArrayLengthFromUniform(settings) => settings.place = Place::Uniform(sizes),
            Step::ClampFragDepth(settings) => settings.place = Place::Immediate,
            Step::FirstIndexOffset(settings) => settings.place = Place::Immediate,
            Step::RemapBindings(settings) => {
                let [from, to] = [0, 2].map(|group| tinct::Binding { group, binding: 0 });
                settings.bindings.push(BindingMove { from, to });
            }
            _ => {}
        }
    }
    // It needs a vertex shader. `cargo xtask conformance` compares it with a driver's own fetches.
    steps.retain(|step| !matches!(step, Step::VertexPulling(_)));
    for seed in 0..PROGRAMS {
        let generated = programs::generate(seed, Indices::InBounds);
        let original = program(&generated.wgsl);
        let expected = results(&original, &generated).unwrap();
        for step in &steps {
            let changed = Pipeline::new().then(step.clone()).run(&original).unwrap().program;
            let found = results(&changed, &generated).unwrap();
            assert_eq!(found, expected, "seed {seed}, {}", step.name());
        }
    }
}

#[test]
fn after_robustness_nothing_is_out_of_bounds() {
    let mut were_out_of_bounds = 0;
    for seed in 0..5 * PROGRAMS {
        let generated = programs::generate(seed, Indices::Any);
        let original = program(&generated.wgsl);
        let robust = Pipeline::new().then(Robustness::default()).run(&original).unwrap().program;
        let after = results(&robust, &generated).unwrap_or_else(|e| panic!("seed {seed}: {e}"));
        match results(&original, &generated) {
            Ok(before) => assert_eq!(after, before, "seed {seed}"),
            Err(errors) => {
                assert_eq!(errors[0].code, Code::IndexOutOfBounds, "seed {seed}: {errors}");
                were_out_of_bounds += 1;
            }
        }
    }
    assert!(were_out_of_bounds > PROGRAMS, "only {were_out_of_bounds} programs tested it");
}
