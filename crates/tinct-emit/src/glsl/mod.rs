//! GLSL for OpenGL ES 3.1 and OpenGL 4.3, and later.

mod buffers;
mod builtins;
mod constants;
mod declarations;
mod names;
mod operators;
mod stage_io;
mod textures;
mod types;
mod units;
mod version;

pub use units::{FirstSlots, TextureUnit, after_vertex_stage};
pub use version::Version;

use crate::cache::{Cache, Memo};
use crate::slots::{SlotChoice, Slots};
use crate::text::{
    Context, Dialect, Grammar, Ident, Local, Piece, Placement, Printer, Sides, Word,
};
use buffers::{LaidOut, Packing};
use std::borrow::Cow;
use tinct_ir::{
    BinaryOp, Body, Builtin, Code, Const, Diagnostic, Family, Inst, InstId, Module, Number, Op,
    Properties, Scalar, Span, Stage, Struct, Type, UnaryOp, Value,
};
use units::Units;
use version::{Feature, Features};

/// The options that only GLSL has.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let mut options = tinct::glsl::Options::default();
/// options.target.version = tinct::glsl::Version::Desktop460;
/// assert!(program.to_glsl("f", &options)?.text.starts_with("#version 460"));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields, rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct Settings {
    /// The version of the language.
    pub version: Version,
    /// Slots for some bindings. The rest take the lowest that are free, in order of binding.
    pub slots: Vec<SlotChoice>,
    /// Where the free slots start. By default at 0, but in a fragment shader, after all that the
    /// vertex shaders of its module can take: the stages of an OpenGL program share their slots.
    pub first_slots: Option<FirstSlots>,
    /// Turn WebGPU's clip space into OpenGL's. A host that calls `glClipControl` turns this off.
    pub convert_clip_space: bool,
    /// Have the host supply the first instance, which `gl_InstanceID` leaves out. A host that always
    /// draws from instance 0 may turn this off.
    pub first_instance: bool,
    /// Set `gl_PointSize` to 1, as OpenGL ES leaves points undefined without it.
    pub point_size: bool,
    /// Use the ES extensions that drivers have but glslang, the reference compiler, does not: for
    /// more storage formats, clip distances, and level 0 of an array of shadow cubes.
    pub driver_extensions: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            version: Version::default(),
            slots: Vec::new(),
            first_slots: None,
            convert_clip_space: true,
            first_instance: true,
            point_size: true,
            driver_extensions: false,
        }
    }
}

pub struct Printed {
    pub text: String,
    pub slots: Slots,
    pub texture_units: Vec<TextureUnit>,
    /// The name of the uniform that holds the immediate data.
    pub immediates: Option<String>,
}

const REQUIRED: Properties = Properties::SINGLE_ENTRY_POINT
    .union(Properties::NO_OVERRIDES)
    .union(Properties::NO_EXTERNAL_TEXTURES)
    .union(Properties::POLYFILLED)
    .union(Properties::SPLIT_BUFFER_ACCESS)
    .union(Properties::IO_VARIABLES)
    .union(Properties::DIRECT_ACCESS)
    .union(Properties::PORTABLE_BUFFERS);

pub fn emit(module: &Module, settings: &Settings) -> Result<Printed, Diagnostic> {
    assert!(module.properties.contains(REQUIRED), "the module is not lowered for GLSL");
    let (entry_point, _, entry) = module.entry_points().next().expect("there is one");
    let (claims, units) = units::assign(module, settings)?;
    let mut p = Printer::new(module, Glsl::new(settings, entry.stage, units));
    let immediates = p.module_variables(&claims);
    p.module_functions(entry_point, settings);

    let immediates = immediates.map(|name| p.namer[name].to_owned());
    let texture_units = p.dialect.units.report(module, &p.namer);
    let text =
        p.finish(|p| settings.version.preamble(p.dialect.features, entry.stage, &mut p.out), "")?;
    Ok(Printed { text, slots: Slots::new(claims), texture_units, immediates })
}

struct Glsl {
    version: Version,
    driver_extensions: bool,
    convert_clip_space: bool,
    stage: Stage,
    /// What the text has used so far.
    features: Features,
    units: Units,
    /// The structs that have been declared as WGSL has them. One that only a block spells is not.
    declared: Cache<bool, 32>,
    laid_out: Memo<(Type, Packing), LaidOut>,
    /// The tables that are no constant expression to GLSL.
    computed: Memo<Const, ()>,
    /// The one output that OpenGL wants in another form: the position, or the sample mask.
    converted_output: Option<Value>,
    /// The statements with which `main` starts.
    startup: String,
}

