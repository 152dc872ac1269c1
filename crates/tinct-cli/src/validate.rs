//! `--validate`: a second opinion on the output, from Khronos's validator.

use anyhow::{Context, Result};
use std::io::{Seek, Write};
use std::process::Command;
use tinct::spirv::Version;

/// The validator's complaint, if it has one.
pub(crate) fn spirv(module: &[u8], version: Version) -> Result<Option<String>> {
    let mut input = tempfile::tempfile()?;
    input.write_all(module)?;
    input.rewind()?;
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", version.target_environment(), "-"]).stdin(input);
    let output = command.output().context("--validate cannot run spirv-val, from SPIRV-Tools")?;
    Ok((!output.status.success())
        .then(|| String::from_utf8_lossy(&output.stderr).trim().to_owned()))
}
