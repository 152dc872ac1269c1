//! Directives, module-scope declarations, attributes and locals.

use super::Wgsl;
use crate::text::{Context, Ident, Initializer, Local, Printer};
use tinct_ir::{
    Binding, Entry, Family, Function, FunctionId, GlobalId, Io, Op, OpSet, Properties, Severity,
    Type, Value,
};

impl Printer<'_, Wgsl> {
    pub(super) fn directives(&mut self) {
        for extension in &self.module.extensions {
            self.out.extend(["enable ", extension.name(), ";\n"]);
        }
        if !self.module.extensions.is_empty() {
            self.write("\n");
        }
    }

    /// Prints the module, and gives the names that the host refers to and that had to change.
    pub(super) fn module_declarations(&mut self) -> Vec<(String, String)> {
        let module = self.module;
        let overrides = match module.properties.contains(Properties::NO_OVERRIDES) {
            true => &[],
            false => module.overrides.declarations(),
        };
        let mut host_names = Vec::new();
        for (id, function, _) in module.entry_points() {
            host_names.push((function.header.name, self.function_name(id)));
        }
        for declaration in overrides {
            let name = self.fresh_authored(declaration.name);
            self.dialect.overrides.push(name);
            host_names.push((declaration.name, name));
        }
        let mut globals = module.contents.globals.to_vec();
        globals.sort_by_key(|&id| module.globals[id].span);
        globals.iter().for_each(|&id| _ = self.global_name(id));

        if !overrides.is_empty() {
            self.render_deep_override_expressions();
            (0..overrides.len()).for_each(|index| self.override_declaration(index));
            self.write("\n");
        }
        globals.iter().for_each(|&id| self.variable(id));
        self.write(if globals.is_empty() { "" } else { "\n" });
        for id in module.call_order() {
            self.function(id, |p, function| p.signature(id, function), |_| {});
        }
        let names = host_names.into_iter().map(|(old, new)| (&module.names[old], &self.namer[new]));
        names.filter(|(old, new)| old != new).map(|(old, new)| (old.into(), new.into())).collect()
    }

    fn override_declaration(&mut self, index: usize) {
        let declaration = &self.module.overrides.declarations()[index];
        declaration.id.into_iter().for_each(|id| self.attribute("id", id.into()));
        self.write("override ");
        self.typed_name(self.dialect.overrides[index], declaration.ty);
        if let Some(default) = declaration.initializer {
            self.write(" = ");
            self.value(default, Context::WHOLE);
        }
        self.write(";\n");
    }

    fn variable(&mut self, id: GlobalId) {
        let global = &self.module.globals[id];
        if let Some(Binding { group, binding }) = global.binding {
            self.attribute("group", group);
            self.attribute("binding", binding);
        }
        self.write("var");
        if let Some(space) = global.ty.space() {
            self.write("<");
            self.write(space.name());
            self.access_mode(space, global.ty.access());
            self.write(">");
        }
        self.write(" ");
        let name = self.global_name(id);
        match global.initializer {
            Some(initializer) => self.initialized_name(name, Initializer::Value(initializer)),
            None => self.typed_name(name, global.ty.pointee()),
        }
        self.write(";\n");
    }

    pub(super) fn local_declaration(&mut self, local: Local) {
        self.write(if local.is_variable { "var " } else { "let " });
        let is_zero = |constant| self.module.constants.is_zero(constant);
        let starts_at_zero =
            matches!(local.initializer, Initializer::Value(v) if v.as_const().is_some_and(is_zero));
        if local.is_variable && starts_at_zero && !local.ty.is_scalar() && self.can_spell(local.ty)
        {
            self.typed_name(local.name, local.ty);
        } else {
            self.initialized_name(local.name, local.initializer);
        }
    }

    pub(super) fn typed_name(&mut self, name: Ident, ty: Type) {
        self.ident(name);
        self.write(": ");
        self.type_name(ty);
    }

    fn initialized_name(&mut self, name: Ident, initializer: Initializer) {
        self.ident(name);
        self.write(" = ");
        self.initializer(initializer);
    }

    fn signature(&mut self, id: FunctionId, function: &Function) {
        self.diagnostic_filters(function);
        function.header.entry.into_iter().for_each(|entry| self.stage_attributes(entry));
        self.write("fn ");
        let name = self.function_name(id);
        self.ident(name);
        self.write("(");
        self.separated(function.params(), |p, (id, param)| {
            if let Op::Param(io) = param.op {
                p.io_attributes(io);
            }
            let name = p.name_local(id);
            p.typed_name(name, param.ty);
        });
        self.write(")");
        if function.header.result != Type::VOID {
            self.write(" -> ");
            self.io_attributes(function.header.result_io);
            self.type_name(function.header.result);
        }
    }

    /// The mildest filter that any call in the function was under is put on all of it.
    fn diagnostic_filters(&mut self, function: &Function) {
        self.filter(function, "derivative_uniformity", OpSet::DERIVATIVES);
        self.filter(function, "subgroup_uniformity", const { OpSet::family(Family::Subgroup) });
    }

    fn filter(&mut self, function: &Function, rule: &str, subjects: OpSet) {
        if !function.body.summary().ops.intersects(subjects) {
            return;
        }
        let mut severities = function.body.insts().iter().filter_map(|inst| match inst.op {
            Op::Builtin { builtin, severity, .. } if subjects.calls(builtin) => Some(severity),
            _ => None,
        });
        let mildest = severities.try_fold(Severity::Error, |least, next| Some(least.min(next?)));
        let severity = match mildest {
            Some(Severity::Error) => return,
            Some(Severity::Warning) => "warning",
            Some(Severity::Note) => "info",
            None => "off",
        };
        self.out.extend(["@diagnostic(", severity, ", ", rule, ")\n"]);
    }

    fn stage_attributes(&mut self, entry: Entry) {
        self.write("@");
        self.write(entry.stage.name());
        if let Some(size) = entry.workgroup_size {
            let given = size.iter().rposition(|&extent| self.module.integer(extent) != Some(1));
            self.write(" @workgroup_size(");
            self.separated(&size[..=given.unwrap_or(0)], |p, &extent| p.size(extent));
            self.write(")");
        }
        if let Some(size) = entry.subgroup_size {
            self.write(" @subgroup_size(");
            self.size(size);
            self.write(")");
        }
        self.write("\n");
    }

    /// A constant is left abstract, so as to go with an override of either sign.
    fn size(&mut self, size: Value) {
        match self.module.integer(size) {
            Some(size) => self.unsigned(size as u32),
            None => self.value(size, Context::ARGUMENT),
        }
    }

    fn unsigned(&mut self, value: u32) {
        self.integer(value);
        self.write(if i32::try_from(value).is_ok() { "" } else { "u" });
    }

    pub(super) fn attribute(&mut self, name: &str, value: u32) {
        self.out.extend(["@", name, "("]);
        self.unsigned(value);
        self.write(") ");
    }

    pub(super) fn io_attributes(&mut self, io: Io) {
        match io {
            Io::None => {}
            Io::Builtin { value, invariant, depth_mode } => {
                self.words_attribute("builtin", value.name(), depth_mode.map(|mode| mode.name()));
                self.write(if invariant { "@invariant " } else { "" });
            }
            Io::Location { index, interpolation, sampling, blend_src } => {
                self.attribute("location", index);
                blend_src.into_iter().for_each(|source| self.attribute("blend_src", source.into()));
                if let Some(interpolation) = interpolation {
                    self.words_attribute(
                        "interpolate",
                        interpolation.name(),
                        sampling.map(|s| s.name()),
                    );
                }
            }
        }
    }

    fn words_attribute(&mut self, name: &str, first: &str, second: Option<&str>) {
        self.out.extend(["@", name, "(", first]);
        second.into_iter().for_each(|second| self.out.extend([", ", second]));
        self.write(") ");
    }
}
