//! What a transform does to an entry point's outputs, it does at each `return`. Where there are many
//! of both, the body moves to a function of its own, and the entry point returns what that gives.

use crate::engine::{Contract, Plan, Planner, Result, Transform, Walk};
use std::sync::Arc;
use tinct_ir::{Function, FunctionId, Header, Inst, Io, Module, Op, Properties};

pub(super) const CONTRACT: Contract = Contract::new("single-return", Properties::empty());

/// As many as WebGPU's default limits allow, and more. These are cheap to repeat.
const FEW_OUTPUTS: usize = 32;

pub struct SingleReturn;

impl Transform for SingleReturn {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let module = &*planner.pending();
        let wanted =
            || module.entry_points().filter(|(_, function, _)| is_wanted(module, function));
        if wanted().next().is_none() {
            return Ok(Plan::Nothing);
        }
        let wanted = Vec::from_iter(wanted().map(|(id, ..)| id));
        planner.run_alone(Box::new(|walk| wanted.into_iter().try_for_each(|id| split(walk, id))))
    }
}

fn is_wanted(module: &Module, Function { header, body }: &Function) -> bool {
    let mut returns = body.insts().iter().filter(|inst| matches!(inst.op, Op::Return(_)));
    module.types.structure(header.result).is_some_and(|it| it.members.len() > FEW_OUTPUTS)
        && returns.nth(1).is_some()
}

fn split(walk: &mut Walk<'_>, entry_point: FunctionId) -> Result {
    let source = Arc::clone(&walk.module.functions[entry_point]);
    let Header { name, span, result, .. } = source.header;
    let callee = walk.module.functions.push(Arc::clone(&source));
    walk.rewrite(callee, |c| {
        *c.header() = Header::new(c.module.names.derive(name, "body"), span, result);
        for (id, &inst) in c.source.iter() {
            match inst.op {
                Op::Param(_) => c.replace(id, Inst { op: Op::Param(Io::None), ..inst }),
                _ => c.copy(id),
            }
        }
        Ok(())
    })?;
    walk.rewrite(entry_point, |c| {
        source.params().for_each(|(id, _)| c.copy(id));
        c.statement(Op::Begin);
        let args = Vec::from_iter(source.params().map(|(id, _)| c.map(id.into())));
        let args = c.list(args);
        let outputs = c.push(Op::Call { callee, args }, result);
        c.statement(Op::Return(Some(outputs)));
        Ok(())
    })
}
