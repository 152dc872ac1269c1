//! The Metal Shading Language: C++14 with address spaces, and no variables at module scope.

mod builtins;
mod functions;
mod layout;
mod names;
mod resources;
mod settings;
mod stage_io;
mod textures;
mod types;
mod values;

pub use resources::{ArgumentBuffer, HostSlots};
pub use settings::{Settings, Version};

use crate::slots::Slots;
use crate::text::{
    Context, Dialect, Grammar, Ident, Local, Piece, Placement, Printer, Sides, Word, c_family,
};
use functions::Globals;
use layout::{Layout, can_be_packed};
use std::borrow::Cow;
use tinct_ir::{
    AddressSpace, BinaryOp, Body, Builtin, Const, Diagnostic, FunctionId, Inst, InstId, Module,
    Number, Op, Properties, Scalar, Struct, Traits, Type, Value,
};

const NEEDS: Properties = Properties::SINGLE_ENTRY_POINT
    .union(Properties::NO_OVERRIDES)
    .union(Properties::NO_EXTERNAL_TEXTURES)
    .union(Properties::POLYFILLED)
    .union(Properties::IO_VARIABLES);

pub struct Printed {
    pub text: String,
    pub entry_point: String,
    pub slots: Slots,
    pub host_slots: HostSlots,
    /// Bytes, rounded up as Metal asks.
    pub threadgroup_memory_size: u64,
}

pub fn emit(module: &Module, settings: &Settings) -> Result<Printed, Diagnostic> {
    crate::require(module, "MSL", NEEDS)?;
    let (mut claims, host_slots) = resources::assign(module, settings)?;
    let dialect = Msl {
        settings,
        layout: Layout::new(module),
        globals: None,
        has_arrays: false,
        threadgroup_size: 0,
    };
    let mut p = Printer::new(module, dialect);
    let entry_point = p.function_name(module.contents.roots[0]);
    let entry_point = p.namer[entry_point].to_owned();
    // The author's names go before any that are made up here.
    module
        .live_globals()
        .filter(|(_, g)| g.binding.is_some())
        .for_each(|(id, _)| _ = p.global_name(id));
    p.functions(&mut claims, &host_slots);

    let threadgroup_memory_size = p.dialect.threadgroup_size;
    let preamble = |p: &mut Printer<'_, Msl<'_>>| {
        p.out.extend(["// entry point: ", &entry_point, "\n"]);
        // Metal's default mode lets the compiler assume that no float is infinite or NaN.
        if settings.version >= Version::V3_2 {
            p.out.extend(["#pragma METAL fp ", "math_mode(relaxed)\n"]);
        }
        p.out.extend(["#include <metal_stdlib>\n", "using namespace metal;\n\n"]);
    };
    let text = p.finish(preamble, if p.dialect.has_arrays { types::ARRAY_TEMPLATE } else { "" })?;
    Ok(Printed {
        text,
        entry_point,
        slots: Slots::new(claims),
        host_slots,
        threadgroup_memory_size,
    })
}

struct Msl<'s> {
    settings: &'s Settings,
    layout: Layout,
    /// `None` if only the entry point uses module-scope variables.
    globals: Option<Globals>,
    has_arrays: bool,
    threadgroup_size: u64,
}

