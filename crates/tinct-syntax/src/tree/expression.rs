use super::{Run, Tree};
use crate::vocabulary::{BinaryOp, UnaryOp};
use crate::{Literal, Span, Symbol};
use std::ops::Index;

/// The nodes of one expression or type: operands first, left to right, and the root last.
pub type Expression = Run<Node>;

/// One step of an expression. Its operands are the subexpressions that end just before it.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub role: Role,
    /// Covers the operands too.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum NodeKind {
    Bool(bool),
    /// A number that is one digit and no more, as most are.
    Digit(u8),
    Number(LiteralId),
    /// The operands are the template arguments.
    Name {
        symbol: Symbol,
        template_arguments: u8,
    },
    /// The operands are a `Name`, then the arguments.
    Call {
        arguments: u16,
    },
    Parentheses,
    Member(Symbol),
    /// The operands are the base, then the index.
    Index,
    Unary(UnaryOp),
    AddressOf,
    Dereference,
    Binary(BinaryOp),
    /// Stands for a literal that has no value, or an operation that WGSL forbids as it is written.
    Error {
        operands: u8,
    },
}

/// A literal of a [`Tree`], which it indexes.
#[derive(Clone, Copy, Debug)]
// Loosely aligned, as a `Symbol` is.
#[repr(Rust, packed(2))]
pub struct LiteralId(u32);

impl LiteralId {
    #[inline]
    pub(crate) fn push(literals: &mut Vec<Literal>, literal: Literal) -> LiteralId {
        literals.push(literal);
        LiteralId(literals.len() as u32 - 1)
    }
}

impl Index<LiteralId> for Tree<'_> {
    type Output = Literal;

    #[inline]
    fn index(&self, id: LiteralId) -> &Literal {
        &self.literals[id.0 as usize]
    }
}

const _: () = assert!(size_of::<Node>() == 16);

impl Node {
    #[inline]
    pub const fn operand_count(&self) -> usize {
        match self.kind {
            NodeKind::Bool(_) | NodeKind::Digit(_) | NodeKind::Number(_) => 0,
            NodeKind::Name { template_arguments, .. } => template_arguments as usize,
            NodeKind::Call { arguments } => arguments as usize + 1,
            NodeKind::Index | NodeKind::Binary(_) => 2,
            NodeKind::Error { operands } => operands as usize,
            _ => 1,
        }
    }
}

/// What a node is to its parent. A reader in post-order must know before it meets the parent: in
/// `a + f()`, `a` is read before the call, and in `a[f()]` it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A reference here stays one: the base of an access, the operand of `&`, an assignment's
    /// target, or the inside of parentheses.
    Place,
    /// A declaration's type, or a template argument, which may also be an enumerant or a value.
    Type,
    Callee,
    /// The left operand of `&&`.
    BeforeAnd,
    /// The left operand of `||`.
    BeforeOr,
}
