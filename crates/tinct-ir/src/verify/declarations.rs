//! That declarations are well formed, and that what is recorded of them is true.

use super::{Verdict, ensure, promises};
use crate::{AddressSpace, Body, Global, Header, Module, Op, OpSet, Opcode, Properties, Purpose};
use crate::{Stage, Summary, Traits, Type, Value, ValueKind};
use hashbrown::HashSet;

pub(super) fn contents(module: &Module) -> Verdict {
    let contents = &module.contents;
    ensure!(contents.globals.is_sorted_by(|a, b| a < b), "the live variables are out of order");
    let mut listed = HashSet::new();
    let mut needed = HashSet::<_>::from_iter(contents.roots.iter().copied());
    let mut ops = OpSet::EMPTY;
    for (id, function) in module.live_functions() {
        let (name, summary) = (&module.names[function.header.name], function.body.summary());
        for callee in summary.callees.iter() {
            ensure!(
                listed.contains(&callee),
                "`{name}` calls a function that is not listed before it"
            );
            needed.insert(callee);
        }
        ensure!(listed.insert(id), "`{name}` is listed twice");
        ops |= summary.ops;
    }
    ensure!(needed == listed, "the live functions are not those that the roots reach");
    ensure!(ops == contents.ops, "the contents misreport the functions' instructions");
    Ok(())
}

pub(super) fn summary(body: &Body) -> Verdict {
    let mut actual = Summary::default();
    for inst in body.insts() {
        actual.ops.insert(Opcode::of(inst));
        body.operands(inst.op)
            .filter_map(Value::as_global)
            .for_each(|id| actual.globals.insert(id));
        if let Op::Call { callee, .. } = inst.op {
            actual.callees.insert(callee);
        }
    }
    actual.globals.sort();
    actual.callees.sort();
    ensure!(*body.summary() == actual, "the summary should be {actual:?}");
    ensure!(body.names().is_sorted_by(|a, b| a.0 < b.0), "the names are out of order");
    Ok(())
}

/// Whether something in a finished module may have this type.
#[inline]
pub(super) fn usable(module: &Module, ty: Type) -> Verdict {
    let is_abstract = module.types.traits(ty.pointee()).contains(Traits::ABSTRACT);
    ensure!(!is_abstract && ty.pointee() != Type::ERROR, "it uses `{}`", module.spell(ty));
    if module.properties.is_empty() { Ok(()) } else { promises::ty(module, ty) }
}

#[inline]
pub(super) fn operand(module: &Module, operand: Value) -> Verdict {
    match operand.kind() {
        ValueKind::Inst(_) => {}
        ValueKind::Const(constant) => usable(module, module.constants.ty(constant))?,
        ValueKind::Global(global) => {
            let name = &module.names[module.globals[global].name];
            ensure!(module.is_live(global), "`{name}` is not live");
        }
        ValueKind::Override(_) => {
            ensure!(!module.properties.contains(Properties::NO_OVERRIDES), "an override is left");
        }
    }
    Ok(())
}

/// The type of an operand that is outside any function.
fn early(module: &Module, value: Value) -> Result<Type, String> {
    let is_early = matches!(value.kind(), ValueKind::Const(_) | ValueKind::Override(_));
    ensure!(is_early, "{value:?} is no constant or override expression");
    early_or_global(module, value)
}

/// The type of an operand that is no instruction's result.
pub(super) fn early_or_global(module: &Module, value: Value) -> Result<Type, String> {
    operand(module, value)?;
    Ok(module.type_of(&Body::default(), value))
}

pub(super) fn global(module: &Module, global: &Global) -> Verdict {
    let (ty, space) = (global.ty, global.ty.space());
    usable(module, ty)?;
    let is_handle = module.types.traits(ty).contains(Traits::HANDLE);
    let is_memory = space.is_some_and(|space| space != AddressSpace::Function);
    ensure!(is_handle || is_memory, "a variable cannot be `{}`", module.spell(ty));
    let is_io = matches!(space, Some(AddressSpace::Input | AddressSpace::Output));
    ensure!(is_io == matches!(global.purpose, Purpose::Io(_)), "its space and purpose disagree");
    if let Some(initializer) = global.initializer {
        let allowed = matches!(space, Some(AddressSpace::Private | AddressSpace::Output));
        ensure!(allowed, "this address space has no initialisers");
        ensure!(early(module, initializer)? == ty.pointee(), "its initialiser has another type");
    }
    Ok(())
}

pub(super) fn header(module: &Module, header: &Header) -> Verdict {
    usable(module, header.result)?;
    let is_value = module.types.traits(header.result).contains(Traits::CONSTRUCTIBLE);
    ensure!(is_value || header.result == Type::VOID, "its result is not constructible");
    let Some(entry) = header.entry else { return Ok(()) };
    let is_compute = entry.stage == Stage::Compute;
    ensure!(is_compute == entry.workgroup_size.is_some(), "its stage and workgroup size disagree");
    for size in entry.workgroup_size.into_iter().flatten().chain(entry.subgroup_size) {
        ensure!(matches!(early(module, size)?, Type::I32 | Type::U32), "a size is no integer");
    }
    Ok(())
}
