//! Built-in functions, but for those of textures.

use super::{Feature, Glsl, Version, textures};
use crate::text::{Context, Placement, Printer};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{Body, Family, Inst, Module, Scalar, TextureCall, Type, Value};

#[inline(always)]
pub(super) fn placement(
    version: Version,
    module: &Module,
    body: &Body,
    builtin: Builtin,
    args: &[Value],
) -> Placement {
    // In ES these give few bits, and so would whatever is computed from them and literals alone.
    let is_narrow = matches!(
        builtin,
        CountOneBits
            | FirstLeadingBit
            | FirstTrailingBit
            | Unpack2x16float
            | Unpack4x8snorm
            | Unpack4x8unorm
    );
    let plain_operands = match builtin {
        AtomicCompareExchangeWeak => true,
        TextureSampleCompare => compares_with_gradients(module, body, args),
        _ => false,
    };
    Placement {
        own_statement: is_narrow && version.is_es(),
        plain_operands,
        ..Placement::default()
    }
}

#[cold]
fn compares_with_gradients(module: &Module, body: &Body, args: &[Value]) -> bool {
    let type_of = |arg| module.type_of(body, arg);
    textures::needs_gradients(&TextureCall::new(&module.types, TextureSampleCompare, args, type_of))
}

impl Printer<'_, Glsl> {
    #[inline(never)]
    pub(super) fn builtin_call(
        &mut self,
        builtin: Builtin,
        inst: &Inst,
        args: &[Value],
        context: Context,
    ) {
        match builtin.family() {
            Family::Const => self.pure_call(builtin, inst.ty, args, context),
            Family::Memory => {
                self.write("uint(");
                self.value(args[0], Context::POSTFIXED);
                self.write(".length())");
            }
            Family::Derivative => self.derivative(builtin, args),
            Family::Texture => self.texture_call(builtin, inst, args),
            Family::Atomic => self.atomic(builtin, inst.ty, args),
            Family::Subgroup => self.subgroup_call(builtin, inst.ty, args),
            Family::Barrier => unreachable!("a barrier is a statement"),
        }
    }

    fn pure_call(&mut self, builtin: Builtin, ty: Type, args: &[Value], context: Context) {
        let is_unsigned = ty.scalar() == Some(Scalar::U32);
        match (builtin, args) {
            (Abs, &[value]) if is_unsigned => self.value(value, context),
            (All | Any, &[value]) if self.type_of(value).is_scalar() => self.value(value, context),
            (Bitcast, &[value]) => self.bitcast(value, ty, context),
            (CountOneBits | FirstLeadingBit | FirstTrailingBit, _) if is_unsigned => {
                self.unsigned_count(builtin, ty, args);
            }
            (ExtractBits | InsertBits, [words @ .., offset, count]) => {
                self.out.extend([pure_name(builtin), "("]);
                self.separated(words, |p, &word| p.value(word, Context::WHOLE));
                for &bits in [offset, count] {
                    self.write(", ");
                    self.converted(bits, Scalar::I32);
                }
                self.write(")");
            }
            (Frexp | Modf, &[value]) => self.split_float(builtin, ty, value),
            (Select, &[otherwise, chosen, condition]) => {
                self.select(ty, [otherwise, chosen], condition);
            }
            _ => self.call(pure_name(builtin), args),
        }
    }

    /// `mix` with a `bool` picks and does not blend. Unlike `?:`, it evaluates both.
    fn select(&mut self, ty: Type, choices: [Value; 2], condition: Value) {
        if !ty.is_float() {
            self.require(Feature::IntegerMix);
        }
        self.write("mix(");
        for choice in choices {
            self.value(choice, Context::WHOLE);
            self.write(", ");
        }
        if self.type_of(condition).lanes() == ty.lanes() {
            self.value(condition, Context::WHOLE);
        } else {
            self.constructed(ty.with_scalar(Scalar::Bool), |p| p.value(condition, Context::WHOLE));
        }
        self.write(")");
    }

    /// GLSL counts in `int`. In ES, a -1 must be widened before it is converted.
    #[cold]
    fn unsigned_count(&mut self, builtin: Builtin, ty: Type, args: &[Value]) {
        let function = pure_name(builtin);
        if builtin == CountOneBits || !self.dialect.version.is_es() {
            return self.constructed(ty, |p| p.call(function, args));
        }
        let wanted = if builtin == FirstLeadingBit { "highest_bit" } else { "lowest_bit" };
        let signed = self.capture(|p| p.type_name(ty.with_scalar(Scalar::I32)));
        self.call_helper(wanted, ty, args, |_, result| {
            format!("{signed} bit = {function}(x);\n    return {result}(bit);")
        });
    }

    #[cold]
    fn split_float(&mut self, builtin: Builtin, result: Type, value: Value) {
        let wanted = if builtin == Frexp { "frexp_parts" } else { "modf_parts" };
        self.call_helper(wanted, result, &[value], |p, name| {
            let [fract, rest] = [0, 1].map(|index| p.member_name(result, index));
            let (fract, rest) = (&p.namer[fract], &p.namer[rest]);
            format!(
                "{name} parts;\n    parts.{fract} = {builtin}(x, parts.{rest});\n    return parts;"
            )
        });
    }

    fn call_helper(
        &mut self,
        wanted: &'static str,
        result: Type,
        args: &[Value],
        body: impl FnOnce(&mut Self, &str) -> String,
    ) {
        self.helper_name(wanted, result, [self.type_of(args[0])], body);
        self.arguments(args);
    }

    /// Prints the name of a function of `x` and perhaps `y`. `body` is given its result's type.
    fn helper_name<const N: usize>(
        &mut self,
        wanted: &'static str,
        result: Type,
        params: [Type; N],
        body: impl FnOnce(&mut Self, &str) -> String,
    ) {
        let name = self.helper(wanted, [result, params[0]], |p, name| {
            let result = p.capture(|p| p.type_name(result));
            p.out.extend([&result, " ", &p.namer[name], "("]);
            p.separated(params.into_iter().zip([" x", " y"]), |p, (ty, name)| {
                p.type_name(ty);
                p.write(name);
            });
            let body = body(p, &result);
            p.out.extend([") {\n    ", &body, "\n}\n"]);
        });
        self.ident(name);
    }

    /// From the source's type to its bits as `uint`s, and from those to the result's type.
    fn bitcast(&mut self, value: Value, to: Type, context: Context) {
        use Scalar::{F16, F32, I32};
        let from = self.type_of(value);
        let whole = |p: &mut Self| p.value(value, Context::WHOLE);
        match (from.scalar(), to.scalar()) {
            _ if from == to => self.value(value, context),
            (Some(F32), Some(I32)) => self.call("floatBitsToInt", &[value]),
            (Some(I32), Some(F32)) => self.call("intBitsToFloat", &[value]),
            (Some(F16), _) => self.words_as(to, |p| p.halves_as_words(value)),
            (_, Some(F16)) => self.words_as_halves(to, value),
            (Some(F32), _) => self.call("floatBitsToUint", &[value]),
            (_, Some(F32)) => self.call("uintBitsToFloat", &[value]),
            _ => self.constructed(to, whole),
        }
    }

    fn words_as(&mut self, to: Type, words: impl FnOnce(&mut Self)) {
        match to.scalar() {
            Some(Scalar::F32) => {
                self.write("uintBitsToFloat");
                self.bracket_if(true, words);
            }
            Some(Scalar::I32) => self.constructed(to, words),
            _ => words(self),
        }
    }

    #[cold]
    fn halves_as_words(&mut self, halves: Value) {
        self.require(Feature::F16);
        if self.type_of(halves).lanes() == 2 {
            return self.call("packFloat2x16", &[halves]);
        }
        self.call_helper("pack_halves", Type::U32.with_lanes(2), &[halves], |_, _| {
            "return uvec2(packFloat2x16(x.xy), packFloat2x16(x.zw));".to_owned()
        });
    }

    #[cold]
    fn words_as_halves(&mut self, to: Type, value: Value) {
        self.require(Feature::F16);
        let words = self.type_of(value).with_scalar(Scalar::U32);
        if words.is_scalar() {
            self.write("unpackFloat2x16");
        } else {
            self.helper_name("unpack_halves", to, [words], |_, _| {
                "return f16vec4(unpackFloat2x16(x.x), unpackFloat2x16(x.y));".to_owned()
            });
        }
        self.bracket_if(true, |p| p.bitcast(value, words, Context::WHOLE));
    }

    /// ES has one kind of derivative, and leaves it to the driver how fine that is.
    #[cold]
    fn derivative(&mut self, builtin: Builtin, args: &[Value]) {
        self.write(match builtin {
            Dpdx | DpdxCoarse | DpdxFine => "dFdx",
            Dpdy | DpdyCoarse | DpdyFine => "dFdy",
            _ => "fwidth",
        });
        if !matches!(builtin, Dpdx | Dpdy | Fwidth) && !self.dialect.version.is_es() {
            self.require(Feature::DerivativeControl);
            let is_fine = matches!(builtin, DpdxFine | DpdyFine | FwidthFine);
            self.write(if is_fine { "Fine" } else { "Coarse" });
        }
        self.arguments(args);
    }

    #[cold]
    fn atomic(&mut self, builtin: Builtin, ty: Type, args: &[Value]) {
        let with = |p: &mut Self, name, operand: &dyn Fn(&mut Self)| {
            p.write(name);
            p.value(args[0], Context::WHOLE);
            p.write(", ");
            operand(p);
            p.write(")");
        };
        match builtin {
            AtomicLoad => with(self, "atomicOr(", &|p| p.zero(ty)),
            AtomicStore => self.call("atomicExchange", args),
            AtomicSub => with(self, "atomicAdd(", &|p| {
                p.prefix("-", Context::WHOLE, |p| p.value(args[1], Context::PREFIXED));
            }),
            AtomicCompareExchangeWeak => {
                let expected = args[1];
                self.helper_name(
                    "exchange_result",
                    ty,
                    [self.type_of(expected); 2],
                    |_, result| format!("return {result}(x, x == y);"),
                );
                self.call("(atomicCompSwap", args);
                self.write(", ");
                self.value(expected, Context::WHOLE);
                self.write(")");
            }
            _ => self.call(builtin.name(), args),
        }
    }

    /// Writes a barrier's statements. `barrier` alone would order no memory.
    #[inline(never)]
    pub(super) fn barrier(&mut self, builtin: Builtin) {
        self.line(match builtin {
            WorkgroupBarrier => "memoryBarrierShared();",
            StorageBarrier => "memoryBarrierBuffer();",
            _ => "memoryBarrierImage();",
        });
        self.line("barrier();");
    }

    #[cold]
    fn subgroup_call(&mut self, builtin: Builtin, ty: Type, args: &[Value]) {
        let (name, feature) = match builtin {
            QuadBroadcast => ("subgroupQuadBroadcast", Feature::SubgroupQuads),
            QuadSwapDiagonal => ("subgroupQuadSwapDiagonal", Feature::SubgroupQuads),
            QuadSwapX => ("subgroupQuadSwapHorizontal", Feature::SubgroupQuads),
            QuadSwapY => ("subgroupQuadSwapVertical", Feature::SubgroupQuads),
            SubgroupAll | SubgroupAny => (builtin.name(), Feature::SubgroupVote),
            SubgroupBallot | SubgroupBroadcast | SubgroupBroadcastFirst => {
                (builtin.name(), Feature::SubgroupBallot)
            }
            SubgroupElect => (builtin.name(), Feature::Subgroups),
            SubgroupShuffle | SubgroupShuffleXor => (builtin.name(), Feature::SubgroupShuffle),
            SubgroupShuffleDown | SubgroupShuffleUp => {
                (builtin.name(), Feature::SubgroupRelativeShuffle)
            }
            _ => (builtin.name(), Feature::SubgroupArithmetic),
        };
        self.require(feature);
        if ty.scalar() == Some(Scalar::F16) {
            self.require(Feature::SubgroupF16);
        }
        let &[value, lane] = args else { return self.call(name, args) };
        self.out.extend([name, "("]);
        self.value(value, Context::WHOLE);
        self.write(", ");
        self.converted(lane, Scalar::U32);
        self.write(")");
    }
}

fn pure_name(builtin: Builtin) -> &'static str {
    match builtin {
        Atan2 => "atan",
        CountOneBits => "bitCount",
        ExtractBits => "bitfieldExtract",
        FaceForward => "faceforward",
        FirstLeadingBit => "findMSB",
        FirstTrailingBit => "findLSB",
        InsertBits => "bitfieldInsert",
        InverseSqrt => "inversesqrt",
        ReverseBits => "bitfieldReverse",
        Round => "roundEven",
        Pack2x16float => "packHalf2x16",
        Pack2x16snorm => "packSnorm2x16",
        Pack2x16unorm => "packUnorm2x16",
        Pack4x8snorm => "packSnorm4x8",
        Pack4x8unorm => "packUnorm4x8",
        Unpack2x16float => "unpackHalf2x16",
        Unpack2x16snorm => "unpackSnorm2x16",
        Unpack2x16unorm => "unpackUnorm2x16",
        Unpack4x8snorm => "unpackSnorm4x8",
        Unpack4x8unorm => "unpackUnorm4x8",
        _ => builtin.name(),
    }
}
