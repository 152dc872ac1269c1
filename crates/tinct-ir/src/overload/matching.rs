//! Matching arguments against the rows of the table.

use super::pattern::{Element, Pattern, Row, Shape, Size};
use super::scalars::Scalars;
use super::{Signature, table};
use crate::{Access, AddressSpace, Builtin, Count, Scalar};
use crate::{Traits, Type, TypeKind, Types};

/// What the arguments so far have made of a row's variables.
#[derive(Clone, Copy)]
pub(super) struct Bindings {
    /// By [`Size`]. Zero until it is known.
    sizes: [u32; 3],
    /// What every `T` so far converts to. Only until there is one can that be all scalars.
    t: Scalars,
    usable: Scalars,
}

impl Bindings {
    pub(super) const fn new(all_const: bool) -> Bindings {
        Bindings { sizes: [0; 3], t: Scalars::ALL, usable: Scalars::usable(all_const) }
    }

    /// The scalar of `allowed` that the scalar of `from` becomes.
    #[inline]
    fn choose(&self, allowed: Scalars, from: Type) -> Option<Scalar> {
        allowed.within(self.usable).within(Scalars::targets_of(from)).best()
    }

    #[inline]
    const fn size(&self, size: Size) -> u32 {
        match size {
            Size::N => self.sizes[0],
            Size::C => self.sizes[1],
            Size::R => self.sizes[2],
            Size::Is(size) => size as u32,
        }
    }

    #[inline(always)]
    const fn bind_size(&mut self, size: Size, actual: u32) -> bool {
        match (size, self.size(size)) {
            (Size::N, 0) => self.sizes[0] = actual,
            (Size::C, 0) => self.sizes[1] = actual,
            (Size::R, 0) => self.sizes[2] = actual,
            (_, known) => return known == actual,
        }
        true
    }

    #[inline(always)]
    pub(super) const fn bind_shape(&mut self, shape: &Shape, ty: Type) -> bool {
        match *shape {
            Shape::Single => ty.is_scalar(),
            Shape::Lanes => ty.lanes() != 0 && self.bind_size(Size::N, ty.lanes()),
            Shape::Vector(lanes) => ty.is_vector() && self.bind_size(lanes, ty.lanes()),
            Shape::Matrix(columns, rows) => match ty.dimensions() {
                Some((c, r)) => self.bind_size(columns, c) && self.bind_size(rows, r),
                None => false,
            },
        }
    }

    #[inline]
    fn bind_t(&mut self, targets: Scalars) -> bool {
        let common = self.t.within(targets);
        if common != Scalars::NONE {
            self.t = common;
        }
        common != Scalars::NONE
    }

    #[inline(always)]
    fn bind_numeric(&mut self, pattern: &Pattern, ty: Type) -> bool {
        let Pattern::Numeric(shape, element) = pattern else { return false };
        self.bind_shape(shape, ty)
            && match *element {
                Element::T => self.bind_t(Scalars::targets_of(ty)),
                Element::OneOf(allowed) => self.choose(allowed, ty).is_some(),
            }
    }

    /// Whether `ty` fits `pattern` and all that has been bound before.
    #[inline(always)]
    pub(super) fn bind(&mut self, types: &Types, pattern: &Pattern, ty: Type) -> bool {
        match pattern {
            Pattern::Numeric(..) => self.bind_numeric(pattern, ty),
            _ => self.bind_pointer(types, pattern, ty),
        }
    }

    #[inline(never)]
    fn bind_pointer(&mut self, types: &Types, pattern: &Pattern, ty: Type) -> bool {
        let Some(space) = ty.space() else { return false };
        let (pointee, in_workgroup) = (ty.pointee(), space == AddressSpace::Workgroup);
        match (pattern, types.kind(pointee)) {
            (Pattern::Atomic, TypeKind::Atomic(scalar)) => {
                let shared = in_workgroup || space == AddressSpace::Storage;
                shared && ty.access() == Access::ReadWrite && self.bind_t(Scalars::targets(scalar))
            }
            (Pattern::WorkgroupAtomic, TypeKind::Atomic(scalar)) => {
                in_workgroup && self.bind_t(Scalars::targets(scalar))
            }
            (Pattern::WorkgroupValue, _) => {
                in_workgroup && types.traits(pointee).contains(Traits::CONSTRUCTIBLE)
            }
            (Pattern::RuntimeArray, TypeKind::Array { count: Count::Runtime, .. }) => true,
            (Pattern::Buffer, TypeKind::Buffer(_)) => true,
            _ => false,
        }
    }

