//! Few targets have a BGRA storage format. So the texture is bound as RGBA, and each texel has its
//! red and blue swapped on the way in or out.

use crate::engine::{Copier, Plan, Planner, Result};
use crate::transforms::has_texture;
use tinct_ir::{
    Builtin, Global, GlobalId, Inst, InstId, Module, Op, Role, TexelFormat, Texture, TextureClass,
    Type, Value,
};

const SWAP_RED_AND_BLUE: &[u8] = &[2, 1, 0, 3];

pub(super) fn plan(planner: &mut Planner<'_>) -> Result<Plan> {
    if !has_texture(planner.pending(), |texture| as_rgba(texture).is_some()) {
        return Ok(Plan::Nothing);
    }
    let module = planner.settle()?;
    let mut swapped = Vec::new();
    for &id in &module.contents.clone().globals {
        let global = module.globals[id];
        if let Some(ty) = rgba_type(module, global.ty) {
            module.globals.replace(id, Global { ty, ..global });
            swapped.push(id);
        }
    }
    Ok(Plan::pass(move |walk| {
        walk.rewrite_all(|c| c.source.iter().for_each(|(id, _)| swap(c, id, &swapped)))
    }))
}

fn as_rgba(texture: Texture) -> Option<Texture> {
    let TextureClass::Storage(TexelFormat::Bgra8unorm, access) = texture.class else { return None };
    Some(Texture { class: TextureClass::Storage(TexelFormat::Rgba8unorm, access), ..texture })
}

fn rgba_type(module: &mut Module, ty: Type) -> Option<Type> {
    let texture = as_rgba(module.types.texture(ty)?)?;
    Some(module.types.add_texture(texture))
}

fn swap(c: &mut Copier<'_>, id: InstId, swapped: &[GlobalId]) {
    let source = c.source[id];
    let was_bgra = |texture: Value| match texture.as_global() {
        Some(global) => swapped.binary_search(&global).is_ok(),
        None => {
            let ty = c.module.type_of(c.source, texture);
            c.module.types.texture(ty).and_then(as_rgba).is_some()
        }
    };
    let is_of_bgra = c.source.operands(source.op).next().is_some_and(was_bgra);
    let ty = rgba_type(c.module, source.ty).unwrap_or(source.ty);
    let inst = c.translate(Inst { ty, ..source }, |value| value);
    c.span = inst.span;
    match inst.op {
        Op::Builtin { builtin: Builtin::TextureLoad, .. } if is_of_bgra => {
            let texel = c.push(inst.op, ty);
            let texel = c.swizzle(texel, SWAP_RED_AND_BLUE);
            c.set(id, texel);
        }
        Op::Builtin { builtin: builtin @ Builtin::TextureStore, args, .. } if is_of_bgra => {
            let mut call = c.texture_call(builtin, args);
            call.set(Role::Texel, c.swizzle(call[Role::Texel], SWAP_RED_AND_BLUE));
            c.repeat_with(inst, call.args());
        }
        _ => c.replace(id, inst),
    }
}
