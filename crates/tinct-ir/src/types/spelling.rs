//! Types as WGSL spells them, for messages and the IR's text form.

use super::{Count, Dimension, Texture, TextureClass, Type, TypeKind};
use crate::{AddressSpace, Module, Op};
use std::fmt::{self, Display, Formatter};

impl Module {
    pub fn spell(&self, ty: Type) -> impl Display {
        fmt::from_fn(move |f| self.write_type(f, ty))
    }

    fn write_type(&self, f: &mut Formatter<'_>, ty: Type) -> fmt::Result {
        match self.types.kind(ty) {
            TypeKind::Void => f.write_str("void"),
            TypeKind::Error => f.write_str("{unknown}"),
            TypeKind::Scalar(scalar) => f.write_str(scalar.name()),
            TypeKind::Vector { scalar, lanes } => write!(f, "vec{lanes}<{}>", scalar.name()),
            TypeKind::Matrix { scalar, columns, rows } => {
                write!(f, "mat{columns}x{rows}<{}>", scalar.name())
            }
            TypeKind::Atomic(scalar) => write!(f, "atomic<{}>", scalar.name()),
            TypeKind::Array { element, count } => match self.spell_count(count) {
                Some(count) => write!(f, "array<{}, {count}>", self.spell(element)),
                None => write!(f, "array<{}>", self.spell(element)),
            },
            TypeKind::Struct(id) => f.write_str(&self.names[self.types[id].name]),
            TypeKind::Buffer(bytes) => match self.spell_count(bytes) {
                Some(bytes) => write!(f, "buffer<{bytes}>"),
                None => f.write_str("buffer"),
            },
            TypeKind::Texture(texture) => texture.fmt(f),
            TypeKind::Sampler { comparison: false } => f.write_str("sampler"),
            TypeKind::Sampler { comparison: true } => f.write_str("sampler_comparison"),
            TypeKind::Pointer { space: AddressSpace::Storage, pointee, access } => {
                write!(f, "ptr<storage, {}, {access}>", self.spell(pointee))
            }
            TypeKind::Pointer { space, pointee, .. } => {
                write!(f, "ptr<{space}, {}>", self.spell(pointee))
            }
        }
    }

    fn spell_count(&self, count: Count) -> Option<String> {
        let expr = match count {
            Count::Runtime => return None,
            Count::Fixed(count) => return Some(count.to_string()),
            Count::Override(expr) => &self.overrides[expr],
        };
        Some(match expr.op {
            Op::Override(id) => self.names[self.overrides[id].name].to_owned(),
            _ => self.names.source()[expr.span.range()].to_owned(),
        })
    }
}

impl Display for Texture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let class = match self.class {
            TextureClass::External => return f.write_str("texture_external"),
            TextureClass::Sampled(_) => "",
            TextureClass::Depth => "depth_",
            TextureClass::Storage(..) => "storage_",
        };
        let multisampled = if self.multisampled { "multisampled_" } else { "" };
        let dimension = match self.dimension {
            Dimension::D1 => "1d",
            Dimension::D2 => "2d",
            Dimension::D3 => "3d",
            Dimension::Cube => "cube",
        };
        let array = if self.arrayed { "_array" } else { "" };
        ["texture_", class, multisampled, dimension, array]
            .into_iter()
            .try_for_each(|it| f.write_str(it))?;
        match self.class {
            TextureClass::Sampled(scalar) => write!(f, "<{}>", scalar.name()),
            TextureClass::Storage(format, access) => write!(f, "<{format}, {access}>"),
            TextureClass::Depth | TextureClass::External => Ok(()),
        }
    }
}
