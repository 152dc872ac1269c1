//! The targets lay uniform buffers out in rows of 16 bytes. This finds the structs that would then
//! not have WGSL's layout.

use super::{Facts, Member, Traits};

const ROW: u64 = 16;

/// Follows a struct's members in order.
#[derive(Default)]
pub(super) struct RowLayout {
    /// Of the last member's own bytes.
    end: u64,
    after_aggregate: bool,
    /// The last member may end in padding, which Direct3D would fill.
    has_room_inside: bool,
}

impl RowLayout {
    /// Gives the rules that the member breaks.
    pub(super) fn add(&mut self, member: &Member, facts: Facts) -> Traits {
        let (offset, size) = (u64::from(member.offset), u64::from(facts.size));
        let is_aggregate = member.ty.is_tabled() || member.ty.is_matrix();
        let mut broken = match is_aggregate || self.after_aggregate {
            true => Traits::unless_row_aligned(member.offset),
            false => Traits::empty(),
        };
        // Direct3D packs a scalar or vector into the row that it has begun, if it fits there.
        let is_in_place = if is_aggregate || size == ROW || self.end % ROW + size > ROW {
            offset == self.end.next_multiple_of(ROW)
        } else {
            offset == self.end && !self.has_room_inside
        };
        broken.set(Traits::BREAKS_PACKING, !is_in_place);
        let has_room_inside = is_aggregate && facts.traits.contains(Traits::PADDED);
        *self = RowLayout { end: offset + size, after_aggregate: is_aggregate, has_room_inside };
        broken
    }

    /// Gives the rules that the struct breaks by having this size.
    pub(super) fn end(&self, size: u32) -> Traits {
        match u64::from(size) > self.end.next_multiple_of(ROW) {
            true => Traits::BREAKS_PACKING,
            false => Traits::empty(),
        }
    }
}
