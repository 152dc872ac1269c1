//! Types and constants.

use super::{Feature, Hlsl};
use crate::text::c_family::TypeNames;
use crate::text::{Context, Piece, Printer};
use tinct_ir::{Access, Const, ConstKind, Number, Type, TypeKind, Value};

impl Printer<'_, Hlsl> {
    #[inline(never)]
    pub(super) fn type_name(&mut self, ty: Type) {
        static NAMES: TypeNames =
            TypeNames::suffixed(["bool", "int", "uint", "float", "float16_t"]);
        let Some(name) = NAMES.get(ty) else { return self.other_type(ty) };
        if ty.with_lanes(1) == Type::F16 {
            self.dialect.need(Feature::F16);
        }
        self.out.piece(name);
    }

    #[inline(never)]
    fn other_type(&mut self, ty: Type) {
        match self.module.types.kind(ty) {
            TypeKind::Void => self.write("void"),
            TypeKind::Array { .. } => {
                self.type_name(self.innermost_element(ty));
                self.array_suffixes(ty);
            }
            TypeKind::Struct(_) => {
                let name = self.struct_name(ty);
                self.ident(name);
            }
            TypeKind::Texture(texture) => self.texture_type(texture),
            TypeKind::Sampler { comparison: false } => self.write("SamplerState"),
            TypeKind::Sampler { comparison: true } => self.write("SamplerComparisonState"),
            TypeKind::Pointer { access: Access::Read, .. } => self.write("ByteAddressBuffer"),
            TypeKind::Pointer { .. } => self.write("RWByteAddressBuffer"),
            kind => unreachable!("{kind:?} is no value"),
        }
    }

    #[inline(always)]
    pub(super) fn hlsl_number(&mut self, number: Number) {
        match number {
            // `-` is an operator, and this one's operand would not fit.
            Number::I32(i32::MIN) => return self.write("int(0x80000000)"),
            // FXC takes the sign off a zero, and flushes a subnormal.
            Number::F32(value)
                if self.dialect.is_fxc && value.to_bits() != 0 && !value.is_normal() =>
            {
                return self.float_by_bits(value);
            }
            Number::F16(_) => self.dialect.need(Feature::F16),
            _ => {}
        }
        self.out.number(number, const { &Piece::each(["", "", "u", "f", "h"]) });
    }

    #[cold]
    fn float_by_bits(&mut self, value: f32) {
        self.write("asfloat(");
        self.integer(value.to_bits());
        self.write("u)");
    }

    /// An operand that must bring its own type. To DXC, a bare `1` has 64 bits and either sign.
    #[inline(always)]
    pub(super) fn typed(&mut self, value: Value, context: Context) {
        match value.as_const().and_then(|constant| self.module.constants.as_number(constant)) {
            Some(Number::I32(number)) if number != i32::MIN => self.call("int", &[value]),
            _ => self.value(value, context),
        }
    }

    pub(super) fn composite(&mut self, constant: Const, context: Context) {
        let constants = &self.module.constants;
        let ty = constants.ty(constant);
        match constants.kind(constant) {
            ConstKind::Zero if ty.is_tabled() && context == Context::POSTFIXED => {
                self.table(constant)
            }
            ConstKind::Zero => self.cast(ty, context, |p| p.write("0")),
            ConstKind::Splat(lane) if ty.is_vector() => {
                self.cast(ty, context, |p| p.constant(lane, Context::PREFIXED));
            }
            _ if ty.is_tabled() => self.braced(|p| p.components(constant)),
            _ => self.constructor(ty, |p| p.components(constant)),
        }
    }

    /// `(type)operand`, which fills every scalar of any type.
    pub(super) fn cast(&mut self, ty: Type, context: Context, operand: impl FnOnce(&mut Self)) {
        self.bracket_if(context.brackets_prefix(), |p| {
            p.bracket_if(true, |p| p.type_name(ty));
            operand(p);
        });
    }

    pub(super) fn constructor(&mut self, ty: Type, operands: impl FnOnce(&mut Self)) {
        self.type_name(ty);
        self.bracket_if(true, operands);
    }

    pub(super) fn braced(&mut self, components: impl FnOnce(&mut Self)) {
        self.write("{");
        components(self);
        self.write("}");
    }

    pub(super) fn values(&mut self, values: &[Value]) {
        self.separated(values, |p, &value| p.value(value, Context::WHOLE));
    }
}
