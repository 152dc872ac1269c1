//! Goes through a function from its end, so that each instruction's users are known by the time it
//! is placed. One that has none, and no effect, is not printed.

use super::control::Constructs;
use super::{Effect, Form, Level, LoopShape, Plan, Slot, StatementSet, User};
use crate::text::{Dialect, Placement};
use smallvec::SmallVec;
use tinct_ir::{AddressSpace, Body, Id, Inst, Module, Op, Opcode, Traits, Type, Value, overload};

/// A scan of a body, from its end to its start.
pub(super) struct Scan<'a, D> {
    /// One more than there are instructions. The last takes the uses of all other values.
    pub slots: &'a mut [Slot],
    pub statements: StatementSet<'a>,
    pub loops: &'a mut SmallVec<[LoopShape; 4]>,
    pub module: &'a Module,
    pub dialect: &'a D,
    pub body: &'a Body,
    /// Of a statement in the construct that the scan is in.
    pub level: Level,
    /// The nearest instructions ahead that write memory, and that touch it at all. Control flow
    /// does both.
    pub next_write: u32,
    pub next_access: u32,
    /// The nearest call ahead that does more than read.
    pub next_run: u32,
    pub found: Findings,
}

pub(super) struct Findings {
    /// Of calling the function.
    pub effect: Effect,
    /// Whether one alias stands for another.
    pub has_chains: bool,
}

#[inline(always)]
pub(super) fn run<D: Dialect>(
    Plan { slots, statements, loops, calls }: &mut Plan,
    module: &Module,
    dialect: &D,
    body: &Body,
) -> Findings {
    let len = slots.len().checked_sub(1).expect("there is a spare slot");
    let (insts, end) = (&body.insts()[..len], len as u32);
    let has_loop = body.summary().ops.contains(Opcode::LOOP);
    let effect = if has_loop { Effect::Runs } else { Effect::Reads };
    let mut scan = Scan {
        slots,
        statements: statements.reset(len),
        loops,
        module,
        dialect,
        body,
        level: Level::default(),
        next_write: end,
        next_access: end,
        next_run: end,
        found: Findings { effect, has_chains: false },
    };
    let mut constructs = Constructs::new();
    for index in (0..insts.len()).rev() {
        let inst = &insts[index];
        match inst.op {
            Op::Load(pointer) => scan.load(index, inst, pointer),
            Op::Store { pointer, value } => scan.store(index, inst, pointer, value),
            Op::Component { base, index: member } => {
                let source = scan.source_of(index, base, member);
                scan.operation(index, inst, &[source]);
            }
            Op::Swizzle { vector: only, .. } | Op::Convert(only) | Op::Unary(_, only) => {
                scan.operation(index, inst, &[only])
            }
            Op::Index { base: left, index: right } | Op::Binary(_, left, right) => {
                scan.operation(index, inst, &[left, right]);
            }
            Op::Construct(args) => scan.call(index, inst, Effect::None, false, &body[args]),
            Op::Builtin { builtin, args, .. } => {
                let effect = Effect::of_calling(builtin);
                scan.call(index, inst, effect, effect == Effect::Writes, &body[args]);
            }
            Op::Call { callee, args } => {
                scan.call(index, inst, calls.get(callee.index()), true, &body[args]);
            }
            Op::Var(initial) => scan.variable(index, initial),
            Op::Let(value) => scan.binding(index, inst, value),
            Op::Param(_) | Op::Begin => {}
            _ => scan.marker(&mut constructs, index, inst),
        }
    }
    scan.found
}

