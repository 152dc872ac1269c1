//! Byte offsets, kept in a form from which rows and lanes can be worked out at compile time.

use crate::engine::Builder;
use tinct_ir::BinaryOp::{And, ShiftRight};
use tinct_ir::Value;

/// `known + count * scale` bytes, where only `count` waits for run time.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    known: u32,
    count: Option<Value>,
    scale: u32,
}

impl Offset {
    pub(super) const ZERO: Offset = Offset { known: 0, count: None, scale: 0 };

    pub(super) fn plus(self, bytes: u32) -> Offset {
        Offset { known: self.known.wrapping_add(bytes), ..self }
    }

    /// Adds `count * scale` bytes.
    pub(super) fn plus_scaled(self, b: &mut Builder<'_>, count: Value, scale: u32) -> Offset {
        if let Some(known) = b.module.integer(count) {
            return self.plus((known as u32).wrapping_mul(scale));
        }
        let Some(outer) = self.count else { return Offset { count: Some(count), scale, ..self } };
        let common = 1 << (self.scale | scale).trailing_zeros();
        let (outer, inner) =
            (times(b, outer, self.scale / common), times(b, count, scale / common));
        Offset { count: Some(b.add(outer, inner)), scale: common, ..self }
    }

    pub(super) fn value(self, b: &mut Builder<'_>) -> Value {
        self.piece(b, 1)
    }

    /// Which piece of `size` bytes this falls in.
    pub(super) fn piece(self, b: &mut Builder<'_>, size: u32) -> Value {
        let Some(count) = self.count else { return b.u32(self.known / size) };
        if !self.scale.is_multiple_of(size) {
            let finer = self.piece(b, 1 << self.scale.trailing_zeros());
            return b.binary(
                finer,
                ShiftRight,
                size.trailing_zeros() - self.scale.trailing_zeros(),
            );
        }
        let unknown = times(b, count, self.scale / size);
        if self.known < size { unknown } else { b.add(unknown, self.known / size) }
    }

    /// How far this is into its piece of `size` bytes, if that is known.
    pub(super) fn within(self, size: u32) -> Option<u32> {
        self.scale.is_multiple_of(size).then_some(self.known % size)
    }

    /// Which piece of `size` bytes this falls in, of the enclosing piece of `outer` bytes.
    pub(super) fn lane(self, b: &mut Builder<'_>, size: u32, outer: u32) -> Value {
        if let Some(bytes) = self.within(outer) {
            return b.u32(bytes / size);
        }
        let piece = self.piece(b, size);
        b.binary(piece, And, outer / size - 1)
    }
}

fn times(b: &mut Builder<'_>, value: Value, factor: u32) -> Value {
    if factor == 1 { value } else { b.multiply(value, factor) }
}
