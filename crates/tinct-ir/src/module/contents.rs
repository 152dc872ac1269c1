use crate::{FunctionId, GlobalId, Module, Op, OpSet};
use hashbrown::HashSet;

/// The part of a module's tables that is in use. The rest is left over from the program that it
/// was forked from, and nothing looks at it.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The functions that are kept whether or not anything calls them.
    pub roots: Vec<FunctionId>,
    /// The roots and all that they call, callees first.
    pub functions: Vec<FunctionId>,
    /// In order of id.
    pub globals: Vec<GlobalId>,
    /// The instructions of all the functions.
    pub ops: OpSet,
}

impl Contents {
    /// What `roots` reach. It takes time for that much only, and reads no instruction.
    pub fn reached_from(module: &Module, roots: Vec<FunctionId>) -> Contents {
        let mut contents = Contents::default();
        let mut seen = HashSet::new();
        // Each frame is a function, and the callees that are still to be visited.
        let mut stack = vec![(None, roots.iter())];
        while let Some((caller, callees)) = stack.last_mut() {
            match callees.next() {
                Some(&callee) if seen.insert(callee) => {
                    let summary = module.functions[callee].body.summary();
                    contents.ops |= summary.ops;
                    contents.globals.extend_from_slice(&summary.globals);
                    stack.push((Some(callee), summary.callees.iter()));
                }
                Some(_) => {}
                None => {
                    contents.functions.extend(*caller);
                    stack.pop();
                }
            }
        }
        contents.keep_globals(&[]);
        Contents { roots, ..contents }
    }

    /// Adds variables, used or not.
    pub fn keep_globals(&mut self, globals: &[GlobalId]) {
        self.globals.extend_from_slice(globals);
        self.globals.sort_unstable();
        self.globals.dedup();
    }
}

impl Module {
    /// The functions in use, callees first, in order of first call. Unlike the order of ids, that
    /// does not depend on how transforms were grouped into walks.
    pub fn call_order(&self) -> Vec<FunctionId> {
        let (mut order, mut seen) = (Vec::new(), HashSet::new());
        // Each frame is a function, and its instructions that are still to be searched for calls.
        let frame = |id: FunctionId| {
            let body = &self.functions[id].body;
            (id, if body.summary().callees.is_empty() { [].iter() } else { body.insts().iter() })
        };
        let mut stack = Vec::new();
        for &root in &self.contents.roots {
            stack.extend(seen.insert(root).then(|| frame(root)));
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
}
