//! Constants: the IR's, and those that SPIR-V's own spelling calls for.

use super::{Declarations, NO_ID};
use crate::spirv::limits::Limit;
use crate::spirv::words::{Operands, Words};
use spirv::{Op as Spv, Word};
use tinct_ir::eval::f16_bits;
use tinct_ir::{Const, ConstKind, Id, Number, Span, Type};

impl Declarations<'_> {
    #[inline]
    pub(in crate::spirv) fn constant(&mut self, constant: Const) -> Word {
        match self.constants.get(constant.index()) {
            NO_ID => self.define_constant(constant),
            id => id,
        }
    }

    #[inline]
    pub(in crate::spirv) fn u32(&mut self, value: u32) -> Word {
        match self.small_numbers.get(value as usize) {
            Some(&id) if id != NO_ID => id,
            _ => self.number(Number::U32(value)),
        }
    }

    pub(in crate::spirv) fn number(&mut self, number: Number) -> Word {
        let bits = match number {
            Number::Bool(value) => value.into(),
            Number::I32(value) => value.cast_unsigned(),
            Number::U32(value) => value,
            Number::F32(value) => value.to_bits(),
            Number::F16(value) => f16_bits(value).into(),
            Number::AbstractInt(_) | Number::AbstractFloat(_) => unreachable!("the IR is concrete"),
        };
        let id = self.simple(number.scalar().into(), bits, |out, head| match number {
            Number::Bool(true) => out.op(Spv::ConstantTrue, head),
            Number::Bool(false) => out.op(Spv::ConstantFalse, head),
            _ => out.list(Spv::Constant, head, &[bits]),
        });
        if let Number::U32(value) = number
            && let Some(small) = self.small_numbers.get_mut(value as usize)
        {
            *small = id;
        }
        id
    }

    pub(in crate::spirv) fn zero(&mut self, ty: Type) -> Word {
        if let Some(scalar) = ty.scalar().filter(|_| ty.is_scalar()) {
            return self.number(Number::zero(scalar));
        }
        self.simple(ty, NO_ID, |out, head| out.op(Spv::ConstantNull, head))
    }

    /// The constant of `ty` whose every component is `component`. A scalar is its own.
    pub(in crate::spirv) fn splat(&mut self, ty: Type, component: Word) -> Word {
        let Some((_, count)) = self.module.types.elements(ty) else { return component };
        let count = count.fixed().expect("a constant has a size") as usize;
        self.within(Limit::COMPONENTS, count, Span::NONE);
        self.simple(ty, component, |out, head| {
            let parts = Operands::from_elem(component, count.min(Limit::COMPONENTS.most));
            out.list(Spv::ConstantComposite, head, &parts);
        })
    }

    #[inline(never)]
    fn define_constant(&mut self, constant: Const) -> Word {
        let constants = &self.module.constants;
        let ty = constants.ty(constant);
        let id = match constants.kind(constant) {
            ConstKind::Number(number) => self.number(number),
            ConstKind::Zero => self.zero(ty),
            ConstKind::Splat(component) => {
                let component = self.constant(component);
                self.splat(ty, component)
            }
            ConstKind::Composite(parts) => self.composite(ty, parts),
        };
        *self.constants.get_mut(constant.index()) = id;
        id
    }

    fn composite(&mut self, ty: Type, parts: &[Const]) -> Word {
        self.within(Limit::COMPONENTS, parts.len(), Span::NONE);
        let parts: Operands = parts.iter().map(|&part| self.constant(part)).collect();
        let head = [self.ty(ty), self.fresh_id()];
        self.definitions.list(Spv::ConstantComposite, head, &parts);
        head[1]
    }

    /// The constant of `ty` that `key` stands for. If it is new, `write` is given its type and id.
    fn simple(&mut self, ty: Type, key: Word, write: impl FnOnce(&mut Words, [Word; 2])) -> Word {
        let ty = self.ty(ty);
        let id = *self.simple_constants.entry((ty, key)).or_insert(self.bound);
        if id == self.bound {
            self.bound += 1;
            write(&mut self.definitions, [ty, id]);
        }
        id
    }
}
