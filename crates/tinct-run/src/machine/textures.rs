//! The texture functions that need no sampler.

use super::Machine;
use super::invocation::Invocation;
use crate::Result;
use crate::bytes::{self, Pointer};
use crate::code::Slot;
use crate::data::quantize;
use tinct_ir::{Builtin, Code, Role, TextureClass};

impl Machine<'_> {
    pub(super) fn texture_call(
        &mut self,
        me: &mut Invocation,
        builtin: Builtin,
        region: u32,
        to: Slot,
        args: &[Slot],
    ) -> Result {
        let texture = self.module.types.texture(args[0].ty).expect("a texture");
        let extent = self.regions[region as usize].extent;
        let arg = |role| Role::of(builtin, texture).zip(args).find(|&(is, _)| is == role);
        let arg = |role| arg(role).map(|(_, &slot)| slot);
        let within = |what: &str, index: Option<i64>, count: u32| match index.unwrap_or(0) {
            index if (0..count.into()).contains(&index) => Ok(index as u32),
            index => {
                let name = self.regions[region as usize].name;
                let message =
                    format!("{what} {index} is out of bounds for `{name}`, which has {count}");
                Err(self.fault(me, Code::IndexOutOfBounds, message))
            }
        };
        let integer = |role| arg(role).map(|slot| me.integer(slot));
        let level = within("level", integer(Role::Level), extent.levels)?;
        let size = extent.at_level(level);

        let Some(coords) = arg(Role::Coords) else {
            let words = match builtin {
                Builtin::TextureNumLayers => &size[2..],
                Builtin::TextureNumLevels => &[extent.levels],
                Builtin::TextureNumSamples => &[extent.samples],
                _ => &size[..to.ty.lanes() as usize],
            };
            for (lane, &word) in (0..).zip(words) {
                bytes::set_word(&mut me.memory, to.at + 4 * lane, word);
            }
            return Ok(());
        };
        let coords = me.operand(coords).lanes;
        let coord = |axis: usize| coords.get(axis).and_then(|lane| lane.integer());
        let x = within("column", coord(0), size[0])?;
        let y = within("row", coord(1), size[1])?;
        let z = within("layer", coord(2).or(integer(Role::ArrayIndex)), size[2])?;
        let sample = within("sample", integer(Role::SampleIndex), extent.samples)?;
        let texel = ((z * size[1] + y) * size[0] + x) * extent.samples + sample;
        let offset = (extent.texels_before(level) as u32 + texel) * 4 * texture.texel().lanes();
        let pointer = Pointer { region, offset, end: u32::MAX };

        let (Some(value), TextureClass::Storage(format, _)) = (arg(Role::Texel), texture.class)
        else {
            return self.load(me, pointer, to);
        };
        self.store(me, pointer, value)?;
        let stored = &mut self.regions[region as usize].bytes[bytes::range(offset, 16)];
        quantize(format, texture.channel(), stored);
        Ok(())
    }
}