/// Each kind of instruction.
impl<D: Dialect> Scan<'_, D> {
    #[inline(always)]
    fn operation(&mut self, index: usize, inst: &Inst, operands: &[Value]) {
        if self.is_needed(index, operands) {
            let user = self.place(index, self.is_path(index, inst), true);
            self.note_uses(user, operands);
        }
    }

    #[inline(always)]
    fn load(&mut self, index: usize, inst: &Inst, pointer: Value) {
        if self.is_input(pointer) {
            if self.placement(inst).own_statement {
                self.stay(index, Form::Declaration);
            }
            return;
        }
        if !self.is_needed(index, &[pointer]) {
            return;
        }
        if !self.is_final_value(index, pointer) {
            self.place(index, false, true);
            self.stop_by(index, self.next_write);
            // An update's place is the store's too, so no write may move into it.
            if !self.find_update(index, pointer) {
                self.shield_operands(index);
            }
        }
        self.next_access = index as u32;
        self.note_uses(User::at(index), &[pointer]);
    }

    /// A constructor or a call. One that `stays` needs no user.
    #[inline(always)]
    fn call(&mut self, index: usize, inst: &Inst, effect: Effect, stays: bool, args: &[Value]) {
        self.found.effect = self.found.effect.max(effect);
        if !stays && !self.is_needed(index, args) {
            return;
        }
        let placement = self.placement(inst);
        let is_first_value = || matches!(self.user_of(index), Some(Op::Var(_)));
        let may_move =
            !placement.own_statement && (!placement.initializer_only || is_first_value());
        let user = if self.slots[index].is_used() {
            self.place(index, self.is_path(index, inst), may_move)
        } else {
            self.stay(index, self.form_if_unused(index, inst));
            User::at(index)
        };
        if effect != Effect::None {
            let barrier = if effect == Effect::Writes { self.next_access } else { self.next_write };
            self.stop_by(index, barrier);
            self.pass(index, effect);
        }
        self.note_uses(if placement.plain_operands { User::MANY } else { user }, args);
    }

    #[inline(always)]
    fn form_if_unused(&self, index: usize, inst: &Inst) -> Form {
        let must_use =
            matches!(inst.op, Op::Builtin { builtin, .. } if overload::must_use(builtin));
        if must_use || self.slots[index].is_named() { Form::Declaration } else { Form::Action }
    }

    #[inline(always)]
    fn store(&mut self, index: usize, inst: &Inst, pointer: Value, value: Value) {
        if self.found.effect != Effect::Writes && !self.is_own(pointer) {
            self.found.effect = Effect::Writes;
        }
        let user = if self.placement(inst).plain_operands { User::MANY } else { User::at(index) };
        self.stay(index, Form::Action);
        self.note_uses(user, &[pointer, value]);
        if !self.is_output(pointer) {
            (self.next_write, self.next_access) = (index as u32, index as u32);
        }
    }

    #[inline(always)]
    fn variable(&mut self, index: usize, initial: Value) {
        if self.is_needed(index, &[initial]) {
            match self.slots[index].form {
                Form::LoopVariable => self.begin_statement(index),
                _ => self.stay(index, Form::Declaration),
            }
            self.note_uses(User::at(index), &[initial]);
        }
    }

    /// A `let`. One of a pointer or handle is an alias: what it stands for is printed at each use.
    #[inline(always)]
    fn binding(&mut self, index: usize, inst: &Inst, value: Value) {
        if !self.is_needed(index, &[value]) {
            return;
        }
        let is_handle = |ty: Type| {
            ty.scalar().is_none() && self.module.types.traits(ty).contains(Traits::HANDLE)
        };
        if self.is_path(index, inst) || is_handle(inst.ty) {
            let target = self.body.definition(value);
            self.found.has_chains |= matches!(target, Some(Inst { op: Op::Let(_), .. }));
            self.slots[index].link = Some(value);
            self.note_uses(User::MANY, &[value]);
        } else {
            self.stay(index, Form::Declaration);
            self.note_uses(User::at(index), &[value]);
        }
    }

    /// Sees whether the load at `index` is that of `*pointer = *pointer <op> right`, and has moved
    /// into it. The dialect may then print that shorter.
    #[inline(always)]
    fn find_update(&mut self, index: usize, pointer: Value) -> bool {
        let (module, body, store) = (self.module, self.body, self.slots[index].anchor as usize);
        if let Op::Store { pointer: target, value } = body.insts()[store].op
            && target == pointer
            && let Some(&Inst { op: Op::Binary(op, left, right), .. }) = body.definition(value)
            && left.position() == index
            && !op.is_comparison()
            && let [left, right] = [left, right].map(|side| module.type_of(body, side))
            && self.dialect.has_compound_assignment(op, left, right)
            && self.dialect.updates_in_place(module, body, pointer)
        {
            self.slots[store].form = Form::CompoundAssignment;
            // The load's use of the pointer is to stand for both, as it is printed once.
            let place = self.slot_of(pointer);
            if place.user == User::at(store) {
                place.user = User::NONE;
            }
            return true;
        }
        false
    }

    /// Whether no caller can see this memory.
    #[inline(always)]
    fn is_own(&self, pointer: Value) -> bool {
        let ty = self.body.definition(pointer).map(|inst| inst.ty);
        ty.and_then(Type::space) == Some(AddressSpace::Function)
            && !self.body.summary().ops.contains(Opcode::POINTER_PARAM)
    }

    #[inline(always)]
    pub(super) fn placement(&self, inst: &Inst) -> Placement {
        self.dialect.placement(self.module, self.body, inst)
    }
}

/// Uses.
impl<D: Dialect> Scan<'_, D> {
    /// Whether an instruction that has no effect of its own must be printed.
    #[inline(always)]
    fn is_needed(&mut self, index: usize, operands: &[Value]) -> bool {
        let slot = &self.slots[index];
        // WGSL output is for people to go on working with, so it keeps what they have named.
        let is_needed = slot.is_used() || (D::GRAMMAR.is_wgsl && slot.is_named());
        let is_outer = |value: &Value| value.as_global().is_some() || value.as_override().is_some();
        if D::GRAMMAR.is_wgsl && !is_needed && operands.iter().any(is_outer) {
            self.stay(index, Form::Mention);
        }
        is_needed
    }

    /// The operation that uses the value at `index`, if just one does.
    #[inline(always)]
    pub(super) fn user_of(&self, index: usize) -> Option<Op> {
        self.body.insts().get(self.slots[index].user.0 as usize).map(|user| user.op)
    }

    #[inline(always)]
    pub(super) fn note_uses(&mut self, user: User, operands: &[Value]) {
        operands.iter().for_each(|&operand| self.slot_of(operand).user.add(user));
    }

    /// This spares a branch on the kind of value, which the processor cannot guess.
    #[inline(always)]
    fn slot_of(&mut self, value: Value) -> &mut Slot {
        let last = self.slots.len() - 1;
        &mut self.slots[value.position().min(last)]
    }
}
