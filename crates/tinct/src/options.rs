use crate::{BindingMove, ExternalBindings, Pipeline};
use std::collections::BTreeMap;

/// The options that every target shares, and in `target`, one target's own.
///
/// The defaults are what a browser needs to run a stranger's shader. Turn a safety switch off only
/// for shaders that you trust, or where the driver gives the same promise.
///
/// ```
/// let program = tinct::Program::from_wgsl("override n = 1; @compute @workgroup_size(n) fn f() {}")?;
/// let mut options = tinct::spirv::Options::default();
/// options.overrides.insert("n".into(), 64.0);
/// options.target.version = tinct::spirv::Version::V1_5;
/// assert_eq!(program.to_spirv("f", &options)?.interface.workgroup_size, Some([64, 1, 1]));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase"),
    serde(bound(deserialize = "T: Default + serde::Deserialize<'de>"))
)]
#[non_exhaustive]
pub struct Options<T> {
    /// Transforms to run before the target's own, which do not repeat what these have done.
    pub transforms: Pipeline,
    /// Resources to move to other bindings, after [`transforms`](Self::transforms).
    pub bindings: Vec<BindingMove>,
    /// Values for `override` declarations, by name or by `@id`. Each is converted to the
    /// override's type as WebGPU does it, so 0 is `false` and 1 is `true`.
    #[cfg_attr(
        feature = "serde",
        serde(deserialize_with = "tinct_transform::transforms::read_override_values")
    )]
    pub overrides: BTreeMap<String, f64>,
    /// Keep every array, vector, matrix and texture access in bounds.
    pub robustness: bool,
    /// Count the iterations of each loop that cannot be shown to end, so that no driver can take
    /// it for endless and drop the checks around it.
    pub bound_loops: bool,
    /// Set workgroup variables to zero before a compute shader starts.
    pub zero_workgroup_memory: bool,
    /// Let a fragment go on as a helper after `discard`, so that derivatives stay right.
    pub demote_to_helper: bool,
    /// Where the extra bindings of external textures go. A texture that is not listed takes the
    /// next two numbers after the highest in its group.
    pub external_textures: Vec<ExternalBindings>,
    /// The options that only this target has.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub target: T,
}

impl<T: Default> Default for Options<T> {
    fn default() -> Self {
        Options {
            transforms: Pipeline::new(),
            bindings: Vec::new(),
            overrides: BTreeMap::new(),
            robustness: true,
            bound_loops: true,
            zero_workgroup_memory: true,
            demote_to_helper: true,
            external_textures: Vec::new(),
            target: T::default(),
        }
    }
}

impl<T> Options<T> {
    /// The same shared options, for another target.
    ///
    /// ```
    /// let mut spirv = tinct::spirv::Options::default();
    /// spirv.robustness = false;
    /// assert!(!spirv.with_target(tinct::msl::Settings::default()).robustness);
    /// ```
    pub fn with_target<U>(&self, target: U) -> Options<U> {
        Options {
            transforms: self.transforms.clone(),
            bindings: self.bindings.clone(),
            overrides: self.overrides.clone(),
            robustness: self.robustness,
            bound_loops: self.bound_loops,
            zero_workgroup_memory: self.zero_workgroup_memory,
            demote_to_helper: self.demote_to_helper,
            external_textures: self.external_textures.clone(),
            target,
        }
    }
}
