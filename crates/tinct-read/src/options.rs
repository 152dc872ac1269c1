use tinct_ir::Binding;

/// How SPIR-V is read.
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
    /// Where the samplers of combined image samplers go. One that is not listed gets the next
    /// binding after the highest of its group.
    pub samplers: Vec<SamplerMapping>,
}

/// The place for the sampler of one combined image sampler. The texture stays where it is.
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
