//! What the command does differently for each target.

mod assembly;
mod glsl;
mod hlsl;
mod msl;
mod spirv;

use crate::arguments::{Compile, Format};
use crate::config::Sections;
use anyhow::{Context, Result};
use std::io::{Seek, Write};
use std::process::Command;
use tinct::Interface;

pub(super) trait Target: tinct::Target {
    /// What messages call the output.
    const LANGUAGE: &str;

    /// The target's section of the config file, with the command line's options on top.
    fn configure(sections: &Sections, arguments: &Compile) -> Self;

    fn interface(output: &Self::Output) -> &Interface;

    /// For `--dump-inspector-bindings`: lines for what the interface does not say.
    fn more_bindings(_output: &Self::Output) -> String {
        String::new()
    }

    /// What is written for one entry point.
    fn bytes(output: &Self::Output, format: Format) -> Result<Vec<u8>>;

    /// For `--validate`: the complaint of the target's own tool, if it has one.
    fn validate(&self, output: &Self::Output, arguments: &Compile) -> Result<Option<String>>;
}

/// Runs a validator, with `input` as its standard input. `maker` says where to get it.
fn complaint_of(command: &mut Command, maker: &str, input: &[u8]) -> Result<Option<String>> {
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
