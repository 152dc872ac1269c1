//! Any text as a shader: through the checker, reflection, the transforms, every target and the
//! interpreter.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use tinct::reflect::Layout;
use tinct::run::{Options, Value};
use tinct::{Program, Stage};

/// An input's length picks one, so that a change to it tries others.
const CONFIGS: &[&str] = &[
    "{}",
    r#"{"hlsl": {"shaderModel": "5.1"}, "msl": {"argumentBuffers": true}, "glsl": {"version": "460"},
        "spirv": {"version": "1.5"}, "wgsl": {"minify": true}}"#,
    r#"{"transforms": ["external-texture", "substitute-overrides", "bound-loops", "robustness",
        "zero-workgroup-memory", "polyfill", "rename", "remove-unused"]}"#,
    r#"{"transforms": [{"first-index-offset": {"group": 7, "binding": 0}}, "robustness",
        {"clamp-frag-depth": {"group": 7, "binding": 1}},
        {"array-length-from-uniform": {"group": 7, "binding": 2}}], "glsl": {"version": "430"}}"#,
];

fuzz_target!(init: fuzz::start(), |source: &str| {
    let config = CONFIGS[source.len() % CONFIGS.len()];
    fuzz::attempt(source.as_bytes(), || {
        fuzz::compile(source, config.as_bytes(), interpret).expect("the settings are valid");
    });
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    fuzz::mutate(data, size, max_size, seed)
});

fn interpret(program: &Program) {
    let reflection = program.reflect();
    let Some(entry) = reflection.entry_points.first() else { return };
    let mut options = Options::default();
    (options.step_limit, options.memory_limit) = (3000, 1 << 20);
    for resource in &entry.resources {
        options.data.insert(
            resource.name.clone(),
            match resource.entry.layout {
                Layout::Buffer { .. } => Value::Bytes((0..=255).collect()),
                _ => Value::of([("size", [3, 2].into())]),
            },
        );
    }
    fuzz::shown(match entry.stage {
        Stage::Compute => program.run(&entry.name, &options),
        _ => program.call(&entry.name, &[], &options),
    });
}
