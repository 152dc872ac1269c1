//! Types, and how they lie in memory.

use std::sync::Arc;
use tinct_ir::{Module, Traits, TypeKind};

/// A type, both spelled and taken apart.
///
/// ```
/// let program = tinct::Program::from_wgsl("struct Light { at: vec3f }")?;
/// let ty = &program.reflect().structs[0].members[0].ty;
/// assert_eq!((&*ty.wgsl, ty.size, ty.alignment), ("vec3<f32>", 12, 16));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Type {
    /// As WGSL spells it, with no alias.
    pub wgsl: String,
    /// `SizeOf`, taking a runtime-sized array to have one element. 0 for what has no layout.
    pub size: u32,
    /// `AlignOf`. 1 for what has no layout.
    pub alignment: u32,
    /// What it is made of.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub shape: Shape,
}

/// What a [`Type`] is made of.
///
/// ```
/// let program = tinct::Program::from_wgsl("struct Path { points: array<vec3f> }")?;
/// let shape = &program.reflect().structs[0].members[0].ty.shape;
/// assert!(matches!(shape, tinct::reflect::Shape::Array { count: None, stride: 16, .. }));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")
)]
#[non_exhaustive]
pub enum Shape {
    /// One number, or a `bool`.
    Scalar {
        /// Which.
        scalar: Scalar,
    },
    /// `vecN<T>`.
    Vector {
        /// `T`.
        scalar: Scalar,
        /// `N`.
        count: u32,
    },
    /// `matCxR<T>`.
    Matrix {
        /// `T`.
        scalar: Scalar,
        /// `C`.
        columns: u32,
        /// `R`.
        rows: u32,
        /// Bytes from one column to the next.
        stride: u32,
    },
    /// `atomic<T>`.
    Atomic {
        /// `T`.
        scalar: Scalar,
    },
    /// `array<E, N>` or `array<E>`.
    Array {
        /// `N`, unless the size of the binding decides it.
        count: Option<u32>,
        /// Bytes from one element to the next.
        stride: u32,
        /// `E`.
        element: Arc<Type>,
    },
    /// A struct.
    Struct {
        /// Its place in [`Reflection::structs`](super::Reflection::structs).
        index: usize,
    },
    /// `buffer<N>`, whose size is `N`, or `buffer`, whose size is 0.
    Buffer,
    /// Any texture. A resource's [`Layout`](super::Layout) says which.
    Texture,
    /// `sampler` or `sampler_comparison`.
    Sampler,
}

/// The type of one number.
///
/// ```
/// let program = tinct::Program::from_wgsl("override fast = true;")?;
/// assert_eq!(program.reflect().overrides[0].ty, tinct::reflect::Scalar::Bool);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Scalar {
    /// `bool`
    Bool,
    /// `i32`
    I32,
    /// `u32`
    U32,
    /// `f32`
    F32,
    /// `f16`
    F16,
}

/// The layout of a struct, which is the same in every address space.
///
/// ```
/// let program = tinct::Program::from_wgsl("struct Light { range: f32, at: vec3f }")?;
/// let light = &program.reflect().structs[0];
/// assert_eq!((light.size, light.alignment), (32, 16));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Struct {
    /// The declared name.
    pub name: String,
    /// `SizeOf`, taking a runtime-sized array to have one element.
    pub size: u32,
    /// `AlignOf`.
    pub alignment: u32,
    /// Whether its last member is a runtime-sized array.
    pub runtime_sized: bool,
    /// In order of offset.
    pub members: Vec<Member>,
}

/// A member of a [`Struct`].
///
/// ```
/// let program = tinct::Program::from_wgsl("struct Light { range: f32, at: vec3f }")?;
/// let at = &program.reflect().structs[0].members[1];
/// assert_eq!((at.offset, at.size), (16, 12));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Member {
    /// The declared name.
    pub name: String,
    /// Bytes from the start of the struct.
    pub offset: u32,
    /// Its `@size`, or else its type's.
    pub size: u32,
    /// Its `@align`, or else its type's.
    pub alignment: u32,
    /// What it holds.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: Arc<Type>,
}

