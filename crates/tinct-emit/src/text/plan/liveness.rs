//! Finds the instructions that must be printed, and counts their uses.

use super::{Effect, Form, Slot};
use crate::cache::Cache;
use crate::text::Dialect;
use smallvec::SmallVec;
use tinct_ir::{AddressSpace, Body, Id, InstId, Module, Op, Opcode, Type, Value};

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
        match inst.op {
            Op::Load(only)
            | Op::Component { base: only, .. }
            | Op::Swizzle { vector: only, .. } => visit::<D>(slots, index, false, &[only]),
            Op::Index { base: left, index: right } | Op::Binary(_, left, right) => {
                visit::<D>(slots, index, false, &[left, right]);
            }
            Op::Store { pointer, value } => {
                let is_own = || {
                    owns_function_memory
                        && module.type_of(body, pointer).space() == Some(AddressSpace::Function)
                };
                if call_effect != Effect::Writes && !is_own() {
                    call_effect = Effect::Writes;
                }
                visit::<D>(slots, index, true, &[pointer, value]);
            }
            Op::Construct(args) => visit::<D>(slots, index, false, &body[args]),
            Op::Builtin { builtin, args, .. } => {
                let effect = Effect::of_calling(builtin);
                (slots[index].effect, call_effect) = (effect, call_effect.max(effect));
                visit::<D>(slots, index, effect == Effect::Writes, &body[args]);
            }
            Op::Call { callee, args } => {
                let effect = *calls.get(callee.index());
                (slots[index].effect, call_effect) = (effect, call_effect.max(effect));
                visit::<D>(slots, index, true, &body[args]);
            }
            Op::Switch(list) => visit::<D>(slots, index, true, &body[list]),
            op => {
                match op {
                    Op::Discard => call_effect = Effect::Writes,
                    Op::EndShortCircuit(_) => short_circuits.push(index),
                    Op::ShortCircuit(..) => {
                        let end = short_circuits.pop().expect("markers are balanced");
                        for (from, to) in [(index, end), (end, index)] {
                            slots[from].link = Some(InstId::new(to).into());
                        }
                    }
                    _ => {}
                }
                let is_structural =
                    inst.ty == Type::VOID || matches!(op, Op::Param(_) | Op::EndShortCircuit(_));
                visit::<D>(slots, index, is_structural, body.operands(op).next().as_slice());
            }
        }
    }
    call_effect
}

/// Counts the uses that an instruction makes, if it is live. One that `stays` needs no user.
#[inline(always)]
fn visit<D: Dialect>(slots: &mut [Slot], index: usize, stays: bool, operands: &[Value]) {
    let slot = &mut slots[index];
    // WGSL output is for people to go on working with, so it keeps what they have named.
    if stays || slot.uses != 0 || (D::GRAMMAR.is_wgsl && slot.name != 0) {
        slot.form = Form::Statement;
        for &operand in operands {
            // This spares a branch on the kind of operand, which the processor cannot guess.
            let used = &mut slots[operand.position().min(slots.len() - 1)];
            (used.uses, used.last_use) = (used.uses + 1, used.last_use.max(index as u32));
        }
    } else if D::GRAMMAR.is_wgsl
        && operands.iter().any(|it| it.as_global().is_some() || it.as_override().is_some())
    {
        slot.form = Form::Mention;
    }
}
