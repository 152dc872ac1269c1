//! WebGPU clamps the depth that a fragment shader writes to the viewport's range. Vulkan and OpenGL
//! do so only if they also stop clipping.

use super::host_data::{HostData, Place};
use super::stage_io;
use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use tinct_ir::HostKind::{MaxDepth, MinDepth};
use tinct_ir::{BuiltinValue, Function, Inst, Io, Module, Op, Properties};

pub(super) const CONTRACT: Contract =
    Contract::new("clamp-frag-depth", Properties::CLAMPED_DEPTH).precedes(Properties::IO_VARIABLES);

/// Clamps `frag_depth` to the viewport's range. The host supplies that as two `f32`s, least first.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@fragment fn f() -> @builtin(frag_depth) f32 { return 2; }",
/// )?;
/// let step = tinct::ClampFragDepth { place: tinct::Place::Immediate };
/// let output = tinct::Pipeline::new().then(step).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("max_depth"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct ClampFragDepth {
    /// Where the two are.
    pub place: Place,
}

impl Transform for ClampFragDepth {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        self.place.check()?;
        let module = planner.pending();
        if !module.entry_points().any(|(_, function, _)| writes_depth(module, function)) {
            return Ok(Plan::Nothing);
        }
        planner.add(&super::SingleReturn)?;
        let host = HostData::reserve(planner, self.place, &[(MinDepth, None), (MaxDepth, None)])?;
        Ok(Plan::pass(move |walk| walk.rewrite_where(writes_depth, |c| clamp_results(c, &host))))
    }
}

fn is_depth(io: Io) -> bool {
    io.builtin() == Some(BuiltinValue::FragDepth)
}

fn writes_depth(module: &Module, Function { header, .. }: &Function) -> bool {
    header.entry.is_some()
        && stage_io::attributes(module, header.result, header.result_io).into_iter().any(is_depth)
}

fn clamp_results(c: &mut Copier<'_>, host: &HostData) {
    let io = c.header().result_io;
    for (id, inst) in c.source.iter() {
        let Op::Return(Some(result)) = inst.op else {
            c.copy(id);
            continue;
        };
        c.span = inst.span;
        let result = c.map(result);
        let clamped = stage_io::change_parts(c, result, io, is_depth, |b, depth, _| {
            let least = host.load(b, (MinDepth, None));
            let raised = b.max(depth, least);
            let greatest = host.load(b, (MaxDepth, None));
            b.min(raised, greatest)
        });
        c.replace(id, Inst { op: Op::Return(Some(clamped)), ..*inst });
    }
}
