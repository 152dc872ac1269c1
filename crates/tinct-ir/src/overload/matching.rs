//! Matching arguments against the rows of the table.

use super::conversion::scalar_converts;
use super::pattern::{Element, Pattern, Row, Scalars, Shape, Size};
use super::{Binary, Signature, table};
use crate::{Access, AddressSpace, BinaryOp, Builtin, Count, Scalar};
use crate::{Traits, Type, TypeKind, Types};

/// What the arguments so far have made of a row's variables.
#[derive(Clone, Copy)]
pub(super) struct Bindings {
    /// By [`Size`]. Zero until it is known.
    sizes: [u32; 3],
    /// The scalar that every `T` so far converts to.
    t: Option<Scalar>,
    all_const: bool,
}

impl Bindings {
    pub(super) fn new(all_const: bool) -> Bindings {
        Bindings { sizes: [0; 3], t: None, all_const }
    }

    /// The scalar of `allowed` that a `from` becomes.
    #[inline]
    fn choose(&self, allowed: Scalars, from: Scalar) -> Option<Scalar> {
        if self.all_const { allowed } else { allowed.concrete() }.target_for(from)
    }

    #[inline]
    fn size(&self, size: Size) -> u32 {
        match size {
            Size::N => self.sizes[0],
            Size::C => self.sizes[1],
            Size::R => self.sizes[2],
            Size::Is(size) => size.into(),
        }
    }

    #[inline]
    fn bind_size(&mut self, size: Size, actual: u32) -> bool {
        match (size, self.size(size)) {
            (Size::N, 0) => self.sizes[0] = actual,
            (Size::C, 0) => self.sizes[1] = actual,
            (Size::R, 0) => self.sizes[2] = actual,
            (_, known) => return known == actual,
        }
        true
    }

    #[inline]
    pub(super) fn bind_shape(&mut self, shape: Shape, ty: Type) -> bool {
        match shape {
            Shape::Single => ty.is_scalar(),
            Shape::Lanes => ty.lanes() != 0 && self.bind_size(Size::N, ty.lanes()),
            Shape::Vector(lanes) => ty.is_vector() && self.bind_size(lanes, ty.lanes()),
            Shape::Matrix(columns, rows) => ty
                .dimensions()
                .is_some_and(|(c, r)| self.bind_size(columns, c) && self.bind_size(rows, r)),
        }
    }

    #[inline]
    fn bind_t(&mut self, scalar: Scalar) -> bool {
        match self.t {
            Some(known) if !scalar_converts(known, scalar) => scalar_converts(scalar, known),
            _ => {
                self.t = Some(scalar);
                true
            }
        }
    }

    #[inline]
    fn bind_numeric(&mut self, pattern: Pattern, ty: Type) -> bool {
        let (Pattern::Numeric(shape, element), Some(scalar)) = (pattern, ty.scalar()) else {
            return false;
        };
        self.bind_shape(shape, ty)
            && match element {
                Element::T => self.bind_t(scalar),
                Element::OneOf(allowed) => self.choose(allowed, scalar).is_some(),
            }
    }

    /// Whether `ty` fits `pattern` and all that has been bound before.
    #[inline]
    pub(super) fn bind(&mut self, types: &Types, pattern: Pattern, ty: Type) -> bool {
        let Some(space) = ty.space() else { return self.bind_numeric(pattern, ty) };
        let (pointee, in_workgroup) = (ty.pointee(), space == AddressSpace::Workgroup);
        match (pattern, types.kind(pointee)) {
            (Pattern::Atomic, TypeKind::Atomic(scalar)) => {
                let shared = in_workgroup || space == AddressSpace::Storage;
                shared && ty.access() == Access::ReadWrite && self.bind_t(scalar)
            }
            (Pattern::WorkgroupAtomic, TypeKind::Atomic(scalar)) => {
                in_workgroup && self.bind_t(scalar)
            }
            (Pattern::WorkgroupValue, _) => {
                in_workgroup && types.traits(pointee).contains(Traits::CONSTRUCTIBLE)
            }
            (Pattern::RuntimeArray, TypeKind::Array { count: Count::Runtime, .. }) => true,
            (Pattern::Buffer, TypeKind::Buffer(_)) => true,
            _ => false,
        }
    }

