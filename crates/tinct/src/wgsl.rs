//! WGSL output.

pub use tinct_emit::wgsl::Settings;

use crate::compile::Engine;
use crate::{Diagnostics, Program, SingleEntryPoint, Step};
use std::borrow::Cow;
use std::collections::BTreeMap;
use tinct_transform::engine::{self, Transform};
use tinct_transform::targets;

/// The options of [`Program::to_wgsl`]. The safety switches do not apply: whoever compiles the
/// output sees to that. An override that is given no value stays an override.
///
/// ```
/// let program = tinct::Program::from_wgsl("override size = 1u;")?;
/// let mut options = tinct::wgsl::Options::default();
/// options.overrides.insert("size".into(), 64.0);
/// assert!(!program.to_wgsl(&options)?.text.contains("override"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
pub type Options = crate::Options<Settings>;

/// A whole module, printed.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let output = program.to_wgsl(&Default::default())?;
/// assert!(output.text.contains("fn f()") && output.renamed.is_empty());
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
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
        self.print(None, options, &options.target, &mut engine::run)
    }

    /// With a name, that entry point alone.
    pub(crate) fn print<Any>(
        &self,
        entry_point: Option<&str>,
        shared: &crate::Options<Any>,
        settings: &Settings,
        run: Engine<'_>,
    ) -> Result<Output, Diagnostics> {
        let crate::Options { transforms, overrides, bindings, .. } = shared;
        let only = entry_point.map(|name| SingleEntryPoint { entry_point: Some(name.to_owned()) });
        let steps = only.map(Step::from).into_iter().chain(transforms.steps().iter().cloned());
        let run = |transforms: &[&dyn Transform]| match transforms {
            [] => Ok(Cow::Borrowed(&self.module)),
            _ => run(&self.module, transforms).map(Cow::Owned),
        };
        let printed =
            targets::wgsl(&Vec::from_iter(steps), overrides, bindings, settings.minify, run)
                .and_then(|module| tinct_emit::wgsl::emit(&module, settings))
                .map_err(|error| self.reject(error))?;
        Ok(Output { text: printed.text, renamed: printed.renamed.into_iter().collect() })
    }
}
