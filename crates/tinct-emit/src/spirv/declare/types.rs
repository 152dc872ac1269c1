//! Types. Vulkan wants offsets and strides on the arrays and structs in buffers and on no others,
//! so each of those has two forms.

use super::{Declarations, NO_ID};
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

/// What has been written for one type of the IR.
#[derive(Clone, Copy, Default)]
pub(super) struct TypeIds {
    /// By [`Layout`].
    forms: [Word; 2],
    /// Its row of [`PointerIds`]. Few types have one, and the rest share the blank row 0.
    pointers: u32,
}

/// The pointers to one type, by address space.
pub(super) type PointerIds = [Word; AddressSpace::ALL.len()];

impl Declarations<'_> {
    /// The type of a value, which is never a pointer.
    #[inline]
    pub(in crate::spirv) fn ty(&mut self, ty: Type) -> Word {
        self.form(ty, Layout::Plain)
    }

    #[inline]
    pub(in crate::spirv) fn pointer(&mut self, ty: Type) -> Word {
        let space = ty.space().expect("a pointer");
        match self.pointers[self.types.get(ty.index()).pointers as usize][space as usize] {
            NO_ID => self.define_pointer(space, ty.pointee()),
            id => id,
        }
    }

    #[inline]
    pub(in crate::spirv) fn value_or_pointer(&mut self, ty: Type) -> Word {
        if ty.is_pointer() { self.pointer(ty) } else { self.ty(ty) }
    }

    /// The type of a function, from those of its result and parameters.
    pub(in crate::spirv) fn signature(&mut self, types: &[Word]) -> Word {
        self.distinct(Spv::TypeFunction, types)
    }

    #[inline]
    pub(super) fn form(&mut self, ty: Type, layout: Layout) -> Word {
        match self.types.get(ty.index()).forms[layout as usize] {
            NO_ID => self.define_form(ty, layout),
            id => id,
        }
    }

    /// A struct whose one member is `ty`, as a buffer must be a struct that nothing else contains.
    pub(super) fn block(&mut self, ty: Type) -> Word {
        let member = self.form(ty, Layout::Explicit);
        let id = self.define(Spv::TypeStruct, &[member]);
        self.decorate(id, Decoration::Block);
        self.lay_out_member(id, 0, ty, 0);
        id
    }

    /// Whether `ty` is a struct that only a whole buffer can be, and so needs no [`Self::block`].
    pub(super) fn is_block(&self, ty: Type) -> bool {
        let types = &self.module.types;
        types.structure(ty).is_some() && types.traits(ty).contains(Traits::RUNTIME_SIZED)
    }

    /// SPIR-V forbids two types of the same definition, but for arrays, structs and pointers.
    pub(super) fn distinct(&mut self, op: Spv, operands: &[Word]) -> Word {
        let id = *self.distinct_types.entry((op, operands.into())).or_insert(self.bound);
        if id == self.bound { self.define(op, operands) } else { id }
    }

    pub(super) fn define(&mut self, op: Spv, operands: &[Word]) -> Word {
        let id = self.fresh_id();
        self.definitions.list(op, [id], operands);
        id
    }

    #[inline(never)]
    fn define_pointer(&mut self, space: AddressSpace, pointee: Type) -> Word {
        let target = self.form(pointee, Layout::of(space));
        let id = self.define(Spv::TypePointer, &[storage_class(space) as Word, target]);
        let row = &mut self.types.get_mut(pointee.index()).pointers;
        if *row == 0 {
            *row = self.pointers.len() as u32;
            self.pointers.push(PointerIds::default());
        }
        self.pointers[*row as usize][space as usize] = id;
        id
    }

    #[inline(never)]
    fn define_form(&mut self, ty: Type, layout: Layout) -> Word {
        let types = &self.module.types;
        let id = match types.kind(ty) {
            TypeKind::Array { element, count } => self.array(element, count, layout),
            TypeKind::Struct(structure) => self.structure(ty, &types[structure], layout),
            _ if layout == Layout::Explicit => self.ty(ty),
            TypeKind::Void => self.define(Spv::TypeVoid, &[]),
            TypeKind::Scalar(scalar) => self.scalar(scalar),
            TypeKind::Atomic(scalar) => self.ty(scalar.into()),
            TypeKind::Vector { scalar, lanes } => {
                let lane = self.ty(scalar.into());
                self.define(Spv::TypeVector, &[lane, lanes])
            }
            TypeKind::Matrix { columns, rows, .. } => {
                let column = self.ty(ty.with_lanes(rows));
                self.define(Spv::TypeMatrix, &[column, columns])
            }
            TypeKind::Texture(texture) => self.image(texture),
            TypeKind::Sampler { .. } => self.distinct(Spv::TypeSampler, &[]),
            kind @ (TypeKind::Error | TypeKind::Buffer(_) | TypeKind::Pointer { .. }) => {
                unreachable!("no value has the type {kind:?}")
            }
        };
        self.types.get_mut(ty.index()).forms[layout as usize] = id;
        id
    }

    fn scalar(&mut self, scalar: Scalar) -> Word {
        match scalar {
            Scalar::Bool => self.define(Spv::TypeBool, &[]),
            Scalar::I32 => self.define(Spv::TypeInt, &[32, 1]),
            Scalar::U32 => self.define(Spv::TypeInt, &[32, 0]),
            Scalar::F32 => self.define(Spv::TypeFloat, &[32]),
            Scalar::F16 => {
                self.require(Capability::Float16);
                self.define(Spv::TypeFloat, &[16])
            }
            Scalar::AbstractInt | Scalar::AbstractFloat => unreachable!("the IR is concrete"),
        }
    }

    fn array(&mut self, element: Type, count: Count, layout: Layout) -> Word {
        let inner = self.form(element, layout);
        let id = match count.fixed() {
            Some(count) => {
                let length = self.u32(count);
                self.define(Spv::TypeArray, &[inner, length])
            }
            None => self.define(Spv::TypeRuntimeArray, &[inner]),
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
        let types: Operands = members.iter().map(|member| self.form(member.ty, layout)).collect();
        let id = self.define(Spv::TypeStruct, &types);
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
        while let TypeKind::Array { element, .. } = types.kind(ty) {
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
