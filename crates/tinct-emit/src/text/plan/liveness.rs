//! Finds the instructions that must be printed, counts their uses, and sees how far each value
//! could move.
//!
//! A value may move into its user if it has no name and one use, in its own block. A read is not
//! moved past a write or a statement of control flow. A write is not moved past a read either, as
//! not every target says in what order it evaluates operands.

use super::{CallEffects, Effect, Form, Leeway, Slot};
use crate::text::{Dialect, Placement};
use smallvec::SmallVec;
use std::hint::select_unpredictable;
use tinct_ir::{AddressSpace, Body, Id, Inst, InstId, Module, Op, Opcode, Traits, Type, Value};

/// The block of an instruction that takes no operand in.
const NO_BLOCK: u32 = 0;

/// A scan of a body, from its end to its start.
struct Scan<'a, D> {
    /// One more than there are instructions. The last takes the uses of all other values.
    slots: &'a mut [Slot],
    module: &'a Module,
    dialect: &'a D,
    body: &'a Body,
    /// Each block goes by the place of the marker that ends it.
    block: u32,
    /// The nearest instructions ahead that write memory, and that touch it at all.
    next_write: u32,
    next_access: u32,
    /// Of calling the function.
    effect: Effect,
}

/// The end of each construct that the scan is in, and the block that holds it.
type Constructs = SmallVec<[(usize, u32); 8]>;

/// Gives the effect of calling the function.
#[inline(never)]
pub(super) fn find<D: Dialect>(
    slots: &mut [Slot],
    calls: &CallEffects,
    module: &Module,
    dialect: &D,
    body: &Body,
) -> Effect {
    let (insts, has_loop) = (body.insts(), body.summary().ops.contains(Opcode::LOOP));
    let (slots, end) = (&mut slots[..insts.len() + 1], insts.len() as u32);
    let effect = if has_loop { Effect::Runs } else { Effect::Reads };
    let mut scan = Scan {
        slots,
        module,
        dialect,
        body,
        block: end,
        next_write: end,
        next_access: end,
        effect,
    };
    let mut constructs = Constructs::new();
    for (index, inst) in insts.iter().enumerate().rev() {
        match inst.op {
            Op::Load(pointer) => scan.load(index, inst, pointer),
            Op::Store { pointer, value } => scan.store(index, inst, pointer, value),
            Op::Component { base: only, .. }
            | Op::Swizzle { vector: only, .. }
            | Op::Convert(only)
            | Op::Unary(_, only) => scan.operation(index, inst, &[only]),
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
            Op::Var(initial) | Op::Let(initial) => scan.declaration(index, inst, initial),
            Op::Param(_) => {}
            _ => scan.marker(&mut constructs, index, inst),
        }
    }
    scan.effect
}

