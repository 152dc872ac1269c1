//! Constants: the IR's, and those that SPIR-V's own spelling calls for.

use super::{Declarations, NO_ID};
use crate::spirv::limits::Limit;
use crate::spirv::words::Operands;
use spirv::{Op as Spv, Word};
use tinct_ir::eval::f16_bits;
use tinct_ir::{Const, ConstKind, Id, Number, Span, Type};

impl Declarations<'_> {
    #[inline]
    pub(in crate::spirv) fn constant(&mut self, constant: Const) -> Word {
        match self.constants[constant.index()] {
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
        let ty = Some(self.ty(number.scalar().into()));
        let bits = match number {
            Number::Bool(true) => return self.distinct(Spv::ConstantTrue, ty, &[]),
            Number::Bool(false) => return self.distinct(Spv::ConstantFalse, ty, &[]),
            Number::I32(value) => value.cast_unsigned(),
            Number::U32(value) => value,
            Number::F32(value) => value.to_bits(),
            Number::F16(value) => f16_bits(value).into(),
            Number::AbstractInt(_) | Number::AbstractFloat(_) => unreachable!("the IR is concrete"),
        };
        let id = self.distinct(Spv::Constant, ty, &[bits]);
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
        let ty = self.ty(ty);
        self.distinct(Spv::ConstantNull, Some(ty), &[])
    }

    /// The constant of `ty` whose every component is `component`. A scalar is its own.
    pub(in crate::spirv) fn splat(&mut self, ty: Type, component: Word) -> Word {
        let Some((_, count)) = self.module.types.elements(ty) else { return component };
        let count = count.fixed().expect("a constant has a size") as usize;
        self.composite(ty, std::iter::repeat_n(component, count), |_, id| id)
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
            ConstKind::Composite(parts) => {
                self.composite(ty, parts.iter().copied(), Self::constant)
            }
        };
        self.constants[constant.index()] = id;
        id
    }

    fn composite<T>(
        &mut self,
        ty: Type,
        parts: impl ExactSizeIterator<Item = T>,
        id_of: impl Fn(&mut Self, T) -> Word,
    ) -> Word {
        self.within(Limit::COMPONENTS, parts.len(), Span::NONE);
        let parts: Operands =
            parts.take(Limit::COMPONENTS.most).map(|part| id_of(self, part)).collect();
        let ty = self.ty(ty);
        self.distinct(Spv::ConstantComposite, Some(ty), &parts)
    }
}
