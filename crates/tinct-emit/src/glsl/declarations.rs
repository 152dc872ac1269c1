//! Module-scope variables, and functions.

use super::{Feature, Glsl, Settings, Version, types, units};
use crate::slots::{SlotKind, Slots};
use crate::text::{Ident, Printer};
use smallvec::SmallVec;
use tinct_ir::{
    Access, AddressSpace, Code, Diagnostic, Function, FunctionId, GlobalId, Stage, TexelFormat,
    TextureClass,
};

const VERTEX_PREFIX: &str = "vs_";

impl Printer<'_, Glsl> {
    /// Gives the name of the immediate data.
    pub(super) fn module_variables(&mut self, slots: &Slots) -> Option<Ident> {
        self.workgroup_size();
        let mut resources = SmallVec::<[_; 16]>::new();
        for (id, slot) in slots.iter().filter(|(_, slot)| slot.kind != SlotKind::Texture) {
            resources.push((slot, self.module.globals[id].binding, id));
        }
        resources
            .sort_unstable_by_key(|&(slot, binding, _)| (slot.kind == SlotKind::Image, binding));
        for (slot, _, id) in resources {
            match slot.kind {
                SlotKind::Image => self.image_declaration(id, slot.index),
                _ => self.block_declaration(id, slot.index),
            }
        }
        (0..self.dialect.units.list.len()).for_each(|place| self.sampler_declaration(place));
        self.end_section();
        self.stage_declarations();
        self.end_section();

        let mut immediates = None;
        for (id, global) in self.module.live_globals() {
            let ty = global.ty.pointee();
            match global.ty.space() {
                Some(AddressSpace::Private) => {
                    let name = self.global_name(id);
                    let value = global.initializer.and_then(|value| value.as_const());
                    self.private_declaration(ty, name, value);
                    continue;
                }
                Some(AddressSpace::Workgroup) => self.write("shared "),
                Some(AddressSpace::Immediate) => {
                    let name = self.linked_name(&[&self.module.names[global.name]]);
                    self.set_global_name(id, *immediates.insert(name));
                    self.write("uniform ");
                }
                _ => continue,
            }
            let name = self.global_name(id);
            self.declarator(ty, name);
            self.write(";\n");
        }
        self.end_section();
        immediates
    }

    fn end_section(&mut self) {
        if self.out.len() > 0 && !self.out.ends_with(b"\n\n") {
            self.write("\n");
        }
    }

    /// A name that the linker sees. It would take two of the same in a vertex and a fragment shader
    /// for one thing, and refuse them for their different slots. So no two are the same.
    pub(super) fn linked_name(&mut self, parts: &[&str]) -> Ident {
        let letters =
            || parts.iter().flat_map(|part| part.bytes()).skip_while(|&byte| byte == b'_');
        let mut name = SmallVec::<[&str; 4]>::new();
        match self.dialect.stage {
            Stage::Vertex => name.push(VERTEX_PREFIX),
            Stage::Fragment if letters().take(2).eq(*b"vs") => name.push("fs_"),
            _ => {}
        }
        name.extend_from_slice(parts);
        self.fresh_joined(&name)
    }

    fn workgroup_size(&mut self) {
        let (_, function, entry) = self.module.entry_points().next().expect("there is one");
        if entry.subgroup_size.is_some() {
            let message = "GLSL has no way to ask for a `@subgroup_size`";
            self.refuse(Diagnostic::error(Code::Unsupported, function.header.span, message));
        }
        let Some(size) = entry.workgroup_size else { return };
        self.write("layout(");
        self.separated(["x", "y", "z"].into_iter().zip(size), |p, (axis, extent)| {
            p.out.extend(["local_size_", axis, " = "]);
            p.integer(p.module.integer(extent).expect("overrides are substituted"));
        });
        self.write(") in;\n\n");
    }

    fn sampler_declaration(&mut self, place: usize) {
        let units::Unit { texture, sampler, index, .. } = self.dialect.units.list[place];
        let module = self.module;
        let name_of = |id: GlobalId| &module.names[module.globals[id].name];
        let name = match sampler {
            Some(sampler) => self.linked_name(&[name_of(texture), "_", name_of(sampler)]),
            None => self.linked_name(&[name_of(texture)]),
        };
        self.dialect.units.list[place].name = Some(name);
        self.write("layout(binding = ");
        self.integer(index);
        self.write(") uniform ");
        let ty = module.types.texture(module.globals[texture].ty).expect("a texture");
        self.texture_type(ty, units::is_shadow(module, sampler));
        self.write(" ");
        self.ident(name);
        self.write(";\n");
    }

    fn image_declaration(&mut self, id: GlobalId, unit: u32) {
        use TexelFormat::{R32float, R32sint, R32uint};
        let global = &self.module.globals[id];
        let texture = self.module.types.texture(global.ty).expect("a texture");
        let TextureClass::Storage(format, access) = texture.class else { unreachable!("no image") };
        let (qualifier, is_in_es) = types::image_format(format);
        if !is_in_es {
            let what = format!("storage texture format `{format}`");
            self.require_of_driver(Feature::ImageFormats, Version::Desktop430, global.span, &what);
        }
        let wanted = &self.module.names[global.name];
        let name = self.linked_name(&[wanted]);
        self.set_global_name(id, name);
        let declare = |p: &mut Self, memory, name| {
            p.write("layout(binding = ");
            p.integer(unit);
            p.out.extend([", ", qualifier, ") uniform ", memory]);
            p.texture_type(texture, false);
            p.out.extend([" ", &p.namer[name], ";\n"]);
        };
        match access {
            Access::Read => declare(self, "readonly ", name),
            Access::Write => declare(self, "writeonly ", name),
            _ if !self.dialect.version.is_es()
                || matches!(format, R32float | R32sint | R32uint) =>
            {
                declare(self, "coherent ", name);
            }
            // ES lets no other format be read and written through one name, but two may share a unit.
            Access::ReadWrite => {
                let writer = self.linked_name(&[wanted, "_writer"]);
                self.dialect.units.writers.insert(id, writer);
                declare(self, "coherent readonly ", name);
                declare(self, "coherent writeonly ", writer);
            }
        }
    }

    pub(super) fn module_functions(&mut self, entry_point: FunctionId, settings: &Settings) {
        for id in self.module.call_order().into_iter().filter(|&id| id != entry_point) {
            self.function(id, |p, function| p.signature(id, function), |_| {});
        }
        let mut body_start = 0;
        let prologue = |p: &mut Self| {
            body_start = p.out.len();
            if settings.point_size && p.dialect.stage == Stage::Vertex {
                p.line("gl_PointSize = 1.0;");
            }
        };
        self.function(entry_point, |p, _| p.write("void main()"), prologue);
        if !self.dialect.startup.is_empty() {
            self.out.insert(body_start, &[self.dialect.startup.as_bytes()]);
        }
    }

    /// A pointer is to a whole local variable, which nothing else that the callee sees may alias if
    /// either is written. So copying it in and out, as GLSL does, cannot be told from sharing it.
    fn signature(&mut self, id: FunctionId, function: &Function) {
        self.type_name(function.header.result);
        let name = self.function_name(id);
        self.write(" ");
        self.ident(name);
        self.write("(");
        self.separated(function.params(), |p, (id, param)| {
            if param.ty.is_pointer() {
                p.write("inout ");
            }
            let name = p.name_local(id);
            p.declarator(param.ty.pointee(), name);
        });
        self.write(")");
    }
}
