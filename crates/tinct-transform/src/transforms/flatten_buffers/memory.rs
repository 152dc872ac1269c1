//! What a buffer becomes, and how scalars and vectors are read from it and written to it.

use super::offset::Offset;
use crate::engine::Builder;
use tinct_ir::BinaryOp::{Divide, Subtract};
use tinct_ir::{
    Builtin, Count, Global, GlobalId, Module, Properties, Scalar, Traits, Type, TypeKind, Value,
};

const ROW: Type = Type::U32.with_lanes(4);
const HALVES: Type = Type::F16.with_lanes(2);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// An array of four words each, as uniforms must be. If it is `padded`, the last row may be
    /// read whole even where the binding ends inside it.
    Rows { padded: bool },
    /// An array of `u32`, or of `f16` where those are written, so that no store touches a neighbour.
    Units(Type),
    /// A `buffer`, which is viewed only as words, halves and atomics, at the very place of each.
    Bytes,
}

#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub(super) variable: GlobalId,
    /// The type that the variable has once the walk is over.
    flat: Type,
    layout: Layout,
    /// The type that the variable had.
    pub(super) declared: Type,
    /// Its size, unless the host decides that.
    pub(super) bytes: Option<u32>,
    /// Whether accesses must be kept in bounds here. A view may lie partly or wholly outside.
    clamps: bool,
}

impl Memory {
    pub(super) fn new(module: &mut Module, id: GlobalId, layout: Layout) -> Memory {
        let global = module.globals[id];
        let declared = global.ty.pointee();
        let facts = module.types.facts(declared);
        let bytes = (!facts.traits.contains(Traits::RUNTIME_SIZED)).then_some(facts.size);
        let flat = match layout {
            Layout::Rows { .. } => array_of(module, ROW, bytes),
            Layout::Units(unit) => array_of(module, unit, bytes),
            Layout::Bytes => module.types.buffer(Count::Runtime),
        };
        let is_buffer = matches!(module.types.kind(declared), TypeKind::Buffer(_));
        let clamps = is_buffer && module.properties.contains(Properties::IN_BOUNDS);
        Memory { variable: id, flat: global.ty.with_pointee(flat), layout, declared, bytes, clamps }
    }

    pub(super) fn retype(self, module: &mut Module) {
        module
            .globals
            .replace(self.variable, Global { ty: self.flat, ..module.globals[self.variable] });
    }

    /// The size of the binding.
    pub(super) fn bound_bytes(self, b: &mut Builder<'_>) -> Value {
        if self.layout == Layout::Bytes {
            return b.builtin(Builtin::BufferLength, Type::U32, [self.variable.into()]);
        }
        let size = b.module.types.facts(self.unit(Type::U32)).size;
        let units = self.units(b, size);
        b.multiply(units, size)
    }

    /// A whole vector at once, if the layout allows.
    pub(super) fn load_vector(
        self,
        b: &mut Builder<'_>,
        offset: Offset,
        ty: Type,
    ) -> Option<Value> {
        let size = b.module.types.facts(ty).size;
        let pointer = match self.layout {
            Layout::Bytes if !self.clamps => self.view(b, offset, stored_as(ty)),
            Layout::Rows { .. } if size == 16 => self.unit_at(b, offset, ROW),
            Layout::Rows { padded: true } => return self.load_part_of_row(b, offset, ty),
            _ => return None,
        };
        let bits = b.load(pointer);
        Some(b.bitcast(bits, ty))
    }

    fn load_part_of_row(self, b: &mut Builder<'_>, offset: Offset, ty: Type) -> Option<Value> {
        let first = offset.within(16)? / 4;
        let count = b.module.types.facts(ty).size.div_ceil(4);
        let pointer = self.unit_at(b, offset, ROW);
        let row = b.load(pointer);
        let words = match count {
            1 => b.component(row, first),
            _ => b.swizzle(row, &[0, 1, 2, 3][first as usize..][..count as usize]),
        };
        if ty != Type::F16.with_lanes(3) {
            return Some(b.bitcast(words, ty));
        }
        let halves = b.bitcast(words, ty.with_lanes(4));
        Some(b.swizzle(halves, &[0, 1, 2]))
    }

