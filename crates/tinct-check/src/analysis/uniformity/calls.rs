//! The walk's rules for calls.

use super::graph::Node;
use super::rules::texels_vary;
use super::summary::{Demand, Subject};
use super::walk::Walk;
use tinct_ir::{Builtin, FunctionId, InstId, Severity, Value};

impl Walk<'_> {
    pub(super) fn builtin(
        &mut self,
        id: InstId,
        builtin: Builtin,
        args: &[Value],
        severity: Option<Severity>,
    ) -> Node {
        for demand in self.scope.demands((self.function, id), builtin, severity) {
            self.demand(demand, args);
        }
        let reads_shared_texels = builtin == Builtin::TextureLoad
            && texels_vary(self.module, self.module.type_of(self.body, args[0]));
        if reads_shared_texels || self.scope.result_varies(builtin) {
            self.through(Node::VARYING, id, None)
        } else {
            self.join_all(args)
        }
    }

    pub(super) fn call(&mut self, id: InstId, callee: FunctionId, args: &[Value]) -> Node {
        let summaries = self.summaries;
        for demand in summaries.demands((self.function, id), callee) {
            self.demand(demand, args);
        }

        let Some(effects) = summaries.effects(callee) else {
            args.iter().for_each(|&arg| self.write(id, arg, Node::VARYING));
            return Node::VARYING;
        };
        // Each effect works from the arguments as they were before any other.
        self.call_nodes.clear();
        for &arg in args {
            let inputs = [self.value(arg), self.contents(arg)];
            self.call_nodes.extend(inputs);
        }
        let (mut result, first_effect) = (Node::UNIFORM, self.call_nodes.len());
        for effect in effects {
            let shared = effect.extends.map(|earlier| self.call_nodes[first_effect + earlier]);
            let mut from_inputs = shared.unwrap_or(Node::UNIFORM);
            for input in summaries.inputs_of(effect) {
                from_inputs = self.graph.join(from_inputs, self.call_nodes[input.0 as usize]);
            }
            self.call_nodes.push(from_inputs);
            let output = effect.output;
            let value = if output.node.is_varying() { output.node } else { from_inputs };
            match output.parameter {
                Some(parameter) => self.write(id, args[parameter], value),
                None => result = self.through(value, id, None),
            }
        }
        result
    }

    fn demand(&mut self, mut demand: Demand, args: &[Value]) {
        demand.node = match demand.subject {
            Subject::Control => self.flow.control,
            Subject::Input(input) => {
                let arg = args[input.parameter()];
                let node = if input.is_contents() { self.contents(arg) } else { self.value(arg) };
                self.graph.join(self.flow.control, node)
            }
        };
        self.demands.push(demand);
    }
}
