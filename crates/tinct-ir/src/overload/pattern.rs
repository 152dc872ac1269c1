//! The language that the table of overloads is written in.

use super::conversion::targets;
use crate::Scalar;

/// One overload, or a run of them that differ only in their scalar and sizes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// What [`Element::T`] may be.
    pub t: Scalars,
    pub template: bool,
    pub params: &'static [Param],
    pub result: Pattern,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Param {
    pub name: &'static str,
    pub pattern: Pattern,
    pub needs_const: bool,
}

/// A set of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Numeric(Shape, Element),
    /// `ptr<AS, atomic<T>, read_write>`.
    Atomic,
    /// `ptr<workgroup, atomic<T>>`.
    WorkgroupAtomic,
    /// A pointer to something constructible in workgroup memory.
    WorkgroupValue,
    /// A pointer to a runtime-sized array.
    RuntimeArray,
    /// A pointer to a buffer.
    Buffer,

    // The rest are only ever results.
    Void,
    /// What the first argument points at.
    Pointee,
    /// The function's own struct, for a `T` of this shape.
    Parts(Shape),
    /// A pointer like the first argument, to the template argument.
    View,
    /// The same, where the template argument must be runtime-sized.
    ArrayView,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Single,
    /// A scalar or a vector, whose lanes are [`Size::N`].
    Lanes,
    Vector(Size),
    /// Columns, then rows.
    Matrix(Size, Size),
}

/// A number of lanes, columns or rows. A variable is the same throughout a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    N,
    C,
    R,
    Is(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Element {
    /// The same throughout a row.
    T,
    /// Chosen for this parameter alone.
    OneOf(Scalars),
}

/// A set of [`Scalar`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Scalars(u8);

impl Scalars {
    pub(super) const NONE: Scalars = Scalars(0);

    pub(super) const fn of(scalars: &[Scalar]) -> Scalars {
        match scalars {
            [] => Scalars::NONE,
            [first, rest @ ..] => Scalars(1 << *first as u8).and(Scalars::of(rest)),
        }
    }

    pub(super) const fn and(self, more: Scalars) -> Scalars {
        Scalars(self.0 | more.0)
    }

    pub(super) const fn concrete(self) -> Scalars {
        Scalars(self.0 & !const { Scalars::of(&[Scalar::AbstractInt, Scalar::AbstractFloat]).0 })
    }

    pub(super) const fn contains(self, scalar: Scalar) -> bool {
        self.0 >> scalar as u8 & 1 != 0
    }

    /// The member that `from` converts to with the lowest rank.
    #[inline]
    pub(super) fn target_for(self, from: Scalar) -> Option<Scalar> {
        if self.contains(from) {
            return Some(from);
        }
        targets(from).iter().copied().find(|&target| self.contains(target))
    }
}

/// `rows![SCALARS => (name: PATTERN, ..) -> PATTERN; ..]`. `<U>` before the parameters says that
/// the call takes a template argument, and `=> const` after one that it must be a const-expression.
macro_rules! rows {
    ($($t:expr => $(<$template:ident>)?
        ($($name:ident: $pattern:expr $(=> $constant:ident)?),*) -> $result:expr);+ $(;)?
    ) => {
        const { &[$(Row {
            t: $t,
            template: !stringify!($($template)?).is_empty(),
            params: &[$(Param {
                name: stringify!($name),
                pattern: $pattern,
                needs_const: !stringify!($($constant)?).is_empty(),
            }),*],
            result: $result,
        }),+] }
    };
}
pub(super) use rows;
