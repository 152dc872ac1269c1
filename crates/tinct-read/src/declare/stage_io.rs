//! A stage's inputs and outputs, taken apart into the scalars and vectors that WGSL can pass.

use crate::binary::{Uses, WHOLE};
use crate::meanings::Meaning;
use crate::reader::Reader;
use crate::refusal::Result;
use spirv::{BuiltIn, Decoration, Op as Spv, StorageClass, Word};
use tinct_ir::{BuiltinValue, Count, Extension, Interpolation, Io, Sampling, Stage, Type};

/// Far above what any device has.
const MAX_PORTS: usize = 255;

/// One parameter of an entry point, or one member of its result.
#[derive(Clone)]
pub(super) struct Port {
    pub variable: Word,
    /// The components that lead to it from the variable.
    pub path: Vec<u32>,
    pub name: String,
    pub ty: Type,
    pub io: Io,
}

/// The decorations that a member inherits.
#[derive(Clone, Copy, Default)]
struct Qualifiers {
    interpolation: Option<Interpolation>,
    sampling: Option<Sampling>,
    blend_src: Option<u8>,
    invariant: bool,
}

struct Flattening {
    ports: Vec<Port>,
    /// What the walk has come to.
    current: Port,
    next_location: Option<u32>,
    is_interpolated: bool,
}

impl Reader<'_> {
    pub(super) fn ports(
        &mut self,
        interface: &[Word],
        stage: Stage,
        class: StorageClass,
    ) -> Result<Vec<Port>> {
        let is_interpolated = (stage == Stage::Vertex) == (class == StorageClass::Output);
        let (mut ports, outer) = (Vec::with_capacity(interface.len().min(MAX_PORTS)), self.span);
        for &variable in interface {
            let inst = self.index.definition(variable)?;
            let is_passed_down = matches!(self.meanings.get(variable), Meaning::SharedInput(_));
            if inst.op != Spv::Variable || inst.get(2) != class as Word || is_passed_down {
                continue;
            }
            self.span = inst.span();
            let name = self.debug_name(variable, WHOLE).unwrap_or_default();
            let current = Port { variable, path: Vec::new(), name, ty: Type::VOID, io: Io::None };
            let mut walk = Flattening { ports, current, next_location: None, is_interpolated };
            let (_, ty) = self.index.pointer(inst.get(0))?;
            self.decorated(&mut walk, (variable, WHOLE), ty, Qualifiers::default())?;
            ports = walk.ports;
        }
        self.span = outer;

        let is_second = |port: &Port| matches!(port.io, Io::Location { blend_src: Some(1), .. });
        if ports.iter().any(is_second) {
            self.enable(Extension::DualSourceBlending);
            for port in &mut ports {
                if let Io::Location { blend_src, .. } = &mut port.io {
                    blend_src.get_or_insert(0);
                }
            }
        }
        ports.sort_by_key(|port| match port.io {
            Io::Location { index, .. } => Some(index),
            _ => None,
        });
        Ok(ports)
    }

    /// Adds the ports of a variable or a member.
    fn decorated(
        &mut self,
        walk: &mut Flattening,
        (target, member): (Word, u32),
        ty: Word,
        outer: Qualifiers,
    ) -> Result {
        let decoration = |kind| self.index.decoration(target, member, kind);
        let packs = decoration(Decoration::Component).is_some_and(|component| component != 0);
        ensure!(!packs, Unsupported, "inputs or outputs that share a location by `Component`");
        let flat = decoration(Decoration::Flat).and(Some(Interpolation::Flat));
        let linear = decoration(Decoration::NoPerspective).and(Some(Interpolation::Linear));
        let centroid = decoration(Decoration::Centroid).and(Some(Sampling::Centroid));
        let sample = decoration(Decoration::Sample).and(Some(Sampling::Sample));
        let qualifiers = Qualifiers {
            interpolation: flat.or(linear).or(outer.interpolation),
            sampling: sample.or(centroid).or(outer.sampling),
            blend_src: (decoration(Decoration::Index) == Some(1)).then_some(1).or(outer.blend_src),
            invariant: outer.invariant || decoration(Decoration::Invariant).is_some(),
        };
        walk.next_location = decoration(Decoration::Location).or(walk.next_location);
        match decoration(Decoration::BuiltIn) {
            Some(builtin) => self.builtin_port(walk, builtin, ty, qualifiers.invariant),
            None => self.flatten(walk, ty, qualifiers),
        }
    }

    fn flatten(&mut self, walk: &mut Flattening, id: Word, qualifiers: Qualifiers) -> Result {
        let (inst, ty) = (self.index.definition(id)?, self.value_type(id)?);
        let count = match self.module.types.elements(ty) {
            _ if ty.lanes() != 0 => return walk.add_location(ty, qualifiers),
            Some((_, count)) => count.fixed().unwrap_or(0),
            None => inst.after(1).len() as u32,
        };
        let stem = walk.current.name.len();
        for number in 0..count {
            let name = self.debug_name(id, number).unwrap_or_else(|| number.to_string());
            walk.current.name.extend([if stem == 0 { "" } else { "_" }, &name]);
            walk.current.path.push(number);
            self.nested(|reader| match inst.op {
                Spv::TypeStruct => {
                    reader.decorated(walk, (id, number), inst.get(1 + number as usize), qualifiers)
                }
                _ => reader.flatten(walk, inst.get(1), qualifiers),
            })?;
            walk.current.path.pop();
            walk.current.name.truncate(stem);
        }
        Ok(())
    }

    /// `gl_PerVertex` declares outputs whether or not the shader sets them, so use decides.
    fn builtin_port(
        &mut self,
        walk: &mut Flattening,
        builtin: Word,
        ty: Word,
        invariant: bool,
    ) -> Result {
        let (usage, variable) = (&self.index.usage, walk.current.variable);
        let is_used = match walk.current.path[..] {
            [member] => usage.named_outputs.contains(&(variable, member)),
            _ => usage.of(variable).contains(Uses::ACCESSED),
        };
        let value = match BuiltIn::from_u32(builtin) {
            Some(BuiltIn::Position | BuiltIn::FragCoord) => BuiltinValue::Position,
            Some(BuiltIn::PointSize) => return Ok(()),
            _ if !is_used => return Ok(()),
            Some(builtin) => builtin_value(builtin)?,
            None => fail!(InvalidSpirv, "the built-in {builtin} is unknown"),
        };
        let mut port = walk.current.clone();
        port.io = self.builtin_io(value, invariant);
        port.ty = tinct_check::builtin_value_type(value);
        if port.name.is_empty() {
            port.name = value.name().to_owned();
        }
        match value {
            BuiltinValue::SampleMask => port.path.push(0),
            BuiltinValue::ClipDistances => {
                let declared = self.value_type(ty)?;
                let count = self
                    .module
                    .types
                    .elements(declared)
                    .map_or(Count::Fixed(1), |(_, count)| count);
                let array = self.module.types.array(Type::F32, count);
                port.ty = self.within_limits(array)?;
            }
            _ => {}
        }
        walk.add(port)
    }

    pub(super) fn builtin_io(&mut self, value: BuiltinValue, invariant: bool) -> Io {
        if let Some(extension) = tinct_check::builtin_value_extension(value) {
            self.enable(extension);
        }
        Io::Builtin {
            value,
            invariant: invariant && value == BuiltinValue::Position,
            depth_mode: None,
        }
    }
}

