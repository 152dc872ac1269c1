//! From a function's blocks to nested constructs.
//!
//! The walk follows branches and reads each block once. A stack holds the constructs that are open,
//! and says what a branch is: the end of an arm, a `break`, a `continue`, or just more code. A graph
//! that is not structured leads to some block twice, and is refused there.

mod branches;
mod loops;
mod phis;
mod scopes;
mod switches;

pub(crate) use scopes::mend_scopes;

use crate::binary::{Block, Instruction, Routine};
use crate::reader::Reader;
use crate::refusal::Result;
use loops::Loop;
use spirv::{Op as Spv, Word};
use switches::Switch;
use tinct_ir::{Op, Type};
use tinct_syntax::limits;

/// The label of a block.
type Label = Word;

/// The block that the walk goes on with, or none at the end of an arm, case or loop body.
type Next = Result<Option<Label>>;

enum Construct {
    /// An `if`, and the arm that is still to come.
    If {
        otherwise: Option<Label>,
    },
    /// A selection whose arms have met again before its merge block.
    Joined,
    Switch(Switch),
    Loop(Loop),
}

struct Frame {
    construct: Construct,
    /// The block that control gets to by running off the end of the current part.
    end: Label,
    /// The block that comes after it, unless it lasts to the end of the part around it.
    merge: Option<Label>,
}

/// A branch that takes a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Jump {
    Break,
    Continue,
    /// Out of a loop from inside a switch, where `break` would only leave that.
    Escape,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    is_reached: bool,
    is_read: bool,
    /// The last search that came by.
    search: u32,
}

struct Flow<'r, 'a> {
    reader: &'r mut Reader<'a>,
    routine: &'a Routine,
    result: Type,
    frames: Vec<Frame>,
    /// For each block of the function.
    progress: Vec<Progress>,
    searches: u32,
}

/// Adds all of a function after its parameters to the reader's body.
pub(crate) fn translate<'a>(reader: &mut Reader<'a>, routine: &'a Routine, result: Type) -> Result {
    let mut next = Some(reader.index.blocks[routine.blocks.start].label);
    let progress = vec![Progress::default(); routine.blocks.len()];
    let mut flow = Flow { reader, routine, result, frames: Vec::new(), progress, searches: 0 };
    loop {
        next = match next {
            Some(label) => flow.block(label)?,
            None if let Some(frame) = flow.frames.pop() => flow.resume(frame)?,
            None => break,
        };
    }
    if !matches!(flow.reader.body.insts().last().map(|inst| inst.op), Some(Op::Return(_))) {
        flow.return_zero();
    }
    Ok(())
}

