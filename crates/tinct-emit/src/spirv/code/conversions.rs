//! Values made from other values: composites, splats, swizzles and conversions.

use super::Coder;
use crate::spirv::limits::Limit;
use crate::spirv::words::Operands;
use spirv::{Op as Spv, Word};
use tinct_ir::{Number, Scalar, Span, Swizzle, Type, Value};

impl Coder<'_, '_> {
    pub(super) fn construct(&mut self, ty: Type, parts: &[Value], span: Span) -> Word {
        if let [only] = *parts
            && ty.lanes() != 0
        {
            return self.widen(only, ty.lanes());
        }
        self.declared.within(Limit::COMPONENTS, parts.len(), span);
        self.apply(Spv::CompositeConstruct, ty, [], parts)
    }

    /// A vector as it is, or a scalar in each of `lanes`.
    pub(super) fn widen(&mut self, value: Value, lanes: u32) -> Word {
        let (id, ty) = (self.value(value), self.type_of(value));
        if ty.lanes() == lanes {
            id
        } else if self.resolve(value).as_const().is_some() {
            self.declared.splat(ty.with_lanes(lanes), id)
        } else {
            self.result_of_some(
                Spv::CompositeConstruct,
                ty.with_lanes(lanes),
                [id; 4],
                lanes as usize,
            )
        }
    }

    pub(super) fn swizzle(&mut self, ty: Type, vector: Word, lanes: Swizzle) -> Word {
        let [x, y, z, w] = lanes.map(Word::from);
        let count = 2 + ty.lanes() as usize;
        self.result_of_some(Spv::VectorShuffle, ty, [vector, vector, x, y, z, w], count)
    }

    pub(super) fn convert(&mut self, value: Value, to: Type) -> Word {
        use Scalar::*;
        let (id, from) = (self.value(value), self.type_of(value));
        if from == to {
            return id;
        }
        if to.is_matrix() {
            return self.by_columns(Spv::FConvert, to, from, [id]);
        }
        let op = match (scalar_of(from), scalar_of(to)) {
            (Bool, scalar) => {
                let one = self.declared.number(small_number(scalar, 1));
                let operands = [id, self.declared.splat(to, one), self.declared.zero(to)];
                return self.result(Spv::Select, to, operands);
            }
            (_, Bool) => {
                let op = if from.is_float() { Spv::FUnordNotEqual } else { Spv::INotEqual };
                let zero = self.declared.zero(from);
                return self.result(op, to, [id, zero]);
            }
            (I32 | U32, I32 | U32) => Spv::Bitcast,
            (I32, _) => Spv::ConvertSToF,
            (U32, _) => Spv::ConvertUToF,
            (_, I32) => Spv::ConvertFToS,
            (_, U32) => Spv::ConvertFToU,
            _ => Spv::FConvert,
        };
        self.result(op, to, [id])
    }

    /// An index or a level as the scalar that SPIR-V wants it in. A small constant stays a constant.
    pub(super) fn coerce(&mut self, value: Value, to: Scalar) -> Word {
        match self.module.integer(value).and_then(|number| u8::try_from(number).ok()) {
            Some(small) => self.declared.number(small_number(to, small)),
            None => self.convert(value, to.into()),
        }
    }

    /// Applies `op`, which SPIR-V has only for vectors, to matrices of type `from`.
    pub(super) fn by_columns<const N: usize>(
        &mut self,
        op: Spv,
        to: Type,
        from: Type,
        matrices: [Word; N],
    ) -> Word {
        let (columns, rows) = to.dimensions().expect("a matrix");
        let mut results = Operands::new();
        for column in 0..columns {
            let operands = matrices.map(|matrix| {
                self.result(Spv::CompositeExtract, from.with_lanes(rows), [matrix, column])
            });
            results.push(self.result(op, to.with_lanes(rows), operands));
        }
        self.result_of_list(Spv::CompositeConstruct, to, &results)
    }
}

#[inline]
pub(super) fn scalar_of(ty: Type) -> Scalar {
    ty.scalar().expect("a scalar, vector, matrix or atomic")
}

fn small_number(scalar: Scalar, value: u8) -> Number {
    match scalar {
        Scalar::I32 => Number::I32(value.into()),
        Scalar::U32 => Number::U32(value.into()),
        Scalar::F16 => Number::F16(value.into()),
        _ => Number::F32(value.into()),
    }
}
