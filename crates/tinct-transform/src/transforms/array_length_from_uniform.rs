//! Metal cannot ask how long a buffer is, and Direct3D does not know how much of one is bound.

use super::host_data::{HostData, Place};
use crate::engine::{Builder, Contract, Copier, Plan, Planner, Result, Transform};
use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{Divide, Subtract};
use tinct_ir::{
    Builtin, Function, FunctionId, HostKind, Inst, InstId, Io, Module, Op, Opcode, Properties,
    Type, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("array-length-from-uniform", Properties::HOST_ARRAY_LENGTHS);

const ARRAY_LENGTH: Opcode = Opcode::builtin(Builtin::ArrayLength);

/// Works out each `arrayLength` from the size of the buffer. The host supplies a `u32` of bytes for
/// each runtime-sized variable, in order of binding. A view of a `buffer` keeps its `arrayLength`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct ArrayLengthFromUniform {
    /// Where the sizes are.
    pub place: Place,
}

impl Transform for ArrayLengthFromUniform {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        self.place.check()?;
        let module = &*planner.settle()?;
        if !module.contents.ops.contains(ARRAY_LENGTH) {
            return Ok(Plan::Nothing);
        }
        let buffers = module.live_globals().filter(|(_, global)| has_length(module, global.ty));
        let mut buffers = Vec::from_iter(buffers.map(|(id, global)| (global.binding, id)));
        buffers.sort_unstable();
        let sizes = buffers.into_iter().map(|(_, id)| (HostKind::BufferSize, Some(id)));
        let host = HostData::reserve(planner, self.place, sizes)?;
        let takers = takers(planner.pending());
        Ok(Plan::pass(move |walk| {
            let wanted = |_: &Module, function: &Function| needs_lengths(function, &takers);
            walk.rewrite_where(wanted, |c| {
                let mut lengths = Lengths { host: &host, takers: &takers, roots: HashMap::new() };
                c.source.iter().for_each(|(id, inst)| lengths.lower(c, id, inst));
            })
        }))
    }
}

fn has_length(module: &Module, pointer: Type) -> bool {
    pointer.is_pointer() && module.types.runtime_tail(pointer.pointee()).is_some()
}

fn needs_lengths(function: &Function, takers: &HashSet<FunctionId>) -> bool {
    let summary = function.body.summary();
    summary.ops.contains(ARRAY_LENGTH) || summary.callees.iter().any(|id| takers.contains(id))
}

/// The functions that take a length after each pointer to something runtime-sized.
fn takers(module: &Module) -> HashSet<FunctionId> {
    let mut takers = HashSet::new();
    for (id, function) in module.live_functions() {
        if needs_lengths(function, &takers)
            && function.params().any(|(_, param)| has_length(module, param.ty))
        {
            takers.insert(id);
        }
    }
    takers
}

struct Lengths<'a> {
    host: &'a HostData,
    takers: &'a HashSet<FunctionId>,
    /// For pointers of the source: the variable that each leads into, or the length that came with it.
    roots: HashMap<Value, Value>,
}

impl Lengths<'_> {
    fn root(&self, pointer: Value) -> Option<Value> {
        pointer.as_global().map(Value::from).or_else(|| self.roots.get(&pointer).copied())
    }

    fn lower(&mut self, c: &mut Copier<'_>, id: InstId, inst: &Inst) {
        c.span = inst.span;
        let source = c.source;
        match inst.op {
            Op::Param(_) if has_length(c.module, inst.ty) => {
                c.copy(id);
                let length = c.push(Op::Param(Io::None), Type::U32);
                c.name(length, "element_count");
                self.roots.insert(id.into(), length);
            }
            Op::Let(base) | Op::Component { base, .. } if has_length(c.module, inst.ty) => {
                c.copy(id);
                self.roots.extend(self.root(base).map(|root| (id.into(), root)));
            }
            Op::Builtin { builtin: Builtin::ArrayLength, args, .. } => {
                let length = self.length(c, source[args][0]);
                c.set(id, length);
            }
            Op::Call { callee, args } if self.takers.contains(&callee) => {
                let mut new_args = SmallVec::<[Value; 8]>::new();
                for &arg in &source[args] {
                    new_args.push(c.map(arg));
                    if has_length(c.module, c.module.type_of(source, arg)) {
                        new_args.push(self.length(c, arg));
                    }
                }
                let args = c.list(new_args);
                c.replace(id, Inst { op: Op::Call { callee, args }, ..*inst });
            }
            _ => c.copy(id),
        }
    }

    fn length(&self, c: &mut Copier<'_>, pointer: Value) -> Value {
        let Some(root) = self.root(pointer) else {
            let view = c.map(pointer);
            return length_of_view(c, view);
        };
        let Some(buffer) = root.as_global() else { return root };
        let tail = c.module.types.runtime_tail(c.ty(root).pointee());
        let (offset, stride) = tail.expect("it is runtime-sized");
        let size = self.host.load(c, (HostKind::BufferSize, Some(buffer)));
        let bytes = if offset == 0 { size } else { c.binary(size, Subtract, offset) };
        c.binary(bytes, Divide, stride)
    }
}

fn length_of_view(b: &mut Builder<'_>, view: Value) -> Value {
    let members = b.module.types.structure(b.ty(view).pointee()).map(|s| s.members.len() as u32);
    let array = members.map_or(view, |members| b.component(view, members - 1));
    b.builtin(Builtin::ArrayLength, Type::U32, [array])
}
