//! Expressions and types. The nodes come in post-order, so one loop with a stack of operands
//! checks an expression of any length or depth.

mod access;
mod apply;
mod builtins;
mod calls;
mod constructors;
mod conversion;
mod names;
mod operators;
mod short_circuit;

pub(crate) use short_circuit::Guards;

use crate::checker::Checker;
use crate::failure::{Failure, Fallible};
use crate::operand::{Kind, Operand, Phase, View};
use tinct_ir::{BinaryOp, Diagnostic, Extension, Number, Op, Span, Traits, Type, eval};
use tinct_syntax::Literal;
use tinct_syntax::tree::{Expression, Node, NodeKind, Role};

impl Checker<'_> {
    /// What an expression stands for, in the role that the parser found it in.
    #[inline(always)]
    pub(crate) fn expression(&mut self, expression: Expression) -> Fallible<Operand> {
        self.nodes(&self.tree[expression], false);
        self.root()
    }

    /// What a node means apart from any template list, if it is a name with nothing to check or
    /// report. Most types and enumerants are no more than that.
    #[inline(always)]
    pub(crate) fn plain_name(&self, node: &Node) -> Option<&Operand> {
        match node.kind {
            NodeKind::Name { symbol, .. } if self.is_undisturbed() => self.plain_meaning(symbol),
            _ => None,
        }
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

    /// Checks nodes on top of the operands that are there, of which none that they take is an error.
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

    /// Checks the rest of `nodes`, one of which has failed. The stack was `depth` deep before them.
    #[cold]
    fn go_on_after(
        &mut self,
        failed: &Node,
        failure: Failure,
        nodes: &[Node],
        depth: usize,
        is_target: bool,
    ) {
        let position = nodes.element_offset(failed).expect("it is one of them");
        let (met, rest) = nodes.split_at(position + 1);
        self.abandon(met, depth, failure);
        self.push_one_by_one(rest, is_target);
    }

    #[cold]
    fn push_one_by_one(&mut self, nodes: &[Node], is_target: bool) {
        match self.notes {
            Some(_) => self.note_nodes(nodes, is_target),
            None => nodes.iter().for_each(|node| self.push_after_error(node, is_target)),
        }
    }

    /// Checks a node whose operands may be errors.
    pub(crate) fn push_after_error(&mut self, node: &Node, is_target: bool) {
        let (depth, nodes) = (self.operands.len(), std::slice::from_ref(node));
        let operands = &self.operands[depth - node.operand_count()..];
        if self.has_given_up() || operands.iter().any(Operand::is_error) {
            self.abandon(nodes, depth, Failure::Consequence);
        } else {
            self.push_nodes(nodes, is_target);
        }
    }

    /// Makes an error the result of the last of `nodes`, before which the stack had this `depth`.
    #[cold]
    fn abandon(&mut self, nodes: &[Node], depth: usize, failure: Failure) {
        let span = nodes[nodes.len() - 1].span;
        let depth = nodes.iter().fold(depth, |depth, node| depth + 1 - node.operand_count());
        self.operands.truncate(depth - 1);
        self.operands.push(Operand::error(span));
        self.recover::<()>(Err(failure));
        self.guards.abandon_within(span);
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
                _ = reduce(stack, 1, span, |it| self.address_of(&mut it[0], span))?
            }
            NodeKind::Unary(op) => {
                _ = reduce(stack, 1, span, |it| self.unary(op, &mut it[0], span))?
            }
            NodeKind::Binary(op @ (BinaryOp::LogicalAnd | BinaryOp::LogicalOr)) => {
                reduce(stack, 2, span, |operands| self.short_circuit(op, operands, span))?;
            }
            NodeKind::Binary(op) => {
                _ = reduce(stack, 2, span, |operands| self.binary(op, operands, span))?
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

    /// For the nodes whose result may be no value.
    #[inline(always)]
    fn use_in(&mut self, role: Role, result: &mut Operand) -> Fallible {
        if role == Role::Value { self.make_value(result) } else { Ok(()) }
    }

    /// Loads a reference, and refuses whatever is no value.
    #[inline(always)]
    pub(crate) fn make_value(&mut self, operand: &mut Operand) -> Fallible {
        if operand.is_value() { Ok(()) } else { self.load(operand) }
    }

    #[inline(never)]
    fn load(&mut self, reference: &mut Operand) -> Fallible {
        let Kind::Reference(View { pointer, .. }) = reference.kind else {
            fail!(self.not_a_value(reference))
        };
        let ty = reference.ty.pointee();
        let is_constructible =
            ty.lanes() != 0 || self.module.types.traits(ty).contains(Traits::CONSTRUCTIBLE);
        ensure!(is_constructible, self.unloadable(reference));
        reference.replace(Kind::Runtime(self.emit(Op::Load(pointer), ty, reference.span)), ty);
        Ok(())
    }

    #[cold]
    fn not_a_value(&self, operand: &Operand) -> Diagnostic {
        match operand.kind {
            Kind::Nothing => {
                error!(InvalidCall, operand.span, "this function does not return a value")
            }
            _ => self.wrong_kind(operand, "a value"),
        }
    }

    #[cold]
    fn unloadable(&self, reference: &Operand) -> Diagnostic {
        let (ty, span) = (reference.ty.pointee(), reference.span);
        let error =
            error!(InvalidMemoryAccess, span, "{} cannot be read as a value", self.spell(ty));
        if ty.is_atomic() {
            return error.note(format!(
                "atomic functions take its address, as in `atomicLoad(&{})`",
                self.text(span)
            ));
        }
        error.note("read a part of it, or take its address with `&`")
    }

    #[inline(always)]
    fn literal(&mut self, literal: &Literal, span: Span) -> Operand {
        let number = |number| Operand::number(number, span);
        match *literal {
            Literal::AbstractInt(value) => number(Number::AbstractInt(value)),
            Literal::AbstractFloat(value) => number(Number::AbstractFloat(value)),
            Literal::I32(value) => number(Number::I32(value)),
            Literal::U32(value) => number(Number::U32(value)),
            Literal::F32(value) => number(Number::F32(value as f32)),
            Literal::F16(value) => {
                std::hint::cold_path();
                self.require_extension(Extension::F16, span);
                number(Number::F16(eval::round_to_f16(value)))
            }
        }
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
