//! The transforms that reshape a checked module, and the pipeline that runs them.
//!
//! - [`engine`] runs any list of transforms in as few walks as it can.
//! - [`transforms`] holds each transform, in a file or folder of its own.
//! - [`Step`] is any one of those that users can ask for.
//! - [`targets`] says which of them each target needs, and why in that order.

pub mod engine;
mod step;
pub mod targets;
pub mod transforms;

pub use step::{Step, UnknownTransform};
