//! An order for declarations that follows from the code, and not from their ids.

use crate::{FunctionId, GlobalId, Module, Value};
use hashbrown::HashSet;

pub(super) struct Order {
    /// Callees first, in order of first call.
    pub functions: Vec<FunctionId>,
    /// As in the source, and those that are not from the source in order of first use.
    pub globals: Vec<GlobalId>,
}

impl Order {
    pub(super) fn of(module: &Module) -> Order {
        let functions = module.call_order().into_vec();
        let bodies = functions.iter().map(|&id| &module.functions[id].body);
        let used = bodies.flat_map(|body| {
            let operands = body.insts().iter().flat_map(|inst| body.operands(inst.op));
            operands.filter_map(Value::as_global)
        });
        let mut seen = HashSet::new();
        let live = module.contents.globals.iter().copied();
        let mut globals: Vec<_> = used.chain(live).filter(|&global| seen.insert(global)).collect();
        globals.sort_by_key(|&global| module.globals[global].span);
        Order { functions, globals }
    }
}
