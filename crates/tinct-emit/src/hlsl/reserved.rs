//! The names that DXC or FXC has taken.

use crate::text::{Prefixes, Sieve, WordSet};

#[rustfmt::skip]
static KEYWORDS: WordSet<512> = WordSet::new(&[
    "AppendStructuredBuffer", "BlendState", "Buffer", "BuiltInTriangleIntersectionAttributes",
    "ByteAddressBuffer", "CompileShader", "ComputeShader", "ConstantBuffer",
    "ConsumeStructuredBuffer", "DepthStencilState", "DepthStencilView",
    "DispatchNodeInputRecord", "DomainShader", "EmptyNodeInput", "EmptyNodeOutput",
    "EmptyNodeOutputArray", "FALSE", "FeedbackTexture2D", "FeedbackTexture2DArray",
    "GeometryShader", "GlobalRootSignature", "GroupNodeInputRecords", "GroupNodeOutputRecords",
    "HullShader", "Hullshader", "InputPatch", "LineStream", "LocalRootSignature", "NULL",
    "NodeOutput", "NodeOutputArray", "OutputPatch", "PointStream",
    "ProceduralPrimitiveHitGroup", "RWBuffer", "RWByteAddressBuffer",
    "RWDispatchNodeInputRecord", "RWGroupNodeInputRecords", "RWStructuredBuffer", "RWTexture1D",
    "RWTexture1DArray", "RWTexture2D", "RWTexture2DArray", "RWTexture2DMS",
    "RWTexture2DMSArray", "RWTexture3D", "RWThreadNodeInputRecord", "RasterizerState",
    "RayDesc", "RayQuery", "RaytracingAccelerationStructure", "RaytracingPipelineConfig",
    "RaytracingPipelineConfig1", "RaytracingShaderConfig", "RenderTargetView",
    "ResourceDescriptorHeap", "SamplerComparisonState", "SamplerDescriptorHeap", "SamplerState",
    "StateObjectConfig", "StructuredBuffer", "SubobjectToExportsAssociation", "TRUE",
    "Texture1DArray", "Texture2DArray", "Texture2DMS", "Texture2DMSArray", "TextureBuffer",
    "TextureCubeArray", "ThreadNodeInputRecord", "ThreadNodeOutputRecords", "TriangleHitGroup",
    "TriangleStream", "alignas", "alignof", "asm_fragment", "attributes", "auto", "break",
    "case", "catch", "cbuffer", "centroid", "char", "class", "column_major", "compile",
    "compile_fragment", "const", "const_cast", "constexpr", "continue", "decltype", "default",
    "delete", "discard", "do", "dx", "dynamic_cast", "else", "enum", "explicit", "export",
    "ext_result_id", "ext_type", "extern", "false", "for", "friend", "fxgroup",
    "globallycoherent", "goto", "groupshared", "hlsl", "if", "in", "indices", "inline", "inout",
    "int8_t4_packed", "interface", "line", "lineadj", "linear", "long", "mutable", "namespace",
    "new", "nointerpolation", "noperspective", "nullptr", "operator", "out", "packoffset",
    "payload", "pixelfragment", "point", "precise", "primitives", "private", "protected",
    "public", "register", "reinterpret_cast", "reordercoherent", "return", "row_major",
    "sample", "sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE", "sampler_state",
    "shared", "short", "signed", "sizeof", "snorm", "stateblock", "stateblock_state", "static",
    "static_assert", "static_cast", "std", "struct", "switch", "tbuffer", "technique10",
    "technique11", "template", "this", "throw", "triangle", "triangleadj", "true", "try",
    "typedef", "typeid", "typename", "typeof", "uint8_t4_packed", "uniform", "union", "unorm",
    "unsigned", "using", "vertexfragment", "vertices", "virtual", "vk", "void", "volatile",
    "wchar_t", "while",
]);

/// FXC knows these in any mix of cases.
#[rustfmt::skip]
static ANY_CASE: WordSet<64> = WordSet::new(&[
    "asm", "decl", "dword", "matrix", "pass", "pixelshader", "string", "technique", "texture",
    "texture1d", "texture2d", "texture3d", "texturecube", "vector", "vertexshader",
]);

/// Each starts a family of DXC's types or constants.
#[rustfmt::skip]
static PREFIXES: Prefixes = Prefixes::new(&[
    "CANDIDATE_", "COMMITTED_", "HIT_KIND_", "RAYTRACING_", "RAY_FLAG_", "RasterizerOrdered",
    "SAMPLER_FEEDBACK_", "STATE_OBJECT_FLAGS_",
]);

/// Each is also the stem of vectors and matrices, such as `float2` and `float2x3`.
#[rustfmt::skip]
static SCALARS: WordSet<64> = WordSet::new(&[
    "bool", "double", "dword", "float", "float16_t", "float32_t", "float64_t", "half", "int",
    "int16_t", "int32_t", "int64_t", "min10float", "min12int", "min16float", "min16int",
    "min16uint", "uint", "uint16_t", "uint32_t", "uint64_t",
]);

