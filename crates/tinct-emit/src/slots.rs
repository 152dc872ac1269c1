//! Metal and OpenGL have no bind groups, but a flat table for each kind of resource. This gives
//! each resource its place in one.

use hashbrown::HashMap;
use std::ops::Range;
use tinct_ir::{Binding, Code, Diagnostic, GlobalId, Module};

/// One of a target's tables of resources.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var r: sampler;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let interface = program.to_msl("f", &Default::default())?.interface;
/// assert_eq!(interface.resources[0].slot.unwrap().kind, tinct::SlotKind::Sampler);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum SlotKind {
    /// Metal's `[[buffer(n)]]`.
    Buffer,
    /// Metal's `[[texture(n)]]`, or an OpenGL texture unit.
    Texture,
    /// Metal's `[[sampler(n)]]`, or Direct3D's `s` registers.
    Sampler,
    /// An OpenGL uniform buffer binding point.
    UniformBuffer,
    /// An OpenGL shader storage buffer binding point.
    StorageBuffer,
    /// An OpenGL image unit.
    Image,
    /// Direct3D's `b` registers, in the space that is the resource's group.
    ConstantBuffer,
    /// Direct3D's `t` registers.
    ShaderResource,
    /// Direct3D's `u` registers.
    UnorderedAccess,
    /// `[[id(n)]]` in the Metal argument buffer of the resource's group.
    Argument,
}

impl SlotKind {
    const COUNT: usize = SlotKind::Argument as usize + 1;

    /// Its name in messages.
    ///
    /// ```
    /// assert_eq!(tinct::SlotKind::Texture.name(), "texture");
    /// ```
    pub const fn name(self) -> &'static str {
        match self {
            SlotKind::Buffer => "buffer",
            SlotKind::Texture => "texture",
            SlotKind::Sampler => "sampler",
            SlotKind::UniformBuffer => "uniform buffer",
            SlotKind::StorageBuffer => "storage buffer",
            SlotKind::Image => "image",
            SlotKind::ConstantBuffer => "constant buffer",
            SlotKind::ShaderResource => "shader resource",
            SlotKind::UnorderedAccess => "unordered access",
            SlotKind::Argument => "argument",
        }
    }
}

/// Where the host binds a resource.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: u32;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let slot = program.to_msl("f", &Default::default())?.interface.resources[0].slot;
/// assert_eq!(slot, Some(tinct::Slot { kind: tinct::SlotKind::Buffer, index: 0 }));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slot {
    /// Which table.
    pub kind: SlotKind,
    /// The place in it.
    pub index: u32,
}

/// The slot that the host wants a binding to have, in the table for its kind of resource.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: u32;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let mut options = tinct::msl::Options::default();
/// options.target.slots.push(tinct::SlotChoice { group: 0, binding: 3, slot: 7 });
/// assert!(program.to_msl("f", &options)?.text.contains("[[buffer(7)]]"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct SlotChoice {
    /// `@group`.
    pub group: u32,
    /// `@binding`.
    pub binding: u32,
    /// The place in the table.
    pub slot: u32,
}

/// A variable, and its slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub global: GlobalId,
    pub binding: Option<Binding>,
    pub slot: Slot,
    /// Whether the index is the host's choice. If not, [`place`] gives it one.
    pub is_chosen: bool,
}

impl Claim {
    pub(crate) fn new(global: GlobalId, binding: Option<Binding>, kind: SlotKind) -> Claim {
        Claim { global, binding, slot: Slot { kind, index: 0 }, is_chosen: false }
    }

    /// This, with the `chosen` index if there is one.
    pub(crate) fn at(self, chosen: Option<u32>) -> Claim {
        let slot = |index| Slot { index, ..self.slot };
        chosen.map_or(self, |index| Claim { slot: slot(index), is_chosen: true, ..self })
    }
}

/// Puts `claims` in order of binding, and gives each what `choices` say of its binding.
pub(crate) fn choose(claims: &mut [Claim], choices: &[SlotChoice]) {
    claims.sort_by_key(|claim| claim.binding);
    if !choices.is_empty() {
        apply(claims, choices);
    }
}

#[cold]
fn apply(claims: &mut [Claim], choices: &[SlotChoice]) {
    let by_binding =
        |&SlotChoice { group, binding, slot }| (Some(Binding { group, binding }), slot);
    let choices: HashMap<_, _> = choices.iter().map(by_binding).collect();
    claims.iter_mut().for_each(|claim| *claim = claim.at(choices.get(&claim.binding).copied()));
}

/// Gives the claims with no chosen index the lowest that are free, in order. `free` is the indices
/// that they may take in each table, and no chosen index may be past its end.
pub(crate) fn place(
    module: &Module,
    claims: &mut [Claim],
    free: impl Fn(SlotKind) -> Range<u32>,
) -> Result<(), Diagnostic> {
    let has_choices = claims.iter().any(|claim| claim.is_chosen);
    let taken = if has_choices { Some(holders(module, claims)?) } else { None };
    let mut next = [0; SlotKind::COUNT];
    for Claim { global, slot, is_chosen, .. } in claims {
        let (free, next) = (free(slot.kind), &mut next[slot.kind as usize]);
        if !*is_chosen {
            slot.index = free.start.min(free.end).max(*next);
            while taken.as_ref().is_some_and(|taken| taken.contains_key(slot)) {
                slot.index += 1;
            }
            *next = slot.index + 1;
        }
        if slot.index >= free.end {
            return Err(overflow(module, *global, *slot, free.end));
        }
    }
    Ok(())
}

/// The variable that has chosen each slot.
#[cold]
fn holders(module: &Module, claims: &[Claim]) -> Result<HashMap<Slot, GlobalId>, Diagnostic> {
    let mut holders = HashMap::new();
    for &Claim { global, slot, .. } in claims.iter().filter(|claim| claim.is_chosen) {
        if let Some(holder) = holders.insert(slot, global) {
            return Err(clash(module, slot, [holder, global]));
        }
    }
    Ok(holders)
}

/// The slot of each variable that has one.
#[derive(Debug, Default)]
pub struct Slots(Vec<Claim>);

impl Slots {
    pub(crate) fn new(mut placed: Vec<Claim>) -> Slots {
        placed.sort_unstable_by_key(|claim| claim.global);
        Slots(placed)
    }

    /// In order of id.
    pub fn iter(&self) -> impl Iterator<Item = (GlobalId, Slot)> {
        self.0.iter().map(|claim| (claim.global, claim.slot))
    }

    pub fn get(&self, global: GlobalId) -> Option<Slot> {
        let found = self.0.binary_search_by_key(&global, |claim| claim.global);
        found.ok().map(|found| self.0[found].slot)
    }
}

#[cold]
fn clash(module: &Module, Slot { kind, index }: Slot, globals: [GlobalId; 2]) -> Diagnostic {
    let [first, second] = globals.map(|id| &module.names[module.globals[id].name]);
    let message = format!("`{first}` and `{second}` cannot both have {} slot {index}", kind.name());
    Diagnostic::error(Code::BindingClash, module.globals[globals[1]].span, message)
}

#[cold]
fn overflow(module: &Module, global: GlobalId, slot: Slot, capacity: u32) -> Diagnostic {
    let global = &module.globals[global];
    let (name, kind, index) = (&module.names[global.name], slot.kind.name(), slot.index);
    let message = format!("`{name}` needs {kind} slot {index}, but the target has only {capacity}");
    Diagnostic::error(Code::Unsupported, global.span, message)
}
