//! Facts about all of a module's variables, in use or not, on which its entry points must agree.

use crate::{AddressSpace, Binding, Global, GlobalId, Module, Purpose, TextureClass};
use std::borrow::Cow;

/// It is taken once for a checked module, so that no compile reads variables that it does not reach.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// In order.
    resources: Vec<(Binding, GlobalId)>,
    /// Each external texture after its group, in order.
    pub external_textures: Vec<(u32, GlobalId)>,
    /// The group after the last that has a resource, but for the host's data in this very group.
    pub spare_group: u32,
    /// Where the longest immediate variable ends.
    pub immediate_size: u32,
}

impl Census {
    fn of(module: &Module) -> Census {
        let mut census = Census::default();
        for (id, global) in module.globals.iter() {
            let (binding, is_external, immediate_size) = counted(module, global);
            census.resources.extend(binding.map(|binding| (binding, id)));
            census.external_textures.extend(binding.filter(|_| is_external).map(|b| (b.group, id)));
            if let Some(Binding { group, .. }) = binding
                && global.purpose != (Purpose::HostData { is_spare: true })
            {
                census.spare_group = census.spare_group.max(group.saturating_add(1));
            }
            census.immediate_size = census.immediate_size.max(immediate_size);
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

/// A variable's binding, whether it is an external texture, and its size as immediate data.
fn counted(module: &Module, global: &Global) -> (Option<Binding>, bool, u32) {
    let (types, ty) = (&module.types, global.ty);
    let is_external = types.texture(ty).is_some_and(|it| it.class == TextureClass::External);
    let immediate_size = match (ty.space(), global.purpose) {
        // More may be added to the host's data, in what is now its padding.
        (Some(AddressSpace::Immediate), Purpose::HostData { .. }) => {
            let last = types.structure(ty.pointee()).and_then(|it| it.members.last());
            last.map_or(0, |last| last.offset + types.facts(last.ty).size)
        }
        (Some(AddressSpace::Immediate), _) => types.facts(ty.pointee()).size,
        _ => 0,
    };
    (global.binding, is_external, immediate_size)
}

impl Module {
    /// It is taken anew only if a transform has changed what it counts.
    pub fn census(&self) -> Cow<'_, Census> {
        let is_same = |(old, new): (Option<&Global>, &Global)| {
            old.map(|old| counted(self, old)).unwrap_or_default() == counted(self, new)
        };
        match self.globals.changes().all(is_same) {
            true => Cow::Borrowed(self.census.get_or_init(|| Census::of(self))),
            false => Cow::Owned(Census::of(self)),
        }
    }
}
