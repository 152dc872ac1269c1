//! Values as bytes. Everything has WGSL's memory layout, in a buffer or not, with a `bool` as a word.

use tinct_ir::eval::run_time::{self, Operand};
use tinct_ir::{Count, Number, Scalar, Traits, Type, Types};

#[inline]
pub(crate) fn word(bytes: &[u8], at: u32) -> u32 {
    u32::from_le_bytes(*bytes[at as usize..].first_chunk().expect("a whole word"))
}

#[inline]
pub(crate) fn set_word(bytes: &mut [u8], at: u32, word: u32) {
    bytes[range(at, 4)].copy_from_slice(&word.to_le_bytes());
}

#[inline]
pub(crate) fn range(at: u32, size: u32) -> std::ops::Range<usize> {
    at as usize..at as usize + size as usize
}

#[inline]
pub(crate) fn number(bytes: &[u8], at: u32, scalar: Scalar) -> Number {
    let bits = match scalar {
        Scalar::F16 => u16::from_le_bytes([bytes[at as usize], bytes[at as usize + 1]]).into(),
        _ => word(bytes, at),
    };
    run_time::from_bits(scalar, bits)
}

#[inline]
pub(crate) fn set_number(bytes: &mut [u8], at: u32, number: Number) {
    let bits = run_time::to_bits(number);
    match number {
        Number::F16(_) => bytes[range(at, 2)].copy_from_slice(&(bits as u16).to_le_bytes()),
        _ => set_word(bytes, at, bits),
    }
}

/// Where each scalar of a scalar, vector or matrix is, column by column.
#[inline]
fn lane_offsets(ty: Type, scalar: Scalar) -> impl Iterator<Item = u32> {
    let (columns, rows) = ty.dimensions().unwrap_or((1, ty.lanes()));
    (0..columns * rows).map(move |lane| {
        let padding = if rows == 3 { lane / 3 } else { 0 };
        (lane + padding) * scalar.size()
    })
}

#[inline]
pub(crate) fn operand(bytes: &[u8], at: u32, ty: Type) -> Operand {
    let scalar = ty.scalar().expect("a scalar, vector or matrix");
    let lanes = lane_offsets(ty, scalar).map(|offset| number(bytes, at + offset, scalar));
    Operand { ty, lanes: lanes.collect() }
}

/// Writes a scalar, vector or matrix, or a struct of two like members as `frexp` gives.
#[inline]
pub(crate) fn set_lanes(types: &Types, bytes: &mut [u8], at: u32, ty: Type, lanes: &[Number]) {
    if let Some(scalar) = ty.scalar() {
        for (offset, &lane) in lane_offsets(ty, scalar).zip(lanes) {
            set_number(bytes, at + offset, lane);
        }
        return;
    }
    for (index, half) in (0..).zip(lanes.chunks(lanes.len() / 2)) {
        set_lanes(types, bytes, at + types.offset(ty, index), types.component(ty, index), half);
    }
}

/// The number of members or elements of a composite. `None` for a scalar or a runtime-sized array.
pub(crate) fn component_count(types: &Types, ty: Type) -> Option<u32> {
    match (types.structure(ty), types.elements(ty)) {
        (Some(structure), _) => Some(structure.members.len() as u32),
        (_, Some((_, Count::Fixed(count)))) => Some(count),
        _ => None,
    }
}

/// Shows `visit` the offset and size of each stretch of a value that is not padding.
pub(crate) fn for_each_stretch<E>(
    types: &Types,
    ty: Type,
    at: u32,
    visit: &mut impl FnMut(u32, u32) -> Result<(), E>,
) -> Result<(), E> {
    let facts = types.facts(ty);
    if !facts.traits.contains(Traits::PADDED) {
        return visit(at, facts.size);
    }
    (0..component_count(types, ty).expect("only a composite has padding")).try_for_each(|index| {
        for_each_stretch(types, types.component(ty, index), at + types.offset(ty, index), visit)
    })
}

/// A pointer, or a texture.
#[derive(Clone, Copy)]
pub(crate) struct Pointer {
    /// An index of the shared regions, or one of the two constants here.
    pub region: u32,
    pub offset: u32,
    /// Where a runtime-sized array or a buffer ends.
    pub end: u32,
}

impl Pointer {
    pub(crate) const SIZE: u32 = 12;
    /// The invocation's own memory.
    pub(crate) const OWN: u32 = u32::MAX;
    /// A view that does not fit its buffer. It reads as zero, and takes no writes.
    pub(crate) const NOWHERE: u32 = u32::MAX - 1;

    pub(crate) fn own(offset: u32) -> Pointer {
        Pointer { region: Pointer::OWN, offset, end: u32::MAX }
    }

    #[inline]
    pub(crate) fn read(bytes: &[u8], at: u32) -> Pointer {
        Pointer { region: word(bytes, at), offset: word(bytes, at + 4), end: word(bytes, at + 8) }
    }

    #[inline]
    pub(crate) fn write(self, bytes: &mut [u8], at: u32) {
        set_word(bytes, at, self.region);
        set_word(bytes, at + 4, self.offset);
        set_word(bytes, at + 8, self.end);
    }

    #[inline]
    pub(crate) fn plus(self, bytes: u32) -> Pointer {
        Pointer { offset: self.offset.saturating_add(bytes), ..self }
    }

    /// How many bytes there are from here to the end.
    #[inline]
    pub(crate) fn rest(self) -> u32 {
        self.end.saturating_sub(self.offset)
    }
}