impl Glsl {
    #[inline(always)]
    fn new(settings: &Settings, stage: Stage, units: Units) -> Glsl {
        let &Settings { version, driver_extensions, convert_clip_space, .. } = settings;
        Glsl {
            version,
            driver_extensions,
            convert_clip_space,
            stage,
            features: Features::default(),
            units,
            declared: Cache::default(),
            laid_out: Memo::default(),
            computed: Memo::default(),
            converted_output: None,
            startup: String::new(),
        }
    }
}

impl Printer<'_, Glsl> {
    fn require(&mut self, feature: Feature) {
        self.dialect.features.insert(feature);
    }

    /// Requires a feature whose extension glslang refuses before the version `since`.
    #[cold]
    fn require_of_driver(&mut self, feature: Feature, since: Version, span: Span, what: &str) {
        self.require(feature);
        let version = self.dialect.version;
        if version < since && !self.dialect.driver_extensions {
            let extension = feature.extension();
            let error =
                Diagnostic::error(Code::Unsupported, span, format!("GLSL {version} has no {what}"));
            self.refuse(error.note(format!(
                "choose version {since} or later, or set `driverExtensions` if the driver has `{extension}`"
            )));
        }
    }
}

impl Dialect for Glsl {
    const GRAMMAR: Grammar = Grammar {
        is_wgsl: false,
        explicit_pointers: false,
        loop_variables_leak: false,
        max_arms: 32,
    };

    #[inline(always)]
    fn is_ordinary(word: &Word, text: &[u8]) -> bool {
        names::is_ordinary(word, text)
    }

    fn is_reserved(&self, name: &str) -> bool {
        names::is_keyword(name) || names::is_function(name)
    }

    fn is_reserved_member(&self, name: &str) -> bool {
        // These are always taken for the methods of arrays.
        names::is_keyword(name) || matches!(name, "length" | "length64")
    }

    fn legalize(name: &str) -> Cow<'_, str> {
        names::legalize(name)
    }

    #[inline(always)]
    fn placement(&self, module: &Module, body: &Body, inst: &Inst) -> Placement {
        match inst.op {
            Op::Builtin { builtin, args, .. } => {
                builtins::placement(self.version, module, body, builtin, &body[args])
            }
            Op::Load(pointer) if self.stage == Stage::Fragment => {
                let own_statement = stage_io::is_per_sample(module, pointer);
                Placement { own_statement, ..Placement::default() }
            }
            _ => Placement::default(),
        }
    }

    fn has_compound_assignment(&self, _: BinaryOp, left: Type, _: Type) -> bool {
        left.scalar() != Some(Scalar::Bool)
    }

    fn ty(p: &mut Printer<'_, Self>, ty: Type) {
        p.type_name(ty);
    }

    /// That waits until the type is spelled. Its members alone may be all that a block needs.
    fn declare_struct(_: &mut Printer<'_, Self>, _: Type, _: &Struct) {}

    fn declare_table(p: &mut Printer<'_, Self>, name: Ident, table: Const) {
        p.table_declaration(name, table);
    }

    #[inline(always)]
    fn declare_local(p: &mut Printer<'_, Self>, local: Local) {
        p.c_local(local);
    }

    #[inline(always)]
    fn number(p: &mut Printer<'_, Self>, number: Number) {
        match number {
            // `-` is an operator, and this one's operand would not fit.
            Number::I32(i32::MIN) => return p.write("int(0x80000000u)"),
            Number::F16(_) => p.require(Feature::F16),
            _ => {}
        }
        p.out.number(number, const { &Piece::each(["", "", "u", "", "hf"]) });
    }

    fn composite(p: &mut Printer<'_, Self>, constant: Const, _: Context) {
        p.composite(constant);
    }

    #[inline(always)]
    fn unary(p: &mut Printer<'_, Self>, ty: Type, op: UnaryOp, value: Value, context: Context) {
        match op {
            UnaryOp::Not if ty.is_vector() => p.not(value),
            _ => p.unary(op, value, context),
        }
    }

    #[inline(always)]
    fn binary(
        p: &mut Printer<'_, Self>,
        ty: Type,
        op: BinaryOp,
        (left, right): Sides,
        context: Context,
    ) {
        match ty.with_lanes(1) {
            Type::BOOL => p.logic(ty, op, left, right, context),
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
        p.builtin_call(builtin, call, args, context);
    }

    #[inline(always)]
    fn statement(p: &mut Printer<'_, Self>, _: InstId, inst: &Inst) -> bool {
        match inst.op {
            Op::Builtin { builtin, .. } if builtin.family() == Family::Barrier => {
                p.barrier(builtin)
            }
            Op::Store { pointer, value } if Some(pointer) == p.dialect.converted_output => {
                p.store_converted(pointer, value);
            }
            _ => return false,
        }
        true
    }
}
