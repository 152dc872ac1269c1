//! Metal cannot ask how long a buffer is, and Direct3D does not know how much of one is bound.

use super::host_data::{HostData, Place, Wanted};
use crate::engine::{Builder, Contract, Plan, Planner, Result, Rule, Transform};
use hashbrown::HashSet;
use smallvec::SmallVec;
use tinct_ir::BinaryOp::{Divide, Subtract};
use tinct_ir::{
    Builtin, Function, FunctionId, HostKind, Id, Inst, InstId, Io, Module, Op, OpSet, Opcode,
    Properties, Roots, Type, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("array-length-from-uniform", Properties::HOST_ARRAY_LENGTHS);

const ARRAY_LENGTH: Opcode = Opcode::builtin(Builtin::ArrayLength);

/// Works out each `arrayLength` from the size of the buffer. The host supplies a `u32` of bytes for
/// each runtime-sized variable, in order of binding. A view of a `buffer` keeps its `arrayLength`.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(0) var<storage> all: array<u32>;
///      fn count() -> u32 { return arrayLength(&all); }",
/// )?;
/// let step = tinct::ArrayLengthFromUniform { place: tinct::Place::Spare };
/// let output = tinct::Pipeline::new().then(step).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(!text.contains("arrayLength"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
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
        let module = &*planner.after_passes()?;
        let is_passed = module.contents.ops.contains(Opcode::POINTER_PARAM)
            && module.live_functions().any(|(_, function)| takes_length(module, function));
        let mut lengths = Lengths { place: self.place, ..Lengths::default() };
        if is_passed || self.place.is_immediate() {
            // Both change other code too, so they must know first whether a length is asked for.
            if !planner.settle()?.contents.ops.contains(ARRAY_LENGTH) {
                return Ok(Plan::Nothing);
            }
            let sizes = sizes(planner.pending());
            lengths.host = Some(HostData::reserve(planner, self.place, &sizes));
            lengths.takers = takers(planner.pending());
        } else if !module.live_globals().any(|(_, global)| has_length(module, global.ty)) {
            return Ok(Plan::Nothing);
        }
        // The rule traces pointers through what has been emitted, so it must be the last to emit.
        planner.schedule(Plan::rule(lengths))?;
        planner.settle().map(|_| Plan::Nothing)
    }
}

fn has_length(module: &Module, pointer: Type) -> bool {
    pointer.is_pointer() && module.types.runtime_tail(pointer.pointee()).is_some()
}

fn takes_length(module: &Module, function: &Function) -> bool {
    function.params().any(|(_, param)| has_length(module, param.ty))
}

/// The size of each runtime-sized variable, in order of binding.
fn sizes(module: &Module) -> SmallVec<[Wanted; 8]> {
    let buffers = module.live_globals().filter(|(_, global)| has_length(module, global.ty));
    let mut sizes = SmallVec::from_iter(buffers.map(|(id, _)| (HostKind::BufferSize, Some(id))));
    sizes.sort_unstable_by_key(|&(_, id): &Wanted| id.map(|id| (module.globals[id].binding, id)));
    sizes
}

/// The functions that take a length after each pointer to something runtime-sized.
fn takers(module: &Module) -> HashSet<FunctionId> {
    let mut takers = HashSet::new();
    for (id, function) in module.live_functions() {
        let summary = function.body.summary();
        let needs_lengths = summary.ops.contains(ARRAY_LENGTH)
            || summary.callees.iter().any(|id| takers.contains(&id));
        if needs_lengths && takes_length(module, function) {
            takers.insert(id);
        }
    }
    takers
}

#[derive(Default)]
struct Lengths {
    place: Place,
    /// Room is made when the first size is needed.
    host: Option<Result<HostData>>,
    takers: HashSet<FunctionId>,
    /// Of the function that was last traced, as far as it had got.
    roots: Roots,
    traced: Option<FunctionId>,
}

impl Rule for Lengths {
    fn triggers(&self, _: bool) -> OpSet {
        let passing: &[_] =
            if self.takers.is_empty() { &[] } else { &[Opcode::POINTER_PARAM, Opcode::CALL] };
        OpSet::of(&[ARRAY_LENGTH]) | OpSet::of(passing)
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        match inst.op {
            Op::Param(_)
                if has_length(b.module, inst.ty) && self.takers.contains(&b.function()?) =>
            {
                let pointer = b.push(inst.op, inst.ty);
                let length = b.push(Op::Param(Io::None), Type::U32);
                b.name(length, "element_count");
                Some(pointer)
            }
            Op::Builtin { args, .. } => self.length(b, b.body()[args][0]),
            Op::Call { callee, args } if self.takers.contains(&callee) => {
                let mut new_args = SmallVec::<[Value; 8]>::new();
                for arg in b.args(args) {
                    new_args.push(arg);
                    if has_length(b.module, b.ty(arg)) {
                        new_args.push(self.length(b, arg)?);
                    }
                }
                let args = b.list(new_args);
                Some(b.push(Op::Call { callee, args }, inst.ty))
            }
            _ => None,
        }
    }

    fn finish(&mut self, _: &mut Module) -> Result {
        self.host.take().transpose().map(drop)
    }
}

impl Lengths {
    /// `None` if there is no room for the sizes.
    fn length(&mut self, b: &mut Builder<'_>, pointer: Value) -> Option<Value> {
        let root = self.root(b, pointer);
        let Some((offset, stride)) = b.module.types.runtime_tail(b.ty(root).pointee()) else {
            return Some(length_of_view(b, pointer));
        };
        let Some(buffer) = root.as_global() else {
            // A parameter's length is the next parameter.
            return Some(InstId::new(root.position() + 1).into());
        };
        let reserve = || HostData::append(b.module, self.place, &sizes(b.module));
        let host = self.host.get_or_insert_with(reserve).as_ref().ok()?;
        let size = host.load(b, (HostKind::BufferSize, Some(buffer)));
        let bytes = if offset == 0 { size } else { b.binary(size, Subtract, offset) };
        Some(b.binary(bytes, Divide, stride))
    }

    fn root(&mut self, b: &Builder<'_>, pointer: Value) -> Value {
        match b.body().definition(pointer).map(|inst| inst.op) {
            None => pointer,
            Some(Op::Component { base, .. }) if base.as_global().is_some() => base,
            _ => {
                match std::mem::replace(&mut self.traced, b.function()) == b.function() {
                    true => self.roots.catch_up(b.body()),
                    false => self.roots.trace(b.body()),
                }
                self.roots.of(pointer)
            }
        }
    }
}

fn length_of_view(b: &mut Builder<'_>, view: Value) -> Value {
    let members = b.module.types.structure(b.ty(view).pointee()).map(|s| s.members.len() as u32);
    let array = members.map_or(view, |members| b.component(view, members - 1));
    b.builtin(Builtin::ArrayLength, Type::U32, [array])
}
