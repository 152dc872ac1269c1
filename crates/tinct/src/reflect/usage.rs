//! What each entry point statically uses.
//!
//! Override expressions, variables, demands and functions are the nodes of one graph, each after
//! all that it uses. One sweep down the graph answers for 64 starts, a bit for each, so what entry
//! points share is not visited once for each of them.

use super::demands::{Demand, Demands};
use hashbrown::HashMap;
use std::collections::BinaryHeap;
use std::ops::Range;
use tinct_ir::{
    Body, Count, FunctionId, GlobalId, Id, Module, Op, OverrideId, Type, TypeKind, Value,
};

/// Each list is in order of id, and has no repeats.
pub(super) struct Usage {
    pub entry_point: FunctionId,
    pub globals: Vec<GlobalId>,
    pub overrides: Vec<OverrideId>,
    pub workgroup_size_overrides: Vec<OverrideId>,
    pub subgroup_size_overrides: Vec<OverrideId>,
    /// A texture, and a sampler that it is used with.
    pub pairs: Vec<(GlobalId, GlobalId)>,
    /// A buffer, and the size of a type that it is viewed as.
    pub views: Vec<(GlobalId, u64)>,
}

impl Usage {
    /// For every entry point, in the order of the source.
    pub(super) fn of_all(module: &Module) -> Vec<Usage> {
        let mut entry_points: Vec<_> = module.entry_points().collect();
        entry_points.sort_by_key(|(_, function, _)| function.header.span);
        let (mut graph, node_of) = Graph::of(module);
        let mut starts = Vec::with_capacity(3 * entry_points.len());
        for &(id, _, entry) in &entry_points {
            let workgroup =
                graph.add(None, entry.workgroup_size.into_iter().flatten().filter_map(expression));
            let subgroup = graph.add(None, entry.subgroup_size.and_then(expression));
            starts.extend([
                graph.add(None, [node_of[id.index()], workgroup, subgroup]),
                workgroup,
                subgroup,
            ]);
        }
        let reached = graph.reach(&starts);
        let found = entry_points.iter().zip(reached.as_chunks().0);
        found.map(|(&(id, ..), reached)| Usage::new(id, reached)).collect()
    }

    fn new(entry_point: FunctionId, [all, workgroup, subgroup]: &[Vec<Item>; 3]) -> Usage {
        Usage {
            entry_point,
            globals: pick(all, |item| if let Item::Global(id) = item { Some(id) } else { None }),
            overrides: pick(all, Item::as_override),
            workgroup_size_overrides: pick(workgroup, Item::as_override),
            subgroup_size_overrides: pick(subgroup, Item::as_override),
            pairs: pick(all, |item| match item {
                Item::Demand(Demand::Pair { texture, sampler }) => {
                    texture.as_global().zip(sampler.as_global())
                }
                _ => None,
            }),
            views: pick(all, |item| match item {
                Item::Demand(Demand::View { buffer, bytes }) => Some((buffer.as_global()?, bytes)),
                _ => None,
            }),
        }
    }
}

fn pick<T: Ord>(items: &[Item], choose: impl Fn(Item) -> Option<T>) -> Vec<T> {
    let mut chosen: Vec<T> = items.iter().copied().filter_map(choose).collect();
    chosen.sort_unstable();
    chosen
}

/// What is worth telling of a node that is reached.
#[derive(Clone, Copy)]
enum Item {
    Override(OverrideId),
    Global(GlobalId),
    Demand(Demand),
}

impl Item {
    fn as_override(self) -> Option<OverrideId> {
        if let Item::Override(id) = self { Some(id) } else { None }
    }
}

type Node = usize;

#[derive(Default)]
struct Graph {
    /// Each node's item, and its part of `edges`.
    nodes: Vec<(Option<Item>, Range<usize>)>,
    edges: Vec<Node>,
}

