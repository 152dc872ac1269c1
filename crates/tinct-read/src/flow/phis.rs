//! Phis, as variables. Each block ends by storing what the phis of all its successors take from
//! it. That is right whichever way it then goes, as a phi's variable is loaded only on arrival.

use super::{Flow, Label};
use crate::binary::{Block, Instruction};
use crate::meanings::Meaning;
use crate::refusal::Result;
use hashbrown::HashMap;
use smallvec::SmallVec;
use spirv::Op as Spv;
use tinct_ir::{Op, Value};

impl<'a> Flow<'_, 'a> {
    /// The phis of a block, and whether it has nothing else.
    fn phis(&mut self, block: &Block) -> Result<(SmallVec<[Instruction<'a>; 4]>, bool)> {
        let (mut phis, mut at) = (SmallVec::new(), block.start);
        while at < block.terminator {
            let inst = self.reader.index.words.instruction(at)?;
            self.reader.spend(1)?;
            match inst.op {
                Spv::Phi => phis.push(inst),
                Spv::Line | Spv::NoLine => {}
                _ => return Ok((phis, false)),
            }
            at = inst.end();
        }
        Ok((phis, true))
    }

    /// Declares the variables of a merge block ahead of its construct, where all of that sees them.
    pub(super) fn declare_phis(&mut self, label: Label) -> Result {
        for phi in self.phis(self.find(label)?)?.0 {
            if matches!(self.reader.meanings.get(phi.get(1)), Meaning::Unknown) {
                let ty = self.reader.value_type(phi.get(0))?;
                let zero = self.reader.zero(ty);
                self.declare_phi(phi, zero)?;
            }
        }
        Ok(())
    }

    /// Whether a block can be left out, as all that it does is hand its phis on to those of `next`.
    /// If so, they are given the variables of those.
    pub(super) fn bypass(&mut self, label: Label, next: Label) -> Result<bool> {
        let (index, block) = (self.reader.index, self.find(label)?);
        let ((phis, is_bare), (_, branch)) = (self.phis(block)?, self.ending(block)?);
        // With no other way to `next`, later code might use these phis itself.
        let are_private = phis.is_empty() || self.progress(next)?.is_reached;
        if !is_bare || !are_private || (branch.op, branch.get(0)) != (Spv::Branch, next) {
            return Ok(false);
        }
        let mut variables: HashMap<_, _> = phis.iter().map(|phi| (phi.get(1), None)).collect();
        for incoming in index.leaving(label) {
            self.reader.spend(1)?;
            let outer = index.words.instruction(incoming.phi_at)?.get(1);
            let Meaning::Phi(variable) = self.reader.meanings.get(outer) else { return Ok(false) };
            let is_at_hand = match variables.get_mut(&incoming.value) {
                Some(shared) => shared.replace(variable).is_none(),
                None => matches!(self.reader.meanings.get(incoming.value), Meaning::Place(_)),
            };
            if !is_at_hand {
                return Ok(false);
            }
        }
        for id in phis.iter().map(|phi| phi.get(1)) {
            variables[&id].into_iter().try_for_each(|it| self.reader.bind(id, Meaning::Phi(it)))?;
        }
        Ok(true)
    }

    fn declare_phi(&mut self, phi: Instruction, initial: Value) -> Result {
        let variable = self.reader.var(initial);
        self.reader.keep_name(variable, phi.get(1));
        self.reader.bind(phi.get(1), Meaning::Phi(variable))
    }

    pub(super) fn feed_phis(&mut self, label: Label, is_bypassed: bool) -> Result {
        let index = self.reader.index;
        for incoming in index.leaving(label) {
            if is_bypassed && matches!(self.reader.meanings.get(incoming.value), Meaning::Phi(_)) {
                continue;
            }
            let phi = index.words.instruction(incoming.phi_at)?;
            let (ty, value) =
                (self.reader.value_type(phi.get(0))?, self.reader.value(incoming.value)?);
            let value = self.reader.conform(value, ty)?;
            match self.reader.meanings.get(phi.get(1)) {
                Meaning::Phi(variable) => self.reader.write(variable, value),
                // On the way back to a loop's header, the phi already stands for its load.
                Meaning::Place(place) => {
                    match self.reader.body.definition(place.whole()?).map(|load| load.op) {
                        Some(Op::Load(variable)) => self.reader.write(variable, value),
                        _ => fail!(InvalidSpirv, "%{} is defined twice", phi.get(1)),
                    }
                }
                _ => self.declare_phi(phi, value)?,
            }
        }
        Ok(())
    }
}
