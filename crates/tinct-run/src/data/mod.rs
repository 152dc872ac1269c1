//! The host's data: values, and their translation to and from bytes.

mod decode;
mod encode;
#[cfg(feature = "serde")]
mod serial;
mod texture;
mod value;

pub(crate) use decode::Decoder;
pub(crate) use encode::Encoder;
pub(crate) use texture::{Extent, TEXTURE_FORM, quantize};
pub use value::Value;

/// Values, by the name of a variable or a parameter.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(0) var<uniform> gain: f32;
///      fn level() -> f32 { return gain; }",
/// )?;
/// let mut options = tinct::run::Options::default();
/// options.data = tinct::run::Data::from([("gain".into(), 0.5.into())]);
/// assert_eq!(program.call("level", &[], &options)?.result, Some(0.5.into()));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
pub type Data = std::collections::BTreeMap<String, Value>;
