//! Module-scope variables, and functions.

use super::{Feature, Glsl, Settings, Version, types, units};
use crate::slots::{Claim, SlotKind};
use crate::text::{Ident, Printer, Word};
use tinct_ir::{
    Access, AddressSpace, Code, Diagnostic, Function, FunctionId, GlobalId, Id, Name, Stage,
    TexelFormat, TextureClass,
};

impl Printer<'_, Glsl> {
    /// `claims` are in order of binding. Gives the name of the immediate data.
    pub(super) fn module_variables(&mut self, claims: &[Claim]) -> Option<Ident> {
        self.workgroup_size();
        for &Claim { global, slot, .. } in claims {
            if matches!(slot.kind, SlotKind::UniformBuffer | SlotKind::StorageBuffer) {
                self.block_declaration(global, slot.index);
            }
        }
        for image in claims.iter().filter(|claim| claim.slot.kind == SlotKind::Image) {
            self.image_declaration(image.global, image.slot.index);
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
                    let name = self.linked_name(global.name, |_| {});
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
    /// `end` writes what follows the author's name.
    #[inline(always)]
    pub(super) fn linked_name(&mut self, name: Name, end: impl FnOnce(&mut Self)) -> Ident {
        self.fresh_spelled(|p| {
            p.start_linked_name(name);
            end(p);
        })
    }

    #[inline(never)]
    fn start_linked_name(&mut self, name: Name) {
        match self.dialect.stage {
            Stage::Vertex => self.write("vs_"),
            Stage::Fragment
                if self.module.names[name].trim_start_matches('_').starts_with("vs") =>
            {
                self.write("fs_");
            }
            _ => {}
        }
        self.authored(name);
    }

    fn workgroup_size(&mut self) {
        let (_, function, entry) = self.module.entry_points().next().expect("there is one");
        if entry.subgroup_size.is_some() {
            let message = "GLSL has no way to ask for a `@subgroup_size`";
            self.refuse(Diagnostic::error(Code::Unsupported, function.header.span, message));
        }
        let Some(size) = entry.workgroup_size else { return };
        static AXES: [Word; 3] =
            Word::each(["layout(local_size_x = ", ", local_size_y = ", ", local_size_z = "]);
        for (axis, extent) in AXES.iter().zip(size) {
            self.out.piece(axis);
            self.integer(self.module.integer(extent).expect("overrides are substituted"));
        }
        self.write(") in;\n\n");
    }

    #[inline(never)]
    fn sampler_declaration(&mut self, place: usize) {
        let units::Unit { texture, sampler, index, .. } = self.dialect.units.list[place];
        let module = self.module;
        let name = self.linked_name(module.globals[texture].name, |p| {
            if let Some(sampler) = sampler {
                p.write("_");
                p.authored(module.globals[sampler].name);
            }
        });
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

    #[cold]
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
        let name = self.linked_name(global.name, |_| {});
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
                let writer = self.linked_name(global.name, |p| p.write("_writer"));
                *self.dialect.units.writers.get_mut(id.index()) = Some(writer);
                declare(self, "coherent readonly ", name);
                declare(self, "coherent writeonly ", writer);
            }
        }
    }

    pub(super) fn module_functions(&mut self, entry_point: FunctionId, settings: &Settings) {
        for &id in self.module.call_order().iter().filter(|&&id| id != entry_point) {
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
            self.out.insert(body_start, &self.dialect.startup);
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
