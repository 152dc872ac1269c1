//! A guard is never taken, but WGSL's rules of uniformity count it as a way out of its loop. This
//! keeps that from making a valid shader invalid, for a result that may be printed as WGSL.

use super::open_guarded_loop;
use crate::engine::{Copier, Planner, Result};
use crate::transforms::ProveSafety;
use hashbrown::HashMap;
use tinct_ir::{AddressSpace, Body, Family, Function, FunctionId, Id, Inst, InstId, Module};
use tinct_ir::{Op, OpSet, Opcode, Type, Value};

/// The functions that the rules protect.
const COLLECTIVES: OpSet =
    OpSet::DERIVATIVES.union(OpSet::family(Family::Barrier)).union(OpSet::family(Family::Subgroup));

/// Runs before [`BoundLoops`](super::BoundLoops), which then guards the loops that need no care.
pub(crate) fn keep_loops_uniform(planner: &mut Planner<'_>) -> Result {
    if !planner.pending().contents.ops.contains(Opcode::LOOP) {
        return Ok(());
    }
    seal_loops_with_no_break(planner)?;
    planner.add(&ProveSafety)?;
    if planner.pending().contents.ops.intersects(COLLECTIVES) {
        guard_loops_that_overwrite(planner)?;
    }
    Ok(())
}

/// Puts a `return` after each loop that has no `break`. The guard gives it one, and WGSL would then
/// hold the code after it, which still never runs, to the rules of uniformity.
fn seal_loops_with_no_break(planner: &mut Planner<'_>) -> Result {
    let wanted = |_: &Module, function: &Function| !ends_to_seal(&function.body).is_empty();
    let seal = |c: &mut Copier<'_>| {
        let (ends, result) = (ends_to_seal(c.source), c.header().result);
        for (id, _) in c.source.iter() {
            c.copy(id);
            if ends.binary_search(&id).is_ok() {
                let zero = (result != Type::VOID).then(|| c.zero(result));
                c.statement(Op::Return(zero));
            }
        }
    };
    planner.run_alone(Box::new(move |walk| walk.rewrite_where(wanted, seal))).map(drop)
}

fn ends_to_seal(body: &Body) -> Vec<InstId> {
    // For each open loop or switch, whether something breaks out of it.
    let (mut has_break, mut ends) = (Vec::new(), Vec::new());
    for ((id, inst), next) in body.iter().zip(&body.insts()[1..]) {
        match inst.op {
            Op::Loop | Op::Switch(_) => has_break.push(false),
            Op::Break | Op::BreakIf(_) | Op::BreakUnless(_) => {
                *has_break.last_mut().expect("something to break out of") = true;
            }
            Op::EndLoop | Op::EndSwitch => {
                let is_left = has_break.pop() == Some(true) || inst.op == Op::EndSwitch;
                ends.extend((!is_left && !matches!(next.op, Op::Return(_))).then_some(id));
            }
            _ => {}
        }
    }
    ends
}

/// If a loop overwrites a variable on the way to each of its exits, what that held before does not
/// count after the loop. So the guard overwrites it too.
fn guard_loops_that_overwrite(planner: &mut Planner<'_>) -> Result {
    let mut found = HashMap::new();
    for (id, function) in planner.settle()?.live_functions() {
        found.insert(id, Overwrites::of(&function.body, &found));
    }
    if found.values().all(|overwrites| overwrites.by_loop.is_empty()) {
        return Ok(());
    }
    let guard = |c: &mut Copier<'_>, mut by_loop: &[(InstId, InstId)]| {
        for (id, _) in c.source.iter() {
            let count = by_loop.iter().take_while(|&&(start, _)| start == id).count();
            if count == 0 {
                c.copy(id);
            } else {
                let cleared = Vec::from_iter(by_loop[..count].iter().map(|it| c.map(it.1.into())));
                open_guarded_loop(c, &cleared);
                by_loop = &by_loop[count..];
            }
        }
        Ok(())
    };
    let pass = planner.run_alone(Box::new(move |walk| {
        let mut functions = walk.functions().filter(|id| !found[id].by_loop.is_empty());
        functions.try_for_each(|id| walk.rewrite(id, |c| guard(c, &found[&id].by_loop)))
    }));
    pass.map(drop)
}

/// The variables and pointer parameters in function memory that a function stores to as a whole.
#[derive(Default)]
struct Overwrites {
    parameters: Vec<InstId>,
    /// Each loop that needs a guard, with what it overwrites before its first exit. In order.
    by_loop: Vec<(InstId, InstId)>,
}

impl Overwrites {
    fn of(body: &Body, callees: &HashMap<FunctionId, Overwrites>) -> Overwrites {
        let (mut found, mut liveness) = (Overwrites::default(), Liveness::default());
        // Each open loop or switch. A loop is here until something leaves it.
        let mut open: Vec<Option<InstId>> = Vec::new();
        let mut variables: Vec<Option<InstId>> = Vec::with_capacity(body.insts().len());
        for (id, inst) in body.iter() {
            let variable = |pointer: Value| variables[pointer.as_inst()?.index()];
            let mut overwrite = |pointer: Value| {
                let Some(variable) = variable(pointer) else { return };
                found
                    .parameters
                    .extend(matches!(body[variable].op, Op::Param(_)).then_some(variable));
                let around = open.iter().flatten().filter(|&&start| variable < start);
                found.by_loop.extend(around.map(|&start| (start, variable)));
            };
            let is_live = liveness.pass(inst.op);
            match inst.op {
                Op::Store { pointer, .. } if is_live => overwrite(pointer),
                Op::Call { callee, args } if is_live => {
                    let positions = callees[&callee].parameters.iter().map(|it| it.index());
                    positions.for_each(|position| overwrite(body[args][position]));
                }
                Op::Loop => open.push((!body.is_proven(id)).then_some(id)),
                Op::Switch(_) => open.push(None),
                Op::Break | Op::BreakIf(_) | Op::BreakUnless(_) if is_live => {
                    *open.last_mut().expect("something to break out of") = None;
                }
                Op::EndLoop | Op::EndSwitch => _ = open.pop(),
                _ => {}
            }
            variables.push(match *inst {
                Inst { op: Op::Let(pointer), .. } => variable(pointer),
                Inst { op: Op::Var(_) | Op::Param(_), ty, .. } => {
                    (ty.space() == Some(AddressSpace::Function)).then_some(id)
                }
                _ => None,
            });
        }
        found.parameters.sort_unstable();
        found.parameters.dedup();
        found.by_loop.sort_unstable();
        found.by_loop.dedup();
        found
    }
}

/// Follows which code comes after a jump in its own block.
#[derive(Default)]
struct Liveness {
    depth: u32,
    /// The depth of the outermost open block that has jumped.
    jumped: Option<u32>,
}

impl Liveness {
    /// Whether the next instruction comes after no such jump.
    fn pass(&mut self, op: Op) -> bool {
        let is_live = self.jumped.is_none();
        match op {
            Op::If(_) | Op::Switch(_) | Op::Loop => self.depth += 1,
            Op::Break | Op::Continue | Op::Return(_) => _ = self.jumped.get_or_insert(self.depth),
            Op::ElseIf | Op::Else | Op::Case { .. } | Op::Continuing => self.end_block(),
            Op::EndIf | Op::EndSwitch | Op::EndLoop => {
                self.end_block();
                self.depth -= 1;
            }
            _ => {}
        }
        is_live
    }

    fn end_block(&mut self) {
        self.jumped.take_if(|depth| *depth == self.depth);
    }
}
