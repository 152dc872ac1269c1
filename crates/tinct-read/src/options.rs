use tinct_ir::Binding;

/// How SPIR-V is read.
///
/// ```
/// # let program = tinct::Program::from_wgsl(
/// #     "diagnostic(off, derivative_uniformity);
/// #      @fragment fn f(@location(0) x: f32) -> @location(0) f32 {
/// #          if x > 0 { return dpdx(x); }
/// #          return 0;
/// #      }",
/// # )?;
/// # let derivative_in_a_branch = program.to_spirv("f", &Default::default())?.words;
/// let mut options = tinct::spirv_input::Options::default();
/// assert!(tinct::Program::from_spirv_with(&derivative_in_a_branch, &options).is_err());
/// options.allow_non_uniform_derivatives = true;
/// assert!(tinct::Program::from_spirv_with(&derivative_in_a_branch, &options).is_ok());
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Options {
    /// Turns `derivative_uniformity` off, for shaders that sample or take derivatives where WGSL
    /// cannot tell that control flow is uniform.
    pub allow_non_uniform_derivatives: bool,
    /// Where the samplers of combined image samplers go. One that is not listed gets its
    /// texture's binding plus 500.
    pub samplers: Vec<SamplerMapping>,
}

/// The place for the sampler of one combined image sampler. The texture stays where it is.
///
/// ```
/// use tinct::{Binding, spirv_input};
///
/// let [from, to] = [0, 1].map(|group| Binding { group, binding: 2 });
/// let mut options = spirv_input::Options::default();
/// options.samplers.push(spirv_input::SamplerMapping { from, to });
/// assert_eq!(options.samplers[0].to.group, 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct SamplerMapping {
    /// The descriptor set and binding in the SPIR-V module.
    pub from: Binding,
    /// The sampler's group and binding.
    pub to: Binding,
}
