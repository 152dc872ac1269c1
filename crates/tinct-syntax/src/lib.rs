//! From WGSL text to a flat syntax tree, and the diagnostics that every stage reports with.

pub mod diagnostic;
mod span;
pub mod vocabulary;

pub use diagnostic::{Code, Diagnostic, Severity};
pub use span::Span;
