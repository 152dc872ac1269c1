use super::function_name;
use tinct_ir::{FunctionId, GlobalId, Id, Module, Op, Span};

/// Which functions are reached from each of up to 64 groups of functions. One sweep over the
/// summaries answers for all the groups, so what they share is not visited once for each.
pub(super) struct Reach(Vec<u64>);

impl Reach {
    pub(super) const GROUPS: usize = u64::BITS as usize;

    /// Each start is a function and the number of its group.
    pub(super) fn new(module: &Module, starts: impl Iterator<Item = (FunctionId, usize)>) -> Reach {
        let mut groups = vec![0; module.functions.len()];
        for (function, group) in starts {
            groups[function.index()] |= 1 << group;
        }
        for caller in (0..groups.len()).rev() {
            if groups[caller] != 0 {
                for callee in &module.functions[FunctionId::new(caller)].body.summary().callees {
                    groups[callee.index()] |= groups[caller];
                }
            }
        }
        Reach(groups)
    }

    /// One bit for each group that reaches `function`.
    pub(super) fn groups(&self, function: FunctionId) -> u64 {
        self.0[function.index()]
    }

    /// The functions that are reached, and their groups.
    pub(super) fn iter(&self) -> impl Iterator<Item = (FunctionId, u64)> {
        let all =
            self.0.iter().enumerate().map(|(index, &groups)| (FunctionId::new(index), groups));
        all.filter(|&(_, groups)| groups != 0)
    }

    /// A start in `group` that reaches `target`, and labels for the calls that lead from it.
    #[cold]
    pub(super) fn path(
        &self,
        module: &Module,
        group: usize,
        target: FunctionId,
    ) -> (FunctionId, Vec<(Span, String)>) {
        let (mut top, mut calls) = (target, Vec::new());
        for (caller, _) in self.iter().filter(|&(_, groups)| groups >> group & 1 != 0) {
            let body = &module.functions[caller].body;
            if body.summary().callees.binary_search(&top).is_err() {
                continue;
            }
            let is_call = |op| matches!(op, Op::Call { callee, .. } if callee == top);
            let call = body.insts().iter().find(|inst| is_call(inst.op));
            let (from, to) = (function_name(module, caller), function_name(module, top));
            calls.extend(call.map(|call| (call.span, format!("`{from}` calls `{to}` here"))));
            top = caller;
        }
        calls.reverse();
        (top, calls)
    }
}

/// Where `function` first names a variable.
#[cold]
pub(super) fn first_use(module: &Module, function: FunctionId, global: GlobalId) -> Span {
    let body = &module.functions[function].body;
    let mut insts = body.insts().iter();
    let user = insts.find(|inst| body.operands(inst.op).any(|operand| operand == global.into()));
    user.map_or(module.globals[global].span, |inst| inst.span)
}
