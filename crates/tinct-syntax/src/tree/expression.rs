use super::{Id, Run};
use crate::vocabulary::{BinaryOp, UnaryOp};
use crate::{Literal, Span, Symbol};

/// The nodes of one expression or type: operands first, left to right, and the root last.
pub type Expression = Run<Node>;

/// One step of an expression. Its operands are the subexpressions that end just before it.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: NodeKind,
    pub role: Role,
    pub operand_count: u16,
    /// Covers the operands too.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum NodeKind {
    Bool(bool),
    Number(Id<Literal>),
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
    Error,
}

impl NodeKind {
    #[inline]
    pub(crate) const fn operand_count(self) -> u16 {
        match self {
            NodeKind::Bool(_) | NodeKind::Number(_) | NodeKind::Error => 0,
            NodeKind::Name { template_arguments, .. } => template_arguments as u16,
            NodeKind::Call { arguments } => arguments + 1,
            NodeKind::Index | NodeKind::Binary(_) => 2,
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
