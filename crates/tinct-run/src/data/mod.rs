//! The host's data: values, and their translation to and from bytes.

mod decode;
mod encode;
#[cfg(feature = "serde")]
mod serial;
mod texture;
mod value;

pub(crate) use decode::Decoder;
pub(crate) use encode::Encoder;
pub(crate) use texture::{Extent, quantize};
pub use value::Value;

/// Values, by the name of a variable or a parameter.
pub type Data = std::collections::BTreeMap<String, Value>;
