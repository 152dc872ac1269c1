//! Functions, and how they reach module-scope variables, of which Metal has none.
//!
//! The entry point has each variable as a parameter or a local. Those that other functions use are
//! gathered in one struct of references, which is passed down: a parameter for each variable would
//! make the output grow with functions times variables.

use super::layout::is_packed_variable;
use super::{HostSlots, Msl};
use crate::cache::Cache;
use crate::slots::Claim;
use crate::text::c_family::StageVariables;
use crate::text::{Context, Ident, Printer};
use tinct_ir::{
    AddressSpace, Code, Diagnostic, Entry, Function, FunctionId, GlobalId, Id, Stage, Value,
};

/// The struct of references.
pub(super) struct Globals {
    name: Ident,
    instance: Ident,
    members: Vec<GlobalId>,
    /// The functions that take it: those that use a variable, or call one that does.
    takers: Cache<bool, 32>,
    is_in_entry_point: bool,
}

/// The entry point's parameter list, while it is written.
pub(super) struct Parameters {
    count: usize,
    /// The lines that its body must start with.
    prologue: Vec<u8>,
}

impl<'m> Printer<'m, Msl<'_>> {
    pub(super) fn functions(&mut self, claims: &mut [Claim], host_slots: &HostSlots) {
        let order = self.module.call_order();
        let (&entry_point, helpers) = order.split_last().expect("there is an entry point");
        if !helpers.is_empty() {
            self.declare_globals(helpers);
        }
        for &id in helpers {
            self.function(id, |p, function| p.signature(id, function), |_| {});
        }
        if let Some(globals) = &mut self.dialect.globals {
            globals.is_in_entry_point = true;
        }
        let mut list = Parameters { count: 0, prologue: Vec::with_capacity(256) };
        self.entry_signature(entry_point, &mut list, claims, host_slots);
        self.function(entry_point, |_, _| {}, |p| p.out.append(&list.prologue));
    }

    #[inline(never)]
    fn declare_globals(&mut self, helpers: &[FunctionId]) {
        let (mut members, mut takers) = (Vec::new(), Cache::default());
        for &id in helpers {
            let summary = self.module.functions[id].body.summary();
            if !summary.globals.is_empty()
                || summary.callees.iter().any(|id| takers.get(id.index()))
            {
                members.extend(summary.globals.iter());
                *takers.get_mut(id.index()) = true;
            }
        }
        if members.is_empty() {
            return;
        }
        members.sort_unstable();
        members.dedup();
        let (name, instance) = (self.fresh_global("Variables"), self.fresh_global("vars"));
        self.hoist_struct(name, members.iter().copied(), Self::variable_declaration);
        let is_in_entry_point = false;
        self.dialect.globals = Some(Globals { name, instance, members, takers, is_in_entry_point });
    }

    /// The struct of references, and the name that it goes by, if `function` takes it.
    fn globals_for(&self, function: FunctionId) -> Option<(Ident, Ident)> {
        let globals = self.dialect.globals.as_ref()?;
        globals.takers.get(function.index()).then_some((globals.name, globals.instance))
    }

    fn signature(&mut self, id: FunctionId, function: &'m Function) {
        let name = self.function_name(id);
        self.declarator(function.header.result, name);
        self.write("(");
        if let Some((name, instance)) = self.globals_for(id) {
            self.write("thread ");
            self.reference_parameter(name, instance);
            if function.params().next().is_some() {
                self.write(", ");
            }
        }
        self.separated(function.params(), |p, (id, param)| {
            let name = p.name_local(id);
            p.declarator(param.ty, name);
        });
        self.write(")");
    }

    #[inline(never)]
    pub(super) fn function_call(&mut self, callee: FunctionId, args: &[Value]) {
        let name = self.function_name(callee);
        self.ident(name);
        self.write("(");
        if let Some((_, instance)) = self.globals_for(callee) {
            self.ident(instance);
            if !args.is_empty() {
                self.write(", ");
            }
        }
        self.separated(args, |p, &arg| {
            match p.dialect.layout.is_packed_param(p.type_of(arg)) && !p.is_packed(arg) {
                true => p.as_packed(arg),
                false => p.value(arg, Context::ARGUMENT),
            }
        });
        self.write(")");
    }

    #[inline(never)]
    pub(super) fn variable(&mut self, id: GlobalId) {
        match &self.dialect.globals {
            Some(globals) if !globals.is_in_entry_point => self.member_for(globals.instance, id),
            _ => self.global(id),
        }
    }

    /// `owner.variable`
    pub(super) fn member_for(&mut self, owner: Ident, id: GlobalId) {
        self.ident(owner);
        self.write(".");
        self.global(id);
    }

    /// A reference to a variable, or a texture or sampler itself.
    pub(super) fn variable_declaration(&mut self, id: GlobalId) {
        let ty = self.module.globals[id].ty;
        match ty.is_pointer() {
            true => self.reference_type(ty, is_packed_variable(ty)),
            false => self.ty(ty),
        }
        self.write(" ");
        self.global(id);
    }

    /// `Struct& instance`
    pub(super) fn reference_parameter(&mut self, name: Ident, instance: Ident) {
        self.ident(name);
        self.write("& ");
        self.ident(instance);
    }
}

