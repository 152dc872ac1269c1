//! WGSL's `vertex_index` and `instance_index` count from the draw's first vertex and instance.
//! Direct3D's count from zero, and so does OpenGL's instance number.

use super::host_data::{HostData, Place, Wanted};
use super::stage_io;
use crate::engine::{Builder, Contract, Copier, Plan, Planner, Result, Rule, Transform};
use smallvec::SmallVec;
use tinct_ir::{
    BuiltinValue, Function, Global, HostKind, Inst, Io, Module, Op, OpSet, Opcode, Properties,
    Purpose, Stage, Value,
};

pub(super) const CONTRACT: Contract =
    Contract::new("first-index-offset", Properties::FIRST_INDEX_ADDED);

/// Adds the first vertex to `vertex_index`, and the first instance to `instance_index`. The host
/// supplies them as two `u32`s, in that order.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@vertex fn f(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
///          return vec4f(f32(i));
///      }",
/// )?;
/// let step = tinct::FirstIndexOffset { place: tinct::Place::Spare };
/// let output = tinct::Pipeline::new().then(step).run(&program)?;
/// let text = output.program.to_wgsl(&Default::default())?.text;
/// assert!(text.contains("+ host.first_vertex"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct FirstIndexOffset {
    /// Where the two are.
    pub place: Place,
}

impl Transform for FirstIndexOffset {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        plan(planner, self.place, &[(HostKind::FirstVertex, None), (HostKind::FirstInstance, None)])
    }
}

/// [`FirstIndexOffset`], for a target whose vertex index is right as it is.
pub struct FirstInstanceOffset(pub Place);

impl Transform for FirstInstanceOffset {
    fn contract(&self) -> Contract {
        CONTRACT
    }

    fn plan(&self, planner: &mut Planner<'_>) -> Result<Plan> {
        plan(planner, self.0, &[(HostKind::FirstInstance, None)])
    }
}

type Kinds = &'static [Wanted];

fn plan(planner: &mut Planner<'_>, place: Place, kinds: Kinds) -> Result<Plan> {
    place.check()?;
    let module = planner.pending();
    if !module.entry_points().any(|(_, function, _)| has_index(module, function, kinds)) {
        return Ok(Plan::Nothing);
    }
    let offsets = Offsets { host: HostData::reserve(planner, place, kinds)?, kinds };
    if planner.pending().properties.contains(Properties::IO_VARIABLES) {
        return Ok(Plan::rule(offsets));
    }
    // Alone, as later transforms plan from the names of the parameters.
    planner.run_alone(Box::new(move |walk| {
        let wanted = |module: &Module, function: &Function| has_index(module, function, kinds);
        walk.rewrite_where(wanted, |c| offsets.add_to_params(c))
    }))
}

fn index_of(kind: HostKind) -> BuiltinValue {
    match kind {
        HostKind::FirstVertex => BuiltinValue::VertexIndex,
        _ => BuiltinValue::InstanceIndex,
    }
}

fn has_index(module: &Module, function: &Function, kinds: Kinds) -> bool {
    function.header.entry.is_some_and(|entry| entry.stage == Stage::Vertex) && {
        let has = stage_io::has_builtin(module, function);
        kinds.iter().any(|&(kind, _)| has(&[index_of(kind)]))
    }
}

struct Offsets {
    host: HostData,
    kinds: Kinds,
}

impl Offsets {
    fn of(&self, io: Io) -> Option<Wanted> {
        self.kinds.iter().copied().find(|&(kind, _)| io.builtin() == Some(index_of(kind)))
    }

    fn add(&self, b: &mut Builder<'_>, index: Value, io: Io) -> Value {
        let first = self.host.load(b, self.of(io).expect("it is an index"));
        b.add(index, first)
    }

    fn add_to_params(&self, c: &mut Copier<'_>) {
        let mut params = SmallVec::<[_; 8]>::new();
        for (id, inst) in c.source.iter() {
            c.copy(id);
            match inst.op {
                Op::Param(io) => params.push((id, io)),
                Op::Begin => {
                    for &(id, io) in &params {
                        let (raw, wanted) = (c.map(id.into()), |io| self.of(io).is_some());
                        let value = stage_io::change_parts(c, raw, io, wanted, |b, index, io| {
                            self.add(b, index, io)
                        });
                        // The author's name goes with the new value.
                        if let Some(name) = c.source.name_of(id).filter(|_| value != raw) {
                            let name = ["raw_", &c.module.names[name]].concat();
                            c.name(raw, &name);
                        }
                        c.set(id, value);
                    }
                }
                _ => {}
            }
        }
    }
}

/// For inputs that have become variables, each of which is loaded once.
impl Rule for Offsets {
    fn triggers(&self, in_entry_point: bool) -> OpSet {
        if in_entry_point { OpSet::of(&[Opcode::PLAIN_LOAD]) } else { OpSet::EMPTY }
    }

    fn rewrite(&mut self, b: &mut Builder<'_>, inst: Inst) -> Option<Value> {
        let Op::Load(pointer) = inst.op else { return None };
        let (id, input) = pointer.as_global().map(|id| (id, b.module.globals[id]))?;
        let Purpose::Io(io) = input.purpose else { return None };
        self.of(io)?;
        let name = b.module.names.add(&["raw_", &b.module.names[input.name]].concat());
        b.module.globals.replace(id, Global { name, ..input });
        let index = b.load(pointer);
        Some(self.add(b, index, io))
    }
}
