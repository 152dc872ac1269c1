//! What a pipeline tells its caller.

use crate::{Binding, ExternalBindings, HostKind, HostValue, Program, Step};
use std::collections::BTreeMap;
use tinct_ir::{Id, Module, Name, Purpose};

/// The result of a [`Pipeline`](crate::Pipeline): the new program, and each transform's output.
///
/// ```
/// let program = tinct::Program::from_wgsl("fn unused() {} @fragment fn f() {}")?;
/// let pipeline = tinct::Pipeline::new().then(tinct::BoundLoops).then(tinct::RemoveUnused);
/// assert_eq!(pipeline.run(&program)?.applied, ["remove-unused"]);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Transformed {
    /// The new program. It is not serialised.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub program: Program,
    /// The names of the transforms that found something to do, in order.
    pub applied: Vec<&'static str>,
    /// Of `vertex-pulling`: by slot, where each vertex buffer that is read must be bound.
    pub vertex_buffers: BTreeMap<u32, Binding>,
    /// Of `first-index-offset`.
    pub first_index: FirstIndexLayout,
    /// Of `first-index-offset`, `clamp-frag-depth` and `array-length-from-uniform`: each value that
    /// the host must supply, and where.
    pub host_values: Vec<HostValue>,
    /// Of `external-texture`: the bindings that each one has become.
    pub external_textures: Vec<ExternalBindings>,
    /// Of `rename`: the new name of each variable, function, override and struct, by its old one.
    /// A member's key is `Struct.member`.
    pub renamed: BTreeMap<String, String>,
}

/// The byte offsets of the values that `first-index-offset` reads. One that it has no use for has none.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@vertex fn f(@builtin(instance_index) i: u32) -> @builtin(position) vec4f {
///          return vec4f(f32(i));
///      }",
/// )?;
/// let offset = tinct::FirstIndexOffset { place: tinct::Place::Spare };
/// let layout = tinct::Pipeline::new().then(offset).run(&program)?.first_index;
/// assert_eq!((layout.first_vertex, layout.first_instance), (None, Some(4)));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FirstIndexLayout {
    /// Of the first vertex.
    pub first_vertex: Option<u32>,
    /// Of the first instance.
    pub first_instance: Option<u32>,
}

impl Transformed {
    pub(super) fn new(source: &Program, mut module: Module) -> Transformed {
        let history = module.history[source.module.history.len()..].iter().copied();
        let applied = Vec::from_iter(history.filter(|name| Step::NAMES.contains(name)));
        let host_values = HostValue::all_of(&module);
        let offset = |kind| host_values.iter().find(|value| value.kind == kind).map(|v| v.offset);
        let vertex_buffers = module.live_globals().filter_map(|(_, global)| match global.purpose {
            Purpose::VertexBuffer(slot) => Some((slot, global.binding?)),
            _ => None,
        });
        let vertex_buffers = vertex_buffers.collect();
        let was_renamed = applied.contains(&"rename");
        module.freeze();
        Transformed {
            applied,
            vertex_buffers,
            first_index: FirstIndexLayout {
                first_vertex: offset(HostKind::FirstVertex),
                first_instance: offset(HostKind::FirstInstance),
            },
            host_values,
            external_textures: external_textures(&module),
            renamed: if was_renamed { renamed(&source.module, &module) } else { BTreeMap::new() },
            program: Program::new(module, source.warnings().to_vec()),
        }
    }
}

fn external_textures(module: &Module) -> Vec<ExternalBindings> {
    let planes = module.live_globals().filter_map(|(id, plane)| {
        let Purpose::ExternalPlane(texture) = plane.purpose else { return None };
        // The parameters are declared next.
        let params = &module.globals[Id::new(id.index() + 1)];
        let texture = module.globals[texture].binding?;
        Some(ExternalBindings { texture, plane1: plane.binding?, params: params.binding? })
    });
    planes.collect()
}

/// Transforms keep the ids of what they keep, so the two modules' names can be paired by id.
fn renamed(old: &Module, new: &Module) -> BTreeMap<String, String> {
    let mut map = BTreeMap::new();
    let mut pair = |prefix: &str, from: Name, to: Name| {
        if old.names[from] != new.names[to] {
            map.insert(format!("{prefix}{}", &old.names[from]), new.names[to].to_owned());
        }
    };
    for (id, global) in new.live_globals().filter(|(id, _)| id.index() < old.globals.len()) {
        pair("", old.globals[id].name, global.name);
    }
    for (id, function) in new.live_functions().filter(|(id, _)| id.index() < old.functions.len()) {
        pair("", old.functions[id].header.name, function.header.name);
    }
    // Some overrides may have been substituted, but the rest are in the same order.
    let mut declarations = old.overrides.declarations().iter();
    for kept in new.overrides.declarations() {
        if let Some(declaration) = declarations.find(|old| old.span == kept.span) {
            pair("", declaration.name, kept.name);
        }
    }
    for ((_, structure), (_, renamed)) in old.types.structs().zip(new.types.structs()) {
        pair("", structure.name, renamed.name);
        let prefix = format!("{}.", &old.names[structure.name]);
        for (from, to) in structure.members.iter().zip(&renamed.members) {
            pair(&prefix, from.name, to.name);
        }
    }
    map
}
