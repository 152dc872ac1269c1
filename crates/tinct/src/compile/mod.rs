//! The steps of a compile that all targets share.

mod backend;
mod compiled;
#[cfg(feature = "serde")]
mod metadata;
mod target;

pub(crate) use backend::Backend;
pub use compiled::Compiled;
pub use target::{Target, UnknownTarget};

use crate::{Config, Diagnostics, Program};
use tinct_ir::Module;
use tinct_transform::engine::Observer;

impl Program {
    /// Compiles an entry point for a target that is chosen at run time. With no name, it is the
    /// only entry point, or for WGSL the whole module.
    ///
    /// It fails where creating a pipeline would in WebGPU: for an unknown name, say, or a missing
    /// or wrong override value.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@compute @workgroup_size(64) fn main() {}")?;
    /// let compiled = program.compile("msl".parse()?, Some("main"), &tinct::Config::default())?;
    /// assert!(compiled.text().unwrap().contains("kernel void main_1()"));
    /// assert_eq!(compiled.interface().unwrap().entry_point, "main_1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compile(
        &self,
        target: Target,
        entry_point: Option<&str>,
        config: &Config,
    ) -> Result<Compiled, Diagnostics> {
        self.dispatch(target, entry_point, &config.settled(), None)
    }

    /// Like [`compile`](Self::compile), and shows `observe` the name of each transform that
    /// changes the program, with [the text](Self::to_ir) of what it leaves.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "@fragment fn f(@location(0) @interpolate(flat) i: u32) -> @location(0) u32 {
    ///          return array(1u, 2u)[i];
    ///      }",
    /// )?;
    /// let mut steps = Vec::new();
    /// let record = |name: &str, _ir: &str| steps.push(name.to_owned());
    /// program.compile_traced(tinct::Target::Spirv, None, &Default::default(), record)?;
    /// assert!(steps.contains(&"robustness".to_owned()));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn compile_traced(
        &self,
        target: Target,
        entry_point: Option<&str>,
        config: &Config,
        mut observe: impl FnMut(&str, &str),
    ) -> Result<Compiled, Diagnostics> {
        let mut show = |name, module: &Module| observe(name, &tinct_ir::text(module));
        self.dispatch(target, entry_point, &config.settled(), Some(&mut show))
    }

    fn dispatch(
        &self,
        target: Target,
        name: Option<&str>,
        config: &Config,
        observer: Option<Observer<'_>>,
    ) -> Result<Compiled, Diagnostics> {
        let sections = &config.target;
        match target {
            #[cfg(feature = "spirv")]
            Target::Spirv => {
                self.lower(name, config, &sections.spirv, observer).map(Compiled::Spirv)
            }
            #[cfg(feature = "hlsl")]
            Target::Hlsl => self.lower(name, config, &sections.hlsl, observer).map(Compiled::Hlsl),
            #[cfg(feature = "hlsl")]
            Target::HlslFxc => {
                self.lower(name, config, &sections.hlsl.for_fxc(), observer).map(Compiled::Hlsl)
            }
            #[cfg(feature = "msl")]
            Target::Msl => self.lower(name, config, &sections.msl, observer).map(Compiled::Msl),
            #[cfg(feature = "glsl")]
            Target::Glsl => self.lower(name, config, &sections.glsl, observer).map(Compiled::Glsl),
            #[cfg(feature = "wgsl")]
            Target::Wgsl => self.print(name, config, &sections.wgsl, observer).map(Compiled::Wgsl),
        }
    }
}
