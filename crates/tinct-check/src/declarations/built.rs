//! The rules for declarations, applied to IR that was not made from WGSL.

use super::interface::{Direction, Interface};
use super::structs::check_locations;
use crate::attributes::{check_clip_distances, check_location_type};
use crate::failure::Fallible;
use crate::types::objection;
use tinct_ir::{AddressSpace, BuiltinValue, Function, Io, Module, Op, Span, Stage, Traits, Type};

/// Only the rules that the IR's verifier leaves alone, and that do not hold by construction.
pub(crate) fn check_built(module: &Module) -> Fallible {
    for (_, global) in module.live_globals() {
        check_pointer(module, global.ty, global.span)?;
    }
    for (_, function) in module.live_functions() {
        function.params().try_for_each(|(_, param)| check_pointer(module, param.ty, param.span))?;
        if let Some(entry) = function.header.entry {
            check_interface(module, function, entry.stage)?;
        }
    }
    Ok(())
}

fn check_pointer(module: &Module, pointer: Type, span: Span) -> Fallible {
    let (Some(space), ty) = (pointer.space(), pointer.pointee()) else { return Ok(()) };
    let is_open = module.types.traits(ty).contains(Traits::RUNTIME_SIZED);
    let unsized_ = (is_open && space != AddressSpace::Storage).then_some("its size is not fixed");
    if let Some(reason) = objection(&module.types, ty, space, pointer.access()).or(unsized_) {
        let ty = module.spell(ty);
        fail!(
            InvalidAddressSpace,
            span,
            "`{ty}` cannot be in the `{space}` address space: {reason}"
        );
    }
    Ok(())
}

/// For an entry point that takes no struct, and gives a struct or nothing.
fn check_interface(module: &Module, function: &Function, stage: Stage) -> Fallible {
    let add = |interface: &mut Interface, io: Io, ty: Type, span: Span| {
        match io.builtin() {
            Some(BuiltinValue::ClipDistances) => check_clip_distances(&module.types, ty, span)?,
            Some(_) => {}
            None => check_location_type(module, ty, span)?,
        }
        interface.add(io, ty, span)
    };
    let mut inputs = Interface::new(stage, Direction::Input);
    for (_, param) in function.params() {
        if let Op::Param(io) = param.op {
            add(&mut inputs, io, param.ty, param.span)?;
        }
    }
    inputs.check_locations()?;
    let Some(result) = module.types.structure(function.header.result) else { return Ok(()) };
    let mut outputs = Interface::new(stage, Direction::Output);
    check_locations(&result.members)?;
    result
        .members
        .iter()
        .try_for_each(|member| add(&mut outputs, member.io, member.ty, member.span))
}
