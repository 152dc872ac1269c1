//! Constants: the IR's, and those that SPIR-V's own spelling calls for.

use super::{Declarations, NO_ID};
use crate::spirv::limits::Limit;
use crate::spirv::words::{FEW, Operands, Words};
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

    #[inline(always)]
    pub(in crate::spirv) fn number(&mut self, number: Number) -> Word {
        let bits = match number {
            Number::Bool(value) => value.into(),
            Number::I32(value) => value.cast_unsigned(),
            Number::U32(value) => value,
            Number::F32(value) => value.to_bits(),
            Number::F16(value) => f16_bits(value).into(),
            Number::AbstractInt(_) | Number::AbstractFloat(_) => unreachable!("the IR is concrete"),
        };
        self.scalar_of_bits(number.scalar().into(), bits)
    }

    #[inline(never)]
    fn scalar_of_bits(&mut self, ty: Type, bits: Word) -> Word {
        let id = self.simple(ty, bits, |out, head| match ty {
            Type::BOOL => {
                out.op(if bits == 0 { Spv::ConstantFalse } else { Spv::ConstantTrue }, head)
            }
            _ => out.result(Spv::Constant, head[0], head[1], [bits]),
        });
        if ty == Type::U32
            && let Some(small) = self.small_numbers.get_mut(bits as usize)
        {
            *small = id;
        }
        id
    }

    pub(in crate::spirv) fn zero(&mut self, ty: Type) -> Word {
        if ty.is_scalar() {
            return self.scalar_of_bits(ty, 0);
        }
        self.simple(ty, NO_ID, |out, head| out.op(Spv::ConstantNull, head))
    }

    /// The constant of `ty` whose every component is `component`. A scalar is its own.
    pub(in crate::spirv) fn splat(&mut self, ty: Type, component: Word) -> Word {
        let Some((_, count)) = self.module.types.elements(ty) else { return component };
        let count = count.fixed().expect("a constant has a size") as usize;
        self.within(Limit::COMPONENTS, count, Span::NONE);
        self.simple(ty, component, |out, head| match count {
            ..=FEW => out.some(Spv::ConstantComposite, head, [component; FEW], count),
            _ => {
                let parts = vec![component; count.min(Limit::COMPONENTS.most)];
                out.list(Spv::ConstantComposite, head, &parts);
            }
        })
    }

    #[inline(never)]
    fn define_constant(&mut self, constant: Const) -> Word {
        let id = match self.module.constants.as_number(constant) {
            Some(number) => self.number(number),
            None => self.define_composite(constant),
        };
        *self.constants.get_mut(constant.index()) = id;
        id
    }

    #[inline(never)]
    fn define_composite(&mut self, constant: Const) -> Word {
        let constants = &self.module.constants;
        let ty = constants.ty(constant);
        match constants.kind(constant) {
            ConstKind::Splat(component) => {
                let component = self.constant(component);
                self.splat(ty, component)
            }
            ConstKind::Composite(parts) => self.composite(ty, parts),
            _ => self.zero(ty),
        }
    }

    fn composite(&mut self, ty: Type, parts: &[Const]) -> Word {
        self.within(Limit::COMPONENTS, parts.len(), Span::NONE);
        let mut ids = Operands::new();
        parts.iter().for_each(|&part| ids.push(self.constant(part)));
        let head = [self.ty(ty), self.fresh_id()];
        self.definitions.list(Spv::ConstantComposite, head, &ids);
        head[1]
    }

    /// The constant of `ty` that `key` stands for. If it is new, `write` is given its type and id.
    #[inline(always)]
    fn simple(&mut self, ty: Type, key: Word, write: impl FnOnce(&mut Words, [Word; 2])) -> Word {
        let ty = self.ty(ty);
        let id = self.simple_constants.get_mut(u64::from(ty) << 32 | u64::from(key));
        if *id == NO_ID {
            *id = self.bound;
            self.bound += 1;
            write(&mut self.definitions, [ty, *id]);
        }
        *id
    }
}
