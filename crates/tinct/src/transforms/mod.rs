//! Transforms that reshape a [`Program`], and the [`Pipeline`] that runs them. They are the very
//! ones that the back ends use.
//!
//! ```
//! use tinct::transforms::*;
//!
//! let program = tinct::Program::from_wgsl(
//!     "@vertex fn main(@location(0) place: vec4f) -> @builtin(position) vec4f { return place; }",
//! )?;
//! let place = VertexAttribute { format: VertexFormat::Float32x2, offset: 0, shader_location: 0 };
//! let buffers =
//!     vec![VertexBufferLayout { array_stride: 8, attributes: vec![place], ..Default::default() }];
//!
//! let pulled = Pipeline::new()
//!     .then(VertexPulling { group: 1, buffers, ..Default::default() })
//!     .then(FirstIndexOffset { place: Place::Immediate })
//!     .then(Robustness::default())
//!     .run(&program)?;
//!
//! assert_eq!(pulled.applied, ["vertex-pulling", "first-index-offset", "robustness"]);
//! assert_eq!(pulled.first_index.first_vertex, Some(0));
//! assert_eq!(pulled.first_index.first_instance, None);
//! print!("{}", pulled.program.to_wgsl(&Default::default())?.text);
//! # Ok::<(), tinct::Diagnostics>(())
//! ```

mod outputs;

pub use outputs::{FirstIndexLayout, Transformed};
pub use tinct_ir::Polyfills;
pub use tinct_transform::transforms::{
    ArrayLengthFromUniform, BindingMove, BoundLoops, ClampFragDepth, ExternalBindings,
    ExternalTexture, FirstIndexOffset, Place, Polyfill, RemapBindings, RemoveUnused, Rename,
    Robustness, SingleEntryPoint, SubstituteOverrides, VertexAttribute, VertexBufferLayout,
    VertexFormat, VertexPulling, VertexStepMode, ZeroWorkgroupMemory,
};
pub use tinct_transform::{Step, UnknownTransform};

use crate::{Diagnostics, Program};
use tinct_transform::engine::{self, Transform};

/// Transforms, in the order that they are to run. With the `serde` feature, it is a list of
/// [`Step`]s.
///
/// ```
/// let pipeline = tinct::Pipeline::from_iter(["robustness", "rename"].map(|it| it.parse().unwrap()));
/// assert_eq!(pipeline.steps().len(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Pipeline {
    steps: Vec<Step>,
}

impl Pipeline {
    /// One that does nothing.
    ///
    /// ```
    /// assert!(tinct::Pipeline::new().steps().is_empty());
    /// ```
    pub fn new() -> Pipeline {
        Pipeline::default()
    }

    /// Adds a transform at the end.
    ///
    /// ```
    /// let pipeline = tinct::Pipeline::new().then(tinct::BoundLoops).then(tinct::RemoveUnused);
    /// assert_eq!(pipeline.steps()[1].name(), "remove-unused");
    /// ```
    #[must_use]
    pub fn then(mut self, transform: impl Into<Step>) -> Pipeline {
        self.steps.push(transform.into());
        self
    }

    /// The transforms, in order.
    ///
    /// ```
    /// assert_eq!(tinct::Pipeline::new().then(tinct::BoundLoops).steps(), [tinct::BoundLoops.into()]);
    /// ```
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Makes a new program, and leaves `program` as it is. A wrong order or a bad setting is an
    /// error that names the transform.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("fn unused() {} @fragment fn f() {}")?;
    /// let smaller = tinct::Pipeline::new().then(tinct::RemoveUnused).run(&program)?.program;
    /// assert!(smaller.to_ir().len() < program.to_ir().len());
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn run(&self, program: &Program) -> Result<Transformed, Diagnostics> {
        let transforms = Vec::from_iter(self.steps.iter().map(|step| step as &dyn Transform));
        let module = engine::run(&program.module, &transforms);
        Ok(Transformed::new(program, module.map_err(|error| program.reject(error))?))
    }
}

impl FromIterator<Step> for Pipeline {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Pipeline {
        Pipeline { steps: steps.into_iter().collect() }
    }
}
