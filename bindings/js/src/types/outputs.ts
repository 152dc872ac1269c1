import type { Diagnostic } from "./diagnostics.js";
import type { Binding, ExternalBindings } from "./options.js";
import type { HostKind, Part, ShaderModel, SlotKind, Stage, TransformName } from "./words.js";

export interface Checked {
  /** Whether the shader is valid. It may still have warnings. */
  ok: boolean;
  diagnostics: Diagnostic[];
  /** In the order of the source. A shader that is not valid has none. */
  entryPoints: EntryPointName[];
}

export interface EntryPointName {
  name: string;
  stage: Stage;
}

/** What `compile` gives for each target. */
export interface Outputs {
  spirv: SpirvOutput;
  hlsl: HlslOutput;
  "hlsl-fxc": HlslOutput;
  msl: MslOutput;
  glsl: GlslOutput;
  wgsl: WgslOutput;
}

export interface SpirvOutput {
  code: Uint32Array;
  interface: Interface;
}

export interface HlslOutput {
  code: string;
  interface: Interface;
  /** The lowest model that compiles the code. */
  shaderModel: ShaderModel;
  /** Whether DXC needs `-enable-16bit-types`. */
  usesF16: boolean;
  /** The constant buffer that holds the immediate data, if there is any. */
  immediateBinding: Binding | null;
}

export interface MslOutput {
  code: string;
  interface: Interface;
  /** The buffer slots of what is no binding of the shader's. */
  hostSlots: {
    immediate: number | null;
    argumentBuffers: { group: number; slot: number }[];
    dynamicOffsets: number | null;
  };
  /** The bytes to ask for with `setThreadgroupMemoryLength`, at index 0. */
  threadgroupMemorySize: number;
}

export interface GlslOutput {
  code: string;
  interface: Interface;
  /** The texture and the sampler that each texture unit needs. */
  textureUnits: { name: string; index: number; texture: Binding; sampler: Binding | null }[];
  /** The name of the array of `uvec4` that holds the immediate data, if there is any. */
  immediates: string | null;
}

export interface WgslOutput {
  code: string;
  /** The new name of each entry point or override that would have hidden a built-in. */
  renamed: Record<string, string>;
}

/** What the host must know to run a compiled entry point. */
export interface Interface {
  /** Its name in the code. */
  entryPoint: string;
  stage: Stage;
  workgroupSize: [number, number, number] | null;
  subgroupSize: number | null;
  /** In bytes, as WebGPU counts them against a device's limit. */
  workgroupStorageSize: number;
  /** Bytes of immediate data that the host must set. */
  immediateSize: number;
  /** What must be bound, in order of binding. */
  resources: BoundResource[];
  hostValues: HostValue[];
}

export interface BoundResource {
  /** The name of the shader's variable. */
  name: string;
  part: Part;
  binding: Binding;
  /** Its place in a target that has no bind groups, or its register in HLSL. */
  slot: { kind: SlotKind; index: number } | null;
}

/** A value that added code reads, and that the host must supply. */
export interface HostValue {
  kind: HostKind;
  /** The buffer or texture that it tells of, for a kind that tells of one. */
  resource: Binding | null;
  /** The uniform buffer that it goes in. With none, it goes in the immediate data. */
  buffer: Binding | null;
  /** Bytes from the start of that. */
  offset: number;
}

export interface Transformed extends TransformReport {
  /** The new module, as WGSL. */
  code: string;
}

export interface TransformReport {
  /** The transforms that found something to do, in order. */
  applied: TransformName[];
  /** Of `vertex-pulling`: by slot, where each vertex buffer that is read must be bound. */
  vertexBuffers: Record<number, Binding>;
  /** Of `first-index-offset`: the byte offset of each value that is read. */
  firstIndex: { firstVertex: number | null; firstInstance: number | null };
  hostValues: HostValue[];
  externalTextures: ExternalBindings[];
  /** Each new name, by the old one. A member's key is `Struct.member`. */
  renamed: Record<string, string>;
}
