//! The syntax tree: one flat vector for each kind of node.
//!
//! Expressions are stored in post-order and statements in pre-order, so a subtree is a [`Run`] of
//! its vector, and a reader walks along chains of any length without recursion. Each node has a
//! [`Span`], from which [`Tree::tokens_in`] gives its tokens.

mod declaration;
mod expression;
mod statement;

pub use declaration::*;
pub use expression::*;
pub use statement::*;

use crate::{Literal, Span, Symbol, Symbols, Token};
use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, Range};
use std::sync::OnceLock;

/// One parsed source text. It is whole even if the text has errors.
#[derive(Debug, Default)]
pub struct Tree<'s> {
    pub source: &'s str,
    /// Zero if the source could not be read at all.
    pub token_count: usize,
    /// They would be a third of a check's memory, and only errors need them, so they are found again.
    pub(crate) tokens: OnceLock<Vec<Token>>,
    pub symbols: Symbols<'s>,
    pub directives: Vec<Directive>,
    pub declarations: Vec<Declaration>,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) fields: Vec<Field>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) statements: Vec<Statement>,
    pub(crate) selectors: Vec<Selector>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) literals: Vec<Literal>,
    pub(crate) callees: Vec<Name>,
}

impl<'s> Tree<'s> {
    /// The last is `End`. Comments are the gaps between them.
    pub fn tokens(&self) -> &[Token] {
        if self.token_count == 0 {
            &[]
        } else {
            self.tokens.get_or_init(|| crate::lexer::lex(self.source).0)
        }
    }

    #[inline]
    pub fn text(&self, span: Span) -> &'s str {
        &self.source[span.range()]
    }

    pub fn tokens_in(&self, span: Span) -> &[Token] {
        let from = |offset| self.tokens().partition_point(|token| token.span.start < offset);
        &self.tokens()[from(span.start)..from(span.end)]
    }

    /// The nodes that end within `span`. Where a mistake cuts an expression short, its parts remain.
    pub fn nodes_in(&self, span: Span) -> &[Node] {
        let past = |offset| self.nodes.partition_point(|node| node.span.end <= offset);
        &self.nodes[past(span.start)..past(span.end)]
    }

    /// The text that a whole expression covers.
    #[inline]
    pub fn span_of(&self, expression: Expression) -> Span {
        self.nodes[expression.range().end - 1].span
    }
}

/// An identifier in the source.
#[derive(Clone, Copy, Debug)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

/// One node of a [`Tree`], which it indexes.
pub struct Id<T>(u32, PhantomData<T>);

/// Consecutive nodes of a [`Tree`], which it indexes to give a slice.
pub struct Run<T> {
    start: u32,
    /// With its bits flipped, so that an absent run takes no more room.
    not_end: NonZeroU32,
    of: PhantomData<T>,
}

impl<T> Id<T> {
    pub(crate) fn push(nodes: &mut Vec<T>, node: T) -> Self {
        nodes.push(node);
        Id(nodes.len() as u32 - 1, PhantomData)
    }
}

impl<T> Run<T> {
    pub const EMPTY: Self = Run::new(0, 0);

    const fn new(start: usize, end: usize) -> Self {
        let not_end = NonZeroU32::new(!(end as u32)).expect("a source has fewer nodes");
        Run { start: start as u32, not_end, of: PhantomData }
    }

    const fn range(self) -> Range<usize> {
        self.start as usize..!self.not_end.get() as usize
    }

    /// What was added to `nodes` since its length was `start`.
    pub(crate) fn since(start: usize, nodes: &[T]) -> Self {
        Run::new(start, nodes.len())
    }

    pub const fn len(self) -> usize {
        self.range().end - self.range().start
    }

    pub const fn is_empty(self) -> bool {
        self.len() == 0
    }
}

macro_rules! stored_in {
    ($($node:ty => $vector:ident,)*) => {$(
        impl Index<Id<$node>> for Tree<'_> {
            type Output = $node;

            #[inline]
            fn index(&self, id: Id<$node>) -> &$node {
                &self.$vector[id.0 as usize]
            }
        }

        impl Index<Run<$node>> for Tree<'_> {
            type Output = [$node];

            #[inline]
            fn index(&self, run: Run<$node>) -> &[$node] {
                &self.$vector[run.range()]
            }
        }
    )*};
}

stored_in! {
    Attribute => attributes,
    Field => fields,
    Variable => variables,
    Statement => statements,
    Selector => selectors,
    Node => nodes,
    Name => callees,
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Copy for Run<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Clone for Run<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> fmt::Debug for Run<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.range().fmt(f)
    }
}
