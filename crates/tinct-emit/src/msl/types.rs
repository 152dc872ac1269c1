//! Types, and the declarations of structs and references.

use super::Msl;
use crate::text::c_family::TypeNames;
use crate::text::{Ident, Printer};
use tinct_ir::{
    Access, AddressSpace, Count, Dimension, Scalar, Struct, Texture, TextureClass, Type, TypeKind,
};

/// A C array cannot be copied, passed or returned, but one in a struct can. A method serves only
/// the address space that it names.
pub(super) const ARRAY_TEMPLATE: &str = "\
template <typename T, size_t N>
struct Array {
    T items[N];
    thread T& operator[](size_t i) thread { return items[i]; }
    device T& operator[](size_t i) device { return items[i]; }
    threadgroup T& operator[](size_t i) threadgroup { return items[i]; }
    const thread T& operator[](size_t i) const thread { return items[i]; }
    const device T& operator[](size_t i) const device { return items[i]; }
    const constant T& operator[](size_t i) const constant { return items[i]; }
};

";

const SCALAR_NAMES: [&str; 5] = ["bool", "int", "uint", "float", "half"];

pub(super) fn scalar_name(scalar: Scalar) -> &'static str {
    SCALAR_NAMES[scalar as usize]
}

/// With a space at its end.
pub(super) fn address_space(pointer: Type) -> &'static str {
    match (pointer.space(), pointer.access()) {
        (Some(AddressSpace::Storage), Access::Read) => "const device ",
        (Some(AddressSpace::Storage), _) => "device ",
        (Some(AddressSpace::Uniform | AddressSpace::Immediate), _) => "constant ",
        (Some(AddressSpace::Workgroup), _) => "threadgroup ",
        _ => "thread ",
    }
}

impl Printer<'_, Msl<'_>> {
    #[inline(never)]
    pub(super) fn type_name(&mut self, ty: Type) {
        static NAMES: TypeNames = TypeNames::suffixed(SCALAR_NAMES);
        match NAMES.get(ty) {
            Some(name) if !ty.is_atomic() => self.out.piece(name),
            _ => self.other_type(ty),
        }
    }

    #[inline(never)]
    fn other_type(&mut self, ty: Type) {
        match self.module.types.kind(ty) {
            TypeKind::Void => self.write("void"),
            TypeKind::Atomic(scalar) => self.out.extend(["atomic_", scalar_name(scalar)]),
            TypeKind::Array { element, count } => {
                self.dialect.has_arrays = true;
                self.write("Array<");
                self.type_name(element);
                self.write(", ");
                self.integer(count.fixed().expect("any other array is a pointer or a member"));
                self.write(">");
            }
            TypeKind::Struct(_) => {
                let name = self.struct_name(ty);
                self.ident(name);
            }
            TypeKind::Texture(texture) => self.texture_type(texture),
            TypeKind::Sampler { .. } => self.write("sampler"),
            TypeKind::Pointer { .. } => {
                self.reference_type(ty, self.dialect.layout.is_packed_param(ty));
            }
            kind => unreachable!("no lowered module has a {kind:?}"),
        }
    }

    /// A pointer is a C++ reference, but one to a runtime-sized array points at its first element.
    pub(super) fn reference_type(&mut self, pointer: Type, is_packed: bool) {
        self.pointer_target(pointer, is_packed);
        let is_array = self.runtime_element(pointer.pointee()).is_some();
        if is_array { self.write("*") } else { self.write("&") }
    }

    /// All of a reference's or pointer's type but the `&` or `*`.
    pub(super) fn pointer_target(&mut self, pointer: Type, is_packed: bool) {
        self.write(address_space(pointer));
        if is_packed {
            self.write("packed_");
        }
        self.type_name(self.runtime_element(pointer.pointee()).unwrap_or(pointer.pointee()));
    }

    pub(super) fn runtime_element(&self, ty: Type) -> Option<Type> {
        self.array_of(ty).and_then(|(element, count)| (count == Count::Runtime).then_some(element))
    }

    fn texture_type(&mut self, texture: Texture) {
        let kind = if texture.class == TextureClass::Depth { "depth" } else { "texture" };
        let dimension = match texture.dimension {
            Dimension::D1 => "1d",
            Dimension::D2 => "2d",
            Dimension::D3 => "3d",
            Dimension::Cube => "cube",
        };
        let samples = if texture.multisampled { "_ms" } else { "" };
        let layers = if texture.arrayed { "_array" } else { "" };
        let access = match texture.class {
            TextureClass::Storage(_, Access::Read) => ", access::read",
            TextureClass::Storage(_, Access::Write) => ", access::write",
            TextureClass::Storage(_, Access::ReadWrite) => ", access::read_write",
            _ => "",
        };
        let channel = scalar_name(texture.channel());
        self.out.extend([kind, dimension, samples, layers, "<", channel, access, ">"]);
    }

    pub(super) fn struct_declaration(&mut self, ty: Type, structure: &Struct) {
        let (name, mut paddings) = (self.struct_name(ty), 0);
        let mut pad = |p: &mut Self, bytes: u32| {
            // No member of the author's starts with an underscore.
            p.write("char _padding");
            p.integer(paddings);
            p.write("[");
            p.integer(bytes);
            p.write("]");
            paddings += 1;
        };
        let last = structure.members.len() - 1;
        self.hoist_struct(name, structure.members.iter().enumerate(), |p, (index, member)| {
            let field = p.dialect.layout.field(ty, index);
            if field.padding != 0 {
                pad(p, field.padding);
                p.write(";\n    ");
            }
            let name = p.member_name(ty, index as u32);
            p.member_declaration(member.ty, name, field.is_packed);
            if index == last
                && let tail @ 1.. = p.dialect.layout.field(ty, last + 1).padding
            {
                p.write(";\n    ");
                pad(p, tail);
            }
        });
    }

    fn member_declaration(&mut self, ty: Type, name: Ident, is_packed: bool) {
        if is_packed {
            self.write("alignas(");
            self.integer(self.module.types.facts(ty).align);
            self.write(") packed_");
        }
        let element = self.runtime_element(ty);
        self.declarator(element.unwrap_or(ty), name);
        if element.is_some() {
            self.write("[1]");
        }
    }
}
