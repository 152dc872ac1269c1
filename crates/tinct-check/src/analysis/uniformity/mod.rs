//! Uniformity analysis: barriers, derivatives and subgroup operations must be reached by all the
//! invocations that take part in them.
//!
//! As in the spec, each function gives a [`Graph`] of what depends on what, and a summary for its
//! callers. But a function only gets a graph if it makes such a call under some condition, or if
//! a caller would fail unless what it gives back is uniform.

mod calls;
mod control;
mod dependence;
mod explain;
mod graph;
mod rules;
mod summary;
mod variables;
mod walk;

use super::MAX_REPORTS;
use crate::Features;
use dependence::Dependence;
use graph::{Graph, Inputs, Node};
use rules::Scope;
use std::cmp::Reverse;
use summary::{Demand, Subject, Summaries};
use tinct_ir::{
    AddressSpace, Diagnostic, Function, FunctionId, LanguageFeature, Module, Op, OpSet, Opcode,
    Type,
};
use walk::Workspace;

pub(super) fn check(
    module: &Module,
    features: &Features,
    exempt: OpSet,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let scopes: &[Scope] = match features.allows_feature(LanguageFeature::SubgroupUniformity) {
        true => &[Scope::Workgroup, Scope::Subgroup],
        false => &[Scope::Single],
    };
    for &scope in scopes {
        if module.contents.ops.without(exempt).intersects(scope.collectives()) {
            check_in(scope, module, diagnostics);
        }
    }
}

#[inline(never)]
fn check_in(scope: Scope, module: &Module, diagnostics: &mut Vec<Diagnostic>) {
    let mut analysis = Analysis::new(module, scope);
    for (id, function) in module.live_functions() {
        analysis.analyse(id, function, diagnostics);
    }
}

struct Analysis<'a> {
    module: &'a Module,
    scope: Scope,
    graph: Graph,
    summaries: Summaries,
    workspace: Workspace,
    dependence: Dependence,
    reported: Vec<Demand>,
}

impl<'a> Analysis<'a> {
    fn new(module: &'a Module, scope: Scope) -> Self {
        let (graph, workspace, dependence, reported) = Default::default();
        let summaries = Summaries::new(module.functions.len());
        Analysis { module, scope, graph, summaries, workspace, dependence, reported }
    }

    /// Reports the demands in a function that fail, and passes on the rest to its callers.
    fn analyse(&mut self, id: FunctionId, function: &Function, diagnostics: &mut Vec<Diagnostic>) {
        let summary = function.body.summary();
        if !summary.ops.intersects(self.scope.collectives())
            && !summary.callees.iter().any(|callee| self.summaries.has_needs(callee))
        {
            return;
        }
        if !self.gather_plain_demands(id, function) {
            // Few conditions depend on a call, so what callees give back is first taken to vary.
            let mut inputs = self.build_graph(id);
            let fails = self.workspace.demands.iter().any(|it| self.dependence.varies(it.node));
            if fails && self.summarise_callees(id) {
                inputs = self.build_graph(id);
            }
            self.summaries.set_inputs(id, inputs);
        }

        let mut demands = std::mem::take(&mut self.workspace.demands);
        demands.sort_by_key(|demand| Reverse(demand.severity));
        demands.retain(|demand| {
            let fails = self.dependence.varies(demand.node);
            if fails && self.is_news(demand) {
                self.reported.push(*demand);
                diagnostics.push(explain::failure(self, demand));
            }
            !fails
        });
        self.summaries.set_needs(id, &demands, &self.dependence);
        self.workspace.demands = demands;
    }

    /// The common case needs no graph: every demand is on control flow, and is made where that is
    /// still the caller's. Gives up on any other function.
    fn gather_plain_demands(&mut self, id: FunctionId, function: &Function) -> bool {
        let demands = &mut self.workspace.demands;
        demands.clear();
        let (mut depth, mut may_have_returned) = (0, false);
        for (call, inst) in function.body.iter().filter(|(_, inst)| !inst.op.is_plain()) {
            let known = demands.len();
            let at = (id, call);
            match inst.op {
                Op::Builtin { builtin, severity, .. } => {
                    demands.extend(self.scope.demands(at, builtin, severity));
                }
                Op::Call { callee, .. } => demands.extend(self.summaries.demands(at, callee)),
                Op::Return(_) if depth == 0 => break,
                Op::Return(_) => may_have_returned = true,
                op => depth += control::nesting(op),
            }
            if let Some(last) = demands[known..].last()
                && (depth > 0 || may_have_returned || last.subject != Subject::Control)
            {
                return false;
            }
        }
        true
    }

    /// Works out what `function`'s callees give back to it, where that is not known yet. Says
    /// whether there were any.
    fn summarise_callees(&mut self, function: FunctionId) -> bool {
        let (mut found, mut searched) = (Vec::new(), 0);
        let mut caller = Some(function);
        while let Some(id) = caller {
            for callee in self.module.functions[id].body.summary().callees.iter() {
                if gives_back(&self.module.functions[callee]) && self.summaries.claim(callee) {
                    found.push(callee);
                }
            }
            caller = found.get(searched).copied();
            searched += 1;
        }
        found.sort_unstable();
        for &callee in &found {
            self.build_graph(callee);
            self.summaries.set_effects(callee, &mut self.workspace.outputs, &self.dependence);
        }
        !found.is_empty()
    }

    /// Leaves the function's demands and outputs in the workspace.
    fn build_graph(&mut self, id: FunctionId) -> Inputs {
        let Analysis { module, scope, graph, summaries, workspace, dependence, .. } = self;
        let inputs = workspace.walk(module, id, *scope, summaries, graph);
        let outputs = workspace.outputs.iter().map(|output| output.node);
        let mut asked = outputs.chain(workspace.demands.iter().map(|demand| demand.node));
        if asked.any(Node::is_undecided) {
            dependence.solve(graph, inputs);
        }
        inputs
    }

    /// One branch can put many calls in the wrong, and one call can fail in two ways.
    fn is_news(&self, demand: &Demand) -> bool {
        let mut as_severe = self.reported.iter().filter(|old| old.severity >= demand.severity);
        as_severe.clone().count() < MAX_REPORTS
            && as_severe.all(|old| old.node != demand.node && old.at != demand.at)
    }
}

/// Whether a call can change what the caller's values depend on.
fn gives_back(function: &Function) -> bool {
    function.header.result != Type::VOID
        || function.body.summary().ops.contains(Opcode::POINTER_PARAM)
            && function.params().any(|(_, param)| param.ty.space() == Some(AddressSpace::Function))
}
