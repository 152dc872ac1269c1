//! Texture functions.

use crate::engine::Builder;
use tinct_ir::BinaryOp::Divide;
use tinct_ir::{Builtin, Inst, Role, Scalar, TextureCall, TextureClass, Type, Value};

pub(super) fn rewrite(
    b: &mut Builder<'_>,
    inst: Inst,
    builtin: Builtin,
    mut call: TextureCall,
) -> Option<Value> {
    match (builtin, call.texture.class) {
        (Builtin::TextureSampleBaseClampToEdge, TextureClass::Sampled(_)) => {
            Some(sample_clamped(b, inst.ty, &call))
        }
        (Builtin::TextureSampleBias, _) => {
            call.set(Role::Bias, b.clamp(call[Role::Bias], -16, 15.99));
            Some(b.repeat_with(inst, call.args()))
        }
        _ => None,
    }
}

/// `textureSampleBaseClampToEdge`: level 0, no nearer to an edge than half a texel.
fn sample_clamped(b: &mut Builder<'_>, ty: Type, call: &TextureCall) -> Value {
    let texture = call[Role::Texture];
    let size = b.builtin(Builtin::TextureDimensions, Type::U32.with_lanes(2), [texture]);
    let size = b.convert(size, Scalar::F32);
    let half = b.constant(b.ty(size), 0.5);
    let low = b.binary(half, Divide, size);
    let high = b.subtract(1, low);
    let coords = b.clamp(call[Role::Coords], low, high);
    let level = b.zero(Type::F32);
    b.builtin(Builtin::TextureSampleLevel, ty, [texture, call[Role::Sampler], coords, level])
}
