//! Textures, whose texels are kept as the shader sees them: a `vec4`, or a depth.

use super::encode::Part;
use super::{Decoder, Encoder, Value};
use crate::{Result, bytes};
use tinct_ir::eval::run_time;
use tinct_ir::{Dimension, Number, Scalar, TexelFormat, Texture, TextureClass};

pub(crate) const TEXTURE_FORM: &str =
    r#"a texture is given as `{"size": [2, 1], "texels": [[0, 0, 0, 1], [1, 1, 1, 1]]}`"#;

/// How many texels a texture has. They lie in order of level, layer or depth, row, column and sample.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// The width, the height, and the depth or the number of layers.
    size: [u32; 3],
    is_volume: bool,
    pub levels: u32,
    pub samples: u32,
}

impl Extent {
    pub(crate) fn at_level(self, level: u32) -> [u32; 3] {
        let [width, height, depth] = self.size.map(|extent| (extent >> level).max(1));
        [width, height, if self.is_volume { depth } else { self.size[2] }]
    }

    /// How many texels the levels before this one have.
    pub(crate) fn texels_before(self, level: u32) -> u64 {
        let count = |level| self.at_level(level).map(u64::from).into_iter();
        let count = |level| count(level).fold(self.samples.into(), u64::saturating_mul);
        (0..level).map(count).fold(0, u64::saturating_add)
    }
}

fn size_count(texture: Texture) -> u32 {
    texture.dimension.extents() + u32::from(texture.arrayed)
}

impl Encoder<'_> {
    pub(crate) fn texture(mut self, texture: Texture, value: &Value) -> Result<(Vec<u8>, Extent)> {
        if let Value::Bytes(_) = value {
            return Err(self
                .error("cannot be raw bytes, as a texture needs a size")
                .note(TEXTURE_FORM));
        }
        let keys = ["size", "levels", "samples", "texels"];
        let given = self.members(value, keys.into_iter(), "a texture")?;
        let (Some(sizes), count) = (given[0].and_then(Value::items), size_count(texture)) else {
            return Err(self.error("needs a `size`, such as `[4, 4]`"));
        };
        if sizes.len() != count as usize {
            return Err(self.error(format_args!("needs a `size` of {count} numbers")));
        }
        let mut size = [1; 3];
        for (extent, value) in size.iter_mut().zip(sizes) {
            *extent = self.count("size", Some(value), u32::MAX)?;
        }
        let is_volume = texture.dimension == Dimension::D3;
        let longest = size[..2 + usize::from(is_volume)].iter().fold(1, |a, &b| b.max(a));
        let most_levels = if texture.has_mip_levels() { longest.ilog2() + 1 } else { 1 };
        let levels = self.count("levels", given[1], most_levels)?;
        let samples = self.count("samples", given[2], if texture.multisampled { 64 } else { 1 })?;
        let extent = Extent { size, is_volume, levels, samples };

        let (texels, texel) = (extent.texels_before(levels), texture.texel());
        self.reserve(texels.saturating_mul((4 * texel.lanes()).into()))?;
        self.path.push(Part::Name("texels"));
        match given[3] {
            Some(Value::Bytes(bytes)) if bytes.len() == self.bytes.len() => {
                self.bytes.copy_from_slice(bytes);
            }
            Some(list) => self.write_list(texel, Some(texels as u32), list, 0)?,
            None => {}
        }
        if let TextureClass::Storage(format, _) = texture.class {
            self.bytes.chunks_mut(16).for_each(|texel| quantize(format, texture.channel(), texel));
        }
        Ok((self.bytes, extent))
    }

    fn count(&mut self, key: &'static str, value: Option<&Value>, most: u32) -> Result<u32> {
        match value {
            None => Ok(1),
            Some(&Value::Integer(count)) if (1..=most.into()).contains(&count) => Ok(count as u32),
            Some(other) => {
                self.path.push(Part::Name(key));
                Err(self.mismatch(format_args!("from 1 to {most}"), other))
            }
        }
    }
}

impl Decoder<'_> {
    /// Of a storage texture.
    pub(crate) fn texture(
        &mut self,
        texture: Texture,
        extent: Extent,
        is_raw: bool,
    ) -> Result<Value> {
        let size = extent.size.into_iter().take(size_count(texture) as usize).collect();
        let texels = match is_raw {
            true => Value::Bytes(self.bytes.to_vec()),
            false => self.decode_list(texture.texel(), None, 0)?,
        };
        Ok(Value::of([("size", size), ("texels", texels)]))
    }
}

/// Makes a texel what it would be once stored in `format` and loaded again.
pub(crate) fn quantize(format: TexelFormat, channel: Scalar, texel: &mut [u8]) {
    for (index, bits) in (0..).zip(channel_bits(format)) {
        let stored = match bytes::number(texel, 4 * index, channel) {
            _ if bits == 0 => run_time::convert(Number::Bool(index == 3), channel),
            Number::U32(value) => Number::U32(value.min(u32::MAX >> (32 - bits))),
            Number::I32(value) => {
                Number::I32(value.clamp(i32::MIN >> (32 - bits), i32::MAX >> (32 - bits)))
            }
            Number::F32(value) if bits < 32 => Number::F32(narrow(format, bits, value)),
            exact => exact,
        };
        bytes::set_number(texel, 4 * index, stored);
    }
}

fn narrow(format: TexelFormat, bits: u32, value: f32) -> f32 {
    let normalized = |low: f32, bits: u32| {
        let steps = ((1 << bits) - 1) as f32;
        (value.clamp(low, 1.0) * steps).round() / steps
    };
    match format.name() {
        name if name.ends_with("unorm") => normalized(0.0, bits),
        name if name.ends_with("snorm") => normalized(-1.0, bits - 1),
        _ => {
            // The unsigned floats are binary16 without the sign and the lowest bits.
            let (value, dropped) =
                if bits == 16 { (value, 0) } else { (value.max(0.0), 15 - bits) };
            let half = run_time::to_bits(run_time::convert(Number::F32(value), Scalar::F16));
            let half = run_time::from_bits(Scalar::F16, half >> dropped << dropped);
            half.float().expect("a float") as f32
        }
    }
}

/// The width of each channel, or 0 where the format has none.
fn channel_bits(format: TexelFormat) -> [u32; 4] {
    match format {
        TexelFormat::Rgb10a2unorm | TexelFormat::Rgb10a2uint => [10, 10, 10, 2],
        TexelFormat::Rg11b10ufloat => [11, 11, 10, 0],
        // The rest are named by a letter for each channel, and then the width of all.
        _ => {
            let name = format.name();
            let channels = name.find(|c: char| c.is_ascii_digit()).expect("a width");
            let bits = name.trim_matches(char::is_alphabetic).parse().expect("a width");
            std::array::from_fn(|index| if index < channels { bits } else { 0 })
        }
    }
}
