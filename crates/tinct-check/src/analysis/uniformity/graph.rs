//! What depends on what. A node stands for a value, the contents of a variable, or control flow at
//! some point, and is uniform if both of its operands are.
//!
//! Most values need no node of their own. One that is uniform whenever its function's control flow
//! starts out so is [`Node::UNIFORM`], and one that is already known to vary shares the node of
//! its cause. The graphs of all functions are kept, so that a failure can be traced through calls.

use hashbrown::HashMap;
use std::collections::VecDeque;
use tinct_ir::{FunctionId, InstId, Value};

/// An instruction of some function.
pub(super) type Place = (FunctionId, InstId);

/// A position in the [`Graph`], and a bit that is set if the node is known to vary.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

impl Node {
    pub(super) const UNIFORM: Node = Node(0);
    /// What every source of non-uniformity depends on.
    pub(super) const VARYING: Node = Node(1);

    fn at(index: usize) -> Node {
        Node((index as u32 + 1) << 1)
    }

    pub(super) fn index(self) -> usize {
        (self.0 >> 1) as usize - 1
    }

    pub(super) fn is_varying(self) -> bool {
        self.0 & 1 != 0
    }

    /// Whether it waits on a parameter, or on what a loop does later.
    pub(super) fn is_undecided(self) -> bool {
        self != Node::UNIFORM && !self.is_varying()
    }

    /// The same node, now that it has been found to vary.
    pub(super) fn found_varying(self) -> Node {
        Node(self.0 | 1)
    }
}

/// Something that a caller supplies: an argument, or what it points to in function memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Input(pub(super) u32);

impl Input {
    pub(super) const PER_PARAMETER: usize = 2;

    pub(super) const fn value(parameter: usize) -> Input {
        Input((parameter * Input::PER_PARAMETER) as u32)
    }

    pub(super) const fn contents(parameter: usize) -> Input {
        Input(Input::value(parameter).0 + 1)
    }

    pub(super) const fn is_contents(self) -> bool {
        self.0 != Input::value(self.parameter()).0
    }

    pub(super) const fn parameter(self) -> usize {
        self.0 as usize / Input::PER_PARAMETER
    }
}

/// The nodes for a function's inputs, with which its graph starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Inputs {
    pub(super) first: usize,
    pub(super) count: usize,
}

impl Inputs {
    pub(super) fn node(self, input: Input) -> Node {
        Node::at(self.first + input.0 as usize)
    }
}

/// An instruction that is worth showing when a failure is explained.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) at: Place,
    /// The variable or parameter that it reads or writes.
    pub(super) root: Option<Value>,
}

struct Row {
    operands: [Node; 2],
    step: Option<Step>,
}

#[derive(Default)]
pub(super) struct Graph {
    rows: Vec<Row>,
}

impl Graph {
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn operands(&self, index: usize) -> [Node; 2] {
        self.rows[index].operands
    }

    pub(super) fn start_function(&mut self, parameters: usize, instructions: usize) -> Inputs {
        let inputs = Inputs { first: self.len(), count: parameters * Input::PER_PARAMETER };
        self.rows.reserve(inputs.count + instructions / 2);
        for _ in 0..inputs.count {
            self.push([Node::UNIFORM; 2], None);
        }
        inputs
    }

    /// A node that is uniform if both are. If both vary, the first is blamed.
    #[inline]
    pub(super) fn join(&mut self, a: Node, b: Node) -> Node {
        if a.is_varying() || b == Node::UNIFORM || a == b {
            a
        } else if b.is_varying() || a == Node::UNIFORM {
            b
        } else {
            self.push([a, b], None)
        }
    }

    /// A node that means the same as `node`, but puts `step` in any chain that leads through it.
    #[inline]
    pub(super) fn through(&mut self, node: Node, step: Step) -> Node {
        if node == Node::UNIFORM {
            return node;
        }
        Node(self.push([node, Node::UNIFORM], Some(step)).0 | node.0 & 1)
    }

    /// A node for the start of each iteration, which [`Graph::tie`] completes.
    pub(super) fn loop_header(&mut self, on_entry: Node) -> Node {
        if on_entry.is_varying() { on_entry } else { self.push([on_entry, Node::UNIFORM], None) }
    }

    pub(super) fn tie(&mut self, header: Node, on_repeat: Node) {
        if !header.is_varying() {
            self.rows[header.index()].operands[1] = on_repeat;
        }
    }

    /// The steps on a shortest way from `cause` to `effect`, which depends on it.
    #[cold]
    pub(super) fn steps_between(&self, cause: Node, effect: Node) -> Vec<Step> {
        let mut user_of = HashMap::new();
        let mut queue = VecDeque::from([effect]);
        while let Some(node) = queue.pop_front().filter(|&node| node != cause) {
            if node == Node::UNIFORM || node == Node::VARYING {
                continue;
            }
            for operand in self.operands(node.index()) {
                if operand != effect && user_of.try_insert(operand, node).is_ok() {
                    queue.push_back(operand);
                }
            }
        }
        let way = std::iter::successors(user_of.get(&cause), |node| user_of.get(*node));
        way.filter_map(|node| self.rows[node.index()].step).collect()
    }

    #[inline]
    fn push(&mut self, operands: [Node; 2], step: Option<Step>) -> Node {
        self.rows.push(Row { operands, step });
        Node::at(self.rows.len() - 1)
    }
}
