//! The formatter.

use crate::Diagnostics;

/// The options of [`format_wgsl`].
///
/// ```
/// let mut options = tinct::format::Options::default();
/// options.line_width = 30;
/// let text = tinct::format_wgsl("const primes = array(2, 3, 5, 7, 11, 13);", &options)?;
/// assert!(text.lines().all(|line| line.len() <= 30));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Options {
    /// How many characters a line may hold. By default, 100.
    pub line_width: u16,
}

impl Default for Options {
    fn default() -> Options {
        Options { line_width: tinct_format::DEFAULT_WIDTH }
    }
}

/// Lays a shader out in Tinct's style. Only blankspace and trailing commas change, and every line
/// ends as the first one does. It fails on a syntax error, and on no other.
///
/// ```
/// let text = tinct::format_wgsl("fn half(x:f32)->f32{return x/2; // exact\n}", &Default::default())?;
/// assert_eq!(text, "fn half(x: f32) -> f32 {\n    return x / 2; // exact\n}\n");
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
pub fn format_wgsl(source: &str, options: &Options) -> Result<String, Diagnostics> {
    tinct_format::format(source, options.line_width)
        .map_err(|errors| Diagnostics::new(source.into(), errors))
}
