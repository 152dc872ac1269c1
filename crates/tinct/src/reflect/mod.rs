//! What a shader asks of its host: bindings, inputs and outputs, overrides and memory layouts.
//!
//! With the `serde` feature, a [`Reflection`] serialises to the JSON that `tinct reflect` prints,
//! in which a [`LayoutEntry`] is a `GPUBindGroupLayoutEntry`.
//!
//! ```
//! use tinct::reflect::{BufferType, Layout};
//!
//! let program = tinct::Program::from_wgsl(
//!     "override width = 64;
//!      @group(0) @binding(3) var<storage> points: array<vec3f>;
//!      @compute @workgroup_size(width) fn main() { _ = points[0]; }",
//! )?;
//! let main = &program.reflect().entry_points[0];
//! assert_eq!(main.workgroup_size, Some([Some(64), Some(1), Some(1)]));
//! assert!(matches!(
//!     main.resources[0].entry.layout,
//!     Layout::Buffer { ty: BufferType::ReadOnlyStorage, min_binding_size: 16, .. }
//! ));
//! # Ok::<(), tinct::Diagnostics>(())
//! ```

mod demands;
mod entry_point;
mod layout;
mod overrides;
mod resources;
mod stage_io;
mod types;
mod usage;

pub use entry_point::{EntryPoint, Immediate};
pub use layout::{
    BufferType, Layout, LayoutEntry, SampleType, SamplerType, StorageAccess, ViewDimension,
};
pub use overrides::{Constant, Override};
pub use resources::{Resource, TextureSampler};
pub use stage_io::{Builtin, Interpolate, Location};
pub use tinct_ir::{BuiltinValue, DepthMode, Interpolation, Sampling, TexelFormat};
pub use types::{Member, Scalar, Shape, Struct, Type};

use crate::{Config, Diagnostics, Extension, Program, RemapBindings};
use std::collections::BTreeMap;
use tinct_ir::Module;
use tinct_transform::transforms::KnownOverrides;
use types::Catalogue;
use usage::Usage;

/// All that a host needs to know of a [`Program`] to make pipelines from it.
///
/// ```
/// let program = tinct::Program::from_wgsl("struct Light { at: vec3f } @fragment fn f() {}")?;
/// let reflection = program.reflect();
/// assert_eq!((&*reflection.structs[0].name, reflection.entry_points.len()), ("Light", 1));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Reflection {
    /// What the `enable` directives turn on.
    pub extensions: Vec<Extension>,
    /// In the order of the source.
    pub entry_points: Vec<EntryPoint>,
    /// Each after those that its default depends on.
    pub overrides: Vec<Override>,
    /// Every struct, used or not, each after those that it holds.
    pub structs: Vec<Struct>,
}

impl Program {
    /// Describes the program. Sizes that overrides decide are worked out from their defaults.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "override n = 8; @compute @workgroup_size(n) fn f() {}",
    /// )?;
    /// assert_eq!(program.reflect().entry_points[0].workgroup_size.unwrap()[0], Some(8));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn reflect(&self) -> Reflection {
        let known = KnownOverrides::new(&self.module, &BTreeMap::new());
        describe(&self.module, &known.expect("no value is given"), &Usage::of_all(&self.module))
    }

    /// Like [`reflect`](Self::reflect), with values for any of the overrides, by name or by `@id`.
    /// It fails for an unknown key, a value that does not fit, or a size that no pipeline may have.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "override n = 8; @compute @workgroup_size(n) fn f() {}",
    /// )?;
    /// let reflection = program.reflect_with(&[("n".into(), 64.0)].into())?;
    /// assert_eq!(reflection.entry_points[0].workgroup_size.unwrap()[0], Some(64));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn reflect_with(
        &self,
        overrides: &BTreeMap<String, f64>,
    ) -> Result<Reflection, Diagnostics> {
        let reject = |error| self.reject(error);
        let mut known = KnownOverrides::new(&self.module, overrides).map_err(reject)?;
        let usages = Usage::of_all(&self.module);
        for usage in &usages {
            if usage.overrides.iter().all(|&id| known.has_value(id)) {
                known.check_sizes(usage.entry_point, &usage.globals).map_err(reject)?;
            }
        }
        Ok(describe(&self.module, &known, &usages))
    }

    /// Describes the program as `config` leaves it: after its transforms, with its bindings moved
    /// and its values for overrides.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "@group(0) @binding(3) var<uniform> r: u32;
    ///      @fragment fn f() { _ = r; }",
    /// )?;
    /// let mut config = tinct::Config::default();
    /// let [from, to] = [0, 2].map(|group| tinct::Binding { group, binding: 3 });
    /// config.bindings.push(tinct::BindingMove { from, to });
    /// assert_eq!(program.reflect_for(&config)?.entry_points[0].resources[0].group, 2);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn reflect_for(&self, config: &Config) -> Result<Reflection, Diagnostics> {
        let config = config.settled();
        let moves = RemapBindings { bindings: config.bindings.clone() };
        let program = config.transforms.clone().then(moves).run(self)?.program;
        match config.overrides.is_empty() {
            true => Ok(program.reflect()),
            false => program.reflect_with(&config.overrides),
        }
    }
}

fn describe(module: &Module, known: &KnownOverrides, usages: &[Usage]) -> Reflection {
    let (mut catalogue, structs) = Catalogue::new(module);
    let entry_points = usages.iter().map(|usage| EntryPoint::of(&mut catalogue, known, usage));
    Reflection {
        extensions: module.extensions.clone(),
        entry_points: entry_points.collect(),
        overrides: Override::all(module, known, usages),
        structs,
    }
}
