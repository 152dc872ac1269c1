// Made from the library's enums by bindings/c/tests/typescript.rs.

export type BufferType =
  | "uniform" | "storage" | "read-only-storage";

export type BuiltinValue =
  | "vertex_index" | "instance_index" | "clip_distances"
  | "position" | "front_facing" | "frag_depth"
  | "primitive_index" | "sample_index" | "sample_mask"
  | "local_invocation_id" | "local_invocation_index" | "global_invocation_id"
  | "global_invocation_index" | "workgroup_id" | "workgroup_index"
  | "num_workgroups" | "subgroup_invocation_id" | "subgroup_size"
  | "subgroup_id" | "num_subgroups";

export type DepthMode =
  | "less" | "greater";

export type DiagnosticCode =
  | "limit-exceeded" | "not-portable" | "invalid-character"
  | "unterminated-comment" | "invalid-literal" | "unexpected-token"
  | "reserved-word" | "unknown-word" | "mixed-operators"
  | "misplaced-directive" | "outdated-syntax" | "foreign-syntax"
  | "unknown-name" | "redeclaration" | "cyclic-declaration"
  | "wrong-kind-of-name" | "type-mismatch" | "no-matching-overload"
  | "argument-count" | "invalid-constructor" | "invalid-call"
  | "unused-result" | "unknown-member" | "invalid-index"
  | "invalid-memory-access" | "not-assignable" | "not-constant"
  | "invalid-type" | "invalid-address-space" | "invalid-layout"
  | "invalid-declaration" | "invalid-attribute" | "invalid-interface"
  | "invalid-control-flow" | "missing-return" | "invalid-switch"
  | "unreachable-code" | "assertion-failed" | "extension-not-enabled"
  | "feature-not-allowed" | "conflicting-filters" | "unknown-diagnostic-rule"
  | "division-by-zero" | "overflow" | "value-out-of-range"
  | "outside-domain" | "not-finite" | "shift-too-large"
  | "index-out-of-bounds" | "argument-out-of-range" | "invalid-buffer-view"
  | "derivative-uniformity" | "subgroup-uniformity" | "barrier-uniformity"
  | "aliased-pointer" | "buffer-too-small" | "wrong-stage"
  | "duplicate-binding" | "multiple-immediates" | "invalid-spirv"
  | "unknown-entry-point" | "unknown-override" | "missing-override"
  | "invalid-override-value" | "invalid-pipeline-size" | "binding-clash"
  | "invalid-transform-settings" | "transform-order" | "unsupported"
  | "invalid-data" | "data-race" | "step-limit";

export type Extension =
  | "f16" | "clip_distances" | "dual_source_blending"
  | "subgroups" | "primitive_index" | "subgroup_size_control";

export type GlslVersion =
  | "310 es" | "320 es" | "430"
  | "440" | "450" | "460";

export type HostKind =
  | "first-vertex" | "first-instance" | "min-depth"
  | "max-depth" | "buffer-size" | "texture-levels"
  | "texture-samples" | "buffer-offset" | "workgroups-x"
  | "workgroups-y" | "workgroups-z";

export type Interpolation =
  | "perspective" | "linear" | "flat";

export type LanguageFeature =
  | "readonly_and_readwrite_storage_textures" | "packed_4x8_integer_dot_product" | "unrestricted_pointer_parameters"
  | "pointer_composite_access" | "uniform_buffer_standard_layout" | "subgroup_id"
  | "subgroup_uniformity" | "texture_and_sampler_let" | "texture_formats_tier1"
  | "linear_indexing" | "immediate_address_space" | "fragment_depth"
  | "buffer_view" | "swizzle_assignment";

export type MslVersion =
  | "2.3" | "2.4" | "3.0"
  | "3.1" | "3.2";

export type Part =
  | "main" | "plane1" | "params"
  | "vertex-buffer" | "host-data";

