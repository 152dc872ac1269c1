//! An entry point's inputs and outputs, with structs taken apart.

use super::types::{Catalogue, Type};
use super::{BuiltinValue, DepthMode, Interpolation, Sampling};
use crate::Stage;
use std::sync::Arc;
use tinct_ir::{Function, Io, Name};

/// An input or output with a `@location`.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f(@location(2) uv: vec2f) {}")?;
/// let input = &program.reflect().entry_points[0].inputs[0];
/// assert_eq!((input.location, &*input.ty.wgsl), (2, "vec2<f32>"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Location {
    /// Of the parameter or member. A function's result has none.
    pub name: Option<String>,
    /// Its `@location`.
    pub location: u32,
    /// Its `@blend_src`, if it has one.
    pub blend_src: Option<u8>,
    /// A scalar or a vector.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: Arc<Type>,
    /// Every output of a vertex shader and input of a fragment shader has it, and nothing else.
    pub interpolation: Option<Interpolate>,
}

/// The arguments of `@interpolate`, with the defaults filled in.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@fragment fn f(@location(0) @interpolate(linear) x: f32) {}",
/// )?;
/// let how = program.reflect().entry_points[0].inputs[0].interpolation.unwrap();
/// assert_eq!((how.ty.name(), how.sampling.name()), ("linear", "center"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Interpolate {
    /// The first argument.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: Interpolation,
    /// The second argument.
    pub sampling: Sampling,
}

/// An input or output with a `@builtin`.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@fragment fn f(@builtin(front_facing) is_front: bool) {}",
/// )?;
/// let input = &program.reflect().entry_points[0].builtin_inputs[0];
/// assert_eq!((input.name.as_deref(), input.builtin.name()), (Some("is_front"), "front_facing"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Builtin {
    /// Of the parameter or member. A function's result has none.
    pub name: Option<String>,
    /// Which value it is.
    pub builtin: BuiltinValue,
    /// Only that of `clip_distances` varies.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: Arc<Type>,
    /// Whether it is marked `@invariant`.
    pub invariant: bool,
    /// What `frag_depth` promises, if it does.
    pub depth_mode: Option<DepthMode>,
}

/// All the inputs, or all the outputs.
#[derive(Default)]
pub(super) struct Side {
    pub locations: Vec<Location>,
    pub builtins: Vec<Builtin>,
    is_interpolated: bool,
}

impl Side {
    pub(super) fn inputs(catalogue: &mut Catalogue, function: &Function, stage: Stage) -> Side {
        let mut side = Side { is_interpolated: stage == Stage::Fragment, ..Side::default() };
        for (id, param) in function.params() {
            if let tinct_ir::Op::Param(io) = param.op {
                side.add(catalogue, function.body.name_of(id), param.ty, io);
            }
        }
        side
    }

    pub(super) fn outputs(catalogue: &mut Catalogue, function: &Function, stage: Stage) -> Side {
        let mut side = Side { is_interpolated: stage == Stage::Vertex, ..Side::default() };
        side.add(catalogue, None, function.header.result, function.header.result_io);
        side
    }

    fn add(&mut self, catalogue: &mut Catalogue, name: Option<Name>, ty: tinct_ir::Type, io: Io) {
        let module = catalogue.module;
        let name = || name.map(|name| module.names[name].to_owned());
        match io {
            Io::None => {
                for member in module.types.structure(ty).iter().flat_map(|it| &it.members) {
                    self.add(catalogue, Some(member.name), member.ty, member.io);
                }
            }
            Io::Builtin { value, invariant, depth_mode } => self.builtins.push(Builtin {
                name: name(),
                builtin: value,
                ty: catalogue.describe(ty),
                invariant,
                depth_mode,
            }),
            Io::Location { index, interpolation, sampling, blend_src } => {
                self.locations.push(Location {
                    name: name(),
                    location: index,
                    blend_src,
                    ty: catalogue.describe(ty),
                    interpolation: self.is_interpolated.then(|| complete(interpolation, sampling)),
                });
            }
        }
    }
}

fn complete(interpolation: Option<Interpolation>, sampling: Option<Sampling>) -> Interpolate {
    let ty = interpolation.unwrap_or(Interpolation::Perspective);
    let default = if ty == Interpolation::Flat { Sampling::First } else { Sampling::Center };
    Interpolate { ty, sampling: sampling.unwrap_or(default) }
}
