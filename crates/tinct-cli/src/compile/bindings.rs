//! `--dump-inspector-bindings`: the resources that an entry point uses.

use tinct::glsl::TextureUnit;
use tinct::{Binding, Compiled, Part, Resource};

pub(super) fn list(compiled: &Compiled) -> String {
    let interface = compiled.interface().expect("it is of an entry point");
    let mut text = format!("entry point {}\n", interface.entry_point);
    text.extend(interface.resources.iter().map(resource));
    if let Compiled::Glsl(output) = compiled {
        text.extend(output.texture_units.iter().map(texture_unit));
    }
    text
}

fn resource(resource: &Resource) -> String {
    let part = match resource.part {
        Part::Plane1 => ", second plane",
        Part::Params => ", parameters",
        _ => "",
    };
    let slot = resource.slot.map(|slot| format!(": {} slot {}", slot.kind.name(), slot.index));
    format!("  {} {}{part}{}\n", spell(resource.binding), resource.name, slot.unwrap_or_default())
}

fn texture_unit(unit: &TextureUnit) -> String {
    let sampler = unit.sampler.map_or_else(|| "no sampler".to_owned(), spell);
    let (index, name, texture) = (unit.index, &unit.name, spell(unit.texture));
    format!("  texture unit {index}, {name}: {texture} with {sampler}\n")
}

fn spell(Binding { group, binding }: Binding) -> String {
    format!("@group({group}) @binding({binding})")
}
