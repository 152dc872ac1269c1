//! Everything at module scope.

mod constants;
mod entry_points;
mod functions;
mod handles;
mod names;
mod stage_io;
mod structs;
mod types;
mod variables;

pub(crate) use functions::Callee;
pub(crate) use names::HostNames;
pub(crate) use types::{Form, TypeTable};

use crate::meanings::Meaning;
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::Op as Spv;
use variables::SamplerPlaces;

impl Reader<'_> {
    pub(crate) fn declare_all(&mut self) -> Result {
        let index = self.index;
        let entry_points = index.entry_points.iter().map(|&entry| self.announce(entry));
        let entry_points: Vec<_> = entry_points.collect::<Result<_>>()?;

        let samplers = SamplerPlaces::new(index, self.options);
        for &inst in &index.declarations {
            self.span = inst.span();
            let declared = match inst.op {
                Spv::Variable => self.global(inst, &samplers),
                _ => self.module_constant(inst),
            };
            let meaning = match declared {
                Err(refusal) if refusal.is_unsupported() => {
                    self.refusals.push(refusal.at(inst.span()));
                    Meaning::Refused(self.refusals.len() as u32 - 1)
                }
                declared => declared?,
            };
            self.bind(inst.get(1), meaning)?;
        }

        entry_points.iter().try_for_each(|entry| self.entry_point(entry))
    }
}
