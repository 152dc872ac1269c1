//! Checks that a module keeps the IR's rules. It is for catching faults in the compiler: debug
//! builds run it after the checker and after each walk of the transforms, and release builds never.

mod blocks;
mod declarations;
mod promises;
#[cfg(test)]
mod tests;
mod typing;

use crate::{Body, Function, Id, Inst, InstId, Module, Op, Properties, Value, ValueKind};
use blocks::Blocks;

type Verdict = Result<(), String>;

/// Fails with a formatted reason unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err(format!($($reason)+));
        }
    };
}
use ensure;

/// The first rule that the live part of `module` breaks, if any. It takes linear time.
pub fn verify(module: &Module) -> Result<(), String> {
    declarations::contents(module)?;
    if !module.properties.contains(Properties::NO_OVERRIDES) {
        override_graph(module)?;
    }
    for (_, global) in module.live_globals() {
        declarations::global(module, global)
            .map_err(|reason| format!("in `{}`: {reason}", &module.names[global.name]))?;
    }
    for (_, live) in module.live_functions() {
        function(module, live)
            .map_err(|reason| format!("in `{}`: {reason}", &module.names[live.header.name]))?;
    }
    promises::module(module)
}

fn function(module: &Module, function: &Function) -> Verdict {
    let body = &function.body;
    declarations::header(module, &function.header)?;
    let mut blocks = Blocks::new(body);
    for (id, inst) in body.iter() {
        let mut check = || {
            for operand in body.operands(inst.op) {
                ensure!(blocks.sees(operand), "{operand:?} is not defined in an open block");
                declarations::operand(module, operand)?;
            }
            blocks.enter(id, inst)?;
            declarations::usable(module, inst.ty)?;
            typing::statement(module, function, inst)?;
            promises::instruction(module, body, inst)
        };
        check().map_err(|reason| locate(module, body, id, inst, &reason))?;
    }
    blocks.finish()?;
    declarations::summary(body)
}

fn override_graph(module: &Module) -> Verdict {
    let graph = &module.overrides.graph;
    for (id, node) in graph.iter() {
        let is_earlier = |operand: Value| match operand.kind() {
            ValueKind::Override(expr) => expr.index() < id.index(),
            kind => matches!(kind, ValueKind::Const(_)),
        };
        let check = || {
            let initializer = match node.op {
                Op::Override(declared) => module.overrides[declared].initializer,
                _ => None,
            };
            for operand in graph.operands(node.op).chain(initializer) {
                ensure!(is_earlier(operand), "{operand:?} is no constant or earlier node");
                declarations::operand(module, operand)?;
            }
            declarations::usable(module, node.ty)?;
            typing::override_node(module, node)
        };
        check().map_err(|why| {
            format!("in the overrides: {}", locate(module, graph, id, node, &why))
        })?;
    }
    Ok(())
}

#[cold]
fn locate(module: &Module, body: &Body, id: InstId, inst: &Inst, reason: &str) -> String {
    let operands: Vec<_> = body.operands(inst.op).collect();
    let (index, op, ty) = (id.index(), inst.op, module.spell(inst.ty));
    format!(
        "{reason}\n  at instruction {index}: {op:?}, of type `{ty}`, with operands {operands:?}"
    )
}
