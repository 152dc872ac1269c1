//! Metal and OpenGL have no bind groups, but a flat table for each kind of resource. This gives
//! each resource its place in one.

use hashbrown::HashMap;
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

/// A variable that needs a slot.
#[derive(Clone, Copy)]
pub struct Claim {
    pub global: GlobalId,
    pub kind: SlotKind,
    /// The index that it must have, if the host has said.
    pub chosen: Option<u32>,
}

impl Claim {
    /// For each of `globals`, with what `choices` say of its binding. They come out in order of
    /// binding, and those with none last.
    pub fn by_binding(
        module: &Module,
        globals: impl Iterator<Item = (GlobalId, SlotKind)>,
        choices: &[SlotChoice],
    ) -> Vec<Claim> {
        let choices: HashMap<_, _> = choices
            .iter()
            .map(|&SlotChoice { group, binding, slot }| (Binding { group, binding }, slot))
            .collect();
        let binding = |global: GlobalId| module.globals[global].binding;
        let mut claims = Vec::with_capacity(module.contents.globals.len());
        claims.extend(globals.map(|(global, kind)| {
            let chosen = binding(global).and_then(|binding| choices.get(&binding).copied());
            Claim { global, kind, chosen }
        }));
        claims.sort_by_key(|claim| (binding(claim.global).is_none(), binding(claim.global)));
        claims
    }
}

/// The slot of each variable that has one.
#[derive(Debug, Default)]
pub struct Slots(Vec<(GlobalId, Slot)>);

impl Slots {
    /// Claims with no chosen index take the lowest that are free, in order. `capacity` is the
    /// length of each table.
    pub fn assign(
        module: &Module,
        claims: &[Claim],
        capacity: impl Fn(SlotKind) -> u32,
    ) -> Result<Slots, Diagnostic> {
        Slots::place(module, claims, capacity).map(Slots::from_iter)
    }

    /// Like [`assign`](Self::assign), but gives the slots in the order of the claims.
    pub fn place(
        module: &Module,
        claims: &[Claim],
        capacity: impl Fn(SlotKind) -> u32,
    ) -> Result<Vec<(GlobalId, Slot)>, Diagnostic> {
        Slots::place_from(module, claims, |_| 0, capacity)
    }

    /// Like [`place`](Self::place), where the slots of each table before `first` are not free.
    pub fn place_from(
        module: &Module,
        claims: &[Claim],
        first: impl Fn(SlotKind) -> u32,
        capacity: impl Fn(SlotKind) -> u32,
    ) -> Result<Vec<(GlobalId, Slot)>, Diagnostic> {
        let mut taken = HashMap::new();
        for &Claim { global, kind, chosen } in claims {
            if let Some(slot) = chosen.map(|index| Slot { kind, index })
                && let Some(holder) = taken.insert(slot, global)
            {
                return Err(clash(module, slot, [holder, global]));
            }
        }
        let (mut next, mut slots) = ([0; SlotKind::COUNT], Vec::with_capacity(claims.len()));
        for &Claim { global, kind, chosen } in claims {
            let index = chosen.unwrap_or_else(|| {
                let next = &mut next[kind as usize];
                *next = first(kind).clamp(*next, capacity(kind).max(*next));
                while taken.contains_key(&Slot { kind, index: *next }) {
                    *next += 1;
                }
                std::mem::replace(next, *next + 1)
            });
            if index >= capacity(kind) {
                return Err(overflow(module, global, Slot { kind, index }, capacity(kind)));
            }
            slots.push((global, Slot { kind, index }));
        }
        Ok(slots)
    }

    /// In order of id.
    pub fn iter(&self) -> impl Iterator<Item = (GlobalId, Slot)> {
        self.0.iter().copied()
    }

    pub fn get(&self, global: GlobalId) -> Option<Slot> {
        self.0.binary_search_by_key(&global, |&(id, _)| id).ok().map(|found| self.0[found].1)
    }
}

impl FromIterator<(GlobalId, Slot)> for Slots {
    fn from_iter<I: IntoIterator<Item = (GlobalId, Slot)>>(slots: I) -> Slots {
        let mut slots = Vec::from_iter(slots);
        slots.sort_unstable_by_key(|&(global, _)| global);
        Slots(slots)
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
