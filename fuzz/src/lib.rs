//! What the fuzz targets share. They are built with debug assertions, so the IR verifier runs after
//! the checker and after every walk of the transforms.

mod mutate;
#[path = "../../crates/tinct-cli/src/config/sections.rs"]
mod sections;

pub use mutate::mutate;

use sections::Sections;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, thread};
use tinct::{Diagnostics, Options, Program, Style};

/// The stack that the library promises to keep within.
const STACK: usize = 1 << 20;

/// Entry points past these would only repeat the work.
const ENTRY_POINTS: usize = 3;

/// Checks `source`, and takes it to every target with the settings of a `--config` file. Errors are
/// fine, so long as they can be shown. `more` gets a program that is valid.
pub fn compile(
    source: &str,
    config: &[u8],
    more: impl FnOnce(&Program) + Send,
) -> serde_json::Result<()> {
    compile_from(|config| Program::from_wgsl_with(source, config.features), config, more)
}

/// As [`compile`], for a SPIR-V module.
pub fn compile_spirv(words: &[u32], config: &[u8]) -> serde_json::Result<()> {
    compile_from(|config| Program::from_spirv_with(words, &config.spirv_input), config, |_| {})
}

fn compile_from(
    make: impl FnOnce(&Sections) -> Result<Program, Diagnostics> + Send,
    config: &[u8],
    more: impl FnOnce(&Program) + Send,
) -> serde_json::Result<()> {
    let mut config: Options<Sections> = serde_json::from_slice(config)?;
    let work = || {
        let program = shown(make(&config.target))?;
        show(program.warnings());
        for required in program.overrides().filter(|declaration| !declaration.has_default()) {
            config.overrides.entry(required.name().to_owned()).or_insert(4.0);
        }
        to_every_target(&program, &config);
        more(&program);
        Some(())
    };
    thread::scope(|scope| {
        thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, work)
            .expect("a thread starts");
    });
    Ok(())
}

fn to_every_target(program: &Program, config: &Options<Sections>) {
    let Sections { hlsl, msl, glsl, spirv, wgsl, .. } = &config.target;
    if let Some(transformed) = shown(config.transforms.run(program)) {
        transformed.program.reflect();
        shown(transformed.program.reflect_with(&config.overrides));
    }
    reprint(program, &config.with_target(*wgsl));
    for name in program.entry_points().take(ENTRY_POINTS).map(|entry| entry.name()) {
        shown(program.to_hlsl(name, &config.with_target(hlsl.clone())));
        shown(program.to_msl(name, &config.with_target(msl.clone())));
        shown(program.to_glsl(name, &config.with_target(glsl.clone())));
        if let Some(output) = shown(program.to_spirv(name, &config.with_target(*spirv))) {
            keep(&output.words);
        }
    }
}

/// WGSL output must be valid.
fn reprint(program: &Program, options: &tinct::wgsl::Options) {
    if let Some(output) = shown(program.to_wgsl(options))
        && let Err(errors) = Program::from_wgsl(&output.text)
    {
        panic!("the WGSL output is not valid: {errors}");
    }
}

/// Leaves a module for `spirv-val`, if there is a folder for that.
fn keep(words: &[u32]) {
    let Some(folder) = env::var_os("TINCT_FUZZ_SPIRV") else { return };
    let mut hasher = DefaultHasher::new();
    words.hash(&mut hasher);
    let bytes = Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let path = Path::new(&folder).join(format!("{:016x}.spv", hasher.finish()));
    fs::write(path, bytes).expect("the folder takes files");
}

pub fn shown<T>(result: Result<T, Diagnostics>) -> Option<T> {
    result.inspect_err(show).ok()
}

fn show(diagnostics: &Diagnostics) {
    let text = diagnostics.render("fuzz", Style::Plain);
    assert!(
        !text.contains(|c: char| c.is_control() && c != '\n'),
        "a control character in {text:?}"
    );
}
