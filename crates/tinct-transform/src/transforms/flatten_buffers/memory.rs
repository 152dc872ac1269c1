//! The array that a buffer becomes, and how scalars are read from it and written to it.

use crate::engine::Builder;
use tinct_ir::BinaryOp::{And, ShiftRight, Subtract};
use tinct_ir::{
    Access, AddressSpace, Builtin, Count, Global, GlobalId, Module, Properties, Traits, Type,
    TypeKind, Value,
};

const ROW: Type = Type::U32.with_lanes(4);
const HALVES: Type = Type::F16.with_lanes(2);

/// A number of bytes, with as much of it known as can be.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    known: u32,
    unknown: Option<Value>,
    /// How many of the low bits of `unknown` are sure to be clear.
    clear_bits: u32,
}

impl Offset {
    pub(super) const ZERO: Offset = Offset { known: 0, unknown: None, clear_bits: u32::BITS };

    pub(super) fn plus(self, bytes: u32) -> Offset {
        Offset { known: self.known.wrapping_add(bytes), ..self }
    }

    /// Adds `bytes`, which is a multiple of `factor`.
    pub(super) fn plus_multiple(self, b: &mut Builder<'_>, bytes: Value, factor: u32) -> Offset {
        if let Some(known) = b.module.integer(bytes) {
            return self.plus(known as u32);
        }
        let unknown = Some(self.unknown.map_or(bytes, |so_far| b.add(so_far, bytes)));
        Offset { unknown, clear_bits: self.clear_bits.min(factor.trailing_zeros()), ..self }
    }

    pub(super) fn value(self, b: &mut Builder<'_>) -> Value {
        match self.unknown {
            None => b.u32(self.known),
            Some(unknown) if self.known == 0 => unknown,
            Some(unknown) => b.add(unknown, self.known),
        }
    }

    /// Which piece of `size` bytes this falls in.
    fn piece(self, b: &mut Builder<'_>, size: u32) -> Value {
        let bytes = self.value(b);
        b.binary(bytes, ShiftRight, size.trailing_zeros())
    }

    /// Which piece of `size` bytes this falls in, of the enclosing piece of `outer` bytes.
    fn lane(self, b: &mut Builder<'_>, size: u32, outer: u32) -> Value {
        if self.clear_bits >= outer.trailing_zeros() {
            return b.u32(self.known % outer / size);
        }
        let piece = self.piece(b, size);
        b.binary(piece, And, outer / size - 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Memory {
    array: Value,
    /// The array's element: a row of four words in a uniform, as std140 asks, or else one word, or
    /// one `f16` where those may be written, so that no store touches its neighbour.
    unit: Type,
    /// The type that the variable had.
    pub(super) declared: Type,
    /// Its size, unless the host decides that.
    pub(super) bytes: Option<u32>,
    /// Whether accesses must be kept in bounds here. A view may lie partly or wholly outside.
    clamps: bool,
}

impl Memory {
    /// Changes the type of a variable to an array.
    pub(super) fn flatten(module: &mut Module, id: GlobalId, views_f16: bool) -> Memory {
        let global = module.globals[id];
        let declared = global.ty.pointee();
        let unit = match (global.ty.space(), global.ty.access()) {
            (Some(AddressSpace::Uniform | AddressSpace::Immediate), _) => ROW,
            (_, Access::ReadWrite) if views_f16 => Type::F16,
            _ => Type::U32,
        };
        let facts = module.types.facts(declared);
        let bytes = (!facts.traits.contains(Traits::RUNTIME_SIZED)).then_some(facts.size);
        let size = module.types.facts(unit).size;
        // The last few bytes below 4 GiB are given up, as no array's size could be stated with them.
        let count = bytes.map_or(Count::Runtime, |bytes| {
            Count::Fixed(bytes.div_ceil(size).min(u32::MAX / size))
        });
        let array = module.types.array(unit, count).expect("its size fits");
        module.globals.replace(id, Global { ty: global.ty.with_pointee(array), ..global });

        let is_buffer = matches!(module.types.kind(declared), TypeKind::Buffer(_));
        let clamps = is_buffer && module.properties.contains(Properties::IN_BOUNDS);
        Memory { array: id.into(), unit, declared, bytes, clamps }
    }

    /// The size of the binding.
    pub(super) fn bound_bytes(self, b: &mut Builder<'_>) -> Value {
        let units = self.units(b);
        b.multiply(units, self.unit_size(b))
    }

    /// A whole row at once, if that is what a value of `ty` is. A part of one is not loaded so, as
    /// the binding may end before the row does.
    pub(super) fn load_row(self, b: &mut Builder<'_>, offset: Offset, ty: Type) -> Option<Value> {
        (self.unit == ROW && ty.lanes() == 4 && b.module.types.facts(ty).size == 16).then(|| {
            let row = self.unit_at(b, offset);
            let words = b.load(row);
            b.bitcast(words, ty)
        })
    }

    pub(super) fn load_scalar(self, b: &mut Builder<'_>, offset: Offset, ty: Type) -> Value {
        let mut pointer = self.unit_at(b, offset);
        if self.unit == ROW {
            let lane = offset.lane(b, 4, 16);
            pointer = b.index(pointer, lane);
        }
        let loaded = b.load(pointer);
        match (self.unit == Type::F16, ty == Type::F16) {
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
        if self.unit == Type::F16 && b.ty(value) != Type::F16 {
            let halves = b.bitcast(value, HALVES);
            for index in 0..2 {
                let half = b.component(halves, index);
                self.store_scalar(b, offset.plus(2 * index), half);
            }
        } else {
            let (pointer, bits) = (self.unit_at(b, offset), b.bitcast(value, self.unit));
            b.store(pointer, bits);
        }
    }

    fn unit_at(self, b: &mut Builder<'_>, offset: Offset) -> Value {
        let mut index = offset.piece(b, self.unit_size(b));
        if self.clamps {
            let units = self.units(b);
            let last = b.binary(units, Subtract, 1);
            index = b.min(index, last);
        }
        b.index(self.array, index)
    }

    fn units(self, b: &mut Builder<'_>) -> Value {
        match b.module.types.elements(b.ty(self.array).pointee()) {
            Some((_, Count::Fixed(count))) => b.u32(count),
            _ => b.builtin(Builtin::ArrayLength, Type::U32, [self.array]),
        }
    }

    fn unit_size(self, b: &Builder<'_>) -> u32 {
        b.module.types.facts(self.unit).size
    }
}
