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
use crate::operand::{Kind, Operand, Phase};
use tinct_ir::{BinaryOp, Diagnostic, Extension, Number, Op, Traits, Type, Value, eval};
use tinct_syntax::Literal;
use tinct_syntax::tree::{Expression, Node, NodeKind, Role};

impl Checker<'_> {
    /// What an expression stands for, in the role that the parser found it in.
    #[inline(always)]
    pub(crate) fn expression(&mut self, expression: Expression) -> Fallible<Operand> {
        self.nodes(&self.tree[expression], false);
        self.root()
    }

    /// What the left side of an assignment stands for.
    #[inline]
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
    #[inline]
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
        match self.notes {
            None => self.push_nodes(nodes, is_target),
            Some(_) => self.note_nodes(nodes, is_target),
        }
    }

    /// Checks nodes on top of the operands that are there.
    #[inline(never)]
    pub(crate) fn push_nodes(&mut self, nodes: &[Node], is_target: bool) {
        let mut stack = std::mem::take(&mut self.operands);
        for node in nodes {
            let count = node.operand_count();
            let first = stack.len() - count;
            stack.push(Operand::error(node.span));
            let slots = &mut stack[first..first + count.max(1)];
            let result = if self.has_errors() && self.is_hopeless(&slots[..count]) {
                Err(Failure::Consequence)
            } else {
                // What is assigned to is always at the bottom of the stack.
                self.node(node, slots, is_target && first == 0)
            };
            slots[0].span = node.span;
            if let Err(failure) = result.and_then(|()| self.play_role(&mut slots[0], node.role)) {
                slots[0] = self.abandon(node, failure);
            }
            stack.truncate(first + 1);
        }
        self.operands = stack;
    }

    #[cold]
    fn is_hopeless(&self, operands: &[Operand]) -> bool {
        self.has_given_up() || operands.iter().any(Operand::is_error)
    }

    #[cold]
    fn abandon(&mut self, node: &Node, failure: Failure) -> Operand {
        self.recover::<()>(Err(failure));
        self.guards.abandon_within(node.span);
        Operand::error(node.span)
    }

    /// `slots` holds the node's operands, or else one blank. The result goes in the first.
    #[inline(always)]
    fn node(&mut self, node: &Node, slots: &mut [Operand], is_target: bool) -> Fallible {
        let span = node.span;
        match node.kind {
            NodeKind::Bool(value) => slots[0] = Operand::number(Number::Bool(value), span),
            NodeKind::Digit(digit) => {
                slots[0] = Operand::number(Number::AbstractInt(digit.into()), span)
            }
            NodeKind::Number(literal) => self.literal(&self.tree[literal], &mut slots[0]),
            NodeKind::Name { symbol, template_arguments } => {
                self.name(symbol, template_arguments.into(), slots, node)?
            }
            NodeKind::Call { .. } => {
                slots[0] = self.call(slots, span)?;
                if slots[0].ty == Type::VOID {
                    slots[0].kind = Kind::Nothing;
                }
            }
            NodeKind::Parentheses => {}
            NodeKind::Member(member) => self.member(&mut slots[0], member, is_target, span)?,
            NodeKind::Index => self.index(slots, span)?,
            NodeKind::Unary(op) => slots[0] = self.unary(op, slots, span)?,
            NodeKind::AddressOf => slots[0].kind = self.address_of(&slots[0], span)?,
            NodeKind::Dereference => slots[0].kind = self.dereference(&slots[0], span)?,
            NodeKind::Binary(op @ (BinaryOp::LogicalAnd | BinaryOp::LogicalOr)) => {
                slots[0] = self.short_circuit(op, slots, span)?
            }
            NodeKind::Binary(op) => self.binary(op, slots, span)?,
            NodeKind::Error { .. } => return Err(Failure::Consequence),
        }
        Ok(())
    }

    #[inline(always)]
    fn play_role(&mut self, operand: &mut Operand, role: Role) -> Fallible {
        // Most nodes need nothing, and one test is easier to predict than a match on each.
        let is_guard = matches!(role, Role::BeforeAnd | Role::BeforeOr);
        if !(is_guard | ((role == Role::Value) & !operand.is_value())) {
            return Ok(());
        }
        match role {
            Role::Value => self.make_value(operand),
            Role::Place | Role::Type | Role::Callee => Ok(()),
            Role::BeforeAnd => self.guard(BinaryOp::LogicalAnd, operand),
            Role::BeforeOr => self.guard(BinaryOp::LogicalOr, operand),
        }
    }

    /// Loads a reference, and refuses whatever is no value.
    #[inline(always)]
    pub(crate) fn make_value(&mut self, operand: &mut Operand) -> Fallible {
        match operand.kind {
            _ if operand.is_value() => {}
            Kind::Reference(view) => self.load(operand, view.pointer)?,
            Kind::Nothing => {
                fail!(InvalidCall, operand.span, "this function does not return a value")
            }

            _ => fail!(self.wrong_kind(operand, "a value")),
        }
        Ok(())
    }

    fn load(&mut self, reference: &mut Operand, pointer: Value) -> Fallible {
        let ty = reference.ty.pointee();
        let is_constructible =
            ty.lanes() != 0 || self.module.types.traits(ty).contains(Traits::CONSTRUCTIBLE);
        ensure!(is_constructible, self.unloadable(reference));
        reference.replace(Kind::Runtime(self.emit(Op::Load(pointer), ty, reference.span)), ty);
        Ok(())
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

    #[inline]
    fn literal(&mut self, literal: &Literal, slot: &mut Operand) {
        let number = match *literal {
            Literal::AbstractInt(value) => Number::AbstractInt(value),
            Literal::AbstractFloat(value) => Number::AbstractFloat(value),
            Literal::I32(value) => Number::I32(value),
            Literal::U32(value) => Number::U32(value),
            Literal::F32(value) => Number::F32(value as f32),
            Literal::F16(value) => {
                self.require_extension(Extension::F16, slot.span);
                Number::F16(eval::round_to_f16(value))
            }
        };
        slot.replace(Kind::Number(number), number.scalar().into());
    }
}
