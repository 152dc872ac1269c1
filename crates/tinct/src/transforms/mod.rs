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
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Pipeline {
    steps: Vec<Step>,
}

impl Pipeline {
    /// One that does nothing.
    pub fn new() -> Pipeline {
        Pipeline::default()
    }

    /// Adds a transform at the end.
    #[must_use]
    pub fn then(mut self, transform: impl Into<Step>) -> Pipeline {
        self.steps.push(transform.into());
        self
    }

    /// The transforms, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Makes a new program, and leaves `program` as it is. A wrong order or a bad setting is an
    /// error that names the transform.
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
