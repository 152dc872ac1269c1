//! Expressions and types. The nodes come in post-order, so one loop with a stack of operands
//! checks an expression of any length or depth.

mod access;
mod apply;
mod builtins;
mod calls;
mod constructors;
mod conversion;
mod errors;
mod names;
mod operators;
mod short_circuit;
mod values;

pub(crate) use short_circuit::Guards;

use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Operand, Phase};
use tinct_ir::{BinaryOp, Number, Span, Type};
use tinct_syntax::tree::{Expression, Node, NodeKind, Role};

impl Checker<'_> {
    /// What an expression stands for, in the role that the parser found it in.
    #[inline(always)]
    pub(crate) fn expression(&mut self, expression: Expression) -> Fallible<Operand> {
        self.nodes(&self.tree[expression], false);
        self.root()
    }

    /// What the left side of an assignment stands for.
    #[inline(always)]
    pub(crate) fn target(&mut self, expression: Expression) -> Fallible<Operand> {
        self.nodes(&self.tree[expression], true);
        self.root()
    }

    #[inline(always)]
    fn root(&self) -> Fallible<Operand> {
        match self.operands[..] {
            [root] if !root.is_error() => Ok(root),
            _ => Err(Failure::Consequence),
        }
    }

    /// A value that converts to `ty`.
    #[inline(always)]
    pub(crate) fn expression_of(&mut self, ty: Type, expression: Expression) -> Fallible<Operand> {
        let mut value = self.expression(expression)?;
        self.convert(&mut value, ty)?;
        Ok(value)
    }

    /// Fails unless `value`, which is to be `what`, is known by `phase`.
    #[inline]
    pub(crate) fn require_phase(&self, value: &Operand, phase: Phase, what: &str) -> Fallible {
        ensure!(value.phase() <= phase, self.not_constant(value, phase, what));
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn nodes(&mut self, nodes: &[Node], is_target: bool) {
        self.operands.clear();
        if self.is_undisturbed() {
            self.push_nodes(nodes, is_target);
        } else {
            self.push_one_by_one(nodes, is_target);
        }
    }

    /// Checks nodes on top of the operands that are there. None that they take may be an error.
    #[inline(never)]
    fn push_nodes(&mut self, nodes: &[Node], is_target: bool) {
        let mut stack = std::mem::take(&mut self.operands);
        let depth = stack.len();
        for node in nodes {
            if let Err(failure) = self.node(node, &mut stack, is_target) {
                self.operands = stack;
                return self.go_on_after(node, failure, nodes, depth, is_target);
            }
        }
        self.operands = stack;
    }

    /// Replaces the node's operands, which are on top of the stack, with its result.
    #[inline(always)]
    fn node(&mut self, node: &Node, stack: &mut Vec<Operand>, is_target: bool) -> Fallible {
        let Node { span, role, .. } = *node;
        match node.kind {
            NodeKind::Bool(value) => stack.push(Operand::number(Number::Bool(value), span)),
            NodeKind::Digit(digit) => {
                stack.push(Operand::number(Number::AbstractInt(digit.into()), span))
            }
            NodeKind::Number(literal) => stack.push(self.literal(&self.tree[literal], span)),
            NodeKind::Name { symbol, template_arguments } => {
                let result = match self.plain_meaning(symbol) {
                    Some(meaning) if template_arguments == 0 => stack.push_mut(meaning.at(span)),
                    _ => self.name(symbol, node, stack)?,
                };
                self.use_in(role, result)?;
            }
            NodeKind::Call { arguments } => {
                let count = usize::from(arguments) + 1;
                let result = reduce(stack, count, span, |operands| self.call(operands, span))?;
                self.use_in(role, result)?;
            }
            NodeKind::Member(member) => {
                // What is assigned to is always at the bottom of the stack.
                let is_target = is_target && stack.len() == 1;
                let result =
                    reduce(stack, 1, span, |it| self.member(&mut it[0], member, is_target, span))?;
                self.use_in(role, result)?;
            }
            NodeKind::Index => {
                let result = reduce(stack, 2, span, |operands| self.index(operands, span))?;
                self.use_in(role, result)?;
            }
            NodeKind::Parentheses => self.use_in(role, reduce(stack, 1, span, |_| Ok(()))?)?,
            NodeKind::Dereference => {
                let result = reduce(stack, 1, span, |it| self.dereference(&mut it[0], span))?;
                self.use_in(role, result)?;
            }
            NodeKind::AddressOf => {
                reduce(stack, 1, span, |it| self.address_of(&mut it[0], span))?;
            }
            NodeKind::Unary(op) => {
                reduce(stack, 1, span, |it| self.unary(op, &mut it[0], span))?;
            }
            NodeKind::Binary(op @ (BinaryOp::LogicalAnd | BinaryOp::LogicalOr)) => {
                reduce(stack, 2, span, |operands| self.short_circuit(op, operands, span))?;
            }
            NodeKind::Binary(op) => {
                reduce(stack, 2, span, |operands| self.binary(op, operands, span))?;
            }
            NodeKind::Error { .. } => return Err(Failure::Consequence),
        }
        if matches!(role, Role::BeforeAnd | Role::BeforeOr)
            && let Some(left) = stack.last_mut()
        {
            self.guard(role, left)?;
        }
        Ok(())
    }
}

/// Has `operation` put its result in the first of the top `count` operands, and drops the others.
#[inline(always)]
fn reduce(
    stack: &mut Vec<Operand>,
    count: usize,
    span: Span,
    operation: impl FnOnce(&mut [Operand]) -> Fallible,
) -> Fallible<&mut Operand> {
    let first = stack.len() - count;
    operation(&mut stack[first..][..count])?;
    stack.truncate(first + 1);
    stack[first].span = span;
    Ok(&mut stack[first])
}
