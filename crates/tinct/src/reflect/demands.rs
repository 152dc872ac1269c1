//! What code asks of a resource beyond its type: which sampler goes with a texture, and how much
//! of a buffer its views need.
//!
//! A demand on a parameter waits with its function, and each call restates it for its arguments.
//! So a body is read once, however many paths lead to it.

use hashbrown::{HashMap, HashSet};
use tinct_ir::{Body, Builtin, Family, FunctionId, Id, Module, Op, OpSet, Role, Roots};
use tinct_ir::{TextureCall, Type, Value};

const DEMANDING: OpSet = OpSet::family(Family::Texture).union(OpSet::builtins(VIEWS));
const VIEWS: &[Builtin] = &[Builtin::BufferView, Builtin::BufferArrayView];

/// Each value is a module-scope variable or a parameter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Demand {
    Pair { texture: Value, sampler: Value },
    View { buffer: Value, bytes: u64 },
}

impl Demand {
    fn map(self, new: impl Fn(Value) -> Value) -> Demand {
        match self {
            Demand::Pair { texture, sampler } => {
                Demand::Pair { texture: new(texture), sampler: new(sampler) }
            }
            Demand::View { buffer, bytes } => Demand::View { buffer: new(buffer), bytes },
        }
    }

    fn is_on_parameter(self) -> bool {
        match self {
            Demand::Pair { texture, sampler } => texture.as_inst().or(sampler.as_inst()).is_some(),
            Demand::View { buffer, .. } => buffer.as_inst().is_some(),
        }
    }
}

#[derive(Default)]
pub(super) struct Demands {
    on_parameters: HashMap<FunctionId, Vec<Demand>>,
    roots: Roots,
}

impl Demands {
    /// Gives `settle` each demand on variables that this function makes, itself or by what it
    /// passes to its callees. Those must have been traced.
    pub(super) fn trace(
        &mut self,
        module: &Module,
        id: FunctionId,
        mut settle: impl FnMut(Demand),
    ) {
        let body = &module.functions[id].body;
        let summary = body.summary();
        if !summary.ops.intersects(DEMANDING)
            && !summary.callees.iter().any(|callee| self.on_parameters.contains_key(callee))
        {
            return;
        }
        self.roots.trace(body);
        let (mut waiting, mut seen) = (Vec::new(), HashSet::new());
        let mut note = |demand: Demand| match demand.map(|value| self.roots.of(value)) {
            demand if !demand.is_on_parameter() => settle(demand),
            demand => waiting.extend(seen.insert(demand).then_some(demand)),
        };
        for inst in body.insts() {
            match inst.op {
                Op::Builtin { builtin, args, .. } => {
                    of_builtin(module, body, builtin, &body[args], inst.ty)
                        .into_iter()
                        .for_each(&mut note);
                }
                Op::Call { callee, args } => {
                    // Parameters open a body, so an instruction's number is a position.
                    let argument = |value: Value| {
                        value.as_inst().map_or(value, |param| body[args][param.index()])
                    };
                    let inherited = self.on_parameters.get(&callee).into_iter().flatten();
                    inherited.for_each(|demand| note(demand.map(argument)));
                }
                _ => {}
            }
        }
        if !waiting.is_empty() {
            self.on_parameters.insert(id, waiting);
        }
    }
}

fn of_builtin(
    module: &Module,
    body: &Body,
    builtin: Builtin,
    args: &[Value],
    result: Type,
) -> Option<Demand> {
    if VIEWS.contains(&builtin) {
        // A view's offset does not count: past the end, it gives an invalid pointer and no error.
        let bytes = module.types.least_size(result.pointee());
        return Some(Demand::View { buffer: args[0], bytes });
    }
    if builtin.family() != Family::Texture {
        return None;
    }
    let call = TextureCall::new(&module.types, builtin, args, |arg| module.type_of(body, arg));
    Some(Demand::Pair { texture: call[Role::Texture], sampler: call.get(Role::Sampler)? })
}