#[rustfmt::skip]
static INTRINSICS: WordSet<512> = WordSet::new(&[
    "AcceptHitAndEndSearch", "AddUint64", "AllMemoryBarrier", "AllMemoryBarrierWithGroupSync",
    "Barrier", "CallShader", "CheckAccessFullyMapped", "D3DCOLORtoUBYTE4",
    "DeviceMemoryBarrier", "DeviceMemoryBarrierWithGroupSync", "DispatchMesh",
    "DispatchRaysDimensions", "DispatchRaysIndex", "EvaluateAttributeAtSample",
    "EvaluateAttributeCentroid", "EvaluateAttributeSnapped", "GeometryIndex",
    "GetAttributeAtVertex", "GetRenderTargetSampleCount", "GetRenderTargetSamplePosition",
    "GroupMemoryBarrier", "GroupMemoryBarrierWithGroupSync", "HitKind", "IgnoreHit",
    "InstanceID", "InstanceIndex", "InterlockedAdd", "InterlockedAnd",
    "InterlockedCompareExchange", "InterlockedCompareStore", "InterlockedExchange",
    "InterlockedMax", "InterlockedMin", "InterlockedOr", "InterlockedXor", "IsHelperLane",
    "NonUniformResourceIndex", "ObjectRayDirection", "ObjectRayOrigin", "ObjectToWorld",
    "PrimitiveIndex", "QuadAll", "QuadAny", "QuadReadAcrossDiagonal", "QuadReadAcrossX",
    "QuadReadAcrossY", "QuadReadLaneAt", "RayFlags", "RayTCurrent", "RayTMin", "ReportHit",
    "SetMeshOutputCounts", "TraceRay", "WaveActiveAllEqual", "WaveActiveAllTrue",
    "WaveActiveAnyTrue", "WaveActiveBallot", "WaveActiveBitAnd", "WaveActiveBitOr",
    "WaveActiveBitXor", "WaveActiveCountBits", "WaveActiveMax", "WaveActiveMin",
    "WaveActiveProduct", "WaveActiveSum", "WaveGetLaneCount", "WaveGetLaneIndex",
    "WaveIsFirstLane", "WaveMatch", "WavePrefixCountBits", "WavePrefixProduct", "WavePrefixSum",
    "WaveReadLaneAt", "WaveReadLaneFirst", "WorldRayDirection", "WorldRayOrigin",
    "WorldToObject", "abort", "abs", "acos", "all", "and", "any", "asdouble", "asfloat",
    "asfloat16", "asin", "asint", "asint16", "asuint", "asuint16", "atan", "atan2", "ceil",
    "clamp", "clip", "cos", "cosh", "countbits", "cross", "ddx", "ddx_coarse", "ddx_fine",
    "ddy", "ddy_coarse", "ddy_fine", "degrees", "determinant", "distance", "dot", "dot2add",
    "dot4add_i8packed", "dot4add_u8packed", "dst", "errorf", "exp", "exp2", "f16tof32",
    "f32tof16", "faceforward", "firstbithigh", "firstbitlow", "floor", "fma", "fmod", "frac",
    "frexp", "fwidth", "isfinite", "isinf", "isnan", "isnormal", "ldexp", "length", "lerp",
    "lit", "log", "log10", "log2", "mad", "max", "min", "modf", "msad4", "mul", "noise",
    "normalize", "or", "pack_clamp_s8", "pack_clamp_u8", "pack_s8", "pack_u8", "pow", "printf",
    "radians", "rcp", "reflect", "refract", "reversebits", "round", "rsqrt", "saturate",
    "select", "sign", "sin", "sincos", "sinh", "smoothstep", "sqrt", "step", "tan", "tanh",
    "tex1D", "tex2D", "tex3D", "texCUBE", "transpose", "trunc", "unpack_s8s16", "unpack_s8s32",
    "unpack_u8u16", "unpack_u8u32",
]);

pub(super) static SIEVE: Sieve = Sieve::new()
    .stop(&KEYWORDS)
    .stop(&ANY_CASE)
    .stop(&INTRINSICS)
    .stop_starts(SCALARS.words)
    .stop_starts(&["int1", "int2", "int3", "int4"])
    .stop_starts(PREFIXES.prefixes);

pub(super) fn is_keyword(name: &str) -> bool {
    KEYWORDS.contains(name)
        || SCALARS.contains(name)
        || (matches!(name.as_bytes(), [.., b'1'..=b'4']) && is_vector_or_matrix(name))
        || ANY_CASE.contains_in_any_case(name)
        || PREFIXES.lead(name, |_| !is_suffixed(name))
}

fn is_vector_or_matrix(name: &str) -> bool {
    let size = match name.as_bytes() {
        [_, .., b'1'..=b'4', b'x', _] => 3,
        [_, _, ..] => 1,
        _ => return false,
    };
    SCALARS.contains(&name[..name.len() - size])
}

/// Whether it ends as the namer's second choices do, which no name of DXC's does.
fn is_suffixed(name: &str) -> bool {
    name.rsplit_once('_').is_some_and(|(_, end)| end.starts_with(|c: char| c.is_ascii_digit()))
}

pub(super) fn is_intrinsic(name: &str) -> bool {
    INTRINSICS.contains(name)
}
