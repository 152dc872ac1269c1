//! Facts about all of a module's variables, in use or not, on which its entry points must agree.

use crate::{AddressSpace, Binding, Global, GlobalId, Module, Purpose, TextureClass, Types};
use std::borrow::Cow;

/// It is taken once for a checked module, so that no compile reads variables that it does not reach.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// In order.
    resources: Vec<(Binding, GlobalId)>,
    /// Each external texture after its group, in order.
    pub external_textures: Vec<(u32, GlobalId)>,
    spare_group: u32,
    immediate_size: u32,
}

impl Census {
    fn of<'a>(types: &Types, globals: impl Iterator<Item = (GlobalId, &'a Global)>) -> Census {
        let mut census = Census::default();
        for (id, global) in globals {
            census.immediate_size = census.immediate_size.max(immediate_size(types, global));
            let Some(binding) = global.binding else { continue };
            census.resources.push((binding, id));
            if types.texture(global.ty).is_some_and(|it| it.class == TextureClass::External) {
                census.external_textures.push((binding.group, id));
            }
            census.spare_group = census.spare_group.max(group_after(global));
        }
        census.resources.sort_unstable();
        census.external_textures.sort_unstable();
        census
    }

    pub fn highest_in(&self, group: u32) -> Option<u32> {
        let end = self.resources.partition_point(|(other, _)| other.group <= group);
        let (last, _) = self.resources[..end].last()?;
        (last.group == group).then_some(last.binding)
    }

    /// Several variables may share a binding, if no entry point uses two of them.
    pub fn holders(&self, binding: Binding) -> impl Iterator<Item = GlobalId> {
        let start = self.resources.partition_point(|&(other, _)| other < binding);
        self.resources[start..].iter().map_while(move |&(b, id)| (b == binding).then_some(id))
    }
}

fn group_after(global: &Global) -> u32 {
    let binding = global.binding.filter(|_| global.purpose != Purpose::HostData { is_spare: true });
    binding.map_or(0, |binding| binding.group.saturating_add(1))
}

fn immediate_size(types: &Types, global: &Global) -> u32 {
    match (global.ty.space(), global.purpose) {
        // More may be added to the host's data, in what is now its padding.
        (Some(AddressSpace::Immediate), Purpose::HostData { .. }) => {
            let last = types.structure(global.ty.pointee()).and_then(|it| it.members.last());
            last.map_or(0, |last| last.offset + types.facts(last.ty).size)
        }
        (Some(AddressSpace::Immediate), _) => types.facts(global.ty.pointee()).size,
        _ => 0,
    }
}

impl Module {
    /// It is taken anew only if a transform has added or moved a binding.
    pub fn census(&self) -> Cow<'_, Census> {
        let mut changes = self.globals.changes();
        let is_current = changes.all(|(old, new)| old.and_then(|old| old.binding) == new.binding);
        match self.frozen_census().filter(|_| is_current) {
            Some(frozen) => Cow::Borrowed(frozen),
            None => Cow::Owned(Census::of(&self.types, self.globals.iter())),
        }
    }

    /// The group after the last that has a resource, but for the host's data in this very group.
    pub fn spare_group(&self) -> u32 {
        match self.census {
            Some(_) => self.census().spare_group,
            None => self.globals.iter().map(|(_, global)| group_after(global)).fold(0, u32::max),
        }
    }

    /// Where the longest immediate variable ends, in use or not.
    pub fn immediate_size(&self) -> u32 {
        let changed = self.globals.changes().map(|(_, new)| immediate_size(&self.types, new));
        changed.fold(self.frozen_census().map_or(0, |frozen| frozen.immediate_size), u32::max)
    }

    fn frozen_census(&self) -> Option<&Census> {
        let census = self.census.as_ref().filter(|_| self.globals.is_frozen())?;
        Some(census.get_or_init(|| Census::of(&self.types, self.globals.frozen())))
    }
}
