//! The walk's rules for control flow. Statements' behaviours are worked out on the way: control
//! flow comes together again after a construct, unless something jumps out of it.

use super::graph::Node;
use super::variables::RegionId;
use super::walk::{Walk, variable};
use tinct_ir::{Id, InstId, Op, Value};

/// The ways in which code may be left other than by its end.
type Exits = u8;
const BREAK: Exits = 1;
const CONTINUE: Exits = 2;
const RETURN: Exits = 4;

/// Where the walk stands in the current block.
#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    pub(super) control: Node,
    pub(super) is_dead: bool,
    /// The exits that the block has had so far.
    exits: Exits,
    break_to: RegionId,
    continue_to: RegionId,
}

/// An open `if`, `switch`, loop or short-circuit operator.
pub(super) struct Construct {
    outer: Flow,
    region: RegionId,
    /// Control flow at the start of an arm or an iteration.
    entry: Node,
    /// The exits of the arms so far, and control flow at the ends of those that have any.
    exits: Exits,
    after_exits: Node,
    has_else: bool,
}

/// How an instruction changes the number of open constructs.
pub(super) fn nesting(op: Op) -> i32 {
    match op {
        Op::If(_) | Op::Switch(_) | Op::Loop | Op::ShortCircuit(..) => 1,
        Op::EndIf | Op::EndSwitch | Op::EndLoop | Op::EndShortCircuit(_) => -1,
        _ => 0,
    }
}

