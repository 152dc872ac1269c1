//! Module-scope variables and functions.

use super::{Hlsl, textures};
use crate::cache::Cache;
use crate::slots::{Claim, SlotKind, Slots};
use crate::text::{Context, Ident, Printer};
use tinct_ir::{
    Access, AddressSpace, Binding, Builtin, Code, Diagnostic, Family, Function, FunctionId, Global,
    GlobalId, Id, Module, Number, OpSet, Type, Value,
};

const GRADIENTS: OpSet = OpSet::family(Family::Derivative).union(OpSet::builtins(&[
    Builtin::TextureSample,
    Builtin::TextureSampleBias,
    Builtin::TextureSampleCompare,
]));

const MAX_CONSTANT_BUFFER_SIZE: u32 = 1 << 16;

/// Which kind of register a variable has, if it has one.
fn register_kind(module: &Module, global: &Global) -> Option<SlotKind> {
    Some(match global.ty.space() {
        Some(AddressSpace::Uniform | AddressSpace::Immediate) => SlotKind::ConstantBuffer,
        Some(AddressSpace::Storage) if global.ty.access() == Access::Read => {
            SlotKind::ShaderResource
        }
        Some(AddressSpace::Storage) => SlotKind::UnorderedAccess,
        Some(_) => return None,
        None => match module.types.texture(global.ty) {
            Some(texture) if textures::is_writable(texture) => SlotKind::UnorderedAccess,
            Some(_) => SlotKind::ShaderResource,
            None => SlotKind::Sampler,
        },
    })
}

