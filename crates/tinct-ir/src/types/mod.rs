//! WGSL's types, less references: in the IR, all memory is reached through pointers.

mod facts;
mod handle;
mod row_layout;
mod spelling;
mod structs;
mod texture;

pub use facts::{Facts, Traits};
pub use handle::Type;
pub use structs::{Member, Struct};
pub use texture::{Dimension, Texture, TextureClass};

use crate::store::{Id, Interner, Rows, id};
use crate::{Access, AddressSpace, Builtin, OverrideExpr, Scalar};
use std::ops::Index;

id! {
    /// A struct in [`Types`].
    StructId
}

/// A [`Type`], taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Error,
    Scalar(Scalar),
    Vector {
        scalar: Scalar,
        lanes: u32,
    },
    Matrix {
        scalar: Scalar,
        columns: u32,
        rows: u32,
    },
    Atomic(Scalar),
    Array {
        element: Type,
        count: Count,
    },
    Struct(StructId),
    /// Untyped memory, counted in bytes.
    Buffer(Count),
    Texture(Texture),
    Sampler {
        comparison: bool,
    },
    Pointer {
        space: AddressSpace,
        pointee: Type,
        access: Access,
    },
}

/// The length of an array or a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    Fixed(u32),
    Override(OverrideExpr),
    Runtime,
}

impl Count {
    /// `traits`, less and plus what follows from having this length.
    fn adjust(self, traits: Traits) -> Traits {
        match self {
            Count::Fixed(_) => traits,
            Count::Override(_) => {
                (traits - Traits::CONSTRUCTIBLE - Traits::HOST_SHAREABLE) | Traits::OVERRIDE_SIZED
            }
            Count::Runtime => (traits - Traits::CONSTRUCTIBLE) | Traits::RUNTIME_SIZED,
        }
    }

    pub fn fixed(self) -> Option<u32> {
        if let Count::Fixed(count) = self { Some(count) } else { None }
    }
}

/// The types that a [`Type`]'s own bits cannot describe.
#[derive(Clone, Debug, Default)]
pub struct Types {
    rows: Interner<(TypeKind, Facts), 8>,
    structs: Rows<Struct>,
    /// The structs that built-in functions return. There are few enough to search.
    results: Vec<((Builtin, Type), Type)>,
    has_buffers: bool,
}

impl Types {
    /// One more than the highest [`Type::index`].
    pub fn count(&self) -> usize {
        Type::FIXED + self.rows.len()
    }

    /// One more than the highest [`Type::row`].
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// `None` if the array's size does not fit a `u32`.
    pub fn array(&mut self, element: Type, count: Count) -> Option<Type> {
        let inner = self.facts(element);
        let facts = Facts {
            size: inner.stride().checked_mul(count.fixed().unwrap_or(1))?,
            align: inner.align,
            depth: inner.depth.saturating_add(1),
            traits: count.adjust(inner.traits | Traits::HAS_ARRAY)
                | Traits::unless_row_aligned(inner.stride())
                | Traits::unless_filled(inner.size, inner.stride()),
        };
        Some(self.intern(TypeKind::Array { element, count }, facts))
    }

    /// Whether any [`TypeKind::Buffer`] has been named.
    pub fn has_buffers(&self) -> bool {
        self.has_buffers
    }

    pub fn buffer(&mut self, bytes: Count) -> Type {
        self.has_buffers = true;
        let opaque = Facts::opaque(bytes.adjust(Traits::HOST_SHAREABLE));
        self.intern(TypeKind::Buffer(bytes), Facts { size: bytes.fixed().unwrap_or(0), ..opaque })
    }

    pub fn add_texture(&mut self, texture: Texture) -> Type {
        self.intern(TypeKind::Texture(texture), Facts::opaque(Traits::HANDLE))
    }

    #[inline]
    pub fn kind(&self, ty: Type) -> TypeKind {
        if let Some(space) = ty.space() {
            return TypeKind::Pointer { space, pointee: ty.pointee(), access: ty.access() };
        }
        if let Some(row) = self.row(ty) {
            return row.0;
        }
        match (ty.scalar(), ty.dimensions(), ty.lanes()) {
            (Some(scalar), Some((columns, rows)), _) => TypeKind::Matrix { scalar, columns, rows },
            (Some(scalar), None, 0) => TypeKind::Atomic(scalar),
            (Some(scalar), None, 1) => TypeKind::Scalar(scalar),
            (Some(scalar), None, lanes) => TypeKind::Vector { scalar, lanes },
            (None, ..) if ty == Type::VOID => TypeKind::Void,
            (None, ..) if ty == Type::ERROR => TypeKind::Error,
            (None, ..) => TypeKind::Sampler { comparison: ty == Type::SAMPLER_COMPARISON },
        }
    }

