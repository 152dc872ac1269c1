//! Constants for the buffers, textures and samplers that a shader's entry points use.

use super::code::{Code, quote};
use super::names::Case;
use super::structs::Structs;
use std::collections::BTreeMap;
use tinct::reflect::{Layout, Reflection, Resource};

/// From a binding's module to its shader's.
const UP: &str = "super::super::";

pub(super) fn declare(code: &mut Code, reflection: &Reflection, structs: &Structs) {
    let mut resources = BTreeMap::new();
    for resource in reflection.entry_points.iter().flat_map(|entry| &entry.resources) {
        let key = (resource.group, resource.entry.binding, resource.name.as_str());
        let (_, size) = resources.entry(key).or_insert((resource, None));
        if let Layout::Buffer { min_binding_size, .. } = resource.entry.layout {
            *size = Some(min_binding_size).max(*size);
        }
    }
    if resources.is_empty() {
        return;
    }
    let names = Case::Snake.assign(resources.keys().map(|&(.., name)| name));
    code.module("What the entry points need bound.", "bindings", |code| {
        for (&(resource, size), name) in resources.values().zip(names) {
            let doc = quote(&format!("{}: {}", resource.name, resource.ty.wgsl));
            code.module(doc, &name, |code| describe(code, resource, size, structs));
        }
    });
}

fn describe(code: &mut Code, resource: &Resource, size: Option<u64>, structs: &Structs) {
    code.constant("Its `@group`.", "GROUP", "u32", resource.group);
    code.constant("Its `@binding`.", "BINDING", "u32", resource.entry.binding);
    if let Some(size) = size {
        code.constant("The fewest bytes that may be bound.", "MIN_SIZE", "u64", size);
    }
    if let Some(data) = structs.mirror(&resource.ty, UP) {
        code.doc("What it holds.");
        code.line(format_args!("pub type Data = {};", data.spelling));
    } else if let Some(element) = structs.element(&resource.ty, UP) {
        code.doc("What it holds an array of.");
        code.line(format_args!("pub type Element = {};", element.spelling));
    }
}
