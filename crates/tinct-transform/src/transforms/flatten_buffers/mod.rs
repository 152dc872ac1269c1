//! Turns a buffer into a plain array of words, and each access to it into address arithmetic.
//!
//! That is how a `buffer` can be viewed as many types, and how a uniform keeps WGSL's layout where
//! the target's rules for uniforms forbid it, as for `mat3x2f` or `array<f32, 4>`.

mod address;
mod memory;

use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use address::Address;
use hashbrown::HashMap;
use memory::Memory;
use smallvec::SmallVec;
use tinct_ir::{
    AddressSpace, Builtin, Global, Inst, InstId, Module, Op, Properties, Traits, TypeKind, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("flatten-buffers", Properties::PORTABLE_BUFFERS)
        .requires(Properties::NO_OVERRIDES)
        .requires(Properties::POLYFILLED)
        .requires(Properties::SPLIT_BUFFER_ACCESS)
        .requires(Properties::DIRECT_ACCESS)
        .breaks(Properties::HOST_ARRAY_LENGTHS);

pub struct FlattenBuffers;

impl Transform for FlattenBuffers {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        plan(planner, must_flatten)
    }
}

/// For OpenGL, whose nearest thing to immediate data is a uniform outside any block. An array can
/// be set in one call, and a struct cannot.
pub struct FlattenBuffersAndImmediates;

impl Transform for FlattenBuffersAndImmediates {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        plan(planner, |module, global| {
            global.ty.space() == Some(AddressSpace::Immediate) || must_flatten(module, global)
        })
    }
}

fn plan(planner: &mut Planner<'_>, must_flatten: fn(&Module, &Global) -> bool) -> Result<Plan> {
    let module = planner.pending();
    let globals = module.live_globals().filter(|(_, global)| must_flatten(module, global));
    let globals: Vec<_> = globals.map(|(id, _)| id).collect();
    if globals.is_empty() {
        return Ok(Plan::Nothing);
    }
    let module = planner.settle()?;
    let views_f16 = has_f16_view(module);
    let start = |id| (Value::from(id), Address::start(Memory::flatten(module, id, views_f16)));
    let mut addresses =
        Addresses { globals: globals.into_iter().map(start).collect(), locals: HashMap::new() };
    Ok(Plan::pass(move |walk| {
        for id in walk.functions() {
            let used = &walk.module.functions[id].body.summary().globals;
            if used.iter().any(|&global| addresses.of(global.into()).is_some()) {
                addresses.locals.clear();
                walk.rewrite(id, |c| {
                    c.source.iter().for_each(|(id, inst)| addresses.lower(c, id, inst));
                    Ok(())
                })?;
            }
        }
        Ok(())
    }))
}

fn must_flatten(module: &Module, global: &Global) -> bool {
    let stored = global.ty.pointee();
    matches!(module.types.kind(stored), TypeKind::Buffer(_))
        || (global.ty.space() == Some(AddressSpace::Uniform)
            && module.types.traits(stored).contains(Traits::BREAKS_STD140))
}

fn has_f16_view(module: &Module) -> bool {
    let mut insts = module.live_functions().flat_map(|(_, function)| function.body.insts());
    module.extensions.contains(&tinct_ir::Extension::F16)
        && insts.any(|inst| {
            matches!(
                inst.op,
                Op::Builtin { builtin: Builtin::BufferView | Builtin::BufferArrayView, .. }
            ) && module.types.traits(inst.ty.pointee()).contains(Traits::HAS_F16)
        })
}

/// What stands for each pointer of the source that leads into a flattened buffer.
struct Addresses {
    globals: HashMap<Value, Address>,
    /// In the function that is being copied.
    locals: HashMap<Value, Address>,
}

impl Addresses {
    fn of(&self, pointer: Value) -> Option<Address> {
        self.globals.get(&pointer).or_else(|| self.locals.get(&pointer)).copied()
    }

    /// Whatever takes a pointer takes it first, so that operand says whether there is work to do.
    fn lower(&mut self, c: &mut Copier<'_>, id: InstId, inst: &Inst) {
        let mut operands = c.source.operands(inst.op);
        let Some(address) = operands.next().and_then(|pointer| self.of(pointer)) else {
            return c.copy(id);
        };
        let rest: SmallVec<[Value; 2]> = operands.map(|operand| c.map(operand)).collect();
        c.span = inst.span;
        let pointee = inst.ty.pointee();
        let address = match inst.op {
            Op::Let(_) => address,
            Op::Component { index, .. } => address.component(c, index),
            Op::Index { .. } => address.element(c, rest[0]),
            Op::Convert(_) => address.narrowed(c, pointee),
            Op::Builtin { builtin: Builtin::BufferView | Builtin::BufferArrayView, .. } => {
                address.view(c, pointee, rest[0], rest.get(1).copied())
            }
            op => {
                let value = match op {
                    Op::Load(_) => address.load(c),
                    Op::Store { .. } => return address.store(c, rest[0]),
                    Op::Builtin { builtin: Builtin::BufferLength, .. } => address.buffer_length(c),
                    _ => address.array_length(c),
                };
                return c.set(id, value);
            }
        };
        self.locals.insert(id.into(), address);
    }
}