    #[inline]
    pub fn facts(&self, ty: Type) -> Facts {
        if ty.is_pointer() {
            return Facts::opaque(Traits::empty());
        }
        self.row(ty).map_or_else(|| facts::FIXED_FACTS[ty.index()], |row| row.1)
    }

    #[inline]
    pub fn traits(&self, ty: Type) -> Traits {
        self.facts(ty).traits
    }

    #[inline]
    pub fn structure(&self, ty: Type) -> Option<&Struct> {
        if let (TypeKind::Struct(id), _) = self.row(ty)? { Some(&self[*id]) } else { None }
    }

    /// Every struct, each after those that it holds.
    pub fn structs(&self) -> impl Iterator<Item = (Type, &Struct)> {
        let tabled = (Type::FIXED..self.count()).map(Type::from_index);
        tabled.filter_map(|ty| Some((ty, self.structure(ty)?)))
    }

    #[inline]
    pub fn texture(&self, ty: Type) -> Option<Texture> {
        if let (TypeKind::Texture(texture), _) = self.row(ty)? { Some(*texture) } else { None }
    }

    /// Whether this is an array or a struct.
    #[inline]
    pub fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self.row(ty), Some((TypeKind::Array { .. } | TypeKind::Struct(_), _)))
    }

    /// The type and number of the components of a vector, matrix or array.
    #[inline]
    pub fn elements(&self, ty: Type) -> Option<(Type, Count)> {
        if ty.is_vector() {
            Some((ty.with_lanes(1), Count::Fixed(ty.lanes())))
        } else if let Some((columns, rows)) = ty.dimensions() {
            Some((ty.with_lanes(rows), Count::Fixed(columns)))
        } else if let (TypeKind::Array { element, count }, _) = *self.row(ty)? {
            Some((element, count))
        } else {
            None
        }
    }

    /// As [`Types::component`], if `ty` is a composite that is sure to have that component.
    #[inline(always)]
    pub fn checked_component(&self, ty: Type, index: u32) -> Option<Type> {
        Some(ty.with_pointee(match self.structure(ty.pointee()) {
            Some(structure) => structure.members.get(index as usize)?.ty,
            None => self.elements(ty.pointee()).filter(|(_, count)| Some(index) < count.fixed())?.0,
        }))
    }

    /// The type of component `index` of a composite. A pointer gives a pointer.
    #[inline]
    pub fn component(&self, ty: Type, index: u32) -> Type {
        ty.with_pointee(match self.structure(ty.pointee()) {
            Some(structure) => structure.members[index as usize].ty,
            None => self.elements(ty.pointee()).expect("a composite").0,
        })
    }

    /// How many bytes from the start of a composite its component `index` is.
    pub fn offset(&self, composite: Type, index: u32) -> u32 {
        match self.structure(composite) {
            Some(structure) => structure.members[index as usize].offset,
            None => index * self.facts(self.component(composite, index)).stride(),
        }
    }

    /// The offset and stride of the runtime-sized array that `ty` is, or ends in.
    pub fn runtime_tail(&self, ty: Type) -> Option<(u32, u32)> {
        let last = self.structure(ty).and_then(|structure| structure.members.last());
        let (offset, array) = last.map_or((0, ty), |member| (member.offset, member.ty));
        let (element, Count::Runtime) = self.elements(array)? else { return None };
        Some((offset, self.facts(element).stride()))
    }

    /// `MinTypeSize`: the bytes that a view of `ty` needs. Unlike [`Facts::size`], it has no padding
    /// after a runtime-sized array.
    pub fn least_size(&self, ty: Type) -> u64 {
        match self.runtime_tail(ty) {
            Some((offset, stride)) => u64::from(offset) + u64::from(stride),
            None => self.facts(ty).size.into(),
        }
    }

    pub(crate) fn freeze(&mut self) {
        self.rows.freeze();
        self.structs.freeze(0);
    }

    #[inline]
    fn row(&self, ty: Type) -> Option<&(TypeKind, Facts)> {
        ty.is_tabled().then(|| &self.rows[ty.row()])
    }

    fn intern(&mut self, kind: TypeKind, facts: Facts) -> Type {
        let known = self.rows.find(kind, |row| row.0 == kind);
        Type::from_index(
            Type::FIXED + known.unwrap_or_else(|hash| self.rows.add(hash, (kind, facts))),
        )
    }
}

impl Index<StructId> for Types {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id.index()]
    }
}
