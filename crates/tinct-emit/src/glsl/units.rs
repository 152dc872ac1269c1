//! Slots. OpenGL has no separate samplers in a shader, so each pair of a texture and a sampler that
//! some call uses takes a texture unit of its own.

use super::Settings;
use crate::cache::Cache;
use crate::slots::{self, Claim, SlotKind};
use crate::text::{Ident, Namer};
use smallvec::SmallVec;
use tinct_ir::{
    AddressSpace, Binding, Builtin, Contents, Diagnostic, Family, Global, GlobalId, Module, Op,
    OpSet, Stage, Texture, TextureCall, TextureClass, Type, Value,
};

/// A sampler uniform of the output, and what the host must bind to its texture unit.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var image: texture_2d<f32>;
///      @fragment fn f() -> @location(0) vec4f { return textureLoad(image, vec2(0), 0); }",
/// )?;
/// let unit = &program.to_glsl("f", &Default::default())?.texture_units[0];
/// assert_eq!((unit.index, unit.texture.binding, unit.sampler), (0, 3, None));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TextureUnit {
    /// The uniform's name.
    pub name: String,
    /// The unit's number.
    pub index: u32,
    /// The texture.
    pub texture: Binding,
    /// The sampler. With none, the texture is only fetched from or measured: bind a sampler that
    /// does not compare, and that leaves the texture complete.
    pub sampler: Option<Binding>,
}

/// The first free slot in each of OpenGL's tables.
///
/// ```
/// let program = tinct::Program::from_wgsl(
///     "@group(0) @binding(3) var<uniform> r: u32;
///      @fragment fn f() { _ = r; }",
/// )?;
/// let mut options = tinct::glsl::Options::default();
/// let first = tinct::glsl::FirstSlots { uniform_buffer: 4, ..Default::default() };
/// options.target.first_slots = Some(first);
/// assert_eq!(program.to_glsl("f", &options)?.interface.resources[0].slot.unwrap().index, 4);
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
pub struct FirstSlots {
    /// Of uniform buffer binding points.
    pub uniform_buffer: u32,
    /// Of shader storage buffer binding points.
    pub storage_buffer: u32,
    /// Of image units.
    pub image: u32,
    /// Of texture units.
    pub texture: u32,
}

/// The slots past all that any vertex entry point of a checked module can take by default.
pub fn after_vertex_stage(module: &Module) -> FirstSlots {
    let roots = module.entry_points().filter(|(.., entry)| entry.stage == Stage::Vertex);
    let roots = SmallVec::<[_; 4]>::from_iter(roots.map(|(id, ..)| id));
    let used = Contents::reached_from(module, &roots, &[]).globals;
    let globals = || used.iter().map(|&id| &module.globals[id]);
    let samplers = globals().filter(|global| is_sampler(global.ty)).count().max(1) as u32;
    let mut first = FirstSlots::default();
    for global in globals() {
        match (kind_of(module, global), module.types.texture(global.ty).map(|t| t.class)) {
            (Some(SlotKind::UniformBuffer), _) => first.uniform_buffer += 1,
            (Some(SlotKind::StorageBuffer), _) => first.storage_buffer += 1,
            (Some(SlotKind::Image), _) => first.image += 1,
            (_, Some(TextureClass::External)) => {
                first.uniform_buffer += 1;
                first.texture = first.texture.saturating_add(2 * samplers);
            }
            (_, Some(class)) => {
                let units = samplers + u32::from(class == TextureClass::Depth);
                first.texture = first.texture.saturating_add(units);
            }
            _ => {}
        }
    }
    first
}

impl FirstSlots {
    fn of(self, kind: SlotKind) -> u32 {
        match kind {
            SlotKind::UniformBuffer => self.uniform_buffer,
            SlotKind::StorageBuffer => self.storage_buffer,
            SlotKind::Image => self.image,
            _ => self.texture,
        }
    }
}

const TEXTURE_CALLS: OpSet = OpSet::family(Family::Texture);

/// A texture, and the sampler that goes with it.
type Pair = (GlobalId, Option<GlobalId>);

pub(super) struct Unit {
    pub texture: GlobalId,
    pub sampler: Option<GlobalId>,
    pub index: u32,
    /// Given when it is declared.
    pub name: Option<Ident>,
}

impl Unit {
    fn name(&self) -> Ident {
        self.name.expect("every unit is declared")
    }
}

#[derive(Default)]
pub(super) struct Units {
    /// In order of the texture's binding, and then the sampler's.
    pub list: Vec<Unit>,
    /// Which of the list serves each pair, in order of pair. A call with no sampler borrows a unit if it can.
    places: Vec<(Pair, usize)>,
    /// The second name of each image that must be declared once to read and once to write.
    pub writers: Cache<Option<Ident>, 0>,
}

impl Units {
    pub(super) fn name_for(&self, call: &TextureCall) -> Ident {
        let found = self.places.binary_search_by_key(&pair_of(call.args()), |&(pair, _)| pair);
        self.list[self.places[found.expect("every pair has a unit")].1].name()
    }

