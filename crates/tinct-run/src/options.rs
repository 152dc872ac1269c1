use crate::{Data, Value};
use std::collections::BTreeMap;

/// Invocations in one workgroup.
pub const MAX_INVOCATIONS: u32 = 1024;

/// Workgroups along each axis of a dispatch.
pub const MAX_WORKGROUPS: u32 = 65_535;

/// The highest [`Options::memory_limit`] that counts.
pub const MAX_MEMORY: u64 = u32::MAX as u64;

/// What a run is given, and how far it may go.
///
/// ```
/// let program = tinct::Program::from_wgsl("fn spin(n: u32) { for (var i = 0u; i < n; i++) {} }")?;
/// let mut options = tinct::run::Options::default();
/// options.step_limit = 1000;
/// assert!(program.call("spin", &[1_000_000.into()], &options).is_err());
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// What buffers and textures hold, by variable name. A writable buffer of a fixed size may be
    /// left out, and then starts at zero.
    pub data: Data,
    /// Values for `override` declarations, by name or by `@id`.
    pub overrides: BTreeMap<String, f64>,
    /// How many workgroups a dispatch has along each axis. One, by default.
    pub workgroups: [u32; 3],
    /// A power of two from 4 to 128, and 32 by default. `@subgroup_size` takes precedence.
    pub subgroup_size: u32,
    /// Keep accesses in bounds as compiled output does. By default, one out of bounds is an error.
    pub robustness: bool,
    /// Make a data race an error. On by default.
    pub detect_races: bool,
    /// The steps that one workgroup, or one call, may take. A step is about one operator, or 64
    /// bytes moved. 100 million, by default.
    pub step_limit: u64,
    /// The bytes that the run may allocate for values, buffers and race detection. 1 GiB, by default.
    pub memory_limit: u64,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            data: Data::new(),
            overrides: BTreeMap::new(),
            workgroups: [1; 3],
            subgroup_size: 32,
            robustness: false,
            detect_races: true,
            step_limit: 100_000_000,
            memory_limit: 1 << 30,
        }
    }
}

impl Options {
    /// These options, with `value` in the buffer or texture `name`.
    ///
    /// ```
    /// let options = tinct::run::Options::default().with("data", [1, 2]);
    /// assert_eq!(options.data["data"], [1, 2].into());
    /// ```
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Options {
        self.data.insert(name.to_owned(), value.into());
        self
    }
}

/// What a run leaves.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() { discard; }")?;
/// assert!(program.call("f", &[], &Default::default())?.discarded);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Output {
    /// The writable buffers and textures, each in the form that it was given in.
    pub data: Data,
    /// What a called function returned, if anything.
    pub result: Option<Value>,
    /// What a called function's writable pointer and texture parameters lead to, by name.
    pub arguments: Data,
    /// Whether a called function reached a `discard`, which ends it.
    pub discarded: bool,
    /// The steps that were taken, by all workgroups together.
    pub steps: u64,
}
