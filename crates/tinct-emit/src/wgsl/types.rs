//! Types, in WGSL's shortest spelling.

use super::Wgsl;
use crate::text::{Context, Piece, Printer};
use std::fmt::Write;
use tinct_ir::{
    Access, AddressSpace, Code, Count, Diagnostic, Module, Op, Struct, Type, TypeKind, limits,
};

impl Printer<'_, Wgsl> {
    pub(super) fn type_name(&mut self, ty: Type) {
        static SHAPES: [Piece; 13] = Piece::each([
            "", "vec2", "vec3", "vec4", "mat2x2", "mat2x3", "mat2x4", "mat3x2", "mat3x3", "mat3x4",
            "mat4x2", "mat4x3", "mat4x4",
        ]);
        static SCALARS: [Piece; 5] = Piece::each(["bool", "i32", "u32", "f32", "f16"]);
        static SHORTHANDS: [Piece; 5] = Piece::each(["<bool>", "i", "u", "f", "h"]);
        let Some((scalar, shape)) = ty.scalar().zip(SHAPES.get(ty.shape() as usize)) else {
            return self.other_type(ty);
        };
        self.out.piece(shape);
        self.out.piece(&if ty.is_scalar() { &SCALARS } else { &SHORTHANDS }[scalar as usize]);
    }

    #[inline(never)]
    fn other_type(&mut self, ty: Type) {
        match self.module.types.kind(ty) {
            TypeKind::Struct(_) => {
                let name = self.struct_name(ty);
                self.ident(name);
            }
            TypeKind::Array { count: Count::Override(expr), .. }
            | TypeKind::Buffer(Count::Override(expr))
                if !matches!(self.module.overrides[expr].op, Op::Override(_)) =>
            {
                self.alias(ty);
            }
            TypeKind::Array { .. } | TypeKind::Buffer(_) => self.sized_type(ty),
            TypeKind::Pointer { space, pointee, access } => {
                self.write("ptr<");
                self.write(space.name());
                self.write(", ");
                self.type_name(pointee);
                self.access_mode(space, access);
                self.write(">");
            }
            _ => _ = write!(self.out, "{}", self.module.spell(ty)),
        }
    }

    /// Only storage has a choice.
    pub(super) fn access_mode(&mut self, space: AddressSpace, access: Access) {
        if (space, access) == (AddressSpace::Storage, Access::ReadWrite) {
            self.write(", read_write");
        }
    }

    fn sized_type(&mut self, ty: Type) {
        let count = match self.module.types.kind(ty) {
            TypeKind::Buffer(Count::Runtime) => return self.write("buffer"),
            TypeKind::Buffer(count) => {
                self.write("buffer<");
                count
            }
            TypeKind::Array { element, count } => {
                self.write("array<");
                self.type_name(element);
                self.write(if count == Count::Runtime { "" } else { ", " });
                count
            }
            _ => unreachable!("only arrays and buffers have a length"),
        };
        match count {
            Count::Fixed(count) => self.integer(count),
            // Bracketed, as a `>` in it would end the template list.
            Count::Override(expr) => self.override_expression(expr, Context::PREFIXED),
            Count::Runtime => {}
        }
        self.write(">");
    }

    fn alias(&mut self, ty: Type) {
        let name = self.dialect.aliases.get(&ty).copied().unwrap_or_else(|| {
            let name = self.fresh_global("Sized");
            self.hoist(|p| {
                p.write("alias ");
                p.ident(name);
                p.write(" = ");
                p.sized_type(ty);
                p.write(";\n");
            });
            *self.dialect.aliases.entry(ty).or_insert(name)
        });
        self.ident(name);
    }

    /// Whether the type has a name. What a built-in function returns has none, nor an array of it.
    pub(super) fn can_spell(&self, ty: Type) -> bool {
        match self.module.types.kind(ty) {
            TypeKind::Array { element, .. } => self.can_spell(element),
            TypeKind::Struct(id) => self.module.types[id].result_of.is_none(),
            _ => true,
        }
    }

    pub(super) fn struct_declaration(&mut self, ty: Type, structure: &Struct) {
        self.write("struct ");
        self.type_name(ty);
        self.open();
        for (index, member) in (0..).zip(&structure.members) {
            self.start_line();
            member.align.into_iter().for_each(|align| self.attribute("align", align));
            member.size.into_iter().for_each(|size| self.attribute("size", size));
            self.io_attributes(member.io);
            let name = self.member_name(ty, index);
            self.typed_name(name, member.ty);
            self.write(",\n");
        }
        self.close_line();
    }
}

/// An override can give a workgroup array a length that no source may spell out.
pub(super) fn check_substituted_lengths(module: &Module) -> Result<(), Diagnostic> {
    let variables = module.live_globals().map(|(_, global)| (global.ty, global.span));
    let params = module.live_functions().flat_map(|(_, function)| function.params());
    for (ty, span) in variables.chain(params.map(|(_, param)| (param.ty, param.span))) {
        if ty.space() == Some(AddressSpace::Workgroup)
            && let Some((_, Count::Fixed(count))) = module.types.elements(ty.pointee())
            && count > limits::ARRAY_ELEMENTS
        {
            let limit = limits::ARRAY_ELEMENTS;
            let message = format!("in WGSL, this array may have {limit} elements, not {count}");
            return Err(Diagnostic::error(Code::LimitExceeded, span, message));
        }
    }
    Ok(())
}
