//! Conditional branches, as `if`, `else if` and conditional jumps.

use super::{Construct, Flow, Jump, Label, Next};
use crate::binary::Instruction;
use crate::refusal::Result;
use spirv::Op as Spv;
use tinct_ir::{Op, Type, UnaryOp, Value};

/// A branch to `taken` if `condition` is `expected`, and to `otherwise` if not.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    condition: Value,
    expected: bool,
    pub taken: Label,
    pub otherwise: Label,
}

impl Fork {
    pub(super) fn flipped(self) -> Fork {
        Fork { expected: !self.expected, taken: self.otherwise, otherwise: self.taken, ..self }
    }
}

impl Flow<'_, '_> {
    fn fork(&mut self, branch: Instruction) -> Result<Fork> {
        let [condition, taken, otherwise] = branch.take()?;
        Ok(Fork { condition: self.reader.lanes(condition)?, expected: true, taken, otherwise })
    }

    /// The value that is true if the branch is taken.
    pub(super) fn is_taken(&mut self, fork: Fork) -> Result<Value> {
        match self.reader.body.definition(fork.condition).map(|inst| inst.op) {
            _ if fork.expected => Ok(fork.condition),
            Some(Op::Unary(UnaryOp::Not, opposite)) => Ok(opposite),
            _ => self.reader.unary(UnaryOp::Not, fork.condition),
        }
    }

    pub(super) fn conditional(&mut self, branch: Instruction, mut merge: Option<Label>) -> Next {
        let fork = self.fork(branch)?;
        if merge.is_none() {
            if fork.taken == fork.otherwise {
                return self.branch(fork.taken);
            }
            if self.break_if(fork)? {
                return Ok(None);
            }
            let jumps = [fork, fork.flipped()]
                .into_iter()
                .filter_map(|fork| Some((fork, self.jump_to(fork.taken)?)));
            if let Some((fork, jump)) = jumps.min_by_key(|(fork, _)| fork.taken == self.end()) {
                return self.conditional_jump(fork, jump);
            }
        }
        let mut end = merge.unwrap_or(self.end());
        if let Some(join) = self.join([fork.taken, fork.otherwise], end)? {
            self.enter(Construct::Joined, end, merge)?;
            self.declare_phis(join)?;
            (end, merge) = (join, Some(join));
        }
        let fork = if fork.taken == end { fork.flipped() } else { fork };
        let condition = self.is_taken(fork)?;
        self.reader.open(Op::If(condition))?;
        self.first_arm(fork, end, merge)
    }

    fn first_arm(&mut self, fork: Fork, end: Label, merge: Option<Label>) -> Next {
        let otherwise = Some(fork.otherwise).filter(|&otherwise| otherwise != end);
        self.progress(fork.otherwise)?.is_reached = true;
        self.enter(Construct::If { otherwise }, end, merge)?;
        self.branch(fork.taken)
    }

    /// The block before `end`, if any, at which the two arms meet.
    fn join(&mut self, arms: [Label; 2], end: Label) -> Next {
        if arms.contains(&end) {
            return Ok(None);
        }
        let (first, second) = (self.new_search(), self.new_search());
        self.search(arms[0], first, |label, _| label == end)?;
        let met = self.search(arms[1], second, |label, last| label == end || last == first)?;
        Ok(met.filter(|&met| met != end))
    }

    fn conditional_jump(&mut self, fork: Fork, jump: Jump) -> Next {
        self.progress(fork.taken)?.is_reached = true;
        let last_statement = self.reader.body.insts().iter().rfind(|inst| inst.ty == Type::VOID);
        if jump == Jump::Break && last_statement.is_some_and(|inst| inst.op == Op::Loop) {
            let stays = self.is_taken(fork.flipped())?;
            self.reader.statement(Op::BreakUnless(stays));
        } else {
            let condition = self.is_taken(fork)?;
            self.reader.open(Op::If(condition))?;
            self.jump(jump)?;
            self.reader.close(Op::EndIf);
        }
        self.branch(fork.otherwise)
    }

    /// An arm that is just another selection goes on with the chain, and does not nest.
    pub(super) fn otherwise(&mut self, label: Label, end: Label, merge: Option<Label>) -> Next {
        let block = self.find(label)?;
        if let (Some(inner), branch) = self.ending(block)?
            && (inner.op, branch.op) == (Spv::SelectionMerge, Spv::BranchConditional)
            && let (inner_end, [_, taken, otherwise]) = (inner.get(0), branch.take()?)
            && !self.exits(label)
            && self.join([taken, otherwise], inner_end)?.is_none()
            && self.bypass(inner_end, end)?
        {
            self.reader.statement(Op::ElseIf);
            self.read(block)?;
            self.feed_phis(inner_end, true)?;
            let fork = self.fork(branch)?;
            let fork = if taken == inner_end { fork.flipped() } else { fork };
            let condition = self.is_taken(fork)?;
            self.reader.statement(Op::Then(condition));
            self.progress(end)?.is_reached = true;
            return self.first_arm(fork, inner_end, merge);
        }
        self.reader.statement(Op::Else);
        self.enter(Construct::If { otherwise: None }, end, merge)?;
        self.branch(label)
    }
}
