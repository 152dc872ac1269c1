//! What is known of each type: its layout in memory, and the classes of the spec that it is in.

use crate::{Scalar, Type};

bitflags::bitflags! {
    /// The spec's classes of type, and what a type holds at any depth.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Traits: u16 {
        const CONSTRUCTIBLE = 1 << 0;
        const HOST_SHAREABLE = 1 << 1;
        /// A scalar, atomic or composite: what an array or a struct may be made of.
        const PLAIN = 1 << 2;
        /// A texture or a sampler.
        const HANDLE = 1 << 3;
        const ABSTRACT = 1 << 4;
        const HAS_ATOMIC = 1 << 5;
        const HAS_ARRAY = 1 << 6;
        const HAS_F16 = 1 << 7;
        /// Its footprint is not fixed: it is, or ends in, a runtime-sized array or buffer.
        const RUNTIME_SIZED = 1 << 8;
        /// Its footprint is fixed only once the overrides are.
        const OVERRIDE_SIZED = 1 << 9;
        /// It holds an array, struct or matrix column that is not on a 16-byte boundary, or is
        /// followed by a member before the next one. Uniform buffers of most targets forbid that.
        const BREAKS_STD140 = 1 << 10;
        /// Some of its bytes belong to no scalar.
        const PADDED = 1 << 11;
        /// It holds a struct whose members Direct3D would, or might, pack more tightly.
        const BREAKS_PACKING = 1 << 12;
    }
}

impl Traits {
    /// The traits that a composite has only if all its components do. It has the rest if any does.
    pub(super) const OF_ALL: Traits =
        Traits::CONSTRUCTIBLE.union(Traits::HOST_SHAREABLE).union(Traits::PLAIN);

    pub(super) const fn unless_row_aligned(offset: u32) -> Traits {
        if offset.is_multiple_of(16) { Traits::empty() } else { Traits::BREAKS_STD140 }
    }

    /// For components that take `used` bytes, of the `size` that they are given.
    pub(super) const fn unless_filled(used: u32, size: u32) -> Traits {
        if used == size { Traits::empty() } else { Traits::PADDED }
    }

    /// Those of a composite that has had these so far.
    pub(super) fn with_component(self, next: Traits) -> Traits {
        (self & next & Traits::OF_ALL) | ((self | next) - Traits::OF_ALL)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts {
    /// `SizeOf`, taking an array of unknown length to have one element.
    pub size: u32,
    /// `AlignOf`.
    pub align: u32,
    /// `NestDepth`.
    pub depth: u16,
    pub traits: Traits,
}

impl Facts {
    pub(super) const fn opaque(traits: Traits) -> Facts {
        Facts { size: 0, align: 1, depth: 0, traits }
    }

    /// The distance between values of this type in an array.
    pub const fn stride(self) -> u32 {
        self.size.next_multiple_of(self.align)
    }
}

pub(super) static FIXED_FACTS: [Facts; Type::FIXED] = {
    let mut table = [Facts::opaque(Traits::empty()); Type::FIXED];
    table[Type::SAMPLER.index()] = Facts::opaque(Traits::HANDLE);
    table[Type::SAMPLER_COMPARISON.index()] = Facts::opaque(Traits::HANDLE);
    let mut index = 0;
    while index < Type::FIXED {
        let ty = Type::from_index(index);
        if let Some(scalar) = ty.scalar() {
            table[index] = numeric_facts(ty, scalar);
        }
        index += 1;
    }
    table
};

const fn numeric_facts(ty: Type, scalar: Scalar) -> Facts {
    if ty.is_atomic() {
        let traits = Traits::PLAIN.union(Traits::HOST_SHAREABLE).union(Traits::HAS_ATOMIC);
        return Facts { size: 4, align: 4, depth: 0, traits };
    }
    if let Some((columns, rows)) = ty.dimensions() {
        let column = numeric_facts(ty.with_lanes(rows), scalar);
        let traits = column
            .traits
            .union(Traits::unless_row_aligned(column.stride()))
            .union(Traits::unless_filled(column.size, column.stride()));
        return Facts { size: columns * column.stride(), align: column.align, depth: 2, traits };
    }
    let traits = Traits::PLAIN.union(Traits::CONSTRUCTIBLE).union(match scalar {
        Scalar::Bool => Traits::empty(),
        Scalar::AbstractInt | Scalar::AbstractFloat => Traits::ABSTRACT,
        Scalar::F16 => Traits::HOST_SHAREABLE.union(Traits::HAS_F16),
        Scalar::I32 | Scalar::U32 | Scalar::F32 => Traits::HOST_SHAREABLE,
    });
    let size = ty.lanes() * scalar.size();
    Facts { size, align: size.next_power_of_two(), depth: ty.is_vector() as u16, traits }
}
