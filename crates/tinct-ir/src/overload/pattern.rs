//! The language that the table of overloads is written in.

use super::scalars::Scalars;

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
// With tags of their own, this and a shape take one test each to tell apart.
#[repr(u8)]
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
#[repr(u8)]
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
