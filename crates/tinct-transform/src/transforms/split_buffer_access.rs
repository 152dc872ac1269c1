//! Reads and writes the arrays and structs in buffers a component at a time.
//!
//! A store must leave padding alone, which a store of a whole struct need not. And a target's
//! type for a buffer, with its explicit layout, is not its type for the same value elsewhere.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use smallvec::SmallVec;
use tinct_ir::{
    Access, AddressSpace, Body, Count, Inst, Module, Op, OpSet, Opcode, Properties, Traits, Type,
    TypeKind, Types, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("split-buffer-access", Properties::SPLIT_BUFFER_ACCESS)
        .requires(Properties::NO_OVERRIDES)
        .breaks(Properties::DIRECT_ACCESS);

pub(super) const PADDING_CONTRACT: Contract =
    Contract::new("preserve-padding", Properties::empty())
        .requires(Properties::NO_OVERRIDES)
        .breaks(Properties::DIRECT_ACCESS);

/// A struct with more members than this, or with composite ones, is copied by a helper function,
/// so that the code grows with its size once and not at every use.
const MAX_INLINE_MEMBERS: usize = 16;

pub struct SplitBufferAccess;

impl Transform for SplitBufferAccess {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = &*planner.after_passes()?;
        let mut split = Split { stores: false, workgroup: false };
        let aggregates = module.live_globals().filter(|(_, global)| {
            global.ty.is_pointer() && is_split_on_store(&module.types, global.ty.pointee())
        });
        let mut is_needed = false;
        for (_, global) in aggregates {
            let kind = module.types.kind(global.ty.pointee());
            // A view of a workgroup buffer is laid out like any other buffer.
            split.workgroup |= global.ty.space() == Some(AddressSpace::Workgroup)
                && matches!(kind, TypeKind::Buffer(_));
            let is_plain_table = matches!(kind, TypeKind::Array { element, count: Count::Runtime }
                if !is_split_on_store(&module.types, element));
            split.stores |=
                split.covers(global.ty) && global.ty.access() != Access::Read && !is_plain_table;
            is_needed |= split.covers(global.ty);
        }
        // Rules that are still waiting may add accesses of their own, but only to workgroup memory.
        if !is_needed || !(split.workgroup || module.contents.ops.intersects(split.triggers(false)))
        {
            return Ok(Plan::Nothing);
        }
        if !split.workgroup
            && !module.live_functions().any(|(_, f)| split.needs_helper(module, &f.body))
        {
            return Ok(Plan::rule(split));
        }
        // Helpers take pointers, so `direct-access` must see them.
        planner.schedule(Plan::rule(split))?;
        Ok(Plan::Done)
    }
}

/// Splits only the stores that would cover padding, for a target that has one type for a value in
/// a buffer and out of it.
pub struct PreservePadding;

impl Transform for PreservePadding {
    fn contract(&self) -> Contract {
        PADDING_CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.pending();
        let is_needed = module.live_globals().any(|(_, global)| {
            is_writable_storage(global.ty) && is_padded(&module.types, global.ty.pointee())
        });
        Ok(if is_needed { Plan::rule(PreservePadding) } else { Plan::Nothing })
    }
}

impl Rule for PreservePadding {
    fn triggers(&self, _: bool) -> OpSet {
        OpSet::of(&[Opcode::STORE])
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        let Op::Store { pointer, value } = inst.op else { return None };
        let ty = b.ty(pointer);
        (is_writable_storage(ty) && is_padded(&b.module.types, ty.pointee()))
            .then(|| store(b, is_padded, pointer, value))
    }
}

fn is_writable_storage(pointer: Type) -> bool {
    pointer.space() == Some(AddressSpace::Storage) && pointer.access() != Access::Read
}

fn is_padded(types: &Types, ty: Type) -> bool {
    types.traits(ty).contains(Traits::PADDED)
}

/// Says which types are stored a component at a time.
type MustSplit = fn(&Types, Type) -> bool;

struct Split {
    /// Whether any store could need splitting. Stores are too common to look at for nothing.
    stores: bool,
    workgroup: bool,
}

impl Split {
    fn covers(&self, pointer: Type) -> bool {
        match pointer.space() {
            Some(AddressSpace::Uniform | AddressSpace::Storage | AddressSpace::Immediate) => true,
            Some(AddressSpace::Workgroup) => self.workgroup,
            _ => false,
        }
    }