impl Graph {
    /// Also gives the node of each function.
    fn of(module: &Module) -> (Graph, Vec<Node>) {
        let mut graph = Graph::default();
        let expressions = &module.overrides.graph;
        for inst in expressions.insts() {
            match inst.op {
                Op::Override(id) => {
                    let default = module.overrides[id].initializer;
                    graph.add(Some(Item::Override(id)), default.and_then(expression))
                }
                op => graph.add(None, expressions.operands(op).filter_map(expression)),
            };
        }
        let first_global = graph.nodes.len();
        for (id, global) in module.globals.iter() {
            let values = global.initializer.into_iter().chain(override_length(module, global.ty));
            graph.add(Some(Item::Global(id)), values.filter_map(expression));
        }

        let mut node_of = vec![0; module.functions.len()];
        let (mut demands, mut demand_nodes) = (Demands::default(), HashMap::new());
        let mut uses = Vec::new();
        for (id, function) in module.live_functions() {
            demands.trace(module, id, |demand| {
                let new = || graph.add(Some(Item::Demand(demand)), None);
                uses.push(*demand_nodes.entry(demand).or_insert_with(new));
            });
            let summary = function.body.summary();
            uses.extend(summary.globals.iter().map(|global| first_global + global.index()));
            uses.extend(summary.callees.iter().map(|callee| node_of[callee.index()]));
            if !expressions.insts().is_empty() {
                uses.extend(expressions_in(module, &function.body));
            }
            node_of[id.index()] = graph.add(None, uses.drain(..));
        }
        (graph, node_of)
    }

    fn add(&mut self, item: Option<Item>, uses: impl IntoIterator<Item = Node>) -> Node {
        let start = self.edges.len();
        self.edges.extend(uses);
        self.nodes.push((item, start..self.edges.len()));
        self.nodes.len() - 1
    }

    /// The items that each start leads to.
    fn reach(&self, starts: &[Node]) -> Vec<Vec<Item>> {
        const BATCH: usize = u64::BITS as usize;
        let mut reached = vec![Vec::new(); starts.len()];
        let mut frontier = Frontier { users: vec![0; self.nodes.len()], order: BinaryHeap::new() };
        for (starts, reached) in starts.chunks(BATCH).zip(reached.chunks_mut(BATCH)) {
            starts.iter().zip(0..).for_each(|(&start, bit)| frontier.mark(start, 1 << bit));
            while let Some((node, mut users)) = frontier.take_last() {
                let (item, uses) = &self.nodes[node];
                self.edges[uses.clone()].iter().for_each(|&used| frontier.mark(used, users));
                while let Some(item) = item.filter(|_| users != 0) {
                    reached[users.trailing_zeros() as usize].push(item);
                    users &= users - 1;
                }
            }
        }
        reached
    }
}

/// The nodes that are still to be visited, with a bit for each start that leads to them.
struct Frontier {
    users: Vec<u64>,
    order: BinaryHeap<Node>,
}

impl Frontier {
    fn mark(&mut self, node: Node, users: u64) {
        if self.users[node] == 0 {
            self.order.push(node);
        }
        self.users[node] |= users;
    }

    /// Nothing that is left uses the last node, so its bits are complete.
    fn take_last(&mut self) -> Option<(Node, u64)> {
        self.order.pop().map(|node| (node, std::mem::take(&mut self.users[node])))
    }
}

/// Override expressions are the first nodes, under their own numbers.
fn expression(value: Value) -> Option<Node> {
    value.as_override().map(Id::index)
}

fn expressions_in(module: &Module, body: &Body) -> impl Iterator<Item = Node> {
    let insts = body.insts().iter();
    let values =
        insts.flat_map(|inst| body.operands(inst.op).chain(override_length(module, inst.ty)));
    values.filter_map(expression)
}

/// The expression that gives the length of what `pointer` points at, if one does.
pub(super) fn override_length(module: &Module, pointer: Type) -> Option<Value> {
    match module.types.kind(pointer.pointee()) {
        TypeKind::Array { count: Count::Override(length), .. }
        | TypeKind::Buffer(Count::Override(length)) => Some(length.into()),
        _ => None,
    }
}
