//! SPIR-V for Vulkan 1.1 and later.
//!
//! `code` walks each function once, starting from the entry point, and asks `declare` for types,
//! constants, variables and callees as it meets them. So everything is numbered in order of first
//! use, and nothing unused is written. `assemble` then joins the sections.

mod assemble;
mod code;
mod declare;
mod limits;
mod version;
mod words;

pub use version::Version;

use code::Coder;
use declare::Declarations;
use tinct_ir::{Diagnostic, Module, Properties};

/// What transforms must have made true of a module before [`emit`] takes it.
pub const REQUIRES: Properties = Properties::SINGLE_ENTRY_POINT
    .union(Properties::NO_OVERRIDES)
    .union(Properties::NO_EXTERNAL_TEXTURES)
    .union(Properties::POLYFILLED)
    .union(Properties::SPLIT_BUFFER_ACCESS)
    .union(Properties::IO_VARIABLES)
    .union(Properties::DIRECT_ACCESS)
    .union(Properties::PORTABLE_BUFFERS)
    .union(Properties::NO_VALUE_INDEXING);

/// The options that only SPIR-V has.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let mut options = tinct::spirv::Options::default();
/// options.target.version = tinct::spirv::Version::V1_4;
/// assert_eq!(program.to_spirv("f", &options)?.words[1], 0x0001_0400);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Settings {
    /// 1.3 by default.
    pub version: Version,
    /// Keep the shader's names, for debuggers.
    pub debug_names: bool,
    /// The device takes `f16` inputs and outputs. Without this, they must have been widened.
    pub storage_input_output_16: bool,
    /// Make vertex shaders write a point size of 1, which Vulkan needs to draw point lists.
    pub point_size: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            version: Version::default(),
            debug_names: true,
            storage_input_output_16: false,
            point_size: true,
        }
    }
}

/// The words of `module`'s one entry point. It fails if the module lacks what [`REQUIRES`] lists,
/// or is past one of SPIR-V's limits.
pub fn emit(module: &Module, settings: &Settings) -> Result<Vec<u32>, Diagnostic> {
    crate::require(module, "SPIR-V", REQUIRES)?;
    let (root, function, entry) = module.entry_points().next().expect("there is one");

    let (insts, longest) = crate::count_instructions(module);
    let mut declared = Declarations::new(module, *settings, entry.stage, insts);
    let main = declared.function(root);
    let mut coder = Coder::new(&mut declared, insts, longest);
    coder.write_functions();
    coder.declared.unused_interface();
    assemble::assemble(coder.declared, &coder.out, main, &function.header, entry)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_that_is_not_lowered_is_refused() {
        let mut module = Module::new("");
        module.properties = REQUIRES - Properties::POLYFILLED - Properties::DIRECT_ACCESS;
        let error = emit(&module, &Settings::default()).unwrap_err();
        assert_eq!(error.code, tinct_ir::Code::TransformOrder);
        assert!(error.message.ends_with("has POLYFILLED, DIRECT_ACCESS"), "{}", error.message);
    }
}
