//! SPIR-V for Vulkan 1.1 and later.

pub use tinct_emit::spirv::{Settings, Version};

use crate::compile::Backend;
use crate::{Diagnostic, Diagnostics, Interface, Program};
use tinct_ir::Module;
use tinct_transform::engine::Planner;
use tinct_transform::targets::{self, Request};

/// The options of [`Program::to_spirv`].
///
/// ```
/// let options = tinct::spirv::Options::default();
/// assert!(options.robustness && options.target.debug_names);
/// ```
pub type Options = crate::Options<Settings>;

/// One entry point, compiled.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let output = program.to_spirv("f", &Default::default())?;
/// assert_eq!((output.words[0], &*output.interface.entry_point), (0x0723_0203, "f"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Output {
    /// The module, as `vkCreateShaderModule` takes it.
    pub words: Vec<u32>,
    /// What the host must know to run it.
    pub interface: Interface,
}

impl Program {
    /// [Compiles](Self::compile) one entry point to SPIR-V.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
    /// assert!(program.to_spirv("f", &Default::default()).is_ok());
    /// assert!(program.to_spirv("missing", &Default::default()).is_err());
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn to_spirv(&self, entry_point: &str, options: &Options) -> Result<Output, Diagnostics> {
        self.compile_as(entry_point, options)
    }
}

impl Backend for Settings {
    type Output = Output;

    fn transform(
        &self,
        request: &Request<'_>,
        planner: &mut Planner<'_>,
    ) -> Result<(), Diagnostic> {
        targets::spirv(request, !self.storage_input_output_16, planner)
    }

    fn emit(&self, module: &Module) -> Result<Output, Diagnostic> {
        let name = &module.names[module.functions[module.contents.roots[0]].header.name];
        let words = tinct_emit::spirv::emit(module, self)?;
        Ok(Output { words, interface: Interface::of(module, name.to_owned(), &Default::default()) })
    }
}
