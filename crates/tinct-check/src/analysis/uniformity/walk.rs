//! The walk that builds a function's graph.
//!
//! The spec makes every value depend on the control flow that it is computed in. Control flow
//! only gains dependencies on the way from a definition to a use, so here it is joined in once,
//! where a value is stored, returned, branched on or demanded.

use super::control::{Construct, Flow};
use super::graph::{Graph, Input, Inputs, Node, Step};
use super::rules::Scope;
use super::summary::{Demand, Output, Summaries};
use super::variables::Variables;
use tinct_ir::{
    Access, AddressSpace, Body, Function, FunctionId, Id, Inst, InstId, Module, Op, Roots, Type,
    Value,
};

/// What a walk gives, and the buffers that one leaves to the next.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) demands: Vec<Demand>,
    pub(super) outputs: Vec<Output>,
    roots: Roots,
    variables: Variables,
    values: Vec<Node>,
    constructs: Vec<Construct>,
    call_nodes: Vec<Node>,
}

pub(super) struct Walk<'a> {
    pub(super) module: &'a Module,
    pub(super) function: FunctionId,
    pub(super) body: &'a Body,
    pub(super) scope: Scope,
    pub(super) summaries: &'a Summaries,
    pub(super) graph: &'a mut Graph,
    pub(super) roots: &'a Roots,
    pub(super) variables: &'a mut Variables,
    pub(super) constructs: &'a mut Vec<Construct>,
    pub(super) demands: &'a mut Vec<Demand>,
    /// For the call in hand: its inputs, and then what each effect takes from them.
    pub(super) call_nodes: &'a mut Vec<Node>,
    pub(super) flow: Flow,
    /// The node of each instruction's result. For a pointer, that is of the address alone.
    values: &'a mut [Node],
    inputs: Inputs,
    pub(super) result: Node,
}

impl Workspace {
    pub(super) fn walk(
        &mut self,
        module: &Module,
        id: FunctionId,
        scope: Scope,
        summaries: &Summaries,
        graph: &mut Graph,
    ) -> Inputs {
        let function = &*module.functions[id];
        let (body, length) = (&function.body, function.body.insts().len());
        let parameters =
            if function.header.entry.is_some() { 0 } else { function.params().count() };
        let inputs = graph.start_function(parameters, length);
        self.roots.trace(body);
        self.variables.start_function(length);
        self.values.clear();
        self.values.resize(length, Node::UNIFORM);
        self.demands.clear();

        let Workspace { demands, roots, variables, values, constructs, call_nodes, .. } = self;
        let walk = Walk {
            module,
            function: id,
            body,
            scope,
            summaries,
            graph,
            roots,
            variables,
            constructs,
            demands,
            call_nodes,
            flow: Flow::default(),
            values,
            inputs,
            result: Node::UNIFORM,
        };
        let result = walk.run();
        self.gather_outputs(function, result);
        inputs
    }

    fn gather_outputs(&mut self, function: &Function, result: Node) {
        self.outputs.clear();
        if function.header.entry.is_some() {
            return;
        }
        if function.header.result != Type::VOID {
            self.outputs.push(Output { parameter: None, node: result });
        }
        for (id, parameter) in function.params() {
            if parameter.ty.space() == Some(AddressSpace::Function) {
                self.outputs
                    .push(Output { parameter: Some(id.index()), node: self.variables.get(id) });
            }
        }
    }
}

