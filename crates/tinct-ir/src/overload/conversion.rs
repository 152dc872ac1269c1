//! The conversions that WGSL makes without being asked.

use super::scalars::Scalars;
use crate::{Count, Module, Scalar, Type, TypeKind, Types};

/// Whether a value of `from` may stand where a `to` is wanted.
#[inline]
pub fn converts(types: &Types, from: Type, to: Type) -> bool {
    match (from.scalar(), to.scalar()) {
        (Some(source), Some(target)) => {
            Scalars::targets(source).contains(target) && from.with_scalar(target) == to
        }
        _ => from == to || aggregate_converts(types, from, to),
    }
}

fn aggregate_converts(types: &Types, from: Type, to: Type) -> bool {
    match (types.kind(from), types.kind(to)) {
        (TypeKind::Array { element, count }, TypeKind::Array { element: target, count: same }) => {
            count == same && converts(types, element, target)
        }
        (TypeKind::Struct(from), TypeKind::Struct(to)) => {
            let (from, to) = (&types[from], &types[to]);
            from.result_of.is_some()
                && from.result_of == to.result_of
                && converts(types, from.members[0].ty, to.members[0].ty)
        }
        _ => false,
    }
}

/// Whether a pointer to a buffer may be passed for a pointer to a shorter or runtime-sized one.
pub fn buffer_converts(types: &Types, from: Type, to: Type) -> bool {
    let sizes_fit = match (types.kind(from.pointee()), types.kind(to.pointee())) {
        (TypeKind::Buffer(Count::Fixed(from)), TypeKind::Buffer(Count::Fixed(to))) => to < from,
        (TypeKind::Buffer(from), TypeKind::Buffer(Count::Runtime)) => from != Count::Runtime,
        _ => false,
    };
    sizes_fit && from.is_pointer() && from.with_pointee(to.pointee()) == to
}

/// The type that both convert to. Fold this to find that of more than two.
#[inline]
pub fn common(types: &Types, a: Type, b: Type) -> Option<Type> {
    if converts(types, a, b) { Some(b) } else { converts(types, b, a).then_some(a) }
}

/// The scalar at the bottom of a type, through arrays and the structs of `frexp` and `modf`.
fn leaf(types: &Types, ty: Type) -> Option<Scalar> {
    match types.kind(ty) {
        TypeKind::Array { element, .. } => leaf(types, element),
        TypeKind::Struct(id) => types[id].result_of.and(types[id].members[0].ty.scalar()),
        _ => ty.scalar(),
    }
}

/// An abstract type, with `scalar` for its [`leaf`].
fn with_leaf(module: &mut Module, ty: Type, scalar: Scalar) -> Type {
    match module.types.kind(ty) {
        TypeKind::Array { element, count } => {
            let element = with_leaf(module, element, scalar);
            module.types.array(element, count).expect("no scalar is larger than an abstract one")
        }
        TypeKind::Struct(id) => {
            let parts = &module.types[id];
            let builtin = parts.result_of.expect("no declared struct is abstract");
            let fraction = parts.members[0].ty.with_scalar(scalar);
            module.types.result_struct(&mut module.names, builtin, fraction)
        }
        _ => ty.with_scalar(scalar),
    }
}

/// What a type becomes where nothing says which concrete type is wanted.
#[inline]
pub fn concretize(module: &mut Module, ty: Type) -> Type {
    match ty.scalar() {
        Some(scalar) => ty.with_scalar(concrete(scalar)),
        None => concretize_aggregate(module, ty),
    }
}

fn concretize_aggregate(module: &mut Module, ty: Type) -> Type {
    match leaf(&module.types, ty) {
        Some(scalar) if scalar.is_abstract() => with_leaf(module, ty, concrete(scalar)),
        _ => ty,
    }
}

#[inline]
fn concrete(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::AbstractInt => Scalar::I32,
        Scalar::AbstractFloat => Scalar::F32,
        _ => scalar,
    }
}
