//! Finding an entry point's inputs and outputs, each of which is a value or a member of a struct.

use crate::engine::Builder;
use smallvec::SmallVec;
use tinct_ir::{BuiltinValue, Function, Io, Member, Module, Op, Purpose, Type, Value};

/// The attributes of a parameter or result, or of each of its members.
pub(super) fn attributes(module: &Module, ty: Type, io: Io) -> impl Iterator<Item = Io> {
    let members = module.types.structure(ty).map_or(&[][..], |structure| &structure.members);
    members.iter().map(|member| member.io).chain(members.is_empty().then_some(io))
}

/// Those of every input of an entry point.
pub(super) fn input_attributes(module: &Module, function: &Function) -> impl Iterator<Item = Io> {
    function.params().flat_map(|(_, param)| {
        let Op::Param(io) = param.op else { unreachable!("not a parameter") };
        attributes(module, param.ty, io)
    })
}

/// Tells whether an entry point has one of some built-in inputs or outputs, be they in its signature
/// or in variables. Either may hold while `io-variables` is waiting to share a walk.
pub(super) fn has_builtin(
    module: &Module,
    function: &Function,
) -> impl Fn(&[BuiltinValue]) -> bool + use<> {
    let mut found = 0_u64;
    let mut note = |io: Io| found |= io.builtin().map_or(0, |value| 1 << value as u32);
    input_attributes(module, function).for_each(&mut note);
    attributes(module, function.header.result, function.header.result_io).for_each(&mut note);
    for (_, global) in module.live_globals() {
        if let Purpose::Io(io) = global.purpose {
            note(io);
        }
    }
    move |wanted| wanted.iter().any(|&value| found & 1 << value as u32 != 0)
}

/// Each input of an entry point, as a member. One that is a parameter has the function's name.
pub(super) fn inputs(module: &Module, function: &Function) -> Vec<Member> {
    let mut inputs = Vec::new();
    for (id, param) in function.params() {
        match (module.types.structure(param.ty), param.op) {
            (Some(structure), _) => inputs.extend(&structure.members),
            (None, Op::Param(io)) => {
                let name = function.body.name_of(id).unwrap_or(function.header.name);
                inputs.push(Member { io, span: param.span, ..Member::new(name, param.ty) });
            }
            _ => unreachable!("not a parameter"),
        }
    }
    inputs
}

/// A parameter or result, with each part that has a `wanted` attribute replaced by what `change`
/// makes of it.
pub(super) fn change_parts(
    b: &mut Builder<'_>,
    value: Value,
    io: Io,
    wanted: impl Fn(Io) -> bool,
    mut change: impl FnMut(&mut Builder<'_>, Value, Io) -> Value,
) -> Value {
    let ty = b.ty(value);
    let attributes = SmallVec::<[Io; 8]>::from_iter(attributes(b.module, ty, io));
    if !attributes.iter().any(|&io| wanted(io)) {
        return value;
    }
    if b.module.types.structure(ty).is_none() {
        return change(b, value, io);
    }
    let part = |(index, io)| {
        let part = b.component(value, index);
        if wanted(io) { change(b, part, io) } else { part }
    };
    let parts: SmallVec<[Value; 8]> = (0..).zip(attributes).map(part).collect();
    b.construct(ty, parts)
}