impl Walk<'_> {
    /// Gives the node of the marker's result, if it has one.
    pub(super) fn marker(&mut self, id: InstId, op: Op) -> Node {
        match op {
            Op::Begin => drop(self.variables.open(id)),
            Op::If(condition) => {
                self.open(id);
                self.start_arms(id, condition);
            }
            Op::Switch(list) => {
                self.flow.break_to = self.open(id);
                self.start_arms(id, self.body[list][0]);
                // Nothing falls into the first clause.
                self.flow.is_dead = true;
            }
            Op::Then(condition) => self.start_arms(id, condition),
            Op::ElseIf | Op::Case { .. } => self.next_arm(),
            Op::Else => {
                self.next_arm();
                self.construct().has_else = true;
            }
            Op::EndIf => {
                if !self.construct().has_else {
                    self.next_arm();
                }
                self.end_arm();
                self.close(0);
            }
            Op::EndSwitch => {
                self.end_arm();
                self.close(BREAK);
            }
            Op::ShortCircuit(_, left) => {
                self.push_construct(RegionId::default());
                self.branch_on(id, left);
            }
            Op::EndShortCircuit(right) => {
                let result = self.graph.join(self.flow.control, self.value(right));
                self.flow = self.constructs.pop().expect("an operator is open").outer;
                return result;
            }
            Op::Loop => self.start_loop(id),
            Op::Continuing => self.start_continuing(),
            Op::EndLoop => self.end_loop(),
            Op::BreakUnless(condition) | Op::BreakIf(condition) => {
                self.branch_on(id, condition);
                self.jump(BREAK, self.flow.break_to);
            }
            Op::Break => self.leave(BREAK, self.flow.break_to),
            Op::Continue => self.leave(CONTINUE, self.flow.continue_to),
            Op::Return(value) => self.return_(id, value),
            _ => {}
        }
        Node::UNIFORM
    }

    /// How many instructions there are from `start` to the marker that ends their block.
    pub(super) fn rest_of_block(&self, start: usize) -> usize {
        let mut depth = 0;
        let rest = self.body.insts()[start..].iter().take_while(|inst| {
            depth += nesting(inst.op);
            let divides =
                matches!(inst.op, Op::ElseIf | Op::Else | Op::Case { .. } | Op::Continuing);
            depth > 0 || depth == 0 && !divides
        });
        rest.count()
    }

    fn branch_on(&mut self, id: InstId, condition: Value) {
        if !self.flow.control.is_varying() {
            let decision = self.through(self.value(condition), id, None);
            self.flow.control = self.in_control(decision);
        }
    }

    /// Each arm from here on depends on `condition`, as if `else if`s were nested.
    fn start_arms(&mut self, id: InstId, condition: Value) {
        self.branch_on(id, condition);
        self.construct().entry = self.flow.control;
        self.variables.start_arm();
    }

    fn next_arm(&mut self) {
        self.end_arm();
        self.variables.rewind();
        (self.flow.control, self.flow.is_dead) = (self.construct().entry, false);
    }

    fn end_arm(&mut self) {
        let region = self.construct().region;
        self.fall_to(region);
        self.gather_exits();
    }

    fn start_loop(&mut self, id: InstId) {
        self.flow.break_to = self.open(id);
        self.flow.control = self.graph.loop_header(self.flow.control);
        self.construct().entry = self.flow.control;

        let (body, roots, mut depth) = (self.body, self.roots, 0);
        let insts = body.insts()[id.index()..].iter().take_while(|inst| {
            depth += nesting(inst.op);
            depth > 0
        });
        let pointers = insts.flat_map(|inst| match &inst.op {
            Op::Store { pointer, .. } => std::slice::from_ref(pointer),
            Op::Call { args, .. } => &body[*args],
            _ => &[],
        });
        let assigned = pointers.filter_map(|&pointer| variable(body, roots, pointer));
        self.variables.enter_loop(assigned, self.graph);
        // What the body declares is still in scope in the continuing block.
        self.flow.continue_to = self.variables.open(InstId::new(body.insts().len()));
    }

    fn start_continuing(&mut self) {
        self.fall_to(self.flow.continue_to);
        self.flow.is_dead = !self.variables.close(self.graph);
    }

    fn end_loop(&mut self) {
        if !self.flow.is_dead {
            let header = self.construct().entry;
            self.graph.tie(header, self.flow.control);
            self.variables.repeat_loop(self.graph);
        }
        self.gather_exits();
        self.close(BREAK | CONTINUE);
    }

    fn return_(&mut self, id: InstId, value: Option<Value>) {
        if let Some(value) = value {
            let returned = self.in_control(self.value(value));
            let returned = self.through(returned, id, None);
            self.result = self.graph.join(self.result, returned);
        }
        self.leave(RETURN, RegionId::default());
    }

    fn leave(&mut self, exit: Exits, to: RegionId) {
        self.jump(exit, to);
        self.flow.is_dead = true;
    }

    fn jump(&mut self, exit: Exits, to: RegionId) {
        self.flow.exits |= exit;
        self.variables.jump(to);
    }

    fn fall_to(&mut self, region: RegionId) {
        if !self.flow.is_dead {
            self.variables.jump(region);
        }
    }

    fn open(&mut self, id: InstId) -> RegionId {
        let region = self.variables.open(id);
        self.push_construct(region);
        region
    }

    fn push_construct(&mut self, region: RegionId) {
        let (outer, entry, after_exits) = (self.flow, self.flow.control, Node::UNIFORM);
        let exits = 0;
        self.constructs.push(Construct {
            outer,
            region,
            entry,
            exits,
            after_exits,
            has_else: false,
        });
        self.flow.exits = exits;
    }

    fn gather_exits(&mut self) {
        let construct = self.constructs.last_mut().expect("a construct is open");
        if self.flow.exits != 0 {
            construct.exits |= std::mem::take(&mut self.flow.exits);
            construct.after_exits = self.graph.join(construct.after_exits, self.flow.control);
        }
    }

    /// `own` are the exits that go no further than this construct.
    fn close(&mut self, own: Exits) {
        let construct = self.constructs.pop().expect("a construct is open");
        self.flow = construct.outer;
        self.flow.is_dead = !self.variables.close(self.graph);
        if construct.exits & !own != 0 {
            self.flow.exits |= construct.exits & !own;
            self.flow.control = construct.after_exits;
        }
    }

    fn construct(&mut self) -> &mut Construct {
        self.constructs.last_mut().expect("a construct is open")
    }
}
