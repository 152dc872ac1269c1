//! One invocation, and the loop that takes its steps.

use super::Machine;
use crate::Result;
use crate::bytes::{self, Pointer};
use crate::code::{Code, Slot, Step};
use smallvec::SmallVec;
use tinct_ir::eval::run_time::{self, Operand};
use tinct_ir::{Builtin, Diagnostic, Number, Type};

/// How many bytes moved count as one more step, so that the step limit bounds the time.
const BYTES_PER_STEP: u32 = 64;

pub(super) struct Invocation {
    pub memory: Vec<u8>,
    /// Its number in the whole dispatch.
    pub index: u32,
    /// The step to take next.
    pub next: u32,
    /// Where each open call goes on.
    pub returns: Vec<u32>,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Ready,
    /// It waits for others of its subgroup.
    Converging,
    AtBarrier(Builtin),
    Returned,
    Discarded,
}

impl Invocation {
    pub(super) fn new(memory: Vec<u8>) -> Invocation {
        Invocation { memory, index: 0, next: 0, returns: Vec::new(), state: State::Returned }
    }

    pub(super) fn restart(&mut self, code: &Code, image: &[u8], index: u32) {
        let private = bytes::range(0, code.private_size);
        self.memory[private.clone()].copy_from_slice(&image[private]);
        (self.index, self.next, self.state) = (index, code.root.start, State::Ready);
    }

    /// How far it has come, in a form that compares with that of another in the same iteration.
    pub(super) fn place(&self) -> impl Iterator<Item = &u32> {
        self.returns.iter().chain([&self.next])
    }

    #[inline]
    pub(super) fn number(&self, slot: Slot) -> Number {
        bytes::number(&self.memory, slot.at, slot.ty.scalar().expect("a scalar"))
    }

    #[inline]
    pub(super) fn operand(&self, slot: Slot) -> Operand {
        bytes::operand(&self.memory, slot.at, slot.ty)
    }

    /// An `i32` or a `u32`, or the first lane of a vector of them.
    #[inline]
    pub(super) fn integer(&self, slot: Slot) -> i64 {
        self.number(slot).integer().expect("an integer")
    }

    #[inline]
    pub(super) fn pointer(&self, at: u32) -> Pointer {
        Pointer::read(&self.memory, at)
    }

    #[inline]
    pub(super) fn copy(&mut self, to: u32, from: u32, size: u32) {
        if size == 4 {
            let word = bytes::word(&self.memory, from);
            bytes::set_word(&mut self.memory, to, word);
        } else {
            self.memory.copy_within(bytes::range(from, size), to as usize);
        }
    }
}

impl Machine<'_> {
    /// Runs an invocation until it ends or has to wait.
    pub(super) fn resume(&mut self, me: &mut Invocation) -> Result<State> {
        let (steps, limit) = (&self.code.steps[..], self.options.step_limit);
        loop {
            let step = &steps[me.next as usize];
            me.next += 1;
            self.steps_taken += 1;
            if self.steps_taken > limit {
                return Err(self.out_of_steps(me));
            }
            match *step {
                Step::Jump(target) => me.next = target,
                Step::JumpIf { condition, is, target } => {
                    if (bytes::word(&me.memory, condition) != 0) == is {
                        me.next = target;
                    }
                }
                Step::Switch { selector, ref cases, default } => {
                    let selector = bytes::word(&me.memory, selector);
                    let found = cases.binary_search_by_key(&selector, |&(bits, _)| bits);
                    me.next = found.map_or(default, |index| cases[index].1);
                }
                Step::Call(start) => me.returns.push(std::mem::replace(&mut me.next, start)),
                Step::Return => match me.returns.pop() {
                    Some(next) => me.next = next,
                    None => return Ok(State::Returned),
                },
                Step::Discard => return Ok(State::Discarded),
                Step::Barrier(barrier) => return Ok(State::AtBarrier(barrier)),
                Step::Converge | Step::Collective { .. } => return Ok(State::Converging),
                _ => self.compute(me, step)?,
            }
        }
    }

    #[inline(always)]
    fn compute(&mut self, me: &mut Invocation, step: &Step) -> Result {
        let types = &self.module.types;
        match *step {
            Step::Copy { to, from, size } => {
                self.charge(size);
                me.copy(to, from, size);
            }
            Step::Pick { to, base, index } => {
                let (element, count) = types.elements(base.ty).expect("an indexable type");
                let count = count.fixed().expect("a value has a fixed size");
                let (index, facts) =
                    (self.checked(me, index, count, base.ty)?, types.facts(element));
                self.charge(facts.size);
                me.copy(to, base.at + index * facts.stride(), facts.size);
            }
            Step::Point { to, target } => Pointer::own(target).write(&mut me.memory, to),
            Step::Member { to, pointer, offset } => {
                me.pointer(pointer).plus(offset).write(&mut me.memory, to);
            }
            Step::Element { to, pointer: Slot { at, ty }, index, stride, count } => {
                let mut pointer = me.pointer(at);
                if pointer.region != Pointer::NOWHERE {
                    let count = count.unwrap_or_else(|| pointer.rest() / stride);
                    pointer = pointer.plus(self.checked(me, index, count, ty.pointee())? * stride);
                }
                pointer.write(&mut me.memory, to);
            }
            Step::Narrow { to, pointer, size } => {
                let pointer = me.pointer(pointer);
                Pointer { end: pointer.end.min(size), ..pointer }.write(&mut me.memory, to);
            }
            Step::Load { to, pointer } => self.load(me, me.pointer(pointer), to)?,
            Step::Store { pointer, from } => self.store(me, me.pointer(pointer), from)?,
            Step::Binary { op, to, left, right } => {
                let result = run_time::binary(op, me.number(left), me.number(right));
                bytes::set_number(&mut me.memory, to, result);
            }
            Step::Compute { operation, to, ref args } => {
                let args: SmallVec<[_; 4]> = args.iter().map(|&arg| me.operand(arg)).collect();
                let lanes = run_time::compute(operation, to.ty, &args);
                bytes::set_lanes(types, &mut me.memory, to.at, to.ty, &lanes);
            }
            Step::Access { builtin, to, ref args } => self.access(me, builtin, to, args)?,
            _ => unreachable!("control flow computes nothing"),
        }
        Ok(())
    }

    /// Counts the moving of this many bytes.
    #[inline]
    pub(super) fn charge(&mut self, bytes: u32) {
        self.steps_taken += u64::from(bytes / BYTES_PER_STEP);
    }

    #[inline]
    fn checked(&self, me: &Invocation, index: Slot, count: u32, of: Type) -> Result<u32> {
        let index = me.integer(index);
        if (0..count.into()).contains(&index) {
            return Ok(index as u32);
        }
        let of = self.module.spell(of);
        let message = format!("index {index} is out of bounds for `{of}`, whose length is {count}");
        Err(self.fault(me, tinct_ir::Code::IndexOutOfBounds, message))
    }

    #[cold]
    fn out_of_steps(&self, me: &Invocation) -> Diagnostic {
        let message = format!("the step limit of {} was reached", self.options.step_limit);
        self.fault(me, tinct_ir::Code::StepLimit, message)
            .note("a loop may never end; if the work is just large, raise the limit")
    }
}
