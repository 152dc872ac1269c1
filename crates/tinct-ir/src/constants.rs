//! Interned constant values. Each value has one form, so equal ids mean equal values, and a zero
//! or a splat takes one row however large its type.

use crate::store::{Id, Interner, Rows, id};
use crate::{Number, Scalar, Type, Types};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Row {
    ty: Type,
    form: Form,
    bits: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// The bits are its [key](Number::key).
    Number,
    Zero,
    /// The bits are the component's id.
    Splat,
    /// The low half of the bits is where its components start, and the high half is their number.
    Composite,
}

/// So many components are quicker to copy than to share.
const FEW_COMPONENTS: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Constants {
    rows: Interner<Row, 32>,
    components: Rows<Const>,
}

impl Constants {
    /// One more than the highest id.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    pub fn reserve(&mut self, constants: usize) {
        self.rows.reserve(constants);
    }

    #[inline]
    pub fn number(&mut self, number: Number) -> Const {
        self.intern(number.scalar().into(), Form::Number, number.key())
    }

    /// The scalar of type `ty` that has this [key](Number::key).
    #[inline]
    pub fn keyed_number(&mut self, ty: Type, key: u64) -> Const {
        self.intern(ty, Form::Number, key)
    }

    pub fn zero(&mut self, ty: Type) -> Const {
        self.intern(ty, if ty.is_scalar() { Form::Number } else { Form::Zero }, 0)
    }

    /// The vector, matrix or array whose every component is `component`. For a scalar type, that
    /// is `component` itself.
    pub fn splat(&mut self, ty: Type, component: Const) -> Const {
        if ty.is_scalar() {
            component
        } else if self.is_zero(component) {
            self.zero(ty)
        } else {
            self.intern(ty, Form::Splat, component.index() as u64)
        }
    }

    pub fn composite(&mut self, types: &Types, ty: Type, components: &[Const]) -> Const {
        let first = components[0];
        if components.iter().all(|&other| other == first) && types.structure(ty).is_none() {
            self.splat(ty, first)
        } else if components.iter().all(|&component| self.is_zero(component)) {
            self.zero(ty)
        } else {
            self.intern_composite(ty, components)
        }
    }

    #[inline]
    pub fn ty(&self, constant: Const) -> Type {
        self.rows[constant.index()].ty
    }

    #[inline]
    pub fn kind(&self, constant: Const) -> ConstKind<'_> {
        let Row { ty, form, bits } = self.rows[constant.index()];
        match form {
            Form::Number => {
                let scalar = ty.scalar().expect("a number has a scalar type");
                ConstKind::Number(Number::from_key(scalar, bits))
            }
            Form::Zero => ConstKind::Zero,
            Form::Splat => ConstKind::Splat(Const::new(bits as usize)),
            Form::Composite => ConstKind::Composite(self.components_at(bits)),
        }
    }

    /// The value of a scalar. Inlined, so that a caller's match on it is the only one.
    #[inline(always)]
    pub fn as_number(&self, constant: Const) -> Option<Number> {
        let Row { ty, bits, .. } = self.rows[constant.index()];
        let of = |scalar| Some(Number::from_key(scalar, bits));
        match ty {
            Type::F32 => of(Scalar::F32),
            Type::U32 => of(Scalar::U32),
            Type::I32 => of(Scalar::I32),
            _ => of(ty.scalar().filter(|_| ty.is_scalar())?),
        }
    }

    /// The value of an integer, or of the first lane of a vector of them.
    #[inline]
    pub fn integer(&self, constant: Const) -> Option<i64> {
        match self.rows[constant.index()] {
            Row { ty: Type::I32, bits, .. } => Some((bits as i32).into()),
            Row { ty: Type::U32 | Type::ABSTRACT_INT, bits, .. } => Some(bits as i64),
            Row { ty, .. } if ty.is_integer() => self.lane(constant, 0).integer(),
            _ => None,
        }
    }

    /// The value of an `i32` or `u32` that is not negative.
    #[inline]
    pub fn index(&self, constant: Const) -> Option<u32> {
        let is_index = matches!(self.ty(constant), Type::I32 | Type::U32);
        is_index.then(|| self.integer(constant)?.try_into().ok())?
    }

    /// Whether every bit is clear, which is not so of `-0.0`.
    pub fn is_zero(&self, constant: Const) -> bool {
        matches!(self.rows[constant.index()], Row { form: Form::Number | Form::Zero, bits: 0, .. })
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
        self.components.freeze(FEW_COMPONENTS);
    }

    #[inline(never)]
    fn intern(&mut self, ty: Type, form: Form, bits: u64) -> Const {
        let row = Row { ty, form, bits };
        let known = self.rows.find((bits, ty), |other| *other == row);
        Const::new(known.unwrap_or_else(|hash| self.rows.add(hash, row)))
    }

    fn intern_composite(&mut self, ty: Type, components: &[Const]) -> Const {
        let form = Form::Composite;
        let known = self.rows.find((ty, components), |row| {
            row.ty == ty && row.form == form && self.components_at(row.bits) == components
        });
        Const::new(known.unwrap_or_else(|hash| {
            let bits = (components.len() as u64) << 32 | self.components.len() as u64;
            self.components.extend(components);
            self.rows.add(hash, Row { ty, form, bits })
        }))
    }

    #[inline]
    fn components_at(&self, bits: u64) -> &[Const] {
        let start = bits as u32 as usize;
        self.components.run(start..start + (bits >> 32) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composites_keep_their_ids_and_components_across_freezes() {
        let (types, mut constants, mut ids) = (Types::default(), Constants::default(), Vec::new());
        let ty = Type::vector(Scalar::U32, 2);
        for end in [FEW_COMPONENTS / 2, FEW_COMPONENTS / 2 + 1, FEW_COMPONENTS, 1000] {
            for at in 0..end {
                let lanes = [at, at + 1].map(|lane| constants.number(Number::U32(lane as u32)));
                let id = constants.composite(&types, ty, &lanes);
                assert!(
                    matches!(constants.kind(id), ConstKind::Composite(found) if found == lanes)
                );
                match ids.get(at) {
                    Some(&earlier) => assert_eq!(id, earlier),
                    None => ids.push(id),
                }
            }
            constants.freeze();
            constants = constants.clone();
        }
    }
}
