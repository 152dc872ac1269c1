//! The C++ that follows a shader: assertions that clang lays its types out as WGSL and Tinct's
//! report say, and for a kernel, the function that calls it.
//!
//! Each argument is chosen by its parameter's attribute and the reported slots, so a wrong one of
//! either gives a wrong result.

use super::outline::{Declaration, EntryPoint, Outline};
use std::collections::HashSet;
use tinct::msl::{Output, Settings};
use tinct::reflect::{self, Shape};
use tinct::{Binding, Resource, Slot, SlotKind};

/// Dynamic offset `i` is `i + 1` times this.
const OFFSET_STEP: usize = 256;

struct Harness<'a> {
    output: &'a Output,
    settings: &'a Settings,
    outline: &'a Outline<'a>,
    structs: &'a [reflect::Struct],
    asserted: HashSet<&'a str>,
    text: String,
}

pub(super) fn write(
    output: &Output,
    settings: &Settings,
    resources: &[reflect::Resource],
    structs: &[reflect::Struct],
) -> String {
    let outline = &Outline::of(&output.text);
    let [entry] = &outline.entry_points[..] else { panic!("the output has not one entry point") };
    assert_eq!(entry.name, output.interface.entry_point);
    let (asserted, text) = Default::default();
    let mut harness = Harness { output, settings, outline, structs, asserted, text };
    for (declaration, index) in harness.bound(entry) {
        let Binding { group, binding } = output.interface.resources[index].binding;
        let declared = resources.iter().find(|r| (r.group, r.entry.binding) == (group, binding));
        declared
            .into_iter()
            .for_each(|resource| harness.assert_layout(declaration.ty, &resource.ty));
    }
    let workgroup = entry.parameters.iter().find(|p| p.number("threadgroup").is_some());
    let size = workgroup.map_or("0".into(), |p| format!("(sizeof({}) + 15) / 16 * 16", p.ty));
    harness.assert(&size, output.threadgroup_memory_size);
    if entry.stage == tinct::Stage::Compute {
        harness.launcher(entry);
    }
    harness.text
}

impl<'a> Harness<'a> {
    /// Which of the interface's resources is reported to be in a slot.
    fn resource_in(&self, kind: SlotKind, index: u32, group: Option<u32>) -> usize {
        let is_it = |resource: &Resource| {
            resource.slot == Some(Slot { kind, index })
                && group.is_none_or(|g| g == resource.binding.group)
        };
        let found = self.output.interface.resources.iter().position(is_it);
        found.unwrap_or_else(|| panic!("{} slot {index} is not reported", kind.name()))
    }

    /// The parameter or the members of an argument buffer that a slot holds, each with its resource.
    fn resources_of(&self, parameter: &'a Declaration) -> Vec<(&'a Declaration<'a>, usize)> {
        let (host, slot) = (&self.output.host_slots, parameter.number("buffer"));
        if let Some(buffer) = host.argument_buffers.iter().find(|buffer| Some(buffer.slot) == slot)
        {
            let (_, members) = self.outline.members(parameter.ty).expect("an argument buffer");
            return Vec::from_iter(members.iter().map(|member| {
                let id = member.number("id").expect("an id");
                (member, self.resource_in(SlotKind::Argument, id, Some(buffer.group)))
            }));
        }
        if slot.is_some() && [host.immediate, host.dynamic_offsets].contains(&slot) {
            return Vec::new();
        }
        let kinds = [SlotKind::Buffer, SlotKind::Texture, SlotKind::Sampler].into_iter();
        let slots = kinds.filter_map(|kind| Some((kind, parameter.number(kind.name())?)));
        slots.map(|(kind, index)| (parameter, self.resource_in(kind, index, None))).collect()
    }

    fn bound(&self, entry: &'a EntryPoint) -> Vec<(&'a Declaration<'a>, usize)> {
        entry.parameters.iter().flat_map(|parameter| self.resources_of(parameter)).collect()
    }

    fn assert(&mut self, expression: &str, expected: impl Into<u64>) {
        self.text += &format!("static_assert({expression} == {});\n", expected.into());
    }

    /// A buffer that has been turned into an array of words has no struct left to check.
    fn assert_layout(&mut self, msl: &'a str, wgsl: &reflect::Type) {
        let (index, name, members) = match (&wgsl.shape, self.outline.members(msl)) {
            (Shape::Array { element, .. }, _) => return self.assert_layout(msl, element),
            (&Shape::Struct { index }, Some((name, members))) => (index, name, members),
            _ => return,
        };
        if !self.asserted.insert(name) {
            return;
        }
        let expected = &self.structs[index];
        if !expected.runtime_sized {
            self.assert(&format!("sizeof({name})"), expected.size);
        }
        let members = Vec::from_iter(members.iter().filter(|m| !m.name.starts_with("_padding")));
        assert_eq!(members.len(), expected.members.len());
        for (member, expected) in members.into_iter().zip(&expected.members) {
            self.assert(&format!("__builtin_offsetof({name}, {})", member.name), expected.offset);
            self.assert_layout(member.ty, &expected.ty);
        }
    }

    fn launcher(&mut self, entry: &'a EntryPoint) {
        if self.bound(entry).iter().any(|(resource, _)| !resource.ty.ends_with(['&', '*'])) {
            return;
        }
        let offsets =
            (1..=self.settings.dynamic_offsets.len()).map(|i| format!("{}, ", i * OFFSET_STEP));
        self.text += "extern \"C\" void STAND_IN_LAUNCH(const stand_in::Thread& _thread) {\n";
        self.text += &format!("uint _offsets[] = {{{}0}};\n", String::from_iter(offsets));
        let arguments = Vec::from_iter(entry.parameters.iter().map(|p| self.argument(p)));
        self.text += &format!("{}({});\n}}\n", entry.name, arguments.join(", "));
    }

    fn argument(&mut self, parameter: &'a Declaration) -> String {
        let (host, slot) = (&self.output.host_slots, parameter.number("buffer"));
        let attribute = parameter.attributes[0].name;
        let address = match self.resources_of(parameter)[..] {
            [] if attribute == "threadgroup" => "_thread.threadgroup_memory".into(),
            [] if slot.is_none() && parameter.ty == "uint3" => {
                return format!("stand_in::triple(_thread.{attribute})");
            }
            [] if slot.is_none() => return format!("_thread.{attribute}"),
            [] if slot == host.dynamic_offsets => "stand_in::Address(_offsets)".into(),
            [] => format!("_thread.buffers[{}]", self.output.interface.resources.len()),
            [(only, index)] if only.number("id").is_none() => format!("_thread.buffers[{index}]"),
            ref members => {
                let pointers =
                    Vec::from_iter(members.iter().map(|&(_, index)| self.before_offset(index)));
                let name = parameter.name;
                self.text +=
                    &format!("stand_in::Address _{name}[] = {{{}}};\n", pointers.join(", "));
                format!("stand_in::Address(_{name})")
            }
        };
        match parameter.ty.strip_suffix('&') {
            Some(target) => format!("*({target}*){address}"),
            None => format!("({}){address}", parameter.ty),
        }
    }

    /// The address that a buffer's dynamic offset leads from.
    fn before_offset(&self, resource: usize) -> String {
        let binding = self.output.interface.resources[resource].binding;
        let place = self.settings.dynamic_offsets.iter().position(|&dynamic| dynamic == binding);
        format!("_thread.buffers[{resource}] - {}", place.map_or(0, |i| (i + 1) * OFFSET_STEP))
    }
}
