//! SPIR-V input.

pub use tinct_read::{Options, SamplerMapping};

use crate::{Diagnostics, Program};

impl Program {
    /// Reads a Vulkan shader module, of SPIR-V 1.0 to 1.6 and in either byte order. It need not be
    /// valid. An error has no place in any source, so its message names the instruction.
    ///
    /// ```
    /// use tinct::Program;
    ///
    /// let program = Program::from_wgsl("@compute @workgroup_size(8) fn main() {}")?;
    /// let words = program.to_spirv("main", &Default::default())?.words;
    /// let wgsl = Program::from_spirv(&words)?.to_wgsl(&Default::default())?.text;
    /// assert!(wgsl.contains("@compute @workgroup_size(8)"));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn from_spirv(words: &[u32]) -> Result<Program, Diagnostics> {
        Program::from_spirv_with(words, &Options::default())
    }

    /// As [`Program::from_spirv`], with a say in uniformity and in where samplers are bound.
    ///
    /// ```
    /// let errors = tinct::Program::from_spirv_with(&[1, 2, 3], &Default::default()).unwrap_err();
    /// assert!(errors.locate(errors[0].span).is_none());
    /// ```
    pub fn from_spirv_with(words: &[u32], options: &Options) -> Result<Program, Diagnostics> {
        match tinct_read::read(words, options) {
            Ok(module) => Ok(Program::new(module, Vec::new())),
            Err(errors) => Err(Diagnostics::new("".into(), errors)),
        }
    }
}
