//! A shader's file, in either language that Tinct reads.

use crate::read::decode;
use std::path::Path;
use tinct::{Diagnostics, Program, Sections};

const SPIRV_MAGIC: u32 = 0x0723_0203;

pub enum Shader {
    Wgsl(String),
    Spirv(Vec<u32>),
}

impl Shader {
    /// SPIR-V if the file's name or first word says so, and otherwise WGSL.
    pub fn new(path: &Path, bytes: &[u8]) -> Shader {
        let magic = [SPIRV_MAGIC.to_le_bytes(), SPIRV_MAGIC.to_be_bytes()];
        let is_spirv = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("spv"))
            || magic.iter().any(|it| bytes.starts_with(it));
        if is_spirv { Shader::spirv(bytes) } else { Shader::wgsl(bytes) }
    }

    pub fn wgsl(bytes: &[u8]) -> Shader {
        Shader::Wgsl(decode(bytes))
    }

    pub fn spirv(bytes: &[u8]) -> Shader {
        // A last word that is cut short becomes 0, which the library refuses as such.
        let words = bytes.chunks(4).map(|word| word.try_into().map_or(0, u32::from_le_bytes));
        Shader::Spirv(words.collect())
    }

    pub fn check(&self, config: &Sections) -> Result<Program, Diagnostics> {
        match self {
            Shader::Wgsl(source) => Program::from_wgsl_with(source, config.features),
            Shader::Spirv(words) => Program::from_spirv_with(words, &config.spirv_input),
        }
    }
}
