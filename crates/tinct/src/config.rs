//! The one schema of options, which the command line and the bindings share.

use crate::{Features, Options, Step};
use std::borrow::Cow;
use std::mem::take;

/// Every option of the library, for a caller that chooses the [`Target`](crate::Target) at run
/// time. With the `serde` feature, it is what a `--config` file holds.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let mut config = tinct::Config::default();
/// config.target.glsl.version = tinct::glsl::Version::Desktop450;
/// config.target.msl.argument_buffers = true;
/// assert!(program.compile(tinct::Target::Glsl, None, &config)?.bytes().starts_with(b"#version 450"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
pub type Config = Options<Sections>;

/// The parts of a [`Config`] that only one source language or one target looks at.
///
/// ```
/// let mut config = tinct::Config::default();
/// config.target.features = tinct::Features::NONE;
/// assert!(tinct::Program::from_wgsl_with("enable f16;", config.target.features).is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Sections {
    /// What WGSL input may use.
    pub features: Features,
    /// For SPIR-V input.
    #[cfg(feature = "spirv-input")]
    pub spirv_input: crate::spirv_input::Options,
    /// For SPIR-V output.
    #[cfg(feature = "spirv")]
    pub spirv: crate::spirv::Settings,
    /// For HLSL output.
    #[cfg(feature = "hlsl")]
    pub hlsl: crate::hlsl::Settings,
    /// For MSL output.
    #[cfg(feature = "msl")]
    pub msl: crate::msl::Settings,
    /// For GLSL output.
    #[cfg(feature = "glsl")]
    pub glsl: crate::glsl::Settings,
    /// For WGSL output.
    #[cfg(feature = "wgsl")]
    pub wgsl: crate::wgsl::Settings,
}

impl Config {
    /// The same, with the values of `overrides` moved into a `substitute-overrides` transform if
    /// there is one, as none would be left to set after it. Each method that takes a `Config` does
    /// this itself; call it before you run `transforms` on their own.
    ///
    /// ```
    /// let mut config = tinct::Config::default();
    /// config.overrides.insert("size".into(), 64.0);
    /// config.transforms = tinct::Pipeline::new().then(tinct::SubstituteOverrides::default());
    /// assert!(config.settled().overrides.is_empty());
    /// ```
    pub fn settled(&self) -> Cow<'_, Config> {
        let substitutes = |step: &Step| matches!(step, Step::SubstituteOverrides(_));
        if self.overrides.is_empty() || !self.transforms.steps().iter().any(substitutes) {
            return Cow::Borrowed(self);
        }
        let mut config = self.clone();
        let steps = self.transforms.steps().iter().cloned().map(|mut step| {
            if let Step::SubstituteOverrides(substitute) = &mut step {
                substitute.values.extend(take(&mut config.overrides));
            }
            step
        });
        config.transforms = steps.collect();
        Cow::Owned(config)
    }
}
