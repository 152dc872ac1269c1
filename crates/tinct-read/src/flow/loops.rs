//! Loops, and the flag that carries a `break` out through a switch.

use super::branches::Fork;
use super::{Construct, Flow, Frame, Label, Next};
use crate::binary::Instruction;
use crate::refusal::Result;
use tinct_ir::{Number, Op, Type, Value};

pub(super) struct Loop {
    header: Label,
    pub is_continuing: bool,
    /// The variable that says that a switch has been left in order to leave this loop.
    escape_flag: Option<Value>,
}

impl Flow<'_, '_> {
    pub(super) fn open_loop(&mut self, header: Label, inst: Instruction) -> Result {
        self.reader.span = inst.span();
        let [merge, continuing] = inst.take()?;
        self.declare_phis(merge)?;
        self.reader.open(Op::Loop)?;
        let open = Loop { header, is_continuing: false, escape_flag: None };
        self.enter(Construct::Loop(open), continuing, Some(merge))
    }

    pub(super) fn resume_loop(&mut self, open: Loop, end: Label, merge: Option<Label>) -> Next {
        if !open.is_continuing {
            self.reader.statement(Op::Continuing);
            if end != open.header && self.progress(end)?.is_reached {
                let (header, open) = (open.header, Loop { is_continuing: true, ..open });
                self.enter(Construct::Loop(open), header, merge)?;
                return Ok(Some(end));
            }
        }
        // WGSL refuses a loop that plainly has no way out.
        if let Some(merge) = merge
            && !self.progress(merge)?.is_reached
        {
            let never = self.reader.zero(Type::BOOL);
            self.reader.statement(Op::BreakIf(never));
        }
        self.reader.close(Op::EndLoop);
        self.leave(merge)
    }

    /// Whether the branch has been translated as the test at the end of a continuing block.
    pub(super) fn break_if(&mut self, fork: Fork) -> Result<bool> {
        let Some(Frame { construct: Construct::Loop(open), end, merge }) = self.frames.last()
        else {
            return Ok(false);
        };
        let fork = if fork.taken == *end { fork.flipped() } else { fork };
        if !open.is_continuing || (Some(fork.taken), fork.otherwise) != (*merge, *end) {
            return Ok(false);
        }
        self.progress(fork.taken)?.is_reached = true;
        let condition = self.is_taken(fork)?;
        self.reader.statement(Op::BreakIf(condition));
        Ok(true)
    }

    /// Sets the flag of the innermost loop, and has each switch on the way there test it.
    pub(super) fn raise_escape_flag(&mut self) {
        let raised = self.reader.number(Number::Bool(true));
        for frame in self.frames.iter_mut().rev() {
            match &mut frame.construct {
                Construct::Switch(switch) => switch.may_escape = true,
                Construct::Loop(Loop { escape_flag: Some(flag), .. }) => {
                    return self.reader.write(*flag, raised);
                }
                Construct::Loop(open) => {
                    let flag = *open.escape_flag.insert(self.reader.var(raised));
                    return self.reader.name(flag, "leaving");
                }
                Construct::If { .. } | Construct::Joined => {}
            }
        }
    }

    /// The last test on the way lowers the flag, as the loop may run again.
    pub(super) fn test_escape_flag(&mut self) -> Result {
        let mut around = self.frames.iter().rev();
        let flag = around.clone().find_map(Frame::as_loop).and_then(|open| open.escape_flag);
        let flag = flag.expect("a switch escapes only by raising its loop's flag");
        let next = around
            .find(|frame| matches!(frame.construct, Construct::Loop(_) | Construct::Switch(_)));
        let is_last = next.is_some_and(|frame| frame.as_loop().is_some());
        let is_raised = self.reader.read(flag);
        self.reader.when(is_raised, |reader| {
            if is_last {
                let lowered = reader.zero(Type::BOOL);
                reader.write(flag, lowered);
            }
            reader.statement(Op::Break);
            Ok(())
        })
    }
}
