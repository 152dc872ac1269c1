//! Uniform and storage blocks, with WGSL's layout.
//!
//! std430 agrees with WGSL, and so does std140 for the uniforms that `flatten-buffers` has left,
//! but for the gaps that `@size` and `@align` open. A struct with such a gap gets a twin that has
//! padding members. No buffer is read or written a struct at a time, so the two never meet.

use super::Glsl;
use crate::text::{Ident, Printer};
use smallvec::SmallVec;
use tinct_ir::{Access, AddressSpace, Builtin, GlobalId, Opcode, Struct, Traits, Type};

const ROW: Type = Type::U32.with_lanes(4);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Packing {
    Std140,
    Std430,
}

/// How a type is spelled in a block, or if it is an array, how its elements are.
#[derive(Clone, Copy)]
pub(super) struct LaidOut {
    twin: Option<Ident>,
    /// As GLSL has it.
    align: u32,
}

#[derive(Clone, Copy)]
enum Field {
    Member(u32, Type, LaidOut),
    Padding { offset: u32, unit: Type, count: u32 },
}

type Fields = SmallVec<[Field; 12]>;

impl Printer<'_, Glsl> {
    pub(super) fn block_declaration(&mut self, id: GlobalId, binding: u32) {
        let global = &self.module.globals[id];
        let ty = global.ty.pointee();
        let has_barrier =
            self.module.contents.ops.contains(Opcode::builtin(Builtin::StorageBarrier));
        let is_uniform = global.ty.space() == Some(AddressSpace::Uniform);
        let packing = if is_uniform { Packing::Std140 } else { Packing::Std430 };
        self.write("layout(binding = ");
        self.integer(binding);
        match global.ty.access() {
            _ if is_uniform => self.write(", std140) uniform "),
            Access::Read => self.write(", std430) readonly buffer "),
            // Without this, a barrier would not show one invocation what another has written.
            _ if has_barrier => self.write(", std430) coherent buffer "),
            _ => self.write(", std430) buffer "),
        }
        let block = self.linked_name(global.name, |p| p.write("_block"));
        self.ident(block);
        self.write(" {\n");
        if let Some(structure) = self.module.types.structure(ty) {
            let mut fields = Fields::new();
            self.find_fields(ty, structure, packing, &mut fields);
            let end = fields.iter().rposition(|field| matches!(field, Field::Member(..)));
            for &field in &fields[..=end.expect("no struct is empty")] {
                self.write("    ");
                self.field(ty, field);
                self.write(";\n");
            }
            let name = self.global_name(id);
            self.write("} ");
            self.ident(name);
            self.write(";\n\n");
        } else {
            let (name, laid_out) =
                (self.linked_name(global.name, |_| {}), self.lay_out(ty, packing));
            self.set_global_name(id, name);
            self.write("    ");
            self.laid_out_declarator(ty, laid_out, name);
            self.write(";\n};\n\n");
        }
    }

    #[inline(always)]
    fn lay_out(&mut self, ty: Type, packing: Packing) -> LaidOut {
        match ty.is_tabled() {
            true => self.lay_out_aggregate(ty, packing),
            false => LaidOut { twin: None, align: self.module.types.facts(ty).align },
        }
    }

    #[inline(never)]
    fn lay_out_aggregate(&mut self, ty: Type, packing: Packing) -> LaidOut {
        let types = &self.module.types;
        let least = if packing == Packing::Std140 { 16 } else { 1 };
        let ty = self.innermost_element(ty);
        let Some(structure) = types.structure(ty) else {
            return LaidOut { twin: None, align: types.facts(ty).align.max(least) };
        };
        if let Some(known) = self.dialect.laid_out.get(&(ty, packing)) {
            return known;
        }
        let mut fields = Fields::new();
        let align = self.find_fields(ty, structure, packing, &mut fields);
        let is_plain =
            |field: &Field| matches!(field, Field::Member(.., LaidOut { twin: None, .. }));
        let twin = (!fields.iter().all(is_plain)).then(|| {
            let suffix = if packing == Packing::Std140 { "_std140" } else { "_std430" };
            let name = self.fresh_spelled(|p| {
                p.authored(structure.name);
                p.write(suffix);
            });
            self.hoist_struct(name, fields, |p, field| p.field(ty, field));
            name
        });
        self.dialect.laid_out.insert((ty, packing), LaidOut { twin, align })
    }

    /// Lists a struct's members, with padding wherever GLSL would leave too little, and gives its
    /// alignment.
    fn find_fields(
        &mut self,
        ty: Type,
        structure: &Struct,
        packing: Packing,
        fields: &mut Fields,
    ) -> u32 {
        let types = &self.module.types;
        let facts = types.facts(ty);
        let (mut end, mut align) = (0u32, if packing == Packing::Std140 { 16 } else { 1 });
        let pad = |fields: &mut Fields, end: u32, align, wanted| {
            if round_up(end, align) < wanted {
                add_padding(fields, end, wanted, packing, facts.traits);
            }
        };
        for (index, member) in (0..).zip(&structure.members) {
            let laid_out = self.lay_out(member.ty, packing);
            pad(fields, end, laid_out.align, member.offset);
            fields.push(Field::Member(index, member.ty, laid_out));
            let size = types.facts(member.ty).size;
            let is_rounded = member.ty.is_tabled();
            let size = if is_rounded { round_up(size, laid_out.align) } else { size };
            end = member.offset.saturating_add(size);
            align = align.max(laid_out.align);
        }
        pad(fields, end, align, facts.size);
        align
    }

    #[inline(always)]
    fn field(&mut self, owner: Type, field: Field) {
        match field {
            Field::Member(index, ty, laid_out) => {
                let name = self.member_name(owner, index);
                self.laid_out_declarator(ty, laid_out, name);
            }
            Field::Padding { offset, unit, count } => self.padding(offset, unit, count),
        }
    }

    #[cold]
    fn padding(&mut self, offset: u32, unit: Type, count: u32) {
        self.type_name(unit);
        // No name of the author's keeps an underscore at its start.
        self.write(" _padding_");
        self.integer(offset);
        if count > 1 {
            self.write("[");
            self.integer(count);
            self.write("]");
        }
    }

    fn laid_out_declarator(&mut self, ty: Type, laid_out: LaidOut, name: Ident) {
        let Some(twin) = laid_out.twin else { return self.declarator(ty, name) };
        self.ident(twin);
        self.write(" ");
        self.ident(name);
        self.array_suffixes(ty);
    }
}

/// `align` is a power of two. Within a row of 4 GiB it saturates, as nothing can follow there.
fn round_up(bytes: u32, align: u32) -> u32 {
    bytes.checked_add(align - 1).map_or(u32::MAX, |past| past & !(align - 1))
}

/// Adds members that fill the bytes from `start` to `end`, and leave a struct's alignment as it is.
#[cold]
fn add_padding(fields: &mut Fields, mut start: u32, end: u32, packing: Packing, owner: Traits) {
    while start < end {
        let left = end - start;
        let fits = |size| start.is_multiple_of(size) && left >= size;
        // In std140, every element of an array takes a whole row.
        let (unit, size, count) = match packing {
            Packing::Std430 if owner.contains(Traits::HAS_F16) => (Type::F16, 2, left.div_ceil(2)),
            Packing::Std430 => (Type::U32, 4, left.div_ceil(4)),
            Packing::Std140 if fits(16) => (ROW, 16, left / 16),
            Packing::Std140 if fits(4) => (Type::U32, 4, 1),
            Packing::Std140 => (Type::F16, 2, 1),
        };
        fields.push(Field::Padding { offset: start, unit, count });
        start += size * count;
    }
}