    /// Stores a whole vector at once if the layout allows, and says whether it did.
    pub(super) fn store_vector(self, b: &mut Builder<'_>, offset: Offset, value: Value) -> bool {
        let is_allowed = self.layout == Layout::Bytes && !self.clamps;
        if is_allowed {
            let stored = stored_as(b.ty(value));
            let (pointer, bits) = (self.view(b, offset, stored), b.bitcast(value, stored));
            b.store(pointer, bits);
        }
        is_allowed
    }

    pub(super) fn load_scalar(self, b: &mut Builder<'_>, offset: Offset, ty: Type) -> Value {
        let unit = self.unit(ty);
        let mut pointer = self.unit_at(b, offset, unit);
        if unit == ROW {
            let lane = offset.lane(b, 4, 16);
            pointer = b.index(pointer, lane);
        }
        let loaded = b.load(pointer);
        match (unit == Type::F16, ty == Type::F16) {
            (true, false) => {
                let high = self.load_scalar(b, offset.plus(2), Type::F16);
                let halves = b.construct(HALVES, [loaded, high]);
                b.bitcast(halves, ty)
            }
            (false, true) => {
                let (halves, half) = (b.bitcast(loaded, HALVES), offset.lane(b, 2, 4));
                b.index(halves, half)
            }
            _ => b.bitcast(loaded, ty),
        }
    }

    pub(super) fn store_scalar(self, b: &mut Builder<'_>, offset: Offset, value: Value) {
        let unit = self.unit(b.ty(value));
        if unit == Type::F16 && b.ty(value) != Type::F16 {
            let halves = b.bitcast(value, HALVES);
            for index in 0..2 {
                let half = b.component(halves, index);
                self.store_scalar(b, offset.plus(2 * index), half);
            }
        } else {
            let (pointer, bits) = (self.unit_at(b, offset, unit), b.bitcast(value, unit));
            b.store(pointer, bits);
        }
    }

    /// A pointer to a `ty` in a byte-addressed buffer.
    pub(super) fn view(self, b: &mut Builder<'_>, offset: Offset, ty: Type) -> Value {
        let (pointer, bytes) = (self.flat.with_pointee(ty), offset.value(b));
        b.builtin(Builtin::BufferView, pointer, [self.variable.into(), bytes])
    }

    /// What must be loaded or stored to get at a `scalar`.
    fn unit(self, scalar: Type) -> Type {
        match self.layout {
            Layout::Rows { .. } => ROW,
            Layout::Units(unit) => unit,
            Layout::Bytes => stored_as(scalar),
        }
    }

    fn unit_at(self, b: &mut Builder<'_>, offset: Offset, unit: Type) -> Value {
        if self.layout == Layout::Bytes && !self.clamps {
            return self.view(b, offset, unit);
        }
        let size = b.module.types.facts(unit).size;
        let mut index = offset.piece(b, size);
        if self.clamps {
            let units = self.units(b, size);
            let last = b.binary(units, Subtract, 1);
            index = b.min(index, last);
        }
        if self.layout != Layout::Bytes {
            return b.index_as(self.variable.into(), self.flat, index);
        }
        let clamped = Offset::ZERO.plus_scaled(b, index, size);
        self.view(b, clamped, unit)
    }

    /// How many units of `size` bytes there are.
    fn units(self, b: &mut Builder<'_>, size: u32) -> Value {
        match b.module.types.elements(self.flat.pointee()) {
            Some((_, Count::Fixed(count))) => b.u32(count),
            Some(_) => b.builtin(Builtin::ArrayLength, Type::U32, [self.variable.into()]),
            None => {
                let bytes = self.bound_bytes(b);
                b.binary(bytes, Divide, size)
            }
        }
    }
}

fn array_of(module: &mut Module, unit: Type, bytes: Option<u32>) -> Type {
    let size = module.types.facts(unit).size;
    // The last few bytes below 4 GiB are given up, as no array's size could be stated with them.
    let count = bytes
        .map_or(Count::Runtime, |bytes| Count::Fixed(bytes.div_ceil(size).min(u32::MAX / size)));
    module.types.array(unit, count).expect("its size fits")
}

/// What a scalar or vector is in a byte-addressed buffer.
fn stored_as(ty: Type) -> Type {
    if ty.scalar() == Some(Scalar::F16) { ty } else { ty.with_scalar(Scalar::U32) }
}
