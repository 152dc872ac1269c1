//! Buffers, textures and samplers: the slots that they get, and the parameters that they come by.

use super::functions::Parameters;
use super::layout::is_packed_variable;
use super::types::address_space;
use super::{Msl, Settings};
use crate::slots::{Claim, Slot, SlotKind, Slots};
use crate::text::{Ident, Printer};
use hashbrown::HashMap;
use smallvec::SmallVec;
use tinct_ir::{
    AddressSpace, Binding, Code, Diagnostic, GlobalId, Module, Purpose, Span, Type, TypeKind,
};

/// The buffer slots of what is no binding of the shader's.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "var<immediate> tint: vec4f;
///      @fragment fn f() -> @location(0) vec4f { return tint; }",
/// )?;
/// assert_eq!(program.to_msl("f", &Default::default())?.host_slots.immediate, Some(0));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct HostSlots {
    /// Of immediate data, if the entry point reads any.
    pub immediate: Option<u32>,
    /// Of each group that the entry point uses, in order, if they are argument buffers.
    pub argument_buffers: Vec<ArgumentBuffer>,
    /// Of the dynamic offsets, if the entry point uses a binding that has one.
    pub dynamic_offsets: Option<u32>,
}

/// Where a bind group's argument buffer is bound.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: u32;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let mut options = tinct::msl::Options::default();
/// options.target.argument_buffers = true;
/// let buffers = program.to_msl("f", &options)?.host_slots.argument_buffers;
/// assert_eq!(buffers, [tinct::msl::ArgumentBuffer { group: 0, slot: 0 }]);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ArgumentBuffer {
    /// `@group`.
    pub group: u32,
    /// `[[buffer(n)]]`.
    pub slot: u32,
}

/// The most that any Apple GPU has.
fn capacity(kind: SlotKind) -> u32 {
    match kind {
        SlotKind::Buffer => 31,
        SlotKind::Texture => 128,
        SlotKind::Sampler => 16,
        _ => 1_000_000,
    }
}

fn kind_of(module: &Module, ty: Type) -> SlotKind {
    match module.types.kind(ty) {
        TypeKind::Texture(_) => SlotKind::Texture,
        TypeKind::Sampler { .. } => SlotKind::Sampler,
        _ => SlotKind::Buffer,
    }
}

fn binding_of(module: &Module, id: GlobalId) -> Binding {
    module.globals[id].binding.expect("a resource has a binding")
}

pub(super) fn assign(
    module: &Module,
    settings: &Settings,
) -> Result<(Slots, HostSlots), Diagnostic> {
    if !settings.argument_buffers && !settings.dynamic_offsets.is_empty() {
        let message = "`dynamicOffsets` needs `argumentBuffers`";
        let note = "a buffer that has a slot of its own is bound at its offset";
        return Err(Diagnostic::error(Code::Unsupported, Span::NONE, message).note(note));
    }
    let bound = module.live_globals().filter(|(_, global)| global.binding.is_some());
    let bound = bound.map(|(id, global)| (id, kind_of(module, global.ty)));
    let mut claims = Claim::by_binding(module, bound, &settings.slots);
    let purpose = |claim: &Claim| module.globals[claim.global].purpose;
    for claim in &mut claims {
        if purpose(claim) == (Purpose::HostData { is_spare: true }) {
            claim.chosen = settings.buffer_sizes_slot.or(claim.chosen);
        }
    }
    // What a transform has asked the host for is in none of the host's bind groups.
    let is_grouped = |claim: &mut Claim| {
        settings.argument_buffers
            && !matches!(purpose(claim), Purpose::HostData { .. } | Purpose::VertexBuffer(_))
    };
    let grouped = Vec::from_iter(claims.extract_if(.., is_grouped));
    let mut direct = claims;
    let mut globals = module.live_globals();
    let immediate = globals.find(|(_, global)| global.ty.space() == Some(AddressSpace::Immediate));
    direct.extend(immediate.map(|(global, _)| buffer(global, settings.immediate_slot)));

    let (slots, mut host) = assign_with_groups(module, settings, &grouped, direct)?;
    host.immediate = immediate.and_then(|(global, _)| slots.get(global)).map(|slot| slot.index);
    Ok((slots, host))
}

fn buffer(global: GlobalId, chosen: Option<u32>) -> Claim {
    Claim { global, kind: SlotKind::Buffer, chosen }
}

