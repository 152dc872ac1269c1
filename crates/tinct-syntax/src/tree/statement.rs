use super::{Attribute, Expression, Id, Run, Variable};
use crate::Span;
use crate::vocabulary::BinaryOp;

/// A statement, or a clause of one. Whatever it holds comes straight after it in the tree.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub attributes: Run<Attribute>,
    pub span: Span,
    /// How many of the following statements are inside this one, at any depth.
    pub(crate) descendants: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum StatementKind {
    /// A lone `;`, or a part left out of a `for` header.
    Empty,
    /// Text that is no statement. Holds the arms of an `if`, or the parts of a `for` header, that
    /// were whole before the mistake.
    Error,
    Variable(Id<Variable>),
    Assign {
        target: Expression,
        operator: Option<BinaryOp>,
        value: Expression,
    },
    /// `target++` or `target--`, with `Add` or `Subtract`.
    Step {
        target: Expression,
        operator: BinaryOp,
    },
    /// `_ = value`.
    Phony(Expression),
    Call(Expression),
    ConstAssert(Expression),
    Return(Option<Expression>),
    Break,
    BreakIf(Expression),
    Continue,
    Discard,
    /// Holds the statements between its braces.
    Block,
    /// Holds one `Arm` for the `if`, and one for each `else`.
    If,
    /// A block with its condition, which the final `else` lacks.
    Arm(Option<Expression>),
    /// Holds a `Block` of `Case`s.
    Switch(Expression),
    /// A block with its selectors.
    Case(Run<Selector>),
    /// Holds a `Block`, which may end with a `Continuing`.
    Loop,
    /// A block, which may end with a `BreakIf`.
    Continuing,
    /// Holds the initializer, the update and a `Block`.
    For(Option<Expression>),
    /// Holds a `Block`.
    While(Expression),
}

#[derive(Clone, Copy, Debug)]
pub enum Selector {
    Default(Span),
    Value(Expression),
}

/// Goes through the outermost statements of a slice, giving each with the statements inside it.
#[derive(Clone, Debug)]
pub struct Siblings<'t>(pub &'t [Statement]);

impl<'t> Iterator for Siblings<'t> {
    type Item = (&'t Statement, Siblings<'t>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (first, rest) = self.0.split_first()?;
        let (inside, after) = rest.split_at(first.descendants as usize);
        self.0 = after;
        Some((first, Siblings(inside)))
    }
}
