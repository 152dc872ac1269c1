//! Moves each `continue` out of the `switch`es that it is in, as FXC refuses one there. It sets a
//! flag and breaks, and the flag is tested after each `switch`.

use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use smallvec::SmallVec;
use tinct_ir::{Body, InstId, Op, Opcode, Properties, Type, Value};

pub(super) const CONTRACT: Contract =
    Contract::new("defer-continue", Properties::NO_CONTINUE_IN_SWITCH);

pub struct DeferContinue;

impl Transform for DeferContinue {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        // No transform adds a `switch` or a `continue`.
        let ops = planner.pending().contents.ops;
        if !ops.contains(Opcode::SWITCH) || !ops.contains(Opcode::LOOP) {
            return Ok(Plan::Nothing);
        }
        Ok(Plan::pass(|walk| {
            for id in walk.functions() {
                let switches = switches_with_continue(&walk.module.functions[id].body);
                if !switches.is_empty() {
                    walk.rewrite(id, |c| {
                        defer(c, &switches);
                        Ok(())
                    })?;
                }
            }
            Ok(())
        }))
    }
}

/// In order.
fn switches_with_continue(body: &Body) -> Vec<InstId> {
    let mut found = Vec::new();
    // Each loop, and each switch that is not yet known to hold one.
    let mut open = SmallVec::<[Option<InstId>; 8]>::new();
    for (id, inst) in body.iter() {
        match inst.op {
            Op::Loop => open.push(None),
            Op::Switch(_) => open.push(Some(id)),
            Op::EndLoop | Op::EndSwitch => _ = open.pop(),
            Op::Continue => found.extend(open.iter_mut().rev().map_while(Option::take)),
            _ => {}
        }
    }
    found.sort_unstable();
    found
}

fn defer(c: &mut Copier<'_>, switches: &[InstId]) {
    // For each open loop and switch, the flag that a `continue` directly inside it must set.
    let mut open = SmallVec::<[Option<Value>; 8]>::new();
    for (id, inst) in c.source.iter() {
        c.span = inst.span;
        let enclosing = open.last().copied().flatten();
        match (inst.op, enclosing) {
            (Op::Switch(_), _) if switches.binary_search(&id).is_ok() => {
                open.push(Some(enclosing.unwrap_or_else(|| declare_flag(c))));
                c.copy(id);
            }
            (Op::Switch(_) | Op::Loop, _) => {
                open.push(None);
                c.copy(id);
            }
            (Op::Continue, Some(flag)) => {
                let yes = c.constant(Type::BOOL, 1);
                c.store(flag, yes);
                c.statement(Op::Break);
            }
            (Op::EndSwitch | Op::EndLoop, _) => {
                open.pop();
                c.copy(id);
                if let Some(flag) = enclosing {
                    let jump =
                        if open.last() == Some(&enclosing) { Op::Break } else { Op::Continue };
                    let is_set = c.load(flag);
                    c.when(is_set, |b| _ = b.statement(jump));
                }
            }
            _ => c.copy(id),
        }
    }
}

fn declare_flag(c: &mut Copier<'_>) -> Value {
    let no = c.zero(Type::BOOL);
    let flag = c.var(no);
    c.name(flag, "continuing");
    flag
}
