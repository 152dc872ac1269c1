//! SPIR-V for Vulkan 1.1 and later.

pub use tinct_emit::spirv::{Settings, Version};

use crate::{Diagnostic, Diagnostics, Interface, Program};
use tinct_ir::Module;
use tinct_transform::engine::{self, Transform};
use tinct_transform::targets;

/// The options of [`Program::to_spirv`].
pub type Options = crate::Options<Settings>;

/// One entry point, compiled.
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
    /// Compiles one entry point to SPIR-V. It fails where creating a pipeline would in WebGPU: for
    /// an unknown name, say, or a missing or wrong override value.
    pub fn to_spirv(&self, entry_point: &str, options: &Options) -> Result<Output, Diagnostics> {
        self.compile_spirv(entry_point, options, engine::run).map_err(|error| self.reject(error))
    }

    /// Like [`to_spirv`](Self::to_spirv), and shows `observe` the name of each transform that
    /// changes the program, with [the text](Self::to_ir) of what it leaves.
    pub fn to_spirv_traced(
        &self,
        entry_point: &str,
        options: &Options,
        mut observe: impl FnMut(&str, &str),
    ) -> Result<Output, Diagnostics> {
        let mut show = |name, module: &Module| observe(name, &tinct_ir::text(module));
        let run = |module: &Module, transforms: &[&dyn Transform]| {
            engine::run_stepwise(module, transforms, &mut show)
        };
        self.compile_spirv(entry_point, options, run).map_err(|error| self.reject(error))
    }

    fn compile_spirv(
        &self,
        entry_point: &str,
        options: &Options,
        run: impl FnOnce(&Module, &[&dyn Transform]) -> engine::Result<Module>,
    ) -> Result<Output, Diagnostic> {
        let request = options.request(self.find_entry_point(entry_point)?);
        let widen_f16_io = !options.target.storage_input_output_16;
        let module =
            targets::spirv(&request, widen_f16_io, |transforms| run(&self.module, transforms))?;
        let words = tinct_emit::spirv::emit(&module, &options.target)?;
        Ok(Output { words, interface: Interface::of(&module) })
    }
}
