//! Structs, overrides, variables and the attributes of functions.

use super::Printer;
use crate::{Entry, GlobalId, Io, Op, Purpose, StructId, Type, Value};

/// The attributes, each followed by a space.
pub(super) fn io_attributes(io: Io) -> String {
    match io {
        Io::None => String::new(),
        Io::Builtin { value, invariant, depth_mode } => {
            let mode = depth_mode.map(|mode| format!(", {mode}")).unwrap_or_default();
            format!("@builtin({value}{mode}) {}", if invariant { "@invariant " } else { "" })
        }
        Io::Location { index, interpolation, sampling, blend_src } => {
            let mut text = format!("@location({index}) ");
            if let Some(source) = blend_src {
                text += &format!("@blend_src({source}) ");
            }
            if let Some(interpolation) = interpolation {
                let sampling = sampling.map(|sampling| format!(", {sampling}")).unwrap_or_default();
                text += &format!("@interpolate({interpolation}{sampling}) ");
            }
            text
        }
    }
}

impl Printer<'_> {
    /// The name of a struct, which is declared if this is its first use.
    pub(super) fn structure(&mut self, id: StructId, ty: Type) -> String {
        if let Some(name) = self.structs.get(&id) {
            return name.clone();
        }
        let module = self.module;
        let (name, facts) =
            (self.namer.unique(module, module.types[id].name), module.types.facts(ty));
        let mut text = format!("@size({}) @align({}) struct {name} {{\n", facts.size, facts.align);
        for member in &module.types[id].members {
            let (offset, io, ty) = (member.offset, io_attributes(member.io), self.ty(member.ty));
            text += &format!("  @offset({offset}) {io}{}: {ty}\n", &module.names[member.name]);
        }
        self.struct_declarations.push(text + "}\n");
        self.structs.insert(id, name.clone());
        name
    }

    pub(super) fn overrides(&mut self) -> String {
        let (module, overrides) = (self.module, &self.module.overrides);
        let (mut text, mut unnamed) = (String::new(), 0);
        for node in overrides.graph.insts() {
            let ty = self.ty(node.ty);
            let name = if let Op::Override(id) = node.op {
                let declared = overrides[id];
                let name = self.namer.unique(module, declared.name);
                let id = declared.id.map(|id| format!("@id({id}) ")).unwrap_or_default();
                text +=
                    &format!("{id}override {name}: {ty}{}\n", self.initial(declared.initializer));
                name
            } else {
                unnamed += 1;
                text += &format!("${unnamed}: {ty} = {}\n", self.operation(&overrides.graph, node));
                format!("${unnamed}")
            };
            self.override_exprs.push(name);
        }
        text
    }

    pub(super) fn global(&mut self, id: GlobalId) -> String {
        let global = self.module.globals[id];
        let binding =
            global.binding.map(|at| format!("@group({}) @binding({}) ", at.group, at.binding));
        let purpose = match global.purpose {
            Purpose::Plain => String::new(),
            Purpose::Io(io) => io_attributes(io),
            Purpose::VertexBuffer(slot) => format!("@vertex_buffer({slot}) "),
            Purpose::HostData { .. } => "@host_data ".to_owned(),
            Purpose::ExternalPlane(of) => format!("@plane_of({}) ", self.source_name(of)),
            Purpose::ExternalParams(of) => format!("@params_of({}) ", self.source_name(of)),
        };
        let (name, ty) = (self.value(id.into()), self.ty(global.ty));
        let (binding, initial) = (binding.unwrap_or_default(), self.initial(global.initializer));
        format!("{binding}{purpose}var {name}: {ty}{initial}\n")
    }

    pub(super) fn entry_attributes(&mut self, entry: Entry) -> String {
        let mut text = format!("@{}", entry.stage);
        if let Some(size) = entry.workgroup_size {
            text += &format!(" @workgroup_size({})", self.values(&size));
        }
        if let Some(size) = entry.subgroup_size {
            text += &format!(" @subgroup_size({})", self.value(size));
        }
        text + "\n"
    }

    /// For a variable that may no longer be live.
    fn source_name(&self, global: GlobalId) -> &str {
        &self.module.names[self.module.globals[global].name]
    }

    fn initial(&mut self, initializer: Option<Value>) -> String {
        initializer.map(|value| format!(" = {}", self.value(value))).unwrap_or_default()
    }
}
