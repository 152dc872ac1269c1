//! The memory that invocations share, and loads and stores through pointers.

use super::Machine;
use super::invocation::Invocation;
use super::races::Shadow;
use crate::Result;
use crate::bytes::{self, Pointer};
use crate::code::Slot;
use crate::data::Extent;
use tinct_ir::{Access, Span, Traits, Type};

/// A buffer, a texture, a workgroup variable, or what an argument points to.
pub(super) struct Region<'a> {
    pub name: &'a str,
    pub span: Span,
    /// A pointer, or a texture.
    pub ty: Type,
    pub bytes: Vec<u8>,
    /// Of a texture.
    pub extent: Extent,
    /// Whether the host gave bytes, and so gets bytes back.
    pub is_raw: bool,
    pub is_result: bool,
    /// Only for memory that could have a race.
    pub shadow: Option<Shadow>,
}

impl Machine<'_> {
    pub(super) fn load(&mut self, me: &mut Invocation, from: Pointer, to: Slot) -> Result {
        let size = self.charge_for(to.ty);
        match from.region {
            Pointer::OWN => me.copy(to.at, from.offset, size),
            Pointer::NOWHERE => me.memory[bytes::range(to.at, size)].fill(0),
            region => {
                self.watch(me, from, size, Access::Read)?;
                let source = &self.regions[region as usize].bytes[bytes::range(from.offset, size)];
                me.memory[bytes::range(to.at, size)].copy_from_slice(source);
            }
        }
        Ok(())
    }

    pub(super) fn store(&mut self, me: &mut Invocation, to: Pointer, from: Slot) -> Result {
        let size = self.charge_for(from.ty);
        match to.region {
            Pointer::OWN => me.copy(to.offset, from.at, size),
            Pointer::NOWHERE => {}
            region => bytes::for_each_stretch(&self.module.types, from.ty, 0, &mut |at, size| {
                self.watch(me, to.plus(at), size, Access::Write)?;
                let source = &me.memory[bytes::range(from.at + at, size)];
                let target = bytes::range(to.offset + at, size);
                self.regions[region as usize].bytes[target].copy_from_slice(source);
                Result::Ok(())
            })?,
        }
        Ok(())
    }

    /// Counts the moving of a value, and gives its size. Padding has it taken apart, level by level.
    #[inline]
    fn charge_for(&mut self, ty: Type) -> u32 {
        let facts = self.module.types.facts(ty);
        let levels = if facts.traits.contains(Traits::PADDED) { facts.depth.into() } else { 1 };
        self.charge(facts.size.saturating_mul(levels));
        facts.size
    }
}
