//! Structured control flow. The walk never looks ahead: a branch to a block that may not exist,
//! such as an `else`, goes to the merge block until that block comes and patches it.

use super::Coder;
use crate::spirv::declare::NO_ID;
use crate::spirv::limits::Limit;
use crate::spirv::words::Operands;
use spirv::{LoopControl, Op as Spv, SelectionControl, Word};
use tinct_ir::{BinaryOp, Inst, Number, Op, Span, Type, Value};

/// From this depth on, each `else if` stands beside the arm before it and not inside it, as
/// validators and drivers limit nesting.
const FLATTEN_FROM: usize = 32;

/// An open construct, and the block that follows it.
pub(super) struct Construct {
    kind: Kind,
    merge: Word,
    /// Whether a block inside branches to `merge`.
    left: bool,
    /// Where in the code the header names its target for "otherwise".
    otherwise: Option<usize>,
}

#[derive(Clone, Copy)]
enum Kind {
    /// One condition of an `if` chain. `outermost` marks where the chain ends.
    Arm {
        condition: Word,
        outermost: bool,
    },
    /// In a flattened chain, what skips an arm once an earlier one has been taken.
    Guard {
        header: Word,
        outermost: bool,
    },
    ShortCircuit {
        header: Word,
        left: Word,
    },
    /// `next_target` is where in the code the label for the next case value goes.
    Switch {
        next_target: usize,
    },
    Loop {
        header: Word,
        continuing: Word,
        continued: bool,
        in_continuing: bool,
    },
}

impl Coder<'_, '_> {
    /// Whether an instruction that follows a block's end is dead, or else may start a new block.
    #[inline(never)]
    pub(super) fn skips(&mut self, op: Op) -> bool {
        match op {
            Op::If(_) | Op::Switch(_) | Op::Loop => self.skipped += 1,
            Op::EndIf | Op::EndSwitch | Op::EndLoop if self.skipped > 0 => self.skipped -= 1,
            Op::EndIf | Op::EndSwitch | Op::EndLoop => return false,
            Op::ElseIf | Op::Else | Op::Case { .. } | Op::Continuing => return self.skipped > 0,
            _ => {}
        }
        true
    }

    pub(super) fn control(&mut self, inst: &Inst) {
        let span = inst.span;
        match inst.op {
            Op::If(condition) => self.begin_arm(condition, true, span),
            Op::ElseIf if self.open.len() >= FLATTEN_FROM => self.begin_guard(span),
            Op::ElseIf | Op::Else => self.begin_clause(true),
            Op::Then(condition) => self.begin_arm(condition, false, span),
            Op::EndIf => while !self.end_construct().ends_chain() {},
            Op::ShortCircuit(op, left) => self.begin_short_circuit(op, left, span),
            Op::Switch(list) => self.begin_switch(&self.body[list], span),
            Op::Case { values, default } => self.begin_case(values as usize, default),
            Op::EndSwitch => _ = self.end_construct(),
            Op::Loop => self.begin_loop(span),
            Op::BreakUnless(condition) => {
                let (condition, next) = (self.value(condition), self.declared.fresh_id());
                let exit = self.break_target();
                self.end_block(Spv::BranchConditional, [condition, next, exit]);
                self.begin_block(next);
            }
            Op::Continuing => self.begin_continuing(),
            Op::BreakIf(condition) => {
                let operands = [self.value(condition), self.break_target(), self.loop_header()];
                self.end_block(Spv::BranchConditional, operands);
            }
            Op::EndLoop => {
                self.branch(self.loop_header());
                self.end_construct();
                self.loops -= 1;
            }
            Op::Break => {
                let target = self.break_target();
                self.branch(target);
            }
            Op::Continue => {
                let target = self.continue_target();
                self.branch(target);
            }
            Op::Return(None) => self.end_block(Spv::Return, []),
            Op::Return(Some(value)) => {
                let value = self.value(value);
                self.end_block(Spv::ReturnValue, [value]);
            }
            Op::Discard => self.discard(),
            op => unreachable!("{op:?} is not control flow"),
        }
    }

