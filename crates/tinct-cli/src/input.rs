//! Files and standard input.

use crate::arguments::InputFormat;
use anyhow::{Context, Result};
use std::io::{self, Read};
use std::path::Path;
use tinct_files::read::{MOST_BYTES, decode};
use tinct_files::shader::Shader;

/// Whether the path stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

/// What to call an input in messages.
pub(crate) fn name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(crate) fn shader(path: &Path, format: Option<InputFormat>) -> Result<Shader> {
    let bytes = read_bytes(path, MOST_BYTES)?;
    Ok(match format {
        Some(InputFormat::Wgsl) => Shader::wgsl(&bytes),
        Some(InputFormat::Spirv) => Shader::spirv(&bytes),
        None => Shader::new(path, &bytes),
    })
}

pub(crate) fn read(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path, MOST_BYTES)?))
}

pub(crate) fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    if !is_standard_stream(path) {
        return tinct_files::read::bytes(path, most);
    }
    let mut bytes = Vec::new();
    io::stdin().take(most).read_to_end(&mut bytes).context("cannot read <stdin>")?;
    Ok(bytes)
}