    fn needs_helper(&self, module: &Module, body: &Body) -> bool {
        let is_large = |pointer: Value| {
            let ty = module.type_of(body, pointer);
            ty.pointee().is_tabled() && self.covers(ty) && needs_helper(&module.types, ty.pointee())
        };
        body.summary().ops.intersects(self.triggers(false))
            && body.insts().iter().any(|inst| match inst.op {
                Op::Load(pointer) => inst.ty.is_tabled() && is_large(pointer),
                Op::Store { pointer, .. } => self.stores && is_large(pointer),
                _ => false,
            })
    }
}

impl Rule for Split {
    fn triggers(&self, _: bool) -> OpSet {
        let stores: &[Opcode] = if self.stores { &[Opcode::STORE] } else { &[] };
        OpSet::of(&[Opcode::AGGREGATE_LOAD]) | OpSet::of(stores)
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Load(pointer) if self.covers(b.ty(pointer)) => Some(load(b, pointer)),
            Op::Store { pointer, value } => {
                let ty = b.ty(pointer);
                (self.covers(ty) && is_split_on_store(&b.module.types, ty.pointee()))
                    .then(|| store(b, is_split_on_store, pointer, value))
            }
            _ => None,
        }
    }
}

fn is_split_on_store(types: &Types, ty: Type) -> bool {
    ty.is_tabled() || is_padded(types, ty)
}

fn needs_helper(types: &Types, ty: Type) -> bool {
    types.structure(ty).map_or(ty.is_tabled(), |structure| {
        structure.members.len() > MAX_INLINE_MEMBERS
            || structure.members.iter().any(|m| m.ty.is_tabled())
    })
}

fn component_count(types: &Types, ty: Type) -> u32 {
    match types.structure(ty) {
        Some(structure) => structure.members.len() as u32,
        None => {
            types.elements(ty).and_then(|(_, count)| count.fixed()).expect("it is constructible")
        }
    }
}

fn load(b: &mut Builder<'_>, pointer: Value) -> Value {
    let ty = b.ty(pointer).pointee();
    if !ty.is_tabled() {
        b.load(pointer)
    } else if needs_helper(&b.module.types, ty) {
        b.call_helper("load_parts", ty, [pointer], |b, [pointer]| load_components(b, pointer, ty))
    } else {
        load_components(b, pointer, ty)
    }
}

fn load_components(b: &mut Builder<'_>, pointer: Value, ty: Type) -> Value {
    let count = component_count(&b.module.types, ty);
    if b.module.types.structure(ty).is_some() {
        let mut members = SmallVec::<[Value; MAX_INLINE_MEMBERS]>::new();
        for index in 0..count {
            let member = b.component(pointer, index);
            members.push(load(b, member));
        }
        return b.construct(ty, members);
    }
    let (first, zero) = (b.u32(0), b.zero(ty));
    let array = b.var(zero);
    b.count(first, count, 1, |b, index| {
        let (from, to) = (b.index(pointer, index), b.index(array, index));
        let element = load(b, from);
        b.store(to, element);
    });
    b.load(array)
}

fn store(b: &mut Builder<'_>, must_split: MustSplit, pointer: Value, value: Value) -> Value {
    let ty = b.ty(value);
    if !must_split(&b.module.types, ty) {
        b.store(pointer, value)
    } else if needs_helper(&b.module.types, ty) {
        b.call_helper("store_parts", Type::VOID, [pointer, value], |b, [pointer, value]| {
            store_components(b, must_split, pointer, value)
        })
    } else {
        store_components(b, must_split, pointer, value)
    }
}

fn store_components(
    b: &mut Builder<'_>,
    must_split: MustSplit,
    pointer: Value,
    value: Value,
) -> Value {
    let ty = b.ty(value);
    let count = component_count(&b.module.types, ty);
    if let TypeKind::Array { .. } = b.module.types.kind(ty) {
        let first = b.u32(0);
        let array = b.var(value);
        return b.count(first, count, 1, |b, index| {
            let (from, to) = (b.index(array, index), b.index(pointer, index));
            let element = b.load(from);
            store(b, must_split, to, element);
        });
    }
    let stores = (0..count).map(|index| {
        let (to, component) = (b.component(pointer, index), b.component(value, index));
        store(b, must_split, to, component)
    });
    stores.reduce(|_, last| last).expect("nothing in WGSL is empty")
}
