//! WGSL output.

pub use tinct_emit::wgsl::Settings;

use crate::{Diagnostics, Program};
use std::collections::BTreeMap;
use tinct_transform::engine::{self, Transform};
use tinct_transform::targets;

/// The options of [`Program::to_wgsl`]. The safety switches do not apply: whoever compiles the
/// output sees to that. An override that is given no value stays an override.
pub type Options = crate::Options<Settings>;

/// A whole module, printed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Output {
    /// The source text.
    pub text: String,
    /// The new name of each entry point or override that could not keep its own, as it would have
    /// hidden a built-in that the output uses.
    pub renamed: BTreeMap<String, String>,
}

impl Program {
    /// Prints the program as WGSL.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("fn area(r: f32) -> f32 { return (3 + 0.14) * (r * r); }")?;
    /// let output = program.to_wgsl(&tinct::wgsl::Options::default())?;
    /// assert_eq!(output.text, "fn area(r: f32) -> f32 {\n    return 3.14f * (r * r);\n}\n");
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn to_wgsl(&self, options: &Options) -> Result<Output, Diagnostics> {
        let Options { transforms, overrides, bindings, target, .. } = options;
        let run = |transforms: &[&dyn Transform]| engine::run(&self.module, transforms);
        let printed = targets::wgsl(transforms.steps(), overrides, bindings, target.minify, run)
            .and_then(|module| tinct_emit::wgsl::emit(&module, target))
            .map_err(|error| self.reject(error))?;
        Ok(Output { text: printed.text, renamed: printed.renamed.into_iter().collect() })
    }
}
