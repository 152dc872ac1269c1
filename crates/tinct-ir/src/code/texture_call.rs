//! Which argument of a texture function is which.

use crate::{Builtin, Texture, TextureClass, Type, Types, Value};

/// What an argument of a texture function is for. They always come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The channel that `textureGather` reads.
    Component,
    Texture,
    Sampler,
    Coords,
    ArrayIndex,
    Level,
    SampleIndex,
    Bias,
    DepthRef,
    Ddx,
    Ddy,
    Offset,
    /// What `textureStore` writes.
    Texel,
}

impl Role {
    /// The parameters of `builtin` for a texture that it accepts. A call may leave out an
    /// `Offset`, and the `Level` of `textureDimensions`.
    pub fn of(builtin: Builtin, texture: Texture) -> impl Iterator<Item = Role> {
        use Role::*;
        let all: &[Role] = match builtin {
            Builtin::TextureDimensions => &[Texture, Level],
            Builtin::TextureLoad => &[Texture, Coords, ArrayIndex, Level, SampleIndex],
            Builtin::TextureStore => &[Texture, Coords, ArrayIndex, Texel],
            Builtin::TextureGather => &[Component, Texture, Sampler, Coords, ArrayIndex, Offset],
            Builtin::TextureSample => &[Texture, Sampler, Coords, ArrayIndex, Offset],
            Builtin::TextureSampleBaseClampToEdge => &[Texture, Sampler, Coords],
            Builtin::TextureSampleBias => &[Texture, Sampler, Coords, ArrayIndex, Bias, Offset],
            Builtin::TextureSampleGrad => &[Texture, Sampler, Coords, ArrayIndex, Ddx, Ddy, Offset],
            Builtin::TextureSampleLevel => &[Texture, Sampler, Coords, ArrayIndex, Level, Offset],
            Builtin::TextureGatherCompare
            | Builtin::TextureSampleCompare
            | Builtin::TextureSampleCompareLevel => {
                &[Texture, Sampler, Coords, ArrayIndex, DepthRef, Offset]
            }
            _ => &[Texture],
        };
        all.iter().copied().filter(move |role| match role {
            Component => texture.class != TextureClass::Depth,
            ArrayIndex => texture.arrayed,
            Level => texture.has_mip_levels(),
            SampleIndex => texture.multisampled,
            _ => true,
        })
    }
}

/// The arguments of a call to a texture function, by role.
#[derive(Clone, Copy, Debug)]
pub struct TextureCall {
    pub texture: Texture,
    args: [Option<Value>; Role::Texel as usize + 1],
}

impl TextureCall {
    pub fn new(
        types: &Types,
        builtin: Builtin,
        args: &[Value],
        type_of: impl Fn(Value) -> Type,
    ) -> TextureCall {
        let texture = args.iter().find_map(|&arg| types.texture(type_of(arg)));
        let texture = texture.expect("a texture function takes a texture");
        let mut call = TextureCall { texture, args: Default::default() };
        for (role, &arg) in Role::of(builtin, texture).zip(args) {
            call.set(role, arg);
        }
        call
    }

    pub fn get(&self, role: Role) -> Option<Value> {
        self.args[role as usize]
    }

    pub fn set(&mut self, role: Role, arg: Value) {
        self.args[role as usize] = Some(arg);
    }

    /// The arguments in WGSL's order.
    pub fn args(&self) -> impl Iterator<Item = Value> + use<> {
        self.args.into_iter().flatten()
    }
}

/// An argument that the call is known to have.
impl std::ops::Index<Role> for TextureCall {
    type Output = Value;

    fn index(&self, role: Role) -> &Value {
        self.args[role as usize].as_ref().expect("the call has this argument")
    }
}