impl Printer<'_, Hlsl> {
    /// Gives the registers, and where the immediate data is.
    pub(super) fn variables(&mut self, chosen: Option<Binding>) -> (Slots, Option<Binding>) {
        let (module, start) = (self.module, self.out.len());
        let (mut slots, mut immediate) = (Vec::with_capacity(module.contents.globals.len()), None);
        for (id, global) in module.live_globals() {
            match (register_kind(module, global), global.ty.space()) {
                (Some(kind), _) => {
                    let binding = global
                        .binding
                        .unwrap_or_else(|| *immediate.insert(self.immediate_binding(chosen)));
                    self.resource(id, kind, binding);
                    slots.push(Claim::new(id, global.binding, kind).at(Some(binding.binding)));
                }
                (None, Some(AddressSpace::Input | AddressSpace::Output)) => {}
                (None, _) => self.variable(id, global),
            }
        }
        if self.out.len() != start {
            self.write("\n");
        }
        (Slots::new(slots), immediate)
    }

    #[cold]
    fn immediate_binding(&mut self, chosen: Option<Binding>) -> Binding {
        let module = self.module;
        let binding = chosen.unwrap_or_else(|| {
            // Only some entry points have the host's data, which is `b0` of the same space.
            Binding { group: module.spare_group(), binding: 1 }
        });
        let is_there = |global: &&Global| {
            global.binding == Some(binding) && global.ty.space() == Some(AddressSpace::Uniform)
        };
        if let Some(holder) = module.live_globals().map(|(_, global)| global).find(is_there) {
            let (name, Binding { group, binding }) = (&module.names[holder.name], binding);
            let message = format!(
                "the immediate data cannot have register b{binding} of space {group}: `{name}` has it"
            );
            self.refuse(Diagnostic::error(Code::BindingClash, holder.span, message));
        }
        binding
    }

    fn resource(&mut self, id: GlobalId, kind: SlotKind, binding: Binding) {
        let (global, name) = (&self.module.globals[id], self.global_name(id));
        if kind != SlotKind::ConstantBuffer {
            self.declarator(global.ty, name);
            self.register(kind, binding);
            return self.write(";\n");
        }
        if self.module.types.facts(global.ty.pointee()).size > MAX_CONSTANT_BUFFER_SIZE {
            let name = &self.module.names[global.name];
            let message =
                format!("`{name}` is larger than the 64 KiB that a constant buffer holds");
            self.refuse(Diagnostic::error(Code::Unsupported, global.span, message));
        }
        let block = self.fresh_spelled(|p| {
            p.write("cbuffer_");
            p.authored(global.name);
        });
        self.write("cbuffer ");
        self.ident(block);
        self.register(kind, binding);
        self.write(" {\n    ");
        self.laid_out(global.ty.pointee(), name);
        self.write(";\n};\n");
    }

    fn register(&mut self, kind: SlotKind, binding: Binding) {
        match kind {
            SlotKind::ConstantBuffer => self.write(" : register(b"),
            SlotKind::ShaderResource => self.write(" : register(t"),
            SlotKind::UnorderedAccess => self.write(" : register(u"),
            _ => self.write(" : register(s"),
        }
        self.integer(binding.binding);
        self.write(", space");
        self.integer(binding.group);
        self.write(")");
    }

    #[inline(never)]
    fn variable(&mut self, id: GlobalId, global: &Global) {
        let (name, ty) = (self.global_name(id), global.ty.pointee());
        let is_private = global.ty.space() == Some(AddressSpace::Private);
        self.write(if is_private { "static " } else { "groupshared " });
        self.declarator(ty, name);
        if is_private {
            self.write(" = ");
            match global.initializer {
                Some(value) => self.value(value, Context::WHOLE),
                None if ty.is_scalar() => {
                    self.hlsl_number(Number::zero(ty.scalar().expect("a scalar")))
                }
                None => self.cast(ty, Context::WHOLE, |p| p.write("0")),
            }
        }
        self.write(";\n");
    }

    pub(super) fn functions(&mut self) {
        let module = self.module;
        // FXC unrolls a loop around a gradient unless told not to, and fails if it finds no end.
        let watches_gradients = self.dialect.is_fxc && module.contents.ops.intersects(GRADIENTS);
        let mut with_gradients = Cache::<bool, 16>::default();
        for &id in &module.call_order() {
            let function = &module.functions[id];
            let summary = function.body.summary();
            self.dialect.keeps_loops = watches_gradients
                && (summary.ops.intersects(GRADIENTS)
                    || summary.callees.iter().any(|callee| with_gradients.get(callee.index())));
            if self.dialect.keeps_loops {
                *with_gradients.get_mut(id.index()) = true;
            }
            match function.header.entry {
                Some(entry) => self.entry_point(id, entry),
                None => self.function(id, |p, function| p.signature(id, function), |_| {}),
            }
        }
    }

    fn signature(&mut self, id: FunctionId, function: &Function) {
        let name = self.function_name(id);
        self.result_and_name(function.header.result, name);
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

    /// A function can return an array only under another name.
    fn result_and_name(&mut self, result: Type, name: Ident) {
        if self.array_of(result).is_none() {
            return self.declarator(result, name);
        }
        let alias = self.helper("array_result", [result, Type::VOID], |p, alias| {
            p.write("typedef ");
            p.declarator(result, alias);
            p.write(";\n");
        });
        self.ident(alias);
        self.write(" ");
        self.ident(name);
    }

    /// Calls a function whose lines `body` writes, for what takes more than an expression. One is
    /// made for each name, result and type of first argument. Each argument comes with its parameter's name.
    pub(super) fn call_helper(
        &mut self,
        wanted: &'static str,
        result: Type,
        args: &[(&str, Value)],
        body: impl FnOnce(&mut Self),
    ) {
        let name = self.helper(wanted, [result, self.type_of(args[0].1)], |p, name| {
            p.declarator(result, name);
            p.write("(");
            p.separated(args, |p, &(param, arg)| {
                p.ty(p.type_of(arg));
                p.out.extend([" ", param]);
            });
            p.write(")");
            p.open();
            body(p);
            p.close_line();
        });
        self.ident(name);
        self.bracket_if(true, |p| p.separated(args, |p, &(_, arg)| p.value(arg, Context::WHOLE)));
    }
}
