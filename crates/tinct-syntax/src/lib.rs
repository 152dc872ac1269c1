//! From WGSL text to a flat syntax tree, and the diagnostics that every stage reports with.

pub mod diagnostic;
mod each;
mod lexer;
pub mod limits;
mod literal;
mod parser;
mod span;
pub mod suggest;
pub mod tree;
pub mod vocabulary;

pub use diagnostic::{Code, Diagnostic, Severity};
pub use lexer::{Standing, Symbol, Symbols, Token, TokenKind, comments, is_line_break};
pub use literal::Literal;
pub use parser::parse;
pub use span::Span;
pub use tree::Tree;
