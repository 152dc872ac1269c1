//! Tinct's intermediate representation: structured SSA, with variables left in memory.
//!
//! A [`Module`] holds interned [`Types`] and [`Constants`], [`Global`] variables, the graph of
//! [`Overrides`], and [`Function`]s. A function is one flat run of [`Inst`]s, in which markers
//! such as [`Op::If`] and [`Op::EndIf`] bracket the blocks. So every walk is a plain loop, and no
//! shader can nest deeply enough to overflow the stack.

mod code;
mod constants;
pub mod eval;
mod module;
mod names;
mod number;
pub mod overload;
#[cfg(test)]
mod sketch;
mod store;
mod text;
mod types;
mod verify;

pub use code::*;
pub use constants::{Const, ConstKind, Constants};
pub use module::*;
pub use names::{Name, Names};
pub use number::{Number, Scalar};
pub use store::{Id, IdSet, Table};
pub use text::text;
pub use tinct_syntax::vocabulary::*;
pub use tinct_syntax::{Code, Diagnostic, Severity, Span, limits, suggest};
pub use types::*;
pub use verify::{Flaw, find_flaw, verify, verify_operation};