impl<'a> Flow<'_, 'a> {
    fn find(&self, label: Label) -> Result<&'a Block> {
        let index = self.reader.index;
        Ok(&index.blocks[index.block(self.routine, label)?])
    }

    fn progress(&mut self, label: Label) -> Result<&mut Progress> {
        let block = self.reader.index.block(self.routine, label)?;
        Ok(&mut self.progress[block - self.routine.blocks.start])
    }

    /// A block's merge instruction, if it has one, and its terminator.
    fn ending(&self, block: &Block) -> Result<(Option<Instruction<'a>>, Instruction<'a>)> {
        let words = self.reader.index.words;
        let merge = (block.end != block.terminator).then(|| words.instruction(block.end));
        Ok((merge.transpose()?, words.instruction(block.terminator)?))
    }

    /// Translates a block as far as its ending.
    fn read(&mut self, block: &Block) -> Result {
        let is_new = !std::mem::replace(&mut self.progress(block.label)?.is_read, true);
        ensure!(
            is_new,
            InvalidSpirv,
            "the control flow that leads to %{} is not structured",
            block.label
        );
        self.reader.instructions(self.routine, block)?;
        self.reader.span = self.reader.index.words.instruction(block.terminator)?.span();
        self.feed_phis(block.label, false)
    }

    fn block(&mut self, label: Label) -> Next {
        let block = self.find(label)?;
        let (merge, terminator) = self.ending(block)?;
        if let Some(merge) = merge.filter(|merge| merge.op == Spv::LoopMerge) {
            self.open_loop(label, merge)?;
        }
        self.read(block)?;
        let merge = merge.filter(|merge| merge.op == Spv::SelectionMerge).map(|merge| merge.get(0));
        merge.into_iter().try_for_each(|merge| self.declare_phis(merge))?;

        match terminator.op {
            Spv::Branch => return self.branch(terminator.get(0)),
            Spv::BranchConditional => return self.conditional(terminator, merge),
            Spv::Switch => return self.open_switch(terminator, merge),
            Spv::Return => self.reader.statement(Op::Return(None)),
            Spv::ReturnValue => {
                let value = self.reader.value(terminator.get(0))?;
                self.reader.statement(Op::Return(Some(value)));
            }
            Spv::Kill | Spv::TerminateInvocation => self.kill(),
            _ => {}
        }
        Ok(None)
    }

    /// A discarded invocation runs on as a helper, which keeps derivatives uniform. It returns only
    /// from a loop, which might not end otherwise.
    fn kill(&mut self) {
        self.reader.statement(Op::Discard);
        let mut loops = self.frames.iter().filter_map(Frame::as_loop).peekable();
        if loops.peek().is_some() && loops.all(|open| !open.is_continuing) {
            self.return_zero();
        }
    }

    fn return_zero(&mut self) {
        let value = (self.result != Type::VOID).then(|| self.reader.zero(self.result));
        self.reader.statement(Op::Return(value));
    }

    fn enter(&mut self, construct: Construct, end: Label, merge: Option<Label>) -> Result {
        let limit = limits::BRACE_DEPTH as usize;
        ensure!(
            self.frames.len() < limit,
            LimitExceeded,
            "control flow is nested over {limit} deep"
        );
        self.frames.push(Frame { construct, end, merge });
        Ok(())
    }

    fn end(&self) -> Label {
        self.frames.last().map_or(0, |frame| frame.end)
    }

    fn jump_to(&self, target: Label) -> Option<Jump> {
        let mut in_switch = false;
        for frame in self.frames.iter().rev() {
            let leaves = frame.merge == Some(target);
            match &frame.construct {
                Construct::Switch(_) if leaves && !in_switch => return Some(Jump::Break),
                Construct::Switch(_) => in_switch = true,
                Construct::Loop(_) if leaves => {
                    return Some(if in_switch { Jump::Escape } else { Jump::Break });
                }
                Construct::Loop(_) => return (frame.end == target).then_some(Jump::Continue),
                Construct::If { .. } | Construct::Joined => {}
            }
        }
        None
    }

    /// Whether a branch to `target` leaves the current part of the innermost construct.
    fn exits(&self, target: Label) -> bool {
        target == self.end() || self.jump_to(target).is_some()
    }

    fn branch(&mut self, target: Label) -> Next {
        self.progress(target)?.is_reached = true;
        if target == self.end() {
            return Ok(None);
        }
        match self.jump_to(target) {
            Some(jump) => self.jump(jump).and(Ok(None)),
            None => Ok(Some(target)),
        }
    }

    fn jump(&mut self, jump: Jump) -> Result {
        if jump == Jump::Escape {
            self.raise_escape_flag();
        }
        self.reader.statement(if jump == Jump::Continue { Op::Continue } else { Op::Break });
        Ok(())
    }

    /// Goes on with a construct whose current part has ended.
    fn resume(&mut self, frame: Frame) -> Next {
        let Frame { construct, end, merge } = frame;
        match construct {
            Construct::If { otherwise: Some(otherwise) } => {
                return self.otherwise(otherwise, end, merge);
            }
            Construct::If { otherwise: None } => self.reader.close(Op::EndIf),
            Construct::Joined => {}
            Construct::Switch(switch) => return self.next_case(switch, merge),
            Construct::Loop(open) => return self.resume_loop(open, end, merge),
        }
        self.leave(merge)
    }

    /// A merge block that nothing branches to is not read.
    fn leave(&mut self, merge: Option<Label>) -> Next {
        match merge {
            Some(merge) if self.progress(merge)?.is_reached => self.branch(merge),
            _ => Ok(None),
        }
    }

    /// Looks ahead from `start`, over whole constructs, for the first block that `is_goal`. It
    /// marks those on the way with `search`, and gives up at the end of the current part.
    fn search(&mut self, start: Label, search: u32, is_goal: impl Fn(Label, u32) -> bool) -> Next {
        let mut label = start;
        while !self.exits(label) {
            self.reader.spend(1)?;
            let last_search = std::mem::replace(&mut self.progress(label)?.search, search);
            if is_goal(label, last_search) {
                return Ok(Some(label));
            }
            label = match self.ending(self.find(label)?)? {
                _ if last_search == search => break,
                (Some(merge), _) => merge.get(0),
                (None, branch) if branch.op == Spv::Branch => branch.get(0),
                (None, branch) if branch.op == Spv::BranchConditional => {
                    branch.get(if self.exits(branch.get(1)) { 2 } else { 1 })
                }
                _ => break,
            };
        }
        Ok(None)
    }

    fn new_search(&mut self) -> u32 {
        self.searches += 1;
        self.searches
    }
}

impl Frame {
    fn as_loop(&self) -> Option<&Loop> {
        if let Construct::Loop(open) = &self.construct { Some(open) } else { None }
    }
}