    fn begin_arm(&mut self, condition: Value, outermost: bool, span: Span) {
        let condition = self.value(condition);
        self.begin_selection(Kind::Arm { condition, outermost }, condition, true, span);
    }

    /// Ends the last arm's construct, and starts one that runs only if no arm has been taken.
    #[cold]
    fn begin_guard(&mut self, span: Span) {
        let Kind::Arm { condition: mut taken, mut outermost } = self.end_construct() else {
            unreachable!("an `else if` follows an arm")
        };
        if let Some(&Construct { kind: Kind::Guard { header, outermost: first }, .. }) =
            self.open.last().filter(|_| !outermost)
        {
            let (tested, skipped) = (self.block, self.declared.number(Number::Bool(true)));
            self.end_construct();
            taken = self.result(Spv::Phi, Type::BOOL, [taken, tested, skipped, header]);
            outermost = first;
        }
        self.begin_selection(Kind::Guard { header: self.block, outermost }, taken, false, span);
    }

    fn begin_short_circuit(&mut self, op: BinaryOp, left: Value, span: Span) {
        let left = self.value(left);
        let kind = Kind::ShortCircuit { header: self.block, left };
        self.begin_selection(kind, left, op == BinaryOp::LogicalAnd, span);
    }

    pub(super) fn end_short_circuit(&mut self, right: Value) -> Word {
        let (right, from) = (self.value(right), self.block);
        let Kind::ShortCircuit { header, left } = self.end_construct() else {
            unreachable!("constructs nest")
        };
        self.result(Spv::Phi, Type::BOOL, [left, header, right, from])
    }

    /// Starts a block that runs if `condition` is `when`.
    fn begin_selection(&mut self, kind: Kind, condition: Word, when: bool, span: Span) {
        let (inside, merge) = (self.declared.fresh_id(), self.selection_merge());
        let (if_true, if_false) = if when { (inside, merge) } else { (merge, inside) };
        self.end_block(Spv::BranchConditional, [condition, if_true, if_false]);
        let otherwise = self.out.code.len() - if when { 1 } else { 2 };
        self.begin_construct(kind, merge, Some(otherwise), span);
        self.begin_block(inside);
    }

    #[cold]
    fn begin_switch(&mut self, operands: &[Value], span: Span) {
        let (selector, values) = (self.value(operands[0]), &operands[1..]);
        self.declared.within(Limit::CASES, values.len(), span);
        let merge = self.selection_merge();
        let literal = |&value| self.module.integer(value).expect("a constant") as Word;
        let targets: Operands = values.iter().flat_map(|value| [literal(value), merge]).collect();
        let default = self.out.code.len() + 2;
        self.out.code.list(Spv::Switch, [selector, merge], &targets);
        self.block = NO_ID;
        self.begin_construct(Kind::Switch { next_target: default + 2 }, merge, Some(default), span);
    }

    #[cold]
    fn begin_case(&mut self, values: usize, default: bool) {
        self.begin_clause(default);
        let Some(Construct { kind: Kind::Switch { next_target }, .. }) = self.open.last_mut()
        else {
            unreachable!("a case is in a switch")
        };
        for _ in 0..values {
            self.out.code[*next_target] = self.block;
            *next_target += 2;
        }
    }

    /// Ends one branch of a selection and starts the next, which may be the one for "otherwise".
    fn begin_clause(&mut self, otherwise: bool) {
        self.leave_selection();
        let label = self.declared.fresh_id();
        if otherwise && let Some(target) = self.innermost().otherwise.take() {
            self.out.code[target] = label;
        }
        self.begin_block(label);
    }

