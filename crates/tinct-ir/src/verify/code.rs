//! The walk over the instructions of a function.

use super::blocks::Blocks;
use super::scope::Scope;
use super::typing::{self, Typed};
use super::{Flaw, Verdict, declarations, ensure, locate, promises};
use crate::eval::Operation;
use crate::{BinaryOp, Function, Inst, Module, Op, Type, Value};

pub(super) struct Walk<'a> {
    module: &'a Module,
    scope: Scope,
    operands: typing::Operands,
}

impl<'a> Walk<'a> {
    pub(super) fn new(module: &'a Module) -> Walk<'a> {
        Walk { module, scope: Scope::new(module), operands: typing::Operands::default() }
    }

    pub(super) fn function(&mut self, function: &Function) -> Result<(), Flaw> {
        let (module, body) = (self.module, &function.body);
        declarations::header(module, &function.header)?;
        self.scope.begin_function(body.insts().len());
        let mut blocks = Blocks::new(body);
        for (id, inst) in body.iter() {
            if let Err(reason) = self.instruction(function, &mut blocks, inst) {
                return Err(locate(module, body, id, inst, reason));
            }
            self.scope.define(inst.ty);
        }
        for (id, inst) in body.iter().take_while(|_| !module.properties.is_empty()) {
            let kept = promises::ty(module, inst.ty).and(promises::instruction(module, body, inst));
            kept.map_err(|reason| locate(module, body, id, inst, reason))?;
        }
        Ok(blocks.finish()?)
    }

    /// Most instructions are of the first few kinds, so each of those is compiled on its own.
    #[inline(always)]
    fn instruction(&mut self, function: &Function, blocks: &mut Blocks, inst: &Inst) -> Verdict {
        blocks.check_place(inst.op)?;
        let (module, ty) = (self.module, inst.ty);
        match inst.op {
            Op::Load(pointer) => Typed::new(module, ty, &[pointer], &[self.of(pointer)?]).load(),
            Op::Store { pointer, value } => {
                Typed::new(module, ty, &[pointer, value], &[self.of(pointer)?, self.of(value)?])
                    .store()
            }
            Op::Component { base, index } => Typed::new(module, ty, &[base], &[self.of(base)?])
                .operation(Operation::Component(index)),
            Op::Swizzle { vector, lanes } => Typed::new(module, ty, &[vector], &[self.of(vector)?])
                .operation(Operation::Swizzle(lanes)),
            Op::Binary(BinaryOp::LogicalAnd | BinaryOp::LogicalOr, ..) => {
                Err("only an override expression short-circuits without a block".to_owned())
            }
            Op::Binary(op, left, right) => {
                Typed::new(module, ty, &[left, right], &[self.of(left)?, self.of(right)?])
                    .operation(Operation::Binary(op))
            }
            Op::Construct(parts) => {
                let typed = self.gather(function.body[parts].iter().copied(), ty)?;
                typed.operation(Operation::Construct)
            }
            Op::Builtin { builtin, args, .. } => {
                let typed = self.gather(function.body[args].iter().copied(), ty)?;
                typed.operation(Operation::Builtin(builtin))
            }
            _ => self.other(function, blocks, inst),
        }
    }

    #[inline(never)]
    fn other(&mut self, function: &Function, blocks: &mut Blocks, inst: &Inst) -> Verdict {
        let typed = self.gather(function.body.operands(inst.op), inst.ty)?;
        typing::statement(typed, function, inst)?;
        blocks.enter(inst.op, &mut self.scope)
    }

    #[inline(always)]
    fn gather(
        &mut self,
        operands: impl Iterator<Item = Value>,
        ty: Type,
    ) -> Result<Typed<'_>, String> {
        self.operands.clear();
        for operand in operands {
            self.operands.push(operand, self.of(operand)?);
        }
        declarations::usable(self.module, ty)?;
        Ok(self.operands.typed(self.module, ty))
    }

    /// The type of an operand.
    #[inline(always)]
    fn of(&self, operand: Value) -> Result<Type, String> {
        match self.scope.get(operand) {
            Type::VOID => self.of_unlisted(operand),
            ty => Ok(ty),
        }
    }

    #[cold]
    fn of_unlisted(&self, operand: Value) -> Result<Type, String> {
        ensure!(operand.as_inst().is_none(), "{operand:?} is not defined in an open block");
        declarations::early_or_global(self.module, operand)
    }
}
