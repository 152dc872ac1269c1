//! That a module has the [`Properties`] it claims, as far as one look at each instruction can tell.

use super::{Verdict, ensure};
use crate::{
    AddressSpace, Body, Inst, Module, Op, Properties, TextureClass, Traits, Type, TypeKind,
};
use crate::{BuiltinValue, Purpose, Value};

/// Fails if the module claims any of the `broken` properties.
fn deny(module: &Module, broken: Properties) -> Verdict {
    let claimed = module.properties & broken;
    ensure!(claimed.is_empty(), "this breaks {claimed:?}");
    Ok(())
}

pub(super) fn module(module: &Module) -> Verdict {
    let mut broken = Properties::empty();
    let is_single = module.contents.roots.len() == 1 && module.entry_points().count() == 1;
    broken.set(Properties::SINGLE_ENTRY_POINT, !is_single);
    let has_signature = module.entry_points().any(|(_, function, _)| {
        function.header.result != Type::VOID || function.params().next().is_some()
    });
    let has_linear_index = module.live_globals().any(|(_, global)| {
        use BuiltinValue::{GlobalInvocationIndex, WorkgroupIndex};
        matches!(global.purpose, Purpose::Io(io)
            if matches!(io.builtin(), Some(GlobalInvocationIndex | WorkgroupIndex)))
    });
    broken.set(Properties::IO_VARIABLES, has_signature || has_linear_index);
    deny(module, broken).map_err(|reason| format!("in the entry points: {reason}"))
}

pub(super) fn ty(module: &Module, ty: Type) -> Verdict {
    let mut broken = match module.types.kind(ty.pointee()) {
        TypeKind::Buffer(_) => Properties::PORTABLE_BUFFERS,
        TypeKind::Texture(texture) if texture.class == TextureClass::External => {
            Properties::NO_EXTERNAL_TEXTURES
        }
        _ => Properties::empty(),
    };
    let traits = module.types.traits(ty.pointee());
    broken.set(Properties::NO_OVERRIDES, traits.contains(Traits::OVERRIDE_SIZED));
    if ty.space() == Some(AddressSpace::Uniform) && traits.contains(Traits::BREAKS_STD140) {
        broken |= Properties::PORTABLE_BUFFERS;
    }
    deny(module, broken)
}

pub(super) fn instruction(module: &Module, body: &Body, inst: &Inst) -> Verdict {
    let type_of = |value| module.type_of(body, value);
    let is_whole_buffer_access = |pointer: Type| {
        use AddressSpace::{Immediate, Storage, Uniform};
        matches!(pointer.space(), Some(Uniform | Storage | Immediate))
            && module.types.is_aggregate(pointer.pointee())
    };
    let is_direct = |&arg: &Value| match type_of(arg).space() {
        Some(space) => {
            let op = body.definition(arg).map(|definition| definition.op);
            space == AddressSpace::Function && matches!(op, Some(Op::Var(_) | Op::Param(_)))
        }
        None => !module.types.traits(type_of(arg)).contains(Traits::HANDLE),
    };
    let broken = match inst.op {
        Op::Load(pointer) | Op::Store { pointer, .. }
            if is_whole_buffer_access(type_of(pointer)) =>
        {
            Properties::SPLIT_BUFFER_ACCESS
        }
        Op::Call { args, .. } if !body[args].iter().all(is_direct) => Properties::DIRECT_ACCESS,
        Op::Index { base, .. } if !inst.ty.is_pointer() && !type_of(base).is_vector() => {
            Properties::NO_VALUE_INDEXING
        }
        _ => Properties::empty(),
    };
    deny(module, broken)
}
