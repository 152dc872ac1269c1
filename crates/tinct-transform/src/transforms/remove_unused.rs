//! Drops dead code, but for what the host could notice: WebGPU makes a pipeline's layout from the
//! resources that its code names, whether or not that code matters.

use crate::engine::{Contract, Plan, Planner, Result, Transform};
use std::sync::Arc;
use tinct_ir::{
    AddressSpace, Body, Contents, Family, Id, Module, Op, Properties, Value, ValueKind,
};

pub(super) const CONTRACT: Contract = Contract::new("remove-unused", Properties::empty());

/// Drops the functions and variables that no entry point reaches, and values that nothing uses.
/// Each entry point goes on using the same resources and overrides.
///
/// ```
/// let program = tinct::Program::from_wgsl("fn unused() {} @fragment fn f() {}")?;
/// let output = tinct::Pipeline::new().then(tinct::RemoveUnused).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(!text.contains("unused"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RemoveUnused;

impl Transform for RemoveUnused {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = planner.settle()?;
        let at_first = size(module);
        keep_reached(module);
        let reached = size(module);
        planner.run_alone(Box::new(|walk| {
            let mut needed = Vec::new();
            for id in walk.functions() {
                find_needed(walk.module, &walk.module.functions[id].body, &mut needed);
                if needed.contains(&false) {
                    walk.rewrite(id, |c| {
                        let kept = c.source.iter().filter(|(id, _)| needed[id.index()]);
                        kept.for_each(|(id, _)| c.copy(id));
                        Ok(())
                    })?;
                }
            }
            Ok(())
        }))?;
        let module = planner.pending();
        if size(module) < reached {
            keep_reached(module);
        }
        Ok(if size(module) < at_first { Plan::Done } else { Plan::Nothing })
    }
}

/// Counts variables and instructions, so it falls whenever anything is dropped.
fn size(module: &Module) -> usize {
    let insts = module.live_functions().map(|(_, function)| function.body.insts().len());
    module.contents.globals.len() + insts.sum::<usize>()
}

fn keep_reached(module: &mut Module) {
    let entry_points: Vec<_> = module.entry_points().map(|(id, ..)| id).collect();
    module.contents = Arc::new(Contents::reached_from(module, &entry_points, &[]));
}

/// Finds for each instruction whether it has an effect or leads to one.
fn find_needed(module: &Module, body: &Body, needed: &mut Vec<bool>) {
    needed.clear();
    needed.resize(body.insts().len(), false);
    for (id, inst) in body.iter().rev() {
        let operands = || body.operands(inst.op);
        if needed[id.index()] || !is_pure(inst.op) || operands().any(|v| is_noticed(module, v)) {
            needed[id.index()] = true;
            operands().filter_map(Value::as_inst).for_each(|used| needed[used.index()] = true);
        }
    }
}

fn is_pure(op: Op) -> bool {
    match op {
        Op::Var(_) | Op::Let(_) | Op::Load(_) | Op::Construct(_) | Op::Convert(_) => true,
        Op::Component { .. } | Op::Index { .. } | Op::Swizzle { .. } => true,
        Op::Unary(..) | Op::Binary(..) => true,
        Op::Builtin { builtin, .. } => builtin.family() == Family::Const,
        _ => false,
    }
}

fn is_noticed(module: &Module, operand: Value) -> bool {
    match operand.kind() {
        ValueKind::Global(id) => {
            let global = &module.globals[id];
            global.ty.space() != Some(AddressSpace::Private)
                || global.initializer.is_some_and(|value| value.as_override().is_some())
        }
        kind => matches!(kind, ValueKind::Override(_)),
    }
}
