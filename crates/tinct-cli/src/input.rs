//! Files and standard input.

use crate::arguments::InputFormat;
use anyhow::{Context, Result};
use std::io::{self, Read};
use std::path::Path;
use tinct::{Diagnostics, Program, Sections};
use tinct_files::read::{MOST_BYTES, decode};

/// Whether the path stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path == "-"
}

/// What to call an input in messages.
pub(crate) fn name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(crate) enum Shader {
    Wgsl(String),
    Spirv(Vec<u32>),
}

impl Shader {
    pub(crate) fn read(path: &Path, format: Option<InputFormat>) -> Result<Shader> {
        const MAGIC: u32 = rspirv::spirv::MAGIC_NUMBER;
        let bytes = read_bytes(path, MOST_BYTES)?;
        let looks_binary = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("spv"))
            || [MAGIC.to_le_bytes(), MAGIC.to_be_bytes()].iter().any(|it| bytes.starts_with(it));
        if !format.map_or(looks_binary, |format| format == InputFormat::Spirv) {
            return Ok(Shader::Wgsl(decode(&bytes)));
        }
        // A last word that is cut short becomes 0, which the library refuses as such.
        let words = bytes.chunks(4).map(|word| word.try_into().map_or(0, u32::from_le_bytes));
        Ok(Shader::Spirv(words.collect()))
    }

    pub(crate) fn check(&self, config: &Sections) -> Result<Program, Diagnostics> {
        match self {
            Shader::Wgsl(source) => Program::from_wgsl_with(source, config.features),
            Shader::Spirv(words) => Program::from_spirv_with(words, &config.spirv_input),
        }
    }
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
