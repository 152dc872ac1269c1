//! HLSL for Direct3D 12: shader model 6 for DXC, or 5.1 for FXC.
//!
//! A WGSL matrix of C columns and R rows is a `floatCxR`, whose rows are WGSL's columns. So indexing
//! and construction read the same, and products swap their operands. No matrix is ever in a buffer,
//! so the compilers' packing options change nothing.

mod buffers;
mod declarations;
mod entry;
mod features;
mod intrinsics;
mod operations;
mod reserved;
mod shader_model;
mod textures;
mod types;

pub use shader_model::ShaderModel;

use crate::slots::Slots;
use crate::text::{
    Context, Dialect, Grammar, Ident, Local, Placement, Printer, Sides, Word, c_family,
};
use features::Feature;
use std::borrow::Cow;
use tinct_ir::{
    BinaryOp, Binding, Body, Builtin, Const, Diagnostic, Family, Inst, InstId, Module, Number, Op,
    Properties, Struct, Type, Value,
};

/// What the module must have been lowered to.
const REQUIRES: Properties = Properties::SINGLE_ENTRY_POINT
    .union(Properties::NO_OVERRIDES)
    .union(Properties::NO_EXTERNAL_TEXTURES)
    .union(Properties::POLYFILLED)
    .union(Properties::DIRECT_ACCESS)
    .union(Properties::BYTE_ADDRESSED)
    .union(Properties::DIRECT3D_IO);

const FXC_REQUIRES: Properties = REQUIRES
    .union(Properties::SWITCHES_HAVE_CASES)
    .union(Properties::NO_CONTINUE_IN_SWITCH)
    .union(Properties::ADDRESSABLE_STORES);

/// What printing needs of the options.
#[derive(Clone, Copy)]
pub struct Settings {
    /// The highest that the text may need.
    pub shader_model: Option<ShaderModel>,
    pub hlsl_2018: bool,
    pub immediate_binding: Option<Binding>,
}

pub struct Printed {
    pub text: String,
    pub entry_point: String,
    /// The lowest that compiles the text.
    pub shader_model: ShaderModel,
    pub uses_f16: bool,
    /// The register of each resource.
    pub slots: Slots,
    /// Of the immediate data, if there is any.
    pub immediate_binding: Option<Binding>,
}

pub fn emit(module: &Module, settings: Settings) -> Result<Printed, Diagnostic> {
    let is_fxc = settings.shader_model == Some(ShaderModel::V5_1);
    crate::require(module, "HLSL", if is_fxc { FXC_REQUIRES } else { REQUIRES })?;
    let has_select = !is_fxc && !settings.hlsl_2018;
    let dialect = Hlsl { is_fxc, has_select, latest: None, uses_f16: false, keeps_loops: false };
    let mut p = Printer::new(module, dialect);
    let name = p.function_name(module.contents.roots[0]);
    let (slots, immediate_binding) = p.variables(settings.immediate_binding);
    p.functions();

    let Hlsl { latest, uses_f16, .. } = p.dialect;
    if let Some((feature, allowed)) = latest.zip(settings.shader_model)
        && feature.model() > allowed
    {
        return Err(feature.refusal(module, allowed));
    }
    let first_model = if is_fxc { ShaderModel::V5_1 } else { ShaderModel::V6_0 };
    let entry_point = p.namer[name].to_owned();
    Ok(Printed {
        text: p.finish(|p| p.out.extend(["// entry point: ", &entry_point, "\n\n"]), "")?,
        entry_point,
        shader_model: latest.map_or(first_model, Feature::model),
        uses_f16,
        slots,
        immediate_binding,
    })
}

struct Hlsl {
    is_fxc: bool,
    /// HLSL 2021 has `select`. Before that, `?:` takes vectors and evaluates both its arms.
    has_select: bool,
    /// Of the features that have been printed, the one that needs the latest model.
    latest: Option<Feature>,
    uses_f16: bool,
    /// Whether FXC must be told not to unroll the current function's loops.
    keeps_loops: bool,
}

