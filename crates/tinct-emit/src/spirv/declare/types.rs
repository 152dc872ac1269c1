//! Types. Vulkan wants offsets and strides on the arrays and structs in buffers and on no others,
//! so each of those has two forms.

use super::{Declarations, NO_ID};
use crate::cache::Blank;
use crate::spirv::limits::Limit;
use crate::spirv::words::Operands;
use spirv::{Capability, Decoration, Op as Spv, StorageClass, Word};
use tinct_ir::{AddressSpace, Count, Scalar, Struct, Traits, Type, TypeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Plain,
    Explicit,
}

impl Layout {
    pub(super) fn of(space: AddressSpace) -> Layout {
        use AddressSpace::*;
        if matches!(space, Uniform | Storage | Immediate) {
            Layout::Explicit
        } else {
            Layout::Plain
        }
    }
}

/// The pointers to one type, by address space.
pub(super) type PointerIds = [Word; AddressSpace::ALL.len()];

impl Blank for PointerIds {
    const BLANK: Self = [NO_ID; _];
}

impl Declarations<'_> {
    /// The type of a value, which is never a pointer.
    #[inline(always)]
    pub(in crate::spirv) fn ty(&mut self, ty: Type) -> Word {
        match self.types.get(ty.index()) {
            NO_ID => self.define_plain(ty),
            id => id,
        }
    }

    #[inline]
    pub(in crate::spirv) fn pointer(&mut self, ty: Type) -> Word {
        let space = ty.space().expect("a pointer");
        match self.pointers[self.pointer_rows.get(ty.index()) as usize][space as usize] {
            NO_ID => self.define_pointer(space, ty.pointee()),
            id => id,
        }
    }

    #[inline]
    pub(in crate::spirv) fn value_or_pointer(&mut self, ty: Type) -> Word {
        if ty.is_pointer() { self.pointer(ty) } else { self.ty(ty) }
    }

    /// The type of a function, from those of its result and parameters.
    pub(in crate::spirv) fn signature(&mut self, types: Operands) -> Word {
        self.distinct(Spv::TypeFunction, types)
    }

    #[inline]
    pub(super) fn form(&mut self, ty: Type, layout: Layout) -> Word {
        if layout == Layout::Plain || !ty.is_tabled() {
            return self.ty(ty);
        }
        match self.explicit_types.get(ty.row()) {
            NO_ID => self.define_explicit(ty),
            id => id,
        }
    }

    /// A struct whose one member is `ty`, as a buffer must be a struct that nothing else contains.
    pub(super) fn block(&mut self, ty: Type) -> Word {
        let member = self.form(ty, Layout::Explicit);
        let id = self.define(Spv::TypeStruct, [member]);
        self.decorate(id, Decoration::Block);
        self.lay_out_member(id, 0, ty, 0);
        id
    }

    /// Whether `ty` is a struct that only a whole buffer can be, and so needs no [`Self::block`].
    #[inline(always)]
    pub(super) fn is_block(&self, ty: Type) -> bool {
        let types = &self.module.types;
        ty.is_tabled()
            && types.traits(ty).contains(Traits::RUNTIME_SIZED)
            && types.structure(ty).is_some()
    }

    /// SPIR-V forbids two types of the same definition, but for arrays, structs and pointers.
    pub(super) fn distinct(&mut self, op: Spv, operands: Operands) -> Word {
        let key = (op, operands);
        if let Some(known) = self.distinct_types.get(&key) {
            return known;
        }
        let id = self.define_list(op, &key.1);
        self.distinct_types.insert(key, id)
    }

    #[inline(always)]
    pub(super) fn define<const N: usize>(&mut self, op: Spv, operands: [Word; N]) -> Word {
        let id = self.fresh_id();
        self.definitions.some(op, [id], operands, N);
        id
    }

    fn define_list(&mut self, op: Spv, operands: &[Word]) -> Word {
        let id = self.fresh_id();
        self.definitions.list(op, [id], operands);
        id
    }

    #[inline(never)]
    fn define_pointer(&mut self, space: AddressSpace, pointee: Type) -> Word {
        let target = self.form(pointee, Layout::of(space));
        let id = self.define(Spv::TypePointer, [storage_class(space) as Word, target]);
        let row = self.pointer_rows.get_mut(pointee.index());
        if *row == 0 {
            *row = self.pointers.len() as u32;
            self.pointers.grow();
        }
        self.pointers[*row as usize][space as usize] = id;
        id
    }

    #[inline(never)]
    fn define_plain(&mut self, ty: Type) -> Word {
        let id = match self.module.types.kind(ty) {
            TypeKind::Void => self.define(Spv::TypeVoid, []),
            TypeKind::Scalar(scalar) => self.scalar(scalar),
            TypeKind::Vector { scalar, lanes } => {
                let lane = self.ty(scalar.into());
                self.define(Spv::TypeVector, [lane, lanes])
            }
            TypeKind::Matrix { columns, rows, .. } => {
                let column = self.ty(ty.with_lanes(rows));
                self.define(Spv::TypeMatrix, [column, columns])
            }
            TypeKind::Atomic(scalar) => self.ty(scalar.into()),
            TypeKind::Texture(texture) => self.image(texture),
            TypeKind::Sampler { comparison: false } => self.define(Spv::TypeSampler, []),
            TypeKind::Sampler { comparison: true } => self.ty(Type::SAMPLER),
            _ => self.aggregate(ty, Layout::Plain),
        };
        *self.types.get_mut(ty.index()) = id;
        id
    }

    #[inline(never)]
    fn define_explicit(&mut self, ty: Type) -> Word {
        let id = self.aggregate(ty, Layout::Explicit);
        *self.explicit_types.get_mut(ty.row()) = id;
        id
    }

    #[inline(never)]
    fn aggregate(&mut self, ty: Type, layout: Layout) -> Word {
        let types = &self.module.types;
        match (types.structure(ty), types.elements(ty)) {
            (Some(structure), _) => self.structure(ty, structure, layout),
            (_, Some((element, count))) => self.array(element, count, layout),
            _ => unreachable!("no value has this type"),
        }
    }

    fn scalar(&mut self, scalar: Scalar) -> Word {
        match scalar {
            Scalar::Bool => self.define(Spv::TypeBool, []),
            Scalar::I32 => self.define(Spv::TypeInt, [32, 1]),
            Scalar::U32 => self.define(Spv::TypeInt, [32, 0]),
            Scalar::F32 => self.define(Spv::TypeFloat, [32]),
            Scalar::F16 => {
                self.require(Capability::Float16);
                self.define(Spv::TypeFloat, [16])
            }
            Scalar::AbstractInt | Scalar::AbstractFloat => unreachable!("the IR is concrete"),
        }
    }

    fn array(&mut self, element: Type, count: Count, layout: Layout) -> Word {
        let inner = self.form(element, layout);
        let id = match count.fixed() {
            Some(count) => {
                let length = self.u32(count);
                self.define(Spv::TypeArray, [inner, length])
            }
            None => self.define(Spv::TypeRuntimeArray, [inner]),
        };
        if layout == Layout::Explicit {
            let stride = self.module.types.facts(element).stride();
            self.decorate_with(id, Decoration::ArrayStride, stride);
        }
        id
    }

    fn structure(&mut self, ty: Type, structure: &Struct, layout: Layout) -> Word {
        let members = &structure.members;
        self.within(Limit::MEMBERS, members.len(), members[members.len() - 1].span);
        let mut types = Operands::new();
        members.iter().for_each(|member| types.push(self.form(member.ty, layout)));
        let id = self.define_list(Spv::TypeStruct, &types);
        self.name(id, structure.name);
        if self.is_block(ty) {
            self.decorate(id, Decoration::Block);
        }
        for (index, member) in (0..).zip(members) {
            if let Some(text) = self.debug_text(member.name) {
                self.names.text(Spv::MemberName, [id, index], text, 0);
            }
            if layout == Layout::Explicit {
                self.lay_out_member(id, index, member.ty, member.offset);
            }
        }
        id
    }

    fn lay_out_member(&mut self, id: Word, index: Word, mut ty: Type, offset: u32) {
        let (types, out) = (&self.module.types, &mut self.decorations);
        out.op(Spv::MemberDecorate, [id, index, Decoration::Offset as Word, offset]);
        // The member also speaks for the matrices in its arrays.
        while ty.is_tabled()
            && let Some((element, _)) = types.elements(ty)
        {
            ty = element;
        }
        if let Some((_, rows)) = ty.dimensions() {
            let stride = types.facts(ty.with_lanes(rows)).stride();
            out.op(Spv::MemberDecorate, [id, index, Decoration::ColMajor as Word]);
            out.op(Spv::MemberDecorate, [id, index, Decoration::MatrixStride as Word, stride]);
        }
    }
}

pub(super) fn storage_class(space: AddressSpace) -> StorageClass {
    match space {
        AddressSpace::Function => StorageClass::Function,
        AddressSpace::Private => StorageClass::Private,
        AddressSpace::Workgroup => StorageClass::Workgroup,
        AddressSpace::Uniform => StorageClass::Uniform,
        AddressSpace::Storage => StorageClass::StorageBuffer,
        AddressSpace::Immediate => StorageClass::PushConstant,
        AddressSpace::Input => StorageClass::Input,
        AddressSpace::Output => StorageClass::Output,
    }
}
