//! Interned constant values. Each value has one form, so equal ids mean equal values, and a zero
//! or a splat takes one row however large its type.

use crate::table::{Id, Interner, id};
use crate::{Number, Scalar, Type, Types};
use smallvec::SmallVec;

id! {
    /// A constant in [`Constants`].
    Const
}

/// How a constant is made up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConstKind<'a> {
    /// Every scalar, zero too.
    Number(Number),
    /// A composite whose bits are all clear.
    Zero,
    /// A vector, matrix or array whose components are all this one.
    Splat(Const),
    /// One constant for each scalar of a vector, column of a matrix, element or member.
    Composite(&'a [Const]),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Stored {
    Number(u64),
    Zero,
    Splat(Const),
    Composite(SmallVec<[Const; 4]>),
}

#[derive(Clone, Debug, Default)]
pub struct Constants {
    rows: Interner<(Type, Stored)>,
}

impl Constants {
    /// One more than the highest id.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    pub fn reserve(&mut self, constants: usize) {
        self.rows.reserve(constants);
    }

    pub fn number(&mut self, number: Number) -> Const {
        self.intern(number.scalar().into(), Stored::Number(number.key()))
    }

    pub fn zero(&mut self, ty: Type) -> Const {
        self.intern(ty, if ty.is_scalar() { Stored::Number(0) } else { Stored::Zero })
    }

    /// The vector, matrix or array whose every component is `component`. For a scalar type, that
    /// is `component` itself.
    pub fn splat(&mut self, ty: Type, component: Const) -> Const {
        if ty.is_scalar() {
            return component;
        }
        self.intern(
            ty,
            if self.is_zero(component) { Stored::Zero } else { Stored::Splat(component) },
        )
    }

    pub fn composite(&mut self, types: &Types, ty: Type, components: &[Const]) -> Const {
        let first = components[0];
        if components.iter().all(|&other| other == first) && types.structure(ty).is_none() {
            self.splat(ty, first)
        } else if components.iter().all(|&component| self.is_zero(component)) {
            self.zero(ty)
        } else {
            self.intern(ty, Stored::Composite(SmallVec::from_slice(components)))
        }
    }

    #[inline]
    pub fn ty(&self, constant: Const) -> Type {
        self.rows.get(constant.index()).0
    }

    #[inline]
    pub fn kind(&self, constant: Const) -> ConstKind<'_> {
        match self.rows.get(constant.index()) {
            (ty, Stored::Number(key)) => {
                let scalar = ty.scalar().expect("a number has a scalar type");
                ConstKind::Number(Number::from_key(scalar, *key))
            }
            (_, Stored::Zero) => ConstKind::Zero,
            (_, Stored::Splat(component)) => ConstKind::Splat(*component),
            (_, Stored::Composite(components)) => ConstKind::Composite(components),
        }
    }

    /// The value of an `i32` or `u32` that is not negative.
    #[inline]
    pub fn index(&self, constant: Const) -> Option<u32> {
        let (scalar, key) = match *self.rows.get(constant.index()) {
            (Type::I32, Stored::Number(key)) => (Scalar::I32, key),
            (Type::U32, Stored::Number(key)) => (Scalar::U32, key),
            _ => return None,
        };
        Number::from_key(scalar, key).integer()?.try_into().ok()
    }

    /// Whether every bit is clear, which is not so of `-0.0`.
    pub fn is_zero(&self, constant: Const) -> bool {
        matches!(self.rows.get(constant.index()).1, Stored::Number(0) | Stored::Zero)
    }

    /// Component `index` of a composite. It must be in bounds.
    pub fn component(&mut self, types: &Types, composite: Const, index: u32) -> Const {
        match self.kind(composite) {
            ConstKind::Number(_) => unreachable!("a scalar has no components"),
            ConstKind::Zero => self.zero(types.component(self.ty(composite), index)),
            ConstKind::Splat(component) => component,
            ConstKind::Composite(components) => components[index as usize],
        }
    }

    /// Lane `index` of a vector. A scalar stands for itself in every lane.
    pub fn lane(&self, constant: Const, index: u32) -> Number {
        match self.kind(constant) {
            ConstKind::Number(number) => number,
            ConstKind::Zero => Number::zero(self.ty(constant).scalar().expect("a vector")),
            ConstKind::Splat(component) => self.lane(component, 0),
            ConstKind::Composite(components) => self.lane(components[index as usize], 0),
        }
    }

    /// The lanes of a vector, or the one lane of a scalar.
    pub fn lanes(&self, constant: Const) -> impl Iterator<Item = Number> {
        (0..self.ty(constant).lanes()).map(move |index| self.lane(constant, index))
    }

    pub(crate) fn freeze(&mut self) {
        self.rows.freeze();
    }

    #[inline]
    fn intern(&mut self, ty: Type, stored: Stored) -> Const {
        Const::new(self.rows.intern((ty, stored)))
    }
}
