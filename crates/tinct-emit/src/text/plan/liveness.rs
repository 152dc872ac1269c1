//! Finds the instructions that must be printed, and counts their uses.

use super::{Effect, Form, Slot, slot_for};
use crate::cache::Cache;
use crate::text::Dialect;
use smallvec::SmallVec;
use tinct_ir::{AddressSpace, Body, Id, InstId, Module, Op, Opcode, Type};

/// Leaves each live instruction a statement, and gives the effect of calling the function.
#[inline(never)]
pub(super) fn find<D: Dialect>(
    slots: &mut [Slot],
    calls: &Cache<Effect>,
    module: &Module,
    body: &Body,
) -> Effect {
    let owns_function_memory = !body.summary().ops.contains(Opcode::POINTER_PARAM);
    let has_loop = body.summary().ops.contains(Opcode::LOOP);
    let mut call_effect = if has_loop { Effect::Runs } else { Effect::Reads };
    let mut short_circuits = SmallVec::<[_; 8]>::new();
    let slots = &mut slots[..=body.insts().len()];
    for (index, inst) in body.insts().iter().enumerate().rev() {
        let mut lasting = |effect: Effect| {
            call_effect = call_effect.max(effect);
            effect
        };
        // Beside the effect, whether it stays even if nothing uses its result.
        let (effect, is_structural) = match inst.op {
            Op::Load(_) => (Effect::Reads, false),
            Op::Store { pointer, .. }
                if owns_function_memory
                    && module.type_of(body, pointer).space() == Some(AddressSpace::Function) =>
            {
                (Effect::Writes, true)
            }
            Op::Store { .. } | Op::Discard => (lasting(Effect::Writes), true),
            Op::Call { callee, .. } => (lasting(*calls.get(callee.index())), true),
            Op::Builtin { builtin, .. } => {
                let effect = lasting(Effect::of_calling(builtin));
                (effect, effect == Effect::Writes)
            }
            Op::EndShortCircuit(_) => {
                short_circuits.push(index);
                (Effect::None, true)
            }
            Op::ShortCircuit(..) => {
                let end = short_circuits.pop().expect("markers are balanced");
                for (from, to) in [(index, end), (end, index)] {
                    slots[from].link = Some(InstId::new(to).into());
                }
                (Effect::None, true)
            }
            op => (Effect::None, matches!(op, Op::Param(_))),
        };

        let slot = &mut slots[index];
        slot.effect = effect;
        // WGSL output is for people to go on working with, so it keeps what they have named.
        let is_kept = D::GRAMMAR.is_wgsl && slot.name != 0;
        if !((slot.uses != 0) | is_structural | (inst.ty == Type::VOID) | is_kept) {
            let mut operands = body.operands(inst.op);
            if D::GRAMMAR.is_wgsl
                && operands.any(|v| v.as_global().is_some() || v.as_override().is_some())
            {
                slot.form = Form::Mention;
            }
            continue;
        }
        slot.form = Form::Statement;
        body.for_each_operand(inst.op, |operand| {
            let used = slot_for(slots, operand);
            (used.uses, used.last_use) = (used.uses + 1, used.last_use.max(index as u32));
        });
    }
    call_effect
}
