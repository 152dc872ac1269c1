//! The overloads of the texture functions. [`Role::of`] gives the order of the parameters; here
//! are the textures that each function takes, and the type that goes with each role.

use super::Signature;
use super::scalars::Scalars;
use crate::Builtin::{self, *};
use crate::{Access, Dimension, Role, Scalar, Texture, TextureClass, Type, Types};

/// Whether `builtin` has an overload for `texture`.
pub(super) fn accepts(builtin: Builtin, texture: Texture) -> bool {
    let Texture { dimension, arrayed, multisampled, class } = texture;
    let depth = class == TextureClass::Depth && !multisampled;
    let filterable = class == TextureClass::Sampled(Scalar::F32) && !multisampled;
    match (builtin, class) {
        (TextureDimensions, _) => true,
        (TextureNumLayers, _) => arrayed,
        (TextureNumLevels, _) => texture.has_mip_levels(),
        (TextureNumSamples, _) => multisampled,
        (TextureLoad, TextureClass::Storage(_, access)) => access != Access::Write,
        (TextureLoad, _) => dimension != Dimension::Cube,
        (TextureStore, TextureClass::Storage(_, access)) => access != Access::Read,
        (TextureGather, _) => texture.has_mip_levels() && dimension.extents() == 2,
        (TextureSample | TextureSampleLevel, _) => filterable || depth,
        (TextureSampleBias | TextureSampleGrad, _) => filterable && dimension != Dimension::D1,
        (TextureGatherCompare | TextureSampleCompare | TextureSampleCompareLevel, _) => depth,
        (TextureSampleBaseClampToEdge, TextureClass::External) => true,
        (TextureSampleBaseClampToEdge, _) => filterable && dimension == Dimension::D2 && !arrayed,
        _ => false,
    }
}

/// The parameters for a texture that `builtin` accepts.
pub(super) fn roles(builtin: Builtin, texture: Texture) -> impl Iterator<Item = Role> {
    let offsets = matches!(texture.dimension, Dimension::D2 | Dimension::D3);
    Role::of(builtin, texture).filter(move |&role| role != Role::Offset || offsets)
}

/// Whether a call may end before this parameter.
pub(super) fn is_optional(builtin: Builtin, role: Role) -> bool {
    role == Role::Offset || (role == Role::Level && builtin == TextureDimensions)
}

/// What a parameter takes.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Texture,
    Sampler(Type),
    /// A scalar or vector of so many lanes.
    Lanes(u32, Scalars),
}

impl Slot {
    pub(super) fn of(builtin: Builtin, texture: Texture, role: Role) -> Slot {
        const INTEGER: Scalars = Scalars::of(&[Scalar::I32, Scalar::U32]);
        const FLOAT: Scalars = Scalars::of(&[Scalar::F32]);
        let coordinates = texture.dimension.coordinates();
        let compares = matches!(
            builtin,
            TextureGatherCompare | TextureSampleCompare | TextureSampleCompareLevel
        );
        let blends_levels = builtin == TextureSampleLevel && texture.class != TextureClass::Depth;
        match role {
            Role::Texture => Slot::Texture,
            Role::Sampler if compares => Slot::Sampler(Type::SAMPLER_COMPARISON),
            Role::Sampler => Slot::Sampler(Type::SAMPLER),
            Role::Coords if matches!(builtin, TextureLoad | TextureStore) => {
                Slot::Lanes(coordinates, INTEGER)
            }
            Role::Coords | Role::Ddx | Role::Ddy => Slot::Lanes(coordinates, FLOAT),
            Role::Level if blends_levels => Slot::Lanes(1, FLOAT),
            Role::Bias | Role::DepthRef => Slot::Lanes(1, FLOAT),
            Role::Component | Role::ArrayIndex | Role::Level | Role::SampleIndex => {
                Slot::Lanes(1, INTEGER)
            }
            Role::Offset => Slot::Lanes(coordinates, const { Scalars::of(&[Scalar::I32]) }),
            Role::Texel => Slot::Lanes(4, Scalars::of(&[texture.channel()])),
        }
    }

    /// What `arg` converts to, if it fits.
    pub(super) fn param(self, types: &Types, arg: Type) -> Option<Type> {
        match self {
            Slot::Texture => types.texture(arg).and(Some(arg)),
            Slot::Sampler(sampler) => (arg == sampler).then_some(arg),
            Slot::Lanes(lanes, allowed) if arg.lanes() == lanes => {
                Some(arg.with_scalar(allowed.target_for(arg.scalar()?)?))
            }
            Slot::Lanes(..) => None,
        }
    }
}

pub(super) fn result(builtin: Builtin, texture: Texture) -> Type {
    match builtin {
        TextureDimensions => Type::vector(Scalar::U32, texture.dimension.extents()),
        TextureNumLayers | TextureNumLevels | TextureNumSamples => Type::U32,
        TextureGather | TextureGatherCompare => Type::vector(texture.channel(), 4),
        TextureStore => Type::VOID,
        _ => texture.texel(),
    }
}

pub(super) fn resolve(types: &Types, builtin: Builtin, args: &[Type]) -> Option<Signature> {
    let texture = args.iter().find_map(|&arg| types.texture(arg))?;
    if !accepts(builtin, texture) {
        return None;
    }
    let mut signature = Signature { result: result(builtin, texture), ..Signature::EMPTY };
    let mut roles = roles(builtin, texture);
    for &arg in args {
        let role = roles.next()?;
        let param = Slot::of(builtin, texture, role).param(types, arg)?;
        signature.push(param, matches!(role, Role::Component | Role::Offset));
    }
    roles.next().is_none_or(|role| is_optional(builtin, role)).then_some(signature)
}
