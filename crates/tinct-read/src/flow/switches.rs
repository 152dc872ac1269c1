//! Switches. Cases that fall through to one another become one clause, in which each case runs if
//! the selector picked it or one before it. So no code is written twice.

use super::{Construct, Flow, Label, Next};
use crate::binary::Instruction;
use crate::refusal::Result;
use hashbrown::HashMap;
use tinct_ir::{BinaryOp, Builtin, Op, Type, Value};
use tinct_syntax::limits;

/// The values that lead to one block.
#[derive(Default)]
struct Target {
    label: Label,
    values: Vec<Value>,
    is_default: bool,
    falls_to: Option<usize>,
    is_fallen_to: bool,
}

struct Case {
    label: Label,
    /// The marker of its clause, if it is the first there.
    clause: Option<Op>,
    fall: Option<Fall>,
}

/// What a case that falls through needs.
#[derive(Clone, Copy)]
struct Fall {
    to: Label,
    /// The place in the clause of the case that the selector picks, and of this one.
    picked: Value,
    position: u32,
}

#[derive(Default)]
pub(super) struct Switch {
    /// The cases that are still to come, last first.
    cases: Vec<Case>,
    /// Whether the current case is inside an `if`.
    is_guarded: bool,
    pub may_escape: bool,
}

impl Flow<'_, '_> {
    pub(super) fn open_switch(&mut self, inst: Instruction, merge: Option<Label>) -> Next {
        let Some(end) = merge else { fail!(InvalidSpirv, "a switch needs an `OpSelectionMerge`") };
        let selector = self.reader.lanes(inst.get(0))?;
        let ty = self.reader.ty(selector);
        ensure!(matches!(ty, Type::I32 | Type::U32), InvalidSpirv, "the selector is no integer");
        self.enter(Construct::Switch(Switch::default()), end, merge)?;
        let targets = self.targets(inst, ty)?;
        self.frames.pop();

        let (mut cases, mut operands) = (Vec::new(), vec![selector]);
        for first in targets.iter().filter(|target| !target.is_fallen_to) {
            let chain =
                std::iter::successors(Some(first), |target| Some(&targets[target.falls_to?]));
            let chain: Vec<_> = chain.collect();
            let start = operands.len();
            operands.extend(chain.iter().flat_map(|target| &target.values));
            let (values, default) =
                ((operands.len() - start) as u32, chain.iter().any(|target| target.is_default));
            let picked = self.picked(selector, &chain)?;
            cases.extend((0..).zip(&chain).map(|(position, target)| Case {
                label: target.label,
                clause: (position == 0).then_some(Op::Case { values, default }),
                fall: target.falls_to.map(|next| Fall {
                    to: targets[next].label,
                    picked,
                    position,
                }),
            }));
        }
        ensure!(cases.len() == targets.len(), InvalidSpirv, "cases fall through in a circle");
        cases.reverse();
        let operands = self.reader.body.list(operands);
        self.reader.open(Op::Switch(operands))?;
        self.next_case(Switch { cases, ..Switch::default() }, merge)
    }

    fn targets(&mut self, inst: Instruction, ty: Type) -> Result<Vec<Target>> {
        let (pairs, limit) = (inst.after(2).as_chunks().0, limits::CASE_SELECTORS);
        ensure!(pairs.len() < limit, LimitExceeded, "a switch must have under {limit} cases");
        let (mut targets, mut places) = (Vec::<Target>::new(), HashMap::new());
        let listed = pairs.iter().map(|&[value, label]| (Some(value), label));
        for (value, label) in listed.chain([(None, inst.get(1))]) {
            let place = *places.entry(label).or_insert_with(|| {
                targets.push(Target { label, ..Target::default() });
                targets.len() - 1
            });
            match value {
                Some(value) => targets[place].values.push(self.reader.filled(ty, value)?),
                None => targets[place].is_default = true,
            }
        }

        for place in 0..targets.len() {
            let (start, search) = (targets[place].label, self.new_search());
            let is_other_case = |label, _| label != start && places.contains_key(&label);
            if let Some(next) = self.search(start, search, is_other_case)? {
                targets[place].falls_to = Some(places[&next]);
                let is_first = !std::mem::replace(&mut targets[places[&next]].is_fallen_to, true);
                ensure!(is_first, InvalidSpirv, "two cases fall through to %{next}");
            }
        }
        Ok(targets)
    }

    /// The place in `chain` of the case that the selector picks, if it picks one of them.
    fn picked(&mut self, selector: Value, chain: &[&Target]) -> Result<Value> {
        let usual = chain.iter().position(|target| target.is_default).unwrap_or(0);
        let mut picked = self.reader.u32(usual as u32);
        for (position, target) in
            chain.iter().enumerate().filter(|&(position, _)| position != usual)
        {
            let position = self.reader.u32(position as u32);
            for &value in &target.values {
                let matches = self.reader.binary(selector, BinaryOp::Equal, value)?;
                picked = self.reader.apply(Builtin::Select, &[picked, position, matches])?;
            }
        }
        Ok(picked)
    }

    pub(super) fn next_case(&mut self, mut switch: Switch, merge: Option<Label>) -> Next {
        if switch.is_guarded {
            self.reader.close(Op::EndIf);
        }
        let Some(Case { label, clause, fall }) = switch.cases.pop() else {
            self.reader.close(Op::EndSwitch);
            if switch.may_escape {
                self.test_escape_flag()?;
            }
            return self.leave(merge);
        };
        clause.into_iter().for_each(|marker| self.reader.statement(marker));
        if let Some(Fall { picked, position, .. }) = fall {
            let runs = self.reader.binary_by(picked, BinaryOp::LessEqual, position)?;
            self.reader.open(Op::If(runs))?;
        }
        switch.is_guarded = fall.is_some();
        let end = fall.map(|fall| fall.to).or(merge).unwrap_or(0);
        self.enter(Construct::Switch(switch), end, merge)?;
        self.branch(label)
    }
}