/// The entry point.
impl Printer<'_, Msl<'_>> {
    fn entry_signature(
        &mut self,
        id: FunctionId,
        list: &mut Parameters,
        claims: &mut [Claim],
        host_slots: &HostSlots,
    ) {
        let header = self.module.functions[id].header;
        let entry = header.entry.expect("an entry point");
        if entry.subgroup_size.is_some() {
            let message = "MSL cannot express `@subgroup_size`: the GPU chooses the size";
            self.refuse(Diagnostic::error(Code::Unsupported, header.span, message));
        }
        self.stage_qualifiers(entry);
        let mut variables = StageVariables::default();
        let (inputs, outputs) = variables.find(self.module);
        self.outputs(list, outputs, entry.stage);
        let name = self.function_name(id);
        self.write(" ");
        self.ident(name);
        self.write("(");
        self.inputs(list, inputs, entry.stage);
        self.resource_parameters(list, claims, host_slots);
        let (mut shared, mut private) = (Vec::new(), Vec::new());
        for (id, global) in self.module.live_globals() {
            match global.ty.space() {
                Some(AddressSpace::Workgroup) => shared.push(id),
                Some(AddressSpace::Private) => private.push(id),
                _ => {}
            }
        }
        if !shared.is_empty() {
            self.threadgroup_parameter(list, &shared);
        }
        if list.count == 0 {
            self.write(")")
        } else {
            self.write("\n)")
        }

        for id in private {
            self.prologue_line(list, |p| p.private_variable(id));
        }
        if let Some(globals) = &mut self.dialect.globals {
            let (name, instance) = (globals.name, globals.instance);
            let members = std::mem::take(&mut globals.members);
            self.prologue_line(list, |p| {
                p.ident(name);
                p.write(" ");
                p.ident(instance);
                p.write(" = {");
                p.separated(members, Self::global);
                p.write("}");
            });
        }
    }

    fn stage_qualifiers(&mut self, entry: Entry) {
        if let Some(extents) = entry.workgroup_size {
            // Told this, Metal leaves enough registers for the whole workgroup.
            let extents = extents.iter().filter_map(|&extent| self.module.integer(extent));
            let threads = extents.fold(1, i64::saturating_mul).min(i32::MAX.into());
            self.out.extend(["[[max_total_threads_", "per_threadgroup("]);
            self.integer(threads);
            self.write(")]]\n");
        }
        match entry.stage {
            Stage::Vertex => self.write("vertex "),
            Stage::Fragment => self.write("fragment "),
            Stage::Compute => self.write("kernel "),
        }
    }

    pub(super) fn next_parameter(&mut self, list: &mut Parameters) {
        if list.count == 0 {
            self.write("\n    ")
        } else {
            self.write(",\n    ")
        }
        list.count += 1;
    }

    /// `statement` writes it without its `;`.
    pub(super) fn prologue_line(
        &mut self,
        list: &mut Parameters,
        statement: impl FnOnce(&mut Self),
    ) {
        let start = self.out.len();
        self.write("    ");
        statement(self);
        self.write(";\n");
        self.out.move_end(start, &mut list.prologue);
    }

    /// The host allocates the memory: some of Apple's compilers refuse a matrix in a `threadgroup`
    /// variable that a kernel declares itself.
    #[inline(never)]
    fn threadgroup_parameter(&mut self, list: &mut Parameters, members: &[GlobalId]) {
        self.dialect.threadgroup_size = self.dialect.layout.threadgroup_size(self.module, members);
        let (name, instance) = (self.fresh_global("Workgroup"), self.fresh_global("workgroup"));
        self.hoist_struct(name, members.iter().copied(), Self::storage_declaration);
        self.next_parameter(list);
        self.write("threadgroup ");
        self.reference_parameter(name, instance);
        self.numbered_attribute("threadgroup", 0);
        for &id in members {
            self.prologue_line(list, |p| {
                p.variable_declaration(id);
                p.write(" = ");
                p.member_for(instance, id);
            });
        }
    }

    /// A variable's memory itself, and no reference to it.
    pub(super) fn storage_declaration(&mut self, id: GlobalId) {
        let name = self.global_name(id);
        self.declarator(self.module.globals[id].ty.pointee(), name);
    }

    fn private_variable(&mut self, id: GlobalId) {
        self.storage_declaration(id);
        self.write(" = ");
        match self.module.globals[id].initializer {
            Some(value) => self.value(value, Context::WHOLE),
            None => self.write("{}"),
        }
    }
}
