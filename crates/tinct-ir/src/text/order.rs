//! An order for declarations that follows from the code, and not from their ids.

use crate::{FunctionId, GlobalId, Module, Op, Value};
use hashbrown::HashSet;

pub(super) struct Order {
    /// Callees first, in order of first call.
    pub functions: Vec<FunctionId>,
    /// As in the source, and those that are not from the source in order of first use.
    pub globals: Vec<GlobalId>,
}

impl Order {
    pub(super) fn of(module: &Module) -> Order {
        let functions = functions(module);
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

fn functions(module: &Module) -> Vec<FunctionId> {
    let (mut order, mut seen) = (Vec::new(), HashSet::new());
    // Each frame is a function, and its instructions that are still to be searched for calls.
    let frame = |id: FunctionId| (id, module.functions[id].body.insts().iter());
    for &root in &module.contents.roots {
        let mut stack = Vec::from_iter(seen.insert(root).then(|| frame(root)));
        while let Some((caller, rest)) = stack.last_mut() {
            let unseen_callee = rest.find_map(|inst| match inst.op {
                Op::Call { callee, .. } if seen.insert(callee) => Some(callee),
                _ => None,
            });
            if let Some(callee) = unseen_callee {
                stack.push(frame(callee));
            } else {
                order.push(*caller);
                stack.pop();
            }
        }
    }
    order
}
