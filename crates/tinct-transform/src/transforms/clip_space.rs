//! Turns the position that a vertex shader gives from WebGPU's clip space into OpenGL's. There,
//! depth runs from `-w` and not from 0, and the first row of a texture is the lowest.

use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use tinct_ir::{BuiltinValue, Inst, Op, OpSet, Opcode, Properties, Purpose, Stage, UnaryOp, Value};

pub(super) const CONTRACT: Contract =
    Contract::new("opengl-clip-space", Properties::empty()).requires(Properties::IO_VARIABLES);

pub struct OpenGlClipSpace;

impl Transform for OpenGlClipSpace {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        let is_vertex = planner.pending().entry_points().any(|(.., e)| e.stage == Stage::Vertex);
        Ok(if is_vertex { Plan::rule(OpenGlClipSpace) } else { Plan::Nothing })
    }
}

impl Rule for OpenGlClipSpace {
    fn triggers(&self, in_entry_point: bool) -> OpSet {
        if in_entry_point { OpSet::of(&[Opcode::STORE]) } else { OpSet::EMPTY }
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        let Op::Store { pointer, value } = inst.op else { return None };
        let Purpose::Io(io) = b.module.globals[pointer.as_global()?].purpose else { return None };
        (io.builtin() == Some(BuiltinValue::Position)).then(|| {
            let ty = b.ty(value);
            let [x, y, z] = [0, 1, 2].map(|lane| b.component(value, lane));
            let y = b.push(Op::Unary(UnaryOp::Negate, y), ty.with_lanes(1));
            let (doubled, w) = (b.multiply(z, 2), b.component(value, 3));
            let (z, w) = (b.subtract(doubled, w), b.component(value, 3));
            let converted = b.construct(ty, [x, y, z, w]);
            b.store(pointer, converted)
        })
    }
}
