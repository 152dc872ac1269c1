//! Buffers, textures and samplers: the slots that they get, and the parameters that they come by.

use super::functions::Parameters;
use super::layout::is_packed_variable;
use super::types::address_space;
use super::{Msl, Settings};
use crate::slots::{self, Claim, SlotKind};
use crate::text::{Ident, Printer};
use hashbrown::HashMap;
use std::ops::Range;
use tinct_ir::{AddressSpace, Binding, Code, Diagnostic, GlobalId, Module, Purpose, Span, Type};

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
fn indices(kind: SlotKind) -> Range<u32> {
    0..match kind {
        SlotKind::Buffer => 31,
        SlotKind::Texture => 128,
        SlotKind::Sampler => 16,
        _ => 1_000_000,
    }
}

fn kind_of(ty: Type) -> SlotKind {
    match ty {
        _ if ty.is_pointer() => SlotKind::Buffer,
        Type::SAMPLER | Type::SAMPLER_COMPARISON => SlotKind::Sampler,
        _ => SlotKind::Texture,
    }
}

fn binding_of(claim: &Claim) -> Binding {
    claim.binding.expect("a resource has a binding")
}

#[inline(always)]
pub(super) fn assign(
    module: &Module,
    settings: &Settings,
) -> Result<(Vec<Claim>, HostSlots), Diagnostic> {
    if !settings.argument_buffers && !settings.dynamic_offsets.is_empty() {
        let message = "`dynamicOffsets` needs `argumentBuffers`";
        let note = "a buffer that has a slot of its own is bound at its offset";
        return Err(Diagnostic::error(Code::Unsupported, Span::NONE, message).note(note));
    }
    let (mut claims, mut immediate) = (Vec::with_capacity(module.contents.globals.len()), None);
    for (id, global) in module.live_globals() {
        if global.binding.is_some() {
            claims.push(Claim::new(id, global.binding, kind_of(global.ty)));
        } else if global.ty.space() == Some(AddressSpace::Immediate) {
            immediate = Some(id);
        }
    }
    slots::choose(&mut claims, &settings.slots);
    if settings.buffer_sizes_slot.is_some() {
        let spare = Purpose::HostData { is_spare: true };
        for claim in claims.iter_mut().filter(|it| module.globals[it.global].purpose == spare) {
            *claim = claim.at(settings.buffer_sizes_slot);
        }
    }
    claims.extend(immediate.map(|global| buffer(global, settings.immediate_slot)));

    let mut host = HostSlots::default();
    match settings.argument_buffers {
        true => host = place_in_groups(module, settings, &mut claims)?,
        false => slots::place(module, &mut claims, indices)?,
    }
    host.immediate = immediate.and(claims.last()).map(|claim| claim.slot.index);
    Ok((claims, host))
}

fn buffer(global: GlobalId, chosen: Option<u32>) -> Claim {
    Claim::new(global, None, SlotKind::Buffer).at(chosen)
}

/// Those that are in no group stay last. A buffer that is no variable makes its claim in the name
/// of one that needs it.
#[cold]
fn place_in_groups(
    module: &Module,
    settings: &Settings,
    claims: &mut Vec<Claim>,
) -> Result<HostSlots, Diagnostic> {
    // What a transform has asked the host for is in none of the host's bind groups.
    let is_direct = |claim: &mut Claim| {
        let purpose = module.globals[claim.global].purpose;
        claim.binding.is_none()
            || matches!(purpose, Purpose::HostData { .. } | Purpose::VertexBuffer(_))
    };
    let direct = Vec::from_iter(claims.extract_if(.., is_direct));
    let dynamic = claims.iter().find(|claim| {
        claim.slot.kind == SlotKind::Buffer && settings.dynamic_offsets.contains(&binding_of(claim))
    });
    let dynamic = dynamic.map(|claim| buffer(claim.global, settings.dynamic_offsets_slot));
    let mut buffers = Vec::new();
    for members in claims.chunk_by_mut(|a, b| binding_of(a).group == binding_of(b).group) {
        for member in &mut *members {
            let index =
                if member.is_chosen { member.slot.index } else { binding_of(member).binding };
            *member = Claim::new(member.global, member.binding, SlotKind::Argument).at(Some(index));
        }
        slots::place(module, members, indices)?;
        let chosen = settings.argument_buffer_slots.get(&binding_of(&members[0]).group);
        let whole = buffer(members[0].global, chosen.copied());
        buffers.push(Claim { binding: members[0].binding, ..whole });
    }
    let groups = buffers.len();
    buffers.extend(direct.into_iter().chain(dynamic));
    slots::place(module, &mut buffers, indices)?;

    let dynamic_offsets = dynamic.and_then(|_| buffers.pop()).map(|claim| claim.slot.index);
    claims.extend(buffers.drain(groups..));
    let describe = |it: &Claim| ArgumentBuffer { group: binding_of(it).group, slot: it.slot.index };
    let argument_buffers = buffers.iter().map(describe).collect();
    Ok(HostSlots { immediate: None, argument_buffers, dynamic_offsets })
}

fn group_of(claim: &Claim) -> Option<u32> {
    (claim.slot.kind == SlotKind::Argument).then(|| binding_of(claim).group)
}

impl Printer<'_, Msl<'_>> {
    /// Writes the parameters, and the lines that give a name to each resource that is none itself.
    pub(super) fn resource_parameters(
        &mut self,
        list: &mut Parameters,
        claims: &mut [Claim],
        host: &HostSlots,
    ) {
        claims.sort_unstable_by_key(|claim| (claim.slot.kind as u8, claim.slot.index));
        let direct = claims.iter().take_while(|claim| group_of(claim).is_none()).count();
        for &Claim { global, slot, .. } in &claims[..direct] {
            self.next_parameter(list);
            self.variable_declaration(global);
            match slot.kind {
                SlotKind::Texture => self.numbered_attribute("texture", slot.index),
                SlotKind::Sampler => self.numbered_attribute("sampler", slot.index),
                _ => self.numbered_attribute("buffer", slot.index),
            }
        }
        if !host.argument_buffers.is_empty() {
            self.argument_buffers(list, &mut claims[direct..], host);
        }
    }

    #[cold]
    fn argument_buffers(&mut self, list: &mut Parameters, members: &mut [Claim], host: &HostSlots) {
        // Metal wants the ids in an argument buffer to rise.
        members.sort_unstable_by_key(|member| (group_of(member), member.slot.index));
        let groups = members.chunk_by(|a, b| group_of(a) == group_of(b));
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
    #[inline(always)]
    pub(super) fn numbered_attribute(&mut self, name: &str, number: u32) {
        self.out.extend([" [[", name, "("]);
        self.integer(number);
        self.write(")]]");
    }

    fn argument_buffer(
        &mut self,
        list: &mut Parameters,
        members: &[Claim],
        ArgumentBuffer { group, slot }: ArgumentBuffer,
        offsets: Option<Ident>,
    ) {
        let module = self.module;
        let [name, instance] =
            ["Group", "group"].map(|stem| self.fresh_global(&format!("{stem}{group}")));
        self.hoist_struct(name, members, |p, &Claim { global: id, slot, .. }| {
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
        for member in members {
            let offset = offsets.zip(places.get(&binding_of(member)).copied());
            self.prologue_line(list, |p| p.unpack_argument(instance, member.global, offset));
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
