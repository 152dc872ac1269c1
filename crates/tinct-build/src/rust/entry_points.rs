//! Constants for a shader's entry points, and the code that they were compiled to.

use super::Asset;
use super::code::{Code, quote};
use super::names::Case;
use tinct::Interface;
use tinct::reflect::EntryPoint;
use tinct_files::build::Output;

/// Declares a module for each entry point, and one for each output of the whole shader.
pub(super) struct EntryPoints<'a, 'b> {
    /// The folder of the outputs, from the generated file.
    pub folder: &'b str,
    pub assets: &'b mut Vec<Asset<'a>>,
}

impl<'a> EntryPoints<'a, '_> {
    pub(super) fn declare(&mut self, code: &mut Code, all: &[EntryPoint], outputs: &'a [Output]) {
        let (apart, whole) =
            outputs.split_at(outputs.partition_point(|it| it.entry_point.is_some()));
        whole.iter().for_each(|output| self.embed(code, output));
        // They go by order, as a transform may have changed the names.
        let mut outputs = apart.chunk_by(|a, b| a.entry_point == b.entry_point);
        if all.is_empty() {
            return;
        }
        let names = Case::Snake.assign(all.iter().map(|entry| entry.name.as_str()));
        code.module("What pipelines can start from.", "entry_points", |code| {
            for (entry, name) in all.iter().zip(names) {
                code.module(quote(&entry.name), &name, |code| {
                    describe(code, entry);
                    for output in outputs.next().unwrap_or_default() {
                        self.embed(code, output);
                    }
                });
            }
        });
    }

    fn embed(&mut self, code: &mut Code, output: &'a Output) {
        let Output { target, compiled, .. } = output;
        // A number suits every file system, as names might not.
        let file = format!("{}/{}.{}", self.folder, self.assets.len(), target.extension());
        let module = target.name().replace('-', "_");
        code.module(format_args!("Compiled for `{target}`."), &module, |code| {
            match compiled.words() {
                Some(words) => embed_words(code, &file, size_of_val(words)),
                None => {
                    code.doc("The code.");
                    code.line(format_args!("pub static TEXT: &str = include_str!({file:?});"));
                }
            }
            let json = serde_json::to_string(&compiled.metadata()).expect("it has string keys");
            code.constant("All that the host must know, as JSON.", "METADATA", "&str", json);
            if let Some(interface) = compiled.interface() {
                let name = &interface.entry_point;
                code.constant("The entry point's name in the code.", "ENTRY_POINT", "&str", name);
                list_slots(code, interface);
            }
        });
        self.assets.push(Asset { file, compiled });
    }
}

fn describe(code: &mut Code, entry: &EntryPoint) {
    code.constant("Its name in WGSL.", "NAME", "&str", &entry.name);
    if let Some([Some(x), Some(y), Some(z)]) = entry.workgroup_size {
        code.constant("Its `@workgroup_size`.", "WORKGROUP_SIZE", "[u32; 3]", [x, y, z]);
    }
    if entry.immediate_size > 0 {
        let doc = "The bytes of immediate data that it takes.";
        code.constant(doc, "IMMEDIATE_SIZE", "u32", entry.immediate_size);
    }
}

/// rustc takes included bytes far faster than it takes an array of numbers.
fn embed_words(code: &mut Code, file: &str, size: usize) {
    code.doc("The code.");
    code.line("#[must_use]");
    code.block("pub fn words() -> &'static [u32]", |code| {
        code.line("#[repr(align(4))]");
        code.line(format_args!("struct Aligned([u8; {size}]);"));
        code.line(format_args!("static BYTES: Aligned = Aligned(*include_bytes!({file:?}));"));
        code.line("::bytemuck::cast_slice(&BYTES.0)");
    });
}

fn list_slots(code: &mut Code, interface: &Interface) {
    let resources = interface.resources.iter();
    let slots = Vec::from_iter(resources.filter_map(|it| Some((it.name.as_str(), it.slot?))));
    if slots.is_empty() {
        return;
    }
    let names = Case::Constant.assign(slots.iter().map(|&(name, _)| name));
    code.module("Where each resource is bound.", "slots", |code| {
        for ((wgsl, slot), name) in slots.iter().zip(names) {
            let doc = format_args!("The {} slot of {}.", slot.kind.name(), quote(wgsl));
            code.constant(doc, &name, "u32", slot.index);
        }
    });
}