impl<D: Dialect> Scan<'_, D> {
    #[inline(always)]
    fn operation(&mut self, index: usize, inst: &Inst, operands: &[Value]) {
        if self.is_needed(index, operands) {
            self.count_uses(index, self.block, operands);
            self.offer(index, self.is_path(index, inst), Placement::default());
        }
    }

    #[inline(always)]
    fn load(&mut self, index: usize, inst: &Inst, pointer: Value) {
        if self.is_needed(index, &[pointer]) {
            // A stage's input never changes, so its own name can stand for its value.
            let is_input =
                |global| self.module.globals[global].ty.space() == Some(AddressSpace::Input);
            let is_input = pointer.as_global().is_some_and(is_input);
            let placement = if is_input { self.placement(inst) } else { Placement::default() };
            self.count_uses(index, self.block, &[pointer]);
            self.offer(index, is_input, placement);
            self.pass(index, Effect::Reads);
        }
    }

    /// A constructor or a call. One that `stays` needs no user.
    #[inline(always)]
    fn call(&mut self, index: usize, inst: &Inst, effect: Effect, stays: bool, args: &[Value]) {
        self.effect = self.effect.max(effect);
        if stays || self.is_needed(index, args) {
            let placement = self.placement(inst);
            self.count_uses(index, self.block_for(placement), args);
            self.offer(index, self.is_path(index, inst), placement);
            self.pass(index, effect);
        }
    }

    #[inline(always)]
    fn store(&mut self, index: usize, inst: &Inst, pointer: Value, value: Value) {
        if self.effect != Effect::Writes && !self.is_own(pointer) {
            self.effect = Effect::Writes;
        }
        self.count_uses(index, self.block_for(self.placement(inst)), &[pointer, value]);
        self.slots[index].form = Form::Statement;
        if self.is_update(pointer, value) {
            // The load's use of the pointer stands for both, as it is printed once.
            self.slot_of(pointer).uses -= 1;
            self.slots[index].form = Form::CompoundAssignment;
        }
        self.pass(index, Effect::Writes);
    }

    #[inline(always)]
    fn declaration(&mut self, index: usize, inst: &Inst, initial: Value) {
        if self.is_needed(index, &[initial]) {
            let is_handle = || self.module.types.traits(inst.ty).contains(Traits::HANDLE);
            let is_alias =
                matches!(inst.op, Op::Let(_)) && (self.is_path(index, inst) || is_handle());
            self.count_uses(index, if is_alias { NO_BLOCK } else { self.block }, &[initial]);
            self.slots[index].form = if is_alias { Form::Inline } else { Form::Statement };
        }
    }

    /// Control flow, which stays where it is.
    #[inline(always)]
    fn marker(&mut self, constructs: &mut Constructs, index: usize, inst: &Inst) {
        let here = index as u32;
        match inst.op {
            Op::EndIf | Op::EndSwitch | Op::EndLoop | Op::EndShortCircuit(_) => {
                if inst.ty != Type::VOID {
                    self.offer(index, false, Placement::default());
                }
                constructs.push((index, std::mem::replace(&mut self.block, here)));
            }
            Op::ElseIf | Op::Then(_) | Op::Else | Op::Case { .. } | Op::Continuing => {
                self.block = here
            }
            Op::If(_) | Op::Switch(_) | Op::Loop | Op::ShortCircuit(..) => {
                let end;
                (end, self.block) = constructs.pop().expect("markers are balanced");
                for (from, to) in [(index, end), (end, index)] {
                    self.slots[from].link = Some(InstId::new(to).into());
                }
            }
            Op::Discard => self.effect = Effect::Writes,
            _ => {}
        }
        self.count_uses(index, self.block, self.body.operands(inst.op).next().as_slice());
        self.slots[index].form = Form::Marker;
        if !matches!(inst.op, Op::ShortCircuit(..) | Op::EndShortCircuit(_)) {
            (self.next_write, self.next_access) = (here, here);
        }
    }

    /// Whether an instruction that has no effect of its own must be printed.
    #[inline(always)]
    fn is_needed(&mut self, index: usize, operands: &[Value]) -> bool {
        let slot = &mut self.slots[index];
        // WGSL output is for people to go on working with, so it keeps what they have named.
        let is_needed = slot.uses != 0 || (D::GRAMMAR.is_wgsl && slot.name != 0);
        let is_outer = |value: &Value| value.as_global().is_some() || value.as_override().is_some();
        if D::GRAMMAR.is_wgsl && !is_needed && operands.iter().any(is_outer) {
            slot.form = Form::Mention;
        }
        is_needed
    }

    /// The user at `index` takes in the operands that come from `block`.
    #[inline(always)]
    fn count_uses(&mut self, index: usize, block: u32, operands: &[Value]) {
        for &operand in operands {
            let used = self.slot_of(operand);
            (used.uses, used.last_use) = (used.uses + 1, used.last_use.max(index as u32));
            used.home = block;
        }
    }

    /// This spares a branch on the kind of value, which the processor cannot guess.
    #[inline(always)]
    fn slot_of(&mut self, value: Value) -> &mut Slot {
        let last = self.slots.len() - 1;
        &mut self.slots[value.position().min(last)]
    }

    /// Sees what could move from `index` to its user. A reference is never a statement.
    #[inline(always)]
    fn offer(&mut self, index: usize, is_reference: bool, placement: Placement) {
        let slot = &mut self.slots[index];
        let user = slot.last_use;
        let fits = !placement.initializer_only
            || matches!(self.body.insts()[user as usize].op, Op::Var(_));
        let can_move = (slot.uses == 1)
            & (slot.home == self.block)
            & (is_reference | (slot.name == 0))
            & (fits & !placement.own_statement);
        let leeway = select_unpredictable(user <= self.next_write, Leeway::Reading, Leeway::Pure);
        let leeway = select_unpredictable(user <= self.next_access, Leeway::Any, leeway);
        slot.leeway = select_unpredictable(can_move, leeway, Leeway::Fixed);
        slot.form = select_unpredictable(is_reference, Form::Inline, Form::Statement);
    }

    /// Nothing that conflicts with the `effect` of the instruction at `index` may move past it.
    #[inline(always)]
    fn pass(&mut self, index: usize, effect: Effect) {
        let here = index as u32;
        self.slots[index].effect = effect;
        self.next_write = select_unpredictable(effect == Effect::Writes, here, self.next_write);
        self.next_access = select_unpredictable(effect != Effect::None, here, self.next_access);
    }

    #[inline(always)]
    fn placement(&self, inst: &Inst) -> Placement {
        self.dialect.placement(self.module, self.body, inst)
    }

    #[inline(always)]
    fn block_for(&self, placement: Placement) -> u32 {
        if placement.plain_operands { NO_BLOCK } else { self.block }
    }

    /// Whether it is a path to memory, which is spelled out wherever it is used.
    #[inline(always)]
    fn is_path(&self, index: usize, inst: &Inst) -> bool {
        inst.ty.is_pointer() && !(D::GRAMMAR.is_wgsl && self.slots[index].name != 0)
    }

    /// Whether no caller can see this memory.
    #[inline(always)]
    fn is_own(&self, pointer: Value) -> bool {
        !self.body.summary().ops.contains(Opcode::POINTER_PARAM)
            && self.module.type_of(self.body, pointer).space() == Some(AddressSpace::Function)
    }

    /// Whether a store is `*pointer = *pointer <op> right`, which the dialect could print shorter.
    #[inline(always)]
    fn is_update(&self, pointer: Value, value: Value) -> bool {
        let (module, body) = (self.module, self.body);
        matches!(body.definition(value), Some(&Inst { op: Op::Binary(op, left, right), .. })
            if matches!(body.definition(left), Some(&Inst { op: Op::Load(read), ty, .. })
                if read == pointer
                    && !op.is_comparison()
                    && self.dialect.has_compound_assignment(op, ty, module.type_of(body, right))
                    && self.dialect.updates_in_place(module, body, pointer)))
    }
}
