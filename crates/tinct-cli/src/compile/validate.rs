//! `--validate`: each target's own validator or compiler.

use anyhow::{Context, Result};
use std::fs;
use std::io::{Seek, Write};
use std::process::Command;
use tinct::hlsl::{self, ShaderModel};
use tinct::{Compiled, Sections, Stage, glsl, msl};

/// The complaint of the target's tool, if it has one.
pub(super) fn complaint(compiled: &Compiled, settings: &Sections) -> Result<Option<String>> {
    match compiled {
        Compiled::Spirv(_) => {
            let mut command = Command::new("spirv-val");
            command.args(["--target-env", settings.spirv.version.target_environment(), "-"]);
            run(&mut command, "SPIRV-Tools", &compiled.bytes())
        }
        Compiled::Hlsl(output) => of_hlsl(output, &settings.hlsl),
        Compiled::Msl(output) => of_msl(output, settings.msl.version),
        Compiled::Glsl(output) => of_glsl(output),
        _ => unreachable!("WGSL is not compiled by entry point"),
    }
}

fn of_hlsl(output: &hlsl::Output, settings: &hlsl::Settings) -> Result<Option<String>> {
    // Neither compiler reads standard input.
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("shader.hlsl"), &output.text)?;
    let model = settings.shader_model.unwrap_or(output.shader_model);
    let is_fxc = model == ShaderModel::V5_1;
    let mut command = Command::new(if is_fxc { "fxc" } else { "dxc" });
    command.current_dir(&folder).args(["-Gis", "-Fo", "shader.bin"]);
    command.args(["-T", &model.profile(output.interface.stage)]);
    command.args(["-E", &output.interface.entry_point]);
    if !is_fxc {
        command.args(["-HV", if settings.hlsl_2018 { "2018" } else { "2021" }]);
        command.args(output.uses_f16.then_some("-enable-16bit-types"));
    }
    run(command.arg("shader.hlsl"), "the Windows SDK", &[])
}

fn of_msl(output: &msl::Output, version: msl::Version) -> Result<Option<String>> {
    // From 3.0 on, macOS and iOS have one language.
    let platform = if version < msl::Version::V3_0 { "macos-" } else { "" };
    let mut command = Command::new("xcrun");
    command.args(["-sdk", "macosx", "metal", "-x", "metal", "-c", "-", "-o", "/dev/null"]);
    command.arg(format!("-std={platform}metal{version}"));
    run(&mut command, "Xcode", output.text.as_bytes())
}

fn of_glsl(output: &glsl::Output) -> Result<Option<String>> {
    let stage = match output.interface.stage {
        Stage::Vertex => "vert",
        Stage::Fragment => "frag",
        Stage::Compute => "comp",
    };
    let mut command = Command::new("glslangValidator");
    run(command.args(["--stdin", "-S", stage]), "glslang", output.text.as_bytes())
}

/// Runs a validator, with `input` as its standard input. `maker` says where to get it.
fn run(command: &mut Command, maker: &str, input: &[u8]) -> Result<Option<String>> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    let name = command.get_program().display().to_string();
    let output = command.stdin(file).output();
    let output = output.with_context(|| format!("--validate cannot run {name}, from {maker}"))?;
    let said = [output.stdout, output.stderr].concat();
    Ok((!output.status.success())
        .then(|| format!("{name}: {}", String::from_utf8_lossy(&said).trim())))
}