/// A buffer that is no variable makes its claim in the name of one that needs it.
fn assign_with_groups(
    module: &Module,
    settings: &Settings,
    grouped: &[Claim],
    mut direct: Vec<Claim>,
) -> Result<(Slots, HostSlots), Diagnostic> {
    let binding = |claim: &Claim| binding_of(module, claim.global);
    let (mut slots, mut claims) = (Vec::new(), Vec::new());
    for group in grouped.chunk_by(|a, b| binding(a).group == binding(b).group) {
        let members = Vec::from_iter(group.iter().map(|claim| {
            let chosen = claim.chosen.or(Some(binding(claim).binding));
            Claim { global: claim.global, kind: SlotKind::Argument, chosen }
        }));
        slots.extend(Slots::place(module, &members, capacity)?);
        let chosen = settings.argument_buffer_slots.get(&binding(&group[0]).group);
        claims.push(buffer(group[0].global, chosen.copied()));
    }
    let dynamic = grouped.iter().find(|claim| {
        claim.kind == SlotKind::Buffer && settings.dynamic_offsets.contains(&binding(claim))
    });
    let groups = claims.len();
    direct.splice(..0, claims);
    let mut claims = direct;
    claims.extend(dynamic.map(|claim| buffer(claim.global, settings.dynamic_offsets_slot)));

    let mut placed = Slots::place(module, &claims, capacity)?.into_iter();
    let argument_buffers = Vec::from_iter(placed.by_ref().take(groups).map(|(member, slot)| {
        ArgumentBuffer { group: binding_of(module, member).group, slot: slot.index }
    }));
    let dynamic_offsets = dynamic.and_then(|_| placed.next_back()).map(|(_, slot)| slot.index);
    let host = HostSlots { immediate: None, argument_buffers, dynamic_offsets };
    Ok((slots.into_iter().chain(placed).collect(), host))
}

impl Printer<'_, Msl<'_>> {
    /// Writes the parameters, and the lines that give a name to each resource that is none itself.
    pub(super) fn resource_parameters(
        &mut self,
        list: &mut Parameters,
        slots: &Slots,
        host: &HostSlots,
    ) {
        let mut placed = SmallVec::<[_; 16]>::from_iter(slots.iter().map(|(id, slot)| (slot, id)));
        let group_of = |&(slot, id): &(Slot, GlobalId)| {
            (slot.kind == SlotKind::Argument).then(|| binding_of(self.module, id).group)
        };
        // Metal wants the ids in an argument buffer to rise.
        placed.sort_unstable_by_key(|row| (group_of(row), row.0.kind as u8, row.0.index));
        let (direct, grouped) =
            placed.split_at(placed.partition_point(|row| group_of(row).is_none()));
        let groups = Vec::from_iter(grouped.chunk_by(|a, b| group_of(a) == group_of(b)));
        for &(slot, id) in direct {
            self.next_parameter(list);
            self.variable_declaration(id);
            self.numbered_attribute(slot.kind.name(), slot.index);
        }
        let offsets = host.dynamic_offsets.map(|slot| {
            let name = self.fresh_global("dynamic_offsets");
            self.next_parameter(list);
            self.write("constant uint* ");
            self.ident(name);
            self.numbered_attribute("buffer", slot);
            name
        });
        for (&argument_buffer, members) in host.argument_buffers.iter().zip(groups) {
            self.argument_buffer(list, members, argument_buffer, offsets);
        }
    }

    /// ` [[name(number)]]`
    pub(super) fn numbered_attribute(&mut self, name: &str, number: u32) {
        self.out.extend([" [[", name, "("]);
        self.integer(number);
        self.write(")]]");
    }

    fn argument_buffer(
        &mut self,
        list: &mut Parameters,
        members: &[(Slot, GlobalId)],
        ArgumentBuffer { group, slot }: ArgumentBuffer,
        offsets: Option<Ident>,
    ) {
        let module = self.module;
        let [name, instance] =
            ["Group", "group"].map(|stem| self.fresh_global(&format!("{stem}{group}")));
        self.hoist_struct(name, members, |p, &(slot, id)| {
            let (ty, name) = (module.globals[id].ty, p.global_name(id));
            if ty.is_pointer() {
                p.pointer_target(ty, is_packed_variable(ty));
                p.write("* ");
                p.ident(name);
            } else {
                p.declarator(ty, name);
            }
            p.numbered_attribute("id", slot.index);
        });
        self.next_parameter(list);
        self.write("constant ");
        self.reference_parameter(name, instance);
        self.numbered_attribute("buffer", slot);

        let places: HashMap<_, _> = self.dialect.settings.dynamic_offsets.iter().zip(0..).collect();
        for &(_, id) in members {
            let offset = offsets.zip(places.get(&binding_of(module, id)).copied());
            self.prologue_line(list, |p| p.unpack_argument(instance, id, offset));
        }
    }

    /// `offset` is the table of dynamic offsets, and the resource's place in it.
    fn unpack_argument(&mut self, group: Ident, id: GlobalId, offset: Option<(Ident, u32)>) {
        let ty = self.module.globals[id].ty;
        self.variable_declaration(id);
        let is_reference = ty.is_pointer() && self.runtime_element(ty.pointee()).is_none();
        self.write(if is_reference { " = *" } else { " = " });
        let Some((offsets, place)) = offset.filter(|_| ty.is_pointer()) else {
            return self.member_for(group, id);
        };
        self.write("reinterpret_cast<");
        self.pointer_target(ty, is_packed_variable(ty));
        self.out.extend(["*>(reinterpret_cast<", address_space(ty), "char*>("]);
        self.member_for(group, id);
        self.write(") + ");
        self.ident(offsets);
        self.write("[");
        self.integer(place);
        self.write("])");
    }
}
