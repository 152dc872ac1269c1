//! Solves a function's graph: for every node at once, whether it varies, and on which inputs it
//! depends. So a function with many pointer parameters is not searched once for each.

use super::graph::{Graph, Input, Inputs, Node};
use smallvec::SmallVec;

const WORD: usize = u64::BITS as usize;

/// The inputs that a node depends on, with a bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct InputSet<'a>(&'a [u64]);

impl InputSet<'_> {
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn is_within(self, other: InputSet) -> bool {
        let others = other.0.iter().chain(std::iter::repeat(&0));
        self.0.iter().zip(others).all(|(own, other)| own & !other == 0)
    }
}

/// The inputs that have been dealt with.
#[derive(Default)]
pub(super) struct Seen(SmallVec<[u64; 2]>);

impl From<InputSet<'_>> for Seen {
    fn from(set: InputSet) -> Seen {
        Seen(SmallVec::from_slice(set.0))
    }
}

impl Seen {
    /// Adds a set, and tells which of its inputs are new.
    pub(super) fn add(&mut self, InputSet(words): InputSet, mut on_new: impl FnMut(Input)) {
        self.0.resize(self.0.len().max(words.len()), 0);
        for (index, (own, word)) in self.0.iter_mut().zip(words).enumerate() {
            let mut new = word & !*own;
            *own |= new;
            while new != 0 {
                on_new(Input((index * WORD) as u32 + new.trailing_zeros()));
                new &= new - 1;
            }
        }
    }
}

/// A node's state, and its links in the lists of who uses whom. A use is twice the number of the
/// user, plus which operand it is.
#[derive(Clone, Copy, Default)]
struct State {
    varies: bool,
    last_use: Option<u32>,
    /// For each operand, the use of it before this one.
    earlier_use: [Option<u32>; 2],
}

#[derive(Default)]
pub(super) struct Dependence {
    /// Where the function starts in the graph. Nodes are numbered from here.
    first: usize,
    states: Vec<State>,
    /// `width` words for each node, with a bit for each input.
    sets: Vec<u64>,
    width: usize,
    stale: Vec<usize>,
}

impl Dependence {
    /// Solves the function that the graph ends with. Only loops make a node depend on a later
    /// one, so one sweep does most of the work, and goes back only to what a change touches.
    pub(super) fn solve(&mut self, graph: &Graph, inputs: Inputs) {
        let nodes = graph.len() - inputs.first;
        (self.first, self.width) = (inputs.first, inputs.count.div_ceil(WORD));
        self.states.clear();
        self.states.resize(nodes, State::default());
        self.sets.clear();
        self.sets.resize(nodes * self.width, 0);
        for input in 0..inputs.count {
            self.sets[input * self.width + input / WORD] = 1 << (input % WORD);
        }

        for node in inputs.count..nodes {
            for (side, operand) in graph.operands(self.first + node).into_iter().enumerate() {
                if operand.is_undecided() {
                    let uses = &mut self.states[operand.index() - self.first].last_use;
                    self.states[node].earlier_use[side] = uses.replace((2 * node + side) as u32);
                }
            }
            self.update(graph, node);
            while let Some(stale) = self.stale.pop() {
                self.update(graph, stale);
            }
        }
    }

    pub(super) fn varies(&self, node: Node) -> bool {
        node.is_varying() || node.is_undecided() && self.states[node.index() - self.first].varies
    }

    /// None matter to a node that varies.
    pub(super) fn inputs(&self, node: Node) -> InputSet<'_> {
        if !node.is_undecided() || self.varies(node) {
            return InputSet::default();
        }
        InputSet(&self.sets[(node.index() - self.first) * self.width..][..self.width])
    }

    #[inline]
    fn update(&mut self, graph: &Graph, node: usize) {
        if self.states[node].varies {
            return;
        }
        let mut changed = false;
        for operand in graph.operands(self.first + node) {
            if self.varies(operand) {
                (self.states[node].varies, changed) = (true, true);
            } else if operand.is_undecided() {
                let (from, to) = ((operand.index() - self.first) * self.width, node * self.width);
                for word in 0..self.width {
                    changed |= self.sets[from + word] & !self.sets[to + word] != 0;
                    self.sets[to + word] |= self.sets[from + word];
                }
            }
        }
        let mut next = self.states[node].last_use.filter(|_| changed);
        while let Some(usage) = next {
            let (user, side) = (usage as usize / 2, usage as usize % 2);
            self.stale.push(user);
            next = self.states[user].earlier_use[side];
        }
    }
}