impl Flattening {
    fn add(&mut self, mut port: Port) -> Result {
        let has_room = self.ports.len() < MAX_PORTS;
        ensure!(has_room, LimitExceeded, "a stage may have at most {MAX_PORTS} inputs or outputs");
        port.name = super::names::identifier(port.name).unwrap_or_else(|| "value".to_owned());
        self.ports.push(port);
        Ok(())
    }

    fn add_location(&mut self, ty: Type, qualifiers: Qualifiers) -> Result {
        let Some(index) = self.next_location else {
            fail!(InvalidSpirv, "an input or output needs a `Location` or a `BuiltIn`")
        };
        self.next_location = index.checked_add(1);
        let Qualifiers { interpolation, sampling, blend_src, .. } = qualifiers;
        let (interpolation, sampling) = match (interpolation, sampling) {
            _ if !self.is_interpolated => (None, None),
            _ if ty.is_integer() => (Some(Interpolation::Flat), None),
            (Some(Interpolation::Flat), _) => (interpolation, None),
            (None, Some(_)) => (Some(Interpolation::Perspective), sampling),
            as_declared => as_declared,
        };
        let io = Io::Location { index, interpolation, sampling, blend_src };
        self.add(Port { ty, io, ..self.current.clone() })
    }
}

fn builtin_value(builtin: BuiltIn) -> Result<BuiltinValue> {
    Ok(match builtin {
        BuiltIn::VertexIndex => BuiltinValue::VertexIndex,
        BuiltIn::InstanceIndex => BuiltinValue::InstanceIndex,
        BuiltIn::ClipDistance => BuiltinValue::ClipDistances,
        BuiltIn::FrontFacing => BuiltinValue::FrontFacing,
        BuiltIn::FragDepth => BuiltinValue::FragDepth,
        BuiltIn::PrimitiveId => BuiltinValue::PrimitiveIndex,
        BuiltIn::SampleId => BuiltinValue::SampleIndex,
        BuiltIn::SampleMask => BuiltinValue::SampleMask,
        BuiltIn::LocalInvocationId => BuiltinValue::LocalInvocationId,
        BuiltIn::LocalInvocationIndex => BuiltinValue::LocalInvocationIndex,
        BuiltIn::GlobalInvocationId => BuiltinValue::GlobalInvocationId,
        BuiltIn::SubgroupLocalInvocationId => BuiltinValue::SubgroupInvocationId,
        _ => fail!(Unsupported, "the built-in `{builtin:?}`"),
    })
}