    fn begin_loop(&mut self, span: Span) {
        let [header, body, continuing, merge] = [(); 4].map(|()| self.declared.fresh_id());
        self.branch(header);
        self.begin_block(header);
        self.out.code.op(Spv::LoopMerge, [merge, continuing, LoopControl::NONE.bits()]);
        self.branch(body);
        self.begin_block(body);
        let kind = Kind::Loop { header, continuing, continued: false, in_continuing: false };
        self.begin_construct(kind, merge, None, span);
        self.loops += 1;
    }

    fn begin_continuing(&mut self) {
        let falls_in = self.block != NO_ID;
        let Kind::Loop { header, continuing, continued, ref mut in_continuing } =
            self.innermost().kind
        else {
            unreachable!("a `continuing` is in a loop")
        };
        *in_continuing = true;
        self.branch(continuing);
        self.begin_block(continuing);
        // The block must be there even if nothing reaches it, but its code may name dead values.
        if !falls_in && !continued {
            self.branch(header);
        }
    }

    /// No path may end inside a `continuing`, so there a called function does the ending.
    #[cold]
    fn discard(&mut self) {
        let continuing = |c: &Construct| matches!(c.kind, Kind::Loop { in_continuing: true, .. });
        if self.open.iter().any(continuing) {
            let killer = *self.killer.get_or_insert_with(|| self.declared.fresh_id());
            self.result(Spv::FunctionCall, Type::VOID, [killer]);
        } else {
            self.end_block(Spv::Kill, []);
        }
    }

    fn break_target(&mut self) -> Word {
        let breaks = |c: &&mut Construct| matches!(c.kind, Kind::Loop { .. } | Kind::Switch { .. });
        let construct = self.open.iter_mut().rfind(breaks).expect("a loop or switch is open");
        construct.left = true;
        construct.merge
    }

    fn continue_target(&mut self) -> Word {
        for construct in self.open.iter_mut().rev() {
            if let Kind::Loop { continuing, continued, .. } = &mut construct.kind {
                *continued = true;
                return *continuing;
            }
        }
        unreachable!("a loop is open")
    }

    fn loop_header(&self) -> Word {
        match self.open.last() {
            Some(&Construct { kind: Kind::Loop { header, .. }, .. }) => header,
            _ => unreachable!("constructs nest"),
        }
    }

    fn selection_merge(&mut self) -> Word {
        let merge = self.declared.fresh_id();
        self.out.code.op(Spv::SelectionMerge, [merge, SelectionControl::NONE.bits()]);
        merge
    }

    fn begin_construct(&mut self, kind: Kind, merge: Word, otherwise: Option<usize>, span: Span) {
        self.open.push(Construct { kind, merge, left: false, otherwise });
        self.declared.within(Limit::CONTROL_DEPTH, self.open.len(), span);
    }

    fn end_construct(&mut self) -> Kind {
        self.leave_selection();
        let construct = self.open.pop().expect("a construct is open");
        self.begin_block(construct.merge);
        if !construct.left && construct.otherwise.is_none() {
            self.end_block(Spv::Unreachable, []);
        }
        construct.kind
    }

    fn leave_selection(&mut self) {
        if self.block != NO_ID {
            let construct = self.innermost();
            construct.left = true;
            let merge = construct.merge;
            self.branch(merge);
        }
    }

    fn innermost(&mut self) -> &mut Construct {
        self.open.last_mut().expect("a construct is open")
    }

    fn begin_block(&mut self, label: Word) {
        self.out.code.op(Spv::Label, [label]);
        self.block = label;
    }

    /// Ends the block with a jump, unless it has ended already.
    fn branch(&mut self, target: Word) {
        if self.block != NO_ID {
            self.end_block(Spv::Branch, [target]);
        }
    }

    fn end_block<const N: usize>(&mut self, op: Spv, operands: [Word; N]) {
        self.out.code.op(op, operands);
        self.block = NO_ID;
    }
}

impl Kind {
    fn ends_chain(self) -> bool {
        matches!(self, Kind::Arm { outermost: true, .. } | Kind::Guard { outermost: true, .. })
    }
}