impl Dialect for Msl<'_> {
    const GRAMMAR: Grammar = Grammar {
        is_wgsl: false,
        explicit_pointers: false,
        loop_variables_leak: false,
        max_arms: 100,
    };
    const ARRAYS_ARE_TEMPLATES: bool = true;
    const DISCARD: &'static str = "discard_fragment()";

    #[inline(always)]
    fn is_ordinary(word: &Word, _: &[u8]) -> bool {
        c_family::is_legal(word) && names::is_free(word)
    }

    fn is_reserved(&self, name: &str) -> bool {
        names::is_keyword_or_type(name) || names::is_in_library(name)
    }

    fn is_reserved_member(&self, name: &str) -> bool {
        names::is_keyword_or_type(name)
    }

    fn legalize(name: &str) -> Cow<'_, str> {
        c_family::legalize(name)
    }

    #[inline(always)]
    fn placement(&self, module: &Module, body: &Body, inst: &Inst) -> Placement {
        let plain_operands = match inst.op {
            Op::Builtin { builtin, args, .. } => {
                textures::repeats_or_drops_level(module, body, builtin, &body[args])
            }
            Op::Store { pointer, .. } => stage_io::is_clip_distances(module, pointer),
            _ => false,
        };
        // clang puts the result of a call in no address space, and so finds no `operator[]` for it.
        let own_statement = matches!(inst.op, Op::Call { .. })
            && module.types.traits(inst.ty).contains(Traits::HAS_ARRAY);
        Placement { plain_operands, own_statement, ..Placement::default() }
    }

    fn has_compound_assignment(&self, op: BinaryOp, left: Type, right: Type) -> bool {
        let is_fmod = op == BinaryOp::Remainder && left.is_float();
        !(is_fmod || left.is_matrix() || right.is_matrix() || left.scalar() == Some(Scalar::Bool))
    }

    fn updates_in_place(&self, module: &Module, body: &Body, pointer: Value) -> bool {
        let ty = module.type_of(body, pointer);
        let is_alias = matches!(body.definition(pointer), Some(Inst { op: Op::Let(_), .. }));
        !can_be_packed(ty.pointee())
            || !(is_alias
                || ty.space() == Some(AddressSpace::Storage)
                || self.layout.is_packed(module, body, pointer))
    }

    fn ty(p: &mut Printer<'_, Self>, ty: Type) {
        p.type_name(ty);
    }

    fn declare_struct(p: &mut Printer<'_, Self>, ty: Type, structure: &Struct) {
        p.struct_declaration(ty, structure);
    }

    fn declare_table(p: &mut Printer<'_, Self>, name: Ident, table: Const) {
        p.c_table("constant", name, table);
    }

    #[inline(always)]
    fn declare_local(p: &mut Printer<'_, Self>, local: Local) {
        p.c_local(local);
    }

    #[inline(always)]
    fn number(p: &mut Printer<'_, Self>, number: Number) {
        // `-` is an operator, and this one's operand would be a `long`.
        if let Number::I32(i32::MIN) = number {
            return p.write("(-2147483647 - 1)");
        }
        p.out.number(number, const { &Piece::each(["", "", "u", "f", "h"]) });
    }

    fn composite(p: &mut Printer<'_, Self>, constant: Const, _: Context) {
        p.composite(constant);
    }

    #[inline(always)]
    fn load(p: &mut Printer<'_, Self>, ty: Type, pointer: Value, context: Context) {
        match can_be_packed(ty) {
            true => p.load_three_lanes(ty, pointer, context),
            false => p.value(pointer, context),
        }
    }

    #[inline(always)]
    fn store(p: &mut Printer<'_, Self>, pointer: Value, value: Value) {
        p.store(pointer, value);
    }

    #[inline(always)]
    fn component(p: &mut Printer<'_, Self>, ty: Type, base: Value, index: u32) {
        match can_be_packed(ty) {
            true => p.three_lanes_of(ty, base, index),
            false => p.component(base, index),
        }
    }

    #[inline(always)]
    fn construct(p: &mut Printer<'_, Self>, ty: Type, parts: &[Value], _: Context) {
        if ty.is_tabled() { p.aggregate(ty, parts) } else { p.constructor_call(ty, parts) }
    }

    #[inline(always)]
    fn binary(
        p: &mut Printer<'_, Self>,
        ty: Type,
        op: BinaryOp,
        (left, right): Sides,
        context: Context,
    ) {
        match op {
            BinaryOp::Remainder if ty.is_float() => p.float_remainder(ty, left, right),
            BinaryOp::And | BinaryOp::Or if ty == Type::BOOL => p.eager_logic(op, left, right),
            _ => p.infix(op, left, right, context),
        }
    }

    #[inline(always)]
    fn builtin(
        p: &mut Printer<'_, Self>,
        builtin: Builtin,
        call: &Inst,
        args: &[Value],
        context: Context,
    ) {
        p.builtin(builtin, call.ty, args, context);
    }

    #[inline(always)]
    fn call(p: &mut Printer<'_, Self>, callee: FunctionId, args: &[Value]) {
        p.function_call(callee, args);
    }

    fn outer_value(p: &mut Printer<'_, Self>, value: Value, _: Context) {
        p.variable(value.as_global().expect("overrides have been substituted"));
    }

    #[inline(always)]
    fn statement(p: &mut Printer<'_, Self>, _: InstId, inst: &Inst) -> bool {
        match inst.op {
            Op::Store { pointer, value } if stage_io::is_clip_distances(p.module, pointer) => {
                p.store_clip_distances(pointer, value);
                true
            }
            Op::Builtin { builtin: Builtin::TextureStore, .. } => p.store_texel_and_fence(inst),
            _ => false,
        }
    }
}
