//! Finds the instructions that must be printed, and counts their uses.

use super::{Effect, Form, Plan};
use crate::text::Dialect;
use smallvec::SmallVec;
use tinct_ir::{AddressSpace, Body, Id, Inst, Module, Op, Opcode, Type};

/// Leaves each live instruction a statement, and gives the effect of calling the function.
pub(super) fn find<D: Dialect>(plan: &mut Plan, module: &Module, body: &Body) -> Effect {
    let owns_function_memory = !body.summary().ops.contains(Opcode::POINTER_PARAM);
    let has_loop = body.summary().ops.contains(Opcode::LOOP);
    let mut call_effect = if has_loop { Effect::Runs } else { Effect::Reads };
    let mut short_circuits = SmallVec::<[_; 8]>::new();
    for (id, inst) in body.iter().rev() {
        let effect = Effect::of(plan, inst);
        let stays_inside = || {
            matches!(inst.op, Op::Store { pointer, .. } if owns_function_memory
                && module.type_of(body, pointer).space() == Some(AddressSpace::Function))
        };
        if effect > call_effect && !stays_inside() {
            call_effect = effect;
        }
        match inst.op {
            Op::EndShortCircuit(_) => short_circuits.push(id),
            Op::ShortCircuit(..) => {
                let end = short_circuits.pop().expect("markers are balanced");
                (plan[id].link, plan[end].link) = (Some(end.into()), Some(id.into()));
            }
            _ => {}
        }

        let slot = &mut plan[id];
        slot.effect = effect;
        // WGSL output is for people to go on working with, so it keeps what they have named.
        let is_kept = D::GRAMMAR.is_wgsl && slot.name != 0;
        if slot.uses == 0 && effect != Effect::Writes && !is_structural(inst) && !is_kept {
            let mut operands = body.operands(inst.op);
            if D::GRAMMAR.is_wgsl
                && operands.any(|v| v.as_global().is_some() || v.as_override().is_some())
            {
                slot.form = Form::Mention;
            }
            continue;
        }
        slot.form = Form::Statement;
        for operand in body.operands(inst.op) {
            if let Some(used) = operand.as_inst() {
                let used = &mut plan[used];
                (used.uses, used.last_use) = (used.uses + 1, used.last_use.max(id.index() as u32));
            }
        }
    }
    call_effect
}

fn is_structural(inst: &Inst) -> bool {
    inst.ty == Type::VOID
        || matches!(inst.op, Op::Param(_) | Op::Call { .. } | Op::EndShortCircuit(_))
}