    /// Narrows `T` to the scalars that `row` allows.
    #[inline]
    pub(super) fn settle(&mut self, row: &Row) -> bool {
        if self.t != Scalars::ALL {
            self.t = self.t.within(row.t).within(self.usable);
        }
        self.t != Scalars::NONE
    }

    /// What `arg` converts to, once it is bound to `pattern` and `T` is settled.
    #[inline(always)]
    fn param(&self, pattern: &Pattern, arg: Type) -> Option<Type> {
        Some(match *pattern {
            Pattern::Numeric(_, Element::T) => arg.with_scalar(self.t.best()?),
            Pattern::Numeric(_, Element::OneOf(allowed)) => {
                arg.with_scalar(self.choose(allowed, arg)?)
            }
            _ => arg,
        })
    }

    #[inline(always)]
    fn build(&self, shape: &Shape, element: &Element) -> Option<Type> {
        let scalars = if let Element::OneOf(only) = *element { only } else { self.t };
        Some(self.shaped(shape, scalars.best()?))
    }

    #[inline(always)]
    pub(super) const fn shaped(&self, shape: &Shape, scalar: Scalar) -> Type {
        match *shape {
            Shape::Single => Type::of(scalar),
            Shape::Lanes => Type::vector(scalar, self.size(Size::N)),
            Shape::Vector(lanes) => Type::vector(scalar, self.size(lanes)),
            Shape::Matrix(c, r) => Type::matrix(scalar, self.size(c), self.size(r)),
        }
    }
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

    #[inline]
    pub(super) fn match_row(&self, builtin: Builtin, row: &Row) -> Option<Signature> {
        if row.params.len() != self.args.len() || row.template != self.template.is_some() {
            return None;
        }
        let pairs = || row.params.iter().zip(self.args);
        let mut bound = Bindings::new(self.all_const);
        if !pairs().all(|(param, &arg)| bound.bind(self.types, &param.pattern, arg)) {
            return None;
        }
        if !bound.settle(row) {
            return None;
        }
        let mut signature = Signature { count: self.args.len() as u8, ..Signature::EMPTY };
        for (position, (ty, (param, &arg))) in signature.params.iter_mut().zip(pairs()).enumerate()
        {
            *ty = bound.param(&param.pattern, arg)?;
            signature.const_params |= u8::from(param.needs_const) << position;
        }
        signature.result = match (&row.result, self.template) {
            (result, Some(template)) => self.templated(&mut bound, result, template)?,
            (Pattern::Numeric(shape, element), _) => bound.build(shape, element)?,
            (Pattern::Parts(shape), _) => {
                signature.struct_of = Some(builtin);
                bound.build(shape, &Element::T)?
            }
            (Pattern::Pointee, _) => self.args[0].pointee(),
            _ => Type::VOID,
        };
        Some(signature)
    }

    /// The result that `template` asks for, if it fits the pattern.
    #[inline(never)]
    pub(super) fn templated(
        &self,
        bound: &mut Bindings,
        result: &Pattern,
        template: Type,
    ) -> Option<Type> {
        let traits = self.types.traits(template);
        if let Pattern::Numeric(..) = result {
            let fits = !traits.contains(Traits::ABSTRACT) && bound.bind_numeric(result, template);
            return fits.then_some(template);
        }
        let mut needed = Traits::HOST_SHAREABLE | Traits::PLAIN;
        needed.set(Traits::RUNTIME_SIZED, *result == Pattern::ArrayView);
        let fits = traits.contains(needed) && !traits.contains(Traits::HAS_ATOMIC);
        fits.then_some(self.args.first()?.with_pointee(template))
    }
}
