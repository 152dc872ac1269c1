//! WGSL output.

pub use tinct_emit::wgsl::Settings;

use crate::{Diagnostics, Program, SingleEntryPoint};
use std::borrow::Cow;
use std::collections::BTreeMap;
use tinct_transform::engine::{self, Observer};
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
        self.print(None, options, &options.target, None)
    }

    /// With a name, that entry point alone.
    pub(crate) fn print<Any>(
        &self,
        entry_point: Option<&str>,
        shared: &crate::Options<Any>,
        settings: &Settings,
        observer: Option<Observer<'_>>,
    ) -> Result<Output, Diagnostics> {
        let crate::Options { transforms, overrides, bindings, .. } = shared;
        let only = entry_point.map(|name| SingleEntryPoint { entry_point: Some(name.to_owned()) });
        let is_as_checked = only.is_none()
            && transforms.steps().is_empty()
            && overrides.is_empty()
            && bindings.is_empty()
            && !settings.minify;
        let mut module = Cow::Borrowed(&self.module);
        if !is_as_checked {
            let transformed = engine::apply(module.to_mut(), observer, |planner| {
                only.iter().try_for_each(|only| planner.add(only))?;
                targets::wgsl(transforms.steps(), overrides, bindings, settings.minify, planner)
            });
            transformed.map_err(|error| self.reject(error))?;
        }
        let printed =
            tinct_emit::wgsl::emit(&module, settings).map_err(|error| self.reject(error))?;
        Ok(Output { text: printed.text, renamed: printed.renamed.into_iter().collect() })
    }
}