export type Polyfill =
  | "acosh" | "acosh-range" | "asin"
  | "asinh" | "atanh" | "atanh-range"
  | "degrees" | "radians" | "saturate"
  | "smoothstep" | "float-clamp" | "float-remainder"
  | "float-to-integer" | "scalar-length" | "scalar-distance"
  | "reflect-vec2f" | "vector-quantize" | "quantize"
  | "fma" | "fwidth-fine" | "integer-abs"
  | "integer-sign" | "integer-clamp" | "integer-dot"
  | "integer-division" | "shift" | "signed-overflow"
  | "count-leading-zeros" | "count-trailing-zeros" | "first-leading-bit"
  | "first-trailing-bit" | "extract-bits" | "extract-bits-range"
  | "insert-bits" | "insert-bits-range" | "dot-4x8"
  | "pack-4x8" | "pack-4x8-clamp" | "unpack-4x8"
  | "norm-4x8" | "norm-2x16" | "sample-clamp-to-edge"
  | "sample-bias-range" | "bgra8unorm" | "workgroup-uniform-load";

export type SampleType =
  | "float" | "unfilterable-float" | "depth"
  | "sint" | "uint";

export type SamplerType =
  | "filtering" | "non-filtering" | "comparison";

export type Sampling =
  | "center" | "centroid" | "sample"
  | "first" | "either";

export type Scalar =
  | "bool" | "i32" | "u32"
  | "f32" | "f16";

export type ShaderModel =
  | "5.1" | "6.0" | "6.1"
  | "6.2" | "6.3" | "6.4"
  | "6.5" | "6.6" | "6.7"
  | "6.8" | "6.9" | "6.10";

export type SlotKind =
  | "buffer" | "texture" | "sampler"
  | "uniform-buffer" | "storage-buffer" | "image"
  | "constant-buffer" | "shader-resource" | "unordered-access"
  | "argument";

export type SpirvVersion =
  | "1.3" | "1.4" | "1.5";

export type Stage =
  | "vertex" | "fragment" | "compute";

export type StorageAccess =
  | "write-only" | "read-only" | "read-write";

export type Target =
  | "spirv" | "hlsl" | "hlsl-fxc"
  | "msl" | "glsl" | "wgsl";

export type TexelFormat =
  | "rgba8unorm" | "rgba8snorm" | "rgba8uint"
  | "rgba8sint" | "rgba16uint" | "rgba16sint"
  | "rgba16float" | "r32uint" | "r32sint"
  | "r32float" | "rg32uint" | "rg32sint"
  | "rg32float" | "rgba32uint" | "rgba32sint"
  | "rgba32float" | "bgra8unorm" | "rgba16unorm"
  | "rgba16snorm" | "rg8unorm" | "rg8snorm"
  | "rg8uint" | "rg8sint" | "rg16unorm"
  | "rg16snorm" | "rg16uint" | "rg16sint"
  | "rg16float" | "r8unorm" | "r8snorm"
  | "r8uint" | "r8sint" | "r16unorm"
  | "r16snorm" | "r16uint" | "r16sint"
  | "r16float" | "rgb10a2unorm" | "rgb10a2uint"
  | "rg11b10ufloat";

export type TransformName =
  | "array-length-from-uniform" | "bound-loops" | "clamp-frag-depth"
  | "external-texture" | "first-index-offset" | "polyfill"
  | "remap-bindings" | "remove-unused" | "rename"
  | "robustness" | "single-entry-point" | "substitute-overrides"
  | "vertex-pulling" | "zero-workgroup-memory";

export type VertexFormat =
  | "uint8" | "uint8x2" | "uint8x4"
  | "sint8" | "sint8x2" | "sint8x4"
  | "unorm8" | "unorm8x2" | "unorm8x4"
  | "snorm8" | "snorm8x2" | "snorm8x4"
  | "uint16" | "uint16x2" | "uint16x4"
  | "sint16" | "sint16x2" | "sint16x4"
  | "unorm16" | "unorm16x2" | "unorm16x4"
  | "snorm16" | "snorm16x2" | "snorm16x4"
  | "float16" | "float16x2" | "float16x4"
  | "float32" | "float32x2" | "float32x3"
  | "float32x4" | "uint32" | "uint32x2"
  | "uint32x3" | "uint32x4" | "sint32"
  | "sint32x2" | "sint32x3" | "sint32x4"
  | "unorm10-10-10-2" | "snorm10-10-10-2" | "unorm8x4-bgra";

export type VertexStepMode =
  | "vertex" | "instance";

export type ViewDimension =
  | "1d" | "2d" | "2d-array"
  | "cube" | "cube-array" | "3d";
