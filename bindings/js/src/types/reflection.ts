import type { Binding } from "./options.js";
import type {
  BufferType,
  BuiltinValue,
  DepthMode,
  Extension,
  Interpolation,
  SamplerType,
  SampleType,
  Sampling,
  Scalar,
  Stage,
  StorageAccess,
  TexelFormat,
  ViewDimension,
} from "./words.js";

/** All that a host needs to know of a shader to make pipelines from it. */
export interface Reflection {
  /** What the `enable` directives turn on. */
  extensions: Extension[];
  entryPoints: EntryPoint[];
  overrides: Override[];
  /** Every struct, used or not, each after those that it holds. */
  structs: Struct[];
}

/** A size is null if it waits for an override that has no value. */
export interface EntryPoint {
  name: string;
  stage: Stage;
  workgroupSize: [number | null, number | null, number | null] | null;
  /** The overrides that the workgroup size depends on. */
  workgroupSizeOverrides: string[];
  subgroupSize: number | null;
  subgroupSizeOverrides: string[];
  /** In bytes, as WebGPU counts them against a device's limit. */
  workgroupStorageSize: number | null;
  /** The `immediateSize` that the pipeline's layout needs. */
  immediateSize: number;
  immediates: { name: string; type: Type }[];
  inputs: Location[];
  outputs: Location[];
  builtinInputs: Builtin[];
  builtinOutputs: Builtin[];
  /** What must be bound, in order of group and binding. */
  resources: Resource[];
  /** Each texture with each sampler that it is used with. */
  textureSamplers: { texture: Binding; sampler: Binding }[];
  /** The overrides that it uses. */
  overrides: string[];
}

export interface Location {
  /** A function's result has none. */
  name: string | null;
  location: number;
  blendSrc: number | null;
  type: Type;
  /** Every output of a vertex shader and input of a fragment shader has it. */
  interpolation: { type: Interpolation; sampling: Sampling } | null;
}

export interface Builtin {
  /** A function's result has none. */
  name: string | null;
  builtin: BuiltinValue;
  type: Type;
  invariant: boolean;
  depthMode: DepthMode | null;
}

export interface Resource {
  name: string;
  group: number;
  entry: LayoutEntry;
  type: Type;
}

/** A `GPUBindGroupLayoutEntry`. It has just one of the five kinds of layout. */
export interface LayoutEntry {
  binding: number;
  /** The entry point's `GPUShaderStage`. */
  visibility: number;
  buffer?: { type: BufferType; minBindingSize: number };
  sampler?: { type: SamplerType };
  texture?: { sampleType: SampleType; viewDimension: ViewDimension; multisampled: boolean };
  storageTexture?: { access: StorageAccess; format: TexelFormat; viewDimension: ViewDimension };
  externalTexture?: Record<string, never>;
}

export interface Override {
  name: string;
  id: number | null;
  type: Scalar;
  hasDefault: boolean;
  /** What the initialiser comes to, unless that fails or waits for another override. */
  default: number | boolean | null;
  /** The entry points that use it. */
  entryPoints: string[];
}

export interface Struct {
  name: string;
  /** A runtime-sized array is taken to have one element. */
  size: number;
  alignment: number;
  runtimeSized: boolean;
  members: Member[];
}

export interface Member {
  name: string;
  offset: number;
  /** Its `@size`, or else its type's. */
  size: number;
  /** Its `@align`, or else its type's. */
  alignment: number;
  type: Type;
}

export type Type = Shape & {
  /** As WGSL spells it, with no alias. */
  wgsl: string;
  size: number;
  alignment: number;
};

export type Shape =
  | { kind: "scalar" | "atomic"; scalar: Scalar }
  | { kind: "vector"; scalar: Scalar; count: number }
  | { kind: "matrix"; scalar: Scalar; columns: number; rows: number; stride: number }
  /** `count` is null if the size of the binding decides it. */
  | { kind: "array"; count: number | null; stride: number; element: Type }
  /** `index` is its place in `Reflection.structs`. */
  | { kind: "struct"; index: number }
  | { kind: "buffer" | "texture" | "sampler" };
