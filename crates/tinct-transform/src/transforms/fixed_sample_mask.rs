//! Applies a pipeline's sample mask in the fragment shader, for a target that has no state for it.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_ir::{
    Access, AddressSpace, BinaryOp, BuiltinValue, Global, Inst, Io, Op, OpSet, Opcode, Properties,
    Purpose, Stage, Type, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("fixed-sample-mask", Properties::empty()).requires(Properties::IO_VARIABLES);

const OUTPUT: Type = Type::pointer(AddressSpace::Output, Type::U32, Access::ReadWrite);
const MASK: Purpose = Purpose::Io(Io::of(BuiltinValue::SampleMask));

pub struct FixedSampleMask(pub u32);

impl Transform for FixedSampleMask {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let (.., entry) = planner.pending().entry_points().next().expect("there is one");
        if entry.stage != Stage::Fragment || self.0 == u32::MAX {
            return Ok(Plan::Nothing);
        }
        let module = planner.settle()?;
        let own = module.live_globals().find(|(_, g)| g.ty == OUTPUT && g.purpose == MASK);
        let own = own.map(|(id, _)| id);
        let output = own.unwrap_or_else(|| {
            let name = module.names.add("sample_mask");
            module
                .globals
                .push(Global { purpose: MASK, ..Global::new(name, tinct_ir::Span::NONE, OUTPUT) })
        });
        Ok(Plan::rule(Mask { samples: self.0, output: output.into(), is_own: own.is_some() }))
    }
}

struct Mask {
    samples: u32,
    output: Value,
    /// Whether the shader writes a mask itself.
    is_own: bool,
}

impl Rule for Mask {
    fn triggers(&self, in_entry_point: bool) -> OpSet {
        if in_entry_point { OpSet::of(&[Opcode::RETURN]) } else { OpSet::EMPTY }
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, _: Inst) -> Option<Value> {
        let mut mask = b.u32(self.samples);
        if self.is_own {
            let own = b.load(self.output);
            mask = b.binary(own, BinaryOp::And, mask);
        }
        b.store(self.output, mask);
        Some(b.statement(Op::Return(None)))
    }
}
