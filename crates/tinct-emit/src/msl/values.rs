//! Constants, operators, and reading and writing memory.

use super::Msl;
use super::layout::can_be_packed;
use crate::text::{Context, Dialect, Printer};
use tinct_ir::{AddressSpace, BinaryOp, Const, ConstKind, Number, Type, Value};

impl Printer<'_, Msl<'_>> {
    #[inline(never)]
    pub(super) fn literal(&mut self, number: Number) {
        Msl::number(self, number);
    }

    pub(super) fn composite(&mut self, constant: Const) {
        let constants = &self.module.constants;
        let (ty, kind) = (constants.ty(constant), constants.kind(constant));
        self.ty(ty);
        let is_struct = self.module.types.structure(ty).is_some();
        if let (ConstKind::Composite(members), true) = (kind, is_struct) {
            return self.member_initializers(ty, members.iter().map(|&member| member.into()));
        }
        if ty.is_tabled() {
            self.write("{")
        } else {
            self.write("(")
        }
        match kind {
            ConstKind::Zero if ty.is_tabled() => {}
            ConstKind::Zero => self.literal(constants.lane(constant, 0)),
            ConstKind::Splat(_) if ty.is_vector() => self.literal(constants.lane(constant, 0)),
            _ => self.components(constant),
        }
        if ty.is_tabled() { self.write("}") } else { self.write(")") }
    }

    fn member_initializers(&mut self, ty: Type, members: impl Iterator<Item = Value>) {
        self.write("{");
        self.separated(members.enumerate(), |p, (index, member)| {
            let field = p.dialect.layout.field(ty, index);
            if field.padding != 0 {
                p.write("{}, ");
            }
            if field.is_packed {
                p.write("packed_");
                p.construct(p.type_of(member), member);
            } else {
                p.value(member, Context::ARGUMENT);
            }
        });
        self.write("}");
    }

    #[inline(never)]
    pub(super) fn load_three_lanes(&mut self, ty: Type, pointer: Value, context: Context) {
        if self.is_packed(pointer) {
            self.construct(ty, pointer)
        } else {
            self.value(pointer, context)
        }
    }

    #[inline(never)]
    pub(super) fn store(&mut self, pointer: Value, value: Value) {
        if !self.has_padding_lane(pointer) {
            return self.assignment(pointer, value);
        }
        self.as_packed(pointer);
        self.write(" = ");
        self.value(value, Context::WHOLE);
    }

    /// A component of a value, which may be a packed member.
    #[inline(never)]
    pub(super) fn three_lanes_of(&mut self, ty: Type, base: Value, index: u32) {
        if !self.dialect.layout.field(self.type_of(base), index as usize).is_packed {
            return self.component(base, index);
        }
        self.ty(ty);
        self.bracket_if(true, |p| p.component(base, index));
    }

    #[inline(never)]
    pub(super) fn float_remainder(&mut self, ty: Type, left: Value, right: Value) {
        self.call_with_splats("fmod", ty.lanes(), &[left, right]);
    }

    /// C++ would promote the result to `int`.
    #[inline(never)]
    pub(super) fn eager_logic(&mut self, op: BinaryOp, left: Value, right: Value) {
        self.write("bool");
        self.bracket_if(true, |p| p.infix(op, left, right, Context::WHOLE));
    }

    #[inline(never)]
    pub(super) fn aggregate(&mut self, ty: Type, components: &[Value]) {
        self.ty(ty);
        if self.module.types.structure(ty).is_some() {
            return self.member_initializers(ty, components.iter().copied());
        }
        self.write("{");
        self.separated(components, |p, &element| p.value(element, Context::ARGUMENT));
        self.write("}");
    }

    /// `type(value)`
    pub(super) fn construct(&mut self, ty: Type, value: Value) {
        self.constructor_call(ty, &[value]);
    }

    /// `value`, converted unless it has this type already.
    pub(super) fn value_as(&mut self, ty: Type, value: Value) {
        match self.type_of(value) == ty {
            true => self.value(value, Context::ARGUMENT),
            false => self.construct(ty, value),
        }
    }

    /// Calls a function whose arguments must all have so many lanes.
    pub(super) fn call_with_splats(&mut self, name: &str, lanes: u32, args: &[Value]) {
        self.out.extend([name, "("]);
        self.separated(args, |p, &arg| p.value_as(p.type_of(arg).with_lanes(lanes), arg));
        self.write(")");
    }

    pub(super) fn is_packed(&self, pointer: Value) -> bool {
        can_be_packed(self.type_of(pointer).pointee())
            && self.dialect.layout.is_packed(self.module, self.body, self.referent(pointer))
    }

    /// Whether a plain store would write a fourth lane, where WGSL has padding that must be kept.
    fn has_padding_lane(&self, pointer: Value) -> bool {
        let ty = self.type_of(pointer);
        ty.space() == Some(AddressSpace::Storage)
            && can_be_packed(ty.pointee())
            && !self.is_packed(pointer)
    }

    /// The first three lanes of an unpacked vector, as a packed reference.
    #[cold]
    pub(super) fn as_packed(&mut self, pointer: Value) {
        let ty = self.type_of(pointer);
        let name = self.helper("as_packed", [ty, Type::VOID], |p, name| {
            p.reference_type(ty, true);
            p.write(" ");
            p.ident(name);
            p.write("(");
            p.reference_type(ty, false);
            p.write(" v) {\n    return *reinterpret_cast<");
            p.pointer_target(ty, true);
            p.write("*>(&v);\n}\n");
        });
        self.ident(name);
        self.arguments(&[pointer]);
    }
}