impl Scalar {
    pub(super) fn of(scalar: tinct_ir::Scalar) -> Scalar {
        use tinct_ir::Scalar::*;
        match scalar {
            Bool => Scalar::Bool,
            I32 => Scalar::I32,
            U32 => Scalar::U32,
            F32 => Scalar::F32,
            F16 => Scalar::F16,
            AbstractInt | AbstractFloat => unreachable!("no declaration has an abstract type"),
        }
    }
}

/// Describes each type of a module once.
pub(super) struct Catalogue<'a> {
    pub module: &'a Module,
    described: Vec<Option<Arc<Type>>>,
}

impl<'a> Catalogue<'a> {
    /// Also gives the structs, to which the catalogue's types refer by position.
    pub(super) fn new(module: &'a Module) -> (Catalogue<'a>, Vec<Struct>) {
        let mut catalogue = Catalogue { module, described: vec![None; module.types.count()] };
        let declared = module.types.structs().filter(|(_, it)| it.result_of.is_none());
        let structs = Vec::from_iter(declared.enumerate().map(|(index, (ty, structure))| {
            let Type { wgsl, size, alignment, .. } = &*catalogue.add(ty, Shape::Struct { index });
            Struct {
                name: wgsl.clone(),
                size: *size,
                alignment: *alignment,
                runtime_sized: module.types.traits(ty).contains(Traits::RUNTIME_SIZED),
                members: structure.members.iter().map(|member| catalogue.member(member)).collect(),
            }
        }));
        (catalogue, structs)
    }

    pub(super) fn describe(&mut self, ty: tinct_ir::Type) -> Arc<Type> {
        if let Some(known) = &self.described[ty.index()] {
            return Arc::clone(known);
        }
        let types = &self.module.types;
        let shape = match types.kind(ty) {
            TypeKind::Scalar(scalar) => Shape::Scalar { scalar: Scalar::of(scalar) },
            TypeKind::Atomic(scalar) => Shape::Atomic { scalar: Scalar::of(scalar) },
            TypeKind::Vector { scalar, lanes } => {
                Shape::Vector { scalar: Scalar::of(scalar), count: lanes }
            }
            TypeKind::Matrix { scalar, columns, rows } => {
                let stride = types.offset(ty, 1);
                Shape::Matrix { scalar: Scalar::of(scalar), columns, rows, stride }
            }
            TypeKind::Array { element, count } => Shape::Array {
                count: count.fixed(),
                stride: types.facts(element).stride(),
                element: self.describe(element),
            },
            TypeKind::Buffer(_) => Shape::Buffer,
            TypeKind::Texture(_) => Shape::Texture,
            TypeKind::Sampler { .. } => Shape::Sampler,
            TypeKind::Struct(_) | TypeKind::Pointer { .. } | TypeKind::Void | TypeKind::Error => {
                unreachable!("the structs are known, and the host sees no other type")
            }
        };
        self.add(ty, shape)
    }

    fn add(&mut self, ty: tinct_ir::Type, shape: Shape) -> Arc<Type> {
        let (wgsl, facts) = (self.module.spell(ty).to_string(), self.module.types.facts(ty));
        let described = Type { wgsl, size: facts.size, alignment: facts.align, shape };
        Arc::clone(self.described[ty.index()].insert(Arc::new(described)))
    }

    fn member(&mut self, member: &tinct_ir::Member) -> Member {
        let ty = self.describe(member.ty);
        Member {
            name: self.module.names[member.name].to_owned(),
            offset: member.offset,
            size: member.size.unwrap_or(ty.size),
            alignment: member.align.unwrap_or(ty.alignment),
            ty,
        }
    }
}
