//! WGSL's `vertex_index` and `instance_index` count from the draw's first vertex and instance.
//! Direct3D's count from zero, and so does OpenGL's instance number.

use super::host_data::{HostData, Place, Wanted};
use super::stage_io;
use crate::engine::{Contract, Copier, Plan, Planner, Result, Transform};
use smallvec::SmallVec;
use tinct_ir::{BuiltinValue, Function, HostKind, Io, Module, Op, Properties, Stage};

pub(super) const CONTRACT: Contract =
    Contract::new("first-index-offset", Properties::FIRST_INDEX_ADDED)
        .precedes(Properties::IO_VARIABLES);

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
    let host = HostData::reserve(planner, place, kinds)?;
    // Alone, as later transforms plan from the names of the parameters.
    planner.run_alone(Box::new(move |walk| {
        let wanted = |module: &Module, function: &Function| has_index(module, function, kinds);
        walk.rewrite_where(wanted, |c| add_offsets(c, &host, kinds))
    }))
}

fn offset_of(io: Io, kinds: Kinds) -> Option<Wanted> {
    let kind = match io.builtin()? {
        BuiltinValue::VertexIndex => HostKind::FirstVertex,
        BuiltinValue::InstanceIndex => HostKind::FirstInstance,
        _ => return None,
    };
    Some((kind, None)).filter(|wanted| kinds.contains(wanted))
}

fn has_index(module: &Module, function: &Function, kinds: Kinds) -> bool {
    function.header.entry.is_some_and(|entry| entry.stage == Stage::Vertex)
        && stage_io::input_attributes(module, function).any(|io| offset_of(io, kinds).is_some())
}

fn add_offsets(c: &mut Copier<'_>, host: &HostData, kinds: Kinds) {
    let mut params = SmallVec::<[_; 8]>::new();
    for (id, inst) in c.source.iter() {
        c.copy(id);
        match inst.op {
            Op::Param(io) => params.push((id, io)),
            Op::Begin => {
                for &(id, io) in &params {
                    let (raw, wanted) = (c.map(id.into()), |io| offset_of(io, kinds).is_some());
                    let value = stage_io::change_parts(c, raw, io, wanted, |b, index, io| {
                        let first = host.load(b, offset_of(io, kinds).expect("wanted"));
                        b.add(index, first)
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
