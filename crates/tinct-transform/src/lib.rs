//! The transforms that reshape a checked module, and the pipeline that runs them.
//!
//! - [`engine`] runs any list of transforms in as few walks as it can.
//! - [`transforms`] holds each transform, in a file or folder of its own.
//! - [`targets`] says which of them each target needs, and why in that order.

pub mod engine;
pub mod targets;
pub mod transforms;
