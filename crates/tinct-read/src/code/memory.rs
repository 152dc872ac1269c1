//! Paths, loads and stores in SPIR-V's terms, over the stand-ins that keep a layout and over
//! atomics. A place may be a value as well as a pointer, so this serves composites too.

use super::builder::Values;
use crate::declare::Form;
use crate::meanings::Place;
use crate::reader::Reader;
use crate::refusal::Result;
use tinct_ir::eval::Operation;
use tinct_ir::{BinaryOp, Builtin, Op, Traits, Type, Value};

/// A longer array is converted in a loop.
const MAX_UNROLLED: u32 = 4;

impl Place {
    pub(crate) fn whole(self) -> Result<Value> {
        match self {
            Place::Whole(value) => Ok(value),
            Place::Part { .. } => {
                fail!(Unsupported, "this use of a pointer into an unaligned vector")
            }
        }
    }
}

impl Reader<'_> {
    #[inline(always)]
    fn form(&self, ty: Type) -> Option<&Form> {
        self.types.forms.get(ty.index())?.as_ref()
    }

    /// The matrix that `ty` is, or points at, the transpose of.
    #[inline(always)]
    fn row_major(&self, ty: Type) -> Option<Type> {
        if let Some(&Form::RowMajor(matrix)) = self.form(ty) { Some(matrix) } else { None }
    }

    /// How many components there are in what `ty` stands for.
    fn logical_width(&self, ty: Type) -> Option<u32> {
        match self.form(ty) {
            Some(Form::Reordered(places)) => Some(places.len() as u32),
            _ => self.width(ty),
        }
    }

    /// Which component of `ty` holds component `index` of what it stands for.
    #[inline]
    fn holder(&self, ty: Type, index: u32) -> u32 {
        match self.form(ty) {
            Some(Form::Reordered(places)) => {
                places.get(index as usize).copied().unwrap_or(u32::MAX)
            }
            _ => index,
        }
    }

    /// The vector and the index, for a pointer to a lane. WGSL can pass no such pointer.
    pub(crate) fn lane_of(&mut self, pointer: Value) -> Option<(Value, Value)> {
        let inst = *self.body.definition(pointer).filter(|inst| inst.ty.is_pointer())?;
        let (base, index) = match inst.op {
            Op::Component { base, index } => (base, self.u32(index)),
            Op::Index { base, index } => (base, index),
            _ => return None,
        };
        self.ty(base).pointee().is_vector().then_some((base, index))
    }

    /// Goes to a component by literal indices, which must be in bounds.
    pub(crate) fn follow(&mut self, mut place: Place, path: &[u32]) -> Result<Place> {
        for &index in path {
            place = match place {
                Place::Whole(vector) if self.ty(vector).is_vector() => {
                    Place::Whole(self.component(vector, index)?)
                }
                _ => {
                    let index = self.u32(index);
                    self.step(place, index)?
                }
            };
        }
        Ok(place)
    }

    pub(super) fn step(&mut self, place: Place, index: Value) -> Result<Place> {
        let base = match place {
            Place::Whole(base) => base,
            Place::Part { whole, index: column } => {
                let is_matrix = self.row_major(self.ty(whole)).is_some();
                ensure!(is_matrix, InvalidSpirv, "a scalar has no components");
                let rows = self.component(whole, 0)?;
                let row = self.step(Place::Whole(rows), index)?;
                return self.step(row, column);
            }
        };
        let ty = self.ty(base);
        if let Some((component, _)) = self.known_step((base, ty), index)? {
            Ok(Place::Whole(component))
        } else if let Some((element, _)) = self.module.types.elements(ty.pointee()) {
            let ty = ty.with_pointee(element);
            let element = self.compute(Operation::Index, ty, &[base, index])?;
            Ok(Place::Whole(self.unpadded(element, ty)?.0))
        } else if let (Some(known), None) = (self.known_index(index), self.row_major(ty)) {
            fail!(InvalidSpirv, "`{}` has no component {known}", self.module.spell(ty))
        } else {
            Ok(Place::Part { whole: base, index })
        }
    }

    /// A step by a constant that is in bounds, from and to a value and its type.
    #[inline(always)]
    pub(super) fn known_step(
        &mut self,
        (base, ty): (Value, Type),
        index: Value,
    ) -> Result<Option<(Value, Type)>> {
        let Some(known) = self.known_index(index).filter(|_| self.row_major(ty).is_none()) else {
            return Ok(None);
        };
        let holder = self.holder(ty, known);
        let Some(part) = self.module.types.checked_component(ty, holder) else { return Ok(None) };
        let component = self.compute(Operation::Component(holder), part, &[base])?;
        self.unpadded(component, part).map(Some)
    }

    #[inline(always)]
    fn known_index(&self, index: Value) -> Option<u32> {
        self.module.constants.index(index.as_const()?)
    }

    #[inline(always)]
    fn unpadded(&mut self, element: Value, ty: Type) -> Result<(Value, Type)> {
        match self.form(ty) {
            Some(Form::Padded) => self.component(element, 0).map(|it| (it, self.ty(it))),
            _ => Ok((element, ty)),
        }
    }

    /// What is at a place, as a value of `ty`.
    #[inline]
    pub(crate) fn fetch(&mut self, place: Place, ty: Type) -> Result<Value> {
        match place {
            Place::Whole(value) if self.ty(value) == ty => Ok(value),
            Place::Whole(pointer) if self.ty(pointer).pointee() == ty => Ok(self.read(pointer)),
            _ => self.nested(|reader| reader.fetch_converted(place, ty)),
        }
    }

    fn fetch_converted(&mut self, place: Place, ty: Type) -> Result<Value> {
        let inner = |reader: &Self| reader.module.types.component(ty, 0);
        let source = match (place, self.form(ty)) {
            (_, Some(Form::Padded)) => {
                let element = self.fetch(place, inner(self))?;
                return self.construct(ty, &[element]);
            }
            (_, Some(&Form::RowMajor(matrix))) => {
                let matrix = self.fetch(place, matrix)?;
                let rows = self.transpose(matrix)?;
                let rows = self.fetch(Place::Whole(rows), inner(self))?;
                return self.construct(ty, &[rows]);
            }
            (Place::Part { whole, index }, _) => {
                let composite =
                    match (self.row_major(self.ty(whole)), self.width(self.ty(whole).pointee())) {
                        (Some(matrix), _) => matrix,
                        (None, Some(lanes @ 2..=4)) if ty.is_scalar() => ty.with_lanes(lanes),
                        _ => fail!(InvalidSpirv, "only a vector, matrix or array can be indexed"),
                    };
                let composite = self.fetch(Place::Whole(whole), composite)?;
                let part = self.step(Place::Whole(composite), index)?;
                return self.fetch(part, ty);
            }
            (Place::Whole(source), _) => source,
        };

        let from = self.ty(source).pointee();
        if let Some(matrix) = self.row_major(from) {
            let rows = self.component(source, 0)?;
            let rows = self.fetch(Place::Whole(rows), transposed(matrix)?)?;
            let matrix = self.transpose(rows)?;
            self.fetch(Place::Whole(matrix), ty)
        } else if from.is_atomic() {
            let value = self.builtin(Builtin::AtomicLoad, from.with_lanes(1), &[source])?;
            self.conform(value, ty)
        } else if from.is_scalar() || (from.is_vector() && ty.is_vector()) {
            let value = self.fetch(place, from)?;
            self.conform(value, ty)
        } else {
            self.fetch_components(source, ty)
        }
    }

    fn fetch_components(&mut self, source: Value, ty: Type) -> Result<Value> {
        let width = self.common_width(self.ty(source).pointee(), ty)?;
        if let Some((element, _)) = self.module.types.elements(ty)
            && width > MAX_UNROLLED
        {
            let zero = self.zero(ty);
            let array = self.var(zero);
            self.repeat(width, |reader, index| {
                let from = reader.step(Place::Whole(source), index)?;
                let value = reader.fetch(from, element)?;
                let to = reader.compute(
                    Operation::Index,
                    reader.ty(array).with_pointee(element),
                    &[array, index],
                )?;
                reader.write(to, value);
                Ok(())
            })?;
            return Ok(self.read(array));
        }
        self.spend(width as usize)?;
        self.assemble(ty, |reader, index| reader.follow(Place::Whole(source), &[index]))
    }

    fn common_width(&self, from: Type, to: Type) -> Result<u32> {
        match self.logical_width(from) {
            Some(width) if self.logical_width(to) == Some(width) => Ok(width),
            _ => fail!(
                InvalidSpirv,
                "this needs `{}`, not `{}`",
                self.module.spell(to),
                self.module.spell(from)
            ),
        }
    }

    /// The composite whose components, in SPIR-V's order, are at the places that `part` gives.
    pub(super) fn assemble(
        &mut self,
        ty: Type,
        mut part: impl FnMut(&mut Self, u32) -> Result<Place>,
    ) -> Result<Value> {
        let Some(width) = self.logical_width(ty) else {
            fail!(InvalidSpirv, "this must give a composite")
        };
        let (mut parts, padding) = (Values::new(), self.u32(0));
        for index in 0..width {
            let (place, holder) = (part(self, index)?, self.holder(ty, index) as usize);
            let value = self.fetch(place, self.module.types.component(ty, holder as u32))?;
            parts.resize(parts.len().max(holder + 1), padding);
            parts[holder] = value;
        }
        self.construct(ty, &parts)
    }

    #[inline]
    pub(crate) fn put(&mut self, place: Place, value: Value) -> Result {
        match place {
            Place::Whole(pointer) if self.ty(pointer).pointee() == self.ty(value) => {
                self.write(pointer, value);
                Ok(())
            }
            Place::Whole(pointer) => self.nested(|reader| reader.put_converted(pointer, value)),
            Place::Part { whole, index } => {
                self.nested(|reader| reader.put_part(whole, index, value))
            }
        }
    }

    fn put_converted(&mut self, pointer: Value, value: Value) -> Result {
        let stored = self.ty(pointer).pointee();
        if stored.is_atomic() {
            let value = self.conform(value, stored.with_lanes(1))?;
            return self.builtin(Builtin::AtomicStore, Type::VOID, &[pointer, value]).map(drop);
        }
        if self.traits(stored).contains(Traits::CONSTRUCTIBLE) {
            let value = self.fetch(Place::Whole(value), stored)?;
            self.write(pointer, value);
            return Ok(());
        }
        let width = self.common_width(self.ty(value), stored)?;
        if self.module.types.structure(stored).is_none() {
            return self.repeat(width, |reader, index| {
                reader.put_component(Place::Whole(pointer), index, value)
            });
        }
        self.put_components(Place::Whole(pointer), width, value)
    }

    fn put_components(&mut self, target: Place, width: u32, composite: Value) -> Result {
        self.spend(width as usize)?;
        (0..width).try_for_each(|index| {
            let index = self.u32(index);
            self.put_component(target, index, composite)
        })
    }

    fn put_component(&mut self, target: Place, index: Value, composite: Value) -> Result {
        let part = self.step(Place::Whole(composite), index)?.whole()?;
        let target = self.step(target, index)?;
        self.put(target, part)
    }

    /// Only the scalars that are named are written, as other invocations may own the rest.
    fn put_part(&mut self, whole: Value, index: Value, value: Value) -> Result {
        if let Some((_, rows)) = self.row_major(self.ty(whole)).and_then(Type::dimensions) {
            return self.put_components(Place::Part { whole, index }, rows, value);
        }
        let Some(lanes @ 2..=4) = self.width(self.ty(whole).pointee()) else {
            fail!(InvalidSpirv, "only a vector, matrix or array can be indexed")
        };
        (0..lanes).try_for_each(|lane| {
            let is_chosen = self.binary_by(index, BinaryOp::Equal, lane)?;
            self.when(is_chosen, |reader| {
                let target = reader.component(whole, lane)?;
                reader.put(Place::Whole(target), value)
            })
        })
    }

    pub(super) fn transpose(&mut self, matrix: Value) -> Result<Value> {
        self.builtin(Builtin::Transpose, transposed(self.ty(matrix))?, &[matrix])
    }
}

fn transposed(matrix: Type) -> Result<Type> {
    match matrix.scalar().zip(matrix.dimensions()) {
        Some((scalar, (columns, rows))) => Ok(Type::matrix(scalar, rows, columns)),
        None => fail!(InvalidSpirv, "this needs a matrix"),
    }
}
