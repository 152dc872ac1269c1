//! Built-in functions, but for those of textures.

use super::Msl;
use super::types::{address_space, scalar_name};
use crate::text::{Context, Printer};
use tinct_ir::Builtin::{self, *};
use tinct_ir::{Family, Scalar, Type, Value};

/// Metal's name for a function that takes WGSL's arguments.
fn name(builtin: Builtin) -> &'static str {
    match builtin {
        CountLeadingZeros => "clz",
        CountOneBits => "popcount",
        CountTrailingZeros => "ctz",
        Dpdx | DpdxCoarse | DpdxFine => "dfdx",
        Dpdy | DpdyCoarse | DpdyFine => "dfdy",
        ExtractBits => "extract_bits",
        FaceForward => "faceforward",
        FwidthCoarse | FwidthFine => "fwidth",
        InsertBits => "insert_bits",
        InverseSqrt => "rsqrt",
        Pack2x16snorm => "pack_float_to_snorm2x16",
        Pack2x16unorm => "pack_float_to_unorm2x16",
        Pack4x8snorm => "pack_float_to_snorm4x8",
        Pack4x8unorm => "pack_float_to_unorm4x8",
        ReverseBits => "reverse_bits",
        // Metal's `round` takes halves away from zero, and not to the even side.
        Round => "rint",
        Unpack2x16snorm => "unpack_snorm2x16_to_float",
        Unpack2x16unorm => "unpack_unorm2x16_to_float",
        Unpack4x8snorm => "unpack_snorm4x8_to_float",
        Unpack4x8unorm => "unpack_unorm4x8_to_float",
        AtomicAdd => "atomic_fetch_add_explicit",
        AtomicAnd => "atomic_fetch_and_explicit",
        AtomicExchange => "atomic_exchange_explicit",
        AtomicLoad => "atomic_load_explicit",
        AtomicMax => "atomic_fetch_max_explicit",
        AtomicMin => "atomic_fetch_min_explicit",
        AtomicOr => "atomic_fetch_or_explicit",
        AtomicStore => "atomic_store_explicit",
        AtomicSub => "atomic_fetch_sub_explicit",
        AtomicXor => "atomic_fetch_xor_explicit",
        QuadBroadcast => "quad_broadcast",
        SubgroupAdd => "simd_sum",
        SubgroupAll => "simd_all",
        SubgroupAnd => "simd_and",
        SubgroupAny => "simd_any",
        SubgroupBroadcast => "simd_broadcast",
        SubgroupBroadcastFirst => "simd_broadcast_first",
        SubgroupElect => "simd_is_first",
        SubgroupExclusiveAdd => "simd_prefix_exclusive_sum",
        SubgroupExclusiveMul => "simd_prefix_exclusive_product",
        SubgroupInclusiveAdd => "simd_prefix_inclusive_sum",
        SubgroupInclusiveMul => "simd_prefix_inclusive_product",
        SubgroupMax => "simd_max",
        SubgroupMin => "simd_min",
        SubgroupMul => "simd_product",
        SubgroupOr => "simd_or",
        SubgroupShuffle => "simd_shuffle",
        SubgroupShuffleDown => "simd_shuffle_down",
        SubgroupShuffleUp => "simd_shuffle_up",
        SubgroupShuffleXor => "simd_shuffle_xor",
        SubgroupXor => "simd_xor",
        _ => builtin.name(),
    }
}

impl Printer<'_, Msl<'_>> {
    #[inline(never)]
    pub(super) fn builtin(&mut self, builtin: Builtin, ty: Type, args: &[Value], context: Context) {
        match builtin {
            All | Any if self.type_of(args[0]).is_scalar() => self.value(args[0], context),
            Mix | Select => self.call_with_splats(builtin.name(), ty.lanes(), args),
            Bitcast => {
                self.write("as_type<");
                self.ty(ty);
                self.call(">", args);
            }
            QuantizeToF16 => {
                self.ty(ty);
                self.bracket_if(true, |p| p.construct(ty.with_scalar(Scalar::F16), args[0]));
            }
            Pack2x16float => self.between("as_type<uint>(half2(", args[0], "))"),
            Unpack2x16float => self.between("float2(as_type<half2>(", args[0], "))"),
            SubgroupBallot => {
                let before = "uint4(as_type<uint2>(simd_vote::vote_t(simd_ballot(";
                self.between(before, args[0], "))), 0u, 0u)");
            }
            QuadSwapX => self.between("quad_shuffle_xor(", args[0], ", 1u)"),
            QuadSwapY => self.between("quad_shuffle_xor(", args[0], ", 2u)"),
            QuadSwapDiagonal => self.between("quad_shuffle_xor(", args[0], ", 3u)"),
            StorageBarrier => self.write("threadgroup_barrier(mem_flags::mem_device)"),
            TextureBarrier => self.write("threadgroup_barrier(mem_flags::mem_texture)"),
            WorkgroupBarrier => self.write("threadgroup_barrier(mem_flags::mem_threadgroup)"),
            Frexp | Modf => self.split_float(builtin, ty, args),
            AtomicCompareExchangeWeak => self.compare_exchange(ty, args),
            _ => match builtin.family() {
                Family::Atomic => {
                    self.out.extend([name(builtin), "(&"]);
                    self.separated(args, |p, &arg| p.value(arg, Context::ARGUMENT));
                    self.write(", memory_order_relaxed)");
                }
                Family::Texture => self.texture_function(builtin, ty, args),
                _ => self.call(name(builtin), args),
            },
        }
    }

    pub(super) fn between(&mut self, before: &str, value: Value, after: &str) {
        self.write(before);
        self.value(value, Context::ARGUMENT);
        self.write(after);
    }

    /// Metal gives the second part through a reference.
    #[cold]
    fn split_float(&mut self, builtin: Builtin, result: Type, args: &[Value]) {
        let wanted = if builtin == Frexp { "frexp_parts" } else { "modf_parts" };
        let helper = self.helper(wanted, [result, Type::VOID], |p, name| {
            let types = &p.module.types;
            p.declarator(result, name);
            p.write("(");
            p.ty(types.component(result, 0));
            p.write(" x) {\n    ");
            p.ty(types.component(result, 1));
            p.write(" rest;\n    ");
            p.ty(types.component(result, 0));
            p.out.extend([" fraction = ", builtin.name(), "(x, rest);\n"]);
            p.write("    return {fraction, rest};\n}\n");
        });
        self.ident(helper);
        self.arguments(args);
    }

    #[cold]
    fn compare_exchange(&mut self, result: Type, args: &[Value]) {
        let pointer = self.type_of(args[0]);
        let helper = self.helper("compare_exchange", [pointer, Type::VOID], |p, name| {
            let scalar = scalar_name(pointer.pointee().scalar().expect("an atomic"));
            p.declarator(result, name);
            p.out.extend(["(", address_space(pointer), "atomic_", scalar, "& target, "]);
            p.out.extend([scalar, " old, ", scalar, " value) {\n"]);
            p.write("    bool exchanged = atomic_compare_exchange_weak_explicit(\n");
            p.write("        &target, &old, value, memory_order_relaxed, memory_order_relaxed);\n");
            p.write("    return {old, exchanged};\n}\n");
        });
        self.ident(helper);
        self.arguments(args);
    }
}