impl Hlsl {
    fn need(&mut self, feature: Feature) {
        self.latest = self.latest.max(Some(feature));
        self.uses_f16 |= feature == Feature::F16;
    }
}

impl Dialect for Hlsl {
    const GRAMMAR: Grammar = Grammar {
        is_wgsl: false,
        explicit_pointers: false,
        loop_variables_leak: true,
        max_arms: 32,
    };

    #[inline(always)]
    fn is_ordinary(word: &Word, _: &[u8]) -> bool {
        c_family::is_legal(word) & reserved::SIEVE.passes(word)
    }

    fn is_reserved(&self, name: &str) -> bool {
        reserved::is_keyword(name) || reserved::is_intrinsic(name)
    }

    fn is_reserved_member(&self, name: &str) -> bool {
        reserved::is_keyword(name)
    }

    fn legalize(name: &str) -> Cow<'_, str> {
        c_family::legalize(name)
    }

    #[inline(always)]
    fn placement(&self, _: &Module, _: &Body, inst: &Inst) -> Placement {
        let free = Placement::default();
        match inst.op {
            // Even for HLSL 2021, so that the text is right whichever version it is compiled as.
            Op::ShortCircuit(..) => Placement { own_statement: true, ..free },
            Op::Construct(_) => Placement { initializer_only: inst.ty.is_tabled(), ..free },
            Op::Builtin { builtin, .. } => Placement {
                own_statement: builtin.family() == Family::Atomic,
                plain_operands: intrinsics::repeats_an_operand(builtin),
                ..free
            },
            _ => free,
        }
    }

    fn has_compound_assignment(&self, op: BinaryOp, left: Type, right: Type) -> bool {
        !operations::is_matrix_product(op, left, right)
    }

    fn loop_attribute(&self) -> &'static str {
        if self.keeps_loops { "[loop] " } else { "" }
    }

    fn ty(p: &mut Printer<'_, Self>, ty: Type) {
        p.type_name(ty);
    }

    fn declare_struct(p: &mut Printer<'_, Self>, ty: Type, _: &Struct) {
        p.c_struct(ty, Printer::laid_out);
    }

    fn declare_table(p: &mut Printer<'_, Self>, name: Ident, table: Const) {
        p.c_table("static const", name, table);
    }

    #[inline(always)]
    fn declare_local(p: &mut Printer<'_, Self>, local: Local) {
        p.c_local(local);
    }

    #[inline(always)]
    fn number(p: &mut Printer<'_, Self>, number: Number) {
        p.hlsl_number(number);
    }

    fn composite(p: &mut Printer<'_, Self>, constant: Const, context: Context) {
        p.composite(constant, context);
    }

    #[inline(always)]
    fn load(p: &mut Printer<'_, Self>, ty: Type, pointer: Value, context: Context) {
        match p.view_behind(pointer) {
            Some(view) => p.buffer_load(view, ty),
            None => p.value(pointer, context),
        }
    }

    #[inline(always)]
    fn store(p: &mut Printer<'_, Self>, pointer: Value, value: Value) {
        match p.view_behind(pointer) {
            Some(view) => p.buffer_store(view, value),
            None => p.assignment(pointer, value),
        }
    }

    #[inline(always)]
    fn construct(p: &mut Printer<'_, Self>, ty: Type, parts: &[Value], context: Context) {
        p.construct(ty, parts, context);
    }

    #[inline(always)]
    fn binary(
        p: &mut Printer<'_, Self>,
        ty: Type,
        op: BinaryOp,
        (left, right): Sides,
        context: Context,
    ) {
        p.binary(op, ty, left, right, context);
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

    #[inline]
    fn statement(p: &mut Printer<'_, Self>, id: InstId, inst: &Inst) -> bool {
        match inst.op {
            Op::Builtin { builtin, args, .. } if builtin.family() == Family::Atomic => {
                p.atomic(id, builtin, &p.body[args]);
                true
            }
            _ => false,
        }
    }
}
