//! GLSL ES cannot ask how many levels or samples a texture has. So the host supplies them.

use super::host_data::{HostData, Place, Wanted};
use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_ir::{Body, Builtin, HostKind, Inst, Op, OpSet, Properties, Value};

pub(super) const CONTRACT: Contract =
    Contract::new("texture-counts-from-host", Properties::empty())
        .requires(Properties::DIRECT_ACCESS)
        .precedes(Properties::PORTABLE_BUFFERS);

const QUERIES: OpSet = OpSet::builtins(&[Builtin::TextureNumLevels, Builtin::TextureNumSamples]);

/// `robustness`, which may be waiting to run, guards these with a query.
const GUARDED: OpSet = OpSet::builtins(&[Builtin::TextureDimensions, Builtin::TextureLoad]);

pub struct TextureCountsFromHost(pub Place);

impl Transform for TextureCountsFromHost {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        if !planner.after_passes()?.contents.ops.intersects(QUERIES | GUARDED) {
            return Ok(Plan::Nothing);
        }
        let module = &*planner.settle()?;
        if !module.contents.ops.intersects(QUERIES) {
            return Ok(Plan::Nothing);
        }
        let bodies = module.live_functions().map(|(_, function)| &function.body);
        let mut wanted = Vec::from_iter(
            bodies
                .filter(|body| body.summary().ops.intersects(QUERIES))
                .flat_map(|body| body.insts().iter().filter_map(|inst| query(body, inst))),
        );
        // A texture has levels or samples, and never both.
        wanted.sort_by_key(|&(_, texture)| texture.map(|id| module.globals[id].binding));
        wanted.dedup();
        Ok(Plan::rule(Queries(HostData::reserve(planner, self.0, &wanted)?)))
    }
}

fn query(body: &Body, inst: &Inst) -> Option<Wanted> {
    let Op::Builtin { builtin, args, .. } = inst.op else { return None };
    let kind = match builtin {
        Builtin::TextureNumLevels => HostKind::TextureLevels,
        Builtin::TextureNumSamples => HostKind::TextureSamples,
        _ => return None,
    };
    Some((kind, body[args][0].as_global()))
}

struct Queries(HostData);

impl Rule for Queries {
    fn triggers(&self, _: bool) -> OpSet {
        QUERIES
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        query(b.body(), &inst).map(|wanted| self.0.load(b, wanted))
    }
}
