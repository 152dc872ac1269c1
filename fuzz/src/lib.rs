//! What the fuzz targets share. They are built with debug assertions, so the IR verifier runs after
//! the checker and after every walk of the transforms.

mod mutate;
mod record;

pub use mutate::mutate;
pub use record::{attempt, start};

use tinct::{Config, Diagnostics, Program, Sections, Style};

/// Entry points past these would only repeat the work.
const ENTRY_POINTS: usize = 3;

/// Checks `source`, and takes it to every target with the settings of a `--config` file. Errors are
/// fine, so long as they can be shown. `more` gets a program that is valid.
pub fn compile(source: &str, config: &[u8], more: impl FnOnce(&Program)) -> serde_json::Result<()> {
    compile_from(|config| Program::from_wgsl_with(source, config.features), config, more)
}

/// As [`compile`], for a SPIR-V module.
pub fn compile_spirv(words: &[u32], config: &[u8]) -> serde_json::Result<()> {
    compile_from(|config| Program::from_spirv_with(words, &config.spirv_input), config, |_| {})
}

fn compile_from(
    make: impl FnOnce(&Sections) -> Result<Program, Diagnostics>,
    config: &[u8],
    more: impl FnOnce(&Program),
) -> serde_json::Result<()> {
    let mut config: Config = serde_json::from_slice(config)?;
    let Some(program) = shown(make(&config.target)) else { return Ok(()) };
    show(program.warnings());
    for required in program.overrides().filter(|declaration| !declaration.has_default()) {
        config.overrides.entry(required.name().to_owned()).or_insert(4.0);
    }
    to_every_target(&program, &config);
    more(&program);
    Ok(())
}

fn to_every_target(program: &Program, config: &Config) {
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
            record::keep_module(&output.words);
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