impl Walk<'_> {
    /// Gives the node of the function's result.
    fn run(mut self) -> Node {
        let mut index = 0;
        while let Some(inst) = self.body.insts().get(index) {
            self.values[index] = self.visit(InstId::new(index), inst);
            index += 1;
            if self.flow.is_dead {
                index += self.rest_of_block(index);
            }
        }
        self.variables.close(self.graph);
        self.result
    }

    #[inline]
    fn visit(&mut self, id: InstId, inst: &Inst) -> Node {
        match inst.op {
            Op::Param(io) => match self.module.functions[self.function].header.entry {
                Some(entry) if self.scope.input_varies(self.module, entry.stage, inst.ty, io) => {
                    self.through(Node::VARYING, id, Some(id.into()))
                }
                Some(_) => Node::UNIFORM,
                None => {
                    self.variables.declare(id, self.inputs.node(Input::contents(id.index())));
                    self.inputs.node(Input::value(id.index()))
                }
            },
            Op::Var(initial) => {
                let contents = self.through(self.value(initial), id, Some(id.into()));
                self.variables.declare(id, contents);
                Node::UNIFORM
            }
            Op::Load(pointer) => self.load(id, pointer),
            Op::Store { pointer, value } => {
                self.write(id, pointer, self.value(value));
                Node::UNIFORM
            }
            Op::Let(a) | Op::Convert(a) | Op::Unary(_, a) => self.value(a),
            Op::Component { base: a, .. } | Op::Swizzle { vector: a, .. } => self.value(a),
            Op::Index { base: a, index: b } | Op::Binary(_, a, b) => {
                self.graph.join(self.value(a), self.value(b))
            }
            Op::Construct(components) => self.join_all(&self.body[components]),
            Op::Builtin { builtin, args, severity } => {
                self.builtin(id, builtin, &self.body[args], severity)
            }
            Op::Call { callee, args } => self.call(id, callee, &self.body[args]),
            op => self.marker(id, op),
        }
    }

    fn load(&mut self, id: InstId, pointer: Value) -> Node {
        let ty = self.module.type_of(self.body, pointer);
        if ty.space() == Some(AddressSpace::Function) || ty.access() == Access::Read {
            self.contents(pointer)
        } else {
            self.through(Node::VARYING, id, Some(self.roots.of(pointer)))
        }
    }

    /// A full or partial assignment, by a store or by a callee.
    pub(super) fn write(&mut self, id: InstId, pointer: Value, value: Node) {
        let Some(variable) = self.variable(pointer) else { return };
        let old = self.variables.get(variable);
        let mut new = self.in_control(value);
        // No part of a variable has the type of the whole.
        let is_partial = self.module.type_of(self.body, pointer) != self.body[variable].ty;
        if new == old && !is_partial || old.is_varying() && is_partial {
            return;
        }
        if is_partial {
            new = self.graph.join(new, self.value(pointer));
        }
        new = self.through(new, id, Some(variable.into()));
        if is_partial {
            new = self.graph.join(old, new);
        }
        self.variables.set(variable, new);
    }

    #[inline]
    pub(super) fn value(&self, value: Value) -> Node {
        value.as_inst().map_or(Node::UNIFORM, |inst| self.values[inst.index()])
    }

    /// What is read through a pointer to memory that no other invocation can change.
    #[inline]
    pub(super) fn contents(&mut self, pointer: Value) -> Node {
        let held = self.variable(pointer).map_or(Node::UNIFORM, |root| self.variables.get(root));
        self.graph.join(held, self.value(pointer))
    }

    #[inline]
    fn variable(&self, pointer: Value) -> Option<InstId> {
        variable(self.body, self.roots, pointer)
    }

    pub(super) fn join_all(&mut self, values: &[Value]) -> Node {
        values.iter().fold(Node::UNIFORM, |all, &value| self.graph.join(all, self.value(value)))
    }

    /// `node`, as seen from the present control flow.
    #[inline]
    pub(super) fn in_control(&mut self, node: Node) -> Node {
        self.graph.join(node, self.flow.control)
    }

    #[inline]
    pub(super) fn through(&mut self, node: Node, inst: InstId, root: Option<Value>) -> Node {
        self.graph.through(node, Step { at: (self.function, inst), root })
    }
}

/// The variable or parameter that `value` points into, if it is a pointer to function memory.
#[inline]
pub(super) fn variable(body: &Body, roots: &Roots, value: Value) -> Option<InstId> {
    let is_local = body.definition(value)?.ty.space() == Some(AddressSpace::Function);
    roots.of(value).as_inst().filter(|_| is_local)
}
