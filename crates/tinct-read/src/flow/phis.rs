//! Phis, as variables. Each block ends by storing what the phis of all its successors take from
//! it. That is right whichever way it then goes, as a phi's variable is loaded only on arrival.

use super::{Flow, Label};
use crate::binary::Instruction;
use crate::reader::Meaning;
use crate::refusal::Result;
use spirv::Op as Spv;
use tinct_ir::{Op, Value};

impl Flow<'_, '_> {
    /// Declares the variables of a merge block ahead of its construct, where all of that sees them.
    pub(super) fn declare_phis(&mut self, label: Label) -> Result {
        let block = self.find(label)?;
        let mut at = block.start;
        while block.has_phis && at < block.end {
            let inst = self.reader.index.words.instruction(at)?;
            self.reader.spend(1)?;
            if inst.op == Spv::Phi && matches!(self.reader.bound(inst.get(1)), Meaning::Unknown) {
                let ty = self.reader.value_type(inst.get(0))?;
                let zero = self.reader.zero(ty);
                self.declare_phi(inst, zero)?;
            }
            at = inst.end();
        }
        Ok(())
    }

    fn declare_phi(&mut self, phi: Instruction, initial: Value) -> Result {
        let variable = self.reader.var(initial);
        self.reader.keep_name(variable, phi.get(1));
        self.reader.bind(phi.get(1), Meaning::Phi(variable))
    }

    pub(super) fn feed_phis(&mut self, label: Label) -> Result {
        let index = self.reader.index;
        for incoming in index.leaving(label) {
            let phi = index.words.instruction(incoming.phi_at)?;
            let (ty, value) =
                (self.reader.value_type(phi.get(0))?, self.reader.value(incoming.value)?);
            let value = self.reader.conform(value, ty)?;
            match self.reader.bound(phi.get(1)) {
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