    pub(super) fn report(&self, module: &Module, namer: &Namer) -> Vec<TextureUnit> {
        let binding = |id: GlobalId| module.globals[id].binding.expect("it is a resource");
        let describe = |unit: &Unit| TextureUnit {
            name: namer[unit.name()].to_owned(),
            index: unit.index,
            texture: binding(unit.texture),
            sampler: unit.sampler.map(binding),
        };
        self.list.iter().map(describe).collect()
    }

    #[inline(never)]
    fn find(module: &Module) -> Units {
        let mut pairs = sampled_pairs(module);
        let binding = |id: GlobalId| module.globals[id].binding;
        pairs.sort_by_key(|&((texture, sampler), _)| {
            (binding(texture), sampler.is_none(), sampler.map(binding))
        });
        let mut units = Units::default();
        for ((texture, sampler), is_fetched) in pairs {
            let own = units.list.iter().enumerate().rev().take_while(|(_, u)| u.texture == texture);
            let mut able = own.filter(|(_, unit)| !(is_fetched && is_shadow(module, unit.sampler)));
            let borrowed = if sampler.is_none() { able.next() } else { None };
            let place = borrowed.map_or(units.list.len(), |(place, _)| place);
            if place == units.list.len() {
                units.list.push(Unit { texture, sampler, index: 0, name: None });
            }
            units.places.push(((texture, sampler), place));
        }
        units.places.sort_unstable();
        units
    }
}

/// Gives the slots in order of binding. A texture's, and the one that the host may choose for it, is
/// that of its first unit.
#[inline(always)]
pub(super) fn assign(
    module: &Module,
    settings: &Settings,
) -> Result<(Vec<Claim>, Units), Diagnostic> {
    let has_calls = module.contents.ops.intersects(TEXTURE_CALLS);
    let mut units = if has_calls { Units::find(module) } else { Units::default() };
    let mut claims = Vec::with_capacity(module.contents.globals.len());
    for (id, global) in module.live_globals() {
        if let Some(kind) = kind_of(module, global) {
            claims.push(Claim::new(id, global.binding, kind));
        }
    }
    for &Unit { texture, .. } in &units.list {
        claims.push(Claim::new(texture, module.globals[texture].binding, SlotKind::Texture));
    }
    slots::choose(&mut claims, &settings.slots);
    for index in 1..claims.len() {
        claims[index].is_chosen &= claims[index].global != claims[index - 1].global;
    }
    let first = settings.first_slots.unwrap_or_default();
    // How many a driver has is its own affair, but a `binding` is an `int`.
    slots::place(module, &mut claims, |kind| first.of(kind)..i32::MAX as u32)?;
    if has_calls {
        let textures = claims.iter().filter(|claim| claim.slot.kind == SlotKind::Texture);
        units.list.iter_mut().zip(textures).for_each(|(unit, claim)| unit.index = claim.slot.index);
        claims.dedup_by_key(|claim| claim.global);
    }
    Ok((claims, units))
}

/// The table in which a variable takes exactly one slot.
fn kind_of(module: &Module, global: &Global) -> Option<SlotKind> {
    match global.ty.space() {
        Some(AddressSpace::Uniform) => Some(SlotKind::UniformBuffer),
        Some(AddressSpace::Storage) => Some(SlotKind::StorageBuffer),
        _ => module.types.texture(global.ty).is_some_and(is_image).then_some(SlotKind::Image),
    }
}

/// Each pair in use, and whether `textureLoad` uses it, which a shadow sampler cannot do.
fn sampled_pairs(module: &Module) -> SmallVec<[(Pair, bool); 8]> {
    let mut uses = SmallVec::<[_; 8]>::new();
    let bodies = module.live_functions().map(|(_, function)| &function.body);
    for body in bodies.filter(|body| body.summary().ops.intersects(TEXTURE_CALLS)) {
        for inst in body.insts() {
            if let Op::Builtin { builtin, args, .. } = inst.op
                && builtin.family() == Family::Texture
                && let pair = pair_of(body[args].iter().copied())
                && !module.types.texture(module.globals[pair.0].ty).is_some_and(is_image)
            {
                uses.push((pair, builtin == Builtin::TextureLoad));
            }
        }
    }
    uses.sort_unstable_by_key(|&(pair, is_fetch)| (pair, !is_fetch));
    uses.dedup_by_key(|&mut (pair, _)| pair);
    uses
}

/// Access is direct, so the only variables among a call's arguments are its texture and its sampler.
fn pair_of(args: impl Iterator<Item = Value>) -> Pair {
    let mut variables = args.filter_map(Value::as_global);
    (variables.next().expect("every call has a texture"), variables.next())
}

pub(super) fn is_image(texture: Texture) -> bool {
    matches!(texture.class, TextureClass::Storage(..))
}

pub(super) fn is_shadow(module: &Module, sampler: Option<GlobalId>) -> bool {
    sampler.is_some_and(|sampler| module.globals[sampler].ty == Type::SAMPLER_COMPARISON)
}

fn is_sampler(ty: Type) -> bool {
    ty == Type::SAMPLER || ty == Type::SAMPLER_COMPARISON
}
