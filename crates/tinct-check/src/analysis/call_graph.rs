use super::function_name;
use smallvec::{SmallVec, smallvec};
use std::collections::BinaryHeap;
use tinct_ir::{FunctionId, GlobalId, Id, Module, Op, Span};

/// Which functions are reached from each of up to 64 groups of functions. One sweep over the
/// summaries answers for all the groups, so what they share is not visited once for each.
pub(super) struct Reach {
    /// For each function, one bit for each group.
    groups: SmallVec<[u64; 16]>,
    /// The functions that have any, callers first.
    reached: SmallVec<[FunctionId; 16]>,
}

impl Reach {
    pub(super) const GROUPS: usize = u64::BITS as usize;

    pub(super) fn new(module: &Module) -> Reach {
        Reach { groups: smallvec![0; module.functions.len()], reached: SmallVec::new() }
    }

    /// Forgets the last search, and takes time only for what this one reaches. Each start is a
    /// function and the number of its group.
    pub(super) fn search(
        &mut self,
        module: &Module,
        starts: impl Iterator<Item = (FunctionId, usize)>,
    ) {
        self.reached.drain(..).for_each(|function| self.groups[function.index()] = 0);
        let mut waiting = BinaryHeap::new();
        starts.for_each(|(function, group)| self.mark(function, 1 << group, &mut waiting));
        // Callers have the higher ids, so the bits of the highest are complete.
        while let Some(caller) = waiting.pop() {
            self.reached.push(caller);
            for callee in module.functions[caller].body.summary().callees.iter() {
                self.mark(callee, self.groups(caller), &mut waiting);
            }
        }
    }

    fn mark(&mut self, function: FunctionId, groups: u64, waiting: &mut BinaryHeap<FunctionId>) {
        if self.groups(function) == 0 {
            waiting.push(function);
        }
        self.groups[function.index()] |= groups;
    }

    /// One bit for each group that reaches `function`.
    pub(super) fn groups(&self, function: FunctionId) -> u64 {
        self.groups[function.index()]
    }

    /// The functions that are reached, callees first, and their groups.
    pub(super) fn iter(&self) -> impl Iterator<Item = (FunctionId, u64)> {
        self.reached.iter().rev().map(|&function| (function, self.groups(function)))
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
            if !body.summary().callees.contains(top) {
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
