//! Slots. OpenGL has no separate samplers in a shader, so each pair of a texture and a sampler that
//! some call uses takes a texture unit of its own.

use super::Settings;
use crate::slots::{Claim, SlotKind, Slots};
use crate::text::{Ident, Namer};
use hashbrown::HashMap;
use smallvec::SmallVec;
use tinct_ir::{
    AddressSpace, Binding, Builtin, Contents, Diagnostic, Family, Global, GlobalId, Module, Op,
    OpSet, Role, Stage, Texture, TextureCall, TextureClass, Type,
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
    /// Which of the list serves each pair. A call with no sampler borrows a unit if it can.
    places: HashMap<Pair, usize>,
    /// The second name of each image that must be declared once to read and once to write.
    pub writers: HashMap<GlobalId, Ident>,
}

impl Units {
    pub(super) fn name_for(&self, call: &TextureCall) -> Ident {
        self.list[self.places[&pair_of(call)]].name()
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

    fn find(module: &Module) -> Units {
        if !module.contents.ops.intersects(TEXTURE_CALLS) {
            return Units::default();
        }
        // Whether each pair is used for `textureLoad`, which a shadow sampler cannot do.
        let mut fetches = HashMap::<Pair, bool>::new();
        for_each_sampled_call(module, |builtin, call| {
            *fetches.entry(pair_of(call)).or_default() |= builtin == Builtin::TextureLoad;
        });
        let binding = |id: GlobalId| module.globals[id].binding;
        let mut pairs = Vec::from_iter(fetches);
        pairs.sort_unstable_by_key(|&((texture, sampler), _)| {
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
            units.places.insert((texture, sampler), place);
        }
        units
    }
}

/// A texture's slot, and the one that the host may choose for it, is that of its first unit.
pub(super) fn assign(module: &Module, settings: &Settings) -> Result<(Slots, Units), Diagnostic> {
    let mut units = Units::find(module);
    let others =
        module.live_globals().filter_map(|(id, global)| Some((id, kind_of(module, global)?)));
    let textures = units.list.iter().map(|unit| (unit.texture, SlotKind::Texture));
    let mut claims = Claim::by_binding(module, others.chain(textures), &settings.slots);
    for index in 1..claims.len() {
        if claims[index].global == claims[index - 1].global {
            claims[index].chosen = None;
        }
    }
    let first = settings.first_slots.unwrap_or_default();
    // How many a driver has is its own affair, but a `binding` is an `int`.
    let mut slots = Slots::place_from(module, &claims, |kind| first.of(kind), |_| i32::MAX as u32)?;
    let indices = slots.iter().filter(|(_, slot)| slot.kind == SlotKind::Texture);
    units.list.iter_mut().zip(indices).for_each(|(unit, (_, slot))| unit.index = slot.index);
    slots.dedup_by_key(|&mut (global, _)| global);
    Ok((Slots::from_iter(slots), units))
}

/// The table in which a variable takes exactly one slot.
fn kind_of(module: &Module, global: &Global) -> Option<SlotKind> {
    match global.ty.space() {
        Some(AddressSpace::Uniform) => Some(SlotKind::UniformBuffer),
        Some(AddressSpace::Storage) => Some(SlotKind::StorageBuffer),
        _ => module.types.texture(global.ty).is_some_and(is_image).then_some(SlotKind::Image),
    }
}

fn for_each_sampled_call(module: &Module, mut visit: impl FnMut(Builtin, &TextureCall)) {
    let bodies = module.live_functions().map(|(_, function)| &function.body);
    for body in bodies.filter(|body| body.summary().ops.intersects(TEXTURE_CALLS)) {
        for inst in body.insts() {
            if let Op::Builtin { builtin, args, .. } = inst.op
                && builtin.family() == Family::Texture
            {
                let type_of = |arg| module.type_of(body, arg);
                let call = TextureCall::new(&module.types, builtin, &body[args], type_of);
                if !is_image(call.texture) {
                    visit(builtin, &call);
                }
            }
        }
    }
}

fn pair_of(call: &TextureCall) -> Pair {
    let variable = |role| call.get(role).map(|arg| arg.as_global().expect("access is direct"));
    (variable(Role::Texture).expect("every call has one"), variable(Role::Sampler))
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