    /// Narrows `T` to a scalar that `row` allows.
    #[inline]
    pub(super) fn settle(&mut self, row: &Row) -> bool {
        let Some(common) = self.t else { return true };
        self.t = self.choose(row.t, common);
        self.t.is_some()
    }

    /// What `arg` converts to, once it is bound to `pattern` and `T` is settled.
    #[inline]
    fn param(&self, pattern: Pattern, arg: Type) -> Option<Type> {
        Some(match pattern {
            Pattern::Numeric(_, Element::T) => arg.with_scalar(self.t?),
            Pattern::Numeric(_, Element::OneOf(allowed)) => {
                arg.with_scalar(self.choose(allowed, arg.scalar()?)?)
            }
            _ => arg,
        })
    }

    #[inline]
    fn build(&self, shape: Shape, element: Element) -> Option<Type> {
        let scalar = match element {
            Element::T => self.t?,
            Element::OneOf(only) => Scalar::ALL.into_iter().find(|&s| only.contains(s))?,
        };
        Some(match shape {
            Shape::Single => scalar.into(),
            Shape::Lanes => Type::vector(scalar, self.size(Size::N)),
            Shape::Vector(lanes) => Type::vector(scalar, self.size(lanes)),
            Shape::Matrix(c, r) => Type::matrix(scalar, self.size(c), self.size(r)),
        })
    }
}

pub(super) fn resolve_binary(op: BinaryOp, args: [Type; 2], all_const: bool) -> Option<Binary> {
    table::binary(op).iter().find_map(|row| {
        let (left, right) = (row.params[0].pattern, row.params[1].pattern);
        let Pattern::Numeric(shape, element) = row.result else { return None };
        let mut bound = Bindings::new(all_const);
        let fits = bound.bind_numeric(left, args[0]) && bound.bind_numeric(right, args[1]);
        if !(fits && bound.settle(row)) {
            return None;
        }
        let (left, right) = (bound.param(left, args[0])?, bound.param(right, args[1])?);
        Some(Binary { left, right, result: bound.build(shape, element)? })
    })
}

/// A call to a built-in function.
pub(super) struct Call<'a> {
    pub types: &'a Types,
    pub template: Option<Type>,
    pub args: &'a [Type],
    pub all_const: bool,
}

impl Call<'_> {
    pub(super) fn resolve(&self, builtin: Builtin) -> Option<Signature> {
        table::builtin(builtin).iter().find_map(|row| self.match_row(builtin, row))
    }

    fn match_row(&self, builtin: Builtin, row: &Row) -> Option<Signature> {
        if row.params.len() != self.args.len() || row.template != self.template.is_some() {
            return None;
        }
        let pairs = || row.params.iter().zip(self.args);
        let mut bound = Bindings::new(self.all_const);
        if !pairs().all(|(param, &arg)| bound.bind(self.types, param.pattern, arg)) {
            return None;
        }
        if !bound.settle(row) {
            return None;
        }
        let mut signature = Signature::EMPTY;
        for (param, &arg) in pairs() {
            signature.push(bound.param(param.pattern, arg)?, param.needs_const);
        }
        signature.result = match (row.result, self.template) {
            (result, Some(template)) => self.templated(&mut bound, result, template)?,
            (Pattern::Numeric(shape, element), _) => bound.build(shape, element)?,
            (Pattern::Parts(shape), _) => {
                signature.struct_of = Some(builtin);
                bound.build(shape, Element::T)?
            }
            (Pattern::Pointee, _) => self.args[0].pointee(),
            _ => Type::VOID,
        };
        Some(signature)
    }

    /// The result that `template` asks for, if it fits the pattern.
    pub(super) fn templated(
        &self,
        bound: &mut Bindings,
        result: Pattern,
        template: Type,
    ) -> Option<Type> {
        let traits = self.types.traits(template);
        if let Pattern::Numeric(..) = result {
            let fits = !traits.contains(Traits::ABSTRACT) && bound.bind_numeric(result, template);
            return fits.then_some(template);
        }
        let mut needed = Traits::HOST_SHAREABLE | Traits::PLAIN;
        needed.set(Traits::RUNTIME_SIZED, result == Pattern::ArrayView);
        let fits = traits.contains(needed) && !traits.contains(Traits::HAS_ATOMIC);
        fits.then_some(self.args.first()?.with_pointee(template))
    }
}
