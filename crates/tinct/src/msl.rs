//! The Metal Shading Language, from 2.3 to 3.2.

pub use tinct_emit::msl::{ArgumentBuffer, HostSlots, Settings, Version};

use crate::compile::Backend;
use crate::{Diagnostic, Diagnostics, Interface, Program};
use tinct_ir::Module;
use tinct_transform::engine::Planner;
use tinct_transform::targets::{self, Request};

/// The options of [`Program::to_msl`].
///
/// ```
/// let options = tinct::msl::Options::default();
/// assert!(options.robustness && !options.target.argument_buffers);
/// ```
pub type Options = crate::Options<Settings>;

/// One entry point, compiled.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "var<workgroup> tile: array<f32, 64>;
///      @compute @workgroup_size(64) fn f() { tile[0] = 1; }",
/// )?;
/// assert_eq!(program.to_msl("f", &Default::default())?.threadgroup_memory_size, 256);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Output {
    /// The source text, as `newLibraryWithSource` takes it.
    pub text: String,
    /// What the host must know to run it, with each resource's slot.
    pub interface: Interface,
    /// The buffer slots of what is no binding of the shader's.
    pub host_slots: HostSlots,
    /// The bytes to ask for with `setThreadgroupMemoryLength`, at index 0. Zero if it needs none.
    pub threadgroup_memory_size: u64,
}

impl Program {
    /// [Compiles](Self::compile) one entry point to MSL.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@compute @workgroup_size(64) fn main() {}")?;
    /// let output = program.to_msl("main", &tinct::msl::Options::default())?;
    /// // C++ keeps the name `main` for itself.
    /// assert_eq!(output.interface.entry_point, "main_1");
    /// assert!(output.text.contains("kernel void main_1()"));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn to_msl(&self, entry_point: &str, options: &Options) -> Result<Output, Diagnostics> {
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
        targets::msl(request, self.fixed_sample_mask, planner)
    }

    fn emit(&self, module: &Module) -> Result<Output, Diagnostic> {
        let printed = tinct_emit::msl::emit(module, self)?;
        Ok(Output {
            text: printed.text,
            interface: Interface::of(module, printed.entry_point, &printed.slots),
            host_slots: printed.host_slots,
            threadgroup_memory_size: printed.threadgroup_memory_size,
        })
    }
}
